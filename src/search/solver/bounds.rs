//! Proving that some lines cannot reach their sums together, even though each of them can do so alone.
//!
//! For example, two rows with one blank each may both need the largest value that is left.
//!
//! Take any set of lines, and add up the amounts that their blanks must supply. A blank is counted once
//! for each line of the set that it is on. So the total is largest if the largest values go to the
//! blanks that are counted most often. This upper bound can be computed in layers. For each k from 1 to
//! 4, suppose that m blanks are on at least k of the lines. They hold at most the sum of the m largest
//! values, and the bound is the total of these four sums. If the lines need more than that, there is no
//! completion. The smallest values give a lower bound in the same way.
//!
//! There are too many sets of lines to try them all. For the upper bound, the lines are sorted by how
//! much they need for each blank, largest first. The sets that are tried are the first line, the first
//! two lines, and so on. The lower bound uses the opposite order.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Meter;

/// A cell is on a row, a column and at most two diagonals.
const MAX_LINES_PER_CELL: usize = 4;

/// The amount that a line needs for each blank is multiplied by this before it is rounded for sorting.
const RESOLUTION: i64 = 64;

/// What the blanks of a line have to add up to.
pub(super) struct Need {
    pub line: Line,
    pub sum: i64,
    /// The number of blanks, which is at least 1.
    pub blanks: usize,
}

/// The blanks of a puzzle and the values for them.
pub(super) struct Supply<'a> {
    pub order: usize,
    pub is_clue: &'a [bool],
    /// The values, sorted. There are at least as many as there are blanks.
    pub values: &'a [i64],
}

/// The lines that a set is chosen from. Parallel lines have no blank in common, which can give a
/// tighter bound.
#[derive(Clone, Copy)]
enum Family {
    Rows,
    Columns,
    All,
}

/// Whether a bound uses the smallest values or the largest.
#[derive(Clone, Copy)]
enum End {
    Smallest,
    Largest,
}

impl Supply<'_> {
    /// Returns `false` if the bounds prove that the lines cannot all get what they need.
    pub fn may_meet(&self, needs: &[Need], meter: &mut Meter) -> Result<bool, Error> {
        for family in [Family::All, Family::Rows, Family::Columns] {
            let mut ranked: Vec<(i64, usize)> = Vec::new();
            for (index, need) in needs.iter().enumerate() {
                let is_in_family = match family {
                    Family::All => true,
                    Family::Rows => matches!(need.line, Line::Row(_)),
                    Family::Columns => matches!(need.line, Line::Column(_)),
                };
                if is_in_family {
                    ranked.push((RESOLUTION * need.sum / need.blanks as i64, index));
                }
            }
            ranked.sort_unstable();
            for end in [End::Smallest, End::Largest] {
                if !self.may_meet_in_turn(needs, &ranked, end, meter)? {
                    return Ok(false);
                }
                ranked.reverse();
            }
        }
        Ok(true)
    }

    /// Adds the ranked lines to a set one by one, and checks the set against its bound after each line.
    fn may_meet_in_turn(
        &self,
        needs: &[Need],
        ranked: &[(i64, usize)],
        end: End,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let n = self.order;
        let mut rows = vec![false; n];
        let mut columns = vec![false; n];
        let mut has_main = false;
        let mut has_anti = false;
        // For each k, how many blanks are on more than k lines of the set.
        let mut counts = [0; MAX_LINES_PER_CELL];
        // The total that the set needs, minus its bound.
        let mut excess = 0_i128;
        for &(_, index) in ranked {
            meter.set_up(n)?;
            let Need { line, sum, .. } = needs[index];
            excess += i128::from(sum);
            for i in 0..n {
                let (row, column) = match line {
                    Line::Row(row) => (row, i),
                    Line::Column(column) => (i, column),
                    Line::MainDiagonal => (i, i),
                    Line::AntiDiagonal => (i, n - 1 - i),
                };
                if self.is_clue[row * n + column] {
                    continue;
                }
                // The blank joins the next layer, which adds one more value to that layer's sum.
                let earlier = usize::from(rows[row])
                    + usize::from(columns[column])
                    + usize::from(has_main && row == column)
                    + usize::from(has_anti && row + column == n - 1);
                excess -= i128::from(match end {
                    End::Smallest => self.values[counts[earlier]],
                    End::Largest => self.values[self.values.len() - 1 - counts[earlier]],
                });
                counts[earlier] += 1;
            }
            match line {
                Line::Row(row) => rows[row] = true,
                Line::Column(column) => columns[column] = true,
                Line::MainDiagonal => has_main = true,
                Line::AntiDiagonal => has_anti = true,
            }
            let is_beyond = match end {
                End::Smallest => excess < 0,
                End::Largest => excess > 0,
            };
            if is_beyond {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
