//! Telling whether the cells beside and below a square are its sums.

use super::cells::Cell;

/// Whether column n holds the sums of the rows, and row n those of the columns, as far as `sides`
/// says that they are there.
///
/// With `is_lenient`, a few may be wrong, and lines with blanks pass if all the sums are one number.
pub(super) fn are_sums(
    n: usize,
    sides: [bool; 2],
    is_lenient: bool,
    cell: &dyn Fn(usize, usize) -> Cell,
) -> bool {
    let first = if sides[0] { cell(0, n) } else { cell(n, 0) };
    let mut is_all_zero = true;
    for is_column in [false, true].into_iter().filter(|&side| sides[usize::from(side)]) {
        let mut wrong = 0;
        for line in 0..n {
            let along = |i| if is_column { cell(i, line) } else { cell(line, i) };
            let Cell::Number(stated) = along(n) else { return false };
            is_all_zero &= stated == 0 && (0..n).all(|i| along(i) == Cell::Number(0));
            match (0..n).map(|i| along(i).number()).sum::<Option<i128>>() {
                Some(sum) => wrong += usize::from(sum != stated),
                None if is_lenient && along(n) == first => {}
                None => return false,
            }
            if wrong > if is_lenient { n / 2 } else { 0 } {
                return false;
            }
        }
    }
    !is_all_zero
}
