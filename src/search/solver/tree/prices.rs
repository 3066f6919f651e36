//! What the work at a node costs, in steps that take much the same time in every puzzle.

use super::board::Board;

/// The steps that every node costs, with the narrowest bit sets.
const STEPS_PER_NODE: usize = 4;

/// A step works out this many terms of a formula. It has about one for each free blank.
const TERMS_PER_STEP: usize = 4;

/// Checking one power takes about this many times as long as checking the sums.
const POWER_COST: usize = 8;

/// Small prices are kept in this fraction of a step.
const PARTS: usize = 8;

/// The steps for trying one value against a power sum.
const STEPS_PER_POWER: usize = 2;

/// What was tried at one node.
#[derive(Default)]
pub(super) struct Tried {
    /// Pairs of values, for the groups with two blanks.
    pub pairs: usize,
    /// Values against the power sum of a line.
    pub powers: usize,
}

/// The prices in one tree.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    /// What every node costs.
    pub node: u64,
    groups: usize,
    /// The parts of a step for a look at one group or blank, and for one pair.
    look: usize,
    pair: usize,
}

impl Prices {
    /// The prices with bit sets of `width` words, as measured.
    pub fn new(board: &Board, width: usize, is_bisected: bool) -> Self {
        let mut look = match width {
            1 => 8,
            2 => 11,
            3..=4 => 16,
            _ => 44,
        };
        // Finding a value by bisection takes longer than by a table.
        if is_bisected {
            look += look / 2;
        }
        let mut node = STEPS_PER_NODE * look / PARTS;
        if board.has_plan() {
            // Most nodes then only work out a formula, and add to the groups of their blank.
            node += board.freedom() / TERMS_PER_STEP + board.groups_of[0].len();
        }
        Self {
            node: node as u64,
            groups: board.groups.len(),
            look: look * (1 + POWER_COST * board.powers.len()),
            pair: (width.isqrt() + 1) * if is_bisected { 4 } else { 2 },
        }
    }

    /// The cost of working out what `open` blanks can take. The price of a look covers a few tries,
    /// so these count only where they are the greater part.
    #[inline]
    pub fn of_narrowing(&self, open: usize, tried: &Tried) -> u64 {
        let looks = (self.groups + open) * self.look / PARTS;
        let tries = tried.pairs * self.pair / PARTS + tried.powers * STEPS_PER_POWER;
        looks.max(looks * 3 / 4 + tries) as u64
    }
}
