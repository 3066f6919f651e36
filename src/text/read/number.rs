//! Reading one field exactly, never through a float.

use alloc::format;
use alloc::string::String;

use super::decode::UNKNOWN;

/// The longest number. NumPy's default has 24 characters.
pub(super) const MAX_LENGTH: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Number(i128, Style),
    Blank,
    Empty,
    Word(Flaw),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Bare,
    Decimal,
    /// As in 2.000, where the mark may also group thousands.
    Dotted,
}

/// Why a field is no cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    NoInteger,
    TooLarge,
    Rounded,
}

/// Takes off what spreadsheets, Markdown and TeX put round a number.
pub(super) fn unwrap(mut text: &str) -> &str {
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
pub(super) fn field(text: &str, decimal_comma: bool) -> Field {
    let digits = text.trim_ascii();
    if let Ok(value) = digits.parse::<i64>() {
        return Field::Number(value.into(), Style::Bare);
    }
    match unwrap(text) {
        "" if digits.contains('*') => Field::Word(Flaw::NoInteger),
        "" => Field::Empty,
        "." | "?" | "null" | "None" => Field::Blank,
        text if text.bytes().all(|byte| byte == b'_') => Field::Blank,
        text if text.len() > MAX_LENGTH => Field::Word(Flaw::NoInteger),
        text => number(text, decimal_comma).unwrap_or_else(Field::Word),
    }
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
        let scale = 10_i128.checked_pow(u32::try_from(zeros).map_err(|_| Flaw::NoInteger)?);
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
    pub fn describe(self, text: &str) -> String {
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
            Self::NoInteger if is_grouped(unwrap(text).trim_start_matches('-')) => {
                "is no integer; if the mark groups thousands, take it out"
            }
            Self::NoInteger if matches!(text, "-" | "x" | "X" | "*" | "NA") => {
                "is no integer; write a blank as '.', '_' or '?'"
            }
            Self::NoInteger if text.contains("c(") => {
                "is no integer: an R vector has no rows, so paste the matrix that it makes"
            }
            Self::NoInteger if text.contains("\":") => {
                "is no integer: in JSON, a square is a list of rows"
            }
            Self::NoInteger => "is no integer",
        };
        format!("'{shown}' {cause}")
    }
}
