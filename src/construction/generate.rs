//! The square that most users want.

use super::interface::Construction;
use super::lazy::LazySquare;
use super::list::{DoublyEven, Siamese, Strachey};
use super::methods::reach::Reach;
use super::methods::standard::{ALL_ORDERS, Standard, small_cells};
use crate::construction::steps::Steps;
use crate::error::Error;
use crate::square::MagicSquare;
use crate::support::memory;
use crate::support::order::{MAX_ORDER, cell_count_as};
use crate::value::Value;

/// Returns the same normal magic square as Octave's `magic(n)`, for order 1 and every order of at least
/// 3.
///
/// It uses [`Siamese`] for odd orders, [`DoublyEven`] for multiples of 4 and [`Strachey`] for the rest.
///
/// It takes O(n²) time and one allocation, for the cells.
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is 0 ([`Error::ZeroOrder`]) or 2 ([`Error::NoSuchSquare`]);
/// - n² does not fit a `u32` (use [`generate_as`] or [`LazySquare`] instead);
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
///
/// ```
/// let square = magic_square::generate(3)?;
/// assert_eq!(square.to_string(), "8 1 6\n3 5 7\n4 9 2");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("magic", "new", "create", "build", "magic_square"))]
#[inline]
pub fn generate(order: usize) -> Result<MagicSquare, Error> {
    generate_as(order)
}

/// Like [`generate`], with a cell type of your choice.
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is 0 ([`Error::ZeroOrder`]) or 2 ([`Error::NoSuchSquare`]);
/// - the order is above [`MAX_ORDER`] ([`Error::LimitExceeded`]);
/// - n² does not fit `T` ([`Error::CellOverflow`]);
/// - an allocation fails ([`Error::OutOfMemory`]).
///
/// # Examples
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
    let Some(small) = small_cells(order) else { return LazySquare::new(order)?.to_square() };
    let mut cells = memory::with_capacity(cell_count_as::<T>(order)?)?;
    cells.extend(small.iter().map(|&cell| T::wrap(u64::from(cell) + 1)));
    Ok(MagicSquare::from_normal(order, cells))
}

/// Returns the cells of [`generate(N)`](generate) as an array. It does not allocate, and it can run at
/// compile time.
///
/// ```
/// const LO_SHU: [[u32; 3]; 3] = magic_square::generate_array();
/// assert_eq!(LO_SHU, [[8, 1, 6], [3, 5, 7], [4, 9, 2]]);
/// ```
///
/// If `N` is 0 or 2, the call fails to compile, and the message gives the reason:
///
/// ```compile_fail
/// let none = magic_square::generate_array::<2>();
/// ```
#[must_use]
pub const fn generate_array<const N: usize>() -> [[u32; N]; N] {
    const {
        assert!(N != 0, "order 0 has no cells: a square needs an order of at least 1");
        assert!(N != 2, "no normal magic square of order 2 exists; try 3");
        assert!(N <= u16::MAX as usize, "above order 65535, the cells do not fit u32");
    }
    let n = N as u64;
    let mut rows = [[0; N]; N];
    let mut at = 0;
    while at < N * N {
        rows[at / N][at % N] = Standard::of(n).value_at(n, at as u64 / n, at as u64 % n) as u32;
        at += 1;
    }
    rows
}

/// Returns one cell of [`generate(order)`](generate) in O(1) time, or `None` if there is no such square
/// or cell. The order may be as large as [`MAX_ORDER`].
///
/// ```
/// const CENTRE: Option<u64> = magic_square::cell(5, 2, 2);
/// assert_eq!(CENTRE, Some(13));
/// assert_eq!(magic_square::cell(2, 0, 0), None);
/// ```
#[inline]
#[must_use]
pub const fn cell(order: usize, row: usize, column: usize) -> Option<u64> {
    let n = order as u64;
    if n == 2 || n > MAX_ORDER as u64 || row >= order || column >= order {
        return None;
    }
    Some(Standard::of(n).value_at(n, row as u64, column as u64))
}

/// Returns the steps that build the square of [`generate`], like [`Construction::explain`].
///
/// # Errors
///
/// Returns an error if:
///
/// - the order is 0 ([`Error::ZeroOrder`]);
/// - the order is 2 ([`Error::NoSuchSquare`]);
/// - the order is above [`Steps::MAX_ORDER`] ([`Error::LimitExceeded`]).
///
/// # Examples
///
/// ```
/// let first = magic_square::explain(4)?.next().unwrap();
/// assert_eq!(first.caption(), "Write 1 to 16 in reading order.");
/// # Ok::<(), magic_square::Error>(())
/// ```
pub fn explain(order: usize) -> Result<Steps, Error> {
    ALL_ORDERS.check(order)?;
    match Standard::of(order as u64) {
        Standard::Siamese => Siamese.explain(order),
        Standard::DoublyEven => DoublyEven.explain(order),
        Standard::Strachey => Strachey.explain(order),
    }
}
