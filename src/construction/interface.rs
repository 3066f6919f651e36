//! The public trait that all construction methods implement.

use alloc::boxed::Box;
use alloc::rc::Rc;
use core::fmt::{self, Debug, Formatter};

use super::lazy::LazySquare;
use crate::construction::steps::Steps;
use crate::error::Error;
use crate::square::MagicSquare;
use crate::value::Value;

/// A method that builds magic squares.
///
/// # Methods
///
/// Each type in this table builds normal squares from a formula, so each can also return a
/// [`LazySquare`]. Their cells will be the same in every release.
///
/// | method | name | orders | guaranteed properties |
/// |---|---|---|---|
/// | [`Siamese`](crate::Siamese) | `siamese` | odd | associative |
/// | [`YangHui`](crate::YangHui) | `yang-hui` | odd | associative |
/// | [`DoublyEven`](crate::DoublyEven) | `doubly-even` | 4k | associative |
/// | [`Strachey`](crate::Strachey) | `strachey` | 4k + 2, at least 6 | magic |
/// | [`StracheyCentered`](crate::StracheyCentered) | `strachey-centered` | 4k + 2, at least 6 | magic |
/// | [`Lux`](crate::Lux) | `lux` | 4k + 2, at least 6 | magic |
/// | [`Lozenge`](crate::Lozenge) | `lozenge` | odd | associative, odd numbers in a diamond |
/// | [`Pandiagonal`](crate::Pandiagonal) | `pandiagonal` | at least 4, but not 4k + 2 | pandiagonal |
/// | [`Ultramagic`](crate::Ultramagic) | `ultramagic` | at least 5, but not 4k + 2 | pandiagonal, associative |
/// | [`MostPerfect`](crate::MostPerfect) | `most-perfect` | 4k | most-perfect, pandiagonal |
/// | [`Franklin`](crate::Franklin) | `franklin` | 8k | Franklin, pandiagonal |
/// | [`Concentric`](crate::Concentric) | `concentric` | at least 5 | concentric |
/// | [`Product`](crate::Product) | `product` | a · b with a, b ≥ 3 | made of magic blocks |
/// | [`Multimagic::BIMAGIC`](crate::Multimagic::BIMAGIC) | `bimagic` | 8, 9, 16, 27, q² for primes q ≥ 5, and those of higher degrees | bimagic |
/// | [`Multimagic::TRIMAGIC`](crate::Multimagic::TRIMAGIC) | `trimagic` | 32, 64, 81, 128, q³ for primes q ≥ 5, and those of higher degrees | trimagic |
/// | [`Multimagic::new(t)`](crate::Multimagic::new) | cannot be looked up by name | 256 (t = 4), 729 and 1,024 (t = 5), 4,096 (t = 6), and qᵗ for primes q ≥ max(5, 2t − 1) | multimagic of degree t |
///
/// Three kinds of square do not have equal line sums, so they are returned as grids by plain functions:
///
/// | function | orders | guaranteed properties |
/// |---|---|---|
/// | [`multiplicative`](crate::multiplicative) | 1, or at least 3 | multiplicative, distinct |
#[cfg_attr(
    feature = "search",
    doc = "| [`heterosquare`](crate::heterosquare) | at least 3 | normal, heterosquare |",
    doc = "| [`antimagic`](crate::antimagic) | at least 4 | normal, antimagic |"
)]
///
/// # Your own method
///
/// Build a [`Grid`](crate::Grid) and convert it with `try_into`, which checks that it is magic:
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
    /// Returns the method's name, as it is used in text and on the command line.
    fn name(&self) -> &str;

    /// Returns whether the method supports this order, regardless of the cell type and the available
    /// memory. The built-in methods support no order above [`MAX_ORDER`](crate::MAX_ORDER).
    fn supports(&self, order: usize) -> bool;

    /// Builds the square, in O(n²) time for the built-in methods.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]);
    /// - no such square exists ([`Error::NoSuchSquare`]);
    /// - this method does not support the order ([`Error::UnsupportedOrder`]);
    /// - n² does not fit a `u32`;
    /// - an allocation fails ([`Error::OutOfMemory`]).
    fn build(&self, order: usize) -> Result<MagicSquare, Error>;

    /// Like [`build`](Self::build), with a cell type of your choice.
    ///
    /// It takes `self` so that it works on a `&dyn Construction` too. To keep a method that is not
    /// `Copy`, call it on a reference.
    ///
    /// # Errors
    ///
    /// The same as for [`build`](Self::build), with `T` in place of `u32`.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Construction, Lux, construction};
    ///
    /// assert_eq!(Lux.build_as::<u8>(6)?, construction("lux")?.build_as(6)?);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    fn build_as<T: Value>(self, order: usize) -> Result<MagicSquare<T>, Error>
    where
        Self: Sized,
    {
        match self.lazy(order) {
            Err(Error::NoClosedForm { .. }) => self.build(order)?.cast(),
            lazy => lazy?.to_square(),
        }
    }

    /// Returns the same square as a formula, without storing its cells.
    ///
    /// # Errors
    ///
    /// Returns the same errors as [`build`](Self::build) for an order that is not supported, but the
    /// order may be as large as [`MAX_ORDER`](crate::MAX_ORDER). The default implementation, which
    /// methods from other crates use, returns [`Error::NoClosedForm`].
    fn lazy(&self, order: usize) -> Result<LazySquare, Error> {
        let _ = order;
        Err(Error::NoClosedForm { method: self.name().into() })
    }

    /// Shows the method step by step, as a textbook does. See [`Steps`] for an example.
    ///
    /// The first six methods in the table have steps, which their documentation shows. Any other method
    /// returns the finished square as its only step. Your own method can override this, and collect
    /// steps that it makes with [`Step::new`](crate::Step::new).
    ///
    /// # Errors
    ///
    /// The same as for [`build`](Self::build). It also returns [`Error::LimitExceeded`] if the order is
    /// above [`Steps::MAX_ORDER`].
    #[doc(alias("tutorial", "step by step"))]
    fn explain(&self, order: usize) -> Result<Steps, Error> {
        Steps::check_order(order)?;
        Steps::finished(self.name(), self.build(order)?.as_ref())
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

            fn explain(&self, order: usize) -> Result<Steps, Error> {
                (**self).explain(order)
            }
        }
    )*};
}

forward_construction!(&C, Box<C>, Rc<C>);
#[cfg(target_has_atomic = "ptr")]
forward_construction!(alloc::sync::Arc<C>);

macro_rules! debug_by_name {
    ($($object:ty),*) => {$(
        /// Shows the name.
        impl Debug for $object {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_tuple("Construction").field(&self.name()).finish()
            }
        }
    )*};
}

debug_by_name!(
    dyn Construction + '_,
    dyn Construction + Send + '_,
    dyn Construction + Sync + '_,
    dyn Construction + Send + Sync + '_
);
