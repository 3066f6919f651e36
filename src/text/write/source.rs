//! The types that can be written.

use alloc::string::{String, ToString};

use super::Format;
use crate::construction::LazySquare;
use crate::grid::{Grid, Puzzle};
use crate::square::MagicSquare;
use crate::text::Fraction;
use crate::value::Value;

/// What a [`Writer`](crate::Writer) takes: a [`Grid`], a [`MagicSquare`], a [`LazySquare`] or a
/// [`Puzzle`], or the classroom's `Problem` or `Answer`. The trait is sealed.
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

    /// The least and the greatest value.
    fn bounds(this: &Self) -> (i128, i128);

    /// `None` for a blank.
    fn cell(this: &Self, row: usize, column: usize) -> Option<i128>;

    /// The unit that the cells count, if the square has one of its own.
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
