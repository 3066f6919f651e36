//! Picking one value from each of several hands, so that they have a given sum.

use alloc::vec::Vec;

use multiversion::multiversion;
use rand::RngExt;

use crate::search::seed::Rng;

/// The places of some cells. The value that is picked moves to the first.
pub(super) type Hand = Vec<usize>;

/// The sums that the first few hands may have on the way to the total.
#[derive(Clone, Copy)]
struct Level {
    least: usize,
    greatest: usize,
    /// Where their numbers of ways start.
    at: usize,
}

/// Room to work in.
#[derive(Clone, Default)]
pub(super) struct Picker {
    levels: Vec<Level>,
    ways: Vec<f64>,
    /// The steps since it was last asked.
    pub steps: u64,
}

impl Picker {
    /// Makes one of the picks with this total, each with the same chance. Gives the share of all
    /// picks that have it.
    pub fn pick(&mut self, cells: &mut [u16], hands: &[Hand], total: usize, rng: &mut Rng) -> f64 {
        let ways = self.count_ways(cells, hands, total);
        if ways == 0.0 {
            return 0.0;
        }
        // Going back from the total, each value is taken in proportion to the ways that it leaves.
        let (mut sum, mut ways_left, mut share) = (total, ways, ways);
        for (hand, before) in hands.iter().zip(&self.levels).rev() {
            let mut lot = rng.random::<f64>() * ways_left;
            let mut chosen = hand[0];
            for &at in hand {
                let rest = sum.checked_sub(cells[at].into());
                let rest = rest.filter(|rest| (before.least..=before.greatest).contains(rest));
                let ways = rest.map_or(0.0, |rest| self.ways[before.at + rest - before.least]);
                if ways > 0.0 {
                    (chosen, ways_left, lot) = (at, ways, lot - ways);
                    if lot < 0.0 {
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

    /// For each number of hands, counts the ways to each sum that can still reach the total.
    fn count_ways(&mut self, cells: &[u16], hands: &[Hand], total: usize) -> f64 {
        self.levels.clear();
        let mut reach = Level { least: 0, greatest: 0, at: 0 };
        self.levels.push(reach);
        for hand in hands {
            let values = || hand.iter().map(|&at| usize::from(cells[at]));
            reach.least += values().min().unwrap_or(0);
            reach.greatest += values().max().unwrap_or(0);
            self.levels.push(reach);
            self.steps += 4 * hand.len() as u64;
        }
        if !(reach.least..=reach.greatest).contains(&total) {
            return 0.0;
        }
        let mut len = 0;
        for level in &mut self.levels {
            let least = level.least.max(total.saturating_sub(reach.greatest - level.greatest));
            let greatest = level.greatest.min(total - (reach.least - level.least));
            *level = Level { least, greatest, at: len };
            len += greatest - least + 1;
        }
        self.ways.clear();
        self.ways.resize(len, 0.0);
        self.ways[0] = 1.0;
        self.steps += add_up(&mut self.ways, &self.levels, cells, hands) / 8;
        self.ways[len - 1]
    }
}

/// Adds the ways of each level to the next, shifted by each value of a hand. Gives the number of
/// additions.
#[multiversion(targets("x86_64+avx2"))]
fn add_up(ways: &mut [f64], levels: &[Level], cells: &[u16], hands: &[Hand]) -> u64 {
    let mut additions = 0;
    for (hand, pair) in hands.iter().zip(levels.windows(2)) {
        let (before, after) = (pair[0], pair[1]);
        let (done, next) = ways.split_at_mut(after.at);
        for &at in hand {
            let value = usize::from(cells[at]);
            let (first, last) = (
                after.least.max(before.least + value),
                after.greatest.min(before.greatest + value),
            );
            if first <= last {
                let sums = &mut next[first - after.least..=last - after.least];
                for (sum, more) in
                    sums.iter_mut().zip(&done[before.at + first - value - before.least..])
                {
                    *sum += more;
                }
                additions += sums.len() as u64;
            }
        }
    }
    additions
}
