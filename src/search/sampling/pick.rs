//! Picking one value from each of several groups of cells, so that the values have a given sum.
//!
//! The groups are called *hands*, as in a card game. Dynamic programming counts, for each k, the ways
//! to reach each sum with the first k hands. The values are then chosen backwards from the last hand.
//! Each value is chosen with a probability in proportion to the number of ways in which the earlier
//! hands can complete the sum. This makes all picks with the right sum equally likely.

use alloc::vec::Vec;

use multiversion::multiversion;
use rand::RngExt;

use crate::search::seed::Rng;

/// The indices of some cells. The value that is picked is moved to the first of them.
pub(super) type Hand = Vec<usize>;

/// The range of sums of the first few hands from which the total can still be reached.
#[derive(Clone, Copy)]
struct Level {
    smallest: usize,
    largest: usize,
    /// The index in [`Picker::ways`] of the count for the smallest sum.
    at: usize,
}

/// Makes picks, and reuses its buffers between them.
#[derive(Clone, Default)]
pub(super) struct Picker {
    levels: Vec<Level>,
    /// The number of ways to reach each sum of each level.
    ways: Vec<f64>,
    /// The steps spent since the caller last reset this field.
    pub steps: u64,
}

impl Picker {
    /// Makes a random pick that has this total. All such picks are equally likely. Returns the fraction
    /// of all picks that have the total, which is 0 if there are none.
    pub fn pick(&mut self, cells: &mut [u16], hands: &[Hand], total: usize, rng: &mut Rng) -> f64 {
        let ways = self.count_ways(cells, hands, total);
        if ways == 0.0 {
            return 0.0;
        }
        let mut sum = total;
        let mut ways_left = ways;
        let mut share = ways;
        for (hand, before) in hands.iter().zip(&self.levels).rev() {
            let mut draw = rng.random::<f64>() * ways_left;
            let mut chosen = hand[0];
            for &at in hand {
                let Some(rest) = sum.checked_sub(cells[at].into()) else { continue };
                if !(before.smallest..=before.largest).contains(&rest) {
                    continue;
                }
                let ways = self.ways[before.at + rest - before.smallest];
                if ways > 0.0 {
                    chosen = at;
                    ways_left = ways;
                    draw -= ways;
                    if draw < 0.0 {
                        break;
                    }
                }
            }
            sum -= usize::from(cells[chosen]);
            cells.swap(hand[0], chosen);
            share /= hand.len() as f64;
        }
        share
    }

    /// For each number of hands, counts the ways to reach each sum that can still lead to the total.
    /// Returns the number of ways to reach the total with all hands.
    fn count_ways(&mut self, cells: &[u16], hands: &[Hand], total: usize) -> f64 {
        self.levels.clear();
        let mut reach = Level { smallest: 0, largest: 0, at: 0 };
        self.levels.push(reach);
        for hand in hands {
            let values = || hand.iter().map(|&at| usize::from(cells[at]));
            reach.smallest += values().min().unwrap_or(0);
            reach.largest += values().max().unwrap_or(0);
            self.levels.push(reach);
            self.steps += 4 * hand.len() as u64;
        }
        if !(reach.smallest..=reach.largest).contains(&total) {
            return 0.0;
        }
        // Narrow each level to the sums that the later hands can bring to the total.
        let mut len = 0;
        for level in &mut self.levels {
            let smallest = level.smallest.max(total.saturating_sub(reach.largest - level.largest));
            let largest = level.largest.min(total - (reach.smallest - level.smallest));
            *level = Level { smallest, largest, at: len };
            len += largest - smallest + 1;
        }
        self.ways.clear();
        self.ways.resize(len, 0.0);
        self.ways[0] = 1.0;
        self.steps += add_up(&mut self.ways, &self.levels, cells, hands) / 8;
        self.ways[len - 1]
    }
}

/// Fills in the counts of each level from the level before it: each value of a hand adds a copy of the
/// earlier counts, shifted by that value. Returns the number of additions.
#[multiversion(targets("x86_64+avx2"))]
fn add_up(ways: &mut [f64], levels: &[Level], cells: &[u16], hands: &[Hand]) -> u64 {
    let mut additions = 0;
    for (hand, pair) in hands.iter().zip(levels.windows(2)) {
        let (before, after) = (pair[0], pair[1]);
        let (done, next) = ways.split_at_mut(after.at);
        for &at in hand {
            let value = usize::from(cells[at]);
            let first = after.smallest.max(before.smallest + value);
            let last = after.largest.min(before.largest + value);
            if first <= last {
                let sums = &mut next[first - after.smallest..=last - after.smallest];
                for (sum, more) in
                    sums.iter_mut().zip(&done[before.at + first - value - before.smallest..])
                {
                    *sum += more;
                }
                additions += sums.len() as u64;
            }
        }
    }
    additions
}
