//! A square array of integers, which may or may not be magic.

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
/// [`Verifier`](crate::Verifier), list its [`properties`](Self::properties), or turn it into a
/// [`MagicSquare`](crate::MagicSquare) with `try_into`. Index it as `grid[row][column]` or
/// `grid[(row, column)]`. Indices start at 0.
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
    /// Creates a grid from n² cells in reading order (row by row), without copying them.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]), or
    /// - `cells` does not have exactly n² items ([`Error::WrongLength`]).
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

    /// Creates a grid by copying rows, such as nested arrays or vectors.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - there are no rows ([`Error::ZeroOrder`]),
    /// - the rows differ in length ([`Error::RaggedRows`]),
    /// - the number of rows differs from the number of columns ([`Error::NotSquare`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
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

    /// Creates a grid by calling `cell(row, column)` for each cell, in reading order.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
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

    /// Creates a grid without checks. The caller guarantees that there are n² cells and that n ≥ 1.
    #[inline]
    pub(crate) fn from_parts(order: usize, cells: Vec<T>) -> Self {
        debug_assert!(order >= 1 && cells.len() == order * order);
        Self { order, cells }
    }

    /// Returns the number of rows, which is also the number of columns.
    #[doc(alias("size", "n", "len", "side", "dimension", "width"))]
    pub fn order(&self) -> usize {
        self.order
    }

    /// Returns the cell at a row and a column, or `None` if that is outside the grid.
    #[doc(alias("at", "cell"))]
    pub fn get(&self, row: usize, column: usize) -> Option<T> {
        offset(self.order, row, column).map(|at| self.cells[at])
    }

    /// Returns the cells in reading order.
    #[doc(alias("cells", "data", "values", "flatten"))]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Returns the cells in reading order, as a mutable slice.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Returns the cells as a vector in reading order, without copying them.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// Returns a mutable reference to the cell at a row and a column, or `None` if that is outside the
    /// grid.
    #[doc(alias("set"))]
    pub fn get_mut(&mut self, row: usize, column: usize) -> Option<&mut T> {
        offset(self.order, row, column).map(|at| &mut self.cells[at])
    }

    /// Swaps two rows.
    ///
    /// # Errors
    ///
    /// Returns [`Error::RowOutOfRange`] if either row is outside the grid.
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
        let order = self.order;
        let row = a.max(b);
        if row >= order {
            return Err(Error::RowOutOfRange { row, order });
        }
        for column in 0..order {
            self.cells.swap(a * order + column, b * order + column);
        }
        Ok(())
    }

    /// Swaps two columns.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if either column is outside the grid.
    pub fn swap_columns(&mut self, a: usize, b: usize) -> Result<(), Error> {
        let order = self.order;
        if a.max(b) >= order {
            let column = Line::Column(a.max(b));
            return Err(Error::invalid(format!(
                "there is no {column} in a square of order {order}"
            )));
        }
        for row in self.cells.chunks_exact_mut(order) {
            row.swap(a, b);
        }
        Ok(())
    }

    /// Returns the `(row, column)` of the first cell that equals `value`, in O(n²) time.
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

    /// Returns the `(row, column)` of every cell in ascending order of value, in O(n² log n) time.
    ///
    /// Cells with equal values are listed in reading order.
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

    /// Returns the smallest and the largest cell.
    pub(crate) fn bounds(&self) -> (i128, i128) {
        bounds(&self.cells)
    }

    /// Returns a cell as an `i128`, so that sums of cells cannot overflow.
    #[inline]
    pub(crate) fn wide(&self, row: usize, column: usize) -> i128 {
        T::widen(self[(row, column)])
    }
}

/// Returns the smallest and the largest cell of a slice, which must not be empty.
pub(crate) fn bounds<T: Value>(cells: &[T]) -> (i128, i128) {
    let (mut least, mut greatest) = (cells[0], cells[0]);
    for &cell in cells {
        least = least.min(cell);
        greatest = greatest.max(cell);
    }
    (T::widen(least), T::widen(greatest))
}

/// Joins the rows of a square into one vector. Returns the order and that vector.
pub(crate) fn flatten<C: Copy, R: AsRef<[C]>>(
    rows: impl IntoIterator<Item = R>,
) -> Result<(usize, Vec<C>), Error> {
    let mut count = 0;
    let mut columns = 0;
    let mut cells = Vec::new();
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

/// Checks that a matrix is square and that its order is valid, and returns the order.
pub(crate) fn square_order(rows: usize, columns: usize) -> Result<usize, Error> {
    if rows != columns {
        return Err(Error::NotSquare { rows, columns });
    }
    cell_count(rows)?;
    Ok(rows)
}

/// Returns the index of a cell in reading order, or `None` if it is outside the square.
#[inline]
pub(crate) fn offset(order: usize, row: usize, column: usize) -> Option<usize> {
    (row < order && column < order).then(|| row * order + column)
}

/// Like [`offset`], but panics if the cell is outside the square. The indexing operators use this.
#[inline]
#[track_caller]
pub(crate) fn index_offset(order: usize, (row, column): (usize, usize)) -> usize {
    match offset(order, row, column) {
        Some(at) => at,
        None => panic!("index ({row}, {column}) is outside a square of order {order}"),
    }
}

/// Indexes by `(row, column)`. Panics if the index is out of bounds.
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

/// Returns a row as a slice. Panics if the index is out of bounds.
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

/// A [`Grid`], a [`MagicSquare`](crate::MagicSquare), or anything that points to one, such as an `Arc`.
/// Functions that take a grid accept any of these.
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
    /// Returns a reference to the grid.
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
