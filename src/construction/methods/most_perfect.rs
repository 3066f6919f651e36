//! Most-perfect squares.

use alloc::boxed::Box;

use super::reach::{Method, Orders, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip, paint_pattern};
use crate::verify::Property;

/// A [most-perfect](Property::MostPerfect) square of any order that is a multiple of 4.
///
/// List the numbers 0..n by counting up to the middle, and then down from the end: 0, 1, 3, 2 for order
/// 4. For the cell in row r and column c, the high base-n digit is item c of this list, and the low
/// digit is item r.
///
/// In every second row the high digit d becomes n − 1 − d, and in every second column the low digit
/// does. This gives every 2 × 2 block the same sum.
///
/// ```
/// use magic_square::{Construction, MostPerfect};
///
/// let rows = [[1, 8, 13, 12], [14, 11, 2, 7], [4, 5, 16, 9], [15, 10, 3, 6]];
/// assert!(MostPerfect.build(4)?.rows().eq(rows));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MostPerfect;

impl Method for MostPerfect {
    fn reach(&self) -> impl Reach {
        Orders::doubly_even("most-perfect", Property::MostPerfect)
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Self)
    }
}

/// Reverses the upper half of 0..n, so that the results for indices n/2 apart add up to n − 1. This
/// function is its own inverse.
fn fold(n: u64, index: u64) -> u64 {
    if index < n / 2 { index } else { n - 1 - index + n / 2 }
}

fn complement_on_odd(n: u64, digit: u64, line: u64) -> u64 {
    if line % 2 == 1 { n - 1 - digit } else { digit }
}

impl ClosedForm for MostPerfect {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        n * complement_on_odd(n, fold(n, c), r) + complement_on_odd(n, fold(n, r), c) + 1
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        // Complementing a digit moves its unfolded index by n/2, which is even. So `fold(n, a)` has the
        // parity of the column, whether or not `a` was complemented.
        let (a, b) = digits(n, value);
        let r = fold(n, complement_on_odd(n, b, fold(n, a)));
        (r, fold(n, complement_on_odd(n, a, r)))
    }

    /// In each half of a line, every second cell is part of one arithmetic sequence.
    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        for half in [0..line.n / 2, line.n / 2..line.n] {
            paint_pattern::<2, 1>(|r, c| self.cell(line.n, r, c), line, half, canvas);
        }
    }
}
