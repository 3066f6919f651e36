//! Finding one completion, with engines that take turns.
//!
//! Steering is quickest when clues are few. Short randomised tree searches do well in between. One
//! tree search that is never restarted proves, in the end, that there is nothing to find.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::budget::Meter;
use super::model::Model;
use super::tree::{self, Orientation, Search, Step};
use crate::construction::{LazySquare, constructions};
use crate::error::Error;
use crate::grid::Symmetry;
use crate::memory;
use crate::square::MagicSquare;
use crate::steer::{Steering, seeded};

/// The steps of one turn.
const TURN: u64 = 50_000;

/// The round in which a completion is also looked for among the constructions. Until then the
/// seed has its chance to find a less regular square.
const ROUND_OF_CONSTRUCTIONS: u64 = 100;

/// The short searches together get this many turns in each round.
const SHORT_TURNS: u64 = 2;

/// The shortest of them has this many steps for each pair of blanks, enough to reach a leaf.
const STEPS_PER_PAIR: u64 = 4;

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
    let mut steering = steering(model)?;
    let mut trees = match tree::new(model, Orientation::Any, meter) {
        Ok(mut complete) => {
            let short = complete.duplicate();
            complete.restart(&mut rng);
            Some(Trees { short, complete })
        }
        Err(Error::LimitExceeded { .. }) if steering.is_some() => None,
        Err(limit @ Error::LimitExceeded { .. }) => {
            return match goal.among_constructions(meter)? {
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
                && let Some(square) = goal.accept(&steering.values()?)?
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

/// The local search, if the puzzle is one that it takes.
fn steering(model: &Model) -> Result<Option<Steering>, Error> {
    let Some(sum) = model.line_sum else { return Ok(None) };
    if !model.is_plain() || !model.uses_all_values() {
        return Ok(None);
    }
    let mut cells = memory::copied(&model.cells)?;
    let mut placed = 0;
    for (at, cell) in cells.iter_mut().enumerate() {
        if !model.is_clue[at] {
            *cell = model.values[placed];
            placed += 1;
        }
    }
    let targets = alloc::vec![sum; 2 * model.order + 2];
    Ok(Some(Steering::with_values(model.order, cells, memory::copied(&model.is_clue)?, targets)?))
}

impl Goal<'_> {
    /// The square with these reduced cells, unless it is the known one.
    fn accept(&self, cells: &[i64]) -> Result<Option<MagicSquare<i64>>, Error> {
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
                    if let Some(square) = self.accept(&tree.board().cells())? {
                        return Ok(Turn::Found(square));
                    }
                }
                Step::Exhausted => return Ok(Turn::Exhausted),
                Step::Paused => return Ok(Turn::Undecided),
            }
        }
    }

    /// A square from one of the closed forms that happens to fit.
    fn among_constructions(&self, meter: &mut Meter) -> Result<Option<MagicSquare<i64>>, Error> {
        let model = self.model;
        if !model.is_normal {
            return Ok(None);
        }
        let n = model.order;
        let mut cells: Vec<i64> = memory::with_capacity(model.cells.len() as u64)?;
        for method in constructions() {
            let Ok(lazy) = method.lazy(n) else { continue };
            for &symmetry in &Symmetry::ALL {
                if !keeps_clues(model, &lazy, symmetry, meter)? {
                    continue;
                }
                cells.clear();
                for row in 0..n {
                    meter.spend(n as u64)?;
                    for column in 0..n {
                        cells.push(reduced_cell(&lazy, symmetry, row, column));
                    }
                }
                let Some(square) = self.accept(&cells)? else { continue };
                if model.rules.required.iter().all(|&property| square.has(property)) {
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
        meter.spend(n as u64)?;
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
