//! A square with a chosen line sum.

use alloc::format;
use alloc::string::{String, ToString};

use crate::construction::generate_as;
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::{Budget, Solver};
use crate::square::{MagicSquare, Progression};
use crate::support::order::{cell_count, narrow, normal_sum};

/// Returns a magic square of distinct integers whose lines have the given sum. Every sum is possible at
/// orders of at least 4.
///
/// Write the sum as the [magic constant](crate::magic_constant) + q·n + r, with 0 ≤ r < n. The values
/// are 1..=n², with q added to all of them, and r also added to the n largest. So they span less than
/// n² + n, and they are positive if the sum is at least the magic constant.
///
/// If r is 0, the square is that of [`generate`](crate::generate) with q added. Otherwise the
/// [`Solver`] arranges the values, the same way on every call within one version of this crate.
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is 0 ([`Error::ZeroOrder`]) or 2 ([`Error::NoSuchSquare`]);
/// - the order is above [`Solver::MAX_ORDER`] ([`Error::LimitExceeded`]);
/// - the order is 3 and the sum is not a multiple of 3 ([`Error::InvalidArgument`]);
/// - a value does not fit `i64` ([`Error::CellOverflow`]);
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// let square = magic_square::with_sum(4, 47)?;
/// assert_eq!(square.sum(), 47);
/// assert!(square.iter().all(|cell| (4..=20).contains(cell)));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("total", "target"))]
pub fn with_sum(order: usize, sum: i128) -> Result<MagicSquare<i64>, Error> {
    cell_count(order)?;
    check_limit("the order for a chosen sum", order as u64, Solver::MAX_ORDER as u64)?;
    let (shift, extra) = shift_and_extra(order, sum)?;
    if extra == 0 || order == 2 {
        return generate_as::<i64>(order)?.renumber(Progression::new(1 + i128::from(shift), 1)?);
    }
    if order == 3 {
        return Err(not_a_multiple_of_three(sum, "whole numbers", &|sum| sum.to_string()));
    }
    let solver = Solver::new().pool(numbers_with_sum(order, sum)?).budget(Budget::Unlimited);
    solver.solve(&Puzzle::blank(order)?)?.into_square().ok_or(Error::GaveUp)
}

/// Returns the error for a sum that is impossible at order 3. `cells` says in words what kind of
/// numbers the cells are, and `number` formats a sum for the message.
pub(crate) fn not_a_multiple_of_three(
    sum: i128,
    cells: &str,
    number: &dyn Fn(i128) -> String,
) -> Error {
    let below = sum.saturating_sub(sum.rem_euclid(3));
    let [sum, below, above] = [sum, below, below.saturating_add(3)].map(number);
    Error::invalid(format!(
        "at order 3 the sum is three times the centre, so with {cells} it cannot be {sum}; try {below} or {above}"
    ))
}

/// Returns the values of [`with_sum`], in ascending order.
pub(crate) fn numbers_with_sum(
    order: usize,
    sum: i128,
) -> Result<impl Iterator<Item = i64>, Error> {
    let (shift, extra) = shift_and_extra(order, sum)?;
    let n = order as i64;
    let count = (order * order) as i64;
    Ok((1..=count).map(move |value| value + shift + if value > count - n { extra } else { 0 }))
}

/// Returns the q and r of [`with_sum`]: the amount that is added to all of 1..=n², and the extra amount
/// for the n largest values. Fails unless all resulting values fit `i64`.
fn shift_and_extra(order: usize, sum: i128) -> Result<(i64, i64), Error> {
    let n = order as i128;
    let excess = sum.saturating_sub(normal_sum(order as u64));
    let (shift, extra) = (excess.div_euclid(n), excess.rem_euclid(n));
    narrow::<i64>(shift.saturating_add(n * n + extra))?;
    Ok((narrow(shift)?, extra as i64))
}
