//! Squares whose lines have one product.

use alloc::vec::Vec;

use super::lux::Lux;
use super::reach::Reach;
use super::standard::Standard;
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::ClosedForm;
use crate::error::Error;
use crate::grid::Grid;
use crate::verify::Property;

/// At order 27 the greatest cell, 6²⁶, would pass `u64`.
const LARGEST: usize = 26;

/// A grid of distinct positive cells whose lines all have one product, for order 1 and 3 to 26.
///
/// Each base-n digit of a [`Siamese`](crate::Siamese) or [`DoublyEven`](crate::DoublyEven) square
/// is magic by itself, so the two digits serve as exponents of 2 and 3. Orders 4k + 2 take the two
/// digits of a [`Lux`] block and the place within it as exponents of 2, 3 and 5. The
/// cells will be the same in every release.
///
/// # Errors
///
/// The order is 0 or 2, or above 26, where the cells would pass `u64`.
///
/// ```
/// let grid = magic_square::multiplicative(3)?;
/// assert!(grid.rows().eq([[12, 1, 18], [9, 6, 4], [2, 36, 3]]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("geometric", "乘幻方"))]
pub fn multiplicative(order: usize) -> Result<Grid<u64>, Error> {
    Multiplicative.check(order)?;
    let n = order as u64;
    let (form, base, block): (&dyn ClosedForm, _, _) =
        if n % 4 == 2 { (&Lux, n / 2, 4) } else { (Standard::of(n).form(), n, 1) };
    Grid::from_fn(order, |r, c| {
        let (index, within) = digits(block, form.cell(n, r as u64, c as u64));
        let (high, low) = digits(base, index + 1);
        2_u64.pow(high as u32) * 3_u64.pow(low as u32) * 5_u64.pow(within as u32)
    })
}

struct Multiplicative;

impl Reach for Multiplicative {
    fn label(&self) -> &'static str {
        "multiplicative"
    }

    fn needs(&self) -> &'static str {
        "an order of at most 26, for its cells to fit u64"
    }

    fn reaches(&self, order: usize) -> bool {
        matches!(order, 1 | 3..=LARGEST)
    }

    fn kind(&self) -> Property {
        Property::Multiplicative
    }

    fn nearest(&self, order: usize) -> Vec<usize> {
        if order == 2 { [1, 3].into() } else { [LARGEST].into() }
    }
}
