//! `solve`.

use std::time::Duration;

use clap::Args;
use magic_square::classroom::{Deduction, Fraction, Pool, Scaled, Tutor};
use magic_square::{
    Budget, Error, Format, MagicSquare, Outcome, Parsed, Puzzle, Solver, Values, Writer,
};

use crate::args::{Input, Output, Required, Seed, named, seconds};
use crate::io::input::{Contents, whole};
use crate::io::output::emit;
use crate::io::progress::{watched, watched_count};
use crate::status::{Ending, Failure, Status, note};

/// The most free cells that are named.
const NAMED: usize = 32;

const FREE_ADVICE: &str = "note: to fill them from a list of numbers, use --pool in place of --values; \
    for a square from its top row, use `magic-square birthday`";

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
    /// Which numbers the square may hold; 'any' suits worksheets, and takes decimals and fractions
    #[arg(long, default_value_t, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Values,
    /// The values to choose from, as in 2,3,5,10..20
    #[arg(long, value_name = "LIST", conflicts_with = "values", allow_hyphen_values = true)]
    pub pool: Option<Pool>,
    /// The sum that each line must have
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<Fraction>,
    #[command(flatten)]
    pub required: Required,
    #[command(flatten)]
    pub seed: Seed,
    /// Give up on a puzzle after this long [default: after up to about a minute's work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Count the completions instead
    #[arg(long)]
    pub count: bool,
    /// Print a worked solution before the square; its first line is a hint
    #[arg(long, conflicts_with = "count")]
    pub explain: bool,
    #[command(flatten)]
    pub output: Output,
}

/// A puzzle, and whether its answer may have fractions.
struct Task {
    scaled: Scaled,
    takes_fractions: bool,
}

struct Answer {
    square: MagicSquare<i64>,
    /// What the cells count, unless they are plain integers.
    unit: Option<Fraction>,
    working: Vec<Deduction>,
}

impl Solve {
    fn is_normal(&self) -> bool {
        self.values == Values::Normal && self.pool.is_none()
    }

    fn tasks(&self) -> Result<Vec<Task>, Failure> {
        let mut reader = self.input.reader();
        for spelling in &self.blanks {
            reader = reader.blank(spelling);
        }
        let bytes = self.input.bytes()?;
        let contents = match self.values {
            Values::Normal => Contents::Integers(self.input.integers(&reader, &bytes)?),
            _ => self.input.numbers(&reader, &bytes, self.sum)?,
        };
        drop(bytes);
        match contents {
            Contents::Integers(squares) => self.whole_tasks(squares),
            Contents::Fractions(squares) => Ok(squares
                .into_iter()
                .map(|scaled| Task { scaled, takes_fractions: true })
                .collect()),
        }
    }

    fn whole_tasks(&self, squares: Vec<Parsed>) -> Result<Vec<Task>, Failure> {
        let sum = whole(self.sum)?;
        let refusal = |error| self.input.refusal(&error);
        let (mut tasks, mut noted) = (Vec::new(), Vec::new());
        for square in squares {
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
            let mut scaled = Scaled::from(puzzle);
            if let Some(sum) = sum {
                scaled = scaled.with_sum(sum.into())?;
            }
            tasks.try_reserve(1).map_err(Failure::bad)?;
            tasks.push(Task { scaled, takes_fractions: false });
        }
        Ok(tasks)
    }

    /// Whether a puzzle holds a number that the values rule out, or holds it too often.
    fn cannot_be_clue(&self, number: i64, puzzle: &Puzzle) -> bool {
        let found = puzzle.as_slice().iter().filter(|&&clue| clue == Some(number)).count();
        found > 0
            && match (&self.pool, self.values) {
                (Some(pool), _) => !pool.contains(number),
                (None, Values::Normal) => true,
                (None, Values::Distinct) => found > 1,
                _ => false,
            }
    }
}

impl Task {
    fn with_sum(&self, solver: &Solver) -> Solver {
        match self.scaled.sum() {
            Some(sum) => solver.clone().sum(sum),
            None => solver.clone(),
        }
    }

    fn solve(&mut self, solver: &Solver) -> Result<Outcome, Error> {
        match self.takes_fractions {
            true => self.scaled.solve(solver),
            false => self.with_sum(solver).solve(self.scaled.puzzle()),
        }
    }

    fn working(&self, tutor: &Tutor) -> Result<Vec<Deduction>, Error> {
        let mut tutor = tutor.clone().unit(self.scaled.unit());
        if let Some(sum) = self.scaled.sum() {
            tutor = tutor.sum(sum);
        }
        tutor.explain(self.scaled.puzzle())
    }

    fn blank_advice(&self) -> String {
        let is_blank = |&mark: &i64| self.scaled.puzzle().as_slice().contains(&Some(mark));
        match COMMON_BLANKS.into_iter().find(is_blank) {
            Some(mark) if mark == 0 || !self.takes_fractions => {
                format!("; if {mark} stands for a blank, use --blank {mark}")
            }
            _ => String::new(),
        }
    }
}

