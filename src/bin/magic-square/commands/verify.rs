//! `verify`.

use std::io::{self, Write};

use clap::Args;
use clap::builder::styling::AnsiColor;
use magic_square::classroom::{Fraction, Scaled};
use magic_square::{Defect, Grid, Parsed, Property, Report, Value, Values, Verifier};
use serde_json::json;

use super::cube::AsCube;
use crate::args::{Input, named};
use crate::io::input::{Contents, whole, with_grid};
use crate::io::output::{Stop, emit, emit_in_colour};
use crate::io::stream::{self, Rest};
use crate::status::{Ending, Status, note};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Verify {
    #[command(flatten)]
    pub input: Input,
    /// Which numbers the square may hold; 'any' and 'distinct' take decimals and fractions too
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Values,
    /// The sum that each line must have
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<Fraction>,
    #[command(flatten)]
    pub as_cube: AsCube,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

pub fn verify(args: &Verify) -> Ending {
    let mut checker = Checker { args, status: Status::Yes, written: Ok(()), has_shown: false };
    if args.as_cube.cube {
        return args.as_cube.verify(&args.input, &checker.verifier(whole(args.sum)?), args.json);
    }
    let write = |out: &mut dyn Write| checker.check_input(out);
    if args.json {
        emit(None, Status::Yes, write)?
    } else {
        emit_in_colour(write)?
    };
    Ok(checker.status)
}

/// Verifies the squares of one input.
struct Checker<'a> {
    args: &'a Verify,
    status: Status,
    /// A closed pipe ends the output, but the status still covers every square.
    written: io::Result<()>,
    has_shown: bool,
}

impl Checker<'_> {
    fn verifier(&self, sum: Option<i128>) -> Verifier {
        let verifier = Verifier::new().values(self.args.values);
        match sum {
            Some(sum) => verifier.sum(sum),
            None => verifier,
        }
    }

    fn check_input(&mut self, out: &mut dyn Write) -> Result<(), Stop> {
        let Verify { input, values, sum, json, .. } = self.args;
        let rest = match (input.order, whole(*sum)) {
            (_, Err(failure)) if *values == Values::Normal => return Err(failure.into()),
            (Some(order), Ok(sum)) if *json => {
                stream::verify(input, order, &self.verifier(sum), &mut |report| {
                    self.status = self.status.max(Status::of(report.passed()));
                    Ok(write_json(out, report, None)?)
                })?
            }
            _ => Rest::All(input.bytes()?),
        };
        let contents = match rest {
            Rest::Squares(squares) => Contents::Integers(squares),
            Rest::All(bytes) if *values == Values::Normal => {
                Contents::Integers(input.integers(&input.reader(), &bytes)?)
            }
            Rest::All(bytes) => input.numbers(&input.reader(), &bytes, *sum)?,
        };
        match contents {
            Contents::Integers(squares) => self.check_integers(out, &squares)?,
            Contents::Fractions(squares) => self.check_fractions(out, &squares)?,
        }
        Ok(std::mem::replace(&mut self.written, Ok(()))?)
    }

    fn check_integers(&mut self, out: &mut dyn Write, squares: &[Parsed]) -> Result<(), Stop> {
        let Verify { input, values, sum, json, .. } = self.args;
        let verifier = self.verifier(whole(*sum)?);
        let mut may_advise = !json && *values == Values::Normal && sum.is_none();
        let mut may_hint = true;
        input.check_grids(squares)?;
        for square in squares {
            with_grid!(input.grid(square)?, |grid| {
                let report = verifier.verify(&grid);
                may_hint = may_hint && (report.passed() || !input.note_hint(square));
                if may_advise && !report.passed() && grid.has(Property::Magic) {
                    note(
                        "note: the lines have one sum; to allow numbers other than 1 to n², use --values any",
                    );
                    may_advise = false;
                }
                self.show(out, &grid, &report, None);
            });
        }
        Ok(())
    }

    fn check_fractions(&mut self, out: &mut dyn Write, squares: &[Scaled]) -> Result<(), Stop> {
        let grids = squares.iter().map(Scaled::to_grid).collect::<Result<Vec<_>, _>>();
        let grids = grids.map_err(|error| self.args.input.refusal(&error))?;
        for (square, grid) in squares.iter().zip(&grids) {
            let report = self.verifier(square.sum()).verify(grid);
            self.show(out, grid, &report, Some(square.unit()));
        }
        Ok(())
    }

    fn show<T: Value>(
        &mut self,
        out: &mut dyn Write,
        grid: &Grid<T>,
        report: &Report,
        unit: Option<Fraction>,
    ) {
        self.status = self.status.max(Status::of(report.passed()));
        if self.written.is_ok() {
            self.written = match self.args.json {
                true => write_json(out, report, unit),
                false => write_with_margins(out, self.has_shown, grid, report, unit),
            };
        }
        self.has_shown = true;
    }
}

