//! Random magic squares.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;

use super::frenicle::with_forms;
use super::small;
use crate::construction::methods::reach::Reach;
use crate::construction::methods::standard::ALL_ORDERS;
use crate::error::Error;
use crate::grid::Symmetry;
use crate::search::seed::seeded;
use crate::search::steer::Steering;
use crate::square::MagicSquare;
use crate::support::memory;
use crate::support::order::{cell_count_as, normal_sum};

/// Returns a random normal magic square, for order 1 and every order of at least 3.
///
/// At orders 3 and 4, every square has exactly the same probability. At larger orders, this function
/// shuffles 1..=n² and swaps cells until every line has the right sum, so the result is not just a
/// rearranged textbook square. That gives variety, but it is **not suitable for statistics**, because
/// some squares are more likely than others. The feature `sampling` has a fair sampler.
///
/// A seed gives the same square on every platform, within one version of this crate.
///
/// It takes about O(n² log n) time and O(n²) memory.
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is 0 ([`Error::ZeroOrder`]) or 2 ([`Error::NoSuchSquare`]);
/// - n² does not fit a `u32`;
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// use magic_square::{Verifier, random};
///
/// let square = random(10, 42)?;
/// assert!(Verifier::new().verify(&square).passed());
/// assert_ne!(square, random(10, 43)?);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("generate_random", "shuffle", "rand"))]
pub fn random(order: usize, seed: u64) -> Result<MagicSquare, Error> {
    ALL_ORDERS.check(order)?;
    cell_count_as::<u32>(order)?;
    let mut rng = seeded(seed);
    let cells = match order {
        1 => vec![1],
        3 | 4 => {
            let symmetry = Symmetry::ALL[rng.random_range(0..8_u32) as usize];
            let form = with_forms(order, |forms| {
                forms[rng.random_range(0..forms.len() as u32) as usize].cast()
            })?;
            return Ok(form.transform(symmetry));
        }
        ..=small::MAX_ORDER => small::square(order, &mut rng),
        _ => steered(order, seed, vec![0; 2 * order + 2])?,
    };
    Ok(MagicSquare::from_normal(order, cells))
}

/// Arranges 1..=n² so that the sum of each line is the magic constant plus that line's offset. The
/// offsets are for the rows, then the columns, then the diagonals.
///
/// The caller must know that n² fits the cells, and that such an arrangement exists. The search does
/// not stop until it has found one.
pub(super) fn steered(order: usize, seed: u64, offsets: Vec<i64>) -> Result<Vec<u32>, Error> {
    let count = cell_count_as::<u32>(order)?;
    let mut cells = memory::with_capacity(count)?;
    cells.extend(1..=count as u32);
    let targets = offsets.into_iter().map(|offset| normal_sum(order as u64) as i64 + offset);
    let mut steering =
        Steering::new(order, cells, memory::filled(count, false)?, targets.collect())?;
    let mut rng = seeded(seed);
    while steering.attempt(&mut rng, &mut |_| Ok(()))?.is_none() {}
    Ok(steering.into_cells())
}
