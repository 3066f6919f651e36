//! Completing, counting and setting puzzles.

// What is asked.
mod budget;
mod model;
mod rules;

// The engines.
mod census;
mod portfolio;
mod tree;
mod worksheet;

// The other entry points of the solver.
mod completions;
mod count;
mod setter;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::ControlFlow;

pub use budget::Budget;
pub use completions::Completions;

use crate::error::Error;
use crate::property::Property;
use crate::puzzle::Puzzle;
use crate::square::MagicSquare;
use crate::verify::Values;
use budget::{Meter, Progress};
use model::Model;
use rules::Rules;

/// What became of a puzzle.
///
/// ```
/// use magic_square::{Outcome, Solver};
///
/// let puzzle = "1 . .\n. . .\n. . .".parse()?;
/// assert_eq!(Solver::new().solve(&puzzle)?, Outcome::Impossible);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// A verified square that keeps the clues. There may be others.
    Solved(MagicSquare<i64>),
    /// It is proved that there is no completion.
    Impossible,
    /// The budget ran out, or the search was cancelled. There may or may not be a completion.
    GaveUp,
    /// The values are arbitrary integers, and the line sums do not force every cell.
    #[non_exhaustive]
    TooFewClues {
        /// The `(row, column)` of each cell that is still free, in reading order.
        free: Vec<(usize, usize)>,
    },
}

impl Outcome {
    /// The square, if the puzzle was solved.
    pub fn into_square(self) -> Option<MagicSquare<i64>> {
        if let Self::Solved(square) = self { Some(square) } else { None }
    }
}

/// Completes, counts and sets puzzles.
///
/// By default the values are 1..=n². The same seed and the same budget of steps give the same
/// answer on every platform, within one version of this crate.
///
/// ```
/// use magic_square::{Property, Solver};
///
/// let puzzle = "7 12 1 .\n2 . . .\n. . . .\n. . . .".parse()?;
/// let outcome = Solver::new().require(Property::Pandiagonal).solve(&puzzle)?;
/// let square = outcome.into_square().unwrap();
/// assert_eq!(square.rows().last().unwrap(), [9, 6, 15, 4]);
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// # Limits
///
/// - The order is at most [`Solver::MAX_ORDER`].
/// - Exhaustive search takes at most 1,024 values that are still to be placed, once each row or
///   column with a single blank is filled. Counting, listing, required properties and pools with
///   values to spare all need it.
/// - A pool has at most 4,096² values. It spans at most 2⁴⁰ times the greatest common divisor of
///   its differences, and less where its cubes have to add up within 128 bits.
/// - A puzzle over arbitrary integers has at most 65,536 blanks.
///
/// The problem is hard in general. Scattered blanks are easy if they are half of the cells or more,
/// or about one to a line. In between lies a band where the solver may give up: at order 30, from
/// about an eighth to a quarter blank. So it may with required properties. Past the limit of
/// exhaustive search, only a line that cannot reach its sum proves a puzzle impossible.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    rules: Rules,
    seed: u64,
    budget: Budget,
    progress: Progress,
}

impl Solver {
    /// The largest order that the solver accepts.
    pub const MAX_ORDER: usize = rules::MAX_ORDER;

