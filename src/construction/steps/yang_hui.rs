//! Yang Hui's method: a diamond, and its four tips.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::sequence::Steps;
use super::step::{Arrow, ArrowKind, Outline, Place, Step, places};
use crate::error::Error;
use crate::grid::Puzzle;

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    if n == 1 {
        let board = Puzzle::from_vec(1, vec![Some(1)])?;
        return Ok(Steps::new(
            vec![Step::new("Write 1, a diamond with no tips.", &board, Vec::new())],
            None,
        ));
    }
    let (side, margin) = (2 * n - 1, n / 2);
    let mut board = Puzzle::blank(side)?;
    for (slant, along) in places(n, &|_, _| true) {
        board[(slant + along, n - 1 - slant + along)] = Some((slant * n + along + 1) as i64);
    }
    let is_inside = |index: usize| (margin..margin + n).contains(&index);
    let tips = places(side, &|r, c| board[(r, c)].is_some() && !(is_inside(r) && is_inside(c)));
    let caption = format!(
        "Write 1 to {} on the slant as a diamond, whose tips stick out of the middle {n} × {n} square.",
        n * n
    );
    let mut steps = vec![Step::new(caption, &board, tips)];

    let (caption, marked) = if n == 3 {
        follow_the_verse(&mut board, &mut steps);
        (
            "Push each tip into the empty cell beside it.".into(),
            vec![(0, 1), (1, 0), (1, 2), (2, 1)],
        )
    } else {
        carry_tips(n, &mut board, &mut steps);
        (format!("Keep the middle {n} × {n} square, which is now full."), Vec::new())
    };
    for step in &mut steps {
        step.outline = Outline::Inset(margin);
    }
    let mut square = Puzzle::blank(n)?;
    for (row, column) in places(n, &|_, _| true) {
        square[(row, column)] = board[(row + margin, column + margin)];
    }
    steps.push(Step::new(caption, &square, marked));
    Ok(Steps::new(steps, None))
}

/// At order 3, the classical verse exchanges opposite tips, and then pushes them in.
fn follow_the_verse(board: &mut Puzzle, steps: &mut Vec<Step>) {
    for (from, to, sides) in
        [((0, 2), (4, 2), "top and bottom"), ((2, 0), (2, 4), "left and right")]
    {
        let [a, b] = [from, to].map(|place| board[place].unwrap_or(0));
        board[from] = Some(b);
        board[to] = Some(a);
        let caption = format!("Let the {sides} tips, {a} and {b}, change places.");
        let arrows = vec![Arrow { from, to, kind: ArrowKind::Swap }];
        steps.push(Step { arrows, ..Step::new(caption, board, vec![from, to]) });
    }
    for (tip, beside) in [((0, 2), (1, 2)), ((4, 2), (3, 2)), ((2, 0), (2, 1)), ((2, 4), (2, 3))] {
        board[beside] = board[tip].take();
    }
}

fn carry_tips(n: usize, board: &mut Puzzle, steps: &mut Vec<Step>) {
    let (side, margin) = (2 * n - 1, n / 2);
    for (name, direction) in
        [("top", "down"), ("bottom", "up"), ("left", "right"), ("right", "left")]
    {
        let carried = |(row, column): Place| match name {
            "top" if row < margin => Some((row + n, column)),
            "bottom" if row >= margin + n => Some((row - n, column)),
            "left" if column < margin => Some((row, column + n)),
            "right" if column >= margin + n => Some((row, column - n)),
            _ => None,
        };
        let mut arrows = Vec::new();
        for from in places(side, &|row, column| board[(row, column)].is_some()) {
            if let Some(to) = carried(from) {
                board[to] = board[from].take();
                arrows.push(Arrow { from, to, kind: ArrowKind::Carry });
            }
        }
        let caption = format!(
            "Move the {name} tip {n} cells {direction}, into the gaps on the opposite side."
        );
        let marked = arrows.iter().map(|arrow| arrow.to).collect();
        steps.push(Step { arrows, ..Step::new(caption, board, marked) });
    }
}
