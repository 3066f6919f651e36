//! Header rows and index columns.
//!
//! Numbers that count up may be labels or cells. They are labels if a corner cell or a header shows
//! that, or if the square would otherwise have one row or column too many.

use alloc::vec::Vec;
use core::ops::Range;

use super::row::{Row, map_rows};
use crate::error::Error;
use crate::text::read::cells::Cell;
use crate::text::read::cells::field::{Field, unwrap};
use crate::text::read::cells::record::{self, Fields};
use crate::text::read::cells::words::{is_prose, names_sums};
use crate::text::read::syntax::event::Setting;

/// The labels that a header may have above an index column.
const CORNERS: [&str; 6] = ["", "id", "index", "row", "no", "unnamed: 0"];

/// A title that could be the labels of the columns.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The number of fields in the header, including any corner.
    pub count: usize,
    /// The column just before the names, if its own label is empty or says that it is an index.
    index: Option<usize>,
    /// How many labels follow that column, up to the last that is not empty.
    names: usize,
    /// Whether the last name is a word such as `sum` or `total`.
    ends_in_sums: bool,
    /// The label that would come next, if the labels are numbers.
    pub next: Option<i128>,
}

impl Header {
    /// Returns a header of `count` names, with no corner.
    pub fn plain(count: usize) -> Self {
        Self { count, index: None, names: count, ends_in_sums: false, next: None }
    }

