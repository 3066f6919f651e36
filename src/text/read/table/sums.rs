//! Sums that stand beside a square or below it.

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

/// Sums stay sums although so many are wrong, as one wrong cell or one swap would make them.
pub(super) const MOST_WRONG: usize = 2;

/// Whether cell n of each of n rows is the sum of those before it. All the cells count one unit.
///
/// Where a row has blanks, nothing can be added up. The sums then show by being one number.
pub(in super::super) fn are_sums(n: usize, cell: &dyn Fn(usize, usize) -> Cell) -> bool {
    let is_constant = (0..n).all(|row| cell(row, n) == cell(0, n));
    let (mut wrong, mut open) = (0, 0);
    for row in 0..n {
        let Cell::Number(stated) = cell(row, n) else { return false };
        match (0..n).map(|column| cell(row, column).count()).sum::<Option<i128>>() {
            Some(sum) => wrong += usize::from(sum != stated),
            None => open += 1,
        }
        if wrong > MOST_WRONG.min(n / 2) || (open > 0 && !is_constant) {
            return false;
        }
    }
    // A border of one number that the other cells have too is not a margin, unless it is exactly right.
    let is_among_cells = || (0..n).any(|row| (0..n).any(|column| cell(row, column) == cell(0, n)));
    if is_constant && wrong > 0 && is_among_cells() {
        return false;
    }
    // Zeros may be blanks, and add up by themselves.
    let is_zero = |row, column| cell(row, column) == Cell::Number(0);
    let all_are_zeros = || (0..n).all(|row| (0..n).all(|column| is_zero(row, column)));
    !(is_constant && is_zero(0, n) && (wrong > 0 || all_are_zeros()))
}

/// What a line says of the square above it.
pub(super) enum Statement {
    /// Sums that the square has.
    Known,
    /// The line sum of a puzzle.
    LineSum(Fraction),
    Wrong(Error),
}

/// The sums of a square's lines, gathered row by row. A line with a blank has none.
pub(super) struct Totals {
    order: usize,
    /// The columns, the two diagonals and then the rows so far, in the unit.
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

    /// Adds the row that starts at a place. Its unit measures the earlier ones.
    pub fn add(&mut self, cells: &Cells, start: usize) {
        let (n, index) = (self.order, self.sums.len() - self.order - 2);
        let finer = i128::from(cells.unit().denominator / self.unit.denominator);
        for sum in self.sums.iter_mut().filter(|_| finer > 1) {
            *sum = sum.and_then(|sum| sum.checked_mul(finer));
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

    /// What a line is if it holds just sums. One that `touches` the square may also be wrong. One that
    /// `may_be_row` of the next square has to be more than a few matching numbers. `marks` are those of the square.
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
        if let Some(stated) = numbers.get(..n).filter(|_| numbers.len() <= n + 1) {
            let is_constant = first.numerator != 0 && stated.iter().all(|&sum| sum == first);
            let is_wrong =
                |&at: &usize| self.sums[at].is_some() && self.sums[at] != count(&stated[at]);
            let (wrong, is_open) =
                ((0..n).filter(is_wrong).count(), self.sums[..n].contains(&None));
            let are_mostly_right = !is_open && !may_be_row && wrong <= MOST_WRONG.min(n / 2);
            match (0..n).find(is_wrong) {
                None if !is_open => return Some(Statement::Known),
                None if is_constant => {
                    return Some(
                        match marks.value_of(Written { value: first, is_doubtful: false }) {
                            Ok(sum) => Statement::LineSum(sum),
                            Err(message) => Statement::Wrong(row.error(message)),
                        },
                    );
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
