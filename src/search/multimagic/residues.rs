//! Rows for bimagic order 10 that make its squares less scarce.
//!
//! A line's two sums must be right modulo 3, which a random line manages one time in nine. If each
//! row keeps mostly to one residue, a line with a cell from each row manages it more often. That
//! gain counts once for every column and diagonal, and makes the search about ten times as fast.

use alloc::vec::Vec;

use rand::seq::SliceRandom;

use super::balance::Entry;
use super::pick::Picker;
use super::sums::Sums;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

pub(super) const ORDER: usize = 10;

/// For each row, how many of its values are 0, 1 and 2 modulo 3.
///
/// The sums make the first and last count of any line a multiple of 3. Each totals 33, so some
/// column has six, and both of those residues must be in six rows.
const COUNTS: [[usize; 3]; ORDER] = [
    [9, 1, 0],
    [9, 1, 0],
    [0, 1, 9],
    [0, 1, 9],
    [6, 1, 3],
    [3, 1, 6],
    [3, 7, 0],
    [0, 7, 3],
    [3, 7, 0],
    [0, 7, 3],
];

/// Attempts at one row before all are given up.
const ATTEMPTS: u32 = 100;

/// Tries to split the entries into rows with the same sums and those counts.
pub(super) fn rows(
    entries: &[Entry],
    picker: &mut Picker,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Vec<Entry>>>, Error> {
    let mut unused: [Vec<Entry>; 3] = Default::default();
    let mut total = Sums::default();
    for &entry in entries {
        unused[entry.value as usize % 3].push(entry);
        total += entry.sums;
    }
    let mut rows = Vec::new();
    for counts in COUNTS {
        let Some(row) = draw(&mut unused, counts, total.share(ORDER), picker, rng, meter)? else {
            return Ok(None);
        };
        for class in &mut unused {
            class.retain(|entry| row.iter().all(|used| used.value != entry.value));
        }
        rows.push(row);
    }
    Ok(Some(rows))
}

/// Deals each residue's entries to its places in the row, and picks one for each place.
fn draw(
    unused: &mut [Vec<Entry>; 3],
    counts: [usize; 3],
    target: Sums,
    picker: &mut Picker,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Entry>>, Error> {
    let mut hands: [Vec<Entry>; ORDER] = Default::default();
    for _ in 0..ATTEMPTS {
        picker.start(ORDER);
        let mut place = 0;
        for (class, count) in unused.iter_mut().zip(counts) {
            class.shuffle(rng);
            for first in 0..count {
                hands[place].clear();
                for &entry in class[first..].iter().step_by(count) {
                    hands[place].push(entry);
                    picker.offer(place, entry.sums);
                }
                place += 1;
            }
        }
        if picker.attempt(target, rng, meter)? {
            return Ok(Some((0..ORDER).map(|place| hands[place][picker.picked(place)]).collect()));
        }
    }
    Ok(None)
}
