//! A puzzle over a finite set of values, in the form that the search engines take.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use alloc::{format, vec};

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

impl Model {
    /// Gives `None` for a puzzle that is plainly impossible.
    pub fn new(puzzle: &Puzzle, rules: &Rules) -> Result<Option<Self>, Error> {
        let (order, clues) = (puzzle.order(), puzzle.as_slice());
        rules.check(order)?;
        let mut values =
            memory::with_capacity(rules.pool.as_ref().map_or(clues.len(), |p| p.len()) as u64)?;
        match &rules.pool {
            Some(pool) => values.extend_from_slice(pool),
            None => values.extend(1..=clues.len() as i64),
        }
        let taken = take_clues(puzzle, &values, rules.pool.is_some())?;

        if !rules.admit(order) {
            return Ok(None);
        }

        let least = values[0];
        let unit =
            values.iter().try_fold(0, |unit, value| match gcd(unit, value.abs_diff(least)) {
                1 => None,
                unit => Some(unit),
            });
        let unit = unit.unwrap_or(1).max(1);
        let span = values[values.len() - 1].abs_diff(least) / unit;
        check_limit("the span of the pool, over its common step,", span, MAX_SPAN)?;
        let reduce = |value| reduce(value, least, unit);
        values.iter_mut().for_each(|value| *value = reduce(*value));

        let is_normal = values.iter().copied().eq(0..clues.len() as i64);
        let total =
            (values.len() == clues.len()).then(|| values.iter().map(|&v| i128::from(v)).sum());
        let others = order - 1;
        let rest_of_line =
            [&values[..others], &values[values.len() - others..]].map(|v| v.iter().sum());
        let mut taken = taken.into_iter();
        values.retain(|_| taken.next() == Some(false));

        let (mut cells, mut is_clue) = (
            memory::with_capacity(clues.len() as u64)?,
            memory::with_capacity(clues.len() as u64)?,
        );
        cells.extend(clues.iter().map(|clue| clue.map_or(0, reduce)));
        is_clue.extend(clues.iter().map(Option::is_some));
        let blank_count = clues.len() - puzzle.clue_count();
        let rules = rules.clone();
        let model = Self {
            order,
            rules,
            cells,
            is_clue,
            blank_count,
            values,
            line_sum: None,
            is_normal,
            least,
            unit,
        };
        let model = model.with_line_sum(total).map(|model| model.without_misfits(rest_of_line));
        Ok(model.and_then(Self::with_forced_cells).filter(Self::is_plausible))
    }

    /// Settles the line sum from the total of all cells, the stated sum or a full group. Gives
    /// `None` if that is no integer; whether the sources agree shows in the groups.
    fn with_line_sum(mut self, total: Option<i128>) -> Option<Self> {
        let n = self.order as i128;
        let exactly = |whole: i128, parts: i128| {
            i64::try_from(whole / parts).ok().filter(|_| whole % parts == 0)
        };
        if let Some(total) = total {
            self.line_sum = Some(exactly(total, n)?);
        }
        if let Some(sum) = self.rules.sum {
            let stated = exactly(sum.checked_sub(n * i128::from(self.least))?, self.unit.into())?;
            if *self.line_sum.get_or_insert(stated) != stated {
                return None;
            }
        }
        if self.line_sum.is_none() {
            let mut full = None;
            self.rules.all_groups(self.order, |group| {
                let (sum, blanks) = self.filled(group);
                full = (blanks == 0).then(|| exactly(i128::from(sum) * n, group.len() as i128));
                full.is_none()
            });
            self.line_sum = full.map_or(Some(None), |sum| sum.map(Some))?;
        }
        Some(self)
    }

    /// Drops the values that fit no line, given the least and the most that its other cells hold.
    fn without_misfits(mut self, [least, most]: [i64; 2]) -> Self {
        if let Some(sum) = self.line_sum.filter(|_| !self.uses_all_values()) {
            self.values.retain(|value| (value + least..=value + most).contains(&sum));
        }
        self
    }

    /// With too many values for an exhaustive search, fills each last blank of a row or a column,
    /// which may leave few enough. Gives `None` if a value that is needed is not there.
    fn with_forced_cells(mut self) -> Option<Self> {
        let Some(line_sum) = self.line_sum.filter(|_| self.values.len() > MAX_VALUES) else {
            return Some(self);
        };
        let n = self.order;
        let crossing = |at: usize| [at / n, n + at % n];
        let mut blanks = vec![0; 2 * n];
        for at in (0..n * n).filter(|&at| !self.is_clue[at]) {
            crossing(at).into_iter().for_each(|line| blanks[line] += 1);
        }
        let mut ready: Vec<_> = (0..2 * n).filter(|&line| blanks[line] == 1).collect();
        let mut taken = BTreeSet::new();
        while let Some(line) = ready.pop() {
            let cells = if line < n { Line::Row(line) } else { Line::Column(line - n) }.offsets(n);
            let Some(at) = cells.clone().find(|&at| !self.is_clue[at]) else { continue };
            let value = line_sum.checked_sub(cells.map(|at| self.cells[at]).sum())?;
            let copies = self.values.partition_point(|&other| other < value)..self.values.len();
            copies
                .take_while(|&copy| self.values[copy] == value)
                .find(|&copy| taken.insert(copy))?;
            (self.cells[at], self.is_clue[at]) = (value, true);
            for line in crossing(at) {
                blanks[line] -= 1;
                ready.extend((blanks[line] == 1).then_some(line));
            }
        }
        self.blank_count -= taken.len();
        let mut copies = 0..;
        self.values.retain(|_| copies.next().is_some_and(|copy| !taken.contains(&copy)));
        Some(self)
    }

    /// Whether no theorem rules the square out, and each group can still reach its sum.
    fn is_plausible(&self) -> bool {
        let mut required = self.rules.required.iter().chain([&Property::Magic]);
        if self.values.len() < self.blank_count
            || (self.is_normal && required.any(|p| p.ruled_out(self.order).is_some()))
        {
            return false;
        }
        let Some(line_sum) = self.line_sum else { return true };
        self.rules.all_groups(self.order, |group| {
            let (sum, blanks) = self.filled(group);
            let least = sum + self.values[..blanks].iter().sum::<i64>();
            let greatest = sum + self.values.iter().rev().take(blanks).sum::<i64>();
            let target = share(line_sum.into(), group.len(), self.order);
            target.and_then(|target| i64::try_from(target).ok()).is_some_and(|target| {
                (least..=greatest).contains(&target)
                    && (blanks != 1 || self.values.binary_search(&(target - sum)).is_ok())
            })
        })
    }

    /// The sum of a group's clues, and its number of blanks.
    pub fn filled(&self, group: &[usize]) -> (i64, usize) {
        let blanks = group.iter().filter(|&&at| !self.is_clue[at]).count();
        (group.iter().map(|&at| self.cells[at]).sum(), blanks)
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
        self.values.is_sorted_by(|a, b| a < b)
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
    let (order, clues) = (puzzle.order(), puzzle.as_slice());
    let mut taken = memory::filled(values.len() as u64, false)?;
    for (at, clue) in clues.iter().enumerate().filter_map(|(at, &clue)| Some((at, clue?))) {
        let copies = values.partition_point(|&v| v < clue)..values.partition_point(|&v| v <= clue);
        let used = taken[copies.clone()].partition_point(|&is_taken| is_taken);
        if used < copies.len() {
            taken[copies.start + used] = true;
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

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
