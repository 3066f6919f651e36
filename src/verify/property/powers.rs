//! Exact power sums and products of lines, which quickly exceed 128 bits.

use alloc::vec::Vec;

use multiversion::multiversion;

use crate::grid::{Grid, Line};
use crate::support::natural::Natural;
use crate::value::Value;
use crate::verify::sums::Adder;

/// No known square of distinct numbers that fits in memory exceeds this degree. A grid that reaches it
/// probably has the same values in every line, so that is checked directly.
const RARE_DEGREE: u32 = 8;

/// Returns the first power from 1 to `most` at which the lines' sums differ, if there is one.
pub(super) fn first_failing_power<T: Value>(grid: &Grid<T>, most: u32) -> Option<u32> {
    // The first n power sums of a line determine its values. Lines that agree on those agree on all
    // higher powers too.
    for power in (1..=most).take(grid.order()) {
        if power == RARE_DEGREE && lines_agree(grid.order(), |line| sorted(grid, line)) {
            return None;
        }
        if !one_power_sum(grid, power) {
            return Some(power);
        }
    }
    None
}

/// Returns `true` if all lines have the same sum when the cells are raised to this power. The caller
/// must already have checked the lower powers.
pub(super) fn one_power_sum<T: Value>(grid: &Grid<T>, power: u32) -> bool {
    // Comparing just two lines modulo 2⁶⁴ rejects most squares, without reading the other cells.
    let residue = |line| {
        cells(grid, line).map(|cell| (cell as u64).wrapping_pow(power)).fold(0, u64::wrapping_add)
    };
    if residue(Line::Row(0)) != residue(Line::Column(0)) {
        return false;
    }
    if let Some(agree) = small_powers_agree(grid, power) {
        return agree;
    }
    // By the binomial theorem, adding a constant to all cells changes a power sum only by multiples of
    // the lower power sums. So we can subtract the smallest cell, after which no cell is negative.
    let (least, _) = grid.bounds();
    lines_agree(grid.order(), |line| {
        let (mut sum, mut term) = (Natural::default(), Natural::default());
        for cell in cells(grid, line) {
            term.set_to_product(core::iter::repeat_n((cell - least) as u64, power as usize));
            sum.add(&term);
        }
        sum
    })
}

/// Adds the powers row by row, in the same way as the verifier adds cells. Returns `None` if the power
/// is above 3, if a result may not fit in an `i64`, or if an allocation fails.
fn small_powers_agree<T: Value>(grid: &Grid<T>, power: u32) -> Option<bool> {
    let bits = [63, 31, 21].get(power as usize - 1)?;
    let mut adder = Adder::<i64>::new(grid.order()).ok()?;
    let mut terms = alloc::vec![0; grid.order()];
    for row in grid.rows() {
        if raise(row, power, &mut terms) >> bits != 0 {
            return None;
        }
        adder.add([&terms]);
    }
    Some(adder.finish().common().is_some())
}

/// Raises cells to a power of at most 3, wrapping on overflow. Returns the bitwise OR of the absolute
/// values of the cells, which shows whether an overflow was possible.
#[multiversion(targets("x86_64+avx2"))]
fn raise<T: Value>(cells: &[T], power: u32, terms: &mut [i64]) -> u64 {
    let mut bits = 0;
    for (term, &cell) in terms.iter_mut().zip(cells) {
        let wide = T::widen(cell);
        let second = if power >= 2 { wide as i64 } else { 1 };
        let third = if power >= 3 { wide as i64 } else { 1 };
        *term = (wide as i64).wrapping_mul(second).wrapping_mul(third);
        bits |= wide.unsigned_abs() as u64;
    }
    bits
}

/// Returns `true` if no cell is 0 and all lines have the same product. `cell` takes an index in reading
/// order.
pub(crate) fn one_product(order: usize, cell: impl Fn(usize) -> i128) -> bool {
    let cells = |line: Line| line.offsets(order).map(&cell);
    // A quick test that rejects nearly all squares: compare the products modulo 2⁶⁴. The factors of 2 are
    // removed first, because they would soon make every product 0.
    let odd_part = |cell: i128| (cell >> cell.trailing_zeros().min(64)) as u64;
    if !lines_agree(order, |line| cells(line).map(odd_part).fold(1, u64::wrapping_mul)) {
        return false;
    }
    if (0..order * order).any(|at| cell(at) == 0) {
        return false;
    }
    lines_agree(order, |line| {
        let mut magnitude = Natural::default();
        magnitude.set_to_product(cells(line).map(|cell| cell.unsigned_abs() as u64));
        let is_negative = cells(line).filter(|&cell| cell < 0).count() % 2 == 1;
        (magnitude, is_negative)
    })
}

fn cells<T: Value>(grid: &Grid<T>, line: Line) -> impl Iterator<Item = i128> {
    line.offsets(grid.order()).map(|at| T::widen(grid.as_slice()[at]))
}

fn sorted<T: Value>(grid: &Grid<T>, line: Line) -> Vec<i128> {
    let mut values: Vec<_> = cells(grid, line).collect();
    values.sort_unstable();
    values
}

fn lines_agree<M: Eq>(order: usize, measure: impl Fn(Line) -> M) -> bool {
    let first = measure(Line::Row(0));
    Line::all(order).skip(1).all(|line| measure(line) == first)
}
