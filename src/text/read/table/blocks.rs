//! Finds where a block of rows ends.
//!
//! A gap ends a block once the block is as high as it is wide. An earlier gap may just separate the
//! rows of one square, as the ruled lines of a table do. Such a gap ends the block if it is wider than
//! the gaps before it, and the rows so far can be read as a square. That is possible because a square
//! with an index or a column of sums has one row fewer than it has columns.

use super::row::{Cutting, Row};
use super::shape::{Cut, Shaper};
use super::{labels, lists};
use crate::error::Error;
use crate::text::read::cells::Cell;

pub(super) struct Block {
    /// The number of rows.
    pub len: usize,
    /// Whether the block ends after `len` rows. If not, they are only its first rows.
    pub is_closed: bool,
    pub cut: Result<Cut, Error>,
}

/// Reads the front of the next block. Returns `None` if more rows are needed.
///
/// `is_end` is true if the run has no more rows after `rows`.
pub(super) fn next(
    shaper: &Shaper,
    rows: &mut [Row],
    is_end: bool,
    claimed_cells: &mut usize,
) -> Result<Option<Block>, Error> {
    // The first rows of a long block are usually enough. If not, the second pass uses all of them.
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

/// Returns how many rows after a position are needed to decide whether a block ends there.
fn look_ahead(rows: &[Row]) -> usize {
    if rows.iter().take(rows[0].len() + 2).any(Row::is_void) { rows[0].len() + 2 } else { 2 }
}

/// Returns the number of rows in the block, if that is already certain and is at most `most`.
fn end(shaper: &Shaper, rows: &mut [Row], most: usize, is_end: bool) -> Option<usize> {
    let width = rows[0].lengths().max().unwrap_or(0);
    // If the width does not suit the given order, the rows are flat lists of this many cells each.
    let flat_count = shaper.order.filter(|n| !(*n..=n + 2).contains(&width)).map(|n| n * n);
    let decidable = if is_end { rows.len() } else { rows.len().saturating_sub(look_ahead(rows)) };
    let height = width * lists::rows_on_line(rows);
    // The widest gap inside the block so far.
    let mut inner_gap = 0;
    let mut cells = 0;
    for at in 1..decidable.min(most.saturating_add(1)) {
        let above = &rows[at - 1];
        let row = &rows[at];
        cells += above.len();
        let is_complete = flat_count.map_or(at >= height, |count| cells % count == 0);
        if is_complete && starts_new_table(rows, at, width) {
            return Some(at);
        }
        let gap = row.gap;
        if gap == 0 {
            continue;
        }
        let is_last_row = rows.get(at + 1).is_none_or(|next| next.gap > gap);
        let has_same_length = row.lengths().any(|len| above.lengths().any(|other| other == len));
        // One last row, below a gap no wider than the inner ones, still belongs to the block. The block
        // then has a row of labels at the top, or a row of sums at the bottom.
        let is_extra_row =
            gap <= inner_gap && is_last_row && has_same_length && flat_count.is_none();
        let is_in_stack = shaper.run.stack.rows > 0;
        let changes_width = at > 1 && !has_same_length;
        if (is_complete && !is_extra_row) || is_in_stack || changes_width {
            return Some(at);
        }
        // Bands of squares side by side may be the quadrants of one larger square, so they are read
        // together.
        let is_band = shaper.order.is_none() && row.group.is_some();
        // This row is alone between gaps, and makes the block as high as it is wide.
        let completes_square = rows.get(at + 1).is_none_or(|next| next.gap > 0) && at + 1 == width;
        if gap > inner_gap && at > 1 && !is_band && !completes_square {
            choose_lengths(&mut rows[..at], shaper.order);
            if let Ok(Some(cut)) = shaper.read(&rows[..at], true)
                && !cut.squares.is_empty()
            {
                return Some(at);
            }
        }
        inner_gap = inner_gap.max(gap);
    }
    (is_end && rows.len() <= most).then_some(rows.len())
}

/// Whether another table starts at the row `at`, even if there is no gap before it.
fn starts_new_table(rows: &[Row], at: usize, width: usize) -> bool {
    let is_order_line =
        rows[at].is_lone() && width > 1 && rows.get(at + 1).is_some_and(|next| next.len() > 1);
    // A header such as `1 2 3` has `width` rows below it. With a corner, as in `,1,2,3`, it has one
    // fewer.
    let is_header = (at == width + 1 && rows[0].counts_up(0..rows[0].len()))
        || (at == width && labels::numbered(&rows[0]).is_some());
    let repeats_labels = is_header && rows[at].cells == rows[0].cells;
    // A spreadsheet saves an empty line as a row of separators, such as `,,`. It separates two squares
    // if neither of them has an empty cell.
    let are_full = |rows: &[Row]| !rows.iter().any(|row| row.cells.has(Cell::Empty));
    let follows_empty_line = at <= width + 2
        && rows[at - 1].is_void()
        && at > width
        && are_full(&rows[..at - 1])
        && rows.get(at..at + width).is_some_and(are_full);
    is_order_line || repeats_labels || follows_empty_line
}

/// Chooses a length for each row that can be split into cells in several ways.
///
/// The length comes from a row that can only be split in one way. Failing that, it is the first of
/// these that every row can have: the order, the height of the block, and the smallest and the largest
/// length of the first row.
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

/// Returns an error if the block gives squares in two different ways of splitting its lines into cells.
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
    // For example, `1 200 300  4 500 600  7 800 900` is three numbers, or a row each of three squares.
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
