//! Trimagic squares of order 4k. They are built so that each search has only one sum to get right.
//!
//! This file uses the values x that the module `pairs` defines. A line is trimagic if its Σx and Σx³
//! are 0, and its Σx² is the mean of all lines. The structure of the square gives most of that:
//!
//! - Row n − 1 − i is row i negated. So Σx and Σx³ are 0 in every column, and the anti-diagonal is the
//!   main diagonal negated.
//! - A narrow pair with centre c and sign s adds 2s to a row's Σx, 2c² + 2 to Σx² and s(6c² + 2) to
//!   Σx³. Each row is made of two groups of n/4 pairs, with opposite signs. If all groups have the same
//!   Σc², then Σx and Σx³ cancel in every row, and all rows have the same Σx².
//!
//! The diagonal is drawn first, and its pairs are pinned. The pairs are then split into groups with the
//! same Σc². Finally, trades within rows give all columns of the top half the same Σx².

use alloc::vec;
use alloc::vec::Vec;

use rand::seq::SliceRandom;

use super::balance::{Entry, Moves, balance, transpose};
use super::pairs::{Pairing, Planted, radius};
use super::pick::Picker;
use super::sums::Sums;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// Below this order, the groups are too small to be balanced.
const MIN_ORDER: usize = 24;

/// The same limit as for bimagic squares. Products reach many larger orders.
const MAX_ORDER: usize = 256;

pub(super) fn reaches(order: usize) -> bool {
    order.is_multiple_of(4) && (MIN_ORDER..=MAX_ORDER).contains(&order)
}

/// Returns a rough search time in microseconds.
pub(super) fn cost(order: usize) -> u64 {
    10_000 + (order as u64).pow(3) / 64
}

/// Returns the cells of a trimagic square, in reading order.
pub(super) fn search(order: usize, rng: &mut Rng, meter: &mut Meter) -> Result<Vec<u32>, Error> {
    let pairing = Pairing::new(order);
    let picker = &mut Picker::new(1.0);
    loop {
        let diagonal = by_row(pairing.diagonal(rng, meter)?);
        let mut groups = deal(pairing, &diagonal, rng);
        if !balance(&mut groups, Moves::Anywhere, picker, rng, meter)? {
            continue;
        }
        let mut columns = transpose(&top_half(&groups, &diagonal, rng));
        if balance(&mut columns, Moves::KeepPosition, picker, rng, meter)? {
            return Ok(cells(&transpose(&columns)));
        }
    }
}

/// Moves the wide pairs of a diagonal to the rows that they belong to.
fn by_row(mut diagonal: Vec<Planted>) -> Vec<Planted> {
    for at in 0..diagonal.len() {
        while radius(diagonal[at].centre) == 2 && Pairing::wide_row(diagonal[at].centre) != at {
            let row = Pairing::wide_row(diagonal[at].centre);
            diagonal.swap(at, row);
        }
    }
    diagonal
}

/// Returns an entry whose sum is the square of `odd`, divided by 8.
///
/// All odd squares are 1 modulo 8, so the division loses nothing. Without it, only one total in 8 could
/// occur, and the estimates of the odds would be wrong.
fn entry(value: i64, odd: i64, is_pinned: bool) -> Entry {
    Entry { value, sums: Sums { first: odd * odd / 8, second: 0 }, is_pinned }
}

/// Divides the centres into groups at random. Groups 2i and 2i + 1 belong to row i, and the first of
/// them has that row's pair of the diagonal.
fn deal(pairing: Pairing, diagonal: &[Planted], rng: &mut Rng) -> Vec<Vec<Entry>> {
    let mut groups = vec![Vec::new(); 2 * diagonal.len()];
    for (row, planted) in diagonal.iter().enumerate() {
        if radius(planted.centre) == 1 {
            groups[2 * row].push(entry(planted.centre, planted.centre / 2, true));
        }
        if pairing.has_wide_pairs() {
            let mut wide = Pairing::wide_centres(row);
            if wide[1] == planted.centre {
                wide.reverse();
            }
            groups[2 * row].push(wide_entry(wide[0], wide[1]));
            groups[2 * row + 1].push(wide_entry(wide[1], wide[0]));
        }
    }
    let is_loose = |&centre: &i64| diagonal.iter().all(|planted| planted.centre != centre);
    let mut loose: Vec<i64> = pairing.narrow_centres().filter(is_loose).collect();
    loose.shuffle(rng);
    for group in &mut groups {
        let dealt = loose.len() - (diagonal.len() / 2 - group.len());
        group.extend(loose.drain(dealt..).map(|centre| entry(centre, centre / 2, false)));
    }
    groups
}

/// Returns the entry for the wide pair with centre c, whose row also has the wide pair with centre d.
///
/// Let C and D be the Σc² of the narrow pairs in the groups of c and of d. The row's cubes cancel if
/// C + 2c² = D + 2d², and its sum of squares fixes C + D + c² + d². So 2C + 3c² − d² must be the same
/// in every group. The centres are chosen so that 3c² − d² is always 34 modulo 64, so dividing by 64
/// loses nothing.
fn wide_entry(c: i64, d: i64) -> Entry {
    let first = (3 * c * c - d * d).div_euclid(64);
    Entry { value: c, sums: Sums { first, second: 0 }, is_pinned: true }
}

/// Returns the rows of the top half. The values in each row are in random order, except for the two on
/// the diagonals.
fn top_half(groups: &[Vec<Entry>], diagonal: &[Planted], rng: &mut Rng) -> Vec<Vec<Entry>> {
    let n = groups.len();
    let values =
        |centre, sign: i64| [sign * (centre + radius(centre)), sign * (radius(centre) - centre)];
    let mut rows = Vec::new();
    for (i, planted) in diagonal.iter().enumerate() {
        let mut row = Vec::with_capacity(n);
        for (group, sign) in groups[2 * i..].iter().zip([planted.sign, -planted.sign]) {
            for pair in group.iter().filter(|pair| pair.value != planted.centre) {
                row.extend(values(pair.value, sign).map(|x| entry(x, x, false)));
            }
        }
        row.shuffle(rng);
        let [main, anti] = values(planted.centre, planted.sign).map(|x| entry(x, x, true));
        row.insert(i, main);
        row.insert(n - 1 - i, anti);
        rows.push(row);
    }
    rows
}

/// Adds the bottom half, and converts the values x to the cells 1..=n².
fn cells(top_half: &[Vec<Entry>]) -> Vec<u32> {
    let count = top_half[0].len().pow(2);
    let cell = |x: i64| ((x + count as i64 + 1) / 2) as u32;
    let mut cells = Vec::with_capacity(count);
    for row in top_half {
        cells.extend(row.iter().map(|entry| cell(entry.value)));
    }
    for row in top_half.iter().rev() {
        cells.extend(row.iter().map(|entry| cell(-entry.value)));
    }
    cells
}
