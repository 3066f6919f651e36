//! Deciding whether empty cells are blanks or a spreadsheet's padding.

use alloc::vec::Vec;

use super::row::{Cell, Row};
use super::shape::Shaper;
use super::sheet::Run;
use super::{Parsed, labels};
use crate::error::Error;

pub(super) fn squares(run: Run, order: Option<usize>, is_lone: bool) -> Result<Vec<Parsed>, Error> {
    let Run { rows, labels, neighbours, .. } = run;
    let shaper = Shaper { order, is_lone, labels, neighbours };
    if !rows.iter().any(Row::has_empty) {
        return shaper.cut(rows);
    }
    if let Some(body) = labels::body(&rows, labels, order) {
        return Shaper { labels: None, ..shaper }.cut(body);
    }
    let as_padding = without_empties(&rows).map(|rows| shaper.cut(rows));
    let as_blanks =
        shaper.cut(rows.clone()).or_else(|error| shaper.cut(trimmed(rows)).map_err(|_| error));
    let largest = |squares: &[Parsed]| squares.iter().map(|square| square.order).max();
    // A few clues in a puzzle do not make a smaller square.
    let is_solid = |square: &Parsed| square.order >= 3 && square.rows.len() > 1;
    match (as_blanks, as_padding) {
        (Ok(puzzles), Some(Ok(mut full))) if !full.is_empty() && full.iter().all(is_solid) => {
            let may_be_larger = largest(&puzzles) > largest(&full);
            full.iter_mut().for_each(|square| square.may_be_larger = may_be_larger);
            Ok(full)
        }
        (Ok(puzzles), _) => Ok(puzzles),
        (Err(error), as_padding) => as_padding.unwrap_or(Err(error)),
    }
}

/// The rows without any empty cell, if those only make up whole rows, whole columns and row ends.
fn without_empties(rows: &[Row]) -> Option<Vec<Row>> {
    let filled = |row: &Row| {
        row.cells()
            .enumerate()
            .filter(|&(_, cell)| cell != Cell::Empty)
            .map(|(at, _)| at)
            .collect::<Vec<_>>()
    };
    let (mut kept, mut above, mut after_gap) = (Vec::new(), Vec::new(), false);
    for row in rows {
        let columns = filled(row);
        if columns.is_empty() {
            after_gap = true;
            continue;
        }
        // A short row is let through, to be reported as such.
        if columns.iter().zip(&above).any(|(here, above)| here != above)
            && !(after_gap && kept.len() >= above.len())
        {
            return None;
        }
        let mut row = row.clone();
        row.drop_empties();
        row.after_gap |= core::mem::take(&mut after_gap);
        kept.push(row);
        above = columns;
    }
    Some(kept)
}

/// A puzzle without the empty rows and columns that keep it from being square: those at the end,
/// or if there are none there, those at the start.
fn trimmed(mut rows: Vec<Row>) -> Vec<Row> {
    let width = rows.iter().map(Row::len).min().unwrap_or(0);
    let between = |at: usize| at % (width + 1) == width;
    if rows.len() > 2 * width
        && rows.iter().enumerate().all(|(at, row)| !between(at) || row.is_void())
    {
        // Several puzzles, with an empty row after each.
        let kept = rows.into_iter().enumerate().filter(|&(at, _)| !between(at));
        return kept
            .map(|(at, mut row)| {
                row.after_gap |= at % (width + 1) == 0;
                row
            })
            .collect();
    }
    if rows.len() > width {
        while rows.len() > width && rows.pop_if(|row| row.is_void()).is_some() {}
        let surplus = rows
            .iter()
            .take(rows.len().saturating_sub(width))
            .take_while(|row| row.is_void())
            .count();
        rows.drain(..surplus);
    }
    let order = rows.len();
    let is_empty = |cell: Cell| cell == Cell::Empty;
    let end_is_empty = rows.iter().all(|row| row.cells().skip(order).all(is_empty));
    for row in rows.iter_mut().filter(|row| row.len() > order) {
        let surplus = row.len() - order;
        if end_is_empty {
            row.keep(0..order);
        } else if row.len() == width && row.cells().take(surplus).all(is_empty) {
            row.keep(surplus..row.len());
        }
    }
    rows
}
