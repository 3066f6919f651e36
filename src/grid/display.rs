//! Cells in aligned columns.

use core::fmt::{self, Display, Formatter};

use super::Grid;
use crate::value::Value;

/// Right-aligned columns of one width, with no line end after the last row.
///
/// A width, as in `{:4}`, sets the least width of a cell.
impl<T: Value> Display for Grid<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        aligned(f, self.order, self.bounds(), |row, column| Some(self.wide(row, column)))
    }
}

/// The characters in a number, its sign included.
#[inline]
pub(crate) fn width_of(value: i128) -> usize {
    value.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1 + usize::from(value < 0)
}

/// The width of the widest number between two bounds.
pub(crate) fn cell_width((least, greatest): (i128, i128)) -> usize {
    width_of(least).max(width_of(greatest))
}

/// Writes a square whose values lie within `bounds`, with `.` for a blank.
pub(crate) fn aligned(
    f: &mut Formatter<'_>,
    order: usize,
    bounds: (i128, i128),
    cell: impl Fn(usize, usize) -> Option<i128>,
) -> fmt::Result {
    let width = cell_width(bounds).max(f.width().unwrap_or(0));
    for row in 0..order {
        for column in 0..order {
            match (row, column) {
                (0, 0) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            match cell(row, column) {
                Some(value) => write!(f, "{value:width$}")?,
                None => write!(f, "{:>width$}", ".")?,
            }
        }
    }
    Ok(())
}
