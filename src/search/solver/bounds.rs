//! Proving that some lines cannot all reach their sum, though each of them can.
//!
//! Add up what the blanks of some lines have to supply. A blank counts once for each of these lines
//! that it is on, so the total is greatest if the greatest values go to the blanks that count most
//! often. Put another way: for each k, the blanks on k or more of the lines hold at most as much as
//! that many of the greatest values. If the lines need more than all those sums together, there is
//! no completion. The same holds from below.
//!
//! That is true of any set of lines. The sets tried are those that need most for each blank: the
//! first line, the first two, and so on.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Meter;

/// A cell is on a row, a column and at most two diagonals.
const MOST_LINES_PER_CELL: usize = 4;

/// Needs are ranked to this fraction of a unit.
const RESOLUTION: i64 = 64;

/// What the blanks of a line have to add up to.
pub(super) struct Need {
    pub line: Line,
    pub sum: i64,
    /// At least 1.
    pub blanks: usize,
}

/// The blanks of a puzzle and the values for them.
pub(super) struct Supply<'a> {
    pub order: usize,
    pub is_clue: &'a [bool],
    /// Sorted, and no fewer than the blanks.
    pub values: &'a [i64],
}

/// Which lines a set is drawn from. Parallel lines share no blank, which can make a tighter bound.
#[derive(Clone, Copy)]
enum Family {
    Rows,
    Columns,
    All,
}

/// The end of the values that a bound is taken from.
#[derive(Clone, Copy)]
enum End {
    Least,
    Greatest,
}

impl Supply<'_> {
    /// Gives false if it is proved that the needs cannot all be met.
    pub fn may_meet(&self, needs: &[Need], meter: &mut Meter) -> Result<bool, Error> {
        for family in [Family::All, Family::Rows, Family::Columns] {
            let mut ranked: Vec<(i64, usize)> = Vec::new();
            for (index, need) in needs.iter().enumerate() {
                if let (Family::All, _)
                | (Family::Rows, Line::Row(_))
                | (Family::Columns, Line::Column(_)) = (family, need.line)
                {
                    ranked.push((RESOLUTION * need.sum / need.blanks as i64, index));
                }
            }
            ranked.sort_unstable();
            for end in [End::Least, End::Greatest] {
                if !self.may_meet_in_turn(needs, &ranked, end, meter)? {
                    return Ok(false);
                }
                ranked.reverse();
            }
        }
        Ok(true)
    }

    /// Adds the ranked lines to a set one by one, and holds each set to its bound.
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
        let mut counts = [0; MOST_LINES_PER_CELL];
        // What the set needs, less its bound.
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
                let earlier = usize::from(rows[row])
                    + usize::from(columns[column])
                    + usize::from(has_main && row == column)
                    + usize::from(has_anti && row + column == n - 1);
                excess -= i128::from(match end {
                    End::Least => self.values[counts[earlier]],
                    End::Greatest => self.values[self.values.len() - 1 - counts[earlier]],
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
                End::Least => excess < 0,
                End::Greatest => excess > 0,
            };
            if is_beyond {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
