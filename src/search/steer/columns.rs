//! Settling the columns one at a time. Each column swaps cells, within rows, with the columns after it.
//!
//! Each column has fewer columns to trade with than the one before. Two columns can only trade in rows
//! where both have a loose cell, so the columns that share the most such rows are settled last.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::square::Steering;
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

/// Base-2 logarithms are stored as integers, in quarters of a bit. This is the value of one whole bit.
const BIT: u32 = 4;

/// With 2⁴⁰ ways to choose its cells, a column is almost certain to reach its sum.
const AMPLE: u32 = 40 * BIT;

/// Above this number of possible swaps for one cell, more swaps do not improve a column's score.
const MAX_PARTNERS: usize = 255;

/// With k later columns, a column may try k² trades. This is the limit on k.
const MAX_LATER_COLUMNS: usize = 16;

/// Skipping this many frozen cells of a row costs one step.
const SKIPS_PER_STEP: usize = 12;

/// Returns the logarithm of the number of choices for a cell that can stay, or swap with one of
/// `partners` other cells.
fn log_choices(partners: usize) -> u32 {
    (partners.min(MAX_PARTNERS) as u64 + 1).pow(BIT).ilog2()
}

impl Steering {
    pub(super) fn settle_columns(
        &mut self,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let turns = self.turns(rng, spend)?;
        let mut turn = 0;
        let mut failures = 0_usize;
        while turn < turns.len() {
            if self.settle_column(&turns[turn..], rng, spend)? {
                turn += 1;
                continue;
            }
            failures += 1;
            if failures > self.order.pow(2) / 4 {
                return Ok(false);
            }
            // Go back one column, or sometimes further, and make random swaps in it. The later columns
            // then have different cells to work with.
            turn = turn.saturating_sub(1 + failures.trailing_zeros() as usize);
            self.offer_later(&turns[turn..], rng, spend)?;
            self.swaps.retain(|_| rng.random());
            self.trade();
        }
        Ok(true)
    }

    /// Returns the columns in the order in which to settle them.
    ///
    /// The order is chosen backwards from the last column. Each position gets the column that has the
    /// most ways to trade with the columns after it, until a column has [`AMPLE`] ways.
    fn turns(&self, rng: &mut Rng, spend: &mut Spend) -> Result<Vec<usize>, Error> {
        let n = self.order;
        let mut shuffled: Vec<usize> = (0..n).collect();
        shuffled.shuffle(rng);
        // Start with the columns that have the fewest loose cells. Ties keep their shuffled order.
        let loose = self.loose_counts(spend)?;
        let mut ranked: Vec<(i64, usize)> = Vec::with_capacity(n);
        for (index, &column) in shuffled.iter().enumerate() {
            ranked.push((loose[n + column] as i64, index));
        }
        ranked.sort_unstable();
        let mut turns = Vec::with_capacity(n);
        for &(_, index) in &ranked {
            turns.push(shuffled[index]);
        }

        // `partners` has, for each row, the number of its loose cells in the columns placed so far.
        // `scores` has, for each column, the logarithm of the number of ways to trade with those cells.
        let mut partners = vec![0; n];
        let mut scores = vec![0; n];
        for turn in (1..n).rev() {
            for (row, partners) in partners.iter_mut().enumerate() {
                if !self.is_loose(row, turns[turn]) {
                    continue;
                }
                spend(n as u64 / 8)?;
                let more = log_choices(*partners + 1) - log_choices(*partners);
                *partners += 1;
                for (score, &is_frozen) in scores.iter_mut().zip(&self.is_frozen[row * n..]) {
                    *score += more * u32::from(!is_frozen);
                }
            }
            spend(n as u64 / 2)?;
            let mut best = 0;
            for earlier in 1..turn {
                if scores[turns[earlier]] >= scores[turns[best]] {
                    best = earlier;
                }
            }
            let column = turns.remove(best);
            turns.insert(turn - 1, column);
            if scores[column] >= AMPLE {
                break;
            }
        }
        Ok(turns)
    }

    /// Settles `columns[0]` with cells from the other columns. Returns whether it succeeded.
    fn settle_column(
        &mut self,
        columns: &[usize],
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        spend(self.order as u64 / 2)?;
        let mut shortfall = self.shortfall(Line::Column(columns[0]));
        // With few other columns there are few ways to pair the cells, so more tries would only repeat
        // them.
        for _ in 0..(columns.len() - 1).min(MAX_LATER_COLUMNS).pow(2) {
            if shortfall == 0 {
                break;
            }
            self.offer_later(columns, rng, spend)?;
            shortfall -= self.choose(shortfall, spend)?;
            self.trade();
        }
        Ok(shortfall == 0)
    }

    /// Offers to swap each loose cell of `columns[0]` with a loose cell in the same row of one of the
    /// other columns.
    fn offer_later(
        &mut self,
        columns: &[usize],
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<(), Error> {
        let n = self.order;
        let column = columns[0];
        let later = &columns[1..];
        self.swaps.clear();
        if later.is_empty() {
            return Ok(());
        }
        let mut skipped = 0;
        for row in 0..n {
            if !self.is_loose(row, column) {
                continue;
            }
            let (before, after) = later.split_at(rng.random_range(0..later.len()));
            let other = self.first_loose(row, after, &mut skipped);
            if let Some(other) = other.or_else(|| self.first_loose(row, before, &mut skipped)) {
                self.offer(row * n + column, row * n + other);
            }
        }
        spend((skipped / SKIPS_PER_STEP) as u64)
    }

    /// Returns the first of the columns whose cell in `row` is loose. Adds the number of columns before
    /// it to `skipped`.
    fn first_loose(&self, row: usize, columns: &[usize], skipped: &mut usize) -> Option<usize> {
        let found = columns.iter().position(|&column| self.is_loose(row, column));
        *skipped += found.unwrap_or(columns.len());
        found.map(|index| columns[index])
    }
}
