//! Reading one number exactly, without using floating point.

use alloc::format;

use num_integer::Integer;

use super::{Fraction, GLYPHS, Mark, Notation};
use crate::error::Error;

/// The maximum length of a number. NumPy's default format has 24 characters.
pub(crate) const MAX_LENGTH: usize = 128;

/// A number as it was written in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Written {
    pub value: Fraction,
    /// Whether its decimal separator could also be a thousands separator, as in `1.500`. `value` treats
    /// it as a decimal separator.
    pub is_doubtful: bool,
}

/// Why a text is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoNumber,
    ZeroDenominator,
    TooLarge,
    TooLong,
    /// Its common denominator with the numbers before it does not fit 64 bits.
    TooFine,
    Rounded,
}

impl Flaw {
    /// The words that follow the text in a message.
    pub fn cause(self) -> &'static str {
        match self {
            Self::NoNumber => "is not a number",
            Self::ZeroDenominator => "divides by zero",
            Self::TooLarge => "does not fit a 64-bit integer",
            Self::TooLong => "has too many digits for exact arithmetic",
            Self::TooFine => {
                "and the numbers before it have no common denominator that fits 64 bits"
            }
            Self::Rounded => "may have been rounded: save the numbers with all their digits",
        }
    }
}

/// Reads a number that is given as an argument, such as a sum or a unit.
pub(crate) fn argument(text: &str) -> Result<Written, Error> {
    number(text.trim()).map_err(|flaw| {
        let examples = if flaw == Flaw::NoNumber { " such as 3, 0.25, 3/4 or 2 1/2" } else { "" };
        Error::invalid(format!("'{}' {}{examples}", text.escape_debug(), flaw.cause()))
    })
}

pub(crate) fn number(text: &str) -> Result<Written, Flaw> {
    if text.len() > MAX_LENGTH {
        return Err(Flaw::NoNumber);
    }
    if let Ok(whole) = text.parse::<i128>() {
        return Ok(Written { value: whole.into(), is_doubtful: false });
    }
    if let Some(power) = power(text) {
        return Ok(Written { value: power?.into(), is_doubtful: false });
    }
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let mut written = match fraction(unsigned) {
        Some(value) => Written { value: value?, is_doubtful: false },
        None => decimal(unsigned.strip_suffix('L').unwrap_or(unsigned))?,
    };
    if text.starts_with(['-', '−']) {
        written.value.numerator *= -1;
    }
    Ok(written)
}

/// Reads `74²`, `74^2` or `74**2`. The base cannot have a sign, because programs disagree on what `-3^2`
/// means.
fn power(text: &str) -> Option<Result<i128, Flaw>> {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

    let (base, raised) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let mut exponent = 0_u32;
    if let Some(digits) = raised.strip_prefix('^').or_else(|| raised.strip_prefix("**")) {
        exponent = digits.trim_start_matches('{').trim_end_matches('}').parse().ok()?;
    } else {
        for c in raised.chars() {
            let digit = RAISED.iter().position(|&other| other == c)?;
            exponent = exponent.checked_mul(10)?.checked_add(digit as u32)?;
        }
    }
    Some(base.parse::<i128>().ok()?.checked_pow(exponent).ok_or(Flaw::TooLarge))
}

/// Reads `3/4`, `2 1/2` or `2½`. Returns `None` if the text has neither a slash nor a character such as
/// `½`.
fn fraction(text: &str) -> Option<Result<Fraction, Flaw>> {
    if let Some(&(glyph, above, below)) = GLYPHS.iter().find(|glyph| text.ends_with(glyph.0)) {
        let whole = text.strip_suffix(glyph)?;
        let notation = Notation::Glyph { is_spaced: whole.ends_with(' ') };
        return Some(mixed(whole.trim_end(), Ok(above.into()), Ok(below.into()), notation));
    }
    let (before, below) = text.split_once(['/', '⁄'])?;
    let (whole, above) = before.split_once(' ').unwrap_or(("", before));
    let notation = if whole.is_empty() { Notation::Improper } else { Notation::Mixed };
    Some(mixed(whole, digits(above), digits(below), notation))
}

