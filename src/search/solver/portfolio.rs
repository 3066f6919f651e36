//! Finding one completion, with engines that take turns.
//!
//! Steering is quickest when clues are few. Short randomised tree searches do well in between. One
//! tree search that is never restarted proves, in the end, that there is nothing to find.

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

/// The steps of one turn.
const TURN: u64 = 50_000;

/// The round in which a completion is also looked for among the constructions. Until then the
/// seed has its chance to find a less regular square.
const ROUND_OF_CONSTRUCTIONS: u64 = 100;

/// The short searches together get this many turns in each round.
const SHORT_TURNS: u64 = 2;

/// The shortest of them has this many steps for each pair of blanks, enough to reach a leaf.
const STEPS_PER_PAIR: u64 = 4;

/// The steps that it costs to work out one cell of a construction.
const STEPS_PER_LAZY_CELL: u64 = 2;

/// The sizes of the parts of a large pool that are tried, and the steps that each may take.
const PART_SIZES: [usize; 3] = [MAX_VALUES / 16, MAX_VALUES / 4, MAX_VALUES];
const STEPS_PER_PART: u64 = 1 << 25;

/// What came of a tree's turn.
enum Turn {
    Found(MagicSquare<i64>),
    /// It is proved that there is nothing to find.
    Exhausted,
    Undecided,
}

struct Trees {
    /// Restarted again and again.
    short: Box<dyn Search>,
    /// Never restarted.
    complete: Box<dyn Search>,
}

/// What is looked for: a completion, but not a known one.
struct Goal<'a> {
    model: &'a Model,
    other_than: Option<&'a MagicSquare<i64>>,
}

/// Finds a completion other than a known one. Gives `None` if it is proved that there is none.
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
        Err(Error::LimitExceeded { .. }) if steering.is_some() => None,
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

    // Each engine runs until it has had its share, so one long turn is made up for later.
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

/// Whether a known completion is the only one.
///
/// This is for a puzzle where it is likely to be, so all the steps go to the one search that can
/// prove it.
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

/// The local search, if the puzzle is one that it takes.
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
    /// The square with these reduced cells, unless it is the known one.
    fn accept(
        &self,
        cells: Vec<i64>,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        meter.spend(cells.len() as u64)?;
        let square = self.model.square(cells)?;
        Ok(if self.other_than == Some(&square) { None } else { Some(square) })
    }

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

    /// A square from a part of a pool that is too large to search. Finding none proves nothing.
    fn among_fewer_values(
        &self,
        seed: u64,
        meter: &mut Meter,
    ) -> Result<Option<MagicSquare<i64>>, Error> {
        for size in PART_SIZES {
            // Values to spare keep the search easy.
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

    /// A square from one of the closed forms that happens to fit.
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

/// Whether an image of a normal square agrees with the clues.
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

/// One cell of an image of a normal square, less one.
fn reduced_cell(lazy: &LazySquare, symmetry: Symmetry, row: usize, column: usize) -> i64 {
    let (row, column) = symmetry.source(lazy.order(), row, column);
    lazy.get(row, column).map_or(0, |value| value as i64 - 1)
}

/// Luby's sequence 1, 1, 2, 1, 1, 2, 4, …: run lengths never much worse than the best fixed one.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
