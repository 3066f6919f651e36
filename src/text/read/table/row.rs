//! A row of cells that knows where it came from.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::fields::Fields;
use crate::text::read::cells::number::{Field, Flaw, MAX_LENGTH, Style};
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::parsed::{Parsed, Span};
use crate::text::read::syntax::event::Setting;

/// What is wrong, or may be wrong, with some cells.
#[derive(Clone, Default)]
struct Notes {
    /// The first two words, as the first may be a label, each with the index that it was written at.
    words: Vec<(usize, Error)>,
    /// A number such as 2.000, which is 2 or 2000.
    dotted: Option<Error>,
    /// Whether no number after the first cell lacks a decimal mark.
    all_decimal: bool,
    /// Whether all its words are fractions.
    only_fractions: bool,
}

pub(super) struct Row {
    pub line: usize,
    pub cells: Cells,
    /// How many cells were taken off the front.
    skipped: usize,
    notes: Option<Box<Notes>>,
    pub setting: Setting,
    /// How many cells stand between its wide gaps or empty columns.
    pub group: Option<usize>,
    /// Whether a bar was taken off its left end and its right end.
    pub frame: [bool; 2],
    pub is_indented: bool,
    /// A blank line or a rule comes before it.
    pub after_gap: bool,
    /// It stands above the rule of a Markdown table.
    pub is_header: bool,
}

impl Row {
    pub fn new(line: usize, cells: Cells, setting: Setting) -> Self {
        Self {
            line,
            cells,
            skipped: 0,
            notes: None,
            setting,
            group: None,
            frame: [false; 2],
            is_indented: false,
            after_gap: false,
            is_header: false,
        }
    }

    pub fn from_fields(line: usize, fields: &Fields, setting: Setting) -> Result<Self, Error> {
        let mut notes = Notes { all_decimal: true, only_fractions: true, ..Notes::default() };
        for (at, &(field, text)) in fields.iter().enumerate() {
            let text = text.trim();
            let is_numeral = |byte| b"0123456789.+-".contains(&byte);
            if text.len() > MAX_LENGTH && text.bytes().take(MAX_LENGTH).all(is_numeral) {
                let message = format!("a number is longer than {MAX_LENGTH} characters");
                return Err(Error::at_line(line, message));
            }
            match field {
                Field::Number(value, Style::Dotted) if notes.dotted.is_none() => {
                    let message = format!(
                        "'{text}' has two readings, {value} and {value}000: write it without the mark"
                    );
                    notes.dotted = Some(Error::at_cell(line, at, message));
                }
                Field::Number(_, Style::Bare) if at > 0 => notes.all_decimal = false,
                Field::Word(flaw) if notes.words.len() < 2 => {
                    notes.only_fractions &= flaw == Flaw::Fraction;
                    notes.words.push((at, flaw.error(line, at, text)));
                }
                _ => {}
            }
        }
        let cells = Cells::collect(fields.iter().map(|(field, _)| field.cell()))?;
        let matter = notes.all_decimal || notes.dotted.is_some() || !notes.words.is_empty();
        Ok(Self { notes: matter.then(|| notes.into()), ..Self::new(line, cells, setting) })
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn get(&self, at: usize) -> Cell {
        self.cells.get(at)
    }

    /// Whether it is set in markup, so that a single cell is a whole row and not an order line.
    pub fn is_marked(&self) -> bool {
        matches!(self.setting, Setting::Marked | Setting::Nested)
    }

    /// Whether it is all separators.
    pub fn is_void(&self) -> bool {
        self.cells.iter().all(|cell| cell == Cell::Empty)
    }

    /// The number on a line that has nothing else but separators after it.
    pub fn lone_number(&self) -> Option<i128> {
        let is_lone = self.cells.iter().skip(1).all(|cell| cell == Cell::Empty);
        self.cells.iter().next()?.number().filter(|_| is_lone && !self.is_marked())
    }

    /// The same row with other cells, of which the first was written `skip` cells further on.
    pub fn with(&self, skip: usize, cells: impl Iterator<Item = Cell>) -> Result<Self, Error> {
        memory::check_headroom_sometimes(self.line)?;
        let (cells, notes) = (Cells::collect(cells)?, self.notes.clone());
        Ok(Self { cells, notes, skipped: self.skipped + skip, ..*self })
    }

    pub fn part(&self, range: Range<usize>) -> Result<Self, Error> {
        self.with(range.start, range.map(|at| self.get(at)))
    }

    /// The error for its first word, which quotes it.
    pub fn first_word(&self) -> Option<&str> {
        match &self.notes.as_ref()?.words.first()?.1 {
            Error::Parse { message, .. } => Some(message),
            _ => None,
        }
    }

    pub fn has_only_fractions(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.only_fractions)
    }

    /// Fails on the first word that was not taken off as a label.
    pub fn check_words(&self) -> Result<(), Error> {
        let mut words = self.notes.iter().flat_map(|notes| &notes.words);
        match words.find(|(at, _)| *at >= self.skipped) {
            Some((_, error)) => Err(error.clone()),
            None => Ok(()),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at_line(self.line, message)
    }
}

/// A changed copy of each row.
pub(super) fn each<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    change: impl Fn(&Row) -> Result<Row, Error>,
) -> Result<Vec<Row>, Error> {
    let mut changed = Vec::new();
    for row in rows {
        memory::push(&mut changed, change(row)?)?;
    }
    Ok(changed)
}

/// The square whose n² cells these rows hold, in reading order.
pub(super) fn square(order: usize, rows: &[Row]) -> Result<Parsed, Error> {
    rows.iter().try_for_each(Row::check_words)?;
    // A number such as 2.000 is 2 only among numbers that all have decimals.
    if let Some(error) = rows.iter().find_map(|row| row.notes.as_ref()?.dotted.as_ref())
        && !rows.iter().all(|row| row.notes.as_ref().is_some_and(|notes| notes.all_decimal))
    {
        return Err(error.clone());
    }
    let mut cells = Cells::with_capacity(rows.iter().map(Row::len).sum())?;
    for row in rows {
        cells.append(&row.cells)?;
    }
    Parsed::new(order, cells, rows.iter().map(|row| Span::new(row.line, row.skipped, row.len())))
}
