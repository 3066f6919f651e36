//! `verify`.

use std::io::{self, Write};

use clap::Args;
use clap::builder::styling::AnsiColor;
use magic_square::{Grid, Property, Report, Value, Values, Verifier};
use serde_json::json;

use crate::args::{Input, named};
use crate::input::with_grid;
use crate::output::{Stop, emit, emit_in_colour};
use crate::status::{Ending, Status, note};
use crate::stream;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Verify {
    #[command(flatten)]
    pub input: Input,
    /// Which numbers the square may hold
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Values,
    /// The sum that each line must have
    #[arg(long, value_name = "S")]
    pub sum: Option<i128>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

pub fn verify(args: &Verify) -> Ending {
    let input = &args.input;
    let mut verifier = Verifier::new().values(args.values);
    if let Some(sum) = args.sum {
        verifier = verifier.sum(sum);
    }
    let mut status = Status::Yes;
    let mut may_advise = !args.json && args.values == Values::Normal && args.sum.is_none();
    let mut may_hint = true;
    let write = |out: &mut dyn Write| {
        // A closed pipe ends the output, but the status still covers every square.
        let mut written = Ok(());
        let squares = match input.order {
            Some(order) if args.json => stream::verify(input, order, &verifier, &mut |report| {
                status = status.max(Status::of(report.passed()));
                Ok(write_json(out, report)?)
            })?,
            _ => input.squares()?,
        };
        input.check_grids(&squares)?;
        for (index, square) in squares.iter().enumerate() {
            with_grid!(input.grid(square)?, |grid| {
                let report = verifier.verify(&grid);
                status = status.max(Status::of(report.passed()));
                may_hint = may_hint && (report.passed() || !input.note_hint(square));
                if may_advise && !report.passed() && grid.has(Property::Magic) {
                    note(
                        "note: the lines have one sum; to allow numbers other than 1 to n², use --values any",
                    );
                    may_advise = false;
                }
                written = written.and_then(|()| match args.json {
                    true => write_json(out, &report),
                    false => write_with_margins(out, index > 0, &grid, &report),
                });
            });
        }
        Ok::<_, Stop>(written?)
    };
    if args.json {
        emit(None, Status::Yes, write)?
    } else {
        emit_in_colour(write)?
    };
    Ok(status)
}

/// The sums are written directly, as a JSON library's numbers stop at 64 bits.
fn write_json(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let list = |sums: &[i128]| sums.iter().map(i128::to_string).collect::<Vec<_>>().join(",");
    writeln!(
        out,
        r#"{{"order":{},"passed":{},"row_sums":[{}],"column_sums":[{}],"diagonal_sums":[{}],"defects":{}}}"#,
        report.order(),
        report.passed(),
        list(report.row_sums()),
        list(report.column_sums()),
        list(&report.diagonal_sums()),
        json!(report.defects().iter().map(ToString::to_string).collect::<Vec<_>>()),
    )
}

/// Each sum stands where its line would go on, and a wrong one has a `*`.
fn write_with_margins<T: Value>(
    out: &mut dyn Write,
    is_later: bool,
    grid: &Grid<T>,
    report: &Report,
) -> io::Result<()> {
    let [main, anti] = report.diagonal_sums();
    let sums = report.row_sums().iter().chain(report.column_sums()).chain([&main, &anti]);
    let extremes = [grid.as_slice().iter().min(), grid.as_slice().iter().max()];
    let texts = sums.map(i128::to_string).chain(extremes.into_iter().flatten().map(T::to_string));
    let width = texts.map(|text| text.len()).max().unwrap_or(0);

    if is_later {
        writeln!(out)?;
    }
    let style = |is_right| match is_right {
        true => AnsiColor::Green.on_default(),
        false => AnsiColor::Red.on_default().bold(),
    };
    let marked = |sum: i128| {
        let is_right = sum == report.expected_sum();
        format!("{0}{sum:width$}{0:#}{1}", style(is_right), if is_right { ' ' } else { '*' })
    };
    for (row, &sum) in grid.rows().zip(report.row_sums()) {
        write!(out, "{:width$} |", "")?;
        row.iter().try_for_each(|cell| write!(out, " {cell:width$} "))?;
        writeln!(out, "| {}", marked(sum).trim_end())?;
    }
    let (margin, rule) = ("-".repeat(width + 1), "-".repeat(grid.order() * (width + 2)));
    writeln!(out, "{margin}+{rule}+{margin}")?;
    write!(out, "{}|", marked(anti))?;
    report.column_sums().iter().try_for_each(|&sum| write!(out, " {}", marked(sum)))?;
    writeln!(out, "| {}", marked(main).trim_end())?;
    writeln!(out, "{0}{report}{0:#}", style(report.passed()))
}
