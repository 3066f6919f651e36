//! The methods that build squares, one to a file, and the machinery that they share.

// Shared machinery.
mod form;
mod lazy;
mod reach;
mod runs;
mod small;

// Methods for the three families of orders.
mod doubly_even;
mod lux;
mod siamese;
mod strachey;
mod yang_hui;

// Methods for special kinds of square.
mod concentric;
#[cfg(feature = "search")]
mod heterosquare;
mod lozenge;
mod most_perfect;
mod multimagic;
mod multiplicative;
mod pandiagonal;
mod product;
#[cfg(feature = "search")]
mod random;

use alloc::boxed::Box;

pub use concentric::Concentric;
pub use doubly_even::DoublyEven;
#[cfg(feature = "search")]
pub use heterosquare::{antimagic, heterosquare};
pub use lazy::{LazyRow, LazyRows, LazySquare};
pub use lozenge::Lozenge;
pub use lux::Lux;
pub use most_perfect::MostPerfect;
pub use multimagic::Multimagic;
pub use multiplicative::multiplicative;
pub use pandiagonal::{Pandiagonal, Ultramagic};
pub use product::Product;
#[cfg(feature = "search")]
pub use random::random;
pub use siamese::Siamese;
pub use strachey::{Strachey, StracheyCentered};
pub use yang_hui::YangHui;

use crate::error::Error;
use crate::memory;
use crate::named::find_named;
use crate::order::cell_count_as;
use crate::square::MagicSquare;
use crate::value::Value;

/// The normal magic square that Octave's `magic(n)` gives, for order 1 and every order from 3.
///
/// It uses [`Siamese`] for odd orders, [`DoublyEven`] for multiples of 4 and [`Strachey`] for the
/// rest. It takes O(n²) time and one allocation, for the cells.
///
/// # Errors
///
/// The order is 0 or 2, n² does not fit a `u32` (use [`generate_as`] or [`LazySquare`]), or
/// memory is refused.
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert_eq!(square.to_string(), "8 1 6\n3 5 7\n4 9 2");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias = "magic")]
#[inline]
pub fn generate(order: usize) -> Result<MagicSquare, Error> {
    generate_as(order)
}

/// As [`generate`], with a cell type of your choice.
///
/// # Errors
///
/// The order is 0 or 2, n² does not fit `T`, or memory is refused.
///
/// ```
/// use magic_square::generate_as;
///
/// assert_eq!(generate_as::<i8>(11)?.sum(), 671);
/// assert!(generate_as::<i8>(12).is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[inline]
pub fn generate_as<T: Value>(order: usize) -> Result<MagicSquare<T>, Error> {
    let Some(small) = small::cells(order) else { return LazySquare::new(order)?.to_square() };
    let mut cells = memory::with_capacity(cell_count_as::<T>(order)?)?;
    cells.extend(small.iter().map(|&cell| T::wrap(u64::from(cell) + 1)));
    Ok(MagicSquare::from_normal(order, cells))
}

