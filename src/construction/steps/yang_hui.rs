//! Yang Hui's method: a diamond, and its four tips.

use alloc::vec;
use alloc::vec::Vec;

use super::sequence::Steps;
use super::step::{Arrow, ArrowKind, Outline, Place, Step, places};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::wording::{Caption, Side};

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    if n == 1 {
        let board = Puzzle::from_vec(1, vec![Some(1)])?;
        return Ok(Steps::new(vec![Step::saying(Caption::LoneCell, &board, Vec::new())], None));
    }
    let side = 2 * n - 1;
    let margin = n / 2;
    let mut board = Puzzle::blank(side)?;
    for (slant, along) in places(n, &|_, _| true) {
        board[(slant + along, n - 1 - slant + along)] = Some((slant * n + along + 1) as i64);
    }
    let is_inside = |index: usize| (margin..margin + n).contains(&index);
    let tips = places(side, &|r, c| board[(r, c)].is_some() && !(is_inside(r) && is_inside(c)));
    let caption = Caption::Diamond { order: n };
    let mut steps = vec![Step::saying(caption, &board, tips)];

    let (caption, marked) = if n == 3 {
        swap_and_push_tips(&mut board, &mut steps);
        (Caption::PushTips, vec![(0, 1), (1, 0), (1, 2), (2, 1)])
    } else {
        carry_tips(n, &mut board, &mut steps);
        (Caption::KeepMiddle { order: n }, Vec::new())
    };
    for step in &mut steps {
        step.outline = Outline::Inset(margin);
    }
    let mut square = Puzzle::blank(n)?;
    for (row, column) in places(n, &|_, _| true) {
        square[(row, column)] = board[(row + margin, column + margin)];
    }
    steps.push(Step::saying(caption, &square, marked));
    Ok(Steps::new(steps, None))
}

/// At order 3, the classical description swaps opposite tips, and then pushes them into the square.
fn swap_and_push_tips(board: &mut Puzzle, steps: &mut Vec<Step>) {
    for (from, to, side) in [((0, 2), (4, 2), Side::Top), ((2, 0), (2, 4), Side::Left)] {
        let [a, b] = [from, to].map(|place| board[place].unwrap_or(0));
        board[from] = Some(b);
        board[to] = Some(a);
        let caption = Caption::ExchangeTips { side, values: [a, b] };
        let arrows = vec![Arrow { from, to, kind: ArrowKind::Swap }];
        steps.push(Step { arrows, ..Step::saying(caption, board, vec![from, to]) });
    }
    for (tip, beside) in [((0, 2), (1, 2)), ((4, 2), (3, 2)), ((2, 0), (2, 1)), ((2, 4), (2, 3))] {
        board[beside] = board[tip].take();
    }
}

/// Moves each tip of the diamond by n cells, into the empty cells on the opposite side of the square.
fn carry_tips(n: usize, board: &mut Puzzle, steps: &mut Vec<Step>) {
    let side = 2 * n - 1;
    let margin = n / 2;
    for tip in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
        let carried = |(row, column): Place| match tip {
            Side::Top if row < margin => Some((row + n, column)),
            Side::Bottom if row >= margin + n => Some((row - n, column)),
            Side::Left if column < margin => Some((row, column + n)),
            Side::Right if column >= margin + n => Some((row, column - n)),
            _ => None,
        };
        let mut arrows = Vec::new();
        for from in places(side, &|row, column| board[(row, column)].is_some()) {
            if let Some(to) = carried(from) {
                board[to] = board[from].take();
                arrows.push(Arrow { from, to, kind: ArrowKind::Carry });
            }
        }
        let caption = Caption::CarryTip { side: tip, order: n };
        let marked = arrows.iter().map(|arrow| arrow.to).collect();
        steps.push(Step { arrows, ..Step::saying(caption, board, marked) });
    }
}
