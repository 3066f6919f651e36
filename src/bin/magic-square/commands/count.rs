//! `count` and `list`.

use std::ops::ControlFlow;
use std::sync::Once;
use std::time::{Duration, Instant};

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::{Budget, Solver};

use crate::args::{Output, Required, seconds};
use crate::io::output::print;
use crate::io::progress::{Progress, watched_count};
use crate::status::Ending;

#[derive(Args)]
pub struct Kind {
    /// The number of rows
    pub order: usize,
    #[command(flatten)]
    pub required: Required,
    /// Give up after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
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
    let budget = args.time_limit.map_or(Budget::Unlimited, Budget::Time);
    let solver = args.required.solver().budget(budget);
    print(watched_count(&solver, |solver| count(solver, args.order))?)
}

pub fn list(args: &List) -> Ending {
    let progress =
        (!args.output.is_on_screen()).then(|| Progress::open_ended("listing", "squares"));
    // A budget would start afresh with each square, so the callback keeps the time instead.
    let deadline = args.kind.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    let shown = progress.clone();
    let once = Once::new();
    let solver = args.kind.required.solver().budget(Budget::Unlimited).on_progress(move |_| {
        if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return ControlFlow::Break(());
        }
        if let Some(progress) = &shown {
            progress.note_if_long("list", &once);
        }
        ControlFlow::Continue(())
    });
    let found = solver.squares(args.kind.order)?;
    args.output.squares(|squares| {
        for (square, count) in found.zip(1..) {
            if let Some(progress) = &progress {
                progress.set(count);
            }
            squares.write(&square?, args.kind.order, Fraction::ONE)?;
        }
        Ok(())
    })
}
