//! From records to squares.
//!
//! | file | job |
//! |---|---|
//! | `records`, `doubt` | decide which lines are rows, and which are titles, headers or ruled lines |
//! | this one | gathers the rows between two titles into a *run* |
//! | `cutter` | takes from the front of a run: order lines, lines of sums, and *blocks* |
//! | `blocks` | says where a block ends, from the gaps between its rows |
//! | `shape` | says which squares a block holds, with the help of `padding`, `labels` and `lists` |
//! | `sums`, `rules` | give a square the sums that stand beside it, and the rules of its titles |
//!
//! Each rule looks at a bounded number of rows, or else waits for the end of its block. So a run is
//! cut as it comes, and its length never changes how it is read.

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

/// How far a table with bars has come.
#[derive(Default)]
enum Ruling {
    #[default]
    BeforeRule,
    /// The row above the first rule was empty, and was dropped as a Markdown header. A second rule
    /// after one more row shows that it was a row of blanks.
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

pub(super) struct Tables {
    doubts: Doubts,
    cutter: Cutter,
    /// The last run, while more columns may yet be added to it.
    previous: Run,
    current: Run,
    part: Part,
    /// How many rows have to wait before the run is cut again, which keeps the work linear.
    next_cut: usize,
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
        // Until then, all may be read again.
        self.has_rows.then(|| self.cutter.next_piece())?
    }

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
                // Marks that stand apart, as in `- - -`, may be blanks.
                let stand_apart =
                    text.contains(' ') && !text.contains("|-") && !text.contains(['+', '=', ':']);
                match stand_apart.then(|| record(line, text, Setting::Bare)).transpose()? {
                    Some(record) if record.kind == Kind::RuleOrRow => Item::Record(record),
                    _ => Item::Rule { is_markdown: is_markdown_rule(text) },
                }
            }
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
        last.map_or(Ok(()), |item| self.take_settled(item))
    }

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

    /// Ends the input, and says whether it had any table.
    pub fn finish(&mut self) -> Result<bool, Error> {
        self.take(Event::End)?;
        self.cutter.cut(&mut self.previous, true)?;
        self.has_rows = true;
        self.cutter.finish()
    }

    /// Every record ends here as a row, a title or an error.
    fn record(&mut self, record: Record) -> Result<(), Error> {
        let Record { kind, row, text, header, is_underline, .. } = record;
        // MATLAB underlines the header of a table.
        if is_underline && self.current.header.is_some() && self.current.is_empty() {
            return Ok(());
        }
        if kind == Kind::Row || labels::awaits_named(self.current.header, &self.current.rows, &row)
        {
            // A label or a corner cell may state a rule too.
            let label =
                (kind == Kind::Row && text.contains(char::is_alphabetic)).then_some(text.as_str());
            let corner = row.words().next().map(|(_, word)| word).filter(|word| word.contains(' '));
            for text in label.into_iter().chain(corner) {
                self.cutter.titles.note(row.line, text, Side::Code)?;
            }
            return self.push(row);
        }

        self.streak.extend(&text, &row)?;
        if kind != Kind::HeaderOrRow {
            self.cutter.titles.note(row.line, &text, Side::Either)?;
        }
        let has_number = row.cells.iter().any(|cell| cell.count().is_some());
        let is_sparse = row.cells.has(Cell::Empty) && !row.words().any(|(_, word)| is_prose(word));
        // A title that touches the rows may be one of them, with a typo.
        let may_be_row = has_number || is_sparse;
        if may_be_row || self.gap == 0 {
            self.current.below = Some(row.part(0..row.len())?);
        }
        self.end_run()?;
        self.current.header = header;
        self.current.above = may_be_row.then_some(row);
        Ok(())
    }

    fn push(&mut self, mut row: Row) -> Result<(), Error> {
        // Only a flattened square may be longer: a lone one, or one of a stated order.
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

    /// Finds the headers of R and pandas that are numbers. Gives true if this row is one.
    ///
    /// The first shows only by the row below it, which has an index where the header has no corner.
    /// A later one goes on counting, over more columns of the same rows.
    fn takes_numbered_header(&mut self, row: &Row) -> Result<bool, Error> {
        let Run { rows, header, .. } = &mut self.current;
        let before = self.previous.header.filter(|_| self.previous.rows.len() == rows.len());
        let columns = header.map_or(0, |part| part.count) + before.map_or(0, |left| left.count);
        if let Some(next) = header.and_then(|header| header.next).filter(|_| rows.len() > columns)
            && let Some(later) = Header::numbered(row, next)
        {
            self.end_run()?;
            self.current.header = Some(later);
            return Ok(true);
        }
        let Some(top) = rows.last().filter(|top| top.len() > 1) else { return Ok(false) };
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

    fn end_run(&mut self) -> Result<(), Error> {
        (self.ruling, self.next_cut, self.gap) = (Ruling::BeforeRule, 0, 0);
        let (mut run, part) = (core::mem::take(&mut self.current), core::mem::take(&mut self.part));
        if run.is_empty() {
            return Ok(());
        }
        // R and pandas print a wide table in parts, each with its own header and the same index.
        let left = &mut self.previous;
        let is_as_high = left.rows.len() == run.rows.len();
        let index_of = |run: &Run| run.header?.index_of_part(&run.rows);
        let total = left.header.zip(run.header).map(|(before, more)| before.count + more.count);
        let is_more = is_as_high && index_of(left).is_some() && total <= Some(run.rows.len());
        let index = index_of(&run).filter(|_| is_more);
        if index.is_none() && part != Part::Later {
            self.cutter.cut(left, true)?;
            if part == Part::Whole {
                return self.cutter.cut(&mut run, true);
            }
            self.previous = run;
            return Ok(());
        }
        if !is_as_high {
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

/// In a Markdown table, the row above the first rule is the header.
fn is_markdown_rule(text: &str) -> bool {
    text.contains('|') && !text.contains('+')
}
