//! Adding and subtracting lines until one unknown is left.
//!
//! Give each line a factor. In the total of all the lines, a blank cancels if the factors of the lines
//! through it add up to 0, and the line sum cancels if all the factors do. Those conditions are linear
//! equations in the factors, which the solver's [`Lattice`] solves. Products work in the same way, with
//! the factors as exponents.

use alloc::vec::Vec;

use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::classroom::board::{Board, lines_through};
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::solver::lattice::{self, Lattice, Terms};

/// With more blanks than this, a combination would be too long to follow and too slow to find.
const MAX_BLANKS: usize = 128;

/// A combination is computed for at most this many unknowns, and the shortest of them is used.
const MAX_COMPARED: usize = 12;

/// Multiples of lines in whose total only one unknown is left.
pub(super) struct Combination {
    /// The index of each line, and its factor.
    pub lines: Vec<(usize, i64)>,
    /// The place of the blank that is left, or `None` for the line sum.
    pub leaves: Option<usize>,
}

/// Finds a short combination that leaves only one blank, or that leaves the line sum if it is not known
/// yet.
pub(super) fn shortest(
    board: &Board,
    knows_sum: bool,
    meter: &mut Meter,
) -> Result<Option<Combination>, Error> {
    let cells = board.puzzle.as_slice();
    if cells.len() - board.puzzle.clue_count() > MAX_BLANKS {
        return Ok(None);
    }
    let Some(forced) = lattice::forced_by_shape(&board.puzzle, knows_sum, meter)? else {
        return Ok(None);
    };

    // An unknown is the place of a blank, or `None` for the line sum. The targets are the unknowns whose
    // values the lines force.
    let mut unknowns: Vec<Option<usize>> = forced.blanks.iter().map(|&(at, _)| Some(at)).collect();
    let mut targets: Vec<Option<usize>> = forced
        .blanks
        .iter()
        .filter(|(_, value)| value.is_some())
        .map(|&(at, _)| Some(at))
        .collect();
    if !knows_sum {
        unknowns.push(None);
        if forced.line_sum.is_some() {
            targets.insert(0, None);
        }
    }
    let mut best: Option<Combination> = None;
    for &target in targets.iter().take(MAX_COMPARED) {
        if let Some(found) = leaving(board, &unknowns, target, meter)?
            && best.as_ref().is_none_or(|best| found.length() < best.length())
        {
            best = Some(found);
        }
    }
    Ok(best)
}

/// Finds a combination in which all the `unknowns` but `target` cancel, and from which no line can be
/// dropped.
fn leaving(
    board: &Board,
    unknowns: &[Option<usize>],
    target: Option<usize>,
    meter: &mut Meter,
) -> Result<Option<Combination>, Error> {
    let lines: Vec<usize> =
        (0..board.blanks.len()).filter(|&line| !board.blanks[line].is_empty()).collect();
    let mut lattice = Lattice::new(lines.len());
    for &unknown in unknowns {
        let terms: Terms = match unknown {
            Some(at) => lines_through(board.order(), at)
                .map(|line| (lines.partition_point(|&other| other < line), 1))
                .collect(),
            None => (0..lines.len()).map(|index| (index, 1)).collect(),
        };
        if !lattice.impose(&terms, (unknown == target).into(), meter)? {
            return Ok(None);
        }
    }
    // The emptiest lines are dropped first, because the fullest are the easiest to follow.
    let mut fullest_first: Vec<usize> = (0..lines.len()).collect();
    fullest_first.sort_by_key(|&index| board.blanks[lines[index]].len());
    for &index in fullest_first.iter().rev() {
        if lattice.moves(index) {
            lattice.impose(&[(index, 1)], 0, meter)?;
        }
    }
    let factors: Option<Vec<i32>> = lattice.solution.iter().map(ToPrimitive::to_i32).collect();
    let Some(factors) = factors else { return Ok(None) };
    let common = factors.iter().fold(0, |common, &factor| i64::from(factor).gcd(&common));
    let mut lines: Vec<(usize, i64)> = lines
        .into_iter()
        .zip(factors)
        .map(|(line, factor)| (line, i64::from(factor) / common))
        .collect();
    lines.retain(|&(_, factor)| factor != 0);
    Ok(Some(Combination { lines, leaves: target }))
}

impl Combination {
    fn length(&self) -> i64 {
        self.lines.iter().map(|(_, factor)| factor.abs()).sum()
    }
}
