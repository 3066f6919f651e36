//! What follows from the order alone.

use crate::error::{Error, check_limit};
use crate::value::Value;

/// The largest order, 2³² − 1: the last whose n² fits a `u64`.
pub const MAX_ORDER: usize = u32::MAX as usize;

/// The line sum of a normal magic square, n(n² + 1)/2.
///
/// Gives `None` for order 0 and past [`MAX_ORDER`]. The result is an `i128` because it passes
/// `u32` at order 2,048 and `u64` at order 3,329,022.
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

/// The magic constant of an order that is known to be in range.
#[inline]
pub(crate) const fn normal_sum(n: u64) -> i128 {
    (n as u128 * (n * n + 1) as u128 / 2) as i128
}

/// Gives n², or refuses an order that no square can have.
#[inline]
pub(crate) fn cell_count(order: usize) -> Result<u64, Error> {
    if order == 0 {
        return Err(Error::ZeroOrder);
    }
    check_limit("the order", order as u64, MAX_ORDER as u64)?;
    Ok(order as u64 * order as u64)
}

/// Gives n², or refuses an order whose values 1..=n² do not fit `T`.
#[inline]
pub(crate) fn cell_count_as<T: Value>(order: usize) -> Result<u64, Error> {
    let count = cell_count(order)?;
    narrow::<T>(count.into())?;
    Ok(count)
}

/// Refuses a length other than the expected one.
#[inline]
pub(crate) fn check_length(expected: u64, found: usize) -> Result<(), Error> {
    if found as u64 == expected { Ok(()) } else { Err(Error::WrongLength { expected, found }) }
}

/// Converts to a cell type, or names the type that would do.
#[inline]
pub(crate) fn narrow<T: Value>(value: i128) -> Result<T, Error> {
    T::from(value).ok_or_else(|| Error::overflow::<T>(value))
}
