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

/// A random normal magic square, for order 1 and every order from 3.
///
/// At orders 3 and 4, every square has exactly the same chance. From order 5 it shuffles 1..=n² and
/// swaps cells until every line has its sum, so the result is no textbook square in disguise. That
/// is for variety and **not for statistics**, as some squares come up more often than others: the
/// feature `sampling` has a fair sampler. A seed gives the same square on every platform, within one
/// version of this crate.
///
/// It takes about O(n² log n) time and O(n²) memory.
///
/// # Errors
///
/// The order is 0 or 2, n² does not fit a `u32`, or memory is refused.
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

/// Arranges 1..=n² so that each line misses the magic constant by its offset.
///
/// The caller knows that n² fits the cells, and that such an arrangement exists.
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
