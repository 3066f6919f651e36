//! Multiples of a unit, which may be too large for a [`Fraction`].

use alloc::format;
use alloc::string::{String, ToString};

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;

use super::write::{Magnitude, Spelled};
use super::{Fraction, Notation};
use crate::error::Error;

impl Fraction {
    /// Formats `count` times this number, exactly and in this number's notation.
    ///
    /// Fractions are in lowest terms. A decimal that would never end is written as a fraction.
    pub fn format_multiple(self, count: i128) -> String {
        if self.is_plain_one() { count.to_string() } else { self.spell_multiple(count).to_string() }
    }

    /// Formats a multiple for people to read, with the Unicode minus sign (−) instead of a hyphen.
    pub(crate) fn typeset(self, count: i128) -> String {
        format!("{:#}", self.spell_multiple(count))
    }

    pub(crate) fn spell_multiple(self, count: i128) -> Spelled {
        match self.numerator.checked_mul(count) {
            Some(product) => self.spell_parts(product),
            None => self.spell_large_parts(&(BigInt::from(self.numerator) * count)),
        }
    }

    /// Like [`spell_parts`](Self::spell_parts), for a count of any size.
    pub(crate) fn spell_large_parts(self, count: &BigInt) -> Spelled {
        let low_bits = |number: &BigUint| number.iter_u64_digits().next().unwrap_or(0);
        let common = low_bits(&count.magnitude().gcd(&self.denominator.unsigned_abs().into()));
        let numerator = count.magnitude() / common;
        let denominator = self.denominator as u64 / common;
        let magnitude = Magnitude {
            numerator: &numerator,
            denominator,
            whole: &(&numerator / denominator),
            remainder: low_bits(&(&numerator % denominator)),
        };
        self.spell(count.sign() == Sign::Minus, magnitude)
    }

    /// Returns `count` times this number. Printing the result gives the same text as
    /// [`format_multiple`](Self::format_multiple).
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if the numerator of the result does not fit `i128`.
    pub fn multiple(self, count: i128) -> Result<Self, Error> {
        let multiple = self.times(count.into()).ok_or_else(|| self.too_large())?;
        Ok(multiple.with_notation(self.notation_of_multiples()))
    }

    pub(crate) fn notation_of_multiples(self) -> Notation {
        match self.notation {
            Notation::Decimal { mark, .. } => {
                Notation::Decimal { places: self.decimal_places(), mark }
            }
            notation => notation,
        }
    }
}