/// A count of the unit, if there is one.
fn number(count: i128, unit: Option<Fraction>) -> String {
    unit.map_or_else(|| count.to_string(), |unit| unit.format_multiple(count))
}

fn defects(report: &Report, unit: Option<Fraction>) -> Vec<String> {
    let describe = |defect: &Defect| match (defect, unit) {
        (Defect::WrongSum { line, sum, expected, .. }, Some(unit)) => {
            format!(
                "{line} sums to {}, expected {}",
                unit.format_multiple(*sum),
                unit.format_multiple(*expected)
            )
        }
        (Defect::Repeated { value, .. }, Some(unit)) => {
            format!("{} appears more than once", unit.format_multiple(*value))
        }
        _ => defect.to_string(),
    };
    report.defects().iter().map(describe).collect()
}

fn verdict(report: &Report, unit: Option<Fraction>) -> String {
    match unit {
        None => report.to_string(),
        Some(unit) if report.passed() => {
            format!("magic: every line sums to {}", unit.format_multiple(report.expected_sum()))
        }
        Some(_) => {
            let more =
                if report.is_truncated() { "\nand more defects of the same kinds" } else { "" };
            defects(report, unit).join("\n") + more
        }
    }
}

/// The sums are written directly, as a JSON library's numbers stop at 64 bits. A fraction is a string.
fn write_json(out: &mut dyn Write, report: &Report, unit: Option<Fraction>) -> io::Result<()> {
    let value = |&sum: &i128| {
        let text = number(sum, unit).replace(',', ".");
        if text.contains('/') || !text.is_ascii() { json!(text).to_string() } else { text }
    };
    let list = |sums: &[i128]| sums.iter().map(value).collect::<Vec<_>>().join(",");
    writeln!(
        out,
        r#"{{"order":{},"passed":{},"row_sums":[{}],"column_sums":[{}],"diagonal_sums":[{}],"defects":{}}}"#,
        report.order(),
        report.passed(),
        list(report.row_sums()),
        list(report.column_sums()),
        list(&report.diagonal_sums()),
        json!(defects(report, unit)),
    )
}

/// Each sum stands where its line would go on, and a wrong one has a `*`.
fn write_with_margins<T: Value>(
    out: &mut dyn Write,
    is_later: bool,
    grid: &Grid<T>,
    report: &Report,
    unit: Option<Fraction>,
) -> io::Result<()> {
    let [main, anti] = report.diagonal_sums();
    let sums = report.row_sums().iter().chain(report.column_sums()).chain([&main, &anti]);
    let cell_text = |cell: &T| number(cell.to_i128().unwrap_or_default(), unit);
    // The longest integer is at one end of the range, but the longest fraction may be anywhere.
    let widest: Vec<&T> = match unit {
        Some(_) => grid.iter().collect(),
        None => grid.iter().min().into_iter().chain(grid.iter().max()).collect(),
    };
    let texts = sums.map(|&sum| number(sum, unit)).chain(widest.into_iter().map(cell_text));
    let width = texts.map(|text| text.chars().count()).max().unwrap_or(0);

    if is_later {
        writeln!(out)?;
    }
    let style = |is_right| match is_right {
        true => AnsiColor::Green.on_default(),
        false => AnsiColor::Red.on_default().bold(),
    };
    let marked = |sum: i128| {
        let is_right = sum == report.expected_sum();
        let sum = number(sum, unit);
        format!("{0}{sum:>width$}{0:#}{1}", style(is_right), if is_right { ' ' } else { '*' })
    };
    for (row, &sum) in grid.rows().zip(report.row_sums()) {
        write!(out, "{:width$} |", "")?;
        for cell in row {
            match unit {
                Some(_) => write!(out, " {:>width$} ", cell_text(cell))?,
                None => write!(out, " {cell:width$} ")?,
            }
        }
        writeln!(out, "| {}", marked(sum).trim_end())?;
    }
    let (margin, rule) = ("-".repeat(width + 1), "-".repeat(grid.order() * (width + 2)));
    writeln!(out, "{margin}+{rule}+{margin}")?;
    write!(out, "{}|", marked(anti))?;
    report.column_sums().iter().try_for_each(|&sum| write!(out, " {}", marked(sum)))?;
    writeln!(out, "| {}", marked(main).trim_end())?;
    writeln!(out, "{0}{1}{0:#}", style(report.passed()), verdict(report, unit))
}
