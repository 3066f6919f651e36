//! A puzzle over a finite set of values, in the form that the search engines take.

mod clues;
mod propagate;
mod scale;
mod sorted;

use alloc::vec::Vec;

pub(super) use sorted::count_below;

use super::rules::Rules;
use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::search::budget::Meter;
use crate::square::MagicSquare;
use crate::support::memory;
use crate::verify::Property;
use clues::take_clues;
use scale::Scale;
use sorted::{extreme_sums, remove_taken};

/// The most values that may be left to place in an exhaustive search.
pub(super) const MAX_VALUES: usize = 1024;

/// Long lists are paid for in pieces of this many items, so that the clock is read in time.
const PIECE: usize = 1 << 16;

/// A checked puzzle, with its values *reduced* by a [`Scale`].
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
    scale: Scale,
}

impl Model {
    /// Gives `None` for a puzzle that is plainly impossible.
    pub fn new(puzzle: &Puzzle, rules: &Rules, meter: &mut Meter) -> Result<Option<Self>, Error> {
        let order = puzzle.order();
        let clues = puzzle.as_slice();
        rules.check(order)?;
        let mut values = rules.numbers(order, meter)?;
        let taken = take_clues(puzzle, &values, rules.pool.is_some(), meter)?;

        if rules.undefined(order).is_some() {
            return Ok(None);
        }

        let scale = Scale::of(&values)?;
        let is_exact = values.len() == clues.len();
        let mut is_normal = is_exact;
        let mut total = 0;
        for (index, value) in values.iter_mut().enumerate() {
            if index % PIECE == PIECE - 1 {
                meter.set_up(PIECE)?;
            }
            *value = scale.reduce(*value);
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
            scale,
        };
        for (at, clue) in clues.iter().enumerate() {
            if let Some(clue) = *clue {
                meter.set_up(1)?;
                model.set_clue(at, scale.reduce(clue));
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

    /// Whether it is only the values to spare that rule out an exhaustive search.
    pub fn has_too_many_spares(&self) -> bool {
        self.values.len() > MAX_VALUES && self.blank_count <= MAX_VALUES
    }

    fn set_clue(&mut self, at: usize, value: i64) {
        self.cells[at] = value;
        self.is_clue[at] = true;
        self.blank_count -= 1;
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

    /// Without clues or repeats, the eight images of a solution are eight different solutions.
    pub fn is_eightfold(&self) -> bool {
        !self.has_clues() && self.is_distinct() && self.order > 1
    }

    /// Whether no two of the values that are left are equal.
    pub fn is_distinct(&self) -> bool {
        (1..self.values.len()).all(|index| self.values[index - 1] < self.values[index])
    }

    /// The reduced cells of a completion.
    pub fn reduce(&self, square: &MagicSquare<i64>) -> Vec<i64> {
        square.as_slice().iter().map(|&value| self.scale.reduce(value)).collect()
    }

    /// Turns reduced cells into a square, through the usual check.
    pub fn square(&self, mut cells: Vec<i64>) -> Result<MagicSquare<i64>, Error> {
        for cell in &mut cells {
            *cell = self.scale.restore(*cell);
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
