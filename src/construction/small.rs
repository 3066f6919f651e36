//! The standard squares of small orders, which the compiler works out from the closed forms.
//!
//! Their rows are too short for the kernels: setting one up takes longer than copying a square.

use super::strachey::Quadrants;
use super::{DoublyEven, Siamese};

/// The last order whose values, less one, fit a byte.
const LARGEST: usize = 16;

/// The cells of all the orders below this one.
const fn cells_before(order: usize) -> usize {
    (order - 1) * order * (2 * order - 1) / 6
}

static CELLS: [u8; cells_before(LARGEST + 1)] = {
    let (mut cells, mut at, mut n) = ([0; _], 0, 1);
    while at < cells.len() {
        let within = (at - cells_before(n as usize)) as u64;
        let (r, c) = (within / n, within % n);
        let value = match n % 4 {
            0 => DoublyEven::value_at(n, r, c),
            2 if n > 2 => Quadrants::STANDARD.value_at(n, r, c),
            _ => Siamese::value_at(n, r, c),
        };
        cells[at] = (value - 1) as u8;
        at += 1;
        n += (within + 1 == n * n) as u64;
    }
    cells
};

/// The cells of the square that `generate` gives, each less one, if its order is small.
#[inline]
pub(super) fn cells(order: usize) -> Option<&'static [u8]> {
    matches!(order, 1 | 3..=LARGEST).then(|| &CELLS[cells_before(order)..][..order * order])
}
