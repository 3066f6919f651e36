//! `solve`.

use std::time::Duration;

use clap::Args;
use magic_square::classroom::{Deduction, Fraction, Pool, Scaled, Tutor};
use magic_square::{
    Budget, Error, Format, MagicSquare, Outcome, Parsed, Puzzle, Solver, Values, Writer,
};

use crate::args::{Input, Output, Required, Seed, named, seconds};
use crate::io::output::{Squares, Stop};
use crate::io::progress::{watched, watched_count};
use crate::status::{Ending, Failure, Status, note};

/// The most free cells that are named.
const NAMED: usize = 32;

const FREE_ADVICE: &str = "note: to fill them from a list of numbers, use --pool; \
    for a square from its top row, use `magic-square birthday`";

/// The work that goes into looking for a second solution, or for a short reason.
const SHORT: Budget = Budget::Steps(1 << 26);

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Solve {
    #[command(flatten)]
    pub input: Input,
    /// Further spellings of a blank, as in 0, -1 or p,q,r
    #[arg(long = "blank", value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    pub blanks: Vec<String>,
    /// Which numbers the square may hold [default: 1 to n² if they fit, and otherwise whatever the
    /// line sums force]
    #[arg(long, ignore_case = true, value_parser = named::<Values>(Values::ALL, Values::name))]
    pub values: Option<Values>,
    /// The values to choose from, as in 2,3,5,10..20 or 0.1..0.9
    #[arg(long, value_name = "LIST", conflicts_with = "values", allow_hyphen_values = true)]
    pub pool: Option<Pool>,
    /// The sum that each line must have
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub sum: Option<String>,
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

/// One puzzle of the input, with the rules that it is solved under.
struct Task<'a> {
    args: &'a Solve,
    /// What its messages start with.
    which: String,
    scaled: Scaled,
    solver: Solver,
    /// The values that were asked for or chosen. With a pool there are none.
    values: Option<Values>,
}

/// What came of one puzzle.
enum Answer {
    Square {
        square: MagicSquare<i64>,
        unit: Fraction,
        working: Vec<Deduction>,
    },
    Count(u64),
    /// The reason has been told.
    None(Status),
}

pub fn solve(args: &Solve) -> Ending {
    let reader = args.input.reader(args.sum.as_deref());
    let reader = args.blanks.iter().fold(reader, |reader, spelling| reader.blank(spelling));
    let mut found = args.input.squares(&reader)?.zip(1..).peekable();
    let (mut status, mut used_seed) = (Status::Yes, false);
    let ending = args.output.squares(|squares| {
        while let Some((square, number)) = found.next() {
            let is_alone = number == 1 && found.peek().is_none();
            let which = if is_alone { String::new() } else { format!("puzzle {number}: ") };
            let answer =
                square.and_then(|square| Task::new(args, &square, &which)?.answer(&mut used_seed));
            status = status.max(match answer {
                Ok(answer) => write(squares, args.output.format(), answer)?,
                Err(failure) => Failure { message: which + &failure.message, ..failure }.report(),
            });
        }
        match args.output.output {
            Some(_) if status != Status::Yes => Err(Stop::Withheld(status)),
            _ => Ok(()),
        }
    });
    if used_seed {
        args.seed.report();
    }
    ending.map(|_| status)
}

fn write(squares: &mut Squares, format: Format, answer: Answer) -> Result<Status, Stop> {
    match answer {
        Answer::Square { square, unit, working } => {
            let out = squares.begin()?;
            for deduction in working {
                // In any other format, comments would spoil the file.
                match format {
                    Format::Table | Format::Plain => writeln!(out, "# {deduction}")?,
                    _ => note(deduction),
                }
            }
            squares.write_begun(&square, square.order(), unit)?;
            Ok(Status::Yes)
        }
        Answer::Count(count) => {
            writeln!(squares.out, "{count}")?;
            Ok(Status::of(count > 0))
        }
        Answer::None(status) => Ok(status),
    }
}

