//! Lines that are rows only if a square needs them.
//!
//! `A B C` may be a header or three unknown cells, and `- - -` may be a ruled line or three blanks. Such a
//! line is held back, together with the lines after it, until the rows around it show whether the square
//! is complete without it. That takes at most as many rows as the line has cells.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cutter::{Cutter, Run};
use super::records::{Kind, Record};
use super::row::map_rows;
use super::shape::Stage;
use super::square::{Found, Settings};
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::Cell;
use crate::text::read::syntax::event::Side;

/// The largest number of different marks that a block remembers.
const MAX_MARKS: usize = 64;

/// An event that owns its text. A record has already been split into cells.
pub(super) enum Item {
    Record(Box<Record>),
    Aside {
        line: usize,
        text: String,
        side: Side,
    },
    Rule {
        is_markdown: bool,
    },
    /// An empty line, or markup that separates rows in the same way.
    Gap {
        is_empty_line: bool,
    },
    /// The end of a run of rows, and what is known about the next one.
    End(Next),
}

/// What is known about the next run.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Unknown,
    /// It has a header for this many columns.
    Header(usize),
    /// It holds some columns of a wide matrix.
    Columns {
        are_first: bool,
    },
}

/// The rows so far of the square that is being read.
#[derive(Default)]
struct Block {
    width: usize,
    /// The number of lines that are certainly rows.
    sure: usize,
    /// The number of lines that may be rows.
    doubtful: usize,
    /// Whether two of its lines had no gap between them. If so, a gap ends the block.
    is_tight: bool,
    is_after_gap: bool,
    /// How many of the certain rows have only empty cells.
    void_rows: usize,
    has_blanks: bool,
    /// The marks that the certain rows use for blanks.
    marks: Vec<String>,
}

/// Holds back doubtful lines until their meaning is known.
#[derive(Default)]
pub(super) struct Doubts {
    block: Block,
    /// The first doubtful line of the block, and everything after it.
    held: Vec<Item>,
    /// The items that were held back, and whose meaning is now known.
    pub settled: VecDeque<Item>,
}

impl Doubts {
    /// Counts a row that has only numbers, unless lines are held back. Returns whether it did.
    pub fn passes_plain_row(&mut self, len: usize) -> bool {
        if !self.held.is_empty() {
            return false;
        }
        if !self.block.takes(len) {
            self.block = Block { width: len, ..Block::default() };
        }
        self.block.add_line();
        self.block.sure += 1;
        true
    }

    /// Adds an item, and returns it unless it is held back. The caller must process the items in
    /// `settled` before the returned one.
    pub fn push(&mut self, mut item: Item, settings: &Settings) -> Result<Option<Item>, Error> {
        match &mut item {
            Item::Record(record) if record.kind == Kind::Title => {
                // `inf,0.1,` may be a row with a bad cell, which a later stage reports.
                let row = &record.row;
                let may_be_row = row.len() == self.block.width
                    && row.cells.has(Cell::Empty)
                    && row.cells.iter().any(|cell| cell.count().is_some());
                self.settle(may_be_row, settings)?;
            }
            Item::Record(record) => self.add(record, settings)?,
            Item::Gap { .. } => self.block.is_after_gap = true,
            // The empty header of a Markdown table is not a row.
            Item::Rule { is_markdown: true }
                if self.block.sure == 1 && self.block.void_rows == 1 && self.held.is_empty() =>
            {
                self.block = Block::default()
            }
            Item::Aside { .. } | Item::Rule { .. } => {}
            Item::End(_) => self.settle(false, settings)?,
        }
        if self.block.doubtful == 0 {
            return Ok(Some(item));
        }
        memory::push(&mut self.held, item)?;
        if self.block.sure == self.block.width {
            self.settle(true, settings)?;
        }
        Ok(None)
    }

    /// Adds a record that is or may be a row. It starts a new block if it does not fit the current one.
    fn add(&mut self, record: &mut Record, settings: &Settings) -> Result<(), Error> {
        let fits = record.row.lengths().any(|len| self.block.takes(len));
        // For example, a second `A B C` after some rows is the header of the next square.
        let repeats_header = match self.held.first() {
            Some(Item::Record(first)) => {
                first.text == record.text
                    && first.kind == Kind::HeaderOrRow
                    && self.block.sure > 0
                    && record.marks.len() > 1
            }
            _ => false,
        };
        if !fits || repeats_header {
            self.settle(record.kind == Kind::Row, settings)?;
            self.block.width = record.row.len();
        }
        // Only the first line of a block can be its header. A spreadsheet's empty rows do not count.
        let is_first_line = self.block.sure + self.block.doubtful <= self.block.void_rows;
        if record.kind == Kind::HeaderOrRow && !is_first_line && !self.starts_with_rules() {
            record.kind = Kind::Row;
        }
        let block = &mut self.block;
        block.void_rows += usize::from(record.kind == Kind::Row && record.row.is_void());
        block.add_line();
        if record.kind == Kind::Row {
            block.sure += 1;
            block.has_blanks |= record.row.cells.has(Cell::Blank) || !record.marks.is_empty();
        } else {
            block.doubtful += 1;
        }
        // `5 * 5` has three fields, so it cannot be the size of this block, and its `*` may be a blank.
        let shows_blanks =
            record.kind == Kind::Row || (record.row.whole(0).is_some() && !is_size(record));
        if shows_blanks {
            block.marks.retain(|mark| !record.marks.contains(mark));
            block.marks.extend(record.marks.iter().cloned());
            block.marks.truncate(MAX_MARKS);
        }
        Ok(())
    }

