//! Refusing a count or a list that could never finish.

use alloc::boxed::Box;
use alloc::format;

use super::images::tree_for;
use super::model::Model;
use super::tree::{Search, Step};
use crate::error::Error;
use crate::search::budget::Meter;

/// A count is refused if there are likely to be more than 2⁴⁸ solutions: years of search.
const MOST_SOLUTION_BITS: u32 = 48;

/// With required properties and no clues, it is refused if the free cells can be filled in more
/// than 2⁶⁴ ways. Pruning cuts that down a lot: order 5 has 2⁵⁸.
const MOST_FILLING_BITS: u32 = 64;

/// Steps for which a count that looks hopeless is tried all the same, as a contradiction among the
/// clues may end it at once.
const PROBE: u64 = 1 << 22;

/// The tree of a puzzle, unless going through all of it is hopeless.
pub(super) fn finite_tree(model: &Model, meter: &mut Meter) -> Result<Box<dyn Search>, Error> {
    let refuse = |reason| Error::TooManySquares { order: model.order, reason };
    let solutions = solution_bits(model, meter)?;
    let too_many = || {
        refuse(format!("there are likely to be more than 10^{} of them", decimal_digits(solutions)))
    };
    let is_vast = model.is_plain() && solutions > MOST_SOLUTION_BITS;
    let tree = match tree_for(model, meter) {
        Err(Error::LimitExceeded { .. }) if is_vast => return Err(too_many()),
        Err(Error::LimitExceeded { .. }) if !model.has_clues() && model.is_normal => {
            return Err(refuse(format!("all {} cells are open", model.blank_count)));
        }
        tree => tree?,
    };
    let free = tree.board().freedom();
    let fillings = arrangement_bits(model.values.len(), free);
    let refusal = if is_vast {
        too_many()
    } else if !model.is_plain() && !model.has_clues() && fillings > MOST_FILLING_BITS {
        refuse(format!(
            "{free} cells are free, and can be filled in more than 10^{} ways",
            decimal_digits(fillings)
        ))
    } else {
        return Ok(tree);
    };
    let mut probe = tree.duplicate();
    let mut steps = PROBE;
    loop {
        match probe.advance(&mut steps, &mut |steps| meter.spend(steps))? {
            Step::Found => {}
            Step::Exhausted => return Ok(tree),
            Step::Paused => return Err(refusal),
        }
    }
}

/// A low estimate of log₂ of the number of solutions: of all arrangements, each line is taken to
/// let through one in span · √n.
fn solution_bits(model: &Model, meter: &mut Meter) -> Result<u32, Error> {
    let span = model.values.last().map_or(0, |last| last - model.values[0]) as u64 + 1;
    let lines = (2 * model.order as u64 + 1).min(model.blank_count as u64);
    let filtered = lines * (2 * log2_sixteenths(span) + log2_sixteenths(model.order as u64)) / 32;
    // Copies of one value do not tell arrangements apart.
    let mut repeats = 0;
    for run in model.values.chunk_by(|a, b| a == b) {
        meter.set_up(run.len())?;
        repeats += arrangement_bits(run.len(), run.len());
    }
    Ok(arrangement_bits(model.values.len(), model.blank_count)
        .saturating_sub(filtered as u32 + repeats))
}

/// log₂ of the number of ways to put `values` different values in `cells` cells, rounded down.
fn arrangement_bits(values: usize, cells: usize) -> u32 {
    let mut sixteenths = 0;
    for filled in 0..cells {
        sixteenths += log2_sixteenths((values - filled) as u64);
    }
    (sixteenths / 16) as u32
}

/// A power of 10 that is at most 2 to the power of `bits`, as 2¹⁰ > 10³.
fn decimal_digits(bits: u32) -> u32 {
    bits * 3 / 10
}

/// 16 · log₂ x, near enough, by a straight line between powers of 2.
fn log2_sixteenths(x: u64) -> u64 {
    let whole = x.ilog2();
    16 * u64::from(whole) + ((x << 4) >> whole) - 16
}
