//! `solve`.

use std::time::Duration;

use clap::Args;
use magic_square::{Budget, Error, Outcome, Puzzle, Solver, Values, magic_constant};

use crate::args::{Input, Output, Required, Seed, named, seconds};
use crate::output::emit;
use crate::pool::{Pool, pool};
use crate::progress::watched;
use crate::status::{Ending, Failure, Status, note};

/// The most free cells that are named.
const NAMED: usize = 32;

/// What people most often write for a blank, besides marks that are no numbers.
const COMMON_BLANKS: [i64; 2] = [0, -1];

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    #[command(flatten)]
    pub input: Input,
    /// Further spellings of a blank, as in 0, -1 or p,q,r
    #[arg(long = "blank", value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    pub blanks: Vec<String>,
    /// Which numbers the square may hold; 'any' suits worksheets
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Values,
    /// The values to choose from, as in 2,3,5,10..20
    #[arg(long, value_name = "LIST", conflicts_with = "values", allow_hyphen_values = true, value_parser = pool)]
    pub pool: Option<Pool>,
    /// The sum that each line must have
    #[arg(long, value_name = "S")]
    pub sum: Option<i128>,
    #[command(flatten)]
    pub required: Required,
    #[command(flatten)]
    pub seed: Seed,
    /// Give up on a puzzle after this long [default: after some tens of seconds' work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Count the completions instead
    #[arg(long)]
    pub count: bool,
    #[command(flatten)]
    pub output: Output,
}

impl Solve {
    fn is_normal(&self) -> bool {
        self.values == Values::Normal && self.pool.is_none()
    }

    fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        let mut reader = self.input.reader();
        for spelling in &self.blanks {
            reader = reader.blank(spelling);
        }
        let refusal = |error| self.input.refusal(&error);
        let (mut puzzles, mut noted) = (Vec::new(), Vec::new());
        for square in reader.read(self.input.bytes()?).map_err(refusal)? {
            let mut puzzle = square.to_puzzle().map_err(refusal)?;
            for mark in COMMON_BLANKS {
                if self.cannot_be_clue(mark, &puzzle) {
                    let cells =
                        puzzle.as_slice().iter().map(|&clue| clue.filter(|&clue| clue != mark));
                    puzzle = Puzzle::from_vec(puzzle.order(), cells.collect())?;
                    if !noted.contains(&mark) {
                        note(format_args!(
                            "note: {mark} cannot be a value here, so it is taken as a blank, as with --blank {mark}"
                        ));
                        noted.push(mark);
                    }
                }
            }
            puzzles.try_reserve(1).map_err(Failure::bad)?;
            puzzles.push(puzzle);
        }
        Ok(puzzles)
    }

    /// Whether a puzzle holds a number that the values rule out, or holds it too often.
    fn cannot_be_clue(&self, number: i64, puzzle: &Puzzle) -> bool {
        let found = puzzle.as_slice().iter().filter(|&&clue| clue == Some(number)).count();
        found > 0
            && match (&self.pool, self.values) {
                (Some(pool), _) => !pool.0.contains(&number),
                (None, Values::Normal) => true,
                (None, Values::Distinct) => found > 1,
                _ => false,
            }
    }
}

pub fn solve(args: &Solve) -> Ending {
    let puzzles = args.puzzles()?;
    let mut solver = args.required.solver().values(args.values);
    if let Some(pool) = &args.pool {
        solver = solver.pool(pool.0.iter().copied());
    }
    if let Some(sum) = args.sum {
        solver = solver.sum(sum);
    }
    solver = solver.budget(args.time_limit.map(Budget::Time).unwrap_or_default());
    if args.count {
        return count_completions(args, &solver, &puzzles);
    }
    if args.values == Values::Normal {
        solver = solver.seed(args.seed.or_picked());
    }

    let (mut status, mut solved) = (Status::Yes, Vec::new());
    for (puzzle, number) in puzzles.iter().zip(1..) {
        let which = if puzzles.len() > 1 { format!("puzzle {number}: ") } else { String::new() };
        let outcome = watched(&solver, "searching", |solver| solver.solve(puzzle));
        let (verdict, message) = match outcome.map_err(|error| explain(&which, &error, args))? {
            Outcome::Solved(square) => {
                solved.push(square);
                continue;
            }
            Outcome::Impossible if args.is_normal() && args.sum.is_some_and(|sum| Some(sum) != magic_constant(puzzle.order())) => {
                (Status::No, "impossible: 1 to n² cannot give that sum; for other numbers, use --values any or --pool".into())
            }
            Outcome::Impossible if args.values == Values::Normal => {
                (Status::No, "impossible: no square has these clues".into())
            }
            Outcome::Impossible => {
                (Status::No, "impossible: the clues and the sums contradict each other".into())
            }
            Outcome::TooFewClues { free, .. } => (Status::Undecided, too_few_clues(&free)),
            _ => (Status::Undecided, "gave up without an answer; try a longer --time-limit".into()),
        };
        let advice = if verdict == Status::No { blank_advice(puzzle) } else { String::new() };
        note(format_args!("{which}{message}{advice}"));
        status = status.max(verdict);
    }
    if status != Status::Yes && (solved.is_empty() || args.output.output.is_some()) {
        return Ok(status);
    }
    args.output.squares(solved.len(), status, |squares| {
        solved.iter().try_for_each(|square| squares.write(square, square.order()))
    })
}

fn blank_advice(puzzle: &Puzzle) -> String {
    match COMMON_BLANKS.into_iter().find(|&mark| puzzle.as_slice().contains(&Some(mark))) {
        Some(mark) => format!("; if {mark} stands for a blank, use --blank {mark}"),
        None => String::new(),
    }
}

fn explain(which: &str, error: &Error, args: &Solve) -> Failure {
    let is_not_normal = matches!(error, Error::InvalidClue { .. }) && args.is_normal();
    Failure::bad(format!(
        "{which}{error}{}",
        if is_not_normal { "; for other numbers, use --values any or --pool" } else { "" }
    ))
}

fn too_few_clues(free: &[(usize, usize)]) -> String {
    let named = free
        .iter()
        .take(NAMED)
        .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
    let more = (free.len() > NAMED).then(|| format!("and {} more", free.len() - NAMED));
    format!(
        "too few clues: these cells are still free: {}",
        named.chain(more).collect::<Vec<_>>().join("; ")
    )
}

fn count_completions(args: &Solve, solver: &Solver, puzzles: &[Puzzle]) -> Ending {
    #[cfg(feature = "rayon")]
    let count = Solver::par_count;
    #[cfg(not(feature = "rayon"))]
    let count = Solver::count;
    let counts =
        puzzles.iter().map(|puzzle| watched(solver, "counting", |solver| count(solver, puzzle)));
    let counts = counts.collect::<Result<Vec<_>, _>>()?;
    let status = if counts.contains(&0) { Status::No } else { Status::Yes };
    let hopeless = puzzles.iter().zip(&counts).find(|&(_, &count)| count == 0);
    if let Some(advice) = hopeless.map(|(puzzle, _)| blank_advice(puzzle)).filter(|a| !a.is_empty())
    {
        note(format_args!("note: no completion{advice}"));
    }
    if status == Status::No && args.output.output.is_some() {
        note("impossible: a puzzle has no completion, so nothing was written");
        return Ok(status);
    }
    emit(args.output.output.as_deref(), status, |out| {
        Ok(counts.iter().try_for_each(|count| writeln!(out, "{count}"))?)
    })
}
