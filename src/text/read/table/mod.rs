//! The third stage: records become rows or titles, rows gather into runs, and runs into squares.

mod labels;
mod lists;
mod padding;
mod row;
mod settle;
mod shape;
mod titles;

use alloc::format;
use alloc::vec::Vec;

use super::MAX_ORDER;
use super::cells::{Cell, fields};
use super::parsed::Parsed;
use super::syntax::event::{Event, Setting};
use crate::error::Error;
use crate::support::memory;
use labels::Header;
use row::Row;
use settle::Settled;
use shape::Shaper;
use titles::Streak;

/// A run with so many rows has its first squares cut off, as rows take far more memory than squares.
const BACKLOG: usize = 1 << 12;

/// Rows with no title between them.
#[derive(Default)]
struct Run {
    rows: Vec<Row>,
    /// The title above, if it could be the labels of the columns.
    header: Option<Header>,
    /// The titles that touch it.
    neighbours: Vec<Row>,
    /// It holds more columns of the run before.
    continues: bool,
}

/// How far a table with bars has come.
#[derive(Default)]
enum Ruling {
    #[default]
    BeforeRule,
    /// The row above the first rule was empty, and was dropped as a Markdown header. A second rule
    /// shows that it was a row of blanks, which goes back to this index.
    Dropped(usize, Row),
    AfterRule,
}

#[derive(Default)]
pub(super) struct Tables {
    order: Option<usize>,
    settled: Settled,
    /// The last run, to which more columns may yet be added.
    previous: Run,
    current: Run,
    backlog: usize,
    after_gap: bool,
    ruling: Ruling,
    streak: Streak,
}

impl Tables {
    pub fn new(order: Option<usize>) -> Self {
        Self { order, backlog: BACKLOG, ..Self::default() }
    }

