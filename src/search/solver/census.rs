//! Finding all normal squares of order 3, 4 or 5 by their lines, without laying them out.
//!
//! A *series* is a set of n values with the magic sum. Up to the order of its rows and columns, a
//! square is a partition of the values into series (the rows), a second one whose series meet each
//! row once (the columns), and two series that meet every row and column once (the diagonals). Such
//! a choice can be laid out exactly when the diagonals pair off the rows and the columns alike.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::model::Model;
use super::tree::bits::Bits;
use crate::error::Error;
use crate::search::budget::Spend;
use crate::support::order::normal_sum;

const MAX_ORDER: usize = 5;

/// For order 5, there are always fewer series than this that cross one choice of rows.
const MAX_CROSSING: usize = 256;

/// The steps that a choice of rows costs, for each series that crosses it.
const STEPS_PER_CROSSING: u64 = 10;

/// A set of values: bit v − 1 stands for v.
pub(super) type Series = u32;

/// A set of the series that cross one choice of rows.
type Crossing = Bits<{ MAX_CROSSING / 64 }>;

/// The lines of some squares, which differ only in the order of their rows and columns.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub rows: &'a [Series],
    pub columns: &'a [Series],
    pub diagonals: [Series; 2],
}

/// What becomes of choices that are transposes or complements of each other.
#[derive(Clone, Copy)]
enum Twins {
    /// One stands for them all, with their number as its weight.
    Weighed,
    /// Complements come separately, and of two transposes only one.
    Listed,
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
        let mut choices = 0;
        let mut search =
            Search::new(self, Twins::Weighed, None, |_: Choice, weight| choices += weight);
        search.add_row(first, &self.series, &self.series, spend)?;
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
        let mut search =
            Search::new(self, Twins::Listed, Some(second), |choice: Choice, _| take(choice));
        search.add_row(first, &self.series, &self.series, spend)
    }

    fn all(&self) -> Series {
        (1 << (self.order * self.order)) - 1
    }

    fn complement(&self, series: Series) -> Series {
        series.reverse_bits() >> (32 - self.order * self.order)
    }

    /// Rows and their complements lead to equally many squares, so only the lesser are searched.
    fn weight_of_rows(&self, rows: &[Series]) -> u64 {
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

/// Goes through the choices, and passes each on with its weight.
struct Search<'a, F> {
    census: &'a Census,
    twins: Twins,
    /// The second row, if only one is wanted.
    second: Option<Series>,
    take: F,
    rows: Vec<Series>,
    columns: Vec<Series>,
    weight: u64,
    /// For each value, the crossing series that hold it.
    holding: Vec<Crossing>,
    /// For each crossing series, those that miss it, and those that meet it once.
    relations: Vec<(Crossing, Crossing)>,
}

impl<'a, F: FnMut(Choice, u64)> Search<'a, F> {
    fn new(census: &'a Census, twins: Twins, second: Option<Series>, take: F) -> Self {
        let (rows, columns, holding, relations) = Default::default();
        Self { census, twins, second, take, rows, columns, weight: 0, holding, relations }
    }

    /// Adds a row, and goes on with the series that are `disjoint` from all rows or `cross` them.
    fn add_row(
        &mut self,
        row: Series,
        disjoint: &[Series],
        cross: &[Series],
        spend: &mut Spend,
    ) -> Result<(), Error> {
        self.rows.push(row);
        let left = self.rows.iter().fold(self.census.all(), |left, row| left & !row);
        let cross = keep(cross, |series| meet_once(series, row));
        if self.rows.len() + 1 == self.census.order {
            // What is left is the last row, and whatever crosses the others crosses it too.
            self.rows.push(left);
            let weight = match self.twins {
                Twins::Weighed => self.census.weight_of_rows(&self.rows),
                Twins::Listed => 1,
            };
            if weight > 0 {
                spend(STEPS_PER_CROSSING * cross.len() as u64)?;
                self.add_columns(&cross, weight);
            }
            self.rows.pop();
        } else {
            let disjoint = keep(disjoint, |series| series & row == 0);
            let only = self.second.take();
            // The next row is the one through the least value left, so each partition comes once.
            for &next in &disjoint {
                if next & lowest(left) != 0 && only.is_none_or(|only| only == next) {
                    self.add_row(next, &disjoint, &cross, spend)?;
                }
            }
        }
        self.rows.pop();
        Ok(())
    }

