//! Squares that count up on the black cells of a checkerboard, and down on the white ones.

use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip, paint_cells, paint_pattern};

/// For a permutation p of 0..n, let x = n·p(r) + p(c). The cell is x + 1 if r + c is even, and
/// n² − x otherwise.
///
/// A line is then ±p summed with alternating signs, so it is magic if p has equal totals on the even
/// and the odd indices. The choice of p decides which other groups balance too.
#[derive(Clone, Debug)]
pub(crate) struct Checkerboard<P>(pub P);

/// The permutation p.
pub(crate) trait Permutation:
    Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    fn permute(n: u64, index: u64) -> u64;

    fn invert(n: u64, digit: u64) -> u64;

    /// But for so many indices at each end, every eighth goes on evenly.
    fn irregular(n: u64) -> u64;
}

impl<P: Permutation> ClosedForm for Checkerboard<P> {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let x = n * P::permute(n, r) + P::permute(n, c);
        if (r + c).is_multiple_of(2) { x + 1 } else { n * n - x }
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (high, low) = digits(n, value);
        let (r, c) = (P::invert(n, high), P::invert(n, low));
        if (r + c).is_multiple_of(2) {
            return (r, c);
        }
        (P::invert(n, n - 1 - high), P::invert(n, n - 1 - low))
    }

    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        let (n, edge) = (line.n, P::irregular(line.n).min(line.n / 2));
        paint_cells(self, line, 0..edge, canvas);
        paint_pattern::<8, 1>(self, line, edge..n - edge, canvas);
        paint_cells(self, line, n - edge..n, canvas);
    }
}
