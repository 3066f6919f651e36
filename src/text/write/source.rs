//! The types that can be written.

use alloc::string::{String, ToString};

use super::Format;
use crate::construction::LazySquare;
use crate::grid::{Grid, Puzzle};
use crate::square::MagicSquare;
use crate::text::Fraction;
use crate::value::Value;

/// A type that a [`Writer`](crate::Writer) can write: a [`Grid`], a [`MagicSquare`], a [`LazySquare`], a
/// [`Puzzle`], or a `Problem` or an `Answer` from the `classroom` module.
///
/// This trait is sealed, so it cannot be implemented outside this crate.
///
/// ```
/// use magic_square::{Error, Format, Puzzle, Writable, Writer};
///
/// fn csv(square: &impl Writable) -> Result<String, Error> {
///     Writer::new(Format::Csv).render(square)
/// }
///
/// assert_eq!(csv(&Puzzle::blank(2)?)?, ".,.\n.,.\n");
/// # Ok::<(), Error>(())
/// ```
#[allow(private_bounds, reason = "the private supertrait is the seal")]
pub trait Writable: Sealed {}

/// What the writer needs from a square.
pub(crate) trait Sealed {
    fn side(this: &Self) -> usize;

    /// The smallest and the largest value.
    fn bounds(this: &Self) -> (i128, i128);

    /// Returns `None` for a blank.
    fn cell(this: &Self, row: usize, column: usize) -> Option<i128>;

    /// The unit that the cells are multiples of, if the square has its own.
    fn unit(_: &Self) -> Option<Fraction> {
        None
    }

    /// Whether each cell is only an index, which [`word`](Self::word) turns into text.
    fn has_words(_: &Self) -> bool {
        false
    }

    fn word(_: &Self, cell: i128, _: Format) -> String {
        cell.to_string()
    }
}

macro_rules! impl_writable {
    ([$($generics:tt)*] $type:ty, |$this:ident| $bounds:expr, $widen:expr) => {
        impl<$($generics)*> Writable for $type {}

        impl<$($generics)*> Sealed for $type {
            fn side(this: &Self) -> usize {
                this.order()
            }

            fn bounds($this: &Self) -> (i128, i128) {
                $bounds
            }

            #[inline]
            fn cell(this: &Self, row: usize, column: usize) -> Option<i128> {
                this.get(row, column).map($widen)
            }
        }
    };
}

impl_writable!([T: Value] Grid<T>, |grid| grid.bounds(), T::widen);
impl_writable!([T: Value] MagicSquare<T>, |square| square.as_ref().bounds(), T::widen);
impl_writable!([] Puzzle, |puzzle| puzzle.bounds(), i128::from);
impl_writable!([] LazySquare, |lazy| (1, (lazy.order() as i128).pow(2)), i128::from);
