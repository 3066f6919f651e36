//! Reading a matrix of floats exactly, for both `ndarray` and `nalgebra`.

use alloc::format;

use crate::error::Error;
use crate::grid::{Grid, square_order};
use crate::support::memory;
use crate::support::order::narrow;
use crate::value::Value;

/// Builds a grid from a matrix of floats. Each float must be an exact integer that fits in `T`.
pub(super) fn from_floats<T: Value>(
    rows: usize,
    columns: usize,
    float: impl Fn(usize, usize) -> f64,
) -> Result<Grid<T>, Error> {
    let order = square_order(rows, columns)?;
    let mut cells = memory::with_capacity((order * order) as u64)?;
    for row in 0..order {
        for column in 0..order {
            let value = float(row, column);
            // The cast truncates and saturates, so only an integer in the range of `i128` converts back
            // to the same float. The exception is 2¹²⁷, which saturates to `i128::MAX`.
            let whole = value as i128;
            if whole as f64 != value || whole == i128::MAX {
                return Err(Error::invalid(format!(
                    "row {}, column {} is {value:?}, which is not an integer of at most 64 bits",
                    row + 1,
                    column + 1
                )));
            }
            cells.push(narrow(whole)?);
        }
    }
    Ok(Grid::from_parts(order, cells))
}
