//! Which blank to fill next, and with what.

use rand::RngExt;

use super::Tree;
use super::bits::Bits;

/// 1/k, scaled, for a group with k blanks: filling a group is what prunes the tree.
const URGENCY: [u64; 32] = {
    let (mut table, mut k) = ([0; 32], 1);
    while k < 32 {
        table[k] = 5040 / k as u64;
        k += 1;
    }
    table
};

pub(super) enum Next<const W: usize> {
    DeadEnd,
    Solved,
    Try(usize, Bits<W>),
}

impl<const W: usize> Tree<W> {
    /// Looks at the node that was just entered, and adds the work done to `cost`.
    #[inline(always)]
    pub(super) fn branch(&mut self, cost: &mut u64) -> Next<W> {
        let depth = self.stack.len();
        if let Some(anchor) = self.anchor.map(|line| &self.groups[line]) {
            if let Some(&blank) = anchor.blanks.get(depth) {
                return Next::Try(blank, self.stock.choices());
            }
            if depth == anchor.blanks.len() && !self.set_targets(anchor.sum) {
                return Next::DeadEnd;
            }
        }
        let stage = self.plan.as_ref().and_then(|plan| plan.get(depth));
        if let Some((blank, formula)) = stage.and_then(|s| Some((s.blank, s.formula.as_ref()?))) {
            let value = formula.value(&self.filled);
            return Next::Try(blank, self.stock.between(value, value));
        }
        let planned = stage.map(|stage| stage.blank);

        let open = self.places.len() - depth;
        *cost += ((self.groups.len() + open) * W.isqrt() * (1 + 8 * self.powers.len())) as u64;
        if !self.narrow_groups(open) || !self.narrow_blanks() {
            return Next::DeadEnd;
        }
        match planned {
            Some(blank) => Next::Try(blank, self.domains[blank]),
            None => self.tightest(),
        }
    }

    /// Works out the values that each group can take. Gives false at a dead end.
    #[inline(always)]
    fn narrow_groups(&mut self, open: usize) -> bool {
        self.stock.tally(open.min(self.order));
        for (group, mask) in self.groups.iter().zip(&mut self.masks) {
            let rest = group.target - group.sum;
            if group.open == 0 {
                if rest != 0 {
                    return false;
                }
                continue;
            }
            *mask = self.stock.fitting(group.open, rest);
            if mask.is_empty() {
                return false;
            }
        }
        let rest = |line: usize| {
            (self.groups[line].open, self.groups[line].target - self.groups[line].sum)
        };
        self.powers.iter().all(|sums| sums.narrow(&self.stock, rest, &mut self.masks))
    }

    /// Works out the values that each blank can take. Gives false at a dead end.
    #[inline(always)]
    fn narrow_blanks(&mut self) -> bool {
        for blank in self.open.iter() {
            let masks = self.groups_of[blank].iter().map(|&group| self.masks[group]);
            self.domains[blank] = masks.fold(!Bits::EMPTY, |domain, mask| domain & mask);
        }
        self.rising.iter().all(|&(low, high)| {
            let (blank, allowed) = match (self.open.contains(low), self.open.contains(high)) {
                (false, false) => return self.filled[low] <= self.filled[high],
                (true, true) => return true,
                (true, false) => (low, self.stock.between(0, self.filled[high])),
                (false, true) => (high, self.stock.between(self.filled[low], i64::MAX - 1)),
            };
            self.domains[blank] = self.domains[blank] & allowed;
            true
        })
    }

    /// The blank with the fewest choices for the urgency of its groups.
    #[inline(always)]
    fn tightest(&self) -> Next<W> {
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        let (mut best, mut least) = (None, (1, 0));
        for blank in self.open.iter() {
            let domain = self.domains[blank];
            if domain.is_empty() {
                return Next::DeadEnd;
            }
            (once, twice) = (once | domain, twice | (once & domain));
            let groups = self.groups_of[blank].iter();
            let urgency: u64 = groups.map(|&group| URGENCY[self.groups[group].open.min(31)]).sum();
            let choices = domain.len() as u64;
            if choices * least.1 < least.0 * urgency {
                (best, least) = (Some(blank), (choices, urgency));
            }
        }
        let Some(best) = best else { return Next::Solved };
        if self.uses_all_values {
            if once != self.stock.choices() {
                return Next::DeadEnd;
            }
            // A value with one place left has to go there.
            if let Some(index) = (once & !twice).iter().next()
                && let Some(blank) = self.open.iter().find(|&b| self.domains[b].contains(index))
            {
                return Next::Try(blank, Bits::only(index));
            }
        }
        Next::Try(best, self.domains[best])
    }

    /// The next value to try.
    #[inline]
    pub(super) fn pick(&mut self, blank: usize, untried: Bits<W>) -> Option<usize> {
        let guided = |&value| (self.stock.between(value, value) & untried).iter().next();
        if let Some(index) = self.guide.get(blank).and_then(guided) {
            return Some(index);
        }
        match &mut self.rng {
            Some(rng) if untried.len() > 1 => {
                untried.iter().nth(rng.random_range(0..untried.len()))
            }
            _ => untried.iter().next(),
        }
    }
}
