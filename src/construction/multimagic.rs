//! Multimagic squares, from linear maps on digits.

use alloc::boxed::Box;
use alloc::vec::Vec;
use alloc::{format, vec};

use num_integer::Roots;

use super::digit_map::DigitMap;
use super::form::ClosedForm;
use super::reach::{Method, Reach};
use crate::error::Error;
use crate::order::MAX_ORDER;
use crate::property::Property;

/// A square that stays magic when its cells are raised to each power up to a degree t.
///
/// It reaches order qᵗ for every prime q ≥ max(5, 2t − 1), and the bimagic orders 8, 9 and 16.
///
/// The row and the column, written in base q, give 2t digits, and a linear map modulo q turns
/// them into the 2t digits of the cell. The map is such that any t digits of the cells take each
/// combination once along a line, which fixes the line's first t power sums. The method is that of
/// Derksen, Eggermont and van den Essen (arXiv math/0504083).
///
/// ```
/// use magic_square::{Construction, Multimagic};
///
/// assert!(Multimagic::BIMAGIC.build(8)?.is_multimagic(2));
/// assert!(Multimagic::TRIMAGIC.build(125)?.is_multimagic(3));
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
    ("1-multimagic", "a prime order from 5"),
    ("bimagic", "order 8, 9, 16 or the square of a prime from 5"),
    ("trimagic", "the cube of a prime from 5 (125, 343, …)"),
    ("4-multimagic", "the fourth power of a prime from 7"),
    ("5-multimagic", "the fifth power of a prime from 11"),
    ("6-multimagic", "the sixth power of a prime from 11"),
    ("7-multimagic", "the seventh power of a prime from 13"),
];

/// Bimagic maps for bases too small for the general one, found by search: the order, the base, and
/// for each digit of the cell its coefficients and an offset. Digits run from the lowest.
const SMALL_MAPS: [(usize, u64, &[&str]); 3] = [
    (8, 2, &["1011001", "1100100", "0011010", "1111100", "1000110", "0101110"]),
    (9, 3, &["01110", "10120", "11020", "12200"]),
    (
        16,
        2,
        &[
            "011000110",
            "111101010",
            "111011110",
            "011111100",
            "100010100",
            "100111010",
            "000110010",
            "110110110",
        ],
    ),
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

    /// The greatest q with qᵗ ≤ order.
    fn root(self, order: usize) -> usize {
        order.nth_root(self.degree)
    }

    fn is_base(self, q: usize) -> bool {
        q >= 5.max(2 * self.degree as usize - 1)
            && (2..=q.isqrt()).all(|factor| !q.is_multiple_of(factor))
    }

    fn small_maps(self) -> &'static [(usize, u64, &'static [&'static str])] {
        if self == Self::BIMAGIC { &SMALL_MAPS } else { &[] }
    }

    fn map(self, order: usize) -> DigitMap {
        if let Some(&(_, q, rows)) = self.small_maps().iter().find(|small| small.0 == order) {
            let digits = |text: &&str| text.bytes().map(|digit| u64::from(digit - b'0')).collect();
            return DigitMap::new(q, rows.iter().map(digits).collect());
        }
        // Read r + 2c and r − 2c, digit by digit, as two polynomials. The cell's digits are their
        // values at t points each, all different, the last of which is infinity.
        let (q, t) = (self.root(order) as u64, self.degree as usize);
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

impl Reach for Multimagic {
    fn label(&self) -> &'static str {
        DEGREES[self.degree as usize - 1].0
    }

    fn needs(&self) -> &'static str {
        DEGREES[self.degree as usize - 1].1
    }

    fn reaches(&self, order: usize) -> bool {
        let q = self.root(order);
        self.small_maps().iter().any(|small| small.0 == order)
            || (q.pow(self.degree) == order && self.is_base(q))
    }

    fn kind(&self) -> Property {
        match self.degree {
            1 => Property::Magic,
            2 => Property::Bimagic,
            _ => Property::Trimagic,
        }
    }

    fn nearest(&self, order: usize) -> Vec<usize> {
        let root = self.root(order);
        let below = (0..=root).rev().find(|&q| self.is_base(q));
        let above = (root..=self.root(MAX_ORDER)).skip(1).find(|&q| self.is_base(q));
        let powers = below.into_iter().chain(above).map(|q| q.pow(self.degree));
        let orders = powers.chain(self.small_maps().iter().map(|small| small.0));
        let below = orders.clone().filter(|&n| n < order).max();
        below.into_iter().chain(orders.filter(|&n| n > order).min()).collect()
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
