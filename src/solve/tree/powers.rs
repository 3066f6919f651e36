//! Pruning by sums of squares and cubes.

use alloc::vec::Vec;

use super::bits::Bits;
use super::stock::Stock;
use crate::error::{Error, check_limit};
use crate::grid::Line;
use crate::solve::model::Model;

/// The sums of one power along the lines.
#[derive(Clone)]
pub(super) struct PowerSums {
    power: u32,
    /// What the filled cells of each line add up to.
    sums: Vec<i128>,
    /// n times the sum that each line needs, if that is known from the start.
    total: Option<i128>,
}

impl PowerSums {
    pub fn new(model: &Model, power: u32) -> Result<Self, Error> {
        let all = || model.cells.iter().chain(&model.values);
        // This keeps the power sum of all cells within `i128`, with room to spare.
        let bits = (125 - model.cells.len().ilog2()) / power;
        let span = all().max().map_or(0, |&greatest| greatest as u64);
        check_limit("the span of a multimagic pool, over its common step,", span, 1 << bits)?;

        let raise = |value: &i64| i128::from(*value).pow(power);
        let sum = |line: Line| line.offsets(model.order).map(|at| raise(&model.cells[at])).sum();
        let total = model.uses_all_values().then(|| all().map(raise).sum());
        Ok(Self { power, sums: Line::all(model.order).map(sum).collect(), total })
    }

    /// Adds a value to a line, or with `sign` −1 takes it out.
    pub fn add(&mut self, line: usize, value: i64, sign: i128) {
        if let Some(sum) = self.sums.get_mut(line) {
            *sum += sign * i128::from(value).pow(self.power);
        }
    }

    /// Narrows each line's values to those that leave its power sum within reach.
    ///
    /// `open` gives a line's number of blanks and what they add up to. Gives false at a dead end.
    pub fn narrow<const W: usize>(
        &self,
        stock: &Stock<W>,
        open: impl Fn(usize) -> (usize, i64),
        masks: &mut [Bits<W>],
    ) -> bool {
        let order = (self.sums.len() as i128 - 2) / 2;
        let full = || (0..self.sums.len()).find(|&line| open(line).0 == 0);
        let target = match self.total {
            Some(total) if total % order != 0 => return false,
            Some(total) => total / order,
            None => match full() {
                Some(line) => self.sums[line],
                None => return true,
            },
        };
        let greatest = stock.unused.iter().next_back().map_or(0, |last| stock.values[last]);
        self.sums.iter().zip(masks).enumerate().all(|(line, (sum, mask))| {
            let ((blanks, linear), wanted) = (open(line), target - sum);
            if blanks == 0 {
                return wanted == 0;
            }
            *mask = mask.iter().fold(Bits::EMPTY, |kept, index| {
                let value = stock.values[index];
                let (least, most) = self.reach(blanks as i64 - 1, linear - value, greatest);
                let rest = wanted - i128::from(value).pow(self.power);
                kept.with(index, (least..=most).contains(&rest))
            });
            !mask.is_empty()
        })
    }

    /// Bounds the power sum of `count` values in 0..=greatest that add up to `sum`: it is least
    /// when they are level, and greatest when they are at the two ends.
    fn reach(&self, count: i64, sum: i64, greatest: i64) -> (i128, i128) {
        if count == 0 || greatest == 0 {
            return (0, 0);
        }
        let raised = |value: i64, times: i64| i128::from(value).pow(self.power) * i128::from(times);
        let (level, above) = (sum / count, sum % count);
        let least = raised(level, count - above) + raised(level + 1, above);
        (least, raised(greatest, sum / greatest) + raised(sum % greatest, 1))
    }
}
