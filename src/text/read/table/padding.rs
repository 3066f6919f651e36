//! Deciding whether empty cells are blanks or a spreadsheet's padding.

use alloc::vec::Vec;

use super::cutter::Run;
use super::row::{EMPTY_LINE, Row, each};
use super::shape::{Shaper, Stage};
use super::square::Found;
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::Cell;
use crate::text::read::syntax::event::Setting;

/// Reads a block that has empty cells.
///
/// They are padding if full squares are left without them. Otherwise they are blanks, but for the
/// rows and columns that keep a puzzle from being square.
pub(super) fn squares(shaper: &Shaper, rows: &[Row]) -> Result<Vec<Found>, Error> {
    let read = |rows| shaper.read_again(Stage::Labelled, Run::of(rows, shaper.run.header));
    let is_blank_puzzle = rows.iter().all(|row| row.len() == rows.len())
        && rows.iter().any(|row| row.setting != Setting::Indent);
    if rows.iter().all(Row::is_void)
        && !is_blank_puzzle
        && (rows.len() < 2 * rows[0].len() || rows[0].len() < 3)
    {
        return Ok(Vec::new());
    }
    if shaper.order != Some(rows.len())
        && let Some(inner) = framed(rows)?
    {
        let mut squares = read(inner)?;
        for found in squares.iter_mut().filter(|_| shaper.order.is_none()) {
            found.square.may_be_part_of(rows.len());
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
    let least_order = if rows.len() == 1 || shaper.order == Some(1) { 1 } else { 2 };
    match (as_blanks, as_padding) {
        (Err(error @ Error::OutOfMemory { .. }), _) => Err(error),
        (Ok(puzzles), Some(Ok(mut full))) if largest(&full) >= Some(3) => {
            let differ = largest(&puzzles) > largest(&full) || with_clues(&puzzles) > full.len();
            if differ && shaper.order.is_some() {
                return Ok(puzzles);
            }
            for found in full.iter_mut().filter(|_| differ) {
                found.square.may_be_part_of(largest(&puzzles).unwrap_or(0));
            }
            Ok(full)
        }
        (Ok(puzzles), _) => Ok(puzzles),
        (Err(_), Some(Ok(full))) if largest(&full) >= Some(least_order) => Ok(full),
        (Err(_), Some(Err(error))) if !rows.iter().any(has_inner_blank) => Err(error),
        (Err(error), _) => Err(error),
    }
}

/// The inside of a square block, if its filled cells span a smaller square, away from the top and the left.
/// A sheet that starts at B2 is saved so.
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
    match down.zip(across) {
        Some((down, across))
            if across.start > 0 && across.len() == down.len() && down.len() > 2 =>
        {
            each(&rows[down], |row| row.part(across.clone())).map(Some)
        }
        _ => Ok(None),
    }
}

fn has_inner_blank(row: &Row) -> bool {
    let is_filled = |cell| cell != Cell::Empty;
    let (first, last) =
        (row.cells.iter().position(is_filled), row.cells.iter().rposition(is_filled));
    first.zip(last).is_some_and(|(first, last)| (first..last).any(|at| row.get(at) == Cell::Empty))
}

/// The rows without any empty cell, if those only make up whole rows, whole columns and row ends.
fn without_empties(rows: &[Row]) -> Result<Option<Vec<Row>>, Error> {
    let (mut kept, mut above, mut after_gap) = (Vec::new(), Vec::new(), false);
    for row in rows {
        let mut columns = memory::with_capacity(row.len() as u64)?;
        columns.extend((0..row.len()).filter(|&at| row.get(at) != Cell::Empty));
        if columns.is_empty() {
            after_gap = true;
            continue;
        }
        // A short row is let through, to be reported as such.
        let is_in_line = columns.iter().zip(&above).all(|(here, above)| here == above);
        if !(is_in_line || (after_gap && kept.len() >= above.len())) {
            return Ok(None);
        }
        let mut filled = row.part(columns.iter().copied())?;
        if core::mem::take(&mut after_gap) {
            filled.gap = filled.gap.max(EMPTY_LINE);
        }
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

/// Puzzles without the empty rows that part them, or one without the empty rows and columns that keep
/// it from being square.
fn trimmed(mut rows: &[Row]) -> Result<Vec<Row>, Error> {
    let width = rows.iter().map(Row::len).min().unwrap_or(0);
    let copy = |row: &Row| row.part(0..row.len());
    let is_parted = |rows: &[Row]| rows.get(width).is_none_or(Row::is_void);
    let has_last_gap = [0, width].contains(&(rows.len() % (width + 1)));
    if rows.len() > 2 * width && has_last_gap && rows.chunks(width + 1).all(is_parted) {
        let mut kept = each(rows.chunks(width + 1).flat_map(|rows| rows.iter().take(width)), copy)?;
        for row in kept.iter_mut().step_by(width.max(1)) {
            row.gap = EMPTY_LINE;
        }
        return Ok(kept);
    }
    // An order line may have separators after it.
    let is_order_line = rows[0].whole(0) == Some(width as i128)
        && rows[0].cells.iter().skip(1).all(|cell| cell == Cell::Empty);
    if rows.len() == width + 1 && is_order_line {
        return if rows[width].is_void() {
            Err(two_readings(&rows[0]))
        } else {
            each(&rows[1..], copy)
        };
    }
    let before = rows.iter().take_while(|row| row.is_void()).count();
    let after = rows.iter().rev().take_while(|row| row.is_void()).count();
    // More rows than those are further puzzles.
    if let Some(kept) = middle(rows.len(), width, before, after, &rows[0])? {
        rows = &rows[kept];
    }

    let is_void = |column: &usize| rows.iter().all(|row| row.get(*column) == Cell::Empty);
    let (before, after) =
        ((0..width).take_while(is_void).count(), (0..width).rev().take_while(is_void).count());
    // Only some rows may have a separator at their end.
    let is_even =
        rows.iter().all(|row| row.cells.iter().skip(width).all(|cell| cell == Cell::Empty));
    match middle(width, rows.len(), before, after, &rows[0])? {
        Some(kept) if is_even && (rows.len() > 2 || width < 3) => {
            each(rows, |row| row.part(kept.clone()))
        }
        _ => each(rows, copy),
    }
}

/// Which `order` of `len` lines are left without the surplus, if so many at the two ends are empty.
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
    let (least, most) = (surplus.saturating_sub(after), surplus.min(before));
    if least < most && before < len {
        return Err(two_readings(top));
    }
    Ok(Some(least..least + order))
}

fn two_readings(top: &Row) -> Error {
    top.error(
        "the input is ambiguous: the lines at the edges may be blanks or padding, so write a blank as '.'",
    )
}
