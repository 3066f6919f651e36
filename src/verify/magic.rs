//! Checking only whether all lines have the same sum.

use super::{Values, Verifier};
use crate::error::Error;
use crate::grid::{AsGrid, Grid};
use crate::value::Value;

/// Returns `true` if all rows, all columns and both diagonals have the same sum.
///
/// The input can be a [`Grid`], a [`MagicSquare`](crate::MagicSquare), or any iterator over rows.
///
/// "Is it magic?" can mean two different things:
///
/// | question | call | `17 89 71; 113 59 5; 47 29 101` |
/// |---|---|---|
/// | Do all lines have the same sum? | `is_magic(rows)`, or [`Grid::is_magic`] | yes |
/// | Are the numbers also 1 to n²? | [`Verifier::new().verify(&grid).passed()`](Verifier) | no |
///
/// Returns `false` if there are no rows, if they differ in length, or if they do not form a square. It
/// takes O(n²) time and O(n) memory.
///
/// ```
/// use magic_square::is_magic;
///
/// let primes: Vec<Vec<i32>> = vec![vec![17, 89, 71], vec![113, 59, 5], vec![47, 29, 101]];
/// assert!(is_magic(&primes));
/// assert!(!is_magic([[1, 2], [3, 4]]));
/// assert!(is_magic(&magic_square::generate(5)?));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("is.magic", "ismagic", "is_magic_square", "is_valid", "check", "validate"))]
#[must_use]
pub fn is_magic<T: Value, R>(rows: impl MagicInput<T, R>) -> bool {
    rows.lines_agree()
}

/// The input of [`is_magic`]: a [`Grid`], a [`MagicSquare`](crate::MagicSquare), a pointer to one of
/// those, or any iterator over rows.
///
/// `R` is the type of a row, which the compiler infers. The trait is sealed.
pub trait MagicInput<T, R>: sealed::Check<T, R> {}

impl<T, R, I: sealed::Check<T, R>> MagicInput<T, R> for I {}

mod sealed {
    pub trait Check<T, R> {
        fn lines_agree(self) -> bool;
    }

    /// Stands for the type of a row if the input is a grid, so that the two impls do not overlap.
    #[derive(Debug)]
    pub struct WholeGrid;
}

impl<T: Value, G: AsGrid<T>> sealed::Check<T, sealed::WholeGrid> for G {
    fn lines_agree(self) -> bool {
        self.as_grid().is_magic()
    }
}

impl<T: Value, R: AsRef<[T]>, I: IntoIterator<Item = R>> sealed::Check<T, R> for I {
    fn lines_agree(self) -> bool {
        check_rows(self.into_iter()).unwrap_or(false)
    }
}

fn check_rows<T: Value>(rows: impl Iterator<Item: AsRef<[T]>>) -> Result<bool, Error> {
    let mut rows = rows.peekable();
    let order = rows.peek().map_or(0, |first| first.as_ref().len());
    let mut verifier = Verifier::new().values(Values::Any).stream(order)?;
    for row in rows {
        verifier.push_row(row.as_ref())?;
    }
    Ok(verifier.finish()?.is_magic())
}

impl<T: Value> Grid<T> {
    /// Returns `true` if all lines have the same sum, whatever the numbers are. See [`is_magic`].
    #[must_use]
    pub fn is_magic(&self) -> bool {
        Verifier::new().values(Values::Any).verify(self).is_magic()
    }
}
