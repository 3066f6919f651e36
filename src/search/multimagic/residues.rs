//! Special rows for bimagic order 10, which are more likely than random rows to lead to a square.
//!
//! Both sums of a line must be right modulo 3, which is true of one random line in nine. If most values
//! in each row have the same residue, then a line with one cell from each row is right modulo 3 more
//! often. This gain applies to every column and diagonal, and makes the search about ten times as fast.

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
/// For both sums to be right, the first and the last count of any line must be multiples of 3. There
/// are 33 values with each of those two residues, which is more than three for each column. So some
/// column has at least six, and each of those residues must occur in at least six rows.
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

/// The number of attempts at one row before all the rows are abandoned.
const ATTEMPTS: u32 = 100;

/// Tries to split the entries into rows that have the same sums, and the residues in [`COUNTS`].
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

/// Tries to draw one row. Each position in the row has a residue. The unused entries with that residue
/// are divided among its positions, and one entry is picked for each position.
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
