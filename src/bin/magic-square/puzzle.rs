//! `random` and `puzzle`.

use std::time::Duration;

use clap::Args;
use magic_square::{Budget, Format, Solver};

use crate::args::{Output, Seed, seconds};
use crate::progress::watched;
use crate::status::{Ending, Failure, Status};

#[derive(Args)]
pub struct Random {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct SetPuzzle {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub seed: Seed,
    /// How many clues stay [default: half of the cells up to order 6, then two thirds]
    #[arg(long, value_name = "K")]
    pub clues: Option<usize>,
    /// Give up after this long [default: after some tens of seconds' work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Print the solution after the puzzle
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub output: Output,
}

pub fn random(args: &Random) -> Ending {
    let square = magic_square::random(args.order, args.seed.or_picked())?;
    args.output.squares(1, Status::Yes, |squares| squares.write(&square, args.order))
}

pub fn puzzle(args: &SetPuzzle) -> Ending {
    if args.solution && args.output.format == Format::Svg {
        return Err(Failure::bad(
            "an SVG holds one square: for the solution, pipe the same puzzle into `magic-square solve --format svg`",
        ));
    }
    let budget = args.time_limit.map(Budget::Time).unwrap_or_default();
    let solver = Solver::new().seed(args.seed.or_picked()).budget(budget);
    let (puzzle, solution) =
        watched(&solver, "searching", |solver| solver.puzzle(args.order, args.clues))?;
    args.output.squares(1, Status::Yes, |squares| {
        squares.write(&puzzle, args.order)?;
        if args.solution { squares.write(&solution, args.order) } else { Ok(()) }
    })
}
