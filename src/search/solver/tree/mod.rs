//! Exhaustive search: fill one blank at a time, and back up at a dead end.
//!
//! Nothing is kept of the candidates between nodes. Each node works out afresh which values each
//! group can still take, as bit sets, so backing up is only a subtraction. The stack is a vector,
//! so the search can pause, and its depth does not matter.
//!
//! `stock` and `walk` are compiled once for each width of bit set. Whatever needs no bit set
//! belongs in `board`, which is compiled once.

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

/// The search of a puzzle, on the narrowest bit sets that hold its values.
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
