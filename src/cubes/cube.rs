//! An array of integers in three or more dimensions, which may or may not be magic.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::ops::{Index, IndexMut};
use core::slice::ChunksExact;

use super::shape::Shape;
use crate::error::Error;
use crate::grid::{Cells, Grid, bounds, display, impl_iterator};
use crate::support::memory;
use crate::support::order::check_length;
use crate::value::Value;

/// An array of nᵈ integers, stored layer by layer. It is the counterpart of [`Grid`].
///
/// ```
/// use magic_square::cubes::Cube;
///
/// let mut cube = Cube::from_vec(2, 3, vec![1, 2, 3, 4, 5, 6, 7, 8])?;
/// cube[[1, 0, 1]] = 60;
/// assert_eq!(cube.to_string(), " 1  2\n 3  4\n\n 5 60\n 7  8");
/// assert_eq!(Cube::from_layers(cube.layers())?, cube);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cube<T = u32> {
    pub(super) shape: Shape,
    pub(super) cells: Vec<T>,
}

impl<T: Value> Cube<T> {
    /// Creates a cube from nᵈ cells in reading order, in which the last coordinate changes fastest.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]),
    /// - the dimension is below 3 ([`Error::InvalidArgument`]),
    /// - the dimension is above [`MAX_DIMENSION`](super::MAX_DIMENSION), or nᵈ does not fit in a `u64`
    ///   ([`Error::LimitExceeded`]), or
    /// - `cells` does not have exactly nᵈ items ([`Error::WrongLength`]).
    pub fn from_vec(order: usize, dimension: usize, cells: Vec<T>) -> Result<Self, Error> {
        let shape = Shape::new(order, dimension)?;
        check_length(shape.cell_count(), cells.len())?;
        Ok(Self { shape, cells })
    }

    /// Creates a cube by copying its layers.
    ///
    /// The number of layers determines the dimension: n layers make dimension 3, n² layers make
    /// dimension 4, and so on.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - there are no layers ([`Error::ZeroOrder`]),
    /// - the layers differ in order ([`Error::InvalidArgument`]),
    /// - the number of layers is not one of n, n², n³, … ([`Error::InvalidArgument`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
    pub fn from_layers<L: AsRef<Grid<T>>>(
        layers: impl IntoIterator<Item = L>,
    ) -> Result<Self, Error> {
        let mut order = 0;
        let mut count = 0_u64;
        let mut cells = Vec::new();
        for layer in layers {
            let layer = layer.as_ref();
            count += 1;
            if count > 1 && layer.order() != order {
                let found = layer.order();
                return Err(Error::invalid(format!(
                    "layer {count} has order {found}, but the first has {order}"
                )));
            }
            order = layer.order();
            memory::reserve(&mut cells, layer.as_slice().len())?;
            cells.extend_from_slice(layer.as_slice());
        }
        // The number of coordinates that choose a layer. There is no logarithm at order 1.
        let levels = count.checked_ilog(order as u64).unwrap_or(1).max(1);
        let shape = Shape::new(order, 2 + levels as usize)?;
        if shape.layer_count() != count {
            return Err(Error::invalid(format!(
                "a cube of order {order} has {order} layers, and a hypercube has a power of that number, but there are {count}"
            )));
        }
        Ok(Self { shape, cells })
    }

