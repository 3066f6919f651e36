//! Squares that count up on the black cells of a checkerboard, and down on the white ones.

use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip, paint_cells, paint_pattern};

/// For a permutation p of 0..n, let x = n·p(r) + p(c). The cell is x + 1 if r + c is even, and
/// n² − x otherwise.
///
/// Along a line, the cells alternate between x + 1 and n² − x. The term of x that is constant along the
/// line cancels, and the other term is p summed with alternating signs. So the line has the magic sum
/// if p has the same total on the even indices as on the odd ones. The choice of p decides which other
/// groups of cells have equal sums too.
#[derive(Clone, Debug)]
pub(crate) struct Checkerboard<P>(pub P);

/// The permutation p.
pub(crate) trait Permutation:
    Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    fn permute(n: u64, index: u64) -> u64;

    fn invert(n: u64, digit: u64) -> u64;

    /// A simpler map that agrees with p at most indices. Its values at every eighth index form an
    /// arithmetic sequence.
    fn regular(n: u64, index: u64) -> u64 {
        Self::permute(n, index)
    }

    /// The indices i where p and `regular` differ. They also differ at each n − 1 − i, which is not
    /// listed.
    fn exceptions(_: u64) -> &'static [u64] {
        &[]
    }
}

#[inline]
fn combine(n: u64, is_black: bool, high: u64, low: u64) -> u64 {
    if is_black { n * high + low + 1 } else { n * n - n * high - low }
}

impl<P: Permutation> ClosedForm for Checkerboard<P> {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        combine(n, (r + c).is_multiple_of(2), P::permute(n, r), P::permute(n, c))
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
        let n = line.n;
        let own = P::permute(n, line.index);
        let regular = |r: u64, c: u64| {
            let (high, low) =
                if line.is_row { (own, P::regular(n, c)) } else { (P::regular(n, r), own) };
            combine(n, (r + c).is_multiple_of(2), high, low)
        };
        paint_pattern::<8, 1>(regular, line, 0..n, canvas);
        for &i in P::exceptions(n) {
            paint_cells(self, line, i..i + 1, canvas);
            paint_cells(self, line, n - 1 - i..n - i, canvas);
        }
    }
}
