//! Finding one completion, with several engines that take turns.
//!
//! No single engine is best for all puzzles:
//!
//! - *Steering*, a local search, is the fastest when there are few clues. It cannot prove that there is
//!   no solution.
//! - Short tree searches in a random order do well with a medium number of clues. An early wrong choice
//!   can cost a tree search a very long time, and restarting limits that loss.
//! - One tree search is never restarted. If there is no solution, it eventually proves that.
//!
//! Each engine gets a fixed number of steps in each round. So the total time is roughly a small
//! multiple of the time that the best engine would need alone. Turns are measured in steps and not in
//! time, so the result does not depend on the machine.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::model::{MAX_VALUES, Model, metered_copy};
use super::tree::{self, Orientation, Search, Step};
use crate::construction::{LazySquare, constructions};
use crate::error::Error;
use crate::grid::Symmetry;
use crate::search::budget::{Limited, Meter};
use crate::search::seed::seeded;
use crate::search::steer::Steering;
use crate::square::MagicSquare;
use crate::support::memory;

/// The number of steps in one turn.
const TURN: u64 = 50_000;

/// The round in which the solver also checks whether one of the standard constructions fits the clues.
/// This comes late, so that the random searches first have a chance to find a less regular square.
const ROUND_OF_CONSTRUCTIONS: u64 = 100;

/// The short searches together get this many turns in each round.
const SHORT_TURNS: u64 = 2;

/// The shortest run gets this many steps times the square of the number of blanks, which is enough to
/// reach a leaf of the tree.
const STEPS_PER_PAIR: u64 = 4;

/// The cost in steps of computing one cell of a construction.
const STEPS_PER_LAZY_CELL: u64 = 2;

/// If a pool is too large to search, parts of it with these sizes are tried.
const PART_SIZES: [usize; 3] = [MAX_VALUES / 16, MAX_VALUES / 4, MAX_VALUES];
/// The most steps that the search of one such part may take.
const STEPS_PER_PART: u64 = 1 << 25;

/// The result of one turn of a tree search.
enum Turn {
    Found(MagicSquare<i64>),
    /// The whole tree has been searched, which proves that there is nothing to find.
    Exhausted,
    Undecided,
}

struct Trees {
    /// Restarted again and again.
    short: Box<dyn Search>,
    /// Never restarted.
    complete: Box<dyn Search>,
}

/// What the search looks for: a completion of `model` that differs from `other_than`.
struct Goal<'a> {
    model: &'a Model,
    other_than: Option<&'a MagicSquare<i64>>,
}

/// Finds a completion that differs from `other_than`. Returns `None` if it proves that there is none.
pub(super) fn find(
    model: &Model,
    other_than: Option<&MagicSquare<i64>>,
    seed: u64,
    meter: &mut Meter,
) -> Result<Option<MagicSquare<i64>>, Error> {
    let goal = Goal { model, other_than };
    let mut rng = seeded(seed);
    let mut steering = steering(model, meter)?;
    let mut trees = match tree::new(model, Orientation::Any, meter) {
        Ok(mut complete) => {
            let short = complete.duplicate();
            complete.restart(&mut rng);
            Some(Trees { short, complete })
        }
        // The puzzle is too large for a tree, so steering runs alone.
        Err(Error::LimitExceeded { .. }) if steering.is_some() => None,
        // Neither engine can handle the puzzle. Try a method that may find a square but proves nothing.
        Err(limit @ Error::LimitExceeded { .. }) => {
            let found = if model.has_too_many_spares() {
                goal.among_fewer_values(seed, meter)?
            } else {
                goal.among_constructions(meter)?
            };
            return match found {
                Some(square) => Ok(Some(square)),
                None => Err(limit),
            };
        }
        Err(error) => return Err(error),
    };

    // Each engine runs until its total reaches its allowance for all the rounds so far. So an engine
    // that takes too many steps in one round gets fewer in the next ones.
    let shortest_run = TURN.max(STEPS_PER_PAIR * (model.blank_count as u64).pow(2));
    let mut steered_steps = 0;
    let mut short_steps = 0;
    let mut restarts = 0;
    for round in 1.. {
        while let Some(steering) = &mut steering
            && steered_steps < round * TURN
        {
            let before = meter.spent();
            if steering.attempt(&mut rng, &mut |steps| meter.spend(steps))?.is_some()
                && let Some(square) =
                    goal.accept(steering.values(&mut |steps| meter.spend(steps))?, meter)?
            {
                return Ok(Some(square));
            }
            steered_steps += meter.spent() - before;
        }
        if round == ROUND_OF_CONSTRUCTIONS
            && let Some(square) = goal.among_constructions(meter)?
        {
            return Ok(Some(square));
        }
        let Some(trees) = &mut trees else { continue };
        let mut turn = goal.in_tree(&mut *trees.complete, TURN, meter)?;
        while matches!(turn, Turn::Undecided) && short_steps < SHORT_TURNS * round * TURN {
            restarts += 1;
            let steps = luby(restarts) * shortest_run;
            short_steps += steps;
            trees.short.restart(&mut rng);
            turn = goal.in_tree(&mut *trees.short, steps, meter)?;
        }
        match turn {
            Turn::Found(square) => return Ok(Some(square)),
            Turn::Exhausted => return Ok(None),
            Turn::Undecided => {}
        }
    }
    Err(Error::GaveUp)
}

