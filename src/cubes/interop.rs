//! Support for other crates, each behind its feature.

#[cfg(feature = "serde")]
mod with_serde {
    use alloc::vec::Vec;

    use serde::de::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::cubes::cube::Cube;
    use crate::cubes::magic_cube::MagicCube;
    use crate::value::Value;

    /// A tuple of the order, the dimension, and a sequence of the cells in reading order.
    impl<T: Value + Serialize> Serialize for Cube<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            (self.order(), self.dimension(), self.as_slice()).serialize(serializer)
        }
    }

    /// Fails unless there are nᵈ cells.
    impl<'de, T: Value + Deserialize<'de>> Deserialize<'de> for Cube<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let (order, dimension, cells) = <(usize, usize, Vec<T>)>::deserialize(deserializer)?;
            Self::from_vec(order, dimension, cells).map_err(D::Error::custom)
        }
    }

    /// Serialises in the same form as a [`Cube`].
    impl<T: Value + Serialize> Serialize for MagicCube<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.cube.serialize(serializer)
        }
    }

    /// Fails unless the cells form a magic cube.
    impl<'de, T: Value + Deserialize<'de>> Deserialize<'de> for MagicCube<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Cube::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
        }
    }
}

#[cfg(feature = "ndarray017")]
mod with_ndarray {
    use alloc::{format, vec};

    use ndarray::{ArrayBase, ArrayD, Data, IxDyn};

    use crate::cubes::cube::Cube;
    use crate::cubes::magic_cube::MagicCube;
    use crate::cubes::shape::Shape;
    use crate::error::Error;
    use crate::support::memory;
    use crate::value::Value;

    /// Moves the cells, without copying them.
    impl<T: Value> From<Cube<T>> for ArrayD<T> {
        fn from(cube: Cube<T>) -> Self {
            let axes = vec![cube.order(); cube.dimension()];
            Self::from_shape_vec(axes, cube.into_vec()).expect("a cube has nᵈ cells")
        }
    }

    /// Moves the cells, without copying them.
    impl<T: Value> From<MagicCube<T>> for ArrayD<T> {
        fn from(magic: MagicCube<T>) -> Self {
            magic.into_cube().into()
        }
    }

    /// Copies an array or a view of any memory layout, and fails unless it is a cube.
    impl<T: Value, S: Data<Elem = T>> TryFrom<ArrayBase<S, IxDyn>> for Cube<T> {
        type Error = Error;

        fn try_from(array: ArrayBase<S, IxDyn>) -> Result<Self, Error> {
            let axes = array.shape();
            if axes.iter().any(|&len| len != axes[0]) {
                return Err(Error::invalid(format!("an array of shape {axes:?} is not a cube")));
            }
            let shape = Shape::new(axes.first().copied().unwrap_or(1), axes.len())?;
            let mut cells = memory::with_capacity(shape.cell_count())?;
            cells.extend(array.iter());
            Ok(Self { shape, cells })
        }
    }

    /// Copies an array or a view of any memory layout, and fails unless it is a magic cube.
    impl<T: Value, S: Data<Elem = T>> TryFrom<ArrayBase<S, IxDyn>> for MagicCube<T> {
        type Error = Error;

        fn try_from(array: ArrayBase<S, IxDyn>) -> Result<Self, Error> {
            Cube::try_from(array)?.try_into()
        }
    }
}
