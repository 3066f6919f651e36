//! Finding all normal squares of order 3, 4 or 5 by their lines, without laying them out.
//!
//! A *series* is a set of n values with the magic sum. Up to the order of its rows and columns, a
//! square is a partition of the values into series (the rows), a second one whose series meet each
//! row once (the columns), and two series that meet every row and column once (the diagonals). Such
//! a choice can be laid out exactly when the diagonals pair off the rows and the columns alike.

mod columns;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cmp::Ordering;

use columns::{Columns, Job, spread};

use super::model::Model;
use crate::error::Error;
use crate::search::budget::Spend;
use crate::support::order::normal_sum;

const MAX_ORDER: usize = 5;

/// The steps that a choice of rows costs, for each series that crosses it.
const STEPS_PER_CROSSING: u64 = 10;

/// A set of values: bit v − 1 stands for v.
pub(super) type Series = u32;

/// The lines of some squares, which differ only in the order of their rows and columns.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub rows: &'a [Series],
    pub columns: &'a [Series],
    pub diagonals: [Series; 2],
}

pub(super) struct Census {
    order: usize,
    series: Vec<Series>,
}

impl Census {
    /// Whether the solutions are just the normal squares of an order that it takes.
    pub fn covers(model: &Model) -> bool {
        model.is_eightfold()
            && model.is_normal
            && model.is_plain()
            && (3..=MAX_ORDER).contains(&model.order)
    }

    pub fn new(order: usize) -> Self {
        let mut series = Vec::new();
        extend_series(
            0,
            order,
            normal_sum(order as u64) as u32,
            (order * order) as u32,
            &mut series,
        );
        Self { order, series }
    }

    /// The number of independent parts of the count.
    pub fn parts(&self) -> usize {
        self.series.len()
    }

    /// The squares whose row through 1 is one given series.
    /// Symmetric cases are counted in one part only, so just the total over all parts has meaning.
    pub fn count(&self, part: usize, spend: &mut Spend) -> Result<u64, Error> {
        let first = self.series[part];
        if first & 1 == 0 {
            return Ok(0);
        }
        let mut search = Search::new(self, None, None);
        search.add_row(first, &self.series, &self.series, spend)?;
        let choices = search.total;
        // The pairs of rows can be nested in any order and each flipped, and either diagonal can be
        // the main one.
        let pairs = self.order as u64 / 2;
        Ok(choices * ((1..=pairs).product::<u64>() << pairs) * 2)
    }

    /// The pairs of rows that a choice can start with: through 1, and through the least value left.
    pub fn openings(&self) -> Vec<[Series; 2]> {
        let mut openings = Vec::new();
        for &first in self.series.iter().filter(|&first| first & 1 == 1) {
            let follows = |&&second: &&Series| second & first == 0 && second & lowest(!first) != 0;
            openings.extend(self.series.iter().filter(follows).map(|&second| [first, second]));
        }
        openings
    }

    /// Passes on each choice that starts with these rows. Of it and its transpose, only one comes.
    pub fn choices(
        &self,
        [first, second]: [Series; 2],
        spend: &mut Spend,
        mut take: impl FnMut(Choice),
    ) -> Result<(), Error> {
        Search::new(self, Some(second), Some(&mut take)).add_row(
            first,
            &self.series,
            &self.series,
            spend,
        )
    }

    fn all(&self) -> Series {
        (1 << (self.order * self.order)) - 1
    }

    fn complement(&self, series: Series) -> Series {
        series.reverse_bits() >> (32 - self.order * self.order)
    }

    fn greatest(&self) -> Series {
        1 << (self.order * self.order - 1)
    }

    /// Rows and their complements lead to equally many squares, so only the lesser are searched. They are
    /// compared first by their rows through 1, which is the complement of the row through n².
    fn weight_of_rows(&self, rows: &[Series]) -> u64 {
        let by_first_row = rows[0].cmp(&self.complement(spread(rows, self.greatest())));
        if by_first_row.is_ne() {
            return weight(by_first_row);
        }
        let mut own = [0; MAX_ORDER];
        let mut complements = [0; MAX_ORDER];
        for &row in rows {
            insert_sorted(&mut own, row);
            insert_sorted(&mut complements, self.complement(row));
        }
        weight(own.cmp(&complements))
    }

    /// Likewise for a square and its transpose, told apart by the row and the column through the
    /// middle value. At an even order no value is its own complement, so both are searched.
    fn weight_of_column(&self, row: Series, column: Series) -> u64 {
        let key = |series: Series| series.min(self.complement(series));
        if self.order % 2 == 1 { weight(key(row).cmp(&key(column))) } else { 1 }
    }
}

