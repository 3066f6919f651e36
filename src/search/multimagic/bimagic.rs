//! The search for bimagic squares. It has three stages, and no stage undoes the work of an earlier one.
//!
//! 1. The values are split into rows that have the right sum and the right sum of squares.
//! 2. Trades within rows correct the columns. They do not change which values a row has.
//! 3. The rows and the columns are reordered so that both diagonals are right. This does not change
//!    which values a row or a column has.

use alloc::vec::Vec;

use rand::seq::SliceRandom;

use super::balance::{Entry, Moves, balance, transpose};
use super::pick::Picker;
use super::sums::Sums;
use super::{cover, diagonals, residues};
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// Orders 8 and 9 have closed forms.
const MIN_ORDER: usize = 10;

/// Above this order, the last columns and the diagonals take many seconds.
const MAX_ORDER: usize = 256;

pub(super) fn reaches(order: usize) -> bool {
    (MIN_ORDER..=MAX_ORDER).contains(&order)
}

/// Returns a rough search time in microseconds. Small orders are slow because their bimagic squares are
/// rare.
pub(super) fn cost(order: usize) -> u64 {
    match order {
        ..=13 => 500_000,
        _ => 10_000 + (order as u64).pow(3) / 4,
    }
}

/// Returns the cells of a bimagic square, in reading order.
pub(super) fn search(order: usize, rng: &mut Rng, meter: &mut Meter) -> Result<Vec<u32>, Error> {
    // The values are measured from the middle of their range. A value and its square are then almost
    // uncorrelated, and the sums stay small.
    let count = (order * order) as i64;
    let entry = |value| Entry { value, sums: Sums::powers(value - count / 2), is_pinned: false };
    let mut entries: Vec<Entry> = (1..=count).map(entry).collect();
    let picker = &mut Picker::new(count as f64 / 4.0);
    loop {
        entries.shuffle(rng);
        let rows = if order == residues::ORDER {
            residues::rows(&entries, picker, rng, meter)?
        } else {
            let mut rows: Vec<Vec<Entry>> = entries.chunks(order).map(<[Entry]>::to_vec).collect();
            balance(&mut rows, Moves::Anywhere, picker, rng, meter)?.then_some(rows)
        };
        let Some(rows) = rows else { continue };
        let cells = if order <= cover::MAX_ORDER {
            cover::complete(&rows, rng, meter)?
        } else {
            complete(&rows, picker, rng, meter)?
        };
        if let Some(cells) = cells {
            return Ok(cells);
        }
    }
}

/// Tries to find columns and diagonals for balanced rows. Returns the cells in reading order.
fn complete(
    rows: &[Vec<Entry>],
    picker: &mut Picker,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Error> {
    let mut columns = transpose(rows);
    if !balance(&mut columns, Moves::KeepPosition, picker, rng, meter)? {
        return Ok(None);
    }
    diagonals::arrange(&mut columns, picker, rng, meter)
}
