//! Finding all normal squares of order 3, 4 or 5 from their lines, without building the squares.
//!
//! A *series* is a set of n values that add up to the magic sum. Two series *cross* if they have
//! exactly one value in common. If the order of its rows and columns is ignored, a magic square is a
//! *choice* of:
//!
//! - n disjoint series, the rows;
//! - n disjoint series that cross every row, the columns;
//! - two series that cross every row and every column, the diagonals.
//!
//! Each cell holds the value that its row and its column have in common. The rows and columns can
//! always be ordered so that the first diagonal runs from corner to corner. The second one must then
//! run between the other two corners. In a square, the diagonals meet rows i and n − 1 − i in the same
//! two columns, so those four cells are the corners of a rectangle. A choice can therefore be arranged
//! as a square exactly when the cells of its diagonals form such rectangles, apart from one shared
//! centre cell at an odd order.
//!
//! Every such choice gives the same number of squares, so a count only has to count the choices. Two
//! symmetries save more work. The *transpose* of a choice swaps its rows and columns, and its
//! *complement* replaces each value v by n² + 1 − v. A count searches only one case from each symmetric
//! pair, and gives it the *weight* 2.
//!
//! This module chooses the rows, and `columns` finds the columns and the diagonals.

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

/// The cost in steps of one choice of rows, for each series that crosses all of those rows.
const STEPS_PER_CROSSING: u64 = 10;

/// A set of values, in which bit v − 1 represents the value v.
pub(super) type Series = u32;

/// The rows, columns and diagonals of a set of squares that differ only in the order of their lines.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub rows: &'a [Series],
    pub columns: &'a [Series],
    pub diagonals: [Series; 2],
}

/// All the series of one order.
pub(super) struct Census {
    order: usize,
    series: Vec<Series>,
}

impl Census {
    /// Returns whether the solutions of a puzzle are exactly the normal squares of order 3, 4 or 5.
    pub fn covers(model: &Model) -> bool {
        model.is_eightfold()
            && model.is_normal
            && model.is_plain()
            && (3..=MAX_ORDER).contains(&model.order)
    }

    pub fn new(order: usize) -> Self {
        let mut series = Vec::new();
        let sum = normal_sum(order as u64) as u32;
        extend_series(0, order, sum, (order * order) as u32, &mut series);
        Self { order, series }
    }

    /// Returns the number of independent parts of the count.
    pub fn parts(&self) -> usize {
        self.series.len()
    }

    /// Counts the squares in which the series with index `part` is the row that contains 1. Rotations
    /// and reflections count as different.
    ///
    /// Symmetric cases are all counted in one of their parts, so only the total over all parts is
    /// meaningful.
    pub fn count(&self, part: usize, spend: &mut Spend) -> Result<u64, Error> {
        let first = self.series[part];
        if first & 1 == 0 {
            return Ok(0);
        }
        let mut search = Search::new(self, None, None);
        search.add_row(first, &self.series, &self.series, spend)?;
        let choices = search.total;
        // The number of squares for each choice. The rectangles divide the rows into pairs. The pairs
        // can be nested in any order, the two rows of each pair can be swapped, and either diagonal can
        // be the main one.
        let pairs = self.order as u64 / 2;
        let nestings: u64 = (1..=pairs).product();
        let swaps = 1_u64 << pairs;
        Ok(choices * nestings * swaps * 2)
    }

    /// Returns the pairs of rows that a choice can start with. The first row contains 1, and the second
    /// contains the smallest value that is not in the first.
    pub fn openings(&self) -> Vec<[Series; 2]> {
        let mut openings = Vec::new();
        for &first in &self.series {
            if first & 1 == 0 {
                continue;
            }
            let smallest_left = lowest(!first);
            for &second in &self.series {
                if second & first == 0 && second & smallest_left != 0 {
                    openings.push([first, second]);
                }
            }
        }
        openings
    }

    /// Calls `take` with each choice that starts with these two rows. Over all openings, it gets either
    /// a choice or its transpose, but not both.
    pub fn choices(
        &self,
        [first, second]: [Series; 2],
        spend: &mut Spend,
        mut take: impl FnMut(Choice),
    ) -> Result<(), Error> {
        let mut search = Search::new(self, Some(second), Some(&mut take));
        search.add_row(first, &self.series, &self.series, spend)
    }

    /// Returns the set of all values from 1 to n².
    fn all(&self) -> Series {
        (1 << (self.order * self.order)) - 1
    }

    /// Replaces each value v by n² + 1 − v.
    fn complement(&self, series: Series) -> Series {
        series.reverse_bits() >> (32 - self.order * self.order)
    }

    /// Returns the set that contains only n².
    fn largest(&self) -> Series {
        1 << (self.order * self.order - 1)
    }

