//! Gathering rows into runs, which titles part.

use alloc::format;
use alloc::vec::Vec;

use super::fields::{self, Fields};
use super::number::{Field, MAX_LENGTH, Style};
use super::row::{Cell, Notes, Row};
use super::titles::{self, Labels, Streak, after_label, has_several_rows, is_row};
use super::{MAX_ORDER, labels, line_error};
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

impl Run {
    /// The number of columns, if they have a header and an index beside them.
    fn labelled_columns(&self) -> Option<usize> {
        let count = self.labels?.count;
        (self.rows.first()?.len() == count + 1 && labels::has_index(&self.rows)).then_some(count)
    }

    /// Whether this is a row that the header calls for, although it has little but its name.
    fn awaits_named(&self, row: &Row) -> bool {
        let (at, awaited, body) = match (self.labels, self.rows.first().and_then(labels::numbered))
        {
            (_, Some(columns)) => (columns.start - 1, columns.len(), &self.rows[1..]),
            (Some(Labels { index: Some(at), names, .. }), _) => (at, names, &self.rows[..]),
            _ => return false,
        };
        let is_named = |row: &Row| {
            let mut cells = row.cells().enumerate();
            row.len() > at + awaited && cells.all(|(i, cell)| (cell == Cell::Word) == (i == at))
        };
        body.len() < awaited && is_named(row) && body.last().is_none_or(is_named)
    }
}

pub(super) struct Sheet {
    order: Option<usize>,
    runs: Vec<Run>,
    current: Run,
    after_gap: bool,
    /// The line of the last header, if it said that more columns follow.
    more_columns: Option<usize>,
    streak: Streak,
}

impl Sheet {
    pub fn new(order: Option<usize>) -> Self {
        Self {
            order,
            runs: Vec::new(),
            current: Run::default(),
            after_gap: false,
            more_columns: None,
            streak: Streak::default(),
        }
    }

    pub fn push_row(&mut self, mut row: Row) -> Result<(), Error> {
        // Only a flattened square may be longer: a lone one, or one of a stated order.
        let is_too_long = |row: &Row| self.order.is_none() && row.len() > MAX_ORDER;
        if let Some(last) = self.current.rows.last().filter(|&last| is_too_long(last)) {
            return Err(
                last.error(format!("{} cells, but the largest order is {MAX_ORDER}", last.len()))
            );
        }
        self.streak = Streak::default();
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

    /// Whether the next line has to be the header of more columns.
    pub fn awaits_header(&self) -> bool {
        self.more_columns.is_some() && self.after_gap && !self.current.rows.is_empty()
    }

    /// A line that is known to label the columns, even if it is all numbers.
    pub fn header(&mut self, line: usize, text: &str, continues: bool) -> Result<(), Error> {
        if !self.awaits_header() {
            self.check_complete()?;
        }
        self.end_run()?;
        let count = text.split_whitespace().count();
        self.current.labels = Some(Labels::plain(count));
        self.more_columns = continues.then_some(line);
        Ok(())
    }

    fn check_complete(&self) -> Result<(), Error> {
        let missing = |line| line_error(line, "this line ends in '\\', but no more columns follow");
        self.more_columns.map(missing).map_or(Ok(()), Err)
    }

    pub fn end_run(&mut self) -> Result<(), Error> {
        let mut run = core::mem::take(&mut self.current);
        // R prints a wide table in parts, each with its own header and the same index.
        if let Some(left) = self.runs.last_mut().filter(|left| left.rows.len() == run.rows.len())
            && let Some((before, more)) = left.labelled_columns().zip(run.labelled_columns())
            && before + more <= run.rows.len()
        {
            left.labels = Some(Labels::plain(before + more));
            run.rows.iter_mut().for_each(|row| row.keep(1..row.len()));
            run.continues = true;
        }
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
        self.check_complete()?;
        self.end_run()?;
        Ok(self.runs)
    }

    pub fn record(&mut self, line: usize, text: &str, setting: Setting) -> Result<(), Error> {
        // MATLAB underlines the header of a table.
        let is_under_header = self.current.labels.is_some() && self.current.rows.is_empty();
        if is_under_header && text.contains("____") && text.chars().all(|c| "_ ".contains(c)) {
            return Ok(());
        }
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
        let is_listed = matches!(setting, Setting::Listed | Setting::Nested);
        if is_listed || is_row(text, &fields) || self.current.awaits_named(&row) {
            return self.push_row(row);
        }

        self.streak.extend(text, &row)?;
        let has_number = row.cells().any(|cell| matches!(cell, Cell::Number(_)));
        if !self.current.rows.is_empty() && (has_number || !self.after_gap) {
            self.current.neighbours.push(row.clone());
        }
        self.end_run()?;
        self.current.labels = titles::labels(text, &fields).filter(|_| !has_number);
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
