//! Header rows and index columns.
//!
//! Numbers that count up may be labels, or cells. They are labels if a corner or a header shows that,
//! or if they are one line too many.

use alloc::vec::Vec;
use core::ops::Range;

use super::row::{Row, each};
use crate::error::Error;
use crate::text::read::cells::Cell;
use crate::text::read::cells::field::{Field, unwrap};
use crate::text::read::cells::record::{self, Fields};
use crate::text::read::cells::words::{is_prose, names_sums};
use crate::text::read::syntax::event::Setting;

/// What a header has above an index column.
const CORNERS: [&str; 6] = ["", "id", "index", "row", "no", "unnamed: 0"];

/// A title that could be the labels of the columns.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub count: usize,
    /// The column just before the names, if its own label is empty or says that it is an index.
    index: Option<usize>,
    /// How many labels follow that column, up to the last that is not empty.
    names: usize,
    /// Whether the last of them names sums.
    ends_in_sums: bool,
    /// The label that would come next, if the labels are numbers.
    pub next: Option<i128>,
}

impl Header {
    /// Names alone, with no corner.
    pub fn plain(count: usize) -> Self {
        Self { count, index: None, names: count, ends_in_sums: false, next: None }
    }

    pub fn of(text: &str, fields: &Fields) -> Option<Self> {
        let is_name = |label: &(Field, &str)| {
            !CORNERS.iter().any(|corner| unwrap(label.1).eq_ignore_ascii_case(corner))
        };
        let corners = fields.iter().take_while(|label| !is_name(label)).count();
        let names = fields[corners..].iter().rposition(is_name).map_or(0, |at| at + 1);
        // A single name is a title that was typed into some cell.
        let index = corners.checked_sub(1).filter(|_| names > 1);
        let ends_in_sums = names > 3 && names_sums(fields[corners + names - 1].1);
        let is_sentence = record::separator(text).is_none()
            && fields.iter().any(|label| is_prose(label.1) && !label.1.starts_with('"'));
        (!is_sentence).then_some(Self {
            count: fields.len(),
            index,
            names,
            ends_in_sums,
            next: None,
        })
    }

    /// The header that a row of numbers makes, which count up from `first`.
    pub fn numbered(row: &Row, first: i128) -> Option<Self> {
        let next = Some(first + row.len() as i128);
        let is_header = row.setting == Setting::Bare && row.counts_from(first, 0..row.len());
        is_header.then_some(Self { next, ..Self::plain(row.len()) })
    }

    /// What is left of it over the cells alone.
    pub fn over_body(self) -> Self {
        Self { count: self.names, index: None, ..self }
    }

    /// Whether it names each cell of a row, so that the rows below it are records.
    pub fn names_each(self, row: &Row) -> bool {
        self.count == row.len() && self.names + 1 >= self.count
    }

    /// Whether a row below it may have an index, or padding.
    pub fn may_crop(self, row: &Row) -> bool {
        self.names > 1 && (self.index.is_some() || self.count + 1 == row.len())
    }

    /// The order of the square, if the last name is that of its sums.
    pub fn order_before_sums(self) -> Option<usize> {
        self.ends_in_sums.then(|| self.names - 1)
    }

    /// Whether a row below it is as R and pandas print one: its index has no label.
    pub fn may_head_part(self, row: &Row) -> bool {
        row.len() == self.count + usize::from(row.setting != Setting::Nested)
    }

    /// How many cells of index these rows have, if they are a part of a table as R and pandas print it.
    pub fn index_of_part(self, rows: &[Row]) -> Option<usize> {
        let first = rows.first()?;
        let index = usize::from(first.setting != Setting::Nested);
        (self.may_head_part(first) && (index == 0 || has_index(rows))).then_some(index)
    }
}

