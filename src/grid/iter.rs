//! Iterators over the rows and columns of a grid.

use core::iter::{Copied, StepBy};
use core::ops::Range;
use core::slice::{ChunksExact, Iter};

use super::Grid;
use crate::value::Value;

/// Implements the iterator traits for a type whose field `inner` does the counting.
macro_rules! impl_iterator {
    ([$($generics:tt)*] $type:ty => $item:ty, |$this:pat_param, $next:ident| $map:expr) => {
        impl<$($generics)*> Iterator for $type {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let ($next, $this) = (self.inner.next()?, &*self);
                Some($map)
            }

            fn nth(&mut self, n: usize) -> Option<$item> {
                let ($next, $this) = (self.inner.nth(n)?, &*self);
                Some($map)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.inner.size_hint()
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $type {
            fn next_back(&mut self) -> Option<$item> {
                let ($next, $this) = (self.inner.next_back()?, &*self);
                Some($map)
            }
        }

        impl<$($generics)*> ExactSizeIterator for $type {}
        impl<$($generics)*> core::iter::FusedIterator for $type {}
    };
}
pub(crate) use impl_iterator;

/// The rows of a grid, from [`Grid::rows`].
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

impl<'a, T: Value> Rows<'a, T> {
    pub(super) fn new(grid: &'a Grid<T>) -> Self {
        Self { inner: grid.cells.chunks_exact(grid.order) }
    }
}

impl_iterator!(['a, T: Value] Rows<'a, T> => &'a [T], |_, row| row);

/// The columns of a grid, from [`Grid::columns`].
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

impl<'a, T: Value> Columns<'a, T> {
    pub(super) fn new(grid: &'a Grid<T>) -> Self {
        Self { grid, inner: 0..grid.order }
    }
}

impl_iterator!(['a, T: Value] Columns<'a, T> => Column<'a, T>, |this, column| Column {
    inner: this.grid.cells[column..].iter().copied().step_by(this.grid.order),
});

/// The cells of one column, from the top.
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert!(square.columns().next().unwrap().eq([8, 3, 4]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Column<'a, T> {
    inner: StepBy<Copied<Iter<'a, T>>>,
}

impl_iterator!([T: Value] Column<'_, T> => T, |_, cell| cell);
