//! An array of integers in three or more dimensions, with no promise about its sums.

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

/// An array of nᵈ integers, stored layer by layer: the twin of [`Grid`].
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
    /// Wraps nᵈ cells in reading order, in which the last coordinate changes fastest.
    ///
    /// # Errors
    ///
    /// The order or the dimension is out of range, or there are not nᵈ cells.
    pub fn from_vec(order: usize, dimension: usize, cells: Vec<T>) -> Result<Self, Error> {
        let shape = Shape::new(order, dimension)?;
        check_length(shape.cell_count(), cells.len())?;
        Ok(Self { shape, cells })
    }

    /// Copies the cells from layers, whose number gives the dimension: n for 3, n² for 4, and so on.
    ///
    /// # Errors
    ///
    /// The layers differ in order, their number is no power of it, or memory is refused.
    pub fn from_layers<L: AsRef<Grid<T>>>(
        layers: impl IntoIterator<Item = L>,
    ) -> Result<Self, Error> {
        let (mut order, mut count, mut cells) = (0, 0_u64, Vec::new());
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
        let shape =
            Shape::new(order, 2 + count.checked_ilog(order as u64).unwrap_or(1).max(1) as usize)?;
        if shape.layer_count() != count {
            return Err(Error::invalid(format!(
                "a cube of order {order} has {order} layers, and a hypercube has a power of that number, but there are {count}"
            )));
        }
        Ok(Self { shape, cells })
    }

    /// Copies several cubes from their layers, one after another.
    ///
    /// Without a dimension, layers of one order that make one hypercube are taken as that, and
    /// otherwise as cubes of dimension 3.
    ///
    /// # Errors
    ///
    /// Some layers are left over, the dimension is out of range, or memory is refused.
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
            let (order, count) = (alike[0].order(), alike.len() as u64);
            let levels = count.checked_ilog(order as u64).unwrap_or(0);
            let is_one = levels > 0 && (order as u64).pow(levels) == count;
            let shape = Shape::new(
                order,
                dimension.unwrap_or(if is_one { 2 + levels as usize } else { 3 }),
            )?;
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

    /// The number of cells along each edge.
    pub fn order(&self) -> usize {
        self.shape.order
    }

    /// The number of coordinates of a cell.
    pub fn dimension(&self) -> usize {
        self.shape.dimension
    }

    /// The cell at d coordinates, or `None` outside the cube.
    pub fn get(&self, place: &[usize]) -> Option<T> {
        self.shape.offset(place).map(|at| self.cells[at as usize])
    }

    /// The cell at d coordinates, to change it, or `None` outside the cube.
    pub fn get_mut(&mut self, place: &[usize]) -> Option<&mut T> {
        self.shape.offset(place).map(|at| &mut self.cells[at as usize])
    }

    /// The cells in reading order.
    pub fn iter(&self) -> Cells<'_, T> {
        Cells::new(&self.cells)
    }

    /// The cells in reading order.
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The cells in reading order, to change them.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The cells in reading order, without copying them.
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// A copy of one layer, or `None` past the last.
    pub fn layer(&self, index: usize) -> Option<Grid<T>> {
        self.layers().nth(index)
    }

    /// Copies of the nᵈ⁻² layers, in reading order.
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

/// Indexes by d coordinates, and panics outside the cube.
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

/// The layers as for a [`Grid`], with an empty line between them.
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

/// The layers of a cube, from [`Cube::layers`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Layers<'a, T> {
    order: usize,
    inner: ChunksExact<'a, T>,
}

impl_iterator!([T: Value] Layers<'_, T> => Grid<T>, |this, cells| Grid::from_parts(this.order, cells.to_vec()));
