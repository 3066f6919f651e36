//! The lines of odd squares, as arithmetic runs.

use super::canvas::{Canvas, Run, Weave};
use super::digits::reduce;

/// A line of an odd square, along which each base-n digit of the cells moves by a fixed amount.
///
/// Until a digit wraps around, the cells form an arithmetic run. `P` such walks are interleaved, where
/// `P` is 1 or 2.
#[derive(Clone, Copy)]
pub(crate) struct DigitWalk<const P: usize> {
    pub n: u64,
    /// The high and the low digit of the first cell of each walk.
    pub digits: [(u64, u64); P],
    /// How far the high and the low digit move in one step: −2, −1, 1 or 2.
    pub moves: (i64, i64),
    /// A cell is `scale · (n · high + low) + offset`.
    pub scale: u64,
    pub offsets: [u64; P],
}

impl DigitWalk<1> {
    /// The walk whose cells are `n · high + low + 1`.
    #[inline]
    pub fn new(n: u64, digits: (u64, u64), moves: (i64, i64)) -> Self {
        Self { n, digits: [digits], moves, scale: 1, offsets: [1] }
    }
}

impl<const P: usize> DigitWalk<P> {
    /// Paints `count` cells of each walk, starting at `at`. It may overwrite some of the cells after
    /// them.
    #[inline]
    pub fn paint(mut self, mut at: usize, mut count: u64, canvas: &mut dyn Canvas) {
        let n = self.n;
        let (high_move, low_move) = self.moves;
        // The division is exact. With two walks, either the scale is even, or both terms of the sum are
        // odd.
        let step = (self.scale as i64 * (n as i64 * high_move + low_move) / P as i64) as u64;
        while count > 0 {
            let mut steps = count;
            for (high, low) in self.digits {
                steps = steps
                    .min(steps_to_wrap(n, high, high_move))
                    .min(steps_to_wrap(n, low, low_move));
            }
            let run = |i: usize| {
                let cell = self.scale * (n * self.digits[i].0 + self.digits[i].1) + self.offsets[i];
                Run { first: cell.wrapping_sub(i as u64 * step), step }
            };
            let weave = if P == 1 { Weave::Single } else { Weave::Alternate };
            canvas.runs(at, steps as usize * P, weave, [run(0), run(P - 1)]);
            at += steps as usize * P;
            count -= steps;
            for (high, low) in &mut self.digits {
                *high = moved(n, *high, high_move, steps);
                *low = moved(n, *low, low_move, steps);
            }
        }
    }
}

/// The smallest number of steps that takes a digit out of 0..n.
#[inline]
fn steps_to_wrap(n: u64, digit: u64, by: i64) -> u64 {
    let room = if by > 0 { n - 1 - digit } else { digit };
    (room >> u32::from(by.abs() == 2)) + 1
}

/// Returns a digit after some steps, during which it may wrap around at most once.
#[inline]
fn moved(n: u64, digit: u64, by: i64, steps: u64) -> u64 {
    let lifted = if by > 0 { digit } else { digit + n };
    reduce(lifted.wrapping_add_signed(by * steps as i64), n)
}
