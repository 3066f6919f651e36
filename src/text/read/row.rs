//! A row of cells that knows where it came from.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::line_error;
use crate::error::Error;
use crate::memory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Number(i128),
    /// A mark such as `.`, which is always a blank.
    Blank,
    /// Nothing between two separators: a blank, or padding.
    Empty,
    /// Anything else: a label, or a fault.
    Word,
}

#[derive(Clone, Debug)]
enum Cells {
    /// The usual case, in an eighth of the memory.
    Small(Vec<u32>),
    Any(Vec<Cell>),
}

/// What is wrong, or may be wrong, with some cells. Each has the index that it was written at.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// The first two words, as the first may be a label.
    pub words: Vec<(usize, String)>,
    /// A number such as 2.000, which is 2 or 2000.
    pub dotted: Option<(usize, String)>,
    /// Whether no number after the first cell lacks a decimal mark.
    pub all_decimal: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    cells: Cells,
    /// How many cells were taken off the front.
    skipped: usize,
    notes: Option<Box<Notes>>,
    /// A blank line or a rule comes before it.
    pub after_gap: bool,
    /// It is set in markup, so a single cell is a whole row and not an order line.
    pub is_marked: bool,
    /// It stands above the rule of a Markdown table.
    pub is_header: bool,
}

impl Row {
    pub fn small(line: usize, cells: Vec<u32>) -> Self {
        let cells = Cells::Small(cells);
        Self {
            line,
            cells,
            skipped: 0,
            notes: None,
            after_gap: false,
            is_marked: false,
            is_header: false,
        }
    }

    pub fn new(line: usize, cells: Vec<Cell>, notes: Notes) -> Self {
        let small =
            |cell: &Cell| if let Cell::Number(v) = *cell { u32::try_from(v).ok() } else { None };
        let cells =
            cells.iter().map(small).collect::<Option<_>>().map_or(Cells::Any(cells), Cells::Small);
        let matter = notes.all_decimal || notes.dotted.is_some() || !notes.words.is_empty();
        Self { cells, notes: matter.then(|| notes.into()), ..Self::small(line, Vec::new()) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.cells {
            Cells::Small(cells) => cells.len(),
            Cells::Any(cells) => cells.len(),
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> Cell {
        match &self.cells {
            Cells::Small(cells) => Cell::Number(cells[at].into()),
            Cells::Any(cells) => cells[at],
        }
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn has_empty(&self) -> bool {
        matches!(&self.cells, Cells::Any(cells) if cells.contains(&Cell::Empty))
    }

    /// Whether it is all separators.
    pub fn is_void(&self) -> bool {
        self.cells().all(|cell| cell == Cell::Empty)
    }

    pub fn keep(&mut self, range: Range<usize>) {
        self.skipped += range.start;
        match &mut self.cells {
            Cells::Small(cells) => *cells = cells[range].into(),
            Cells::Any(cells) => *cells = cells[range].into(),
        }
    }

    pub fn drop_empties(&mut self) {
        if let Cells::Any(cells) = &mut self.cells {
            self.skipped += cells.iter().take_while(|&&cell| cell == Cell::Empty).count();
            cells.retain(|&cell| cell != Cell::Empty);
        }
    }

    /// Adds the rest of a row that was printed in parts.
    pub fn append(&mut self, rest: &Self) -> Result<(), Error> {
        rest.check_words()?;
        if let Cells::Small(_) = self.cells {
            self.cells = Cells::Any(self.cells().collect());
        }
        if let Cells::Any(cells) = &mut self.cells {
            memory::reserve(cells, rest.len())?;
            cells.extend(rest.cells());
        }
        Ok(())
    }

    /// The note on the first word, which quotes it.
    pub fn first_word(&self) -> Option<&str> {
        Some(&self.notes.as_ref()?.words.first()?.1)
    }

    /// Fails on the first word that was not taken off as a label.
    pub fn check_words(&self) -> Result<(), Error> {
        let mut words = self.notes.iter().flat_map(|notes| &notes.words);
        words.find(|(at, _)| *at >= self.skipped).map_or(Ok(()), |word| Err(self.noted(word)))
    }

    /// Fails if a number such as 2.000 stands among numbers that have no decimals.
    pub fn check_dots(rows: &[Self]) -> Result<(), Error> {
        let dotted =
            rows.iter().find_map(|row| Some(row.noted(row.notes.as_ref()?.dotted.as_ref()?)));
        let all_decimal =
            rows.iter().all(|row| row.notes.as_ref().is_some_and(|notes| notes.all_decimal));
        dotted.filter(|_| !all_decimal).map_or(Ok(()), Err)
    }

    fn noted(&self, (at, message): &(usize, String)) -> Error {
        Error::Parse { line: Some(self.line), cell: Some(at + 1), message: message.clone() }
    }

    pub fn cell_error(&self, at: usize, message: String) -> Error {
        self.noted(&(self.skipped + at, message))
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        line_error(self.line, message)
    }
}
