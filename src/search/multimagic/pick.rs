//! Picks one option from each of some groups, so that their sums add up to a target.
//!
//! If one random pick in N hits the target, the *odds* are N, and meeting in the middle takes about √N
//! steps. When there are far more picks than needed, N can be reduced first:
//!
//! 1. Change one group at a time, greedily, until the total is near the target.
//! 2. Keep a *shortlist* for each group, with only the options that differ least from the picked one.
//! 3. Meet in the middle over the shortlists.
//!
//! The totals of the shortlists lie in a small range around the target, so a much larger fraction of
//! them hit it exactly.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use rand::RngExt;

use super::meet::{Index, Totals};
use super::sums::{Moments, Spread, Sums};
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::seed::Rng;

/// Up to this many picks, all options are kept.
const FEW_PICKS: f64 = (1 << 26) as f64;

/// The shortlists allow at least this many picks, because the estimate of the odds is poor with fewer.
const MIN_PICKS: f64 = (1 << 20) as f64;

/// The shortlists stop growing at this many picks, which limits the time of one attempt.
const MAX_PICKS: f64 = (1_u64 << 48) as f64;

/// The shortlists grow until this many picks are expected to hit a target at the mean of their totals.
const EXPECTED_HITS: f64 = 8.0;

/// The largest number of totals in the table, which limits the memory.
const LARGEST_TABLE: f64 = (1 << 22) as f64;

/// A target with more [`Spread::remoteness`] than this is not worth the attempt.
const TOO_REMOTE: f64 = 3.0;

#[derive(Default)]
struct Group {
    options: Vec<Sums>,
    /// The option that is picked for now.
    picked: usize,
    /// The options that meeting in the middle may use.
    shortlist: Vec<usize>,
    /// The moments of the options in the shortlist, relative to the picked option.
    moments: Moments,
}

impl Group {
    fn change(&self, option: usize) -> Sums {
        self.options[option] - self.options[self.picked]
    }

    fn admit(&mut self, option: usize) {
        self.shortlist.push(option);
        self.moments.include(self.change(option));
    }
}

/// Some of the groups, and all totals of their shortlists.
#[derive(Default)]
struct Part {
    groups: Vec<usize>,
    totals: Totals,
}

/// Solves one problem at a time, and reuses its buffers for the next.
#[derive(Default)]
pub(super) struct Picker {
    /// The factor that scales the second sum, so that it can be compared with the first.
    second_scale: f64,
    groups: Vec<Group>,
    /// The table, and the two parts whose totals are added to probe it.
    parts: [Part; 3],
    index: Index,
    keys: Vec<u64>,
    ranking: Vec<Reverse<(u32, u16, u16)>>,
}

impl Picker {
    /// Creates a picker for options whose second sums are typically `scale` times as large as their
    /// first.
    pub fn new(scale: f64) -> Self {
        Self { second_scale: 1.0 / scale, ..Self::default() }
    }

    /// Starts a problem with this many groups, each of which must then be offered an option.
    pub fn start(&mut self, groups: usize) {
        self.groups.resize_with(groups, Group::default);
        for group in &mut self.groups {
            group.options.clear();
        }
    }

    #[inline]
    pub fn offer(&mut self, group: usize, option: Sums) {
        self.groups[group].options.push(option);
    }

    /// After a successful attempt, returns the index of the group's option, in the order of the offers.
    pub fn picked(&self, group: usize) -> usize {
        self.groups[group].picked
    }

    /// Makes one random attempt, and returns whether it hit the target.
    pub fn attempt(
        &mut self,
        target: Sums,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let mut picks = 1.0;
        let mut options = 0;
        let mut gap = target;
        for group in &mut self.groups {
            group.picked = rng.random_range(0..group.options.len());
            group.shortlist.clear();
            group.moments = Moments::default();
            gap = gap - group.options[group.picked];
            picks *= group.options.len() as f64;
            options += group.options.len() as u64;
        }
        meter.spend(4 * options + 16 * self.groups.len() as u64)?;
        let spread = if picks <= FEW_PICKS {
            self.shortlist_all()
        } else {
            while let Some(change) = self.descend(gap) {
                meter.spend(options)?;
                gap = gap - change;
            }
            self.shortlist_closest()
        };
        if spread.remoteness(gap) > TOO_REMOTE {
            return Ok(false);
        }
        self.divide(spread.odds_squared())?;
        self.meet(gap.key(), meter)
    }

    /// The squared length of the two sums as a vector, with the second sum scaled.
    #[inline]
    fn size(&self, sums: Sums) -> f64 {
        let (x, y) = (sums.first as f64, sums.second as f64 * self.second_scale);
        x * x + y * y
    }

