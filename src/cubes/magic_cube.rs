//! A cube that is known to be magic.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::ops::{Deref, Index};

use super::cube::Cube;
use crate::error::Error;
use crate::grid::Cells;
use crate::value::Value;
use crate::verify::{Values, Verifier};

/// A [`Cube`] that is [magic](super::Property::Magic). It is the counterpart of
/// [`MagicSquare`](crate::MagicSquare).
///
/// Every way to create one either checks the sums or uses a construction that guarantees them, and the
/// cells cannot be changed afterwards. All read-only methods of [`Cube`] are available through `Deref`.
///
/// ```
/// use magic_square::cubes::{self, MagicCube};
///
/// let mut cube = cubes::generate(3, 3)?.into_cube();
/// cube[[0, 0, 0]] += 1;
/// assert!(MagicCube::try_from(cube).is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MagicCube<T = u32> {
    pub(super) cube: Cube<T>,
    pub(super) sum: i128,
}

impl<T: Value> MagicCube<T> {
    /// Returns the sum of each line.
    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// Converts this into a [`Cube`], whose cells can be changed.
    pub fn into_cube(self) -> Cube<T> {
        self.cube
    }

    /// Returns the cells as a vector in reading order, without copying them.
    pub fn into_vec(self) -> Vec<T> {
        self.cube.cells
    }
}

/// Checks the sums, and returns [`Error::NotMagic`] if they differ.
impl<T: Value> TryFrom<Cube<T>> for MagicCube<T> {
    type Error = Error;

    fn try_from(cube: Cube<T>) -> Result<Self, Error> {
        let report = Verifier::new().values(Values::Any).verify_cube(&cube);
        match report.defects().first() {
            None => Ok(Self { cube, sum: report.expected_sum() }),
            Some(defect) => Err(Error::NotMagic { defect: defect.to_string(), shape: "cube" }),
        }
    }
}

impl<T: Value> From<MagicCube<T>> for Cube<T> {
    fn from(magic: MagicCube<T>) -> Self {
        magic.cube
    }
}

impl<T: Value> Deref for MagicCube<T> {
    type Target = Cube<T>;

    fn deref(&self) -> &Cube<T> {
        &self.cube
    }
}

impl<T: Value> AsRef<Cube<T>> for MagicCube<T> {
    fn as_ref(&self) -> &Cube<T> {
        &self.cube
    }
}

/// Indexes by one coordinate for each dimension. Panics if the index is out of bounds or has the wrong
/// number of coordinates.
impl<T: Value, const D: usize> Index<[usize; D]> for MagicCube<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, place: [usize; D]) -> &T {
        &self.cube[place]
    }
}

impl<'a, T: Value> IntoIterator for &'a MagicCube<T> {
    type Item = &'a T;
    type IntoIter = Cells<'a, T>;

    fn into_iter(self) -> Cells<'a, T> {
        self.iter()
    }
}

/// Writes the layers, like a [`Cube`].
impl<T: Value> Display for MagicCube<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.cube.fmt(f)
    }
}
