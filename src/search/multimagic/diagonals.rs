//! Orders the rows and columns of a square so that its diagonals have the sums of its lines.
//!
//! Reordering whole rows or columns does not change their sums. First the columns are reordered so that
//! the main diagonal is right.
//!
//! Then the rows and the columns are reordered by the same permutation, which keeps the same cells on
//! the main diagonal. If it moves i and j to opposite positions, the cells (i, j) and (j, i) end up on
//! the anti-diagonal. So the second search looks for a *matching*, which is a split of the indices into
//! pairs {i, j}, whose cells have the right sums.
//!
//! Both searches split the indices into small groups, and list the ways to rearrange each group. The
//! groups add to the diagonal independently, so a [`Picker`] can choose one way for each.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use rand::seq::SliceRandom;

use super::balance::{Entry, fair_share};
use super::pick::Picker;
use super::sums::Sums;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// The number of attempts at a main diagonal before the square is abandoned. A small square may have no
/// pair of diagonals with the right sums.
const MAIN_ATTEMPTS: u32 = 1_000;

/// Attempts at an anti-diagonal for each main diagonal.
const ANTI_ATTEMPTS: u32 = 200;

/// At this order and above, meeting in the middle costs more than listing the options, so larger groups
/// are faster.
const LARGE_ORDER: usize = 48;

#[derive(Clone, Copy)]
enum Diagonal {
    /// A group's options are its permutations.
    Main,
    /// A group's options are its matchings, each written as one pair after another.
    Anti,
}

/// The ways to rearrange indices within groups of `size`. The last group may be shorter.
struct Regrouping {
    diagonal: Diagonal,
    size: usize,
    whole: Vec<Vec<usize>>,
    short: Vec<Vec<usize>>,
}

impl Regrouping {
    fn new(diagonal: Diagonal, indices: usize, size: usize) -> Self {
        let [whole, short] = [size, indices % size].map(|size| {
            let mut found = Vec::new();
            list(diagonal, &mut (0..size).collect::<Vec<_>>(), 0, &mut found);
            found
        });
        Self { diagonal, size, whole, short }
    }

    fn options(&self, group: &[usize]) -> &[Vec<usize>] {
        if group.len() == self.size { &self.whole } else { &self.short }
    }

    /// Tries to rearrange the indices within their groups so that the diagonal has the target sums. For
    /// the main diagonal, `indices[row]` is the column of the diagonal's cell in that row.
    fn attempt(
        &self,
        columns: &[Vec<Entry>],
        indices: &mut [usize],
        target: Sums,
        picker: &mut Picker,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        picker.start(indices.len().div_ceil(self.size));
        for (g, group) in indices.chunks(self.size).enumerate() {
            for option in self.options(group) {
                let mut sums = Sums::default();
                for (at, &member) in option.iter().enumerate() {
                    let row = match self.diagonal {
                        Diagonal::Main => g * self.size + at,
                        Diagonal::Anti => group[option[at ^ 1]],
                    };
                    sums += columns[group[member]][row].sums;
                }
                picker.offer(g, sums);
            }
        }
        if !picker.attempt(target, rng, meter)? {
            return Ok(false);
        }
        for (g, group) in indices.chunks_mut(self.size).enumerate() {
            let option = &self.options(group)[picker.picked(g)];
            let rearranged: Vec<usize> = option.iter().map(|&member| group[member]).collect();
            group.copy_from_slice(&rearranged);
        }
        Ok(true)
    }
}

/// Lists the options of a group whose first `settled` members are in place.
fn list(diagonal: Diagonal, members: &mut [usize], settled: usize, found: &mut Vec<Vec<usize>>) {
    if settled == members.len() {
        found.push(members.to_vec());
        return;
    }
    // In a matching, the next member stays where it is and chooses a partner.
    let at = match diagonal {
        Diagonal::Main => settled,
        Diagonal::Anti => settled + 1,
    };
    for other in at..members.len() {
        members.swap(at, other);
        list(diagonal, members, at + 1, found);
        members.swap(at, other);
    }
}

/// Tries to find two diagonals for balanced rows and columns. Returns the cells in reading order.
pub(super) fn arrange(
    columns: &mut Vec<Vec<Entry>>,
    picker: &mut Picker,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Error> {
    let n = columns.len();
    let target = fair_share(columns);
    let paired = n - n % 2;
    let main = Regrouping::new(Diagonal::Main, n, 6);
    let anti = Regrouping::new(Diagonal::Anti, paired, if n < LARGE_ORDER { 8 } else { 10 });
    let mut indices: Vec<usize> = (0..n).collect();
    for _ in 0..MAIN_ATTEMPTS {
        indices.shuffle(rng);
        if !main.attempt(columns, &mut indices, target, picker, rng, meter)? {
            continue;
        }
        *columns = indices.iter().map(|&column| mem::take(&mut columns[column])).collect();
        for _ in 0..ANTI_ATTEMPTS {
            indices.shuffle(rng);
            let (pairs, centre) = indices.split_at_mut(paired);
            let rest = centre.first().map_or(target, |&i| target - columns[i][i].sums);
            if anti.attempt(columns, pairs, rest, picker, rng, meter)? {
                return Ok(Some(lay_out(columns, &indices)));
            }
        }
    }
    Ok(None)
}

/// Returns the cells in reading order, with the two indices of each pair at opposite positions. The
/// matching lists one pair after another, and then the centre if there is one.
pub(super) fn lay_out(columns: &[Vec<Entry>], matching: &[usize]) -> Vec<u32> {
    let n = columns.len();
    let mut indices = vec![0; n];
    for (at, &index) in matching.iter().enumerate() {
        indices[if at % 2 == 0 { at / 2 } else { n - 1 - at / 2 }] = index;
    }
    let mut cells = Vec::with_capacity(n * n);
    for &row in &indices {
        cells.extend(indices.iter().map(|&column| columns[column][row].value as u32));
    }
    cells
}
