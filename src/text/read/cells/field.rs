//! What the text of one cell is.

use alloc::format;
use alloc::string::String;

use super::words::{has_letters, is_expression};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::text::number::read::{Flaw, MAX_LENGTH, Written, number};
use crate::text::read::decode::UNKNOWN;

const BLANKS: [&str; 15] = [
    ".",
    "?",
    "null",
    "None",
    "NA",
    "<NA>",
    "NA_real_",
    "NA_integer_",
    "np.nan",
    "□",
    "☐",
    "▢",
    "◻",
    "\\square",
    "\\Box",
];

/// What spreadsheets, Markdown and TeX put round a number.
const WRAPPINGS: [(&str, &str); 8] = [
    ("=\"", "\""),
    ("\"", "\""),
    ("'", "'"),
    ("'", ""),
    ("**", "**"),
    ("*", "*"),
    ("`", "`"),
    ("$", "$"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Field {
    Number(Written),
    Blank,
    Empty,
    Word(Flaw),
    /// A cell with letters, where the reader takes those.
    Expression,
}

impl Field {
    /// Reads a cell, in any syntax.
    pub fn of(text: &str) -> Self {
        let text = text.trim_ascii();
        if let Ok(whole) = text.parse::<i64>() {
            return Self::Number(Written { value: whole.into(), is_doubtful: false });
        }
        let range = i64::MIN.into()..=u64::MAX.into();
        match unwrap(text) {
            "" if text.contains('*') => Self::Word(Flaw::NoNumber),
            "" => Self::Empty,
            text if BLANKS.contains(&text) || text.eq_ignore_ascii_case("nan") => Self::Blank,
            text if text.bytes().all(|byte| byte == b'_') => Self::Blank,
            text => match number(text) {
                Ok(written) if written.value.whole().is_none_or(|whole| range.contains(&whole)) => {
                    Self::Number(written)
                }
                Ok(_) => Self::Word(Flaw::TooLarge),
                Err(flaw) => Self::Word(flaw),
            },
        }
    }

    /// What a field is where letters stand for numbers. Then `2e+1` is no number in exponent form.
    pub fn among_letters(self, text: &str) -> Self {
        if self != Self::Blank && has_letters(unwrap(text), 2) { Self::Expression } else { self }
    }

    /// Whether it is a number, if perhaps a flawed one, or a mark for a blank.
    pub fn is_cell(self) -> bool {
        !matches!(self, Self::Empty | Self::Word(Flaw::NoNumber))
    }

    /// Whether it is text that is not meant as a number.
    pub fn is_text(self) -> bool {
        self == Self::Word(Flaw::NoNumber)
    }

    pub fn whole(self) -> Option<i128> {
        if let Self::Number(written) = self { written.value.whole() } else { None }
    }
}

pub(in super::super) fn unwrap(mut text: &str) -> &str {
    loop {
        text = text.trim();
        let inner = |(open, close): &(&str, &str)| text.strip_prefix(open)?.strip_suffix(close);
        match WRAPPINGS.iter().find_map(inner) {
            Some(inner) => text = inner,
            None => return text,
        }
    }
}

/// The error for a word where a cell should be, at an index within its line.
pub(in super::super) fn fault(flaw: Flaw, line: usize, at: usize, text: &str) -> Error {
    let text = text.trim();
    if text.len() > MAX_LENGTH && text.bytes().all(|byte| b"0123456789.+-".contains(&byte)) {
        return Error::at_cell(
            line,
            at,
            format!("a number is longer than {MAX_LENGTH} characters"),
        );
    }
    let mut shown = String::new();
    for c in text.chars().take(40) {
        if c.is_control() { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown.extend(text.chars().nth(40).map(|_| '…'));
    let advice = match text {
        "..." | "…" => ": it stands for cells that were left out, so print the square in full",
        _ if text.contains(UNKNOWN) => ": the encoding is unknown, so save the file as UTF-8",
        _ if text.contains("c(") => ": an R vector has no rows, so paste the matrix that it makes",
        _ if text.contains("\":") => ": in JSON, a square is a list of rows, not cells under keys",
        _ => "",
    };
    let error = Error::at_cell(line, at, format!("'{shown}' {}{advice}", flaw.cause()));
    let mark = Some(unwrap(text)).filter(|mark| !mark.is_empty()).unwrap_or(text);
    let is_mark =
        |c: char| !(c.is_numeric() || c.is_control() || "+=:/<>^[](){}…\u{fffd}".contains(c));
    let may_be_blank = (1..=2).contains(&mark.chars().count()) && mark.chars().all(is_mark);
    match (may_be_blank.then(|| mark.into()), is_expression(mark.trim_matches(['[', ']', '"']))) {
        (blank, true) => error.with_hint(Ambiguity::Letters(blank)),
        (Some(blank), false) => error.with_hint(Ambiguity::Blank(blank)),
        (None, false) => error,
    }
}
