//! Turns records, which are lines without their markup, into squares.
//!
//! | file | job |
//! |---|---|
//! | `records`, `doubt` | decide which lines are rows, and which are titles, headers or ruled lines |
//! | this one | collects the rows between two titles into a run |
//! | `cutter` | removes order lines, lines of sums and blocks from the front of a run |
//! | `blocks` | finds where a block ends, from the gaps between its rows |
//! | `shape` | finds the squares in a block, with the help of `padding`, `labels` and `lists` |
//! | `square`, `large` | join rows into a square, or pass on a large square row by row |
//! | `sums`, `rules` | attach to a square the sums written beside it, and the rules in its titles |
//!
//! These files use the following terms:
//!
//! - A *run* is a sequence of rows with no title between them.
//! - A *gap* is the empty lines and ruled lines between two rows.
//! - A *block* is a part of a run that is read together. It holds one square or several.
//! - A *stack* is several squares below each other, with no gap between them.
//! - A *band* is the rows of one square, or of several squares side by side.
//! - An *order line* is a line such as `3` or `3 3` that gives the order of the square below it.
//! - An *index* is a column of row labels. The *corner* is the cell of the header above the index.
//! - A *flat list*, or flattened square, is the n² cells of a square, not split into its rows.
//!
//! Each decision either looks at a bounded number of rows, or waits for the end of its block. So a run
//! can be cut into squares while it is still arriving, and its length never changes how it is read.

mod blocks;
mod cutter;
mod doubt;
mod labels;
mod large;
mod lists;
mod padding;
mod records;
mod row;
mod rules;
mod shape;
mod square;
pub(super) mod sums;

use alloc::boxed::Box;
use alloc::format;

pub(super) use square::Settings;

use super::MAX_ORDER;
use super::cells::Cell;
use super::cells::field::Field;
use super::cells::words::is_prose;
use super::stream::Piece;
use super::syntax::event::{Event, Setting, Side};
use crate::error::Error;
use crate::support::memory;
use cutter::{Cutter, Run};
use doubt::{Doubts, Item, Next};
use labels::Header;
use records::{Kind, Options, Record, Streak};
use row::{EMPTY_LINE, Note, RULE, Row};

/// The position in a ruled table, which is tracked to find the header of a Markdown table.
#[derive(Default)]
enum Ruling {
    #[default]
    BeforeRule,
    /// The row above the first ruled line was empty, and was dropped as a Markdown header. If a second
    /// ruled line follows after one more row, the dropped row was a row of blanks and is put back.
    Dropped {
        header: Box<Row>,
        rows_since: usize,
    },
    AfterRule,
}

/// Whether a run may be only some columns of a wide matrix.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Whole,
    First,
    Later,
}

/// The last stage of the reader. It takes the events of a syntax, and produces squares.
pub(super) struct Tables {
    doubts: Doubts,
    cutter: Cutter,
    /// The previous run, which is kept as long as more columns may be added to it.
    previous: Run,
    current: Run,
    part: Part,
    /// The number of rows that the run must have before it is cut again. This keeps the total time
    /// linear.
    next_cut: usize,
    /// The size of the gap since the last row. See [`Row::gap`].
    gap: u8,
    ruling: Ruling,
    streak: Streak,
    has_rows: bool,
}

impl Tables {
    pub fn new(settings: Settings) -> Self {
        Self {
            doubts: Doubts::default(),
            cutter: Cutter::new(settings),
            previous: Run::default(),
            current: Run::default(),
            part: Part::Whole,
            next_cut: 0,
            gap: 0,
            ruling: Ruling::BeforeRule,
            streak: Streak::default(),
            has_rows: false,
        }
    }

    pub fn settings(&mut self) -> &mut Settings {
        &mut self.cutter.settings
    }

    /// Whether there has been a row with anything but separators.
    pub fn has_rows(&self) -> bool {
        self.has_rows
    }

