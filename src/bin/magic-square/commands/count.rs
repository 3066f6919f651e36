//! `count` and `list`.

use std::ops::ControlFlow;
use std::sync::Once;
use std::time::{Duration, Instant};

use clap::Args;
use magic_square::classroom::Fraction;
use magic_square::sampling::Estimator;
use magic_square::{Budget, Error, Solver};

use crate::args::{Output, Required, Seed, seconds};
use crate::io::json;
use crate::io::output::{emit, print};
use crate::io::progress::Progress;
use crate::status::{Ending, Failure, Status};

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

/// How long an estimate takes, unless the user gives a limit.
const ESTIMATE_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.requires("estimate")))]
pub struct Count {
    #[command(flatten)]
    pub kind: Kind,
    /// Estimate the number and its standard error, for orders up to 40; this runs for 10 seconds or for
    /// the --time-limit, and more time gives a smaller error
    #[arg(long)]
    pub estimate: bool,
    #[command(flatten)]
    pub seed: Seed,
    /// Stop after this many steps instead of after a time, so that a seed repeats the result; a billion
    /// steps take a few seconds
    #[arg(long, value_name = "K", requires = "estimate", conflicts_with = "time_limit")]
    pub steps: Option<u64>,
    /// Print the estimate as JSON
    #[arg(long, requires = "estimate")]
    pub json: bool,
}

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    pub kind: Kind,
    #[command(flatten)]
    pub output: Output,
}

pub fn count(args: &Count) -> Ending {
    if args.estimate { estimate(args) } else { exact(&args.kind) }
}

/// Converts an error to a failure. If the search gave up, the message includes `advice` on which flag to
/// change.
fn with_advice(error: Error, advice: &str) -> Failure {
    match error {
        Error::GaveUp => {
            let message = format!("gave up without an answer; try {advice}");
            Failure { status: Status::Undecided, message }
        }
        _ => error.into(),
    }
}

fn exact(args: &Kind) -> Ending {
    #[cfg(feature = "rayon")]
    let count = Solver::par_count_squares;
    #[cfg(not(feature = "rayon"))]
    let count = Solver::count_squares;
    let budget = args.time_limit.map_or(Budget::Unlimited, Budget::Time);
    let progress = Progress::open_ended("counting", "steps");
    let solver = args.required.solver().budget(budget).on_progress(progress.watcher(Some("count")));
    let found = count(&solver, args.order);
    progress.clear();
    let can_estimate = args.required.properties.is_empty() && args.order <= Estimator::MAX_ORDER;
    match found {
        Ok(count) => print(count),
        Err(error @ Error::TooManySquares { .. }) if can_estimate => {
            Err(Failure::bad(format!("{error}; --estimate gives their number approximately")))
        }
        Err(error) => Err(with_advice(error, "a longer --time-limit")),
    }
}

fn estimate(args: &Count) -> Ending {
    let Kind { order, ref required, time_limit } = args.kind;
    if !required.properties.is_empty() {
        return Err(Failure::bad(
            "--estimate samples among all magic squares, and those with a required property are too rare to be sampled: leave out --require",
        ));
    }
    let time = time_limit.unwrap_or(ESTIMATE_TIME);
    let progress = Progress::bounded("estimating", args.steps.unwrap_or(time.as_millis() as u64));
    let shown = progress.clone();
    let start = Instant::now();
    let is_timed = args.steps.is_none();
    let budget = args.steps.map_or(Budget::Time(time), Budget::Steps);
    let estimator =
        Estimator::new().seed(args.seed.value()).budget(budget).on_progress(move |steps| {
            shown.set(if is_timed { start.elapsed().as_millis() as u64 } else { steps });
            ControlFlow::Continue(())
        });
    let found = estimator.estimate(order);
    progress.clear();
    let found =
        found.map_err(|error| with_advice(error, "more --steps, or a longer --time-limit"))?;
    if found.runs() > 0 {
        args.seed.report();
    }
    if !args.json {
        return print(found);
    }
    let line = json::Estimate {
        order,
        log10: found.log10(),
        relative_error: found.relative_error(),
        runs: found.runs(),
    };
    emit(None, Status::Yes, |out| Ok(json::write_line(out, &line)?))
}

pub fn list(args: &List) -> Ending {
    let progress =
        (!args.output.is_on_screen()).then(|| Progress::open_ended("listing", "squares"));
    // A budget would start again with each square, so the callback checks the deadline instead.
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
            let square = square.map_err(|error| with_advice(error, "a longer --time-limit"))?;
            squares.write(&square, args.kind.order, Fraction::ONE)?;
        }
        Ok(())
    })
}
