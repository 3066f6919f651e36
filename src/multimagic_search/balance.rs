//! Trades entries between lines until all have the same sums.
//!
//! The unfinished lines form a pool. One of them takes, at each position, the entry of any line in
//! the pool, so that its sums come right, and leaves. The last line is right by itself. A small pool
//! offers little choice, so when it stalls some finished lines return to it.

use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::pick::Picker;
use super::sums::{Moments, Spread, Sums};
use crate::error::Error;
use crate::solve::budget::Meter;
use crate::steer::Rng;

/// Failures in a row before a pool with ample choice counts as stalled.
const PATIENCE: u32 = 30;

/// One refill in this many takes a line more, which leads out of pools with no other solution.
const LARGER_REFILL: u32 = 16;

/// Stalls before an arrangement is given up, since it may have no solution at all.
const MOST_STALLS: u32 = 100_000;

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
    Anywhere,
    /// Only to its own position in another line, which keeps the sums of the crossing lines.
    KeepPosition,
}

/// The sums of each line, once they are all the same.
pub(super) fn fair_share(lines: &[Vec<Entry>]) -> Sums {
    let mut total = Sums::default();
    for entry in lines.iter().flatten() {
        total += entry.sums;
    }
    let count = lines.len() as i64;
    Sums { first: total.first / count, second: total.second / count }
}

pub(super) fn transpose(lines: &[Vec<Entry>]) -> Vec<Vec<Entry>> {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at]).collect()).collect()
}

/// Gives every line its fair share, and says whether that worked. The lines keep their order.
pub(super) fn balance(
    lines: &mut [Vec<Entry>],
    moves: Moves,
    picker: &mut Picker,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<bool, Error> {
    let target = fair_share(lines);
    let roomy_pool = least_pool(lines, 2.0).max(3);
    let ample_pool = least_pool(lines, 4.0);
    let mut pool: Vec<usize> = (0..lines.len()).collect();
    let mut finished = Vec::new();
    let mut failures = 0;
    let mut stalls = 0;
    while pool.len() > 1 && stalls < MOST_STALLS {
        if moves == Moves::Anywhere {
            for &line in &pool {
                lines[line].shuffle(rng);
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
        if failures == PATIENCE || pool.len() < ample_pool {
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

/// The least size of a pool from which a line can be finished in about this many ways.
fn least_pool(lines: &[Vec<Entry>], ways: f64) -> usize {
    let mut moments = Moments::default();
    let mut loose = 0;
    for entry in lines.iter().flatten().filter(|entry| !entry.is_pinned) {
        moments.include(entry.sums);
        loose += 1;
    }
    let positions = loose / lines.len();
    let mut spread = Spread::POINT;
    spread.add(moments.spread(), positions as f64);
    let is_enough = |&size: &usize| {
        let picks: f64 = core::iter::repeat_n(size as f64, positions).product();
        picks * picks > ways * ways * spread.odds_squared()
    };
    (2..lines.len()).find(is_enough).unwrap_or(lines.len())
}

/// Whether a line can have the entry at a position of another, or of itself.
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
