//! Trades entries between lines until all have the same sums.
//!
//! The unfinished lines form a *pool*. One line of the pool chooses, at each position, the entry of any
//! line in the pool, so that its sums become right. It swaps those entries in, and leaves the pool. The
//! swaps do not change the total of all lines, so the last line is right automatically.
//!
//! A small pool offers few choices. When it *stalls*, which means that too many attempts have failed,
//! some finished lines are put back into it.

use alloc::vec::Vec;
use core::iter;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::pick::Picker;
use super::sums::{Moments, Spread, Sums};
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// A pool with ample choice has stalled after this many times the expected number of attempts.
const PATIENCE: f64 = 30.0;

/// A stalled pool is refilled until it has about this many ways to finish a line.
const WAYS_AFTER_REFILL: f64 = 2.0;

/// A pool that can finish a line in about this many ways has ample choice.
const AMPLE_WAYS: f64 = 4.0;

/// One refill in this many adds an extra line. This helps when the pool has no solution other than the
/// one that was already tried.
const LARGER_REFILL: u32 = 16;

/// The search gives up after this many stalls, because the arrangement may have no solution at all.
const MAX_STALLS: u32 = 20_000;

/// A value in a line, and what it adds to the sums of that line.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: i64,
    pub sums: Sums,
    /// Whether it must stay in its line.
    pub is_pinned: bool,
}

/// Where an entry may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    /// To any position. Pinned entries come first in their lines.
    Anywhere,
    /// Only to its own position in another line, which keeps the sums of the crossing lines.
    KeepPosition,
}

/// Returns the sums that each line must have: the total of all entries, divided by the number of lines.
pub(super) fn fair_share(lines: &[Vec<Entry>]) -> Sums {
    let mut total = Sums::default();
    for entry in lines.iter().flatten() {
        total += entry.sums;
    }
    total.share(lines.len())
}

pub(super) fn transpose(lines: &[Vec<Entry>]) -> Vec<Vec<Entry>> {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

/// Trades entries until every line has its [`fair_share`], and returns whether that succeeded. The
/// lines keep their order.
pub(super) fn balance(
    lines: &mut [Vec<Entry>],
    moves: Moves,
    picker: &mut Picker,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<bool, Error> {
    let target = fair_share(lines);
    let chances = Chances::new(lines, moves);
    let is_roomy = |&size: &usize| chances.ways(size) >= WAYS_AFTER_REFILL;
    let roomy_pool = (3..lines.len()).find(is_roomy).unwrap_or(lines.len());
    let mut pool: Vec<usize> = (0..lines.len()).collect();
    let mut finished = Vec::new();
    let mut failures = 0_u32;
    let mut stalls = 0;
    while pool.len() > 1 && stalls < MAX_STALLS {
        if moves == Moves::Anywhere {
            for &line in &pool {
                let pinned = lines[line].iter().take_while(|entry| entry.is_pinned).count();
                lines[line][pinned..].shuffle(rng);
            }
        }
        let at = rng.random_range(0..pool.len());
        offer_trades(lines, &pool, pool[at], picker);
        if picker.attempt(target, rng, meter)? {
            make_trades(lines, &pool, pool[at], picker);
            finished.push(pool.swap_remove(at));
            failures = 0;
            continue;
        }
        failures += 1;
        if f64::from(failures) >= chances.patience(pool.len()) {
            let extra = usize::from(rng.random_ratio(1, LARGER_REFILL));
            let size = roomy_pool.max(pool.len() + 1) + extra;
            while pool.len() < size.min(lines.len()) {
                pool.push(finished.swap_remove(rng.random_range(0..finished.len())));
            }
            failures = 0;
            stalls += 1;
        }
    }
    Ok(pool.len() == 1)
}

/// Estimates of what a pool of some size can do.
struct Chances {
    moves: Moves,
    /// The number of entries in a line that are not pinned.
    positions: usize,
    /// One random line in this many has the right sums.
    odds: f64,
}

impl Chances {
    fn new(lines: &[Vec<Entry>], moves: Moves) -> Self {
        let mut moments = Moments::default();
        let mut loose = 0;
        for entry in lines.iter().flatten().filter(|entry| !entry.is_pinned) {
            moments.include(entry.sums);
            loose += 1;
        }
        let positions = loose / lines.len();
        let mut spread = Spread::POINT;
        spread.add(moments.spread(), positions as f64);
        Self { moves, positions, odds: (spread.odds_squared() as u128).isqrt() as f64 }
    }

    /// The number of candidate lines that one attempt chooses from.
    fn picks(&self, size: usize) -> f64 {
        iter::repeat_n(size as f64, self.positions).product()
    }

    /// The expected number of ways to finish a line, over all attempts.
    fn ways(&self, size: usize) -> f64 {
        let entries = size * self.positions;
        let lines: f64 = match self.moves {
            Moves::Anywhere => {
                (0..self.positions).map(|i| (entries - i) as f64 / (i + 1) as f64).product()
            }
            Moves::KeepPosition => self.picks(size),
        };
        lines / self.odds
    }

    /// The number of consecutive failures after which the pool has stalled.
    fn patience(&self, size: usize) -> f64 {
        let attempts_per_hit = self.odds / self.picks(size);
        let ways = self.ways(size);
        if ways >= AMPLE_WAYS {
            PATIENCE * attempts_per_hit.max(1.0)
        } else {
            // This is enough to try most candidate lines once. In a pool of two, a candidate and the
            // entries that it leaves are the same split, so half as many attempts are needed.
            attempts_per_hit * ways / size as f64
        }
    }
}

/// Whether `line` can take the entry at position `at` of the line `other`. It can always keep its own.
#[inline]
fn can_take(lines: &[Vec<Entry>], line: usize, other: usize, at: usize) -> bool {
    line == other || !(lines[line][at].is_pinned || lines[other][at].is_pinned)
}

fn offer_trades(lines: &[Vec<Entry>], pool: &[usize], line: usize, picker: &mut Picker) {
    picker.start(lines[line].len());
    for &other in pool {
        for (at, entry) in lines[other].iter().enumerate() {
            if can_take(lines, line, other, at) {
                picker.offer(at, entry.sums);
            }
        }
    }
}

fn make_trades(lines: &mut [Vec<Entry>], pool: &[usize], line: usize, picker: &Picker) {
    for at in 0..lines[line].len() {
        let mut offered = pool.iter().filter(|&&other| can_take(lines, line, other, at));
        if let Some(&other) = offered.nth(picker.picked(at)) {
            let taken = lines[other][at];
            lines[other][at] = lines[line][at];
            lines[line][at] = taken;
        }
    }
}
