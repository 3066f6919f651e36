//! The Siamese walk, which places either single numbers or the 2 × 2 blocks of the LUX method.

use alloc::vec;
use alloc::vec::Vec;

use super::step::{Arrow, ArrowKind, Outline, Place, RunPart, Step};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::wording::Corner::{self, BottomLeft, BottomRight, TopLeft, TopRight};
use crate::wording::{Caption, Rule};

/// Walks on squares up to this order have a panel for each step.
const LARGEST_UNGROUPED: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Walk {
    /// The numbers so far, and where the last one went.
    numbers: Puzzle,
    last: Place,
    count: usize,
    /// For LUX, the letter of each cell and the board of blocks.
    blocks: Option<(Vec<char>, Puzzle)>,
}

impl Walk {
    pub fn of_numbers(n: usize) -> Result<Self, Error> {
        Ok(Self { numbers: Puzzle::blank(n)?, last: (0, 0), count: 0, blocks: None })
    }

    pub fn of_blocks(half: usize, letters: Vec<char>) -> Result<Self, Error> {
        Ok(Self { blocks: Some((letters, Puzzle::blank(2 * half)?)), ..Self::of_numbers(half)? })
    }

    /// Returns the square at the end of the whole walk.
    pub fn square(n: usize) -> Result<Puzzle, Error> {
        let mut walk = Self::of_numbers(n)?;
        while walk.steps_left() > 0 {
            walk.advance();
        }
        Ok(walk.numbers)
    }

    /// The order of the finished square.
    pub fn order(&self) -> usize {
        self.blocks.as_ref().map_or(&self.numbers, |(_, board)| board).order()
    }

    pub fn run_length(&self) -> usize {
        self.numbers.order()
    }

    pub fn steps_left(&self) -> usize {
        self.numbers.as_slice().len() - self.count
    }

    fn advance(&mut self) -> Rule {
        let n = self.numbers.order();
        let (row, column) = self.last;
        let ahead = ((row + n - 1) % n, (column + 1) % n);
        let (place, rule) = if self.count == 0 {
            ((0, n / 2), Rule::Start)
        } else if let Some(taken_by) = self.numbers[ahead] {
            ((row + 1, column), Rule::Drop { taken_by: taken_by as usize })
        } else if row == 0 {
            (ahead, Rule::WrapAtTop)
        } else if column == n - 1 {
            (ahead, Rule::WrapAtSide)
        } else {
            (ahead, Rule::UpAndRight)
        };
        self.count += 1;
        self.last = place;
        self.numbers[place] = Some(self.count as i64);
        rule
    }

    pub fn next_step(&mut self) -> Option<Step> {
        if self.steps_left() == 0 {
            return None;
        }
        let from = self.last;
        let rule = self.advance();
        let n = self.numbers.order();
        let value = self.count;
        let first = value + 1 - n.min(value);
        let (mut step, summary) = match &mut self.blocks {
            None => (self.number_step(rule, from), Caption::Run { first, last: value }),
            Some((letters, board)) => {
                let letter = letters[self.last.0 * n + self.last.1];
                let step = block_step(board, self.last, value, letter);
                (step, Caption::Blocks { first, last: value })
            }
        };
        if n > LARGEST_UNGROUPED {
            step.run =
                if value.is_multiple_of(n) { RunPart::Last(summary) } else { RunPart::Within };
        }
        Some(step)
    }

    fn number_step(&self, rule: Rule, from: Place) -> Step {
        let value = self.count;
        let (row, column) = self.last;
        let caption = Caption::Put { rule, value, row: row + 1, column: column + 1 };
        let kind = match rule {
            Rule::Start => None,
            Rule::UpAndRight | Rule::Drop { .. } => Some(ArrowKind::Step),
            Rule::WrapAtTop | Rule::WrapAtSide => Some(ArrowKind::Wrap(-1, 1)),
        };
        let mut step = Step::saying(caption, &self.numbers, vec![self.last]);
        step.arrows.extend(kind.map(|kind| Arrow { from, to: self.last, kind }));
        step
    }
}

/// Fills the block with this number, counted from 1. Its cells are filled in the order in which a pen
/// would draw its letter.
fn block_step(board: &mut Puzzle, (row, column): Place, number: usize, letter: char) -> Step {
    let stroke = match letter {
        'L' => [TopRight, BottomLeft, BottomRight, TopLeft],
        'U' => [TopLeft, BottomLeft, BottomRight, TopRight],
        _ => [TopLeft, BottomRight, BottomLeft, TopRight],
    };
    let cells = stroke.map(Corner::place).map(|(down, right)| (2 * row + down, 2 * column + right));
    let first = 4 * number - 3;
    for (&cell, value) in cells.iter().zip(first..) {
        board[cell] = Some(value as i64);
    }
    let caption = Caption::Block { number, letter, stroke };
    let mut step = Step::saying(caption, board, cells.into());
    step.outline = Outline::Blocks(2);
    for pair in cells.windows(2) {
        step.arrows.push(Arrow { from: pair[0], to: pair[1], kind: ArrowKind::Step });
    }
    step
}
