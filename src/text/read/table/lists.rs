//! Rows that are not the rows of a square: flat lists, clue triples and squares side by side.

use alloc::format;
use alloc::vec::Vec;

use super::row::{Row, each, marks_of};
use super::shape::{Cut, Shaper};
use super::square::Found;
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::support::memory;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::syntax::event::Setting;

/// The blanks of a list of clues take memory that the file does not pay for.
const MAX_CLAIMED_CELLS: usize = 1 << 20;

/// No page is wider than so many squares.
pub(super) const MOST_ON_LINE: usize = 64;

/// One wrong cell changes the number of different values by one, so a lead has to be greater.
const SURE_LEAD: usize = 2;

/// How the squares of a block lie in its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Flat,
    SideBySide,
}

/// The order of a lone line of n² cells, if most of them are blanks or lie in 1..=n².
pub(super) fn lone_order(rows: &[Row]) -> Option<usize> {
    let [row] = rows else { return None };
    let (len, order) = (row.len(), row.len().isqrt());
    let fits = |&at: &usize| {
        row.get(at) == Cell::Blank
            || row.whole(at).is_some_and(|cell| (1..=len as i128).contains(&cell))
    };
    (len > 1 && order * order == len && 3 * (0..len).filter(fits).count() > 2 * len)
        .then_some(order)
}

