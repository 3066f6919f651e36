//! Reading, classifying and writing grids whose cells are counts of a unit.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::{AsGrid, Grid};
use crate::text::number::Notation;
use crate::text::read::cells::Cell;
use crate::text::read::parsed::Row;
use crate::text::{Format, Fraction, Parsed, Writer};
use crate::value::Value;
use crate::verify::{Property, RowVerifier};

impl Parsed {
    /// Returns the square's [unit](crate::classroom#units): the largest number of the form 1/k such that
    /// the cells and the sum are all multiples of it. It has the same notation as they do, and is 1 for
    /// whole numbers.
    pub fn unit(&self) -> Fraction {
        match self.cells.unit() {
            // If the decimals are all whole, as in `8.0`, their notation is dropped.
            Fraction { denominator: 1, notation: Notation::Decimal { .. }, .. } => Fraction::ONE,
            unit => unit,
        }
    }

    /// Like [`to_grid`](Self::to_grid), but returns each cell as a count of `unit`. That is usually the
    /// square's own [`unit`](Self::unit).
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`to_grid`](Self::to_grid), except that the cells must be multiples of
    /// the unit instead of integers.
    ///
    /// # Examples
    ///
    /// ```
    /// let square = magic_square::Reader::new().read("0.5 1; 1.5 2")?.remove(0);
    /// assert_eq!(square.to_counts::<u8>(square.unit())?.as_slice(), [1, 2, 3, 4]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_counts<T: Value>(&self, unit: Fraction) -> Result<Grid<T>, Error> {
        self.grid_in(unit)
    }
}

impl Row {
    /// Like [`Parsed::unit`], for this row and the rows above it.
    pub fn unit(&self) -> Fraction {
        self.strip.unit()
    }

    /// Passes the row to a verifier. The numbers in its report are counts of the last row's
    /// [`unit`](Self::unit).
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`RowVerifier::push_row`].
    pub fn push_to(&self, verifier: &mut RowVerifier<i64>) -> Result<(), Error> {
        let cells = &self.strip.cells;
        let order = self.order();
        verifier.refine(self.unit().denominator)?;
        match cells.small_counts(0..order)? {
            Some(counts) => verifier.push_row(&counts),
            None => verifier.push_wide(cells.iter().take(order).filter_map(Cell::count).collect()),
        }
    }
}

impl Fraction {
    /// Writes a grid whose cells are counts of this unit, as a [`Writer`] with this [unit](Writer::unit)
    /// does.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`Writer::render`].
    pub fn render(self, grid: &impl AsGrid<i64>, format: Format) -> Result<String, Error> {
        Writer::new(format).unit(self).render(grid.as_grid())
    }

    /// Returns the [properties](crate::Grid::properties) of a grid whose cells are counts of this unit.
    ///
    /// [`Property::Normal`], [`Property::Prime`] and [`Property::Antimagic`] are about particular
    /// integers, so they are reported only if the unit is 1. The other properties do not depend on the
    /// unit.
    pub fn properties<T: Value>(self, grid: &impl AsGrid<T>) -> Vec<Property> {
        let needs_integers = [Property::Normal, Property::Prime, Property::Antimagic];
        let mut properties = grid.as_grid().properties();
        properties.retain(|property| self == Self::ONE || !needs_integers.contains(property));
        properties
    }

    /// Returns the [determinant](crate::Grid::determinant) of a grid whose cells are counts of this
    /// unit, as an integer or a fraction in lowest terms.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`Grid::determinant`].
    #[cfg(feature = "analysis")]
    pub fn determinant<T: Value>(self, grid: &impl AsGrid<T>) -> Result<String, Error> {
        use num_bigint::BigInt;
        use num_integer::Integer;

        let grid = grid.as_grid();
        let determinant = grid.determinant()?.0;
        let order = grid.order() as u32;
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
