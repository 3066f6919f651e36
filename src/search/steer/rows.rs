//! Settling the rows, by trades between two at a time.
//!
//! What one row gains, the other loses, so the errors of all rows always add up to zero. Each exact
//! trade corrects one row. The last two wrong rows have opposite errors, so one trade corrects both.

use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::square::{PATIENCE, Steering};
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

impl Steering {
    pub(super) fn settle_rows(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<bool, Error> {
        let n = self.order;
        let mut shortfalls = Vec::with_capacity(n);
        for row in 0..n {
            spend(n as u64 / 4)?;
            shortfalls.push(self.shortfall(Line::Row(row)));
        }
        let mut wrong = Vec::with_capacity(n);
        let mut fewest = usize::MAX;
        let mut failures = 0;
        while failures < PATIENCE * n {
            wrong.clear();
            for (row, &shortfall) in shortfalls.iter().enumerate() {
                if shortfall != 0 {
                    wrong.push(row);
                }
            }
            if wrong.len() < 2 {
                return Ok(wrong.is_empty());
            }
            failures = if wrong.len() < fewest { 0 } else { failures + 1 };
            fewest = fewest.min(wrong.len());

            // Prefer a partner with an error of the opposite sign, so that the errors cancel. After
            // every second failure take any row, which moves the error to a row with different cells to
            // offer.
            let row = wrong[rng.random_range(0..wrong.len())];
            let partner = match opposite_row(row, &wrong, &shortfalls, rng) {
                Some(partner) if failures % 2 == 0 => partner,
                _ => (row + rng.random_range(1..n)) % n,
            };
            self.offer_rows(row, partner, rng);
            let ours = shortfalls[row];
            let theirs = shortfalls[partner];
            let gain = self.choose(ours, spend)?;
            let is_no_worse =
                (ours - gain).abs() + (theirs + gain).abs() <= ours.abs() + theirs.abs();
            if gain == ours || (theirs != 0 && is_no_worse) {
                self.trade();
                shortfalls[row] -= gain;
                shortfalls[partner] += gain;
            }
        }
        Ok(false)
    }

    /// Pairs the loose cells of two rows at random.
    fn offer_rows(&mut self, row: usize, partner: usize, rng: &mut Rng) {
        let ours = self.shuffled_loose_cells(row, rng);
        let theirs = self.shuffled_loose_cells(partner, rng);
        self.swaps.clear();
        for index in 0..ours.len().min(theirs.len()) {
            self.offer(ours[index], theirs[index]);
        }
    }

    fn shuffled_loose_cells(&self, row: usize, rng: &mut Rng) -> Vec<usize> {
        let n = self.order;
        let mut cells = Vec::with_capacity(n);
        for at in row * n..(row + 1) * n {
            if !self.is_frozen[at] {
                cells.push(at);
            }
        }
        cells.shuffle(rng);
        cells
    }
}

/// Returns a wrong row whose error has the opposite sign to that of `row`. The search starts at a
/// random index.
fn opposite_row(row: usize, wrong: &[usize], shortfalls: &[i64], rng: &mut Rng) -> Option<usize> {
    let start = rng.random_range(0..wrong.len());
    for index in start..start + wrong.len() {
        let other = wrong[index % wrong.len()];
        if shortfalls[other].signum() == -shortfalls[row].signum() {
            return Some(other);
        }
    }
    None
}
