//! Evenly spaced values in place of 1, 2, 3, ….

use alloc::format;

use crate::error::Error;
use crate::support::order::{cell_count, normal_sum};

/// The values start, start + step, start + 2 · step, …, to use in place of 1, 2, 3, ….
///
/// [`MagicSquare::renumber`](crate::MagicSquare::renumber) applies it to a stored square, and
/// [`Writer::renumber`](crate::Writer::renumber) applies it to a square while it is being written. The
/// default is 1, 2, 3, …, which changes nothing.
///
/// ```
/// use magic_square::{Progression, generate};
///
/// let square = generate(5)?.renumber::<u32>(Progression::with_sum(5, 2025, 1)?)?;
/// assert_eq!(square.sum(), 2025);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progression {
    start: i128,
    step: i128,
}

impl Progression {
    /// Creates a progression from its first term and the difference between terms, which may be
    /// negative.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if the step is 0, because that would make all cells equal.
    pub fn new(start: i128, step: i128) -> Result<Self, Error> {
        if step == 0 {
            return Err(Error::invalid(
                "a step of 0 would make all cells equal: use any other step",
            ));
        }
        Ok(Self { start, step })
    }

    /// Creates the progression that turns a normal magic square of this order into one with the line sum
    /// `sum`.
    ///
    /// A step of 1 gives consecutive integers.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]),
    /// - the step is 0, or the calculation overflows `i128` ([`Error::InvalidArgument`]), or
    /// - no integer start gives that sum ([`Error::InvalidArgument`]). The message then names the
    ///   nearest sums that work.
    ///
    /// # Examples
    ///
    /// ```
    /// let error = magic_square::Progression::with_sum(3, 100, 1).unwrap_err();
    /// assert!(error.to_string().ends_with("try 99 or 102"));
    /// ```
    pub fn with_sum(order: usize, sum: i128, step: i128) -> Result<Self, Error> {
        cell_count(order)?;
        let n = order as i128;
        // A line sums to n · start, plus the sum that it would have with a start of 0.
        let from_zero = step.checked_mul(normal_sum(order as u64) - n).ok_or_else(too_large)?;
        let rest = sum.checked_sub(from_zero).ok_or_else(too_large)?;
        match rest.rem_euclid(n) {
            0 => Self::new(rest / n, step),
            excess => Err(Error::invalid(format!(
                "no square of order {order} whose integers are {step} apart has the sum {sum}; try {} or {}",
                sum.checked_sub(excess).ok_or_else(too_large)?,
                sum.checked_add(n - excess).ok_or_else(too_large)?,
            ))),
        }
    }

    /// Returns the value that replaces 1.
    pub fn start(self) -> i128 {
        self.start
    }

    /// Returns the difference between one value and the next.
    pub fn step(self) -> i128 {
        self.step
    }

    /// Returns the term that replaces `value`. The caller must first rule out an overflow with
    /// [`bounds`](Self::bounds).
    #[inline]
    pub(crate) fn term(self, value: i128) -> i128 {
        self.start + (value - 1) * self.step
    }

    /// Returns the smallest and the largest term for values within the given bounds.
    pub(crate) fn bounds(self, (least, greatest): (i128, i128)) -> Result<(i128, i128), Error> {
        let term = |value: i128| {
            let rise = (value - 1).checked_mul(self.step);
            rise.and_then(|rise| rise.checked_add(self.start)).ok_or_else(too_large)
        };
        let (a, b) = (term(least)?, term(greatest)?);
        Ok((a.min(b), a.max(b)))
    }
}

impl Default for Progression {
    fn default() -> Self {
        Self { start: 1, step: 1 }
    }
}

fn too_large() -> Error {
    Error::invalid("the start, step or sum is too large: no cell type holds more than 64 bits")
}
