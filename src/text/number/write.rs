//! Writing a number in its notation.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::{Fraction, GLYPHS, Notation};

/// A number's size, in the parts that the notations show. They may be integers of any length.
struct Parts<'a> {
    /// The numerator in lowest terms.
    above: &'a dyn Display,
    below: u64,
    whole: &'a dyn Display,
    rest: u64,
}

impl Fraction {
    /// A multiple of this number, exactly and in its notation.
    ///
    /// Fractions are in lowest terms. A decimal that would never end is written as a fraction.
    #[cfg(feature = "classroom")]
    pub fn format_multiple(self, count: i128) -> String {
        match self.numerator.checked_mul(count) {
            Some(product) => self.format_parts_of(product),
            None => self.format_big(num_bigint::BigInt::from(self.numerator) * count),
        }
    }

    /// Any number of parts of this one's denominator.
    #[cfg(feature = "classroom")]
    pub(crate) fn format_big(self, count: num_bigint::BigInt) -> String {
        use num_integer::Integer;

        let low = |number: &num_bigint::BigUint| number.iter_u64_digits().next().unwrap_or(0);
        let common = low(&count.magnitude().gcd(&self.denominator.unsigned_abs().into()));
        let (above, below) = (count.magnitude() / common, self.denominator as u64 / common);
        let (whole, rest) = (&above / below, low(&(&above % below)));
        let is_negative = count.sign() == num_bigint::Sign::Minus;
        self.spell(is_negative, Parts { above: &above, below, whole: &whole, rest })
    }

    /// A multiple for people to read, with a true minus sign.
    #[cfg(feature = "classroom")]
    pub(crate) fn typeset(self, count: i128) -> String {
        self.format_multiple(count).replace('-', "−")
    }

    /// So many parts of this number's denominator, in its notation.
    pub(crate) fn format_parts_of(self, count: i128) -> String {
        if (self.denominator, self.notation) == (1, Notation::Whole) {
            return count.to_string();
        }
        let value = Self::new(count, self.denominator, self.notation);
        let (above, below) = (value.numerator.unsigned_abs(), value.denominator as u64);
        let (whole, rest) = (above / u128::from(below), (above % u128::from(below)) as u64);
        self.spell(count < 0, Parts { above: &above, below, whole: &whole, rest })
    }

    fn spell(self, is_negative: bool, Parts { above, below, whole, rest }: Parts) -> String {
        let sign = if is_negative { "-" } else { "" };
        if let Notation::Decimal { places, mark } = self.notation
            && let Some(decimals) = self.decimals(rest, below, places)
        {
            return format!("{sign}{whole}{}{decimals}", mark.sign());
        }
        if rest == 0 {
            return format!("{sign}{whole}");
        }
        let glyph = GLYPHS.iter().find(|glyph| (glyph.1.into(), glyph.2.into()) == (rest, below));
        let (gap, part) = match (self.notation, glyph) {
            (Notation::Glyph { is_spaced }, Some((glyph, ..))) => {
                (if is_spaced { " " } else { "" }, glyph.to_string())
            }
            (Notation::Glyph { .. } | Notation::Mixed, _) => (" ", format!("{rest}/{below}")),
            _ => return format!("{sign}{above}/{below}"),
        };
        match whole.to_string().as_str() {
            "0" => format!("{sign}{part}"),
            whole => format!("{sign}{whole}{gap}{part}"),
        }
    }

    /// The decimals of a proper fraction, if they end. There are as many as any multiple of this
    /// number needs, so that a square's cells line up.
    fn decimals(self, rest: u64, below: u64, least_places: u8) -> Option<String> {
        let twos = self.denominator.trailing_zeros();
        let fives =
            (1..).take_while(|&k| 5_i64.checked_pow(k).is_some_and(|p| self.denominator % p == 0));
        let places = twos.max(fives.count() as u32).max(least_places.into()).max(1);
        let (mut text, mut rest) = (String::new(), u128::from(rest));
        for _ in 0..places {
            text.push(char::from(b'0' + (10 * rest / u128::from(below)) as u8));
            rest = 10 * rest % u128::from(below);
        }
        (rest == 0).then_some(text)
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.format_parts_of(self.numerator))
    }
}
