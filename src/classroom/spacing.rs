//! Evenly spaced decimals or fractions.

use crate::error::Error;
use crate::square::Progression;
use crate::support::order::cell_count;
use crate::text::Fraction;

/// A [`Progression`] of decimals or fractions: one of integers, and the unit that they count.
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
    /// The numbers from `start` on, `step` apart.
    ///
    /// # Errors
    ///
    /// The step is 0, or the two have no common unit that fits.
    pub fn new(start: Fraction, step: Fraction) -> Result<Self, Error> {
        let unit = start.common_unit(step)?;
        Ok(Self { progression: Progression::new(count(start, unit)?, count(step, unit)?)?, unit })
    }

    /// The numbers that are `step` apart, and give a normal square of this order a chosen line sum.
    ///
    /// A whole sum and a whole step call for whole numbers. Otherwise the first is as fine as the sum
    /// needs.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`Progression::with_sum`].
    pub fn with_sum(order: usize, sum: Fraction, step: Fraction) -> Result<Self, Error> {
        cell_count(order)?;
        let mut unit = sum.common_unit(step)?;
        let in_unit = |unit| Progression::with_sum(order, count(sum, unit)?, count(step, unit)?);
        if unit == Fraction::ONE {
            return Ok(Self { progression: in_unit(unit)?, unit });
        }
        // A unit that is n times finer always has a start. It is then made as coarse as that allows.
        unit.denominator =
            unit.denominator.checked_mul(order as i64).ok_or_else(|| sum.too_large())?;
        let start = Fraction::new(in_unit(unit)?.start(), unit.denominator, unit.notation);
        Self::new(start, step)
    }

    /// The counts of the unit, for [`Writer::renumber`](crate::Writer::renumber).
    pub fn progression(self) -> Progression {
        self.progression
    }

    /// What the counts count, for [`Writer::unit`](crate::Writer::unit).
    pub fn unit(self) -> Fraction {
        self.unit
    }
}

/// 1, 2, 3, ….
impl Default for Spacing {
    fn default() -> Self {
        Self { progression: Progression::default(), unit: Fraction::ONE }
    }
}

fn count(number: Fraction, unit: Fraction) -> Result<i128, Error> {
    number.in_units(unit).ok_or_else(|| number.too_large())
}
