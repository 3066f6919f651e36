//! Sums that are written beside a square or below it.

use alloc::format;
use alloc::vec::Vec;

use super::row::Row;
use crate::error::Error;
use crate::support::memory;
use crate::text::number::Fraction;
use crate::text::number::marks::Marks;
use crate::text::number::read::Written;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::parsed::Parsed;

/// A row or column of sums is still recognised if this many of them are wrong. One wrong cell, or one
/// swap of two cells, has that effect.
pub(super) const MAX_WRONG_SUMS: usize = 2;

/// Whether the last column of n rows of n + 1 cells holds the sums of the rows. `cell` takes a row and
/// a column, and all the cells must be in the same unit.
///
/// A row with blanks cannot be added up. If there is such a row, the last column must have the same
/// number in every row.
pub(in super::super) fn are_sums(n: usize, cell: &dyn Fn(usize, usize) -> Cell) -> bool {
    let is_constant = (0..n).all(|row| cell(row, n) == cell(0, n));
    let mut wrong = 0;
    // The number of rows that have a blank.
    let mut open = 0;
    for row in 0..n {
        let Cell::Number(stated) = cell(row, n) else { return false };
        match (0..n).map(|column| cell(row, column).count()).sum::<Option<i128>>() {
            Some(sum) => wrong += usize::from(sum != stated),
            None => open += 1,
        }
        if wrong > MAX_WRONG_SUMS.min(n / 2) || (open > 0 && !is_constant) {
            return false;
        }
    }
    // A column that repeats a number which other cells have too holds sums only if none of them is
    // wrong.
    let is_among_cells = || (0..n).any(|row| (0..n).any(|column| cell(row, column) == cell(0, n)));
    if is_constant && wrong > 0 && is_among_cells() {
        return false;
    }
    // A column of zeros may be blanks. It holds sums only if none of them is wrong, and some other cell
    // is not zero.
    let is_zero = |row, column| cell(row, column) == Cell::Number(0);
    let all_are_zeros = || (0..n).all(|row| (0..n).all(|column| is_zero(row, column)));
    !(is_constant && is_zero(0, n) && (wrong > 0 || all_are_zeros()))
}

/// What a line says about the square above it.
pub(super) enum Statement {
    /// The line lists sums that the square has.
    Known,
    /// The line gives the line sum of a puzzle.
    LineSum(Fraction),
    /// The line holds sums, but one of them is wrong or ambiguous.
    Wrong(Error),
}

/// The sums of a square's lines, accumulated row by row. A line with a blank has no sum.
pub(super) struct Totals {
    order: usize,
    /// The sums of the columns, the two diagonals and then the rows so far, as multiples of `unit`.
    sums: Vec<Option<i128>>,
    unit: Fraction,
    is_all_zeros: bool,
}

impl Totals {
    pub fn new(order: usize) -> Result<Self, Error> {
        let mut sums = memory::with_capacity(2 * order as u64 + 2)?;
        sums.resize(order + 2, Some(0));
        Ok(Self { order, sums, unit: Fraction::ONE, is_all_zeros: true })
    }

    pub fn of(square: &Parsed) -> Result<Self, Error> {
        let order = square.order();
        let mut totals = Self::new(order)?;
        for row in 0..order {
            totals.add(&square.cells, row * order);
        }
        Ok(totals)
    }

    /// Adds the row that starts at `start` in `cells`. The unit of the earlier rows must be a multiple
    /// of the unit of `cells`.
    pub fn add(&mut self, cells: &Cells, start: usize) {
        let n = self.order;
        let index = self.sums.len() - n - 2;
        let finer = i128::from(cells.unit().denominator / self.unit.denominator);
        if finer > 1 {
            for sum in &mut self.sums {
                *sum = sum.and_then(|sum| sum.checked_mul(finer));
            }
        }
        self.unit = cells.unit();
        let add = |sum: &mut Option<i128>, column: usize| {
            *sum = sum.zip(cells.get(start + column).count()).and_then(|(a, b)| a.checked_add(b));
        };
        let mut row = Some(0);
        if let Some(counts) = cells.narrow_counts(start..start + n) {
            row = Some(counts.iter().map(|&count| i64::from(count)).sum::<i64>().into());
            for (sum, &count) in self.sums.iter_mut().zip(counts) {
                sum.iter_mut().for_each(|sum| *sum = sum.wrapping_add(count.into()));
            }
        } else {
            for (column, sum) in self.sums[..n].iter_mut().enumerate() {
                add(sum, column);
                add(&mut row, column);
            }
        }
        add(&mut self.sums[n], index);
        add(&mut self.sums[n + 1], n - 1 - index);
        self.sums.push(row);
        self.is_all_zeros &= self.sums[..n].iter().all(|&sum| sum == Some(0));
    }

    /// Returns what `row` says about the square, or `None` if it is not a line of sums.
    ///
    /// - `marks` are the decimal marks of the square.
    /// - `touches` is true if the row follows the square with no title between them. Only such a row is
    ///   reported for a wrong column sum.
    /// - `may_be_row` is true if the row could start the next square. A few matching numbers are then
    ///   not enough to make it a line of sums.
    pub fn statement(
        &self,
        row: &Row,
        marks: &Marks,
        touches: bool,
        may_be_row: bool,
    ) -> Option<Statement> {
        let n = self.order;
        let numbers: Vec<_> = (0..row.len()).filter_map(|at| row.number(at, marks)).collect();
        if n < 3
            || self.is_all_zeros
            || row.cells.has(Cell::Blank)
            || !(1..=2 * n + 2).contains(&numbers.len())
        {
            return None;
        }
        let count = |number: &Fraction| number.in_units(self.unit);
        let is_a_sum =
            |number: &Fraction| count(number).is_some() && self.sums.contains(&count(number));
        let first = numbers[0];
        // The row may have a sum for each column, and perhaps one more number.
        if numbers.len() == n || numbers.len() == n + 1 {
            let stated = &numbers[..n];
            let is_constant = first.numerator != 0 && stated.iter().all(|&sum| sum == first);
            let is_wrong =
                |&at: &usize| self.sums[at].is_some() && self.sums[at] != count(&stated[at]);
            let wrong = (0..n).filter(is_wrong).count();
            // Some column has a blank, so its sum is unknown.
            let is_open = self.sums[..n].contains(&None);
            let are_mostly_right = !is_open && !may_be_row && wrong <= MAX_WRONG_SUMS.min(n / 2);
            match (0..n).find(is_wrong) {
                None if !is_open => return Some(Statement::Known),
                None if is_constant => {
                    return match marks.value_of(Written { value: first, is_doubtful: false }) {
                        Ok(sum) => Some(Statement::LineSum(sum)),
                        Err(message) => Some(Statement::Wrong(row.error(message))),
                    };
                }
                Some(at) if touches && (are_mostly_right || (is_constant && is_a_sum(&first))) => {
                    let real = self.unit.spell_parts(self.sums[at].unwrap_or(0));
                    let message = format!("column {} sums to {real}, not {}", at + 1, stated[at]);
                    return Some(Statement::Wrong(row.error(message)));
                }
                _ => {}
            }
        }
        (!may_be_row && numbers.iter().all(is_a_sum)).then_some(Statement::Known)
    }
}
