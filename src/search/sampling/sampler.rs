//! Drawing squares with almost equal probabilities.

use core::fmt::{self, Debug, Formatter};
use core::iter::FusedIterator;

use rand::RngExt;

use super::run::{LARGEST_LISTED, MAX_ORDER, Runner, check_order};
use crate::error::Error;
use crate::search::random;
use crate::search::seed::{Rng, seeded};
use crate::square::MagicSquare;

const PILOT_RUNS: u32 = 40;

/// An endless iterator of normal magic squares, in which every square has almost the same probability.
///
/// Up to order 4 the probabilities are exactly equal. Larger orders use rejection sampling on [weighted
/// runs](crate::sampling#method). First, 40 pilot runs set a ceiling C at 4 times their mean weight (6
/// times above order 10). After that, a run of weight W is kept with probability W / C.
///
/// The only bias comes from runs whose weight is above the ceiling. As a total variation distance, it
/// is at most E\[max(W − C, 0)\] / E\[W\]. [`bias`](Self::bias) estimates this bound.
///
/// ```
/// use magic_square::sampling::Sampler;
///
/// for square in Sampler::new(5, 42)?.take(3) {
///     assert_eq!(square.sum(), 65);
/// }
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Sampler {
    order: usize,
    rng: Rng,
    runner: Runner,
    ceiling: f64,
    /// The total weight of the runs since the pilot, and the part of it above the ceiling.
    total: f64,
    excess: f64,
}

impl Sampler {
    /// The largest supported order. The work grows with about the fifth power of the order.
    pub const MAX_ORDER: usize = MAX_ORDER;

    /// Creates a sampler and makes its pilot runs, which take as long as about ten squares.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the order is 0 ([`Error::ZeroOrder`]);
    /// - the order is 2 ([`Error::NoSuchSquare`]);
    /// - the order is above [`MAX_ORDER`](Self::MAX_ORDER) ([`Error::LimitExceeded`]).
    pub fn new(order: usize, seed: u64) -> Result<Self, Error> {
        check_order(order)?;
        let mut rng = seeded(seed);
        let mut runner = Runner::new(order);
        let mut total = 0.0;
        let mut runs = 0;
        while order > LARGEST_LISTED && (runs < PILOT_RUNS || total == 0.0) {
            total += runner.run(&mut rng, &mut |_| Ok(()))?;
            runs += 1;
        }
        let ceiling = total / f64::from(runs.max(1)) * if order <= 10 { 4.0 } else { 6.0 };
        Ok(Self { order, rng, runner, ceiling, total: 0.0, excess: 0.0 })
    }

    /// Returns the bound on the bias, estimated from the runs so far. It is 0 if no run had a weight
    /// above the ceiling.
    pub fn bias(&self) -> f64 {
        if self.excess == 0.0 { 0.0 } else { self.excess / self.total }
    }
}

impl Iterator for Sampler {
    type Item = MagicSquare;

    fn next(&mut self) -> Option<MagicSquare> {
        if self.order <= LARGEST_LISTED {
            return random(self.order, self.rng.random()).ok();
        }
        loop {
            let weight = self.runner.run(&mut self.rng, &mut |_| Ok(())).ok()?;
            self.total += weight;
            self.excess += (weight - self.ceiling).max(0.0);
            if self.rng.random::<f64>() * self.ceiling < weight {
                let cells = self.runner.square(&mut self.rng).iter().map(|&cell| cell.into());
                return Some(MagicSquare::from_normal(self.order, cells.collect()));
            }
        }
    }
}

impl FusedIterator for Sampler {}

impl Debug for Sampler {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sampler").field("order", &self.order).finish_non_exhaustive()
    }
}