/// Returns whether `known` is the only completion.
///
/// This is meant for puzzles where that is likely. All the steps therefore go to the complete tree
/// search, which is the engine that can prove it.
pub(super) fn is_only(
    model: &Model,
    known: &MagicSquare<i64>,
    seed: u64,
    meter: &mut Meter,
) -> Result<bool, Error> {
    if model.values.len() > MAX_VALUES {
        return Ok(find(model, Some(known), seed, meter)?.is_none());
    }
    let goal = Goal { model, other_than: Some(known) };
    let mut tree = tree::new(model, Orientation::Any, meter)?;
    Ok(matches!(goal.in_tree(&mut *tree, u64::MAX, meter)?, Turn::Exhausted))
}

/// Sets up the local search. Returns `None` unless the line sum is known, every value must be used, and
/// no further property is required.
fn steering(model: &Model, meter: &mut Meter) -> Result<Option<Steering>, Error> {
    let Some(sum) = model.line_sum else { return Ok(None) };
    if !model.is_plain() || !model.uses_all_values() {
        return Ok(None);
    }
    let n = model.order;
    let mut cells = memory::with_capacity(model.cells.len() as u64)?;
    let mut placed = 0;
    for row in 0..n {
        meter.set_up(n)?;
        for at in row * n..(row + 1) * n {
            if model.is_clue[at] {
                cells.push(model.cells[at]);
            } else {
                cells.push(model.values[placed]);
                placed += 1;
            }
        }
    }
    let targets = alloc::vec![sum; 2 * n + 2];
    let is_clue = memory::copied(&model.is_clue)?;
    let spend = &mut |steps| meter.set_up(steps as usize);
    Ok(Some(Steering::with_values(n, cells, is_clue, targets, spend)?))
}

impl Goal<'_> {
    /// Builds the square with these reduced cells. Returns `None` if it is the one that is already
    /// known.
    fn accept(
        &self,
        cells: Vec<i64>,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        meter.spend(cells.len() as u64)?;
        let square = self.model.square(cells)?;
        Ok(if self.other_than == Some(&square) { None } else { Some(square) })
    }

    /// Continues a tree search for about `steps` steps, or until it has an answer.
    fn in_tree(
        &self,
        tree: &mut dyn Search,
        mut steps: u64,
        meter: &mut Meter,
    ) -> Result<Turn, Error> {
        loop {
            match tree.advance(&mut steps, &mut |steps| meter.spend(steps))? {
                Step::Found => {
                    let cells = tree.board().complete(metered_copy(&self.model.cells, meter)?);
                    if let Some(square) = self.accept(cells, meter)? {
                        return Ok(Turn::Found(square));
                    }
                }
                Step::Exhausted => return Ok(Turn::Exhausted),
                Step::Paused => return Ok(Turn::Undecided),
            }
        }
    }

    /// Searches parts of a pool that is too large to search as a whole. Here `None` does not prove that
    /// there is no solution.
    fn among_fewer_values(
        &self,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        for size in PART_SIZES {
            // The search is easy only if there are many more values than blanks.
            if size < 2 * self.model.blank_count {
                continue;
            }
            let part = self.model.with_fewer_values(size, meter)?;
            let search = |meter: &mut Meter| find(&part, self.other_than, seed, meter);
            if let Limited::Finished(Some(square)) = meter.at_most(STEPS_PER_PART, search)? {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// Looks for a standard construction that, in some orientation, happens to fit the clues and the
    /// rules.
    fn among_constructions(&self, meter: &mut Meter) -> Result<Option<MagicSquare<i64>>, Error> {
        let model = self.model;
        if !model.is_normal {
            return Ok(None);
        }
        let n = model.order;
        for method in constructions() {
            let Ok(lazy) = method.lazy(n) else { continue };
            for &symmetry in &Symmetry::ALL {
                if !keeps_clues(model, &lazy, symmetry, meter)? {
                    continue;
                }
                let mut cells = memory::with_capacity(model.cells.len() as u64)?;
                for row in 0..n {
                    meter.spend(STEPS_PER_LAZY_CELL * n as u64)?;
                    for column in 0..n {
                        cells.push(reduced_cell(&lazy, symmetry, row, column));
                    }
                }
                let Some(square) = self.accept(cells, meter)? else { continue };
                let mut has_all = true;
                for &property in &model.rules.required {
                    meter.spend(model.cells.len() as u64)?;
                    has_all = has_all && square.has(property);
                }
                if has_all {
                    return Ok(Some(square));
                }
                // The other orientations have the same properties.
                break;
            }
        }
        Ok(None)
    }
}

/// Returns whether a rotation or reflection of a normal square agrees with the clues.
fn keeps_clues(
    model: &Model,
    lazy: &LazySquare,
    symmetry: Symmetry,
    meter: &mut Meter,
) -> Result<bool, Error> {
    let n = model.order;
    for row in 0..n {
        meter.spend(STEPS_PER_LAZY_CELL * n as u64)?;
        for column in 0..n {
            let at = row * n + column;
            if model.is_clue[at] && model.cells[at] != reduced_cell(lazy, symmetry, row, column) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Returns one cell of a rotation or reflection of a normal square, as a reduced value (the value minus
/// 1).
fn reduced_cell(lazy: &LazySquare, symmetry: Symmetry, row: usize, column: usize) -> i64 {
    let (row, column) = symmetry.source(lazy.order(), row, column);
    lazy.get(row, column).map_or(0, |value| value as i64 - 1)
}

/// Returns a term of Luby's sequence 1, 1, 2, 1, 1, 2, 4, …, counting from 1.
///
/// The best length for a run between two restarts is not known in advance. This sequence spends about
/// the same total time on each power of 2, so it is never much slower than the best fixed length.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
