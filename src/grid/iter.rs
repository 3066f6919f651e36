//! Iterators over the cells and lines of a grid.

use core::ops::Range;
use core::slice::{ChunksExact, Iter};

use super::{Grid, Line};
use crate::value::Value;

/// Implements the iterator traits for a type that wraps another iterator in its field `inner`. The
/// closure converts each item of `inner`. Skipping and counting take O(1) time.
macro_rules! impl_iterator {
    ([$($generics:tt)*] $type:ty => $item:ty, |$this:pat_param, $next:ident| $map:expr) => {
        impl<$($generics)*> Iterator for $type {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let $next = self.inner.next()?;
                let $this = &*self;
                Some($map)
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                let $next = self.inner.nth(n)?;
                let $this = &*self;
                Some($map)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.inner.size_hint()
            }

            fn count(self) -> usize {
                self.inner.len()
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $type {
            fn next_back(&mut self) -> Option<$item> {
                self.nth_back(0)
            }

            #[inline]
            fn nth_back(&mut self, n: usize) -> Option<$item> {
                let $next = self.inner.nth_back(n)?;
                let $this = &*self;
                Some($map)
            }
        }

        impl<$($generics)*> ExactSizeIterator for $type {}
        impl<$($generics)*> core::iter::FusedIterator for $type {}
    };
}
pub(crate) use impl_iterator;

impl<T: Value> Grid<T> {
    /// Returns an iterator over the cells in reading order. `for cell in &grid` does the same.
    pub fn iter(&self) -> Cells<'_, T> {
        Cells::new(&self.cells)
    }

    /// Returns an iterator over the rows as slices, from top to bottom.
    pub fn rows(&self) -> Rows<'_, T> {
        Rows::new(&self.cells, self.order)
    }

    /// Returns an iterator over the columns, from left to right. Each column is itself an iterator.
    #[doc(alias("cols"))]
    pub fn columns(&self) -> Columns<'_, T> {
        Columns { grid: self, inner: 0..self.order }
    }

    /// Returns a row, or `None` if it is outside the grid.
    pub fn row(&self, row: usize) -> Option<&[T]> {
        self.rows().nth(row)
    }

    /// Returns an iterator over a column from top to bottom, or `None` if it is outside the grid.
    #[doc(alias("col"))]
    pub fn column(&self, column: usize) -> Option<Column<'_, T>> {
        self.columns().nth(column)
    }

    /// Returns an iterator over the main diagonal, starting at the top left.
    ///
    /// ```
    /// let square = magic_square::generate(3)?;
    /// assert!(square.diagonal().eq([8, 5, 2]) && square.anti_diagonal().eq([6, 5, 4]));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("diag", "main_diagonal", "trace"))]
    pub fn diagonal(&self) -> LineCells<'_, T> {
        LineCells::new(self, Line::MainDiagonal)
    }

    /// Returns an iterator over the anti-diagonal, starting at the top right.
    #[doc(alias("antidiagonal", "secondary_diagonal"))]
    pub fn anti_diagonal(&self) -> LineCells<'_, T> {
        LineCells::new(self, Line::AntiDiagonal)
    }

    /// Returns an iterator over a row, a column or a diagonal, or `None` if it is outside the grid.
    pub fn line(&self, line: Line) -> Option<LineCells<'_, T>> {
        if matches!(line, Line::Row(index) | Line::Column(index) if index >= self.order) {
            return None;
        }
        Some(LineCells::new(self, line))
    }
}

impl<'a, T: Value> IntoIterator for &'a Grid<T> {
    type Item = &'a T;
    type IntoIter = Cells<'a, T>;

    fn into_iter(self) -> Cells<'a, T> {
        self.iter()
    }
}

/// Iterates over the cells in reading order, by value.
impl<T: Value> IntoIterator for Grid<T> {
    type Item = T;
    type IntoIter = alloc::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells.into_iter()
    }
}

/// An iterator over the cells of a grid in reading order, created by [`Grid::iter`].
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert_eq!(square.iter().sum::<u32>(), 45);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Cells<'a, T> {
    inner: Iter<'a, T>,
}

impl<'a, T> Cells<'a, T> {
    pub(crate) fn new(cells: &'a [T]) -> Self {
        Self { inner: cells.iter() }
    }
}

impl_iterator!(['a, T] Cells<'a, T> => &'a T, |_, cell| cell);

/// An iterator over the cells of one line, created by [`Grid::line`].
///
/// A row runs from left to right. Columns and diagonals run from top to bottom.
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert!(square.line(magic_square::Line::AntiDiagonal).unwrap().eq([6, 5, 4]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LineCells<'a, T> {
    /// The cells of the grid, starting at the first cell of the line.
    cells: &'a [T],
    stride: usize,
    inner: Range<usize>,
}

impl<'a, T> LineCells<'a, T> {
    fn new(grid: &'a Grid<T>, line: Line) -> Self {
        let (first, stride) = line.first_and_stride(grid.order);
        Self { cells: &grid.cells[first..], stride, inner: 0..grid.order }
    }
}

impl_iterator!([T: Value] LineCells<'_, T> => T, |this, i| this.cells[i * this.stride]);

/// An iterator over the rows of a grid or a puzzle, created by [`Grid::rows`].
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert_eq!(square.rows().next(), Some(&[8, 1, 6][..]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rows<'a, T> {
    inner: ChunksExact<'a, T>,
}

impl<'a, T> Rows<'a, T> {
    pub(crate) fn new(cells: &'a [T], order: usize) -> Self {
        Self { inner: cells.chunks_exact(order) }
    }
}

impl_iterator!(['a, T] Rows<'a, T> => &'a [T], |_, row| row);

/// An iterator over the columns of a grid, created by [`Grid::columns`].
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert!(square.columns().all(|column| column.sum::<u32>() == 15));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Columns<'a, T> {
    grid: &'a Grid<T>,
    inner: Range<usize>,
}

impl_iterator!(['a, T: Value] Columns<'a, T> => Column<'a, T>, |this, column| Column {
    inner: LineCells::new(this.grid, Line::Column(column)),
});

/// An iterator over the cells of one column, from top to bottom.
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert!(square.column(0).unwrap().eq([8, 3, 4]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Column<'a, T> {
    inner: LineCells<'a, T>,
}

impl_iterator!([T: Value] Column<'_, T> => T, |_, cell| cell);
