//! The lozenge method.

use alloc::boxed::Box;

use super::reach::{Method, Orders, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::{digits, halve, reduce, subtract};
use crate::construction::paint::form::{ClosedForm, Strip};
use crate::construction::paint::walk::DigitWalk;

/// The lozenge method for odd orders, which gathers the odd numbers in a central diamond.
///
/// The odd numbers run up and to the right through the diamond. Each diagonal then continues outside
/// the diamond, wrapping around the edges of the square, with the even numbers that it skipped.
///
/// ```
/// use magic_square::{Construction, Lozenge};
///
/// let rows = [
///     [18, 24,  5,  6, 12],
///     [22,  3,  9, 15, 16],
///     [ 1,  7, 13, 19, 25],
///     [10, 11, 17, 23,  4],
///     [14, 20, 21,  2,  8],
/// ];
/// assert!(Lozenge.build(5)?.rows().eq(rows));
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// With h = ⌊n/2⌋, cell (r, c) holds n·a + b + 1, where a = (c + r − h) mod n and
/// b = (c − r + h) mod n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lozenge;

impl Method for Lozenge {
    fn reach(&self) -> impl Reach {
        Orders::odd("lozenge")
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Self)
    }
}

fn digits_at(n: u64, r: u64, c: u64) -> (u64, u64) {
    let down = subtract(r, n / 2, n);
    (reduce(c + down, n), subtract(c, down, n))
}

impl ClosedForm for Lozenge {
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let (a, b) = digits_at(n, r, c);
        n * a + b + 1
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (a, b) = digits(n, value);
        (reduce(halve(subtract(a, b, n), n) + n / 2, n), halve(reduce(a + b, n), n))
    }

    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        let (r, c) = line.place(0);
        let moves = (1, if line.is_row { 1 } else { -1 });
        DigitWalk::new(line.n, digits_at(line.n, r, c), moves).paint(line.at, line.n, canvas);
    }
}
