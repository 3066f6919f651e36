//! Exhaustive search: fill one blank at a time, and back up at a dead end.
//!
//! Nothing is kept of the candidates between nodes. Each node works out afresh which values each
//! group can still take, as bit sets, so backing up is only a subtraction. The stack is a vector,
//! so the search can pause, and its depth does not matter.

pub(super) mod bits;
mod branch;
mod plan;
mod powers;
mod stock;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use rand::{RngExt, SeedableRng};

use super::budget::Meter;
use super::model::{MAX_VALUES, Model};
use crate::error::{Error, check_limit};
use crate::steer::{Rng, Spend};
use bits::Bits;
use plan::Stage;
use powers::PowerSums;
use stock::Stock;

/// Planning takes cubic time, so larger puzzles go without.
const MAX_PLANNED: usize = 256;

/// Which of the eight images of a square are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Any,
    /// Those that start as a Frénicle form does. The puzzle has no clues.
    Frenicle,
}

pub(super) enum Step {
    Found,
    Exhausted,
    Paused,
}

/// A tree search, whatever the width of its bit sets.
pub(super) trait Search: Send + Sync {
    /// Goes on to the next solution, unless `steps` run out first.
    fn advance(&mut self, steps: &mut u64, spend: &mut Spend) -> Result<Step, Error>;

    /// The reduced cells of the solution just found.
    fn cells(&self) -> Vec<i64>;

    /// Starts again, trying the values in a new random order.
    fn restart(&mut self, rng: &mut Rng);

    /// Tries the values of a known solution first, so that the search starts where there are some.
    fn follow(&mut self, cells: &[i64]);

    /// Keeps to one of several disjoint parts of the tree, which together hold all solutions.
    #[cfg(feature = "rayon")]
    fn keep_to(&mut self, part: u64, parts: u64);

    /// How many blanks the equations leave free, if they were planned.
    fn freedom(&self) -> Option<usize>;

    fn duplicate(&self) -> Box<dyn Search>;
}

pub(super) fn new(
    model: &Model,
    order: Order,
    meter: &mut Meter,
) -> Result<Box<dyn Search>, Error> {
    let count = model.values.len();
    check_limit("the number of values for an exhaustive search", count as u64, MAX_VALUES as u64)?;
    Ok(match count {
        0..=64 => Box::new(Tree::<1>::new(model, order, meter)?),
        65..=128 => Box::new(Tree::<2>::new(model, order, meter)?),
        129..=256 => Box::new(Tree::<4>::new(model, order, meter)?),
        _ => Box::new(Tree::<{ MAX_VALUES / 64 }>::new(model, order, meter)?),
    })
}

/// Cells that have to add up to their share of the line sum. The lines come first.
#[derive(Clone)]
struct Group {
    len: usize,
    blanks: Vec<usize>,
    /// How many of the blanks are unfilled.
    open: usize,
    /// The sum of the clues and the filled blanks.
    sum: i64,
    target: i64,
}

/// A blank that is being tried, and the values that it has yet to take.
#[derive(Clone)]
struct Frame<const W: usize> {
    blank: usize,
    untried: Bits<W>,
    placed: Option<usize>,
}

#[derive(Clone)]
struct Tree<const W: usize> {
    order: usize,
    /// The reduced clues, and the place of each blank among them.
    clues: Vec<i64>,
    places: Vec<usize>,
    groups: Vec<Group>,
    groups_of: Vec<Vec<usize>>,
    powers: Vec<PowerSums>,
    /// Pairs of blanks of which the first is not the greater.
    rising: Vec<(usize, usize)>,
    /// With an unknown line sum, the line that is filled first to settle it.
    anchor: Option<usize>,
    plan: Option<Vec<Stage>>,
    uses_all_values: bool,
    contradictory: bool,

    stock: Stock<W>,
    open: Bits<W>,
    filled: Vec<i64>,
    stack: Vec<Frame<W>>,
    started: bool,
    rng: Option<Rng>,
    guide: Vec<i64>,
    /// Of the nodes at one depth, every `parts`-th is searched: the turns to wait, and `parts`.
    share: (u64, u64),

    /// Scratch: the values that each group, and each blank, can take.
    masks: Vec<Bits<W>>,
    domains: Vec<Bits<W>>,
}

