//! One weighted run.
//!
//! A run gives the lines their sum one at a time. Cells that are not yet in a finished line are
//! *loose*. For each diagonal, and then for each row, the loose cells are shuffled and dealt into one
//! hand for each open cell of the line. The line picks one value from each hand. Each column then picks
//! one of the remaining values of each row, so the rows keep their sums.
//!
//! The weight of a line is the fraction of its possible picks that have the right sum. This estimates
//! the probability that the line is right by chance, given that the earlier lines are right. So the
//! product over all lines estimates the probability that a shuffle is magic.
//!
//! The weight of a single square varies widely, and is often 0. So a run works on several copies of the
//! square together. After each line, the run's weight is multiplied by the mean weight of the copies,
//! and the copies are resampled in proportion to their weights. This is sequential Monte Carlo: it
//! reduces the variance of the run's weight, and keeps it unbiased.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;

use super::pick::{Hand, Picker};
use crate::construction::methods::reach::Reach;
use crate::construction::methods::standard::ALL_ORDERS;
use crate::error::{Error, check_limit};
use crate::grid::Line;
use crate::search::budget::Spend;
use crate::search::seed::Rng;
use crate::support::order::normal_sum;

/// A run takes about O(n⁵) time.
pub(super) const MAX_ORDER: usize = 40;

/// Up to this order, the squares are few enough to list.
pub(super) const LARGEST_LISTED: usize = 4;

pub(super) fn check_order(order: usize) -> Result<(), Error> {
    ALL_ORDERS.check(order)?;
    check_limit("the order to sample or estimate", order as u64, MAX_ORDER as u64)
}

/// How one line gets its sum.
#[derive(Clone)]
struct Stage {
    /// The cells of the line that earlier lines have already fixed.
    settled: Vec<usize>,
    /// The cells to shuffle first.
    shuffled: Vec<usize>,
    /// One hand for each of the line's other cells.
    hands: Vec<Hand>,
}

#[derive(Clone)]
pub(super) struct Runner {
    order: usize,
    stages: Vec<Stage>,
    /// The cells of all the copies, and room for the next generation.
    copies: [Vec<u16>; 2],
    weights: Vec<f64>,
    picker: Picker,
}

impl Runner {
    pub fn new(order: usize) -> Self {
        // In a smaller square, a single copy is more likely to reach a line that has no valid pick.
        let count = match order {
            ..=6 => 1000,
            7..=10 => 300,
            11..=19 => 16,
            _ => 1,
        };
        let cells: Vec<u16> = (1..=(order * order) as u16).collect();
        let copies = [cells.repeat(count), cells.repeat(count)];
        Self {
            order,
            stages: stages(order),
            copies,
            weights: vec![0.0; count],
            picker: Picker::default(),
        }
    }

    /// The factor by which each line's weight is multiplied. It is close to the inverse of a typical
    /// weight, so the product of the weights stays within the range of a float.
    pub fn scale(&self) -> f64 {
        (self.order * self.order * self.order.isqrt()) as f64
    }

    /// Makes a run, and returns its weight.
    pub fn run(&mut self, rng: &mut Rng, spend: &mut Spend) -> Result<f64, Error> {
        let len = self.order * self.order;
        let sum = normal_sum(self.order as u64) as usize;
        let mut product = 1.0;
        for index in 0..self.stages.len() {
            let Stage { settled, shuffled, hands } = &self.stages[index];
            for (cells, weight) in self.copies[0].chunks_exact_mut(len).zip(&mut self.weights) {
                for (count, &at) in shuffled.iter().enumerate().skip(1) {
                    cells.swap(at, shuffled[rng.random_range(0..=count as u32) as usize]);
                }
                let settled_sum: usize = settled.iter().map(|&at| usize::from(cells[at])).sum();
                *weight = match sum.checked_sub(settled_sum) {
                    Some(missing) => self.picker.pick(cells, hands, missing, rng),
                    None => 0.0,
                };
            }
            spend(core::mem::take(&mut self.picker.steps))?;
            let mean = self.weights.iter().sum::<f64>() / self.weights.len() as f64;
            if mean == 0.0 {
                return Ok(0.0);
            }
            product *= mean * self.scale();
            self.resample(mean, rng);
        }
        Ok(product)
    }

    /// Returns one of the copies at random. They are all magic after a run whose weight is not 0.
    pub fn square(&self, rng: &mut Rng) -> &[u16] {
        let len = self.order * self.order;
        &self.copies[0][rng.random_range(0..self.weights.len() as u32) as usize * len..][..len]
    }

    /// Chooses the next generation of copies by systematic resampling.
    ///
    /// Think of the weights as intervals placed end to end. Marks are placed along them, `mean` apart,
    /// from a random start. Each copy is taken once for each mark in its interval.
    fn resample(&mut self, mean: f64, rng: &mut Rng) {
        let len = self.order * self.order;
        let last = self.weights.iter().rposition(|&weight| weight > 0.0).unwrap_or(0);
        let [copies, next] = &mut self.copies;
        let mut source = 0;
        let mut mark = mean * rng.random::<f64>();
        for cells in next.chunks_exact_mut(len) {
            while source < last && mark >= self.weights[source] {
                mark -= self.weights[source];
                source += 1;
            }
            cells.copy_from_slice(&copies[source * len..][..len]);
            mark += mean;
        }
        self.copies.swap(0, 1);
    }
}

/// Returns the stages of a run: the two diagonals, then the rows, then the columns.
fn stages(n: usize) -> Vec<Stage> {
    let diagonals = [Line::MainDiagonal, Line::AntiDiagonal];
    let mut stages = Vec::new();
    let mut loose: Vec<usize> = (0..n * n).collect();
    for line in diagonals.into_iter().chain((0..n).map(Line::Row)) {
        let (open, settled): (Vec<_>, Vec<_>) = line.offsets(n).partition(|at| loose.contains(at));
        loose.retain(|at| !open.contains(at));
        let shuffled = [&open[..], &loose].concat();
        let deal = |first| shuffled.iter().skip(first).step_by(open.len()).copied().collect();
        stages.push(Stage { settled, hands: (0..open.len()).map(deal).collect(), shuffled });
    }
    let is_on_diagonal = |at: usize| at / n == at % n || at / n + at % n == n - 1;
    for column in 0..n {
        let (settled, open): (Vec<_>, Vec<_>) =
            Line::Column(column).offsets(n).partition(|&at| is_on_diagonal(at));
        let rest_of_row =
            |&at: &usize| (at..at - column + n).filter(|&at| !is_on_diagonal(at)).collect();
        stages.push(Stage {
            settled,
            shuffled: Vec::new(),
            hands: open.iter().map(rest_of_row).collect(),
        });
    }
    stages
}
