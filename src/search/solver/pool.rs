//! The list of values that the cells come from.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::error::Error;
use crate::search::budget::Meter;
use crate::support::memory;
use crate::support::modular::is_prime;

/// The most values in a pool, which is enough for the largest order.
pub(crate) const MAX_POOL: usize = super::rules::MAX_ORDER * super::rules::MAX_ORDER;

/// The steps that it costs to test a number for a prime, on average.
const STEPS_PER_PRIME_TEST: usize = 32;

/// The values of a pool, as runs that are written out only when a search pays for that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Runs {
    /// Single values.
    pub listed: Vec<i64>,
    pub ranges: Vec<Run>,
}

/// The numbers of a range, or its primes, each times a factor. The products fit `i64`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub range: RangeInclusive<i64>,
    pub has_only_primes: bool,
    pub factor: i64,
}

impl Runs {
    /// Takes no more than one value past the limit, which is enough to be refused.
    pub fn listing(values: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        let mut listed = Vec::new();
        for value in values.into_iter().take(MAX_POOL + 1) {
            memory::push(&mut listed, value)?;
        }
        listed.sort_unstable();
        Ok(Self { listed, ranges: Vec::new() })
    }

    #[cfg(feature = "classroom")]
    pub fn contains(&self, value: i64) -> bool {
        let has = |run: &Run| {
            let number = value / run.factor;
            value % run.factor == 0
                && run.range.contains(&number)
                && (!run.has_only_primes || u64::try_from(number).is_ok_and(is_prime))
        };
        self.listed.contains(&value) || self.ranges.iter().any(has)
    }

    /// All the values, sorted.
    pub fn values(&self, meter: &mut Meter) -> Result<Vec<i64>, Error> {
        let mut values = super::model::metered_copy(&self.listed, meter)?;
        for Run { range, has_only_primes, factor } in &self.ranges {
            for number in range.clone() {
                meter.set_up(if *has_only_primes { STEPS_PER_PRIME_TEST } else { 1 })?;
                if !has_only_primes || u64::try_from(number).is_ok_and(is_prime) {
                    memory::push(&mut values, number * factor)?;
                }
            }
        }
        values.sort_unstable();
        Ok(values)
    }
}
