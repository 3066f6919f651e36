//! Solving puzzles over arbitrary integers, by linear algebra.

use alloc::vec::Vec;

use num_traits::ToPrimitive;

use super::lattice;
use super::outcome::Outcome;
use super::rules::{Rules, repeated_clue};
use crate::error::Error;
use crate::grid::Grid;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::square::MagicSquare;
use crate::support::memory;
use crate::support::order::narrow;
use crate::verify::Values;

/// The cost in steps of looking up a value in a table that may be too large for the cache.
const STEPS_PER_PROBE: usize = 4;

/// The multiplier of the hash function: 2⁶⁴ divided by the golden ratio. The high bits of its multiples
/// are evenly spread.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Fills in the cells that the sums force, and then checks the rules that are not sums: distinct values
/// and magic powers.
pub(super) fn solve(puzzle: &Puzzle, rules: &Rules, meter: &mut Meter) -> Result<Outcome, Error> {
    let order = puzzle.order();
    let clues = puzzle.as_slice();
    rules.check(order)?;
    let distinct = rules.values == Values::Distinct;
    if distinct && let Some((value, first, at)) = first_repeat(clues, meter)? {
        return Err(repeated_clue(order, first, at, value));
    }
    if rules.undefined(order).is_some() {
        return Ok(Outcome::Impossible);
    }
    let forced = match lattice::forced(puzzle, rules, meter)? {
        Some(forced) if forced.is_whole() => forced,
        _ => return Ok(Outcome::Impossible),
    };

    let mut cells: Vec<Option<i64>> = memory::with_capacity(clues.len() as u64)?;
    for row in puzzle.rows() {
        meter.set_up(order)?;
        cells.extend_from_slice(row);
    }
    let mut free = Vec::new();
    for (at, value) in &forced.blanks {
        if let Some(value) = value {
            let too_large = || Error::invalid("the clues force a cell of more than 128 bits");
            cells[*at] = Some(narrow(value.to_i128().ok_or_else(too_large)?)?);
        } else {
            free.push((at / order, at % order));
        }
    }
    if distinct && first_repeat(&cells, meter)?.is_some() {
        return Ok(Outcome::Impossible);
    }
    if !free.is_empty() {
        let sum = forced.line_sum.and_then(|sum| sum.to_i128());
        return Ok(Outcome::TooFewClues { free, forced: Puzzle::from_vec(order, cells)?, sum });
    }
    let mut values = memory::with_capacity(cells.len() as u64)?;
    for cell in &cells {
        meter.set_up(1)?;
        values.push(cell.unwrap_or(0));
    }
    let square = MagicSquare::try_from(Grid::from_vec(order, values)?)?;
    meter.set_up(cells.len())?;
    Ok(if rules.degree() == 1 || square.is_multimagic(rules.degree()) {
        Outcome::Solved(square)
    } else {
        Outcome::Impossible
    })
}

/// Returns the first value that occurs twice, and the indices of its two cells.
///
/// This uses a hash table, because a sort could not be interrupted when the budget runs out.
fn first_repeat(
    cells: &[Option<i64>],
    meter: &mut Meter,
) -> Result<Option<(i64, usize, usize)>, Error> {
    // A slot holds the index of a cell plus 1, or 0 if it is empty. At least half of the slots stay
    // empty.
    let size = (2 * cells.len()).next_power_of_two();
    let mut slots = memory::zeroed::<u32>(size as u64)?;
    for (at, cell) in cells.iter().enumerate() {
        let Some(value) = *cell else { continue };
        let mut slot = ((value as u64).wrapping_mul(SCATTER) >> (64 - size.ilog2())) as usize;
        loop {
            meter.set_up(STEPS_PER_PROBE)?;
            let Some(first) = (slots[slot] as usize).checked_sub(1) else { break };
            if cells[first] == *cell {
                return Ok(Some((value, first, at)));
            }
            slot = (slot + 1) & (size - 1);
        }
        slots[slot] = at as u32 + 1;
    }
    Ok(None)
}
