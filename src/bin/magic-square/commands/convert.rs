//! `convert`.

use clap::Args;
use magic_square::Symmetry;

use crate::args::{Input, Output, named};
use crate::io::input::{flag, with_grid};
use crate::status::{Ending, note};

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub input: Input,
    /// Rotate (clockwise) or reflect the square
    #[arg(long, value_name = "T", default_value_t, ignore_case = true, value_parser = named::<Symmetry>(&Symmetry::ALL, Symmetry::name))]
    pub transform: Symmetry,
    /// Print the smallest of its eight rotations and reflections, before any --transform
    #[arg(long)]
    pub frenicle: bool,
    #[command(flatten)]
    pub output: Output,
}

pub fn convert(args: &Convert) -> Ending {
    let input = &args.input;
    let mut has_noted = false;
    let found = input.squares(&input.reader(None))?;
    args.output.squares(|squares| {
        for square in found {
            let square = square?;
            // An ambiguous square only gets a note. Every cell is kept, so that a saved square is always
            // read back in full.
            if !has_noted && let Some(hint) = input.hint(&square) {
                note(format_args!("note: read as order {}; {hint}{}", square.order(), flag(&hint)));
                has_noted = true;
            }
            with_grid!(input.grid(&square, square.unit())?, |grid| {
                let mut grid = if args.frenicle { grid.frenicle() } else { grid };
                if args.transform != Symmetry::Identity {
                    grid = grid.transform(args.transform);
                }
                squares.write(&grid, grid.order(), square.unit())?;
            });
        }
        Ok(())
    })
}
