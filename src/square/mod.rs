//! A grid that is known to be magic.

mod progression;

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::ops::{Deref, Index};

pub use progression::Progression;

use crate::error::Error;
use crate::grid::{Cells, Grid, Symmetry};
use crate::support::order::{narrow, normal_sum};
use crate::value::Value;
use crate::verify::{Values, Verifier};

/// A [`Grid`] whose rows, columns and two diagonals all have the same sum.
///
/// Every way to create one either checks the sums or uses a construction that guarantees them, and the
/// cells cannot be changed afterwards. It need not be *normal* (contain exactly the numbers 1..=n²), so
/// it can be a square of primes or of dates. All read-only methods of [`Grid`] are available through
/// `Deref`.
///
/// ```
/// use magic_square::{Grid, MagicSquare, Property};
///
/// let grid = Grid::from_rows([[17, 89, 71], [113, 59, 5], [47, 29, 101]])?;
/// let primes = MagicSquare::try_from(grid)?;
/// assert_eq!(primes.sum(), 177);
/// assert!(!primes.has(Property::Normal));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("幻方", "魔方阵", "纵横图"))]
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MagicSquare<T = u32> {
    grid: Grid<T>,
    sum: i128,
}

impl<T: Value> MagicSquare<T> {
    /// Creates a normal magic square without checking it. Only this crate's own constructions use this.
    #[inline]
    pub(crate) fn from_normal(order: usize, cells: Vec<T>) -> Self {
        Self { grid: Grid::from_parts(order, cells), sum: normal_sum(order as u64) }
    }

    /// Wraps a grid without checking it. The caller guarantees that it is magic.
    pub(crate) fn from_magic(grid: Grid<T>) -> Self {
        let sum = (0..grid.order()).map(|column| grid.wide(0, column)).sum();
        Self { grid, sum }
    }

    /// Returns the sum of each line.
    #[doc(alias("magic_sum", "line_sum", "constant"))]
    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// Returns the magic constant, which is the usual name for the [`sum`](Self::sum) of each line.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(4)?.magic_constant(), 34);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn magic_constant(&self) -> i128 {
        self.sum
    }

    /// Converts the square into a [`Grid`], whose cells can be changed.
    pub fn into_grid(self) -> Grid<T> {
        self.grid
    }

    /// Returns the cells as a vector in reading order, without copying them.
    pub fn into_vec(self) -> Vec<T> {
        self.grid.into_vec()
    }

    /// Converts the square to another cell type, in O(n²) time.
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if a value does not fit in `U`, or [`Error::OutOfMemory`] if an
    /// allocation fails.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = magic_square::generate(16)?.cast::<u8>().unwrap_err();
    /// assert_eq!(error.to_string(), "the value 256 does not fit u8: u16 would hold it");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn cast<U: Value>(&self) -> Result<MagicSquare<U>, Error> {
        Ok(MagicSquare { grid: self.grid.cast()?, sum: self.sum })
    }

    /// Returns a rotated or reflected copy, like [`Grid::transform`].
    #[must_use]
    pub fn transform(&self, symmetry: Symmetry) -> Self {
        Self { grid: self.grid.transform(symmetry), sum: self.sum }
    }

    /// Returns a copy whose rows are this square's columns, like [`Grid::transpose`].
    #[must_use]
    pub fn transpose(&self) -> Self {
        self.transform(Symmetry::Transpose)
    }

    /// Returns the Frénicle form, like [`Grid::frenicle`].
    #[must_use]
    pub fn frenicle(&self) -> Self {
        Self { grid: self.grid.frenicle(), sum: self.sum }
    }

    /// Returns the complement, in which each value v is replaced by min + max − v. It takes O(n²) time.
    ///
    /// ```
    /// let complement = magic_square::generate(3)?.complement();
    /// assert_eq!(complement.as_slice(), [2, 9, 4, 7, 5, 3, 6, 1, 8]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[must_use]
    pub fn complement(&self) -> Self {
        let (least, greatest) = self.bounds();
        let mut grid = self.grid.clone();
        for cell in grid.as_mut_slice() {
            *cell = T::wrap((least + greatest - T::widen(*cell)) as u64);
        }
        Self::from_magic(grid)
    }

    /// Returns a copy in which 1, 2, 3, … are replaced by the terms of a [`Progression`], in O(n²) time.
    ///
    /// Any value v becomes start + (v − 1) · step, so the result is magic too.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - a new value does not fit in `U` ([`Error::CellOverflow`]),
    /// - computing a new value overflows `i128` ([`Error::InvalidArgument`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Progression, generate};
    ///
    /// let odd = generate(3)?.renumber::<i32>(Progression::new(-7, 2)?)?;
    /// assert_eq!(odd.as_slice(), [7, -7, 3, -3, 1, 5, -1, 9, -5]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn renumber<U: Value>(&self, progression: Progression) -> Result<MagicSquare<U>, Error> {
        let (least, greatest) = progression.bounds(self.bounds())?;
        narrow::<U>(greatest)?;
        narrow::<U>(least)?;
        let grid = self.grid.map_wrapping(|value| progression.term(value) as u64)?;
        Ok(MagicSquare::from_magic(grid))
    }
}

