//! Where a block of rows ends.
//!
//! A gap ends a block once the block is as high as it is wide. An earlier gap may only part the rows
//! of one square, as the rules of a table do. It ends the block if it is wider than the gaps within,
//! and the rows so far have a reading: with an index or sums, they are one fewer than their cells.

use super::row::{Cutting, Row};
use super::shape::{Cut, Shaper};
use super::{labels, lists};
use crate::error::Error;
use crate::text::read::cells::Cell;

pub(super) struct Block {
    pub len: usize,
    /// Whether those are all its rows.
    pub is_closed: bool,
    pub cut: Result<Cut, Error>,
}

/// Reads the front of the next block, or gives `None` if that needs more rows.
pub(super) fn next(
    shaper: &Shaper,
    rows: &mut [Row],
    is_end: bool,
    claimed_cells: &mut usize,
) -> Result<Option<Block>, Error> {
    // The first rows of a long block are enough, unless a rule asks for all of them.
    for most in [shaper.window(rows[0].len()) * lists::rows_on_line(rows), usize::MAX] {
        let (len, is_closed) = match end(shaper, rows, most, is_end) {
            Some(len) => (len, true),
            None if rows.len() > most.saturating_add(look_ahead(rows)) || is_end => (most, false),
            None => return Ok(None),
        };
        let is_last = is_end && len == rows.len();
        let block = &mut rows[..len];
        // Whether hyphens are blanks depends on the height of the whole block.
        if !is_closed && block.iter().all(|row| row.may_be_cut_by(Cutting::Hyphens)) {
            continue;
        }
        choose_lengths(block, shaper.order);
        if let Err(error) = check_cuttings(block, shaper.order) {
            return Ok(Some(Block { len, is_closed, cut: Err(error) }));
        }
        let cut = match lists::clue_triples(shaper, block, is_closed, claimed_cells) {
            Ok(Some(cut)) => Ok(Some(cut)),
            Ok(None) if !is_closed && lists::may_be_triples(block) => Ok(None),
            Ok(None) => shaper.read_between_titles(block, is_closed, is_last),
            Err(error) => Err(error),
        };
        if let Some(cut) = cut.transpose() {
            return Ok(Some(Block { len, is_closed, cut }));
        }
    }
    Ok(None)
}

/// How many rows past a place may decide whether a block ends there.
fn look_ahead(rows: &[Row]) -> usize {
    if rows.iter().take(rows[0].len() + 2).any(Row::is_void) { rows[0].len() + 2 } else { 2 }
}

/// The length of the block, if it is sure and no more than `most`.
fn end(shaper: &Shaper, rows: &mut [Row], most: usize, is_end: bool) -> Option<usize> {
    let width = rows[0].lengths().max().unwrap_or(0);
    let flat_count = shaper.order.filter(|n| !(*n..=n + 2).contains(&width)).map(|n| n * n);
    let sure = if is_end { rows.len() } else { rows.len().saturating_sub(look_ahead(rows)) };
    let height = width * lists::rows_on_line(rows);
    let (mut inner_gap, mut cells) = (0, 0);
    for at in 1..sure.min(most.saturating_add(1)) {
        let (above, row) = (&rows[at - 1], &rows[at]);
        cells += above.len();
        let is_enough = flat_count.map_or(at >= height, |count| cells % count == 0);
        if is_enough && starts_anew(rows, at, width) {
            return Some(at);
        }
        let gap = row.gap;
        if gap == 0 {
            continue;
        }
        // One last row, under a gap like those within, is a row of labels too many or of sums.
        let is_last_row = rows.get(at + 1).is_none_or(|next| next.gap > gap);
        let is_as_long = row.lengths().any(|len| above.lengths().any(|other| other == len));
        let is_ruled_alike = gap <= inner_gap && is_last_row && is_as_long && flat_count.is_none();
        if (is_enough && !is_ruled_alike) || shaper.run.stack.rows > 0 || (at > 1 && !is_as_long) {
            return Some(at);
        }
        // Bands of tiles may be the quadrants of one square, so they are read together.
        let is_band = shaper.order.is_none() && row.group.is_some();
        let is_single = rows.get(at + 1).is_none_or(|next| next.gap > 0) && at + 1 == width;
        if gap > inner_gap && at > 1 && !is_band && !is_single {
            choose_lengths(&mut rows[..at], shaper.order);
            if shaper
                .read(&rows[..at], true)
                .is_ok_and(|cut| cut.is_some_and(|cut| !cut.squares.is_empty()))
            {
                return Some(at);
            }
        }
        inner_gap = inner_gap.max(gap);
    }
    (is_end && rows.len() <= most).then_some(rows.len())
}

/// Whether another table starts at a row, although no gap comes before it.
fn starts_anew(rows: &[Row], at: usize, width: usize) -> bool {
    let is_order_line =
        rows[at].is_lone() && width > 1 && rows.get(at + 1).is_some_and(|next| next.len() > 1);
    // A header has a square below it, and with a corner its rows are one cell longer.
    let is_header = (at == width + 1 && rows[0].counts_up(0..rows[0].len()))
        || (at == width && labels::numbered(&rows[0]).is_some());
    let repeats_labels = is_header && rows[at].cells == rows[0].cells;
    // A spreadsheet saves an empty line as separators.
    let are_full = |rows: &[Row]| !rows.iter().any(|row| row.cells.has(Cell::Empty));
    let follows_empty_line = at <= width + 2
        && rows[at - 1].is_void()
        && at > width
        && are_full(&rows[..at - 1])
        && rows.get(at..at + width).is_some_and(are_full);
    is_order_line || repeats_labels || follows_empty_line
}

/// Settles the rows that can be cut in several ways: by the length of the others, by the order, or by
/// the height.
fn choose_lengths(rows: &mut [Row], order: Option<usize>) {
    if rows.iter().all(|row| row.others.is_empty()) {
        return;
    }
    let suits_all = |&len: &usize| rows.iter().all(|row| row.lengths().any(|own| own == len));
    let sure = rows.iter().find(|row| row.others.is_empty() && row.len() > 1).map(Row::len);
    let height = Some(rows.len()).filter(|&height| height > 1);
    let first = [rows[0].lengths().min(), rows[0].lengths().max()];
    let len = sure.or_else(|| [order, height].into_iter().chain(first).flatten().find(suits_all));
    for row in rows {
        row.choose(row.lengths().min().unwrap_or(0));
        row.choose(len.unwrap_or(0));
    }
}

/// Refuses a block that makes squares both as it is cut and as it could be cut.
fn check_cuttings(rows: &[Row], order: Option<usize>) -> Result<(), Error> {
    let first = &rows[0];
    if order.is_none()
        && rows.iter().all(|row| row.may_be_cut_by(Cutting::Hyphens))
        && first.lengths().all(|len| rows.len().is_multiple_of(len))
    {
        return Err(first.error(
            "the input is ambiguous: the hyphens may separate the cells, or may be blanks; give the order, or write a blank as '.'",
        ));
    }
    let is_also_band = |row: &Row| {
        row.cutting == Cutting::Thousands { is_sure: false }
            && row
                .others
                .iter()
                .any(|other| other.group.is_some_and(|n| n > 2 && rows.len().is_multiple_of(n)))
    };
    if rows.iter().all(is_also_band) {
        return Err(first.error(
            "the input is ambiguous: the single spaces may group thousands, or these may be squares side by side; remove those spaces, or put the squares below each other",
        ));
    }
    Ok(())
}
