//! The part of a report that squares, cubes and classroom problems share.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use super::lines::Judgement;
use super::values::{LISTED, WrongValues};
use super::{Defect, Values, Verifier};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Findings<L, N = i128> {
    pub defects: Vec<Defect<L, N>>,
    pub is_truncated: bool,
    pub lines_agree: bool,
    pub is_normal: Option<bool>,
    /// The number of cells, if the description should say whether they are 1 to that number.
    pub inferred_from: Option<i128>,
}

impl<L> Findings<L> {
    pub fn new(
        verifier: &Verifier,
        lines: Judgement<L>,
        wrong: &WrongValues,
        cell_count: i128,
    ) -> Self {
        let mut findings = Self::of_lines(lines);
        findings.is_normal = wrong.is_normal;
        findings.inferred_from = verifier.is_inferring.then_some(cell_count);
        if verifier.is_fractional && verifier.values == Values::Normal {
            findings.defects.push(Defect::NotWhole);
        }
        let out_of_range = |value| Defect::OutOfRange { value, greatest: cell_count };
        findings.add(wrong.out_of_range.iter().map(out_of_range).collect());
        findings.add(wrong.repeated.iter().map(|value| Defect::Repeated { value }).collect());
        // If all lines have the same sum, there is no reason to assume that the numbers should be
        // 1..=n².
        if !(verifier.is_inferring && findings.lines_agree) {
            findings.add(wrong.missing.iter().map(|value| Defect::Missing { value }).collect());
        }
        findings
    }
}

impl<L, N> Findings<L, N> {
    pub fn of_lines(lines: Judgement<L, N>) -> Self {
        let mut findings = Self {
            defects: Vec::new(),
            is_truncated: false,
            lines_agree: lines.lines_agree,
            is_normal: None,
            inferred_from: None,
        };
        for direction in lines.defects {
            findings.add(direction);
        }
        findings
    }

    /// Adds the first few defects of one kind.
    pub fn add(&mut self, mut defects: Vec<Defect<L, N>>) {
        self.is_truncated |= defects.len() > LISTED;
        defects.truncate(LISTED);
        self.defects.append(&mut defects);
    }

    /// Returns the same findings with another type of number.
    pub fn map<M>(self, number: &dyn Fn(N) -> M) -> Findings<L, M> {
        Findings {
            defects: self.defects.into_iter().map(|defect| defect.map(number)).collect(),
            is_truncated: self.is_truncated,
            lines_agree: self.lines_agree,
            is_normal: self.is_normal,
            inferred_from: self.inferred_from,
        }
    }
}

impl<L: Display, N> Findings<L, N> {
    /// Lists the defects, or says that there are none. `claim` is what the lines should do, as in
    /// `every line sums to 15`.
    pub fn describe(&self, claim: &str, number: &dyn Fn(&N) -> String) -> String {
        let Some(first) = self.defects.first() else {
            return match (self.inferred_from, self.is_normal) {
                (None, _) => format!("magic: {claim}"),
                (Some(n), Some(true)) => {
                    format!("magic: {claim}; it is normal, with the numbers 1 to {n}")
                }
                (Some(n), _) => format!("magic: {claim}; the numbers are not 1 to {n}"),
            };
        };
        let mut lines = Vec::new();
        if self.inferred_from.is_some() && matches!(first, Defect::Repeated { .. }) {
            lines.push(format!("{claim}, but numbers repeat"));
        }
        lines.extend(self.defects.iter().map(|defect| defect.words(number)));
        if self.is_truncated {
            lines.push("and more defects of the same kinds".into());
        }
        lines.join("\n")
    }
}

impl<L: Display> Findings<L> {
    pub fn describe_sums(&self, expected: i128, number: &dyn Fn(i128) -> String) -> String {
        self.describe(&format!("every line sums to {}", number(expected)), &|&value| number(value))
    }
}
