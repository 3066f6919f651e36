//! Yang Hui's method.

use alloc::boxed::Box;

use super::reach::{Method, Orders, Procedure, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::{digits, halve, reduce, subtract};
use crate::construction::paint::form::{ClosedForm, Inlined, Strip};
use crate::construction::paint::walk::DigitWalk;
use crate::construction::steps;

/// Yang Hui's method, for odd orders.
///
/// Write 1..=n² diagonally, in the shape of a diamond. Then move its four tips to the opposite sides of
/// the square. Order 3 gives the Lo Shu square.
///
/// ```
/// use magic_square::{Construction, YangHui};
///
/// assert_eq!(YangHui.build(3)?.as_slice(), [4, 9, 2, 3, 5, 7, 8, 1, 6]);
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// With v − 1 = n·q + k and h = ⌊n/2⌋, the value v sits in row (q + k − h) mod n and column
/// (k − q + h) mod n. The single-loop rule x = h + 1 + i + ⌊i/n⌋, y = h + i − ⌊i/n⌋ that some
/// tutorials teach gives the [transpose](crate::Symmetry::Transpose).
///
/// # Step by step
///
/// ```
/// # use magic_square::{Construction, YangHui};
/// let steps: Vec<_> = YangHui.explain(3)?.map(|step| step.to_string()).collect();
/// assert_eq!(steps.join("\n\n"), "\
/// Write 1 to 9 on the slant as a diamond, whose tips stick out of the middle 3 × 3 square.
///  .  . [1] .  .
///  .  4  .  2  .
/// [7] .  5  . [3]
///  .  8  .  6  .
///  .  . [9] .  .
///
/// Let the top and bottom tips, 1 and 9, change places.
///  .  . [9] .  .
///  .  4  .  2  .
///  7  .  5  .  3
///  .  8  .  6  .
///  .  . [1] .  .
///
/// Let the left and right tips, 7 and 3, change places.
///  .  .  9  .  .
///  .  4  .  2  .
/// [3] .  5  . [7]
///  .  8  .  6  .
///  .  .  1  .  .
///
/// Push each tip into the empty cell beside it.
///  4 [9] 2
/// [3] 5 [7]
///  8 [1] 6");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("Lo Shu", "Bachet", "杨辉法", "洛书"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct YangHui;

impl Method for YangHui {
    const PROCEDURE: Option<Procedure> = Some(steps::yang_hui::steps);

    fn reach(&self) -> impl Reach {
        Orders::odd("yang-hui")
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Self)
    }
}

/// The digits q and k of a cell: 2k = r + c and q = k − c + h, modulo n.
#[inline]
fn digits_at(n: u64, r: u64, c: u64) -> (u64, u64) {
    // This k is below 3n/2 and at least c − h, so one subtraction of n is enough to reduce each digit.
    let k = halve(r + c, n);
    (reduce(k + n / 2 - c, n), reduce(k, n))
}

impl ClosedForm for YangHui {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let (q, k) = digits_at(n, r, c);
        n * q + k + 1
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (q, k) = digits(n, value);
        (subtract(reduce(q + k, n), n / 2, n), subtract(reduce(k + n / 2, n), q, n))
    }

    /// Moving two cells along a line changes each digit by 1. So a line is painted as one cell,
    /// followed by two interleaved walks.
    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        let n = line.n;
        let (r, c) = line.place(0);
        canvas.set(line.at, self.cell(n, r, c));
        if n > 1 {
            let digits = [line.place(1), line.place(2)].map(|(r, c)| digits_at(n, r, c));
            let moves = (if line.is_row { -1 } else { 1 }, 1);
            let walk = DigitWalk { n, digits, moves, scale: 1, offsets: [1; 2] };
            walk.paint(line.at + 1, n / 2, canvas);
        }
    }

    fn inlined(&self) -> Inlined {
        Inlined::YangHui
    }
}
