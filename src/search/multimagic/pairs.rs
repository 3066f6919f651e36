//! The pairs of values from which trimagic rows are made, and a trimagic diagonal among them.
//!
//! Each cell is represented by x = 2·cell − (n² + 1). These values are odd, and symmetric around 0. A
//! pair with centre c, radius g and sign s puts the values s(c + g) and −s(c − g) in a row. It is
//! *narrow* if g = 1, with c = 2, 6, 10, …, and *wide* if g = 2.
//!
//! The bottom half of the square is the top half, mirrored and negated. So a pair in the two diagonal
//! cells of its row gives the main diagonal the values s(c + g) and s(c − g).
//!
//! Two narrow pairs with centres 4j + 2 and 4j − 2, and with opposite signs, are a *couple*. A couple
//! adds ±8 to the diagonal's Σx, 64j² + 20 to Σx² and ±(384j² + 56) to Σx³. With the same number of
//! couples of each sign, the terms ±8 and ±56 cancel. The diagonal is then trimagic if Σj² has the
//! right value for each of the two signs.
//!
//! A few single pairs are drawn first, because couples alone do not work for all orders.

use alloc::vec::Vec;

use rand::RngExt;

use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// The cost of one random draw, in steps.
const STEPS_PER_DRAW: u64 = 16;

/// A pair on the diagonal.
#[derive(Clone, Copy)]
pub(super) struct Planted {
    pub centre: i64,
    pub sign: i64,
}

/// The distance g from a pair's centre to its values. Wide pairs have the odd centres.
pub(super) fn radius(centre: i64) -> i64 {
    1 + centre % 2
}

/// How the positive values of one order are paired.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    order: i64,
    /// The values below this are in wide pairs.
    wide_end: i64,
}

impl Pairing {
    /// Orders 8k + 4 cannot use narrow pairs alone. That would need a sum of n/4 odd squares to be 5n/4
    /// modulo 8, but every odd square is 1 modulo 8. Two wide pairs in each row fix that.
    pub fn new(order: usize) -> Self {
        let order = order as i64;
        Self { order, wide_end: if order % 8 == 0 { 0 } else { 4 * order } }
    }

    pub fn has_wide_pairs(self) -> bool {
        self.wide_end > 0
    }

    /// The centres of the two wide pairs in a row of the top half.
    pub fn wide_centres(row: usize) -> [i64; 2] {
        let first = (16 * (row / 2) + 3 + 2 * (row % 2)) as i64;
        [first, first + 8]
    }

    /// The row of a wide pair.
    pub fn wide_row(centre: i64) -> usize {
        (2 * (centre / 16) + centre % 8 / 4) as usize
    }

    pub fn narrow_centres(self) -> impl Iterator<Item = i64> {
        (self.wide_end + 2..self.order * self.order).step_by(4)
    }

    fn is_free(self, centre: i64, planted: &[Planted]) -> bool {
        centre % 4 == 2
            && (self.wide_end..self.order * self.order).contains(&centre)
            && planted.iter().all(|pair| pair.centre != centre)
    }

    /// Returns the n/2 pairs of a trimagic diagonal. The wide ones come first, and are in different
    /// rows.
    pub fn diagonal(self, rng: &mut Rng, meter: &mut Meter) -> Result<Vec<Planted>, Error> {
        let mut planted = Vec::new();
        loop {
            meter.spend(STEPS_PER_DRAW)?;
            planted.clear();
            if !self.draw_single_pairs(&mut planted, rng) {
                continue;
            }
            let couples = (self.order as usize / 2 - planted.len()) / 4;
            let Some([plus, minus]) = self.couple_sums(&planted, couples) else { continue };
            if self.draw_couples(&mut planted, couples, 1, plus, rng, meter)?
                && self.draw_couples(&mut planted, couples, -1, minus, rng, meter)?
            {
                return Ok(planted);
            }
        }
    }