/// Checks the sums in O(n²) time, and returns [`Error::NotMagic`] if they differ.
impl<T: Value> TryFrom<Grid<T>> for MagicSquare<T> {
    type Error = Error;

    fn try_from(grid: Grid<T>) -> Result<Self, Error> {
        let report = Verifier::new().values(Values::Any).verify(&grid);
        match report.defects().first() {
            None => Ok(Self { grid, sum: report.expected_sum() }),
            Some(defect) => Err(Error::NotMagic { defect: defect.to_string(), shape: "square" }),
        }
    }
}

/// Copies nested arrays, and checks the sums.
///
/// ```
/// let lo_shu = magic_square::MagicSquare::try_from([[4, 9, 2], [3, 5, 7], [8, 1, 6]])?;
/// assert_eq!(lo_shu.sum(), 15);
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value, const N: usize> TryFrom<[[T; N]; N]> for MagicSquare<T> {
    type Error = Error;

    fn try_from(rows: [[T; N]; N]) -> Result<Self, Error> {
        Grid::from_rows(rows)?.try_into()
    }
}

/// Copies nested vectors, and checks the sums.
impl<T: Value> TryFrom<Vec<Vec<T>>> for MagicSquare<T> {
    type Error = Error;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, Error> {
        Grid::from_rows(rows)?.try_into()
    }
}

impl<T: Value> From<MagicSquare<T>> for Vec<Vec<T>> {
    fn from(square: MagicSquare<T>) -> Self {
        square.to_rows()
    }
}

/// Iterates over the cells in reading order, by value.
impl<T: Value> IntoIterator for MagicSquare<T> {
    type Item = T;
    type IntoIter = alloc::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.grid.into_iter()
    }
}

impl<'a, T: Value> IntoIterator for &'a MagicSquare<T> {
    type Item = &'a T;
    type IntoIter = Cells<'a, T>;

    fn into_iter(self) -> Cells<'a, T> {
        self.iter()
    }
}

impl<T: Value> From<MagicSquare<T>> for Grid<T> {
    fn from(square: MagicSquare<T>) -> Self {
        square.grid
    }
}

impl<T: Value> Deref for MagicSquare<T> {
    type Target = Grid<T>;

    fn deref(&self) -> &Grid<T> {
        &self.grid
    }
}

impl<T: Value> AsRef<Grid<T>> for MagicSquare<T> {
    fn as_ref(&self) -> &Grid<T> {
        &self.grid
    }
}

/// Indexes by `(row, column)`. Panics if the index is out of bounds.
impl<T: Value> Index<(usize, usize)> for MagicSquare<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, place: (usize, usize)) -> &T {
        &self.grid[place]
    }
}

/// Returns a row as a slice. Panics if the index is out of bounds.
impl<T: Value> Index<usize> for MagicSquare<T> {
    type Output = [T];

    #[inline]
    #[track_caller]
    fn index(&self, row: usize) -> &[T] {
        &self.grid[row]
    }
}

/// Writes aligned columns, like a [`Grid`].
impl<T: Value> Display for MagicSquare<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.grid.fmt(f)
    }
}
