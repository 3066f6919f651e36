//! Rows that are not the rows of a square: flat lists, clue triples and squares side by side.

use alloc::format;
use alloc::vec::Vec;

use super::row::{Row, map_rows, marks_of};
use super::shape::{Cut, Shaper};
use super::square::Found;
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::support::memory;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::syntax::event::Setting;

/// The limit on the cells of all the puzzles that are given as clue triples. Their blanks take memory
/// but no space in the file, so a short input could otherwise allocate a huge grid.
const MAX_CLAIMED_CELLS: usize = 1 << 20;

/// The largest number of squares that are expected side by side on one line.
pub(super) const MAX_SQUARES_ON_LINE: usize = 64;

/// How many more distinct numbers one layout needs than the other to be chosen. One wrong cell can
/// change the count by one, so a lead of one is not enough.
const DECISIVE_LEAD: usize = 2;

/// How the squares of a block are arranged in its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Flat,
    SideBySide,
}

/// Returns n if `rows` is a single line of n² cells, and more than two thirds of them are blanks or lie
/// in 1..=n².
pub(super) fn lone_order(rows: &[Row]) -> Option<usize> {
    let [row] = rows else { return None };
    let len = row.len();
    let order = len.isqrt();
    let fits = |&at: &usize| {
        row.get(at) == Cell::Blank
            || row.whole(at).is_some_and(|cell| (1..=len as i128).contains(&cell))
    };
    if len <= 1 || order * order != len {
        return None;
    }
    let fitting = (0..len).filter(fits).count();
    (3 * fitting > 2 * len).then_some(order)
}

/// Reads rows whose length is not the given order `n`, as flat lists or as squares side by side.
///
/// The two layouts can have the same shape: 3 rows of 9 cells may be three flattened squares, or three
/// squares side by side. The numbers of a square rarely repeat, so the layout with fewer repeats within
/// its squares is chosen.
pub(super) fn read(
    shaper: &Shaper,
    rows: &[Row],
    n: usize,
    is_closed: bool,
) -> Result<Option<Cut>, Error> {
    let width = rows[0].len();
    let count = n * n;
    // The first n rows, if they have the shape of squares side by side.
    let band = rows.get(..n).filter(|band| {
        width > n
            && width.is_multiple_of(n)
            && band.iter().all(|row| row.len() == width)
            && band[1..].iter().all(|row| row.gap == band[1].gap)
    });
    // The rows form one square of another order. A wrong order is then more likely than a list.
    let is_square =
        is_closed && rows.len() == width && width != count && shaper.run.stack.rows == 0;
    let has_header = shaper.run.header.is_some_and(|header| header.names_each(&rows[0]));
    if has_header && width > n && width != count {
        return Err(rows[0].error(format!(
            "the header names {width} columns, but a square of order {n} has {n} or {count}: remove the columns that are not cells"
        )));
    }
    let layout = match (shaper.run.stack.layout, band) {
        (Some(layout), _) => layout,
        (None, Some(band)) if !has_header => {
            let tiles = distinct_numbers(&side_by_side(shaper, band, n)?)?;
            let lists = distinct_numbers(&flat(shaper, band, n)?.squares)?;
            let favours_lists = lists >= tiles + DECISIVE_LEAD;
            // Lines that are shorter than a square are a wrapped list, or a band of squares.
            let may_be_bands = width < count && (!is_closed || rows.len().is_multiple_of(n));
            if tiles >= lists + DECISIVE_LEAD {
                Layout::SideBySide
            } else if favours_lists {
                Layout::Flat
            } else if is_square {
                return Ok(None);
            } else if may_be_bands {
                return Err(rows[0].error(
                    "the input is ambiguous: it may be squares side by side, or one wrapped list; put wide gaps between the squares, or put each on its own line",
                ));
            } else {
                Layout::Flat
            }
        }
        _ if is_square => return Ok(None),
        _ => Layout::Flat,
    };
    if layout == Layout::SideBySide {
        let Some(band) = band else { return Ok(None) };
        return Ok(Some(Cut {
            used: n,
            squares: side_by_side(shaper, band, n)?,
            layout: Some(layout),
        }));
    }
    // Lines of equal length with more than n² cells are records that have other columns too.
    if width > count && !width.is_multiple_of(count) && rows.len() > 1 {
        if !is_closed {
            return Ok(None);
        }
        if rows.iter().all(|row| row.len() == width)
            && !rows.iter().all(|row| is_closed_list(row, count))
        {
            return Err(rows[0].error(format!(
                "these lines have {width} cells, and a square of order {n} has {count}: remove the columns that are not cells"
            )));
        }
    }
    let cut = flat(shaper, rows, n)?;
    // Grids with one short row and one long row also have the right number of cells, but they are a
    // mistake and not a list.
    let is_even = rows[..cut.used.saturating_sub(1)].iter().all(|row| row.len() == width);
    let is_ragged_grid = width.abs_diff(n) <= 1 && !is_even && cut.squares.len() > 1;
    Ok((cut.used > 0 && !is_ragged_grid).then_some(cut))
}

