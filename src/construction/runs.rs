//! The fill kernel: arithmetic runs, which need no division and vectorise.

use multiversion::multiversion;

use crate::value::Value;

/// Cells written in one step of the loop.
const LANES: usize = 16;

/// Fills `out` with `P` interleaved progressions: `out[i] = first[i % P] + i / P * step[i % P]`.
///
/// The arithmetic wraps, so a falling run has a negated step. `P` divides [`LANES`].
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn fill_runs<T: Value, const P: usize>(out: &mut [T], first: [u64; P], step: [u64; P]) {
    let (first, step) = (first.map(T::wrap), step.map(T::wrap));
    let steps: [T; LANES] = core::array::from_fn(|i| step[i % P]);
    let start: [T; LANES] =
        core::array::from_fn(|i| T::advance(first[i % P], steps[i], T::wrap((i / P) as u64)));
    let after = |lanes: [T; LANES], cells: usize| -> [T; LANES] {
        core::array::from_fn(|i| T::advance(lanes[i], steps[i], T::wrap((cells / P) as u64)))
    };

    let len = out.len();
    if len < LANES {
        out.copy_from_slice(&start[..len]);
        return;
    }
    let mut lanes = start;
    for chunk in out.as_chunks_mut::<LANES>().0 {
        *chunk = lanes;
        lanes = after(lanes, LANES);
    }
    // One more chunk, overlapping the last, is cheaper than a loop over the tail.
    if let Some(last) = out.last_chunk_mut() {
        *last = after(start, len - LANES);
    }
}

/// A line of an odd square, along which each base-n digit of the cells moves by a fixed amount.
///
/// Until a digit wraps round, the cells then form an arithmetic run. `P` such walks may be
/// interleaved.
#[derive(Clone, Copy)]
pub(super) struct DigitWalk<const P: usize> {
    pub n: u64,
    /// The high and the low digit of the first cell of each walk.
    pub digits: [(u64, u64); P],
    /// A cell is `scale · (n · high + low) + offset`.
    pub scale: u64,
    pub offsets: [u64; P],
}

impl DigitWalk<1> {
    /// The walk whose cells are `n · high + low + 1`.
    #[inline]
    pub fn new(n: u64, digits: (u64, u64)) -> Self {
        Self { n, digits: [digits], scale: 1, offsets: [1] }
    }
}

impl<const P: usize> DigitWalk<P> {
    /// Fills `out`, whose length is a multiple of `P`, as the digits move by `HIGH` and `LOW`.
    #[inline]
    pub fn fill<T: Value, const HIGH: i64, const LOW: i64>(mut self, mut out: &mut [T]) {
        let n = self.n;
        let step = self.scale.wrapping_mul((n as i64 * HIGH + LOW) as u64);
        while !out.is_empty() {
            let moves = self.digits.iter().fold((out.len() / P) as u64, |moves, &(high, low)| {
                moves.min(moves_to_wrap(n, high, HIGH)).min(moves_to_wrap(n, low, LOW))
            });
            let first = core::array::from_fn(|i| {
                self.scale * (n * self.digits[i].0 + self.digits[i].1) + self.offsets[i]
            });
            let run;
            (run, out) = out.split_at_mut(moves as usize * P);
            fill_runs(run, first, [step; P]);
            for (high, low) in &mut self.digits {
                (*high, *low) = (moved(n, *high, HIGH, moves), moved(n, *low, LOW, moves));
            }
        }
    }
}

/// The first number of moves that takes a digit out of 0..n.
#[inline]
fn moves_to_wrap(n: u64, digit: u64, by: i64) -> u64 {
    let room = if by > 0 { n - 1 - digit } else { digit };
    room / by.unsigned_abs() + 1
}

/// A digit after moves that wrap it round at most once.
#[inline]
fn moved(n: u64, digit: u64, by: i64, moves: u64) -> u64 {
    let lifted = if by > 0 { digit } else { digit + n };
    super::form::reduce(lifted.wrapping_add_signed(by * moves as i64), n)
}
