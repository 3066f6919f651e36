//! The fill kernel: arithmetic runs, which need no division and vectorise.

use multiversion::multiversion;

use crate::value::Value;

/// The bytes that one turn of the vectorised loop writes.
const STRIDE: usize = 128;

/// The cells `first + i · step`. The arithmetic wraps, so a falling run has a negated step.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: u64,
    pub step: u64,
}

/// Fills `out` from two runs, changing between them every `PERIOD` cells: never for 0, as
/// `abab…` for 1, where both have the same step, and as `abbaabba…` for 2.
///
/// A flat loop with a mask vectorises at every cell width, which arrays of lanes do not.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn fill_runs<T: Value, const PERIOD: u64>(out: &mut [T], a: Run, b: Run) {
    let [mut cell, step] = [a.first, a.step].map(T::wrap);
    let [mut gap, widening] =
        [b.first.wrapping_sub(a.first), b.step.wrapping_sub(a.step)].map(T::wrap);
    let mut phase = T::wrap(PERIOD / 2);
    for slot in out {
        *slot = T::advance(cell, if (phase & T::wrap(PERIOD)).is_zero() { T::zero() } else { gap });
        (cell, phase) = (T::advance(cell, step), T::advance(phase, T::one()));
        if PERIOD == 2 {
            gap = T::advance(gap, widening);
        }
    }
}

/// A line of an odd square, along which each base-n digit of the cells moves by a fixed amount.
///
/// Until a digit wraps round, the cells then form an arithmetic run. `P` such walks, one or
/// two, are interleaved.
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
    pub fn fill<T: Value, const HIGH: i64, const LOW: i64>(self, out: &mut [T]) {
        self.fill_first::<T, HIGH, LOW>((out.len() / P) as u64, out);
    }

    /// Writes `count` cells of each walk, and may spoil some of the cells after them.
    #[inline]
    pub fn fill_first<T: Value, const HIGH: i64, const LOW: i64>(
        mut self,
        mut count: u64,
        mut out: &mut [T],
    ) {
        let n = self.n;
        // Exact: two walks come only with an even scale, or with two odd terms.
        let step = (self.scale as i64 * (n as i64 * HIGH + LOW) / P as i64) as u64;
        while count > 0 {
            let moves = self.digits.iter().fold(count, |moves, &(high, low)| {
                moves.min(moves_to_wrap(n, high, HIGH)).min(moves_to_wrap(n, low, LOW))
            });
            let [a, b] = [0, P - 1].map(|i| {
                let cell = self.scale * (n * self.digits[i].0 + self.digits[i].1) + self.offsets[i];
                Run { first: cell.wrapping_sub(i as u64 * step), step }
            });
            // Writing past the run saves its scalar tail, and the next run writes over the excess.
            let len = moves as usize * P;
            let end = len.next_multiple_of(STRIDE / size_of::<T>()).min(out.len());
            let part = &mut out[..end];
            if P == 1 {
                fill_runs::<T, 0>(part, a, b)
            } else {
                fill_runs::<T, 1>(part, a, b)
            }
            (out, count) = (&mut out[len..], count - moves);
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
