//! A square as a formula.

use alloc::boxed::Box;
use core::fmt::{self, Display, Formatter};
use core::ops::Range;

use super::methods::reach::Reach;
use super::methods::siamese::Siamese;
use super::methods::standard::{ALL_ORDERS, Standard};
use super::methods::yang_hui::YangHui;
use super::paint::form::{ClosedForm, Inlined, Strip};
use crate::error::Error;
use crate::grid::{display, impl_iterator};
use crate::square::MagicSquare;
use crate::support::memory;
use crate::support::order::{cell_count_as, check_length, normal_sum};
use crate::value::Value;

/// A normal magic square that stores no cells, for orders up to [`MAX_ORDER`](crate::MAX_ORDER).
///
/// It computes any cell, and the position of any value, in O(1) time and without allocating. It can
/// also iterate over its rows, and fill a buffer of yours. Use
/// [`Construction::lazy`](crate::Construction::lazy) to get one for a method of your choice.
///
/// ```
/// use magic_square::LazySquare;
///
/// let square = LazySquare::new(4_000_000_001)?;
/// assert_eq!(square.get(0, 2_000_000_000), Some(1));
/// assert_eq!(square.position(2), Some((4_000_000_000, 2_000_000_001)));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LazySquare {
    order: usize,
    form: Box<dyn ClosedForm>,
    inlined: Inlined,
}

impl LazySquare {
    /// Creates the same square as [`generate`](crate::generate), without storing its cells.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]);
    /// - the order is 2 ([`Error::NoSuchSquare`]);
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]).
    #[inline]
    pub fn new(order: usize) -> Result<Self, Error> {
        ALL_ORDERS.check(order)?;
        Ok(Self::from_form(order, Standard::of(order as u64).form().boxed()))
    }

    #[inline]
    pub(super) fn from_form(order: usize, form: Box<dyn ClosedForm>) -> Self {
        Self { order, inlined: form.inlined(), form }
    }

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The sum of each line, which is the [magic constant](crate::magic_constant).
    pub fn sum(&self) -> i128 {
        normal_sum(self.n())
    }

    /// Returns the cell at a row and a column, or `None` if that is outside the square.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> Option<u64> {
        (row < self.order && column < self.order).then(|| self.cell(row, column))
    }

    /// Returns the `(row, column)` of a value, or `None` if the value is not in 1..=n².
    pub fn position(&self, value: u64) -> Option<(usize, usize)> {
        let n = self.n();
        if !(1..=n * n).contains(&value) {
            return None;
        }
        let (row, column) = self.form.position(n, value);
        Some((row as usize, column as usize))
    }

    /// Returns an iterator over the rows, from the top. Each row is an iterator that computes its
    /// cells.
    ///
    /// To go through many cells, [`fill_row`](Self::fill_row) is faster.
    pub fn rows(&self) -> LazyRows<'_> {
        LazyRows { square: self, inner: 0..self.order }
    }

    /// Writes all n² cells into a buffer, row by row, in O(n²) time.
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if n² does not fit `T`, and [`Error::WrongLength`] if the length
    /// of the buffer is not n². The buffer is then unchanged.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut cells = [0_u8; 9];
    /// magic_square::LazySquare::new(3)?.fill(&mut cells)?;
    /// assert_eq!(cells, [8, 1, 6, 3, 5, 7, 4, 9, 2]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn fill<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        check_length(cell_count_as::<T>(self.order)?, out.len())?;
        self.paint(true, 0, out);
        Ok(())
    }

    /// Like [`fill`](Self::fill), but column by column. This is the layout of MATLAB, R and LAPACK.
    ///
    /// # Errors
    ///
    /// The same as for [`fill`](Self::fill).
    ///
    /// # Examples
    ///
    /// ```
    /// let mut cells = [0_u8; 9];
    /// magic_square::LazySquare::new(3)?.fill_column_major(&mut cells)?;
    /// assert_eq!(cells, [8, 3, 4, 1, 5, 9, 6, 7, 2]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn fill_column_major<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        check_length(cell_count_as::<T>(self.order)?, out.len())?;
        self.paint(false, 0, out);
        Ok(())
    }

    /// Writes the n cells of one row into a buffer, in O(n) time.
    ///
    /// Rows do not depend on each other, so threads or machines can each take a range of them.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - there is no such row ([`Error::RowOutOfRange`]);
    /// - n² does not fit `T` ([`Error::CellOverflow`]);
    /// - the length of the buffer is not n ([`Error::WrongLength`]).
    ///
    /// # Examples
    ///
    /// ```
    /// let mut cells = [0_u8; 3];
    /// magic_square::LazySquare::new(3)?.fill_row(2, &mut cells)?;
    /// assert_eq!(cells, [4, 9, 2]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn fill_row<T: Value>(&self, row: usize, out: &mut [T]) -> Result<(), Error> {
        if row >= self.order {
            return Err(Error::RowOutOfRange { row, order: self.order });
        }
        cell_count_as::<T>(self.order)?;
        check_length(self.n(), out.len())?;
        self.paint(true, row, out);
        Ok(())
    }

    /// Computes all cells and stores them in a [`MagicSquare`], in O(n²) time.
    ///
    /// It makes one allocation for the cells. A [multimagic](crate::Multimagic) square of odd order may
    /// also allocate temporary tables.
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if n² does not fit `T`, and [`Error::OutOfMemory`] if the cells
    /// cannot be allocated.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Construction, Lux};
    ///
    /// assert_eq!(Lux.lazy(6)?.to_square::<i16>()?.sum(), 111);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_square<T: Value>(&self) -> Result<MagicSquare<T>, Error> {
        let mut cells = memory::zeroed(cell_count_as::<T>(self.order)?)?;
        self.fill(&mut cells)?;
        Ok(MagicSquare::from_normal(self.order, cells))
    }

    #[inline]
    fn n(&self) -> u64 {
        self.order as u64
    }

    #[inline]
    fn cell(&self, row: usize, column: usize) -> u64 {
        let (n, r, c) = (self.n(), row as u64, column as u64);
        match self.inlined {
            Inlined::Siamese => Siamese.cell(n, r, c),
            Inlined::YangHui => YangHui.cell(n, r, c),
            Inlined::No => self.form.cell(n, r, c),
        }
    }

    /// Fills a buffer with whole rows or columns, starting with the one that has this index.
    fn paint<T: Value>(&self, is_row: bool, index: usize, mut out: &mut [T]) {
        let first = Strip { n: self.n(), is_row, index: index as u64, at: 0 };
        self.form.paint(first, (out.len() / self.order) as u64, &mut out);
    }
}

