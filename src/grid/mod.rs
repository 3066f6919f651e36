//! A square array of integers, with no promise about its sums.

pub(crate) mod convert;
pub(crate) mod display;
mod iter;
mod line;
mod puzzle;
mod symmetry;

use alloc::format;
use alloc::vec::Vec;
use core::ops::{Deref, Index, IndexMut};

pub(crate) use iter::impl_iterator;
pub use iter::{Cells, Column, Columns, LineCells, Rows};
pub use line::Line;
pub use puzzle::Puzzle;
pub use symmetry::Symmetry;

use crate::error::Error;
use crate::support::memory;
use crate::support::order::{cell_count, check_length};
use crate::value::Value;

/// An n × n array of integers with n ≥ 1, stored row by row.
///
/// A grid need not be magic, and its cells can be changed. Check it with a
/// [`Verifier`](crate::Verifier), ask for its [`properties`](Self::properties), or turn it into a
/// [`MagicSquare`](crate::MagicSquare) with `try_into`. Index it as `grid[row][column]` or
/// `grid[(row, column)]`, from 0.
///
/// ```
/// use magic_square::Grid;
///
/// let mut grid = Grid::from_rows([[8, 1, 6], [3, 5, 7], [4, 9, 2]])?;
/// grid[(1, 1)] = -50;
/// assert_eq!(grid.to_string(), "  8   1   6\n  3 -50   7\n  4   9   2");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[doc(alias("Matrix", "Board", "Square"))]
pub struct Grid<T = u32> {
    order: usize,
    cells: Vec<T>,
}

impl<T: Value> Grid<T> {
    /// Wraps n² cells in reading order, without copying them.
    ///
    /// # Errors
    ///
    /// The order is 0 or too large, or there are not n² cells.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = magic_square::Grid::from_vec(2, vec![1, 2, 3, 4])?;
    /// assert_eq!(grid[(1, 0)], 3);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("from_flat", "from_slice"))]
    pub fn from_vec(order: usize, cells: Vec<T>) -> Result<Self, Error> {
        check_length(cell_count(order)?, cells.len())?;
        Ok(Self { order, cells })
    }

    /// Copies the cells from rows, such as nested arrays or vectors.
    ///
    /// # Errors
    ///
    /// There are no rows, they differ in length or form no square, or memory is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::Grid;
    ///
    /// let error = Grid::from_rows([vec![1, 2], vec![3]]).unwrap_err();
    /// assert_eq!(error.to_string(), "row 2 has 1 cell, expected 2");
    /// ```
    #[doc(alias("new", "from_nested"))]
    pub fn from_rows<R: AsRef<[T]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error> {
        let (order, cells) = flatten(rows)?;
        Ok(Self { order, cells })
    }

    /// Calls `cell(row, column)` for each cell, in reading order.
    ///
    /// # Errors
    ///
    /// The order is 0 or too large, or memory is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = magic_square::Grid::from_fn(2, |row, column| 10 * row + column)?;
    /// assert_eq!(grid.as_slice(), [0, 1, 10, 11]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn from_fn(order: usize, mut cell: impl FnMut(usize, usize) -> T) -> Result<Self, Error> {
        let mut cells = memory::with_capacity(cell_count(order)?)?;
        for row in 0..order {
            cells.extend((0..order).map(|column| cell(row, column)));
        }
        Ok(Self { order, cells })
    }

    /// For cells whose number is right by construction.
    #[inline]
    pub(crate) fn from_parts(order: usize, cells: Vec<T>) -> Self {
        debug_assert!(order >= 1 && cells.len() == order * order);
        Self { order, cells }
    }

    /// The number of rows, which is also the number of columns.
    #[doc(alias("size", "n", "len", "side", "dimension", "width"))]
    pub fn order(&self) -> usize {
        self.order
    }

    /// The cell at a row and a column, or `None` outside the grid.
    #[doc(alias("at", "cell"))]
    pub fn get(&self, row: usize, column: usize) -> Option<T> {
        offset(self.order, row, column).map(|at| self.cells[at])
    }

    /// The cells in reading order.
    #[doc(alias("cells", "data", "values", "flatten"))]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The cells in reading order, to change them.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The cells in reading order, without copying them.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// The cell at a row and a column, to change it, or `None` outside the grid.
    #[doc(alias("set"))]
    pub fn get_mut(&mut self, row: usize, column: usize) -> Option<&mut T> {
        offset(self.order, row, column).map(|at| &mut self.cells[at])
    }

    /// Exchanges two rows.
    ///
    /// # Errors
    ///
    /// One of them lies outside the grid.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut grid = magic_square::Grid::try_from([[1, 2], [3, 4]])?;
    /// grid.swap_rows(0, 1)?;
    /// grid.swap_columns(0, 1)?;
    /// assert_eq!(grid.as_slice(), [4, 3, 2, 1]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn swap_rows(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let (order, row) = (self.order, a.max(b));
        if row >= order {
            return Err(Error::RowOutOfRange { row, order });
        }
        for column in 0..order {
            self.cells.swap(a * order + column, b * order + column);
        }
        Ok(())
    }

    /// Exchanges two columns.
    ///
    /// # Errors
    ///
    /// One of them lies outside the grid.
    pub fn swap_columns(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let (order, column) = (self.order, Line::Column(a.max(b)));
        if a.max(b) >= order {
            return Err(Error::invalid(format!(
                "there is no {column} in a square of order {order}"
            )));
        }
        for row in self.cells.chunks_exact_mut(order) {
            row.swap(a, b);
        }
        Ok(())
    }

    /// The `(row, column)` of the first cell that holds a value, in O(n²) time.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(3)?.position(9), Some((2, 1)));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("find", "locate", "index_of"))]
    pub fn position(&self, value: T) -> Option<(usize, usize)> {
        let at = self.cells.iter().position(|&cell| cell == value)?;
        Some((at / self.order, at % self.order))
    }

    /// The `(row, column)` of every cell in rising order of value, in O(n² log n) time.
    ///
    /// Equal values come in reading order.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(3)?.path()[..3], [(0, 1), (2, 2), (1, 0)]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn path(&self) -> Vec<(usize, usize)> {
        let n = self.order;
        let mut path: Vec<_> = (0..self.cells.len()).map(|at| (at / n, at % n)).collect();
        path.sort_unstable_by_key(|&place| (self[place], place));
        path
    }

    /// The least and the greatest cell.
    pub(crate) fn bounds(&self) -> (i128, i128) {
        bounds(&self.cells)
    }

    /// A cell, widened so that sums of cells cannot wrap.
    #[inline]
    pub(crate) fn wide(&self, row: usize, column: usize) -> i128 {
        T::widen(self[(row, column)])
    }
}

