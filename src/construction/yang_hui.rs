//! Yang Hui's method.

use super::form::{ClosedForm, Form, digits, halve, reduce, subtract};
use super::reach::{Orders, impl_construction};
use super::runs::DigitWalk;
use crate::value::Value;

/// Yang Hui's method, for odd orders.
///
/// Write 1..=n² on the slant, as a diamond, then fold its four tips over to the opposite sides.
/// Order 3 is the Lo Shu:
///
/// ```text
///     1
///   4   2        4 9 2
/// 7   5   3  →   3 5 7
///   8   6        8 1 6
///     9
/// ```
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
#[doc(alias("Lo Shu", "Bachet", "杨辉法", "洛书"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct YangHui;

impl_construction!(YangHui, |_, _| { reach: Orders::odd("yang-hui"), form: Form::YangHui });

/// The digits q and k of a cell: 2k = r + c and q = k − c + h, modulo n.
#[inline]
fn digits_at(n: u64, r: u64, c: u64) -> (u64, u64) {
    // Below 3n/2, and at least c − h, so one subtraction of n reduces each digit.
    let k = halve(r + c, n);
    (reduce(k + n / 2 - c, n), reduce(k, n))
}

/// Every second cell of a line lies on one slant of the diamond, so a line is two interleaved
/// walks and one cell over.
#[inline]
fn fill_line<T: Value, const Q: i64>(n: u64, out: &mut [T], at: impl Fn(u64) -> (u64, u64)) {
    let (q, k) = at(0);
    out[0] = T::wrap(n * q + k + 1);
    if n > 1 {
        let walk = DigitWalk { n, digits: [at(1), at(2)], scale: 1, offsets: [1; 2] };
        walk.fill::<T, Q, 1>(&mut out[1..]);
    }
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

    fn row<T: Value>(&self, n: u64, r: u64, out: &mut [T]) {
        fill_line::<T, -1>(n, out, |c| digits_at(n, r, c));
    }

    fn column<T: Value>(&self, n: u64, c: u64, out: &mut [T]) {
        fill_line::<T, 1>(n, out, |r| digits_at(n, r, c));
    }
}
