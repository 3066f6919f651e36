//! The public interface, which follows a route and checks the result.

use alloc::format;

use super::route::{Route, Routes};
use super::{bimagic, trimagic};
use crate::construction::{Construction, generate};
use crate::error::Error;
use crate::grid::Grid;
use crate::search::budget::{Budget, Meter};
use crate::search::seed::{Rng, seeded};
use crate::search::settings::{Settings, settings_methods};
use crate::square::MagicSquare;
use crate::verify::Property;

/// More than ten times what the slowest orders need on average.
const DEFAULT_BUDGET: Budget = Budget::Steps(5_000_000_000);

/// Returns a normal square that stays magic when its cells are raised to each power up to `degree`.
///
/// It uses a closed form of [`Multimagic`](crate::Multimagic) if there is one. Otherwise it uses a
/// [product](MagicSquare::product) of smaller squares, and if there is none, a search. Any magic square
/// has degree 1, and the square of order 1 has every degree. Each square is checked before it is
/// returned.
///
/// | degree | orders |
/// |---|---|
/// | 2 | every order from 8 to 256 |
/// | 3 | every multiple of 4 from 24 to 256 |
/// | 4 and up | those of the closed forms |
///
/// A search takes [up to a few seconds](crate::manual::performance#multimagic-squares).
///
/// Products of these orders and of the orders of the closed forms also work, up to 65,535. That is the
/// largest order whose cells fit `u32`.
///
/// The seed matters only if there is a search. It gives the same square on every platform, but may give
/// a different one in a later release. Use [`MultimagicSearch`] to set a budget or to cancel a search.
///
/// # Errors
///
/// Returns an error if:
///
/// - it is proved that no such square exists ([`Error::NoSuchSquare`]): at order 2, at orders below 8
///   for a degree of at least 2, and at orders below 12 or of the form 4k + 2 for a degree of at least
///   3;
/// - this crate cannot build the order for any other reason ([`Error::UnsupportedOrder`]);
/// - the default budget runs out ([`Error::GaveUp`]);
/// - the order is 0 ([`Error::ZeroOrder`]);
/// - the degree is 0 ([`Error::InvalidArgument`]);
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// The first two errors are returned without any search, and name the nearest orders that work.
///
/// # Examples
///
/// ```
/// use magic_square::{Error, multimagic};
///
/// assert!(multimagic(23, 2, 0)?.is_multimagic(2));
/// assert!(multimagic(40, 3, 0)?.is_multimagic(3));
/// assert!(matches!(multimagic(7, 2, 0), Err(Error::NoSuchSquare { .. })));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("bimagic", "trimagic"))]
pub fn multimagic(order: usize, degree: u32, seed: u64) -> Result<MagicSquare, Error> {
    MultimagicSearch::new(degree).seed(seed).find(order)
}

/// Like [`multimagic`], with a budget and progress reports.
///
/// ```
/// use magic_square::{Budget, Error, MultimagicSearch};
///
/// let search = MultimagicSearch::new(2).seed(7);
/// assert!(search.find(31)?.is_multimagic(2));
/// assert_eq!(search.budget(Budget::Steps(100)).find(31), Err(Error::GaveUp));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MultimagicSearch {
    degree: u32,
    settings: Settings,
}

impl MultimagicSearch {
    /// Creates a search, with seed 0, for squares that stay magic at each power up to `degree`.
    pub fn new(degree: u32) -> Self {
        Self { degree, settings: Settings { budget: DEFAULT_BUDGET, ..Settings::default() } }
    }

    settings_methods! {
        settings;
        /// Sets the seed, which picks among the squares that a search can find.
        seed;
        /// Sets how much searching each call may do. Closed forms, products and the final check do
        /// not count against it.
        ///
        /// The default is five billion steps, which take some tens of seconds.
        budget;
        /// ```
        /// use magic_square::{Error, MultimagicSearch};
        /// use std::ops::ControlFlow;
        ///
        /// let search = MultimagicSearch::new(2).on_progress(|_steps| ControlFlow::Break(()));
        /// assert_eq!(search.find(10), Err(Error::GaveUp));
        /// ```
        on_progress;
    }

    /// Finds a square of this order.
    ///
    /// # Errors
    ///
    /// The same as for [`multimagic`]. It also returns [`Error::GaveUp`] if the search is cancelled.
    pub fn find(&self, order: usize) -> Result<MagicSquare, Error> {
        let routes = Routes::to(order, self.degree)?;
        let mut meter = self.settings.meter();
        let square = follow(&routes, order, &mut seeded(self.settings.seed), &mut meter)?;
        if !square.has(Property::Normal) || !square.is_multimagic(self.degree) {
            let defect = format!("the result failed its check at degree {}", self.degree);
            return Err(Error::NotMagic { shape: "square", defect });
        }
        Ok(square)
    }
}

/// Builds a square by following the route to its order.
fn follow(
    routes: &Routes,
    order: usize,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<MagicSquare, Error> {
    let cells = match routes.get(order)? {
        Route::Standard => return generate(order),
        Route::ClosedForm(method) => return method.build(order),
        Route::Product { factor } => {
            let outer = follow(routes, factor, rng, meter)?;
            return outer.product(&follow(routes, order / factor, rng, meter)?);
        }
        Route::BimagicSearch => bimagic::search(order, rng, meter)?,
        Route::TrimagicSearch => trimagic::search(order, rng, meter)?,
    };
    MagicSquare::try_from(Grid::from_vec(order, cells)?)
}
