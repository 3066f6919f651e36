//! Converting a grid to and from other types.

use alloc::vec::Vec;

use super::Grid;
use crate::error::Error;
use crate::support::memory;
use crate::support::order::{check_length, narrow};
use crate::value::Value;

impl<T: Value> Grid<T> {
    /// Creates a new grid by applying a function to each cell, in reading order.
    ///
    /// ```
    /// let signed = magic_square::generate(3)?.map(|cell| cell as i32 - 5);
    /// assert_eq!(signed.row(0), Some(&[3, -4, 1][..]));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[must_use]
    pub fn map<U: Value>(&self, f: impl FnMut(T) -> U) -> Grid<U> {
        Grid::from_parts(self.order, self.cells.iter().copied().map(f).collect())
    }

    /// Returns the rows as nested vectors.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(3)?.to_rows(), [[8, 1, 6], [3, 5, 7], [4, 9, 2]]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("to_vec", "to_nested", "to_matrix"))]
    pub fn to_rows(&self) -> Vec<Vec<T>> {
        self.rows().map(<[T]>::to_vec).collect()
    }

    /// Returns the rows as nested arrays.
    ///
    /// # Errors
    ///
    /// Returns [`Error::WrongLength`] if the order is not `N`.
    ///
    /// # Examples
    ///
    /// ```
    /// assert_eq!(magic_square::generate(3)?.to_array()?, [[8, 1, 6], [3, 5, 7], [4, 9, 2]]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_array<const N: usize>(&self) -> Result<[[T; N]; N], Error> {
        check_length((N as u64).saturating_mul(N as u64), self.cells.len())?;
        Ok(core::array::from_fn(|row| core::array::from_fn(|column| self[(row, column)])))
    }

    /// Returns the cells in reading order, as floats.
    ///
    /// The conversion is exact up to 2⁵³, so it is always exact for cell types of 32 bits or less.
    /// Larger values are rounded to the nearest float.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(3)?.to_f64()[..3], [8.0, 1.0, 6.0]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_f64(&self) -> Vec<f64> {
        self.cells.iter().map(|&cell| to_float(cell)).collect()
    }

    /// Converts the grid to another cell type, in O(n²) time.
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if a value does not fit in `U`, or [`Error::OutOfMemory`] if an
    /// allocation fails.
    ///
    /// # Examples
    ///
    /// ```
    /// let grid = magic_square::Grid::from_rows([[300_i32]])?;
    /// assert_eq!(grid.cast::<u16>()?.as_slice(), [300]);
    /// assert!(grid.cast::<u8>().is_err());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn cast<U: Value>(&self) -> Result<Grid<U>, Error> {
        let (least, greatest) = self.bounds();
        narrow::<U>(greatest)?;
        narrow::<U>(least)?;
        self.map_wrapping(|value| value as u64)
    }

    /// Applies `map` to each cell. It returns the low 64 bits of the new value, and the caller
    /// guarantees that the value fits in `U`.
    pub(crate) fn map_wrapping<U: Value>(
        &self,
        map: impl Fn(i128) -> u64,
    ) -> Result<Grid<U>, Error> {
        let mut cells = memory::with_capacity(self.cells.len() as u64)?;
        cells.extend(self.cells.iter().map(|&cell| U::wrap(map(T::widen(cell)))));
        Ok(Grid::from_parts(self.order, cells))
    }
}

/// Returns the nearest float. Every 64-bit integer is within the range of both float types.
pub(crate) fn to_float<F: num_traits::float::FloatCore>(cell: impl Value) -> F {
    F::from(cell).unwrap_or(F::nan())
}

/// Copies nested arrays, and fails only if they are empty.
impl<T: Value, const N: usize> TryFrom<[[T; N]; N]> for Grid<T> {
    type Error = Error;

    fn try_from(rows: [[T; N]; N]) -> Result<Self, Error> {
        Self::from_rows(rows)
    }
}

/// Copies nested vectors, and fails unless they form a square.
impl<T: Value> TryFrom<Vec<Vec<T>>> for Grid<T> {
    type Error = Error;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, Error> {
        Self::from_rows(rows)
    }
}

impl<T: Value> From<Grid<T>> for Vec<Vec<T>> {
    fn from(grid: Grid<T>) -> Self {
        grid.to_rows()
    }
}
