//! The answer to a puzzle.

use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::Puzzle;
use crate::square::MagicSquare;

/// The result of trying to solve a puzzle.
///
/// ```
/// use magic_square::{Outcome, Solver};
///
/// let puzzle = "1 . .\n. . .\n. . .".parse()?;
/// assert_eq!(Solver::new().solve(&puzzle)?, Outcome::Impossible);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
#[must_use]
pub enum Outcome {
    /// A verified magic square that contains all the clues. There may be other solutions.
    Solved(MagicSquare<i64>),
    /// The solver has proved that there is no completion.
    Impossible,
    /// The budget ran out, or the search was cancelled. There may or may not be a completion.
    GaveUp,
    /// The values are arbitrary integers, and the line sums do not force every cell.
    #[non_exhaustive]
    TooFewClues {
        /// The `(row, column)` of each cell that the clues do not determine, in reading order.
        free: Vec<(usize, usize)>,
        /// The puzzle with all the other cells filled in.
        forced: Puzzle,
        /// The line sum, if it is stated or forced.
        #[cfg_attr(feature = "serde", serde(serialize_with = "crate::support::wide::optional"))]
        sum: Option<i128>,
    },
}

impl Outcome {
    /// Returns the square, if the puzzle was solved.
    pub fn into_square(self) -> Option<MagicSquare<i64>> {
        if let Self::Solved(square) = self { Some(square) } else { None }
    }

    /// Like `into_square`, for a listing or a count. Returns an error if some cells are free, because
    /// there would then be infinitely many solutions.
    pub(super) fn into_finite(self) -> Result<Option<MagicSquare<i64>>, Error> {
        match self {
            Self::TooFewClues { free, .. } => Err(Error::too_few_clues(free)),
            outcome => Ok(outcome.into_square()),
        }
    }
}
