//! One puzzle of sums: which numbers it takes, and what is said of its outcome.

use magic_square::classroom::{Fraction, Scaled, Tutor};
use magic_square::{
    Budget, Error, Format, MagicSquare, Outcome, Parsed, Property, Puzzle, Solver, Values, Writer,
};

use super::{Answer, Solve, too_few_clues};
use crate::io::progress::{watched, watched_count};
use crate::status::{Failure, Status, note};

const FREE_ADVICE: &str = "note: to fill them from a list of numbers, use --pool; \
    for a square from its top row, use `magic-square birthday`";

/// The work that goes into looking for a second solution, or for a short reason.
const SHORT: Budget = Budget::Steps(1 << 26);

/// One puzzle of the input, with the rules that it is solved under.
pub struct Task<'a> {
    args: &'a Solve,
    /// What its messages start with.
    which: String,
    scaled: Scaled,
    solver: Solver,
    /// The values that were asked for or chosen. With a pool there are none.
    values: Option<Values>,
}

impl<'a> Task<'a> {
    pub fn new(args: &'a Solve, square: &Parsed, which: &str) -> Result<Self, Failure> {
        let refusal = |error| args.input.refusal(&error);
        let mut scaled = Scaled::try_from(square).map_err(refusal)?;
        let mut solver = args.solver();
        if let Some(pool) = &args.pool {
            scaled = scaled.measuring(pool.unit())?;
            solver = solver.numbers(&pool.in_units(scaled.unit())?);
        } else if let Some(values) = args.values {
            solver = solver.values(values);
        }
        if args.values == Some(Values::Normal) && scaled.unit().denominator() > 1 {
            // This names the cell or the sum that is not whole.
            square.to_puzzle().map_err(refusal)?;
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

    pub fn answer(mut self, used_seed: &mut bool) -> Result<Answer, Failure> {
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
            Some(_) => {
                let repeats = if square.has(Property::Distinct) { "" } else { ", and some repeat" };
                let range = self.one_to_n();
                self.tell(format_args!(
                    "solved by the line sums; the numbers are not {range}{repeats}"
                ));
            }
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
            Tutor::from(solver).unit(unit).language(self.args.wording.language).explain(puzzle)?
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
        self.tell(too_few_clues(free));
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