/// Writes aligned columns, as a [`Grid`](crate::Grid) does, without storing the cells.
impl Display for LazySquare {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = |row, column| self.get(row, column).map(i128::from);
        display::aligned(f, self.order, (1, i128::from(self.n()).pow(2)), &cell)
    }
}

#[cfg(feature = "rayon")]
impl LazySquare {
    /// Like [`fill`](Self::fill), on rayon's threads.
    ///
    /// # Errors
    ///
    /// The same as for [`fill`](Self::fill).
    pub fn par_fill<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        use rayon::prelude::*;

        check_length(cell_count_as::<T>(self.order)?, out.len())?;
        // Some methods paint a row from the ones above it, so each thread takes a few long bands.
        let height = self.order.div_ceil(2 * rayon::current_num_threads());
        let bands = out.par_chunks_mut(height * self.order).enumerate();
        bands.for_each(|(i, band)| self.paint(true, i * height, band));
        Ok(())
    }

    /// Like [`to_square`](Self::to_square), on rayon's threads. The speed is limited by page faults, so
    /// this can be slower than one thread. Measure it before you use it.
    ///
    /// # Errors
    ///
    /// The same as for [`to_square`](Self::to_square).
    ///
    /// # Examples
    ///
    /// ```
    /// let square = magic_square::LazySquare::new(500)?.par_to_square::<u32>()?;
    /// assert_eq!(square, magic_square::generate(500)?);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn par_to_square<T: Value>(&self) -> Result<MagicSquare<T>, Error> {
        let mut cells = memory::zeroed(cell_count_as::<T>(self.order)?)?;
        self.par_fill(&mut cells)?;
        Ok(MagicSquare::from_normal(self.order, cells))
    }
}

/// The rows of a lazy square, from [`LazySquare::rows`]. Skipping rows takes O(1) time.
///
/// ```
/// let square = magic_square::LazySquare::new(1_000_001)?;
/// let row = square.rows().nth(777_777).unwrap();
/// assert_eq!(row.map(i128::from).sum::<i128>(), square.sum());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LazyRows<'a> {
    square: &'a LazySquare,
    inner: Range<usize>,
}

impl_iterator!(['a] LazyRows<'a> => LazyRow<'a>, |this, row| LazyRow {
    square: this.square,
    row,
    inner: 0..this.square.order,
});

/// The cells of one row of a lazy square, from the left.
///
/// ```
/// let square = magic_square::LazySquare::new(3)?;
/// assert!(square.rows().next().unwrap().eq([8, 1, 6]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LazyRow<'a> {
    square: &'a LazySquare,
    row: usize,
    inner: Range<usize>,
}

impl_iterator!([] LazyRow<'_> => u64, |this, column| this.square.cell(this.row, column));
