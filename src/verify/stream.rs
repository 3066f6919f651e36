//! Verifying a square that is never stored.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use super::band;
use super::sums::Adder;
use super::values::{Seen, WrongValues};
use super::{Report, Values, Verifier};
use crate::error::Error;
use crate::support::memory;
use crate::support::order::cell_count;
use crate::value::Value;

/// Checks a square one row at a time, from [`Verifier::stream`].
///
/// It gives the same report as [`Verifier::verify`]. The sums take O(n) memory.
/// [`Values::Normal`] adds n² bits, and [`Values::Distinct`] has to keep every cell.
///
/// ```
/// use magic_square::{LazySquare, Verifier};
///
/// let square = LazySquare::new(101)?;
/// let mut verifier = Verifier::new().stream::<u64>(101)?;
/// let mut cells = vec![0; 101];
/// for row in 0..101 {
///     square.fill_row(row, &mut cells)?;
///     verifier.push_row(&cells)?;
/// }
/// assert!(verifier.finish()?.passed());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct RowVerifier<T: Value = u32> {
    verifier: Verifier,
    adder: Adder<T>,
    kept: Kept<T>,
}

/// What is remembered of the values so far.
#[derive(Clone)]
enum Kept<T> {
    /// The rows that are waiting are marked together, which misses the cache far less often.
    Bits {
        seen: Seen,
        wrong: WrongValues,
        waiting: Vec<T>,
    },
    Cells(Vec<T>),
    Nothing,
}

impl Verifier {
    /// Starts a check that takes one row at a time. See [`RowVerifier`] for an example.
    ///
    /// # Errors
    ///
    /// The order is 0 or too large, or memory is refused.
    pub fn stream<T: Value>(&self, order: usize) -> Result<RowVerifier<T>, Error> {
        RowVerifier::new(self.clone(), order)
    }
}

impl<T: Value> RowVerifier<T> {
    fn new(verifier: Verifier, order: usize) -> Result<Self, Error> {
        let count = cell_count(order)?;
        let kept = match verifier.values {
            Values::Normal => Kept::Bits {
                seen: Seen::new(count)?,
                wrong: WrongValues::default(),
                waiting: memory::with_capacity(count.min((band::HEIGHT as u64) * order as u64))?,
            },
            Values::Distinct => Kept::Cells(memory::with_capacity(count)?),
            Values::Any => Kept::Nothing,
        };
        Ok(Self { verifier, adder: Adder::new(order)?, kept })
    }

    /// Takes the next row, in O(n) time.
    ///
    /// # Errors
    ///
    /// The row does not have n cells, or all n rows are already in. Nothing is changed then.
    pub fn push_row(&mut self, cells: &[T]) -> Result<(), Error> {
        let (row, order) = (self.adder.rows_added(), self.adder.order());
        if row == order {
            return Err(Error::RowOutOfRange { row, order });
        }
        if cells.len() != order {
            return Err(Error::RaggedRows { row, expected: order, found: cells.len() });
        }
        self.adder.add([cells]);
        match &mut self.kept {
            Kept::Bits { seen, wrong, waiting } => {
                waiting.extend_from_slice(cells);
                if waiting.len() / order == band::HEIGHT || row + 1 == order {
                    band::mark(waiting, order, seen, wrong);
                    waiting.clear();
                }
            }
            Kept::Cells(all) => all.extend_from_slice(cells),
            Kept::Nothing => {}
        }
        Ok(())
    }

    /// Gives the report.
    ///
    /// # Errors
    ///
    /// Fewer than n rows were pushed.
    pub fn finish(self) -> Result<Report, Error> {
        crate::grid::square_order(self.adder.rows_added(), self.adder.order())?;
        let wrong = match self.kept {
            Kept::Bits { seen, mut wrong, .. } => {
                wrong.missing.extend(seen.missing().map(i128::from));
                wrong
            }
            Kept::Cells(all) => WrongValues::by_sorting(&all, Values::Distinct),
            Kept::Nothing => WrongValues::default(),
        };
        Ok(self.verifier.report(self.adder.finish(), wrong))
    }
}

impl<T: Value> Debug for RowVerifier<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("RowVerifier")
            .field("verifier", &self.verifier)
            .field("order", &self.adder.order())
            .field("rows", &self.adder.rows_added())
            .finish_non_exhaustive()
    }
}
