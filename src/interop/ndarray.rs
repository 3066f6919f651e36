//! Conversions to and from `ndarray` 0.17.

use ndarray::{Array2, ArrayBase, Data, Ix2, OwnedRepr};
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
    /// let matrix = magic_square::generate(3)?.to_array2::<f64>();
    /// assert_eq!((matrix[(0, 1)], matrix.diag().sum()), (1.0, 15.0));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_array2<F: FloatCore>(&self) -> Array2<F> {
        let n = self.order();
        Array2::from_shape_fn((n, n), |place| to_float(self[place]))
    }
}

/// Moves the cells, without copying them.
impl<T: Value> From<Grid<T>> for Array2<T> {
    fn from(grid: Grid<T>) -> Self {
        let n = grid.order();
        Self::from_shape_vec((n, n), grid.into_vec()).expect("a grid has n² cells")
    }
}

/// Moves the cells, without copying them.
///
/// ```
/// let array = ndarray::Array2::from(magic_square::generate(3)?);
/// assert_eq!(array[(0, 1)], 1);
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value> From<MagicSquare<T>> for Array2<T> {
    fn from(square: MagicSquare<T>) -> Self {
        square.into_grid().into()
    }
}

/// Copies an array or a view of any memory layout, and fails unless it is square.
///
/// ```
/// let array = ndarray::array![[8, 1, 6], [3, 5, 7], [4, 9, 2]];
/// assert!(magic_square::Grid::try_from(&array)?.is_magic());
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value, S: Data<Elem = T>> TryFrom<&ArrayBase<S, Ix2>> for Grid<T> {
    type Error = Error;

    fn try_from(array: &ArrayBase<S, Ix2>) -> Result<Self, Error> {
        Self::from_fn(square_order(array.nrows(), array.ncols())?, |r, c| array[(r, c)])
    }
}

/// Converts in the same way as a borrowed array.
impl<T: Value, S: Data<Elem = T>> TryFrom<ArrayBase<S, Ix2, T>> for Grid<T> {
    type Error = Error;

    fn try_from(array: ArrayBase<S, Ix2>) -> Result<Self, Error> {
        Self::try_from(&array)
    }
}

/// Copies an array or a view of any memory layout, and fails unless it is magic.
impl<T: Value, S: Data<Elem = T>> TryFrom<&ArrayBase<S, Ix2>> for MagicSquare<T> {
    type Error = Error;

    fn try_from(array: &ArrayBase<S, Ix2>) -> Result<Self, Error> {
        Grid::try_from(array)?.try_into()
    }
}

/// Converts in the same way as a borrowed array.
impl<T: Value, S: Data<Elem = T>> TryFrom<ArrayBase<S, Ix2>> for MagicSquare<T> {
    type Error = Error;

    fn try_from(array: ArrayBase<S, Ix2>) -> Result<Self, Error> {
        Self::try_from(&array)
    }
}

/// Fails unless the array is square and every cell is exactly an integer that fits in `T`.
///
/// ```
/// use magic_square::Grid;
///
/// assert_eq!(Grid::<u8>::try_from(ndarray::array![[1.0, 2.0], [3.0, 4.0]])?[(1, 0)], 3);
/// assert!(Grid::<u8>::try_from(ndarray::array![[1.5]]).is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value> TryFrom<ArrayBase<OwnedRepr<f64>, Ix2, f64>> for Grid<T> {
    type Error = Error;

    fn try_from(array: Array2<f64>) -> Result<Self, Error> {
        from_floats(array.nrows(), array.ncols(), |row, column| array[(row, column)])
    }
}
