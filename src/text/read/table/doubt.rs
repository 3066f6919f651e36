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
use super::row::each;
use super::shape::Stage;
use super::square::Settings;
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::Cell;
use crate::text::read::syntax::event::Side;

/// A block remembers this many different marks.
const MOST_MARKS: usize = 64;

/// An event that owns its text, with records cut into cells.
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
    /// An empty line, or markup that separates rows as one does.
    Gap {
        is_empty_line: bool,
    },
    /// The end of a run of rows, and what is known about the next one.
    End(Next),
}

#[derive(Clone, Copy)]
pub(super) enum Next {
    Unknown,
    /// It has a header for so many columns.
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
    /// How many lines are surely rows, and how many may be.
    sure: usize,
    doubtful: usize,
    /// Whether two of its lines had no gap between them, so that a gap ends it.
    is_tight: bool,
    is_after_gap: bool,
    /// How many of its sure rows have only empty cells.
    void_rows: usize,
    has_blanks: bool,
    /// The marks that its sure rows use for blanks.
    marks: Vec<String>,
}

#[derive(Default)]
pub(super) struct Doubts {
    block: Block,
    /// The first doubtful line of the block, and everything after it.
    held: Vec<Item>,
    /// The items whose meaning is settled.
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

    /// Returns the item unless it is held back. It comes after those that are now `settled`.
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
                if (self.block.sure, self.block.void_rows) == (1, 1) && self.held.is_empty() =>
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

    fn add(&mut self, record: &mut Record, settings: &Settings) -> Result<(), Error> {
        let fits = record.row.lengths().any(|len| self.block.takes(len));
        let repeats_header = matches!(self.held.first(), Some(Item::Record(first)) if first.text == record.text && first.kind == Kind::HeaderOrRow && self.block.sure > 0 && record.marks.len() > 1);
        if !fits || repeats_header {
            self.settle(record.kind == Kind::Row, settings)?;
            self.block.width = record.row.len();
        }
        // Only the first line of a block can be its header, apart from a spreadsheet's empty rows.
        if record.kind == Kind::HeaderOrRow
            && self.block.sure + self.block.doubtful > self.block.void_rows
            && !self.starts_with_rules()
        {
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
        if record.kind == Kind::Row || (record.row.whole(0).is_some() && !is_size(record)) {
            block.marks.retain(|mark| !record.marks.contains(mark));
            block.marks.extend(record.marks.iter().cloned());
            block.marks.truncate(MOST_MARKS);
        }
        Ok(())
    }

    /// Whether the block has had nothing but ruled lines so far.
    fn starts_with_rules(&self) -> bool {
        self.block.sure == 0
            && matches!(self.held.last(), Some(Item::Record(last)) if last.kind == Kind::RuleOrRow)
    }

    /// Ends the block, and decides what its doubtful lines are. `is_before_row` says that a row follows.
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
                Kind::TitleOrRow
                    if record.row.whole(0).is_some() && (block.has_blanks || !is_size(record)) =>
                {
                    true
                }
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
            candidates.into_iter().for_each(|record| record.kind = Kind::Row);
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
            // A line with the shape of a row is never skipped, and this one heads nothing.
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

/// Whether a line such as `3 x 3` could be the size of a square whose rows are as long as it is.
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
    let rows =
        each(records.filter(|record| record.kind == Kind::Row).map(|record| &record.row), |row| {
            row.part(0..row.len())
        })?;
    // Letters down the first column are an index only if the other cells have none.
    let has_corner = first.row.get(0) == Cell::Empty;
    let is_named = !has_corner && rows.iter().all(|row| row.get(0) == Cell::Word);
    Ok(match Cutter::squares(settings.clone(), Stage::Padded, Run::of(rows, first.header)) {
        Ok(squares) => squares.first().is_some_and(|found| {
            let square = &found.square;
            // A single letter among empty cells heads no columns, so it is a title only above a full square.
            let is_heading = first.row.words().count() > 1
                || square.cells.iter().all(|cell| cell.count().is_some());
            square.order() >= 3 && is_heading && (!is_named || square.expressions().is_empty())
        }),
        Err(_) => false,
    })
}
