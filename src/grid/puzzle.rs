//! A partly filled square.

use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::ops::{Index, IndexMut};

use crate::error::Error;
use crate::grid::{AsGrid, Rows, display, flatten, index_offset, offset};
use crate::support::memory;
use crate::support::order::{cell_count, check_length, narrow};
use crate::value::Value;

/// An n × n array of `i64` clues and blanks, for the solver to complete.
///
/// Index it as `puzzle[row][column]` or `puzzle[(row, column)]`. Indices start at 0. A blank is `None`.
///
/// A puzzle holds no rules. [`Solver`](crate::Solver) creates and completes puzzles, and
/// [`Verifier::verify_partial`](crate::Verifier::verify_partial) lists the mistakes in one. For a game with
/// hints and levels of difficulty, see [a puzzle app](crate::classroom#a-puzzle-app).
///
/// ```
/// use magic_square::Puzzle;
///
/// let mut puzzle = Puzzle::blank(3)?;
/// puzzle[(0, 0)] = Some(8);
/// assert_eq!(puzzle.to_string(), "8 . .\n. . .\n. . .");
/// assert_eq!(puzzle.clue_count(), 1);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    order: usize,
    cells: Vec<Option<i64>>,
}

impl Puzzle {
    /// Creates a puzzle with no clues.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
    pub fn blank(order: usize) -> Result<Self, Error> {
        Ok(Self { order, cells: memory::filled(cell_count(order)?, None)? })
    }

    /// Creates a puzzle from n² cells in reading order (row by row), without copying them.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]), or
    /// - `cells` does not have exactly n² items ([`Error::WrongLength`]).
    pub fn from_vec(order: usize, cells: Vec<Option<i64>>) -> Result<Self, Error> {
        check_length(cell_count(order)?, cells.len())?;
        Ok(Self { order, cells })
    }

    /// Creates a puzzle by copying rows, such as nested arrays or vectors.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - there are no rows ([`Error::ZeroOrder`]),
    /// - the rows differ in length ([`Error::RaggedRows`]),
    /// - the number of rows differs from the number of columns ([`Error::NotSquare`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
    pub fn from_rows<R: AsRef<[Option<i64>]>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, Error> {
        let (order, cells) = flatten(rows)?;
        Ok(Self { order, cells })
    }

    /// Creates a puzzle in which every cell of `grid` is a clue, in O(n²) time.
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if a value does not fit in `i64`, or [`Error::OutOfMemory`] if an
    /// allocation fails.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut puzzle = magic_square::Puzzle::from_grid(&magic_square::generate(3)?)?;
    /// puzzle[(1, 1)] = None;
    /// assert_eq!(puzzle.to_string(), "8 1 6\n3 . 7\n4 9 2");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn from_grid<T: Value>(grid: &impl AsGrid<T>) -> Result<Self, Error> {
        let grid = grid.as_grid();
        let mut puzzle = Self::blank(grid.order())?;
        for (clue, &cell) in puzzle.cells.iter_mut().zip(grid.as_slice()) {
            *clue = Some(narrow(T::widen(cell))?);
        }
        Ok(puzzle)
    }

    /// Returns the number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Returns the clue at a row and a column, or `None` if that cell is blank or is outside the puzzle.
    pub fn get(&self, row: usize, column: usize) -> Option<i64> {
        self.cells[offset(self.order, row, column)?]
    }

    /// Returns the cells in reading order.
    pub fn as_slice(&self) -> &[Option<i64>] {
        &self.cells
    }

    /// Returns the cells as a vector in reading order, without copying them.
    pub fn into_vec(self) -> Vec<Option<i64>> {
        self.cells
    }

    /// Returns an iterator over the rows as slices, from top to bottom.
    pub fn rows(&self) -> Rows<'_, Option<i64>> {
        Rows::new(&self.cells, self.order)
    }

    /// Returns the number of cells that are not blank, in O(n²) time.
    pub fn clue_count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    /// Returns the smallest and the largest clue, or `(0, 0)` if there are no clues.
    pub(crate) fn bounds(&self) -> (i128, i128) {
        let clues = || self.cells.iter().flatten().map(|&clue| i128::from(clue));
        (clues().min().unwrap_or(0), clues().max().unwrap_or(0))
    }
}

/// Indexes by `(row, column)`. Panics if the index is out of bounds.
impl Index<(usize, usize)> for Puzzle {
    type Output = Option<i64>;

    #[track_caller]
    fn index(&self, place: (usize, usize)) -> &Option<i64> {
        &self.cells[index_offset(self.order, place)]
    }
}

impl IndexMut<(usize, usize)> for Puzzle {
    #[track_caller]
    fn index_mut(&mut self, place: (usize, usize)) -> &mut Option<i64> {
        &mut self.cells[index_offset(self.order, place)]
    }
}

/// Returns a row as a slice. Panics if the index is out of bounds.
impl Index<usize> for Puzzle {
    type Output = [Option<i64>];

    #[track_caller]
    fn index(&self, row: usize) -> &[Option<i64>] {
        &self.cells[index_offset(self.order, (row, 0))..][..self.order]
    }
}

impl IndexMut<usize> for Puzzle {
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [Option<i64>] {
        &mut self.cells[index_offset(self.order, (row, 0))..][..self.order]
    }
}

/// Writes aligned columns like a [`Grid`](crate::Grid), with `.` for a blank.
impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let clue = |row, column| self.get(row, column).map(i128::from);
        display::aligned(f, self.order, self.bounds(), &clue)
    }
}
