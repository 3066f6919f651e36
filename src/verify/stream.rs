//! Verifying a square that is never stored.

use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

use super::band;
use super::sums::Adder;
use super::values::{Seen, WrongValues};
use super::{Report, Values, Verifier};
use crate::error::Error;
use crate::grid::{bounds, square_order};
use crate::support::memory;
use crate::support::order::cell_count;
use crate::value::Value;

/// Checks a square one row at a time, from [`Verifier::stream`].
///
/// It gives the same report as [`Verifier::verify`]. The sums take O(n) memory.
/// A check of the values adds n² bits, and [`Values::Distinct`] also keeps each cell outside 1..=n².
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
    kept: Option<Kept<T>>,
    /// What the cells so far are to be divided by.
    denominator: i64,
}

/// What is remembered of the values so far.
#[derive(Clone)]
struct Kept<T> {
    seen: Seen,
    wrong: WrongValues,
    /// The rows that are waiting are marked together, which misses the cache far less often.
    waiting: Vec<T>,
    /// The cells that have no bit, unless those are wrong in any case.
    strays: Vec<i128>,
    /// The greatest value that has a bit.
    greatest: i128,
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
        let mut kept = None;
        if verifier.checks_values() {
            kept = Some(Kept {
                seen: Seen::new(count)?,
                wrong: WrongValues::default(),
                waiting: memory::with_capacity(count.min((band::HEIGHT as u64) * order as u64))?,
                strays: Vec::new(),
                greatest: count.into(),
            });
        }
        let adder = Adder::new(order)?;
        Ok(Self { verifier, adder, kept, denominator: 1 })
    }

    /// Takes the next row, in O(n) time.
    ///
    /// # Errors
    ///
    /// The row does not have n cells, all n rows are already in, or memory is refused. Nothing is
    /// changed then.
    pub fn push_row(&mut self, cells: &[T]) -> Result<(), Error> {
        self.check_row(cells.len())?;
        if let Some(kept) = &mut self.kept {
            let is_out_of_range = |(least, greatest)| least < 1 || greatest > kept.greatest;
            if self.verifier.values != Values::Normal && is_out_of_range(bounds(cells)) {
                kept.keep_strays(cells.iter().map(|&cell| T::widen(cell)))?;
            }
            kept.waiting.extend_from_slice(cells);
            if kept.waiting.len() / cells.len() == band::HEIGHT {
                kept.mark_waiting(cells.len());
            }
        }
        self.adder.add([cells]);
        Ok(())
    }

    fn check_row(&self, len: usize) -> Result<(), Error> {
        let (row, order) = (self.adder.rows_added(), self.adder.order());
        if row == order {
            return Err(Error::RowOutOfRange { row, order });
        }
        if len != order {
            return Err(Error::RaggedRows { row, expected: order, found: len });
        }
        Ok(())
    }

    /// Gives the report.
    ///
    /// # Errors
    ///
    /// Fewer than n rows were pushed.
    pub fn finish(self) -> Result<Report, Error> {
        let order = square_order(self.adder.rows_added(), self.adder.order())?;
        let mut wrong = WrongValues::default();
        if let Some(mut kept) = self.kept {
            kept.mark_waiting(order);
            wrong = kept.wrong;
            wrong.missing.extend(kept.seen.missing().map(i128::from));
            let is_whole = !self.verifier.is_fractional;
            wrong.is_normal = Some(is_whole && wrong.missing.iter().next().is_none());
            if !self.verifier.names_missing(|| kept.strays.is_empty()) {
                (wrong.missing, wrong.out_of_range) = Default::default();
            }
            kept.strays.sort_unstable();
            for pair in kept.strays.windows(2).filter(|pair| pair[0] == pair[1]) {
                wrong.repeated.insert(pair[0]);
            }
        }
        Ok(self.verifier.report(self.adder.finish(), wrong))
    }
}

impl<T: Value> Kept<T> {
    fn keep_strays(&mut self, cells: impl ExactSizeIterator<Item = i128>) -> Result<(), Error> {
        memory::reserve(&mut self.strays, cells.len())?;
        self.strays.extend(cells.filter(|cell| !(1..=self.greatest).contains(cell)));
        Ok(())
    }

    fn mark_waiting(&mut self, order: usize) {
        band::mark(&self.waiting, order, &mut self.seen, &mut self.wrong);
        self.waiting.clear();
    }
}

/// For rows that are read from a text, where any row may bring longer or finer numbers.
impl RowVerifier<i64> {
    pub(crate) fn push_wide(&mut self, cells: Vec<i128>) -> Result<(), Error> {
        self.check_row(cells.len())?;
        if let Some(kept) = &mut self.kept {
            if self.verifier.values != Values::Normal {
                kept.keep_strays(cells.iter().copied())?;
            }
            for &cell in &cells {
                match i64::try_from(cell) {
                    Ok(cell) => kept.seen.mark_naming(&[cell], &mut kept.wrong),
                    Err(_) => kept.wrong.out_of_range.insert(cell),
                }
            }
        }
        self.adder.add_wide(&cells);
        Ok(())
    }

    /// Counts all that came before in a unit of 1 over a multiple of the denominator so far.
    pub(crate) fn refine(&mut self, denominator: i64) -> Result<(), Error> {
        let factor =
            i128::from(denominator / core::mem::replace(&mut self.denominator, denominator));
        self.verifier.is_fractional = denominator > 1;
        if factor == 1 || self.adder.rows_added() == 0 {
            return Ok(());
        }
        if let Some(kept) = &mut self.kept {
            // The bits are of no use in another unit, so every value is kept from here on.
            kept.mark_waiting(self.adder.order());
            for value in kept.seen.marked() {
                memory::push(&mut kept.strays, value.into())?;
            }
            for value in core::mem::take(&mut kept.wrong.repeated).iter() {
                memory::push(&mut kept.strays, value)?;
            }
            (kept.greatest, kept.seen) = (0, Seen::new(0)?);
        }
        let strays = self.kept.iter_mut().flat_map(|kept| &mut kept.strays);
        for number in self.adder.sums_mut().chain(&mut self.verifier.sum).chain(strays) {
            // A cell stays well below this, so the rows still to come cannot overflow a sum.
            let finer = number.checked_mul(factor).filter(|finer| finer.unsigned_abs() < 1 << 126);
            *number = finer.ok_or_else(|| {
                Error::invalid("the numbers have no common unit that fits 64 bits")
            })?;
        }
        Ok(())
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
