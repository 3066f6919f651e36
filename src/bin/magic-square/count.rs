//! `count` and `list`.

use clap::Args;
use magic_square::{Budget, Solver};

use crate::args::{Output, Required};
use crate::output::print;
use crate::progress::{Progress, watched};
use crate::status::{Ending, Status};

#[derive(Args)]
pub struct Kind {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub required: Required,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pub kind: Kind,
    #[command(flatten)]
    pub output: Output,
}

pub fn count(args: &Kind) -> Ending {
    #[cfg(feature = "rayon")]
    let count = Solver::par_count_squares;
    #[cfg(not(feature = "rayon"))]
    let count = Solver::count_squares;
    let solver = args.required.solver().budget(Budget::Unlimited);
    print(watched(&solver, "counting", |solver| count(solver, args.order))?)
}

pub fn list(args: &List) -> Ending {
    let mut found =
        args.kind.required.solver().budget(Budget::Unlimited).squares(args.kind.order)?;
    let progress =
        (!args.output.is_on_screen()).then(|| Progress::open_ended("listing", "squares"));
    let first: Vec<_> = found.by_ref().take(2).collect();
    args.output.squares(first.len(), Status::Yes, |squares| {
        for (square, count) in first.into_iter().chain(found).zip(1..) {
            if let Some(progress) = &progress {
                progress.set(count);
            }
            squares.write(&square?, args.kind.order)?;
        }
        Ok(())
    })
}
