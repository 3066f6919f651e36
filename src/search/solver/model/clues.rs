//! Checking that the clues are among the values.

use alloc::format;
use alloc::vec::Vec;

use super::sorted::{copies_of, take_one};
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::search::solver::rules::{invalid_clue, repeated_clue};
use crate::support::memory;

/// The cost in steps of finding a clue among the values: by binary search, or by its offset from the
/// first value if the values are consecutive.
const STEPS_PER_BISECTION: usize = 32;
const STEPS_PER_OFFSET: usize = 2;

/// Returns, for each of the sorted values, whether a clue uses it. Returns an error if a clue is not
/// among the values, or is used too often.
pub(super) fn take_clues(
    puzzle: &Puzzle,
    values: &[i64],
    is_pool: bool,
    meter: &mut Meter,
) -> Result<Vec<bool>, Error> {
    let order = puzzle.order();
    let clues = puzzle.as_slice();
    let smallest = values[0];
    let is_consecutive =
        !is_pool || (1..values.len()).all(|index| values[index].abs_diff(values[index - 1]) == 1);
    meter.set_up(values.len())?;
    let mut taken = memory::filled(values.len() as u64, false)?;
    for (at, clue) in clues.iter().enumerate() {
        let Some(clue) = *clue else { continue };
        let offset = clue.abs_diff(smallest);
        let copies = if is_consecutive && clue >= smallest && offset < values.len() as u64 {
            meter.set_up(STEPS_PER_OFFSET)?;
            offset as usize..offset as usize + 1
        } else {
            meter.set_up(STEPS_PER_BISECTION)?;
            copies_of(values, clue)
        };
        if take_one(&mut taken[copies.clone()]) {
            continue;
        }
        let reason = match copies.len() {
            0 if is_pool => "is not in the pool".into(),
            0 => format!("is outside 1 to {}", values.len()),
            1 => {
                let first = clues.iter().position(|&other| other == Some(clue)).unwrap_or(at);
                return Err(repeated_clue(order, first, at, clue));
            }
            listed => format!("is used more than the {listed} times that the pool lists it"),
        };
        return Err(invalid_clue(order, at, clue, &reason));
    }
    Ok(taken)
}
