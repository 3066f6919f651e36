//! Choosing the squares that the puzzles of one set are made from.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use num_integer::Integer;
use rand::RngExt;
use rand::seq::IteratorRandom;

use super::multiplication::MultiplicationSquares;
use crate::error::Error;
use crate::grid::{Grid, Puzzle, Symmetry};
use crate::search::any_sum::numbers_with_sum;
use crate::search::budget::{Limited, Meter};
use crate::search::seed::Rng;
use crate::search::{Outcome, Solver};
use crate::square::{MagicSquare, Progression};
use crate::support::order::{narrow, normal_sum};

/// After this many draws in a row without a new square, the numbers are taken to have no more. That is a
/// *dry spell*.
const PATIENCE: usize = 48;

/// Draws at order 3 cost almost nothing, so a dry spell is longer there.
const PATIENCE_AT_THREE: usize = 512;

/// Squares are reused after this many dry spells in a row, because new numbers no longer help.
const DRY_SPELLS_BEFORE_REUSE: usize = 2;

/// The most steps for a search among unusual numbers.
const SHORT: u64 = 1 << 20;

/// At order 3, this many squares are guessed in a pool before the solver is asked.
const GUESSES: usize = 2048;

const STEPS_PER_DRAW: u64 = 1 << 10;

/// The smallest centre of a square of order 3 with distinct positive numbers.
const LEAST_POSITIVE_CENTRE: i128 = 5;

/// Where the numbers come from.
pub(super) enum Numbers {
    /// The solver's list, and the sums that a square may have.
    Listed(Vec<i64>, Option<RangeInclusive<i128>>),
    /// Small numbers that are chosen for each square, so that the squares can differ.
    Own {
        sums: Option<RangeInclusive<i128>>,
        /// Whether a pupil who is not given the list must not be able to guess it.
        is_secret: bool,
    },
    Products(MultiplicationSquares),
}

pub(super) struct Answers {
    order: usize,
    /// It has the required properties.
    solver: Solver,
    numbers: Numbers,
    /// How many squares will be kept.
    count: usize,
    /// The Frénicle forms of the squares that were kept.
    classes: BTreeSet<Grid<i64>>,
    kept: BTreeSet<Grid<i64>>,
    /// The draws since a square was last kept, or since the last dry spell.
    misses: usize,
    /// Each dry spell makes the numbers a little larger.
    dry_spells: i128,
    dry_spells_in_a_row: usize,
    /// Whether the different squares have run out.
    is_reusing: bool,
}

impl Answers {
    pub fn new(order: usize, solver: Solver, numbers: Numbers, count: usize) -> Self {
        Self {
            order,
            solver,
            numbers,
            count,
            classes: BTreeSet::new(),
            kept: BTreeSet::new(),
            misses: 0,
            dry_spells: 0,
            dry_spells_in_a_row: 0,
            is_reusing: false,
        }
    }

    pub fn keep(&mut self, square: &Grid<i64>) {
        self.classes.insert(square.frenicle());
        self.kept.insert(square.clone());
        self.misses = 0;
        self.dry_spells_in_a_row = 0;
    }

