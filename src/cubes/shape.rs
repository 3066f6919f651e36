//! Limits and quantities that depend only on the order and the dimension.

use alloc::format;

use crate::error::{Error, check_limit};

/// The largest supported dimension. It is the largest in which a cube of order 3 has fewer than 2⁶⁴
/// cells.
pub const MAX_DIMENSION: usize = 40;

/// An order of at least 1 and a dimension of at least 3, for which the number of cells fits in a `u64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    pub order: usize,
    pub dimension: usize,
}

impl Shape {
    pub fn new(order: usize, dimension: usize) -> Result<Self, Error> {
        if order == 0 {
            return Err(Error::ZeroOrder);
        }
        if dimension < 3 {
            return Err(Error::invalid(format!(
                "a cube needs a dimension of at least 3, not {dimension}"
            )));
        }
        check_limit("the dimension", dimension as u64, MAX_DIMENSION as u64)?;
        let largest = num_integer::nth_root(u64::MAX, dimension as u32);
        check_limit("the order of a cube of this dimension", order as u64, largest)?;
        Ok(Self { order, dimension })
    }

    /// Returns the order raised to a power, which must be at most the dimension.
    pub fn power(self, exponent: usize) -> u64 {
        (self.order as u64).pow(exponent as u32)
    }

    pub fn cell_count(self) -> u64 {
        self.power(self.dimension)
    }

    pub fn layer_count(self) -> u64 {
        self.power(self.dimension - 2)
    }

    /// Returns the line sum of a normal magic cube.
    pub fn magic_constant(self) -> i128 {
        self.order as i128 * (i128::from(self.cell_count()) + 1) / 2
    }

    /// Returns the index of a cell in reading order, or `None` if it is outside the cube.
    pub fn offset(self, place: &[usize]) -> Option<u64> {
        let is_inside = place.len() == self.dimension && place.iter().all(|&x| x < self.order);
        is_inside.then(|| place.iter().fold(0, |offset, &x| offset * self.order as u64 + x as u64))
    }

    /// Returns the coordinates of the cell with this index, padded with zeros. This is the inverse of
    /// `offset`.
    pub fn place(self, mut offset: u64) -> [usize; MAX_DIMENSION] {
        let mut place = [0; MAX_DIMENSION];
        for x in place[..self.dimension].iter_mut().rev() {
            *x = (offset % self.order as u64) as usize;
            offset /= self.order as u64;
        }
        place
    }
}
