//! Evenly spaced decimals or fractions.

use crate::error::Error;
use crate::square::Progression;
use crate::support::order::cell_count;
use crate::text::Fraction;

/// Evenly spaced decimals or fractions.
///
/// This is a [`Progression`] of integers together with a [unit](super#units). Each integer stands for
/// that multiple of the unit.
///
/// ```
/// use magic_square::{Format, Writer, classroom::Spacing};
///
/// let spacing = Spacing::with_sum(3, "4.5".parse()?, "0.25".parse()?)?;
/// let writer = Writer::new(Format::Csv).renumber(spacing.progression()).unit(spacing.unit());
/// assert!(writer.render(&magic_square::generate(3)?)?.starts_with("2.25,0.50,1.75\n"));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spacing {
    progression: Progression,
    unit: Fraction,
}

impl Spacing {
    /// Creates the sequence `start`, `start + step`, `start + 2 * step`, and so on.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if the step is 0, or if the two numbers are too large when
    /// they are written over a common denominator.
    pub fn new(start: Fraction, step: Fraction) -> Result<Self, Error> {
        let unit = start.common_unit(step)?;
        Ok(Self { progression: Progression::new(count(start, unit)?, count(step, unit)?)?, unit })
    }

    /// Creates the sequence with this `step` that gives the line sum `sum` when it replaces 1, 2, 3, …
    /// in a normal square of this order.
    ///
    /// If the sum and the step are both whole, all the numbers must be whole too. Otherwise the first
    /// number has whatever denominator the sum needs.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`new`](Self::new) and [`Progression::with_sum`].
    pub fn with_sum(order: usize, sum: Fraction, step: Fraction) -> Result<Self, Error> {
        cell_count(order)?;
        let mut unit = sum.common_unit(step)?;
        let in_unit = |unit| Progression::with_sum(order, count(sum, unit)?, count(step, unit)?);
        if unit == Fraction::ONE {
            return Ok(Self { progression: in_unit(unit)?, unit });
        }
        // Finding the start needs a division by n, which is always exact in a unit that is n times
        // smaller. `new` then chooses the largest unit that suits this start and the step.
        unit.denominator =
            unit.denominator.checked_mul(order as i64).ok_or_else(|| sum.too_large())?;
        let start = Fraction::new(in_unit(unit)?.start(), unit.denominator, unit.notation);
        Self::new(start, step)
    }

    /// Returns the numbers as counts of the unit, for [`Writer::renumber`](crate::Writer::renumber).
    pub fn progression(self) -> Progression {
        self.progression
    }

    /// Returns the unit, for [`Writer::unit`](crate::Writer::unit).
    pub fn unit(self) -> Fraction {
        self.unit
    }
}

/// The default is 1, 2, 3, and so on.
impl Default for Spacing {
    fn default() -> Self {
        Self { progression: Progression::default(), unit: Fraction::ONE }
    }
}

fn count(number: Fraction, unit: Fraction) -> Result<i128, Error> {
    number.in_units(unit).ok_or_else(|| number.too_large())
}
