//! Franklin squares.

use alloc::boxed::Box;

use super::checkerboard::{Checkerboard, Permutation};
use super::reach::{Method, Orders, Reach};
use crate::construction::paint::form::ClosedForm;
use crate::verify::Property;

/// A [Franklin](Property::Franklin) square of any order that is a multiple of 8. Unlike Benjamin
/// Franklin's own squares, it is also magic and pandiagonal.
///
/// List the numbers 0..n in pairs, taken from each end in turn: 0, 1, 7, 6, 2, 3, 5, 4 for order 8. For
/// the cell in row r and column c, the high base-n digit is item r of this list, and the low digit is
/// item c. On the white cells of a checkerboard, v then becomes n² + 1 − v.
///
/// ```
/// use magic_square::{Construction, Franklin, Property};
///
/// let square = Franklin.build(8)?;
/// assert_eq!(square.row(0).unwrap(), [1, 63, 8, 58, 3, 61, 6, 60]);
/// assert!(square.has(Property::Franklin) && square.has(Property::Pandiagonal));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Franklin;

impl Method for Franklin {
    fn reach(&self) -> impl Reach {
        Orders {
            name: "franklin",
            kind: Property::Franklin,
            needs: "a multiple of 8 (8, 16, 24, …)",
            reaches: |n| n >= 8 && n % 8 == 0,
        }
    }

    fn form(&self, _: u64) -> Box<dyn ClosedForm> {
        Box::new(Checkerboard(InPairs))
    }
}

#[derive(Clone, Debug)]
struct InPairs;

impl Permutation for InPairs {
    #[inline]
    fn permute(n: u64, index: u64) -> u64 {
        let from_end = index / 4 * 2 + index % 2;
        if index % 4 < 2 { from_end } else { n - 1 - from_end }
    }

    fn invert(n: u64, count: u64) -> u64 {
        let from_end = count.min(n - 1 - count);
        from_end / 2 * 4 + from_end % 2 + if count < n / 2 { 0 } else { 2 }
    }
}