/// A method that builds magic squares.
///
/// # Methods
///
/// Each type in this table builds normal squares from a closed form, so each also gives a
/// [`LazySquare`]. Its cells will be the same in every release.
///
/// | method | name | orders | always |
/// |---|---|---|---|
/// | [`Siamese`] | `siamese` | odd | associative |
/// | [`YangHui`] | `yang-hui` | odd | associative |
/// | [`DoublyEven`] | `doubly-even` | 4k | associative |
/// | [`Strachey`] | `strachey` | 4k + 2, from 6 | magic |
/// | [`StracheyCentered`] | `strachey-centered` | 4k + 2, from 6 | magic |
/// | [`Lux`] | `lux` | 4k + 2, from 6 | magic |
/// | [`Lozenge`] | `lozenge` | odd | associative, odd numbers in a diamond |
/// | [`Pandiagonal`] | `pandiagonal` | from 4, but not 4k + 2 | pandiagonal |
/// | [`Ultramagic`] | `ultramagic` | odd, from 5 | pandiagonal, associative |
/// | [`MostPerfect`] | `most-perfect` | 4k | most-perfect, pandiagonal |
/// | [`Concentric`] | `concentric` | from 5 | concentric |
/// | [`Product`] | `product` | a · b with a, b ≥ 3 | made of magic blocks |
/// | [`Multimagic::BIMAGIC`] | `bimagic` | 8, 9, 16, and q² for primes q ≥ 5 | bimagic |
/// | [`Multimagic::TRIMAGIC`] | `trimagic` | q³ for primes q ≥ 5 | trimagic |
/// | [`Multimagic::new(t)`](Multimagic::new) | none to look up | qᵗ for primes q ≥ max(5, 2t − 1) | multimagic of degree t |
///
/// Three kinds are not magic by addition, so plain functions give them as grids:
///
/// | function | orders | always |
/// |---|---|---|
/// | [`multiplicative`](crate::multiplicative) | 1, and 3 to 26 | multiplicative, distinct |
#[cfg_attr(
    feature = "search",
    doc = "| [`heterosquare`](crate::heterosquare) | from 3 | normal, heterosquare |",
    doc = "| [`antimagic`](crate::antimagic) | from 4 | normal, antimagic |"
)]
///
/// # Your own method
///
/// Build a [`Grid`](crate::Grid) and pass it through the check:
///
/// ```
/// use magic_square::{Construction, Error, Grid, MagicSquare};
///
/// struct Sevens;
///
/// impl Construction for Sevens {
///     fn name(&self) -> &str {
///         "sevens"
///     }
///
///     fn supports(&self, order: usize) -> bool {
///         order >= 1
///     }
///
///     fn build(&self, order: usize) -> Result<MagicSquare, Error> {
///         Grid::from_fn(order, |_, _| 7)?.try_into()
///     }
/// }
///
/// assert_eq!(Sevens.build(4)?.sum(), 28);
/// # Ok::<(), Error>(())
/// ```
pub trait Construction {
    /// The name in text and on the command line.
    fn name(&self) -> &str;

    /// Whether the method reaches this order, whatever the cell type or the memory. The built-in
    /// methods stop at [`MAX_ORDER`](crate::MAX_ORDER).
    fn supports(&self, order: usize) -> bool;

    /// Builds the square, in O(n²) time for the built-in methods.
    ///
    /// For another cell type, use [`lazy`](Self::lazy) and [`LazySquare::to_square`].
    ///
    /// # Errors
    ///
    /// No such square exists ([`Error::NoSuchSquare`]), this method does not reach the order
    /// ([`Error::UnsupportedOrder`]), the order is 0, n² does not fit a `u32`, or memory is
    /// refused.
    fn build(&self, order: usize) -> Result<MagicSquare, Error>;

    /// The same square as a formula, with no cells stored.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build) for the order, which may go up to
    /// [`MAX_ORDER`](crate::MAX_ORDER). Methods from other crates give [`Error::NoClosedForm`].
    fn lazy(&self, order: usize) -> Result<LazySquare, Error> {
        let _ = order;
        Err(Error::NoClosedForm { method: self.name().into() })
    }
}

macro_rules! forward_construction {
    ($($pointer:ty),*) => {$(
        impl<C: Construction + ?Sized> Construction for $pointer {
            fn name(&self) -> &str {
                (**self).name()
            }

            fn supports(&self, order: usize) -> bool {
                (**self).supports(order)
            }

            fn build(&self, order: usize) -> Result<MagicSquare, Error> {
                (**self).build(order)
            }

            fn lazy(&self, order: usize) -> Result<LazySquare, Error> {
                (**self).lazy(order)
            }
        }
    )*};
}

forward_construction!(&C, Box<C>);

/// The built-in methods. Later releases may add more.
///
/// ```
/// let for_six = magic_square::constructions().iter().filter(|method| method.supports(6));
/// let names: Vec<_> = for_six.map(|method| method.name()).collect();
/// assert_eq!(names, ["strachey", "strachey-centered", "lux", "concentric"]);
/// ```
#[doc(alias = "methods")]
pub fn constructions() -> &'static [&'static (dyn Construction + Send + Sync)] {
    &[
        &Siamese,
        &YangHui,
        &DoublyEven,
        &Strachey,
        &StracheyCentered,
        &Lux,
        &Lozenge,
        &Pandiagonal,
        &Ultramagic,
        &MostPerfect,
        &Concentric,
        &Product,
        &Multimagic::BIMAGIC,
        &Multimagic::TRIMAGIC,
    ]
}

/// Looks up one of the [`constructions`] by its name, in any letter case.
///
/// # Errors
///
/// There is no such method. The message lists the names.
///
/// ```
/// assert_eq!(magic_square::construction("yang-hui")?.build(3)?[(0, 0)], 4);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias = "method")]
pub fn construction(name: &str) -> Result<&'static (dyn Construction + Send + Sync), Error> {
    find_named("method", name, constructions(), |method| method.name())
}
