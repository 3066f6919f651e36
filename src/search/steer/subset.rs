//! Choosing the swaps whose effects add up closest to a wanted change.

use alloc::vec::Vec;
use core::cmp::Reverse;

/// Of k swaps, log₂ k and this many more are searched exhaustively. Their subsets then far
/// outnumber the sums in their range, so an exact one is likely.
const SPARE_BITS: usize = 10;

/// The steps that even a choice among no swaps costs.
const STEPS_PER_CHOICE: usize = 8;

/// Two cells that could trade values, and what the first one's line would gain.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub cells: [usize; 2],
    pub gain: i64,
}

/// Subset sums by meeting in the middle, with buffers that are kept between calls.
#[derive(Default)]
pub(super) struct Chooser {
    halves: [Vec<(i64, u32)>; 2],
    merged: Vec<(i64, u32)>,
}

impl Chooser {
    /// Keeps the swaps whose gains come closest to `wanted`. Gives their total, and the work done.
    ///
    /// The smallest gains are searched exhaustively. The others are taken greedily, so as to leave
    /// the small ones a total in the middle of their range, where their sums lie thickest.
    pub fn choose(&mut self, swaps: &mut Vec<Swap>, wanted: i64) -> (i64, u64) {
        let count = swaps.len();
        // Ties are broken by cell, so that the result is the same on every platform.
        swaps.sort_unstable_by_key(|swap| (Reverse(swap.gain.abs()), swap.cells));
        let large = count.saturating_sub(count.max(1).ilog2() as usize + SPARE_BITS);
        let middle = swaps[large..].iter().map(|swap| swap.gain).sum::<i64>() / 2;

        let mut total = 0;
        let mut kept = 0;
        for at in 0..large {
            let rest = wanted - middle - total;
            if (rest - swaps[at].gain).abs() < rest.abs() {
                total += swaps[at].gain;
                swaps[kept] = swaps[at];
                kept += 1;
            }
        }
        let (sum, mask) = self.closest(&swaps[large..], wanted - total);
        for at in large..count {
            if mask >> (at - large) & 1 == 1 {
                swaps[kept] = swaps[at];
                kept += 1;
            }
        }
        swaps.truncate(kept);
        let sorting = count * count.max(1).ilog2() as usize / 2;
        let sums = self.halves[0].len() + self.halves[1].len();
        (total + sum, (STEPS_PER_CHOICE + sorting + sums) as u64)
    }

    /// The subset sum closest to `wanted`, and its members as a bit mask.
    fn closest(&mut self, swaps: &[Swap], wanted: i64) -> (i64, u32) {
        let split = swaps.len() / 2;
        for half in 0..2 {
            let members = if half == 0 { 0..split } else { split..swaps.len() };
            let sums = &mut self.halves[half];
            sums.clear();
            sums.push((0, 0));
            for at in members {
                with_and_without(sums, swaps[at].gain, 1 << at, &mut self.merged);
                core::mem::swap(sums, &mut self.merged);
            }
        }
        let [left, right] = &self.halves;
        // Both lists rise. A total that is too low rules out its left sum, and one that is too high
        // its right sum, so one pass from opposite ends meets the best pair.
        let mut i = 0;
        let mut j = right.len();
        let mut best = (0, 0);
        while i < left.len() && j > 0 && best.0 != wanted {
            let sum = left[i].0 + right[j - 1].0;
            if (sum - wanted).abs() < (best.0 - wanted).abs() {
                best = (sum, left[i].1 | right[j - 1].1);
            }
            if sum < wanted { i += 1 } else { j -= 1 }
        }
        best
    }
}

/// Merges sorted sums with the same sums plus one more member.
fn with_and_without(sums: &[(i64, u32)], gain: i64, bit: u32, out: &mut Vec<(i64, u32)>) {
    out.clear();
    let mut without = 0;
    for &(sum, mask) in sums {
        while without < sums.len() && sums[without].0 <= sum + gain {
            out.push(sums[without]);
            without += 1;
        }
        out.push((sum + gain, mask | bit));
    }
    out.extend_from_slice(&sums[without..]);
}
