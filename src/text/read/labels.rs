//! Taking off header rows and index columns.
//!
//! Numbers that count up may be labels, or the cells of a square with a line missing. They come off
//! only on more evidence: a corner, a rule, a header of words, the stated order, or a rest that is
//! magic.

use alloc::vec::Vec;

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
        above.count + 1 == width || (above.count == width && above.heads_index)
    });

    // Sure labels come off whatever the shape, so that they never stand in for a missing line.
    let (header, index) = if heads_the_rest && has_index(body) {
        // With the order stated, an empty corner may be the blank of a puzzle after all.
        (order != Some(height), order != Some(height))
    } else if has_index(rows) && (is_headed || (is_named(rows) && width == height + 1)) {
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

/// Whether rows of one length start with numbers that count up, or with names.
pub(super) fn has_index(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len())
        && (is_named(rows) || counts_up(rows.iter().map(|row| row.get(0))))
}

/// A word that repeats is no name, but more likely a mark for a blank.
fn is_named(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.get(0) == Cell::Word)
        && rows.windows(2).all(|pair| pair[0].first_word() != pair[1].first_word())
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
