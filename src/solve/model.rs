//! A puzzle over a finite set of values, in the form that the search engines take.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;

use num_traits::ToPrimitive;

use super::bounds::{Need, Supply};
use super::budget::Meter;
use super::lattice;
use super::rules::{Rules, invalid_clue, repeated_clue};
use crate::error::{Error, check_limit};
use crate::grid::{Grid, Line};
use crate::memory;
use crate::property::Property;
use crate::property::patterns::share;
use crate::puzzle::Puzzle;
use crate::square::MagicSquare;

/// Keeps line sums well within `i64`.
const MAX_SPAN: u64 = 1 << 40;

/// The most values that may be left to place in an exhaustive search.
pub(super) const MAX_VALUES: usize = 1024;

/// Long lists are paid for in pieces of this many items, so that the clock is read in time.
const PIECE: usize = 1 << 16;

/// The steps that it costs to find a clue among the values, by bisection or by its offset.
const STEPS_PER_BISECTION: usize = 32;
const STEPS_PER_OFFSET: usize = 2;

/// A checked puzzle. Its values are *reduced*: the least is 0 and they share no factor, which
/// changes no property that the solver takes.
#[derive(Debug)]
pub(super) struct Model {
    pub order: usize,
    pub rules: Rules,
    /// The reduced clues, and 0 for a blank.
    pub cells: Vec<i64>,
    pub is_clue: Vec<bool>,
    pub blank_count: usize,
    /// The reduced values that the clues leave, sorted.
    pub values: Vec<i64>,
    /// The reduced line sum, unless it depends on which values are left out.
    pub line_sum: Option<i64>,
    /// Whether the reduced values are those of a normal square, less one.
    pub is_normal: bool,
    least: i64,
    unit: u64,
}

/// What a puzzle says of its reduced line sum.
enum LineSum {
    Known(i64),
    /// It depends on which values are left out.
    Unknown,
    /// It is no integer, or two sources disagree.
    Impossible,
}

impl LineSum {
    fn quotient(dividend: i128, divisor: i128) -> Self {
        match i64::try_from(dividend / divisor) {
            Ok(sum) if dividend % divisor == 0 => Self::Known(sum),
            _ => Self::Impossible,
        }
    }
}

impl Model {
    /// Gives `None` for a puzzle that is plainly impossible.
    pub fn new(puzzle: &Puzzle, rules: &Rules, meter: &mut Meter) -> Result<Option<Self>, Error> {
        let order = puzzle.order();
        let clues = puzzle.as_slice();
        rules.check(order)?;
        let mut values = match &rules.pool {
            Some(pool) => metered_copy(pool, meter)?,
            None => {
                let mut values = memory::with_capacity(clues.len() as u64)?;
                for row in 0..order as i64 {
                    meter.set_up(order)?;
                    values.extend(row * order as i64 + 1..(row + 1) * order as i64 + 1);
                }
                values
            }
        };
        let taken = take_clues(puzzle, &values, rules.pool.is_some(), meter)?;

        if !rules.admit(order) {
            return Ok(None);
        }

        let least = values[0];
        let unit = common_step(&values);
        let span = values[values.len() - 1].abs_diff(least) / unit;
        check_limit("the span of the pool, over its common step,", span, MAX_SPAN)?;
        let is_exact = values.len() == clues.len();
        let mut is_normal = is_exact;
        let mut total = 0;
        for (index, value) in values.iter_mut().enumerate() {
            if index % PIECE == PIECE - 1 {
                meter.set_up(PIECE)?;
            }
            *value = reduce(*value, least, unit);
            is_normal &= *value == index as i64;
            total += i128::from(*value);
        }
        let rest_of_line = extreme_sums(&values, order - 1);
        remove_taken(&mut values, &taken);
        meter.set_up(taken.len())?;

        let mut model = Self {
            order,
            rules: rules.clone(),
            cells: memory::zeroed(clues.len() as u64)?,
            is_clue: memory::filled(clues.len() as u64, false)?,
            blank_count: clues.len(),
            values,
            line_sum: None,
            is_normal,
            least,
            unit,
        };
        for (at, clue) in clues.iter().enumerate() {
            if let Some(clue) = *clue {
                meter.set_up(1)?;
                model.set_clue(at, reduce(clue, least, unit));
            }
        }
        let line_sum = model.find_line_sum(is_exact.then_some(total), meter)?;
        if !model.adopt(line_sum, rest_of_line, meter)? {
            return Ok(None);
        }
        // Without clues, a forced cell would be taken for one, and hide the symmetry.
        if model.has_too_many_spares() && model.has_clues() {
            let line_sum = model.fill_by_algebra(puzzle, meter)?;
            if !model.adopt(line_sum, rest_of_line, meter)? {
                return Ok(None);
            }
        }
        Ok(model.is_plausible(meter)?.then_some(model))
    }

