//! Cutting a run of rows into squares.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::labels::{self, Header, Stripped, is_magic};
use super::lists;
use super::row::{Row, square};
use crate::error::Error;
use crate::error::hint::Ambiguity;
use crate::support::memory;
use crate::text::read::MAX_ORDER;
use crate::text::read::cells::Cell;
use crate::text::read::parsed::{Parsed, to_grid};
use crate::text::read::syntax::event::Setting;
use crate::verify::Property;

#[derive(Clone, Copy)]
pub(super) struct Shaper<'a> {
    /// The order that the caller gave.
    pub order: Option<usize>,
    /// Whether the whole input has just one row.
    pub is_lone: bool,
    pub header: Option<Header>,
    /// The titles that touch the rows, in case one is a row with a typo.
    pub neighbours: &'a [Row],
}

impl Shaper<'_> {
    pub fn cut(mut self, mut rows: &[Row]) -> Result<Vec<Parsed>, Error> {
        let (mut squares, mut has_order_lines) = (Vec::new(), false);
        // Fractions beside rows of their length are a row too, as in a column of decimals.
        for title in self.neighbours.iter().filter(|title| title.has_only_fractions()) {
            if rows.last().is_some_and(|row| row.len() == title.len()) {
                title.check_words()?;
            }
        }
        // Squares of order 1 are written with an empty line between them.
        let is_one = |row: &Row| row.len() == 1 && row.get(0) == Cell::Number(1);
        if rows.len() > 1 && rows.iter().all(is_one) && rows[1..].iter().all(|row| row.after_gap) {
            self.order = self.order.or(Some(1));
        }
        while let Some(first) = rows.first() {
            let is_end_mark = first.len() == 1 && matches!(first.get(0), Cell::Number(0 | -1));
            if has_order_lines && is_end_mark && rows.len() == 1 {
                break;
            }
            let claim = self.order_line(rows);
            if let Some(order) = claim {
                if order > MAX_ORDER as i128 {
                    let message =
                        format!("this gives order {order}, but the largest is {MAX_ORDER}");
                    return Err(first.error(message));
                }
                has_order_lines = true;
                rows = &rows[1..];
            }
            let order = self.order.or(claim.and_then(|order| usize::try_from(order).ok()));
            let start = squares.len();
            rows = self.take(rows, order, &mut squares)?;
            self.header = None;

            let (found, line) = (squares[start].order(), squares[start].line());
            let size = || format!("but the grid is {found} by {found}");
            if let Some(order) = claim.filter(|&order| order != found as i128) {
                return Err(first.error(format!("this gives order {order}, {}", size())));
            }
            if let Some(order) = self.order.filter(|&order| order != found) {
                return Err(Error::at_line(
                    line,
                    format!("order {order} was asked for, {}", size()),
                ));
            }
        }
        Ok(squares)
    }

    /// The order that the first row gives, as `n` or `n n`, if that is what it is.
    fn order_line(&self, rows: &[Row]) -> Option<i128> {
        let [first, next, ..] = rows else { return None };
        let order = first.cells.iter().next()?.number()?;
        let is_order = match first.len() {
            // One square follows, after an order line of its own.
            1 if order == 1 && next.len() == 1 && rows.get(2).is_some_and(|row| row.len() > 1) => {
                false
            }
            1 => !first.is_marked() && self.order != Some(1),
            2 => first.get(1) == first.get(0) && next.len() as i128 == order && order > 2,
            _ => false,
        };
        is_order.then_some(order)
    }

    /// Adds one or more squares from the start of the rows, and gives the rows that are left.
    fn take<'r>(
        &self,
        rows: &'r [Row],
        order: Option<usize>,
        squares: &mut Vec<Parsed>,
    ) -> Result<&'r [Row], Error> {
        if let Some(n) = order.filter(|&n| rows[0].len() == n * n) {
            let may_be_band = !is_flattened(&rows[0], Property::Magic);
            if let Some(band) = rows.get(..n).filter(|_| may_be_band)
                && band[1..].iter().all(|row| !row.after_gap)
                && let Some(beside) = lists::side_by_side(band, order)?
            {
                return append(squares, beside).map(|()| &rows[n..]);
            }
            return memory::push(squares, square(n, &rows[..1])?).map(|()| &rows[1..]);
        }
        if let Some(beside) = lists::interleaved(rows)? {
            let used = beside.len() * rows[0].len();
            return append(squares, beside).map(|()| &rows[used..]);
        }
        let (block, rest) = rows.split_at(block_len(rows));
        match labels::strip(block, self.header, self.order)? {
            Stripped::Body(body) => self.fit(&body, None, squares)?,
            Stripped::Doubtful(order) => {
                self.fit(block, Some(Ambiguity::Labels(order)), squares)?
            }
            Stripped::Unchanged => self.fit(block, None, squares)?,
        }
        // The sums of the columns may stand under a rule.
        let is_last = rest.get(1).is_none_or(|next| next.after_gap || next.len() == 1);
        let has_sums = rest.first().is_some_and(|row| is_last && labels::is_sum_row(block, row));
        Ok(&rest[usize::from(has_sums)..])
    }

    /// Makes one or more squares of a block of rows.
    fn fit(
        &self,
        rows: &[Row],
        doubt: Option<Ambiguity>,
        squares: &mut Vec<Parsed>,
    ) -> Result<(), Error> {
        rows.iter().try_for_each(Row::check_words)?;
        let (width, height) = (common_width(rows)?, rows.len());
        // A title as long as the rows may be one of them, if rows are missing or far apart.
        let is_broken =
            rows[1..].iter().any(|row| row.after_gap) && !rows[1..].iter().all(|row| row.after_gap);
        for title in self.neighbours.iter().filter(|title| title.len() == width) {
            let numbers = title.cells.iter().filter_map(Cell::number).count();
            if height < width
                || (is_broken && !rows[0].is_marked() && numbers + 1 == width && width > 2)
            {
                title.check_words()?;
            }
        }

        let is_plain_cell = width == 1 && !rows[0].is_marked() && rows[0].get(0) != Cell::Blank;
        if self.is_lone && is_flattened(&rows[0], Property::Normal) {
            memory::push(squares, square(width.isqrt(), rows)?)
        } else if let Some(beside) = lists::side_by_side(rows, self.order)? {
            append(squares, beside)
        } else if height == width && !is_plain_cell {
            memory::push(squares, square(width, rows)?)
        } else if width > 1
            && height.is_multiple_of(width)
            && (self.order == Some(width) || rows.chunks(width).all(|rows| is_magic(rows, 0)))
        {
            rows.chunks(width).try_for_each(|rows| memory::push(squares, square(width, rows)?))
        } else {
            Err(self.not_square(rows, doubt))
        }
    }

    /// The refusal of rows of one length. It has a hint only if following that misreads nothing.
    fn not_square(&self, rows: &[Row], doubt: Option<Ambiguity>) -> Error {
        let (width, height) = (rows[0].len(), rows.len());
        let root = width.isqrt();
        let message = format!("{} of {}: not square", plural(height, "row"), plural(width, "cell"));
        let is_magic_list = is_flattened(&rows[0], Property::Magic);
        if rows[0].setting == Setting::Keyed && !(is_magic_list && root > 2) {
            return rows[0].error(format!("{message}; {KEYED}"));
        }
        let is_beside = |n: usize| {
            let first = to_grid(n, rows.iter().flat_map(|row| row.cells.iter().take(n)));
            n > 2 && width.is_multiple_of(n) && first.is_some_and(|grid| grid.has(Property::Magic))
        };
        // Rows that are nearly a square have more likely lost or gained one.
        let may_be_lists = match root {
            _ if root * root != width => false,
            1 | 2 => self.is_lone,
            _ => is_magic_list || height.abs_diff(width) > 2,
        };
        let hint = match doubt {
            Some(doubt) => doubt,
            None if self.order.is_none() && is_beside(height) => Ambiguity::SideBySide(height),
            None if self.order.is_none() && may_be_lists => Ambiguity::Flattened(root),
            None if width > 1 && height.is_multiple_of(width) => {
                return rows[0].error(format!("{message}; put an empty line between squares"));
            }
            None => return rows[0].error(message),
        };
        rows[0].error(message).with_hint(hint)
    }
}

