//! Verifying, classifying and writing grids whose cells count a unit.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::AsGrid;
use crate::text::{Format, Fraction, Writer};
use crate::value::Value;
use crate::verify::{Property, Verifier};

impl Verifier {
    /// Says that the cells and the stated sum count a unit. Unless that is 1, they are not normal.
    /// The report counts it too, and its `describe` writes the numbers out.
    ///
    /// ```
    /// use magic_square::{Verifier, classroom::Fraction};
    ///
    /// let tenth: Fraction = "0.1".parse()?;
    /// let report = Verifier::inferring().unit(tenth).verify(&magic_square::generate(3)?);
    /// let words = report.describe(|count| tenth.format_multiple(count));
    /// assert_eq!(words, "magic: every line sums to 1.5; the numbers are not 1 to 9");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn unit(mut self, unit: Fraction) -> Self {
        self.is_fractional = !unit.is_one();
        self
    }
}

impl Fraction {
    /// Writes a grid whose cells count this unit, as a [`Writer`] with this [unit](Writer::unit) does.
    ///
    /// # Errors
    ///
    /// As for [`Writer::render`].
    pub fn render(self, grid: &impl AsGrid<i64>, format: Format) -> Result<String, Error> {
        Writer::new(format).unit(self).render(grid.as_grid())
    }

    /// The [properties](crate::Grid::properties) of a grid whose cells count this unit. Those that speak of
    /// particular integers need the unit 1, and no unit changes the others.
    pub fn properties<T: Value>(self, grid: &impl AsGrid<T>) -> Vec<Property> {
        let needs_integers = [Property::Normal, Property::Prime, Property::Antimagic];
        let mut properties = grid.as_grid().properties();
        properties.retain(|property| self.is_one() || !needs_integers.contains(property));
        properties
    }

    /// The [determinant](crate::Grid::determinant) of a grid whose cells count this unit, as an integer or a
    /// fraction in lowest terms.
    ///
    /// # Errors
    ///
    /// As for [`Grid::determinant`](crate::Grid::determinant).
    #[cfg(feature = "analysis")]
    pub fn determinant<T: Value>(self, grid: &impl AsGrid<T>) -> Result<String, Error> {
        use num_bigint::BigInt;
        use num_integer::Integer;

        let grid = grid.as_grid();
        let (determinant, order) = (grid.determinant()?.0, grid.order() as u32);
        let above = determinant * BigInt::from(self.numerator).pow(order);
        let below = BigInt::from(self.denominator).pow(order);
        let common = above.gcd(&below);
        let (above, below) = (above / &common, below / common);
        Ok(if below == 1.into() {
            alloc::format!("{above}")
        } else {
            alloc::format!("{above}/{below}")
        })
    }
}
