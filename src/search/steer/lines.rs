//! Settling single lines, with cells from anywhere in the square.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;

use super::square::{PATIENCE, Steering};
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

/// If a line has at most this many loose cells, its swaps give too few different sums to rely on.
const FEW: usize = 20;

/// Comparing this many cells with a value costs one step.
const CELLS_PER_STEP: u64 = 8;

impl Steering {
    /// Settles the *tight* lines, which have far fewer loose cells than most. The line with the fewest
    /// goes first. Such lines have few choices, so they are settled while most other cells can still
    /// move.
    pub(super) fn settle_tight_lines(
        &mut self,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let n = self.order;
        let mut loose = self.loose_counts(spend)?;
        let most = (positive_median(&loose, n) / 2).min(FEW);
        while let Some(index) = tightest(&loose, most) {
            let line = if index < n { Line::Row(index) } else { Line::Column(index - n) };
            for at in line.offsets(n) {
                if !self.is_frozen[at] {
                    loose[at / n] -= 1;
                    loose[n + at % n] -= 1;
                }
            }
            if !self.settle_alone(line, rng, spend)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Freezes a line, and settles it with cells from anywhere.
    pub(super) fn settle_alone(
        &mut self,
        line: Line,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let n = self.order;
        spend(2 * n as u64)?;
        let mut ours = Vec::new();
        for at in line.offsets(n) {
            if !self.is_frozen[at] {
                self.is_frozen[at] = true;
                ours.push(at);
            }
        }
        let mut shortfall = self.shortfall(line);
        for _ in 0..PATIENCE * FEW.min(n) {
            if shortfall == 0 {
                break;
            }
            // Each cell trades with a different row, so no two swaps share a cell.
            self.swaps.clear();
            let first_row = rng.random_range(0..n);
            for (index, &at) in ours.iter().enumerate() {
                let theirs = (first_row + index) % n * n + rng.random_range(0..n);
                if !self.is_frozen[theirs] {
                    self.offer(at, theirs);
                }
            }
            shortfall -= self.choose(shortfall, spend)?;
            self.trade();

            // A few swaps rarely give the exact sum, so look for the one value that would give it.
            if shortfall != 0 && (1..=FEW).contains(&ours.len()) {
                spend(self.cells.len() as u64 / CELLS_PER_STEP)?;
                let at = ours[rng.random_range(0..ours.len())];
                if let Some(theirs) = self.loose_cell_with(self.value(at) + shortfall) {
                    self.cells.swap(at, theirs);
                    shortfall = 0;
                }
            }
        }
        Ok(shortfall == 0)
    }

    fn loose_cell_with(&self, value: i64) -> Option<usize> {
        (0..self.cells.len()).find(|&at| self.value(at) == value && !self.is_frozen[at])
    }
}

/// Returns the upper median of the counts that are not 0, or 0 if there are none. No count may be above
/// `largest`.
fn positive_median(counts: &[usize], largest: usize) -> usize {
    let mut frequency = vec![0; largest + 1];
    for &count in counts {
        frequency[count] += 1;
    }
    let mut below = (counts.len() - frequency[0]) / 2;
    for (count, &times) in frequency.iter().enumerate() {
        if count > 0 {
            if below < times {
                return count;
            }
            below -= times;
        }
    }
    0
}

/// Returns the first line with the fewest loose cells, among the lines that have 1 to `most` of them.
fn tightest(loose: &[usize], most: usize) -> Option<usize> {
    let mut tightest = None;
    let mut fewest = most + 1;
    for (line, &count) in loose.iter().enumerate() {
        if 0 < count && count < fewest {
            tightest = Some(line);
            fewest = count;
        }
    }
    tightest
}