/// Whether a header calls for this row after the others, although it has little but its name.
pub(super) fn awaits_named(header: Option<Header>, rows: &[Row], row: &Row) -> bool {
    let (at, awaited, body) = match (header, rows.first().and_then(numbered)) {
        (_, Some(columns)) => (columns.start - 1, columns.len(), &rows[1..]),
        (Some(Header { index: Some(at), names, .. }), _) => (at, names, rows),
        _ => return false,
    };
    let is_named = |row: &Row| {
        let mut cells = row.cells.iter().enumerate();
        row.len() > at + awaited && cells.all(|(i, cell)| (cell == Cell::Word) == (i == at))
    };
    body.len() < awaited && is_named(row) && body.last().is_none_or(is_named)
}

/// The cells of a table whose header shows where they are, if nothing but an index lies outside.
pub(super) fn body(
    rows: &[Row],
    above: Option<Header>,
    order: Option<usize>,
) -> Result<Option<Vec<Row>>, Error> {
    let filled = rows.iter().filter(|row| !row.is_void());
    let Some(top) = filled.clone().next() else { return Ok(None) };
    let crop = |row: &Row, columns: &Range<usize>| row.part(columns.clone());
    // With the order stated, the corner may be a number, or may be the blank of a puzzle after all.
    let is_one_more = order == Some(top.len() - 1) && top.counts_up(1..top.len());
    if let Some(columns) = numbered(top).or(is_one_more.then_some(1..top.len()))
        && order != Some(rows.len())
        && is_indexed(filled.clone().skip(1), &columns)
    {
        return each(filled.skip(1), |row| crop(row, &columns)).map(Some);
    }
    let Some(Header { count, index, names, .. }) = above.filter(|above| above.names > 1) else {
        return Ok(None);
    };
    let start = index.map_or(0, |at| at + 1);
    // R leaves out the corner.
    let shift = usize::from(start == 0 && top.len() == count + 1);
    let columns = start + shift..start + shift + names;
    if is_indexed(filled.clone(), &columns) {
        return each(filled, |row| crop(row, &columns)).map(Some);
    }
    let columns = start..start + names;
    if let Some((square, rest)) = rows.split_at_checked(names).filter(|_| names > 2)
        && rest.iter().all(Row::is_void)
        && square.iter().all(|row| lies_within(row, columns.clone()))
    {
        return each(square, |row| crop(row, &columns)).map(Some);
    }
    Ok(None)
}

/// The columns that a row numbers, if it has nothing else but a corner that is empty or a word.
pub(super) fn numbered(row: &Row) -> Option<Range<usize>> {
    let start = row.cells.iter().position(|cell| cell.count().is_some()).filter(|&at| at > 0)?;
    let columns = start..row.cells.iter().rposition(|cell| cell != Cell::Empty)? + 1;
    let has_corner = row.get(start - 1) != Cell::Blank && lies_within(row, start - 1..columns.end);
    (has_corner && row.counts_up(columns.clone())).then_some(columns)
}

/// Whether rows have nothing but some columns and an index just before them.
fn is_indexed<'a>(rows: impl Iterator<Item = &'a Row> + Clone, columns: &Range<usize>) -> bool {
    let Some(at) = columns.start.checked_sub(1) else { return false };
    if rows.clone().nth(1).is_none() || !rows.clone().all(|row| lies_within(row, at..columns.end)) {
        return false;
    }
    let counts_from = |first| rows.clone().zip(first..).all(|(row, i)| row.whole(at) == Some(i));
    // A word that repeats is no name, but more likely a mark for a blank.
    let mut pairs = rows.clone().zip(rows.clone().skip(1));
    let is_named = rows.clone().all(|row| row.get(at) == Cell::Word)
        && pairs.all(|(above, row)| above.words().next() != row.words().next());
    is_named || counts_from(0) || counts_from(1)
}

fn lies_within(row: &Row, columns: Range<usize>) -> bool {
    let mut cells = row.cells.iter().enumerate();
    row.len() >= columns.end && cells.all(|(at, cell)| columns.contains(&at) || cell == Cell::Empty)
}

/// Whether rows of one length start with numbers that count up, or with names.
pub(super) fn has_index(rows: &[Row]) -> bool {
    let width = rows[0].len();
    width > 1 && rows.iter().all(|row| row.len() == width) && is_indexed(rows.iter(), &(1..width))
}
