//! The cost in steps of the work at a node. The prices are chosen so that a step takes about the same
//! time in every puzzle.

use super::board::Board;

/// The base cost in steps of every node, with the narrowest bit sets.
const STEPS_PER_NODE: usize = 4;

/// How many terms of a formula can be evaluated in one step. A formula has about one term for each free
/// blank.
const TERMS_PER_STEP: usize = 4;

/// Checking one power takes about this many times as long as checking the sums.
const POWER_COST: usize = 8;

/// Small prices are measured in parts of a step. One step has this many parts.
const PARTS: usize = 8;

/// The cost in steps of checking one value against a power sum.
const STEPS_PER_POWER: usize = 2;

/// Counts of the checks that were made at one node.
#[derive(Default)]
pub(super) struct Tried {
    /// The number of pairs of values that were tried for groups with two unfilled blanks.
    pub pairs: usize,
    /// The number of values that were checked against the power sum of a line.
    pub powers: usize,
}

/// The prices in one tree.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    /// The cost in steps of every node.
    pub node: u64,
    groups: usize,
    /// The cost of looking at one group or blank, in parts of a step.
    look: usize,
    /// The cost of trying one pair of values, in parts of a step.
    pair: usize,
}

impl Prices {
    /// Returns the prices for bit sets of `width` words. The numbers come from measurements.
    pub fn new(board: &Board, width: usize, is_bisected: bool) -> Self {
        let mut look = match width {
            1 => 8,
            2 => 11,
            3..=4 => 16,
            _ => 44,
        };
        // Finding a value by binary search takes longer than looking it up in a table.
        if is_bisected {
            look += look / 2;
        }
        let mut node = STEPS_PER_NODE * look / PARTS;
        if board.has_plan() {
            // With a plan, most nodes only evaluate a formula and update the groups of their blank.
            node += board.freedom() / TERMS_PER_STEP + board.groups_of[0].len();
        }
        Self {
            node: node as u64,
            groups: board.groups.len(),
            look: look * (1 + POWER_COST * board.powers.len()),
            pair: (width.isqrt() + 1) * if is_bisected { 4 } else { 2 },
        }
    }

    /// Returns the cost of computing the candidates for `open` blanks. The price of a look already
    /// includes a few tries, so tries add to the cost only if there are many of them.
    #[inline]
    pub fn of_narrowing(&self, open: usize, tried: &Tried) -> u64 {
        let looks = (self.groups + open) * self.look / PARTS;
        let tries = tried.pairs * self.pair / PARTS + tried.powers * STEPS_PER_POWER;
        looks.max(looks * 3 / 4 + tries) as u64
    }
}
