//! Telling rows from titles, and taking labels and sums off a line.

use super::row::Row;
use crate::error::Error;
use crate::support::memory;
use crate::text::number::read::Written;
use crate::text::read::cells::field::Field;
use crate::text::read::cells::record::{self, Fields, cell_count};
use crate::text::read::cells::words::{is_numeric, is_prose, names_sums};
use crate::text::read::syntax::event::Setting;

/// A line that has been cut into cells.
pub(super) struct Record<'a> {
    pub row: Row,
    pub fields: Fields<'a>,
    /// Whether it is a row, if perhaps a faulty one, and no title.
    pub is_row: bool,
}

impl<'a> Record<'a> {
    pub fn new(
        line: usize,
        text: &'a str,
        mut setting: Setting,
        has_algebra: bool,
    ) -> Result<Self, Error> {
        let (mut cells, mut sum, mut is_labelled) = (text, None, false);
        if setting == Setting::Bare {
            if let Some((before, stated)) = split_sum(text)? {
                (cells, sum) = (before, Some(stated));
            }
            if let Some(rest) = after_label(cells)? {
                (cells, is_labelled) = (rest, true);
            }
            if text.contains('|') {
                setting = Setting::Marked;
            }
        }
        let (mut fields, separator) = (record::split(cells)?, record::separator(cells));
        // A letter on a line of its own is a title.
        if has_algebra && fields.len() > 1 {
            for (field, text) in &mut fields {
                *field = field.among_letters(text);
            }
        }
        let cut = |fields: &Fields| Row::from_fields(line, fields, separator == Some(';'), setting);
        let mut row = cut(&fields)?;
        row.sum = sum;
        if let Some(joined) = record::with_mixed_numbers(cells, &fields)? {
            memory::push(&mut row.others, cut(&joined)?)?;
        } else {
            row.group = record::group_size(cells, row.len());
        }
        // The outer bars of `  | 1 |  ` may be a frame, or may stand beside blanks. Tables that have
        // a frame start with it, and pad their cells.
        let [left, right] =
            [cells.trim().starts_with('|'), cells.trim().len() > 1 && cells.trim().ends_with('|')];
        let is_framed = right && cells.starts_with("| ");
        if separator == Some('|') && (left || right) && !is_framed {
            let edge = |has_bar: bool| has_bar.then_some((Field::Empty, ""));
            let wider = edge(left).into_iter().chain(fields.iter().copied()).chain(edge(right));
            memory::push(&mut row.others, cut(&wider.collect())?)?;
        }
        if setting == Setting::Indent {
            // The last tab may only part the cells from the comment.
            let shorter = row.part(0..row.len() - 1)?;
            memory::push(&mut row.others, shorter)?;
        }
        let may_be_title = matches!(setting, Setting::Bare | Setting::Marked) && !is_labelled;
        Ok(Self { row, is_row: !may_be_title || sum.is_some() || is_row(cells, &fields), fields })
    }
}

/// The cells and the sum after them, as in `8 1 6 = 15` or `8 1 6 (sum 15)`.
fn split_sum(text: &str) -> Result<Option<(&str, Written)>, Error> {
    const SIGNS: [&str; 6] = ["=>", "->", "→", "=", "(", " :"];

    let rest = text.trim_end().trim_end_matches(')');
    let start = rest.trim_end_matches(|c: char| c.is_numeric() || " .,/-".contains(c));
    let Field::Number(sum) = Field::of(&rest[start.len()..]) else { return Ok(None) };
    let (mut cells, mut is_sum) = (start, false);
    loop {
        let before_word = cells.trim_end_matches(':').trim_end_matches(char::is_alphabetic);
        let named = Some(before_word).filter(|before| names_sums(&cells[before.len()..]));
        let Some(before) = SIGNS.iter().find_map(|sign| cells.strip_suffix(sign)).or(named) else {
            break;
        };
        // A bar before a name parts it from the cells.
        let before = before.trim_end_matches(' ');
        (cells, is_sum) =
            (before.strip_suffix('|').filter(|_| named.is_some()).unwrap_or(before), true);
    }
    if !is_sum {
        return Ok(None);
    }
    let fields = record::split(cells.rsplit([':', '=']).next().unwrap_or(""))?;
    // A typo in the row must not turn it into a title, but `3 x 3 = 9` is one.
    let is_row =
        fields.len() >= 3 && is_row(cells.rsplit([':', '=']).next().unwrap_or(""), &fields);
    Ok(is_row.then_some((cells, sum)))
}

/// The cells after a label such as `Row 2:` or `A =`. Other labels make titles, as in `Date: 1 5`.
fn after_label(text: &str) -> Result<Option<&str>, Error> {
    let Some((label, rest)) = text.rsplit_once([':', '=']) else { return Ok(None) };
    let label = label.trim();
    // The label may have a field of its own.
    let cells = rest.strip_prefix(['\t', ',', ';']).unwrap_or(rest);
    let fields = record::split(cells)?;
    let is_number =
        label.bytes().all(|byte| byte.is_ascii_digit()) && rest.starts_with([' ', '\t']);
    let is_name = label.starts_with(char::is_alphabetic)
        && (label.ends_with(|c: char| c.is_ascii_digit()) || label.len() == 1);
    let is_label =
        is_number || is_name || (fields.len() >= 9 && label.starts_with(char::is_alphabetic));
    // After the word "row", a typo must not turn the line into a title.
    let names_row = label.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let is_part = |(field, word): &(Field, &str)| {
        !field.is_text()
            || (names_row && cell_count(&fields) > 0 && !is_prose(word) && word.trim().len() < 3)
    };
    // Bars at its ends may stand for blanks.
    let is_long = fields.len() >= 3 || (names_row && cells.contains('|'));
    let is_row = is_long && fields.iter().all(is_part) && !names_sums(label);
    Ok((is_label && is_row).then_some(cells))
}

/// Whether a record is a row, if perhaps a faulty one. In doubt it is a title: taking a row for a
/// title leaves its square a row short, which is an error too.
fn is_row(text: &str, fields: &Fields) -> bool {
    let words = fields.iter().filter(|(field, _)| field.is_text()).map(|(_, word)| word.trim());
    let starts_as_row =
        fields.len() > 3 && fields[..3].iter().all(|(field, _)| matches!(field, Field::Number(_)));
    if words.clone().next().is_none() || starts_as_row {
        return true;
    }
    let cells = cell_count(fields);
    let numeric = words.clone().filter(|word| is_numeric(word)).count();
    let (numbers, others) = (cells + numeric, words.clone().count() - numeric);
    let is_size =
        matches!(fields[..], [(a, _), (_, "x" | "X" | "×" | "*" | "by"), (b, _)] if a == b);
    if names_sums(text) || is_size {
        // `Sums 15 15 15`, `3 x 3`
        false
    } else if numbers >= 6 && numbers > others {
        // So many numbers are cells, whatever else the line holds.
        true
    } else if text.contains([':', '=']) {
        // `n = 3`, `Date: 1 5`
        false
    } else if words.clone().any(is_prose) {
        // `Square 1 of 2` is a title, and `16 three 2 13` a row.
        numbers >= 3 && numbers > others
    } else {
        // `3 5O 7`, `x 19 96`
        numeric >= 3 || (cells >= 1 && fields.len() >= 3)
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
        } else if title.looks_like_algebra() {
            title.len()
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
