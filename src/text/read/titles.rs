//! Telling rows from titles.

use super::decode::UNKNOWN;
use super::fields::{self, Fields};
use super::number::{Field, field, unwrap};
use super::row::Row;
use crate::error::Error;

/// What a header has above an index column.
const CORNERS: [&str; 6] = ["", "id", "index", "row", "no", "unnamed: 0"];

/// A title that could be the labels of the columns.
#[derive(Clone, Copy)]
pub(super) struct Labels {
    pub count: usize,
    /// The column just before the names, if its own label is empty or says that it is an index.
    pub index: Option<usize>,
    /// How many labels follow that column, up to the last that is not empty.
    pub names: usize,
}

impl Labels {
    /// Names alone, with no corner.
    pub fn plain(count: usize) -> Self {
        Self { count, index: None, names: count }
    }
}

pub(super) fn labels(text: &str, fields: &Fields) -> Option<Labels> {
    let is_prose = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let is_name = |label: &(Field, &str)| {
        !CORNERS.iter().any(|corner| unwrap(label.1).eq_ignore_ascii_case(corner))
    };
    let corners = fields.iter().take_while(|label| !is_name(label)).count();
    let names = fields[corners..].iter().rposition(is_name).map_or(0, |at| at + 1);
    // A single name is a title that was typed into some cell.
    let index = corners.checked_sub(1).filter(|_| names > 1);
    let is_sentence = fields::separator(text).is_none() && words(fields).any(is_prose);
    (!is_sentence).then_some(Labels { count: fields.len(), index, names })
}

/// Titles in a row that hold equally many numbers. As many of them as a square has rows are a
/// square in a form that is not understood, and must not be passed over.
#[derive(Default)]
pub(super) struct Streak {
    numbers: usize,
    titles: usize,
    first: Option<Row>,
}

impl Streak {
    pub fn extend(&mut self, text: &str, title: &Row) -> Result<(), Error> {
        let is_compact = text.trim().chars().all(|c| c.is_ascii_digit() || "._?".contains(c));
        let numbers = match is_compact {
            true => text.trim().len(),
            false => text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count(),
        };
        if numbers != self.numbers {
            *self = Self { numbers, titles: 0, first: (numbers >= 3).then(|| title.clone()) };
        }
        self.titles += 1;
        // A row may have its number before it and its sum after it.
        let is_square = self.titles >= 3 && self.titles + 2 >= numbers;
        self.first.as_ref().filter(|_| is_square).map_or(Ok(()), Row::check_words)
    }
}

fn words<'a>(fields: &Fields<'a>) -> impl Iterator<Item = &'a str> + Clone {
    fields.iter().filter(|field| matches!(field.0, Field::Word(_))).map(|field| field.1.trim())
}

fn cell_count(fields: &Fields) -> usize {
    fields.iter().filter(|field| matches!(field.0, Field::Number(..) | Field::Blank)).count()
}

/// Whether a record is a row, if perhaps a faulty one. In doubt it is a title: taking a row for a
/// title leaves its square a row short, which is an error too.
pub(super) fn is_row(text: &str, fields: &Fields) -> bool {
    let (cells, words) = (cell_count(fields), words(fields));
    if words.clone().next().is_none() {
        return true;
    }
    // Fractions, dates and the like have digits, and no letters but those that look like digits.
    let is_numeric = |word: &&str| {
        word.contains(|c: char| c.is_ascii_digit())
            && !word.contains(|c: char| {
                "()".contains(c) || (c.is_alphabetic() && !"eEOolI".contains(c))
            })
    };
    let is_prose = |word: &str| {
        word.chars().filter(char::is_ascii_alphabetic).count() > 2
            || word.contains(|c: char| c == UNKNOWN || (c.is_alphabetic() && !c.is_ascii()))
            || ["--", "==", "**", "("].iter().any(|ornament| word.starts_with(ornament))
    };
    let numeric = words.clone().filter(is_numeric).count();
    let (numbers, others) = (cells + numeric, words.clone().count() - numeric);
    let is_size =
        matches!(fields[..], [(a, _), (_, "x" | "X" | "×" | "*" | "by"), (b, _)] if a == b);
    let starts_as_row =
        fields.len() > 3 && fields[..3].iter().all(|field| matches!(field.0, Field::Number(..)));
    if starts_as_row {
        true
    } else if names_sums(text) || is_size {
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

pub(super) fn names_sums(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        word.ends_with('和')
            || ["sum", "sums", "total", "totals"].iter().any(|name| word.eq_ignore_ascii_case(name))
    })
}

/// The cells after a label such as `Row 2:` or `A =`. Other labels make titles, as in `Date: 1 5`.
pub(super) fn after_label(text: &str) -> Result<Option<Fields<'_>>, Error> {
    let Some((label, rest)) = text.rsplit_once([':', '=']) else { return Ok(None) };
    let (label, cells) = (label.trim(), fields::split(rest.trim_start())?);
    let is_number = label.bytes().all(|byte| byte.is_ascii_digit());
    let is_name = label.starts_with(char::is_alphabetic)
        && (label.ends_with(|c: char| c.is_ascii_digit()) || label.len() == 1);
    let is_label = (is_number && rest.starts_with([' ', '\t']))
        || is_name
        || (cells.len() >= 9 && label.starts_with(char::is_alphabetic));
    let is_row = cells.len() >= 3 && cell_count(&cells) == cells.len() && !names_sums(label);
    Ok((is_label && is_row).then_some(cells))
}

/// Whether semicolons end rows here, as in `8 1 6; 3 5 7; 4 9 2`, and do not part cells.
pub(super) fn has_several_rows(text: &str) -> Result<bool, Error> {
    let Some((first, _)) = text.split_once(';').filter(|(_, rest)| !rest.trim().is_empty()) else {
        return Ok(false);
    };
    let cells = fields::split(first)?;
    let is_one_cell = !matches!(field(first, true), Field::Word(_));
    let is_fraction = cells.len() == 2 && !first.trim().contains(' ');
    Ok(cells.len() >= 2 && cell_count(&cells) == cells.len() && !is_one_cell && !is_fraction)
}
