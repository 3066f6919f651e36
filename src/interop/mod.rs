//! Support for other crates, each behind its feature.

#[cfg(any(feature = "proptest", feature = "quickcheck"))]
mod arbitrary;
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
mod flaw;
#[cfg(any(feature = "nalgebra035", feature = "ndarray017"))]
mod floats;
#[cfg(feature = "nalgebra035")]
mod nalgebra;
#[cfg(feature = "ndarray017")]
mod ndarray;
#[cfg(feature = "proptest")]
pub(crate) mod proptest;
#[cfg(feature = "quickcheck")]
mod quickcheck;
#[cfg(feature = "serde")]
mod serde;