/// The least and the greatest of one or more cells.
pub(crate) fn bounds<T: Value>(cells: &[T]) -> (i128, i128) {
    let (mut least, mut greatest) = (cells[0], cells[0]);
    for &cell in cells {
        least = least.min(cell);
        greatest = greatest.max(cell);
    }
    (T::widen(least), T::widen(greatest))
}

/// Joins the rows of a square, and gives its order too.
pub(crate) fn flatten<C: Copy, R: AsRef<[C]>>(
    rows: impl IntoIterator<Item = R>,
) -> Result<(usize, Vec<C>), Error> {
    let (mut count, mut columns, mut cells) = (0, 0, Vec::new());
    for row in rows {
        let row = row.as_ref();
        if count == 0 {
            columns = row.len();
        } else if row.len() != columns {
            return Err(Error::RaggedRows { row: count, expected: columns, found: row.len() });
        }
        memory::reserve(&mut cells, columns)?;
        cells.extend_from_slice(row);
        count += 1;
    }
    Ok((square_order(count, columns)?, cells))
}

/// The order of a matrix that has to be square.
pub(crate) fn square_order(rows: usize, columns: usize) -> Result<usize, Error> {
    if rows != columns {
        return Err(Error::NotSquare { rows, columns });
    }
    cell_count(rows).map(|_| rows)
}

/// The place of a cell in reading order.
#[inline]
pub(crate) fn offset(order: usize, row: usize, column: usize) -> Option<usize> {
    (row < order && column < order).then(|| row * order + column)
}

/// As [`offset`], for the indexing operators.
#[inline]
#[track_caller]
pub(crate) fn index_offset(order: usize, (row, column): (usize, usize)) -> usize {
    match offset(order, row, column) {
        Some(at) => at,
        None => panic!("index ({row}, {column}) is outside a square of order {order}"),
    }
}

/// Indexes by `(row, column)`, and panics outside the grid.
impl<T: Value> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, place: (usize, usize)) -> &T {
        &self.cells[index_offset(self.order, place)]
    }
}

impl<T: Value> IndexMut<(usize, usize)> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, place: (usize, usize)) -> &mut T {
        &mut self.cells[index_offset(self.order, place)]
    }
}

/// Gives a row, and panics outside the grid.
impl<T: Value> Index<usize> for Grid<T> {
    type Output = [T];

    #[inline]
    #[track_caller]
    fn index(&self, row: usize) -> &[T] {
        &self.cells[index_offset(self.order, (row, 0))..][..self.order]
    }
}

impl<T: Value> IndexMut<usize> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[index_offset(self.order, (row, 0))..][..self.order]
    }
}

/// A [`Grid`], a [`MagicSquare`](crate::MagicSquare), or anything that points to one, such as an
/// `Arc`. Functions that take a grid take any of these.
///
/// ```
/// use magic_square::{AsGrid, generate};
///
/// fn corner(grid: &impl AsGrid<u32>) -> u32 {
///     grid.as_grid()[0][0]
/// }
///
/// assert_eq!(corner(&generate(3)?), 8);
/// # Ok::<(), magic_square::Error>(())
/// ```
pub trait AsGrid<T> {
    /// The grid itself.
    fn as_grid(&self) -> &Grid<T>;
}

impl<T> AsGrid<T> for Grid<T> {
    fn as_grid(&self) -> &Self {
        self
    }
}

impl<T, P: Deref<Target: AsGrid<T>>> AsGrid<T> for P {
    fn as_grid(&self) -> &Grid<T> {
        (**self).as_grid()
    }
}

impl<T: Value> AsRef<Grid<T>> for Grid<T> {
    fn as_ref(&self) -> &Self {
        self
    }
}
