//! The choice of method that `generate` makes, and its squares of small orders.

use super::doubly_even::DoublyEven;
use super::reach::Orders;
use super::siamese::Siamese;
use super::strachey::{Quadrants, Strachey};
use crate::construction::paint::form::ClosedForm;
use crate::verify::Property;

/// The orders that have a normal magic square.
pub(crate) const ALL_ORDERS: Orders = Orders {
    name: "standard",
    kind: Property::Magic,
    needs: "order 1, or an order of at least 3",
    reaches: |n| n != 2,
};

/// The methods of Octave's `magic(n)`.
#[derive(Clone, Copy)]
pub(crate) enum Standard {
    Siamese,
    DoublyEven,
    Strachey,
}

impl Standard {
    /// The method for any order but 2.
    #[inline]
    pub const fn of(n: u64) -> Self {
        match n % 4 {
            0 => Self::DoublyEven,
            2 => Self::Strachey,
            _ => Self::Siamese,
        }
    }

    #[inline]
    pub fn form(self) -> &'static dyn ClosedForm {
        match self {
            Self::Siamese => &Siamese,
            Self::DoublyEven => &DoublyEven,
            Self::Strachey => &Strachey::FORM,
        }
    }

    /// Like the form's `cell`, which cannot be called in a constant.
    #[inline]
    pub const fn value_at(self, n: u64, r: u64, c: u64) -> u64 {
        match self {
            Self::Siamese => Siamese::value_at(n, r, c),
            Self::DoublyEven => DoublyEven::value_at(n, r, c),
            Self::Strachey => Quadrants::<false>::value_at(n, r, c),
        }
    }
}

/// The largest order whose values, minus 1, fit a byte. Up to this order, rows are too short for the
/// kernels: setting one up takes longer than copying the whole square.
const LARGEST_SMALL: usize = 16;

/// The total number of cells of all orders below this one.
const fn cells_before(order: usize) -> usize {
    (order - 1) * order * (2 * order - 1) / 6
}

/// The cells of all small squares, each minus 1. They are computed at compile time from the closed
/// forms.
static SMALL_CELLS: [u8; cells_before(LARGEST_SMALL + 1)] = {
    let mut cells = [0; _];
    let mut n = 3;
    while n <= LARGEST_SMALL {
        let mut at = 0;
        while at < n * n {
            let value = Standard::of(n as u64).value_at(n as u64, (at / n) as u64, (at % n) as u64);
            cells[cells_before(n) + at] = (value - 1) as u8;
            at += 1;
        }
        n += 1;
    }
    cells
};

/// Returns the cells of the square of `generate`, each minus 1, if the order is small.
#[inline]
pub(crate) fn small_cells(order: usize) -> Option<&'static [u8]> {
    let is_small = matches!(order, 1 | 3..=LARGEST_SMALL);
    is_small.then(|| &SMALL_CELLS[cells_before(order)..][..order * order])
}