pub(super) const KEYED: &str =
    "lists under keys may be rows or columns, so write the square as a list of rows";

/// Whether a row is a whole square with some property.
pub(super) fn is_flattened(row: &Row, property: Property) -> bool {
    let root = row.len().isqrt();
    root * root == row.len()
        && to_grid(root, row.cells.iter()).is_some_and(|grid| grid.has(property))
}

pub(super) fn append(squares: &mut Vec<Parsed>, mut more: Vec<Parsed>) -> Result<(), Error> {
    // Doubling would claim far more than a long file needs.
    if squares.capacity() - squares.len() < more.len() {
        let room = more.len().max(squares.len() / 16);
        squares
            .try_reserve_exact(room)
            .map_err(|_| memory::refused::<Parsed>((squares.len() + room) as u64))?;
    }
    squares.append(&mut more);
    Ok(())
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How many rows there are up to the next gap or order line, and past gaps while they are too few
/// for a square.
fn block_len(rows: &[Row]) -> usize {
    let width = rows[0].len();
    let ends_before = |at: usize| {
        let (row, above) = (&rows[at], &rows[at - 1]);
        let ends_paragraph = row.after_gap && at > 1 && !above.after_gap;
        // A last row of sums is one cell short of rows that end in theirs.
        let is_sums = at + 1 == width
            && row.len() == at
            && rows.get(at + 1).is_none_or(|next| next.after_gap);
        // Rows with an index or a sum are one longer than they are many.
        let is_next_square =
            at + 1 == width && at > 2 && rows.get(at + 1).is_some_and(|next| !next.after_gap);
        (ends_paragraph && !is_sums && (row.len() != above.len() || is_next_square))
            || (at >= width && (row.after_gap || (row.len() == 1 && width > 1)))
    };
    (1..rows.len()).find(|&at| ends_before(at)).unwrap_or(rows.len())
}

/// The length of the rows, or an error for the first that differs from most.
fn common_width(rows: &[Row]) -> Result<usize, Error> {
    let agreeing = |len: usize| rows.iter().filter(|row| row.len() == len).count();
    let candidates = [rows[rows.len() / 2].len(), rows[0].len(), rows.len()];
    let width = candidates.into_iter().max_by_key(|&len| agreeing(len)).unwrap_or(0);
    match rows.iter().find(|row| row.len() != width) {
        Some(row) => {
            Err(row
                .error(format!("this row has {}, the others {width}", plural(row.len(), "cell"))))
        }
        None => Ok(width),
    }
}
