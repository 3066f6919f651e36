//! Squares whose lines all have the same product.

use alloc::vec::Vec;

use num_integer::Integer;

use super::lux::Lux;
use super::reach::{Orders, Reach};
use super::standard::{ALL_ORDERS, Standard};
use crate::construction::paint::digits::digits;
use crate::construction::paint::form::ClosedForm;
use crate::error::Error;
use crate::grid::Grid;
use crate::support::memory;
use crate::support::modular::is_prime;
use crate::support::order::cell_count;
use crate::verify::Property;

/// At order 27 the largest cell, 6²⁶, would not fit `u64`.
const LARGEST_BY_POWERS: usize = 26;

/// Returns a grid of distinct positive integers whose lines all have the same product, for order 1 and
/// every order of at least 3. The cells will be the same in every release.
///
/// Up to order 26, the cells are products of powers. Each base-n digit of a [`Siamese`](crate::Siamese)
/// or [`DoublyEven`](crate::DoublyEven) square has the same sum on every line, so the two digits can be
/// used as exponents of 2 and 3. Orders 4k + 2 use the two digits of a [`Lux`] block, and the position
/// within the block, as exponents of 2, 3 and 5.
///
/// Above order 26, two orthogonal Latin squares pick a small number and a prime for each cell, so that
/// every line has each of them once. At order 100, the largest cell is 68,300.
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is 0 ([`Error::ZeroOrder`]) or 2 ([`Error::NoSuchSquare`]);
/// - the order is above [`MAX_ORDER`](crate::MAX_ORDER) ([`Error::LimitExceeded`]);
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// let grid = magic_square::multiplicative(3)?;
/// assert!(grid.rows().eq([[12, 1, 18], [9, 6, 4], [2, 36, 3]]));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("geometric", "乘幻方"))]
pub fn multiplicative(order: usize) -> Result<Grid<u64>, Error> {
    ORDERS.check(order)?;
    if order > LARGEST_BY_POWERS {
        return by_latin_squares(order);
    }
    let n = order as u64;
    let (form, base, block): (&dyn ClosedForm, _, _) =
        if n % 4 == 2 { (&Lux, n / 2, 4) } else { (Standard::of(n).form(), n, 1) };
    Grid::from_fn(order, |r, c| {
        let (index, within) = digits(block, form.cell(n, r as u64, c as u64));
        let (high, low) = digits(base, index + 1);
        2_u64.pow(high as u32) * 3_u64.pow(low as u32) * 5_u64.pow(within as u32)
    })
}

const ORDERS: Orders =
    Orders { name: "multiplicative", kind: Property::Multiplicative, ..ALL_ORDERS };

/// Builds the grid from two orthogonal Latin squares.
///
/// The formula for the Latin squares does not work for orders 4k + 2. Those use half the order, and
/// turn each cell into a 2 × 2 block, with powers of 2 in the pattern of [`Lux`].
fn by_latin_squares(order: usize) -> Result<Grid<u64>, Error> {
    let mut cells = memory::with_capacity(cell_count(order)?)?;
    let block = if order % 4 == 2 { 2 } else { 1 };
    let n = order / block;
    let [small, primes] = factors(n, block == 2);
    // Write n as a power of 2 times an odd k. An index is then a polynomial over GF(2) and a number
    // modulo k. In each part, both squares are linear in the row and the column.
    let power = 1 << n.trailing_zeros();
    let k = n >> n.trailing_zeros();
    let double = |t: usize| if 2 * t < power { 2 * t } else { (2 * t - power) ^ 3 };
    for row in 0..order {
        for column in 0..order {
            let (band, i) = (row / block).div_rem(&k);
            let (stack, j) = (column / block).div_rem(&k);
            let u = k * (band ^ double(stack)) + (i + 2 * j) % k;
            let v = k * (double(band) ^ stack) + (i + 2 * (k - 1 - j)) % k;
            let twos = if block == 2 {
                (Lux.cell(order as u64, row as u64, column as u64) - 1) % 4
            } else {
                0
            };
            cells.push((small[u] * primes[v]) << twos);
        }
    }
    Grid::from_vec(order, cells)
}

/// Returns two lists of n numbers. All products of one number from each list are different. If
/// `are_odd` is true, they are also odd.
///
/// If 3 divides n, a diagonal contains only every third index, three times each. So the numbers then
/// come in groups of three: g·x, g and g·x². The first is the geometric mean of its group, so using it
/// three times gives the same product as using the whole group.
fn factors(n: usize, are_odd: bool) -> [Vec<u64>; 2] {
    let has_threes = n.is_multiple_of(3);
    let reserved = &[2, 3, 5][..usize::from(are_odd) + 2 * usize::from(has_threes)];
    let len = if has_threes { n / 3 } else { n };
    let is_free = |&number: &u64| reserved.iter().all(|&prime| !number.is_multiple_of(prime));
    let small: Vec<u64> = (1..).filter(is_free).take(len).collect();
    let above = (small[len - 1] + 1..).filter(|number| is_free(number) && is_prime(*number));
    let primes: Vec<u64> = [1].into_iter().chain(above).take(len).collect();
    // At least two primes are reserved only if the numbers come in groups of three.
    let [.., x, y] = *reserved else { return [small, primes] };
    [(small, x), (primes, y)]
        .map(|(list, x)| list.into_iter().flat_map(|g| [g * x, g, g * x * x]).collect())
}
