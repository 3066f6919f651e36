//! Mapping the values of a puzzle to small integers.

use crate::error::{Error, check_limit};

/// The largest reduced value. It keeps line sums well within the range of `i64`.
const MAX_SPAN: u64 = 1 << 40;

/// The map from a value to its *reduced* form, `(value - smallest) / step`.
///
/// The smallest reduced value is 0, and the reduced values have no common factor. For example, 10, 15
/// and 25 become 0, 1 and 3. Every property that the solver supports is preserved when all cells are
/// shifted by the same amount or multiplied by the same factor. So the reduced puzzle has the same
/// solutions as the original.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    smallest: i64,
    step: u64,
}

impl Scale {
    /// Returns the scale for a sorted list of values.
    pub fn of(values: &[i64]) -> Result<Self, Error> {
        let smallest = values[0];
        let step = common_step(values);
        let span = values[values.len() - 1].abs_diff(smallest) / step;
        check_limit("the range of the pool, divided by its common step,", span, MAX_SPAN)?;
        Ok(Self { smallest, step })
    }

    pub fn reduce(self, value: i64) -> i64 {
        let above_smallest = value.abs_diff(self.smallest);
        // Division is slow, and the step is usually 1.
        (if self.step > 1 { above_smallest / self.step } else { above_smallest }) as i64
    }

    pub fn restore(self, reduced: i64) -> i64 {
        self.smallest.wrapping_add_unsigned(reduced as u64 * self.step)
    }

    /// Reduces a sum of `count` values. Returns `None` if the result is not an integer or does not fit
    /// in `i64`, because no such values can then have this sum.
    pub fn reduce_sum(self, sum: i128, count: usize) -> Option<i64> {
        let shifted = sum.checked_sub(count as i128 * i128::from(self.smallest))?;
        exact_quotient(shifted, self.step.into())
    }
}

/// Returns the quotient, if the division has no remainder and the result fits in `i64`.
pub(super) fn exact_quotient(dividend: i128, divisor: i128) -> Option<i64> {
    if dividend % divisor != 0 {
        return None;
    }
    i64::try_from(dividend / divisor).ok()
}

/// Returns the greatest common divisor of the differences between the values, or 1 if they are all
/// equal.
fn common_step(values: &[i64]) -> u64 {
    let mut step = 0;
    for value in values {
        let difference = value.abs_diff(values[0]);
        if !difference.is_multiple_of(step) {
            step = num_integer::gcd(step, difference);
        }
        if step == 1 {
            break;
        }
    }
    step.max(1)
}
