//! What the sums alone force, by linear algebra over the integers.
//!
//! The integer solutions of the equations so far are one solution plus any integer combination of
//! some directions. Each new equation is met by Euclid's algorithm on the directions, until only one
//! of them affects it. That one is then spent. If its step is too long to hit the wanted sum, all
//! unknowns count a finer unit from there on: so the unit is never finer than the equations need.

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

/// The steps that it costs to read one entry of a direction, and to change one.
const STEPS_PER_READ: usize = 2;
const STEPS_PER_CHANGE: usize = 8;

/// The left side of an equation: unknowns, each with its factor. An unknown may appear twice.
pub(crate) type Terms = Vec<(usize, i64)>;

/// The unknowns with a factor other than zero, in rising order.
type Sparse = Vec<(usize, BigInt)>;

/// How much one step in a direction changes the left side of an equation.
struct Effect {
    direction: usize,
    change: BigInt,
}

#[derive(Clone)]
pub(crate) struct Lattice {
    /// One solution, in multiples of 1 over the denominator.
    pub solution: Vec<BigInt>,
    pub denominator: BigInt,
    directions: Vec<Sparse>,
    /// Scratch: the factor of each unknown in one equation. It is all zeros between equations.
    factors: Vec<i64>,
}

impl Lattice {
    pub fn new(unknowns: usize) -> Self {
        let mut directions = Vec::with_capacity(unknowns);
        for unknown in 0..unknowns {
            directions.push(vec![(unknown, BigInt::from(1))]);
        }
        let (solution, factors) = (vec![BigInt::ZERO; unknowns], vec![0; unknowns]);
        Self { solution, denominator: BigInt::one(), directions, factors }
    }

    /// Keeps the solutions for which the terms add up to `wanted`. Gives false if none is left.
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

        let mut gap = &self.denominator * wanted;
        for &(unknown, factor) in terms {
            gap -= &self.solution[unknown] * factor;
        }
        let Some(effect) = effects.pop() else { return Ok(gap.is_zero()) };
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

    /// Imposes the sums of the chosen groups of a square, whose line sum is the last unknown.
    ///
    /// `cell` adds the terms of a cell to a list, and returns its constant part. If a group
    /// contradicts the earlier ones, this returns its index among [`Rules::all_groups`].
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
            // Each group says: n · its cells = its length · the line sum.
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
        Ok((!is_possible).then(|| seen - 1))
    }

    /// Whether the equations leave the sum of some terms only one value.
    pub fn fixes(&mut self, terms: &[(usize, i64)], meter: &mut Meter) -> Result<bool, Error> {
        Ok(self.effects(terms, meter)?.is_empty())
    }

    /// The value of each unknown times the denominator, or `None` if a direction moves it.
    pub fn into_forced(self) -> Vec<Option<BigInt>> {
        let mut values: Vec<_> = self.solution.into_iter().map(Some).collect();
        for (unknown, _) in self.directions.iter().flatten() {
            values[*unknown] = None;
        }
        values
    }

    /// Whether the equations leave this unknown more than one value.
    pub fn moves(&self, unknown: usize) -> bool {
        let has =
            |entries: &Sparse| entries.binary_search_by_key(&unknown, |entry| entry.0).is_ok();
        self.directions.iter().any(has)
    }

    /// The directions that change the sum of some terms.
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

    /// One round of Euclid's algorithm: leaves each effect its remainder by the least one.
    fn reduce(&mut self, effects: &mut Vec<Effect>, meter: &mut Meter) -> Result<(), Error> {
        // On a tie the shortest direction is taken, which keeps the others sparse.
        let size = |index: usize| {
            let effect: &Effect = &effects[index];
            (effect.change.magnitude(), self.directions[effect.direction].len())
        };
        let mut least = 0;
        for index in 1..effects.len() {
            if size(index) < size(least) {
                least = index;
            }
        }
        let pivot = self.directions[effects[least].direction].clone();
        let least = effects.remove(least);
        for effect in effects.iter_mut() {
            let kept = self.directions[effect.direction].len();
            meter.spend((STEPS_PER_CHANGE * pivot.len() + kept) as u64)?;
            let times = &effect.change / &least.change;
            effect.change -= &times * &least.change;
            subtract_multiple(&mut self.directions[effect.direction], &pivot, &times);
        }
        effects.retain(|effect| !effect.change.is_zero());
        effects.insert(0, least);
        Ok(())
    }
}

/// Subtracts `times` one direction from another, by merging their entries.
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

/// What the sums leave of each unknown: its one value, or `None` if it is free.
pub(crate) struct Forced {
    /// Each blank with its place, in reading order.
    pub blanks: Vec<(usize, Option<BigInt>)>,
    pub line_sum: Option<BigInt>,
    /// What those values are to be divided by. It is the least that any solution needs.
    pub denominator: BigInt,
}

impl Forced {
    /// Whether the sums have a solution in whole numbers.
    pub fn is_whole(&self) -> bool {
        self.denominator.is_one()
    }
}

/// Solves all the sums. Gives `None` if they contradict each other.
pub(crate) fn forced(
    puzzle: &Puzzle,
    rules: &Rules,
    meter: &mut Meter,
) -> Result<Option<Forced>, Error> {
    forced_by(puzzle, rules, &|_| true, meter)
}

/// As [`forced`], from only the groups whose index among [`Rules::all_groups`] is chosen.
pub(super) fn forced_by(
    puzzle: &Puzzle,
    rules: &Rules,
    is_chosen: &dyn Fn(usize) -> bool,
    meter: &mut Meter,
) -> Result<Option<Forced>, Error> {
    let (order, clues) = (puzzle.order(), puzzle.as_slice());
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

/// Which blanks the lines force, and whether they force the line sum. That depends only on where the
/// blanks are, so it holds for products too. The values in the result mean nothing.
pub(crate) fn forced_by_shape(
    puzzle: &Puzzle,
    is_sum_known: bool,
    meter: &mut Meter,
) -> Result<Option<Forced>, Error> {
    let zeros = puzzle.as_slice().iter().map(|cell| cell.map(|_| 0)).collect();
    let rules = Rules { sum: is_sum_known.then_some(0), ..Rules::default() };
    forced(&Puzzle::from_vec(puzzle.order(), zeros)?, &rules, meter)
}
