//! Putting the way to a solution into words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::board::{Board, Move, lines_through};
use super::combination::{self, Combination};
use super::deduction::Deduction;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::square::MagicSquare;
use crate::text::Fraction;

/// A trial names its candidates if there are no more than this.
const MOST_NAMED: usize = 8;

/// The place of the centre at order 3.
const CENTRE: usize = 4;

/// Says whether a puzzle is proved to have one solution.
pub(super) type Prover<'a> = dyn FnMut(&Puzzle, &mut Meter) -> Result<bool, Error> + 'a;

/// A worked solution under way.
pub(super) struct Working<'a> {
    pub board: Board,
    /// Where the working leads. It picks the number that a trial keeps.
    pub solution: &'a MagicSquare<i64>,
    /// Whether the pupil has a list of the numbers.
    pub has_list: bool,
    pub knows_sum: bool,
    /// Whether the square has to be more than magic.
    pub has_requirements: bool,
    pub unit: Fraction,
}

/// A cell to fill, and why.
struct Reasoned {
    at: usize,
    reason: String,
}

impl Working<'_> {
    pub fn finish(
        mut self,
        is_unique: &mut Prover,
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>, Error> {
        let order = self.board.order();
        let mut deductions = Vec::new();
        let mut is_proved = false;
        while !self.board.is_full() {
            meter.spend((order * (order + self.board.unused_count())) as u64)?;
            let mut reason = String::new();
            if !self.knows_sum
                && let Some(how) = self.find_sum()
            {
                self.knows_sum = true;
                reason = how + "; ";
            }
            let found = match self.by_rule() {
                Some(found) => found,
                None if self.has_list => {
                    is_proved = is_proved || is_unique(&self.board.puzzle, meter)?;
                    self.by_trial(is_proved)
                }
                None => self.by_all_sums(),
            };
            reason += &found.reason;
            let (at, value) = (found.at, self.solution.as_slice()[found.at]);
            self.board.fill(Move { at, value });
            deductions.push(Deduction {
                cell: (at / order, at % order),
                value,
                reason,
                unit: self.unit,
            });
        }
        Ok(deductions)
    }

    fn sum(&self) -> i128 {
        self.solution.sum()
    }

    fn answer(&self, at: usize) -> String {
        self.unit.typeset(self.solution.as_slice()[at].into())
    }

    /// How the sum follows, unless a cell is easier to find first.
    fn find_sum(&self) -> Option<String> {
        let board = &self.board;
        let sum = self.unit.typeset(self.sum());
        if let Some(full) = board.blanks.iter().position(Vec::is_empty) {
            let terms: Vec<_> = board.values(full).map(|value| (1, value.into())).collect();
            let line = board.line(full);
            return Some(format!("{line} is full, so the sum is {} = {sum}", self.total(&terms)));
        }
        if let (3, Some(centre)) = (board.order(), board.puzzle.get(1, 1)) {
            let product = self.total(&[(3, centre.into())]);
            return Some(format!("the sum is three times the centre: {product} = {sum}"));
        }
        match self.combination() {
            Some(Combination { leaves: Some(_), .. }) => None,
            Some(combination) => Some(self.combine(&combination)),
            None => {
                Some(format!("no lines give the sum by themselves, but {sum} leads to a square"))
            }
        }
    }

    /// The simplest deduction that needs no trial.
    fn by_rule(&self) -> Option<Reasoned> {
        if self.knows_sum {
            if let Some((line, found)) = self.board.last_in_line(self.sum()) {
                return Some(self.by_last_in_line(line, found.at));
            }
            if self.has_list {
                return self.board.only_candidate(self.sum()).map(|found| self.by_pairs(found));
            }
            if self.board.order() == 3 && self.board.puzzle.get(1, 1).is_none() {
                let (sum, centre) = (self.total(&[(1, self.sum())]), self.answer(CENTRE));
                let reason = format!("the centre is a third of the sum: {sum} ÷ 3 = {centre}");
                return Some(Reasoned { at: CENTRE, reason });
            }
        }
        let combination = self.combination()?;
        Some(Reasoned { at: combination.leaves?, reason: self.combine(&combination) })
    }

    fn by_last_in_line(&self, line: usize, at: usize) -> Reasoned {
        let mut terms = Vec::from([(1, self.sum())]);
        terms.extend(self.board.values(line).map(|value| (-1, value.into())));
        let line = self.board.line(line);
        Reasoned { at, reason: format!("{line}: {} = {}", self.total(&terms), self.answer(at)) }
    }

    fn by_pairs(&self, Move { at, value }: Move) -> Reasoned {
        let (mut needs, mut partners) = (Vec::new(), Vec::new());
        for line in self.board.pairs_through(at) {
            let shortfall = self.board.shortfall(line, self.sum());
            let line = self.board.line(line);
            needs.push(format!(
                "{line} needs two numbers that make {}",
                self.unit.typeset(shortfall)
            ));
            partners.push(self.unit.typeset(shortfall - i128::from(value)));
        }
        let answer = self.answer(at);
        let reason = if needs.is_empty() {
            format!("{answer} is the only number left")
        } else {
            format!(
                "{}: of the unused numbers only {answer} fits here, with {}",
                list(&needs),
                list(&partners),
            )
        };
        Reasoned { at, reason }
    }

    /// Tries the blank that has the fewest candidates.
    fn by_trial(&self, is_unique: bool) -> Reasoned {
        let candidates = |at| self.board.candidates(at, self.sum()).take(MOST_NAMED + 1);
        let blanks = self.board.tightest_blanks();
        let at = blanks.into_iter().min_by_key(|&at| candidates(at).count()).unwrap_or(0);
        let named: Vec<_> = candidates(at).map(|value| self.unit.typeset(value.into())).collect();
        let tried =
            if named.len() > MOST_NAMED { "the unused numbers".into() } else { list(&named) };
        let answer = self.answer(at);
        let result = if is_unique {
            let kind = if self.has_requirements { " with the required properties" } else { "" };
            format!("only {answer} leads to a square{kind}")
        } else {
            format!("{answer} leads to a square, and others may too")
        };
        Reasoned { at, reason: format!("the rules stall, so try {tried}: {result}") }
    }

    /// For cells that a required property forces, or more lines than can be followed.
    fn by_all_sums(&self) -> Reasoned {
        let at = self.board.tightest_blanks()[0];
        let answer = self.answer(at);
        Reasoned {
            at,
            reason: format!("all the required sums, solved together, leave only {answer}"),
        }
    }

    /// Two lines that cross in a blank, if that leaves one other blank, or else what elimination finds.
    fn combination(&self) -> Option<Combination> {
        let blanks = &self.board.blanks;
        for single in (0..blanks.len()).filter(|&line| blanks[line].len() == 1) {
            let shared = blanks[single][0];
            if let Some(pair) = self.board.pairs_through(shared).next() {
                let leaves = blanks[pair].iter().copied().find(|&at| at != shared);
                return Some(Combination { lines: [(pair, 1), (single, -1)].into(), leaves });
            }
        }
        combination::shortest(&self.board.puzzle, self.knows_sum)
    }

    /// Names the lines, and shows the arithmetic on the cells that do not cancel.
    fn combine(&self, combination: &Combination) -> String {
        let Combination { lines, leaves } = combination;
        let factor_of = |at| -> i64 {
            let is_through =
                |line| lines_through(self.board.order(), at).any(|other| other == line);
            lines.iter().filter(|(line, _)| is_through(*line)).map(|(_, factor)| factor).sum()
        };
        let sums: i64 = lines.iter().map(|(_, factor)| factor).sum();
        // The cells, each times its factor, come to `sums` times the sum.
        let mut terms = Vec::new();
        let side = if leaves.is_some() { -1 } else { 1 };
        if leaves.is_some() {
            terms.push((sums, self.sum()));
        }
        for (at, clue) in self.board.puzzle.as_slice().iter().enumerate() {
            terms.extend(clue.map(|clue| (side * factor_of(at), clue.into())));
        }
        let (what, divisor, answer) = match *leaves {
            Some(at) => ("this cell", factor_of(at), self.answer(at)),
            None => ("the sum", sums, self.unit.typeset(self.sum())),
        };
        let mut total = self.total(&terms);
        if divisor != 1 {
            total = format!("({total}) ÷ {divisor}");
        }
        let named = lines.iter().map(|&(line, factor)| (factor, self.board.line(line).to_string()));
        format!(
            "{} cancels every other blank and gives {what}: {total} = {answer}",
            signed(named.collect())
        )
    }

    /// Numbers with their factors, as in `15 − 2 × (−3)`.
    fn total(&self, terms: &[(i64, i128)]) -> String {
        let bracketed = |&(factor, value): &(i64, i128)| {
            let text = self.unit.typeset(value);
            (factor, if value < 0 { format!("({text})") } else { text })
        };
        signed(terms.iter().map(bracketed).collect())
    }
}

/// Writes what is added, and then what is taken away.
fn signed(mut terms: Vec<(i64, String)>) -> String {
    terms.retain(|&(factor, _)| factor != 0);
    terms.sort_by_key(|&(factor, _)| factor < 0);
    let mut text = String::new();
    if terms.first().is_none_or(|&(factor, _)| factor < 0) {
        text.push('0');
    }
    for (factor, term) in terms {
        if !text.is_empty() {
            text += if factor < 0 { " − " } else { " + " };
        }
        if factor.abs() > 1 {
            text += &format!("{} × ", factor.abs());
        }
        text += &term;
    }
    text
}

/// As in `1, 2 and 3`.
fn list(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}
