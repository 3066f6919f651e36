//! A local search that steers line sums to their targets.
//!
//! It starts from a shuffle and works in three phases, none of which undoes the one before:
//!
//! 1. Each line that is nearly all clues, and then each diagonal, trades cells with the rest of the
//!    square and is frozen.
//! 2. Rows trade cells with each other.
//! 3. Each of the `columns` in turn trades cells, within rows, with those that are still to come.
//!
//! A trade is a subset-sum problem over the possible swaps, so one step usually corrects a line
//! exactly and hands its error on to others, where errors cancel. A phase that stalls ends the
//! attempt. The search can find a square, but never prove that there is none.

mod columns;
mod subset;

use alloc::vec::Vec;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::error::Error;
use crate::grid::Line;
use crate::memory;
use crate::value::Value;
use subset::{Chooser, Swap};

/// A portable generator: a seed gives the same numbers on every platform.
pub(crate) type Rng = Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Is told of the steps spent, and stops the search with an error.
pub(crate) type Spend<'a> = dyn FnMut(u64) -> Result<(), Error> + 'a;

/// Trades that may fail in a row, for each line of the square, before an attempt is given up.
const PATIENCE: usize = 8;

/// With no more loose cells than this, a line's swaps make too few different sums to rely on.
const FEW: usize = 20;

/// A square in the making. Its values are small enough for line sums to fit an `i64`.
pub(crate) struct Steering<T> {
    order: usize,
    cells: Vec<T>,
    is_clue: Vec<bool>,
    is_frozen: Vec<bool>,
    /// The sums wanted of the rows, then the columns, then the diagonals.
    targets: Vec<i64>,
    swaps: Vec<Swap>,
    chooser: Chooser,
}

