//! Build, verify, classify and solve magic squares.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Each module imports only from the groups above it.
mod error;
mod memory;
mod modular;
mod order;
mod value;

mod grid;

mod verify;

mod property;
mod puzzle;
mod square;
#[cfg(feature = "search")]
mod steer;

mod construction;

mod interop;
#[cfg(feature = "search")]
mod solve;
mod text;

pub use construction::{
    Concentric, Construction, DoublyEven, LazyRow, LazyRows, LazySquare, Lozenge, Lux, MostPerfect,
    Multimagic, Pandiagonal, Product, Siamese, Strachey, StracheyCentered, Ultramagic, YangHui,
    construction, constructions, generate, generate_as, multiplicative,
};
#[cfg(feature = "search")]
pub use construction::{antimagic, heterosquare, random};
pub use error::Error;
pub use grid::{Column, Columns, Grid, Line, Rows, Symmetry};
pub use order::{MAX_ORDER, magic_constant};
pub use property::Property;
pub use puzzle::Puzzle;
#[cfg(feature = "search")]
pub use solve::{Budget, Completions, Outcome, Solver};
pub use square::{MagicSquare, Progression};
pub use text::{Format, Parsed, Reader, Writable, Writer};
pub use value::Value;
pub use verify::{Defect, Report, RowVerifier, Values, Verifier};
