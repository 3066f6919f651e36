//! Deciding whether empty cells are blanks or a spreadsheet's padding.

use alloc::vec::Vec;

use super::cutter::Run;
use super::row::{EMPTY_LINE, Row, map_rows};
use super::shape::{Shaper, Stage};
use super::square::Found;
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::Cell;
use crate::text::read::syntax::event::Setting;

/// Reads a block that has empty cells.
///
/// The empty cells are padding if removing them leaves full squares. Otherwise they are blanks, except
/// for the empty rows and columns that must be removed to make a puzzle square.
pub(super) fn squares(shaper: &Shaper, rows: &[Row]) -> Result<Vec<Found>, Error> {
    let read = |rows| shaper.read_again(Stage::Labelled, Run::of(rows, shaper.run.header));
    let is_blank_puzzle = rows.iter().all(|row| row.len() == rows.len())
        && rows.iter().any(|row| row.setting != Setting::Indent);
    // Rows such as `,,` with no cells at all are ignored, unless they can be one blank puzzle or
    // several.
    let is_too_small_for_several = rows.len() < 2 * rows[0].len() || rows[0].len() < 3;
    if rows.iter().all(Row::is_void) && !is_blank_puzzle && is_too_small_for_several {
        return Ok(Vec::new());
    }
    if shaper.order != Some(rows.len())
        && let Some(inner) = framed(rows)?
    {
        let mut squares = read(inner)?;
        if shaper.order.is_none() {
            for found in &mut squares {
                found.square.may_be_part_of(rows.len());
            }
        }
        return Ok(squares);
    }

    let as_blanks = trimmed(rows).and_then(read);
    let as_padding = without_empties(rows)?.filter(|full| !full.is_empty()).map(read);
    let largest = |squares: &[Found]| squares.iter().map(|found| found.square.order()).max();
    let with_clues = |squares: &[Found]| {
        let has_clue = |found: &&Found| found.square.cells.iter().any(|cell| cell != Cell::Empty);
        squares.iter().filter(has_clue).count()
    };
    // A few clues in a puzzle do not make a smaller square.
    let min_order = if rows.len() == 1 || shaper.order == Some(1) { 1 } else { 2 };
    match (as_blanks, as_padding) {
        (Err(error @ Error::OutOfMemory { .. }), _) => Err(error),
        (Ok(puzzles), Some(Ok(mut full))) if largest(&full) >= Some(3) => {
            // As blanks, the empty cells give a larger puzzle, or more puzzles that have clues.
            let differ = largest(&puzzles) > largest(&full) || with_clues(&puzzles) > full.len();
            if differ && shaper.order.is_some() {
                return Ok(puzzles);
            }
            if differ {
                for found in &mut full {
                    found.square.may_be_part_of(largest(&puzzles).unwrap_or(0));
                }
            }
            Ok(full)
        }
        (Ok(puzzles), _) => Ok(puzzles),
        (Err(_), Some(Ok(full))) if largest(&full) >= Some(min_order) => Ok(full),
        (Err(_), Some(Err(error))) if !rows.iter().any(has_inner_blank) => Err(error),
        (Err(error), _) => Err(error),
    }
}

/// Returns the inner part of a square block, if its filled cells span a smaller square that touches
/// neither the top nor the left edge. A spreadsheet that starts at cell B2 is saved like this.
fn framed(rows: &[Row]) -> Result<Option<Vec<Row>>, Error> {
    let len = rows.len();
    if !rows[0].is_void() || rows.iter().any(|row| row.len() != len) {
        return Ok(None);
    }
    let span = |is_filled: &dyn Fn(usize) -> bool| {
        Some((0..len).find(|&at| is_filled(at))?..(0..len).rfind(|&at| is_filled(at))? + 1)
    };
    let down = span(&|row| !rows[row].is_void());
    let across = span(&|column| rows.iter().any(|row| row.get(column) != Cell::Empty));
    let (Some(down), Some(across)) = (down, across) else { return Ok(None) };
    let is_inner_square = across.start > 0 && across.len() == down.len() && down.len() > 2;
    if !is_inner_square {
        return Ok(None);
    }
    map_rows(&rows[down], |row| row.part(across.clone())).map(Some)
}

/// Whether a row has an empty cell between two filled ones, as in `8,,6`.
fn has_inner_blank(row: &Row) -> bool {
    let is_filled = |cell| cell != Cell::Empty;
    let Some(first) = row.cells.iter().position(is_filled) else { return false };
    let Some(last) = row.cells.iter().rposition(is_filled) else { return false };
    (first..last).any(|at| row.get(at) == Cell::Empty)
}

