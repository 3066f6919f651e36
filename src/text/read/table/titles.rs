//! Telling rows from titles.

use super::row::Row;
use crate::error::Error;
use crate::text::read::cells::fields::{Fields, cell_count};
use crate::text::read::cells::number::Field;
use crate::text::read::cells::words::{is_numeric, is_prose, names_sums};

/// Whether a record is a row, if perhaps a faulty one. In doubt it is a title: taking a row for a
/// title leaves its square a row short, which is an error too.
pub(super) fn is_row(text: &str, fields: &Fields) -> bool {
    let words = fields.iter().filter(|(field, _)| field.is_word()).map(|(_, word)| word.trim());
    let starts_as_row =
        fields.len() > 3 && fields[..3].iter().all(|(field, _)| matches!(field, Field::Number(..)));
    if words.clone().next().is_none() || starts_as_row {
        return true;
    }
    let cells = cell_count(fields);
    let numeric = words.clone().filter(|word| is_numeric(word)).count();
    let (numbers, others) = (cells + numeric, words.clone().count() - numeric);
    let is_size =
        matches!(fields[..], [(a, _), (_, "x" | "X" | "×" | "*" | "by"), (b, _)] if a == b);
    if names_sums(text) || is_size {
        false
    } else if numbers >= 6 && numbers > others {
        true
    } else if text.contains([':', '=']) {
        false
    } else if words.clone().any(is_prose) {
        numbers >= 3 && numbers > others
    } else {
        numeric >= 3 || (cells >= 1 && numbers + others >= 3)
    }
}

/// Titles in a row that hold equally many numbers. As many of them as a square has rows are a
/// square in a form that is not understood, and must not be passed over.
#[derive(Default)]
pub(super) struct Streak {
    numbers: usize,
    titles: usize,
    /// Why the first of them is no row.
    fault: Option<Error>,
}

impl Streak {
    pub fn extend(&mut self, text: &str, title: &Row) -> Result<(), Error> {
        let is_compact = text.trim().chars().all(|c| c.is_ascii_digit() || "._?".contains(c));
        let numbers = if is_compact {
            text.trim().len()
        } else {
            let numerals = text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty());
            let blanks = text.split([' ', ',', '\t']).filter(|word| [".", "_", "?"].contains(word));
            numerals.count() + blanks.count()
        };
        if numbers != self.numbers {
            let fault = title.check_words().err().filter(|_| numbers >= 3);
            *self = Self { numbers, titles: 0, fault };
        }
        self.titles += 1;
        // A row may have its number before it and its sum after it.
        let is_square = self.titles >= 3 && self.titles + 2 >= numbers;
        self.fault.take_if(|_| is_square).map_or(Ok(()), Err)
    }
}