    /// A solver for normal squares, with seed 0 and the default [`Budget`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed, which picks among the completions.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how much work each call may do.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Calls a function every few milliseconds with the steps spent so far. `Break` cancels.
    ///
    /// ```
    /// use magic_square::{Outcome, Puzzle, Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let solver = Solver::new().on_progress(|_steps| ControlFlow::Break(()));
    /// assert_eq!(solver.solve(&Puzzle::blank(100)?)?, Outcome::GaveUp);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn on_progress(
        self,
        report: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { progress: Progress(Some(Arc::new(report))), ..self }
    }

    /// Sets which numbers the square may hold, in place of any [`pool`](Self::pool).
    ///
    /// [`Values::Any`] suits school worksheets. They are solved exactly, by linear algebra over the
    /// integers, if the line sums force every cell; if not, the outcome is
    /// [`Outcome::TooFewClues`]. [`Values::Distinct`] does the same, and also rejects repeats.
    ///
    /// ```
    /// use magic_square::{Solver, Values};
    ///
    /// let puzzle = "3 . 1\n. . .\n. . .".parse()?;
    /// let square = Solver::new().values(Values::Any).sum(0).solve(&puzzle)?.into_square();
    /// assert_eq!(square.unwrap().as_slice(), [3, -4, 1, -2, 0, 2, -1, 4, -3]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn values(mut self, values: Values) -> Self {
        (self.rules.values, self.rules.pool) = (values, None);
        self
    }

    /// Takes the cells, clues included, from a list, in place of any [`values`](Self::values).
    ///
    /// Each value is used at most as often as it is listed. The list has n² values or more.
    ///
    /// ```
    /// use magic_square::{Puzzle, Solver};
    ///
    /// let primes = (2..120).filter(|p| (2..*p).all(|factor| p % factor != 0));
    /// let square = Solver::new().pool(primes).sum(177).solve(&Puzzle::blank(3)?)?.into_square();
    /// assert_eq!(square.unwrap().frenicle().as_slice(), [17, 89, 71, 113, 59, 5, 47, 29, 101]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn pool(mut self, values: impl IntoIterator<Item = i64>) -> Self {
        let mut pool: Vec<i64> = values.into_iter().take(rules::MAX_POOL + 1).collect();
        pool.sort_unstable();
        self.rules.pool = Some(pool.into());
        self
    }

    /// Sets the sum that every line must have. Without it, any common sum will do.
    pub fn sum(mut self, sum: i128) -> Self {
        self.rules.sum = Some(sum);
        self
    }

    /// Adds a property that the square must have, which prunes the search.
    ///
    /// It has to be one that implies magic. Any other is an error when the solver runs.
    pub fn require(mut self, property: Property) -> Self {
        self.rules.required.push(property);
        self
    }

    /// Finds one completion of a puzzle, or proves that there is none.
    ///
    /// # Errors
    ///
    /// A clue is repeated or not among the values ([`Error::InvalidClue`]), the pool is too small,
    /// a required property does not imply magic, a forced cell does not fit `i64`, a
    /// [limit](Self#limits) is passed, or memory is refused.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        match self.solve_within(puzzle, &mut self.meter()) {
            Err(Error::GaveUp) => Ok(Outcome::GaveUp),
            result => result,
        }
    }

    /// Whether a puzzle has exactly one completion.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), [`Error::GaveUp`] if the budget runs out, and
    /// [`Error::TooFewClues`] if cells are free and more than sums would have to be decided.
    ///
    /// ```
    /// let solver = magic_square::Solver::new();
    /// assert!(solver.is_unique(&"8 1 .\n. . .\n. . .".parse()?)?);
    /// assert!(!solver.is_unique(&"8 . .\n. . .\n. . .".parse()?)?);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn is_unique(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        let meter = &mut self.meter();
        match self.solve_within(puzzle, meter)? {
            Outcome::Solved(_) if self.rules.is_worksheet() => Ok(true),
            Outcome::Solved(square) => Ok(self.find(puzzle, Some(&square), meter)?.is_none()),
            Outcome::TooFewClues { free } if !self.rules.is_linear() => {
                Err(Error::TooFewClues { free })
            }
            _ => Ok(false),
        }
    }

    fn meter(&self) -> Meter {
        Meter::new(self.budget, self.progress.clone())
    }

    fn solve_within(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Outcome, Error> {
        if self.rules.is_worksheet() {
            return worksheet::solve(puzzle, &self.rules, meter);
        }
        Ok(self.find(puzzle, None, meter)?.map_or(Outcome::Impossible, Outcome::Solved))
    }

    /// Finds a completion from a finite set of values, other than a known one.
    fn find(
        &self,
        puzzle: &Puzzle,
        other_than: Option<&MagicSquare<i64>>,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        match Model::new(puzzle, &self.rules)? {
            Some(model) => portfolio::find(&model, other_than, self.seed, meter),
            None => Ok(None),
        }
    }
}
