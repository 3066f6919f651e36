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

/// A *dry spell* is this many draws in a row without a new square. After one, we assume that the current
/// numbers have no more squares.
const PATIENCE: usize = 48;

/// Draws at order 3 cost almost nothing, so a dry spell is longer there.
const PATIENCE_AT_THREE: usize = 512;

/// Squares are reused after this many dry spells in a row, because new numbers no longer help.
const DRY_SPELLS_BEFORE_REUSE: usize = 2;

/// The step limit for a search among the numbers from [`scattered`].
const STEPS_FOR_SCATTERED: u64 = 1 << 20;

/// At order 3, up to this many random guesses from a pool are tried before the solver is used.
const GUESSES: usize = 2048;

const STEPS_PER_DRAW: u64 = 1 << 10;

/// The smallest centre of a square of order 3 with distinct positive numbers.
const MIN_POSITIVE_CENTRE: i128 = 5;

/// Where the numbers come from.
pub(super) enum Numbers {
    /// The solver's list, and the sums that a square may have.
    Listed(Vec<i64>, Option<RangeInclusive<i128>>),
    /// Small numbers that are chosen for each square, so that the squares can differ.
    Own {
        sums: Option<RangeInclusive<i128>>,
        /// Whether the list is hidden from the pupil, so that the numbers must be hard to guess.
        is_secret: bool,
    },
    Products(MultiplicationSquares),
}

/// A source of random squares that avoids repeating itself.
pub(super) struct Answers {
    order: usize,
    /// A solver that is set up with the required properties.
    solver: Solver,
    numbers: Numbers,
    /// How many squares will be kept.
    count: usize,
    /// The Frénicle forms of the squares that were kept.
    classes: BTreeSet<Grid<i64>>,
    kept: BTreeSet<Grid<i64>>,
    /// The number of draws since a square was last kept, or since the last dry spell.
    misses: usize,
    /// The number of dry spells so far. Each one makes the numbers a little larger.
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

