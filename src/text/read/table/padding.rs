//! Deciding whether empty cells are blanks or a spreadsheet's padding.

use alloc::vec::Vec;

use super::row::{Row, each};
use super::shape::Shaper;
use super::{labels, or_try};
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::Cell;
use crate::text::read::parsed::Parsed;

pub(super) fn squares(shaper: Shaper, rows: &[Row]) -> Result<Vec<Parsed>, Error> {
    if !rows.iter().any(|row| row.cells.contains(Cell::Empty)) {
        return shaper.cut(rows);
    }
    if let Some(body) = labels::body(rows, shaper.header, shaper.order)? {
        return Shaper { header: None, ..shaper }.cut(&body);
    }
    // A few clues in a puzzle do not make a smaller square.
    let least_order = if rows.len() == 1 && rows[0].len() <= 2 { 1 } else { 2 };
    let cut_down = |rows: &[Row]| {
        let squares = shaper.cut(rows)?;
        let is_sound = |square: &Parsed| square.order() >= least_order || shaper.order == Some(1);
        Ok(squares.iter().all(is_sound).then_some(squares))
    };
    let as_blanks = or_try(shaper.cut(rows), || cut_down(&trimmed(rows)?));
    let as_padding = match without_empties(rows)? {
        Some(filled) => cut_down(&filled).map(|full| Some((full?, filled.len()))).transpose(),
        None => None,
    };
    let largest = |squares: &[Parsed]| squares.iter().map(Parsed::order).max().unwrap_or(0);
    // Empty rows that stand apart and form a square are a puzzle without clues.
    let has_gaps = rows.iter().any(|row| row.after_gap);
    let is_blank = |square: &Parsed| square.cells.iter().all(|cell| cell == Cell::Empty);
    match (as_blanks, as_padding) {
        (Err(error @ Error::OutOfMemory { .. }), _) => Err(error),
        (_, Some(Err(error @ Error::OutOfMemory { .. }))) => Err(error),
        (Ok(puzzles), Some(Ok((mut full, height))))
            if !(has_gaps && puzzles.iter().any(is_blank))
                && height > full.len()
                && full.iter().all(|square| square.order() >= 3) =>
        {
            if largest(&puzzles) > largest(&full) {
                for square in &mut full {
                    square.may_be_part_of(largest(&puzzles));
                }
            }
            Ok(full)
        }
        (Ok(puzzles), _) => Ok(puzzles),
        (Err(_), Some(full)) => full.map(|(full, _)| full),
        (Err(error), None) => Err(error),
    }
}

/// The rows without any empty cell, if those only make up whole rows, whole columns and row ends.
fn without_empties(rows: &[Row]) -> Result<Option<Vec<Row>>, Error> {
    let (mut kept, mut above, mut after_gap) = (Vec::new(), Vec::new(), false);
    for row in rows {
        let mut columns = memory::with_capacity(row.len() as u64)?;
        columns.extend((0..row.len()).filter(|&at| row.get(at) != Cell::Empty));
        let Some(&first) = columns.first() else {
            after_gap = true;
            continue;
        };
        // A short row is let through, to be reported as such.
        let is_in_line = columns.iter().zip(&above).all(|(here, above)| here == above);
        if !(is_in_line || (after_gap && kept.len() >= above.len())) {
            return Ok(None);
        }
        let mut filled = row.with(first, columns.iter().map(|&at| row.get(at)))?;
        filled.after_gap |= core::mem::take(&mut after_gap);
        // Empty columns between equal groups may part squares that stand side by side.
        let mut groups = columns.chunk_by(|a, b| a + 1 == *b).map(<[usize]>::len);
        if let Some(size) = groups.next().filter(|&size| size > 1 && size < columns.len()) {
            filled.group = groups.all(|other| other == size).then_some(size);
        }
        memory::push(&mut kept, filled)?;
        above = columns;
    }
    Ok(Some(kept))
}

/// A puzzle without the empty rows and columns that keep it from being square: those at the end,
/// or if there are none there, those at the start.
fn trimmed(mut rows: &[Row]) -> Result<Vec<Row>, Error> {
    let width = rows.iter().map(Row::len).min().unwrap_or(0);
    let copy = |row: &Row| row.part(0..row.len());
    let is_parted = |rows: &[Row]| rows.get(width).is_none_or(Row::is_void);
    if rows.len() > 2 * width && rows.chunks(width + 1).all(is_parted) {
        // Several puzzles, with an empty row after each.
        let mut kept = each(rows.chunks(width + 1).flat_map(|rows| rows.iter().take(width)), copy)?;
        for row in kept.iter_mut().step_by(width.max(1)) {
            row.after_gap = true;
        }
        return Ok(kept);
    }
    if rows.len() == width + 1 && rows[0].lone_number() == Some(width as i128) {
        // An order line with separators after it. If the last row is empty, it may also be a clue.
        return if rows[width].is_void() { each(rows, copy) } else { each(&rows[1..], copy) };
    }
    while rows.len() > width && rows[rows.len() - 1].is_void() {
        rows = &rows[..rows.len() - 1];
    }
    while rows.len() > width && rows[0].is_void() {
        rows = &rows[1..];
    }
    let order = rows.len();
    let is_empty = |cell: Cell| cell == Cell::Empty;
    let end_is_empty = rows.iter().all(|row| row.cells.iter().skip(order).all(is_empty));
    each(rows, |row| {
        let surplus = row.len().saturating_sub(order);
        if end_is_empty {
            row.part(0..row.len() - surplus)
        } else if row.len() == width && row.cells.iter().take(surplus).all(is_empty) {
            row.part(surplus..row.len())
        } else {
            copy(row)
        }
    })
}

/// Puts back the blanks at the ends of rows like `  | 1 |  `, whose outer bars were taken for a
/// frame, where only that gives a square.
pub(super) fn restore_edges(rows: &mut [Row]) -> Result<(), Error> {
    let full_len = |row: &Row| row.len() + row.frame.iter().filter(|&&bar| bar).count();
    let mut rest = rows;
    while let Some(n) = rest.first().map(full_len) {
        let len = rest.iter().take(n + 1).take_while(|row| full_len(row) == n).count();
        let is_square = len == n || (len > n && rest[n].after_gap);
        let (block, after) = rest.split_at_mut(len.min(n).max(1));
        let is_framed = block.iter().all(|row| row.frame == [true; 2])
            && (block[0].is_header || (block[0].len() > 1 && !block[0].is_indented));
        if is_square && n > 2 && !is_framed {
            for row in block.iter_mut().filter(|row| row.frame != [false; 2]) {
                let [left, right] = row.frame.map(|bar| bar.then_some(Cell::Empty));
                *row = row.with(0, left.into_iter().chain(row.cells.iter()).chain(right))?;
                row.frame = [false; 2];
            }
        }
        rest = after;
    }
    Ok(())
}
