//! A square in the making, and the trades between its cells.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;

use super::context::{Rng, Spend};
use super::subset::{Chooser, Swap};
use crate::error::Error;
use crate::grid::Line;
use crate::memory;

/// Trades that may fail in a row, for each line of the square, before an attempt is given up.
pub(super) const PATIENCE: usize = 8;

/// A square in the making. Its values are small enough for line sums to fit an `i64`.
pub(crate) struct Steering {
    pub(super) order: usize,
    /// The values, or their places in `table` if there is one. Narrow cells spare the cache.
    pub(super) cells: Vec<u32>,
    table: Option<Vec<i64>>,
    is_clue: Vec<bool>,
    pub(super) is_frozen: Vec<bool>,
    /// The sums wanted of the rows, then the columns, then the diagonals.
    targets: Vec<i64>,
    /// The swaps on offer, and after `choose` those that were chosen.
    pub(super) swaps: Vec<Swap>,
    chooser: Chooser,
}

impl Steering {
    pub fn new(
        order: usize,
        cells: Vec<u32>,
        is_clue: Vec<bool>,
        targets: Vec<i64>,
    ) -> Result<Self, Error> {
        Ok(Self {
            order,
            cells,
            table: None,
            is_frozen: memory::copied(&is_clue)?,
            is_clue,
            targets,
            swaps: Vec::new(),
            chooser: Chooser::default(),
        })
    }

    /// As `new`, for values that may not fit a `u32`, though their number does. The result is read
    /// with `values`.
    pub fn with_values(
        order: usize,
        values: Vec<i64>,
        is_clue: Vec<bool>,
        targets: Vec<i64>,
    ) -> Result<Self, Error> {
        let is_narrow = values.iter().all(|&value| u32::try_from(value).is_ok());
        let mut cells = memory::with_capacity(values.len() as u64)?;
        for (at, &value) in values.iter().enumerate() {
            cells.push(if is_narrow { value as u32 } else { at as u32 });
        }
        let mut steering = Self::new(order, cells, is_clue, targets)?;
        if !is_narrow {
            steering.table = Some(values);
        }
        Ok(steering)
    }

    pub fn into_cells(self) -> Vec<u32> {
        self.cells
    }

    /// The value of each cell.
    pub fn values(&self) -> Result<Vec<i64>, Error> {
        let mut values = memory::with_capacity(self.cells.len() as u64)?;
        for at in 0..self.cells.len() {
            values.push(self.value(at));
        }
        Ok(values)
    }

    /// Thaws all cells but the clues, and gives them a Fisher–Yates shuffle.
    pub(super) fn shuffle(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<(), Error> {
        let n = self.order;
        self.is_frozen.copy_from_slice(&self.is_clue);
        for row in 0..n {
            spend(n as u64)?;
            for at in row * n..(row + 1) * n {
                if self.is_clue[at] {
                    continue;
                }
                let other = loop {
                    let other = rng.random_range(0..=at);
                    if !self.is_clue[other] {
                        break other;
                    }
                };
                self.cells.swap(at, other);
            }
        }
        Ok(())
    }

    /// How many cells are loose in each row, and then in each column.
    pub(super) fn loose_counts(&self) -> Vec<usize> {
        let n = self.order;
        let mut loose = vec![0; 2 * n];
        for row in 0..n {
            for column in 0..n {
                if self.is_loose(row, column) {
                    loose[row] += 1;
                    loose[n + column] += 1;
                }
            }
        }
        loose
    }

    #[inline]
    pub(super) fn is_loose(&self, row: usize, column: usize) -> bool {
        !self.is_frozen[row * self.order + column]
    }

    #[inline]
    pub(super) fn value(&self, at: usize) -> i64 {
        match &self.table {
            Some(table) => table[self.cells[at] as usize],
            None => self.cells[at].into(),
        }
    }

    /// What a line lacks of its target.
    pub(super) fn shortfall(&self, line: Line) -> i64 {
        let n = self.order;
        let mut shortfall = match line {
            Line::Row(row) => self.targets[row],
            Line::Column(column) => self.targets[n + column],
            Line::MainDiagonal => self.targets[2 * n],
            Line::AntiDiagonal => self.targets[2 * n + 1],
        };
        for at in line.offsets(n) {
            shortfall -= self.value(at);
        }
        shortfall
    }

    #[inline]
    pub(super) fn offer(&mut self, ours: usize, theirs: usize) {
        let gain = self.value(theirs) - self.value(ours);
        self.swaps.push(Swap { cells: [ours, theirs], gain });
    }

    /// Keeps the swaps whose gains come closest to `wanted`, and gives their total.
    pub(super) fn choose(&mut self, wanted: i64, spend: &mut Spend) -> Result<i64, Error> {
        let (gain, work) = self.chooser.choose(&mut self.swaps, wanted);
        spend(work + self.order as u64)?;
        Ok(gain)
    }

    pub(super) fn trade(&mut self) {
        for swap in &self.swaps {
            self.cells.swap(swap.cells[0], swap.cells[1]);
        }
    }
}
