//! Exact power sums and products of lines, which soon pass 128 bits.

use alloc::vec::Vec;

use multiversion::multiversion;

use crate::grid::{Grid, Line};
use crate::support::natural::Natural;
use crate::value::Value;
use crate::verify::sums::Adder;

/// No square of distinct numbers that fits in memory is known to pass this degree.
const RARE_DEGREE: u32 = 8;

/// The first power from 1 to `most` at which the lines' sums differ, if there is one.
pub(super) fn first_failing_power<T: Value>(grid: &Grid<T>, most: u32) -> Option<u32> {
    // Lines that agree on their first n power sums hold the same values, so agree on all.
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

/// Whether all lines have one sum of their cells to this power, given that they do for the lower ones.
pub(super) fn one_power_sum<T: Value>(grid: &Grid<T>, power: u32) -> bool {
    // Two lines tell most squares apart, even modulo 2⁶⁴, without reading the rest.
    let residue = |line| {
        cells(grid, line).map(|cell| (cell as u64).wrapping_pow(power)).fold(0, u64::wrapping_add)
    };
    if residue(Line::Row(0)) != residue(Line::Column(0)) {
        return false;
    }
    if let Some(agree) = small_powers_agree(grid, power) {
        return agree;
    }
    // By the binomial theorem, a shift of all cells adds only multiples of the lower power sums.
    // So the cells may be counted from the least, and then none is negative.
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

/// Adds the powers row by row, as the verifier adds cells. Gives `None` unless all fit an `i64`.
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

/// Raises cells to a power up to 3, wrapping. Gives the bits of all their absolute values together.
#[multiversion(targets("x86_64+avx2"))]
fn raise<T: Value>(cells: &[T], power: u32, terms: &mut [i64]) -> u64 {
    let mut bits = 0;
    for (term, &cell) in terms.iter_mut().zip(cells) {
        let wide = T::widen(cell);
        let [second, third] = [2, 3].map(|least| if power >= least { wide as i64 } else { 1 });
        *term = (wide as i64).wrapping_mul(second).wrapping_mul(third);
        bits |= wide.unsigned_abs() as u64;
    }
    bits
}

/// Whether no cell is 0 and all lines have one product. Cells go by their place in reading order.
pub(crate) fn one_product(order: usize, cell: impl Fn(usize) -> i128) -> bool {
    let cells = |line: Line| line.offsets(order).map(&cell);
    // The product without its factors of 2, modulo 2⁶⁴, tells nearly all lines apart.
    let odd_part = |cell: i128| (cell >> cell.trailing_zeros().min(64)) as u64;
    lines_agree(order, |line| cells(line).map(odd_part).fold(1, u64::wrapping_mul))
        && (0..order * order).all(|at| cell(at) != 0)
        && lines_agree(order, |line| {
            let mut size = Natural::default();
            size.set_to_product(cells(line).map(|cell| cell.unsigned_abs() as u64));
            (size, cells(line).filter(|&cell| cell < 0).count() % 2)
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
