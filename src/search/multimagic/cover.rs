//! Bimagic orders 10 and 11, where columns with the right sums are rare, and few sets of them allow two
//! diagonals with the right sums.
//!
//! Here a *transversal* is a set of cells with one cell in each row. The columns and the diagonals are
//! all transversals with the right sums, and there are at most about 200,000 of those. So they are
//! listed once, as bit sets.
//!
//! A set of columns is then an *exact cover*: n transversals that contain every cell exactly once. A
//! depth-first search finds such covers quickly. It always branches on the cell that is in the fewest
//! remaining transversals, which keeps the tree small. For each cover, the same list is searched for
//! two diagonals.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use rand::seq::SliceRandom;

use super::balance::{Entry, fair_share};
use super::diagonals::lay_out;
use super::meet::{Index, Totals};
use crate::error::Error;
use crate::search::budget::{Limited, Meter};
use crate::search::seed::Rng;

/// The largest order whose cells fit a [`CellSet`].
pub(super) const MAX_ORDER: usize = 11;

/// The step limit for one set of rows. Some sets have far fewer covers than others, so it is better to
/// try new rows than to search for longer.
const STEPS_PER_ROWS: u64 = 50_000_000;

/// With fewer candidates than this, the scarcest cell is in so few of them that a 4-bit counter is
/// enough.
const FEW_CANDIDATES: usize = 128;

/// One bit for each cell, in reading order.
type CellSet = u128;

/// Tries to find columns and diagonals for balanced rows. Returns the cells in reading order.
pub(super) fn complete(
    rows: &[Vec<Entry>],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Error> {
    let mut transversals = transversals(rows, meter)?;
    transversals.shuffle(rng);
    let mut search = Cover { rows, transversals: &transversals, columns: Vec::new() };
    let mut lists = vec![Vec::new(); rows.len()];
    let all_cells = (1 << rows.len().pow(2)) - 1;
    let search = |meter: &mut Meter| search.extend(all_cells, &transversals, &mut lists, meter);
    Ok(match meter.at_most(STEPS_PER_ROWS, search)? {
        Limited::Finished(cells) => cells,
        Limited::OutOfSteps => None,
    })
}

/// Lists all transversals with the right sums, by meeting in the middle. The totals of the top half of
/// the rows go into a hash table. Each total of the bottom half then looks up what it is missing.
fn transversals(rows: &[Vec<Entry>], meter: &mut Meter) -> Result<Vec<CellSet>, Error> {
    let n = rows.len();
    let (top_rows, bottom_rows) = rows.split_at(n / 2);
    let mut halves = [Totals::default(), Totals::default()];
    for (totals, half) in halves.iter_mut().zip([top_rows, bottom_rows]) {
        totals.reset();
        for row in half {
            totals.extend(&row.iter().map(|entry| entry.sums.key()).collect::<Vec<_>>())?;
        }
    }
    let [top, bottom] = halves.map(|totals| totals.keys);
    let mut index = Index::default();
    index.rebuild(&top, meter)?;
    meter.spend(bottom.len() as u64)?;
    let target = fair_share(rows).key();
    let mut found = Vec::new();
    for (bottom_place, &key) in bottom.iter().enumerate() {
        let mut hit = index.find(&top, target.wrapping_sub(key));
        while let Some(top_place) = hit {
            found.push(cells_at(top_place, 0..n / 2, n) | cells_at(bottom_place, n / 2..n, n));
            hit = index.find_again(&top, top_place);
        }
    }
    Ok(found)
}

/// Converts an index in the [`Totals`] of some rows to the cells that make up that total.
fn cells_at(mut place: usize, rows: Range<usize>, order: usize) -> CellSet {
    let mut cells = 0;
    for row in rows {
        cells |= 1 << (row * order + place % order);
        place /= order;
    }
    cells
}

/// Returns the open cell that is in the fewest candidates. The counters have `BITS` bits.
fn scarcest_cell<const BITS: usize>(open: CellSet, candidates: &[CellSet]) -> CellSet {
    // All cells are counted at once: `digits[i]` holds bit i of the counter of every cell.
    let mut digits: [CellSet; BITS] = [0; BITS];
    let mut overflow = 0;
    for &cells in candidates {
        let mut carry = cells;
        for digit in &mut digits {
            *digit ^= carry;
            carry &= !*digit;
        }
        overflow |= carry;
    }
    // Find the minimum from the highest bit down. If any cells have a 0 in a bit, keep only those.
    let mut scarcest = open;
    for digit in [overflow].iter().chain(digits.iter().rev()) {
        if scarcest & !digit != 0 {
            scarcest &= !digit;
        }
    }
    1 << scarcest.trailing_zeros()
}

struct Cover<'a> {
    rows: &'a [Vec<Entry>],
    transversals: &'a [CellSet],
    columns: Vec<CellSet>,
}

