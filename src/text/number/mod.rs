//! Exact numbers that remember how they were written.

pub(crate) mod marks;
#[cfg(feature = "classroom")]
mod multiple;
pub(crate) mod read;
pub(crate) mod write;

use alloc::format;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use num_integer::Integer;

use crate::error::Error;
use crate::value::Value;

/// An exact number that remembers the notation that it was written in: `3`, `0.25`, `3/4`, `2 1/2` or
/// `2 ½`.
///
/// Fractions compare by value, so `0.5`, `0.50` and `1/2` are equal. The notation only affects how a
/// number is printed. The numerator fits `i128`, and the denominator fits `i64`.
///
/// With the feature `serde`, a whole number serialises as a number, and any other value as a string.
///
/// ```
/// # #[cfg(feature = "classroom")] {
/// use magic_square::classroom::Fraction;
///
/// let half: Fraction = "0.50".parse()?;
/// assert_eq!(half, "1/2".parse()?);
/// assert_eq!(half.to_string(), "0.50");
/// assert!(half < Fraction::from(1));
///
/// // A fraction can also be a unit. An integer cell then stands for a multiple of it.
/// assert_eq!("1/4".parse::<Fraction>()?.format_multiple(10), "5/2");
/// assert_eq!("2 ½".parse::<Fraction>()?.in_units("0.25".parse()?), Some(10));
/// # }
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias("decimal", "rational"))]
pub struct Fraction {
    // In lowest terms, with a positive denominator.
    pub(crate) numerator: i128,
    pub(crate) denominator: i64,
    pub(crate) notation: Notation,
}

/// How a number is written. If a square mixes notations, it uses the one that comes last in this list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Notation {
    #[default]
    Whole,
    /// `2.50` or `2,50`.
    Decimal { places: u8, mark: Mark },
    /// `5/2`.
    Improper,
    /// `2 1/2`.
    Mixed,
    /// `2½` or `2 ½`.
    Glyph { is_spaced: bool },
}

/// A decimal separator or a thousands separator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    Comma,
    Point,
}

impl Mark {
    pub const fn sign(self) -> char {
        match self {
            Self::Comma => ',',
            Self::Point => '.',
        }
    }
}

/// The fractions that Unicode has a character for, each with its numerator and denominator.
#[rustfmt::skip]
const GLYPHS: [(char, u8, u8); 18] = [
    ('½', 1, 2), ('⅓', 1, 3), ('⅔', 2, 3), ('¼', 1, 4), ('¾', 3, 4), ('⅕', 1, 5),
    ('⅖', 2, 5), ('⅗', 3, 5), ('⅘', 4, 5), ('⅙', 1, 6), ('⅚', 5, 6), ('⅐', 1, 7),
    ('⅛', 1, 8), ('⅜', 3, 8), ('⅝', 5, 8), ('⅞', 7, 8), ('⅑', 1, 9), ('⅒', 1, 10),
];

impl Fraction {
    /// The number 1, which is the unit of a square of whole numbers.
    pub const ONE: Self = Self { numerator: 1, denominator: 1, notation: Notation::Whole };

    /// Creates a fraction and reduces it to lowest terms. The denominator must be positive.
    pub(crate) fn new(numerator: i128, denominator: i64, notation: Notation) -> Self {
        if denominator == 1 {
            return Self { numerator, denominator, notation };
        }
        let common = denominator.gcd(&((numerator % i128::from(denominator)) as i64));
        Self {
            numerator: numerator / i128::from(common),
            denominator: denominator / common,
            notation,
        }
    }

    /// The numerator in lowest terms. It has the sign of the number.
    pub fn numerator(self) -> i128 {
        self.numerator
    }

    /// The denominator in lowest terms, which is positive.
    pub fn denominator(self) -> i64 {
        self.denominator
    }

    /// Divides this number by `unit`. Returns `None` unless the result is a whole number that fits
    /// `i128`.
    pub fn in_units(self, unit: Self) -> Option<i128> {
        // Both are in lowest terms. So the quotient is whole only if the unit's numerator divides this
        // numerator, and this denominator divides the unit's denominator.
        if self.numerator == 0 {
            return (unit.numerator != 0).then_some(0);
        }
        if self.numerator.checked_rem(unit.numerator)? != 0
            || unit.denominator % self.denominator != 0
        {
            return None;
        }
        (self.numerator / unit.numerator).checked_mul((unit.denominator / self.denominator).into())
    }

