//! Rejecting a count or a listing that could never finish.

use alloc::boxed::Box;
use alloc::format;

use super::images::tree_for;
use super::model::Model;
use super::tree::{Search, Step};
use crate::error::Error;
use crate::search::budget::Meter;

/// A count is rejected if there are likely to be more than 2⁴⁸ solutions, which would take years.
const MAX_SOLUTION_BITS: u32 = 48;

/// With required properties and no clues, a count is rejected if the free cells can be filled in more
/// than 2⁶⁴ ways. The limit is this high because pruning skips most of them: order 5 has 2⁵⁸.
const MAX_FILLING_BITS: u32 = 64;

/// A count that looks too large is still tried for this many steps, because a contradiction among the
/// clues may end it quickly.
const PROBE_STEPS: u64 = 1 << 22;

/// Creates the tree search for a puzzle, or returns [`Error::TooManySquares`] if searching the whole
/// tree would take far too long.
pub(super) fn feasible_tree(model: &Model, meter: &mut Meter) -> Result<Box<dyn Search>, Error> {
    let refuse = |reason| Error::TooManySquares { order: model.order, reason };
    let solutions = solution_bits(model, meter)?;
    let too_many = || {
        refuse(format!("there are likely to be more than 10^{} of them", decimal_digits(solutions)))
    };
    let has_too_many_solutions = model.is_plain() && solutions > MAX_SOLUTION_BITS;
    let tree = match tree_for(model, meter) {
        Err(Error::LimitExceeded { .. }) if has_too_many_solutions => return Err(too_many()),
        Err(Error::LimitExceeded { .. }) if !model.has_clues() && model.is_normal => {
            return Err(refuse(format!("all {} cells are open", model.blank_count)));
        }
        tree => tree?,
    };
    let free = tree.board().freedom();
    let fillings = arrangement_bits(model.values.len(), free);
    let refusal = if has_too_many_solutions {
        too_many()
    } else if !model.is_plain() && !model.has_clues() && fillings > MAX_FILLING_BITS {
        refuse(format!(
            "{free} cells are free, and can be filled in more than 10^{} ways",
            decimal_digits(fillings)
        ))
    } else {
        return Ok(tree);
    };
    let mut probe = tree.duplicate();
    let mut steps = PROBE_STEPS;
    loop {
        match probe.advance(&mut steps, &mut |steps| meter.spend(steps))? {
            Step::Found => {}
            Step::Exhausted => return Ok(tree),
            Step::Paused => return Err(refusal),
        }
    }
}

/// Returns a low estimate of log₂ of the number of solutions.
///
/// It starts from the number of ways to arrange the values in the blanks. The sum of n random values
/// varies over a range of roughly span · √n, where the span is the range of the values. So each line is
/// assumed to have the right sum in one of that many arrangements, independently of the other lines.
fn solution_bits(model: &Model, meter: &mut Meter) -> Result<u32, Error> {
    let span = model.values.last().map_or(0, |last| last - model.values[0]) as u64 + 1;
    // There are 2n + 2 lines, but the sum of the last column follows from the rows and the other
    // columns.
    let lines = (2 * model.order as u64 + 1).min(model.blank_count as u64);
    let filtered = lines * (2 * log2_sixteenths(span) + log2_sixteenths(model.order as u64)) / 32;
    // Swapping two copies of the same value does not make a new arrangement.
    let mut repeats = 0;
    for run in model.values.chunk_by(|a, b| a == b) {
        meter.set_up(run.len())?;
        repeats += arrangement_bits(run.len(), run.len());
    }
    Ok(arrangement_bits(model.values.len(), model.blank_count)
        .saturating_sub(filtered as u32 + repeats))
}

/// Returns log₂ of the number of ways to fill `cells` cells from `values` different values, rounded
/// down.
fn arrangement_bits(values: usize, cells: usize) -> u32 {
    let mut sixteenths = 0;
    for filled in 0..cells {
        sixteenths += log2_sixteenths((values - filled) as u64);
    }
    (sixteenths / 16) as u32
}

/// Returns an exponent d such that 10ᵈ is at most 2 to the power of `bits`. It uses 2¹⁰ > 10³.
fn decimal_digits(bits: u32) -> u32 {
    bits * 3 / 10
}

/// Approximates 16 · log₂ x by linear interpolation between powers of 2.
fn log2_sixteenths(x: u64) -> u64 {
    let whole = x.ilog2();
    16 * u64::from(whole) + ((x << 4) >> whole) - 16
}
