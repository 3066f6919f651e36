//! An order of the blanks in which the equations force as many as possible, as early as possible.
//!
//! The groups of a required property imply far more than each shows alone: in a pandiagonal square
//! of order 5, eight cells force the rest. Elimination finds a formula for each forced cell. It
//! works modulo a prime above every value, where nothing overflows and no solution is lost.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::Group;
use crate::error::Error;
use crate::modular::{inverse, multiply};
use crate::solve::budget::Meter;

const PRIME: u64 = (1 << 61) - 1;

/// One blank in the order of filling.
#[derive(Clone)]
pub(super) struct Stage {
    pub blank: usize,
    /// How it follows from earlier blanks, if it does.
    pub formula: Option<Formula>,
}

#[derive(Clone)]
pub(super) struct Formula {
    constant: u64,
    terms: Vec<(usize, u64)>,
}

impl Formula {
    #[inline]
    pub fn value(&self, blanks: &[i64]) -> i64 {
        let terms =
            self.terms.iter().map(|&(blank, factor)| blanks[blank] as u128 * u128::from(factor));
        ((terms.sum::<u128>() + u128::from(self.constant)) % u128::from(PRIME)) as i64
    }
}

/// Each unknown as a linear form in parameters, with the constant last.
struct Tableau {
    forms: Vec<Vec<u64>>,
    /// The parameters that are neither eliminated nor tied to a blank.
    free: Vec<usize>,
}

impl Tableau {
    /// Changes one free parameter so that `form` becomes that parameter, or with `to_zero`, zero.
    fn pivot(&mut self, form: &[u64], to_zero: bool) -> Option<usize> {
        let parameter = self.free.remove(self.free.iter().position(|&p| form[p] != 0)?);
        let scale = inverse(form[parameter], PRIME);
        for other in self.forms.iter_mut().filter(|other| other[parameter] != 0) {
            let factor = multiply(other[parameter], scale, PRIME);
            add_multiple(other, form, PRIME - factor);
            other[parameter] = if to_zero { 0 } else { factor };
        }
        Some(parameter)
    }

    /// The free part of a form, scaled to start with 1. Forms that share it force each other.
    fn direction(&self, unknown: usize) -> Option<Vec<u64>> {
        let free = self.free.iter().map(|&parameter| self.forms[unknown][parameter]);
        let scale = inverse(free.clone().find(|&factor| factor != 0)?, PRIME);
        Some(free.map(|factor| multiply(factor, scale, PRIME)).collect())
    }
}

fn add_multiple(form: &mut [u64], other: &[u64], factor: u64) {
    for (x, &y) in form.iter_mut().zip(other).filter(|&(_, &y)| y != 0) {
        *x = (*x + multiply(y, factor, PRIME)) % PRIME;
    }
}

/// Orders the blanks, starting with `first`. Gives `None` if the equations contradict each other.
pub(super) fn plan(
    (order, blanks): (usize, usize),
    groups: &[Group],
    line_sum: Option<i64>,
    first: &[usize],
    meter: &mut Meter,
) -> Result<Option<Vec<Stage>>, Error> {
    // The unknowns are the blanks and then the line sum.
    let constant = blanks + 1;
    let unit = |at: usize| (0..=constant).map(|i| u64::from(i == at)).collect::<Vec<_>>();
    let mut tableau =
        Tableau { forms: (0..=blanks).map(unit).collect(), free: (0..=blanks).collect() };
    if let Some(sum) = line_sum {
        tableau.forms[blanks].fill(0);
        tableau.forms[blanks][constant] = sum as u64;
    }
    for group in groups {
        meter.spend((blanks * blanks) as u64)?;
        let mut equation = vec![0; constant + 1];
        equation[constant] = multiply(group.sum as u64, order as u64, PRIME);
        group
            .blanks
            .iter()
            .for_each(|&blank| add_multiple(&mut equation, &tableau.forms[blank], order as u64));
        add_multiple(&mut equation, &tableau.forms[blanks], PRIME - group.len as u64);
        if tableau.pivot(&equation, true).is_none() && equation[constant] != 0 {
            return Ok(None);
        }
    }

    let mut stages: Vec<Stage> = Vec::new();
    let mut tied: Vec<(usize, usize)> = Vec::new();
    let mut left: Vec<usize> = (0..blanks).collect();
    while !left.is_empty() {
        let forced = |&blank: &usize| tableau.free.iter().all(|&p| tableau.forms[blank][p] == 0);
        let blank =
            match first.get(stages.len()).copied().or_else(|| left.iter().copied().find(forced)) {
                Some(blank) => blank,
                None => {
                    meter.spend((left.len() * (blanks + 256)) as u64)?;
                    most_forcing(&tableau, groups, &left)
                }
            };
        left.retain(|&other| other != blank);
        let form = tableau.forms[blank].clone();
        let parameter = tableau.pivot(&form, false);
        let formula = parameter.is_none().then(|| {
            let terms = tied.iter().map(|&(blank, parameter)| (blank, form[parameter]));
            Formula { constant: form[constant], terms: terms.filter(|term| term.1 != 0).collect() }
        });
        tied.extend(parameter.map(|parameter| (blank, parameter)));
        stages.push(Stage { blank, formula });
    }
    Ok(Some(stages))
}

/// The blank that forces the most others, and on a tie the one whose groups are nearest to full.
fn most_forcing(tableau: &Tableau, groups: &[Group], left: &[usize]) -> usize {
    let directions: Vec<_> = left.iter().map(|&blank| tableau.direction(blank)).collect();
    let mut alike = BTreeMap::new();
    directions.iter().for_each(|direction| *alike.entry(direction).or_insert(0) += 1);
    let mut urgency = BTreeMap::new();
    for group in groups {
        let open = || group.blanks.iter().filter(|blank| left.binary_search(blank).is_ok());
        let weight = (1_u64 << 40).unbounded_shr(2 * open().count() as u32);
        open().for_each(|&blank| *urgency.entry(blank).or_insert(0) += weight);
    }
    let ranked = left.iter().zip(&directions);
    let best = ranked.min_by_key(|&(blank, direction)| Reverse((alike[direction], urgency[blank])));
    best.map_or(left[0], |(&blank, _)| blank)
}
