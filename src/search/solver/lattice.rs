//! Finding the values that the sums alone force, by linear algebra over the integers.
//!
//! The integer solutions of a system of linear equations form a *lattice*: one particular solution,
//! plus any integer combination of some vectors, which are called *directions* here. With no equations,
//! the solution is all zeros and each unknown has its own direction. The equations are then added one
//! at a time:
//!
//! 1. Compute the *effect* of each direction: how much adding it to the solution changes the left side
//!    of the equation.
//! 2. Run Euclid's algorithm on the effects, until only one direction has an effect. Subtracting an
//!    integer multiple of one direction from another does not change the set of their combinations, so
//!    no solution is gained or lost.
//! 3. Add the multiple of that direction to the solution that makes the equation true. Then remove the
//!    direction, because any other multiple would make the equation false. The remaining directions
//!    have no effect on the equation, so it stays true.
//!
//! The multiple in step 3 may not be an integer: for example, 2x = 1. From then on, all unknowns are
//! counted in a smaller unit, here 1/2. The unit is made only as small as the equations require.
//!
//! In the end, an unknown is *forced* if no direction changes it, and *free* otherwise.

use alloc::vec;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::rules::Rules;
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::budget::Meter;

pub(crate) const MAX_BLANKS: u64 = 1 << 16;

/// The cost in steps of reading one entry of a direction, and of changing one.
const STEPS_PER_READ: usize = 2;
const STEPS_PER_CHANGE: usize = 8;

/// The left side of an equation: unknowns, each with its factor. An unknown may appear twice.
pub(crate) type Terms = Vec<(usize, i64)>;

/// A sparse vector: the unknowns whose entry is not zero, in ascending order, each with its entry.
type Sparse = Vec<(usize, BigInt)>;

/// How much the left side of an equation changes when a direction is added to the solution once.
struct Effect {
    direction: usize,
    change: BigInt,
}

/// All the solutions of the equations that have been added so far.
#[derive(Clone)]
pub(crate) struct Lattice {
    /// One solution. Each entry must be divided by `denominator`.
    pub solution: Vec<BigInt>,
    pub denominator: BigInt,
    directions: Vec<Sparse>,
    /// A buffer for the factor of each unknown in one equation. It is all zeros between equations.
    factors: Vec<i64>,
}

impl Lattice {
    pub fn new(unknowns: usize) -> Self {
        let mut directions = Vec::with_capacity(unknowns);
        for unknown in 0..unknowns {
            directions.push(vec![(unknown, BigInt::from(1))]);
        }
        Self {
            solution: vec![BigInt::ZERO; unknowns],
            denominator: BigInt::one(),
            directions,
            factors: vec![0; unknowns],
        }
    }

    /// Adds the equation that the terms add up to `wanted`. Returns `false` if no solution is left.
    pub fn impose(
        &mut self,
        terms: &[(usize, i64)],
        wanted: i128,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let mut effects = self.effects(terms, meter)?;
        while effects.len() > 1 {
            self.reduce(&mut effects, meter)?;
        }

        // The amount by which the current solution misses the equation.
        let mut gap = &self.denominator * wanted;
        for &(unknown, factor) in terms {
            gap -= &self.solution[unknown] * factor;
        }
        // If no direction has an effect, the equation holds either for all solutions or for none.
        let Some(effect) = effects.pop() else { return Ok(gap.is_zero()) };
        // The smallest factor that makes the gap a multiple of the effect.
        let finer = effect.change.abs() / gap.gcd(&effect.change);
        if !finer.is_one() {
            meter.spend((STEPS_PER_CHANGE * self.solution.len()) as u64)?;
            for number in self.solution.iter_mut().chain([&mut self.denominator, &mut gap]) {
                *number *= &finer;
            }
        }
        let times = &gap / &effect.change;
        for (unknown, x) in &self.directions.swap_remove(effect.direction) {
            self.solution[*unknown] += &times * x;
        }
        Ok(true)
    }

