//! Reading, classifying and writing grids whose cells count a unit.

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
    /// The largest number of the form 1/k that measures the cells and the sum, in their notation.
    /// It is 1 for whole numbers.
    pub fn unit(&self) -> Fraction {
        match self.cells.unit() {
            // Where decimals are all whole, as in `8.0`, their notation is dropped.
            Fraction { denominator: 1, notation: Notation::Decimal { .. }, .. } => Fraction::ONE,
            unit => unit,
        }
    }

    /// As [`to_grid`](Self::to_grid), with each cell as a count of a unit, such as the square's
    /// [own](Self::unit).
    ///
    /// # Errors
    ///
    /// As for [`to_grid`](Self::to_grid), with multiples of the unit in place of integers.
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
    /// The unit of this row and those above it, as for [`Parsed::unit`].
    pub fn unit(&self) -> Fraction {
        self.strip.unit()
    }

    /// Adds the row to a check. The report then counts the last row's [`unit`](Self::unit).
    ///
    /// # Errors
    ///
    /// As for [`RowVerifier::push_row`].
    pub fn push_to(&self, verifier: &mut RowVerifier<i64>) -> Result<(), Error> {
        let (cells, order) = (&self.strip.cells, self.order());
        verifier.refine(self.unit().denominator)?;
        match cells.small_counts(0..order)? {
            Some(counts) => verifier.push_row(&counts),
            None => verifier.push_wide(cells.iter().take(order).filter_map(Cell::count).collect()),
        }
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
        properties.retain(|property| self == Self::ONE || !needs_integers.contains(property));
        properties
    }

    /// The [determinant](crate::Grid::determinant) of a grid whose cells count this unit, as an integer or a
    /// fraction in lowest terms.
    ///
    /// # Errors
    ///
    /// As for [`Grid::determinant`].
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
