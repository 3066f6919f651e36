//! `convert`.

use clap::Args;
use magic_square::Symmetry;

use crate::args::{Input, Output, named};
use crate::io::input::with_grid;
use crate::status::{Ending, Status};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub input: Input,
    /// Rotate (clockwise) or reflect it
    #[arg(long, value_name = "T", default_value_t, ignore_case = true, value_parser = named::<Symmetry>(&Symmetry::ALL, Symmetry::name))]
    pub transform: Symmetry,
    /// Give the least of its eight images, before any --transform
    #[arg(long)]
    pub frenicle: bool,
    #[command(flatten)]
    pub output: Output,
}

pub fn convert(args: &Convert) -> Ending {
    let found = args.input.squares()?;
    args.input.check_grids(&found)?;
    args.input.note_hint(&found[0]);
    args.output.squares(found.len(), Status::Yes, |squares| {
        for square in &found {
            with_grid!(args.input.grid(square)?, |grid| {
                let mut grid = if args.frenicle { grid.frenicle() } else { grid };
                if args.transform != Symmetry::Identity {
                    grid = grid.transform(args.transform);
                }
                squares.write(&grid, grid.order())?;
            });
        }
        Ok(())
    })
}
