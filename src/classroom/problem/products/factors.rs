//! Factoring numbers into primes.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;

use crate::error::Error;
use crate::search::budget::Meter;
use crate::support::modular::is_prime;
use crate::text::Fraction;

/// The largest numerator or denominator that is factored. It needs at most a million divisions.
const MAX_FACTORED: u128 = 1_000_000_000_000;

/// The end of the message for a larger number.
pub(super) const TOO_LARGE: &str = "is above 10¹², the limit for products";

/// The steps that it costs to test whether a number is a prime.
const STEPS_PER_PRIME_TEST: usize = 32;

/// The exponent of each prime in a number. Those of the denominator are negative.
#[derive(Clone, Default)]
pub(super) struct Factors(pub BTreeMap<u64, i64>);

impl Factors {
    pub fn can_factor(number: Fraction) -> bool {
        number.numerator.unsigned_abs().max(number.denominator as u128) <= MAX_FACTORED
    }

    /// Factors the absolute value of a number other than 0.
    pub fn of(number: Fraction, meter: &mut Meter) -> Result<Self, Error> {
        if !Self::can_factor(number) {
            return Err(Error::invalid(format!("{number} {TOO_LARGE}")));
        }
        Self::of_product(number, &BTreeSet::new(), meter)
    }

    /// Factors a stated product. The primes that are `known` from the cells are divided out first, so
    /// it may be as large as the cells make it.
    pub fn of_product(
        number: Fraction,
        known: &BTreeSet<u64>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let mut factors = Self::default();
        for (mut rest, step) in
            [(number.numerator.unsigned_abs(), 1), (number.denominator as u128, -1)]
        {
            for &prime in known {
                factors.divide_out(&mut rest, prime, step);
            }
            if rest > MAX_FACTORED {
                return Err(Error::invalid(format!(
                    "the product {number} has a factor that no clue shares and that is above the limit of 10¹²"
                )));
            }
            while rest > 1 {
                let prime = smallest_prime_factor(rest as u64, meter)?;
                factors.divide_out(&mut rest, prime, step);
            }
        }
        Ok(factors)
    }

    fn divide_out(&mut self, rest: &mut u128, prime: u64, step: i64) {
        while rest.is_multiple_of(prime.into()) {
            *rest /= u128::from(prime);
            *self.0.entry(prime).or_default() += step;
        }
    }

    pub fn exponent(&self, prime: u64) -> i64 {
        self.0.get(&prime).copied().unwrap_or(0)
    }
}

fn smallest_prime_factor(number: u64, meter: &mut Meter) -> Result<u64, Error> {
    meter.set_up(STEPS_PER_PRIME_TEST)?;
    if is_prime(number) {
        return Ok(number);
    }
    let factor = (2..number).find(|&trial| number.is_multiple_of(trial)).unwrap_or(number);
    meter.set_up(factor as usize)?;
    Ok(factor)
}
