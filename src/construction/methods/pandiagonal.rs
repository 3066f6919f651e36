//! Pandiagonal and ultramagic squares.

use alloc::boxed::Box;

use super::checkerboard::{Checkerboard, Permutation};
use super::most_perfect::MostPerfect;
use super::reach::{Method, Orders, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::{digits, halve, reduce, subtract};
use crate::construction::paint::form::{ClosedForm, Strip, lanes, paint_cells};
use crate::construction::paint::walk::DigitWalk;
use crate::verify::Property;

/// A [pandiagonal](Property::Pandiagonal) square of any order from 4 that is not 4k + 2.
///
/// No normal one exists for order 3 or for 4k + 2. Odd orders get the [`Ultramagic`] square, and
/// multiples of 4 the [`MostPerfect`] one.
///
/// ```
/// use magic_square::{Construction, Error, Pandiagonal, Property};
///
/// assert!(Pandiagonal.build(9)?.has(Property::Pandiagonal));
/// assert!(matches!(Pandiagonal.build(6), Err(Error::NoSuchSquare { .. })));
/// # Ok::<(), Error>(())
/// ```
#[doc(alias("panmagic", "diabolic", "完全幻方"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pandiagonal;

/// A square that is both pandiagonal and associative, of any order from 5 that is not 4k + 2.
///
/// At an odd order, counting r and c from the centre,
/// the two base-n digits of a cell are r + 2c and r − 2c away
/// from the middle digit, modulo n. Each takes every value once on every line and broken diagonal.
///
/// ```
/// use magic_square::{Construction, Ultramagic};
///
/// let rows = [
///     [10, 18,  1, 14, 22],
///     [11, 24,  7, 20,  3],
///     [17,  5, 13, 21,  9],
///     [23,  6, 19,  2, 15],
///     [ 4, 12, 25,  8, 16],
/// ];
/// assert!(Ultramagic.build(5)?.rows().eq(rows));
/// # Ok::<(), magic_square::Error>(())
/// ```
///
/// When 3 divides n, some diagonals meet only one class of digits modulo 3. The digits are then
/// relabelled so that all three classes have the same total.
///
/// At a multiple of 4, the digits of a cell are a fixed reordering of its row and its column, and on
/// the white cells of a checkerboard v becomes n² + 1 − v. No other order has such a normal square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ultramagic;

impl Method for Pandiagonal {
    fn reach(&self) -> impl Reach {
        Orders {
            name: "pandiagonal",
            kind: Property::Pandiagonal,
            needs: "an order from 4 that is not of the form 4k + 2",
            reaches: |n| n >= 4 && n % 4 != 2,
        }
    }

    fn form(&self, n: u64) -> Box<dyn ClosedForm> {
        if n % 2 == 1 { Box::new(KnightsMove) } else { Box::new(MostPerfect) }
    }
}

impl Method for Ultramagic {
    fn reach(&self) -> impl Reach {
        Orders {
            name: "ultramagic",
            kind: Property::Ultramagic,
            needs: "an order from 5 that is not of the form 4k + 2",
            reaches: |n| n >= 5 && n % 4 != 2,
        }
    }

    fn form(&self, n: u64) -> Box<dyn ClosedForm> {
        if n % 2 == 1 { Box::new(KnightsMove) } else { Box::new(Checkerboard(Mirrored)) }
    }
}

/// Whether index 2m goes m places above the middle, and not below it.
///
/// The signs, weighted by 2m + 1, have to cancel. They do in each four of + − − +, and if two are
/// left over, in a start of six.
#[inline]
fn is_above(n: u64, m: u64) -> bool {
    let start: &[bool] =
        if n.is_multiple_of(8) { &[] } else { &[true, true, true, false, true, false] };
    match m.checked_sub(start.len() as u64) {
        Some(later) => matches!(later % 4, 0 | 3),
        None => start[m as usize],
    }
}

/// The reordering for multiples of 4. Odd indices mirror even ones, which makes it associative.
#[derive(Clone, Debug)]
struct Mirrored;

impl Permutation for Mirrored {
    #[inline]
    fn permute(n: u64, index: u64) -> u64 {
        let is_even = index.is_multiple_of(2);
        let m = if is_even { index / 2 } else { (n - 1 - index) / 2 };
        if is_above(n, m) == is_even { n / 2 + m } else { n / 2 - 1 - m }
    }

    fn invert(n: u64, digit: u64) -> u64 {
        let m = if digit >= n / 2 { digit - n / 2 } else { n / 2 - 1 - digit };
        if is_above(n, m) == (digit >= n / 2) { 2 * m } else { n - 1 - 2 * m }
    }

    fn irregular(n: u64) -> u64 {
        if n.is_multiple_of(8) { 0 } else { 12 }
    }
}

/// Reorders the digits within each three, so that the classes modulo 3 have equal totals.
///
/// Threes at the same distance from the middle mirror each other, which keeps the square
/// associative and class 1 at the mean. The middle three leaves class 0 two behind class 2, so
/// each side makes up one.
#[inline]
fn relabel(n: u64, digit: u64) -> u64 {
    if !n.is_multiple_of(3) {
        return digit;
    }
    let near = digit.min(n - 1 - digit);
    let (three, per_side) = (near / 3, n / 6);
    let places = match per_side - three {
        0 => [0, 1, 2],
        // No swap of two digits puts class 0 one ahead: that takes a rotation.
        1 if per_side % 2 == 1 => [1, 2, 0],
        1 => [1, 0, 2],
        distance if distance % 2 == 0 => [2, 1, 0],
        _ => [0, 1, 2],
    };
    let label = 3 * three + places[(near % 3) as usize];
    if near == digit { label } else { n - 1 - label }
}

/// The inverse of [`relabel`], whose sixth power is the identity.
fn unlabel(n: u64, label: u64) -> u64 {
    (0..5).fold(label, |digit, _| relabel(n, digit))
}

/// The form of odd orders, in which each digit stays the same along a knight's move.
#[derive(Clone, Debug)]
struct KnightsMove;

impl KnightsMove {
    /// The two digits of a cell, before they are relabelled.
    #[inline]
    fn digits_at(n: u64, (r, c): (u64, u64)) -> (u64, u64) {
        // Twice the distance from the centre, as 2 · ⌊n/2⌋ is −1 modulo n.
        let across = reduce(2 * c + 1, n);
        (reduce(r + across, n), subtract(r, across, n))
    }

    /// Away from the middle nine digits, relabelling repeats every six digits, which are `P` cells.
    /// So a line is a few even stretches, which end where a digit wraps round or nears the middle.
    fn paint_relabelled<const P: usize>(
        &self,
        line: Strip,
        moves: (i64, i64),
        canvas: &mut dyn Canvas,
    ) {
        let (n, edge) = (line.n, 3 * (line.n / 6 - 1));
        let stretch = |digit: u64, by: i64| {
            let ahead = if by > 0 { digit } else { n - 1 - digit };
            let end = if ahead < edge {
                edge
            } else if ahead >= n - edge {
                n
            } else {
                ahead + 1
            };
            (end - ahead).div_ceil(6 / P as u64)
        };
        let step = (P as i64 * (n as i64 * moves.0 + moves.1)) as u64;
        let mut start = 0;
        while start < n {
            let (high, low) = Self::digits_at(n, line.place(start));
            let len = stretch(high, moves.0).min(stretch(low, moves.1)).min(n - start);
            if len <= P as u64 {
                paint_cells(self, line, start..start + len, canvas);
            } else {
                let first = core::array::from_fn(|i| {
                    let (r, c) = line.place(start + i as u64);
                    [self.cell(n, r, c), step, 0]
                });
                canvas.twenty_fours(line.at + start as usize, len as usize, &lanes::<P, 24>(first));
            }
            start += len;
        }
    }
}

impl ClosedForm for KnightsMove {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let (high, low) = Self::digits_at(n, (r, c));
        n * relabel(n, high) + relabel(n, low) + 1
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (a, b) = digits(n, value);
        let (a, b) = (unlabel(n, a), unlabel(n, b));
        let r = halve(reduce(a + b, n), n);
        (r, halve(subtract(subtract(a, r, n), 1, n), n))
    }

    /// Where digits are relabelled, it is quicker to build on earlier lines. A knight's move to one
    /// side brings the high digit, and to the other side the low digit. The sum of those two cells has
    /// two digits too many, which make up the cell two moves back.
    fn paint_line(&self, line: Strip, earlier: u64, canvas: &mut dyn Canvas) {
        let (back, aside) = if line.is_row { (2, 1) } else { (1, 2) };
        let moves = if line.is_row { (2, -2) } else { (1, 1) };
        if !line.n.is_multiple_of(3) {
            let walk = DigitWalk::new(line.n, Self::digits_at(line.n, line.place(0)), moves);
            return walk.paint(line.at, line.n, canvas);
        }
        if earlier < 2 * back {
            let paint =
                if line.is_row { Self::paint_relabelled::<3> } else { Self::paint_relabelled::<6> };
            return paint(self, line, moves, canvas);
        }
        let (n, step) = (line.n as usize, aside as usize);
        let (near, far) = (line.at - back as usize * n, line.at - 2 * back as usize * n);
        paint_cells(self, line, 0..aside, canvas);
        canvas.extrapolate(line.at + step, n - 2 * step, [near, near + 2 * step, far + step]);
        paint_cells(self, line, line.n - aside..line.n, canvas);
    }
}
