//! Choosing the swaps whose effects add up closest to a wanted change.

use alloc::vec::Vec;
use core::cmp::Reverse;

/// Out of k swaps, log₂ k plus this many are searched exhaustively. They then have far more subsets
/// than possible totals, so some subset is likely to have exactly the wanted total.
const SPARE_BITS: usize = 10;

/// The fixed cost of a choice in steps, even if there are no swaps.
const STEPS_PER_CHOICE: usize = 8;

/// Two cells that could trade values, and what the first one's line would gain.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    pub cells: [usize; 2],
    pub gain: i64,
}

/// Solves subset-sum problems by meeting in the middle. It reuses its buffers between calls.
#[derive(Default)]
pub(super) struct Chooser {
    halves: [Vec<(i64, u32)>; 2],
    merged: Vec<(i64, u32)>,
}

impl Chooser {
    /// Keeps a subset of the swaps whose total gain is close to `wanted`. Returns that total, and the
    /// number of steps spent.
    ///
    /// The swaps with the smallest gains are searched exhaustively. The others are chosen greedily
    /// first. They aim to leave a remainder in the middle of the range of totals of the small swaps,
    /// because most subsets have a total near there.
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

    /// Returns the subset sum that is closest to `wanted`, and the members of the subset as a bit mask.
    ///
    /// It lists the subset sums of each half of the swaps, and then looks for the best pair of sums.
    /// For k swaps, that takes about 2^(k/2) steps instead of 2ᵏ.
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
        // Both lists are in ascending order. Start with the smallest left sum and the largest right
        // sum. If their total is too low, that left sum cannot do better with any remaining right sum,
        // so it is dropped. If it is too high, the right sum is dropped. So one pass finds the best
        // pair.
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

/// Writes each of the sorted `sums` to `out` twice, with and without a new member. `out` is sorted too.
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
