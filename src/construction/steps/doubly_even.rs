//! The doubly-even method: count, mark and complement.

use alloc::vec::Vec;

use super::sequence::Steps;
use super::step::{Outline, Step, places};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::wording::Caption;

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    let last = (n * n) as i64;
    let mut board = Puzzle::from_vec(n, (1..=last).map(Some).collect())?;
    let counted = Step::saying(Caption::Count { last }, &board, Vec::new());

    let diagonals = places(n, &|row, column| row % 4 == column % 4 || row % 4 + column % 4 == 3);
    let marked = Step::saying(Caption::MarkDiagonals, &board, diagonals.clone());

    for &place in &diagonals {
        board[place] = board[place].map(|value| last + 1 - value);
    }
    let caption = Caption::Complement { total: last + 1 };
    let steps = [counted, marked, Step::saying(caption, &board, diagonals)];
    Ok(Steps::new(steps.map(|step| Step { outline: Outline::Blocks(4), ..step }).into(), None))
}
