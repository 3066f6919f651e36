//! Trying the candidates for a cell, when neither rule makes progress.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Reasoned, Working};
use crate::classroom::board::{Board, Move};
use crate::classroom::total::Total;
use crate::classroom::wording::Phrase;

/// A trial lists the candidates only if there are at most this many.
const MAX_NAMED: usize = 8;
/// Each candidate is followed for at most this many forced cells.
const MAX_FORCED: usize = 12;

impl Working<'_> {
    /// Tries the blank that has the fewest candidates, and says why the others fail.
    pub(super) fn by_trial(&self, is_unique: bool) -> Reasoned {
        let candidates = |at| self.board.candidates(at).take(MAX_NAMED + 1);
        let blanks = self.board.tightest_blanks();
        let at = blanks.into_iter().min_by_key(|&at| candidates(at).count()).unwrap_or(0);
        let tried: Vec<i64> = candidates(at).collect();
        let has_tried_all = tried.len() <= MAX_NAMED;
        let named = has_tried_all.then(|| self.list(&tried));
        let mut clauses = Vec::from([self.say(Phrase::Try { candidates: named.as_deref() })]);

        let mut unrefuted = Vec::new();
        for &value in tried.iter().filter(|&&value| value != self.setup.solution[at]) {
            match self.refute(Move { at, value }) {
                Some(failure) => clauses.push(failure),
                None => unrefuted.push(value),
            }
        }
        let is_settled = has_tried_all && unrefuted.is_empty();
        if is_unique && !is_settled {
            let values = has_tried_all.then(|| self.list(&unrefuted));
            clauses.push(self.say(Phrase::FailLater { values: values.as_deref() }));
        }
        let value = &self.answer(at);
        clauses.push(self.say(if is_unique || is_settled {
            Phrase::Only { value, has_requirements: self.setup.has_requirements }
        } else {
            Phrase::OneOfSeveral { value }
        }));
        Reasoned::new(at, self.say(Phrase::Clauses(&clauses)))
    }

    fn list(&self, values: &[i64]) -> String {
        let values: Vec<_> = values.iter().map(|&value| self.number(value)).collect();
        self.say(Phrase::List(&values))
    }

    /// Explains why a candidate fails. Returns `None` if the two rules do not show that within a few
    /// cells.
    fn refute(&self, candidate: Move) -> Option<String> {
        let mut board = self.board.clone();
        let mut forced = Vec::new();
        board.fill(candidate);
        while forced.len() <= MAX_FORCED {
            if let Some(fault) = &self.fault(&board) {
                let value = &self.number(candidate.value);
                let forced = (!forced.is_empty()).then(|| self.say(Phrase::List(&forced)));
                return Some(self.say(Phrase::Fails { value, forced: forced.as_deref(), fault }));
            }
            let last = board.last_in_line().map(|(_, found)| found);
            let next = last.or_else(|| board.only_candidate())?;
            let value = &self.number(next.value);
            forced.push(self.say(Phrase::ValueAt { value, cell: &self.place(next.at) }));
            board.fill(next);
        }
        None
    }

    fn place(&self, at: usize) -> String {
        self.say(Phrase::Cell(at / self.board.order(), at % self.board.order()))
    }

    /// Returns an obvious reason why a board cannot be finished, if there is one.
    fn fault(&self, board: &Board) -> Option<String> {
        for (index, blanks) in board.blanks.iter().enumerate() {
            let needs = &board.needs[index];
            let operation = self.setup.operation;
            if blanks.is_empty() && !needs.is_neutral() {
                let sum = &self.total(&Total::of(operation, board.values(index)), board.order());
                return Some(self.say(Phrase::WrongSum {
                    operation,
                    line: &self.line(index),
                    sum,
                }));
            }
            if blanks.len() == 1 && !needs.as_cell().is_some_and(|last| board.is_unused(last)) {
                let value = &self.total(needs, 1);
                return Some(self.say(Phrase::NeedsTaken { line: &self.line(index), value }));
            }
        }
        let mut blanks = board.tightest_blanks().into_iter();
        let stuck = blanks.find(|&at| board.candidates(at).next().is_none())?;
        Some(self.say(Phrase::NothingFits { cell: &self.place(stuck) }))
    }
}
