//! A cube as a formula.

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

/// A normal magic cube or hypercube, for order 1 and every order from 3, in O(nᵈ) time.
///
/// # Errors
///
/// As for [`LazyCube::new`], nᵈ does not fit a `u32` (use [`LazyCube::to_cube`]), or memory is
/// refused.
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

/// A normal magic cube that stores no cells: the twin of [`LazySquare`](crate::LazySquare).
///
/// It gives any cell in O(d) time. Its cells will be the same in every release.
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
    /// The cube that [`generate`] gives.
    ///
    /// # Errors
    ///
    /// The order is 0 or 2, the dimension is below 3 or past [`MAX_DIMENSION`], or nᵈ does not fit
    /// a `u64`.
    pub fn new(order: usize, dimension: usize) -> Result<Self, Error> {
        Self::with_property(order, dimension, Property::Magic)
    }

    /// A cube of a higher class. Those need dimension 3.
    ///
    /// | property | orders |
    /// |---|---|
    /// | pantriagonal | odd from 5, and 4k |
    /// | diagonal, pandiagonal | odd from 7, and 8k |
    /// | Nasik | odd from 9, and 8k |
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), no such cube exists ([`Error::NoSuchCube`]), or there is no method
    /// for the order ([`Error::UnsupportedOrder`]) or the dimension.
    pub fn with_property(
        order: usize,
        dimension: usize,
        property: Property,
    ) -> Result<Self, Error> {
        let shape = Shape::new(order, dimension)?;
        Ok(Self { shape, form: reach::form(shape, property)? })
    }

    /// The number of cells along each edge.
    pub fn order(&self) -> usize {
        self.shape.order
    }

    /// The number of coordinates of a cell.
    pub fn dimension(&self) -> usize {
        self.shape.dimension
    }

    /// The sum of each line, n(nᵈ + 1)/2.
    pub fn sum(&self) -> i128 {
        self.shape.magic_constant()
    }

    /// The cell at d coordinates, or `None` outside the cube.
    pub fn get(&self, place: &[usize]) -> Option<u64> {
        self.shape.offset(place).map(|_| self.form.cell(self.shape, place))
    }

    /// One of the nᵈ⁻² layers, or `None` past the last.
    pub fn layer(&self, index: u64) -> Option<LazyLayer<'_>> {
        let is_inside = index < self.shape.layer_count();
        is_inside
            .then(|| LazyLayer { cube: self, first: self.shape.place(index * self.shape.power(2)) })
    }

    /// Writes all nᵈ cells into a buffer, in reading order.
    ///
    /// # Errors
    ///
    /// nᵈ does not fit `T`, or the buffer has another length. It is then left as it was.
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

    /// Stores the cells.
    ///
    /// # Errors
    ///
    /// nᵈ does not fit `T`, or memory is refused.
    pub fn to_cube<T: Value>(&self) -> Result<MagicCube<T>, Error> {
        narrow::<T>(self.shape.cell_count().into())?;
        let mut cells = memory::zeroed(self.shape.cell_count())?;
        self.fill(&mut cells)?;
        Ok(MagicCube { cube: Cube { shape: self.shape, cells }, sum: self.sum() })
    }
}

/// A layer that stores no cells, from [`LazyCube::layer`], for a `Writer` to stream.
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
    /// The cell at a row and a column, or `None` outside the layer.
    pub fn get(&self, row: usize, column: usize) -> Option<u64> {
        let (mut place, d) = (self.first, self.cube.dimension());
        place[d - 2..d].copy_from_slice(&[row, column]);
        self.cube.get(&place[..d])
    }
}
