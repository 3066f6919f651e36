//! Telling rows from titles, and gathering the rows into runs.

use alloc::format;
use alloc::vec::Vec;

use super::decode::UNKNOWN;
use super::fields::{self, Fields};
use super::number::{Field, MAX_LENGTH, Style, unwrap};
use super::row::{Cell, Notes, Row};
use super::{MAX_ORDER, line_error};
use crate::error::Error;
use crate::memory;

/// What surrounds a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Bare,
    /// Markup that holds rows, and perhaps a header.
    Marked,
    /// One pair of brackets, in which any word is a fault.
    Listed,
    /// Two or more pairs.
    Nested,
}

/// Rows with no title between them.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub rows: Vec<Row>,
    /// The title above, if it could be the labels of the columns.
    pub labels: Option<Labels>,
    /// The titles that touch it, in case one is a row with a typo.
    pub neighbours: Vec<Row>,
    /// It holds more columns of the run before.
    continues: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Labels {
    pub count: usize,
    /// The first is empty, or says that it heads an index.
    pub heads_index: bool,
}

pub(super) struct Sheet {
    order: Option<usize>,
    runs: Vec<Run>,
    current: Run,
    after_gap: bool,
}

impl Sheet {
    pub fn new(order: Option<usize>) -> Self {
        Self { order, runs: Vec::new(), current: Run::default(), after_gap: false }
    }

    pub fn push_row(&mut self, mut row: Row) -> Result<(), Error> {
        // Only a flattened square may be longer: a lone one, or one of a stated order.
        let is_too_long = |row: &Row| self.order.is_none() && row.len() > MAX_ORDER;
        if let Some(last) = self.current.rows.last().filter(|&last| is_too_long(last)) {
            return Err(
                last.error(format!("{} cells, but the largest order is {MAX_ORDER}", last.len()))
            );
        }
        row.after_gap = core::mem::take(&mut self.after_gap);
        memory::reserve(&mut self.current.rows, 1)?;
        self.current.rows.push(row);
        Ok(())
    }

    /// A blank line or a rule.
    pub fn gap(&mut self, is_markdown_rule: bool) {
        self.after_gap = true;
        let rows = &mut self.current.rows;
        let is_first = rows.len() == 1 || rows.last().is_some_and(|row| row.after_gap);
        if let Some(header) = rows.last_mut().filter(|_| is_markdown_rule && is_first) {
            header.is_header = true;
            rows.pop_if(|header| header.is_void());
        }
    }

    /// The heading above some of the columns of a wide matrix.
    pub fn start_columns(&mut self, continues: bool) -> Result<(), Error> {
        self.end_run()?;
        self.current.continues = continues;
        Ok(())
    }

    pub fn end_run(&mut self) -> Result<(), Error> {
        let run = core::mem::take(&mut self.current);
        let Some(first) = run.rows.first() else { return Ok(()) };
        if !run.continues {
            memory::reserve(&mut self.runs, 1)?;
            self.runs.push(run);
            return Ok(());
        }
        let left = self.runs.last_mut().filter(|left| left.rows.len() == run.rows.len());
        let left = left.ok_or_else(|| {
            first.error("these columns and the ones above differ in their number of rows")
        })?;
        left.rows.iter_mut().zip(&run.rows).try_for_each(|(row, rest)| row.append(rest))
    }

    pub fn finish(mut self) -> Result<Vec<Run>, Error> {
        self.end_run()?;
        Ok(self.runs)
    }

