//! A row of cells that knows where it came from.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::error::Error;
use crate::support::memory;
use crate::text::number::Fraction;
use crate::text::number::marks::{Marks, as_decimal};
use crate::text::number::read::{Flaw, Written};
use crate::text::read::cells::field::{Field, fault, unwrap};
use crate::text::read::cells::record::Fields;
use crate::text::read::cells::words::is_unknown;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::syntax::event::Setting;
use crate::text::read::titles::Place;

/// How wide a rule is as a gap, and how wide an empty line.
pub(super) const RULE: u8 = 1;
pub(super) const EMPTY_LINE: u8 = 4;

pub(super) struct Row {
    pub line: usize,
    pub place: Place,
    pub cells: Cells,
    /// How many cells were taken off the front.
    pub skipped: usize,
    pub setting: Setting,
    /// The rules and empty lines before it, added up.
    pub gap: u8,
    /// It stands above the rule of a Markdown table.
    pub is_header: bool,
    /// How many cells stand between its wide gaps or empty columns.
    pub group: Option<usize>,
    /// The sum that stands after it.
    pub sum: Option<Written>,
    /// What the decimal marks show: of the first cell, which may be a label, and of the others.
    pub marks: [Marks; 2],
    /// What is kept of single cells, in their order.
    pub notes: Vec<Note>,
    pub cutting: Cutting,
    /// Other ways to cut the line, among which the length of its neighbours decides.
    pub others: Vec<Row>,
}

/// How a line was cut into cells, where that may need to be explained.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cutting {
    Plain,
    /// What could be a label or a sum is a cell.
    Uncut,
    /// `2 1/2` is one cell.
    MixedNumbers,
    /// Hyphens separate the cells, and are not blanks.
    Hyphens,
    /// Spaces group thousands. That is sure if a group starts with a zero.
    Thousands {
        is_sure: bool,
    },
}

pub(super) struct Note {
    pub at: usize,
    pub kind: NoteKind,
}

#[derive(Clone)]
pub(super) enum NoteKind {
    /// The flaw and the text of a word, and its index in the line.
    Word(Flaw, String, usize),
    /// A number such as `1,500`, which is taken for thousands until another shows otherwise.
    Thousands,
    /// An unsigned number in round brackets.
    Bracketed,
    /// The text of a cell with letters. For the shape of a table, it counts as a blank.
    Expression(String),
}

impl Note {
    /// The text of a cell with letters. Such a word may also be a label, until its row is in a square.
    pub fn letters(&self) -> Option<&str> {
        match &self.kind {
            NoteKind::Expression(text) => Some(text),
            NoteKind::Word(Flaw::NoNumber, text, _) if is_unknown(unwrap(text)) => {
                Some(unwrap(text))
            }
            _ => None,
        }
    }
}

impl Row {
    pub fn new(line: usize, cells: Cells, marks: Marks, setting: Setting) -> Self {
        Self {
            line,
            place: Place::default(),
            cutting: Cutting::Plain,
            cells,
            skipped: 0,
            setting,
            gap: 0,
            is_header: false,
            group: None,
            sum: None,
            marks: [Marks::default(), marks],
            notes: Vec::new(),
            others: Vec::new(),
        }
    }

    pub fn from_fields(
        line: usize,
        fields: &Fields,
        has_semicolons: bool,
        setting: Setting,
    ) -> Result<Self, Error> {
        let marks = Marks { has_semicolons, ..Marks::default() };
        let mut row = Self::new(line, Cells::with_capacity(fields.len())?, marks, setting);
        for (at, (field, _)) in fields.iter().enumerate() {
            if let Field::Number(written) | Field::Bracketed(written) = field {
                row.marks[at.min(1)].note(*written);
            }
        }
        let marks = row.all_marks();
        for (at, &(field, text)) in fields.iter().enumerate() {
            let mut flaw = None;
            match field {
                Field::Number(written) | Field::Bracketed(written) => {
                    let thousands = marks.as_thousands(written);
                    if matches!(field, Field::Bracketed(_)) {
                        memory::push(&mut row.notes, Note { at, kind: NoteKind::Bracketed })?;
                    } else if thousands.is_some() {
                        memory::push(&mut row.notes, Note { at, kind: NoteKind::Thousands })?;
                    }
                    match row.cells.push_number(thousands.unwrap_or(written.value)) {
                        Err(Error::InvalidArgument { .. }) => flaw = Some(Flaw::TooFine),
                        result => result?,
                    }
                }
                Field::Blank => row.cells.push(Cell::Blank)?,
                Field::Expression => {
                    let kind = NoteKind::Expression(copy(unwrap(text))?);
                    memory::push(&mut row.notes, Note { at, kind })?;
                    row.cells.push(Cell::Blank)?;
                }
                Field::Empty => row.cells.push(Cell::Empty)?,
                Field::Word(word) => flaw = Some(word),
            }
            if let Some(flaw) = flaw {
                let kind = NoteKind::Word(flaw, copy(text.trim())?, at);
                memory::push(&mut row.notes, Note { at, kind })?;
                row.cells.push(Cell::Word)?;
            }
        }
        Ok(row)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn get(&self, at: usize) -> Cell {
        self.cells.get(at)
    }

    pub fn whole(&self, at: usize) -> Option<i128> {
        self.cells.number(at)?.whole()
    }

    /// The number in a cell, given the marks of all the numbers that it goes with. On its own line,
    /// `2,625` may have been taken for thousands, although other lines have decimal commas.
    pub fn number(&self, at: usize, marks: &Marks) -> Option<Fraction> {
        let number = self.cells.number(at)?;
        let note = self.notes.binary_search_by_key(&at, |note| note.at);
        let is_guess =
            note.is_ok_and(|index| matches!(self.notes[index].kind, NoteKind::Thousands));
        Some(if is_guess && !marks.comma_groups_thousands() {
            as_decimal(number.numerator)
        } else {
            number
        })
    }

    pub fn all_marks(&self) -> Marks {
        let [mut all, rest] = self.marks;
        all.add(&rest);
        all
    }

    /// The lengths that it may have.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        [self.len()].into_iter().chain(self.others.iter().map(Self::len))
    }

