//! Conway's LUX method.

use alloc::boxed::Box;
use core::ops::Range;

use super::reach::{Method, Orders, Procedure, Reach};
use super::siamese::Siamese;
use crate::construction::paint::canvas::Canvas;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip, paint_cells};
use crate::construction::paint::walk::DigitWalk;
use crate::construction::steps;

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
///
/// # Step by step
///
/// ```
/// # use magic_square::{Construction, Lux};
/// let steps: Vec<_> = Lux.explain(6)?.take(5).map(|step| step.to_string()).collect();
/// assert_eq!(steps.join("\n\n"), "\
/// Make the Siamese square of order 3, in which each cell stands for a 2 × 2 block.
///  8  1  6
///  3  5  7
///  4  9  2
///
/// Give the top 2 rows the letter L, and the last row the letter U.
///  8L  1L  6L
///  3L  5L  7L
/// [4U][9U][2U]
///
/// Exchange the middle U with the L above it.
///  8L  1L  6L
///  3L [5U] 7L
///  4U [9L] 2U
///
/// Block 1 has the letter L, so 1 to 4 go top right, bottom left, bottom right, top left.
///  .  . [4][1] .  .
///  .  . [2][3] .  .
///  .  .  .  .  .  .
///  .  .  .  .  .  .
///  .  .  .  .  .  .
///  .  .  .  .  .  .
///
/// Block 2 has the letter U, so 5 to 8 go top left, bottom left, bottom right, top right.
///  .  .  4  1  .  .
///  .  .  2  3  .  .
///  .  .  .  .  .  .
///  .  .  .  .  .  .
///  .  .  .  . [5][8]
///  .  .  .  . [6][7]");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("Conway", "singly even"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lux;

impl Method for Lux {
    const PROCEDURE: Option<Procedure> = Some(steps::lux::steps);

    fn reach(&self) -> impl Reach {
        Orders::singly_even("lux")
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Self)
    }
}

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

/// Paints the part of a line that crosses some blocks with the same letter. It is the Siamese walk,
/// with two cells in place of each one.
fn paint_blocks(line: Strip, blocks: Range<u64>, canvas: &mut dyn Canvas) {
    let halved = Strip { index: line.index / 2, ..line };
    let (r, c) = halved.place(blocks.start);
    let letter = letter(line.n / 4, r, c);
    let side = line.index as usize % 2;
    let offsets = if line.is_row { letter[side] } else { [letter[0][side], letter[1][side]] };
    let DigitWalk { n, digits: [digits], moves, .. } =
        Siamese::walk(line.n / 2, halved, blocks.start);
    let walk = DigitWalk { n, digits: [digits; 2], moves, scale: 4, offsets };
    walk.paint(line.at + 2 * blocks.start as usize, blocks.end - blocks.start, canvas);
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

    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        let p = line.n / 2;
        let k = line.n / 4;
        if line.is_row {
            paint_blocks(line, 0..p, canvas);
            // Correct the middle block in the two rows where a U and an L have traded places.
            if (k..=k + 1).contains(&(line.index / 2)) {
                paint_cells(self, line, 2 * k..2 * k + 2, canvas);
            }
        } else {
            for blocks in [0..k, k..k + 1, k + 1..k + 2, k + 2..p] {
                paint_blocks(line, blocks, canvas);
            }
        }
    }
}
