//! All that stands beside the cells: header rows, index columns, row labels and sums.
//!
//! Numbers that count up may be labels, or the cells of a square with a line missing. They come off
//! only on more evidence: a corner, a rule, a header of words, the stated order, or a rest that is
//! magic.

use alloc::vec::Vec;
use core::ops::Range;

use super::row::{Row, each};
use crate::error::Error;
use crate::text::read::cells::Cell;
use crate::text::read::cells::fields::{self, Fields, cell_count};
use crate::text::read::cells::number::{Field, unwrap};
use crate::text::read::cells::words::{is_prose, names_sums};
use crate::text::read::margins::are_sums;
use crate::text::read::parsed::to_grid;
use crate::verify::Property;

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
}

impl Header {
    /// Names alone, with no corner.
    pub fn plain(count: usize) -> Self {
        Self { count, index: None, names: count, ends_in_sums: false }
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
        let is_sentence = fields::separator(text).is_none()
            && fields.iter().any(|label| is_prose(label.1) && !label.1.starts_with('"'));
        (!is_sentence).then_some(Self { count: fields.len(), index, names, ends_in_sums })
    }

    /// The number of columns, if these rows have an index beside them.
    pub fn labelled_columns(self, rows: &[Row]) -> Option<usize> {
        (rows.first()?.len() == self.count + 1 && has_index(rows)).then_some(self.count)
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

/// A record without a sum after its cells, as in `8 1 6 = 15` or `8 1 6 (sum 15)`.
pub(super) fn before_sum(text: &str) -> Result<&str, Error> {
    let rest = text.trim_end().trim_end_matches(')');
    let start = rest.trim_end_matches(|c: char| c.is_ascii_digit());
    if start.len() == rest.len() {
        return Ok(text);
    }
    let start = start.strip_suffix('-').unwrap_or(start);
    let cells = start.trim_end_matches(|c: char| c.is_alphabetic() || " \t=:(->→|".contains(c));
    let sign = &start[cells.len()..];
    let is_sign = match sign.contains(char::is_alphabetic) {
        true => names_sums(sign),
        false => sign.contains(['=', '(', '>', '→']) || sign.starts_with(" :"),
    };
    if !is_sign {
        return Ok(text);
    }
    let fields = fields::split(cells.rsplit([':', '=']).next().unwrap_or(""))?;
    Ok(if fields.len() >= 3 && cell_count(&fields) == fields.len() { cells } else { text })
}

/// The cells after a label such as `Row 2:` or `A =`. Other labels make titles, as in `Date: 1 5`.
pub(super) fn after_label(text: &str) -> Result<Option<&str>, Error> {
    let Some((label, rest)) = text.rsplit_once([':', '=']) else { return Ok(None) };
    let label = label.trim();
    // The label may have a field of its own.
    let cells = rest.strip_prefix(['\t', ',', ';']).unwrap_or(rest);
    let fields = fields::split(cells)?;
    let is_number =
        label.bytes().all(|byte| byte.is_ascii_digit()) && rest.starts_with([' ', '\t']);
    let is_name = label.starts_with(char::is_alphabetic)
        && (label.ends_with(|c: char| c.is_ascii_digit()) || label.len() == 1);
    let is_label =
        is_number || is_name || (fields.len() >= 9 && label.starts_with(char::is_alphabetic));
    // After the word "row", a typo must not turn the line into a title.
    let names_row = label.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("row"));
    let is_part = |(field, word): &(Field, &str)| {
        !field.is_word()
            || (names_row && cell_count(&fields) > 0 && !is_prose(word) && word.trim().len() < 3)
    };
    // Bars at its ends may stand for blanks.
    let is_long = fields.len() >= 3 || (names_row && cells.contains('|'));
    let is_row = is_long && fields.iter().all(is_part) && !names_sums(label);
    Ok((is_label && is_row).then_some(cells))
}

/// What [`strip`] made of a block of rows.
pub(super) enum Stripped {
    Body(Vec<Row>),
    /// It may have labels, and would then have this order.
    Doubtful(usize),
    Unchanged,
}

/// Takes off what is certainly labels or sums.
pub(super) fn strip(
    rows: &[Row],
    above: Option<Header>,
    order: Option<usize>,
) -> Result<Stripped, Error> {
    let stripped = strip_labels(rows, above, order)?;
    let rows = if let Stripped::Body(body) = &stripped { body } else { rows };
    let named = above.filter(|above| above.ends_in_sums).map(|above| above.names - 1);
    let Some(n) = order_within_sums(rows, order.or(named)) else { return Ok(stripped) };
    rows.iter().try_for_each(Row::check_words)?;
    each(&rows[..n], |row| row.part(0..n)).map(Stripped::Body)
}

fn strip_labels(
    rows: &[Row],
    above: Option<Header>,
    order: Option<usize>,
) -> Result<Stripped, Error> {
    let Some((top, body)) = rows.split_first().filter(|(_, body)| !body.is_empty()) else {
        return Ok(Stripped::Unchanged);
    };
    let (n, height, width) = (body.len(), rows.len(), body[0].len());
    let convinces = |rows: &[Row], skip| order == Some(rows.len()) || is_magic(rows, skip);
    let without_index = |rows| each(rows, |row| row.part(1..row.len())).map(Stripped::Body);

    let is_corner = top.len() > 0 && matches!(top.get(0), Cell::Empty | Cell::Word);
    let has_corner = top.len() == width && (is_corner || order == Some(n));
    let heads_the_rest = (has_corner || top.len() + 1 == width)
        && counts_up(top.cells.iter().skip(has_corner.into()));
    let is_headed = above.is_some_and(|above| {
        above.count + 1 == width || (above.count == width && above.index == Some(0))
    });

    // Sure labels come off whatever the shape, so that they never stand in for a missing line.
    if heads_the_rest && has_index(body) {
        // With the order stated, an empty corner may be the blank of a puzzle after all.
        return if order == Some(height) { Ok(Stripped::Unchanged) } else { without_index(body) };
    }
    if has_index(rows) && (is_headed || (is_named(rows.iter(), 0) && width == height + 1)) {
        return without_index(rows);
    }
    let mut doubt = Stripped::Unchanged;
    if rows.iter().all(|row| row.len() == n) && counts_up(top.cells.iter()) {
        if top.is_header || convinces(body, 0) {
            return each(body, |row| row.part(0..n)).map(Stripped::Body);
        }
        doubt = Stripped::Doubtful(n);
    } else if has_index(rows) && width == height + 1 {
        if convinces(rows, 1) {
            return without_index(rows);
        }
        doubt = Stripped::Doubtful(height);
    }
    Ok(doubt)
}

/// The order of a square that has its sums after each row, in a last row, or both. Rows that form
/// a square with their sums lose them only if the order is stated.
fn order_within_sums(rows: &[Row], order: Option<usize>) -> Option<usize> {
    let (height, width, last) = (rows.len(), rows[0].len(), rows.last()?.len());
    let n = order.unwrap_or(if last == width { height.min(width) } else { last });
    let sides = [width == n + 1, height == n + 1];
    let fits = (n..=n + 1).contains(&height)
        && (n..=n + 1).contains(&width)
        && (n..=n + 1).contains(&last)
        && rows[..n].iter().all(|row| row.len() == width);
    let cell = |row: usize, column| rows[row].get(column);
    (n >= 3 && fits && sides.contains(&true) && are_sums(n, sides, order.is_some(), &cell))
        .then_some(n)
}

/// Whether a row holds the sums of the columns of the square above it.
pub(super) fn is_sum_row(square: &[Row], row: &Row) -> bool {
    let n = square.len();
    let cell = |r: usize, column| square.get(r).unwrap_or(row).get(column);
    n >= 3
        && square.iter().all(|above| above.len() == n)
        && (n..=n + 2).contains(&row.len())
        && are_sums(n, [false, true], true, &cell)
}

/// The cells under the header of a table that has empty cells, if it has a header and nothing but
/// an index lies outside it. Dropping empty columns first would put the header out of line.
pub(super) fn body(
    rows: &[Row],
    above: Option<Header>,
    order: Option<usize>,
) -> Result<Option<Vec<Row>>, Error> {
    let filled = rows.iter().filter(|row| !row.is_void());
    let Some(top) = filled.clone().next() else { return Ok(None) };
    if let Some(columns) = numbered(top).filter(|_| order != Some(rows.len()))
        && is_indexed(filled.clone().skip(1), &columns)
    {
        return each(filled.skip(1), |row| row.part(columns.clone())).map(Some);
    }
    let Some(Header { count, index, names, .. }) = above.filter(|above| above.names > 1) else {
        return Ok(None);
    };
    let start = index.map_or(0, |at| at + 1);
    // R leaves out the corner.
    let shift = usize::from(start == 0 && top.len() == count + 1);
    let columns = start + shift..start + shift + names;
    if is_indexed(filled.clone(), &columns) {
        return each(filled, |row| row.part(columns.clone())).map(Some);
    }
    let columns = start..start + names;
    if let Some((square, rest)) = rows.split_at_checked(names).filter(|_| names > 2)
        && rest.iter().all(Row::is_void)
        && square.iter().all(|row| lies_within(row, columns.clone()))
    {
        return each(square, |row| row.part(columns.clone())).map(Some);
    }
    Ok(None)
}

/// The columns that a row numbers, if it has an empty corner and nothing else.
fn numbered(row: &Row) -> Option<Range<usize>> {
    let is_filled = |cell| cell != Cell::Empty;
    let columns = row.cells.iter().position(is_filled)?..row.cells.iter().rposition(is_filled)? + 1;
    (columns.start > 0 && counts_up(columns.clone().map(|at| row.get(at)))).then_some(columns)
}

/// Whether rows have nothing but some columns and an index just before them.
fn is_indexed<'a>(rows: impl Iterator<Item = &'a Row> + Clone, columns: &Range<usize>) -> bool {
    let Some(at) = columns.start.checked_sub(1) else { return false };
    rows.clone().nth(1).is_some()
        && rows.clone().all(|row| lies_within(row, at..columns.end))
        && (counts_up(rows.clone().map(|row| row.get(at))) || is_named(rows, at))
}