/// Whether a row is the `count` cells of a square, followed by a closing `0` or `-1`.
fn is_closed_list(row: &Row, count: usize) -> bool {
    row.len() == count + 1 && matches!(row.whole(count), Some(0 | -1))
}

/// Reads squares from lists of n² cells, which may be wrapped in any way.
///
/// It usually stops after the first row whose last cell completes a square.
fn flat(shaper: &Shaper, rows: &[Row], n: usize) -> Result<Cut, Error> {
    let count = n * n;
    // A wrapped list may have a separator at the end of each line.
    let ends_empty = |row: &Row| row.cells.iter().next_back() == Some(Cell::Empty);
    let is_wrapped = rows.len() > 1 && rows[..rows.len() - 1].iter().all(ends_empty);
    let are_closed = rows.iter().all(|row| is_closed_list(row, count));
    let is_double_spaced = rows[1..].iter().all(|row| row.gap > 0);
    let reads_all_rows = is_wrapped || rows.len() == n;

    let mut cut = Cut { used: 0, squares: Vec::new(), layout: Some(Layout::Flat) };
    // The pieces of the current square, and how many cells it still lacks.
    let mut parts = Vec::new();
    let mut missing = count;
    // The number of squares in the first `cut.used` rows.
    let mut whole = 0;
    for (index, row) in rows.iter().enumerate() {
        let mut len = row.len() - usize::from(are_closed || (is_wrapped && ends_empty(row)));
        if row.gap > 0 && missing < count && !is_double_spaced {
            break;
        }
        // A column of cells may start with an order line.
        let is_order = index == 0
            && rows.len() % count == 1
            && row.is_lone()
            && row.whole(0) == Some(n as i128)
            && rows.iter().all(Row::is_lone);
        if is_order {
            continue;
        }
        let ends_with_extra_cell =
            index + 1 == rows.len() && len > missing && (len - missing) % count == 1;
        if ends_with_extra_cell && has_closing_mark(rows) {
            len -= 1;
        }
        let sum = if len == n { row.sum } else { None };
        let mut start = 0;
        while start < len {
            let end = len.min(start + missing);
            memory::push(&mut parts, Row { sum, ..row.part(start..end)? })?;
            missing -= end - start;
            start = end;
            if missing == 0 {
                memory::push(&mut cut.squares, shaper.settings.square(n, &parts)?)?;
                parts.clear();
                missing = count;
            }
        }
        if missing == count {
            cut.used = index + 1;
            whole = cut.squares.len();
            if !reads_all_rows && rows.len() <= shaper.window(rows[0].len()) {
                break;
            }
        }
    }
    cut.squares.truncate(whole);
    Ok(cut)
}

/// Whether the last cell is a closing `0` or `-1`. If the same number occurs elsewhere too, it may be
/// one cell too many instead, so it does not count.
fn has_closing_mark(rows: &[Row]) -> bool {
    let Some(last) = rows.last() else { return false };
    let Some(mark @ (0 | -1)) = last.whole(last.len() - 1) else { return false };
    let mut occurrences = 0;
    for row in rows {
        occurrences += (0..row.len()).filter(|&at| row.whole(at) == Some(mark)).count();
    }
    occurrences == 1
}

