//! Finding the one wrong cell of a grid.
//!
//! Changing a cell changes one row and one column by the same amount, and any diagonal that the cell is
//! on. So the line sums alone show which cell it has to be, and what its value should be. One look at the
//! values then shows whether the changed grid passes.

use alloc::vec::Vec;

use super::sums::Sums;
use super::values::Marks;
use super::{Values, Verifier};
use crate::grid::{AsGrid, Grid};
use crate::value::Value;

impl Verifier {
    /// Finds the one cell that is wrong. Returns its row, its column and the value that it should have.
    ///
    /// Returns `None` if the grid already passes, if no change to a single cell would make it pass, or
    /// if there is more than one such cell. The value may not fit in `T`. It takes less time than two
    /// verifications.
    ///
    /// ```
    /// use magic_square::{Grid, Verifier};
    ///
    /// let grid = Grid::from_rows([[8, 1, 6], [3, 5, 9], [4, 9, 2]])?;
    /// assert_eq!(Verifier::new().correction(&grid), Some((1, 2, 7)));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("fix", "repair", "wrong number", "find_error"))]
    pub fn correction<T: Value>(&self, grid: &impl AsGrid<T>) -> Option<(usize, usize, i128)> {
        self.correct_grid(grid.as_grid())
    }

    fn correct_grid<T: Value>(&self, grid: &Grid<T>) -> Option<(usize, usize, i128)> {
        let mut changes = self.changes_that_balance(&Sums::of(grid));
        changes.retain(|&(row, column, change)| {
            self.allows_values(
                grid.as_slice(),
                row * grid.order() + column,
                grid.wide(row, column) + change,
            )
        });
        match changes[..] {
            [(row, column, change)] => Some((row, column, grid.wide(row, column) + change)),
            _ => None,
        }
    }

    /// Returns each cell that can be changed to make all the lines right, with the amount to add to it.
    /// For orders of at least 3 there is at most one such cell.
    fn changes_that_balance(&self, sums: &Sums) -> Vec<(usize, usize, i128)> {
        let n = sums.rows.len();
        // At most one row is wrong, so one of the first two has the right sum.
        let mut targets = match self.sum {
            Some(sum) => Vec::from([sum]),
            None if n == 1 && self.values == Values::Normal => Vec::from([1]),
            None => sums.rows[..n.min(2)].to_vec(),
        };
        targets.dedup();

        let mut changes = Vec::new();
        for target in targets {
            let Some(row) = only_wrong(&sums.rows, target) else { continue };
            let Some(column) = only_wrong(&sums.columns, target) else { continue };
            // A stated sum, such as `i128::MAX`, may be so far off that the new value would overflow.
            let Some(change) = target.checked_sub(sums.rows[row]) else { continue };
            if change.unsigned_abs() >= 1 << 100 {
                continue;
            }
            // Lines through the cell must be off by as much as its row. Other lines must be right already.
            let needed = |has_cell: bool| if has_cell { sums.rows[row] } else { target };
            if sums.columns[column] == needed(true)
                && sums.diagonals[0] == needed(row == column)
                && sums.diagonals[1] == needed(row + column == n - 1)
            {
                changes.push((row, column, change));
            }
        }
        changes
    }

    /// Returns `true` if the values are allowed once the cell at `at` is replaced by `value`.
    fn allows_values<T: Value>(&self, cells: &[T], at: usize, value: i128) -> bool {
        if self.values == Values::Any {
            return true;
        }
        let others = [&cells[..at], &cells[at + 1..]];
        let range = 1..=cells.len() as i128;
        if self.values == Values::Normal {
            if self.is_fractional || !range.contains(&value) {
                return false;
            }
            if let Some(mut marks) = Marks::new(cells.len()) {
                for part in others {
                    marks.mark(part);
                }
                marks.mark(&[value as u64]);
                return marks.are_complete();
            }
        }
        let mut sorted = others.concat();
        sorted.sort_unstable();
        let others_are_distinct = sorted.is_sorted_by(|a, b| a < b);
        let value_is_new = sorted.binary_search_by_key(&value, |&cell| T::widen(cell)).is_err();
        if !others_are_distinct || !value_is_new {
            return false;
        }
        self.values != Values::Normal || sorted.iter().all(|&cell| range.contains(&T::widen(cell)))
    }
}

/// Returns the index of the one sum that differs from the target, if exactly one does.
fn only_wrong(sums: &[i128], target: i128) -> Option<usize> {
    let mut wrong = (0..sums.len()).filter(|&index| sums[index] != target);
    let first = wrong.next()?;
    wrong.next().is_none().then_some(first)
}
