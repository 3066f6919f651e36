//! The random number generator that every search uses.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// A portable generator: a seed gives the same numbers on every platform.
pub(crate) type Rng = Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}
