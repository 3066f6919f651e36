//! Bimagic order 10, where only one set of good columns in hundreds allows two good diagonals.
//!
//! A *transversal* takes one cell from each row. The columns and the diagonals are all transversals
//! with the right sums, and there are only some thousands of those. So they are listed once, as
//! sets of cells, and sets of columns are found quickly as exact covers.

use alloc::vec;
use alloc::vec::Vec;

use rand::seq::SliceRandom;

use super::balance::{Entry, fair_share};
use super::diagonals::lay_out;
use super::meet::{Index, Totals};
use crate::error::Error;
use crate::solve::budget::{Limited, Meter};
use crate::steer::Rng;

pub(super) const ORDER: usize = 10;

/// Steps for one set of rows, since some sets have far fewer covers than others.
const STEPS_PER_ROWS: u64 = 50_000_000;

/// One bit for each cell, in reading order.
type CellSet = u128;

const ALL_CELLS: CellSet = (1 << (ORDER * ORDER)) - 1;

/// The cells in reading order, if columns and diagonals are found for these balanced rows.
pub(super) fn complete(
    rows: &[Vec<Entry>],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Error> {
    let mut transversals = transversals(rows, meter)?;
    transversals.shuffle(rng);
    let mut search = Cover { rows, transversals: &transversals, columns: Vec::new() };
    let mut lists = vec![Vec::new(); ORDER];
    let search = |meter: &mut Meter| search.extend(ALL_CELLS, &transversals, &mut lists, meter);
    Ok(match meter.at_most(STEPS_PER_ROWS, search)? {
        Limited::Finished(cells) => cells,
        Limited::OutOfSteps => None,
    })
}

/// All transversals with the right sums, by meeting in the middle.
fn transversals(rows: &[Vec<Entry>], meter: &mut Meter) -> Result<Vec<CellSet>, Error> {
    let mut halves = [Totals::default(), Totals::default()];
    for (totals, half) in halves.iter_mut().zip(rows.chunks(ORDER / 2)) {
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
            found.push(half_cells(top_place) | half_cells(bottom_place) << (ORDER * ORDER / 2));
            hit = index.find_again(&top, top_place);
        }
    }
    Ok(found)
}

/// The cells that a place among the totals of the top half stands for.
fn half_cells(mut place: usize) -> CellSet {
    let mut cells = 0;
    for row in 0..ORDER / 2 {
        cells |= 1 << (row * ORDER + place % ORDER);
        place /= ORDER;
    }
    cells
}

/// An open cell that few candidates hold, or `None` if some open cell is in none of them.
fn scarce_cell(open: CellSet, candidates: &[CellSet]) -> Option<CellSet> {
    // The cells that are held more than 0, 1 and 2 times.
    let mut held: [CellSet; 3] = [0; 3];
    for &cells in candidates {
        held[2] |= held[1] & cells;
        held[1] |= held[0] & cells;
        held[0] |= cells;
    }
    if held[0] != open {
        return None;
    }
    let scarce = [open & !held[1], open & !held[2]].into_iter().find(|&cells| cells != 0);
    Some(1 << scarce.unwrap_or(open).trailing_zeros())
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
        let Some(cell) = scarce_cell(open, candidates) else { return Ok(None) };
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
        // For each such transversal, the row in which it meets each column.
        let mut crossings: Vec<[usize; ORDER]> = Vec::new();
        for &cells in self.transversals {
            if self.columns.iter().all(|column| column & cells != 0) {
                let row = |c: usize| (self.columns[c] & cells).trailing_zeros() as usize / ORDER;
                crossings.push(core::array::from_fn(row));
            }
        }
        for (i, main) in crossings.iter().enumerate() {
            for anti in &crossings[..i] {
                if let Some(matching) = matching(main, anti) {
                    let mut columns = vec![Vec::new(); ORDER];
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
        let places = (0..ORDER * ORDER).filter(|at| cells >> at & 1 == 1);
        places.map(|at| self.rows[at / ORDER][at % ORDER]).collect()
    }
}

/// The rows in pairs, if every column leads from one row of a pair on `main` to the other on `anti`.
fn matching(main: &[usize; ORDER], anti: &[usize; ORDER]) -> Option<Vec<usize>> {
    let mut partners = [0; ORDER];
    for (&row, &partner) in main.iter().zip(anti) {
        partners[row] = partner;
    }
    let mut pairs = Vec::new();
    for (row, &partner) in partners.iter().enumerate() {
        if partner == row || partners[partner] != row {
            return None;
        }
        if row < partner {
            pairs.extend([row, partner]);
        }
    }
    Some(pairs)
}