    /// Returns a square that is not a rotation or reflection of a kept one, if any is left. Otherwise it
    /// reuses a kept one.
    pub fn next(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<Grid<i64>, Error> {
        let is_cheap = self.order == 3 && matches!(self.numbers, Numbers::Own { .. });
        loop {
            meter.spend(STEPS_PER_DRAW)?;
            if self.misses >= if is_cheap { PATIENCE_AT_THREE } else { PATIENCE } {
                self.note_dry_spell()?;
            }
            if self.is_reusing {
                return self.turned_again(rng);
            }
            match self.draw(rng, meter)? {
                Some(square) if !self.classes.contains(&square.frenicle()) => {
                    // At order 3 a new square counts too, because it may have no puzzle of the wanted grade.
                    self.misses += usize::from(is_cheap);
                    return Ok(turned(&square, rng));
                }
                _ => self.misses += 1,
            }
        }
    }

    fn draw(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Grid<i64>>, Error> {
        let square = match self.numbers {
            Numbers::Listed(ref list, ref sums) => self.among(list, sums, rng, meter)?,
            Numbers::Own { ref sums, .. } if self.order == 3 => self.of_order_three(sums, rng)?,
            Numbers::Own { ref sums, is_secret } => self.of_own(sums, is_secret, rng, meter)?,
            Numbers::Products(ref mut squares) => return squares.draw(rng, meter),
        };
        Ok(square.map(MagicSquare::into_grid))
    }

    fn note_dry_spell(&mut self) -> Result<(), Error> {
        self.misses = 0;
        self.dry_spells += 1;
        self.dry_spells_in_a_row += 1;
        let can_grow = matches!(self.numbers, Numbers::Own { .. });
        let has_run_out = !can_grow || self.dry_spells_in_a_row >= DRY_SPELLS_BEFORE_REUSE;
        self.is_reusing = has_run_out && !self.kept.is_empty();
        let has_no_products = matches!(self.numbers, Numbers::Products(_)) && self.kept.is_empty();
        if has_no_products && self.dry_spells_in_a_row > PATIENCE {
            Err(Error::GaveUp)
        } else {
            Ok(())
        }
    }

    /// A rotation or reflection of a kept square. It is a new one if that is quick to find.
    fn turned_again(&self, rng: &mut Rng) -> Result<Grid<i64>, Error> {
        let mut draw = || Some(turned(self.classes.iter().choose(rng)?, rng));
        let new = (0..PATIENCE).find_map(|_| draw().filter(|square| !self.kept.contains(square)));
        new.or_else(draw).ok_or(Error::GaveUp)
    }

    /// A square from the list, unless a sum that was drawn from a range gives none.
    fn among(
        &self,
        list: &[i64],
        sums: &Option<RangeInclusive<i128>>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        let (n, mut solver) = (self.order, self.solver.clone());
        let sums = sums.clone().or(solver.rules.sum.map(|sum| sum..=sum));
        let range = sums.as_ref().filter(|sums| sums.start() < sums.end());
        if let Some(range) = range {
            // All the cells make n sums, so a sum lies between an nth of the least n² and of the greatest.
            let share = |cells: &[i64]| {
                cells.iter().map(|&cell| i128::from(cell)).sum::<i128>().div_euclid(n as i128)
            };
            let least = share(&list[..n * n]).max(*range.start());
            let greatest = share(&list[list.len() - n * n..]).min(*range.end());
            if least > greatest {
                return Err(solver.no_square(n));
            }
            solver = solver.sum(rng.random_range(least..=greatest));
        } else if let Some(sums) = &sums {
            solver = solver.sum(*sums.start());
        }
        if n == 3 && list.len() > 9 && solver.rules.required.is_empty() {
            meter.spend(16 * GUESSES as u64)?;
            let guess = (0..GUESSES).find_map(|_| guess_among(list, sums.as_ref(), rng));
            if guess.is_some() || range.is_some() {
                return Ok(guess);
            }
        }
        match solver.seed(rng.random()).solve_within(&Puzzle::blank(n)?, meter)? {
            Outcome::Solved(square) => Ok(Some(square)),
            Outcome::Impossible if range.is_some() => Ok(None),
            Outcome::Impossible => Err(self.solver.no_square(n)),
            _ => Err(Error::GaveUp),
        }
    }

    /// By Lucas's formula, every square of order 3 has a centre c and two steps 0 < a < b with b ≠ 2a.
    /// Its cells lie within the *reach* a + b of c, so they are positive if the reach is less than c.
    fn of_order_three(
        &self,
        sums: &Option<RangeInclusive<i128>>,
        rng: &mut Rng,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        let spread = (4 * self.count as i128).isqrt();
        let centre = sums.as_ref().map(|sums| {
            rng.random_range(Integer::div_ceil(sums.start(), &3)..=sums.end().div_euclid(3))
        });
        let longest_reach = match centre {
            Some(centre) if centre >= LEAST_POSITIVE_CENTRE => {
                (4 + spread + self.dry_spells).min(centre - 1)
            }
            Some(_) => 4 + self.dry_spells,
            None => 4 + spread + self.dry_spells,
        };
        let reach = rng.random_range(4..=longest_reach);
        let a = rng.random_range(1..=(reach - 1) / 2);
        let b = reach - a;
        if b == 2 * a {
            return Ok(None);
        }
        let c = centre.unwrap_or_else(|| reach + 1 + rng.random_range(0..=spread));
        lucas(c, a, b).map(Some)
    }

    /// A square of 1..=n², or of the usual numbers for a sum. After a dry spell the numbers are raised, or
    /// spread out around their mean if the sum is fixed. Both changes keep every property.
    fn of_own(
        &self,
        sums: &Option<RangeInclusive<i128>>,
        is_secret: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        let (order, n) = (self.order, self.order as i128);
        let (constant, is_plain) =
            (normal_sum(order as u64), self.solver.rules.required.is_empty());
        let sum = match sums {
            Some(sums) => rng.random_range(sums.clone()),
            None if is_secret && is_plain => constant + rng.random_range(0..=n * n * n),
            None if is_secret => constant + n * rng.random_range(0..=n * n),
            None => constant,
        };
        let mut solver = self.solver.clone();
        solver.rules.sum = None;
        let is_scattered = is_secret && is_plain && sum > constant;
        if is_scattered {
            solver = solver.pool(scattered(order, sum - constant, rng)?);
        } else if sum != constant {
            solver = solver.pool(numbers_with_sum(order, sum)?);
        }
        let has_choice = sums.as_ref().is_some_and(|sums| sums.start() < sums.end());
        let (solver, blank) = (solver.seed(rng.random()), Puzzle::blank(order)?);
        let steps = if is_scattered { SHORT } else { u64::MAX };
        let may_draw_again =
            is_scattered || (has_choice && (self.dry_spells == 0 || !self.kept.is_empty()));
        let square = match meter.at_most(steps, |meter| solver.solve_within(&blank, meter))? {
            Limited::Finished(Outcome::Solved(square)) => square,
            _ if may_draw_again => return Ok(None),
            _ if sum == constant => return Err(solver.no_square(order)),
            _ => {
                return Err(Error::invalid(
                    "no square with the required properties can be made from the usual numbers for that sum: give a pool, or another sum",
                ));
            }
        };
        let progression = match sums {
            None => Progression::new(1 + self.dry_spells, 1)?,
            Some(_) if order == 1 && self.dry_spells > 0 => {
                return Err(Error::invalid(format!(
                    "order 1 has one square for each sum, which is too few for {} puzzles",
                    self.count,
                )));
            }
            Some(_) => {
                let wider = self.dry_spells * n / n.gcd(&sum);
                let shift = wider * sum / n;
                let smallest = i128::from(square.iter().copied().min().unwrap_or(0));
                if smallest > 0 && smallest * (1 + wider) <= shift {
                    // Positive numbers matter more than new squares.
                    return Ok(Some(square));
                }
                Progression::new(1 + wider - shift, 1 + wider)?
            }
        };
        square.renumber(progression).map(Some)
    }
}

fn lucas(c: i128, a: i128, b: i128) -> Result<MagicSquare<i64>, Error> {
    let offsets = [b, -a - b, a, a - b, 0, b - a, -a, a + b, -b];
    let cells = offsets.into_iter().map(|offset| narrow(c + offset));
    Ok(MagicSquare::from_magic(Grid::from_vec(3, cells.collect::<Result<_, _>>()?)?))
}

/// The square of order 3 with a random centre and two random corners, if a sorted list has all its
/// cells. The solver would come to the same few squares each time.
fn guess_among(
    list: &[i64],
    sums: Option<&RangeInclusive<i128>>,
    rng: &mut Rng,
) -> Option<MagicSquare<i64>> {
    let [centre, left, right] = [(); 3].map(|()| i128::from(list[rng.random_range(0..list.len())]));
    let c = sums.filter(|sums| sums.start() == sums.end()).map_or(centre, |sums| sums.start() / 3);
    if sums.is_some_and(|sums| !sums.contains(&(3 * c))) {
        return None;
    }
    let (a, b) = ((left - c).abs(), (right - c).abs());
    let is_listed =
        |cell: i128| cell.try_into().is_ok_and(|cell| list.binary_search(&cell).is_ok());
    let are_distinct = 0 < a && a < b && b != 2 * a;
    let fits =
        [0, a, b, a + b, b - a].into_iter().all(|step| is_listed(c - step) && is_listed(c + step));
    (are_distinct && fits).then(|| lucas(c, a, b).ok())?
}

/// 1..=n² in n runs of n numbers, which are raised by random amounts that add up to `excess`. Each
/// line can take one number of each run, so its sum rises by just that.
fn scattered(order: usize, excess: i128, rng: &mut Rng) -> Result<Vec<i64>, Error> {
    let n = order as i128;
    let lift = (excess / n - n * n).max(0);
    let mut cuts: Vec<i128> = (1..n).map(|_| rng.random_range(0..=excess - n * lift)).collect();
    cuts.extend([0, excess - n * lift]);
    cuts.sort_unstable();
    let mut rises: Vec<i128> = cuts.windows(2).map(|pair| lift + pair[1] - pair[0]).collect();
    rises.sort_unstable();
    (0..order * order).map(|at| narrow(at as i128 + 1 + rises[at / order])).collect()
}

fn turned(square: &Grid<i64>, rng: &mut Rng) -> Grid<i64> {
    square.transform(Symmetry::ALL[rng.random_range(0..8_u32) as usize])
}
