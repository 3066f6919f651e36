//! An order of the blanks in which the equations force as many as possible, as early as possible.
//!
//! The groups of a required property imply far more than each shows alone: in a pandiagonal square
//! of order 5, eight cells force the rest. Elimination finds a formula for each forced cell. It
//! works modulo a prime above every value, where nothing overflows and no solution is lost.

use alloc::vec;
use alloc::vec::Vec;

use super::group::Group;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::solver::model::Model;
use crate::support::modular::{Pivot, add_multiple, inverse, multiply};

const PRIME: u64 = (1 << 61) - 1;

/// The steps that a modular inverse costs.
const STEPS_PER_INVERSE: usize = 256;

/// The weight of a full group. Each open blank divides it by 4.
const FULL_WEIGHT: u64 = 1 << 40;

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
    pub fn constant(value: i64) -> Self {
        Self { constant: value as u64, terms: Vec::new() }
    }

    /// As `value`, where the blanks hold any residues.
    pub fn residue(&self, blanks: &[u64]) -> u64 {
        let mut sum = self.constant;
        for &(blank, factor) in &self.terms {
            sum = (sum + multiply(blanks[blank], factor, PRIME)) % PRIME;
        }
        sum
    }

    #[inline]
    pub fn value(&self, blanks: &[i64]) -> i64 {
        let mut sum = u128::from(self.constant);
        for &(blank, factor) in &self.terms {
            sum += blanks[blank] as u128 * u128::from(factor);
        }
        (sum % u128::from(PRIME)) as i64
    }
}

/// What a pivot makes of a linear form.
#[derive(Clone, Copy)]
enum Becomes {
    Zero,
    Parameter,
}

/// Each unknown as a linear form in parameters, with the constant last.
///
/// The unknowns are the blanks and then the line sum.
struct Tableau {
    forms: Vec<Vec<u64>>,
    /// The parameters that are neither eliminated nor tied to a blank.
    free: Vec<usize>,
}

impl Tableau {
    /// Each unknown is a parameter of its own, unless it is a known line sum.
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

    /// Imposes n · the group's cells = its length · the line sum. Gives false on a contradiction.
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

    /// Where in `free` the first parameter is that a form depends on.
    fn first_free(&self, form: &[u64]) -> Option<usize> {
        self.free.iter().position(|&parameter| form[parameter] != 0)
    }

    /// Substitutes for one free parameter of a form, if it has any, and gives that parameter.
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

    /// The first of some blanks that depends on no free parameter.
    fn first_forced(&self, blanks: &[usize]) -> Option<usize> {
        blanks.iter().find(|&&blank| self.first_free(&self.forms[blank]).is_none()).copied()
    }

    /// The free part of a form, scaled to start with 1. Forms that share it force each other.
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

/// Orders the blanks, starting with `first`. Gives `None` if the equations contradict each other.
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
    // Each freely chosen blank, with the parameter that now stands for it.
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

/// The blank that forces the most others, and on a tie the one whose groups are nearest to full.
fn most_forcing(tableau: &Tableau, groups: &[Group], left: &[usize]) -> usize {
    // A class is the blanks of one direction. It is known by the index of its first member.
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
