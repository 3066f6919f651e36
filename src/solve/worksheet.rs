//! Puzzles over arbitrary integers, by linear algebra.
//!
//! The integer solutions of the equations so far are one solution plus any integer combination of
//! some directions. Each new equation is met by Euclid's algorithm on the directions, until only one
//! of them affects it. That one is then spent, so fractions never arise.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Outcome;
use super::budget::Meter;
use super::rules::{Rules, repeated_clue};
use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::memory;
use crate::order::narrow;
use crate::puzzle::Puzzle;
use crate::square::MagicSquare;
use crate::verify::Values;

const MAX_BLANKS: u64 = 1 << 16;

/// The unknowns with a factor other than zero.
type Sparse = BTreeMap<usize, BigInt>;

struct Lattice {
    solution: Vec<BigInt>,
    directions: Vec<Sparse>,
}

impl Lattice {
    fn new(unknowns: usize) -> Self {
        let directions = (0..unknowns).map(|unknown| [(unknown, 1.into())].into()).collect();
        Self { solution: vec![BigInt::ZERO; unknowns], directions }
    }

    /// Keeps the solutions for which the terms add up to `wanted`. Gives false if none is left.
    fn impose(
        &mut self,
        terms: &BTreeMap<usize, i64>,
        wanted: i128,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        meter.spend(self.directions.iter().map(|direction| 4 * direction.len() as u64).sum())?;
        let effect = |direction: &Sparse| -> BigInt {
            direction.iter().filter_map(|(unknown, x)| Some(x * terms.get(unknown)?)).sum()
        };
        let effects = self.directions.iter().map(effect).enumerate();
        let mut active: Vec<_> = effects.filter(|(_, effect)| !effect.is_zero()).collect();
        while active.len() > 1 {
            active.sort_by_key(|(index, effect)| (effect.abs(), self.directions[*index].len()));
            let (pivot, least) = (self.directions[active[0].0].clone(), active[0].1.clone());
            meter.spend((16 * active.len() * pivot.len()) as u64)?;
            for (index, effect) in &mut active[1..] {
                let (times, direction) = (&*effect / &least, &mut self.directions[*index]);
                *effect -= &times * &least;
                for (&unknown, x) in &pivot {
                    *direction.entry(unknown).or_default() -= &times * x;
                }
                direction.retain(|_, x| !x.is_zero());
            }
            active.retain(|(_, effect)| !effect.is_zero());
        }

        let so_far: BigInt =
            terms.iter().map(|(&unknown, &factor)| &self.solution[unknown] * factor).sum();
        let gap = wanted - so_far;
        let Some((index, effect)) = active.pop() else { return Ok(gap.is_zero()) };
        let times = &gap / &effect;
        for (unknown, x) in self.directions.swap_remove(index) {
            self.solution[unknown] += &times * x;
        }
        Ok(times * effect == gap)
    }
}

pub(super) fn solve(puzzle: &Puzzle, rules: &Rules, meter: &mut Meter) -> Result<Outcome, Error> {
    let (order, clues) = (puzzle.order(), puzzle.as_slice());
    rules.check(order)?;
    let count = clues.len() - puzzle.clue_count();
    check_limit("the number of blanks among arbitrary integers", count as u64, MAX_BLANKS)?;
    let distinct = rules.values == Values::Distinct;
    if distinct && let Some((value, first, at)) = repeat(clues)? {
        return Err(repeated_clue(order, first, at, value));
    }
    let blanks: Vec<usize> = (0..clues.len()).filter(|&at| clues[at].is_none()).collect();

    // The last unknown is the line sum, and each group says: n · its cells = its length · that sum.
    let mut lattice = Lattice::new(count + 1);
    let mut possible = Ok(rules.admit(order));
    if let (Some(sum), Ok(true)) = (rules.sum, &possible) {
        possible = lattice.impose(&[(count, 1)].into(), sum, meter);
    }
    rules.all_groups(order, |group| {
        if possible == Ok(true) {
            let known: i128 = group.iter().flat_map(|&at| clues[at]).map(i128::from).sum();
            let unknowns = group.iter().flat_map(|at| blanks.binary_search(at));
            let terms =
                unknowns.map(|blank| (blank, order as i64)).chain([(count, -(group.len() as i64))]);
            possible = lattice.impose(&terms.collect(), -known * order as i128, meter);
        }
        possible == Ok(true)
    });
    if !possible? {
        return Ok(Outcome::Impossible);
    }

    let mut is_free = vec![false; count + 1];
    lattice.directions.iter().flat_map(Sparse::keys).for_each(|&unknown| is_free[unknown] = true);
    let (mut cells, mut free) = (memory::copied(clues)?, Vec::new());
    for ((&at, value), is_free) in blanks.iter().zip(&lattice.solution).zip(is_free) {
        if is_free {
            free.push((at / order, at % order));
        } else {
            let too_large = || Error::invalid("the clues force a cell of more than 128 bits");
            cells[at] = Some(narrow(value.to_i128().ok_or_else(too_large)?)?);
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
    filled.extend(cells.iter().enumerate().filter_map(|(at, &cell)| Some((cell?, at))));
    filled.sort_unstable();
    let pair = filled.windows(2).find(|pair| pair[0].0 == pair[1].0);
    Ok(pair.map(|pair| (pair[0].0, pair[0].1, pair[1].1)))
}
