//! The list of values that the cells come from.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use num_integer::Integer;

use crate::error::Error;
use crate::search::budget::Meter;
use crate::support::memory;
use crate::support::modular::is_prime;

/// The largest number of values in a pool. It is enough for the largest order.
pub(crate) const MAX_POOL: usize = super::rules::MAX_ORDER * super::rules::MAX_ORDER;

/// The average cost in steps of testing whether a number is prime.
const STEPS_PER_PRIME_TEST: usize = 32;

/// The values of a pool. Ranges are stored compactly, and are expanded only by a search, which charges
/// that work to its budget.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Runs {
    /// Single values, sorted.
    pub listed: Vec<i64>,
    pub ranges: Vec<Run>,
}

/// The values `number * factor + offset`, for every number in a range or only for its primes. All of
/// them fit in `i64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub range: RangeInclusive<i64>,
    pub has_only_primes: bool,
    pub factor: i64,
    pub offset: i64,
}

impl Run {
    /// Returns whether a number from the range is used.
    fn takes(&self, number: i64) -> bool {
        !self.has_only_primes || u64::try_from(number).is_ok_and(is_prime)
    }

    pub fn value(&self, number: i64) -> i64 {
        number.wrapping_mul(self.factor).wrapping_add(self.offset)
    }

    fn contains(&self, value: i64) -> bool {
        let above_offset = i128::from(value) - i128::from(self.offset);
        let (number, rest) = above_offset.div_rem(&self.factor.into());
        rest == 0
            && i64::try_from(number)
                .is_ok_and(|number| self.range.contains(&number) && self.takes(number))
    }
}

impl Runs {
    /// Creates a pool from single values. It reads at most one value more than the limit. That is
    /// enough to reject the pool later, and it also stops an endless iterator.
    pub fn listing(values: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        let mut listed = Vec::new();
        for value in values.into_iter().take(MAX_POOL + 1) {
            memory::push(&mut listed, value)?;
        }
        listed.sort_unstable();
        Ok(Self { listed, ranges: Vec::new() })
    }

    /// Returns how many times a value is in the pool.
    pub fn copies(&self, value: i64) -> usize {
        let listed = self.listed.partition_point(|&other| other <= value)
            - self.listed.partition_point(|&other| other < value);
        listed + self.ranges.iter().filter(|run| run.contains(value)).count()
    }

    /// Returns the values, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = i64> {
        let in_ranges = self.ranges.iter().flat_map(|run| {
            run.range.clone().filter(|&number| run.takes(number)).map(|number| run.value(number))
        });
        self.listed.iter().copied().chain(in_ranges)
    }

    /// Returns all the values, sorted.
    pub fn values(&self, meter: &mut Meter) -> Result<Vec<i64>, Error> {
        let mut values = super::model::metered_copy(&self.listed, meter)?;
        for run in &self.ranges {
            for number in run.range.clone() {
                meter.set_up(if run.has_only_primes { STEPS_PER_PRIME_TEST } else { 1 })?;
                if run.takes(number) {
                    memory::push(&mut values, run.value(number))?;
                }
            }
        }
        values.sort_unstable();
        Ok(values)
    }
}
