//! Build, verify, classify and solve magic squares, with exact arithmetic and at any order.
//!
//! In a *magic square*, every row, every column and both diagonals have the same sum. Its *order* n is
//! its number of rows, and it is *normal* if it holds exactly the numbers 1 to n². Indices in the API
//! start at 0, but messages count from 1. The [`manual`] covers the file formats, the classroom tools,
//! the command line and performance.
//!
//! # Getting started
//!
//! [`generate`] returns a [`MagicSquare`], with the same cells as Octave's `magic(n)`.
//!
//! ```
//! let square = magic_square::generate(4)?;
//! assert_eq!((square[0][0], square.sum()), (16, 34));
//! println!("{square}");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! To use another method, pick a [`Construction`]. Its page lists every method, with the orders that it
//! supports and the properties of its squares.
//!
//! ```
//! use magic_square::{Construction, Lux, Pandiagonal};
//!
//! assert_eq!(Lux.build(6)?[0], [32, 29, 4, 1, 24, 21]);
//! let error = Pandiagonal.build(6).unwrap_err();
//! assert_eq!(error.to_string(), "no normal pandiagonal square of order 6 exists; try 5 or 7");
//! # Ok::<(), magic_square::Error>(())
//! ```
//!
//! [`is_magic`] says whether all the lines have the same sum. A [`Verifier`] also checks that the numbers
//! are 1 to n², and reports what is wrong. It takes a square, or a [`Grid`], which need not be magic.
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
//! # Finding what you need
//!
//! Features only add items, and never change a result. Those in bold are on by default.
//!
//! | to | use | feature |
//! |---|---|---|
//! | choose the cell type | [`generate_as`], [`Construction::build_as`] | |
//! | have a `const` square or cell | [`generate_array`], [`cell`] | |
//! | work with a square that is too large for memory | [`LazySquare`], [`RowVerifier`] | |
//! | classify, rotate or reflect a square | [`Grid::has`], [`Property`], [`Symmetry`] | |
//! | show a method step by step | [`explain`] | |
//! | find the one wrong cell | [`Verifier::correction`] | |
//! | check a partly filled square | [`Puzzle`], [`Verifier::verify_partial`] | |
//! | read or write text and SVG | `str::parse`, [`Reader`], [`Writer`] | **`text`** |
//! | find the rank or the determinant | [`Grid::rank`], [`Grid::determinant`] | **`analysis`** |
//! | solve, count or create puzzles | [`Solver`] | **`search`** |
//! | get a random square, or a square with any sum | [`random`], [`with_sum`] | **`search`** |
//! | solve or check a homework question, with its title, fractions, letters or products | [`classroom::Problem`] | `classroom` |
//! | write a game with hints | [a puzzle app](classroom#a-puzzle-app) | `classroom` |
//! | make worksheets, and puzzles from easy to hard | [`classroom::Tutor`] | `classroom` |
//! | sample fairly, or estimate a count | [`sampling`] | `sampling` |
//! | build cubes and hypercubes | [`cubes`] | `cubes` |
//! | search for bimagic and trimagic squares | [`multimagic`] | `multimagic-search` |
//! | use all cores | the `par_` forms of filling, verifying and counting | `rayon` |
//! | store or send | `Serialize`, and `Deserialize`, which validates its input | `serde` |
//! | convert to matrices | `From` and `TryFrom` | `ndarray017`, `nalgebra035` |
//! | test your own code | `Arbitrary` for [`MagicSquare`] and [`Grid`]; see [an example](Orders#testing-a-checker) | `proptest`, `quickcheck` |
//! | work from a shell | the `magic-square` binary | `cli` |
//!
//! Two more features are on by default:
//!
//! - **`std`** adds time budgets and `io::Write`, and chooses AVX2 code at run time. Without it the crate
//!   is `no_std`, and needs only `alloc`.
//! - **`huge-pages`** asks Linux for huge pages for buffers of 4 MiB or more. That request is the library's
//!   only `unsafe` call.
//!
//! # Stability
//!
//! - **These stay the same in every release:** the cells of each closed-form method, the serde forms, and
//!   the plain, CSV, TSV and JSON formats. Text that one release writes can be read by all later ones.
//! - **These stay the same within one version, on every platform:** the results of a search with a given
//!   seed. That covers completions, puzzles, the order of listings, and all squares with no closed form.
//! - **These may change:** the wording of messages. Lists such as [`Grid::properties`] may grow.
//!
//! # Errors and panics
//!
//! Bad input returns an [`Error`], and only the indexing operators panic. If you ask for a square by its
//! order and there is not enough memory, that is an error too. Copying a square that is already stored, as
//! [`Grid::transform`] and the solver do, allocates in the same way as `Clone`.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
// The docs of the centre link to items of other features, all of which `cli` turns on.
#![cfg_attr(
    not(all(feature = "cli", feature = "proptest")),
    allow(rustdoc::broken_intra_doc_links)
)]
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

#[cfg(all(doctest, feature = "classroom"))]
#[doc = include_str!("../README.md")]
struct Readme;
