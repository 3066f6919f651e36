//! The plain question: do the lines agree?

use super::{Values, Verifier};
use crate::error::Error;
use crate::grid::{AsGrid, Grid};
use crate::value::Value;

/// Whether a square, a grid or some rows form a square whose rows, columns and two diagonals all have one sum.
///
/// People mean one of two questions by "is it magic?":
///
/// | question | ask | `17 89 71; 113 59 5; 47 29 101` |
/// |---|---|---|
/// | Do the lines agree? | `is_magic(rows)`, or [`Grid::is_magic`] | yes |
/// | Do they agree, and are the numbers 1 to n²? | [`Verifier::new().verify(&grid).passed()`](Verifier) | no |
///
/// Rows that are ragged, missing or not a square give `false`. It takes O(n²) time and O(n) memory.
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

/// What [`is_magic`] takes: a [`Grid`], a [`MagicSquare`](crate::MagicSquare), a pointer to one of those,
/// or any iterator over rows.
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
    /// Whether all the lines have one sum, whatever the numbers are. See [`is_magic`].
    #[must_use]
    pub fn is_magic(&self) -> bool {
        Verifier::new().values(Values::Any).verify(self).is_magic()
    }
}
