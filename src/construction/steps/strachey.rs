//! Strachey's method: four quadrants, and two bands of swaps.

use alloc::vec::Vec;

use super::sequence::Steps;
use super::step::{Arrow, ArrowKind, Outline, Place, Step, places};
use super::walk::Walk;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::wording::Caption;
use crate::wording::Corner::{self, BottomLeft, BottomRight, TopLeft, TopRight};

pub(crate) fn steps(n: usize, is_centered: bool) -> Result<Steps, Error> {
    let p = n / 2;
    let k = n / 4;
    let small = Walk::square(p)?;
    let mut board = Puzzle::blank(n)?;
    let mut steps = Vec::new();
    for (corner, turn) in [TopLeft, BottomRight, TopRight, BottomLeft].into_iter().zip(0..) {
        let (top, left) = (p * corner.place().0, p * corner.place().1);
        let lift = turn * (p * p) as i64;
        let cells = places(n, &|row, column| row / p == top / p && column / p == left / p);
        for &(row, column) in &cells {
            board[(row, column)] = small[(row - top, column - left)].map(|value| value + lift);
        }
        steps.push(Step::saying(Caption::Quadrant { corner, order: p, lift }, &board, cells));
    }
    steps.push(Step::saying(Caption::OnlyColumnsAgree, &board, Vec::new()));

    let (middle_start, right_start) = if is_centered { (k, p + k) } else { (1, n - (k - 1)) };
    let left = places(p, &|row, column| {
        let start = if row == k { middle_start } else { 0 };
        (start..start + k).contains(&column)
    });
    let caption =
        Caption::MarkLeft { columns: 1..=k, in_middle: middle_start + 1..=middle_start + k };
    swap_band(TopLeft, caption, &left, &mut board, &mut steps);
    if k > 1 {
        let right = places(n, &|row, column| {
            row < p && (right_start..right_start + k - 1).contains(&column)
        });
        let caption = Caption::MarkRight { columns: right_start + 1..=right_start + k - 1 };
        swap_band(TopRight, caption, &right, &mut board, &mut steps);
    }
    for step in &mut steps {
        step.outline = Outline::Blocks(p);
    }
    Ok(Steps::new(steps, None))
}

/// Marks some cells of the top half and those below them, and then swaps them.
fn swap_band(
    corner: Corner,
    caption: Caption,
    upper: &[Place],
    board: &mut Puzzle,
    steps: &mut Vec<Step>,
) {
    let p = board.order() / 2;
    let lower: Vec<_> = upper.iter().map(|&(row, column)| (row + p, column)).collect();
    let marked = [upper, &lower].concat();
    steps.push(Step::saying(caption, board, marked.clone()));

    let mut arrows = Vec::new();
    let mut grid_lines = Vec::new();
    for (&from, &to) in upper.iter().zip(&lower) {
        let above = board[from];
        board[from] = board[to];
        board[to] = above;
        // An arrow is drawn along the grid line beside its column, so each grid line gets at most one.
        // An upward arrow is on the right of its column, and a downward arrow on the left. The last
        // column uses a downward one, so that no arrow is on the border.
        let is_last = from.1 + 1 == board.order();
        let grid_line = from.1 - usize::from(is_last);
        if !grid_lines.contains(&grid_line) {
            grid_lines.push(grid_line);
            let (from, to) = if is_last { (from, to) } else { (to, from) };
            arrows.push(Arrow { from, to, kind: ArrowKind::Swap });
        }
    }
    let caption = Caption::SwapMarked { corner, rows: p };
    steps.push(Step { arrows, ..Step::saying(caption, board, marked) });
}