fn lies_within(row: &Row, columns: Range<usize>) -> bool {
    let mut cells = row.cells.iter().enumerate();
    row.len() >= columns.end && cells.all(|(at, cell)| columns.contains(&at) || cell == Cell::Empty)
}

/// Whether rows of one length start with numbers that count up, or with names.
fn has_index(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len())
        && (is_named(rows.iter(), 0) || counts_up(rows.iter().map(|row| row.get(0))))
}

/// A word that repeats is no name, but more likely a mark for a blank.
fn is_named<'a>(rows: impl Iterator<Item = &'a Row> + Clone, at: usize) -> bool {
    let mut pairs = rows.clone().zip(rows.clone().skip(1));
    rows.clone().all(|row| row.get(at) == Cell::Word)
        && pairs.all(|(above, row)| above.first_word() != row.first_word())
}

/// Whether cells are 0, 1, 2, … or 1, 2, 3, …, and at least two.
fn counts_up(cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let counts_from = |first| cells.clone().zip(first..).all(|(cell, i)| cell == Cell::Number(i));
    cells.clone().nth(1).is_some() && (counts_from(0) || counts_from(1))
}

/// Whether rows, without their first `skip` cells, are a magic square of order 3 or more.
pub(super) fn is_magic(rows: &[Row], skip: usize) -> bool {
    let grid = to_grid(rows.len(), rows.iter().flat_map(|row| row.cells.iter().skip(skip)));
    rows.len() >= 3 && grid.is_some_and(|grid| grid.has(Property::Magic))
}
