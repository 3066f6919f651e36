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

/// The largest number of blanks for which a plan is made. Planning takes cubic time.
const MAX_PLANNED: usize = 256;

/// The largest depth at which a tree is divided into parts. Every part repeats the work above that
/// depth.
const MAX_DIVIDING_DEPTH: usize = 8;

/// The urgency of a group with k unfilled blanks: 1/k, multiplied by 7! to make it an integer. The
/// search prefers groups that are nearly full, because they rule out the most values.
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
    /// Only the images that start like a Frénicle form: the top left corner is the smallest corner, and
    /// the cell to its right is not larger than the cell below it. The puzzle must have no clues.
    Frenicle,
}

/// What the anchor line and the plan say about a node, before any candidates are computed.
pub(super) enum Lead {
    DeadEnd,
    /// This blank is on the line that determines the line sum, so it may take any value.
    Anchor(usize),
    /// The equations allow only this value for this blank.
    Forced(usize, i64),
    /// This blank is the next one in the plan.
    Planned(usize),
    /// Any blank may come next.
    Open,
}

/// The state of a search, apart from its bit sets. Blanks are numbered in reading order.
#[derive(Clone)]
pub(in crate::search::solver) struct Board {
    pub(super) order: usize,
    /// The cell index of each blank.
    places: Vec<usize>,
    /// All the groups, starting with the lines.
    pub(super) groups: Vec<Group>,
    /// For each blank, the indices of the groups that contain it.
    pub(super) groups_of: Vec<Vec<usize>>,
    pub(super) powers: Vec<PowerSums>,
    /// Pairs of blanks `(a, b)` where the value of `a` must not be larger than that of `b`. These
    /// conditions skip solutions that are symmetric to others.
    pub(super) ordered_pairs: Vec<(usize, usize)>,
    /// If the line sum is not known, this line is filled first, and its sum becomes the line sum.
    anchor: Option<usize>,
    /// The order in which to fill the blanks. It is empty if there is no plan.
    plan: Vec<Stage>,
    pub(super) uses_all_values: bool,
    is_contradictory: bool,

