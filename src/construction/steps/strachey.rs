//! Strachey's method: four quadrants, and two bands of swaps.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::sequence::Steps;
use super::step::{Arrow, ArrowKind, Outline, Place, Step, places};
use super::walk::Walk;
use crate::error::Error;
use crate::grid::Puzzle;

pub(crate) fn steps(n: usize, is_centered: bool) -> Result<Steps, Error> {
    let (p, k) = (n / 2, n / 4);
    let small = Walk::square(p)?;
    let mut board = Puzzle::blank(n)?;
    let mut steps = Vec::new();
    let quadrants =
        [("top left", 0, 0), ("bottom right", p, p), ("top right", 0, p), ("bottom left", p, 0)];
    for ((name, top, left), turn) in quadrants.into_iter().zip(0..) {
        let lift = turn * (p * p) as i64;
        let cells = places(n, &|row, column| row / p == top / p && column / p == left / p);
        for &(row, column) in &cells {
            board[(row, column)] = small[(row - top, column - left)].map(|value| value + lift);
        }
        let caption = match lift {
            0 => format!("Fill the {name} quadrant with the Siamese square of order {p}."),
            _ => format!(
                "Fill the {name} quadrant with the same square, adding {lift} to each number."
            ),
        };
        steps.push(Step::new(caption, &board, cells));
    }
    let caption = "The columns now have the right sum, but the rows and the diagonals do not.";
    steps.push(Step::new(caption, &board, Vec::new()));

    let (middle_start, right_start) = if is_centered { (k, p + k) } else { (1, n - (k - 1)) };
    let left = places(p, &|row, column| {
        let start = if row == k { middle_start } else { 0 };
        (start..start + k).contains(&column)
    });
    let caption = format!(
        "Mark {} of the left quadrants, but {} in their middle rows.",
        columns(0, k),
        columns(middle_start, k),
    );
    swap_band("left", caption, &left, &mut board, &mut steps);
    if k > 1 {
        let right = places(n, &|row, column| {
            row < p && (right_start..right_start + k - 1).contains(&column)
        });
        let caption = format!("Mark {} on the right.", columns(right_start, k - 1));
        swap_band("right", caption, &right, &mut board, &mut steps);
    }
    for step in &mut steps {
        step.outline = Outline::Blocks(p);
    }
    Ok(Steps::new(steps, None))
}

/// Names some columns that follow each other, counting from 1.
fn columns(start: usize, count: usize) -> String {
    match count {
        1 => format!("column {}", start + 1),
        2 => format!("columns {} and {}", start + 1, start + 2),
        _ => format!("columns {} to {}", start + 1, start + count),
    }
}

/// Marks some cells of the top half and those below them, and then swaps them.
fn swap_band(
    side: &str,
    caption: String,
    upper: &[Place],
    board: &mut Puzzle,
    steps: &mut Vec<Step>,
) {
    let p = board.order() / 2;
    let lower: Vec<_> = upper.iter().map(|&(row, column)| (row + p, column)).collect();
    let marked = [upper, &lower].concat();
    steps.push(Step::new(caption, board, marked.clone()));

    let mut arrows = Vec::new();
    for (&from, &to) in upper.iter().zip(&lower) {
        let above = board[from];
        board[from] = board[to];
        board[to] = above;
        arrows.push(Arrow { from, to, kind: ArrowKind::Swap });
    }
    let caption =
        format!("Swap each marked cell of the top {side} quadrant with the one {p} rows below it.");
    steps.push(Step { arrows, ..Step::new(caption, board, marked) });
}
