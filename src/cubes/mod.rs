//! Magic cubes and hypercubes. The types have the same kinds of names and guarantees as those for
//! squares.
//!
//! A cube of *order* n and *dimension* d has nᵈ cells. The last two coordinates are a row and a
//! column within a *layer*, and the others choose the layer. Coordinates start at 0.
//!
//! ```
//! use magic_square::Verifier;
//! use magic_square::cubes::{self, LazyCube, Property};
//!
//! let cube = cubes::generate(4, 3)?;
//! assert_eq!(cube.sum(), 130);
//! assert!(Verifier::new().verify_cube(&cube).passed());
//!
//! let nasik = LazyCube::with_property(8, 3, Property::Nasik)?.to_cube::<u16>()?;
//! assert!(nasik.has(Property::Pandiagonal));
//! # Ok::<(), magic_square::Error>(())
//! ```

mod cube;
mod digits;
mod forms;
#[cfg(any(feature = "serde", feature = "ndarray017"))]
mod interop;
mod lazy;
mod line;
mod magic_cube;
mod property;
mod reach;
mod shape;
#[cfg(feature = "text")]
mod text;
mod verify;

pub use cube::{Cube, Layers};
pub use lazy::{LazyCube, LazyLayer, generate};
pub use line::Line;
pub use magic_cube::MagicCube;
pub use property::Property;
pub use shape::MAX_DIMENSION;
pub use verify::{Defect, Report};
