//! Build, verify, classify and solve magic squares: exactly, and at any order.
//!
//! In a *magic square*, every row, every column and both diagonals have one sum. Its *order* is
//! its number of rows, n, and it is *normal* if it holds exactly 1..=n². Indices start at 0;
//! messages count from 1. The [`manual`] has the formats, the command line and the figures.
//!
//! # Generate
//!
//! [`generate`] gives the same cells as Octave's `magic(n)`, and [`generate_as`] gives them in any
//! [integer type](Value).
//!
//! ```
//! let square = magic_square::generate(4)?;
//! assert_eq!(square.sum(), 34);
//! assert_eq!(square[(0, 0)], 16);
//! println!("{square}");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Choose a method
//!
//! [`Construction`] lists each method's orders and properties. [`explain`](fn@explain) shows the steps.
//!
//! ```
//! use magic_square::{Construction, Lux, Pandiagonal};
//!
//! assert_eq!(Lux.build(6)?.as_slice()[..3], [32, 29, 4]);
//! let refusal = Pandiagonal.build(6).unwrap_err();
//! assert_eq!(refusal.to_string(), "no normal pandiagonal square of order 6 exists; try 5 or 7");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Verify
//!
//! A [`Grid`] is any square array, and a [`MagicSquare`] is one that passed the check. A
//! [`Verifier`] says what is wrong with a grid.
//!
//! ```
//! use magic_square::{Grid, Verifier};
//!
//! let report = Verifier::new().verify(&Grid::from_rows([[8, 1, 6], [3, 5, 9], [4, 9, 2]])?);
//! assert_eq!(report.defects()[0].to_string(), "row 2 sums to 17, expected 15");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Classify
//!
//! Each [`Property`] is decided exactly, on any grid.
//!
//! ```
//! use magic_square::{Grid, Property};
//!
//! let khajuraho: Grid = "7 12 1 14; 2 13 8 11; 16 3 10 5; 9 6 15 4".parse()?;
//! assert!(khajuraho.has(Property::MostPerfect));
//! println!("{:?}", khajuraho.properties());
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Go huge
//!
//! A [`LazySquare`] stores no cells, and a [`RowVerifier`] checks a square row by row.
//!
//! ```
//! let square = magic_square::LazySquare::new(4_000_000_001)?;
//! let value = square.get(123_456_789, 987_654_321).unwrap();
//! assert_eq!(square.position(value), Some((123_456_789, 987_654_321)));
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Solve
//!
//! A `Solver` completes a [`Puzzle`], counts its completions, and sets new puzzles.
//!
//! ```
//! # #[cfg(feature = "search")] {
//! use magic_square::{Outcome, Solver};
//!
//! let puzzle = "8 1 .\n. . .\n. . .".parse()?;
//! match Solver::new().solve(&puzzle)? {
//!     Outcome::Solved(square) => assert_eq!(square[(2, 2)], 2),
//!     other => panic!("{other:?}"),
//! }
//! assert_eq!(Solver::new().count_squares(4)?, 880);
//! # }
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Read and write
//!
//! `parse` and [`Reader`] take what people save and paste. A [`Writer`] gives text and pictures.
//!
//! ```
//! use magic_square::{Format, MagicSquare, Writer};
//!
//! let square: MagicSquare = "A = [8 1 6; 3 5 7; 4 9 2];".parse()?;
//! assert_eq!(Writer::new(Format::Csv).render(&square)?, "8,1,6\n3,5,7\n4,9,2\n");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # Features
//!
//! Features only add; none changes a result. Without `std` the crate is `no_std`, with `alloc`.
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | run-time choice of AVX2 kernels, time budgets, writing to `io::Write` |
//! | `search` (default) | `Solver`, `with_sum`, `random`, `heterosquare` and `antimagic` |
//! | `classroom`, `cubes` | the modules of those names: tools for teachers; magic cubes and hypercubes |
//! | `multimagic-search` | `multimagic`, for bimagic and trimagic orders with no closed form |
//! | `huge-pages` (default) | on Linux, asks for huge pages for buffers from 4 MiB: the library's one `unsafe` call |
//! | `rayon` | `par_` forms of filling, building, verifying and counting |
//! | `serde` | grids, squares and puzzles as nested rows, checked on the way in; enums by their names |
//! | `ndarray017`, `nalgebra035` | `From` and `TryFrom` for those versions' matrices, and copies in `f64` |
//! | `proptest`, `quickcheck` | `Arbitrary` for [`MagicSquare`] |
//! | `cli` | the `magic-square` binary |
//!
//! # What stays the same
//!
//! - **In every release:** the cells that each direct method gives, the serde form, and the plain,
//!   CSV, TSV and JSON formats. What one release writes as text, later ones read.
//! - **Within one version, on every platform:** what search finds for a seed. That is completions,
//!   puzzles, the order of listings, and all squares that have no closed form.
//! - **Free to change:** the wording of messages. Lists such as [`Grid::properties`] may grow.
//!
//! Bad input gives an [`Error`], and only the indexing operators panic. Memory for a square that
//! you ask for by its order is requested fallibly, and a refusal is an error. Copies of a square
//! that is already stored, as in [`Grid::transform`] and inside the solver, allocate as `Clone`
//! does.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
// The docs of the centre link to items of the default features.
#![cfg_attr(not(all(feature = "text", feature = "search")), allow(rustdoc::broken_intra_doc_links))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers, from the bottom. No module imports from a later one.
mod error;

mod value;

mod support;

mod grid;

mod wording;

mod verify;

mod square;

mod construction;

#[cfg(feature = "analysis")]
mod analysis;

#[cfg(feature = "search")]
mod search;

#[cfg(feature = "text")]
mod text;

// The optional areas, which nothing else imports.
#[cfg(feature = "classroom")]
pub mod classroom;
#[cfg(feature = "cubes")]
pub mod cubes;
mod interop;

pub mod iter;
#[cfg(feature = "sampling")]
pub use search::sampling;
#[cfg(feature = "text")]
pub mod stream;

#[cfg(feature = "analysis")]
pub use analysis::Determinant;
pub use construction::list::*;
pub use construction::{
    Construction, LazySquare, Step, Steps, cell, explain, generate, generate_array, generate_as,
    multiplicative,
};
pub use error::{Error, Hint};
pub use grid::{AsGrid, Grid, Line, Puzzle, Symmetry};
#[cfg(feature = "search")]
pub use search::{
    Budget, Completions, Obstacle, Outcome, Solver, antimagic, heterosquare, random, with_sum,
};
#[cfg(feature = "multimagic-search")]
pub use search::{MultimagicSearch, multimagic};
pub use square::{MagicSquare, Progression};
pub use support::order::{MAX_ORDER, magic_constant};
#[cfg(feature = "text")]
pub use text::{Format, Parsed, Reader, Writable, Writer};
pub use value::Value;
pub use verify::{Defect, Property, Report, RowVerifier, Values, Verifier, is_magic};

#[cfg(doc)]
pub mod manual;

#[cfg(all(doctest, feature = "search", feature = "text"))]
#[doc = include_str!("../README.md")]
struct Readme;