    pub fn next_piece(&mut self) -> Option<Piece> {
        // Until a row has been found, the whole input may still be read a second time.
        if self.has_rows { self.cutter.next_piece() } else { None }
    }

    /// Processes the next event.
    pub fn take(&mut self, event: Event) -> Result<(), Error> {
        let settings = &self.cutter.settings;
        let options =
            Options { has_algebra: settings.has_algebra, reads_lists: settings.reads_lists };
        let record = |line, text, setting| Record::new(line, text, setting, options).map(Box::new);
        let item = match event {
            Event::Row { line, cells, marks, setting, group } => {
                let row = Row { group, ..Row::new(line, cells, marks, setting) };
                if self.doubts.passes_plain_row(row.len()) {
                    return self.push(row);
                }
                Item::Record(Box::new(Record::of_row(row)))
            }
            Event::Record { line, text, setting } => Item::Record(record(line, text, setting)?),
            Event::Sum { line, text } => match (self.current.rows.last_mut(), Field::of(text)) {
                (Some(row), Field::Number(sum)) => {
                    row.sum = Some(sum);
                    return Ok(());
                }
                _ => Item::Record(record(line, text, Setting::Bare)?),
            },
            Event::Rule { line, text } => {
                // Marks with spaces between them, as in `- - -`, may be a row of blanks.
                let may_be_blanks =
                    text.contains(' ') && !text.contains("|-") && !text.contains(['+', '=', ':']);
                let as_record =
                    if may_be_blanks { Some(record(line, text, Setting::Bare)?) } else { None };
                match as_record {
                    Some(record) if record.kind == Kind::RuleOrRow => Item::Record(record),
                    _ => Item::Rule { is_markdown: is_markdown_rule(text) },
                }
            }
            // Punctuation alone says nothing, except that `}` ends a JSON object.
            Event::Aside { text, .. }
                if !text.contains(|c: char| c.is_alphanumeric() || c == '}') =>
            {
                return Ok(());
            }
            Event::Aside { line, text, side } => Item::Aside { line, text: text.into(), side },
            Event::Gap => Item::Gap { is_empty_line: true },
            Event::Break => Item::Gap { is_empty_line: false },
            Event::Header(count) => Item::End(Next::Header(count)),
            Event::Columns { are_first } => Item::End(Next::Columns { are_first }),
            Event::End => Item::End(Next::Unknown),
        };
        let last = self.doubts.push(item, &self.cutter.settings)?;
        while let Some(item) = self.doubts.settled.pop_front() {
            self.take_settled(item)?;
        }
        match last {
            Some(item) => self.take_settled(item),
            None => Ok(()),
        }
    }

    /// Processes an item that [`Doubts`] no longer holds back.
    fn take_settled(&mut self, item: Item) -> Result<(), Error> {
        match item {
            Item::Record(record) if record.kind == Kind::RuleOrRow => {
                self.rule(is_markdown_rule(&record.text))
            }
            Item::Record(record) => self.record(*record)?,
            Item::Aside { line, text, side } => self.cutter.titles.note(line, &text, side)?,
            Item::Rule { is_markdown } => self.rule(is_markdown),
            Item::Gap { is_empty_line } => {
                if is_empty_line {
                    self.cutter.titles.note_empty_line();
                }
                self.gap = self.gap.saturating_add(EMPTY_LINE);
                self.ruling = Ruling::BeforeRule;
            }
            Item::End(next) => {
                self.end_run()?;
                match next {
                    Next::Header(count) => self.current.header = Some(Header::plain(count)),
                    Next::Columns { are_first: true } => self.part = Part::First,
                    Next::Columns { are_first: false } => self.part = Part::Later,
                    Next::Unknown => {}
                }
            }
        }
        Ok(())
    }

    /// Ends the input, and returns whether it had any table.
    pub fn finish(&mut self) -> Result<bool, Error> {
        self.take(Event::End)?;
        self.cutter.cut(&mut self.previous, true)?;
        self.has_rows = true;
        self.cutter.finish()
    }