impl<'a> Task<'a> {
    fn new(args: &'a Solve, square: &Parsed, which: &str) -> Result<Self, Failure> {
        let refusal = |error| args.input.refusal(&error);
        args.input.check_margin(square)?;
        let mut scaled = Scaled::try_from(square).map_err(refusal)?;
        let budget = args.time_limit.map(Budget::Time).unwrap_or_default();
        let mut solver = args.required.solver().budget(budget).seed(args.seed.value());
        if let Some(pool) = &args.pool {
            scaled = scaled.measuring(pool.unit())?;
            solver = solver.numbers(&pool.in_units(scaled.unit())?);
        } else if let Some(values) = args.values {
            solver = solver.values(values);
        }
        if args.values == Some(Values::Normal) && scaled.unit().denominator() > 1 {
            square.to_puzzle().map_err(refusal)?;
            return Err(Failure::bad("the sum is no integer, as --values normal needs"));
        }
        let has_rules = args.pool.is_some() || args.values.is_some();
        for mark in scaled.infer_blanks(has_rules.then_some(&solver))? {
            let cause =
                if has_rules { "cannot be a value here" } else { "leaves the square unfinished" };
            note(format_args!("note: {which}{mark} {cause}, so it is taken as a blank"));
        }
        Ok(Self { args, which: which.into(), scaled, solver, values: args.values })
    }

    fn is_inferring(&self) -> bool {
        self.args.pool.is_none() && self.args.values.is_none()
    }

    fn tell(&self, message: impl std::fmt::Display) {
        note(format_args!("{}{message}", self.which));
    }

    fn one_to_n(&self) -> String {
        format!("1 to {}", self.scaled.puzzle().as_slice().len())
    }

    /// Solves the puzzle, which settles its unit and its values.
    fn outcome(&mut self) -> Result<Outcome, Error> {
        let (solver, is_inferring) = (self.solver.clone(), self.is_inferring());
        watched(&solver, "searching", |watched| {
            if is_inferring {
                let (values, outcome) = self.scaled.solve_inferring(watched)?;
                (self.values, self.solver) = (Some(values), solver.clone().values(values));
                Ok(outcome)
            } else if self.scaled.unit() == Fraction::ONE {
                // Whole clues under stated rules call for a whole answer.
                self.scaled.solver(watched).solve(self.scaled.puzzle())
            } else {
                self.scaled.solve(watched)
            }
        })
    }

    fn answer(mut self, used_seed: &mut bool) -> Result<Answer, Failure> {
        if self.args.count {
            return self.count();
        }
        match self.outcome()? {
            Outcome::Solved(square) => self.solved(square, used_seed),
            Outcome::Impossible => {
                self.tell_impossible();
                Ok(Answer::None(Status::No))
            }
            Outcome::TooFewClues { free, forced, sum, .. } => {
                self.too_few_clues(&free, &forced, sum)
            }
            _ => {
                *used_seed = true;
                self.tell("gave up without an answer; try a longer --time-limit");
                Ok(Answer::None(Status::Undecided))
            }
        }
    }

    fn solved(&self, square: MagicSquare<i64>, used_seed: &mut bool) -> Result<Answer, Failure> {
        let (puzzle, unit) = (self.scaled.puzzle(), self.scaled.unit());
        let solver = self.scaled.solver(&self.solver);
        match self.values.filter(|_| self.is_inferring()) {
            Some(Values::Normal) => {
                self.tell(format_args!("solved with the numbers {}", self.one_to_n()))
            }
            Some(_) => self.tell(format_args!(
                "solved by the line sums; the numbers are not {}",
                self.one_to_n()
            )),
            None => {}
        }
        if matches!(self.values, None | Some(Values::Normal)) {
            let second = solver.clone().budget(SHORT).another(puzzle, &square);
            *used_seed |= second != Ok(None);
            if matches!(second, Ok(Some(_))) {
                self.tell("there are other solutions; --count says how many");
            }
        }
        let working = if self.args.explain {
            Tutor::from(solver).unit(unit).explain(puzzle)?
        } else {
            Vec::new()
        };
        Ok(Answer::Square { square, unit, working })
    }

