//! Rows that are not the rows of a square: flat lists, clue triples and squares side by side.

use alloc::format;
use alloc::vec::Vec;

use super::labels::is_magic;
use super::row::{self, Row, each};
use crate::error::Error;
use crate::support::memory;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::parsed::{Parsed, Span, to_grid};
use crate::verify::Property;

/// The blanks of a list of clues take memory that the file does not pay for.
const MAX_CLAIMED_CELLS: usize = 1 << 20;

/// No page is wider than so many squares.
const MOST_INTERLEAVED: usize = 64;

/// Squares of a known order from lists of n² cells, however those are wrapped.
pub(super) fn flat(mut rows: &[Row], order: usize) -> Result<Option<Vec<Parsed>>, Error> {
    let count = order * order;
    // A wrapped list has a separator at the end of each line.
    let ends_empty = |row: &Row| row.cells.iter().next_back() == Some(Cell::Empty);
    let is_wrapped = rows.len() > 1 && rows[..rows.len() - 1].iter().all(ends_empty);
    let is_closed =
        |row: &Row| row.len() == count + 1 && matches!(row.get(count), Cell::Number(0 | -1));
    let are_closed = rows.len() > 1 && rows.iter().all(is_closed);
    let len_of = |row: &Row| row.len() - usize::from(are_closed || (is_wrapped && ends_empty(row)));
    let mut total: usize = rows.iter().map(len_of).sum();

    // Where 0 is a cell too, one at the end of a row may be a cell too many.
    let cells = rows.iter().flat_map(|row| row.cells.iter().take(len_of(row)));
    if let Some(mark @ Cell::Number(0 | -1)) = cells.clone().last()
        && !total.is_multiple_of(count)
        && (rows[rows.len() - 1].len() == 1 || cells.filter(|&cell| cell == mark).count() == 1)
    {
        total -= 1;
    }
    if total % count == 1 && rows[0].len() == 1 && rows[0].lone_number() == Some(order as i128) {
        rows = &rows[1..];
        total -= 1;
    }
    if total == 0 || !total.is_multiple_of(count) {
        return Ok(None);
    }

    let is_double_spaced = rows[1..].iter().all(|row| row.after_gap);
    let (mut squares, mut parts, mut missing) = (Vec::new(), Vec::new(), count);
    let mut is_cut = false;
    for row in rows {
        if row.after_gap && missing < count && !is_double_spaced {
            return Ok(None);
        }
        let mut start = 0;
        while start < len_of(row) && squares.len() < total / count {
            is_cut |= start > 0;
            let end = len_of(row).min(start + missing);
            memory::push(&mut parts, row.part(start..end)?)?;
            missing -= end - start;
            start = end;
            if missing == 0 {
                memory::push(&mut squares, row::square(order, &parts)?)?;
                parts.clear();
                missing = count;
            }
        }
    }
    // With the wrong order, any rows would do. So unless the squares are magic, the rows must not
    // be a square themselves, and must be even or end where the squares do.
    let is_even = rows[..rows.len() - 1].iter().all(|row| row.len() == rows[0].len());
    let is_square =
        is_even && rows.len() == rows[0].len() && squares.len() > 1 && rows.len() != count;
    let is_likely = !is_square && (is_even || !is_cut);
    Ok((is_likely || 2 * Merit::of(&squares)?.magic >= squares.len()).then_some(squares))
}

/// CSPLib's form of a puzzle: the order and the number of clues, then each clue's row, column and
/// value. `claimed` counts the cells of all such puzzles so far.
pub(super) fn clue_triples(rows: &[Row], claimed: &mut usize) -> Result<Option<Parsed>, Error> {
    let index = |row: &Row, at| usize::try_from(row.get(at).number()?).ok();
    let Some((head, clues)) = rows.split_first().filter(|(head, _)| head.len() == 2) else {
        return Ok(None);
    };
    let Some(n) = index(head, 0).filter(|&n| n >= 3 && index(head, 1) == Some(clues.len())) else {
        return Ok(None);
    };
    let is_clue = |row: &Row| {
        row.len() == 3
            && row.get(2).number().is_some()
            && [0, 1].iter().all(|&at| index(row, at).is_some_and(|i| (1..=n).contains(&i)))
    };
    // `3 3` is also the size of the three rows below it.
    let is_grid = n == 3
        && clues.len() == 3
        && clues.iter().all(|row| row.len() == 3 && index(row, 2) <= Some(3));
    if clues.is_empty() || is_grid || !clues.iter().all(is_clue) {
        return Ok(None);
    }
    *claimed = claimed.saturating_add(n.saturating_mul(n));
    if *claimed > MAX_CLAIMED_CELLS {
        return Err(
            head.error(format!("lists of clues may stand for {MAX_CLAIMED_CELLS} cells in all"))
        );
    }
    let mut cells = memory::filled((n * n) as u64, Cell::Blank)?;
    for clue in clues {
        let [row, column] = [0, 1].map(|at| index(clue, at).unwrap_or(1) - 1);
        if core::mem::replace(&mut cells[row * n + column], clue.get(2)) != Cell::Blank {
            return match clues.len() == n {
                true if n == 3 => Ok(None),
                _ => Err(clue.error("this cell has a clue already")),
            };
        }
    }
    let span = Span::new(head.line, 0, n * n);
    Parsed::new(n, Cells::collect(cells.into_iter())?, [span].into_iter()).map(Some)
}