/// Returns the rows without their empty cells, if those cells only form whole rows, whole columns and
/// the ends of rows.
fn without_empties(rows: &[Row]) -> Result<Option<Vec<Row>>, Error> {
    let mut kept = Vec::new();
    // The columns that are filled in the last row that was kept.
    let mut above = Vec::new();
    let mut after_gap = false;
    for row in rows {
        let mut columns = memory::with_capacity(row.len() as u64)?;
        columns.extend((0..row.len()).filter(|&at| row.get(at) != Cell::Empty));
        if columns.is_empty() {
            after_gap = true;
            continue;
        }
        // A short row is accepted here, so that it is reported as a short row later.
        let is_in_line = columns.iter().zip(&above).all(|(here, above)| here == above);
        // After a whole square and an empty row, the next square may use other columns.
        let starts_next_square = after_gap && kept.len() >= above.len();
        if !is_in_line && !starts_next_square {
            return Ok(None);
        }
        let mut filled = row.part(columns.iter().copied())?;
        if core::mem::take(&mut after_gap) {
            filled.gap = filled.gap.max(EMPTY_LINE);
        }
        // Empty columns between groups of equal size may separate squares that are side by side.
        let mut groups = columns.chunk_by(|a, b| a + 1 == *b).map(<[usize]>::len);
        if let Some(size) = groups.next().filter(|&size| size > 1 && size < columns.len()) {
            filled.group = groups.all(|other| other == size).then_some(size);
        }
        memory::push(&mut kept, filled)?;
        above = columns;
    }
    Ok(Some(kept))
}

/// Removes the empty rows that separate several puzzles. For a single puzzle, removes the empty rows
/// and columns that keep it from being square.
fn trimmed(mut rows: &[Row]) -> Result<Vec<Row>, Error> {
    let width = rows.iter().map(Row::len).min().unwrap_or(0);
    let copy = |row: &Row| row.part(0..row.len());
    // Several puzzles have `width` rows each and then an empty row, which the last one may lack.
    let ends_with_gap = |rows: &[Row]| rows.get(width).is_none_or(Row::is_void);
    let has_whole_puzzles = [0, width].contains(&(rows.len() % (width + 1)));
    if rows.len() > 2 * width && has_whole_puzzles && rows.chunks(width + 1).all(ends_with_gap) {
        let mut kept =
            map_rows(rows.chunks(width + 1).flat_map(|rows| rows.iter().take(width)), copy)?;
        for row in kept.iter_mut().step_by(width.max(1)) {
            row.gap = EMPTY_LINE;
        }
        return Ok(kept);
    }
    // An order line may have separators after it, as in `3,,`.
    let is_order_line = rows[0].whole(0) == Some(width as i128)
        && rows[0].cells.iter().skip(1).all(|cell| cell == Cell::Empty);
    if rows.len() == width + 1 && is_order_line {
        return if rows[width].is_void() {
            Err(ambiguous_edges(&rows[0]))
        } else {
            map_rows(&rows[1..], copy)
        };
    }
    let before = rows.iter().take_while(|row| row.is_void()).count();
    let after = rows.iter().rev().take_while(|row| row.is_void()).count();
    // If there are more extra rows than empty ones, they belong to further puzzles and are kept.
    if let Some(kept) = middle(rows.len(), width, before, after, &rows[0])? {
        rows = &rows[kept];
    }

    let is_void = |column: &usize| rows.iter().all(|row| row.get(*column) == Cell::Empty);
    let before = (0..width).take_while(is_void).count();
    let after = (0..width).rev().take_while(is_void).count();
    // Some rows may be longer only because they end with a separator.
    let is_even =
        rows.iter().all(|row| row.cells.iter().skip(width).all(|cell| cell == Cell::Empty));
    match middle(width, rows.len(), before, after, &rows[0])? {
        Some(kept) if is_even && (rows.len() > 2 || width < 3) => {
            map_rows(rows, |row| row.part(kept.clone()))
        }
        _ => map_rows(rows, copy),
    }
}

/// Chooses which `order` of `len` rows or columns to keep, if the first `before` and the last `after`
/// of them are empty.
///
/// Returns `None` if removing empty lines cannot leave exactly `order` lines, and an error if the
/// choice is ambiguous.
fn middle(
    len: usize,
    order: usize,
    before: usize,
    after: usize,
    top: &Row,
) -> Result<Option<core::ops::Range<usize>>, Error> {
    let Some(surplus) = len.checked_sub(order).filter(|&surplus| surplus <= before + after) else {
        return Ok(None);
    };
    // The kept lines can start anywhere from `earliest` to `latest`.
    let earliest = surplus.saturating_sub(after);
    let latest = surplus.min(before);
    if earliest < latest && before < len {
        return Err(ambiguous_edges(top));
    }
    Ok(Some(earliest..earliest + order))
}

fn ambiguous_edges(top: &Row) -> Error {
    top.error(
        "the input is ambiguous: the lines at the edges may be blanks or padding, so write a blank as '.'",
    )
}