    /// Tries to draw the single pairs, with Σx = 0. Their number leaves room for an even number of
    /// couples.
    fn draw_single_pairs(self, planted: &mut Vec<Planted>, rng: &mut Rng) -> bool {
        let sign = |rng: &mut Rng| if rng.random() { 1 } else { -1 };
        if self.has_wide_pairs() {
            let rows = [0; 2].map(|_| rng.random_range(0..self.order as usize / 2));
            if rows[0] == rows[1] {
                return false;
            }
            for row in rows {
                let centre = Self::wide_centres(row)[rng.random_range(0..2)];
                planted.push(Planted { centre, sign: sign(rng) });
            }
        }
        // Three narrow pairs are random, and the fourth is the one that makes the sum 0.
        for left in (0..4).rev() {
            let signed = if left > 0 {
                sign(rng) * (4 * rng.random_range(0..self.order * self.order / 4) + 2)
            } else {
                -planted.iter().map(|pair| pair.sign * pair.centre).sum::<i64>()
            };
            if !self.is_free(signed.abs(), planted) {
                return false;
            }
            planted.push(Planted { centre: signed.abs(), sign: signed.signum() });
        }
        true
    }

    /// Returns the Σj² that the couples of each sign need to finish the diagonal, if both are integers.
    fn couple_sums(self, planted: &[Planted], couples: usize) -> Option<[i64; 2]> {
        let n = self.order;
        let mut squares = n * (n.pow(4) - 1) / 3 - 2 * 20 * couples as i64;
        let mut cubes = 0;
        for &Planted { centre, sign } in planted {
            for value in [centre + radius(centre), centre - radius(centre)] {
                squares -= value.pow(2);
                cubes -= sign * value.pow(3);
            }
        }
        // 64(plus + minus) = squares, and 384(plus − minus) = cubes.
        let [plus, minus] = [6 * squares + cubes, 6 * squares - cubes];
        (plus % 768 == 0 && minus % 768 == 0).then_some([plus / 768, minus / 768])
    }

    /// Tries to add couples whose Σj² is `sum`.
    ///
    /// It draws every j but the last, and then redraws one j at a time until the missing amount is a
    /// perfect square, whose root is the last j. A redraw is rejected if it moves the missing amount
    /// further from the range that one j² can cover.
    fn draw_couples(
        self,
        planted: &mut Vec<Planted>,
        couples: usize,
        sign: i64,
        sum: i64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let range = self.wide_end / 4 + 1..self.order * self.order / 4;
        let excess = |missing: i64| (-missing).max(missing - range.end.pow(2)).max(0);
        let mut drawn: Vec<i64> = (1..couples).map(|_| rng.random_range(range.clone())).collect();
        let mut missing = sum - drawn.iter().map(|j| j * j).sum::<i64>();
        // Near j², about one number in 2j is a perfect square.
        for _ in 0..8 * range.end {
            meter.spend(STEPS_PER_DRAW)?;
            let at = rng.random_range(0..drawn.len());
            let j = rng.random_range(range.clone());
            let changed = missing + drawn[at].pow(2) - j * j;
            if excess(changed) > excess(missing) {
                continue;
            }
            drawn[at] = j;
            missing = changed;
            let Some(last) = missing.checked_isqrt() else { continue };
            if last * last != missing {
                continue;
            }
            let before = planted.len();
            if drawn.iter().chain([&last]).all(|&j| self.plant_couple(planted, j, sign)) {
                return Ok(true);
            }
            planted.truncate(before);
        }
        Ok(false)
    }

    fn plant_couple(self, planted: &mut Vec<Planted>, j: i64, sign: i64) -> bool {
        let couple =
            [Planted { centre: 4 * j + 2, sign }, Planted { centre: 4 * j - 2, sign: -sign }];
        let is_free = couple.iter().all(|pair| self.is_free(pair.centre, planted));
        if is_free {
            planted.extend(couple);
        }
        is_free
    }
}
