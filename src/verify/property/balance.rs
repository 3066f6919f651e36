//! Checking that every group of cells in a pattern has its share of the line sum.
//!
//! Each check reads the cells row by row, in loops without branches that the compiler vectorises.

use alloc::vec;
use alloc::vec::Vec;

use multiversion::multiversion;
use num_traits::Zero;

use super::patterns::{Pattern, share};
use crate::grid::Grid;
use crate::value::{Sealed, Value};

pub(super) fn holds<T: Value>(pattern: Pattern, grid: &Grid<T>, line_sum: i128) -> bool {
    let n = grid.order();
    let len = match pattern {
        Pattern::Opposites | Pattern::HalfwayPairs | Pattern::BorderPairs => 2,
        Pattern::Blocks => 4,
        Pattern::HalfLines => n / 2,
        Pattern::BrokenDiagonals | Pattern::BentDiagonals => n,
    };
    let Some(sum) = share(line_sum, len, n).and_then(num_traits::cast) else { return false };
    let row = |r: usize| &grid.as_slice()[r % n * n..][..n];
    let all_are_right = |totals: &[T::Total]| totals.iter().all(|&total| total == sum);
    let last = n - 1;
    let half = n / 2;
    match pattern {
        Pattern::Opposites => {
            (0..n.div_ceil(2)).all(|r| mirrored_pairs_sum_to(row(r), row(last - r), sum))
        }
        Pattern::HalfwayPairs => {
            (0..n).all(|r| pairs_sum_to(&row(r)[..half], &row(r + half)[half..], sum))
        }
        Pattern::Blocks => (0..n).all(|r| blocks_sum_to(row(r), row(r + 1), sum)),
        Pattern::BorderPairs => borders_sum_to(grid, sum),
        Pattern::HalfLines => (0..2).all(|side| {
            let rows = (side * half..(side + 1) * half).map(row);
            let are_right =
                |cells: &[T]| all_are_right(&[total(&cells[..half]), total(&cells[half..])]);
            rows.clone().all(are_right)
                && all_are_right(&sheared_sums(n, rows.map(|cells| (cells, 0))))
        }),
        Pattern::BrokenDiagonals => {
            // Checking one diagonal in each direction rejects most squares, without reading the other
            // cells.
            let [down, up] = [1, last]
                .map(|step| (0..n).map(|r| grid.wide(r, (1 + r * step) % n)).sum::<i128>());
            down == line_sum
                && up == line_sum
                && broken_diagonals(grid).iter().all(|sums| all_are_right(sums))
        }
        Pattern::BentDiagonals => {
            let depth = |r: usize| r.min(last - r);
            all_are_right(&sheared_sums(n, (0..n).map(|r| (row(r), depth(r)))))
                && all_are_right(&sheared_sums(n, (0..n).map(|r| (row(r), n - depth(r)))))
                && sideways_bends(grid).iter().all(|sums| all_are_right(sums))
        }
    }
}

/// Returns the sums of the diagonals that run down to the right, and of those that run down to the left.
/// Each list is indexed by the column in the top row.
pub(super) fn broken_diagonals<T: Value>(grid: &Grid<T>) -> [Vec<T::Total>; 2] {
    let n = grid.order();
    [sheared_sums(n, grid.rows().zip(0..n)), sheared_sums(n, grid.rows().zip((1..=n).rev()))]
}

/// Returns the column sums after each row is rotated to the left by its own shift, which is at most n.
fn sheared_sums<'a, T: Value>(
    n: usize,
    rows: impl Iterator<Item = (&'a [T], usize)>,
) -> Vec<T::Total> {
    let mut sums = vec![Zero::zero(); n];
    for (row, shift) in rows {
        add(&mut sums[..n - shift], &row[shift..]);
        add(&mut sums[n - shift..], &row[..shift]);
    }
    sums
}

/// Returns the sums of the bent diagonals that point down, and of those that point up.
///
/// A cell at distance d from the nearer side lies on the diagonal that starts d rows above or below it.
/// One list of sums is in ascending order of that starting row and the other in descending order, so
/// that each half row is added to a contiguous range. The lists have n/2 extra entries, which are
/// wrapped around to the start at the end.
fn sideways_bends<T: Value>(grid: &Grid<T>) -> [Vec<T::Total>; 2] {
    let n = grid.order();
    let half = n / 2;
    let mut bends = [(); 2].map(|()| vec![T::Total::zero(); n + half]);
    let mut right = vec![T::zero(); half];
    for (r, row) in grid.rows().enumerate() {
        right.copy_from_slice(&row[half..]);
        right.reverse();
        for (sums, start) in bends.iter_mut().zip([n - 1 - r, r]) {
            add(&mut sums[start..], &row[..half]);
            add(&mut sums[start..], &right);
        }
    }
    for sums in &mut bends {
        for at in 0..half {
            sums[at] = sums[at] + sums[n + at];
        }
        sums.truncate(n);
    }
    bends
}

