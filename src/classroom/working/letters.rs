//! The steps of a worked solution that use letters.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Reasoned, Working};
use crate::classroom::expression::{Expression, Name};
use crate::classroom::quantity::{narrow, widen};
use crate::classroom::wording::Phrase;
use crate::text::Fraction;
use crate::verify::lines::Operation;

/// At most this many lines are compared with each other.
const MAX_COMPARED: usize = 16;

impl Working<'_> {
    /// The expression in a cell, as it is printed.
    fn printed(&self, at: usize) -> Option<&Expression> {
        let index = self.setup.letters.binary_search_by_key(&at, |(place, _)| *place).ok()?;
        Some(&self.setup.letters[index].1)
    }

    /// The expression in a cell, with the letters that are known replaced by their values.
    fn simplified(&self, at: usize) -> Option<Expression> {
        self.printed(at)?.substituted(&self.known)
    }

    fn value(&self, at: usize) -> Option<Fraction> {
        self.setup.unit.multiple(self.setup.solution[at].into()).ok()
    }

    /// Finds the letters whose values follow from the cells that a player has filled in.
    pub(super) fn learn_from_filled_cells(&mut self) {
        loop {
            let before = self.known.len();
            for &(at, _) in self.setup.letters {
                if self.board.puzzle.as_slice()[at].is_some() {
                    self.learn_from_cell(at);
                }
            }
            if self.known.len() == before {
                return;
            }
        }
    }

    /// If a cell that was just filled has one unknown letter, records the value of that letter and
    /// returns a clause that states it.
    pub(super) fn learn_from_cell(&mut self, at: usize) -> Option<String> {
        let (name, value) = solve(&self.simplified(at)?, self.value(at)?)?;
        self.known.insert(name, value.into());
        let letter = &assignment(name, value);
        let printed = self.printed(at)?;
        Some(if printed.as_name().is_some() {
            self.say(Phrase::So { premise: None, conclusion: letter })
        } else {
            let premise = format!("{printed} = {}", self.answer(at));
            self.say(Phrase::So { premise: Some(&premise), conclusion: letter })
        })
    }

    pub(super) fn by_letters(&self) -> Option<Reasoned> {
        if self.setup.letters.is_empty() {
            return None;
        }
        self.by_known_letters().or_else(|| self.by_equation())
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> {
        let places = self.setup.letters.iter().map(|&(at, _)| at);
        places.filter(|&at| self.board.puzzle.as_slice()[at].is_none())
    }

    /// Finds a cell whose letters are all known.
    fn by_known_letters(&self) -> Option<Reasoned> {
        let at = self
            .open_cells()
            .find(|&at| self.simplified(at).is_some_and(|cell| !cell.has_letters()))?;
        let printed = self.printed(at)?;
        let mut letters = Vec::new();
        for (name, _) in printed.letters() {
            letters.push(assignment(name, self.known.get(&name)?.to_fraction()?));
        }
        let letters = self.say(Phrase::List(&letters));
        if printed.as_name().is_some() {
            return Some(Reasoned::new(at, letters));
        }
        let conclusion = &format!("{printed} = {}", self.answer(at));
        Some(Reasoned::new(at, self.say(Phrase::So { premise: Some(&letters), conclusion })))
    }

    /// Finds a cell with one unknown letter, whose value follows from one line or from comparing two. It
    /// uses only lines in which every open cell has letters.
    fn by_equation(&self) -> Option<Reasoned> {
        if self.setup.operation != Operation::Sum {
            return None;
        }
        let mut lines = Vec::new();
        for (line, blanks) in self.board.blanks.iter().enumerate() {
            if lines.len() == MAX_COMPARED {
                break;
            }
            if !blanks.is_empty()
                && let Some(sum) = self.line_sum(line)
            {
                lines.push((line, sum));
            }
        }
        if self.knows_sum {
            let sum = Expression::from(self.sum().to_fraction()?);
            for (line, left) in &lines {
                if let Some((at, working)) = self.equate(left, &sum) {
                    let reason =
                        self.say(Phrase::LastInLine { line: &self.line(*line), working: &working });
                    return Some(Reasoned { at, reason, gives_letter: true });
                }
            }
        }
        for (index, (first, left)) in lines.iter().enumerate() {
            for (second, right) in &lines[index + 1..] {
                if let Some((at, working)) = self.equate(left, right) {
                    let (first, second) = (&self.line(*first), &self.line(*second));
                    let reason = self.say(Phrase::SameSum { first, second, working: &working });
                    return Some(Reasoned { at, reason, gives_letter: true });
                }
            }
        }
        None
    }

    /// The sum of a line whose open cells all have letters.
    fn line_sum(&self, line: usize) -> Option<Expression> {
        let mut sum = Expression::default();
        for at in self.board.line(line).offsets(self.board.order()) {
            let cell = match self.board.puzzle.as_slice()[at] {
                Some(_) => self.value(at)?.into(),
                None => self.simplified(at)?,
            };
            sum = sum.plus(&cell, Fraction::ONE)?;
        }
        Some(sum)
    }

    /// Solves an equation with one letter. Returns an open cell that this letter determines, and the
    /// calculation as text.
    fn equate(&self, left: &Expression, right: &Expression) -> Option<(usize, String)> {
        let (name, value) = solve(&left.clone().plus(right, (-1).into())?, 0.into())?;
        let has_only_it =
            |cell: Expression| cell.only_letter().is_some_and(|(other, _)| other == name);
        let at = self.open_cells().find(|&at| self.simplified(at).is_some_and(has_only_it))?;
        let premise = format!("{left} = {right}");
        Some((
            at,
            self.say(Phrase::So { premise: Some(&premise), conclusion: &assignment(name, value) }),
        ))
    }
}

/// The value of the only letter in an expression that equals `value`.
fn solve(expression: &Expression, value: Fraction) -> Option<(Name, Fraction)> {
    let (name, factor) = expression.only_letter()?;
    let solution = (widen(value) - widen(expression.constant())) / widen(factor);
    Some((name, narrow(&solution, value.notation)?))
}

fn assignment(name: Name, value: Fraction) -> String {
    format!("{name} = {:#}", value.spelled())
}
