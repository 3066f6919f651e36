//! Conway's LUX method.

use super::Siamese;
use super::form::{ClosedForm, Form, digits};
use super::reach::{Orders, impl_construction};
use super::runs::DigitWalk;
use crate::value::Value;

/// Conway's LUX method, for orders 4k + 2.
///
/// Each cell v of the [`Siamese`] square of order n/2 becomes a 2 × 2 block of the four numbers
/// after 4(v − 1), in the pattern of a letter:
///
/// ```text
/// L: 4 1    U: 1 4    X: 1 4
///    2 3       2 3       3 2
/// ```
///
/// There are k + 1 rows of L, one of U and k − 1 of X, and the middle U trades places with the L
/// above it.
///
/// ```
/// use magic_square::{Construction, Lux};
///
/// let rows = [[32, 29, 4, 1, 24, 21], [30, 31, 2, 3, 22, 23]];
/// assert!(Lux.build(6)?.rows().take(2).eq(rows));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("Conway", "singly even"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lux;

impl_construction!(Lux, |_, _| { reach: Orders::singly_even("lux"), form: Form::Lux });

type Letter = [[u64; 2]; 2];

const L: Letter = [[4, 1], [2, 3]];
const U: Letter = [[1, 4], [2, 3]];
const X: Letter = [[1, 4], [3, 2]];

/// The letter of the block in row r and column c of the Siamese square.
#[inline]
fn letter(k: u64, r: u64, c: u64) -> &'static Letter {
    let row_of_u = if c == k { k } else { k + 1 };
    match r {
        _ if r == row_of_u => &U,
        _ if r <= k + 1 => &L,
        _ => &X,
    }
}

/// One line of the blocks from (r, c) on: the Siamese walk, with each cell made two.
#[inline]
fn walk(p: u64, r: u64, c: u64, offsets: [u64; 2]) -> DigitWalk<2> {
    DigitWalk { n: p, digits: [Siamese::digits_at(p, r, c); 2], scale: 4, offsets }
}

impl ClosedForm for Lux {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        let block = Siamese.cell(n / 2, r / 2, c / 2);
        4 * (block - 1) + letter(n / 4, r / 2, c / 2)[r as usize % 2][c as usize % 2]
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        let (block, within) = digits(4, value);
        let (r, c) = Siamese.position(n / 2, block + 1);
        let [upper, lower] = letter(n / 4, r, c);
        let down = lower.contains(&(within + 1));
        let right = if down { lower } else { upper }[1] == within + 1;
        (2 * r + u64::from(down), 2 * c + u64::from(right))
    }

    fn row<T: Value>(&self, n: u64, r: u64, out: &mut [T]) {
        let (p, k) = (n / 2, n / 4);
        walk(p, r / 2, 0, letter(k, r / 2, 0)[r as usize % 2]).fill::<T, 1, 2>(out);
        if (k..=k + 1).contains(&(r / 2)) {
            (2 * k..2 * k + 2).for_each(|c| out[c as usize] = T::wrap(self.cell(n, r, c)));
        }
    }

    fn column<T: Value>(&self, n: u64, c: u64, out: &mut [T]) {
        let (p, k) = (n / 2, n / 4);
        for rows in [0..k, k..k + 1, k + 1..k + 2, k + 2..p] {
            let offsets = letter(k, rows.start, c / 2).map(|pair| pair[c as usize % 2]);
            walk(p, rows.start, c / 2, offsets)
                .fill::<T, 1, 1>(&mut out[2 * rows.start as usize..2 * rows.end as usize]);
        }
    }
}
