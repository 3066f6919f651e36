//! A local search that steers line sums to their targets.
//!
//! It starts from a shuffle and works in three phases, none of which undoes the one before:
//!
//! 1. Each diagonal trades cells with the rest of the square, and is then left alone.
//! 2. Rows trade cells with each other.
//! 3. Columns trade cells within rows.
//!
//! A trade between two lines is a subset-sum problem over their possible swaps, so one step
//! usually corrects a line exactly and hands its error to the partner, where errors cancel. A phase
//! that stalls ends the attempt. The search can find a square, but never prove that there is none.

mod subset;

use alloc::vec::Vec;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::error::Error;
use crate::grid::Line;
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

/// A square in the making. Its values are small enough for line sums to fit an `i64`.
pub(crate) struct Steering<T> {
    order: usize,
    cells: Vec<T>,
    fixed: Vec<bool>,
    /// The sums wanted of the rows, then the columns, then the diagonals.
    targets: Vec<i64>,
    swaps: Vec<Swap>,
    chooser: Chooser,
}

impl<T: Value> Steering<T> {
    pub fn new(order: usize, cells: Vec<T>, fixed: Vec<bool>, targets: Vec<i64>) -> Self {
        Self { order, cells, fixed, targets, swaps: Vec::new(), chooser: Chooser::default() }
    }

    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// Starts afresh, and gives the cells if every line reached its target.
    pub fn attempt(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<Option<&[T]>, Error> {
        self.shuffle(rng, spend)?;
        let done = self.settle_diagonal(Line::MainDiagonal, rng, spend)?
            && self.settle_diagonal(Line::AntiDiagonal, rng, spend)?
            && self.settle_lines(Line::Row, rng, spend)?
            && self.settle_lines(Line::Column, rng, spend)?;
        Ok(done.then_some(&self.cells))
    }

    fn shuffle(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<(), Error> {
        for row in 0..self.order {
            spend(self.order as u64)?;
            for at in Line::Row(row).offsets(self.order).filter(|&at| !self.fixed[at]) {
                let mut others = core::iter::repeat_with(|| rng.random_range(0..=at));
                let other = others.find(|&other| !self.fixed[other]).unwrap_or(at);
                self.cells.swap(at, other);
            }
        }
        Ok(())
    }

    fn settle_diagonal(
        &mut self,
        diagonal: Line,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let n = self.order;
        // The centre is on both diagonals, and the first has the say.
        let centre = (n % 2 == 1 && diagonal == Line::AntiDiagonal).then_some(n * n / 2);
        let mut shortfall = self.shortfall(diagonal);
        for _ in 0..PATIENCE * n {
            if shortfall == 0 {
                break;
            }
            // Each cell has a row of its own to trade with, so no two swaps share a cell.
            let turn = rng.random_range(0..n);
            self.swaps.clear();
            for (row, at) in diagonal.offsets(n).enumerate() {
                let (row, column) = ((row + turn) % n, rng.random_range(0..n));
                if !self.fixed[at] && Some(at) != centre && self.is_loose(row, column) {
                    self.offer(at, row * n + column);
                }
            }
            shortfall -= self.choose(shortfall, spend)?;
            self.trade();
        }
        Ok(shortfall == 0)
    }

    /// Settles all rows, or all columns.
    fn settle_lines(
        &mut self,
        line: fn(usize) -> Line,
        rng: &mut Rng,
        spend: &mut Spend,
    ) -> Result<bool, Error> {
        let n = self.order;
        let mut shortfalls: Vec<i64> = (0..n).map(|i| self.shortfall(line(i))).collect();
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
            self.offer_all(line(i), line(j), rng);
            let (a, b) = (shortfalls[i], shortfalls[j]);
            let gain = self.choose(a, spend)?;
            if gain == a || (b != 0 && (a - gain).abs() + (b + gain).abs() <= a.abs() + b.abs()) {
                self.trade();
                (shortfalls[i], shortfalls[j]) = (a - gain, b + gain);
            }
        }
        Ok(false)
    }

    /// Pairs the loose cells of two rows at random, or those of two columns row by row.
    fn offer_all(&mut self, ours: Line, theirs: Line, rng: &mut Rng) {
        let n = self.order;
        self.swaps.clear();
        match (ours, theirs) {
            (Line::Row(a), Line::Row(b)) => {
                let [ours, theirs] = [a, b].map(|row| {
                    let loose = (0..n).filter(|&column| self.is_loose(row, column));
                    let mut cells: Vec<_> = loose.map(|column| row * n + column).collect();
                    cells.shuffle(rng);
                    cells
                });
                ours.into_iter().zip(theirs).for_each(|(a, b)| self.offer(a, b));
            }
            (Line::Column(a), Line::Column(b)) => {
                for row in 0..n {
                    if self.is_loose(row, a) && self.is_loose(row, b) {
                        self.offer(row * n + a, row * n + b);
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether a cell is neither a clue nor on a diagonal.
    fn is_loose(&self, row: usize, column: usize) -> bool {
        row != column && row + column + 1 != self.order && !self.fixed[row * self.order + column]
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
