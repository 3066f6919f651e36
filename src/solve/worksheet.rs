//! Puzzles over arbitrary integers, by linear algebra.
//!
//! The integer solutions of the equations so far are one solution plus any integer combination of
//! some directions. Each new equation is met by Euclid's algorithm on the directions, until only one
//! of them affects it. That one is then spent, so fractions never arise.

use alloc::vec;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::budget::Meter;
use super::outcome::Outcome;
use super::rules::{Rules, repeated_clue};
use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::memory;
use crate::order::narrow;
use crate::puzzle::Puzzle;
use crate::square::MagicSquare;
use crate::verify::Values;

const MAX_BLANKS: u64 = 1 << 16;

/// The steps that it costs to read one entry of a direction, and to change one.
const STEPS_PER_READ: usize = 4;
const STEPS_PER_CHANGE: usize = 16;

/// The unknowns with a factor other than zero, in rising order.
type Sparse = Vec<(usize, BigInt)>;

/// How much one step in a direction changes the left side of an equation.
struct Effect {
    direction: usize,
    change: BigInt,
}

struct Lattice {
    solution: Vec<BigInt>,
    directions: Vec<Sparse>,
    /// Scratch: the factor of each unknown in one equation. It is all zeros between equations.
    factors: Vec<i64>,
}

impl Lattice {
    fn new(unknowns: usize) -> Self {
        let mut directions = Vec::with_capacity(unknowns);
        for unknown in 0..unknowns {
            directions.push(vec![(unknown, BigInt::from(1))]);
        }
        Self { solution: vec![BigInt::ZERO; unknowns], directions, factors: vec![0; unknowns] }
    }

    /// Keeps the solutions for which the terms add up to `wanted`. Gives false if none is left.
    fn impose(
        &mut self,
        terms: &[(usize, i64)],
        wanted: i128,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let mut effects = self.effects(terms, meter)?;
        while effects.len() > 1 {
            self.reduce(&mut effects, meter)?;
        }

        let mut gap = BigInt::from(wanted);
        for &(unknown, factor) in terms {
            gap -= &self.solution[unknown] * factor;
        }
        let Some(effect) = effects.pop() else { return Ok(gap.is_zero()) };
        let times = &gap / &effect.change;
        for (unknown, x) in &self.directions.swap_remove(effect.direction) {
            self.solution[*unknown] += &times * x;
        }
        Ok(&times * &effect.change == gap)
    }

    /// The directions that change the sum of some terms.
    fn effects(&mut self, terms: &[(usize, i64)], meter: &mut Meter) -> Result<Vec<Effect>, Error> {
        let mut steps = 0;
        for direction in &self.directions {
            steps += (STEPS_PER_READ * direction.len()) as u64;
        }
        meter.spend(steps)?;
        for &(unknown, factor) in terms {
            self.factors[unknown] += factor;
        }
        let mut effects = Vec::new();
        for (direction, entries) in self.directions.iter().enumerate() {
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
        meter.spend(STEPS_PER_CHANGE as u64 * effects.len() as u64 * pivot.len() as u64)?;
        let least = effects.remove(least);
        for effect in effects.iter_mut() {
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

/// The integer solutions of all the sums, if there are any.
///
/// The unknowns are the blanks and then the line sum.
fn solve_sums(
    puzzle: &Puzzle,
    blanks: &[usize],
    rules: &Rules,
    meter: &mut Meter,
) -> Result<Option<Lattice>, Error> {
    let order = puzzle.order();
    let line_sum = blanks.len();
    let mut lattice = Lattice::new(blanks.len() + 1);
    if let Some(sum) = rules.sum
        && !lattice.impose(&[(line_sum, 1)], sum, meter)?
    {
        return Ok(None);
    }
    let mut is_possible = Ok(true);
    rules.all_groups(order, &mut |group| {
        // Each group says: n · its cells = its length · the line sum.
        let mut terms = vec![(line_sum, -(group.len() as i64))];
        let mut known = 0;
        for &at in group {
            if let Some(clue) = puzzle.as_slice()[at] {
                known += i128::from(clue);
            } else if let Ok(blank) = blanks.binary_search(&at) {
                terms.push((blank, order as i64));
            }
        }
        is_possible = lattice.impose(&terms, -known * order as i128, meter);
        matches!(is_possible, Ok(true))
    });
    Ok(is_possible?.then_some(lattice))
}

pub(super) fn solve(puzzle: &Puzzle, rules: &Rules, meter: &mut Meter) -> Result<Outcome, Error> {
    let order = puzzle.order();
    let clues = puzzle.as_slice();
    rules.check(order)?;
    let count = clues.len() - puzzle.clue_count();
    check_limit("the number of blanks among arbitrary integers", count as u64, MAX_BLANKS)?;
    let distinct = rules.values == Values::Distinct;
    if distinct && let Some((value, first, at)) = repeat(clues)? {
        return Err(repeated_clue(order, first, at, value));
    }
    if !rules.admit(order) {
        return Ok(Outcome::Impossible);
    }
    let mut blanks = Vec::with_capacity(count);
    for (at, clue) in clues.iter().enumerate() {
        if clue.is_none() {
            blanks.push(at);
        }
    }
    let Some(lattice) = solve_sums(puzzle, &blanks, rules, meter)? else {
        return Ok(Outcome::Impossible);
    };

    // An unknown is forced just when no direction moves it.
    let mut is_free = vec![false; count + 1];
    for direction in &lattice.directions {
        for (unknown, _) in direction {
            is_free[*unknown] = true;
        }
    }
    let mut cells = memory::copied(clues)?;
    let mut free = Vec::new();
    for (blank, &at) in blanks.iter().enumerate() {
        if is_free[blank] {
            free.push((at / order, at % order));
        } else {
            let too_large = || Error::invalid("the clues force a cell of more than 128 bits");
            cells[at] = Some(narrow(lattice.solution[blank].to_i128().ok_or_else(too_large)?)?);
        }
    }
    if distinct && repeat(&cells)?.is_some() {
        return Ok(Outcome::Impossible);
    }
    if !free.is_empty() {
        return Ok(Outcome::TooFewClues { free });
    }
    let square =
        MagicSquare::try_from(Grid::from_fn(order, |r, c| cells[r * order + c].unwrap_or(0))?)?;
    Ok(if square.is_multimagic(rules.degree()) {
        Outcome::Solved(square)
    } else {
        Outcome::Impossible
    })
}

/// A value that two cells hold, and those cells.
fn repeat(cells: &[Option<i64>]) -> Result<Option<(i64, usize, usize)>, Error> {
    let mut filled = memory::with_capacity(cells.len() as u64)?;
    for (at, cell) in cells.iter().enumerate() {
        if let Some(value) = *cell {
            filled.push((value, at));
        }
    }
    filled.sort_unstable();
    for index in 1..filled.len() {
        let (value, first) = filled[index - 1];
        let (next, second) = filled[index];
        if value == next {
            return Ok(Some((value, first, second)));
        }
    }
    Ok(None)
}