fn borders_sum_to<T: Value>(grid: &Grid<T>, sum: T::Total) -> bool {
    let n = grid.order();
    let borders = (n - 3) / 2;
    let row = |r: usize| &grid.as_slice()[r * n..][..n];
    (0..n).all(|r| {
        let depth = r.min(n - 1 - r);
        let sides = depth.min(borders);
        let (top, bottom) = (&row(r)[depth..n - depth], &row(n - 1 - r)[depth..n - depth]);
        let end = top.len() - 1;
        let top_matches_bottom = || {
            pairs_sum_to(&top[1..end], &bottom[1..end], sum)
                && pairs_sum_to(&[top[0], top[end]], &[bottom[end], bottom[0]], sum)
        };
        mirrored_pairs_sum_to(&row(r)[..sides], &row(r)[n - sides..], sum)
            && (r >= borders || top_matches_bottom())
    })
}

#[multiversion(targets("x86_64+avx2"))]
fn add<T: Value>(sums: &mut [T::Total], cells: &[T]) {
    for (sum, &cell) in sums.iter_mut().zip(cells) {
        *sum = *sum + Sealed::total(cell);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn total<T: Value>(cells: &[T]) -> T::Total {
    cells.iter().fold(Zero::zero(), |sum, &cell| sum + Sealed::total(cell))
}

#[multiversion(targets("x86_64+avx2"))]
fn pairs_sum_to<T: Value>(first: &[T], second: &[T], sum: T::Total) -> bool {
    let mut wrong = T::Total::zero();
    for (&a, &b) in first.iter().zip(second) {
        wrong = wrong | ((Sealed::total(a) + Sealed::total(b)) ^ sum);
    }
    wrong.is_zero()
}

#[multiversion(targets("x86_64+avx2"))]
fn mirrored_pairs_sum_to<T: Value>(first: &[T], second: &[T], sum: T::Total) -> bool {
    let mut wrong = T::Total::zero();
    for (&a, &b) in first.iter().zip(second.iter().rev()) {
        wrong = wrong | ((Sealed::total(a) + Sealed::total(b)) ^ sum);
    }
    wrong.is_zero()
}

#[multiversion(targets("x86_64+avx2"))]
fn blocks_sum_to<T: Value>(upper: &[T], lower: &[T], sum: T::Total) -> bool {
    let lower = &lower[..upper.len()];
    let pair = |c: usize| Sealed::total(upper[c]) + Sealed::total(lower[c]);
    let mut wrong = (pair(upper.len() - 1) + pair(0)) ^ sum;
    for c in 1..upper.len() {
        wrong = wrong | ((pair(c - 1) + pair(c)) ^ sum);
    }
    wrong.is_zero()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Changing two cells by opposite amounts spoils few groups, so each has to be looked at.
    #[test]
    fn the_checks_agree_with_the_lists_of_groups() {
        use Pattern::*;

        for (n, patterns) in [
            (5, &[BrokenDiagonals, Opposites, Blocks, BorderPairs][..]),
            (7, &[BorderPairs]),
            (
                8,
                &[
                    BrokenDiagonals,
                    Opposites,
                    Blocks,
                    HalfwayPairs,
                    BorderPairs,
                    HalfLines,
                    BentDiagonals,
                ],
            ),
        ] {
            for (up, down) in (0..n * n).flat_map(|up| (0..n * n).map(move |down| (up, down))) {
                let cell = |at| 3 + i32::from(at == up) - i32::from(at == down);
                let grid = Grid::from_fn(n, |r, c| cell(r * n + c)).unwrap();
                for &pattern in patterns {
                    let listed = pattern.all_groups(n, &mut |group| {
                        group.iter().map(|&at| cell(at)).sum::<i32>() == 3 * group.len() as i32
                    });
                    assert_eq!(
                        holds(pattern, &grid, 3 * n as i128),
                        listed,
                        "{pattern:?} {up} {down}"
                    );
                }
            }
        }
    }
}