    /// Takes on a line sum and what follows from it, given the least and the greatest sum of n − 1
    /// values. Gives false on a contradiction.
    fn adopt(
        &mut self,
        line_sum: LineSum,
        (least, greatest): (i64, i64),
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let sum = match line_sum {
            LineSum::Impossible => return Ok(false),
            LineSum::Unknown => return Ok(true),
            LineSum::Known(sum) => sum,
        };
        self.line_sum = Some(sum);
        if !self.uses_all_values() {
            // Drop the values that fit no line, whatever its other cells hold.
            meter.set_up(self.values.len())?;
            self.values.retain(|value| value + least <= sum && sum <= value + greatest);
        }
        if self.values.len() > MAX_VALUES && !self.fill_forced_cells(sum, meter)? {
            return Ok(false);
        }
        if self.blank_count == 0 {
            self.values.clear();
        }
        Ok(true)
    }

    /// Whether it is only the values to spare that rule out an exhaustive search.
    pub fn has_too_many_spares(&self) -> bool {
        self.values.len() > MAX_VALUES && self.blank_count <= MAX_VALUES
    }

    /// Fills the blanks that the sums force whatever the values, and gives what they say of the
    /// line sum.
    fn fill_by_algebra(&mut self, puzzle: &Puzzle, meter: &mut Meter) -> Result<LineSum, Error> {
        let Some(forced) = lattice::forced(puzzle, &self.rules, meter)? else {
            return Ok(LineSum::Impossible);
        };
        let mut taken = memory::filled(self.values.len() as u64, false)?;
        for (at, value) in &forced.blanks {
            let Some(value) = value else { continue };
            if self.is_clue[*at] {
                continue;
            }
            match self.reduce_sum(value.to_i128(), 1) {
                LineSum::Known(value) if take_one(&mut taken[copies_of(&self.values, value)]) => {
                    self.set_clue(*at, value);
                }
                _ => return Ok(LineSum::Impossible),
            }
        }
        remove_taken(&mut self.values, &taken);
        Ok(match &forced.line_sum {
            Some(sum) => self.reduce_sum(sum.to_i128(), self.order),
            None => LineSum::Unknown,
        })
    }

    /// The reduced form of a sum of `count` values. `None` stands for one beyond 128 bits.
    fn reduce_sum(&self, sum: Option<i128>, count: usize) -> LineSum {
        match sum.and_then(|sum| sum.checked_sub(count as i128 * i128::from(self.least))) {
            Some(above_least) => LineSum::quotient(above_least, self.unit.into()),
            None => LineSum::Impossible,
        }
    }

    fn set_clue(&mut self, at: usize, value: i64) {
        self.cells[at] = value;
        self.is_clue[at] = true;
        self.blank_count -= 1;
    }

    /// The line sum, from the total of all cells, the stated sum or a full group. Whether the
    /// other groups agree is left to `is_plausible`.
    fn find_line_sum(&self, total: Option<i128>, meter: &mut Meter) -> Result<LineSum, Error> {
        let n = self.order as i128;
        if self.rules.sum.is_some() {
            let stated = self.reduce_sum(self.rules.sum, self.order);
            return Ok(match (&stated, total) {
                (&LineSum::Known(sum), Some(total)) if n * i128::from(sum) != total => {
                    LineSum::Impossible
                }
                _ => stated,
            });
        }
        if let Some(total) = total {
            return Ok(LineSum::quotient(total, n));
        }
        let mut found = LineSum::Unknown;
        self.rules.all_groups(self.order, meter, &mut |group, _| {
            let (sum, blanks) = self.filled(group);
            if blanks == 0 {
                found = LineSum::quotient(i128::from(sum) * n, group.len() as i128);
            }
            Ok(blanks > 0)
        })?;
        Ok(found)
    }