impl Cover<'_> {
    /// Covers the open cells with candidates, depth first. `lists` has a buffer for each level.
    fn extend(
        &mut self,
        open: CellSet,
        candidates: &[CellSet],
        lists: &mut [Vec<CellSet>],
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>, Error> {
        let Some((list, deeper)) = lists.split_first_mut() else {
            meter.spend(self.transversals.len() as u64)?;
            return Ok(self.with_diagonals());
        };
        if candidates.iter().fold(0, |held, cells| held | cells) != open {
            return Ok(None);
        }
        let cell = if candidates.len() < FEW_CANDIDATES {
            scarcest_cell::<4>(open, candidates)
        } else {
            scarcest_cell::<10>(open, candidates)
        };
        if list.len() < candidates.len() {
            list.resize(candidates.len(), 0);
        }
        for &column in candidates {
            if column & cell == 0 {
                continue;
            }
            meter.spend(candidates.len() as u64)?;
            // Keep the candidates that do not overlap the column. This avoids a branch, which the
            // processor could not predict.
            let mut kept = 0;
            for &other in candidates {
                list[kept] = other;
                kept += usize::from(other & column == 0);
            }
            if kept < deeper.len() {
                continue;
            }
            self.columns.push(column);
            if let Some(cells) = self.extend(open ^ column, &list[..kept], deeper, meter)? {
                return Ok(Some(cells));
            }
            self.columns.pop();
        }
        Ok(None)
    }

    /// Returns the square with the chosen columns, if two transversals can be its diagonals. Each of
    /// them must have a cell in every column.
    fn with_diagonals(&self) -> Option<Vec<u32>> {
        let n = self.rows.len();
        // For each such transversal, the row in which it meets each column.
        let mut crossings: Vec<Vec<usize>> = Vec::new();
        for &cells in self.transversals {
            if self.columns.iter().all(|column| column & cells != 0) {
                let row = |column: &CellSet| (column & cells).trailing_zeros() as usize / n;
                crossings.push(self.columns.iter().map(row).collect());
            }
        }
        for (i, main) in crossings.iter().enumerate() {
            for anti in &crossings[..i] {
                if let Some(matching) = matching(main, anti) {
                    let mut columns = vec![Vec::new(); n];
                    for (&row, &cells) in main.iter().zip(&self.columns) {
                        columns[row] = self.entries(cells);
                    }
                    return Some(lay_out(&columns, &matching));
                }
            }
        }
        None
    }

    fn entries(&self, cells: CellSet) -> Vec<Entry> {
        let n = self.rows.len();
        let places = (0..n * n).filter(|at| cells >> at & 1 == 1);
        places.map(|at| self.rows[at / n][at % n]).collect()
    }
}

/// Returns the rows in pairs, followed by the centre row if there is one. Returns `None` unless the two
/// transversals cross as diagonals do: if one column meets them in rows i and j, then another column
/// meets them in rows j and i.
fn matching(main: &[usize], anti: &[usize]) -> Option<Vec<usize>> {
    let mut partners = [0; MAX_ORDER];
    for (&row, &partner) in main.iter().zip(anti) {
        partners[row] = partner;
    }
    let mut pairs = Vec::new();
    let mut centre = None;
    for (row, &partner) in partners[..main.len()].iter().enumerate() {
        if partners[partner] != row || (partner == row && centre.is_some()) {
            return None;
        }
        if partner == row {
            centre = Some(row);
        } else if row < partner {
            pairs.extend([row, partner]);
        }
    }
    pairs.extend(centre);
    Some(pairs)
}