    /// Whether the block has had nothing but ruled lines so far.
    fn starts_with_rules(&self) -> bool {
        self.block.sure == 0
            && matches!(self.held.last(), Some(Item::Record(last)) if last.kind == Kind::RuleOrRow)
    }

    /// Ends the block, and decides what its doubtful lines are. `is_before_row` is true if a row
    /// follows.
    ///
    /// The lines that may be rows become rows if the square lacks exactly that many. If it lacks only
    /// some of them, the input is ambiguous.
    fn settle(&mut self, is_before_row: bool, settings: &Settings) -> Result<(), Error> {
        let block = core::mem::take(&mut self.block);
        if self.held.is_empty() {
            return Ok(());
        }
        let mut held = core::mem::take(&mut self.held);
        let needed = block.width - block.sure;
        let is_labelled = needed > 0 && is_labelled_square(&held, settings)?;
        let mut candidates: Vec<&mut Record> = Vec::new();
        for item in &mut held {
            let Item::Record(record) = item else { continue };
            let may_be_row = match record.kind {
                Kind::HeaderOrRow => !is_labelled,
                // `5 * 5` may always be a row, and `3 * 3` may be one if other rows have blanks.
                Kind::TitleOrRow
                    if record.row.whole(0).is_some() && (block.has_blanks || !is_size(record)) =>
                {
                    true
                }
                // `- - -` may be a row if another row, such as `8 - 6`, uses the same mark as a blank.
                Kind::RuleOrRow | Kind::TitleOrRow => {
                    record.marks.iter().any(|mark| block.marks.contains(mark))
                }
                Kind::Row | Kind::Title => false,
            };
            if may_be_row {
                candidates.push(record);
            }
        }
        if needed == candidates.len() {
            for record in candidates {
                record.kind = Kind::Row;
            }
        } else if (1..candidates.len()).contains(&needed) {
            return Err(candidates[0].row.error(format!(
                "the input is ambiguous: this line or line {} may be a row of blanks, and the other a ruled line or a heading; write a blank as '.'",
                candidates[1].row.line,
            )));
        } else if block.sure == 0
            && !is_before_row
            && let Some(record) = candidates.iter().find(|record| record.kind == Kind::HeaderOrRow)
            && !record.row.cells.has(Cell::Empty)
        {
            // A line with the shape of a row is never skipped, and this one has no rows to be the
            // header of.
            record.row.check_cells()?;
            return Err(record
                .row
                .error("this line looks like a row, but it is not part of any square"));
        }
        self.settled.extend(held);
        Ok(())
    }
}

impl Block {
    /// Whether a line of this length continues the block.
    fn takes(&self, len: usize) -> bool {
        len == self.width && self.sure < self.width && !(self.is_tight && self.is_after_gap)
    }

    fn add_line(&mut self) {
        self.is_tight |= self.sure + self.doubtful > 0 && !self.is_after_gap;
        self.is_after_gap = false;
    }
}

/// Whether a line such as `3 x 3` could be the size of its block. The line has three fields, so the
/// rows of the block have three cells, and only the size 3 fits.
fn is_size(record: &Record) -> bool {
    record.row.whole(0) == Some(3)
}

/// Whether the first held line is the header of a square that has an index or sums beside it.
fn is_labelled_square(held: &[Item], settings: &Settings) -> Result<bool, Error> {
    let mut records = held
        .iter()
        .filter_map(|item| if let Item::Record(record) = item { Some(record) } else { None });
    let Some(first) = records.next().filter(|first| first.kind == Kind::HeaderOrRow) else {
        return Ok(false);
    };
    let sure = records.filter(|record| record.kind == Kind::Row).map(|record| &record.row);
    let rows = map_rows(sure, |row| row.part(0..row.len()))?;
    // Without a corner, letters in the first column are an index only if no other cell has letters.
    let has_corner = first.row.get(0) == Cell::Empty;
    let is_named = !has_corner && rows.iter().all(|row| row.get(0) == Cell::Word);
    let run = Run::of(rows, first.header);
    let Ok(squares) = Cutter::squares(settings.clone(), Stage::Padded, run) else {
        return Ok(false);
    };
    let Some(Found { square, .. }) = squares.first() else { return Ok(false) };
    // A single letter among empty cells, as in `A,,`, does not label columns. It is a title only if the
    // square below it has no blanks.
    let is_heading =
        first.row.words().count() > 1 || square.cells.iter().all(|cell| cell.count().is_some());
    Ok(square.order() >= 3 && is_heading && (!is_named || square.expressions().is_empty()))
}