/// Builds a fraction from its parts. `whole` may be empty. If it is not, `above / below` must be less
/// than 1.
fn mixed(
    whole: &str,
    above: Result<i128, Flaw>,
    below: Result<i128, Flaw>,
    notation: Notation,
) -> Result<Fraction, Flaw> {
    let (mut above, below) = (above?, below?);
    if !whole.is_empty() {
        if above >= below {
            return Err(Flaw::NoNumber);
        }
        let parts = digits(whole)?.checked_mul(below);
        above = parts.and_then(|parts| parts.checked_add(above)).ok_or(Flaw::TooLong)?;
    }
    ratio(above, below, notation)
}

fn ratio(above: i128, below: i128, notation: Notation) -> Result<Fraction, Flaw> {
    if below == 0 {
        return Err(Flaw::ZeroDenominator);
    }
    if let Ok(below) = below.try_into() {
        return Ok(Fraction::new(above, below, notation));
    }
    let common = above.gcd(&below);
    let denominator = (below / common).try_into().map_err(|_| Flaw::TooLong)?;
    Ok(Fraction { numerator: above / common, denominator, notation })
}

/// Reads `1,200`, `1.108,5`, `.5` or `1.2e1`.
fn decimal(text: &str) -> Result<Written, Flaw> {
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, power)) => (mantissa, Some(power.parse::<i16>().or(Err(Flaw::NoNumber))?)),
        None => (text, None),
    };
    // A mark that occurs twice can only be a thousands separator.
    let is_only = |&at: &usize| !mantissa[..at].contains(&mantissa[at..=at]);
    let (whole, mark, decimals) = match mantissa.rfind(['.', ',']).filter(is_only) {
        Some(at) if mantissa[at..].starts_with(',') => {
            (&mantissa[..at], Some(Mark::Comma), &mantissa[at + 1..])
        }
        Some(at) => (&mantissa[..at], Some(Mark::Point), &mantissa[at + 1..]),
        None => (mantissa, None, ""),
    };
    let is_valid = match (whole, decimals) {
        ("", _) => mark == Some(Mark::Point) && is_digits(decimals),
        (_, "") => mark != Some(Mark::Comma) && (is_digits(whole) || is_grouped(whole)),
        _ => is_digits(decimals) && (is_digits(whole) || is_grouped(whole)),
    };
    if !is_valid {
        return Err(Flaw::NoNumber);
    }

    // The value is the digits, without the trailing zeros of the decimals, times 10 to the power
    // `shift`.
    let kept = decimals.trim_end_matches('0');
    let mut shift = i32::from(exponent.unwrap_or(0)) - kept.len() as i32;
    let too_many = if shift < 0 { Flaw::TooLong } else { Flaw::TooLarge };
    let mut value = 0_i128;
    for digit in whole.bytes().filter(u8::is_ascii_digit).chain(kept.bytes()) {
        let next = value.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
        value = next.ok_or(too_many)?;
    }
    if value == 0 {
        shift = 0;
    }
    // If the mantissa has five digits or more and still ends before the units place, as in
    // `1.23457E+11`, then it has probably been rounded.
    let zeros = (decimals.len() - kept.len()) as i32;
    if shift > zeros && value.ilog10() as i32 + 1 + zeros >= 5 {
        return Err(Flaw::Rounded);
    }
    let scale = 10_i128.checked_pow(shift.unsigned_abs()).ok_or(too_many)?;
    let notation = match (mark, exponent) {
        (None, None) => Notation::Whole,
        _ => Notation::Decimal {
            places: if exponent.is_some() { 0 } else { decimals.len() as u8 },
            mark: mark.unwrap_or(Mark::Point),
        },
    };
    let value = match shift {
        0.. => ratio(value.checked_mul(scale).ok_or(too_many)?, 1, notation)?,
        _ => ratio(value, scale, notation)?,
    };
    Ok(Written { value, is_doubtful: mark.is_some() && is_grouped(text) })
}

fn digits(text: &str) -> Result<i128, Flaw> {
    if is_digits(text) { text.parse().or(Err(Flaw::TooLong)) } else { Err(Flaw::NoNumber) }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the digits are in groups of three, with the same separator between all groups, as in
/// `1,200,000`.
pub(crate) fn is_grouped(text: &str) -> bool {
    let Some(mark @ (',' | '.' | '_' | '\'' | ' ')) = text.chars().find(|c| !c.is_ascii_digit())
    else {
        return false;
    };
    let mut groups = text.split(mark);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
