//! Pandiagonal and ultramagic squares.

use alloc::boxed::Box;

use super::checkerboard::{Checkerboard, Permutation};
use super::most_perfect::MostPerfect;
use super::reach::{Method, Orders, Reach};
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::{digits, halve, reduce, subtract};
use crate::construction::paint::form::{ClosedForm, Strip, paint_cells};
use crate::construction::paint::walk::DigitWalk;
use crate::verify::Property;

/// A [pandiagonal](Property::Pandiagonal) square of any order of at least 4 that is not of the form
/// 4k + 2.
///
/// No normal pandiagonal square exists for order 3 or for orders 4k + 2. Odd orders get the
/// [`Ultramagic`] square, and multiples of 4 get the [`MostPerfect`] square.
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

/// A square that is both pandiagonal and associative, of any order of at least 5 that is not of the
/// form 4k + 2. No other order above 1 has a normal square with both properties.
///
/// At an odd order, count r and c from the centre. The two base-n digits of a cell are then the middle
/// digit plus r + 2c and the middle digit plus r − 2c, modulo n. Each digit takes every value once on
/// every line and broken diagonal.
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
/// The exception is when 3 divides n. Some diagonals then contain only one class of digits modulo 3, so
/// the digits are relabelled to give all three classes the same total.
///
/// At a multiple of 4, the digits of a cell are a fixed permutation of its row number and of its column
/// number. On the white cells of a checkerboard, v then becomes n² + 1 − v.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ultramagic;

impl Method for Pandiagonal {
    fn reach(&self) -> impl Reach {
        Orders {
            name: "pandiagonal",
            kind: Property::Pandiagonal,
            needs: "an order of at least 4 that is not of the form 4k + 2",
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
            needs: "an order of at least 5 that is not of the form 4k + 2",
            reaches: |n| n >= 5 && n % 4 != 2,
        }
    }

    fn form(&self, n: u64) -> Box<dyn ClosedForm> {
        if n % 2 == 1 { Box::new(KnightsMove) } else { Box::new(Checkerboard(Mirrored)) }
    }
}

/// Whether index 2m is mapped to m places above the middle, rather than below it.
///
/// Write + for above and − for below. The signs, weighted by 2m + 1, must add up to 0. They do so in
/// each group of four with the signs + − − +. If two would be left over, the sequence starts
/// with + + + − + − instead, which also adds up to 0. That start differs from the regular pattern in
/// three places.
#[inline]
fn is_above(n: u64, m: u64) -> bool {
    is_regularly_above(n, m) != (!n.is_multiple_of(8) && matches!(m, 0 | 4 | 5))
}

#[inline]
fn is_regularly_above(n: u64, m: u64) -> bool {
    (m + n / 2 + 1) & 2 == 0
}

/// Odd indices mirror even ones, which makes the square associative.
#[inline]
fn reordered(n: u64, index: u64, is_above: impl Fn(u64, u64) -> bool) -> u64 {
    let is_even = index.is_multiple_of(2);
    let m = if is_even { index / 2 } else { (n - 1 - index) / 2 };
    if is_above(n, m) == is_even { n / 2 + m } else { n / 2 - 1 - m }
}

/// The reordering for multiples of 4.
#[derive(Clone, Debug)]
struct Mirrored;

impl Permutation for Mirrored {
    #[inline]
    fn permute(n: u64, index: u64) -> u64 {
        reordered(n, index, is_above)
    }

    #[inline]
    fn regular(n: u64, index: u64) -> u64 {
        reordered(n, index, is_regularly_above)
    }

    fn invert(n: u64, digit: u64) -> u64 {
        let m = if digit >= n / 2 { digit - n / 2 } else { n / 2 - 1 - digit };
        if is_above(n, m) == (digit >= n / 2) { 2 * m } else { n - 1 - 2 * m }
    }

    fn exceptions(n: u64) -> &'static [u64] {
        if n.is_multiple_of(8) { &[] } else { &[0, 8, 10] }
    }
}