/// The squares that a block holds side by side, if its spacing or the stated order shows that.
pub(super) fn side_by_side(
    rows: &[Row],
    order: Option<usize>,
) -> Result<Option<Vec<Parsed>>, Error> {
    let (width, height) = (rows[0].len(), rows.len());
    let group = rows[0].group.filter(|_| rows.iter().all(|row| row.group == rows[0].group));
    let Some(n) = order.or(group).filter(|&n| n > 1 && width > n) else { return Ok(None) };
    if width % n != 0 || height % n != 0 || rows.iter().any(|row| row.len() != width) {
        return Ok(None);
    }
    let mut squares = Vec::new();
    for band in rows.chunks(n) {
        for left in (0..width).step_by(n) {
            let tile = each(band, |row| row.part(left..left + n))?;
            memory::push(&mut squares, row::square(n, &tile)?)?;
        }
    }
    let merit = Merit::of(&squares)?;
    // A large square may be printed with gaps between its blocks, but it does not repeat values.
    if width == height {
        let whole = row::square(width, rows)?;
        let (numbers, repeats) = repeats(&whole)?;
        let are_magic = merit.magic == squares.len() && !is_magic(rows, 0);
        if !(4 * repeats >= numbers || (are_magic && n > 2)) {
            return Ok(None);
        }
    }
    // The lines may also be flat lists. Squares that are magic, or have no repeats, tell which.
    let is_ahead = match flat(rows, n)? {
        Some(lists) if width == n * n && group.is_none() => merit.magic > Merit::of(&lists)?.magic,
        Some(lists) if width != n * n && group == Some(n) => merit >= Merit::of(&lists)?,
        Some(lists) => merit > Merit::of(&lists)?,
        None => true,
    };
    Ok(is_ahead.then_some(squares))
}

/// The squares at the start of rows in brackets that share their lines, as in `[8 1 6]  [2 7 6]`, if
/// each line has one row of each square.
pub(super) fn interleaved(rows: &[Row]) -> Result<Option<Vec<Parsed>>, Error> {
    let n = rows[0].len();
    let count =
        rows.iter().take(MOST_INTERLEAVED + 1).take_while(|row| row.line == rows[0].line).count();
    let Some(band) = rows.get(..n * count).filter(|_| n > 2 && count > 1) else { return Ok(None) };
    let lines = band.chunk_by(|a, b| a.line == b.line);
    if is_magic(&band[..n], 0)
        || lines.clone().any(|line| line.len() != count)
        || band.iter().any(|row| row.len() != n)
    {
        return Ok(None);
    }
    let mut squares = Vec::new();
    for first in 0..count {
        let tile = each(band[first..].iter().step_by(count), |row| row.part(0..n))?;
        // The rows may also be in reading order, if that ends squares where it ends lines.
        if first == 0 && (n.is_multiple_of(count) || count.is_multiple_of(n)) && !is_magic(&tile, 0)
        {
            return Ok(None);
        }
        memory::push(&mut squares, row::square(n, &tile)?)?;
    }
    Ok(Some(squares))
}

/// How much some squares look like what people save.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    magic: usize,
    /// How many different numbers each has, in all.
    variety: usize,
}

impl Merit {
    fn of(squares: &[Parsed]) -> Result<Self, Error> {
        let mut merit = Self { magic: 0, variety: 0 };
        for square in squares {
            let grid = to_grid(square.order(), square.cells.iter());
            let (numbers, repeats) = repeats(square)?;
            merit.magic += usize::from(grid.is_some_and(|grid| grid.has(Property::Magic)));
            merit.variety += numbers - repeats;
        }
        Ok(merit)
    }
}

/// How many cells are numbers, and how many of those repeat an earlier one.
fn repeats(square: &Parsed) -> Result<(usize, usize), Error> {
    let mut numbers = memory::with_capacity(square.cells.len() as u64)?;
    numbers.extend(square.cells.iter().filter_map(Cell::number));
    numbers.sort_unstable();
    Ok((numbers.len(), numbers.windows(2).filter(|pair| pair[0] == pair[1]).count()))
}
