//! The doubly-even method: count, mark and complement.

use alloc::format;
use alloc::vec::Vec;

use super::sequence::Steps;
use super::step::{Outline, Step, places};
use crate::error::Error;
use crate::grid::Puzzle;

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    let last = (n * n) as i64;
    let mut board = Puzzle::from_vec(n, (1..=last).map(Some).collect())?;
    let counted = Step::new(format!("Write 1 to {last} in reading order."), &board, Vec::new());

    let diagonals = places(n, &|row, column| row % 4 == column % 4 || row % 4 + column % 4 == 3);
    let marked = Step::new("Mark both diagonals of each 4 × 4 block.", &board, diagonals.clone());

    for &place in &diagonals {
        board[place] = board[place].map(|value| last + 1 - value);
    }
    let caption = format!("Replace each marked number v by {} − v.", last + 1);
    let steps = [counted, marked, Step::new(caption, &board, diagonals)];
    Ok(Steps::new(steps.map(|step| Step { outline: Outline::Blocks(4), ..step }).into(), None))
}
