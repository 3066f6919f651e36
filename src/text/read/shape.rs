//! Cutting a run of rows into squares.

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::labels::{self, is_magic, to_grid};
use super::row::{Cell, Row};
use super::titles::Labels;
use super::{MAX_ORDER, Parsed};
use crate::error::Error;
use crate::property::Property;

pub(super) struct Shaper {
    /// The order that the caller gave.
    pub order: Option<usize>,
    /// Whether the whole input has just one row.
    pub is_lone: bool,
    pub labels: Option<Labels>,
    pub neighbours: Vec<Row>,
}

impl Shaper {
    pub fn cut(&self, rows: Vec<Row>) -> Result<Vec<Parsed>, Error> {
        let (mut rows, mut squares, mut has_order_lines) =
            (VecDeque::from(rows), Vec::new(), false);
        while let Some(first) = rows.front() {
            let is_end_mark =
                rows.len() == 1 && first.len() == 1 && matches!(first.get(0), Cell::Number(0 | -1));
            if has_order_lines && is_end_mark {
                break;
            }
            let claim = self.order_line(&rows).and_then(|order| Some((order, rows.pop_front()?)));
            has_order_lines |= claim.is_some();
            if let Some((order, line)) = claim.as_ref().filter(|claim| claim.0 > MAX_ORDER as i128)
            {
                return Err(
                    line.error(format!("this gives order {order}, but the largest is {MAX_ORDER}"))
                );
            }

            let order =
                self.order.or(claim.as_ref().and_then(|claim| usize::try_from(claim.0).ok()));
            let start = squares.len();
            match order.filter(|&order| rows[0].len() == order * order) {
                Some(order) => squares.push(square(order, rows.pop_front().into_iter().collect())?),
                None => self.fit(take_block(&mut rows), &mut squares)?,
            }
            let Parsed { order: found, rows, .. } = &squares[start];
            if let Some((order, line)) = claim.filter(|claim| claim.0 != *found as i128) {
                return Err(line.error(format!(
                    "this gives order {order}, but the grid is {found} by {found}"
                )));
            }
            if let Some(order) = self.order.filter(|order| order != found) {
                return Err(rows[0].error(format!(
                    "order {order} was asked for, but the grid is {found} by {found}"
                )));
            }
        }
        Ok(squares)
    }

    /// The order that the first row gives, as `n` or `n n`, if that is what it is.
    fn order_line(&self, rows: &VecDeque<Row>) -> Option<i128> {
        let (first, next) = (rows.front()?, rows.get(1)?);
        let Cell::Number(order) = first.cells().next()? else { return None };
        let is_order = match first.len() {
            1 => !first.is_marked && self.order != Some(1),
            2 => first.get(1) == first.get(0) && next.len() as i128 == order && order > 2,
            _ => false,
        };
        is_order.then_some(order)
    }

    /// Makes one or more squares of a block of rows.
    fn fit(&self, mut rows: Vec<Row>, squares: &mut Vec<Parsed>) -> Result<(), Error> {
        let may_have_labels =
            labels::strip(&mut rows, self.labels.filter(|_| squares.is_empty()), self.order);
        rows.iter().try_for_each(Row::check_words)?;
        let (width, height) = (common_width(&rows)?, rows.len());
        let root = Some(width.isqrt()).filter(|root| root * root == width);
        let flattened =
            |row: &Row| to_grid(root?, row.cells()).filter(|grid| grid.has(Property::Normal));

        let is_plain_cell = width == 1 && !rows[0].is_marked && rows[0].get(0) != Cell::Blank;
        if let Some(order) = root.filter(|_| self.is_lone && flattened(&rows[0]).is_some()) {
            squares.push(square(order, rows)?);
        } else if height == width && !is_plain_cell {
            let are_squares = width > 1
                && self.order.is_none()
                && rows
                    .iter()
                    .all(|row| flattened(row).is_some_and(|grid| grid.has(Property::Magic)));
            if let Some(order) = root.filter(|_| are_squares) {
                return Err(rows[0].error(format!(
                    "two readings: one square of order {width}, or {height} flattened squares of \
                     order {order}; give the order (--order N)"
                )));
            }
            squares.push(square(width, rows)?);
        } else if width > 1
            && height.is_multiple_of(width)
            && (self.order == Some(width) || rows.chunks(width).all(|rows| is_magic(rows, 0)))
        {
            let mut rows = rows.into_iter();
            for _ in 0..height / width {
                squares.push(square(width, rows.by_ref().take(width).collect())?);
            }
        } else {
            let mut typos =
                self.neighbours.iter().filter(|title| title.len() == width && height < width);
            typos.try_for_each(Row::check_words)?;
            let hint = match root {
                _ if may_have_labels => {
                    "; if the numbers that count up are labels, give the order (--order N)".into()
                }
                Some(order)
                    if self.order.is_none()
                        && (order > 2 || (height == 1 && (order > 1 || self.is_lone))) =>
                {
                    format!(
                        "; if each line is a flattened square, give the order (--order {order})"
                    )
                }
                _ if height > width && height.is_multiple_of(width) && width > 1 => {
                    "; put an empty line between squares".into()
                }
                _ => String::new(),
            };
            let (rows_noun, cells_noun) = (plural(height, "row"), plural(width, "cell"));
            return Err(rows[0].error(format!("{rows_noun} of {cells_noun}: not square{hint}")));
        }
        Ok(())
    }
}

fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn square(order: usize, rows: Vec<Row>) -> Result<Parsed, Error> {
    rows.iter().try_for_each(Row::check_words)?;
    Row::check_dots(&rows)?;
    Ok(Parsed { order, rows, may_be_larger: false })
}

/// The rows up to the next gap or order line, and past gaps while they are too few for a square.
fn take_block(rows: &mut VecDeque<Row>) -> Vec<Row> {
    let width = rows[0].len();
    let ends_before = |at: usize| {
        let (row, is_paragraph) = (&rows[at], at > 1 && !rows[at - 1].after_gap);
        let is_other_square = row.after_gap && is_paragraph && row.len() != rows[at - 1].len();
        is_other_square || (at >= width && (row.after_gap || (row.len() == 1 && width > 1)))
    };
    let len = (1..rows.len()).find(|&at| ends_before(at)).unwrap_or(rows.len());
    rows.drain(..len).collect()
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
