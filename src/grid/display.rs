//! Writing cells in aligned columns.

use core::fmt::{self, Alignment, Display, Formatter, Write};

use super::Grid;
use crate::value::Value;

/// Writes right-aligned columns of equal width, with no newline after the last row.
///
/// The format flags apply to each cell as they would to an integer: minimum width, alignment, fill, `+`
/// and `0`.
///
/// ```
/// let grid = magic_square::Grid::try_from([[1, -2], [30, 4]])?;
/// assert_eq!(format!("{grid:+04}"), "+001 -002\n+030 +004");
/// assert_eq!(format!("{grid:_<}"), "1_ -2\n30 4_");
/// # Ok::<(), magic_square::Error>(())
/// ```
impl<T: Value> Display for Grid<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        aligned(f, self.order, self.bounds(), &|row, column| Some(self.wide(row, column)))
    }
}

/// Returns the number of characters in a number, including its minus sign.
#[inline]
pub(crate) fn width_of(value: i128) -> usize {
    value.unsigned_abs().checked_ilog10().unwrap_or(0) as usize + 1 + usize::from(value < 0)
}

/// Returns the width of the widest number between two bounds.
#[cfg(feature = "text")]
pub(crate) fn cell_width((least, greatest): (i128, i128)) -> usize {
    width_of(least).max(width_of(greatest))
}

/// Writes a square whose values lie within `bounds`, with `.` for a blank.
pub(crate) fn aligned(
    f: &mut Formatter<'_>,
    order: usize,
    bounds: (i128, i128),
    cell: &dyn Fn(usize, usize) -> Option<i128>,
) -> fmt::Result {
    let has_plus = f.sign_plus();
    let len = |value: i128| width_of(value) + usize::from(has_plus && value >= 0);
    let width = len(bounds.0).max(len(bounds.1)).max(f.width().unwrap_or(0));
    for row in 0..order {
        for column in 0..order {
            match (row, column) {
                (0, 0) => {}
                (_, 0) => f.write_str("\n")?,
                _ => f.write_str(" ")?,
            }
            let value = cell(row, column);
            let spare = width.saturating_sub(value.map_or(1, len));
            let zeros = if value.is_some() && f.sign_aware_zero_pad() { spare } else { 0 };
            let before = match f.align() {
                Some(Alignment::Left) => 0,
                Some(Alignment::Center) => (spare - zeros) / 2,
                _ => spare - zeros,
            };
            repeat(f, f.fill(), before)?;
            match value {
                Some(value) => {
                    if value < 0 {
                        f.write_char('-')?;
                    } else if has_plus {
                        f.write_char('+')?;
                    }
                    repeat(f, '0', zeros)?;
                    write!(f, "{}", value.unsigned_abs())?;
                }
                None => f.write_char('.')?,
            }
            repeat(f, f.fill(), spare - zeros - before)?;
        }
    }
    Ok(())
}

fn repeat(f: &mut Formatter<'_>, mark: char, times: usize) -> fmt::Result {
    (0..times).try_for_each(|_| f.write_char(mark))
}
