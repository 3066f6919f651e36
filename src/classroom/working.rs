//! Putting the way to a solution into words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::board::{Board, Crossing, Move, lines_through};
use super::combination::{self, Combination};
use super::deduction::Deduction;
use crate::error::Error;
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::square::MagicSquare;
use crate::text::Fraction;
use crate::wording::{Language, Phrase};

/// At order 3: the place of the centre, and each corner with the two edge cells far from it.
const CENTRE: usize = 4;
const FAR_EDGES: [(usize, [usize; 2]); 4] = [(0, [5, 7]), (2, [3, 7]), (6, [1, 5]), (8, [1, 3])];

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
    pub language: Language,
}

/// A cell to fill, and why.
pub(super) struct Reasoned {
    pub at: usize,
    pub reason: String,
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
            let mut clauses = Vec::new();
            if !self.knows_sum {
                clauses.extend(self.find_sum());
                self.knows_sum = !clauses.is_empty();
            }
            let Reasoned { at, reason } = match self.by_rule() {
                Some(found) => found,
                None if self.has_list => {
                    is_proved = is_proved || is_unique(&self.board.puzzle, meter)?;
                    self.by_trial(is_proved)
                }
                None => self.by_all_sums(),
            };
            clauses.push(reason);
            let value = self.solution.as_slice()[at];
            self.board.fill(Move { at, value });
            deductions.push(Deduction {
                position: (at / order, at % order),
                value,
                reason: self.say(Phrase::Clauses(&clauses)),
                unit: self.unit,
                language: self.language,
            });
        }
        Ok(deductions)
    }

    pub fn say(&self, phrase: Phrase) -> String {
        self.language.say(phrase)
    }

    pub fn sum(&self) -> i128 {
        self.solution.sum()
    }

    pub fn answer(&self, at: usize) -> String {
        self.unit.typeset(self.solution.as_slice()[at].into())
    }

    pub fn line(&self, index: usize) -> String {
        self.say(Phrase::Line(self.board.line(index)))
    }

    /// How the sum follows, unless a cell is easier to find first.
    fn find_sum(&self) -> Option<String> {
        let board = &self.board;
        let sum = &self.unit.typeset(self.sum());
        let working = |terms: &[_]| format!("{} = {sum}", self.total(terms));
        if let Some(full) = board.full_line() {
            let terms: Vec<_> = board.values(full).map(|value| (1, value.into())).collect();
            let line = &self.line(full);
            return Some(self.say(Phrase::SumFromLine { line, working: &working(&terms) }));
        }
        if let (3, Some(centre)) = (board.order(), board.puzzle.get(1, 1)) {
            let working = &working(&[(3, centre.into())]);
            return Some(self.say(Phrase::SumFromCentre { working }));
        }
        if self.by_order_three().is_some() {
            return None;
        }
        match self.combination() {
            Some(Combination { leaves: Some(_), .. }) => None,
            Some(combination) => Some(self.combine(&combination)),
            None => Some(self.say(Phrase::SumByTrial { sum })),
        }
    }

    /// The simplest deduction that needs no trial.
    fn by_rule(&self) -> Option<Reasoned> {
        if self.knows_sum {
            if let Some((line, found)) = self.board.last_in_line(self.sum()) {
                return Some(self.by_last_in_line(line, found.at));
            }
            if self.has_list {
                let paired = self.board.only_candidate(self.sum());
                return paired.map(|found| self.by_pairs(found)).or_else(|| self.by_order_three());
            }
        }
        self.by_order_three().or_else(|| {
            let combination = self.combination()?;
            Some(Reasoned { at: combination.leaves?, reason: self.combine(&combination) })
        })
    }

    fn by_last_in_line(&self, line: usize, at: usize) -> Reasoned {
        let mut terms = Vec::from([(1, self.sum())]);
        terms.extend(self.board.values(line).map(|value| (-1, value.into())));
        let working = &format!("{} = {}", self.total(&terms), self.answer(at));
        Reasoned { at, reason: self.say(Phrase::LastInLine { line: &self.line(line), working }) }
    }

    fn by_pairs(&self, Move { at, value }: Move) -> Reasoned {
        let (mut needs, mut partners) = (Vec::new(), Vec::new());
        for line in self.board.pairs_through(at) {
            let shortfall = self.board.shortfall(line, self.sum());
            let total = &self.unit.typeset(shortfall);
            needs.push(self.say(Phrase::NeedsPair { line: &self.line(line), total }));
            partners.push(self.unit.typeset(shortfall - i128::from(value)));
        }
        let value = &self.answer(at);
        if needs.is_empty() {
            return Reasoned { at, reason: self.say(Phrase::OnlyLeft { value }) };
        }
        let [needs, partners] = &[needs, partners].map(|items| self.say(Phrase::List(&items)));
        Reasoned { at, reason: self.say(Phrase::OnlyFit { needs, value, partners }) }
    }

    /// What pupils are taught about order 3. Each follows from the four lines through the centre.
    fn by_order_three(&self) -> Option<Reasoned> {
        let cells = Some(self.board.puzzle.as_slice()).filter(|cells| cells.len() == 9)?;
        let mean = |at: usize, [a, b]: [usize; 2]| {
            let total = self.total(&[(1, cells[a]?.into()), (1, cells[b]?.into())]);
            cells[at].is_none().then(|| format!("({total}) ÷ 2 = {}", self.answer(at)))
        };
        if self.knows_sum && cells[CENTRE].is_none() {
            let working =
                &format!("{} ÷ 3 = {}", self.total(&[(1, self.sum())]), self.answer(CENTRE));
            return Some(Reasoned {
                at: CENTRE,
                reason: self.say(Phrase::CentreFromSum { working }),
            });
        }
        if let Some(working) = &(0..CENTRE).find_map(|at| mean(CENTRE, [at, 8 - at])) {
            let reason = self.say(Phrase::CentreFromOpposites { working });
            return Some(Reasoned { at: CENTRE, reason });
        }
        FAR_EDGES.into_iter().find_map(|(at, edges)| {
            let working = &mean(at, edges)?;
            Some(Reasoned { at, reason: self.say(Phrase::CornerFromEdges { working }) })
        })
    }

    /// For cells that a required property forces, or more lines than can be followed.
    fn by_all_sums(&self) -> Reasoned {
        let at = self.board.tightest_blanks()[0];
        Reasoned { at, reason: self.say(Phrase::AllSums { value: &self.answer(at) }) }
    }

    /// Two lines that cross in a blank, or else what elimination finds.
    fn combination(&self) -> Option<Combination> {
        match self.board.crossing() {
            Some(Crossing { single, pair, leaves }) => {
                Some(Combination { lines: [(pair, 1), (single, -1)].into(), leaves: Some(leaves) })
            }
            None => combination::shortest(&self.board.puzzle, self.knows_sum),
        }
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
        let (divisor, answer) = match *leaves {
            Some(at) => (factor_of(at), self.answer(at)),
            None => (sums, self.unit.typeset(self.sum())),
        };
        let mut total = self.total(&terms);
        if divisor != 1 {
            total = format!("({total}) ÷ {divisor}");
        }
        let lines =
            &signed(lines.iter().map(|&(line, factor)| (factor, self.line(line))).collect());
        let working = &format!("{total} = {answer}");
        self.say(Phrase::Combined { lines, gives_sum: leaves.is_none(), working })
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