    /// Adds an equation for each chosen group of a square. The last unknown must be the line sum.
    ///
    /// `cell` adds the terms of a cell to a list, and returns its constant part. If a group contradicts
    /// the earlier ones, this returns the index of that group in [`Rules::all_groups`].
    pub fn impose_groups(
        &mut self,
        order: usize,
        rules: &Rules,
        is_chosen: &dyn Fn(usize) -> bool,
        cell: &dyn Fn(usize, &mut Terms) -> i128,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Error> {
        let line_sum = self.solution.len() - 1;
        let mut seen = 0;
        let is_possible = rules.all_groups(order, meter, &mut |group, meter| {
            seen += 1;
            if !is_chosen(seen - 1) {
                return Ok(true);
            }
            // The equation is n · (the sum of the group) = (its length) · (the line sum).
            let mut terms = Terms::new();
            let mut known = 0;
            for &at in group {
                known += cell(at, &mut terms);
            }
            for (_, factor) in &mut terms {
                *factor *= order as i64;
            }
            terms.push((line_sum, -(group.len() as i64)));
            self.impose(&terms, -known * order as i128, meter)
        })?;
        Ok(if is_possible { None } else { Some(seen - 1) })
    }

    /// Returns whether the sum of the terms has the same value in every solution.
    pub fn fixes(&mut self, terms: &[(usize, i64)], meter: &mut Meter) -> Result<bool, Error> {
        Ok(self.effects(terms, meter)?.is_empty())
    }

    /// Returns the value of each unknown times the denominator, or `None` for an unknown that is free.
    pub fn into_forced(self) -> Vec<Option<BigInt>> {
        let mut values: Vec<_> = self.solution.into_iter().map(Some).collect();
        for (unknown, _) in self.directions.iter().flatten() {
            values[*unknown] = None;
        }
        values
    }

    /// Returns whether this unknown is free, which means that it can have more than one value.
    pub fn moves(&self, unknown: usize) -> bool {
        let has =
            |entries: &Sparse| entries.binary_search_by_key(&unknown, |entry| entry.0).is_ok();
        self.directions.iter().any(has)
    }

    /// Returns the directions that change the sum of the terms, each with its effect.
    fn effects(&mut self, terms: &[(usize, i64)], meter: &mut Meter) -> Result<Vec<Effect>, Error> {
        meter.spend((STEPS_PER_CHANGE * terms.len()) as u64)?;
        for &(unknown, factor) in terms {
            self.factors[unknown] += factor;
        }
        let mut effects = Vec::new();
        for (direction, entries) in self.directions.iter().enumerate() {
            meter.spend((STEPS_PER_READ * entries.len()) as u64)?;
            let mut change = BigInt::ZERO;
            for (unknown, x) in entries {
                if self.factors[*unknown] != 0 {
                    change += x * self.factors[*unknown];
                }
            }
            if !change.is_zero() {
                effects.push(Effect { direction, change });
            }
        }
        for &(unknown, _) in terms {
            self.factors[unknown] = 0;
        }
        Ok(effects)
    }

    /// Does one round of Euclid's algorithm. It divides each other effect by the smallest one and keeps
    /// the remainder, by subtracting a multiple of the smallest one's direction.
    fn reduce(&mut self, effects: &mut Vec<Effect>, meter: &mut Meter) -> Result<(), Error> {
        // If two effects have the same size, take the direction with fewer entries. This keeps the
        // other directions sparse.
        let size = |index: usize| {
            let effect: &Effect = &effects[index];
            (effect.change.magnitude(), self.directions[effect.direction].len())
        };
        let mut smallest = 0;
        for index in 1..effects.len() {
            if size(index) < size(smallest) {
                smallest = index;
            }
        }
        let pivot = self.directions[effects[smallest].direction].clone();
        let smallest = effects.remove(smallest);
        for effect in effects.iter_mut() {
            let kept = self.directions[effect.direction].len();
            meter.spend((STEPS_PER_CHANGE * pivot.len() + kept) as u64)?;
            let times = &effect.change / &smallest.change;
            effect.change -= &times * &smallest.change;
            subtract_multiple(&mut self.directions[effect.direction], &pivot, &times);
        }
        effects.retain(|effect| !effect.change.is_zero());
        effects.insert(0, smallest);
        Ok(())
    }
}

/// Subtracts `times * other` from `direction`, by merging their sorted entries.
fn subtract_multiple(direction: &mut Sparse, other: &Sparse, times: &BigInt) {
    let mut merged = Vec::with_capacity(direction.len() + other.len());
    let mut next = 0;
    for (unknown, x) in other {
        let mut entry = BigInt::ZERO;
        while next < direction.len() && direction[next].0 <= *unknown {
            let (own, value) = &mut direction[next];
            if own == unknown {
                entry = core::mem::take(value);
            } else {
                merged.push((*own, core::mem::take(value)));
            }
            next += 1;
        }
        entry -= times * x;
        if !entry.is_zero() {
            merged.push((*unknown, entry));
        }
    }
    for (own, value) in &mut direction[next..] {
        merged.push((*own, core::mem::take(value)));
    }
    *direction = merged;
}

/// What the sums say about each unknown: its only possible value, or `None` if it is free.
pub(crate) struct Forced {
    /// The cell index and the value of each blank, in reading order.
    pub blanks: Vec<(usize, Option<BigInt>)>,
    pub line_sum: Option<BigInt>,
    /// The number that these values must be divided by. It is the smallest denominator that allows a
    /// solution.
    pub denominator: BigInt,
}

impl Forced {
    /// Returns whether the sums have a solution in integers.
    pub fn is_whole(&self) -> bool {
        self.denominator.is_one()
    }
}

/// Solves the equations of all groups. Returns `None` if they contradict each other.
pub(crate) fn forced(
    puzzle: &Puzzle,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<Option<Forced>, Error> {
    forced_by(puzzle, rules, &|_| true, meter)
}

/// Like [`forced`], but uses only the groups whose index in [`Rules::all_groups`] passes `is_chosen`.
pub(super) fn forced_by(
    puzzle: &Puzzle,
    rules: &Rules,
    is_chosen: &dyn Fn(usize) -> bool,
    meter: &mut Meter,
) -> Result<Option<Forced>, Error> {
    let order = puzzle.order();
    let clues = puzzle.as_slice();
    meter.set_up(clues.len())?;
    let count = clues.len() - puzzle.clue_count();
    check_limit(
        "the number of blanks in a puzzle with arbitrary numbers",
        count as u64,
        MAX_BLANKS,
    )?;
    let places: Vec<usize> = (0..clues.len()).filter(|&at| clues[at].is_none()).collect();

    // The unknowns are the blanks and then the line sum.
    let line_sum = places.len();
    let mut lattice = Lattice::new(line_sum + 1);
    if let Some(sum) = rules.sum {
        lattice.impose(&[(line_sum, 1)], sum, meter)?;
    }
    let cell = |at: usize, terms: &mut Terms| match clues[at] {
        Some(clue) => clue.into(),
        None => {
            terms.push((places.partition_point(|&place| place < at), 1));
            0
        }
    };
    if lattice.impose_groups(order, rules, is_chosen, &cell, meter)?.is_some() {
        return Ok(None);
    }

    let denominator = lattice.denominator.clone();
    let mut values = lattice.into_forced();
    let line_sum = values.pop().flatten();
    let blanks = places.into_iter().zip(values).collect();
    Ok(Some(Forced { blanks, line_sum, denominator }))
}

/// Finds out which blanks the lines force, and whether they force the line sum.
///
/// This depends only on where the blanks are, and not on the values of the clues, so it is also valid
/// for squares with magic products. All clues are replaced by 0, so the values in the result have no
/// meaning.
pub(crate) fn forced_by_shape(
    puzzle: &Puzzle,
    is_sum_known: bool,
    meter: &mut Meter,
) -> Result<Option<Forced>, Error> {
    let zeros = puzzle.as_slice().iter().map(|cell| cell.map(|_| 0)).collect();
    let rules = Rules { sum: is_sum_known.then_some(0), ..Rules::default() };
    forced(&Puzzle::from_vec(puzzle.order(), zeros)?, &rules, meter)
}
