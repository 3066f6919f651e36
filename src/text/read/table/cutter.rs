//! Removes order lines, lines of sums and squares from the front of a run, one after another.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::format;
use alloc::vec::Vec;

use super::blocks;
use super::labels::Header;
use super::large::Large;
use super::lists::{self, Layout};
use super::row::{EMPTY_LINE, Row};
use super::rules;
use super::shape::{Cut, KEYED, Shaper, Stage};
use super::square::{Found, Settings, state_sum};
use super::sums::{Statement, Totals};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::support::memory;
use crate::text::number::Notation;
use crate::text::number::marks::Marks;
use crate::text::read::MAX_ORDER;
use crate::text::read::cells::Cells;
use crate::text::read::stream::Piece;
use crate::text::read::syntax::event::Setting;
use crate::text::read::titles::{Assigned, Band, Context, Place, Titles};

/// Until a run has ended, it is cut only while at least this many rows are waiting.
const LOOK_AHEAD: usize = 5;

/// Rows with no title between them.
#[derive(Default)]
pub(super) struct Run {
    /// The rows that have not been cut yet.
    pub rows: Vec<Row>,
    /// The title above, if it could be the labels of the columns.
    pub header: Option<Header>,
    /// The titles above and below the run, kept in case one of them is a row with a typo.
    pub above: Option<Row>,
    pub below: Option<Row>,
    /// What has already been cut from the block that the next row belongs to.
    pub stack: Stack,
    /// Whether anything has been cut from the run.
    has_begun: bool,
}

/// The squares read so far from a block that holds several, with no gap between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Stack {
    pub rows: usize,
    pub width: usize,
    pub line: usize,
    pub layout: Option<Layout>,
    /// Whether the first square had a row of sums below it.
    has_sums: bool,
}

