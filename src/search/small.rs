//! Random squares of orders 5 and 6, where steering has too few trades to choose from.
//!
//! The diagonals and then the rows take random values with their sums. A search then orders the
//! values within each row so that the columns agree. If it fails, all starts again.

use alloc::vec::Vec;

use rand::seq::SliceRandom;

use crate::grid::Line;
use crate::search::seed::Rng;
use crate::support::order::normal_sum;

pub(super) const MAX_ORDER: usize = 6;

/// A set of values: bit v stands for v.
type Set = u64;

struct Attempt {
    order: usize,
    /// 0 where a cell is still open.
    cells: [u32; MAX_ORDER * MAX_ORDER],
    /// The values that each row has taken but not placed.
    bags: [Set; MAX_ORDER],
}

pub(super) fn square(order: usize, rng: &mut Rng) -> Vec<u32> {
    let mut values: Vec<u32> = (1..=(order * order) as u32).collect();
    loop {
        values.shuffle(rng);
        let mut attempt = Attempt { order, cells: [0; _], bags: [0; _] };
        if attempt.deal(&mut values, rng) && attempt.fill_column(0) {
            return attempt.cells[..order * order].into();
        }
    }
}

impl Attempt {
    /// What a line lacks of its sum, unless it is past that.
    fn shortfall(&self, line: Line) -> Option<u32> {
        let placed = line.offsets(self.order).map(|at| self.cells[at]).sum();
        (normal_sum(self.order as u64) as u32).checked_sub(placed)
    }

    fn deal(&mut self, mut unused: &mut [u32], rng: &mut Rng) -> bool {
        let n = self.order;
        for line in
            [Line::MainDiagonal, Line::AntiDiagonal].into_iter().chain((0..n).map(Line::Row))
        {
            let count = line.offsets(n).filter(|&at| self.cells[at] == 0).count();
            if !self.shortfall(line).is_some_and(|sum| bring_forward(unused, count, sum)) {
                return false;
            }
            let taken;
            (taken, unused) = unused.split_at_mut(count);
            if let Line::Row(row) = line {
                self.bags[row] = taken.iter().fold(0, |bag, value| bag | 1 << value);
                continue;
            }
            taken.shuffle(rng);
            let mut taken = taken.iter();
            for at in line.offsets(n) {
                if self.cells[at] == 0 {
                    self.cells[at] = taken.next().copied().unwrap_or(0);
                }
            }
        }
        true
    }

    fn fill_column(&mut self, column: usize) -> bool {
        column == self.order
            || self
                .shortfall(Line::Column(column))
                .is_some_and(|sum| self.fill_from(0, column, sum))
    }

    /// Fills the open cells of a column from this row down so that they add up, and then the rest.
    fn fill_from(&mut self, row: usize, column: usize, sum: u32) -> bool {
        let n = self.order;
        if row == n {
            return sum == 0 && self.fill_column(column + 1);
        }
        if self.cells[row * n + column] != 0 {
            return self.fill_from(row + 1, column, sum);
        }
        let bag = self.bags[row];
        let mut untried =
            if row + 1 == n { bag & 1_u64.checked_shl(sum).unwrap_or(0) } else { bag };
        while untried != 0 && untried.trailing_zeros() <= sum {
            let value = untried.trailing_zeros();
            untried &= untried - 1;
            (self.cells[row * n + column], self.bags[row]) = (value, bag ^ 1 << value);
            if self.fill_from(row + 1, column, sum - value) {
                return true;
            }
        }
        (self.cells[row * n + column], self.bags[row]) = (0, bag);
        false
    }
}

/// Changes the first `count` values for later ones, by the best swap each time, until they have this sum.
fn bring_forward(values: &mut [u32], count: usize, sum: u32) -> bool {
    let mut excess = values[..count].iter().sum::<u32>() as i32 - sum as i32;
    for _ in 0..count {
        let pairs =
            (0..count).flat_map(|ours| (count..values.len()).map(move |theirs| (ours, theirs)));
        let after =
            |&(ours, theirs): &(usize, usize)| excess - values[ours] as i32 + values[theirs] as i32;
        let Some(best) = pairs.min_by_key(|pair| after(pair).abs()).filter(|_| excess != 0) else {
            break;
        };
        excess = after(&best);
        values.swap(best.0, best.1);
    }
    excess == 0
}
