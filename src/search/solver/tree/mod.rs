//! Exhaustive search: fill one blank at a time, and backtrack at a dead end.
//!
//! At each node of the tree, the search computes which unused values each group can still take, given
//! the sum that it needs. The candidates for a blank are the values that all of its groups can take.
//! The search then picks a blank and tries each of its candidates. A value is dropped only if it cannot
//! lead to a solution, so a search that ends without one proves that there is none.
//!
//! The candidates are bit sets, and they are computed from scratch at each node. So backtracking has no
//! candidates to restore: it only takes a value out of the running sums. The search uses an explicit
//! stack instead of recursion, so it can be paused and cannot overflow the call stack.
//!
//! `stock` and `walk` are compiled once for each width of bit set. Code that needs no bit set belongs
//! in `board`, which is compiled only once.

pub(super) mod bits;
mod board;
mod group;
mod plan;
mod powers;
mod prices;
mod search;
mod stock;
mod symmetry;
mod walk;

use alloc::boxed::Box;

pub(super) use board::Orientation;
pub(super) use search::{Search, Step};
pub(super) use symmetry::Orbits;

use super::model::{MAX_VALUES, Model};
use crate::error::{Error, check_limit};
use crate::search::budget::Meter;
use board::Board;
use walk::Tree;

/// Creates the search for a puzzle, with the narrowest bit sets that can hold its values.
pub(super) fn new(
    model: &Model,
    orientation: Orientation,
    meter: &mut Meter,
) -> Result<Box<dyn Search>, Error> {
    let values = &model.values;
    let count = values.len();
    check_limit("the number of values for an exhaustive search", count as u64, MAX_VALUES as u64)?;
    let board = Board::new(model, orientation, meter)?;
    Ok(match count {
        0..=64 => Tree::<1>::boxed(board, values),
        65..=128 => Tree::<2>::boxed(board, values),
        129..=256 => Tree::<4>::boxed(board, values),
        _ => Tree::<{ MAX_VALUES / 64 }>::boxed(board, values),
    })
}
