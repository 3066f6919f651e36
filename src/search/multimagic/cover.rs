//! Bimagic orders 10 and 11, where good columns are scarce and few allow two good diagonals.
//!
//! A *transversal* takes one cell from each row. The columns and the diagonals are all transversals
//! with the right sums, and there are at most about 200,000 of those. So they are listed once, as
//! sets of cells, and sets of columns are found quickly as exact covers.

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

/// The last order whose cells fit a [`CellSet`].
pub(super) const LARGEST_ORDER: usize = 11;

/// Steps for one set of rows, since some sets have far fewer covers than others.
const STEPS_PER_ROWS: u64 = 50_000_000;

/// Below this many candidates, the scarcest cell is held by so few that four bits count them.
const FEW_CANDIDATES: usize = 128;

/// One bit for each cell, in reading order.
type CellSet = u128;

/// The cells in reading order, if columns and diagonals are found for these balanced rows.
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

/// All transversals with the right sums, by meeting in the middle.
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

/// The cells that a place among the totals of some rows stands for.
fn cells_at(mut place: usize, rows: Range<usize>, order: usize) -> CellSet {
    let mut cells = 0;
    for row in rows {
        cells |= 1 << (row * order + place % order);
        place /= order;
    }
    cells
}

/// The open cell that the fewest candidates hold, counted in this many bits.
fn scarcest_cell<const BITS: usize>(open: CellSet, candidates: &[CellSet]) -> CellSet {
    // All cells are counted at once, with one set for each binary digit.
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
            // Without a branch, which could not be predicted.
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

    /// The square on these columns, if two transversals that meet them all can be its diagonals.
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

/// The rows in pairs and then any centre, if the two transversals cross as diagonals do: where one
/// column has them in rows i and j, another has them in rows j and i.
fn matching(main: &[usize], anti: &[usize]) -> Option<Vec<usize>> {
    let mut partners = [0; LARGEST_ORDER];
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
