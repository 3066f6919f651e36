//! The Siamese method.

use super::form::{ClosedForm, Form, digits, reduce, subtract};
use super::reach::{Orders, impl_construction};
use super::runs::DigitWalk;
use crate::value::Value;

/// The Siamese method of de la Loubère, for odd orders.
///
/// Put 1 in the middle of the top row. Go up and right, wrapping round the edges, and drop one
/// row whenever that cell is taken.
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
#[doc(alias("de la Loubère", "staircase", "罗伯法", "楼梯法"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Siamese;

impl_construction!(Siamese, |_, _| { reach: Orders::odd("siamese"), form: Form::Siamese });

impl Siamese {
    /// The digits a and b of a cell. Both rise by 1 down a column, and by 1 and 2 along a row.
    #[inline]
    pub(super) const fn digits_at(n: u64, r: u64, c: u64) -> (u64, u64) {
        let diagonal = reduce(r + c, n);
        (reduce(diagonal + n / 2 + 1, n), reduce(diagonal + c + 1, n))
    }

    #[inline]
    pub(super) const fn value_at(n: u64, r: u64, c: u64) -> u64 {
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

    fn row<T: Value>(&self, n: u64, r: u64, out: &mut [T]) {
        DigitWalk::new(n, Self::digits_at(n, r, 0)).fill::<T, 1, 2>(out);
    }

    fn column<T: Value>(&self, n: u64, c: u64, out: &mut [T]) {
        DigitWalk::new(n, Self::digits_at(n, 0, c)).fill::<T, 1, 1>(out);
    }
}
