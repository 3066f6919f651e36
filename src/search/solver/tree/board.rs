//! The blanks of a puzzle, their groups, and what has been filled in so far.

use alloc::vec;
use alloc::vec::Vec;

use rand::RngExt;

use super::group::Group;
use super::plan::{self, Formula, Stage};
use super::powers::PowerSums;
use super::symmetry;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::{Rng, seeded};
use crate::search::solver::model::Model;
use crate::verify::property::patterns::share;

/// Planning takes cubic time, so larger puzzles go without.
const MAX_PLANNED: usize = 256;

/// A tree is divided at no greater depth than this, as every part repeats the work above it.
const MAX_DIVIDING_DEPTH: usize = 8;

/// 1/k for a group with k blanks, scaled by 7!: filling a group is what prunes the tree.
const URGENCY: [u64; 32] = {
    let mut table = [0; 32];
    let mut k = 1;
    while k < table.len() {
        table[k] = 5040 / k as u64;
        k += 1;
    }
    table
};

/// Which of the eight images of a square are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search::solver) enum Orientation {
    Any,
    /// Those that start as a Frénicle form does. The puzzle has no clues.
    Frenicle,
}

/// What is known of a node before any values are looked at.
pub(super) enum Lead {
    DeadEnd,
    /// This blank helps to settle the line sum, so it may take any value.
    Anchor(usize),
    /// The equations leave this blank one value.
    Forced(usize, i64),
    /// The plan has this blank next.
    Planned(usize),
    /// Any blank may come next.
    Open,
}

/// The state of a search, apart from its bit sets. Blanks are numbered in reading order.
#[derive(Clone)]
pub(in crate::search::solver) struct Board {
    pub(super) order: usize,
    /// The place of each blank among the cells.
    places: Vec<usize>,
    /// The lines come first.
    pub(super) groups: Vec<Group>,
    pub(super) groups_of: Vec<Vec<usize>>,
    pub(super) powers: Vec<PowerSums>,
    /// Pairs of blanks of which the first is not the greater.
    pub(super) rising: Vec<(usize, usize)>,
    /// With an unknown line sum, the line that is filled first to settle it.
    anchor: Option<usize>,
    /// Empty if there is no plan.
    plan: Vec<Stage>,
    pub(super) uses_all_values: bool,
    is_contradictory: bool,

    /// The latest value of each blank.
    pub(super) filled: Vec<i64>,
    /// The value to try first in each blank, if any.
    pub(super) guide: Vec<i64>,
    rng: Option<Rng>,
    /// Of the nodes at one depth, every `parts`-th is searched, the next after `wait` others.
    parts: u64,
    wait: u64,
}

impl Board {
    pub(super) fn new(
        model: &Model,
        orientation: Orientation,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let order = model.order;
        let count = model.blank_count;
        let mut board = Self {
            order,
            places: Vec::with_capacity(count),
            groups: Vec::new(),
            groups_of: vec![Vec::new(); count],
            powers: Vec::new(),
            rising: Vec::new(),
            anchor: None,
            plan: Vec::new(),
            uses_all_values: model.uses_all_values(),
            is_contradictory: false,
            filled: vec![0; count],
            guide: Vec::new(),
            rng: None,
            parts: 1,
            wait: 0,
        };
        for at in 0..order * order {
            if !model.is_clue[at] {
                board.places.push(at);
            }
        }
        model.rules.all_groups(order, meter, &mut |cells, _| {
            board.add_group(model, cells);
            Ok(true)
        })?;
        match model.line_sum {
            Some(sum) => board.is_contradictory = !board.set_targets(sum),
            None => board.anchor = Some(board.fullest_line()),
        }
        // The lines alone imply much at order 4, such as the sum of the corners, and little above.
        if (order == 4 || !model.rules.patterns().is_empty()) && count <= MAX_PLANNED {
            let first = board.anchor.map_or(&[][..], |line| &board.groups[line].blanks);
            match plan::plan(model, &board.groups, first, meter)? {
                Some(plan) => board.plan = plan,
                None => board.is_contradictory = true,
            }
        }
        for power in 2..model.rules.degree() + 1 {
            board.powers.push(PowerSums::new(model, power, meter)?);
        }
        if orientation == Orientation::Frenicle && order > 1 {
            // The first corner is the least, and its neighbour in the row is the lesser.
            board.rising = vec![(0, order - 1), (0, count - order), (0, count - 1), (1, order)];
        }
        Ok(board)
    }

    /// In place of the Frénicle forms, keeps to fewer squares if the sums have more symmetries than
    /// the usual eight. Gives the squares that each solution then stands for.
    ///
    /// The puzzle has no clues, and its values are distinct.
    pub fn use_more_symmetries(
        &mut self,
        model: &Model,
        meter: &mut Meter,
    ) -> Result<Option<symmetry::Orbits>, Error> {
        // The plan knows nothing of powers, which a symmetry of the sums need not keep.
        if self.plan.is_empty() || !self.powers.is_empty() {
            return Ok(None);
        }
        let reduction = symmetry::reduce(self.order, &self.plan, meter)?;
        if reduction.orbits.weight <= 8 {
            return Ok(None);
        }
        self.rising = reduction.rising;
        // A first cell that is below all others holds the least value.
        let first = &mut self.plan[0];
        let above_first = self.rising.iter().filter(|pair| pair.0 == first.blank).count();
        if self.uses_all_values && first.formula.is_none() && above_first + 1 == self.places.len() {
            first.formula = Some(Formula::constant(model.values[0]));
        }
        Ok(Some(reduction.orbits))
    }

