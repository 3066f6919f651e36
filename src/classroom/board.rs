//! A puzzle as it is being filled in, and the two rules that grade it.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::difficulty::Difficulty;
use super::total::Total;
use crate::grid::{Line, Puzzle};

/// A cell, by its place in reading order, and the value that a rule gives it.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub at: usize,
    pub value: i64,
}

/// Two lines that share a blank, so that subtracting one from the other leaves only one blank.
pub(super) struct Crossing {
    /// The line whose only blank is the shared one.
    pub single: usize,
    /// The line with two blanks.
    pub pair: usize,
    /// The place of the blank that is not shared.
    pub leaves: usize,
}

/// A partly filled puzzle. Lines are identified by their index in [`Line::all`].
#[derive(Clone)]
pub(super) struct Board {
    pub puzzle: Puzzle,
    /// For each line, the places of its blanks.
    pub blanks: Vec<Vec<usize>>,
    /// For each line, what its blanks still have to add up to or multiply to.
    pub needs: Vec<Total>,
    /// How often each number may still be used.
    unused: BTreeMap<i64, usize>,
}

impl Board {
    /// `numbers` is the list that the cells come from, clues included. `target` is the total of a
    /// full line.
    pub fn new(puzzle: &Puzzle, numbers: &[i64], target: Total) -> Self {
        let order = puzzle.order();
        let cells = puzzle.as_slice();
        let mut board = Self {
            puzzle: puzzle.clone(),
            blanks: vec![Vec::new(); 2 * order + 2],
            needs: vec![target; 2 * order + 2],
            unused: BTreeMap::new(),
        };
        for &number in numbers {
            *board.unused.entry(number).or_default() += 1;
        }
        for (index, line) in Line::all(order).enumerate() {
            for at in line.offsets(order) {
                match cells[at] {
                    Some(clue) => board.needs[index].take_out(clue),
                    None => board.blanks[index].push(at),
                }
            }
        }
        for &clue in cells.iter().flatten() {
            board.use_up(clue);
        }
        board
    }

    pub fn order(&self) -> usize {
        self.puzzle.order()
    }

    pub fn line(&self, index: usize) -> Line {
        Line::nth(self.order(), index)
    }

    /// The values that a line has so far.
    pub fn values(&self, index: usize) -> impl Iterator<Item = i64> {
        self.line(index).offsets(self.order()).filter_map(|at| self.puzzle.as_slice()[at])
    }

    pub fn is_full(&self) -> bool {
        self.blanks.iter().all(Vec::is_empty)
    }

    pub fn unused_count(&self) -> usize {
        self.unused.len()
    }

    pub fn is_unused(&self, number: i64) -> bool {
        self.unused.contains_key(&number)
    }

    pub fn fill(&mut self, Move { at, value }: Move) {
        let order = self.order();
        self.puzzle[(at / order, at % order)] = Some(value);
        for index in lines_through(order, at) {
            self.blanks[index].retain(|&blank| blank != at);
            self.needs[index].take_out(value);
        }
        self.use_up(value);
    }

    fn use_up(&mut self, number: i64) {
        match self.unused.get_mut(&number) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.unused.remove(&number)),
        }
    }

    /// Rule 1: the first line with one blank, and what goes there.
    pub fn last_in_line(&self) -> Option<(usize, Move)> {
        let index = self.blanks.iter().position(|blanks| blanks.len() == 1)?;
        let value = self.needs[index].as_cell()?;
        Some((index, Move { at: self.blanks[index][0], value }))
    }

    /// Rule 2: a blank that has just one candidate.
    pub fn only_candidate(&self) -> Option<Move> {
        for at in self.tightest_blanks() {
            let mut candidates = self.candidates(at);
            if let (Some(value), None) = (candidates.next(), candidates.next()) {
                return Some(Move { at, value });
            }
        }
        None
    }

    /// Returns the blanks that are worth examining: those in lines with exactly two blanks, and one
    /// blank of the fullest unfinished line. Any other blank has every unused number as a candidate.
    pub fn tightest_blanks(&self) -> Vec<usize> {
        let mut places: Vec<usize> =
            self.blanks.iter().filter(|blanks| blanks.len() == 2).flatten().copied().collect();
        let open = self.blanks.iter().filter(|blanks| !blanks.is_empty());
        places.extend(open.min_by_key(|blanks| blanks.len()).map(|blanks| blanks[0]));
        places
    }

    /// The lines through a cell that have exactly two blanks.
    pub fn pairs_through(&self, at: usize) -> impl Iterator<Item = usize> {
        lines_through(self.order(), at).filter(|&index| self.blanks[index].len() == 2)
    }

    /// Returns the unused numbers that could go in a cell. A number qualifies if each line through the
    /// cell that has exactly two blanks can then be finished with another unused number.
    pub fn candidates(&self, at: usize) -> impl Iterator<Item = i64> {
        self.unused.keys().copied().filter(move |&number| {
            self.pairs_through(at).all(|index| {
                self.partner(index, number).is_some_and(|partner| {
                    let copies = self.unused.get(&partner).copied().unwrap_or(0);
                    copies > usize::from(partner == number)
                })
            })
        })
    }

    /// For a line with two blanks, returns what one of them has to be if `number` goes in the other.
    pub fn partner(&self, index: usize, number: i64) -> Option<i64> {
        let mut rest = self.needs[index].clone();
        rest.take_out(number);
        rest.as_cell()
    }

    /// The grade of a puzzle that has a solution. Both rules are sound, so the order in
    /// which they are used does not matter, and a puzzle that they finish has no other solution.
    pub fn grade(mut self) -> Difficulty {
        let mut grade = Difficulty::Easy;
        while !self.is_full() {
            if let Some((_, found)) = self.last_in_line() {
                self.fill(found);
            } else if let Some(found) = self.only_candidate() {
                self.fill(found);
                grade = Difficulty::Medium;
            } else {
                return Difficulty::Hard;
            }
        }
        grade
    }

    pub fn full_line(&self) -> Option<usize> {
        self.blanks.iter().position(Vec::is_empty)
    }

    /// Finds a line with one blank and a line with two blanks that share a blank.
    pub fn crossing(&self) -> Option<Crossing> {
        for single in (0..self.blanks.len()).filter(|&line| self.blanks[line].len() == 1) {
            let shared = self.blanks[single][0];
            if let Some(pair) = self.pairs_through(shared).next() {
                let leaves = self.blanks[pair].iter().copied().find(|&at| at != shared)?;
                return Some(Crossing { single, pair, leaves });
            }
        }
        None
    }

    /// The grade for a pupil who has no list, if the line sums force this solution.
    ///
    /// Two lines share at most one cell. So once the sum is known, comparing two lines finds nothing
    /// that rule 1 would not find.
    pub fn grade_without_list(mut self, solution: &[i64], is_sum_shown: bool) -> Difficulty {
        let mut grade = Difficulty::Easy;
        while !self.is_full() {
            let next = if is_sum_shown || self.full_line().is_some() {
                self.last_in_line().map(|(_, found)| found.at)
            } else {
                grade = Difficulty::Medium;
                self.crossing().map(|crossing| crossing.leaves)
            };
            let Some(at) = next else { return Difficulty::Hard };
            self.fill(Move { at, value: solution[at] });
        }
        grade
    }
}

/// The indices of the two to four lines through a cell.
pub(super) fn lines_through(order: usize, at: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (at / order, at % order);
    let main = (row == column).then_some(2 * order);
    let anti = (row + column + 1 == order).then_some(2 * order + 1);
    [Some(row), Some(order + column), main, anti].into_iter().flatten()
}
