//! The Siamese walk, which puts down single numbers, or the 2 × 2 blocks of the LUX method.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::step::{Arrow, ArrowKind, Outline, Place, RunPart, Step};
use crate::error::Error;
use crate::grid::Puzzle;

/// Walks on squares up to this order have a panel for each step.
const LARGEST_UNGROUPED: usize = 3;

/// The rule that led to a cell.
#[derive(Clone, Copy)]
enum Rule {
    Start,
    UpAndRight,
    WrapAtTop,
    WrapAtSide,
    Drop,
}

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

    /// The square that the whole walk gives.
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
        let (n, (row, column)) = (self.numbers.order(), self.last);
        let ahead = ((row + n - 1) % n, (column + 1) % n);
        let (place, rule) = if self.count == 0 {
            ((0, n / 2), Rule::Start)
        } else if self.numbers[ahead].is_some() {
            ((row + 1, column), Rule::Drop)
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
        let (n, value) = (self.numbers.order(), self.count);
        let first = value + 1 - n.min(value);
        let (mut step, summary) = match &mut self.blocks {
            None => (self.number_step(rule, from), number_summary(first, value)),
            Some((letters, board)) => {
                let step =
                    block_step(board, self.last, value, letters[self.last.0 * n + self.last.1]);
                let numbers = format!("{} to {}", 4 * first - 3, 4 * value);
                (
                    step,
                    format!("Fill blocks {first} to {value} with {numbers}, each by its letter."),
                )
            }
        };
        if n > LARGEST_UNGROUPED {
            step.run = if value % n == 0 { RunPart::Last(summary) } else { RunPart::Within };
        }
        Some(step)
    }

    fn number_step(&self, rule: Rule, from: Place) -> Step {
        let (value, (row, column)) = (self.count, self.last);
        let put = format!("put {value} in row {}, column {}", row + 1, column + 1);
        let (caption, kind) = match rule {
            Rule::Start => ("Put 1 in the middle of the top row.".into(), None),
            Rule::UpAndRight => (format!("Go up and right, and {put}."), Some(ArrowKind::Step)),
            Rule::WrapAtTop => (
                format!("Up and right is past the top, so wrap to the bottom and {put}."),
                Some(ArrowKind::Wrap(-1, 1)),
            ),
            Rule::WrapAtSide => (
                format!("Up and right is past the side, so wrap to the left and {put}."),
                Some(ArrowKind::Wrap(-1, 1)),
            ),
            Rule::Drop => (
                format!(
                    "The next cell is taken by {}, so drop one row and {put}.",
                    value - self.numbers.order()
                ),
                Some(ArrowKind::Step),
            ),
        };
        let mut step = Step::new(caption, &self.numbers, vec![self.last]);
        step.arrows.extend(kind.map(|kind| Arrow { from, to: self.last, kind }));
        step
    }
}

fn number_summary(first: usize, last: usize) -> String {
    let start = match first {
        1 => "Put 1 in the middle of the top row".into(),
        _ => format!("The cell after {} is taken, so drop one row for {first}", first - 1),
    };
    format!("{start}, then go up and right to {last}, wrapping at any edge.")
}

/// Fills the block with this number, from 1, in the order in which a pen draws its letter.
fn block_step(board: &mut Puzzle, (row, column): Place, number: usize, letter: char) -> Step {
    let (corners, stroke) = match letter {
        'L' => ([(0, 1), (1, 0), (1, 1), (0, 0)], "top right, bottom left, bottom right, top left"),
        'U' => ([(0, 0), (1, 0), (1, 1), (0, 1)], "top left, bottom left, bottom right, top right"),
        _ => ([(0, 0), (1, 1), (1, 0), (0, 1)], "top left, bottom right, bottom left, top right"),
    };
    let cells = corners.map(|(down, right)| (2 * row + down, 2 * column + right));
    let first = 4 * number - 3;
    for (&cell, value) in cells.iter().zip(first..) {
        board[cell] = Some(value as i64);
    }
    let caption =
        format!("Block {number} has the letter {letter}, so {first} to {} go {stroke}.", first + 3);
    let mut step = Step::new(caption, board, cells.into());
    step.outline = Outline::Blocks(2);
    for pair in cells.windows(2) {
        step.arrows.push(Arrow { from: pair[0], to: pair[1], kind: ArrowKind::Step });
    }
    step
}