    /// Fills each last blank of a row or a column, which may leave few enough values for an
    /// exhaustive search. Gives false if a value that is needed is not there.
    fn fill_forced_cells(&mut self, line_sum: i64, meter: &mut Meter) -> Result<bool, Error> {
        let n = self.order;
        // The blanks of each row, and then of each column.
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
            // A crossing line may have filled it meanwhile.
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

    /// Whether no theorem rules the square out, and the groups can still reach their sums.
    fn is_plausible(&self, meter: &mut Meter) -> Result<bool, Error> {
        let n = self.order;
        if self.values.len() < self.blank_count
            || (self.is_normal && self.rules.ruled_out(n).is_some())
        {
            return Ok(false);
        }
        let Some(line_sum) = self.line_sum else { return Ok(true) };
        // The groups start with the lines. Those without clues ask for nothing unusual.
        let mut lines = Line::all(n);
        let mut needs = Vec::new();
        let each_can = self.rules.all_groups(n, meter, &mut |group, _| {
            let Some(target) = share(line_sum.into(), group.len(), n) else { return Ok(false) };
            let (sum, blanks) = self.filled(group);
            let (least, greatest) = extreme_sums(&self.values, blanks);
            let rest = target - i128::from(sum);
            if rest < least.into() || rest > greatest.into() {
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
        Ok(each_can && supply.may_meet(&needs, meter)?)
    }

    /// The same puzzle with only `count` of the values, those around the mean that a cell needs.
    pub fn with_fewer_values(&self, count: usize, meter: &mut Meter) -> Result<Self, Error> {
        meter.set_up(self.cells.len())?;
        let mean = match self.line_sum {
            Some(sum) => sum / self.order as i64,
            None => {
                let clues = (self.cells.len() - self.blank_count).max(1);
                let mut total = 0;
                for &cell in &self.cells {
                    total += i128::from(cell);
                }
                (total / clues as i128) as i64
            }
        };
        let first = count_below(&self.values, mean)
            .saturating_sub(count / 2)
            .min(self.values.len() - count);
        Ok(Self {
            rules: self.rules.clone(),
            cells: metered_copy(&self.cells, meter)?,
            is_clue: memory::copied(&self.is_clue)?,
            values: self.values[first..first + count].to_vec(),
            ..*self
        })
    }

    /// The sum of a group's clues, and its number of blanks.
    pub fn filled(&self, group: &[usize]) -> (i64, usize) {
        let mut sum = 0;
        let mut blanks = 0;
        for &at in group {
            sum += self.cells[at];
            blanks += usize::from(!self.is_clue[at]);
        }
        (sum, blanks)
    }

    /// Whether every value has to be placed.
    pub fn uses_all_values(&self) -> bool {
        self.values.len() == self.blank_count
    }

    /// Whether the lines are all that has to be got right.
    pub fn is_plain(&self) -> bool {
        self.rules.required.iter().all(|&property| property == Property::Magic)
    }

    pub fn has_clues(&self) -> bool {
        self.blank_count < self.cells.len()
    }

    /// Whether no two of the values that are left are equal.
    pub fn is_distinct(&self) -> bool {
        (1..self.values.len()).all(|index| self.values[index - 1] < self.values[index])
    }

    /// The reduced cells of a completion.
    pub fn reduce(&self, square: &MagicSquare<i64>) -> Vec<i64> {
        square.as_slice().iter().map(|&value| reduce(value, self.least, self.unit)).collect()
    }

    /// Turns reduced cells into a square, through the usual check.
    pub fn square(&self, mut cells: Vec<i64>) -> Result<MagicSquare<i64>, Error> {
        for cell in &mut cells {
            *cell = self.least.wrapping_add_unsigned(*cell as u64 * self.unit);
        }
        Grid::from_vec(self.order, cells)?.try_into()
    }
}

/// A copy of a list that may be long.
pub(super) fn metered_copy(items: &[i64], meter: &mut Meter) -> Result<Vec<i64>, Error> {
    let mut copy = memory::with_capacity(items.len() as u64)?;
    while copy.len() < items.len() {
        let piece = &items[copy.len()..items.len().min(copy.len() + PIECE)];
        meter.set_up(piece.len())?;
        copy.extend_from_slice(piece);
    }
    Ok(copy)
}

/// Marks the place of each clue among the sorted values.
fn take_clues(
    puzzle: &Puzzle,
    values: &[i64],
    is_pool: bool,
    meter: &mut Meter,
) -> Result<Vec<bool>, Error> {
    let order = puzzle.order();
    let clues = puzzle.as_slice();
    let least = values[0];
    let is_consecutive =
        !is_pool || (1..values.len()).all(|index| values[index].abs_diff(values[index - 1]) == 1);
    meter.set_up(values.len())?;
    let mut taken = memory::filled(values.len() as u64, false)?;
    for (at, clue) in clues.iter().enumerate() {
        let Some(clue) = *clue else { continue };
        let offset = clue.abs_diff(least);
        let copies = if is_consecutive && clue >= least && offset < values.len() as u64 {
            meter.set_up(STEPS_PER_OFFSET)?;
            offset as usize..offset as usize + 1
        } else {
            meter.set_up(STEPS_PER_BISECTION)?;
            copies_of(values, clue)
        };
        if take_one(&mut taken[copies.clone()]) {
            continue;
        }
        let reason = match copies.len() {
            0 if is_pool => "is not in the pool".into(),
            0 => format!("is outside 1 to {}", values.len()),
            1 => {
                let first = clues.iter().position(|&other| other == Some(clue)).unwrap_or(at);
                return Err(repeated_clue(order, first, at, clue));
            }
            listed => format!("is used more than the {listed} times that the pool lists it"),
        };
        return Err(invalid_clue(order, at, clue, &reason));
    }
    Ok(taken)
}

fn reduce(value: i64, least: i64, unit: u64) -> i64 {
    let above_least = value.abs_diff(least);
    // Most values need no division, which is slow.
    (if unit > 1 { above_least / unit } else { above_least }) as i64
}

/// The greatest common divisor of the differences of some values, or 1 if they are all equal.
fn common_step(values: &[i64]) -> u64 {
    let mut step = 0;
    for value in values {
        let difference = value.abs_diff(values[0]);
        if !difference.is_multiple_of(step) {
            step = num_integer::gcd(step, difference);
        }
        if step == 1 {
            break;
        }
    }
    step.max(1)
}

/// The sums of the `count` least and of the `count` greatest of some sorted values.
fn extreme_sums(values: &[i64], count: usize) -> (i64, i64) {
    (values[..count].iter().sum(), values[values.len() - count..].iter().sum())
}

/// How many of some sorted values are below a number.
#[inline]
pub(super) fn count_below(values: &[i64], number: i64) -> usize {
    values.partition_point(|&value| value < number)
}

/// Where a value stands among sorted ones.
fn copies_of(values: &[i64], value: i64) -> Range<usize> {
    count_below(values, value)..values.partition_point(|&other| other <= value)
}

/// Marks the next of the copies of a value, which go from the front. Gives false if none is left.
fn take_one(copies: &mut [bool]) -> bool {
    let used = copies.partition_point(|&is_taken| is_taken);
    let Some(copy) = copies.get_mut(used) else { return false };
    *copy = true;
    true
}

fn remove_taken(values: &mut Vec<i64>, taken: &[bool]) {
    let mut kept = 0;
    for (index, &is_taken) in taken.iter().enumerate() {
        if !is_taken {
            values[kept] = values[index];
            kept += 1;
        }
    }
    values.truncate(kept);
}
