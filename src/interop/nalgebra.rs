//! Conversions to and from `nalgebra` 0.35.

use nalgebra::{DMatrix, Dim, Matrix, RawStorage};
use num_traits::float::FloatCore;

use super::floats::from_floats;
use crate::error::Error;
use crate::grid::convert::to_float;
use crate::grid::{Grid, square_order};
use crate::square::MagicSquare;
use crate::value::Value;

impl<T: Value> Grid<T> {
    /// Returns a copy with cells of type `f64` or `f32`.
    ///
    /// Values whose magnitude is above 2⁵³ (for `f64`) or 2²⁴ (for `f32`) are rounded. To keep the
    /// integers, use `From` instead.
    ///
    /// ```
    /// let matrix = magic_square::generate(3)?.to_dmatrix::<f64>();
    /// assert_eq!((matrix[(0, 1)], matrix.trace()), (1.0, 15.0));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_dmatrix<F: FloatCore + nalgebra::Scalar>(&self) -> DMatrix<F> {
        let n = self.order();
        DMatrix::from_iterator(n, n, self.transpose().iter().map(|&cell| to_float(cell)))
    }
}

/// Reuses the allocation. Each cell keeps its row and column, although the matrix is stored column by
/// column.
impl<T: Value> From<Grid<T>> for DMatrix<T> {
    fn from(grid: Grid<T>) -> Self {
        let n = grid.order();
        let mut matrix = Self::from_vec(n, n, grid.into_vec());
        matrix.transpose_mut();
        matrix
    }
}

/// Converts in the same way as a [`Grid`].
///
/// ```
/// let matrix = nalgebra::DMatrix::from(magic_square::generate(3)?);
/// assert_eq!(matrix[(0, 1)], 1);
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value> From<MagicSquare<T>> for DMatrix<T> {
    fn from(square: MagicSquare<T>) -> Self {
        square.into_grid().into()
    }
}

/// Copies a matrix or a view, of fixed or dynamic size, and fails unless it is square.
impl<T: Value, R: Dim, C: Dim, S: RawStorage<T, R, C>> TryFrom<Matrix<T, R, C, S>> for Grid<T> {
    type Error = Error;

    fn try_from(matrix: Matrix<T, R, C, S>) -> Result<Self, Error> {
        Self::from_fn(square_order(matrix.nrows(), matrix.ncols())?, |r, c| matrix[(r, c)])
    }
}

/// Copies a matrix or a view, of fixed or dynamic size, and fails unless it is magic.
impl<T: Value, R: Dim, C: Dim, S: RawStorage<T, R, C>> TryFrom<Matrix<T, R, C, S>>
    for MagicSquare<T>
{
    type Error = Error;

    fn try_from(matrix: Matrix<T, R, C, S>) -> Result<Self, Error> {
        Grid::try_from(matrix)?.try_into()
    }
}

/// Fails unless the matrix is square and every cell is exactly an integer that fits in `T`.
///
/// ```
/// use magic_square::{Grid, generate};
///
/// let matrix = generate(3)?.to_dmatrix::<f64>();
/// assert!(Grid::<i32>::try_from(&matrix * 2.0)?.is_magic());
/// assert!(Grid::<i32>::try_from(matrix / 2.0).is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value> TryFrom<DMatrix<f64>> for Grid<T> {
    type Error = Error;

    fn try_from(matrix: DMatrix<f64>) -> Result<Self, Error> {
        from_floats(matrix.nrows(), matrix.ncols(), |row, column| matrix[(row, column)])
    }
}