    /// Returns the largest number of the form 1/k that both numbers are multiples of.
    ///
    /// If their notations differ, the result uses the more general one. For example, a decimal and a
    /// fraction give a fraction.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if k does not fit `i64`.
    pub fn common_unit(self, other: Self) -> Result<Self, Error> {
        let factor = other.denominator / other.denominator.gcd(&self.denominator);
        let denominator = self.denominator.checked_mul(factor).ok_or_else(|| other.too_large())?;
        Ok(Self { numerator: 1, denominator, notation: self.notation.max(other.notation) })
    }

    /// For a decimal, returns the value of its last written place, such as 0.01 for `2.50`. For any
    /// other number, returns 1 over the denominator.
    pub(crate) fn last_place(self) -> Result<Self, Error> {
        let places = if let Notation::Decimal { places, .. } = self.notation { places } else { 0 };
        let denominator = 10_i64.checked_pow(places.into()).ok_or_else(|| self.too_large())?;
        self.common_unit(Self { denominator, ..Self::ONE })
    }

    /// Returns `None` on overflow.
    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        let unit = self.common_unit(other).ok()?;
        let count = self.in_units(unit)?.checked_add(other.in_units(unit)?)?;
        Some(Self::new(count, unit.denominator, unit.notation))
    }

    /// Returns `None` on overflow.
    pub(crate) fn minus(self, other: Self) -> Option<Self> {
        self.plus(other.times((-1).into())?)
    }

    /// Returns `None` on overflow.
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        // Cancelling first keeps the products as small as the result.
        let left = Self::new(self.numerator, other.denominator, self.notation);
        let right = Self::new(other.numerator, self.denominator, other.notation);
        let numerator = left.numerator.checked_mul(right.numerator)?;
        let denominator = left.denominator.checked_mul(right.denominator)?;
        Some(Self { numerator, denominator, notation: self.notation.max(other.notation) })
    }

    /// Returns `None` for 0, or if the numerator is too large to be a denominator.
    pub(crate) fn reciprocal(self) -> Option<Self> {
        let denominator = i64::try_from(self.numerator.unsigned_abs()).ok()?;
        let numerator = self.numerator.signum() * i128::from(self.denominator);
        (denominator != 0).then(|| Self::new(numerator, denominator, Notation::Whole))
    }

    pub(crate) fn negated(self) -> Self {
        Self { numerator: -self.numerator, ..self }
    }

    pub(crate) fn abs(self) -> Self {
        if self.numerator < 0 { self.negated() } else { self }
    }

    pub(crate) fn with_notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Whether multiples of this unit are printed as plain integers.
    pub(crate) fn is_plain_one(self) -> bool {
        self == Self::ONE && !matches!(self.notation, Notation::Decimal { .. })
    }

    pub(crate) fn whole(self) -> Option<i128> {
        (self.denominator == 1).then_some(self.numerator)
    }

    /// The error for a number that cannot be scaled to an integer together with the others.
    pub(crate) fn too_large(self) -> Error {
        Error::invalid(format!("{self} {TOO_FINE}"))
    }

    pub(crate) fn check_unit(self) -> Result<(), Error> {
        if self.numerator <= 0 {
            return Err(Error::invalid(format!("a unit must be greater than 0, not {self}")));
        }
        Ok(())
    }
}

/// The part of an error message that follows the number.
pub(crate) const TOO_FINE: &str =
    "and the other numbers do not fit 64-bit integers over their common denominator";

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.numerator == other.numerator && self.denominator == other.denominator
    }
}

impl Eq for Fraction {}

impl Hash for Fraction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.numerator, self.denominator).hash(state);
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        // Only the remainders are cross-multiplied, so nothing overflows.
        let split = |number: &Self, other_denominator: i64| {
            let (whole, rest) = number.numerator.div_mod_floor(&number.denominator.into());
            (whole, rest * i128::from(other_denominator))
        };
        split(self, other.denominator).cmp(&split(other, self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Value> From<T> for Fraction {
    fn from(whole: T) -> Self {
        T::widen(whole).into()
    }
}

impl From<i128> for Fraction {
    fn from(whole: i128) -> Self {
        Self { numerator: whole, ..Self::ONE }
    }
}

/// Reads a number as the only cell of a square would be read: `1,500` is 1500, and `1.500` is 1.5.
impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        marks::Marks::default().value_of(read::argument(text)?).map_err(Error::invalid)
    }
}
