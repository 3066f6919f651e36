//! What every search is handed: random numbers, and a way to pay for its steps.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::error::Error;

/// A portable generator: a seed gives the same numbers on every platform.
pub(crate) type Rng = Xoshiro256PlusPlus;

pub(crate) fn seeded(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// Is told of the steps spent, and stops the search with an error.
pub(crate) type Spend<'a> = dyn FnMut(u64) -> Result<(), Error> + 'a;
