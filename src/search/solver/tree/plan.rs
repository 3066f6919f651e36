//! Planning the order in which to fill the blanks, so that the equations force as many of them as
//! possible, as early as possible.
//!
//! Together, the groups of a required property imply much more than each of them does alone. For
//! example, in a pandiagonal square of order 5, eight cells force all the others. Gaussian elimination
//! finds a formula for each forced cell, so the search has to try values only for the others.
//!
//! The plan is made in two phases. At the start, each unknown is equal to its own *parameter*.
//!
//! 1. Each equation is solved for one parameter, which is then eliminated everywhere.
//! 2. The blanks are taken one at a time. If a blank still depends on a free parameter, the search will
//!    have to choose its value. The blank then takes the place of that parameter, which is now *tied*
//!    to it. A blank that depends only on tied parameters is forced by earlier blanks.
//!
//! All arithmetic is modulo a prime, so there are no fractions and nothing overflows. No solution is
//! lost, because an equation that holds for integers also holds modulo the prime. The prime is larger
//! than every reduced value, so the residue of a forced cell is its only possible value. The search
//! still checks the exact sums, so it finds no false solutions either.

use alloc::vec;
use alloc::vec::Vec;

use super::group::Group;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::solver::model::Model;
use crate::support::modular::{Pivot, add_multiple, inverse, multiply};

const PRIME: u64 = (1 << 61) - 1;

/// The cost in steps of a modular inverse.
const STEPS_PER_INVERSE: usize = 256;

/// The weight of a full group when blanks are ranked. It is divided by 4 for each unfilled blank.
const FULL_WEIGHT: u64 = 1 << 40;

/// One blank in the order of filling.
#[derive(Clone)]
pub(super) struct Stage {
    pub blank: usize,
    /// The formula for its value, if earlier blanks force it.
    pub formula: Option<Formula>,
}

/// A constant plus a multiple of each of some blanks, modulo [`PRIME`].
#[derive(Clone)]
pub(super) struct Formula {
    constant: u64,
    terms: Vec<(usize, u64)>,
}

impl Formula {
    pub fn constant(value: i64) -> Self {
        Self { constant: value as u64, terms: Vec::new() }
    }

    /// Like `value`, but the blanks may hold any residues modulo the prime.
    pub fn residue(&self, blanks: &[u64]) -> u64 {
        let mut sum = self.constant;
        for &(blank, factor) in &self.terms {
            sum = (sum + multiply(blanks[blank], factor, PRIME)) % PRIME;
        }
        sum
    }

    /// Evaluates the formula. Reduced values are small enough that the sum cannot overflow, so one
    /// division at the end is enough.
    #[inline]
    pub fn value(&self, blanks: &[i64]) -> i64 {
        let mut sum = u128::from(self.constant);
        for &(blank, factor) in &self.terms {
            sum += blanks[blank] as u128 * u128::from(factor);
        }
        (sum % u128::from(PRIME)) as i64
    }
}

/// What a linear form is equal to after it has been used as a pivot.
#[derive(Clone, Copy)]
enum Becomes {
    /// The form is an equation, so its parameter is eliminated.
    Zero,
    /// The form is the value of a blank, and the parameter represents that value from now on.
    Parameter,
}

/// Each unknown, written as a linear form: one factor for each parameter, followed by a constant.
///
/// The unknowns are the blanks and then the line sum.
struct Tableau {
    forms: Vec<Vec<u64>>,
    /// The parameters that are neither eliminated nor tied to a blank.
    free: Vec<usize>,
}

impl Tableau {
    /// Creates a tableau in which each unknown is its own parameter. A known line sum is a constant
    /// instead.
    fn new(blanks: usize, line_sum: Option<i64>) -> Self {
        let mut tableau = Self { forms: Vec::new(), free: Vec::new() };
        for unknown in 0..blanks + 1 {
            let mut form = vec![0; blanks + 2];
            match line_sum {
                Some(sum) if unknown == blanks => form[blanks + 1] = sum as u64,
                _ => form[unknown] = 1,
            }
            tableau.forms.push(form);
            tableau.free.push(unknown);
        }
        tableau
    }

    /// Adds the equation n · (the sum of the group) = (its length) · (the line sum). Returns `false` if
    /// it contradicts the earlier equations.
    fn impose(&mut self, group: &Group, order: usize) -> bool {
        let constant = self.forms.len();
        let mut equation = vec![0; constant + 1];
        equation[constant] = multiply(group.sum as u64, order as u64, PRIME);
        for &blank in &group.blanks {
            add_multiple(&mut equation, &self.forms[blank], order as u64, PRIME);
        }
        let line_sum = &self.forms[constant - 1];
        add_multiple(&mut equation, line_sum, PRIME - group.len as u64, PRIME);
        self.pivot(&equation, Becomes::Zero).is_some() || equation[constant] == 0
    }

