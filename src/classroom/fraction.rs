//! An exact number that remembers how it was written.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::error::Error;

/// The longest number, as for a [`Reader`](crate::Reader).
const MAX_LENGTH: usize = 128;

/// The fractions that are one character, as numerator and denominator.
#[rustfmt::skip]
const GLYPHS: [(char, u8, u8); 18] = [
    ('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5),
    ('⅖', 2, 5), ('⅗', 3, 5), ('⅘', 4, 5), ('⅙', 1, 6), ('⅚', 5, 6), ('⅐', 1, 7),
    ('⅛', 1, 8), ('⅜', 3, 8), ('⅝', 5, 8), ('⅞', 7, 8), ('⅑', 1, 9), ('⅒', 1, 10),
];

/// An exact number in the notation that it was written in: `3`, `0.25`, `3/4`, `2 1/2` or `2 ½`.
///
/// It serves as the unit that integer cells count, or as a sum. Two fractions are equal if they have
/// the same value and the same notation. The numerator fits `i128`, and the denominator `i64`.
///
/// ```
/// use magic_square::classroom::Fraction;
///
/// assert_eq!("0.1".parse::<Fraction>()?.format_multiple(15), "1.5");
/// assert_eq!("1/4".parse::<Fraction>()?.format_multiple(10), "5/2");
/// assert_eq!("2 ½".parse::<Fraction>()?.in_units("0.25".parse()?), Some(10));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    // In lowest terms, with a positive denominator.
    pub(super) numerator: i128,
    pub(super) denominator: i64,
    pub(super) notation: Notation,
}

/// Where a square mixes notations, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Notation {
    Whole,
    /// `2.50` or `2,50`.
    Decimal {
        places: u32,
        mark: char,
    },
    /// `5/2`.
    Improper,
    /// `2 1/2`.
    Mixed,
    /// `2½` or `2 ½`.
    Glyph {
        is_spaced: bool,
    },
}

/// Why a text is no fraction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    NoNumber,
    ZeroDenominator,
    TooLong,
}

impl Flaw {
    pub fn message(self, text: &str) -> String {
        let cause = match self {
            Self::NoNumber => "is no number such as 3, 0.25, 3/4 or 2 1/2",
            Self::ZeroDenominator => "divides by zero",
            Self::TooLong => "has too many digits to be worked with exactly",
        };
        format!("'{}' {cause}", text.escape_debug())
    }
}

impl Fraction {
    /// The unit of whole numbers.
    pub const ONE: Self = Self { numerator: 1, denominator: 1, notation: Notation::Whole };

    /// The numerator in lowest terms, with the sign.
    pub fn numerator(self) -> i128 {
        self.numerator
    }

    /// The denominator in lowest terms, which is positive.
    pub fn denominator(self) -> i64 {
        self.denominator
    }

    /// A multiple of this number, exactly and in its notation.
    ///
    /// Fractions are in lowest terms. A decimal that would never end is written as a fraction.
    pub fn format_multiple(self, count: i128) -> String {
        let product = BigInt::from(self.numerator) * count;
        let sign = if product.is_negative() { "-" } else { "" };
        if let Notation::Decimal { places, mark } = self.notation
            && let Some(text) = self.decimal(&product.abs(), places, mark)
        {
            return format!("{sign}{text}");
        }
        let common = product.gcd(&self.denominator.into());
        let above = product.abs() / &common;
        let below = self.denominator / common;
        let (whole, rest) = above.div_rem(&below);
        if rest.is_zero() {
            return format!("{sign}{whole}");
        }
        let mut part = format!("{rest}/{below}");
        let mut gap = " ";
        match self.notation {
            Notation::Mixed => {}
            Notation::Glyph { is_spaced } => {
                let is_same = |glyph: &&(char, u8, u8)| format!("{}/{}", glyph.1, glyph.2) == part;
                if let Some((glyph, ..)) = GLYPHS.iter().find(is_same) {
                    part = glyph.to_string();
                    gap = if is_spaced { " " } else { "" };
                }
            }
            _ => return format!("{sign}{above}/{below}"),
        }
        if whole.is_zero() { format!("{sign}{part}") } else { format!("{sign}{whole}{gap}{part}") }
    }

    /// How many of a unit make this number, if that is a whole number that fits `i128`.
    pub fn in_units(self, unit: Self) -> Option<i128> {
        let above = BigInt::from(self.numerator) * unit.denominator;
        let below = BigInt::from(unit.numerator) * self.denominator;
        if below.is_zero() || !above.is_multiple_of(&below) {
            return None;
        }
        (above / below).to_i128()
    }

    /// `above` over the denominator, with as many places as any multiple needs, if it ever ends.
    fn decimal(self, above: &BigInt, least_places: u32, mark: char) -> Option<String> {
        let below = BigInt::from(self.denominator);
        let shifted = |places| above * BigInt::from(10).pow(places);
        // The denominator is below 2⁶³, so it has fewer twos and fives than that.
        let tens = below.gcd(&BigInt::from(10).pow(i64::BITS));
        let is_enough = |&places: &u32| BigInt::from(10).pow(places).is_multiple_of(&tens);
        let places = (least_places.max(1)..).find(is_enough)?;
        if !shifted(places).is_multiple_of(&below) {
            return None;
        }
        let digits = format!("{:01$}", shifted(places) / below, places as usize + 1);
        let (whole, decimals) = digits.split_at(digits.len() - places as usize);
        Some(format!("{whole}{mark}{decimals}"))
    }

