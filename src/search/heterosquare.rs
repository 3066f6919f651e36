//! Squares whose line sums all differ.

use alloc::vec::Vec;

use super::random::steered;
use crate::construction::methods::reach::{Orders, Reach};
use crate::error::Error;
use crate::grid::Grid;
use crate::support::order::cell_count_as;
use crate::verify::Property;

/// Returns a grid of 1..=n² whose 2n + 2 line sums are all different. Every order of at least 3 works.
///
/// It is found by the search behind [`random`](crate::random), at the same cost, and is the same
/// on every call within one version of this crate. (The spiral rule that is often quoted repeats a
/// sum at orders 7, 9 and 15.)
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is below 3;
/// - n² does not fit a `u32`;
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// assert!(magic_square::heterosquare(7)?.has(magic_square::Property::Heterosquare));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias = "反幻方")]
pub fn heterosquare(order: usize) -> Result<Grid, Error> {
    let orders = Orders {
        name: "heterosquare",
        kind: Property::Heterosquare,
        needs: "an order of at least 3",
        reaches: |n| n >= 3,
    };
    orders.check(order)?;
    with_diagonals(order, |n| [n + 2, 2 * n + 1])
}

/// Returns a grid of 1..=n² whose 2n + 2 line sums are consecutive integers. Every order of at least 4
/// works.
///
/// It is found by the search behind [`random`](crate::random), at the same cost, and is the same
/// on every call within one version of this crate.
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is below 4;
/// - n² does not fit a `u32`;
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// assert!(magic_square::antimagic(5)?.has(magic_square::Property::Antimagic));
/// # Ok::<(), magic_square::Error>(())
/// ```
pub fn antimagic(order: usize) -> Result<Grid, Error> {
    let orders = Orders {
        name: "antimagic",
        kind: Property::Antimagic,
        needs: "an order of at least 4",
        reaches: |n| n >= 4,
    };
    orders.check(order)?;
    with_diagonals(order, |n| [n + 1, 0])
}

/// Finds a grid whose row and column sums differ from the magic constant by the offsets ±1, …, ±n.
/// `diagonals` returns the offsets of the two diagonals for the order n.
fn with_diagonals(order: usize, diagonals: fn(i64) -> [i64; 2]) -> Result<Grid, Error> {
    cell_count_as::<u32>(order)?;
    let n = order as i64;
    // The rows together contain every value, so their offsets must add up to 0. The same holds for the
    // columns. So the offsets come in pairs k and −k, after one group of three if n is odd.
    let mut rows: Vec<i64> = Vec::new();
    let mut columns: Vec<i64> = Vec::new();
    if n % 2 == 1 {
        rows.extend([1, 2, -3]);
        columns.extend([-1, -2, 3]);
    }
    let first = rows.len() as i64 + 1;
    let pairs = (n - rows.len() as i64) / 2;
    for k in first..first + pairs {
        rows.extend([k, -k]);
    }
    let upper = first + pairs..=n;
    // The pairs of the columns are nested, as in 3, 4, −4, −3. If they were side by side like those of
    // the rows, parity would make order 4 impossible.
    columns.extend(upper.clone().chain(upper.rev().map(|k| -k)));
    let offsets = [rows, columns, diagonals(n).into()].concat();
    Ok(Grid::from_parts(order, steered(order, 0, offsets)?))
}
