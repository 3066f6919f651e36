//! A puzzle over a finite set of values, in the form that the search engines take.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::Range;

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

/// A checked puzzle. Its values are *reduced*: the least is 0 and they share no factor, which
/// changes no property that the solver takes.
#[derive(Clone, Debug)]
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
    pub fn new(puzzle: &Puzzle, rules: &Rules) -> Result<Option<Self>, Error> {
        let order = puzzle.order();
        let clues = puzzle.as_slice();
        rules.check(order)?;
        let mut values = match &rules.pool {
            Some(pool) => memory::copied(pool)?,
            None => {
                let mut values = memory::with_capacity(clues.len() as u64)?;
                values.extend(1..clues.len() as i64 + 1);
                values
            }
        };
        let taken = take_clues(puzzle, &values, rules.pool.is_some())?;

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
            *value = reduce(*value, least, unit);
            is_normal &= *value == index as i64;
            total += i128::from(*value);
        }
        let (least_rest, greatest_rest) = extreme_sums(&values, order - 1);
        remove_taken(&mut values, &taken);

        let mut model = Self {
            order,
            rules: rules.clone(),
            cells: memory::filled(clues.len() as u64, 0)?,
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
                model.set_clue(at, reduce(clue, least, unit));
            }
        }
        match model.find_line_sum(is_exact.then_some(total)) {
            LineSum::Impossible => return Ok(None),
            LineSum::Unknown => {}
            LineSum::Known(sum) => {
                model.line_sum = Some(sum);
                if !model.uses_all_values() {
                    // Drop the values that fit no line, whatever its other cells hold.
                    model
                        .values
                        .retain(|value| value + least_rest <= sum && sum <= value + greatest_rest);
                }
                if model.values.len() > MAX_VALUES && !model.fill_forced_cells(sum)? {
                    return Ok(None);
                }
            }
        }
        Ok(model.is_plausible().then_some(model))
    }

    fn set_clue(&mut self, at: usize, value: i64) {
        self.cells[at] = value;
        self.is_clue[at] = true;
        self.blank_count -= 1;
    }

    /// The line sum, from the total of all cells, the stated sum or a full group. Whether the
    /// other groups agree is left to `is_plausible`.
    fn find_line_sum(&self, total: Option<i128>) -> LineSum {
        let n = self.order as i128;
        if let Some(sum) = self.rules.sum {
            let Some(above_least) = sum.checked_sub(n * i128::from(self.least)) else {
                return LineSum::Impossible;
            };
            let stated = LineSum::quotient(above_least, self.unit.into());
            return match (&stated, total) {
                (&LineSum::Known(sum), Some(total)) if n * i128::from(sum) != total => {
                    LineSum::Impossible
                }
                _ => stated,
            };
        }
        if let Some(total) = total {
            return LineSum::quotient(total, n);
        }
        let mut found = LineSum::Unknown;
        self.rules.all_groups(self.order, &mut |group| {
            let (sum, blanks) = self.filled(group);
            if blanks == 0 {
                found = LineSum::quotient(i128::from(sum) * n, group.len() as i128);
            }
            blanks > 0
        });
        found
    }

    /// Fills each last blank of a row or a column, which may leave few enough values for an
    /// exhaustive search. Gives false if a value that is needed is not there.
    fn fill_forced_cells(&mut self, line_sum: i64) -> Result<bool, Error> {
        let n = self.order;
        // The blanks of each row, and then of each column.
        let mut blanks = vec![0_usize; 2 * n];
        for at in 0..n * n {
            if !self.is_clue[at] {
                blanks[at / n] += 1;
                blanks[n + at % n] += 1;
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
            let line = if index < n { Line::Row(index) } else { Line::Column(index - n) };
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

    /// Whether no theorem rules the square out, and each group can still reach its sum.
    fn is_plausible(&self) -> bool {
        if self.values.len() < self.blank_count
            || (self.is_normal && self.rules.ruled_out(self.order).is_some())
        {
            return false;
        }
        let Some(line_sum) = self.line_sum else { return true };
        self.rules.all_groups(self.order, &mut |group| {
            let Some(target) = share(line_sum.into(), group.len(), self.order) else {
                return false;
            };
            let (sum, blanks) = self.filled(group);
            let (least, greatest) = extreme_sums(&self.values, blanks);
            let rest = target - i128::from(sum);
            if rest < least.into() || rest > greatest.into() {
                return false;
            }
            blanks != 1 || !copies_of(&self.values, rest as i64).is_empty()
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
    pub fn square(&self, cells: &[i64]) -> Result<MagicSquare<i64>, Error> {
        let n = self.order;
        let restore = |cell: i64| self.least.wrapping_add_unsigned(cell as u64 * self.unit);
        Grid::from_fn(n, |row, column| restore(cells[row * n + column]))?.try_into()
    }
}

/// Marks the place of each clue among the sorted values.
fn take_clues(puzzle: &Puzzle, values: &[i64], is_pool: bool) -> Result<Vec<bool>, Error> {
    let order = puzzle.order();
    let clues = puzzle.as_slice();
    let mut taken = memory::filled(values.len() as u64, false)?;
    for (at, clue) in clues.iter().enumerate() {
        let Some(clue) = *clue else { continue };
        let copies = copies_of(values, clue);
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
    (value.abs_diff(least) / unit) as i64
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
