//! Pruning by sums of squares and cubes.

use alloc::vec::Vec;

use super::group::Group;
use crate::error::{Error, check_limit};
use crate::grid::Line;
use crate::search::budget::Meter;
use crate::search::solver::model::Model;

/// The power sum of all cells stays below 2¹²⁵, which leaves room to spare in an `i128`.
const MAX_TOTAL_BITS: u32 = 125;

/// The power sum that each line needs.
pub(super) enum Target {
    Known(i128),
    /// The sum depends on which values are left unused, and no line is full yet.
    Unknown,
    /// The total of all cells is not a multiple of the order.
    Impossible,
}

/// The sums of one power along the lines.
#[derive(Clone)]
pub(super) struct PowerSums {
    power: u32,
    /// For each line, the sum of the powers of its filled cells.
    sums: Vec<i128>,
    /// The sum of the powers of all cells, which is n times the sum that each line needs. It is known
    /// only if every value must be used.
    total: Option<i128>,
}

impl PowerSums {
    pub fn new(model: &Model, power: u32, meter: &mut Meter) -> Result<Self, Error> {
        let bits = (MAX_TOTAL_BITS - model.cells.len().ilog2()) / power;
        let mut span = model.values.last().copied().unwrap_or(0);
        for &cell in &model.cells {
            span = span.max(cell);
        }
        let what = "the range of a multimagic pool, divided by its common step,";
        check_limit(what, span as u64, 1 << bits)?;

        let mut sums = Vec::new();
        let mut of_clues = 0;
        for line in Line::all(model.order) {
            meter.set_up(model.order)?;
            let mut sum = 0;
            for at in line.offsets(model.order) {
                sum += i128::from(model.cells[at]).pow(power);
            }
            sums.push(sum);
            if let Line::Row(_) = line {
                of_clues += sum;
            }
        }
        let mut total = None;
        if model.uses_all_values() {
            total = Some(of_clues + power_sum(&model.values, power));
        }
        Ok(Self { power, sums, total })
    }

    /// Adds the power of a value to a line if `sign` is 1, or subtracts it if `sign` is −1. Groups that
    /// are not lines are ignored.
    pub fn add(&mut self, line: usize, value: i64, sign: i128) {
        if let Some(sum) = self.sums.get_mut(line) {
            *sum += sign * i128::from(value).pow(self.power);
        }
    }

    /// Returns the sum of the powers of the filled cells in a line.
    #[inline]
    pub fn of(&self, line: usize) -> i128 {
        self.sums[line]
    }

    /// Returns the power sum that each line needs. This is the total divided by n if the total is
    /// known, and otherwise the power sum of any full line.
    pub fn target(&self, groups: &[Group]) -> Target {
        if let Some(total) = self.total {
            let order = (self.sums.len() as i128 - 2) / 2;
            return if total % order == 0 {
                Target::Known(total / order)
            } else {
                Target::Impossible
            };
        }
        for (line, &sum) in self.sums.iter().enumerate() {
            if groups[line].open == 0 {
                return Target::Known(sum);
            }
        }
        Target::Unknown
    }

    /// Returns whether the powers of a line's unfilled blanks may still add up to `wanted` if one of
    /// the blanks gets `value`. `largest` is the largest unused value.
    #[inline]
    pub fn allows(&self, line: &Group, wanted: i128, value: i64, largest: i64) -> bool {
        let (lower, upper) = self.bounds(line.open as i64 - 1, line.shortfall() - value, largest);
        let rest = wanted - i128::from(value).pow(self.power);
        lower <= rest && rest <= upper
    }

    /// Returns a lower and an upper bound for the power sum of `count` values in `0..=largest` that add
    /// up to `sum`.
    ///
    /// Squares and cubes are convex here, so moving two values apart while keeping their sum increases
    /// the sum of their powers. The power sum is therefore smallest when the values are as equal as
    /// possible. It is largest when all values but one are either 0 or `largest`.
    #[inline]
    fn bounds(&self, count: i64, sum: i64, largest: i64) -> (i128, i128) {
        if count == 0 || largest == 0 {
            return (0, 0);
        }
        let raised = |value: i64, times: i64| i128::from(value).pow(self.power) * i128::from(times);
        let level = sum / count;
        let above = sum % count;
        let lower = raised(level, count - above) + raised(level + 1, above);
        (lower, raised(largest, sum / largest) + raised(sum % largest, 1))
    }
}

fn power_sum(values: &[i64], power: u32) -> i128 {
    let mut sum = 0;
    for &value in values {
        sum += i128::from(value).pow(power);
    }
    sum
}