/// Adds a series to a rising list, in place of one of the zeros at its front.
fn insert_sorted(list: &mut [Series; MAX_ORDER], series: Series) {
    list[0] = series;
    for at in 1..MAX_ORDER {
        let lesser = list[at - 1].min(list[at]);
        list[at] = list[at - 1].max(list[at]);
        list[at - 1] = lesser;
    }
}

/// How often a case counts: the lesser of two twins stands for both.
fn weight(against_twin: Ordering) -> u64 {
    match against_twin {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

/// Goes through the choices, to count them or to list them.
///
/// In a count, one choice stands for its transpose and its complement, and has their number as its weight.
/// In a listing, complements come separately, and only one of two transposes comes.
struct Search<'a> {
    census: &'a Census,
    /// The second row, if only one is wanted.
    second: Option<Series>,
    /// It is `None` in a count.
    take: Option<&'a mut dyn FnMut(Choice)>,
    /// The weight of the choices so far.
    total: u64,
    rows: Vec<Series>,
    columns: Box<Columns>,
}

impl<'a> Search<'a> {
    fn new(
        census: &'a Census,
        second: Option<Series>,
        take: Option<&'a mut dyn FnMut(Choice)>,
    ) -> Self {
        Self { census, second, take, total: 0, rows: Vec::new(), columns: Box::new(Columns::new()) }
    }

    /// Adds a row, and goes on with the series that are `disjoint` from all rows or `cross` them.
    fn add_row(
        &mut self,
        row: Series,
        disjoint: &[Series],
        cross: &[Series],
        spend: &mut Spend,
    ) -> Result<(), Error> {
        let is_count = self.take.is_none();
        let first = self.rows.first().copied().unwrap_or(row);
        if is_count && row & self.census.greatest() != 0 && first > self.census.complement(row) {
            // The complements of these rows are the lesser twins.
            return Ok(());
        }
        self.rows.push(row);
        let left = self.rows.iter().fold(self.census.all(), |left, row| left & !row);
        if self.rows.len() + 1 == self.census.order {
            // What is left is the last row, and whatever crosses the others crosses it too.
            self.rows.push(left);
            let weight = if is_count { self.census.weight_of_rows(&self.rows) } else { 1 };
            if weight > 0 {
                let cross = keep(cross, |series| meet_once(series, row));
                spend(STEPS_PER_CROSSING * cross.len() as u64)?;
                self.add_columns(&cross, weight);
            }
            self.rows.pop();
        } else {
            let cross = keep(cross, |series| meet_once(series, row));
            let disjoint = keep(disjoint, |series| series & row == 0);
            let only = self.second.take();
            // The next row is the one through a fixed value, so each partition comes once. A count takes
            // n² first, because that decides between the twins.
            let greatest = left & self.census.greatest();
            let pivot = if is_count && greatest != 0 { greatest } else { lowest(left) };
            for &next in &disjoint {
                if next & pivot != 0 && only.is_none_or(|only| only == next) {
                    self.add_row(next, &disjoint, &cross, spend)?;
                }
            }
        }
        self.rows.pop();
        Ok(())
    }

    fn add_columns(&mut self, cross: &[Series], weight_of_rows: u64) {
        let middle = 1 << (self.census.order.pow(2) / 2);
        let row = spread(&self.rows, middle);
        let is_listing = self.take.is_some();
        let weight = |column| {
            if is_listing {
                u64::from(row < column)
            } else {
                self.census.weight_of_column(row, column)
            }
        };
        let take = self.take.as_mut().map(|take| &mut **take as _);
        let job = Job { rows: &self.rows, crossing: cross, key: middle, weight: &weight, take };
        self.total += weight_of_rows * self.columns.search(job);
    }
}

/// Collects the series that add `count` values up to `greatest`, with this sum, to `chosen`.
fn extend_series(chosen: Series, count: usize, sum: u32, greatest: u32, out: &mut Vec<Series>) {
    if count == 0 {
        if sum == 0 {
            out.push(chosen);
        }
        return;
    }
    for value in 1..=greatest.min(sum) {
        extend_series(chosen | 1 << (value - 1), count - 1, sum - value, value - 1, out);
    }
}

/// Filters without a branch, as the outcome is too even to predict.
fn keep(series: &[Series], wanted: impl Fn(Series) -> bool) -> Vec<Series> {
    let mut kept = series.to_vec();
    let mut len = 0;
    for &one in series {
        kept[len] = one;
        len += usize::from(wanted(one));
    }
    kept.truncate(len);
    kept
}

#[inline(always)]
fn meet_once(a: Series, b: Series) -> bool {
    let both = a & b;
    (both != 0) & (both == lowest(both))
}

#[inline(always)]
fn lowest(set: Series) -> Series {
    set & set.wrapping_neg()
}
