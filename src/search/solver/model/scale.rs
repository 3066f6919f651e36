//! Making the values of a puzzle small.

use crate::error::{Error, check_limit};

/// Keeps line sums well within `i64`.
const MAX_SPAN: u64 = 1 << 40;

/// Reduces values so that the least is 0 and they share no factor. That changes no property that
/// the solver takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    least: i64,
    step: u64,
}

impl Scale {
    /// The scale of some sorted values.
    pub fn of(values: &[i64]) -> Result<Self, Error> {
        let (least, step) = (values[0], common_step(values));
        let span = values[values.len() - 1].abs_diff(least) / step;
        check_limit("the range of the pool, divided by its common step,", span, MAX_SPAN)?;
        Ok(Self { least, step })
    }

    pub fn reduce(self, value: i64) -> i64 {
        let above_least = value.abs_diff(self.least);
        // Most values need no division, which is slow.
        (if self.step > 1 { above_least / self.step } else { above_least }) as i64
    }

    pub fn restore(self, reduced: i64) -> i64 {
        self.least.wrapping_add_unsigned(reduced as u64 * self.step)
    }

    /// The reduced form of a sum of `count` values, unless no such values can have it.
    pub fn reduce_sum(self, sum: i128, count: usize) -> Option<i64> {
        quotient(sum.checked_sub(count as i128 * i128::from(self.least))?, self.step.into())
    }
}

/// The quotient, if it is whole and fits.
pub(super) fn quotient(dividend: i128, divisor: i128) -> Option<i64> {
    i64::try_from(dividend / divisor).ok().filter(|_| dividend % divisor == 0)
}

/// The greatest common divisor of the differences of some values, or 1 if they are all equal.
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