impl<const W: usize> Tree<W> {
    fn new(model: &Model, wanted: Order, meter: &mut Meter) -> Result<Self, Error> {
        let (order, count) = (model.order, model.blank_count);
        let places: Vec<usize> = (0..order * order).filter(|&at| !model.is_clue[at]).collect();
        let (mut groups, mut groups_of) = (Vec::new(), vec![Vec::new(); count]);
        model.rules.all_groups(order, |cells| {
            let (sum, open) = model.filled(cells);
            // The model has checked the full groups. Full lines stay, for their power sums.
            if open > 0 || groups.len() < 2 * order + 2 {
                let blanks: Vec<_> = cells.iter().flat_map(|at| places.binary_search(at)).collect();
                blanks.iter().for_each(|&blank| groups_of[blank].push(groups.len()));
                groups.push(Group { len: cells.len(), blanks, open, sum, target: 0 });
            }
            true
        });
        let fullest = (0..2 * order + 2).min_by_key(|&line| groups[line].open);
        let anchor = fullest.filter(|_| model.line_sum.is_none());

        let (mut plan, mut contradictory) = (None, false);
        // The lines alone imply much at order 4, such as the sum of the corners, and little above.
        if (order == 4 || !model.rules.patterns().is_empty()) && count <= MAX_PLANNED {
            let first = anchor.map_or(&[][..], |line| &groups[line].blanks);
            plan = plan::plan((order, count), &groups, model.line_sum, first, meter)?;
            contradictory = plan.is_none();
        }
        let rising = match wanted {
            Order::Frenicle if order > 1 => {
                vec![(0, order - 1), (0, count - order), (0, count - 1), (1, order)]
            }
            _ => Vec::new(),
        };
        let mut tree = Self {
            order,
            clues: crate::memory::copied(&model.cells)?,
            places,
            masks: vec![Bits::EMPTY; groups.len()],
            groups,
            groups_of,
            powers: (2..=model.rules.degree())
                .map(|power| PowerSums::new(model, power))
                .collect::<Result<_, _>>()?,
            rising,
            anchor,
            plan,
            uses_all_values: model.uses_all_values(),
            contradictory,
            stock: Stock::new(&model.values, order),
            open: Bits::below(count),
            filled: vec![0; count],
            stack: Vec::with_capacity(count),
            started: false,
            rng: None,
            guide: Vec::new(),
            share: (0, 1),
            domains: vec![Bits::EMPTY; count],
        };
        tree.contradictory |= model.line_sum.is_some_and(|sum| !tree.set_targets(sum));
        Ok(tree)
    }

    /// Gives false if some group's share of the line sum is no integer.
    fn set_targets(&mut self, line_sum: i64) -> bool {
        self.groups.iter_mut().all(|group| {
            let share = crate::property::patterns::share(line_sum.into(), group.len, self.order);
            share.inspect(|&share| group.target = share as i64).is_some()
        })
    }

    /// Puts a value in a blank, or with `sign` −1 takes it out.
    #[inline]
    fn account(&mut self, blank: usize, value: i64, sign: i64) {
        self.open.toggle(blank);
        self.filled[blank] = value;
        for &index in &self.groups_of[blank] {
            let group = &mut self.groups[index];
            group.sum += sign * value;
            group.open = group.open.wrapping_add_signed(-sign as isize);
            self.powers.iter_mut().for_each(|sums| sums.add(index, value, sign.into()));
        }
    }

    /// Empties the blank on top of the stack, and gives the frame.
    #[inline]
    fn retract(&mut self) -> Option<Frame<W>> {
        let frame = self.stack.pop()?;
        if let Some(copy) = frame.placed {
            self.stock.unused.toggle(copy);
            self.account(frame.blank, self.stock.values[copy], -1);
        }
        Some(frame)
    }

    /// Whether the node just entered belongs to this part of a divided tree.
    fn is_ours(&mut self) -> bool {
        let (wait, parts) = &mut self.share;
        if *parts == 1 || self.stack.len() != (self.places.len() / 3).clamp(1, 8) {
            return true;
        }
        *wait = wait.checked_sub(1).unwrap_or(*parts - 1);
        *wait == *parts - 1
    }
}

impl<const W: usize> Search for Tree<W> {
    fn advance(&mut self, steps: &mut u64, spend: &mut Spend) -> Result<Step, Error> {
        while *steps > 0 {
            if core::mem::replace(&mut self.started, true) {
                let Some(Frame { blank, mut untried, .. }) = self.retract() else {
                    return Ok(Step::Exhausted);
                };
                let Some(index) = self.pick(blank, untried) else { continue };
                untried.toggle(index);
                let placed = Some(self.stock.take(index));
                self.stack.push(Frame { blank, untried, placed });
                self.account(blank, self.stock.values[index], 1);
                if !self.is_ours() {
                    continue;
                }
            } else if self.contradictory || (self.places.is_empty() && self.share.0 > 0) {
                return Ok(Step::Exhausted);
            }
            let mut cost = 4;
            let next = self.branch(&mut cost);
            *steps = steps.saturating_sub(cost);
            spend(cost)?;
            match next {
                branch::Next::DeadEnd => {}
                branch::Next::Solved => return Ok(Step::Found),
                branch::Next::Try(blank, untried) => {
                    self.stack.push(Frame { blank, untried, placed: None })
                }
            }
        }
        Ok(Step::Paused)
    }

    fn cells(&self) -> Vec<i64> {
        let mut cells = self.clues.clone();
        self.places.iter().zip(&self.filled).for_each(|(&at, &value)| cells[at] = value);
        cells
    }

    fn restart(&mut self, rng: &mut Rng) {
        while self.retract().is_some() {}
        self.started = false;
        self.rng = Some(Rng::seed_from_u64(rng.random()));
    }

    fn follow(&mut self, cells: &[i64]) {
        self.guide = self.places.iter().map(|&at| cells[at]).collect();
    }

    #[cfg(feature = "rayon")]
    fn keep_to(&mut self, part: u64, parts: u64) {
        self.share = (part, parts);
    }

    fn freedom(&self) -> Option<usize> {
        Some(self.plan.as_ref()?.iter().filter(|stage| stage.formula.is_none()).count())
    }

    fn duplicate(&self) -> Box<dyn Search> {
        Box::new(self.clone())
    }
}
