//! The LUX method: a small square, its letters, and the blocks.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::sequence::Steps;
use super::step::{Arrow, ArrowKind, Step, places};
use super::walk::Walk;
use crate::error::Error;

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    let (half, k) = (n / 2, n / 4);
    let small = Walk::square(half)?;
    let caption = format!(
        "Make the Siamese square of order {half}, in which each cell stands for a 2 × 2 block."
    );
    let mut opening = vec![Step::new(caption, &small, Vec::new())];

    let mut letters = vec!['L'; (k + 1) * half];
    letters.resize((k + 2) * half, 'U');
    letters.resize(half * half, 'X');
    let lettered = |step, letters: &[char]| Step {
        letters: letters.iter().copied().map(Some).collect(),
        ..step
    };
    let rest = match k - 1 {
        0 => "the last row the letter U".into(),
        1 => "the next row U, and the last row X".into(),
        rows => format!("the next row U, and the last {rows} rows X"),
    };
    let caption = format!(
        "Give the top {} rows the letter L, {}{rest}.",
        k + 1,
        if k == 1 { "and " } else { "" }
    );
    opening
        .push(lettered(Step::new(caption, &small, places(half, &|row, _| row == k + 1)), &letters));

    let (from, to) = ((k, k), (k + 1, k));
    letters.swap(k * half + k, (k + 1) * half + k);
    let mut step = Step::new("Exchange the middle U with the L above it.", &small, vec![from, to]);
    step.arrows.push(Arrow { from, to, kind: ArrowKind::Swap });
    opening.push(lettered(step, &letters));
    Ok(Steps::new(opening, Some(Walk::of_blocks(half, letters)?)))
}
