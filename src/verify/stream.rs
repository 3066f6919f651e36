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

/// Checks a square one row at a time. It is created by [`Verifier::stream`].
///
/// It produces the same report as [`Verifier::verify`]. The sums take O(n) memory. Checking the values
/// takes n² more bits, and [`Values::Distinct`] also stores each cell that is outside 1..=n².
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
    /// The denominator of the cells so far: each cell stands for its value divided by this.
    denominator: i64,
}

/// What is remembered of the values so far.
#[derive(Clone)]
struct Kept<T> {
    seen: Seen,
    wrong: WrongValues,
    /// Rows that are not marked yet. Marking several rows together causes far fewer cache misses.
    waiting: Vec<T>,
    /// The cells that are outside the range of `seen`. They are not stored if the values must be normal,
    /// because they are then wrong whether or not they repeat.
    strays: Vec<i128>,
    /// The largest value that has a bit in `seen`.
    greatest: i128,
}

impl Verifier {
    /// Starts a check that takes one row at a time. See [`RowVerifier`] for an example.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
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

    /// Adds the next row, in O(n) time.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - all n rows have already been added ([`Error::RowOutOfRange`]),
    /// - the row does not have n cells ([`Error::RaggedRows`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
    ///
    /// After an error, the verifier is unchanged.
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
        let row = self.adder.rows_added();
        let order = self.adder.order();
        if row == order {
            return Err(Error::RowOutOfRange { row, order });
        }
        if len != order {
            return Err(Error::RaggedRows { row, expected: order, found: len });
        }
        Ok(())
    }

    /// Finishes the check and returns the report.
    ///
    /// # Errors
    ///
    /// Returns [`Error::NotSquare`] if fewer than n rows were added.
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
                wrong.missing = Default::default();
                wrong.out_of_range = Default::default();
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

/// These methods are for rows that are read from a text, where any row may have larger numbers or need a
/// smaller unit than the rows before it.
impl RowVerifier<i64> {
    /// Like [`push_row`](Self::push_row), for cells that may not fit in an `i64`.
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

    /// Changes the unit to `1 / denominator`, and rescales everything that was added so far. The new
    /// denominator must be a multiple of the current one.
    pub(crate) fn refine(&mut self, denominator: i64) -> Result<(), Error> {
        let factor = i128::from(denominator / self.denominator);
        self.denominator = denominator;
        self.verifier.is_fractional = denominator > 1;
        if factor == 1 || self.adder.rows_added() == 0 {
            return Ok(());
        }
        if let Some(kept) = &mut self.kept {
            // The bit set is useless in another unit, so from now on every value is stored in `strays`.
            kept.mark_waiting(self.adder.order());
            for value in kept.seen.marked() {
                memory::push(&mut kept.strays, value.into())?;
            }
            for value in core::mem::take(&mut kept.wrong.repeated).iter() {
                memory::push(&mut kept.strays, value)?;
            }
            kept.seen = Seen::new(0)?;
            kept.greatest = 0;
        }
        let strays = self.kept.iter_mut().flat_map(|kept| &mut kept.strays);
        for number in self.adder.sums_mut().chain(&mut self.verifier.sum).chain(strays) {
            // Cells are far smaller than 2¹²⁶, so with this limit the remaining rows cannot overflow a
            // sum.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_unit_can_become_finer_twice() {
        // The rows are 1 1, then 1/2 3/2, and the unit then becomes 1/6.
        let mut stream = Verifier::new().values(Values::Any).stream::<i64>(2).unwrap();
        stream.push_row(&[1, 1]).unwrap();
        stream.refine(2).unwrap();
        stream.push_row(&[1, 3]).unwrap();
        stream.refine(6).unwrap();
        assert_eq!(stream.finish().unwrap().column_sums(), [9, 15]);
    }
}
