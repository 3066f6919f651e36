//! The Siamese method.

use alloc::boxed::Box;

use super::reach::{Method, Orders, Procedure, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::{digits, reduce, subtract};
use crate::construction::paint::form::{ClosedForm, Inlined, Strip};
use crate::construction::paint::walk::DigitWalk;
use crate::construction::steps;

/// The Siamese method of de la Loubère, for odd orders.
///
/// Put 1 in the middle of the top row. Go up and right, wrapping around the edges, and drop one row
/// whenever that cell is taken.
///
/// ```
/// use magic_square::{Construction, Siamese};
///
/// assert_eq!(Siamese.build(3)?.to_string(), "8 1 6\n3 5 7\n4 9 2");
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// Cell (r, c) holds n·a + b + 1, with a = (r + c + (n + 1)/2) mod n and b = (r + 2c + 1) mod n.
/// The walk that goes up and left gives the mirror image,
/// [`Symmetry::FlipLeftRight`](crate::Symmetry::FlipLeftRight).
///
/// # Step by step
///
/// ```
/// # use magic_square::{Construction, Siamese};
/// let steps: Vec<_> = Siamese.explain(3)?.take(5).map(|step| step.to_string()).collect();
/// assert_eq!(steps.join("\n\n"), "\
/// Put 1 in the middle of the top row.
///  . [1] .
///  .  .  .
///  .  .  .
///
/// Up and right is past the top, so wrap to the bottom and put 2 in row 3, column 3.
///  .  1  .
///  .  .  .
///  .  . [2]
///
/// Up and right is past the side, so wrap to the left and put 3 in row 2, column 1.
///  .  1  .
/// [3] .  .
///  .  .  2
///
/// The next cell is taken by 1, so drop one row and put 4 in row 3, column 1.
///  .  1  .
///  3  .  .
/// [4] .  2
///
/// Go up and right, and put 5 in row 2, column 2.
///  .  1  .
///  3 [5] .
///  4  .  2");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("de la Loubère", "staircase", "罗伯法", "楼梯法"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Siamese;

impl Method for Siamese {
    const PROCEDURE: Option<Procedure> = Some(steps::siamese::steps);

    fn reach(&self) -> impl Reach {
        Orders::odd("siamese")
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Self)
    }
}

impl Siamese {
    /// Returns the walk along a line of the square of order n, starting at its cell number `start`. The
    /// high and low digits increase by 1 and 2 along a row, and both by 1 down a column.
    #[inline]
    pub(crate) fn walk(n: u64, line: Strip, start: u64) -> DigitWalk<1> {
        let (r, c) = line.place(start);
        DigitWalk::new(n, Self::digits_at(n, r, c), (1, if line.is_row { 2 } else { 1 }))
    }

    /// The digits a and b of a cell.
    #[inline]
    const fn digits_at(n: u64, r: u64, c: u64) -> (u64, u64) {
        let diagonal = reduce(r + c, n);
        (reduce(diagonal + n / 2 + 1, n), reduce(diagonal + c + 1, n))
    }

    #[inline]
    pub(crate) const fn value_at(n: u64, r: u64, c: u64) -> u64 {
        let (a, b) = Self::digits_at(n, r, c);
        n * a + b + 1
    }
}

impl ClosedForm for Siamese {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        Self::value_at(n, r, c)
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (a, b) = digits(n, value);
        let diagonal = reduce(a + n / 2, n);
        let c = subtract(b, reduce(diagonal + 1, n), n);
        (subtract(diagonal, c, n), c)
    }

    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        Self::walk(line.n, line, 0).paint(line.at, line.n, canvas);
    }

    fn inlined(&self) -> Inlined {
        Inlined::Siamese
    }
}