pub fn solve(args: &Solve) -> Ending {
    let mut tasks = args.tasks()?;
    let budget = args.time_limit.map(Budget::Time).unwrap_or_default();
    let mut solver = args.required.solver().values(args.values).budget(budget);
    if let Some(pool) = &args.pool {
        solver = solver.numbers(pool);
    }
    if args.count {
        return count_completions(args, &solver, &mut tasks);
    }
    if args.values == Values::Normal {
        let seed = args.seed.or_picked();
        solver = solver.seed(seed);
    }
    let tutor = Tutor::from(solver.clone());

    let (mut status, mut answers) = (Status::Yes, Vec::new());
    let are_several = tasks.len() > 1;
    for (task, number) in tasks.iter_mut().zip(1..) {
        let which = if are_several { format!("puzzle {number}: ") } else { String::new() };
        let outcome = watched(&solver, "searching", |solver| task.solve(solver));
        let (verdict, message) = match outcome
            .map_err(|error| refusal(&which, &error, args, task))?
        {
            Outcome::Solved(square) => {
                let working = if args.explain { task.working(&tutor)? } else { Vec::new() };
                let unit = task.takes_fractions.then(|| task.scaled.unit());
                answers.push(Answer { square, unit, working });
                continue;
            }
            Outcome::Impossible => {
                let reason = why_impossible(&solver, task);
                (Status::No, format!("impossible: {reason}{}", task.blank_advice()))
            }
            Outcome::TooFewClues { free, .. } => (Status::Undecided, too_few_clues(&free)),
            _ => (Status::Undecided, "gave up without an answer; try a longer --time-limit".into()),
        };
        note(format_args!("{which}{message}"));
        status = status.max(verdict);
    }
    if status != Status::Yes && (answers.is_empty() || args.output.output.is_some()) {
        return Ok(status);
    }
    write_answers(&args.output, &answers, status)
}

fn write_answers(output: &Output, answers: &[Answer], status: Status) -> Ending {
    // In any other format, comments would spoil the file.
    let takes_comments = matches!(output.format, Format::Table | Format::Plain);
    if !takes_comments {
        for deduction in answers.iter().flat_map(|answer| &answer.working) {
            note(deduction);
        }
    }
    let is_plain =
        |answer: &Answer| answer.unit.is_none() && (answer.working.is_empty() || !takes_comments);
    if answers.iter().all(is_plain) {
        return output.squares(answers.len(), status, |squares| {
            answers
                .iter()
                .try_for_each(|answer| squares.write(&answer.square, answer.square.order()))
        });
    }
    output.check(answers.len())?;
    emit(output.output.as_deref(), status, |out| {
        for (index, answer) in answers.iter().enumerate() {
            if index > 0 && output.format != Format::Json {
                writeln!(out)?;
            }
            for deduction in answer.working.iter().filter(|_| takes_comments) {
                writeln!(out, "# {deduction}")?;
            }
            match answer.unit {
                Some(unit) => write!(out, "{}", unit.render(&answer.square, output.format)?)?,
                None => Writer::new(output.format).write(&answer.square, &mut *out)?,
            }
        }
        Ok(())
    })
}

fn why_impossible(solver: &Solver, task: &Task) -> String {
    match task.with_sum(solver).obstacle(task.scaled.puzzle()) {
        Ok(Some(obstacle)) => obstacle.describe(|count| task.scaled.unit().format_multiple(count)),
        _ => "no square has these clues".into(),
    }
}

fn refusal(which: &str, error: &Error, args: &Solve, task: &Task) -> Failure {
    Failure::bad(match error {
        Error::InvalidClue { row, column, value, reason, .. } if task.takes_fractions => {
            let clue = task.scaled.unit().format_multiple((*value).into());
            format!("{which}the clue {clue} in row {}, column {} {reason}", row + 1, column + 1)
        }
        Error::InvalidClue { .. } if args.is_normal() => {
            format!("{which}{error}; for other numbers, use --values any or --pool")
        }
        _ => format!("{which}{error}"),
    })
}

fn too_few_clues(free: &[(usize, usize)]) -> String {
    let named = free
        .iter()
        .take(NAMED)
        .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
    let more = (free.len() > NAMED).then(|| format!("and {} more", free.len() - NAMED));
    format!(
        "too few clues: these cells are still free: {}\n{FREE_ADVICE}",
        named.chain(more).collect::<Vec<_>>().join("; ")
    )
}

fn count_completions(args: &Solve, solver: &Solver, tasks: &mut [Task]) -> Ending {
    #[cfg(feature = "rayon")]
    let count = Solver::par_count;
    #[cfg(not(feature = "rayon"))]
    let count = Solver::count;
    let mut counts = Vec::new();
    for task in tasks.iter_mut() {
        // Solving settles the unit.
        if task.takes_fractions {
            let _ = task.solve(solver).map_err(|error| refusal("", &error, args, task))?;
        }
        let puzzle = task.scaled.puzzle();
        let found = watched_count(&task.with_sum(solver), |solver| count(solver, puzzle));
        counts.push(found.map_err(|error| match error {
            Error::TooFewClues { .. } => {
                Failure { status: Status::Undecided, message: format!("{error}\n{FREE_ADVICE}") }
            }
            _ => error.into(),
        })?);
    }
    let status = if counts.contains(&0) { Status::No } else { Status::Yes };
    let hopeless = tasks.iter().zip(&counts).find(|&(_, &count)| count == 0);
    if let Some(advice) = hopeless.map(|(task, _)| task.blank_advice()).filter(|a| !a.is_empty()) {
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