    /// Changes the pick of one group, in the way that reduces the gap to the target most. Returns the
    /// change in the total, or `None` if no change reduces the gap.
    fn descend(&mut self, gap: Sums) -> Option<Sums> {
        let mut smallest = self.size(gap);
        let mut best = None;
        for (g, group) in self.groups.iter().enumerate() {
            let wanted = gap + group.options[group.picked];
            for (option, &sums) in group.options.iter().enumerate() {
                let size = self.size(wanted - sums);
                if size < smallest {
                    smallest = size;
                    best = Some((g, option));
                }
            }
        }
        let (g, option) = best?;
        let change = self.groups[g].change(option);
        self.groups[g].picked = option;
        Some(change)
    }

    /// Puts every option on the shortlists. Each list starts at the random pick, so that the first hit
    /// is a random one.
    fn shortlist_all(&mut self) -> Spread {
        let mut spread = Spread::POINT;
        for group in &mut self.groups {
            for option in (group.picked..group.options.len()).chain(0..group.picked) {
                group.admit(option);
            }
            spread.add(group.moments.spread(), 1.0);
        }
        spread
    }

    /// Adds the options to the shortlists, smallest change first, until a hit is likely.
    fn shortlist_closest(&mut self) -> Spread {
        let mut ranking = mem::take(&mut self.ranking);
        ranking.clear();
        for (g, group) in self.groups.iter().enumerate() {
            for option in 0..group.options.len() {
                if option != group.picked {
                    // Positive floats sort in the same order as their bit patterns.
                    let size = (self.size(group.change(option)) as f32).to_bits();
                    ranking.push(Reverse((size, g as u16, option as u16)));
                }
            }
        }
        for group in &mut self.groups {
            group.admit(group.picked);
        }
        let mut ranking = BinaryHeap::from(ranking);
        let mut spread = Spread::POINT;
        let mut picks = 1.0;
        while let Some(Reverse((_, g, option))) = ranking.pop() {
            let group = &mut self.groups[usize::from(g)];
            picks += picks / group.shortlist.len() as f64;
            spread.add(group.moments.spread(), -1.0);
            group.admit(option.into());
            spread.add(group.moments.spread(), 1.0);
            let odds_allowed = picks / EXPECTED_HITS;
            let is_likely = odds_allowed * odds_allowed >= spread.odds_squared();
            if (is_likely && picks >= MIN_PICKS) || picks >= MAX_PICKS {
                break;
            }
        }
        self.ranking = ranking.into_vec();
        spread
    }

    /// Divides the groups among the three parts.
    ///
    /// Probing stops at the first hit. So the best size for the table is about the square root of the
    /// odds, or of the number of picks if that is smaller.
    fn divide(&mut self, odds_squared: f64) -> Result<(), Error> {
        let picks: f64 = self.groups.iter().map(|group| group.shortlist.len() as f64).product();
        let work_squared = odds_squared.min(picks * picks);
        for part in &mut self.parts {
            part.groups.clear();
            part.totals.reset();
        }
        let [table, inner, outer] = &mut self.parts;
        for (g, group) in self.groups.iter().enumerate() {
            if group.shortlist.len() == 1 {
                continue;
            }
            let size = table.totals.keys.len() as f64 * group.shortlist.len() as f64;
            let work = size * size / 2.0;
            let part = if size <= LARGEST_TABLE && work * work <= work_squared {
                &mut *table
            } else if inner.totals.keys.len() <= 16 * outer.totals.keys.len() {
                &mut *inner
            } else {
                &mut *outer
            };
            self.keys.clear();
            self.keys.extend(group.shortlist.iter().map(|&option| group.change(option).key()));
            part.totals.extend(&self.keys)?;
            part.groups.push(g);
        }
        Ok(())
    }

    fn meet(&mut self, gap: u64, meter: &mut Meter) -> Result<bool, Error> {
        let Some(places) = self.probe(gap, meter)? else { return Ok(false) };
        for (part, mut place) in self.parts.iter().zip(places) {
            for &g in &part.groups {
                let group = &mut self.groups[g];
                group.picked = group.shortlist[place % group.shortlist.len()];
                place /= group.shortlist.len();
            }
        }
        Ok(true)
    }

    /// Returns the indices of three totals, one from each part, that add up to the gap.
    fn probe(&mut self, gap: u64, meter: &mut Meter) -> Result<Option<[usize; 3]>, Error> {
        let [table, inner, outer] = self.parts.each_ref().map(|part| &part.totals.keys[..]);
        self.index.rebuild(table, meter)?;
        for (k, &outer_key) in outer.iter().enumerate() {
            meter.spend(inner.len() as u64)?;
            let rest = gap.wrapping_sub(outer_key);
            for (j, &inner_key) in inner.iter().enumerate() {
                if let Some(i) = self.index.find(table, rest.wrapping_sub(inner_key)) {
                    return Ok(Some([i, j, k]));
                }
            }
        }
        Ok(None)
    }
}
