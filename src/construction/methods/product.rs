//! The product of two squares.

use alloc::boxed::Box;
use alloc::format;

use super::reach::{Method, Orders, Reach};
use super::standard::Standard;
use crate::construction::paint::canvas::{Canvas, MAX_OVERRUN};
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::{ClosedForm, Strip};
use crate::error::Error;
use crate::grid::Grid;
use crate::square::MagicSquare;
use crate::support::order::cell_count_as;
use crate::value::Value;
use crate::verify::Property;

/// A square of order a · b, made of a × a magic blocks of order b, for a, b ≥ 3.
///
/// Each cell v of a square of order a becomes a copy of a square of order b, with (v − 1) · b² added.
/// This method uses the smallest a that works, and takes both squares from
/// [`generate`](crate::generate). Use [`MagicSquare::product`] to combine two squares of your choice.
///
/// ```
/// use magic_square::{Construction, Product, generate};
///
/// assert_eq!(Product.build(12)?, generate(3)?.product(&generate(4)?)?);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("composite", "compound", "Kronecker"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Product;

impl Method for Product {
    fn reach(&self) -> impl Reach {
        Orders {
            name: "product",
            kind: Property::Magic,
            needs: "a product of two orders of at least 3 (9, 12, 15, 16, …)",
            reaches: |n| smallest_factor(n as u64).is_some(),
        }
    }

    fn form(&self, n: u64) -> Box<dyn ClosedForm> {
        Box::new(Factors::of(n))
    }
}

/// The smallest factor a ≥ 3 of n for which b = n/a is also at least 3.
fn smallest_factor(n: u64) -> Option<u64> {
    (3..=n.isqrt()).find(|&a| n.is_multiple_of(a))
}

fn compose(outer: u64, inner: u64, inner_order: u64) -> u64 {
    (outer - 1) * inner_order * inner_order + inner
}

/// The order of the square of blocks, and of each block.
#[derive(Clone, Debug)]
struct Factors {
    a: u64,
    b: u64,
}

impl Factors {
    fn of(n: u64) -> Self {
        let a = smallest_factor(n).expect("the order is within reach");
        Self { a, b: n / a }
    }

    /// The amount that is added to a block. A *band* is a row or a column of blocks, and `block` is the
    /// position within it.
    fn offset(&self, is_row: bool, band: u64, block: u64) -> u64 {
        let (r, c) = if is_row { (band, block) } else { (block, band) };
        compose(Standard::of(self.a).value_at(self.a, r, c), 0, self.b)
    }
}

impl ClosedForm for Factors {
    fn cell(&self, _: u64, r: u64, c: u64) -> u64 {
        let Self { a, b } = *self;
        let outer = Standard::of(a).value_at(a, r / b, c / b);
        compose(outer, Standard::of(b).value_at(b, r % b, c % b), b)
    }

    fn position(&self, _: u64, value: u64) -> (u64, u64) {
        let Self { a, b } = *self;
        let (block, within) = digits(b * b, value);
        let outer = Standard::of(a).form().position(a, block + 1);
        let inner = Standard::of(b).form().position(b, within + 1);
        (outer.0 * b + inner.0, outer.1 * b + inner.1)
    }

    /// A line is one line of the block, repeated with offsets.
    fn paint_line(&self, line: Strip, _: u64, canvas: &mut dyn Canvas) {
        let b = self.b;
        let len = b as usize;
        let (band, within) = (line.index / b, line.index % b);
        let offset = |block| self.offset(line.is_row, band, block);
        Standard::of(b).form().paint_line(Strip { n: b, index: within, ..line }, 0, canvas);
        for block in 1..self.a {
            canvas.copy_adding(line.at + block as usize * len, len, line.at, offset(block));
        }
        canvas.copy_adding(line.at, len, line.at + len, offset(0).wrapping_sub(offset(1)));
    }

    /// Lines that are b apart use the same line of the block. So each of the first b lines is painted
    /// as a *model*, and the matching lines of the other bands are copied from its first block at once,
    /// while that is still in the cache.
    fn paint(&self, first: Strip, count: u64, canvas: &mut dyn Canvas) {
        let b = self.b;
        let len = b as usize;
        // In a short line, a run may overwrite cells of the next line, so short lines are painted in
        // order.
        let models = if first.n - b < MAX_OVERRUN as u64 { count } else { count.min(b) };
        for start in 0..models {
            let model = first.later(start);
            self.paint_line(model, 0, canvas);
            let band = model.index / b;
            let base = self.offset(first.is_row, band, 0);
            let mut later = start + models;
            let mut later_band = band + 1;
            while later < count {
                for block in 0..self.a {
                    let gain = self.offset(first.is_row, later_band, block).wrapping_sub(base);
                    let at = first.later(later).at + block as usize * len;
                    canvas.copy_adding(at, len, model.at, gain);
                }
                later += b;
                later_band += 1;
            }
        }
    }
}

impl<T: Value> MagicSquare<T> {
    /// Replaces each cell v by a copy of `block`, of order b, with (v − 1) · b² added.
    ///
    /// The result is a normal square. The time is proportional to its number of cells. See [`Product`].
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - one of the two squares is not normal ([`Error::InvalidArgument`]);
    /// - the values of the result do not fit `T` ([`Error::CellOverflow`]);
    /// - an allocation fails ([`Error::OutOfMemory`]).
    ///
    /// # Examples
    ///
    /// ```
    /// let three = magic_square::generate(3)?;
    /// assert_eq!(three.product(&three)?.as_slice()[..3], [71, 64, 69]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn product(&self, block: &Self) -> Result<Self, Error> {
        for (square, which) in [(self, "first"), (block, "second")] {
            if !square.has(Property::Normal) {
                return Err(Error::invalid(format!(
                    "a product needs normal squares, but the {which} does not hold exactly 1 to {}",
                    square.as_slice().len(),
                )));
            }
        }
        let b = block.order();
        let order = self.order() * b;
        cell_count_as::<T>(order)?;
        let cell = |r, c| {
            let (outer, inner) = (self.wide(r / b, c / b), block.wide(r % b, c % b));
            T::wrap(compose(outer as u64, inner as u64, b as u64))
        };
        Grid::from_fn(order, cell).map(Self::from_magic)
    }
}
