//! The square that is being steered, and the trades between its cells.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;

use super::subset::{Chooser, Swap};
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;
use crate::support::memory;

/// How many consecutive trades may fail before an attempt is abandoned. It is multiplied by the order,
/// or by a cap on the order.
pub(super) const PATIENCE: usize = 8;

/// A square that is being steered. Its values are small enough for line sums to fit an `i64`.
pub(crate) struct Steering {
    pub(super) order: usize,
    /// The values, or their indices in `table` if there is one. 32-bit cells use the cache better than
    /// 64-bit ones.
    pub(super) cells: Vec<u32>,
    table: Option<Vec<i64>>,
    is_clue: Vec<bool>,
    /// The indices of the cells that are not clues. It is empty if there are so few clues that a random
    /// index is rarely one of them.
    blanks: Vec<u32>,
    pub(super) is_frozen: Vec<bool>,
    /// The target sums of the rows, then the columns, then the diagonals.
    targets: Vec<i64>,
    /// The swaps that have been offered. After `choose`, only the chosen ones remain.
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
        let mut clues = 0;
        for &is_clue in &is_clue {
            clues += usize::from(is_clue);
        }
        let mut blanks = Vec::new();
        if clues > order {
            blanks = memory::with_capacity((is_clue.len() - clues) as u64)?;
            for (at, &is_clue) in is_clue.iter().enumerate() {
                if !is_clue {
                    blanks.push(at as u32);
                }
            }
        }
        Ok(Self {
            order,
            blanks,
            cells,
            table: None,
            is_frozen: memory::copied(&is_clue)?,
            is_clue,
            targets,
            swaps: Vec::new(),
            chooser: Chooser::default(),
        })
    }

    /// Like `new`, for values that may not fit a `u32`. The number of values must fit one. Use `values`
    /// to read the result.
    pub fn with_values(
        order: usize,
        values: Vec<i64>,
        is_clue: Vec<bool>,
        targets: Vec<i64>,
        spend: &mut Spend,
    ) -> Result<Self, Error> {
        let is_narrow = values.iter().all(|&value| u32::try_from(value).is_ok());
        let mut cells = memory::with_capacity(values.len() as u64)?;
        for row in 0..order {
            spend(order as u64)?;
            for &value in &values[row * order..][..order] {
                let at = cells.len();
                cells.push(if is_narrow { value as u32 } else { at as u32 });
            }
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
    pub fn values(&self, spend: &mut Spend) -> Result<Vec<i64>, Error> {
        let mut values = memory::with_capacity(self.cells.len() as u64)?;
        let n = self.order;
        for row in 0..n {
            spend(n as u64)?;
            for at in row * n..(row + 1) * n {
                values.push(self.value(at));
            }
        }
        Ok(values)
    }

    /// Makes all cells loose except the clues, and shuffles them with the Fisher–Yates algorithm.
    pub(super) fn shuffle(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<(), Error> {
        let n = self.order;
        self.is_frozen.copy_from_slice(&self.is_clue);
        if !self.blanks.is_empty() {
            for (index, &at) in self.blanks.iter().enumerate() {
                spend(1)?;
                self.cells.swap(at as usize, self.blanks[rng.random_range(0..=index)] as usize);
            }
            return Ok(());
        }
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
    pub(super) fn loose_counts(&self, spend: &mut Spend) -> Result<Vec<usize>, Error> {
        let n = self.order;
        let mut loose = vec![0; 2 * n];
        for row in 0..n {
            spend(n as u64 / 4)?;
            for column in 0..n {
                if self.is_loose(row, column) {
                    loose[row] += 1;
                    loose[n + column] += 1;
                }
            }
        }
        Ok(loose)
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

    /// Returns the line's target minus its current sum.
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

    /// Keeps the subset of the swaps whose total gain is closest to `wanted`, and returns that total.
    pub(super) fn choose(&mut self, wanted: i64, spend: &mut Spend) -> Result<i64, Error> {
        let (gain, work) = self.chooser.choose(&mut self.swaps, wanted);
        spend(work + self.order as u64)?;
        Ok(gain)
    }

    /// Makes the swaps in `self.swaps`.
    pub(super) fn trade(&mut self) {
        for swap in &self.swaps {
            self.cells.swap(swap.cells[0], swap.cells[1]);
        }
    }
}
