//! Random squares of orders 5 and 6, where steering has too few trades to choose from.
//!
//! An attempt has three stages:
//!
//! 1. The values are shuffled, and then swapped between rows until every row has the magic sum.
//! 2. A depth-first search reorders the values within each row until every column has the magic sum.
//!    This does not change the row sums.
//! 3. The rows and the columns are reordered, which changes none of their sums, so that the diagonals
//!    have the magic sum too.
//!
//! A *transversal* is a set of cells with one cell in each row and one in each column. The last stage
//! needs two transversals that have the magic sum and that cross each other as diagonals do (see
//! [`row_order`]). About half of all attempts have two such transversals.

use alloc::vec::Vec;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::search::seed::Rng;
use crate::support::order::normal_sum;

pub(super) const MAX_ORDER: usize = 6;

/// The column of the transversal's cell in each row.
type Transversal = [usize; MAX_ORDER];

struct Attempt {
    order: usize,
    sum: i32,
    cells: Vec<i32>,
}

/// Returns the cells of a random magic square, in reading order.
pub(super) fn square(order: usize, rng: &mut Rng) -> Vec<u32> {
    let cells = (1..=(order * order) as i32).collect();
    let mut attempt = Attempt { order, sum: normal_sum(order as u64) as i32, cells };
    loop {
        attempt.cells.shuffle(rng);
        let is_semimagic =
            (0..order).all(|row| attempt.settle_row(row)) && attempt.settle_columns(0, 0, 0);
        if !is_semimagic {
            continue;
        }
        let mut found = Vec::new();
        attempt.transversals(&mut core::array::from_fn(|row| row), 0, 0, &mut found);
        found.shuffle(rng);
        for (index, main) in found.iter().enumerate() {
            for anti in &found[..index] {
                let Some(rows) = row_order(order, main, anti, rng) else { continue };
                // Each column goes to the same position as the row in which `main` crosses it.
                let mut cells = Vec::with_capacity(order * order);
                for &row in &rows {
                    for &other in &rows {
                        cells.push(attempt.cells[row * order + main[other]] as u32);
                    }
                }
                return cells;
            }
        }
    }
}

impl Attempt {
    /// Swaps values of a row with values of later rows until the row has the magic sum. Each swap is
    /// the one that comes closest to that sum. Returns `false` if no swap comes closer.
    fn settle_row(&mut self, row: usize) -> bool {
        let (ours, later) = self.cells[row * self.order..].split_at_mut(self.order);
        let mut excess = ours.iter().sum::<i32>() - self.sum;
        while excess != 0 {
            let mut best_swap = None;
            let mut best_excess = excess;
            for (i, value) in ours.iter().enumerate() {
                for (j, other) in later.iter().enumerate() {
                    let new_excess = excess - value + other;
                    if new_excess.abs() < best_excess.abs() {
                        best_swap = Some((i, j));
                        best_excess = new_excess;
                    }
                }
            }
            let Some((i, j)) = best_swap else { return false };
            excess = best_excess;
            core::mem::swap(&mut ours[i], &mut later[j]);
        }
        true
    }

    /// Chooses the cells of a column from `row` downwards, and then those of the later columns, so that
    /// each column has the magic sum. `above` is the sum of the column's cells above `row`.
    fn settle_columns(&mut self, row: usize, column: usize, above: i32) -> bool {
        let n = self.order;
        if row == n {
            // The last column needs no search. If all the others have the magic sum, it does too.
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

    /// Collects the transversals that have the magic sum and start with the first `row` columns of
    /// `path`. `above` is the sum of those first cells.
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

/// Returns a random order of the rows in which the two transversals can be the diagonals, if there is
/// one.
///
/// In any square, a column crosses the two diagonals in rows that are mirror images: i and n − 1 − i.
/// So the `mirror` of a row is found by taking the column of `main` in that row, and then the row of
/// `anti` in that column. An order exists if this puts the rows in pairs, with at most one row left
/// over for the centre.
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
    let mut rows = Vec::with_capacity(n);
    for row in 0..n {
        if row < mirror(row) {
            rows.push(if rng.random() { row } else { mirror(row) });
        }
    }
    rows.shuffle(rng);
    let pairs = rows.len();
    rows.extend(centre);
    for index in (0..pairs).rev() {
        rows.push(mirror(rows[index]));
    }
    Some(rows)
}
