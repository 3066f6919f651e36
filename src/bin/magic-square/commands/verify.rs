//! `verify`.

use std::io::{self, Write};

use clap::Args;
use magic_square::classroom::{Problem, Quantity, Report};
use magic_square::stream::{Piece, Row};
use magic_square::{Format, Parsed, RowVerifier, Verifier, Writer};

use super::cube::AsCube;
use crate::args::{Input, Rules};
use crate::io::json::{self, Number};
use crate::io::output::{Stop, emit, emit_in_colour};
use crate::io::table::{style, write_with_margins};
use crate::status::{Ending, Failure, Status};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Verify {
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub as_cube: AsCube,
    /// Print one JSON object per line
    #[arg(long)]
    pub json: bool,
}

impl Verify {
    /// The verifier for cubes, and for squares that are too large to hold in memory.
    pub fn verifier(&self, sum: Option<i128>) -> Verifier {
        let mut verifier = Verifier::inferring();
        if let Some(values) = self.rules.values {
            verifier = verifier.values(values);
        }
        if let Some(sum) = sum {
            verifier = verifier.sum(sum);
        }
        verifier
    }
}

pub fn verify(args: &Verify) -> Ending {
    if args.as_cube.cube && args.rules.need_whole_square() {
        return Err(Failure::bad(
            "--algebra, --product, --pool and --require are for squares, not for --cube",
        ));
    }
    if args.as_cube.cube {
        return super::cube::verify(args);
    }
    let mut checker =
        Checker { args, status: Status::Yes, written: Ok(()), has_shown: false, large: None };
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
    /// The verifier for a large square that is being read row by row.
    large: Option<RowVerifier<i64>>,
}

impl Checker<'_> {
    fn check_input(&mut self, out: &mut dyn Write) -> Result<(), Stop> {
        let Verify { input, rules, .. } = self.args;
        let stream = rules.reader(input).stream()?;
        let stream = if rules.need_whole_square() { stream } else { stream.by_rows() };
        for piece in input.pieces(stream)? {
            let result = match piece {
                Ok(Piece::Square(square)) => self.check_square(out, &square),
                Ok(Piece::Row(row)) => Ok(self.check_row(out, &row)?),
                Ok(Piece::Fault(error)) => Err(input.refusal(&error)),
                Ok(_) => Ok(()),
                Err(failure) => Err(failure),
            };
            if let Err(failure) = result {
                self.status = self.status.max(failure.report());
            }
        }
        Ok(std::mem::replace(&mut self.written, Ok(()))?)
    }

    fn check_square(&mut self, out: &mut dyn Write, square: &Parsed) -> Result<(), Failure> {
        let Verify { input, rules, .. } = self.args;
        let problem = rules.problem(input, square)?;
        let report = problem.verify().map_err(|error| input.refusal(&error))?;
        // A square with blanks can neither pass nor fail, so it is an error. The message names its first
        // blank.
        if !report.blanks().is_empty()
            && let Err(mut failure) = input.grid(square, square.unit())
        {
            for defect in report.defects() {
                failure.message += &format!("\nso far, {defect}");
            }
            return Err(failure);
        }
        self.show(out, &report, Some(&problem));
        Ok(())
    }

    fn check_row(&mut self, out: &mut dyn Write, row: &Row) -> Result<(), Failure> {
        let mut verifier = match self.large.take() {
            Some(verifier) => verifier,
            None => self.args.verifier(row.sum()).stream(row.order())?,
        };
        row.push_to(&mut verifier)?;
        if row.index() + 1 < row.order() {
            self.large = Some(verifier);
        } else {
            self.show(out, &Report::from_counts(&verifier.finish()?, row.unit()), None);
        }
        Ok(())
    }

    /// Writes a report. If the problem is given, its cells are written above the report.
    fn show(&mut self, out: &mut dyn Write, report: &Report, problem: Option<&Problem>) {
        self.status = self.status.max(Status::of(report.passed()));
        if self.written.is_ok() {
            self.written = self.write(out, report, problem);
        }
        self.has_shown = true;
    }

    fn write(
        &self,
        out: &mut dyn Write,
        report: &Report,
        problem: Option<&Problem>,
    ) -> io::Result<()> {
        let is_algebra = self.args.rules.algebra || problem.is_some_and(Problem::has_letters);
        let has_plain_sums = !is_algebra && !report.is_multiplicative();
        if self.args.json && has_plain_sums {
            return json::write_line(out, &verdict(report));
        }
        if self.args.json {
            return json::write_line(out, &worded_verdict(report));
        }
        if self.has_shown {
            writeln!(out)?;
        }
        match problem {
            Some(problem) if has_plain_sums => write_with_margins(out, problem, report)?,
            Some(problem) => Writer::new(Format::Table).write(problem, &mut *out)?,
            None => {}
        }
        writeln!(out, "{0}{report}{0:#}", style(report.passed()))
    }
}

fn verdict(report: &Report) -> json::Verdict {
    let n = report.order();
    let numbers = |totals: &[Option<Quantity>]| {
        totals
            .iter()
            .map(|total| total.as_ref().and_then(Quantity::to_fraction).map(Number))
            .collect()
    };
    json::Verdict {
        order: n,
        passed: report.passed(),
        row_sums: numbers(&report.totals()[..n]),
        column_sums: numbers(&report.totals()[n..2 * n]),
        diagonal_sums: numbers(&report.totals()[2 * n..]),
        defects: report.defects().iter().map(ToString::to_string).collect(),
        normal: report.is_normal(),
        product: report.common_product().map(ToString::to_string),
        correction: correction(report),
    }
}

fn correction(report: &Report) -> Option<json::Correction> {
    let (row, column, value) = report.correction()?;
    Some(json::Correction { row: row + 1, column: column + 1, value: Number(value) })
}

fn worded_verdict(report: &Report) -> json::WordedVerdict {
    let expected = report.expected().map(ToString::to_string);
    let (sum, product) =
        if report.is_multiplicative() { (None, expected) } else { (expected, None) };
    let defects = report.defects().iter().map(ToString::to_string).collect();
    json::WordedVerdict {
        order: report.order(),
        passed: report.passed(),
        sum,
        product,
        defects,
        correction: correction(report),
    }
}