    /// Reads a line as a header. Returns `None` if it looks like a sentence.
    pub fn of(text: &str, fields: &Fields) -> Option<Self> {
        let is_name = |label: &(Field, &str)| {
            !CORNERS.iter().any(|corner| unwrap(label.1).eq_ignore_ascii_case(corner))
        };
        let corners = fields.iter().take_while(|label| !is_name(label)).count();
        let names = fields[corners..].iter().rposition(is_name).map_or(0, |at| at + 1);
        // A single name is a title that was typed into some cell.
        let index = if names > 1 { corners.checked_sub(1) } else { None };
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

    /// Reads a row as a header, if it is bare numbers that count up from `first`.
    pub fn numbered(row: &Row, first: i128) -> Option<Self> {
        let next = Some(first + row.len() as i128);
        let is_header = row.setting == Setting::Bare && row.counts_from(first, 0..row.len());
        is_header.then_some(Self { next, ..Self::plain(row.len()) })
    }

    /// Returns the part of the header that is above the cells, without the corner or any padding.
    pub fn over_body(self) -> Self {
        Self { count: self.names, index: None, ..self }
    }

    /// Whether the header has a name for each cell of `row`. The rows below it may then be records.
    pub fn names_each(self, row: &Row) -> bool {
        self.count == row.len() && self.names + 1 >= self.count
    }

    /// Whether a row below the header may have an index or padding.
    pub fn may_crop(self, row: &Row) -> bool {
        self.names > 1 && (self.index.is_some() || self.count + 1 == row.len())
    }

    /// Returns the order of the square, if the last name labels a column of sums.
    pub fn order_before_sums(self) -> Option<usize> {
        self.ends_in_sums.then(|| self.names - 1)
    }

    /// Whether a row below the header has the form that R and pandas print, with an index that has no
    /// label.
    pub fn may_head_part(self, row: &Row) -> bool {
        row.len() == self.count + usize::from(row.setting != Setting::Nested)
    }

    /// If the rows are one part of a wide table as R and pandas print it, returns how many cells of
    /// each row are the index: 0 or 1.
    pub fn index_of_part(self, rows: &[Row]) -> Option<usize> {
        let first = rows.first()?;
        let index = usize::from(first.setting != Setting::Nested);
        (self.may_head_part(first) && (index == 0 || has_index(rows))).then_some(index)
    }
}

/// Whether the header needs `row` as one more row, although it may have little more than its name.
///
/// For example, `second,,,` looks like a title. But after `,x,y,z` and `first,8,1,6`, it is a row of
/// blanks.
pub(super) fn expects_named_row(header: Option<Header>, rows: &[Row], row: &Row) -> bool {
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

/// Returns the rows without their labels, if a header shows which columns are the cells, and the other
/// columns hold nothing but an index.
///
/// The header is either the first row, if that numbers the columns, or the title `above`.
pub(super) fn body(
    rows: &[Row],
    above: Option<Header>,
    order: Option<usize>,
) -> Result<Option<Vec<Row>>, Error> {
    let filled = rows.iter().filter(|row| !row.is_void());
    let Some(top) = filled.clone().next() else { return Ok(None) };
    let crop = |row: &Row, columns: &Range<usize>| row.part(columns.clone());
    // If the order is given, the corner may also be a number, as in `0 1 2 3` for order 3. The order
    // may also show that the "corner" is a blank of a puzzle, and that there are no labels.
    let is_one_more = order == Some(top.len() - 1) && top.counts_up(1..top.len());
    if let Some(columns) = numbered(top).or(is_one_more.then_some(1..top.len()))
        && order != Some(rows.len())
        && is_indexed(filled.clone().skip(1), &columns)
    {
        return map_rows(filled.skip(1), |row| crop(row, &columns)).map(Some);
    }
    let Some(Header { count, index, names, .. }) = above.filter(|above| above.names > 1) else {
        return Ok(None);
    };
    let start = index.map_or(0, |at| at + 1);
    // R leaves out the corner.
    let shift = usize::from(start == 0 && top.len() == count + 1);
    let columns = start + shift..start + shift + names;
    if is_indexed(filled.clone(), &columns) {
        return map_rows(filled, |row| crop(row, &columns)).map(Some);
    }
    let columns = start..start + names;
    // There is no index, but the square may have empty columns beside it and empty rows below it.
    if names > 2
        && let Some((square, rest)) = rows.split_at_checked(names)
        && rest.iter().all(Row::is_void)
        && square.iter().all(|row| lies_within(row, columns.clone()))
    {
        return map_rows(square, |row| crop(row, &columns)).map(Some);
    }
    Ok(None)
}

/// Returns the columns that a row such as `,1,2,3` numbers. The row must have nothing else but a
/// corner, which is empty or a word.
pub(super) fn numbered(row: &Row) -> Option<Range<usize>> {
    let start = row.cells.iter().position(|cell| cell.count().is_some()).filter(|&at| at > 0)?;
    let columns = start..row.cells.iter().rposition(|cell| cell != Cell::Empty)? + 1;
    let has_corner = row.get(start - 1) != Cell::Blank && lies_within(row, start - 1..columns.end);
    (has_corner && row.counts_up(columns.clone())).then_some(columns)
}

/// Whether the rows have an index just before `columns`, and only empty cells elsewhere.
fn is_indexed<'a>(rows: impl Iterator<Item = &'a Row> + Clone, columns: &Range<usize>) -> bool {
    let Some(at) = columns.start.checked_sub(1) else { return false };
    if rows.clone().nth(1).is_none() || !rows.clone().all(|row| lies_within(row, at..columns.end)) {
        return false;
    }
    let counts_from = |first| rows.clone().zip(first..).all(|(row, i)| row.whole(at) == Some(i));
    // A word that repeats in the next row is not a name. It is more likely a mark for a blank.
    let mut pairs = rows.clone().zip(rows.clone().skip(1));
    let is_named = rows.clone().all(|row| row.get(at) == Cell::Word)
        && pairs.all(|(above, row)| above.words().next() != row.words().next());
    is_named || counts_from(0) || counts_from(1)
}

/// Whether the row has all of `columns`, and every cell outside them is empty.
fn lies_within(row: &Row, columns: Range<usize>) -> bool {
    let mut cells = row.cells.iter().enumerate();
    row.len() >= columns.end && cells.all(|(at, cell)| columns.contains(&at) || cell == Cell::Empty)
}

/// Whether the rows all have the same length, and start with names or with numbers that count up.
pub(super) fn has_index(rows: &[Row]) -> bool {
    let width = rows[0].len();
    width > 1 && rows.iter().all(|row| row.len() == width) && is_indexed(rows.iter(), &(1..width))
}
