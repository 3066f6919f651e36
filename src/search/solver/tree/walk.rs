//! The main loop of the tree search, which decides which blank to fill next and which values to try.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::bits::Bits;
use super::board::{Board, Lead};
use super::powers::Target;
use super::prices::{Prices, Tried};
use super::search::{Search, Step};
use super::stock::Stock;
use crate::error::Error;
use crate::search::budget::Spend;
use crate::search::seed::Rng;

/// A blank that is being tried, and the values that have not been tried in it yet.
#[derive(Clone, Copy)]
struct Frame<const W: usize> {
    blank: usize,
    untried: Bits<W>,
    /// The index in the stock of the value that the blank holds now.
    placed: Option<usize>,
}

/// What to do at a node.
enum Next<const W: usize> {
    DeadEnd,
    Solved,
    Try(usize, Bits<W>),
}

/// A search among at most 64 · `W` values.
#[derive(Clone)]
pub(super) struct Tree<const W: usize> {
    board: Board,
    stock: Stock<W>,
    prices: Prices,
    /// The unfilled blanks.
    open: Bits<W>,
    stack: Vec<Frame<W>>,
    has_started: bool,

    /// A buffer for the values that each group can take at the current node.
    masks: Vec<Bits<W>>,
    /// A buffer for the values that each blank can take at the current node.
    domains: Vec<Bits<W>>,
}

impl<const W: usize> Tree<W> {
    pub fn boxed(board: Board, values: &[i64]) -> Box<dyn Search> {
        let stock = Stock::new(values, board.order);
        Box::new(Self {
            prices: Prices::new(&board, W, stock.is_bisected()),
            stock,
            open: Bits::below(board.blank_count()),
            stack: Vec::new(),
            has_started: false,
            masks: vec![Bits::EMPTY; board.groups.len()],
            domains: vec![Bits::EMPTY; board.blank_count()],
            board,
        })
    }

    /// Pops the top frame from the stack, empties its blank, and returns the frame.
    #[inline]
    fn retract(&mut self) -> Option<Frame<W>> {
        let frame = self.stack.pop()?;
        if let Some(copy) = frame.placed {
            self.stock.unused.toggle(copy);
            self.open.toggle(frame.blank);
            self.board.update_sums(frame.blank, self.stock.values[copy], -1);
        }
        Some(frame)
    }

    /// Puts a value in the blank of a frame, and pushes the frame back on the stack.
    #[inline]
    fn place(&mut self, mut frame: Frame<W>, index: usize) {
        frame.untried.toggle(index);
        frame.placed = Some(self.stock.take(index));
        self.stack.push(frame);
        self.open.toggle(frame.blank);
        self.board.update_sums(frame.blank, self.stock.values[index], 1);
    }

    /// Returns the index of the next value to try in a blank, or `None` if all have been tried.
    #[inline]
    fn pick(&mut self, blank: usize, untried: Bits<W>) -> Option<usize> {
        if let Some(&value) = self.board.guide.get(blank)
            && let Some(index) = (self.stock.between(value, value) & untried).iter().next()
        {
            return Some(index);
        }
        if self.board.is_random() {
            untried.nth(self.board.draw(untried.len()))
        } else {
            untried.iter().next()
        }
    }

    /// Decides what to do at the node that was just entered, and adds the cost of that work to `cost`.
    #[inline]
    fn branch(&mut self, cost: &mut u64) -> Next<W> {
        let depth = self.stack.len();
        let planned = match self.board.lead(depth) {
            Lead::DeadEnd => return Next::DeadEnd,
            Lead::Anchor(blank) => return Next::Try(blank, self.stock.choices()),
            Lead::Forced(blank, value) => {
                return Next::Try(blank, self.stock.between(value, value));
            }
            Lead::Planned(blank) => Some(blank),
            Lead::Open => None,
        };

        let open = self.board.blank_count() - depth;
        let mut tried = Tried::default();
        let is_alive = self.narrow_groups(open, &mut tried)
            && self.narrow_by_powers(&mut tried)
            && self.narrow_blanks();
        *cost += self.prices.of_narrowing(open, &tried);
        if !is_alive {
            return Next::DeadEnd;
        }
        match planned {
            Some(blank) => Next::Try(blank, self.domains[blank]),
            None => self.most_constrained_blank(),
        }
    }

    /// Computes the values that each group can take. Returns `false` at a dead end.
    #[inline]
    fn narrow_groups(&mut self, open: usize, tried: &mut Tried) -> bool {
        self.stock.update_extremes(open.min(self.board.order));
        let groups = self.board.groups.as_slice();
        let masks = &mut self.masks[..groups.len()];
        for index in 0..groups.len() {
            let group = &groups[index];
            if group.open > 0 {
                masks[index] = self.stock.fitting(group.open, group.shortfall(), &mut tried.pairs);
                if masks[index].is_empty() {
                    return false;
                }
            } else if group.shortfall() != 0 {
                return false;
            }
        }
        true
    }

