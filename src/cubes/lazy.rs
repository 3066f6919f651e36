//! A cube whose cells are computed on demand.

use super::cube::Cube;
use super::forms::Form;
use super::magic_cube::MagicCube;
use super::property::Property;
use super::reach;
use super::shape::{MAX_DIMENSION, Shape};
use crate::error::Error;
use crate::support::memory;
use crate::support::order::{check_length, narrow};
use crate::value::Value;

/// Builds a normal magic cube or hypercube, in O(nᵈ) time. The order must be 1 or at least 3.
///
/// # Errors
///
/// Returns an error if:
///
/// - [`LazyCube::new`] rejects the order or the dimension,
/// - nᵈ does not fit in a `u32` ([`Error::CellOverflow`]; use [`LazyCube::to_cube`] for a wider type),
///   or
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// let tesseract = magic_square::cubes::generate(3, 4)?;
/// assert_eq!((tesseract.sum(), tesseract[[1, 1, 1, 1]]), (123, 41));
/// # Ok::<(), magic_square::Error>(())
/// ```
pub fn generate(order: usize, dimension: usize) -> Result<MagicCube, Error> {
    LazyCube::new(order, dimension)?.to_cube()
}

/// A normal magic cube that stores no cells. It is the counterpart of [`LazySquare`](crate::LazySquare).
///
/// It computes any cell in O(d) time. Its cells will be the same in every release.
///
/// ```
/// let cube = magic_square::cubes::LazyCube::new(2_000_001, 3)?;
/// assert_eq!(cube.get(&[1_000_000; 3]), Some(4_000_006_000_003_000_001));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LazyCube {
    pub(super) shape: Shape,
    form: Form,
}

impl LazyCube {
    /// Creates the lazy form of the cube that [`generate`] returns.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the order is 2 ([`Error::NoSuchCube`]),
    /// - the dimension is below 3 ([`Error::InvalidArgument`]), or
    /// - the dimension is above [`MAX_DIMENSION`], or nᵈ does not fit in a `u64`
    ///   ([`Error::LimitExceeded`]).
    pub fn new(order: usize, dimension: usize) -> Result<Self, Error> {
        Self::with_property(order, dimension, Property::Magic)
    }

    /// Creates a cube that has the given property. Properties stronger than magic need dimension 3 and
    /// one of these orders:
    ///
    /// | property | orders |
    /// |---|---|
    /// | pantriagonal | odd and at least 5, or a multiple of 4 |
    /// | diagonal, pandiagonal | odd and at least 7, or a multiple of 8 |
    /// | Nasik | odd and at least 9, or a multiple of 8 |
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - [`new`](Self::new) rejects the order or the dimension,
    /// - no such cube exists ([`Error::NoSuchCube`]),
    /// - this crate has no method for the order ([`Error::UnsupportedOrder`]), or
    /// - this crate has no method for the dimension ([`Error::InvalidArgument`]).
    pub fn with_property(
        order: usize,
        dimension: usize,
        property: Property,
    ) -> Result<Self, Error> {
        let shape = Shape::new(order, dimension)?;
        Ok(Self { shape, form: reach::form(shape, property)? })
    }

    /// Returns the number of cells along each edge.
    pub fn order(&self) -> usize {
        self.shape.order
    }

    /// Returns the number of coordinates of a cell.
    pub fn dimension(&self) -> usize {
        self.shape.dimension
    }

    /// Returns the sum of each line, n(nᵈ + 1)/2.
    pub fn sum(&self) -> i128 {
        self.shape.magic_constant()
    }

    /// Returns the cell at the given coordinates, or `None` if they are outside the cube or their number
    /// is not the dimension.
    pub fn get(&self, place: &[usize]) -> Option<u64> {
        self.shape.offset(place).map(|_| self.form.cell(self.shape, place))
    }

    /// Returns one of the nᵈ⁻² layers, or `None` if the index is out of range.
    pub fn layer(&self, index: u64) -> Option<LazyLayer<'_>> {
        if index >= self.shape.layer_count() {
            return None;
        }
        Some(LazyLayer { cube: self, first: self.shape.place(index * self.shape.power(2)) })
    }

    /// Writes all nᵈ cells into a buffer, in reading order.
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if nᵈ does not fit in `T`, or [`Error::WrongLength`] if the
    /// buffer does not have nᵈ cells. The buffer is then left unchanged.
    pub fn fill<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        let shape = self.shape;
        narrow::<T>(shape.cell_count().into())?;
        check_length(shape.cell_count(), out.len())?;
        for (layer, index) in out.chunks_exact_mut(shape.order * shape.order).zip(0..) {
            let mut first = shape.place(index * shape.power(2));
            self.form.fill_layer(shape, &mut first[..shape.dimension], layer);
        }
        Ok(())
    }

    /// Computes all the cells and stores them in a [`MagicCube`].
    ///
    /// # Errors
    ///
    /// Returns [`Error::CellOverflow`] if nᵈ does not fit in `T`, or [`Error::OutOfMemory`] if an
    /// allocation fails.
    pub fn to_cube<T: Value>(&self) -> Result<MagicCube<T>, Error> {
        narrow::<T>(self.shape.cell_count().into())?;
        let mut cells = memory::zeroed(self.shape.cell_count())?;
        self.fill(&mut cells)?;
        Ok(MagicCube { cube: Cube { shape: self.shape, cells }, sum: self.sum() })
    }
}

/// A layer that stores no cells, created by [`LazyCube::layer`]. A `Writer` can stream it.
///
/// ```
/// use magic_square::{Format, Writer};
///
/// let cube = magic_square::cubes::LazyCube::new(3, 3)?;
/// assert_eq!(Writer::new(Format::Csv).render(&cube.layer(1).unwrap())?.lines().count(), 3);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LazyLayer<'a> {
    pub(super) cube: &'a LazyCube,
    first: [usize; MAX_DIMENSION],
}

impl LazyLayer<'_> {
    /// Returns the cell at a row and a column, or `None` if that is outside the layer.
    pub fn get(&self, row: usize, column: usize) -> Option<u64> {
        let d = self.cube.dimension();
        let mut place = self.first;
        place[d - 2..d].copy_from_slice(&[row, column]);
        self.cube.get(&place[..d])
    }
}
