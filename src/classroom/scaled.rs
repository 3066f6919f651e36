//! Decimals and fractions, as integers over a common denominator.

use alloc::format;
use alloc::vec::Vec;

use num_integer::Integer;

use super::combination;
use super::fraction::{Fraction, Notation};
use super::placeholders::{self, Written};
use crate::error::Error;
use crate::grid::Grid;
use crate::grid::Puzzle;
use crate::search::solver::{Outcome, Solver};
use crate::support::memory;
use crate::text::Reader;

/// The least common multiple of 1 to 16, for the small divisions that required properties bring.
const SMALL_DIVISORS: i64 = 720_720;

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
    puzzle: Puzzle,
    /// Its numerator is 1.
    unit: Fraction,
    sum: Option<i128>,
}

impl Scaled {
    /// Reads one or more squares whose cells may be any [`Fraction`], in the layouts of a [`Reader`].
    ///
    /// Where only spaces part the cells, the length of the row decides whether `2 ½` is one or two.
    ///
    /// # Errors
    ///
    /// As for [`Reader::read`]. Or a cell divides by zero, a mark such as that in `1.500` may group
    /// thousands, or the cells do not fit `i64` over their common denominator.
    pub fn read(reader: &Reader, input: impl AsRef<[u8]>) -> Result<Vec<Self>, Error> {
        placeholders::read(reader, input.as_ref())?.iter().map(Self::of).collect()
    }

    fn of(cells: &Written) -> Result<Self, Error> {
        let mut unit = Fraction::ONE;
        for cell in cells.iter().flatten() {
            let factor = cell.denominator / cell.denominator.gcd(&unit.denominator);
            unit.denominator = unit.denominator.checked_mul(factor).ok_or_else(too_fine)?;
            unit.notation = unit.notation.max(cell.notation);
        }
        let mut clues = memory::with_capacity(cells.len() as u64)?;
        for cell in cells {
            let count = |cell: Fraction| i64::try_from(cell.in_units(unit)?).ok();
            clues.push(cell.map(|cell| count(cell).ok_or_else(too_fine)).transpose()?);
        }
        Ok(Self { puzzle: Puzzle::from_vec(cells.len().isqrt(), clues)?, unit, sum: None })
    }

    /// States the sum of each line. The unit becomes finer if the sum needs that.
    ///
    /// # Errors
    ///
    /// The cells no longer fit `i64`, or the sum `i128`, over the common denominator.
    pub fn with_sum(self, sum: Fraction) -> Result<Self, Error> {
        let factor = sum.denominator / sum.denominator.gcd(&self.unit.denominator);
        let mut finer = self.divided(factor).ok_or_else(too_fine)?;
        finer.sum = Some(sum.in_units(finer.unit).ok_or_else(too_fine)?);
        if finer.unit.notation == Notation::Whole {
            finer.unit.notation = sum.notation;
        }
        Ok(finer)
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
            return Err(Error::invalid(format!(
                "row {}, column {} is empty or blank, which only a puzzle may be",
                at / order + 1,
                at % order + 1,
            )));
        }
        Grid::from_fn(order, |row, column| self.puzzle.get(row, column).unwrap_or(0))
    }

    /// Solves the puzzle in units, with its stated sum. The unit becomes finer if the answer needs
    /// that, so look at it afterwards.
    ///
    /// Give the solver [`Values::Any`](crate::Values::Any) or `Distinct`, and no sum of its own.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`], or the clues do not fit `i64` in the unit that the answer needs.
    pub fn solve(&mut self, solver: &Solver) -> Result<Outcome, Error> {
        let outcome = self.solve_in_units(solver)?;
        if outcome != Outcome::Impossible {
            return Ok(outcome);
        }
        let divisor = combination::divisor(&self.puzzle, self.sum.is_some()).unwrap_or(1);
        if divisor > 1 && self.refine(divisor, solver)? {
            return self.solve_in_units(solver);
        }
        // The lines are not all that the solver may require. This is a guess, so it may overflow.
        let guess = (divisor.lcm(&SMALL_DIVISORS)).saturating_mul(self.puzzle.order() as i64);
        if self.refine(guess, solver).unwrap_or(false) {
            return self.solve_in_units(solver);
        }
        Ok(Outcome::Impossible)
    }

    fn solve_in_units(&self, solver: &Solver) -> Result<Outcome, Error> {
        match self.sum {
            Some(sum) => solver.clone().sum(sum).solve(&self.puzzle),
            None => solver.solve(&self.puzzle),
        }
    }

    /// Divides the unit by as much of `factor` as the answer needs, if there is an answer then.
    fn refine(&mut self, mut factor: i64, solver: &Solver) -> Result<bool, Error> {
        match self.divided(factor).ok_or_else(too_fine)?.solve_in_units(solver)? {
            Outcome::Impossible => return Ok(false),
            Outcome::Solved(square) => {
                factor /= square.iter().fold(factor, |common, cell| common.gcd(cell));
            }
            _ => {}
        }
        *self = self.divided(factor).ok_or_else(too_fine)?;
        Ok(true)
    }

    /// The same numbers in a unit that is `factor` times smaller, unless they overflow.
    fn divided(&self, factor: i64) -> Option<Self> {
        let mut cells = self.puzzle.as_slice().to_vec();
        for clue in cells.iter_mut().flatten() {
            *clue = clue.checked_mul(factor)?;
        }
        let sum = match self.sum {
            Some(sum) => Some(sum.checked_mul(factor.into())?),
            None => None,
        };
        let unit =
            Fraction { denominator: self.unit.denominator.checked_mul(factor)?, ..self.unit };
        Some(Self { puzzle: Puzzle::from_vec(self.puzzle.order(), cells).ok()?, unit, sum })
    }
}

/// Whole clues, whose answer may yet need fractions.
impl From<Puzzle> for Scaled {
    fn from(puzzle: Puzzle) -> Self {
        Self { puzzle, unit: Fraction::ONE, sum: None }
    }
}

fn too_fine() -> Error {
    Error::invalid("over their common denominator, the numbers do not fit 64-bit integers")
}
