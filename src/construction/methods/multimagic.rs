//! Multimagic squares, from linear maps on digits.

use alloc::boxed::Box;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::RangeInclusive;

use num_integer::Roots;

use super::digit_map::DigitMap;
use super::reach::{Method, Reach};
use super::stored_maps::{self, StoredMap};
use crate::construction::paint::form::ClosedForm;
use crate::error::Error;
use crate::support::modular::is_prime;
use crate::support::order::MAX_ORDER;
use crate::verify::Property;

/// A square that stays magic when its cells are raised to each power up to a degree t.
///
/// It reaches order qᵗ for every prime q ≥ max(5, 2t − 1), and the orders in this table. From degree
/// 2, it also reaches the orders of every higher degree. For still more orders, the feature
/// `multimagic-search` has the function `multimagic`.
///
/// | degree | 2 | 3 | 4 | 5 | 6 |
/// |---|---|---|---|---|---|
/// | orders | 8, 9, 16, 27 | 32, 64, 81, 128 | 256 | 729, 1,024 | 4,096 |
///
/// The row and the column are written in base q, and a linear map modulo q turns their digits
/// into the digits of the cell. The map is such that any t digits of the cells take each
/// combination once along a line, which fixes the line's first t power sums. The method is that of
/// Derksen, Eggermont and van den Essen (arXiv math/0504083).
///
/// ```
/// use magic_square::{Construction, Multimagic};
///
/// assert!(Multimagic::BIMAGIC.build(8)?.is_multimagic(2));
/// assert!(Multimagic::TRIMAGIC.build(32)?.is_multimagic(3));
/// assert!(Multimagic::new(4)?.supports(2401));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("bimagic", "trimagic", "高次幻方"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multimagic {
    degree: u32,
}

/// The name and the orders for each degree from 1. Degree 8 would start past the largest order.
const DEGREES: [(&str, &str); 7] = [
    ("1-multimagic", "a prime order of at least 5"),
    ("bimagic", "a prime power such as 8, 9, 16, 25, 27 or 32"),
    ("trimagic", "a prime power such as 32, 64, 81, 125 or 128"),
    ("4-multimagic", "a prime power such as 256, 729, 1024 or 2401"),
    ("5-multimagic", "a prime power such as 729, 1024, 4096 or 161051"),
    ("6-multimagic", "order 4096, or the sixth or seventh power of a large enough prime"),
    ("7-multimagic", "the seventh power of a prime of at least 13"),
];

impl Multimagic {
    /// Degree 2: magic also with every cell squared.
    pub const BIMAGIC: Self = Self { degree: 2 };

    /// Degree 3: magic also with every cell squared, and with every cell cubed.
    pub const TRIMAGIC: Self = Self { degree: 3 };

    /// The method for a degree from 1 to 7.
    ///
    /// # Errors
    ///
    /// The degree is 0, or above 7, where the least order is past [`MAX_ORDER`].
    pub fn new(degree: u32) -> Result<Self, Error> {
        if !(1..=DEGREES.len() as u32).contains(&degree) {
            return Err(Error::invalid(format!(
                "the multimagic method needs a degree from 1 to {}, not {degree}",
                DEGREES.len(),
            )));
        }
        Ok(Self { degree })
    }

    /// The highest power that keeps the square magic.
    pub fn degree(self) -> u32 {
        self.degree
    }

    /// The degrees whose orders it takes.
    fn degrees(self) -> RangeInclusive<u32> {
        if self.degree == 1 { 1..=1 } else { self.degree..=DEGREES.len() as u32 }
    }

    fn stored_map(self, order: usize) -> Option<StoredMap> {
        stored_maps::all().find(|map| map.order == order && self.degrees().contains(&map.degree))
    }

    /// The degree t for which the general formula gives this order.
    fn general_degree(self, order: usize) -> Option<u32> {
        self.degrees().find(|&t| order.nth_root(t).pow(t) == order && is_base(order.nth_root(t), t))
    }

    fn map(self, order: usize) -> DigitMap {
        if let Some(map) = self.stored_map(order) {
            return DigitMap::new(map.base, map.matrix());
        }
        // Read r + 2c and r − 2c, digit by digit, as two polynomials. The cell's digits are their
        // values at t points each, all different, the last of which is infinity.
        let degree = self.general_degree(order).unwrap_or(self.degree);
        let (q, t) = (order.nth_root(degree) as u64, degree as usize);
        let mut matrix = vec![vec![0; 2 * t + 1]; 2 * t];
        for (point, row) in matrix.iter_mut().enumerate() {
            let (at_infinity, sign) = (point == 2 * t - 1, if point < t { 2 } else { q - 2 });
            for i in 0..t {
                let power = (point as u64).pow(i as u32) % q;
                row[i] = if at_infinity { u64::from(i == t - 1) } else { power };
                row[t + i] = row[i] * sign % q;
            }
        }
        DigitMap::new(q, matrix)
    }
}

/// The general formula needs 2t points: the q numbers below q, and infinity.
fn is_base(q: usize, degree: u32) -> bool {
    q >= 5.max(2 * degree as usize - 1) && is_prime(q as u64)
}

impl Reach for Multimagic {
    fn label(&self) -> &'static str {
        DEGREES[self.degree as usize - 1].0
    }

    fn needs(&self) -> &'static str {
        DEGREES[self.degree as usize - 1].1
    }

    fn reaches(&self, order: usize) -> bool {
        self.stored_map(order).is_some() || self.general_degree(order).is_some()
    }

    fn kind(&self) -> Property {
        match self.degree {
            1 => Property::Magic,
            2 => Property::Bimagic,
            _ => Property::Trimagic,
        }
    }

    fn nearest(&self, order: usize) -> Vec<usize> {
        let mut orders = Vec::new();
        for map in stored_maps::all().filter(|map| self.degrees().contains(&map.degree)) {
            orders.push(map.order);
        }
        for t in self.degrees() {
            let root = order.nth_root(t);
            let below = (0..=root).rev().find(|&q| is_base(q, t));
            let above = (root..=MAX_ORDER.nth_root(t)).skip(1).find(|&q| is_base(q, t));
            orders.extend([below, above].into_iter().flatten().map(|q| q.pow(t)));
        }
        let below = orders.iter().filter(|&&n| n < order).max();
        let above = orders.iter().filter(|&&n| n > order).min();
        [below, above].into_iter().flatten().copied().collect()
    }
}

impl Method for Multimagic {
    fn reach(&self) -> impl Reach {
        *self
    }

    fn form(&self, n: u64) -> Box<dyn ClosedForm> {
        Box::new(self.map(n as usize))
    }
}