    /// A short reason why there is no completion under some rules.
    fn reason(&self, solver: &Solver) -> Option<String> {
        let obstacle =
            self.scaled.solver(solver).budget(SHORT).obstacle(self.scaled.puzzle()).ok()??;
        Some(obstacle.describe(|count| self.scaled.unit().format_multiple(count)))
    }

    fn tell_impossible(&self) {
        let is_whole = !self.is_inferring() && self.scaled.unit() == Fraction::ONE;
        let kind = if is_whole { "whole numbers" } else { "numbers" };
        let mut rules = match self.values {
            None => "the numbers of the pool".into(),
            Some(Values::Normal) => format!("the numbers {}", self.one_to_n()),
            Some(Values::Distinct) => format!("distinct {kind}"),
            Some(_) => format!("any {kind}"),
        };
        for property in &self.args.required.properties {
            rules += &format!(", if it is {property}");
        }
        let reason = self.reason(&self.solver).unwrap_or("no square has these clues".into());
        let cells = self.scaled.puzzle().as_slice();
        let may_be_blank =
            |mark: &i64| cells.contains(&Some(mark * self.scaled.unit().denominator()));
        let advice = [0, -1]
            .into_iter()
            .find(may_be_blank)
            .map(|mark| format!("; if {mark} stands for a blank, use --blank {mark}"));
        self.tell(format_args!("impossible with {rules}: {reason}{}", advice.unwrap_or_default()));
    }

    fn too_few_clues(
        &self,
        free: &[(usize, usize)],
        forced: &Puzzle,
        sum: Option<i128>,
    ) -> Result<Answer, Failure> {
        let unit = self.scaled.unit();
        if self.is_inferring() {
            let reason = (unit.denominator() == 1)
                .then(|| self.reason(&self.solver.clone().values(Values::Normal)));
            let reason = reason.flatten().map(|reason| format!(": {reason}"));
            self.tell(format_args!(
                "{} does not fit{}",
                self.one_to_n(),
                reason.unwrap_or_default()
            ));
        }
        let named = free
            .iter()
            .take(NAMED)
            .map(|(row, column)| format!("row {}, column {}", row + 1, column + 1));
        let more = (free.len() > NAMED).then(|| format!("and {} more", free.len() - NAMED));
        self.tell(format_args!(
            "too few clues: these cells are still free: {}",
            named.chain(more).collect::<Vec<_>>().join("; ")
        ));
        if let Some(sum) = sum {
            self.tell(format_args!("the sum is {}", unit.format_multiple(sum)));
        }
        if forced != self.scaled.puzzle() {
            let table = Writer::new(Format::Table).unit(unit).render(forced)?;
            self.tell(format_args!("the sums force these cells:\n{}", table.trim_end()));
        }
        note(FREE_ADVICE);
        Ok(Answer::None(Status::Undecided))
    }

    fn count(mut self) -> Result<Answer, Failure> {
        #[cfg(feature = "rayon")]
        let count = Solver::par_count;
        #[cfg(not(feature = "rayon"))]
        let count = Solver::count;
        // A list of values needs no first solution to settle anything.
        if !matches!((&self.args.pool, self.args.values), (Some(_), _) | (_, Some(Values::Normal)))
        {
            match self.outcome()? {
                Outcome::TooFewClues { free, forced, sum, .. } => {
                    return self.too_few_clues(&free, &forced, sum);
                }
                Outcome::GaveUp => return Err(Error::GaveUp.into()),
                Outcome::Solved(_)
                    if self.is_inferring() && self.values != Some(Values::Normal) =>
                {
                    self.tell(format_args!(
                        "counted by the line sums; the numbers are not {}",
                        self.one_to_n()
                    ));
                }
                _ => {}
            }
        }
        let puzzle = self.scaled.puzzle();
        let found =
            watched_count(&self.scaled.solver(&self.solver), |solver| count(solver, puzzle))?;
        if found == 0 {
            self.tell_impossible();
        }
        Ok(Answer::Count(found))
    }
}
