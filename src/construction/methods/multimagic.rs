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
/// It supports order qᵗ for every prime q ≥ max(5, 2t − 1), and the orders in this table. For a degree
/// of at least 2, it also supports the orders of every higher degree. For even more orders, use the
/// function `multimagic` of the feature `multimagic-search`.
///
/// | degree | 2 | 3 | 4 | 5 | 6 |
/// |---|---|---|---|---|---|
/// | orders | 8, 9, 16, 27 | 32, 64, 81, 128 | 256 | 729, 1,024 | 4,096 |
///
/// The row and the column are written in base q, and a linear map modulo q turns their digits into the
/// digits of the cell. The map is chosen so that, along a line, any t digits of the cells take each
/// combination of values equally often. Each term in the t-th power of a cell involves at most t
/// digits, so the first t power sums are the same for every line. This is the method of Derksen,
/// Eggermont and van den Essen (arXiv math/0504083).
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

/// The name and the orders for each degree, starting at 1. Degree 8 would need an order above
/// [`MAX_ORDER`].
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
    /// Degree 2: the square is also magic when every cell is squared.
    pub const BIMAGIC: Self = Self { degree: 2 };

    /// Degree 3: the square is also magic when every cell is squared, and when every cell is cubed.
    pub const TRIMAGIC: Self = Self { degree: 3 };

    /// Returns the method for a degree from 1 to 7.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if the degree is 0 or above 7. The smallest order for a
    /// higher degree would be above [`MAX_ORDER`].
    pub fn new(degree: u32) -> Result<Self, Error> {
        if !(1..=DEGREES.len() as u32).contains(&degree) {
            return Err(Error::invalid(format!(
                "the multimagic method needs a degree from 1 to {}, not {degree}",
                DEGREES.len(),
            )));
        }
        Ok(Self { degree })
    }

    /// Returns the degree: the square stays magic at every power up to this one.
    pub fn degree(self) -> u32 {
        self.degree
    }

    /// The degrees whose orders this method supports.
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
        // Read the digits of r + 2c and of r − 2c, computed digit by digit, as the coefficients of two
        // polynomials. The cell's digits are the values of each polynomial at t points. All 2t points
        // are different, and the last is infinity. Any t values determine a polynomial with t
        // coefficients, which is why any t digits are independent along a line.
        let degree = self.general_degree(order).unwrap_or(self.degree);
        let q = order.nth_root(degree) as u64;
        let t = degree as usize;
        let mut matrix = vec![vec![0; 2 * t + 1]; 2 * t];
        for (point, row) in matrix.iter_mut().enumerate() {
            let at_infinity = point == 2 * t - 1;
            let column_factor = if point < t { 2 } else { q - 2 };
            for i in 0..t {
                let power = (point as u64).pow(i as u32) % q;
                row[i] = if at_infinity { u64::from(i == t - 1) } else { power };
                row[t + i] = row[i] * column_factor % q;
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