    /// A multiple for people to read, with a true minus sign.
    pub(super) fn typeset(self, count: i128) -> String {
        self.format_multiple(count).replace('-', "−")
    }

    /// The largest unit of the form 1/k that measures both numbers, in the richer notation.
    pub(crate) fn common_unit(self, other: Self) -> Result<Self, Error> {
        let factor = other.denominator / other.denominator.gcd(&self.denominator);
        let denominator = self.denominator.checked_mul(factor).ok_or_else(Self::too_fine)?;
        Ok(Self { numerator: 1, denominator, notation: self.notation.max(other.notation) })
    }

    /// 1 in the last place that a decimal was written with, or else 1 over the denominator.
    pub(crate) fn last_place(self) -> Result<Self, Error> {
        let places = if let Notation::Decimal { places, .. } = self.notation { places } else { 0 };
        let denominator = 10_i64.checked_pow(places).ok_or_else(Self::too_fine)?;
        self.common_unit(Self { denominator, ..Self::ONE })
    }

    pub(crate) fn too_fine() -> Error {
        Error::invalid("over their common denominator, the numbers do not fit 64-bit integers")
    }

    pub(super) fn check_unit(self) -> Result<(), Error> {
        if self.numerator <= 0 {
            return Err(Error::invalid(format!("a unit is greater than 0, not {self}")));
        }
        Ok(())
    }

    pub(super) fn read(text: &str) -> Result<Self, Flaw> {
        if text.len() > MAX_LENGTH {
            return Err(Flaw::NoNumber);
        }
        let is_negative = text.starts_with(['-', '−']);
        let text = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let ratio = Ratio::of_fraction(text).or_else(|| Ratio::of_decimal(text));
        let Ratio { above, below, notation } = ratio.ok_or(Flaw::NoNumber)?;
        if below.is_zero() {
            return Err(Flaw::ZeroDenominator);
        }
        let common = above.gcd(&below);
        let above = if is_negative { -above } else { above };
        Ok(Self {
            numerator: (above / &common).to_i128().ok_or(Flaw::TooLong)?,
            denominator: (below / common).to_i64().ok_or(Flaw::TooLong)?,
            notation,
        })
    }
}

/// A number without its sign, as it was written.
struct Ratio {
    above: BigInt,
    below: BigInt,
    notation: Notation,
}

impl Ratio {
    fn of_fraction(text: &str) -> Option<Self> {
        for (glyph, above, below) in GLYPHS {
            if let Some(whole) = text.strip_suffix(glyph) {
                let notation = Notation::Glyph { is_spaced: whole.ends_with(' ') };
                return Self { above: above.into(), below: below.into(), notation }.plus(whole);
            }
        }
        let (before, below) = text.split_once(['/', '⁄'])?;
        let (whole, above) = before.split_once(' ').unwrap_or(("", before));
        let notation = if whole.is_empty() { Notation::Improper } else { Notation::Mixed };
        Self { above: digits(above)?, below: digits(below)?, notation }.plus(whole)
    }

    /// Makes a mixed number, whose fraction is less than 1.
    fn plus(mut self, whole: &str) -> Option<Self> {
        if whole.is_empty() {
            return Some(self);
        }
        if self.above >= self.below {
            return None;
        }
        self.above += digits(whole.trim_end())? * &self.below;
        Some(self)
    }

    fn of_decimal(text: &str) -> Option<Self> {
        let (mantissa, exponent) = match text.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i8>().ok()?)),
            None => (text, None),
        };
        let (whole, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
        let mut above = digits(&[whole, decimals].concat())?;
        let mut below = BigInt::from(10).pow(decimals.len() as u32);
        let mark = if mantissa.contains(',') { ',' } else { '.' };
        let notation = match exponent {
            None if decimals.is_empty() => Notation::Whole,
            None => Notation::Decimal { places: decimals.len() as u32, mark },
            Some(exponent) => {
                let side = if exponent < 0 { &mut below } else { &mut above };
                *side *= BigInt::from(10).pow(exponent.unsigned_abs().into());
                Notation::Decimal { places: 0, mark }
            }
        };
        Some(Self { above, below, notation })
    }
}

fn digits(text: &str) -> Option<BigInt> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fraction {
            fn from(whole: $integer) -> Self {
                Self { numerator: whole.into(), ..Self::ONE }
            }
        }
    )*};
}

from_integer!(i32, i64, i128);

/// A comma may be the decimal mark, unless it could group thousands, as in `1,500`.
impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.contains(',') && may_group_thousands(text) {
            return Err(Error::invalid(two_readings(text)));
        }
        Self::read(text).map_err(|flaw| Error::invalid(flaw.message(text)))
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&self.format_multiple(1))
    }
}

/// Whether a decimal looks like `1.500` or `1,500`.
pub(super) fn may_group_thousands(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).split_once(['.', ',']).is_some_and(|(whole, decimals)| {
        let is_digits = digits(whole).and(digits(decimals)).is_some();
        is_digits && whole.len() <= 3 && !whole.starts_with('0') && decimals.len() == 3
    })
}

pub(super) fn two_readings(text: &str) -> String {
    format!(
        "'{text}' has two readings: if the mark groups thousands, take it out, and if not, write {text}0"
    )
}