    pub fn record(&mut self, line: usize, text: &str, setting: Setting) -> Result<(), Error> {
        if setting == Setting::Bare && has_several_rows(text)? {
            let mut rows = text.split(';').filter(|row| !row.trim().is_empty());
            return rows.try_for_each(|row| self.record(line, row, Setting::Listed));
        }
        let fields = match after_label(text)?.filter(|_| setting == Setting::Bare) {
            Some(cells) => cells,
            None => fields::split(text)?,
        };
        let mut row = to_row(line, &fields)?;
        row.is_marked = matches!(setting, Setting::Marked | Setting::Nested) || text.contains('|');
        if matches!(setting, Setting::Listed | Setting::Nested) || is_row(text, &fields) {
            return self.push_row(row);
        }

        let has_number = row.cells().any(|cell| matches!(cell, Cell::Number(_)));
        if !self.current.rows.is_empty() && (has_number || !self.after_gap) {
            self.current.neighbours.push(row.clone());
        }
        self.end_run()?;
        let is_spaced_prose = fields::separator(text).is_none()
            && words(&fields).any(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
        self.current.labels = (!has_number && !is_spaced_prose).then(|| {
            let corner = fields.first().map_or("", |first| unwrap(first.1));
            let heads_index = ["", "id", "index", "row", "no", "unnamed: 0"]
                .iter()
                .any(|name| corner.eq_ignore_ascii_case(name));
            Labels { count: fields.len(), heads_index }
        });
        self.current.neighbours.extend(has_number.then_some(row));
        Ok(())
    }
}

fn to_row(line: usize, fields: &Fields) -> Result<Row, Error> {
    let mut cells = memory::with_capacity(fields.len() as u64)?;
    let mut notes = Notes { all_decimal: true, ..Notes::default() };
    for (at, &(field, text)) in fields.iter().enumerate() {
        let text = text.trim();
        if text.len() > MAX_LENGTH
            && text.bytes().take(MAX_LENGTH).all(|byte| b"0123456789.+-".contains(&byte))
        {
            return Err(line_error(
                line,
                format!("a number is longer than {MAX_LENGTH} characters"),
            ));
        }
        cells.push(match field {
            Field::Number(value, style) => {
                notes.all_decimal &= style != Style::Bare || at == 0;
                if style == Style::Dotted && notes.dotted.is_none() {
                    let message = format!("'{text}' has two readings, {value} and {value}000: write it without the mark");
                    notes.dotted = Some((at, message));
                }
                Cell::Number(value)
            }
            Field::Blank => Cell::Blank,
            Field::Empty => Cell::Empty,
            Field::Word(flaw) => {
                notes.words.extend((notes.words.len() < 2).then(|| (at, flaw.describe(text))));
                Cell::Word
            }
        });
    }
    Ok(Row::new(line, cells, notes))
}

fn words<'a>(fields: &Fields<'a>) -> impl Iterator<Item = &'a str> + Clone {
    fields.iter().filter(|field| matches!(field.0, Field::Word(_))).map(|field| field.1.trim())
}

fn cell_count(fields: &Fields) -> usize {
    fields.iter().filter(|field| matches!(field.0, Field::Number(..) | Field::Blank)).count()
}

/// Whether a record is a row, if perhaps a faulty one. In doubt it is a title: taking a row for a
/// title leaves its square a row short, which is an error too.
fn is_row(text: &str, fields: &Fields) -> bool {
    let (cells, words) = (cell_count(fields), words(fields));
    if words.clone().next().is_none() {
        return true;
    }
    // Fractions, dates and the like have digits and no letters.
    let is_numeric = |word: &&str| {
        word.contains(|c: char| c.is_ascii_digit())
            && !word.contains(|c: char| c.is_alphabetic() && !"eE".contains(c))
    };
    let is_prose = |word: &str| {
        word.chars().filter(char::is_ascii_alphabetic).count() > 2
            || word.contains(|c: char| c == UNKNOWN || (c.is_alphabetic() && !c.is_ascii()))
            || ["--", "==", "**"].iter().any(|ornament| word.starts_with(ornament))
    };
    let numeric = words.clone().filter(is_numeric).count();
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

pub(super) fn names_sums(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        word.ends_with('和')
            || ["sum", "sums", "total", "totals"].iter().any(|name| word.eq_ignore_ascii_case(name))
    })
}

/// The cells after a label such as `Row 2:` or `A =`. Other labels make titles, as in `Date: 1 5`.
fn after_label(text: &str) -> Result<Option<Fields<'_>>, Error> {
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
fn has_several_rows(text: &str) -> Result<bool, Error> {
    let Some((first, _)) = text.split_once(';').filter(|(_, rest)| !rest.trim().is_empty()) else {
        return Ok(false);
    };
    let cells = fields::split(first)?;
    let is_one_cell = !matches!(super::number::field(first, true), Field::Word(_));
    let is_fraction = cells.len() == 2 && !first.trim().contains(' ');
    Ok(cells.len() >= 2 && cell_count(&cells) == cells.len() && !is_one_cell && !is_fraction)
}
