//! `verify`.

use std::io::{self, Write};

use clap::Args;
use magic_square::classroom::{Algebra, Fraction, Verdict};
use magic_square::stream::{Piece, Row};
use magic_square::{Format, Parsed, Report, RowVerifier, Values, Verifier, Writer};

use super::cube::AsCube;
use crate::args::{Arithmetic, Input, named};
use crate::io::input::with_grid;
use crate::io::json::{self, Number};
use crate::io::output::{Stop, emit, emit_in_colour};
use crate::io::table::{style, write_with_margins};
use crate::status::{Ending, Failure, Status};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Verify {
    #[command(flatten)]
    pub input: Input,
    /// Which numbers the square may hold [default: any that are distinct, and it says if they are 1
    /// to n²]
    #[arg(long, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Option<Values>,
    /// The sum that each line must have
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<String>,
    #[command(flatten)]
    pub arithmetic: Arithmetic,
    #[command(flatten)]
    pub as_cube: AsCube,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

impl Verify {
    pub fn verifier(&self, unit: Fraction, sum: Option<i128>) -> Verifier {
        let mut verifier = Verifier::inferring().unit(unit);
        if let Some(values) = self.values {
            verifier = verifier.values(values);
        }
        if let Some(sum) = sum {
            verifier = verifier.sum(sum);
        }
        verifier
    }
}

pub fn verify(args: &Verify) -> Ending {
    if args.as_cube.cube && (args.arithmetic.algebra || args.arithmetic.product) {
        return Err(Failure::bad("--algebra and --product are for squares, not for --cube"));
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
    /// The check of a square that comes row by row.
    large: Option<RowVerifier<i64>>,
}

impl Checker<'_> {
    fn check_input(&mut self, out: &mut dyn Write) -> Result<(), Stop> {
        let Verify { input, sum, arithmetic, .. } = self.args;
        let stream = arithmetic.reader(input.reader(sum.as_deref())).stream()?;
        let needs_all = arithmetic.algebra || arithmetic.product;
        for piece in input.pieces(if needs_all { stream } else { stream.by_rows() })? {
            let result = match piece {
                Ok(Piece::Square(square)) => self.check_square(out, &square),
                Ok(Piece::Row(row)) => Ok(self.check_row(out, &row)?),
                Ok(Piece::Fault(error)) => Err(input.refusal(&error)),
                Ok(_) => Ok(()),
                Err(failure) => Err(failure),
            };
            self.status = self.status.max(result.map_or_else(Failure::report, |()| Status::Yes));
        }
        Ok(std::mem::replace(&mut self.written, Ok(()))?)
    }

    fn check_square(&mut self, out: &mut dyn Write, square: &Parsed) -> Result<(), Failure> {
        let (input, unit) = (&self.args.input, square.unit());
        let (verifier, refusal) =
            (self.args.verifier(unit, square.sum()), |error| input.refusal(&error));
        input.check_margin(square)?;
        if self.args.arithmetic.algebra {
            let algebra = Algebra::try_from(square).map_err(refusal)?;
            let verdict = algebra.verify().map_err(refusal)?;
            self.show_worded(out, square.order(), &verdict, |out| {
                Writer::new(Format::Table).write(&algebra, out)
            });
            return Ok(());
        }
        with_grid!(input.grid(square, unit)?, |grid| if self.args.arithmetic.product {
            let verdict = verifier.verify_product(&grid, unit).map_err(refusal)?;
            let writer = Writer::new(Format::Table).unit(unit);
            self.show_worded(out, square.order(), &verdict, |out| writer.write(&grid, out));
        } else {
            let report = verifier.verify(&grid);
            self.show_report(out, &report, unit, |out| {
                write_with_margins(out, &grid, &report, unit)
            });
        });
        Ok(())
    }

    fn check_row(&mut self, out: &mut dyn Write, row: &Row) -> Result<(), Failure> {
        let mut verifier = match self.large.take() {
            Some(verifier) => verifier,
            None => self.args.verifier(row.unit(), row.sum()).stream(row.order())?,
        };
        row.push_to(&mut verifier)?;
        if row.index() + 1 < row.order() {
            self.large = Some(verifier);
        } else {
            self.show_report(out, &verifier.finish()?, row.unit(), |_| Ok(()));
        }
        Ok(())
    }

    fn show_report(
        &mut self,
        out: &mut dyn Write,
        report: &Report,
        unit: Fraction,
        table: impl Table,
    ) {
        let words = || report.describe(|count| unit.format_multiple(count));
        self.show(out, report.passed(), || verdict(report, unit), words, table);
    }

    fn show_worded(
        &mut self,
        out: &mut dyn Write,
        order: usize,
        verdict: &Verdict,
        table: impl Table,
    ) {
        let Arithmetic { algebra, product } = self.args.arithmetic;
        let [sum, product] =
            [algebra, product].map(|is_asked| is_asked.then(|| verdict.expected()));
        let (passed, defects) = (verdict.passed(), verdict.defects());
        let json = || json::WordedVerdict { order, passed, sum, product, defects };
        self.show(out, passed, json, || verdict.to_string(), table);
    }

    fn show<J: serde::Serialize>(
        &mut self,
        out: &mut dyn Write,
        passed: bool,
        json: impl FnOnce() -> J,
        words: impl FnOnce() -> String,
        table: impl Table,
    ) {
        self.status = self.status.max(Status::of(passed));
        let gap = if std::mem::replace(&mut self.has_shown, true) { "\n" } else { "" };
        if self.written.is_err() {
            return;
        }
        self.written = if self.args.json {
            json::write_line(out, &json())
        } else {
            write!(out, "{gap}")
                .and_then(|()| table(out))
                .and_then(|()| writeln!(out, "{0}{1}{0:#}", style(passed), words()))
        };
    }
}

/// Writes the cells above a verdict.
trait Table: FnOnce(&mut dyn Write) -> io::Result<()> {}
impl<F: FnOnce(&mut dyn Write) -> io::Result<()>> Table for F {}

fn verdict(report: &Report, unit: Fraction) -> json::Verdict {
    let numbers = |sums: &[i128]| sums.iter().map(|&sum| Number(sum, unit)).collect();
    let defects = report.defects().iter();
    json::Verdict {
        order: report.order(),
        passed: report.passed(),
        row_sums: numbers(report.row_sums()),
        column_sums: numbers(report.column_sums()),
        diagonal_sums: numbers(&report.diagonal_sums()),
        defects: defects
            .map(|defect| defect.describe(|count| unit.format_multiple(count)))
            .collect(),
        normal: report.is_normal(),
    }
}