    fn add_columns(&mut self, cross: &[Series], weight_of_rows: u64) {
        assert!(cross.len() <= MAX_CROSSING);
        self.holding.clear();
        self.holding.resize(Series::BITS as usize, Crossing::EMPTY);
        for (index, &series) in cross.iter().enumerate() {
            for value in values(series) {
                self.holding[value].toggle(index);
            }
        }
        let all = Crossing::below(cross.len());
        self.relations.clear();
        for &series in cross {
            // The series that share at least one value with this one, and at least two.
            let mut once = Crossing::EMPTY;
            let mut twice = Crossing::EMPTY;
            for value in values(series) {
                twice = twice | (once & self.holding[value]);
                once = once | self.holding[value];
            }
            self.relations.push((all & !once, once & !twice));
        }

        let (census, middle) = (self.census, self.census.order.pow(2) / 2);
        let row = self.rows.iter().copied().find(|row| row >> middle & 1 == 1).unwrap_or(0);
        for index in self.holding[middle].iter() {
            self.weight = match self.twins {
                Twins::Weighed => weight_of_rows * census.weight_of_column(row, cross[index]),
                Twins::Listed => (row < cross[index]).into(),
            };
            if self.weight > 0 {
                self.add_column(cross, index, census.all(), all, all);
            }
        }
    }

    fn add_column(
        &mut self,
        cross: &[Series],
        index: usize,
        left: Series,
        disjoint: Crossing,
        diagonals: Crossing,
    ) {
        let (misses, meets_once) = self.relations[index];
        let left = left & !cross[index];
        let disjoint = disjoint & misses;
        let diagonals = diagonals & meets_once;
        self.columns.push(cross[index]);
        if self.columns.len() + 1 == self.rows.len() {
            self.columns.push(left);
            self.add_diagonals(cross, diagonals);
            self.columns.pop();
        } else {
            for next in (disjoint & self.holding[left.trailing_zeros() as usize]).iter() {
                self.add_column(cross, next, left, disjoint, diagonals);
            }
        }
        self.columns.pop();
    }

    fn add_diagonals(&mut self, cross: &[Series], mut diagonals: Crossing) {
        let (rows, columns) = (&self.rows[..], &self.columns[..]);
        for first in diagonals.iter() {
            diagonals.toggle(first);
            // The diagonals share the centre at an odd order, and nothing at an even one.
            let (misses, meets_once) = self.relations[first];
            let others = diagonals & if rows.len() % 2 == 1 { meets_once } else { misses };
            for other in others.iter() {
                if self.form_rectangles(rows, cross[first] ^ cross[other]) {
                    (self.take)(
                        Choice { rows, columns, diagonals: [cross[first], cross[other]] },
                        self.weight,
                    );
                }
            }
        }
    }

    /// Whether the cells of two diagonals, without the centre, fall into rectangles of four.
    fn form_rectangles(&self, rows: &[Series], cells: Series) -> bool {
        let spread = |lines: &[Series], cells: Series| {
            lines.iter().fold(0, |all, &line| all | if line & cells != 0 { line } else { 0 })
        };
        // With at most five rows, one rectangle leaves room for nothing but another.
        let corners = cells & spread(&self.columns, cells & spread(rows, lowest(cells)));
        cells & spread(rows, corners) == corners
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

fn meet_once(a: Series, b: Series) -> bool {
    let both = a & b;
    (both != 0) & (both == lowest(both))
}

fn lowest(set: Series) -> Series {
    set & set.wrapping_neg()
}

fn values(mut series: Series) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let value = (series != 0).then(|| series.trailing_zeros() as usize)?;
        series &= series - 1;
        Some(value)
    })
}