    /// Turns a record into a row, a title or an error. Every record passes through here.
    fn record(&mut self, record: Record) -> Result<(), Error> {
        let Record { kind, row, text, header, is_underline, .. } = record;
        // MATLAB underlines the header of a table.
        if is_underline && self.current.header.is_some() && self.current.is_empty() {
            return Ok(());
        }
        if kind == Kind::Row
            || labels::expects_named_row(self.current.header, &self.current.rows, &row)
        {
            // A row label or a corner cell may also state a rule.
            if kind == Kind::Row && text.contains(char::is_alphabetic) {
                self.cutter.titles.note(row.line, &text, Side::Code)?;
            }
            if let Some((_, corner)) = row.words().next()
                && corner.contains(' ')
            {
                self.cutter.titles.note(row.line, corner, Side::Code)?;
            }
            return self.push(row);
        }

        self.streak.extend(&text, &row)?;
        if kind != Kind::HeaderOrRow {
            self.cutter.titles.note(row.line, &text, Side::Either)?;
        }
        let has_number = row.cells.iter().any(|cell| cell.count().is_some());
        // For example `,x,`, which has empty cells and no word of a sentence.
        let is_sparse = row.cells.has(Cell::Empty) && !row.words().any(|(_, word)| is_prose(word));
        // A title directly above or below the rows may really be a row with a typo.
        let may_be_row = has_number || is_sparse;
        if may_be_row || self.gap == 0 {
            self.current.below = Some(row.part(0..row.len())?);
        }
        self.end_run()?;
        self.current.header = header;
        self.current.above = may_be_row.then_some(row);
        Ok(())
    }

    /// Adds a row to the current run, and cuts the run if enough rows are waiting.
    fn push(&mut self, mut row: Row) -> Result<(), Error> {
        // Only a flat list may have more than `MAX_ORDER` cells. It must then be the only row, or the
        // order must be given.
        if let Some(last) = self.current.rows.last()
            && self.cutter.settings.order.is_none()
            && last.len() > MAX_ORDER
        {
            let message = format!("{} cells, but the largest order is {MAX_ORDER}", last.len());
            return Err(last.error(message));
        }
        self.has_rows |= row.setting != Setting::Indent;
        self.streak = Streak::default();
        row.gap = core::mem::take(&mut self.gap);
        row.place = self.cutter.titles.note_row();
        if let Ruling::Dropped { rows_since, .. } = &mut self.ruling {
            *rows_since += 1;
        }
        if self.takes_numbered_header(&row)? {
            return Ok(());
        }
        let Run { rows, header, .. } = &mut self.current;
        memory::push(rows, row)?;
        if self.part == Part::Whole && header.is_some_and(|header| header.may_head_part(&rows[0])) {
            self.part = Part::First;
        }
        if self.part == Part::Whole && rows.len() >= self.next_cut {
            self.cutter.cut(&mut self.previous, true)?;
            self.cutter.cut(&mut self.current, false)?;
            self.next_cut = self.current.rows.len() * 5 / 4 + 1;
        }
        Ok(())
    }

    /// Detects the headers of R and pandas that consist of numbers. Returns `true` if `row` is one.
    ///
    /// The first header of a table is recognised only when the row below it arrives, because that row
    /// has an index and the header has no corner. A later header continues the numbering, and starts
    /// more columns of the same rows.
    fn takes_numbered_header(&mut self, row: &Row) -> Result<bool, Error> {
        let Run { rows, header, .. } = &mut self.current;
        let mut columns = header.map_or(0, |header| header.count);
        if self.previous.rows.len() == rows.len()
            && let Some(left) = self.previous.header
        {
            columns += left.count;
        }
        // For example, 20 rows under the header `0 1 … 11` lack the columns under `12 13 … 19`.
        let lacks_columns = rows.len() > columns;
        if lacks_columns
            && let Some(next) = header.and_then(|header| header.next)
            && let Some(later) = Header::numbered(row, next)
        {
            self.end_run()?;
            self.current.header = Some(later);
            return Ok(true);
        }
        let Some(top) = rows.last().filter(|top| top.len() > 1) else { return Ok(false) };
        // For example, the row `0 8 1 6` below the header `0 1 2`.
        let has_index = match row.setting {
            Setting::Nested => row.len() == top.len(),
            _ => row.len() == top.len() + 1 && row.whole(0).is_none_or(|i| i == 0 || i == 1),
        };
        let starts_table = rows.len() == 1 || top.gap > 0;
        if has_index
            && starts_table
            && self.cutter.settings.order.is_none_or(|n| n >= top.len())
            && let Some(first) = (0..=1).find_map(|first| Header::numbered(top, first))
        {
            rows.pop();
            self.end_run()?;
            self.current.header = Some(first);
        }
        Ok(false)
    }

