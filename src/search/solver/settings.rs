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

/// The state of a puzzle after all the work that needs no search.
pub(super) enum Prepared {
    /// Algebra or a quick check has found the whole answer. If that is a square, it is the only
    /// completion.
    Settled(Outcome),
    /// The puzzle needs a search.
    Open(Model),
}

/// Solves puzzles, counts their solutions, and creates new puzzles.
///
/// By default, the values are 1..=n². Within one version of this crate, the same seed and the same
/// budget of steps give the same answer on every platform.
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
/// - An exhaustive search can handle at most 1,024 values that are still to be placed. They are counted
///   after filling in each row or column that has a single blank. Counting, listing, required
///   properties and pools with more values than cells all need an exhaustive search. From a larger
///   pool, the solver first removes the values that the sums rule out or force into a cell. If too many
///   are still left, [`solve`](Self::solve) searches a part of the pool, and returns an error if it
///   finds nothing there.
/// - A pool has at most 4,096² values. The difference between its largest and smallest values is at
///   most 2⁴⁰ times the greatest common divisor of all its differences. This limit can be lower for
///   trimagic squares, because the sum of the cubes must fit in 128 bits.
/// - A puzzle over arbitrary integers has at most 65,536 blanks.
///
/// Completing a magic square is hard in general. A puzzle with scattered blanks is easy if at least
/// half of the cells are blank, or if there is about one blank in each line. Between these two cases,
/// the solver may give up. At order 30, this can happen if about an eighth to a quarter of the cells are
/// blank. The solver may also give up when properties are required.
///
/// If a puzzle is too large for an exhaustive search, the solver can prove it impossible only by
/// finding lines that cannot reach their sums, either alone or together.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
}

impl Solver {
    /// The largest order that the solver accepts.
    pub const MAX_ORDER: usize = rules::MAX_ORDER;

    /// Creates a solver for normal squares, with seed 0 and the default [`Budget`](crate::Budget).
    pub fn new() -> Self {
        Self::default()
    }

    settings_methods! {
        settings;
        /// Sets the seed, which decides which completion is found if there are several.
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

    /// Sets which numbers the square may contain. This replaces any earlier [`pool`](Self::pool).
    ///
    /// [`Values::Any`] is useful for school worksheets. If the line sums determine every cell, the
    /// puzzle is solved exactly, by linear algebra over the integers. Otherwise the outcome is
    /// [`Outcome::TooFewClues`]. [`Values::Distinct`] does the same, and also rejects repeated values.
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

    /// Sets a list of values that all cells, including the clues, must come from. This replaces any
    /// earlier [`values`](Self::values).
    ///
    /// Each value is used at most as often as it is listed. The list must have at least n² values.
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

    /// Sets the sum that every line must have. By default, the lines may have any sum, as long as it is
    /// the same for all of them.
    pub fn sum(mut self, sum: i128) -> Self {
        self.rules.sum = Some(sum);
        self
    }

    /// Adds a property that the square must have. The solver uses it to prune the search.
    ///
    /// The property must imply that the square is magic. Any other property causes an error when the
    /// solver runs.
    pub fn require(mut self, property: Property) -> Self {
        self.rules.required.push(property);
        self
    }

    /// Finds one completion of a puzzle, or proves that there is none.
    ///
    /// If there is none, [`obstacle`](Self::obstacle) can often explain why.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - a clue is repeated or is not one of the allowed values ([`Error::InvalidClue`]);
    /// - the pool has too few or too many values ([`Error::InvalidArgument`]);
    /// - a required property does not imply that the square is magic ([`Error::InvalidArgument`]);
    /// - the sums force a value that does not fit in `i64` ([`Error::CellOverflow`], or
    ///   [`Error::InvalidArgument`] if it does not even fit in `i128`);
    /// - the puzzle exceeds another [limit](Self#limits) ([`Error::LimitExceeded`]);
    /// - an allocation fails ([`Error::OutOfMemory`]).
    ///
    /// If the budget runs out, the result is [`Outcome::GaveUp`] and not an error.
    #[doc(alias("complete", "fill"))]
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        match self.solve_within(puzzle, &mut self.meter()) {
            Err(Error::GaveUp) => Ok(Outcome::GaveUp),
            result => result,
        }
    }

    /// Returns whether a puzzle has exactly one completion.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the puzzle or the settings are not accepted, for the same reasons as in
    ///   [`solve`](Self::solve);
    /// - the budget runs out ([`Error::GaveUp`]);
    /// - the values are arbitrary integers, some cells are free, and the values must also be distinct
    ///   or multimagic, which the sums alone cannot decide ([`Error::TooFewClues`]).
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

    /// Like `is_unique`, but uses the meter of a longer task.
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
                let seed = self.settings.seed;
                let Some(first) = portfolio::find(&model, None, seed, meter)? else {
                    return Ok(false);
                };
                let second = portfolio::find(&model, Some(&first), seed, meter)?;
                Ok(second.is_none())
            }
        }
    }

    /// Returns a completion other than `known`, or `None` if the solver proves that there is no other.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`completions`](Self::completions).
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

    /// Finds a completion that differs from `other_than`, using the meter of a longer task.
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

    /// Returns a puzzle without clues, or an error if the order or the rules are not accepted.
    pub(super) fn blank(&self, order: usize) -> Result<Puzzle, Error> {
        self.rules.check(order)?;
        Puzzle::blank(order)
    }

    /// Chooses the engine for a puzzle, and does the work that needs no search. Solving, counting and
    /// listing all start here.
    pub(super) fn prepare(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Prepared, Error> {
        Ok(match self.rules.engine() {
            Engine::Algebra => Prepared::Settled(integers::solve(puzzle, &self.rules, meter)?),
            Engine::Search => match Model::new(puzzle, &self.rules, meter)? {
                Some(model) => Prepared::Open(model),
                None => Prepared::Settled(Outcome::Impossible),
            },
        })
    }

    /// Like `solve`, but uses the meter of a longer task, and returns an error if the budget runs out.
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