    pub fn may_be_cut_by(&self, cutting: Cutting) -> bool {
        self.cutting == cutting || self.others.iter().any(|other| other.cutting == cutting)
    }

    /// Takes on the cut of this length, if it has one.
    pub fn choose(&mut self, len: usize) {
        if let Some(other) = self.others.iter_mut().find(|other| other.len() == len) {
            core::mem::swap(&mut self.cells, &mut other.cells);
            core::mem::swap(&mut self.notes, &mut other.notes);
            core::mem::swap(&mut self.group, &mut other.group);
            core::mem::swap(&mut self.cutting, &mut other.cutting);
            if other.cutting == Cutting::Uncut || self.cutting == Cutting::Uncut {
                core::mem::swap(&mut self.sum, &mut other.sum);
            }
        }
    }

    /// Whether it is set in markup, so that a single cell is a whole row and not an order line.
    pub fn is_marked(&self) -> bool {
        matches!(self.setting, Setting::Marked | Setting::Nested)
    }

    /// Whether it is all separators.
    pub fn is_void(&self) -> bool {
        self.cells.iter().all(|cell| cell == Cell::Empty)
    }

    /// Whether it is one number with no markup.
    pub fn is_lone(&self) -> bool {
        self.len() == 1 && !self.is_marked() && self.get(0).count().is_some()
    }

    /// Whether some cells are the whole numbers that follow `first`, and at least one.
    pub fn counts_from(&self, first: i128, places: Range<usize>) -> bool {
        !places.is_empty() && places.zip(first..).all(|(at, count)| self.whole(at) == Some(count))
    }

    /// Whether some cells are 0, 1, 2, … or 1, 2, 3, …, and at least two.
    pub fn counts_up(&self, places: Range<usize>) -> bool {
        places.len() > 1 && (0..=1).any(|first| self.counts_from(first, places.clone()))
    }

    /// The same row with only the cells at some rising places.
    pub fn part(&self, places: impl Iterator<Item = usize> + Clone) -> Result<Self, Error> {
        let first = places.clone().next().unwrap_or(0);
        let mut notes = Vec::new();
        for (at, old) in places.clone().enumerate().filter(|_| !self.notes.is_empty()) {
            if let Ok(index) = self.notes.binary_search_by_key(&old, |note| note.at) {
                memory::push(&mut notes, Note { at, kind: self.notes[index].kind.clone() })?;
            }
        }
        Ok(Self {
            cells: self.cells.select(places)?,
            skipped: self.skipped + first,
            marks: [if first == 0 { self.marks[0] } else { Marks::default() }, self.marks[1]],
            notes,
            others: Vec::new(),
            ..*self
        })
    }

    /// The text of each word, with its place.
    pub fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        self.notes.iter().filter_map(|note| match &note.kind {
            NoteKind::Word(_, text, _) => Some((note.at, text.as_str())),
            _ => None,
        })
    }

    /// Fails on the first word.
    pub fn check_words(&self) -> Result<(), Error> {
        self.check_words_where(&|_| true)
    }

    /// Fails on the first word that is not a cell with letters.
    pub fn check_cells(&self) -> Result<(), Error> {
        self.check_words_where(&|note| note.letters().is_none())
    }

    fn check_words_where(&self, is_checked: &dyn Fn(&Note) -> bool) -> Result<(), Error> {
        for note in self.notes.iter().filter(|note| is_checked(note)) {
            if let NoteKind::Word(flaw, text, at) = &note.kind {
                return Err(fault(*flaw, self.line, *at, text));
            }
        }
        Ok(())
    }

    /// Gives a fault in arithmetic the place of this row.
    pub fn placed(&self, error: Error) -> Error {
        if let Error::InvalidArgument { message } = error { self.error(message) } else { error }
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::at_line(self.line, message)
    }
}

fn copy(text: &str) -> Result<String, Error> {
    let mut copy = String::new();
    memory::push_str(&mut copy, text)?;
    Ok(copy)
}

/// A changed copy of each row.
pub(super) fn each<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    change: impl Fn(&Row) -> Result<Row, Error>,
) -> Result<Vec<Row>, Error> {
    each_dyn(&mut rows.into_iter(), &change)
}

/// The loop of [`each`], which is compiled once for all its callers.
fn each_dyn(
    rows: &mut dyn Iterator<Item = &Row>,
    change: &dyn Fn(&Row) -> Result<Row, Error>,
) -> Result<Vec<Row>, Error> {
    let mut changed = Vec::new();
    for row in rows {
        memory::push(&mut changed, change(row)?)?;
    }
    Ok(changed)
}

/// What the decimal marks of some rows show together.
pub(super) fn marks_of(rows: &[Row]) -> Marks {
    let mut marks = Marks::default();
    for row in rows {
        marks.add(&row.all_marks());
    }
    marks
}