    /// The latest value of each blank.
    pub(super) filled: Vec<i64>,
    /// The value to try first in each blank, if any.
    pub(super) guide: Vec<i64>,
    rng: Option<Rng>,
    /// To divide the tree, the nodes at one depth are assigned to `parts` searches in turn.
    parts: u64,
    /// How many nodes at that depth this search skips before the next one that is its own.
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
            ordered_pairs: Vec::new(),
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
        // A plan helps if the equations imply much more together than one at a time. That is true with
        // required properties, and at order 4, where the lines fix the sum of the corners, for example.
        // At higher orders, the lines alone imply little.
        let plan_helps = order == 4 || !model.rules.patterns().is_empty();
        if plan_helps && count <= MAX_PLANNED {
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
            // The top left corner is the smallest corner, and the cell to its right is not larger than
            // the cell below it.
            board.ordered_pairs =
                vec![(0, order - 1), (0, count - order), (0, count - 1), (1, order)];
        }
        Ok(board)
    }

    /// If the sums have more symmetries than the usual eight, replaces the Frénicle conditions by
    /// stronger ones, which leave fewer squares to search. Returns the symmetries that lead from each
    /// solution to all the squares that it represents, or `None` if nothing was changed.
    ///
    /// The puzzle must have no clues, and its values must be distinct.
    pub fn use_more_symmetries(
        &mut self,
        model: &Model,
        meter: &mut Meter,
    ) -> Result<Option<symmetry::Orbits>, Error> {
        // The symmetries are tested against the plan, which covers only the linear equations. They
        // might not preserve the sums of powers.
        if self.plan.is_empty() || !self.powers.is_empty() {
            return Ok(None);
        }
        let reduction = symmetry::reduce(self.order, &self.plan, meter)?;
        if reduction.orbits.weight <= 8 {
            return Ok(None);
        }
        self.ordered_pairs = reduction.ordered_pairs;
        // If the first cell must be smaller than all the others and every value is used, that cell
        // holds the smallest value.
        let first = &mut self.plan[0];
        let above_first = self.ordered_pairs.iter().filter(|pair| pair.0 == first.blank).count();
        if self.uses_all_values && first.formula.is_none() && above_first + 1 == self.places.len() {
            first.formula = Some(Formula::constant(model.values[0]));
        }
        Ok(Some(reduction.orbits))
    }

    fn add_group(&mut self, model: &Model, cells: &[usize]) {
        let (sum, open) = model.filled(cells);
        // A group without blanks can be left out, because the model has already checked its sum. Lines
        // are always kept, because their sums of powers still need to be checked.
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

    /// Sets the target of each group to its share of the line sum. Returns `false` if a share is not an
    /// integer.
    fn set_targets(&mut self, line_sum: i64) -> bool {
        for group in &mut self.groups {
            let Some(share) = share(line_sum.into(), group.len, self.order) else { return false };
            group.target = share as i64;
        }
        true
    }

    /// Takes the reduced clues, and fills in their blanks with the solution that was just found.
    pub fn complete(&self, mut cells: Vec<i64>) -> Vec<i64> {
        for (blank, &at) in self.places.iter().enumerate() {
            cells[at] = self.filled[blank];
        }
        cells
    }

    /// Makes the search try the values of a known solution first, so that it starts in a part of the
    /// tree that has solutions.
    pub fn follow(&mut self, cells: &[i64]) {
        self.guide.clear();
        for &at in &self.places {
            self.guide.push(cells[at]);
        }
    }

    /// Restricts the search to one of `parts` disjoint parts of the tree. Together, the parts contain
    /// all solutions.
    pub fn restrict_to_part(&mut self, part: u64, parts: u64) {
        self.wait = part;
        self.parts = parts;
    }

    /// Returns how many blanks the equations leave free. Without a plan, this is only an estimate.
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

    /// Returns whether there is anything to search. If a puzzle has no blanks, only the first part of a
    /// divided tree reports its solution.
    pub(super) fn has_root(&self) -> bool {
        !self.is_contradictory && (self.blank_count() > 0 || self.wait == 0)
    }

    /// Returns whether the node that was just entered belongs to this part of a divided tree. This must
    /// be called once for each node, because it counts them.
    #[inline]
    pub(super) fn is_in_own_part(&mut self, depth: usize) -> bool {
        if self.parts == 1 || depth != (self.blank_count() / 3).clamp(1, MAX_DIVIDING_DEPTH) {
            return true;
        }
        let is_ours = self.wait == 0;
        self.wait = if is_ours { self.parts - 1 } else { self.wait - 1 };
        is_ours
    }

    /// Adds the value of a blank to the sums of its groups if `sign` is 1, or subtracts it if `sign` is
    /// −1.
    #[inline]
    pub(super) fn update_sums(&mut self, blank: usize, value: i64, sign: i64) {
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

    /// Returns what the anchor line and the plan say about the node at which `depth` blanks are filled.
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

    /// Returns a score that is higher when the groups of a blank are closer to being full.
    #[inline]
    pub(super) fn urgency(&self, blank: usize) -> u64 {
        let mut urgency = 0;
        for &group in &self.groups_of[blank] {
            urgency += URGENCY[self.groups[group].open.min(URGENCY.len() - 1)];
        }
        urgency
    }

    /// Makes the search try values in a random order from now on.
    pub(super) fn reseed(&mut self, rng: &mut Rng) {
        self.rng = Some(seeded(rng.random()));
    }

    #[inline]
    pub(super) fn is_random(&self) -> bool {
        self.rng.is_some()
    }

    /// Returns which of `count` values to try next.
    #[inline]
    pub(super) fn draw(&mut self, count: usize) -> usize {
        match &mut self.rng {
            Some(rng) if count > 1 => rng.random_range(0..count),
            _ => 0,
        }
    }
}
