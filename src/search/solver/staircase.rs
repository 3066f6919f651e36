//! Choosing the blanks of a large puzzle so that its solution is unique, without any search.
//!
//! Suppose that a puzzle has one solution, and one more cell is blanked. If that cell can be deduced
//! while all the other blanks are still open, then the new puzzle has one solution too. So the blanks are
//! chosen in the reverse of an order in which they can be deduced.
//!
//! Each step takes a row and a column that have no blanks yet, and adds three:
//!
//! ```text
//!            old column   new column
//! old row                     b
//! new row        a            c
//! ```
//!
//! `c` is deduced first: the step is accepted only if just one missing number lets both its row and its
//! column be finished with another missing number. Then `a` is the last blank of its row, and `b` is the
//! last of its column. Each diagonal is kept full until the end, when it gets one blank. That makes
//! 1 + 3(n − 1) + 2 = 3n blanks.

use alloc::vec::Vec;

use rand::RngExt;

use crate::error::Error;
use crate::grid::Grid;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// How many random choices one step gets before the attempt fails.
const TRIES_PER_STEP: usize = 64;

type Place = (usize, usize);

/// Returns the largest number of blanks that a staircase can have.
pub(super) fn max_blanks(order: usize) -> usize {
    3 * order
}

/// Returns `count` cells to blank, or `None` if this attempt got stuck. The puzzle must have the numbers
/// of `solution` as its whole list, which also fixes its sum. The order is at least 3.
pub(super) fn blanks(
    solution: &Grid<i64>,
    count: usize,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Place>>, Error> {
    let n = solution.order();
    let mut staircase = Staircase {
        solution,
        rows: (0..n).collect(),
        columns: (0..n).collect(),
        steps: 0,
        blanks: Vec::new(),
        missing: Vec::new(),
    };
    while staircase.steps < n && staircase.blanks.len() < count {
        if !staircase.add_step(rng, meter)? {
            return Ok(None);
        }
    }
    let mut blanks = staircase.blanks;
    // Add one blank on each diagonal. Avoid the centre, because it is on both.
    let mut random_row = || (n.div_ceil(2) + rng.random_range(0..n - 1)) % n;
    let main = random_row();
    let anti = random_row();
    blanks.extend([(main, main), (anti, n - 1 - anti)]);
    blanks.truncate(count);
    Ok(Some(blanks))
}

struct Staircase<'a> {
    solution: &'a Grid<i64>,
    /// The first `steps` rows and columns in these lists have blanks.
    rows: Vec<usize>,
    columns: Vec<usize>,
    steps: usize,
    blanks: Vec<Place>,
    /// The numbers of the blanks, in ascending order.
    missing: Vec<i128>,
}

impl Staircase<'_> {
    /// Returns whether it found a step to add.
    fn add_step(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<bool, Error> {
        let n = self.solution.order();
        let step = self.steps;
        for _ in 0..TRIES_PER_STEP {
            meter.spend(self.blanks.len() as u64)?;
            self.rows.swap(step, rng.random_range(step..n));
            self.columns.swap(step, rng.random_range(step..n));
            let (row, column) = (self.rows[step], self.columns[step]);
            let mut places = Vec::new();
            if step > 0 {
                places.push((row, self.columns[rng.random_range(0..step)]));
                places.push((self.rows[rng.random_range(0..step)], column));
            }
            places.push((row, column));
            let is_on_diagonal = |&(row, column): &Place| row == column || row + column == n - 1;
            let values: Vec<i128> =
                places.iter().map(|&place| self.solution[place].into()).collect();
            if !places.iter().any(is_on_diagonal) && self.is_deducible(&values) {
                self.blanks.extend(places);
                self.missing.extend(values);
                self.missing.sort_unstable();
                self.steps += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether the corner of a step, `c` in the diagram above, can hold only its true value.
    ///
    /// `values` holds the true values of `a`, `b` and `c`. The clues fix the sums a + c and b + c. So
    /// another missing number could be in the corner only if the numbers that `a` and `b` would then
    /// need are missing too. The first step has a single blank, which can always be deduced.
    fn is_deducible(&self, values: &[i128]) -> bool {
        let &[in_row, in_column, corner] = values else { return true };
        let is_missing =
            |value| self.missing.binary_search(&value).is_ok() || values.contains(&value);
        let is_rival = |&other: &i128| {
            other != corner
                && is_missing(in_row + corner - other)
                && is_missing(in_column + corner - other)
        };
        !self.missing.iter().chain(values).any(is_rival)
    }
}
