//! Writing a number in its notation.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};

use super::{Fraction, GLYPHS, Mark, Notation};

/// A number, split into the pieces that its notation shows. Each output format joins them in its own
/// way.
pub(crate) struct Spelled {
    pub is_negative: bool,
    /// The digits before any decimal mark or fraction. It is empty for `3/4` and `5/2`.
    pub whole: String,
    pub tail: Tail,
}

/// What follows the whole part of a number.
pub(crate) enum Tail {
    None,
    Decimals { mark: Mark, digits: String },
    Fraction { numerator: String, denominator: u64 },
    Glyph { glyph: char, is_spaced: bool },
}

/// The absolute value of a number in lowest terms. Its numerator may have any length.
pub(super) struct Magnitude<'a> {
    pub numerator: &'a dyn Display,
    pub denominator: u64,
    pub whole: &'a dyn Display,
    pub remainder: u64,
}

impl Fraction {
    /// Formats the number with a decimal point, as JSON and spreadsheets expect. Returns `None` if it is
    /// written as a fraction.
    ///
    /// ```
    /// # #[cfg(feature = "classroom")] {
    /// use magic_square::classroom::Fraction;
    ///
    /// assert_eq!("2,50".parse::<Fraction>()?.to_decimal().unwrap(), "2.50");
    /// assert_eq!("5/2".parse::<Fraction>()?.to_decimal(), None);
    /// # }
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_decimal(self) -> Option<String> {
        let spelled = self.with_decimal_point().spelled();
        spelled.is_decimal().then(|| spelled.to_string())
    }

    /// Returns `true` if the number was written with a decimal comma, as in `2,5`.
    pub fn has_decimal_comma(self) -> bool {
        matches!(self.notation, Notation::Decimal { mark: Mark::Comma, .. })
    }

    pub(crate) fn with_decimal_point(self) -> Self {
        match self.notation {
            Notation::Decimal { places, .. } => {
                self.with_notation(Notation::Decimal { places, mark: Mark::Point })
            }
            _ => self,
        }
    }

    pub(crate) fn spelled(self) -> Spelled {
        self.spell_parts(self.numerator)
    }

    /// Spells `count` divided by this number's denominator, in this number's notation.
    pub(crate) fn spell_parts(self, count: i128) -> Spelled {
        let value = Self::new(count, self.denominator, self.notation);
        let numerator = value.numerator.unsigned_abs();
        let denominator = value.denominator as u64;
        let magnitude = Magnitude {
            numerator: &numerator,
            denominator,
            whole: &(numerator / u128::from(denominator)),
            remainder: (numerator % u128::from(denominator)) as u64,
        };
        self.spell(count < 0, magnitude)
    }

    pub(super) fn spell(self, is_negative: bool, magnitude: Magnitude) -> Spelled {
        let Magnitude { numerator, denominator, whole, remainder } = magnitude;
        let mut whole = whole.to_string();
        if let Notation::Decimal { mark, .. } = self.notation
            && let Some(digits) = decimals(remainder, denominator, self.decimal_places())
        {
            return Spelled { is_negative, whole, tail: Tail::Decimals { mark, digits } };
        }
        if remainder == 0 {
            return Spelled { is_negative, whole, tail: Tail::None };
        }
        let glyph = GLYPHS.iter().find(|&&(_, above, below)| {
            u64::from(above) == remainder && u64::from(below) == denominator
        });
        let tail = match (self.notation, glyph) {
            (Notation::Glyph { is_spaced }, Some(&(glyph, ..))) => Tail::Glyph { glyph, is_spaced },
            (Notation::Glyph { .. } | Notation::Mixed, _) => {
                Tail::Fraction { numerator: remainder.to_string(), denominator }
            }
            _ => {
                whole.clear();
                Tail::Fraction { numerator: numerator.to_string(), denominator }
            }
        };
        if whole == "0" {
            whole.clear();
        }
        Spelled { is_negative, whole, tail }
    }

    /// How many decimal places to write. There are enough for any multiple of this number, so that
    /// the cells of a square line up.
    pub(crate) fn decimal_places(self) -> u8 {
        let written = if let Notation::Decimal { places, .. } = self.notation { places } else { 0 };
        let twos = self.denominator.trailing_zeros() as u8;
        let mut fives = 0;
        let mut rest = self.denominator;
        while rest % 5 == 0 {
            rest /= 5;
            fives += 1;
        }
        written.max(twos).max(fives).max(1)
    }
}

/// Returns the decimal digits of a fraction below 1, or `None` if it needs more than `places` digits.
fn decimals(numerator: u64, denominator: u64, places: u8) -> Option<String> {
    let mut digits = String::new();
    let mut rest = u128::from(numerator);
    for _ in 0..places {
        digits.push(char::from(b'0' + (10 * rest / u128::from(denominator)) as u8));
        rest = 10 * rest % u128::from(denominator);
    }
    (rest == 0).then_some(digits)
}

impl Spelled {
    /// Whether it is a whole number or a decimal, and not a fraction.
    pub fn is_decimal(&self) -> bool {
        matches!(self.tail, Tail::None | Tail::Decimals { .. })
    }

    /// Whether it has a decimal comma that cannot be mistaken for the comma of `1,125`.
    pub fn has_clear_decimal_comma(&self) -> bool {
        match &self.tail {
            Tail::Decimals { mark: Mark::Comma, digits } => {
                digits.len() != 3 || self.whole.len() > 3 || self.whole == "0"
            }
            _ => false,
        }
    }
}

/// The alternate form, `{:#}`, uses the Unicode minus sign (−) instead of a hyphen.
impl Display for Spelled {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_negative {
            f.write_str(if f.alternate() { "−" } else { "-" })?;
        }
        f.write_str(&self.whole)?;
        let gap = if self.whole.is_empty() { "" } else { " " };
        match &self.tail {
            Tail::None => Ok(()),
            Tail::Decimals { mark, digits } => write!(f, "{}{digits}", mark.sign()),
            Tail::Fraction { numerator, denominator } => {
                write!(f, "{gap}{numerator}/{denominator}")
            }
            Tail::Glyph { glyph, is_spaced: true } => write!(f, "{gap}{glyph}"),
            Tail::Glyph { glyph, .. } => write!(f, "{glyph}"),
        }
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.denominator == 1 && self.notation == Notation::Whole {
            return f.pad(&self.numerator.to_string());
        }
        f.pad(&self.spelled().to_string())
    }
}
