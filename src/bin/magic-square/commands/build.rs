//! `generate`, `cell` and `locate`.

use std::ops::Range;

use clap::Args;
use magic_square::classroom::{Fraction, Spacing};
use magic_square::{Solver, Writable, with_sum};

use super::methods::{Built, Square};
use crate::args::{Number, Output, check_commas};
use crate::io::output::print;
use crate::status::{Ending, Failure, note};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Generate {
    #[command(flatten)]
    pub square: Square,
    /// Print only rows A to B, inclusive
    #[arg(long, value_name = "A-B", value_parser = rows)]
    pub rows: Option<Range<usize>>,
    /// The value to use in place of 1
    #[arg(long, value_name = "S", allow_hyphen_values = true, conflicts_with = "sum")]
    pub start: Option<Number>,
    /// The difference between one value and the next
    #[arg(long, value_name = "D", allow_hyphen_values = true)]
    pub step: Option<Number>,
    /// The sum that each line should have
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<Number>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Cell {
    #[command(flatten)]
    pub square: Square,
    /// The row, counted from 1
    pub row: usize,
    /// The column, counted from 1
    pub column: usize,
}

#[derive(Args)]
pub struct Locate {
    #[command(flatten)]
    pub square: Square,
    /// A value from 1 to ORDER × ORDER
    pub value: u64,
}

fn rows(text: &str) -> Result<Range<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.parse::<usize>(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first - 1..last),
        _ => Err("expected rows such as 3-7, in ascending order and counted from 1"),
    }
}

impl Generate {
    /// Whether the flags allow any distinct integers that give the sum, even if they are not evenly
    /// spaced.
    fn leaves_values_open(&self) -> bool {
        self.square.method.is_none()
            && self.step.is_none()
            && self.square.order <= Solver::MAX_ORDER
    }
}

pub fn generate(args: &Generate) -> Ending {
    let numbers = [args.start, args.step, args.sum];
    check_commas(numbers.into_iter().flatten())?;
    let order = args.square.order;
    let start = args.start.map_or(Fraction::ONE, |start| start.value);
    let step = args.step.map_or(Fraction::ONE, |step| step.value);
    let sum = args.sum.map(|sum| sum.value);
    let spacing = match sum {
        Some(sum) => Spacing::with_sum(order, sum, step),
        None => Spacing::new(start, step),
    };
    let whole_sum = sum.and_then(|sum| sum.in_units(Fraction::ONE));
    match (args.square.build()?, whole_sum) {
        (_, Some(sum)) if spacing.is_err() && args.leaves_values_open() => {
            let square = with_sum(order, sum)?;
            note(format_args!(
                "note: consecutive numbers cannot sum to {sum}, so these have one gap"
            ));
            write(args, &square, Spacing::default())
        }
        (Built::Lazy(square), _) => write(args, &square, spacing?),
        (Built::Searched(square), _) => write(args, &square, spacing?),
        (Built::NotMagic(grid), _) if numbers.iter().all(Option::is_none) => {
            write(args, &grid, spacing?)
        }
        (Built::NotMagic(_), _) => Err(Failure::bad(
            "--start, --step and --sum need a method whose squares are magic by addition",
        )),
    }
}

fn write(args: &Generate, square: &impl Writable, spacing: Spacing) -> Ending {
    let rows = args.rows.clone().unwrap_or(0..args.square.order);
    args.output.squares(|squares| {
        squares.writer = squares.writer.clone().rows(rows.clone()).renumber(spacing.progression());
        squares.write(square, rows.len(), spacing.unit())
    })
}

pub fn cell(args: &Cell) -> Ending {
    // Row 0 wraps around to a row that no square has.
    let (row, column) = (args.row.wrapping_sub(1), args.column.wrapping_sub(1));
    let value = match args.square.build()? {
        Built::Lazy(square) => square.get(row, column),
        Built::Searched(square) => square.get(row, column).map(u64::from),
        Built::NotMagic(grid) => grid.get(row, column),
    };
    print(value.ok_or_else(|| {
        Failure::bad(format!(
            "there is no row {}, column {}: both run from 1 to {}",
            args.row, args.column, args.square.order
        ))
    })?)
}

pub fn locate(args: &Locate) -> Ending {
    let place = match args.square.build()? {
        Built::Lazy(square) => square.position(args.value),
        Built::Searched(square) => {
            args.value.try_into().ok().and_then(|value| square.position(value))
        }
        Built::NotMagic(grid) => grid.position(args.value),
    };
    let (row, column) = place.ok_or_else(|| {
        Failure::bad(format!("{} is not in this square of order {}", args.value, args.square.order))
    })?;
    print(format_args!("{} {}", row + 1, column + 1))
}
