//! Trimagic squares of order 4k, from searches that each have one sum to meet.
//!
//! In the values x of `pairs`, row n − 1 − i is minus row i. So the columns' odd powers cancel, and
//! the anti-diagonal is minus the main one. A narrow pair adds 2s to a row's Σx, 2c² + 2 to Σx² and
//! s(6c² + 2) to Σx³. So a row is trimagic if it is made of two groups of n/4 pairs, with opposite
//! signs, that both have the mean Σc².
//!
//! The diagonal is drawn first and pinned. The pairs are then split into such groups, and last the
//! columns of the top half get one Σx² by trades within rows.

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
const LEAST_ORDER: usize = 24;

/// As for bimagic squares. Products reach many of the orders beyond.
const LARGEST_ORDER: usize = 256;

pub(super) fn reaches(order: usize) -> bool {
    order.is_multiple_of(4) && (LEAST_ORDER..=LARGEST_ORDER).contains(&order)
}

/// A rough time in microseconds.
pub(super) fn cost(order: usize) -> u64 {
    10_000 + (order as u64).pow(3) / 64
}

/// The cells of a trimagic square, in reading order.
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

/// An entry that weighs as the square of an odd number. Those are all 1 modulo 8, and dividing by 8
/// keeps the estimates of the odds true.
fn entry(value: i64, odd: i64, is_pinned: bool) -> Entry {
    Entry { value, sums: Sums { first: odd * odd / 8, second: 0 }, is_pinned }
}

/// Deals the centres into groups. Groups 2i and 2i + 1 are for row i, and the first has its pair of
/// the diagonal.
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

/// A wide pair c whose row also has the wide pair d.
///
/// With C and D for the Σc² of the narrow pairs beside each, the row's cubes cancel if C + 2c² =
/// D + 2d², and its squares fix C + D + c² + d². So 2C + 3c² − d² is the same in every group. The
/// centres are chosen so that 3c² − d² is always 34 modulo 64, which leaves whole weights.
fn wide_entry(c: i64, d: i64) -> Entry {
    let first = (3 * c * c - d * d).div_euclid(64);
    Entry { value: c, sums: Sums { first, second: 0 }, is_pinned: true }
}

/// The rows of the top half in random order, but for their cells on the diagonals.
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
