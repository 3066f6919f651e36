//! Arbitrary squares for `quickcheck`.

use alloc::boxed::Box;

use super::arbitrary::{largest, smaller, square};
use crate::square::MagicSquare;
use crate::value::Value;

/// Normal squares of many methods and orientations, up to order 32, the generator's size or what
/// `T` holds. They shrink to smaller orders.
///
/// ```
/// use magic_square::MagicSquare;
///
/// fn keeps_its_sum(square: MagicSquare) -> bool {
///     square.complement().sum() == square.sum()
/// }
///
/// quickcheck::quickcheck(keeps_its_sum as fn(_) -> _);
/// ```
impl<T: Value> quickcheck::Arbitrary for MagicSquare<T> {
    fn arbitrary(source: &mut quickcheck::Gen) -> Self {
        let orders = source.size().clamp(1, largest::<T>());
        square(1 + usize::arbitrary(source) % orders, u64::arbitrary(source))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(smaller(self.order()))
    }
}