    /// Returns the position in `free` of the first free parameter that a form depends on.
    fn first_free(&self, form: &[u64]) -> Option<usize> {
        self.free.iter().position(|&parameter| form[parameter] != 0)
    }

    /// Solves a form for one of its free parameters, and substitutes the result into all forms. Returns
    /// that parameter, or `None` if the form has no free parameter.
    fn pivot(&mut self, form: &[u64], becomes: Becomes) -> Option<usize> {
        let parameter = self.free.remove(self.first_free(form)?);
        let pivot = Pivot::new(form, parameter, PRIME);
        for other in &mut self.forms {
            if other[parameter] != 0 {
                let factor = pivot.clear(other);
                if let Becomes::Parameter = becomes {
                    other[parameter] = factor;
                }
            }
        }
        Some(parameter)
    }

    /// Returns the first of `blanks` that does not depend on any free parameter.
    fn first_forced(&self, blanks: &[usize]) -> Option<usize> {
        blanks.iter().find(|&&blank| self.first_free(&self.forms[blank]).is_none()).copied()
    }

    /// Returns the factors of the free parameters in an unknown, scaled so that the first nonzero one
    /// is 1.
    ///
    /// If two unknowns have the same direction, their free parts are multiples of each other. Choosing
    /// the value of one then forces the other.
    fn direction(&self, unknown: usize) -> Vec<u64> {
        let form = &self.forms[unknown];
        let mut direction = Vec::with_capacity(self.free.len());
        if let Some(first) = self.first_free(form) {
            let scale = inverse(form[self.free[first]], PRIME);
            for &parameter in &self.free {
                direction.push(multiply(form[parameter], scale, PRIME));
            }
        }
        direction
    }
}

/// Orders the blanks, starting with those in `first`. Returns `None` if the equations contradict each
/// other.
pub(super) fn plan(
    model: &Model,
    groups: &[Group],
    first: &[usize],
    meter: &mut Meter,
) -> Result<Option<Vec<Stage>>, Error> {
    let blanks = model.blank_count;
    let mut tableau = Tableau::new(blanks, model.line_sum);
    for group in groups {
        meter.spend((blanks * blanks) as u64)?;
        if !tableau.impose(group, model.order) {
            return Ok(None);
        }
    }

    let mut stages: Vec<Stage> = Vec::new();
    // Each blank that the search chooses freely, with the parameter that now represents it.
    let mut tied: Vec<(usize, usize)> = Vec::new();
    let mut left: Vec<usize> = (0..blanks).collect();
    while !left.is_empty() {
        let blank = if let Some(&blank) = first.get(stages.len()) {
            blank
        } else if let Some(blank) = tableau.first_forced(&left) {
            blank
        } else {
            meter.spend((left.len() * (blanks + STEPS_PER_INVERSE)) as u64)?;
            most_forcing(&tableau, groups, &left)
        };
        if let Ok(index) = left.binary_search(&blank) {
            left.remove(index);
        }
        let form = tableau.forms[blank].clone();
        if let Some(parameter) = tableau.pivot(&form, Becomes::Parameter) {
            tied.push((blank, parameter));
            stages.push(Stage { blank, formula: None });
            continue;
        }
        let mut formula = Formula { constant: form[blanks + 1], terms: Vec::new() };
        for &(earlier, parameter) in &tied {
            if form[parameter] != 0 {
                formula.terms.push((earlier, form[parameter]));
            }
        }
        stages.push(Stage { blank, formula: Some(formula) });
    }
    Ok(Some(stages))
}

/// Returns the blank that forces the most other blanks. If there are several, returns the one whose
/// groups are closest to being full.
fn most_forcing(tableau: &Tableau, groups: &[Group], left: &[usize]) -> usize {
    // Blanks with the same direction form a class, which is identified by the index of its first
    // member.
    let mut directions: Vec<Vec<u64>> = Vec::new();
    let mut sorted_classes: Vec<usize> = Vec::new();
    let mut class_of = vec![0; left.len()];
    let mut class_size = vec![0_usize; left.len()];
    for (index, &blank) in left.iter().enumerate() {
        let direction = tableau.direction(blank);
        match sorted_classes.binary_search_by(|&class| directions[class].cmp(&direction)) {
            Ok(at) => class_of[index] = sorted_classes[at],
            Err(at) => {
                sorted_classes.insert(at, index);
                class_of[index] = index;
            }
        }
        class_size[class_of[index]] += 1;
        directions.push(direction);
    }

    let mut urgency = vec![0; left.len()];
    let mut open = Vec::new();
    for group in groups {
        open.clear();
        for blank in &group.blanks {
            if let Ok(index) = left.binary_search(blank) {
                open.push(index);
            }
        }
        for &index in &open {
            urgency[index] += FULL_WEIGHT.unbounded_shr(2 * open.len() as u32);
        }
    }

    let merit = |index: usize| (class_size[class_of[index]], urgency[index]);
    let mut best = 0;
    for index in 1..left.len() {
        if merit(index) > merit(best) {
            best = index;
        }
    }
    left[best]
}