/// Reorders the digits within each group of three, so that the classes modulo 3 have equal totals.
///
/// Groups at the same distance from the middle mirror each other. This keeps the square associative,
/// and keeps the total of class 1 at the mean. In the middle group, class 0 gets 2 less than class 2,
/// so the groups on each side must give it 1 more.
#[inline]
fn relabel(n: u64, digit: u64) -> u64 {
    if !n.is_multiple_of(3) {
        return digit;
    }
    let near = digit.min(n - 1 - digit);
    let three = near / 3;
    let per_side = n / 6;
    // Two bits give the new place of each digit, the first digit lowest.
    let places: u64 = match per_side - three {
        // No swap of two digits gives class 0 exactly 1 more here, so the three digits are rotated.
        1 if per_side % 2 == 1 => 0b00_10_01,
        1 => 0b10_00_01,
        distance if distance > 0 && distance % 2 == 0 => 0b00_01_10,
        _ => 0b10_01_00,
    };
    let label = 3 * three + (places >> (2 * (near % 3)) & 3);
    if near == digit { label } else { n - 1 - label }
}

/// Like [`relabel`], for digits other than the middle nine. There, every second group of three is
/// simply reversed.
#[inline]
fn relabel_outer(n: u64, digit: u64) -> u64 {
    let three = digit / 3;
    if (three + n / 6).is_multiple_of(2) { 6 * three + 2 - digit } else { digit }
}

/// The inverse of [`relabel`]. Applying `relabel` six times changes nothing, so five times inverts it.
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

    /// Paints a line whose digits are relabelled.
    ///
    /// Except for the middle nine digits, the relabelling repeats every six digits, which is every `P`
    /// cells. So a line consists of a few regular parts, each of which ends where a digit wraps around.
    /// The cells that have one of the middle nine digits are corrected afterwards.
    fn paint_relabelled<const P: usize>(
        &self,
        line: Strip,
        moves: (i64, i64),
        canvas: &mut dyn Canvas,
    ) {
        let n = line.n;
        // The number of digits on each side of the middle nine.
        let edge = 3 * (n / 6 - 1);
        let step = (P as i64 * (n as i64 * moves.0 + moves.1)) as u64;
        let mut start = 0;
        while start < n {
            let (high, low) = Self::digits_at(n, line.place(start));
            // How far each digit has come from the end that it started at.
            let gone = [high, if moves.1 > 0 { low } else { n - 1 - low }];
            let reaches =
                |gone: u64, goal: u64| start + goal.saturating_sub(gone).div_ceil(6 / P as u64);
            let end = reaches(gone[0].max(gone[1]), n).min(n);
            let mut first = [0_u64; 6];
            for i in 0..6 {
                let label = |digit: u64, by: i64| {
                    relabel_outer(n, digit.saturating_add_signed(by * i as i64))
                };
                first[i] = match i.checked_sub(P) {
                    None => {
                        n.wrapping_mul(label(high, moves.0)).wrapping_add(label(low, moves.1) + 1)
                    }
                    Some(before) => first[before].wrapping_add(step),
                };
            }
            let len = (end - start) as usize;
            canvas.sixes(line.at + start as usize, len, first, step.wrapping_mul(6 / P as u64));
            for gone in gone {
                let irregular = reaches(gone, edge)..reaches(gone, n - edge).min(end);
                paint_cells(self, line, irregular, canvas);
            }
            start = end;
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

    /// If digits are relabelled, it is faster to compute a line from earlier lines.
    ///
    /// Go back from a cell by a knight's move. The cell on one side has the same high digit, and the
    /// cell on the other side has the same low digit. Their other two digits are those of the cell that
    /// both moves together lead to. So the new cell is the sum of the first two, minus the third.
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
        let n = line.n as usize;
        let step = aside as usize;
        let near = line.at - back as usize * n;
        let far = line.at - 2 * back as usize * n;
        paint_cells(self, line, 0..aside, canvas);
        canvas.extrapolate(line.at + step, n - 2 * step, [near, near + 2 * step, far + step]);
        paint_cells(self, line, line.n - aside..line.n, canvas);
    }
}
