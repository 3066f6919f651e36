//! Classifying the text of one cell.

use alloc::format;

use super::words::{has_letters, is_expression, is_mark};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::text::escape;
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

/// The quotes and markup that spreadsheets, Markdown and TeX put around a number.
const WRAPPINGS: [(&str, &str); 9] = [
    ("=\"", "\""),
    ("\"", "\""),
    ("'", "'"),
    ("'", ""),
    ("**", "**"),
    ("*", "*"),
    ("_", "_"),
    ("`", "`"),
    ("$", "$"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in super::super) enum Field {
    Number(Written),
    Blank,
    Empty,
    Word(Flaw),
    /// An unsigned number in round brackets, which accountants use for a negative one.
    Bracketed(Written),
    /// A cell with letters, if the reader accepts those.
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

    /// Classifies a field again, now that its line is known to be a row.
    pub fn in_row(self, text: &str) -> Self {
        if !self.is_text() {
            return self;
        }
        let word = bare(text);
        match word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).map(Self::of) {
            Some(Self::Number(written)) => Self::Bracketed(written),
            Some(Self::Blank) => Self::Blank,
            _ if is_mark(word) => Self::Blank,
            _ => self,
        }
    }

    /// Classifies a field again, for a square in which letters stand for numbers. There, `2e+1` is an
    /// expression and not a number with an exponent.
    pub fn among_letters(self, text: &str) -> Self {
        if self != Self::Blank && has_letters(unwrap(text), 2) { Self::Expression } else { self }
    }

    /// Whether it is a blank or a number. That includes a number that cannot be used, such as one that
    /// is too large.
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

/// Removes all the [`WRAPPINGS`] from the text of a cell.
pub(in super::super) fn unwrap(mut text: &str) -> &str {
    loop {
        text = text.trim();
        let inner = |(open, close): &(&str, &str)| text.strip_prefix(open)?.strip_suffix(close);
        match WRAPPINGS.iter().find_map(inner) {
            // A run of underscores is a blank to write on, and not Markdown emphasis.
            Some(inner) if !text.bytes().all(|byte| byte == b'_') => text = inner,
            _ => return text,
        }
    }
}

/// Returns the text of a cell without its quotes and markup. Text that has nothing else, such as `**`,
/// is kept.
pub(in super::super) fn bare(text: &str) -> &str {
    match unwrap(text) {
        "" => text.trim(),
        inner => inner,
    }
}

/// Creates the error for a word where a cell should be. `at` is the index of the word within its line.
pub(in super::super) fn fault(flaw: Flaw, line: usize, at: usize, text: &str) -> Error {
    let text = text.trim();
    if text.len() > MAX_LENGTH && text.bytes().all(|byte| b"0123456789.+-".contains(&byte)) {
        return Error::at_cell(
            line,
            at,
            format!("a number is longer than {MAX_LENGTH} characters"),
        );
    }
    let shown = escape::quoted(text, 40);
    let advice = match text {
        "..." | "…" => ": it stands for cells that were left out, so print the square in full",
        _ if text.contains(UNKNOWN) => ": the encoding is unknown, so save the file as UTF-8",
        _ if text.split('-').filter(|part| part.parse::<u64>().is_ok()).count() > 2 => {
            ": hyphens may be minus signs, so separate the cells with spaces"
        }
        _ if text.contains("c(") => ": an R vector has no rows, so paste the matrix that it makes",
        _ if text.contains("\":") => ": in JSON, a square is a list of rows, not cells under keys",
        _ => "",
    };
    let error = Error::at_cell(line, at, format!("'{shown}' {}{advice}", flaw.cause()));
    let mark = bare(text);
    let may_be_blank =
        (1..=2).contains(&mark.chars().count()) && mark.chars().all(char::is_alphabetic);
    let blank = may_be_blank.then(|| mark.into());
    let may_be_algebra = is_expression(mark.trim_matches(['[', ']', '"']));
    match (blank, may_be_algebra) {
        (blank, true) => error.with_hint(Ambiguity::Letters(blank)),
        (Some(blank), false) => error.with_hint(Ambiguity::Blank(blank)),
        (None, false) => error,
    }
}
