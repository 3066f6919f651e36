//! The LUX method: a small square, its letters, and the blocks.

use alloc::vec;
use alloc::vec::Vec;

use super::sequence::Steps;
use super::step::{Arrow, ArrowKind, Step, places};
use super::walk::Walk;
use crate::error::Error;
use crate::wording::Caption;

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    let half = n / 2;
    let k = n / 4;
    let small = Walk::square(half)?;
    let caption = Caption::SmallSquare { order: half };
    let mut opening = vec![Step::saying(caption, &small, Vec::new())];

    let mut letters = vec!['L'; (k + 1) * half];
    letters.resize((k + 2) * half, 'U');
    letters.resize(half * half, 'X');
    let lettered = |step, letters: &[char]| Step {
        letters: letters.iter().copied().map(Some).collect(),
        ..step
    };
    let caption = Caption::Letters { rows_of_l: k + 1, rows_of_x: k - 1 };
    let row_of_u = places(half, &|row, _| row == k + 1);
    opening.push(lettered(Step::saying(caption, &small, row_of_u), &letters));

    let (from, to) = ((k, k), (k + 1, k));
    letters.swap(k * half + k, (k + 1) * half + k);
    let mut step = Step::saying(Caption::ExchangeLetters, &small, vec![from, to]);
    step.arrows.push(Arrow { from, to, kind: ArrowKind::Swap });
    opening.push(lettered(step, &letters));
    Ok(Steps::new(opening, Some(Walk::of_blocks(half, letters)?)))
}