    /// Returns how many times a choice of rows is counted: 0, 1 or 2.
    ///
    /// A choice of rows and its complement lead to the same number of squares, so only the smaller of
    /// the two is searched. They are compared first by the row that contains 1. In the complement, that
    /// row is the complement of the row that contains n². If those are equal, the sorted lists of rows
    /// are compared.
    fn weight_of_rows(&self, rows: &[Series]) -> u64 {
        let by_first_row = rows[0].cmp(&self.complement(spread(rows, self.largest())));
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

    /// Like `weight_of_rows`, for a square and its transpose. It compares the row and the column that
    /// contain the middle value, because transposing swaps these two.
    ///
    /// The two weights can be multiplied only if taking the complement does not change this comparison.
    /// At an odd order it does not: the middle value is its own complement, and a series has the same
    /// key as its complement. At an even order no value is its own complement, so both squares are
    /// searched.
    fn weight_of_column(&self, row: Series, column: Series) -> u64 {
        let key = |series: Series| series.min(self.complement(series));
        if self.order % 2 == 1 { weight(key(row).cmp(&key(column))) } else { 1 }
    }
}

/// Inserts a series into a list that is in ascending order. It replaces one of the zeros at the front.
fn insert_sorted(list: &mut [Series; MAX_ORDER], series: Series) {
    list[0] = series;
    for at in 1..MAX_ORDER {
        let lesser = list[at - 1].min(list[at]);
        list[at] = list[at - 1].max(list[at]);
        list[at - 1] = lesser;
    }
}

/// Returns how many times a case is counted, given how it compares with its symmetric twin. The smaller
/// of the two is counted for both, and a case that is its own twin is counted once.
fn weight(against_twin: Ordering) -> u64 {
    match against_twin {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

/// A search through all the choices, to count them or to list them.
///
/// In a count, one choice also represents its transpose and its complement, and its weight is the
/// number of choices that it represents. A listing visits a choice and its complement separately, but
/// still skips one of each two transposes.
struct Search<'a> {
    census: &'a Census,
    /// The second row, if only one is wanted.
    second: Option<Series>,
    /// The callback that receives each choice in a listing. It is `None` in a count.
    take: Option<&'a mut dyn FnMut(Choice)>,
    /// The total weight of the choices that have been found so far.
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

    /// Adds a row, and searches all the ways to choose the remaining rows.
    ///
    /// `disjoint` holds the series that have no value in common with the earlier rows, and so can still
    /// be rows. `cross` holds the series that cross every earlier row, and so can still be columns or
    /// diagonals.
    fn add_row(
        &mut self,
        row: Series,
        disjoint: &[Series],
        cross: &[Series],
        spend: &mut Spend,
    ) -> Result<(), Error> {
        let is_count = self.take.is_none();
        let first = self.rows.first().copied().unwrap_or(row);
        if is_count && row & self.census.largest() != 0 && first > self.census.complement(row) {
            // The complement of these rows is smaller, so it is searched instead. See `weight_of_rows`.
            return Ok(());
        }
        self.rows.push(row);
        let left = self.rows.iter().fold(self.census.all(), |left, row| left & !row);
        if self.rows.len() + 1 == self.census.order {
            // The remaining values must have the magic sum, so they are the last row. A series that
            // crosses all the other rows has one value left, so it crosses this row too.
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
            // The next row must contain one particular value, so that each set of rows is found in only
            // one order. A count takes n² first, because its row decides early whether the complement
            // is searched instead.
            let largest = left & self.census.largest();
            let pivot = if is_count && largest != 0 { largest } else { lowest(left) };
            for &next in &disjoint {
                if next & pivot != 0 && only.is_none_or(|only| only == next) {
                    self.add_row(next, &disjoint, &cross, spend)?;
                }
            }
        }
        self.rows.pop();
        Ok(())
    }

    /// Searches the columns and the diagonals for a complete set of rows.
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

/// Adds to `out` every way to extend `chosen` by `count` different values that are at most `largest`
/// and add up to `sum`.
fn extend_series(chosen: Series, count: usize, sum: u32, largest: u32, out: &mut Vec<Series>) {
    if count == 0 {
        if sum == 0 {
            out.push(chosen);
        }
        return;
    }
    for value in 1..=largest.min(sum) {
        extend_series(chosen | 1 << (value - 1), count - 1, sum - value, value - 1, out);
    }
}

/// Returns the series that are `wanted`. It avoids a branch, which the processor could not predict.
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

/// Returns whether two sets have exactly one value in common.
#[inline(always)]
fn meet_once(a: Series, b: Series) -> bool {
    let both = a & b;
    (both != 0) & (both == lowest(both))
}

/// Returns the set that contains only the smallest value of `set`.
#[inline(always)]
fn lowest(set: Series) -> Series {
    set & set.wrapping_neg()
}
