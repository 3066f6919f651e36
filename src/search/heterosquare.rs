//! Squares whose line sums all differ.

use alloc::vec::Vec;

use super::random::steered;
use crate::construction::methods::reach::{Orders, Reach};
use crate::error::Error;
use crate::grid::Grid;
use crate::support::order::cell_count_as;
use crate::verify::Property;

/// A grid of 1..=n² whose 2n + 2 line sums all differ, for every order from 3.
///
/// It is found by the search behind [`random`](crate::random), at the same cost, and is the same
/// on every call within one version of this crate. (The spiral rule that is often quoted repeats a
/// sum at orders 7, 9 and 15.)
///
/// # Errors
///
/// The order is below 3, n² does not fit a `u32`, or memory is refused.
///
/// # Examples
///
/// ```
/// assert!(magic_square::heterosquare(7)?.has(magic_square::Property::Heterosquare));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias = "反幻方")]
pub fn heterosquare(order: usize) -> Result<Grid, Error> {
    let (name, kind) = ("heterosquare", Property::Heterosquare);
    Orders { name, kind, needs: "an order of at least 3", reaches: |n| n >= 3 }.check(order)?;
    with_diagonals(order, |n| [n + 2, 2 * n + 1])
}

/// A grid of 1..=n² whose 2n + 2 line sums are consecutive integers, for every order from 4.
///
/// It is found by the search behind [`random`](crate::random), at the same cost, and is the same
/// on every call within one version of this crate.
///
/// # Errors
///
/// The order is below 4, n² does not fit a `u32`, or memory is refused.
///
/// # Examples
///
/// ```
/// assert!(magic_square::antimagic(5)?.has(magic_square::Property::Antimagic));
/// # Ok::<(), magic_square::Error>(())
/// ```
pub fn antimagic(order: usize) -> Result<Grid, Error> {
    let (name, kind) = ("antimagic", Property::Antimagic);
    Orders { name, kind, needs: "an order of at least 4", reaches: |n| n >= 4 }.check(order)?;
    with_diagonals(order, |n| [n + 1, 0])
}

/// The rows and columns miss the magic constant by ±1, …, ±n, and the diagonals as given.
fn with_diagonals(order: usize, diagonals: fn(i64) -> [i64; 2]) -> Result<Grid, Error> {
    cell_count_as::<u32>(order)?;
    let n = order as i64;
    // The rows' offsets must cancel, and so must the columns': in pairs, and one three if n is odd.
    let (mut rows, mut columns): (Vec<i64>, Vec<i64>) = Default::default();
    if n % 2 == 1 {
        rows.extend([1, 2, -3]);
        columns.extend([-1, -2, 3]);
    }
    let (first, pairs) = (rows.len() as i64 + 1, (n - rows.len() as i64) / 2);
    let (lower, upper) = (first..first + pairs, first + pairs..=n);
    rows.extend(lower.flat_map(|k| [k, -k]));
    // Nested, not side by side like the rows: at order 4, that would fail on parity.
    columns.extend(upper.clone().chain(upper.rev().map(|k| -k)));
    let offsets = [rows, columns, diagonals(n).into()].concat();
    Ok(Grid::from_parts(order, steered(order, 0, offsets)?))
}
