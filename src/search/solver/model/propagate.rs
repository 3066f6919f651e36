//! Deductions from the clues that need no search.

use alloc::vec;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::scale::exact_quotient;
use super::sorted::{copies_of, extreme_sums, remove_taken, take_one};
use super::{MAX_VALUES, Model};
use crate::error::Error;
use crate::grid::{Line, Puzzle};
use crate::search::budget::Meter;
use crate::search::solver::bounds::{Need, Supply};
use crate::search::solver::lattice;
use crate::support::memory;
use crate::verify::property::patterns::share;

/// What is known about the reduced line sum of a puzzle.
pub(super) enum LineSum {
    Known(i64),
    /// The sum depends on which values are left unused.
    Unknown,
    /// The sum is not an integer, or two ways to compute it disagree.
    Impossible,
}

impl LineSum {
    fn of(reduced: Option<i64>) -> Self {
        reduced.map_or(Self::Impossible, Self::Known)
    }
}

impl Model {
    /// Stores the line sum, and applies what follows from it. Returns `false` if there is a
    /// contradiction.
    ///
    /// `smallest` and `largest` are the smallest and the largest possible sum of n − 1 values.
    pub(super) fn apply_line_sum(
        &mut self,
        line_sum: LineSum,
        (smallest, largest): (i64, i64),
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let sum = match line_sum {
            LineSum::Impossible => return Ok(false),
            LineSum::Unknown => return Ok(true),
            LineSum::Known(sum) => sum,
        };
        self.line_sum = Some(sum);
        if !self.uses_all_values() {
            // Remove each value that is too large or too small for a line, whatever its other cells
            // hold.
            meter.set_up(self.values.len())?;
            self.values.retain(|value| value + smallest <= sum && sum <= value + largest);
        }
        if self.values.len() > MAX_VALUES && !self.fill_forced_cells(sum, meter)? {
            return Ok(false);
        }
        if self.blank_count == 0 {
            self.values.clear();
        }
        Ok(true)
    }

    /// Fills the blanks that the sums alone force, whichever values are available. Returns what the
    /// sums say about the line sum.
    pub(super) fn fill_by_algebra(
        &mut self,
        puzzle: &Puzzle,
        meter: &mut Meter,
    ) -> Result<LineSum, Error> {
        let forced = match lattice::forced(puzzle, &self.rules, meter)? {
            Some(forced) if forced.is_whole() => forced,
            _ => return Ok(LineSum::Impossible),
        };
        let scale = self.scale;
        let reduced = |sum: &BigInt, count| scale.reduce_sum(sum.to_i128()?, count);
        let mut taken = memory::filled(self.values.len() as u64, false)?;
        for (at, value) in &forced.blanks {
            let Some(value) = value else { continue };
            if self.is_clue[*at] {
                continue;
            }
            let Some(value) = reduced(value, 1) else { return Ok(LineSum::Impossible) };
            if !take_one(&mut taken[copies_of(&self.values, value)]) {
                return Ok(LineSum::Impossible);
            }
            self.set_clue(*at, value);
        }
        remove_taken(&mut self.values, &taken);
        Ok(match &forced.line_sum {
            Some(sum) => LineSum::of(reduced(sum, self.order)),
            None => LineSum::Unknown,
        })
    }

    /// Finds the line sum from the stated sum, from the total of all cells, or from a group without
    /// blanks. `is_plausible` later checks whether the other groups agree with it.
    pub(super) fn find_line_sum(
        &self,
        total: Option<i128>,
        meter: &mut Meter,
    ) -> Result<LineSum, Error> {
        let n = self.order as i128;
        if let Some(sum) = self.rules.sum {
            let stated = LineSum::of(self.scale.reduce_sum(sum, self.order));
            return Ok(match (&stated, total) {
                (&LineSum::Known(sum), Some(total)) if n * i128::from(sum) != total => {
                    LineSum::Impossible
                }
                _ => stated,
            });
        }
        if let Some(total) = total {
            return Ok(LineSum::of(exact_quotient(total, n)));
        }
        let mut found = LineSum::Unknown;
        self.rules.all_groups(self.order, meter, &mut |group, _| {
            let (sum, blanks) = self.filled(group);
            if blanks == 0 {
                found = LineSum::of(exact_quotient(i128::from(sum) * n, group.len() as i128));
            }
            Ok(blanks > 0)
        })?;
        Ok(found)
    }

    /// Repeatedly fills the blank of any row or column that has only one. This may leave few enough
    /// values for an exhaustive search. Returns `false` if a value that is needed is not available.
    fn fill_forced_cells(&mut self, line_sum: i64, meter: &mut Meter) -> Result<bool, Error> {
        let n = self.order;
        // The number of blanks in each row, followed by the number in each column.
        let mut blanks = vec![0_usize; 2 * n];
        for row in 0..n {
            meter.set_up(n)?;
            for column in 0..n {
                if !self.is_clue[row * n + column] {
                    blanks[row] += 1;
                    blanks[n + column] += 1;
                }
            }
        }
        let mut ready = Vec::new();
        for (line, &count) in blanks.iter().enumerate() {
            if count == 1 {
                ready.push(line);
            }
        }
        let mut taken = memory::filled(self.values.len() as u64, false)?;
        while let Some(index) = ready.pop() {
            meter.set_up(n)?;
            let line = Line::nth(n, index);
            let mut sum = 0;
            let mut blank = None;
            for at in line.offsets(n) {
                sum += self.cells[at];
                if !self.is_clue[at] {
                    blank = Some(at);
                }
            }
            // The blank may already have been filled as part of the line that crosses this one.
            let Some(at) = blank else { continue };
            let Some(value) = line_sum.checked_sub(sum) else { return Ok(false) };
            if !take_one(&mut taken[copies_of(&self.values, value)]) {
                return Ok(false);
            }
            self.set_clue(at, value);
            for &crossing in &[at / n, n + at % n] {
                blanks[crossing] -= 1;
                if blanks[crossing] == 1 {
                    ready.push(crossing);
                }
            }
        }
        remove_taken(&mut self.values, &taken);
        Ok(true)
    }

    /// Returns `false` if a theorem rules out the square, or if the groups cannot reach their sums with
    /// the values that are left. `true` does not prove that there is a solution.
    pub(super) fn is_plausible(&self, meter: &mut Meter) -> Result<bool, Error> {
        let n = self.order;
        if self.values.len() < self.blank_count
            || (self.is_normal && self.rules.ruled_out(n).is_some())
        {
            return Ok(false);
        }
        let Some(line_sum) = self.line_sum else { return Ok(true) };
        // The first groups are the lines, in this order. The check of several lines together skips
        // those without clues, because they need only average values.
        let mut lines = Line::all(n);
        let mut needs = Vec::new();
        let each_group_is_possible = self.rules.all_groups(n, meter, &mut |group, _| {
            let Some(target) = share(line_sum.into(), group.len(), n) else { return Ok(false) };
            let (sum, blanks) = self.filled(group);
            let (smallest, largest) = extreme_sums(&self.values, blanks);
            let rest = target - i128::from(sum);
            if rest < smallest.into() || rest > largest.into() {
                return Ok(false);
            }
            if let Some(line) = lines.next()
                && (1..n).contains(&blanks)
            {
                needs.push(Need { line, sum: rest as i64, blanks });
            }
            Ok(blanks != 1 || !copies_of(&self.values, rest as i64).is_empty())
        })?;
        let supply = Supply { order: n, is_clue: &self.is_clue, values: &self.values };
        Ok(each_group_is_possible && supply.may_meet(&needs, meter)?)
    }
}
