//! The numbers in the report on a problem.

use alloc::format;
use alloc::string::ToString;
use core::fmt::{self, Display, Formatter};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::expression::Expression;
use crate::text::Fraction;
use crate::text::number::Notation;

/// An exact number of any size. It need not be in lowest terms.
pub(super) type Rational = num_rational::Ratio<BigInt>;

/// A cell, a sum or a product in a [`Report`](super::Report), as the user would write it and not as a
/// count of a unit.
///
/// It is usually a [`Fraction`], and can be compared with one. But a product may be too large for
/// that type, and a sum of cells with letters is an [`Expression`]. `Display` is always exact.
///
/// ```
/// use magic_square::classroom::{Fraction, Problem};
///
/// let problem: Problem = "0.8 0.1 0.6; 0.3 0.5 0.7; 0.4 0.9 0.2".parse()?;
/// let report = problem.verify()?;
/// let sum = report.expected().unwrap();
/// assert_eq!(sum.to_string(), "1.5");
/// assert_eq!(*sum, "3/2".parse::<Fraction>()?);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quantity(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Kind {
    /// `style` only carries the notation to print in. Its value is always 1, so it does not affect
    /// comparisons.
    Number { value: Rational, style: Fraction },
    /// An expression with at least one letter.
    Letters(Expression),
}

impl Quantity {
    /// Creates a number that is printed in the same notation as the multiples of `unit`.
    pub(super) fn new(value: Rational, unit: Fraction) -> Self {
        Self(Kind::Number {
            value,
            style: Fraction::ONE.with_notation(unit.notation_of_multiples()),
        })
    }

    pub(super) fn multiple(unit: Fraction, count: i128) -> Self {
        Self::new(
            Rational::new_raw(BigInt::from(count) * unit.numerator, unit.denominator.into()),
            unit,
        )
    }

    /// Returns the number, or `None` if it has letters or is too large for a [`Fraction`].
    pub fn to_fraction(&self) -> Option<Fraction> {
        match &self.0 {
            Kind::Number { value, style } => narrow(value, style.notation),
            Kind::Letters(_) => None,
        }
    }

    pub(super) fn is_negative(&self) -> bool {
        matches!(&self.0, Kind::Number { value, .. } if value.is_negative())
    }

    pub(super) fn is_whole(&self) -> bool {
        matches!(&self.0, Kind::Number { value, .. } if value.numer().is_multiple_of(value.denom()))
    }

    /// Returns the expression, or `None` if this is a number without letters.
    pub fn as_expression(&self) -> Option<&Expression> {
        match &self.0 {
            Kind::Letters(expression) => Some(expression),
            Kind::Number { .. } => None,
        }
    }
}

pub(super) fn widen(number: Fraction) -> Rational {
    Rational::new_raw(number.numerator.into(), number.denominator.into())
}

/// Converts to a [`Fraction`], or returns `None` if the number does not fit.
pub(super) fn narrow(value: &Rational, notation: Notation) -> Option<Fraction> {
    if let (Some(numerator), Some(denominator)) = (value.numer().to_i128(), value.denom().to_i64())
    {
        return Some(Fraction::new(numerator, denominator, notation));
    }
    let value = lowest_terms(value);
    Some(Fraction::new(value.numer().to_i128()?, value.denom().to_i64()?, notation))
}

fn lowest_terms(value: &Rational) -> Rational {
    // The greatest common divisor of a very long number is slow to find, even with 1.
    if value.denom().is_one() { value.clone() } else { value.reduced() }
}

impl From<Fraction> for Quantity {
    fn from(number: Fraction) -> Self {
        Self::new(widen(number), number)
    }
}

impl From<Expression> for Quantity {
    fn from(expression: Expression) -> Self {
        match expression.to_fraction() {
            Some(number) => number.into(),
            None => Self(Kind::Letters(expression)),
        }
    }
}

impl PartialEq<Fraction> for Quantity {
    fn eq(&self, other: &Fraction) -> bool {
        self.to_fraction() == Some(*other)
    }
}

/// The alternate form, `{:#}`, writes a negative number with the Unicode minus sign (−) instead of a
/// hyphen.
impl Display for Quantity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !f.alternate()
            && let Some(number) = self.to_fraction()
        {
            return number.fmt(f);
        }
        let (value, style) = match &self.0 {
            Kind::Number { value, style } => (lowest_terms(value), *style),
            Kind::Letters(expression) => return expression.fmt(f),
        };
        let Some(denominator) = value.denom().to_i64() else {
            return f.pad(&format!("{}/{}", value.numer(), value.denom()));
        };
        let spelled = Fraction { denominator, ..style }.spell_large_parts(value.numer());
        f.pad(&if f.alternate() { format!("{spelled:#}") } else { spelled.to_string() })
    }
}

/// A whole number serialises as a number if it fits 64 bits, and anything else as a string.
#[cfg(feature = "serde")]
impl serde::Serialize for Quantity {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_fraction() {
            Some(number) => number.serialize(serializer),
            None => serializer.collect_str(self),
        }
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Fraction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole().map(i64::try_from) {
            Some(Ok(whole)) => serializer.serialize_i64(whole),
            _ => serializer.collect_str(self),
        }
    }
}
