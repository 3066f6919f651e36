//! Finding one completion, with engines that take turns.
//!
//! Steering is quickest when clues are few. Short randomised tree searches do well in between. One
//! tree search that is never restarted proves, in the end, that there is nothing to find.

use alloc::vec::Vec;

use super::budget::Meter;
use super::model::Model;
use super::tree::{self, Order, Step};
use crate::construction::constructions;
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

pub(super) fn find(
    model: &Model,
    other_than: Option<&MagicSquare<i64>>,
    seed: u64,
    meter: &mut Meter,
) -> Result<Option<MagicSquare<i64>>, Error> {
    let accept = |cells: &[i64]| {
        model.square(cells).map(|square| Some(square).filter(|found| Some(found) != other_than))
    };
    let mut rng = seeded(seed);
    let mut steering = steering(model)?;
    let mut trees = match tree::new(model, Order::Any, meter) {
        Ok(tree) => Some((tree.duplicate(), tree)),
        Err(Error::LimitExceeded { .. }) if steering.is_some() => None,
        Err(limit @ Error::LimitExceeded { .. }) => {
            return constructed(model, accept, meter)?.ok_or(limit).map(Some);
        }
        Err(error) => return Err(error),
    };
    if let Some((_, complete)) = &mut trees {
        complete.restart(&mut rng);
    }

    // Each engine runs until it has had its share, so one long turn is made up for later.
    let (mut steered, mut restarted, mut restarts) = (0, 0, 0);
    for round in 1.. {
        while let Some(steering) = steering.as_mut().filter(|_| steered < round * TURN) {
            let before = meter.spent();
            let cells = steering.attempt(&mut rng, &mut |steps| meter.spend(steps))?;
            if let Some(Some(square)) = cells.map(accept).transpose()? {
                return Ok(Some(square));
            }
            steered += meter.spent() - before;
        }
        if round == ROUND_OF_CONSTRUCTIONS
            && let Some(square) = constructed(model, accept, meter)?
        {
            return Ok(Some(square));
        }
        let Some((short, complete)) = &mut trees else { continue };
        let mut run = |tree: &mut dyn tree::Search, mut steps| loop {
            match tree.advance(&mut steps, &mut |steps| meter.spend(steps))? {
                Step::Found => match accept(&tree.cells())? {
                    None => {}
                    square => return Ok::<_, Error>(Some(square)),
                },
                Step::Exhausted => return Ok(Some(None)),
                Step::Paused => return Ok(None),
            }
        };
        if let Some(answer) = run(&mut **complete, TURN)? {
            return Ok(answer);
        }
        while restarted < 2 * round * TURN {
            restarts += 1;
            let steps = luby(restarts) * TURN.max(4 * (model.blank_count as u64).pow(2));
            restarted += steps;
            short.restart(&mut rng);
            if let Some(answer) = run(&mut **short, steps)? {
                return Ok(answer);
            }
        }
    }
    Err(Error::GaveUp)
}

/// The local search, if the puzzle is one that it takes.
fn steering(model: &Model) -> Result<Option<Steering<i64>>, Error> {
    let Some(sum) = model.line_sum.filter(|_| model.is_plain() && model.uses_all_values()) else {
        return Ok(None);
    };
    let mut cells = memory::copied(&model.cells)?;
    let blanks = cells.iter_mut().zip(&model.is_clue).filter(|&(_, &is_clue)| !is_clue);
    blanks.zip(&model.values).for_each(|((cell, _), &value)| *cell = value);
    let targets = alloc::vec![sum; 2 * model.order + 2];
    Ok(Some(Steering::new(model.order, cells, memory::copied(&model.is_clue)?, targets)?))
}

/// A square from one of the closed forms that happens to fit.
fn constructed(
    model: &Model,
    accept: impl Fn(&[i64]) -> Result<Option<MagicSquare<i64>>, Error>,
    meter: &mut Meter,
) -> Result<Option<MagicSquare<i64>>, Error> {
    let n = model.order;
    let mut cells: Vec<i64> = memory::with_capacity(model.cells.len() as u64)?;
    for lazy in constructions().iter().filter(|_| model.is_normal).flat_map(|m| m.lazy(n)) {
        'images: for symmetry in Symmetry::ALL {
            let cell = |row, column| {
                let (row, column) = symmetry.source(n, row, column);
                lazy.get(row, column).map_or(0, |value| value as i64 - 1)
            };
            for (row, is_clue) in model.is_clue.chunks_exact(n).enumerate() {
                meter.spend(n as u64)?;
                if (0..n).any(|c| is_clue[c] && model.cells[row * n + c] != cell(row, c)) {
                    continue 'images;
                }
            }
            cells.clear();
            for row in 0..n {
                meter.spend(n as u64)?;
                cells.extend((0..n).map(|column| cell(row, column)));
            }
            match accept(&cells)? {
                Some(square) if model.rules.required.iter().all(|&p| square.has(p)) => {
                    return Ok(Some(square));
                }
                // The other orientations have the same properties.
                Some(_) => break,
                None => {}
            }
        }
    }
    Ok(None)
}

/// 1, 1, 2, 1, 1, 2, 4, …: run lengths that are never much worse than the best fixed length.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
