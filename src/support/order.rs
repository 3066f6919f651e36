//! Limits and quantities that depend only on the order.

use crate::error::{Error, check_limit};
use crate::value::Value;

/// The largest supported order, 2³² − 1. It is the largest n for which n² fits in a `u64`.
pub const MAX_ORDER: usize = u32::MAX as usize;

/// Returns the line sum of a normal magic square, n(n² + 1)/2.
///
/// Returns `None` if the order is 0 or above [`MAX_ORDER`]. The result is an `i128` because it no longer
/// fits in a `u32` at order 2,048, or in a `u64` at order 3,329,022.
///
/// ```
/// assert_eq!(magic_square::magic_constant(3), Some(15));
/// assert_eq!(magic_square::magic_constant(0), None);
/// ```
#[doc(alias("magic sum", "幻和"))]
#[inline]
pub const fn magic_constant(order: usize) -> Option<i128> {
    match order {
        1..=MAX_ORDER => Some(normal_sum(order as u64)),
        _ => None,
    }
}

/// Returns the magic constant of an order that is known to be in range.
#[inline]
pub(crate) const fn normal_sum(n: u64) -> i128 {
    (n as u128 * (n * n + 1) as u128 / 2) as i128
}

/// Returns n², or an error if the order is 0 or above [`MAX_ORDER`].
#[inline]
pub(crate) fn cell_count(order: usize) -> Result<u64, Error> {
    if order == 0 {
        return Err(Error::ZeroOrder);
    }
    check_limit("the order", order as u64, MAX_ORDER as u64)?;
    Ok(order as u64 * order as u64)
}

/// Like [`cell_count`], but also checks that the values 1..=n² fit in `T`.
#[inline]
pub(crate) fn cell_count_as<T: Value>(order: usize) -> Result<u64, Error> {
    let count = cell_count(order)?;
    narrow::<T>(count.into())?;
    Ok(count)
}

/// Returns [`Error::WrongLength`] if the length is not the expected one.
#[inline]
pub(crate) fn check_length(expected: u64, found: usize) -> Result<(), Error> {
    if found as u64 == expected { Ok(()) } else { Err(Error::WrongLength { expected, found }) }
}

/// Converts a value to a cell type. If it does not fit, the error names a type that is wide enough.
#[inline]
pub(crate) fn narrow<T: Value>(value: i128) -> Result<T, Error> {
    T::from(value).ok_or_else(|| Error::overflow::<T>(value))
}