    /// Creates several cubes from a list that has the layers of one cube after another.
    ///
    /// If `dimension` is `None`, each run of layers with the same order is read as a single cube or
    /// hypercube if it has the right number of layers for that. Otherwise it is read as cubes of
    /// dimension 3.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - some layers are left over, or the dimension is below 3 ([`Error::InvalidArgument`]),
    /// - the dimension is too large ([`Error::LimitExceeded`]), or
    /// - an allocation fails ([`Error::OutOfMemory`]).
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::cubes::{self, Cube};
    ///
    /// let layers: Vec<_> = cubes::generate(3, 3)?.layers().collect();
    /// assert_eq!(Cube::all_from_layers(&[&layers[..]; 2].concat(), None)?.len(), 2);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn all_from_layers(
        layers: &[Grid<T>],
        dimension: Option<usize>,
    ) -> Result<Vec<Self>, Error> {
        let mut cubes = Vec::new();
        for alike in layers.chunk_by(|a, b| a.order() == b.order()) {
            let order = alike[0].order();
            let count = alike.len() as u64;
            let levels = count.checked_ilog(order as u64).unwrap_or(0);
            let is_single_cube = levels > 0 && (order as u64).pow(levels) == count;
            let default_dimension = if is_single_cube { 2 + levels as usize } else { 3 };
            let shape = Shape::new(order, dimension.unwrap_or(default_dimension))?;
            if !count.is_multiple_of(shape.layer_count()) {
                return Err(Error::invalid(format!(
                    "a cube of order {order} and dimension {} has {} layers, not {count}",
                    shape.dimension,
                    shape.layer_count(),
                )));
            }
            for layers in alike.chunks(shape.layer_count() as usize) {
                let cells = Self::from_layers(layers)?.cells;
                memory::reserve(&mut cubes, 1)?;
                cubes.push(Self { shape, cells });
            }
        }
        Ok(cubes)
    }

    /// Returns the number of cells along each edge.
    pub fn order(&self) -> usize {
        self.shape.order
    }

    /// Returns the number of coordinates of a cell.
    pub fn dimension(&self) -> usize {
        self.shape.dimension
    }

    /// Returns the cell at the given coordinates, or `None` if they are outside the cube or their number
    /// is not the dimension.
    pub fn get(&self, place: &[usize]) -> Option<T> {
        self.shape.offset(place).map(|at| self.cells[at as usize])
    }

    /// Like [`get`](Self::get), but returns a mutable reference.
    pub fn get_mut(&mut self, place: &[usize]) -> Option<&mut T> {
        self.shape.offset(place).map(|at| &mut self.cells[at as usize])
    }

    /// Returns an iterator over the cells in reading order.
    pub fn iter(&self) -> Cells<'_, T> {
        Cells::new(&self.cells)
    }

    /// Returns the cells in reading order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Returns the cells in reading order, as a mutable slice.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Returns the cells as a vector in reading order, without copying them.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// Returns a copy of one layer, or `None` if the index is out of range.
    pub fn layer(&self, index: usize) -> Option<Grid<T>> {
        self.layers().nth(index)
    }

    /// Returns an iterator over copies of the nᵈ⁻² layers, in reading order.
    pub fn layers(&self) -> Layers<'_, T> {
        Layers { order: self.order(), inner: self.cells.chunks_exact(self.order() * self.order()) }
    }

    #[track_caller]
    fn index_offset(&self, place: &[usize]) -> usize {
        match self.shape.offset(place) {
            Some(at) => at as usize,
            None => panic!("index {place:?} is outside a cube of {:?}", self.shape),
        }
    }
}

/// Indexes by one coordinate for each dimension. Panics if the index is out of bounds or has the wrong
/// number of coordinates.
impl<T: Value, const D: usize> Index<[usize; D]> for Cube<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, place: [usize; D]) -> &T {
        &self.cells[self.index_offset(&place)]
    }
}

impl<T: Value, const D: usize> IndexMut<[usize; D]> for Cube<T> {
    #[track_caller]
    fn index_mut(&mut self, place: [usize; D]) -> &mut T {
        let at = self.index_offset(&place);
        &mut self.cells[at]
    }
}

impl<T: Value> AsRef<Cube<T>> for Cube<T> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<'a, T: Value> IntoIterator for &'a Cube<T> {
    type Item = &'a T;
    type IntoIter = Cells<'a, T>;

    fn into_iter(self) -> Cells<'a, T> {
        self.iter()
    }
}

/// Writes each layer like a [`Grid`], with an empty line between layers.
impl<T: Value> Display for Cube<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bounds = bounds(&self.cells);
        for (index, layer) in self.layers().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            display::aligned(f, self.order(), bounds, &|row, column| {
                Some(layer.wide(row, column))
            })?;
        }
        Ok(())
    }
}

/// An iterator over the layers of a cube, created by [`Cube::layers`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Layers<'a, T> {
    order: usize,
    inner: ChunksExact<'a, T>,
}

impl_iterator!([T: Value] Layers<'_, T> => Grid<T>, |this, cells| Grid::from_parts(this.order, cells.to_vec()));
