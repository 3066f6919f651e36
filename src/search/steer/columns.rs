//! Settling the columns one by one, each with cells from the same rows of the columns after it.
//!
//! The choices shrink with every column, so those that share the most loose rows are kept for last.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::square::Steering;
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

/// Logarithms are kept in quarters of a bit.
const BIT: u32 = 4;

/// With 2⁴⁰ ways to choose its cells, a column is all but sure to reach its sum.
const AMPLE: u32 = 40 * BIT;

/// More partners than this for one cell count as no better.
const MOST_PARTNERS: usize = 255;

/// A column is given as many trades as the square of the number of later columns, up to this many.
const MOST_LATER: usize = 16;

/// A step passes over this many frozen cells of a row.
const SKIPS_PER_STEP: usize = 12;

/// The logarithm of the number of choices for a cell that has `partners` to trade with.
fn log_choices(partners: usize) -> u32 {
    (partners.min(MOST_PARTNERS) as u64 + 1).pow(BIT).ilog2()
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
            // Unsettle the column before, and now and then one further back.
            turn = turn.saturating_sub(1 + failures.trailing_zeros() as usize);
            self.offer_later(&turns[turn..], rng, spend)?;
            self.swaps.retain(|_| rng.random());
            self.trade();
        }
        Ok(true)
    }

    /// The columns in the order of their turns, which is chosen from the end.
    fn turns(&self, rng: &mut Rng, spend: &mut Spend) -> Result<Vec<usize>, Error> {
        let n = self.order;
        let mut shuffled: Vec<usize> = (0..n).collect();
        shuffled.shuffle(rng);
        // The fewest loose cells go first, and ties keep their shuffled order.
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

        // For each row, its loose cells in the columns placed so far. For each column, the
        // logarithm of the number of ways to trade with those.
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

    /// Settles the first of some columns with cells from the others.
    fn settle_column(
        &mut self,
        columns: &[usize],
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        spend(self.order as u64 / 2)?;
        let mut shortfall = self.shortfall(Line::Column(columns[0]));
        // The fewer the other columns, the sooner every pairing has come up.
        for _ in 0..(columns.len() - 1).min(MOST_LATER).pow(2) {
            if shortfall == 0 {
                break;
            }
            self.offer_later(columns, rng, spend)?;
            shortfall -= self.choose(shortfall, spend)?;
            self.trade();
        }
        Ok(shortfall == 0)
    }

    /// Pairs each loose cell of the first of some columns with one in the same row of another.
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

    /// The first of some columns that is loose in a row. Those before it are added to `skipped`.
    fn first_loose(&self, row: usize, columns: &[usize], skipped: &mut usize) -> Option<usize> {
        let found = columns.iter().position(|&column| self.is_loose(row, column));
        *skipped += found.unwrap_or(columns.len());
        found.map(|index| columns[index])
    }
}
