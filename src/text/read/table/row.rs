//! A row of cells, with its position in the input.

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

/// How much a ruled line adds to a gap.
pub(super) const RULE: u8 = 1;
/// How much an empty line adds to a gap.
pub(super) const EMPTY_LINE: u8 = 4;

pub(super) struct Row {
    pub line: usize,
    pub place: Place,
    pub cells: Cells,
    /// The number of cells that were removed from the front.
    pub skipped: usize,
    pub setting: Setting,
    /// The size of the gap above the row: [`RULE`] for each ruled line, plus [`EMPTY_LINE`] for each
    /// empty line.
    pub gap: u8,
    /// Whether the row is above the ruled line of a Markdown table.
    pub is_header: bool,
    /// The number of cells in each group, if wide gaps or empty columns divide the row into equal
    /// groups.
    pub group: Option<usize>,
    /// The sum that is written after the row.
    pub sum: Option<Written>,
    /// What the decimal marks show. The first entry is for the first cell, which may be a label, and
    /// the second is for all the other cells.
    pub marks: [Marks; 2],
    /// Extra information about individual cells, sorted by position.
    pub notes: Vec<Note>,
    pub cutting: Cutting,
    /// Other ways to split the line into cells. The length of the neighbouring rows decides which is
    /// used.
    pub others: Vec<Row>,
}

/// How a line was split into cells. Error messages and the checks for ambiguity need this.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cutting {
    Plain,
    /// Something that could be a label or a sum is read as a cell.
    Uncut,
    /// `2 1/2` is one cell.
    MixedNumbers,
    /// Hyphens separate the cells, and are not blanks.
    Hyphens,
    /// Spaces group thousands. That is certain if a group starts with a zero, as in `1 016`.
    Thousands {
        is_sure: bool,
    },
}

/// Extra information about the cell at position `at`.
pub(super) struct Note {
    pub at: usize,
    pub kind: NoteKind,
}

#[derive(Clone)]
pub(super) enum NoteKind {
    /// A word: why it is not a number, its text, and its index in the line.
    Word(Flaw, String, usize),
    /// A number such as `1,500`. Its comma groups thousands, unless another number shows otherwise.
    Thousands,
    /// An unsigned number in round brackets.
    Bracketed,
    /// The text of a cell with letters. For the shape of a table, it counts as a blank.
    Expression(String),
}

impl Note {
    /// Returns the text of a cell with letters. Until its row is part of a square, such a word may also
    /// be a label.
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

    /// Returns the cell at `at`, if it is a whole number.
    pub fn whole(&self, at: usize) -> Option<i128> {
        self.cells.number(at)?.whole()
    }

    /// Returns the number in a cell, given the decimal marks of all the numbers that belong with it.
    ///
    /// For example, `2,625` may have been read as 2625 on its own line. It becomes 2.625 here if other
    /// lines have decimal commas.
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

    /// Returns the length of the row for each way to split its line.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        [self.len()].into_iter().chain(self.others.iter().map(Self::len))
    }

    pub fn may_be_cut_by(&self, cutting: Cutting) -> bool {
        self.cutting == cutting || self.others.iter().any(|other| other.cutting == cutting)
    }

    /// Switches to the way of splitting the line that gives `len` cells, if there is one.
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

    /// Whether the row is inside markup. If so, a single cell is a whole row and not an order line.
    pub fn is_marked(&self) -> bool {
        matches!(self.setting, Setting::Marked | Setting::Nested)
    }

    /// Whether the row has only empty cells, as in `,,`.
    pub fn is_void(&self) -> bool {
        self.cells.iter().all(|cell| cell == Cell::Empty)
    }

    /// Whether the row is a single number with no markup.
    pub fn is_lone(&self) -> bool {
        self.len() == 1 && !self.is_marked() && self.get(0).count().is_some()
    }

    /// Whether the cells at `places` are `first`, `first + 1` and so on. There must be at least one.
    pub fn counts_from(&self, first: i128, places: Range<usize>) -> bool {
        !places.is_empty() && places.zip(first..).all(|(at, count)| self.whole(at) == Some(count))
    }

    /// Whether the cells at `places` are 0, 1, 2, … or 1, 2, 3, …. There must be at least two.
    pub fn counts_up(&self, places: Range<usize>) -> bool {
        places.len() > 1 && (0..=1).any(|first| self.counts_from(first, places.clone()))
    }

    /// Returns a copy of the row with only the cells at `places`, which must be in ascending order.
    pub fn part(&self, places: impl Iterator<Item = usize> + Clone) -> Result<Self, Error> {
        let first = places.clone().next().unwrap_or(0);
        let mut notes = Vec::new();
        if !self.notes.is_empty() {
            for (at, old) in places.clone().enumerate() {
                if let Ok(index) = self.notes.binary_search_by_key(&old, |note| note.at) {
                    memory::push(&mut notes, Note { at, kind: self.notes[index].kind.clone() })?;
                }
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

    /// Returns the position and the text of each word.
    pub fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        self.notes.iter().filter_map(|note| match &note.kind {
            NoteKind::Word(_, text, _) => Some((note.at, text.as_str())),
            _ => None,
        })
    }

    /// Returns an error for the first word, if there is one.
    pub fn check_words(&self) -> Result<(), Error> {
        self.check_words_where(&|_| true)
    }

    /// Returns an error for the first word that is not a cell with letters, if there is one.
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

    /// Turns an [`Error::InvalidArgument`], which arithmetic returns, into a parse error at this row's
    /// line.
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

/// Applies `change` to each row, and collects the results.
pub(super) fn map_rows<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    change: impl Fn(&Row) -> Result<Row, Error>,
) -> Result<Vec<Row>, Error> {
    map_rows_dyn(&mut rows.into_iter(), &change)
}

/// The loop of [`map_rows`], which is compiled once for all its callers.
fn map_rows_dyn(
    rows: &mut dyn Iterator<Item = &Row>,
    change: &dyn Fn(&Row) -> Result<Row, Error>,
) -> Result<Vec<Row>, Error> {
    let mut changed = Vec::new();
    for row in rows {
        memory::push(&mut changed, change(row)?)?;
    }
    Ok(changed)
}

/// Returns what the decimal marks of all these rows show together.
pub(super) fn marks_of(rows: &[Row]) -> Marks {
    let mut marks = Marks::default();
    for row in rows {
        marks.add(&row.all_marks());
    }
    marks
}
