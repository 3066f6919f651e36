//! Reading one field exactly, never through a float.

use alloc::format;
use alloc::string::String;

use super::Cell;
use super::decode::UNKNOWN;
use crate::error::Error;
use crate::error::hint::Ambiguity;

/// The longest number. NumPy's default has 24 characters.
pub(in super::super) const MAX_LENGTH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Field {
    Number(i128, Style),
    Blank,
    Empty,
    Word(Flaw),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Style {
    Bare,
    Decimal,
    /// As in 2.000, where the mark may also group thousands.
    Dotted,
}

/// Why a field is no cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Flaw {
    NoInteger,
    Fraction,
    TooLarge,
    Rounded,
}

impl Field {
    /// Whether it is a number or a mark for a blank.
    pub fn is_cell(self) -> bool {
        matches!(self, Self::Number(..) | Self::Blank)
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub fn cell(self) -> Cell {
        match self {
            Self::Number(value, _) => Cell::Number(value),
            Self::Blank => Cell::Blank,
            Self::Empty => Cell::Empty,
            Self::Word(_) => Cell::Word,
        }
    }
}

/// Takes off what spreadsheets, Markdown and TeX put round a number.
pub(in super::super) fn unwrap(mut text: &str) -> &str {
    loop {
        text = text.trim();
        let pairs = [
            ("=\"", "\""),
            ("\"", "\""),
            ("'", "'"),
            ("'", ""),
            ("**", "**"),
            ("*", "*"),
            ("`", "`"),
            ("$", "$"),
        ];
        match pairs.iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close)) {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}

/// With `decimal_comma`, as between semicolons, a lone comma is a decimal mark.
pub(in super::super) fn field(text: &str, decimal_comma: bool) -> Field {
    let digits = text.trim_ascii();
    if let Ok(value) = digits.parse::<i64>() {
        return Field::Number(value.into(), Style::Bare);
    }
    match unwrap(text) {
        "" if digits.contains('*') => Field::Word(Flaw::NoInteger),
        "" => Field::Empty,
        "." | "?" | "null" | "None" | "NA" | "<NA>" | "np.nan" => Field::Blank,
        text if text.eq_ignore_ascii_case("nan") => Field::Blank,
        text if text.bytes().all(|byte| byte == b'_') => Field::Blank,
        text if text.len() > MAX_LENGTH => Field::Word(Flaw::NoInteger),
        text => {
            power(text).unwrap_or_else(|| number(text, decimal_comma)).unwrap_or_else(Field::Word)
        }
    }
}

/// Reads `74²`, `74^2` or `74**2`. A sign is refused, as programs disagree on what `-3^2` is.
fn power(text: &str) -> Option<Result<Field, Flaw>> {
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
    Some(match base.parse::<u64>().ok()?.checked_pow(exponent) {
        Some(value) => Ok(Field::Number(value.into(), Style::Bare)),
        None => Err(Flaw::TooLarge),
    })
}

fn number(text: &str, decimal_comma: bool) -> Result<Field, Flaw> {
    let (sign, text) = match text.strip_prefix('-') {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let text = text.strip_suffix('L').unwrap_or(text);
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => {
            (mantissa, Some(exponent.parse::<i16>().map_err(|_| Flaw::NoInteger)?))
        }
        None => (text, None),
    };
    let (whole, fraction) = match mantissa.rfind(['.', ',']) {
        Some(at) if is_decimal_mark(mantissa, at, decimal_comma) => {
            (&mantissa[..at], Some(&mantissa[at + 1..]))
        }
        _ => (mantissa, None),
    };
    let decimals = fraction.unwrap_or("");
    if !(is_digits(whole) || is_grouped(whole)) || !(decimals.is_empty() || is_digits(decimals)) {
        return Err(Flaw::NoInteger);
    }

    let digits: String =
        whole.chars().filter(char::is_ascii_digit).chain(decimals.chars()).collect();
    let shift = i32::from(exponent.unwrap_or(0)) - decimals.len() as i32;
    let significant = digits.trim_start_matches('0');
    // A long mantissa that still stops short of the units has lost digits: 1.23457E+11.
    if shift > 0 && significant.len() >= 5 {
        return Err(Flaw::Rounded);
    }
    let nonzero = significant.trim_end_matches('0');
    let zeros = shift + (significant.len() - nonzero.len()) as i32;
    let value = if nonzero.is_empty() {
        0
    } else {
        let scale = 10_i128.checked_pow(u32::try_from(zeros).map_err(|_| Flaw::Fraction)?);
        let value =
            nonzero.parse::<i128>().ok().zip(scale).and_then(|(a, b)| a.checked_mul(sign * b));
        value
            .filter(|value| (i64::MIN.into()..=u64::MAX.into()).contains(value))
            .ok_or(Flaw::TooLarge)?
    };
    let style = match fraction {
        None => Style::Bare,
        Some(_) if is_grouped(mantissa) && exponent.is_none() => Style::Dotted,
        Some(_) => Style::Decimal,
    };
    Ok(Field::Number(value, style))
}

/// Whether the last point or comma marks decimals, and not thousands.
fn is_decimal_mark(mantissa: &str, at: usize, decimal_comma: bool) -> bool {
    let is_only_mark = mantissa.find(['.', ',']) == Some(at);
    !is_grouped(mantissa) || (is_only_mark && (decimal_comma || mantissa.as_bytes()[at] == b'.'))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether digits are in threes, with one kind of mark between them.
fn is_grouped(text: &str) -> bool {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()).filter(|&c| ",._' ".contains(c))
    else {
        return false;
    };
    let mut groups = text.split(mark);
    groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

impl Flaw {
    /// The error for a field with this flaw, at an index within its line.
    pub fn error(self, line: usize, at: usize, text: &str) -> Error {
        let text = text.trim();
        let mut shown: String =
            text.chars().take(40).map(|c| if c.is_control() { UNKNOWN } else { c }).collect();
        shown.extend(text.chars().nth(40).map(|_| '…'));
        let cause = match self {
            Self::TooLarge => "does not fit a 64-bit integer",
            Self::Rounded => "may have been rounded: save the numbers with all their digits",
            Self::NoInteger if matches!(text, "..." | "…") => {
                "stands for cells that were left out: print the square in full"
            }
            Self::NoInteger if text.contains(UNKNOWN) => {
                "is no integer: the encoding is unknown, so save the file as UTF-8"
            }
            _ if is_grouped(unwrap(text).trim_start_matches('-')) => {
                "is no integer; if the mark groups thousands, take it out"
            }
            Self::NoInteger if text.contains("c(") => {
                "is no integer: an R vector has no rows, so paste the matrix that it makes"
            }
            Self::NoInteger if text.contains("\":") => {
                "is no integer: in JSON, a square is a list of rows, and not cells under keys"
            }
            Self::NoInteger | Self::Fraction => "is no integer",
        };
        let error = Error::at_cell(line, at, format!("'{shown}' {cause}"));
        let mark = Some(unwrap(text)).filter(|mark| !mark.is_empty()).unwrap_or(text);
        let is_mark =
            |c: char| !(c.is_numeric() || c.is_control() || "+=:/<>^[](){}…\u{fffd}".contains(c));
        if (1..=2).contains(&mark.chars().count()) && mark.chars().all(is_mark) {
            return error.with_hint(Ambiguity::Blank(mark.into()));
        }
        error
    }
}