impl Run {
    pub fn of(rows: Vec<Row>, header: Option<Header>) -> Self {
        Self { rows, header, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && !self.has_begun
    }
}

/// A number on a line of its own: the order of the next square, or the number of squares.
#[derive(Clone, Copy)]
struct Claim {
    value: i128,
    line: usize,
    place: Place,
}

/// The lists that were found under keys, as in `{"a": [8, 1, 6], "b": [3, 5, 7], "c": [4, 9, 2]}`.
///
/// If there are n lists of n cells, they may be the rows or the columns of a square, which is an error.
#[derive(Clone, Copy, Default)]
struct Keyed {
    count: usize,
    /// The length and the line of the last list.
    len: usize,
    line: usize,
}

/// The table that was read last.
#[derive(Default)]
enum Last {
    #[default]
    Nothing,
    /// One square, or several side by side.
    Squares(Vec<Found>),
    Large(Box<Large>),
    /// A table that is not a square.
    Faulty(Band),
}

/// Cuts runs into squares, and queues each square once its sums and its titles are known.
pub(super) struct Cutter {
    pub settings: Settings,
    pub titles: Titles,
    stage: Stage,
    ready: VecDeque<Piece>,
    /// Receives the squares instead of `ready`, if this cutter reads a block on behalf of another
    /// cutter.
    collected: Option<Vec<Found>>,
    /// The last table, which is kept as long as its sums or its titles may still follow.
    last: Last,
    /// The earlier squares of a JSON object that has not ended yet. The last keys of the object may
    /// state rules for them.
    in_object: Vec<(Found, Assigned)>,
    /// The line sums of the last square. They are computed when they are first needed.
    totals: Option<Totals>,
    /// Whether the last square was a flat list. If so, the next line is not read as its sums.
    is_after_list: bool,
    /// The square that is being passed on row by row.
    large: Option<Large>,
    claim: Option<Claim>,
    /// The stated number of squares, and the error to return if the actual number is different.
    count: Option<(i128, Error)>,
    /// The error to return if anything follows the first square. A single line of n² cells is a square
    /// only if it is the only row.
    error_if_followed: Option<Error>,
    /// The number of tables so far, including faulty ones.
    tables: usize,
    keyed: Keyed,
    /// The total number of cells in the puzzles that were given as clue triples.
    claimed_cells: usize,
}

impl Cutter {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            titles: Titles::default(),
            stage: Stage::Padded,
            ready: VecDeque::new(),
            collected: None,
            last: Last::Nothing,
            in_object: Vec::new(),
            totals: None,
            is_after_list: false,
            large: None,
            claim: None,
            count: None,
            error_if_followed: None,
            tables: 0,
            keyed: Keyed::default(),
            claimed_cells: 0,
        }
    }

    /// Returns all the squares in a block whose padding or labels have been removed.
    pub fn squares(settings: Settings, stage: Stage, mut run: Run) -> Result<Vec<Found>, Error> {
        let settings = Settings { by_rows: false, ..settings };
        let mut cutter = Self { stage, collected: Some(Vec::new()), ..Self::new(settings) };
        cutter.cut(&mut run, true)?;
        cutter.finish()?;
        match cutter.ready.pop_front() {
            Some(Piece::Fault(error)) => Err(error),
            _ => Ok(cutter.collected.unwrap_or_default()),
        }
    }

    pub fn next_piece(&mut self) -> Option<Piece> {
        self.ready.pop_front()
    }

    /// Cuts from the front of a run everything whose meaning later rows cannot change.
    ///
    /// If `is_end` is true, no more rows will follow, and the whole run is cut.
    pub fn cut(&mut self, run: &mut Run, is_end: bool) -> Result<(), Error> {
        let mut rows = core::mem::take(&mut run.rows);
        let mut at = 0;
        // If several rows share a line, all of them must have arrived too.
        let last_line = rows.last().map_or(0, |row| row.line);
        let is_ready = |rows: &[Row]| {
            rows.len() >= LOOK_AHEAD
                && (rows[0].line < last_line || rows.len() > lists::MAX_SQUARES_ON_LINE)
        };
        while at < rows.len() && (is_end || is_ready(&rows[at..])) {
            if rows[at].gap > 0 && self.large.is_none() {
                run.stack = Stack::default();
            }
            let Some(used) = self.step(&mut rows[at..], run, is_end)? else { break };
            at += used;
            run.has_begun = true;
        }
        rows.drain(..at);
        run.rows = rows;
        if is_end && !run.is_empty() {
            *run = Run::default();
            if let Some(large) = &self.large {
                return Err(large.unfinished());
            }
        }
        Ok(())
    }

    /// Ends the input, and returns whether it had any table.
    pub fn finish(&mut self) -> Result<bool, Error> {
        match self.claim.take() {
            // No square follows, so a lone `1` is not a count or an order line. It is the square of
            // order 1.
            Some(Claim { value: 1, line, place }) => {
                let cells = Cells::from_counts(&mut [1], 1, Notation::Whole)?;
                let row = Row { place, ..Row::new(line, cells, Marks::default(), Setting::Bare) };
                self.add([self.settings.square(1, &[row])?].into())?;
            }
            Some(claim) => return Err(claim.stray()),
            None => {}
        }
        if let Some((count, mismatch)) = self.count.take()
            && count != self.tables as i128
        {
            return Err(mismatch);
        }
        if let Keyed { count: count @ 2.., len, line } = self.keyed
            && count == len
        {
            return Err(Error::at_line(line, KEYED));
        }
        self.release(None)?;
        Ok(self.tables > 0)
    }

    /// Reads the next order line, line of sums, or squares. Returns the number of rows that were used,
    /// or `None` if more rows are needed.
    fn step(
        &mut self,
        rows: &mut [Row],
        run: &mut Run,
        is_end: bool,
    ) -> Result<Option<usize>, Error> {
        if let Some(large) = &mut self.large {
            let piece = large.take(&rows[0])?;
            if let Some(large) = self.large.take_if(|large| large.is_whole()) {
                self.last = Last::Large(Box::new(large));
            }
            if let Some(piece) = piece {
                self.give(piece)?;
            }
            return Ok(Some(1));
        }
        // A line such as `15 15 15` may be the sums of the last square, or the first row of the next
        // one. Wait until there are enough rows to tell.
        let needs_more_rows = !is_end && rows.len() <= rows[0].len();
        if needs_more_rows && self.statement(&rows[0], true, false)?.is_some() {
            return Ok(None);
        }
        if self.order_line(rows)? || self.sums_line(rows, run)? || self.lone_number(rows)? {
            return Ok(Some(1));
        }
        if let Some(error) = self.error_if_followed.take() {
            return Err(error);
        }

        // A line of n² cells below the order line `n` is a flat list.
        let claimed = self.claim.and_then(|claim| usize::try_from(claim.value).ok());
        let flat = claimed.filter(|order| order.checked_pow(2) == Some(rows[0].len()));
        let order = self.settings.order.or(flat);
        if let Some(large) = self.start_large(rows, run, order)? {
            let order = large.order();
            let line = rows[0].line;
            run.stack = Stack { rows: run.stack.rows + order, width: order, line, ..run.stack };
            self.begin_table(order, line, rows[0].place)?;
            self.large = Some(large);
            return Ok(Some(0));
        }
        let shaper = Shaper { settings: &self.settings, order, stage: self.stage, run };
        if self.tables == 0
            && is_end
            && order.is_none()
            && let Some(order) = lists::lone_order(rows)
        {
            let square = self.settings.square(order, rows)?;
            let refusal = shaper.not_square(rows);
            self.add([square].into())?;
            self.error_if_followed = Some(refusal);
            return Ok(Some(1));
        }
        let Some(block) = blocks::next(&shaper, rows, is_end, &mut self.claimed_cells)? else {
            return Ok(None);
        };
        let Cut { used, squares, layout } = match block.cut {
            Ok(cut) => cut,
            Err(error) if self.can_continue_after(&error, run) && block.is_closed => {
                self.claim = None;
                self.begin_table(0, rows[0].line, rows[0].place)?;
                self.last =
                    Last::Faulty(Band { first: rows[0].place, last: rows[block.len - 1].place });
                self.give(Piece::Fault(error))?;
                return Ok(Some(block.len));
            }
            // If the last square has a fault, such as a word, that is the more likely cause of an extra
            // row.
            Err(error) => {
                let earlier_fault = self.last_square().and_then(|last| last.fault.take());
                return Err(earlier_fault.unwrap_or(error));
            }
        };
        for row in rows[..used].iter().filter(|row| row.setting == Setting::Keyed) {
            self.keyed = Keyed { count: self.keyed.count + 1, len: row.len(), line: row.line };
        }
        self.add_by_lines(squares)?;
        run.above = None;
        if block.is_closed && used == block.len {
            run.stack = Stack::default();
            run.header = None;
        } else {
            let line = if run.stack.rows == 0 { rows[0].line } else { run.stack.line };
            let height = run.stack.rows + used;
            let width = rows[0].len();
            run.stack = Stack { rows: height, width, line, layout, ..run.stack };
        }
        self.is_after_list = layout.is_some();
        Ok(Some(used))
    }

    /// Starts to read a square row by row, if `rows` begin one that can be read in that way.
    fn start_large(
        &mut self,
        rows: &[Row],
        run: &Run,
        order: Option<usize>,
    ) -> Result<Option<Large>, Error> {
        let shaper = Shaper { settings: &self.settings, order, stage: self.stage, run };
        if !Large::may_start(&shaper, rows) {
            return Ok(None);
        }
        // The last table must get its titles first, so that the remaining ones are for this square.
        self.release(Some(rows[0].place))?;
        Large::start(&self.settings, &rows[0], &self.titles)
    }

    fn last_square(&mut self) -> Option<&mut Found> {
        if let Last::Squares(squares) = &mut self.last { squares.last_mut() } else { None }
    }

    /// Whether reading can continue after an error, because it concerns only one table. Any other error
    /// makes the squares around the table doubtful too.
    fn can_continue_after(&self, error: &Error, run: &Run) -> bool {
        let needs_order = error.hint().is_some_and(|hint| hint.order().is_some());
        matches!(error, Error::Parse { .. }) && !needs_order && run.stack.rows == 0
    }

    /// Consumes the first row if it is `n` or `n n`, and the next row has n cells. Returns whether it
    /// did.
    fn order_line(&mut self, rows: &[Row]) -> Result<bool, Error> {
        let [first, next, ..] = rows else { return Ok(false) };
        let Some(value) = first.whole(0).filter(|&value| value > 1) else { return Ok(false) };
        // For example `4 4`. But `2 2` may be a row of a square, and `4 4` may also start clue triples.
        let is_size = first.len() == 2
            && first.whole(1) == Some(value)
            && value > 2
            && !lists::may_be_triples(rows);
        let is_order = next.len() as i128 == value && (first.is_lone() || is_size);
        if is_order {
            self.add_claim(Claim { value, line: first.line, place: first.place })?;
        }
        Ok(is_order)
    }

    /// Consumes any other number that is alone on its line, unless it starts a column of numbers.
    /// Returns whether it did.
    fn lone_number(&mut self, rows: &[Row]) -> Result<bool, Error> {
        let first = &rows[0];
        let next = rows.get(1);
        if !first.is_lone() {
            return Ok(false);
        }
        let Some(value) = first.whole(0) else { return Ok(false) };
        let is_one = |row: &Row| row.is_lone() && row.whole(0) == Some(1);
        let is_column = rows.len() > 2 && rows[..3].iter().all(Row::is_lone);
        // A `1` that is alone in the first run may be the number of squares. `finish` handles the case
        // that no square follows.
        let may_be_count = self.tables == 0 && self.claim.is_none() && next.is_none();
        // Squares of order 1 are written as `1`, with an empty line after each.
        let is_spaced_like_square =
            next.is_none_or(|next| next.gap >= EMPTY_LINE && (next.len() > 1 || is_one(next)));
        // Some files end with `0` or `-1` after the last square.
        let is_closing_mark = matches!(value, 0 | -1) && next.is_none() && self.tables > 0;
        let follows_order_line = self.claim.is_some_and(|claim| claim.value == 1);
        let is_square = match self.settings.order {
            None => value == 1 && (follows_order_line || (is_spaced_like_square && !may_be_count)),
            Some(order) => order == 1,
        };
        if is_square {
            self.add([self.settings.square(1, &rows[..1])?].into())?;
        } else if is_column && (value != 1 || self.settings.order.is_some()) {
            return Ok(false);
        } else if !is_closing_mark {
            self.add_claim(Claim { value, line: first.line, place: first.place })?;
        }
        Ok(true)
    }

    /// Stores a lone number. If two come before the first table, the earlier one is the number of
    /// squares.
    fn add_claim(&mut self, claim: Claim) -> Result<(), Error> {
        match self.claim.replace(claim) {
            None => Ok(()),
            Some(Claim { value, line, .. }) if self.tables == 0 && self.count.is_none() => {
                let message = format!(
                    "this line says that the number of squares is {value}, but the input has a different number"
                );
                self.count = Some((value, Error::at_line(line, message)));
                Ok(())
            }
            Some(earlier) => Err(earlier.stray()),
        }
    }

    /// Consumes the first row if it holds only sums of the square above it. Returns whether it did.
    fn sums_line(&mut self, rows: &[Row], run: &mut Run) -> Result<bool, Error> {
        let row = &rows[0];
        let len = row.len();
        let is_full =
            |rows: &[Row]| rows[1..].iter().all(|next| next.gap == 0 && next.len() == len);
        // The row and the ones below it have the shape of another square.
        let may_be_row =
            !row.is_lone() && row.words().next().is_none() && rows.get(..len).is_some_and(is_full);
        // After a title or an empty line, such a row does start another square.
        let is_separated = !run.has_begun || row.gap >= EMPTY_LINE;
        // In a stack, the first square shows whether each square is followed by its sums.
        let is_stack_without_sums = run.stack.rows > run.stack.width && !run.stack.has_sums;
        if may_be_row && (is_separated || is_stack_without_sums) {
            return Ok(false);
        }
        let touches = run.has_begun && row.words().next().is_none();
        let Some(statement) = self.statement(row, touches, may_be_row)? else { return Ok(false) };
        let fault = match (statement, self.last_square()) {
            (Statement::Wrong(error), _) => Some(error),
            (Statement::LineSum(sum), Some(Found { square, .. })) => {
                let len = square.order().pow(2);
                state_sum(&mut square.cells, len, sum, row.line).err()
            }
            _ => None,
        };
        if let Some(last) = self.last_square() {
            last.fault = last.fault.take().or(fault);
        } else if let Some(error) = fault {
            return Err(error);
        }
        run.stack.has_sums = true;
        Ok(true)
    }

    /// Returns what a row says about the sums of the last square. See [`Totals::statement`].
    fn statement(
        &mut self,
        row: &Row,
        touches: bool,
        may_be_row: bool,
    ) -> Result<Option<Statement>, Error> {
        let (totals, marks) = match &self.last {
            Last::Large(large) => (large.totals(), large.context().marks),
            Last::Squares(squares) if !self.is_after_list => {
                let last = &squares[squares.len() - 1];
                let totals = match &mut self.totals {
                    Some(totals) => totals,
                    empty => empty.insert(Totals::of(&last.square)?),
                };
                (&*totals, last.marks)
            }
            _ => return Ok(None),
        };
        Ok(totals.statement(row, &marks, touches, may_be_row))
    }

    /// Adds squares. Those that start on the same line are side by side.
    fn add_by_lines(&mut self, squares: Vec<Found>) -> Result<(), Error> {
        if squares.len() == 1 {
            return self.add(squares);
        }
        let mut squares = squares.into_iter().peekable();
        while let Some(first) = squares.next() {
            let line = first.square.line();
            let mut band = Vec::from([first]);
            while let Some(beside) = squares.next_if(|next| next.square.line() == line) {
                memory::push(&mut band, beside)?;
            }
            self.add(band)?;
        }
        Ok(())
    }

    /// Adds one square, or several that are side by side.
    fn add(&mut self, squares: Vec<Found>) -> Result<(), Error> {
        for Found { square, band, .. } in &squares {
            self.begin_table(square.order(), square.line(), band.first)?;
        }
        self.last = Last::Squares(squares);
        Ok(())
    }

    /// Counts a table, and checks its order `found` against the order that the caller or an order line
    /// gave. A faulty table has order 0.
    fn begin_table(&mut self, found: usize, line: usize, place: Place) -> Result<(), Error> {
        if let Some(error) = self.error_if_followed.take() {
            return Err(error);
        }
        let size = || format!("but the grid is {found} by {found}");
        if let Some(order) = self.settings.order
            && found > 0
            && order != found
        {
            return Err(Error::at_line(line, format!("order {order} was asked for, {}", size())));
        }
        if let Some(Claim { value, line, .. }) = self.claim.take()
            && value != found as i128
        {
            let cause = if value > MAX_ORDER as i128 {
                format!("but the largest is {MAX_ORDER}")
            } else {
                size()
            };
            let mismatch =
                Error::at_line(line, format!("this line gives the order {value}, {cause}"));
            if self.tables > 0 || self.count.is_some() {
                return Err(mismatch);
            }
            // Before the first table, the number may be the number of squares instead.
            self.count = Some((value, mismatch));
        }
        self.tables += 1;
        self.release(Some(place))
    }

    /// Passes on the last table with its titles, once nothing more can be said about it. `next` is the
    /// first row of the next table, if there is one.
    fn release(&mut self, next: Option<Place>) -> Result<(), Error> {
        self.totals = None;
        self.is_after_list = false;
        match core::mem::take(&mut self.last) {
            Last::Nothing => self.end_object(&Assigned::default())?,
            Last::Faulty(band) => {
                let titles = self.titles.assign(band, &[Context::default()], next);
                self.end_object(&titles[0])?;
            }
            Last::Large(large) => {
                let titles =
                    self.titles.assign(large.band, &[large.context()], next).swap_remove(0);
                self.end_object(&titles)?;
                let is_new = |rule| !large.rules.contains(rule);
                if let Some(late) =
                    titles.own.iter().find(|sentence| sentence.rules.iter().any(is_new))
                {
                    let message =
                        "a square this large is checked as it is read, so put its rules above it";
                    self.give(Piece::Fault(Error::at_line(late.unread.line, message)))?;
                }
            }
            Last::Squares(squares) => self.release_squares(squares, next)?,
        }
        Ok(())
    }

    fn release_squares(&mut self, squares: Vec<Found>, next: Option<Place>) -> Result<(), Error> {
        if self.titles.is_empty() && self.in_object.is_empty() {
            return squares.into_iter().try_for_each(|found| self.give_square(found));
        }
        let band =
            Band { first: squares[0].band.first, last: squares[squares.len() - 1].band.last };
        let context =
            |found: &Found| Context { order: Some(found.square.order()), marks: found.marks };
        let assigned =
            self.titles.assign(band, &squares.iter().map(context).collect::<Vec<_>>(), next);
        let object_continues = next.is_some_and(|next| self.titles.shares_object(band, next));
        if !object_continues {
            self.end_object(&assigned[0])?;
        }
        for (found, titles) in squares.into_iter().zip(assigned) {
            if object_continues {
                memory::push(&mut self.in_object, (found, titles))?;
            } else {
                self.give_with_titles(found, titles)?;
            }
        }
        Ok(())
    }

    /// Passes on the earlier squares of a JSON object. `last` holds the titles of its last square.
    fn end_object(&mut self, last: &Assigned) -> Result<(), Error> {
        for (found, mut titles) in core::mem::take(&mut self.in_object) {
            titles.share_keys_after(last);
            self.give_with_titles(found, titles)?;
        }
        Ok(())
    }

    fn give_with_titles(&mut self, mut found: Found, titles: Assigned) -> Result<(), Error> {
        let applied = rules::apply(&mut found.square, titles, self.settings.sum.is_some());
        found.fault = found.fault.or(applied.err());
        self.give_square(found)
    }

    fn give_square(&mut self, mut found: Found) -> Result<(), Error> {
        match (found.fault.take(), &mut self.collected) {
            (Some(error), _) => self.give(Piece::Fault(error)),
            (None, Some(collected)) => memory::push(collected, found),
            (None, None) => self.give(Piece::Square(found.square)),
        }
    }

    fn give(&mut self, piece: Piece) -> Result<(), Error> {
        let len = self.ready.len() as u64;
        self.ready.try_reserve(1).map_err(|_| memory::refused::<Piece>(2 * len))?;
        self.ready.push_back(piece);
        Ok(())
    }
}

impl Claim {
    /// Returns the error for a lone number that no square follows.
    fn stray(self) -> Error {
        Error::at_line(self.line, "a number is alone on its line")
            .with_hint(Ambiguity::Flattened(1))
    }
}