    /// Records that a puzzle was made from this square.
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
        let patience = if is_cheap { PATIENCE_AT_THREE } else { PATIENCE };
        loop {
            meter.spend(STEPS_PER_DRAW)?;
            if self.misses >= patience {
                self.note_dry_spell()?;
            }
            if self.is_reusing {
                return self.reuse_kept(rng);
            }
            match self.draw(rng, meter)? {
                Some(square) if !self.classes.contains(&square.frenicle()) => {
                    // At order 3 a new square also counts as a miss until it is kept, because it may
                    // have no puzzle of the wanted grade.
                    self.misses += usize::from(is_cheap);
                    return Ok(random_orientation(&square, rng));
                }
                _ => self.misses += 1,
            }
        }
    }

    fn draw(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Grid<i64>>, Error> {
        let square = match self.numbers {
            Numbers::Listed(ref list, ref sums) => self.draw_from_list(list, sums, rng, meter)?,
            Numbers::Own { ref sums, .. } if self.order == 3 => self.draw_order_three(sums, rng)?,
            Numbers::Own { ref sums, is_secret } => {
                self.draw_with_own_numbers(sums, is_secret, rng, meter)?
            }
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

    /// Returns a rotation or reflection of a kept square. It prefers one that has not been used yet.
    fn reuse_kept(&self, rng: &mut Rng) -> Result<Grid<i64>, Error> {
        let mut draw = || match self.classes.iter().choose(rng) {
            Some(square) => Ok(random_orientation(square, rng)),
            None => Err(Error::GaveUp),
        };
        for _ in 0..PATIENCE {
            let square = draw()?;
            if !self.kept.contains(&square) {
                return Ok(square);
            }
        }
        draw()
    }

    /// Draws a square from a sorted list. Returns `None` if the sum may vary and this draw found no
    /// square.
    fn draw_from_list(
        &self,
        list: &[i64],
        sums: &Option<RangeInclusive<i128>>,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        let n = self.order;
        let mut solver = self.solver.clone();
        let sums = sums.clone().or(solver.rules.sum.map(|sum| sum..=sum));
        let range = sums.as_ref().filter(|sums| sums.start() < sums.end());
        if let Some(range) = range {
            // The line sum is the total of the cells divided by n. So the n² smallest numbers give a
            // lower bound for it, and the n² largest give an upper bound.
            let share = |cells: &[i64]| {
                cells.iter().map(|&cell| i128::from(cell)).sum::<i128>().div_euclid(n as i128)
            };
            let smallest = share(&list[..n * n]).max(*range.start());
            let largest = share(&list[list.len() - n * n..]).min(*range.end());
            if smallest > largest {
                return Err(solver.no_square(n));
            }
            solver = solver.sum(rng.random_range(smallest..=largest));
        } else if let Some(sums) = &sums {
            solver = solver.sum(*sums.start());
        }
        if n == 3 && list.len() > 9 && solver.rules.required.is_empty() {
            meter.spend(16 * GUESSES as u64)?;
            let guess = (0..GUESSES).find_map(|_| guess_from_list(list, sums.as_ref(), rng));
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

    /// Draws a square of order 3, or returns `None` if the draw would repeat a number.
    ///
    /// By Lucas's formula, every square of order 3 with distinct cells has a centre c and two steps 0 <
    /// a < b with b ≠ 2a. No cell differs from c by more than a + b, which we call the *reach*. So all
    /// the cells are positive if the reach is less than c.
    fn draw_order_three(
        &self,
        sums: &Option<RangeInclusive<i128>>,
        rng: &mut Rng,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        let spread = (4 * self.count as i128).isqrt();
        let centre = sums.as_ref().map(|sums| {
            rng.random_range(Integer::div_ceil(sums.start(), &3)..=sums.end().div_euclid(3))
        });
        let longest_reach = match centre {
            Some(centre) if centre >= MIN_POSITIVE_CENTRE => {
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

    /// Draws a square of the numbers 1 to n², or of the usual numbers for a sum. After a dry spell the
    /// numbers are raised, or spread out around their mean, if the sum is fixed. Both changes keep every
    /// property.
    fn draw_with_own_numbers(
        &self,
        sums: &Option<RangeInclusive<i128>>,
        is_secret: bool,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        let order = self.order;
        let n = order as i128;
        let constant = normal_sum(order as u64);
        let is_plain = self.solver.rules.required.is_empty();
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
        let solver = solver.seed(rng.random());
        let blank = Puzzle::blank(order)?;
        let steps = if is_scattered { STEPS_FOR_SCATTERED } else { u64::MAX };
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
                // Each cell v becomes v × (1 + wider) − shift, which keeps the line sum. `wider` is
                // chosen so that `shift` is a whole number.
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

/// Returns the square of Lucas's formula with the centre `c` and the steps `a` and `b`.
fn lucas(c: i128, a: i128, b: i128) -> Result<MagicSquare<i64>, Error> {
    let offsets = [b, -a - b, a, a - b, 0, b - a, -a, a + b, -b];
    let cells = offsets.into_iter().map(|offset| narrow(c + offset));
    Ok(MagicSquare::from_magic(Grid::from_vec(3, cells.collect::<Result<_, _>>()?)?))
}

/// Picks a random centre and two random corners from a sorted list, and returns the square of order 3
/// that they determine, if all its cells are in the list. This gives more variety than the solver, which
/// would find the same few squares each time.
fn guess_from_list(
    list: &[i64],
    sums: Option<&RangeInclusive<i128>>,
    rng: &mut Rng,
) -> Option<MagicSquare<i64>> {
    let [centre, left, right] = [(); 3].map(|()| i128::from(list[rng.random_range(0..list.len())]));
    let c = match sums {
        Some(sums) if sums.start() == sums.end() => sums.start() / 3,
        _ => centre,
    };
    if sums.is_some_and(|sums| !sums.contains(&(3 * c))) {
        return None;
    }
    let (a, b) = ((left - c).abs(), (right - c).abs());
    let is_listed =
        |cell: i128| cell.try_into().is_ok_and(|cell| list.binary_search(&cell).is_ok());
    let are_distinct = 0 < a && a < b && b != 2 * a;
    let fits =
        [0, a, b, a + b, b - a].into_iter().all(|step| is_listed(c - step) && is_listed(c + step));
    if are_distinct && fits { lucas(c, a, b).ok() } else { None }
}

/// Returns n² irregular numbers whose line sum is `excess` above that of a normal square.
///
/// It splits 1 to n² into n runs of n numbers, and raises each run by a random amount. The amounts add
/// up to `excess`. If each line takes one number from each run, its sum rises by exactly `excess`.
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

fn random_orientation(square: &Grid<i64>, rng: &mut Rng) -> Grid<i64> {
    square.transform(Symmetry::ALL[rng.random_range(0..8_u32) as usize])
}
