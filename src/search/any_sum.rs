//! A square with a chosen line sum.

use alloc::format;
use alloc::string::{String, ToString};

use crate::construction::generate_as;
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::{Budget, Solver};
use crate::square::{MagicSquare, Progression};
use crate::support::order::{cell_count, narrow, normal_sum};

/// A square of distinct integers whose lines have this sum, for any sum from order 4.
///
/// Write the sum as the [magic constant](crate::magic_constant) + q·n + r, with 0 ≤ r < n. The
/// values are 1..=n² with q added to all, and r more to the greatest n. So they span less than
/// n² + n, and are positive if the sum is at least the magic constant.
///
/// If r is 0, the square is that of [`generate`](crate::generate) with q added. Otherwise the
/// [`Solver`] arranges the values, the same way on every call within one version of this crate.
///
/// # Errors
///
/// The order is 0, 2 or past [`Solver::MAX_ORDER`], or it is 3 and the sum is no multiple of 3. Or
/// a value does not fit `i64`, or memory is refused.
///
/// ```
/// let square = magic_square::with_sum(4, 47)?;
/// assert_eq!(square.sum(), 47);
/// assert!(square.iter().all(|cell| (4..=20).contains(cell)));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("total", "target"))]
pub fn with_sum(order: usize, sum: i128) -> Result<MagicSquare<i64>, Error> {
    with_sum_in_units(order, sum, &|number| number.to_string())
}

/// As [`with_sum`], with a function that writes the sums in its advice.
pub(crate) fn with_sum_in_units(
    order: usize,
    sum: i128,
    number: &dyn Fn(i128) -> String,
) -> Result<MagicSquare<i64>, Error> {
    let count = cell_count(order)? as i64;
    check_limit("the order for a chosen sum", order as u64, Solver::MAX_ORDER as u64)?;
    let n = order as i128;
    let excess = sum.saturating_sub(normal_sum(order as u64));
    let (lift, rest) = (excess.div_euclid(n), excess.rem_euclid(n) as i64);
    narrow::<i64>(lift.saturating_add(1))?;
    narrow::<i64>(lift + i128::from(count + rest))?;
    let square = if rest == 0 || order == 2 {
        generate_as::<i64>(order)?
    } else if order == 3 {
        let below = sum - i128::from(rest);
        let [sum, below, above] = [sum, below, below + 3].map(number);
        return Err(Error::invalid(format!(
            "at order 3 the sum is three times the centre, so it cannot be {sum}; try {below} or {above}"
        )));
    } else {
        let pool = (1..=count)
            .map(|value| if value > count - order as i64 { value + rest } else { value });
        let solver = Solver::new().pool(pool).budget(Budget::Unlimited);
        solver.solve(&Puzzle::blank(order)?)?.into_square().ok_or(Error::GaveUp)?
    };
    square.renumber(Progression::new(1 + lift, 1)?)
}
