//! A puzzle over a finite set of values, in the form that the search engines use.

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

/// The largest number of values that may be left to place in an exhaustive search.
pub(super) const MAX_VALUES: usize = 1024;

/// Work on a long list is charged to the budget in pieces of this many items, so that a time limit is
/// noticed soon enough.
const PIECE: usize = 1 << 16;

/// A puzzle whose clues have been checked. All its values are *reduced*: a [`Scale`] has mapped them to
/// small integers that start at 0.
#[derive(Debug)]
pub(super) struct Model {
    pub order: usize,
    pub rules: Rules,
    /// The reduced clues, and 0 for a blank.
    pub cells: Vec<i64>,
    pub is_clue: Vec<bool>,
    pub blank_count: usize,
    /// The reduced values that are not used by clues, sorted.
    pub values: Vec<i64>,
    /// The reduced line sum, or `None` if it depends on which values are left unused.
    pub line_sum: Option<i64>,
    /// Whether the reduced values are 0..n², like those of a normal square.
    pub is_normal: bool,
    scale: Scale,
}

impl Model {
    /// Builds the model. Returns `None` if checks that need no search show that the puzzle is
    /// impossible.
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
        if !model.apply_line_sum(line_sum, rest_of_line, meter)? {
            return Ok(None);
        }
        // Skip this if there are no clues. A forced cell would then be treated as a clue, and the
        // search could no longer use the symmetry of the empty grid.
        if model.has_too_many_spares() && model.has_clues() {
            let line_sum = model.fill_by_algebra(puzzle, meter)?;
            if !model.apply_line_sum(line_sum, rest_of_line, meter)? {
                return Ok(None);
            }
        }
        Ok(model.is_plausible(meter)?.then_some(model))
    }

    /// Returns whether there are too many values for an exhaustive search, although there are not too
    /// many blanks.
    pub fn has_too_many_spares(&self) -> bool {
        self.values.len() > MAX_VALUES && self.blank_count <= MAX_VALUES
    }

    fn set_clue(&mut self, at: usize, value: i64) {
        self.cells[at] = value;
        self.is_clue[at] = true;
        self.blank_count -= 1;
    }

    /// Returns the same puzzle with only `count` of the values: those around the average value that a
    /// cell needs. If the line sum is not known, the average of the clues is used.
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

    /// Returns the sum of a group's clues, and its number of blanks.
    pub fn filled(&self, group: &[usize]) -> (i64, usize) {
        let mut sum = 0;
        let mut blanks = 0;
        for &at in group {
            sum += self.cells[at];
            blanks += usize::from(!self.is_clue[at]);
        }
        (sum, blanks)
    }

    /// Returns whether every value has to be placed.
    pub fn uses_all_values(&self) -> bool {
        self.values.len() == self.blank_count
    }

    /// Returns whether the square only has to be magic, with no further property.
    pub fn is_plain(&self) -> bool {
        self.rules.required.iter().all(|&property| property == Property::Magic)
    }

    pub fn has_clues(&self) -> bool {
        self.blank_count < self.cells.len()
    }

    /// Returns whether the eight images of a solution are always eight different solutions. This is
    /// true above order 1 if there are no clues and no repeated values.
    pub fn is_eightfold(&self) -> bool {
        !self.has_clues() && self.is_distinct() && self.order > 1
    }

    /// Returns whether the values that are left are all different.
    pub fn is_distinct(&self) -> bool {
        (1..self.values.len()).all(|index| self.values[index - 1] < self.values[index])
    }

    /// Returns the reduced cells of a completion.
    pub fn reduce(&self, square: &MagicSquare<i64>) -> Vec<i64> {
        square.as_slice().iter().map(|&value| self.scale.reduce(value)).collect()
    }

    /// Turns reduced cells back into a square, and verifies that it is magic.
    pub fn square(&self, mut cells: Vec<i64>) -> Result<MagicSquare<i64>, Error> {
        for cell in &mut cells {
            *cell = self.scale.restore(*cell);
        }
        Grid::from_vec(self.order, cells)?.try_into()
    }
}

/// Copies a list that may be long, and charges the work to the budget.
pub(super) fn metered_copy(items: &[i64], meter: &mut Meter) -> Result<Vec<i64>, Error> {
    let mut copy = memory::with_capacity(items.len() as u64)?;
    while copy.len() < items.len() {
        let piece = &items[copy.len()..items.len().min(copy.len() + PIECE)];
        meter.set_up(piece.len())?;
        copy.extend_from_slice(piece);
    }
    Ok(copy)
}