/// Reads rows of another length than the given order.
///
/// Flat lists and squares side by side can have one shape. The reading with fewer repeats within its
/// squares then counts.
pub(super) fn read(
    shaper: &Shaper,
    rows: &[Row],
    n: usize,
    is_closed: bool,
) -> Result<Option<Cut>, Error> {
    let (width, count) = (rows[0].len(), n * n);
    let band = rows.get(..n).filter(|band| {
        width > n
            && width % n == 0
            && band.iter().all(|row| row.len() == width)
            && band[1..].iter().all(|row| row.gap == band[1].gap)
    });
    // The rows are one square of another order, which is more likely a wrong order than a list.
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
            let tiles = variety(&side_by_side(shaper, band, n)?)?;
            let lists = variety(&flat(shaper, band, n)?.squares)?;
            let favours_lists = lists >= tiles + SURE_LEAD;
            // Lines that are shorter than a square are a wrapped list, or a band of squares.
            let may_be_bands = width < count && (!is_closed || rows.len().is_multiple_of(n));
            if tiles >= lists + SURE_LEAD {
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
    // Lines that are longer than a square, and all as long, are records with other columns.
    if width > count && width % count != 0 && rows.len() > 1 {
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
    // A grid with a short row and a long one would also add up.
    let is_even = rows[..cut.used.saturating_sub(1)].iter().all(|row| row.len() == width);
    let is_spliced = width.abs_diff(n) <= 1 && !is_even && cut.squares.len() > 1;
    Ok((cut.used > 0 && !is_spliced).then_some(cut))
}

/// Whether a row is a square's cells and then a closing mark.
fn is_closed_list(row: &Row, count: usize) -> bool {
    row.len() == count + 1 && matches!(row.whole(count), Some(0 | -1))
}

/// Squares from lists of n² cells, however those are wrapped, up to the first row that ends with one.
fn flat(shaper: &Shaper, rows: &[Row], n: usize) -> Result<Cut, Error> {
    let count = n * n;
    // A wrapped list may have a separator at the end of each line.
    let ends_empty = |row: &Row| row.cells.iter().next_back() == Some(Cell::Empty);
    let is_wrapped = rows.len() > 1 && rows[..rows.len() - 1].iter().all(ends_empty);
    let are_closed = rows.iter().all(|row| is_closed_list(row, count));
    let is_double_spaced = rows[1..].iter().all(|row| row.gap > 0);
    let is_all = is_wrapped || rows.len() == n;

    let mut cut = Cut { used: 0, squares: Vec::new(), layout: Some(Layout::Flat) };
    let (mut parts, mut missing, mut whole) = (Vec::new(), count, 0);
    for (index, row) in rows.iter().enumerate() {
        let mut len = row.len() - usize::from(are_closed || (is_wrapped && ends_empty(row)));
        if row.gap > 0 && missing < count && !is_double_spaced {
            break;
        }
        // An order line may open a column of cells, and a mark may close the last line. Where 0 is
        // a cell too, that mark may be a cell too many.
        let is_mark =
            |row: &Row, at| row.whole(at) == row_end(rows) && matches!(row_end(rows), Some(0 | -1));
        let is_order = index == 0
            && rows.len() % count == 1
            && row.is_lone()
            && row.whole(0) == Some(n as i128)
            && rows.iter().all(Row::is_lone);
        if is_order {
            continue;
        } else if index + 1 == rows.len() && len > missing && (len - missing) % count == 1 {
            let marks: usize =
                rows.iter().map(|row| (0..row.len()).filter(|&at| is_mark(row, at)).count()).sum();
            len -= usize::from(marks == 1);
        }
        let mut start = 0;
        while start < len {
            let end = len.min(start + missing);
            memory::push(
                &mut parts,
                Row { sum: row.sum.filter(|_| len == n), ..row.part(start..end)? },
            )?;
            (missing, start) = (missing - (end - start), end);
            if missing == 0 {
                memory::push(&mut cut.squares, shaper.settings.square(n, &parts)?)?;
                parts.clear();
                missing = count;
            }
        }
        if missing == count {
            (cut.used, whole) = (index + 1, cut.squares.len());
            if !is_all && rows.len() <= shaper.window(rows[0].len()) {
                break;
            }
        }
    }
    cut.squares.truncate(whole);
    Ok(cut)
}

fn row_end(rows: &[Row]) -> Option<i128> {
    let last = rows.last()?;
    last.whole(last.len() - 1)
}

fn side_by_side(shaper: &Shaper, rows: &[Row], n: usize) -> Result<Vec<Found>, Error> {
    let mut squares = Vec::new();
    for band in rows.chunks(n) {
        for left in (0..band[0].len()).step_by(n) {
            let tile = each(band, |row| Ok(Row { sum: None, ..row.part(left..left + n)? }))?;
            memory::push(&mut squares, shaper.settings.square(n, &tile)?)?;
        }
    }
    Ok(squares)
}

/// The squares that stand side by side, if wide gaps or brackets show where each ends.
pub(super) fn parted_by_gaps(shaper: &Shaper, rows: &[Row]) -> Result<Option<Cut>, Error> {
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
    // One large square may be printed with gaps between its blocks. Its numbers do not repeat, and
    // most are too large for a block.
    if height == width && shaper.order.is_none() && shaper.run.stack.rows == 0 {
        let whole = [shaper.settings.square(width, &rows[..width])?];
        let numbers = || whole[0].square.cells.iter().filter_map(Cell::count);
        let large = (n * n) as i128 + 1..=(width * width) as i128;
        if 4 * variety(&whole)? > 3 * numbers().count() {
            if 2 * numbers().filter(|number| large.contains(number)).count() > numbers().count() {
                return Ok(None);
            }
            let hint = Ambiguity::SideBySideOrWhole(n, width);
            return Err(rows[0].error("the wide gaps are ambiguous").with_hint(hint));
        }
    }
    Ok(Some(Cut::new(height, side_by_side(shaper, &rows[..height], n)?)))
}

/// How many rows stand on the first line, each in its own brackets.
pub(super) fn rows_on_line(rows: &[Row]) -> usize {
    let is_beside = |row: &&Row| row.line == rows[0].line && row.gap > 0;
    1 + rows[1..].iter().take(MOST_ON_LINE).take_while(is_beside).count()
}

/// Rows in brackets that share their lines, as in `[8 1 6]  [2 7 6]`, where each line has one row of
/// each square. If the lines could also end where squares do, repeats tell which it is.
fn in_brackets(shaper: &Shaper, rows: &[Row]) -> Result<Option<Cut>, Error> {
    let n = rows[0].len();
    let count = rows_on_line(rows);
    let Some(band) = rows.get(..n * count).filter(|_| n > 2 && count > 1) else { return Ok(None) };
    if band.chunk_by(|a, b| a.line == b.line).any(|line| line.len() != count)
        || band.iter().any(|row| row.len() != n || row.setting != Setting::Listed)
    {
        return Ok(None);
    }
    let (mut across, mut in_order) = (Vec::new(), Vec::new());
    for (first, rows) in band.chunks(n).enumerate() {
        let tile = each(band[first..].iter().step_by(count), |row| row.part(0..n))?;
        memory::push(&mut across, shaper.settings.square(n, &tile)?)?;
        memory::push(&mut in_order, shaper.settings.square(n, rows)?)?;
    }
    let may_be_in_order = n.is_multiple_of(count) || count.is_multiple_of(n);
    let is_across = !may_be_in_order || variety(&across)? >= variety(&in_order)? + SURE_LEAD;
    Ok(Some(Cut::new(band.len(), if is_across { across } else { in_order })))
}

/// How many different numbers each square has, in all.
fn variety(squares: &[Found]) -> Result<usize, Error> {
    let mut variety = 0;
    for Found { square, .. } in squares {
        let mut numbers = memory::with_capacity(square.cells.len() as u64)?;
        numbers.extend(square.cells.iter().take(square.order().pow(2)).filter_map(Cell::count));
        numbers.sort_unstable();
        numbers.dedup();
        variety += numbers.len();
    }
    Ok(variety)
}

/// The row and the column of a clue, from 0, if that is what a row of three numbers can be.
fn clue_place(row: &Row, order: usize) -> Option<(usize, usize)> {
    let index = |at| usize::try_from(row.whole(at)? - 1).ok().filter(|&index| index < order);
    (row.len() == 3 && row.get(2).count().is_some()).then(|| index(0).zip(index(1)))?
}

/// Whether the first rows are CSPLib's form of a puzzle: the order and the number of clues, then each
/// clue's row, column and value. `3 3` is also the size of three rows of small numbers.
pub(super) fn may_be_triples(rows: &[Row]) -> bool {
    let order = rows[0].whole(0).and_then(|order| usize::try_from(order).ok());
    let Some(n) = order.filter(|&n| n >= 3 && rows[0].len() == 2 && rows.len() > 1) else {
        return false;
    };
    let count = rows[0].whole(1).and_then(|count| usize::try_from(count).ok()).unwrap_or(0);
    let clues = &rows[1..rows.len().min(count.min(3) + 1)];
    let is_grid =
        (n, count) == (3, 3) && clues.iter().all(|row| row.len() == 3 && row.whole(2) <= Some(3));
    count > 0 && !is_grid && clues.iter().all(|row| clue_place(row, n).is_some())
}

/// The puzzle of such a list. `claimed` counts the cells of all those so far.
pub(super) fn clue_triples(
    shaper: &Shaper,
    rows: &[Row],
    is_closed: bool,
    claimed: &mut usize,
) -> Result<Option<Cut>, Error> {
    if !is_closed || !may_be_triples(rows) {
        return Ok(None);
    }
    let (head, clues) = (&rows[0], &rows[1..]);
    let [n, count] = [0, 1].map(|at| head.whole(at).unwrap_or(0) as usize);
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