    pub fn take(&mut self, event: Event) -> Result<(), Error> {
        match event {
            Event::Record { line, text, setting } => self.record(line, text, setting)?,
            Event::Row { line, cells, setting, group } => {
                let mut row = Row::new(line, cells, setting);
                row.group = group;
                self.push(row)?;
            }
            Event::Gap => {
                self.after_gap = true;
                self.ruling = Ruling::BeforeRule;
            }
            Event::Rule { is_markdown } => self.rule(is_markdown),
            Event::Header(count) => {
                self.end_run()?;
                self.current.header = Some(Header::plain(count));
            }
            Event::MoreColumns => {
                self.end_run()?;
                self.current.continues = true;
            }
            Event::End => self.end_run()?,
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Parsed>, Error> {
        self.end_run()?;
        let filled = self.previous.rows.iter().filter(|row| !row.is_void());
        let is_lone = self.settled.squares.is_empty() && filled.count() == 1;
        self.settle_previous(is_lone)?;
        self.settled.finish()
    }

    /// Every record ends here as a row, a title or an error.
    fn record(&mut self, line: usize, text: &str, mut setting: Setting) -> Result<(), Error> {
        // MATLAB underlines the header of a table.
        let is_under_header = self.current.header.is_some() && self.current.rows.is_empty();
        if is_under_header && text.contains("____") && text.chars().all(|c| "_ ".contains(c)) {
            return Ok(());
        }
        let (mut cells, mut is_labelled) = (text, false);
        if setting == Setting::Bare {
            cells = labels::before_sum(text)?;
            if let Some(rest) = labels::after_label(cells)? {
                cells = rest;
                is_labelled = true;
            }
            if text.contains('|') {
                setting = Setting::Marked;
            }
        }
        let fields = fields::split(cells)?;
        let mut row = Row::from_fields(line, &fields, setting)?;
        if fields::separator(cells) == Some('|') {
            row.frame = [cells.trim().starts_with('|'), cells.trim().ends_with('|')];
            row.is_indented = cells.starts_with(' ');
        }
        let may_be_title = matches!(setting, Setting::Bare | Setting::Marked) && !is_labelled;
        if !may_be_title
            || titles::is_row(cells, &fields)
            || labels::awaits_named(self.current.header, &self.current.rows, &row)
        {
            row.group = fields::group_size(cells, row.len());
            return self.push(row);
        }

        self.streak.extend(text, &row)?;
        let has_number = row.cells.iter().any(|cell| cell.number().is_some());
        let may_be_row = has_number || row.has_only_fractions();
        if !self.current.rows.is_empty() && (has_number || !self.after_gap) {
            self.current.neighbours.push(row.part(0..row.len())?);
        }
        self.end_run()?;
        self.current.header = Header::of(text, &fields).filter(|_| !has_number);
        self.current.neighbours.extend(may_be_row.then_some(row));
        Ok(())
    }

    fn push(&mut self, mut row: Row) -> Result<(), Error> {
        // Only a flattened square may be longer: a lone one, or one of a stated order.
        if let Some(last) = self.current.rows.last()
            && self.order.is_none()
            && last.len() > MAX_ORDER
        {
            let message = format!("{} cells, but the largest order is {MAX_ORDER}", last.len());
            return Err(last.error(message));
        }
        memory::check_headroom_sometimes(self.current.rows.len() + self.settled.squares.len() + 1)?;
        self.streak = Streak::default();
        row.after_gap = core::mem::take(&mut self.after_gap);
        let width = row.len();
        memory::push(&mut self.current.rows, row)?;
        if self.current.rows.len() >= self.backlog.max(16 * width) && !self.current.continues {
            self.settle_backlog()?;
        }
        Ok(())
    }

    fn rule(&mut self, is_markdown: bool) {
        self.after_gap = true;
        let rows = &mut self.current.rows;
        let starts_table = match &rows[..] {
            [] => return,
            [.., above, last] => last.after_gap || !above.is_marked(),
            [_] => true,
        };
        self.ruling = match core::mem::take(&mut self.ruling) {
            Ruling::BeforeRule if is_markdown && starts_table => {
                let at = rows.len() - 1;
                rows[at].is_header = true;
                let dropped = rows.pop_if(|header| header.is_void());
                dropped.map_or(Ruling::AfterRule, |row| Ruling::Dropped(at, row))
            }
            Ruling::Dropped(at, row) if is_markdown && rows.len() == at + 1 => {
                rows.insert(at, row);
                Ruling::AfterRule
            }
            _ => Ruling::AfterRule,
        };
    }

    fn end_run(&mut self) -> Result<(), Error> {
        self.ruling = Ruling::BeforeRule;
        let mut run = core::mem::take(&mut self.current);
        drop_indents(&mut run.rows);
        let Some(first) = run.rows.first() else { return Ok(()) };
        let left = &mut self.previous;
        let is_as_high = left.rows.len() == run.rows.len();
        // R and pandas print a wide table in parts, each with its own header and the same index.
        let columns = |run: &Run| run.header?.labelled_columns(&run.rows);
        let total = columns(left).zip(columns(&run)).map(|(before, more)| before + more);
        let total = total.filter(|&total| is_as_high && total <= run.rows.len());
        if total.is_none() && !run.continues {
            self.settle_previous(false)?;
            self.previous = run;
            return Ok(());
        }
        if !is_as_high {
            return Err(
                first.error("these columns and the ones above differ in their number of rows")
            );
        }
        left.header = total.map(Header::plain).or(left.header);
        for (row, more) in left.rows.iter_mut().zip(&run.rows) {
            let more = more.part(usize::from(total.is_some())..more.len())?;
            more.check_words()?;
            row.cells.append(&more.cells)?;
            row.group = None;
        }
        Ok(())
    }

    fn settle_previous(&mut self, is_lone: bool) -> Result<(), Error> {
        let Run { mut rows, header, neighbours, .. } = core::mem::take(&mut self.previous);
        if rows.is_empty() {
            return Ok(());
        }
        padding::restore_edges(&mut rows)?;
        self.settled
            .add(Shaper { order: self.order, is_lone, header, neighbours: &neighbours }, &rows)
    }

    /// Settles about half of a long run, up to a place where a square may end. If no such place
    /// works, the rows wait, and the fault is found with all of them in view.
    fn settle_backlog(&mut self) -> Result<(), Error> {
        self.settle_previous(false)?;
        let Run { rows, header, neighbours, .. } = &mut self.current;
        drop_indents(rows);
        let (half, width) = (rows.len() / 2, rows.last().map_or(1, Row::len));
        let is_seam =
            |at: usize| rows[at].after_gap || rows[at - 1].is_void() || rows[at].len() == 1;
        let mut ends: Vec<_> =
            (half.max(1)..half + half / 2).filter(|&at| is_seam(at)).take(16).collect();
        if ends.is_empty() {
            ends.push(half.next_multiple_of(self.order.map_or(width, |order| order * order)));
        }
        padding::restore_edges(rows)?;
        let shaper = Shaper { order: self.order, is_lone: false, header: *header, neighbours };
        for end in ends.into_iter().filter(|end| (1..2 * half).contains(end)) {
            match self.settled.add(shaper, &rows[..end]) {
                Ok(()) => {
                    rows.drain(..end);
                    *header = None;
                    self.ruling = Ruling::AfterRule;
                    return Ok(());
                }
                Err(Error::Parse { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        self.backlog = self.backlog.max(rows.len()).saturating_mul(4);
        Ok(())
    }
}

/// Tabs before a comment are a row of blanks only among rows that are as long and have blanks too.
fn drop_indents(rows: &mut Vec<Row>) {
    if !rows.iter().any(|row| row.setting == Setting::Indent) {
        return;
    }
    let real = || rows.iter().filter(|row| row.setting != Setting::Indent);
    let width = real().find(|row| row.cells.contains(Cell::Empty)).map(Row::len);
    let are_needed =
        width.is_some_and(|width| real().filter(|row| row.len() == width).count() % width != 0);
    let mut after_gap = false;
    rows.retain_mut(|row| {
        row.after_gap |= core::mem::take(&mut after_gap);
        if row.setting != Setting::Indent {
            return true;
        }
        // The last tab may only part the cells from the comment.
        let width = width.filter(|&width| are_needed && (width..=width + 1).contains(&row.len()));
        match width.and_then(|width| row.part(0..width).ok()) {
            Some(blanks) => *row = blanks,
            None => after_gap = row.after_gap,
        }
        width.is_some()
    });
}

/// The first reading of some rows, or else the second if there is one. The first one's fault counts.
fn or_try(
    first: Result<Vec<Parsed>, Error>,
    second: impl FnOnce() -> Result<Option<Vec<Parsed>>, Error>,
) -> Result<Vec<Parsed>, Error> {
    let Err(fault @ Error::Parse { .. }) = first else { return first };
    match second() {
        Ok(Some(squares)) => Ok(squares),
        Ok(None) | Err(Error::Parse { .. }) => Err(fault),
        Err(error) => Err(error),
    }
}
