//! Build, verify, classify and solve magic squares: exactly, and at any order.
//!
//! In a *magic square*, every row, every column and both diagonals have one sum. Its *order* is
//! its number of rows, n, and it is *normal* if it holds exactly 1..=n². Indices start at 0;
//! messages count from 1. The [`manual`] has the formats, the command line and the figures.
//!
//! # The centre
//!
//! [`generate`] gives a [`MagicSquare`], with the same cells as Octave's `magic(n)`.
//!
//! ```
//! let square = magic_square::generate(4)?;
//! assert_eq!((square[0][0], square.sum()), (16, 34));
//! println!("{square}");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! A [`Construction`] is another method. Its page lists the orders and the properties of each.
//!
//! ```
//! use magic_square::{Construction, Lux, Pandiagonal};
//!
//! assert_eq!(Lux.build(6)?[0], [32, 29, 4, 1, 24, 21]);
//! let refusal = Pandiagonal.build(6).unwrap_err();
//! assert_eq!(refusal.to_string(), "no normal pandiagonal square of order 6 exists; try 5 or 7");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! [`is_magic`] says whether the lines of your own rows agree. A [`Verifier`] also holds the numbers
//! to 1..=n², and names what is wrong. It takes a square, or a [`Grid`], which need not be magic.
//!
//! ```
//! use magic_square::{Grid, Verifier, generate, is_magic};
//!
//! let rows = vec![vec![8, 1, 6], vec![3, 5, 9], vec![4, 9, 2]];
//! assert!(!is_magic(&rows));
//! let report = Verifier::new().verify(&Grid::try_from(rows)?);
//! assert_eq!(report.defects()[0].to_string(), "row 2 sums to 17, expected 15");
//! assert!(Verifier::new().verify(&generate(3)?).passed());
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! # The rest, by task
//!
//! Features only add; none changes a result. Those in bold are on by default.
//!
//! | to | use | feature |
//! |---|---|---|
//! | choose the cell type | [`generate_as`], [`Construction::build_as`] | |
//! | have a `const` square or cell | [`generate_array`], [`cell`] | |
//! | go past memory | [`LazySquare`], [`RowVerifier`] | |
//! | classify, turn or mirror | [`Grid::has`], [`Property`], [`Symmetry`] | |
//! | show a method step by step | [`explain`] | |
//! | check a player's board | [`Puzzle`], [`Verifier::verify_partial`] | |
//! | read or write text and SVG | `str::parse`, [`Reader`], [`Writer`] | **`text`** |
//! | find the rank or the determinant | [`Grid::rank`], [`Grid::determinant`] | **`analysis`** |
//! | solve, count or set puzzles | [`Solver`] | **`search`** |
//! | get a random square, or any sum | [`random`], [`with_sum`] | **`search`** |
//! | solve or check a homework question, with its title, fractions, letters or products | [`classroom::Problem`] | `classroom` |
//! | give hints, grades and worksheets | [`classroom::Tutor`] | `classroom` |
//! | sample fairly, or estimate a count | [`sampling`] | `sampling` |
//! | build cubes and hypercubes | [`cubes`] | `cubes` |
//! | search for bimagic and trimagic squares | [`multimagic`] | `multimagic-search` |
//! | use all cores | the `par_` forms of filling, verifying and counting | `rayon` |
//! | store or send | `Serialize` and `Deserialize`, checked on the way in | `serde` |
//! | convert to matrices | `From` and `TryFrom` | `ndarray017`, `nalgebra035` |
//! | test your own code | `Arbitrary` for [`MagicSquare`] and [`Grid`] | `proptest`, `quickcheck` |
//! | work from a shell | the `magic-square` binary | `cli` |
//!
//! Two more are on by default. **`std`** gives the run-time choice of AVX2 kernels, time budgets and
//! `io::Write`; without it the crate is `no_std`, with `alloc`. On Linux, **`huge-pages`** asks for
//! huge pages for buffers from 4 MiB, which is the library's one `unsafe` call.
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
// The docs of the centre link to items of other features, all of which `cli` turns on.
#![cfg_attr(not(feature = "cli"), allow(rustdoc::broken_intra_doc_links))]
// Some private items serve only an optional area. A build with `cli` has all of those areas, so it
// still reports code that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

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
#[cfg(feature = "proptest")]
pub use interop::proptest::Orders;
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
pub use verify::{Defect, MagicInput, Property, Report, RowVerifier, Values, Verifier, is_magic};

#[cfg(doc)]
pub mod manual;

#[cfg(all(doctest, feature = "search", feature = "text"))]
#[doc = include_str!("../README.md")]
struct Readme;