    /// Processes a ruled line. It widens the gap, and may show that the row above it is a header.
    fn rule(&mut self, is_markdown: bool) {
        self.gap = self.gap.saturating_add(RULE);
        let rows = &mut self.current.rows;
        let starts_table = match &rows[..] {
            [] => return,
            [.., above, last] => last.gap > 0 || !above.is_marked(),
            [_] => true,
        };
        self.ruling = match core::mem::take(&mut self.ruling) {
            Ruling::BeforeRule if is_markdown && starts_table => {
                let at = rows.len() - 1;
                rows[at].is_header = true;
                match rows.pop_if(|header| header.is_void()) {
                    Some(header) => {
                        self.gap = self.gap.saturating_add(header.gap);
                        Ruling::Dropped { header: Box::new(header), rows_since: 0 }
                    }
                    None => Ruling::AfterRule,
                }
            }
            Ruling::Dropped { header, rows_since: 1 } if is_markdown => {
                let at = rows.len() - 1;
                rows[at].gap = RULE;
                rows.insert(at, *header);
                Ruling::AfterRule
            }
            _ => Ruling::AfterRule,
        };
    }

    /// Ends the current run. It is cut into squares, kept to wait for more columns, or joined to the
    /// previous run as further columns.
    fn end_run(&mut self) -> Result<(), Error> {
        self.ruling = Ruling::BeforeRule;
        self.next_cut = 0;
        self.gap = 0;
        let mut run = core::mem::take(&mut self.current);
        let part = core::mem::take(&mut self.part);
        if run.is_empty() {
            return Ok(());
        }
        // R and pandas print a wide table in parts, each with its own header and the same index.
        let left = &mut self.previous;
        let has_same_height = left.rows.len() == run.rows.len();
        let index_of = |run: &Run| run.header?.index_of_part(&run.rows);
        let total = left.header.zip(run.header).map(|(before, more)| before.count + more.count);
        // The parts together must not be wider than they are high.
        let may_continue_left =
            has_same_height && index_of(left).is_some() && total <= Some(run.rows.len());
        let index = if may_continue_left { index_of(&run) } else { None };
        if index.is_none() && part != Part::Later {
            self.cutter.cut(left, true)?;
            if part == Part::Whole {
                return self.cutter.cut(&mut run, true);
            }
            self.previous = run;
            return Ok(());
        }
        if !has_same_height {
            let message = "these columns and the ones above differ in their number of rows";
            return Err(run.rows[0].error(message));
        }
        left.header = total.map(Header::plain).or(left.header);
        for (row, more) in left.rows.iter_mut().zip(&run.rows) {
            let more = more.part(index.unwrap_or(0)..more.len())?;
            more.check_cells()?;
            let start = row.len();
            row.cells.append(&more.cells)?;
            row.marks[1].add(&more.all_marks());
            row.group = None;
            for note in more.notes {
                memory::push(&mut row.notes, Note { at: start + note.at, ..note })?;
            }
        }
        Ok(())
    }
}

/// Whether a ruled line is like `|---|---|`. In a Markdown table, the row above the first such line is
/// the header.
fn is_markdown_rule(text: &str) -> bool {
    text.contains('|') && !text.contains('+')
}
