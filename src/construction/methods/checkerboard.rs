//! Squares that count up on the black cells of a checkerboard, and down on the white ones.

use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip, paint_checkered};

/// For a permutation p of 0..n, let x = n·p(r) + p(c). The cell is x + 1 if r + c is even, and
/// n² − x otherwise.
///
/// A line is then ±p summed with alternating signs, so it is magic if p has equal totals on the even
/// and the odd indices. The choice of p decides which other groups balance too.
#[derive(Clone, Debug)]
pub(crate) struct Checkerboard {
    /// p, given the order and an index.
    pub permute: fn(u64, u64) -> u64,
    pub invert: fn(u64, u64) -> u64,
}

impl ClosedForm for Checkerboard {
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let x = n * (self.permute)(n, r) + (self.permute)(n, c);
        if (r + c).is_multiple_of(2) { x + 1 } else { n * n - x }
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (high, low) = digits(n, value);
        let (r, c) = ((self.invert)(n, high), (self.invert)(n, low));
        if (r + c).is_multiple_of(2) {
            return (r, c);
        }
        ((self.invert)(n, n - 1 - high), (self.invert)(n, n - 1 - low))
    }

    fn paint_line(&self, line: Strip, earlier: u64, canvas: &mut dyn Canvas) {
        paint_checkered(self, line, earlier, canvas);
    }
}
