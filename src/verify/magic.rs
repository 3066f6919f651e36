//! The plain question: do the lines agree?

use super::{Values, Verifier};
use crate::error::Error;
use crate::grid::Grid;
use crate::value::Value;

/// Whether the rows form a square whose rows, columns and two diagonals all have one sum.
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
/// ```
#[doc(alias("is.magic", "ismagic", "check", "validate"))]
#[must_use]
pub fn is_magic<T: Value, R: AsRef<[T]>>(rows: impl IntoIterator<Item = R>) -> bool {
    let check = || -> Result<bool, Error> {
        let mut rows = rows.into_iter().peekable();
        let order = rows.peek().map_or(0, |first| first.as_ref().len());
        let mut verifier = Verifier::new().values(Values::Any).stream(order)?;
        for row in rows {
            verifier.push_row(row.as_ref())?;
        }
        Ok(verifier.finish()?.is_magic())
    };
    check().unwrap_or(false)
}

impl<T: Value> Grid<T> {
    /// Whether all the lines have one sum, whatever the numbers are. See [`is_magic`].
    #[must_use]
    pub fn is_magic(&self) -> bool {
        Verifier::new().values(Values::Any).verify(self).is_magic()
    }
}
