//! Exact power sums and products of lines, which soon pass 128 bits.

use num_bigint::BigInt;

use crate::grid::{Grid, Line};
use crate::value::Value;

/// Whether all lines have one sum of their cells to this power.
pub(super) fn one_power_sum<T: Value>(grid: &Grid<T>, power: u32) -> bool {
    lines_agree(grid, |line| {
        let mut terms = cells(grid, line).map(|cell| cell.checked_pow(power));
        match terms.try_fold(0_i128, |sum, term| sum.checked_add(term?)) {
            Some(sum) => BigInt::from(sum),
            None => cells(grid, line).map(|cell| BigInt::from(cell).pow(power)).sum(),
        }
    })
}

/// Whether no cell is 0 and all lines have one product.
pub(super) fn one_product<T: Value>(grid: &Grid<T>) -> bool {
    // The product without its factors of 2, modulo 2⁶⁴, tells nearly all lines apart.
    let odd_part = |cell: i128| (cell >> cell.trailing_zeros().min(64)) as u64;
    lines_agree(grid, |line| cells(grid, line).map(odd_part).fold(1, u64::wrapping_mul))
        && !grid.as_slice().contains(&T::zero())
        && lines_agree(grid, |line| cells(grid, line).map(BigInt::from).product::<BigInt>())
}

fn cells<T: Value>(grid: &Grid<T>, line: Line) -> impl Iterator<Item = i128> {
    line.offsets(grid.order()).map(|at| T::widen(grid.as_slice()[at]))
}

fn lines_agree<T: Value, M: Eq>(grid: &Grid<T>, measure: impl Fn(Line) -> M) -> bool {
    let first = measure(Line::Row(0));
    Line::all(grid.order()).skip(1).all(|line| measure(line) == first)
}