    fn add_group(&mut self, model: &Model, cells: &[usize]) {
        let (sum, open) = model.filled(cells);
        // The model has checked the full groups. Full lines stay, for their power sums.
        if open == 0 && self.groups.len() >= self.line_count() {
            return;
        }
        let mut blanks = Vec::with_capacity(open);
        for at in cells {
            if !model.is_clue[*at]
                && let Ok(blank) = self.places.binary_search(at)
            {
                blanks.push(blank);
                self.groups_of[blank].push(self.groups.len());
            }
        }
        self.groups.push(Group { len: cells.len(), blanks, open, sum, target: 0 });
    }

    pub(super) fn line_count(&self) -> usize {
        2 * self.order + 2
    }

    fn fullest_line(&self) -> usize {
        let mut fullest = 0;
        for line in 1..self.line_count() {
            if self.groups[line].open < self.groups[fullest].open {
                fullest = line;
            }
        }
        fullest
    }

    /// Gives false if some group's share of the line sum is not an integer.
    fn set_targets(&mut self, line_sum: i64) -> bool {
        for group in &mut self.groups {
            let Some(share) = share(line_sum.into(), group.len, self.order) else { return false };
            group.target = share as i64;
        }
        true
    }

    /// Adds the solution just found to the reduced clues.
    pub fn complete(&self, mut cells: Vec<i64>) -> Vec<i64> {
        for (blank, &at) in self.places.iter().enumerate() {
            cells[at] = self.filled[blank];
        }
        cells
    }

    /// Tries the values of a known solution first, so that the search starts where there are some.
    pub fn follow(&mut self, cells: &[i64]) {
        self.guide.clear();
        for &at in &self.places {
            self.guide.push(cells[at]);
        }
    }

    /// Keeps to one of several disjoint parts of the tree, which together hold all solutions.
    pub fn keep_to(&mut self, part: u64, parts: u64) {
        self.wait = part;
        self.parts = parts;
    }

    /// How many blanks the equations leave free: by the plan, or else roughly.
    pub fn freedom(&self) -> usize {
        if self.plan.is_empty() {
            return self.blank_count().saturating_sub(2 * self.order);
        }
        let mut free = 0;
        for stage in &self.plan {
            free += usize::from(stage.formula.is_none());
        }
        free
    }

    pub(super) fn has_plan(&self) -> bool {
        !self.plan.is_empty()
    }

    pub(super) fn blank_count(&self) -> usize {
        self.places.len()
    }

    /// Whether there is anything to search. A puzzle without blanks belongs to the first part.
    pub(super) fn has_root(&self) -> bool {
        !self.is_contradictory && (self.blank_count() > 0 || self.wait == 0)
    }

    /// Whether the node just entered belongs to this part of a divided tree.
    #[inline]
    pub(super) fn claims(&mut self, depth: usize) -> bool {
        if self.parts == 1 || depth != (self.blank_count() / 3).clamp(1, MAX_DIVIDING_DEPTH) {
            return true;
        }
        let is_ours = self.wait == 0;
        self.wait = if is_ours { self.parts - 1 } else { self.wait - 1 };
        is_ours
    }

    /// Puts a value in a blank, or with `sign` −1 takes it out.
    #[inline]
    pub(super) fn account(&mut self, blank: usize, value: i64, sign: i64) {
        self.filled[blank] = value;
        for &index in &self.groups_of[blank] {
            let group = &mut self.groups[index];
            group.sum += sign * value;
            group.open = group.open.wrapping_add_signed(-sign as isize);
            for sums in &mut self.powers {
                sums.add(index, value, sign.into());
            }
        }
    }

    /// What the anchor and the plan say of the node with `depth` blanks filled.
    #[inline]
    pub(super) fn lead(&mut self, depth: usize) -> Lead {
        if let Some(line) = self.anchor {
            let anchor = &self.groups[line];
            if let Some(&blank) = anchor.blanks.get(depth) {
                return Lead::Anchor(blank);
            }
            if depth == anchor.blanks.len() && !self.set_targets(anchor.sum) {
                return Lead::DeadEnd;
            }
        }
        let Some(stage) = self.plan.get(depth) else { return Lead::Open };
        match &stage.formula {
            Some(formula) => Lead::Forced(stage.blank, formula.value(&self.filled)),
            None => Lead::Planned(stage.blank),
        }
    }

    /// How near to full the groups of a blank are.
    #[inline]
    pub(super) fn urgency(&self, blank: usize) -> u64 {
        let mut urgency = 0;
        for &group in &self.groups_of[blank] {
            urgency += URGENCY[self.groups[group].open.min(URGENCY.len() - 1)];
        }
        urgency
    }

    /// From now on, values are tried in a random order.
    pub(super) fn reseed(&mut self, rng: &mut Rng) {
        self.rng = Some(seeded(rng.random()));
    }

    #[inline]
    pub(super) fn is_random(&self) -> bool {
        self.rng.is_some()
    }

    /// Which of `count` values to try next.
    #[inline]
    pub(super) fn draw(&mut self, count: usize) -> usize {
        match &mut self.rng {
            Some(rng) if count > 1 => rng.random_range(0..count),
            _ => 0,
        }
    }
}
