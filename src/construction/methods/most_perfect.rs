//! Most-perfect squares.

use alloc::boxed::Box;

use super::reach::{Method, Orders, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip, paint_pattern};
use crate::verify::Property;

/// A [most-perfect](Property::MostPerfect) square of any order that is a multiple of 4.
///
/// Count up to the middle and then down from the end: 0, 1, 3, 2 for order 4. The high base-n
/// digit of a cell is that count along its row, and the low digit is the count down its column.
/// On every second line the digit d becomes n − 1 − d, which balances each 2 × 2 block.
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

/// Reverses the upper half of 0..n, so that indices n/2 apart add up to n − 1. Its own inverse.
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
        // A complement moves the unfolded index by n/2, which is even, so its parity shows.
        let (a, b) = digits(n, value);
        let r = fold(n, complement_on_odd(n, b, fold(n, a)));
        (r, fold(n, complement_on_odd(n, a, r)))
    }

    /// On each side of the fold, every second cell goes on evenly.
    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        for half in [0..line.n / 2, line.n / 2..line.n] {
            paint_pattern::<2, 1>(|r, c| self.cell(line.n, r, c), line, half, canvas);
        }
    }
}
