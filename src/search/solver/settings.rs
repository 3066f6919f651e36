//! The solver's settings, and the choice of an engine.

use alloc::sync::Arc;

use super::model::Model;
use super::outcome::Outcome;
use super::pool::Runs;
use super::rules::{self, Engine, Rules};
use super::{integers, portfolio};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::search::settings::{Settings, settings_methods};
use crate::square::MagicSquare;
use crate::verify::Property;
use crate::verify::Values;

/// A puzzle after the work that needs no search.
pub(super) enum Prepared {
    /// Algebra, or a first look, has given the whole answer. A square is the only completion.
    Settled(Outcome),
    /// It has to be searched.
    Open(Model),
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
///   values to spare all need it. A larger pool is first cut down by what the sums force. If that
///   is not enough, [`solve`](Self::solve) tries a part of it before it refuses.
/// - A pool has at most 4,096² values. It spans at most 2⁴⁰ times the greatest common divisor of
///   its differences, and less where its cubes have to add up within 128 bits.
/// - A puzzle over arbitrary integers has at most 65,536 blanks.
///
/// The problem is hard in general. Scattered blanks are easy if they are half of the cells or more,
/// or about one to a line. In between lies a band where the solver may give up: at order 30, from
/// about an eighth to a quarter blank. So it may with required properties. Past the limit of
/// exhaustive search, only lines that cannot reach their sums, alone or together, prove a puzzle
/// impossible.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
}

impl Solver {
    /// The largest order that the solver accepts.
    pub const MAX_ORDER: usize = rules::MAX_ORDER;

    /// A solver for normal squares, with seed 0 and the default [`Budget`](crate::Budget).
    pub fn new() -> Self {
        Self::default()
    }

    settings_methods! {
        settings;
        /// Sets the seed, which picks among the completions.
        seed;
        /// Sets how much work each call may do.
        budget;
        /// ```
        /// use magic_square::{Outcome, Puzzle, Solver};
        /// use std::ops::ControlFlow;
        ///
        /// let solver = Solver::new().on_progress(|_steps| ControlFlow::Break(()));
        /// assert_eq!(solver.solve(&Puzzle::blank(100)?)?, Outcome::GaveUp);
        /// # Ok::<(), magic_square::Error>(())
        /// ```
        on_progress;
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
        self.rules.values = values;
        self.rules.pool = None;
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
        self.rules.pool = Some(Runs::listing(values).map(Arc::new));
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

    /// Finds one completion of a puzzle, or proves that there is none. [`obstacle`](Self::obstacle)
    /// then says why.
    ///
    /// # Errors
    ///
    /// A clue is repeated or not among the values ([`Error::InvalidClue`]), the pool is too small,
    /// a required property does not imply magic, a forced cell does not fit `i64`, a
    /// [limit](Self#limits) is passed, or memory is refused.
    #[doc(alias("complete", "fill"))]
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
    /// # Examples
    ///
    /// ```
    /// let solver = magic_square::Solver::new();
    /// assert!(solver.is_unique(&"8 1 .\n. . .\n. . .".parse()?)?);
    /// assert!(!solver.is_unique(&"8 . .\n. . .\n. . .".parse()?)?);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn is_unique(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        self.is_unique_within(puzzle, &mut self.meter())
    }

    /// As `is_unique`, as one part of a longer task.
    pub(crate) fn is_unique_within(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        match self.prepare(puzzle, meter)? {
            Prepared::Settled(Outcome::TooFewClues { free, .. }) if !self.rules.is_linear() => {
                Err(Error::too_few_clues(free))
            }
            Prepared::Settled(outcome) => Ok(matches!(outcome, Outcome::Solved(_))),
            Prepared::Open(model) => {
                match portfolio::find(&model, None, self.settings.seed, meter)? {
                    Some(first) => {
                        Ok(portfolio::find(&model, Some(&first), self.settings.seed, meter)?
                            .is_none())
                    }
                    None => Ok(false),
                }
            }
        }
    }

    /// A completion other than a known one, or `None` if it is proved that there is no other.
    ///
    /// # Errors
    ///
    /// As for [`completions`](Self::completions).
    ///
    /// # Examples
    ///
    /// ```
    /// let (solver, puzzle) = (magic_square::Solver::new(), "8 . .; . 5 .; . . 2".parse()?);
    /// let first = solver.solve(&puzzle)?.into_square().unwrap();
    /// assert_eq!(solver.another(&puzzle, &first)?, Some(first.transpose()));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn another(
        &self,
        puzzle: &Puzzle,
        known: &MagicSquare<i64>,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        self.find(puzzle, Some(known), &mut self.meter())
    }

    /// Finds a completion that differs from `other_than`, as one part of a longer task.
    pub(crate) fn find(
        &self,
        puzzle: &Puzzle,
        other_than: Option<&MagicSquare<i64>>,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        match self.prepare(puzzle, meter)? {
            Prepared::Settled(outcome) => {
                Ok(outcome.into_finite()?.filter(|only| Some(only) != other_than))
            }
            Prepared::Open(model) => portfolio::find(&model, other_than, self.settings.seed, meter),
        }
    }

    pub(crate) fn meter(&self) -> Meter {
        self.settings.meter()
    }

    /// A puzzle without clues, if the solver takes that order.
    pub(super) fn blank(&self, order: usize) -> Result<Puzzle, Error> {
        self.rules.check(order)?;
        Puzzle::blank(order)
    }

    /// Hands a puzzle to its engine. Solving, counting and listing all start here.
    pub(super) fn prepare(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Prepared, Error> {
        Ok(match self.rules.engine() {
            Engine::Algebra => Prepared::Settled(integers::solve(puzzle, &self.rules, meter)?),
            Engine::Search => match Model::new(puzzle, &self.rules, meter)? {
                Some(model) => Prepared::Open(model),
                None => Prepared::Settled(Outcome::Impossible),
            },
        })
    }

    /// As `solve`, as one part of a longer task. Giving up is an error.
    pub(crate) fn solve_within(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<Outcome, Error> {
        match self.prepare(puzzle, meter)? {
            Prepared::Settled(outcome) => Ok(outcome),
            Prepared::Open(model) => {
                let found = portfolio::find(&model, None, self.settings.seed, meter)?;
                Ok(found.map_or(Outcome::Impossible, Outcome::Solved))
            }
        }
    }
}
