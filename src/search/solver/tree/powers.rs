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
    /// It depends on the values that are left out, and no line is full yet.
    Unknown,
    /// The lines cannot share the total evenly.
    Impossible,
}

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

    /// Adds a value to a line, or with `sign` −1 takes it out.
    pub fn add(&mut self, line: usize, value: i64, sign: i128) {
        if let Some(sum) = self.sums.get_mut(line) {
            *sum += sign * i128::from(value).pow(self.power);
        }
    }

    /// What the filled cells of a line add up to.
    #[inline]
    pub fn of(&self, line: usize) -> i128 {
        self.sums[line]
    }

    /// The sum that each line needs: its share of the total, or else that of any full line.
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

    /// Whether the powers of a line's blanks can still add up to `wanted` if one of them is `value`.
    #[inline]
    pub fn allows(&self, line: &Group, wanted: i128, value: i64, greatest: i64) -> bool {
        let (least, most) = self.reach(line.open as i64 - 1, line.shortfall() - value, greatest);
        let rest = wanted - i128::from(value).pow(self.power);
        least <= rest && rest <= most
    }

    /// Bounds the power sum of `count` values in 0..=greatest that add up to `sum`. Powers are
    /// convex, so it is least when the values are level, and greatest when they are at the two ends.
    #[inline]
    fn reach(&self, count: i64, sum: i64, greatest: i64) -> (i128, i128) {
        if count == 0 || greatest == 0 {
            return (0, 0);
        }
        let raised = |value: i64, times: i64| i128::from(value).pow(self.power) * i128::from(times);
        let level = sum / count;
        let above = sum % count;
        let least = raised(level, count - above) + raised(level + 1, above);
        (least, raised(greatest, sum / greatest) + raised(sum % greatest, 1))
    }
}

fn power_sum(values: &[i64], power: u32) -> i128 {
    let mut sum = 0;
    for &value in values {
        sum += i128::from(value).pow(power);
    }
    sum
}
