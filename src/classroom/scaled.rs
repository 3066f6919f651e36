//! Decimals and fractions, as integers over a common denominator.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use num_traits::ToPrimitive;

use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::search::solver::lattice;
use crate::search::solver::rules::Engine;
use crate::search::{Outcome, Solver};
use crate::support::memory;
use crate::text::number::Notation;
use crate::text::{Format, Fraction, Parsed, Reader, Writer};

/// A square or a puzzle of decimals or fractions, held exactly as integers that count a unit.
///
/// ```
/// use magic_square::classroom::Scaled;
/// use magic_square::{Format, Reader, Solver, Values};
///
/// let mut scaled = Scaled::read(&Reader::new(), "0.8 . 0.6\n. 0.5 .\n. . .")?.remove(0);
/// assert_eq!(scaled.puzzle().get(0, 0), Some(8));
///
/// let square = scaled.solve(&Solver::new().values(Values::Any))?.into_square().unwrap();
/// let text = scaled.unit().render(&square, Format::Plain)?;
/// assert_eq!(text, "0.8 0.1 0.6\n0.3 0.5 0.7\n0.4 0.9 0.2\n");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias("decimal", "rational"))]
pub struct Scaled {
    pub(super) puzzle: Puzzle,
    /// Its numerator is 1.
    unit: Fraction,
    sum: Option<i128>,
}

impl Scaled {
    /// Reads one or more squares, each in its own unit.
    ///
    /// # Errors
    ///
    /// As for [`Reader::read`], or the cells do not fit `i64` over their common denominator.
    pub fn read(reader: &Reader, input: impl AsRef<[u8]>) -> Result<Vec<Self>, Error> {
        reader.read(input)?.iter().map(Self::try_from).collect()
    }

    /// States the sum of each line. The unit becomes finer if the sum needs that.
    ///
    /// # Errors
    ///
    /// The cells no longer fit `i64`, or the sum `i128`, over the common denominator.
    pub fn with_sum(self, sum: Fraction) -> Result<Self, Error> {
        let is_whole = self.unit.notation == Notation::Whole;
        let notation = if is_whole { sum.notation } else { self.unit.notation };
        let mut finer = self.measuring(Fraction { notation, ..sum })?;
        finer.sum = Some(sum.in_units(finer.unit).ok_or_else(Fraction::too_fine)?);
        Ok(finer)
    }

    /// The same numbers in a unit that is fine enough for one more, such as a [pool's](super::Pool::unit).
    ///
    /// # Errors
    ///
    /// As for [`with_sum`](Self::with_sum).
    pub fn measuring(&self, number: Fraction) -> Result<Self, Error> {
        let unit = self.unit.common_unit(number)?;
        let factor = unit.denominator / self.unit.denominator;
        let mut cells = memory::copied(self.puzzle.as_slice())?;
        for clue in cells.iter_mut().flatten() {
            *clue = clue.checked_mul(factor).ok_or_else(Fraction::too_fine)?;
        }
        let sum = self.sum.map(|sum| sum.checked_mul(factor.into()).ok_or_else(Fraction::too_fine));
        Ok(Self {
            puzzle: Puzzle::from_vec(self.puzzle.order(), cells)?,
            unit,
            sum: sum.transpose()?,
        })
    }

    /// The clues, in units.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What 1 stands for, in the notation of the cells.
    pub fn unit(&self) -> Fraction {
        self.unit
    }

    /// The stated sum, in units.
    pub fn sum(&self) -> Option<i128> {
        self.sum
    }

    /// The cells in units, for a [`Verifier`](crate::Verifier).
    ///
    /// # Errors
    ///
    /// A cell is blank, or memory is refused.
    pub fn to_grid(&self) -> Result<Grid<i64>, Error> {
        let order = self.puzzle.order();
        if let Some(at) = self.puzzle.as_slice().iter().position(Option::is_none) {
            return Err(Error::blank(order, at));
        }
        Grid::from_fn(order, |row, column| self.puzzle.get(row, column).unwrap_or(0))
    }

    /// Solves the puzzle in units, with its stated sum. The unit becomes finer if the answer needs
    /// that, so look at it afterwards.
    ///
    /// Give the solver no sum of its own. With [`Values::Any`](crate::Values::Any) or `Distinct`, the
    /// answer may have fractions. Any list of values counts the unit.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`], or the clues do not fit `i64` in the unit that the answer needs.
    pub fn solve(&mut self, solver: &Solver) -> Result<Outcome, Error> {
        let outcome = self.solve_in_units(solver)?;
        if outcome != Outcome::Impossible || solver.rules.engine() == Engine::Search {
            return Ok(outcome);
        }
        let solver = &self.solver(solver);
        let forced = lattice::forced(&self.puzzle, &solver.rules, &mut solver.meter());
        let finer = match forced {
            Ok(Some(forced)) if !forced.is_whole() => forced.denominator * self.unit.denominator,
            Err(Error::GaveUp) => return Ok(Outcome::GaveUp),
            other => return other.map(|_| outcome),
        };
        let denominator = finer.to_i64().ok_or_else(Fraction::too_fine)?;
        *self = self.measuring(Fraction { denominator, ..self.unit })?;
        self.solve_in_units(solver)
    }

    /// A solver for the [`puzzle`](Self::puzzle) in its present unit, which knows the stated sum.
    pub fn solver(&self, solver: &Solver) -> Solver {
        match self.sum {
            Some(sum) => solver.clone().sum(sum),
            None => solver.clone(),
        }
    }

    fn solve_in_units(&self, solver: &Solver) -> Result<Outcome, Error> {
        self.solver(solver).solve(&self.puzzle).map_err(|mut error| {
            if let Error::InvalidClue { value, written, .. } = &mut error {
                *written = self.unit.format_multiple((*value).into());
            }
            error
        })
    }
}

/// Fails as [`Parsed::to_puzzle`] does, but takes decimals and fractions.
impl TryFrom<&Parsed> for Scaled {
    type Error = Error;

    fn try_from(square: &Parsed) -> Result<Self, Error> {
        Ok(Self {
            puzzle: square.puzzle_in(square.unit())?,
            unit: square.unit(),
            sum: square.sum(),
        })
    }
}

/// Whole clues, whose answer may yet need fractions.
impl From<Puzzle> for Scaled {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, unit: Fraction::ONE, sum: None }
    }
}

/// Reads exactly one square, by the rules of a [`Reader`].
impl FromStr for Scaled {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::try_from(&Reader::new().only_square(text)?)
    }
}

/// The cells in their notation and in aligned columns, with `.` for a blank.
impl Display for Scaled {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let writer = Writer::new(Format::Table).unit(self.unit);
        f.write_str(writer.render(&self.puzzle).map_err(|_| fmt::Error)?.trim_end())
    }
}
