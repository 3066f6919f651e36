//! Random squares of orders 5 and 6, where steering has too few trades to choose from.
//!
//! The rows take random values with their sum, and a search orders each so that the columns agree.
//! Rows and columns may then be rearranged freely. That makes diagonals of any two *transversals*,
//! which meet each row and column once, if they have the sum and pair off the rows. About every other
//! attempt has two such.

use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::search::seed::Rng;
use crate::support::order::normal_sum;

pub(super) const MAX_ORDER: usize = 6;

/// The column that it takes in each row.
type Transversal = [usize; MAX_ORDER];

struct Attempt {
    order: usize,
    sum: i32,
    cells: Vec<i32>,
}

pub(super) fn square(order: usize, rng: &mut Rng) -> Vec<u32> {
    let cells = (1..=(order * order) as i32).collect();
    let mut attempt = Attempt { order, sum: normal_sum(order as u64) as i32, cells };
    loop {
        attempt.cells.shuffle(rng);
        if !((0..order).all(|row| attempt.settle_row(row)) && attempt.settle_columns(0, 0, 0)) {
            continue;
        }
        let mut found = Vec::new();
        attempt.transversals(&mut core::array::from_fn(|row| row), 0, 0, &mut found);
        found.shuffle(rng);
        for (index, main) in found.iter().enumerate() {
            if let Some(rows) =
                found[..index].iter().find_map(|anti| row_order(order, main, anti, rng))
            {
                let cell = |at: usize| {
                    attempt.cells[rows[at / order] * order + main[rows[at % order]]] as u32
                };
                return (0..order * order).map(cell).collect();
            }
        }
    }
}

impl Attempt {
    /// Changes the values of a row for later ones, by the best swap each time, until it has the sum.
    fn settle_row(&mut self, row: usize) -> bool {
        let (ours, later) = self.cells[row * self.order..].split_at_mut(self.order);
        let mut excess = ours.iter().sum::<i32>() - self.sum;
        while excess != 0 {
            let mut best = (excess, 0, 0);
            for (i, value) in ours.iter().enumerate() {
                for (j, other) in later.iter().enumerate() {
                    if (excess - value + other).abs() < best.0.abs() {
                        best = (excess - value + other, i, j);
                    }
                }
            }
            if best.0 == excess {
                return false;
            }
            excess = best.0;
            core::mem::swap(&mut ours[best.1], &mut later[best.2]);
        }
        true
    }

    /// Settles a column from this row down, after cells that add up to `above`, and then the rest.
    fn settle_columns(&mut self, row: usize, column: usize, above: i32) -> bool {
        let n = self.order;
        if row == n {
            return above == self.sum && (column + 2 == n || self.settle_columns(0, column + 1, 0));
        }
        let here = row * n + column;
        for at in here..(row + 1) * n {
            self.cells.swap(here, at);
            if self.settle_columns(row + 1, column, above + self.cells[here]) {
                return true;
            }
            self.cells.swap(here, at);
        }
        false
    }

    /// Collects those with the sum that start with the first `row` columns of `path`.
    fn transversals(
        &self,
        path: &mut Transversal,
        row: usize,
        above: i32,
        found: &mut Vec<Transversal>,
    ) {
        if row == self.order && above == self.sum {
            found.push(*path);
        }
        for other in row..self.order {
            path.swap(row, other);
            self.transversals(
                path,
                row + 1,
                above + self.cells[row * self.order + path[row]],
                found,
            );
            path.swap(row, other);
        }
    }
}

/// A random order of the rows in which these are the diagonals, if there is one. A row's mirror image
/// is where its column on the main diagonal meets the other.
fn row_order(
    n: usize,
    main: &Transversal,
    anti: &Transversal,
    rng: &mut Rng,
) -> Option<Vec<usize>> {
    let mirror = |row: usize| anti.iter().position(|&column| column == main[row]).unwrap_or(row);
    let centre = (0..n).filter(|&row| mirror(row) == row);
    if (0..n).any(|row| mirror(mirror(row)) != row) || centre.clone().count() > 1 {
        return None;
    }
    let pairs = (0..n).filter(|&row| row < mirror(row));
    let mut upper: Vec<usize> =
        pairs.map(|row| if rng.random() { row } else { mirror(row) }).collect();
    upper.shuffle(rng);
    Some(
        upper
            .iter()
            .copied()
            .chain(centre)
            .chain(upper.iter().rev().map(|&row| mirror(row)))
            .collect(),
    )
}