/// Splits the rows into squares of order `n`, from left to right and then from top to bottom.
fn side_by_side(shaper: &Shaper, rows: &[Row], n: usize) -> Result<Vec<Found>, Error> {
    let mut squares = Vec::new();
    for band in rows.chunks(n) {
        for left in (0..band[0].len()).step_by(n) {
            let tile = map_rows(band, |row| Ok(Row { sum: None, ..row.part(left..left + n)? }))?;
            memory::push(&mut squares, shaper.settings.square(n, &tile)?)?;
        }
    }
    Ok(squares)
}

/// Reads squares that are side by side, if wide gaps or brackets show where each one ends.
pub(super) fn separated_by_gaps(shaper: &Shaper, rows: &[Row]) -> Result<Option<Cut>, Error> {
    let width = rows[0].len();
    if let Some(cut) = in_brackets(shaper, rows)? {
        return Ok(Some(cut));
    }
    let Some(n) = rows[0].group.filter(|&n| shaper.order.is_none_or(|order| order == n)) else {
        return Ok(None);
    };
    let height = rows.iter().take_while(|row| row.group == Some(n) && row.len() == width).count();
    let height = height.min(width) / n * n;
    if height == 0 || (height < width && height < rows.len()) {
        return Ok(None);
    }
    // One large square may also be printed with gaps between its blocks. In that case its numbers do
    // not repeat, and most of them are too large for a square the size of one block.
    if height == width && shaper.order.is_none() && shaper.run.stack.rows == 0 {
        let whole = [shaper.settings.square(width, &rows[..width])?];
        let numbers = || whole[0].square.cells.iter().filter_map(Cell::count);
        let large = (n * n) as i128 + 1..=(width * width) as i128;
        let has_few_repeats = 4 * distinct_numbers(&whole)? > 3 * numbers().count();
        if has_few_repeats {
            let are_mostly_large =
                2 * numbers().filter(|number| large.contains(number)).count() > numbers().count();
            if are_mostly_large {
                return Ok(None);
            }
            let hint = Ambiguity::SideBySideOrWhole(n, width);
            return Err(rows[0].error("the wide gaps are ambiguous").with_hint(hint));
        }
    }
    Ok(Some(Cut::new(height, side_by_side(shaper, &rows[..height], n)?)))
}

/// Returns how many rows are on the first line, each in its own brackets.
pub(super) fn rows_on_line(rows: &[Row]) -> usize {
    let is_beside = |row: &&Row| row.line == rows[0].line && row.gap > 0;
    1 + rows[1..].iter().take(MAX_SQUARES_ON_LINE).take_while(is_beside).count()
}

/// Reads rows in brackets that share their lines, as in `[8 1 6]  [2 7 6]`.
///
/// Normally each line has one row of each square. If the line ends also fit squares whose rows follow
/// each other in reading order, the number of repeats decides between the two layouts.
fn in_brackets(shaper: &Shaper, rows: &[Row]) -> Result<Option<Cut>, Error> {
    let n = rows[0].len();
    let count = rows_on_line(rows);
    if n <= 2 || count <= 1 {
        return Ok(None);
    }
    let Some(band) = rows.get(..n * count) else { return Ok(None) };
    if band.chunk_by(|a, b| a.line == b.line).any(|line| line.len() != count)
        || band.iter().any(|row| row.len() != n || row.setting != Setting::Listed)
    {
        return Ok(None);
    }
    let mut across = Vec::new();
    let mut in_order = Vec::new();
    for (first, rows) in band.chunks(n).enumerate() {
        let tile = map_rows(band[first..].iter().step_by(count), |row| row.part(0..n))?;
        memory::push(&mut across, shaper.settings.square(n, &tile)?)?;
        memory::push(&mut in_order, shaper.settings.square(n, rows)?)?;
    }
    let may_be_in_order = n.is_multiple_of(count) || count.is_multiple_of(n);
    let is_across = !may_be_in_order
        || distinct_numbers(&across)? >= distinct_numbers(&in_order)? + DECISIVE_LEAD;
    Ok(Some(Cut::new(band.len(), if is_across { across } else { in_order })))
}

