//! `generate`, `cell` and `locate`.

use magic_square::{Error, Grid, LazySquare, Progression, Writable, construction};

use crate::args::{Cell, Generate, Locate, Square};
use crate::methods::GRID_METHODS;
use crate::output::print;
use crate::status::{Ending, Failure, Status};

enum Built {
    Lazy(LazySquare),
    Stored(Grid<u64>),
}

impl Square {
    fn build(&self) -> Result<Built, Error> {
        let Some(name) = self.method.as_deref() else {
            return LazySquare::new(self.order).map(Built::Lazy);
        };
        match GRID_METHODS.iter().find(|method| method.0 == name) {
            Some((_, build)) => build(self.order).map(Built::Stored),
            None => construction(name)?.lazy(self.order).map(Built::Lazy),
        }
    }
}

pub fn generate(args: &Generate) -> Ending {
    let step = args.step.unwrap_or(1);
    match args.square.build()? {
        Built::Lazy(square) => match args.sum {
            Some(sum) => write(args, &square, Progression::with_sum(square.order(), sum, step)?),
            None => write(args, &square, Progression::new(args.start.unwrap_or(1), step)?),
        },
        Built::Stored(grid) if args.start.or(args.step).or(args.sum).is_none() => {
            write(args, &grid, Progression::default())
        }
        Built::Stored(_) => Err(Failure::bad(
            "--start, --step and --sum need a method whose squares are magic by addition",
        )),
    }
}

fn write(args: &Generate, square: &impl Writable, progression: Progression) -> Ending {
    let rows = args.rows.clone().unwrap_or(0..args.square.order);
    args.output.squares(1, Status::Yes, |squares| {
        squares.writer = squares.writer.clone().rows(rows.clone()).renumber(progression);
        squares.write(square, rows.len())
    })
}

pub fn cell(args: &Cell) -> Ending {
    // Row 0 wraps round to a row that no square has.
    let (row, column) = (args.row.wrapping_sub(1), args.column.wrapping_sub(1));
    let value = match args.square.build()? {
        Built::Lazy(square) => square.get(row, column),
        Built::Stored(grid) => grid.get(row, column),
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
        Built::Stored(grid) => grid.position(args.value),
    };
    let (row, column) = place.ok_or_else(|| {
        Failure::bad(format!("{} is not in this square of order {}", args.value, args.square.order))
    })?;
    print(format_args!("{} {}", row + 1, column + 1))
}