    /// Removes the values with which a line could no longer reach its power sums. Returns `false` at a
    /// dead end.
    #[inline]
    fn narrow_by_powers(&mut self, tried: &mut Tried) -> bool {
        for sums in &self.board.powers {
            let target = match sums.target(&self.board.groups) {
                Target::Known(target) => target,
                Target::Unknown => continue,
                Target::Impossible => return false,
            };
            let largest = self.stock.largest();
            for line in 0..self.board.line_count() {
                let group = &self.board.groups[line];
                let wanted = target - sums.of(line);
                if group.open == 0 {
                    if wanted != 0 {
                        return false;
                    }
                    continue;
                }
                let mut kept = Bits::EMPTY;
                for index in self.masks[line].iter() {
                    tried.powers += 1;
                    let value = self.stock.values[index];
                    kept = kept.with(index, sums.allows(group, wanted, value, largest));
                }
                if kept.is_empty() {
                    return false;
                }
                self.masks[line] = kept;
            }
        }
        true
    }

    /// Computes the values that each blank can take: those that all of its groups can take, and that
    /// satisfy the conditions on the order of cells. Returns `false` if two filled blanks break such a
    /// condition.
    #[inline]
    fn narrow_blanks(&mut self) -> bool {
        for blank in self.open.iter() {
            let mut domain = !Bits::EMPTY;
            for &group in &self.board.groups_of[blank] {
                domain = domain & self.masks[group];
            }
            self.domains[blank] = domain;
        }
        let filled = &self.board.filled;
        for &(low, high) in &self.board.ordered_pairs {
            let (blank, allowed) = match (self.open.contains(low), self.open.contains(high)) {
                (false, false) if filled[low] > filled[high] => return false,
                (false, false) | (true, true) => continue,
                (true, false) => (low, self.stock.between(0, filled[high])),
                (false, true) => (high, self.stock.between(filled[low], i64::MAX - 1)),
            };
            self.domains[blank] = self.domains[blank] & allowed;
        }
        true
    }

    /// Chooses the blank to fill next: the one with the smallest ratio of candidates to urgency.
    ///
    /// Few candidates mean few branches, and nearly full groups reveal a wrong choice early.
    #[inline]
    fn most_constrained_blank(&self) -> Next<W> {
        // The values that fit at least one blank, and those that fit at least two.
        let mut once = Bits::EMPTY;
        let mut twice = Bits::EMPTY;
        // Ratios are compared by cross-multiplying. The initial ratio 1/0 is larger than any other.
        let mut best = None;
        let mut best_choices = 1;
        let mut best_urgency = 0;
        for blank in self.open.iter() {
            let domain = self.domains[blank];
            if domain.is_empty() {
                return Next::DeadEnd;
            }
            twice = twice | (once & domain);
            once = once | domain;
            let urgency = self.board.urgency(blank);
            let choices = domain.len() as u64;
            if choices * best_urgency < best_choices * urgency {
                best = Some(blank);
                best_choices = choices;
                best_urgency = urgency;
            }
        }
        let Some(best) = best else { return Next::Solved };
        if self.board.uses_all_values {
            // Every value must be placed, so each must fit some blank.
            if once != self.stock.choices() {
                return Next::DeadEnd;
            }
            // If a value fits only one blank, it has to go there.
            if let Some(index) = (once & !twice).iter().next() {
                for blank in self.open.iter() {
                    if self.domains[blank].contains(index) {
                        return Next::Try(blank, Bits::only(index));
                    }
                }
            }
        }
        Next::Try(best, self.domains[best])
    }
}

impl<const W: usize> Search for Tree<W> {
    fn advance(&mut self, steps: &mut u64, spend: &mut Spend) -> Result<Step, Error> {
        while *steps > 0 {
            if self.has_started {
                let Some(frame) = self.retract() else { return Ok(Step::Exhausted) };
                let Some(index) = self.pick(frame.blank, frame.untried) else { continue };
                self.place(frame, index);
                if !self.board.is_in_own_part(self.stack.len()) {
                    continue;
                }
            } else {
                self.has_started = true;
                if !self.board.has_root() {
                    return Ok(Step::Exhausted);
                }
            }
            let mut cost = self.prices.node;
            let next = self.branch(&mut cost);
            *steps = steps.saturating_sub(cost);
            spend(cost)?;
            match next {
                Next::DeadEnd => {}
                Next::Solved => return Ok(Step::Found),
                Next::Try(blank, untried) => {
                    self.stack.push(Frame { blank, untried, placed: None })
                }
            }
        }
        Ok(Step::Paused)
    }

    fn restart(&mut self, rng: &mut Rng) {
        while self.retract().is_some() {}
        self.has_started = false;
        self.board.reseed(rng);
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    fn duplicate(&self) -> Box<dyn Search> {
        Box::new(self.clone())
    }
}