/// Counts the distinct numbers in each square, and returns the total.
fn distinct_numbers(squares: &[Found]) -> Result<usize, Error> {
    let mut total = 0;
    for Found { square, .. } in squares {
        let mut numbers = memory::with_capacity(square.cells.len() as u64)?;
        numbers.extend(square.cells.iter().take(square.order().pow(2)).filter_map(Cell::count));
        numbers.sort_unstable();
        numbers.dedup();
        total += numbers.len();
    }
    Ok(total)
}

/// Returns the row and the column of a clue, counted from 0, if `row` is a valid clue triple.
fn clue_place(row: &Row, order: usize) -> Option<(usize, usize)> {
    let index = |at| usize::try_from(row.whole(at)? - 1).ok().filter(|&index| index < order);
    if row.len() != 3 || row.get(2).count().is_none() {
        return None;
    }
    Some((index(0)?, index(1)?))
}

/// Whether the first rows may be a puzzle in CSPLib's form: a line with the order and the number of
/// clues, and then a line for each clue with its row, column and value.
pub(super) fn may_be_triples(rows: &[Row]) -> bool {
    let order = rows[0].whole(0).and_then(|order| usize::try_from(order).ok());
    let Some(n) = order else { return false };
    if n < 3 || rows[0].len() != 2 || rows.len() <= 1 {
        return false;
    }
    let count = rows[0].whole(1).and_then(|count| usize::try_from(count).ok()).unwrap_or(0);
    let clues = &rows[1..rows.len().min(count.min(3) + 1)];
    // `3 3` above three rows of small numbers is the size of a grid instead.
    let is_grid =
        (n, count) == (3, 3) && clues.iter().all(|row| row.len() == 3 && row.whole(2) <= Some(3));
    count > 0 && !is_grid && clues.iter().all(|row| clue_place(row, n).is_some())
}

/// Reads a puzzle from clue triples. `claimed` is the total number of cells in all such puzzles so far.
pub(super) fn clue_triples(
    shaper: &Shaper,
    rows: &[Row],
    is_closed: bool,
    claimed: &mut usize,
) -> Result<Option<Cut>, Error> {
    if !is_closed || !may_be_triples(rows) {
        return Ok(None);
    }
    let head = &rows[0];
    let clues = &rows[1..];
    let n = head.whole(0).unwrap_or(0) as usize;
    let count = head.whole(1).unwrap_or(0) as usize;
    if count != clues.len() && rows.len() == 3 {
        // It is a square of order 3 with a short first row.
        return Ok(None);
    } else if count != clues.len() {
        return Err(
            head.error(format!("this line gives {count} clues, but {} lines follow", clues.len()))
        );
    }
    *claimed = claimed.saturating_add(n.saturating_mul(n));
    if *claimed > MAX_CLAIMED_CELLS {
        return Err(head.error(format!(
            "the lists of clues in one input can describe at most {MAX_CLAIMED_CELLS} cells"
        )));
    }
    let mut given: Vec<Option<&Row>> = memory::filled((n * n) as u64, None)?;
    for clue in clues {
        clue.check_words()?;
        let (row, column) = clue_place(clue, n)
            .ok_or_else(|| clue.error("expected a row, a column and a value"))?;
        if given[row * n + column].replace(clue).is_some_and(|other| other.cells != clue.cells) {
            return Err(clue.error("this cell already has another clue"));
        }
    }
    let marks = marks_of(clues);
    let mut cells = Cells::with_capacity(n * n)?;
    for clue in given {
        match clue.and_then(|clue| clue.number(2, &marks)) {
            Some(number) => cells.push_number(number).map_err(|error| head.placed(error))?,
            None => cells.push(Cell::Blank)?,
        }
    }
    let square = shaper.settings.square(n, &[Row { cells, ..head.part(0..0)? }])?;
    Ok(Some(Cut::new(rows.len(), [square].into())))
}