impl<T: Value> Steering<T> {
    pub fn new(
        order: usize,
        cells: Vec<T>,
        is_clue: Vec<bool>,
        targets: Vec<i64>,
    ) -> Result<Self, Error> {
        let (is_frozen, swaps) = (memory::copied(&is_clue)?, Vec::new());
        Ok(Self { order, cells, is_clue, is_frozen, targets, swaps, chooser: Chooser::default() })
    }

    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// Starts afresh, and gives the cells if every line reached its target.
    pub fn attempt(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<Option<&[T]>, Error> {
        self.is_frozen.copy_from_slice(&self.is_clue);
        self.shuffle(rng, spend)?;
        let done = self.settle_tight_lines(rng, spend)?
            && self.settle_alone(Line::MainDiagonal, rng, spend)?
            && self.settle_alone(Line::AntiDiagonal, rng, spend)?
            && self.settle_rows(rng, spend)?
            && self.settle_columns(rng, spend)?;
        Ok(done.then_some(&self.cells))
    }

    fn shuffle(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<(), Error> {
        for row in 0..self.order {
            spend(self.order as u64)?;
            for at in Line::Row(row).offsets(self.order).filter(|&at| !self.is_clue[at]) {
                let mut others = core::iter::repeat_with(|| rng.random_range(0..=at));
                let other = others.find(|&other| !self.is_clue[other]).unwrap_or(at);
                self.cells.swap(at, other);
            }
        }
        Ok(())
    }

    /// How many cells are loose in each row, and then in each column.
    fn loose_counts(&self) -> Vec<usize> {
        let n = self.order;
        let mut loose = alloc::vec![0; 2 * n];
        for (row, cells) in self.is_frozen.chunks_exact(n).enumerate() {
            for column in (0..n).filter(|&column| !cells[column]) {
                (loose[row], loose[n + column]) = (loose[row] + 1, loose[n + column] + 1);
            }
        }
        loose
    }

    /// Settles, tightest first, the lines that have far fewer loose cells than most.
    fn settle_tight_lines(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<bool, Error> {
        let (n, mut loose) = (self.order, self.loose_counts());
        let mut counts: Vec<_> = loose.iter().filter(|&&count| count > 0).collect();
        counts.sort_unstable();
        let usual = counts.get(counts.len() / 2).map_or(0, |&&count| count);
        let tight = 1..=(usual / 2).min(FEW);
        while let Some((line, _)) = Line::all(n)
            .zip(&loose)
            .filter(|(_, count)| tight.contains(count))
            .min_by_key(|&(_, count)| count)
        {
            for at in line.offsets(n).filter(|&at| !self.is_frozen[at]) {
                (loose[at / n], loose[n + at % n]) = (loose[at / n] - 1, loose[n + at % n] - 1);
            }
            if !self.settle_alone(line, rng, spend)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Freezes a line, and settles it with cells from anywhere.
    fn settle_alone(
        &mut self,
        line: Line,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let n = self.order;
        let ours: Vec<usize> = line.offsets(n).filter(|&at| !self.is_frozen[at]).collect();
        ours.iter().for_each(|&at| self.is_frozen[at] = true);
        let mut shortfall = self.shortfall(line);
        for _ in 0..PATIENCE * FEW.min(n) {
            if shortfall == 0 {
                break;
            }
            // Each cell has a row of its own to trade with, so no two swaps share a cell.
            self.swaps.clear();
            for (&at, row) in ours.iter().zip(rng.random_range(0..n)..) {
                let theirs = row % n * n + rng.random_range(0..n);
                if !self.is_frozen[theirs] {
                    self.offer(at, theirs);
                }
            }
            shortfall -= self.choose(shortfall, spend)?;
            self.trade();

            // A few swaps rarely hit the sum, so look for the very value that would.
            if shortfall != 0 && (1..=FEW).contains(&ours.len()) {
                spend(self.cells.len() as u64)?;
                let at = ours[rng.random_range(0..ours.len())];
                let wanted = self.value(at) + shortfall;
                let fits =
                    |&theirs: &usize| self.value(theirs) == wanted && !self.is_frozen[theirs];
                if let Some(theirs) = (0..self.cells.len()).find(fits) {
                    self.cells.swap(at, theirs);
                    shortfall = 0;
                }
            }
        }
        Ok(shortfall == 0)
    }

    /// Settles all rows, by trades between two at a time.
    fn settle_rows(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<bool, Error> {
        let n = self.order;
        let mut shortfalls: Vec<i64> = (0..n).map(|i| self.shortfall(Line::Row(i))).collect();
        let (mut fewest, mut failures) = (usize::MAX, 0);
        while failures < PATIENCE * n {
            let wrong: Vec<usize> = (0..n).filter(|&i| shortfalls[i] != 0).collect();
            if wrong.len() < 2 {
                return Ok(wrong.is_empty());
            }
            failures = if wrong.len() < fewest { 0 } else { failures + 1 };
            fewest = fewest.min(wrong.len());

            // Mostly a partner whose error cancels. Any other moves the error to fresh cells.
            let i = wrong[rng.random_range(0..wrong.len())];
            let opposite = |&j: &usize| shortfalls[j].signum() == -shortfalls[i].signum();
            let cancels = wrong.iter().copied().cycle().skip(rng.random_range(0..wrong.len()));
            let j = match cancels.take(wrong.len()).find(opposite) {
                Some(j) if failures % 2 == 0 => j,
                _ => (i + rng.random_range(1..n)) % n,
            };
            self.offer_rows([i, j], rng);
            let (a, b) = (shortfalls[i], shortfalls[j]);
            let gain = self.choose(a, spend)?;
            if gain == a || (b != 0 && (a - gain).abs() + (b + gain).abs() <= a.abs() + b.abs()) {
                self.trade();
                (shortfalls[i], shortfalls[j]) = (a - gain, b + gain);
            }
        }
        Ok(false)
    }

    /// Pairs the loose cells of two rows at random.
    fn offer_rows(&mut self, rows: [usize; 2], rng: &mut Rng) {
        let n = self.order;
        let [ours, theirs] = rows.map(|row| {
            let loose = (0..n).filter(|&column| self.is_loose(row, column));
            let mut cells: Vec<_> = loose.map(|column| row * n + column).collect();
            cells.shuffle(rng);
            cells
        });
        self.swaps.clear();
        ours.into_iter().zip(theirs).for_each(|(a, b)| self.offer(a, b));
    }

    fn is_loose(&self, row: usize, column: usize) -> bool {
        !self.is_frozen[row * self.order + column]
    }

    fn value(&self, at: usize) -> i64 {
        T::widen(self.cells[at]) as i64
    }

    fn shortfall(&self, line: Line) -> i64 {
        let n = self.order;
        let target = match line {
            Line::Row(row) => self.targets[row],
            Line::Column(column) => self.targets[n + column],
            Line::MainDiagonal => self.targets[2 * n],
            Line::AntiDiagonal => self.targets[2 * n + 1],
        };
        target - line.offsets(n).map(|at| self.value(at)).sum::<i64>()
    }

    fn offer(&mut self, ours: usize, theirs: usize) {
        self.swaps
            .push(Swap { cells: [ours, theirs], gain: self.value(theirs) - self.value(ours) });
    }

    fn choose(&mut self, wanted: i64, spend: &mut Spend) -> Result<i64, Error> {
        let (gain, work) = self.chooser.choose(&mut self.swaps, wanted);
        spend(work + self.order as u64)?;
        Ok(gain)
    }

    fn trade(&mut self) {
        self.swaps.iter().for_each(|&Swap { cells: [a, b], .. }| self.cells.swap(a, b));
    }
}
