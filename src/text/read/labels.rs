//! Taking off header rows and index columns.
//!
//! Numbers that count up may be labels, or the cells of a square with a line missing. They come off
//! only on more evidence: a corner, a rule, a header of words, the stated order, or a rest that is
//! magic.

use alloc::vec::Vec;
use core::ops::Range;

use super::row::{Cell, Row};
use super::titles::Labels;
use crate::grid::Grid;
use crate::property::Property;

/// Takes off what is certainly labels. Gives true if it left some that only might be.
pub(super) fn strip(rows: &mut Vec<Row>, above: Option<Labels>, order: Option<usize>) -> bool {
    let Some((top, body)) = rows.split_first().filter(|(_, body)| !body.is_empty()) else {
        return false;
    };
    let (n, height) = (body.len(), rows.len());
    let all_have = |rows: &[Row], len| rows.iter().all(|row| row.len() == len);
    let convinces = |rows: &[Row], skip| order == Some(rows.len()) || is_magic(rows, skip);

    let width = body[0].len();
    let is_corner = matches!(top.get(0), Cell::Empty | Cell::Word) || order == Some(n);
    let has_corner = top.len() == width && is_corner;
    let heads_the_rest =
        (has_corner || top.len() + 1 == width) && counts_up(top.cells().skip(has_corner.into()));
    let is_headed = above.is_some_and(|above| {
        above.count + 1 == width || (above.count == width && above.index == Some(0))
    });

    // Sure labels come off whatever the shape, so that they never stand in for a missing line.
    let (header, index) = if heads_the_rest && has_index(body) {
        // With the order stated, an empty corner may be the blank of a puzzle after all.
        (order != Some(height), order != Some(height))
    } else if has_index(rows) && (is_headed || (is_named(rows.iter(), 0) && width == height + 1)) {
        (false, true)
    } else if all_have(rows, n) && counts_up(top.cells()) {
        if !(top.is_header || convinces(body, 0)) {
            return true;
        }
        (true, false)
    } else if has_index(rows) && width == height + 1 {
        if !convinces(rows, 1) {
            return true;
        }
        (false, true)
    } else {
        (false, false)
    };
    if header {
        rows.remove(0);
    }
    if index {
        rows.iter_mut().for_each(|row| row.keep(1..row.len()));
    }
    false
}

/// The cells under the header of a table that has empty cells, if it has a header and nothing but
/// an index lies outside it. Dropping empty columns first would put the header out of line.
pub(super) fn body(rows: &[Row], above: Option<Labels>, order: Option<usize>) -> Option<Vec<Row>> {
    let filled = rows.iter().filter(|row| !row.is_void());
    let top = filled.clone().next()?;
    if let Some(numbers) = numbered(top).filter(|_| order != Some(rows.len()))
        && let Some(body) = indexed(filled.clone().skip(1), numbers)
    {
        return Some(body);
    }
    let Labels { count, index, names } = above.filter(|above| above.names > 1)?;
    let start = index.map_or(0, |at| at + 1);
    // R leaves out the corner.
    let shift = usize::from(start == 0 && top.len() == count + 1);
    indexed(filled, start + shift..start + shift + names).or_else(|| {
        let (square, rest) = rows.split_at_checked(names).filter(|_| names > 2)?;
        rest.iter().all(Row::is_void).then(|| crop(square.iter(), start, start..start + names))?
    })
}

/// The columns that a row numbers, if it has an empty corner and nothing else.
pub(super) fn numbered(row: &Row) -> Option<Range<usize>> {
    let is_filled = |cell| cell != Cell::Empty;
    let columns = row.cells().position(is_filled)?..row.cells().rposition(is_filled)? + 1;
    (columns.start > 0 && counts_up(columns.clone().map(|at| row.get(at)))).then_some(columns)
}

/// Some columns of the rows, if the one before them is an index.
fn indexed<'a>(
    rows: impl Iterator<Item = &'a Row> + Clone,
    columns: Range<usize>,
) -> Option<Vec<Row>> {
    let at = columns.start.checked_sub(1)?;
    let body = crop(rows.clone(), at, columns)?;
    let is_index = counts_up(rows.clone().map(|row| row.get(at))) || is_named(rows, at);
    (is_index && body.len() > 1).then_some(body)
}

/// Some columns of the rows, if all cells after them and before `start` are empty.
fn crop<'a>(
    rows: impl Iterator<Item = &'a Row>,
    start: usize,
    columns: Range<usize>,
) -> Option<Vec<Row>> {
    let cropped = |row: &Row| {
        let mut outside = row.cells().take(start).chain(row.cells().skip(columns.end));
        (row.len() >= columns.end && outside.all(|cell| cell == Cell::Empty)).then(|| {
            let mut row = row.clone();
            row.keep(columns.clone());
            row
        })
    };
    rows.map(cropped).collect()
}

/// Whether rows of one length start with numbers that count up, or with names.
pub(super) fn has_index(rows: &[Row]) -> bool {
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
    cells.clone().nth(1).is_some()
        && [0, 1]
            .into_iter()
            .any(|first| cells.clone().zip(first..).all(|(cell, i)| cell == Cell::Number(i)))
}

/// Whether rows, without their first `skip` cells, are a magic square of order 3 or more.
pub(super) fn is_magic(rows: &[Row], skip: usize) -> bool {
    let grid = to_grid(rows.len(), rows.iter().flat_map(|row| row.cells().skip(skip)));
    rows.len() >= 3 && grid.is_some_and(|grid| grid.has(Property::Magic))
}

pub(super) fn to_grid(order: usize, cells: impl Iterator<Item = Cell>) -> Option<Grid<i64>> {
    let value =
        |cell| if let Cell::Number(value) = cell { i64::try_from(value).ok() } else { None };
    Grid::from_vec(order, cells.map(value).collect::<Option<_>>()?).ok()
}
