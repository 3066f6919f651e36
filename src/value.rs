//! The integer types that a cell can have.

use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;

use num_traits::{PrimInt, Unsigned, WrappingAdd, WrappingSub};

/// An integer type that the cells of a square can have.
///
/// These are `u8` to `u64`, `i8` to `i64`, `usize` and `isize`. The trait is sealed, so you cannot
/// implement it for other types. The 128-bit types are left out so that every line sum fits in an
/// `i128`.
///
/// ```
/// use magic_square::{Grid, Value, generate_as};
///
/// fn corner<T: Value>(grid: &Grid<T>) -> T {
///     grid[(0, 0)]
/// }
///
/// assert_eq!(corner(generate_as::<u8>(3)?.as_ref()), 8);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[allow(private_bounds, reason = "the private supertrait is the seal")]
pub trait Value:
    PrimInt + Debug + Display + Default + Hash + Send + Sync + 'static + Sealed
{
}

/// The operations that the inner loops need from a cell type.
pub(crate) trait Sealed: Copy {
    /// The unsigned type, of 32 or 64 bits, in which line sums are accumulated.
    type SumLane: Value + Unsigned + WrappingAdd + WrappingSub;

    /// The narrowest signed type that holds the sum of any line of a stored square.
    type Total: PrimInt + Into<i128>;

    fn widen(value: Self) -> i128;

    fn total(value: Self) -> Self::Total;

    /// Converts to the cell type by keeping the low bits.
    fn wrap(value: u64) -> Self;

    /// Returns `a + b`, wrapping on overflow.
    fn advance(a: Self, b: Self) -> Self;

    /// Returns `value − Self::MIN`, which is never negative.
    fn above_min(value: Self) -> Self::SumLane;

    fn try_zeroed_vec(len: usize) -> Option<Vec<Self>>;
}

macro_rules! impl_value {
    ($lane:ty, $total:ty; $($cell:ty),*) => {$(
        impl Value for $cell {}

        impl Sealed for $cell {
            type SumLane = $lane;
            type Total = $total;

            #[inline(always)]
            fn total(value: Self) -> $total {
                value as $total
            }

            #[inline(always)]
            fn widen(value: Self) -> i128 {
                value as i128
            }

            #[inline(always)]
            fn wrap(value: u64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn advance(a: Self, b: Self) -> Self {
                a.wrapping_add(b)
            }

            #[inline(always)]
            fn above_min(value: Self) -> $lane {
                (value as $lane).wrapping_sub(Self::MIN as $lane)
            }

            #[inline]
            fn try_zeroed_vec(len: usize) -> Option<Vec<Self>> {
                bytemuck::try_zeroed_vec(len).ok()
            }
        }
    )*};
}

impl_value!(u32, i64; u8, u16, u32, i8, i16, i32);
impl_value!(u64, i128; u64, usize, i64, isize);
