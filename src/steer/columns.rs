//! Settling the columns one by one, each with cells from the same rows of the columns after it.
//!
//! The choices shrink with every column, so those that share the most loose rows are kept for last.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Rng, Spend, Steering};
use crate::error::Error;
use crate::grid::Line;
use crate::value::Value;

/// Logarithms are kept in quarters of a bit.
const BIT: u32 = 4;

/// With 2⁴⁰ ways to choose its cells, a column is all but sure to reach its sum.
const AMPLE: u32 = 40 * BIT;

/// The logarithm of the number of choices for a cell that has `partners` to trade with.
fn choices(partners: usize) -> u32 {
    (partners.min(255) as u64 + 1).pow(BIT).ilog2()
}

impl<T: Value> Steering<T> {
    pub(super) fn settle_columns(
        &mut self,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let turns = self.turns(rng, spend)?;
        let (mut turn, mut failures) = (0, 0_usize);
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
            self.offer_later(&turns[turn..], rng);
            self.swaps.retain(|_| rng.random());
            self.trade();
        }
        Ok(true)
    }

    /// The columns in the order of their turns, which is chosen from the end.
    fn turns(&self, rng: &mut Rng, spend: &mut Spend) -> Result<Vec<usize>, Error> {
        let n = self.order;
        let mut turns: Vec<usize> = (0..n).collect();
        turns.shuffle(rng);
        let loose = self.loose_counts();
        turns.sort_by_key(|&column| loose[n + column]);

        let (mut partners, mut scores) = (vec![0; n], vec![0; n]);
        for turn in (1..n).rev() {
            for row in (0..n).filter(|&row| self.is_loose(row, turns[turn])) {
                spend(n as u64 / 8)?;
                let more = choices(partners[row] + 1) - choices(partners[row]);
                partners[row] += 1;
                let cells = scores.iter_mut().zip(&self.is_frozen[row * n..]);
                cells.for_each(|(score, &is_frozen)| *score += more * u32::from(!is_frozen));
            }
            let best = (0..turn).max_by_key(|&earlier| scores[turns[earlier]]).unwrap_or(0);
            turns[best..turn].rotate_left(1);
            if scores[turns[turn - 1]] >= AMPLE {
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
        let mut shortfall = self.shortfall(Line::Column(columns[0]));
        // The fewer the other columns, the sooner every pairing has come up.
        for _ in 0..(columns.len() - 1).min(16).pow(2) {
            if shortfall == 0 {
                break;
            }
            self.offer_later(columns, rng);
            shortfall -= self.choose(shortfall, spend)?;
            self.trade();
        }
        Ok(shortfall == 0)
    }

    /// Pairs each loose cell of the first of some columns with one in the same row of another.
    fn offer_later(&mut self, columns: &[usize], rng: &mut Rng) {
        let (n, column, later) = (self.order, columns[0], &columns[1..]);
        self.swaps.clear();
        for row in (0..n).filter(|_| !later.is_empty()) {
            if self.is_loose(row, column) {
                let (before, after) = later.split_at(rng.random_range(0..later.len()));
                let mut others = after.iter().chain(before);
                if let Some(other) = others.find(|&&other| self.is_loose(row, other)) {
                    self.offer(row * n + column, row * n + other);
                }
            }
        }
    }
}
