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
/// Index it as `puzzle[row][column]` or `puzzle[(row, column)]`, from 0. A blank is `None`.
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
    /// A puzzle with no clues.
    ///
    /// # Errors
    ///
    /// The order is 0 or too large, or memory is refused.
    pub fn blank(order: usize) -> Result<Self, Error> {
        Ok(Self { order, cells: memory::filled(cell_count(order)?, None)? })
    }

    /// Wraps n² cells in reading order, without copying them.
    ///
    /// # Errors
    ///
    /// The order is 0 or too large, or there are not n² cells.
    pub fn from_vec(order: usize, cells: Vec<Option<i64>>) -> Result<Self, Error> {
        check_length(cell_count(order)?, cells.len())?;
        Ok(Self { order, cells })
    }

    /// Copies the cells from rows, such as nested arrays or vectors.
    ///
    /// # Errors
    ///
    /// There are no rows, they differ in length or form no square, or memory is refused.
    pub fn from_rows<R: AsRef<[Option<i64>]>>(
        rows: impl IntoIterator<Item = R>,
    ) -> Result<Self, Error> {
        let (order, cells) = flatten(rows)?;
        Ok(Self { order, cells })
    }

    /// A puzzle in which every cell of a grid is a clue, in O(n²) time.
    ///
    /// # Errors
    ///
    /// A value does not fit `i64`, or memory is refused.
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

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The clue at a row and a column, or `None` for a blank and outside the puzzle.
    pub fn get(&self, row: usize, column: usize) -> Option<i64> {
        self.cells[offset(self.order, row, column)?]
    }

    /// The cells in reading order.
    pub fn as_slice(&self) -> &[Option<i64>] {
        &self.cells
    }

    /// The cells in reading order, without copying them.
    pub fn into_vec(self) -> Vec<Option<i64>> {
        self.cells
    }

    /// The rows, from the top, as slices.
    pub fn rows(&self) -> Rows<'_, Option<i64>> {
        Rows::new(&self.cells, self.order)
    }

    /// How many cells are not blank, in O(n²) time.
    pub fn clue_count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    /// The least and the greatest clue, or zeros if there is none.
    pub(crate) fn bounds(&self) -> (i128, i128) {
        let clues = || self.cells.iter().flatten().map(|&clue| i128::from(clue));
        (clues().min().unwrap_or(0), clues().max().unwrap_or(0))
    }
}

/// Indexes by `(row, column)`, and panics outside the puzzle.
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

/// Gives a row, and panics outside the puzzle.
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

/// Aligned columns as for a [`Grid`](crate::Grid), with `.` for a blank.
impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let clue = |row, column| self.get(row, column).map(i128::from);
        display::aligned(f, self.order, self.bounds(), &clue)
    }
}
