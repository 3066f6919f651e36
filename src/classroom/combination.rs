//! Adding and subtracting lines until one unknown is left.
//!
//! Each line says that its blanks, less the sum, come to a known number. Gauss–Jordan elimination on
//! those equations, with a record of the lines that went into each, shows which lines to combine.

use alloc::vec;
use alloc::vec::Vec;

use num_integer::Integer;

use super::board::lines_through;
use crate::grid::Puzzle;

/// Past this, a combination would be too long to follow and too slow to find.
const MOST_BLANKS: usize = 128;

/// Factors stay below this, so that no product of two overflows.
const FACTOR_LIMIT: i64 = 1 << 30;

/// Multiples of lines in whose total only one unknown is left.
pub(super) struct Combination {
    /// The index of each line, and its factor.
    pub lines: Vec<(usize, i64)>,
    /// The place of the blank that is left, or `None` for the sum.
    pub leaves: Option<usize>,
}

#[derive(Clone)]
struct Equation {
    /// The factor of each blank, then of the sum, then of each line that went into it.
    factors: Vec<i64>,
    pivot: Option<usize>,
}

struct System {
    blanks: Vec<usize>,
    lines: Vec<usize>,
    equations: Vec<Equation>,
}

impl System {
    /// `None` if it is too large.
    fn reduced(puzzle: &Puzzle, knows_sum: bool) -> Option<Self> {
        let (order, cells) = (puzzle.order(), puzzle.as_slice());
        if cells.len() - puzzle.clue_count() > MOST_BLANKS {
            return None;
        }
        let blanks: Vec<usize> = (0..cells.len()).filter(|&at| cells[at].is_none()).collect();
        let is_on = |at, line| lines_through(order, at).any(|other| other == line);
        let is_open = |&line: &usize| blanks.iter().any(|&at| is_on(at, line));
        let lines: Vec<usize> = (0..2 * order + 2).filter(is_open).collect();
        // A full line gives the sum.
        let knows_sum = knows_sum || lines.len() < 2 * order + 2;

        let mut equations = Vec::new();
        for &line in &lines {
            let mut factors: Vec<i64> = blanks.iter().map(|&at| is_on(at, line).into()).collect();
            factors.push(if knows_sum { 0 } else { -1 });
            factors.extend(lines.iter().map(|&other| i64::from(other == line)));
            equations.push(Equation { factors, pivot: None });
        }
        for unknown in 0..=blanks.len() {
            let is_usable = |e: &&mut Equation| e.pivot.is_none() && e.factors[unknown] != 0;
            let Some(chosen) = equations.iter_mut().filter(is_usable).min_by_key(|e| e.terms())
            else {
                continue;
            };
            chosen.pivot = Some(unknown);
            let chosen = chosen.clone();
            for equation in equations.iter_mut().filter(|e| e.pivot != chosen.pivot) {
                equation.eliminate(unknown, &chosen)?;
            }
        }
        Some(Self { blanks, lines, equations })
    }
}

impl Equation {
    fn terms(&self) -> usize {
        self.factors.iter().filter(|&&factor| factor != 0).count()
    }

    fn eliminate(&mut self, unknown: usize, other: &Self) -> Option<()> {
        let (ours, theirs) = (self.factors[unknown], other.factors[unknown]);
        if ours == 0 {
            return Some(());
        }
        let mut common = 0;
        for (factor, their_factor) in self.factors.iter_mut().zip(&other.factors) {
            *factor = *factor * theirs - their_factor * ours;
            common = factor.gcd(&common);
        }
        for factor in &mut self.factors {
            *factor /= common;
        }
        self.factors.iter().all(|factor| factor.abs() < FACTOR_LIMIT).then_some(())
    }
}

/// The shortest combination that elimination finds.
pub(super) fn shortest(puzzle: &Puzzle, knows_sum: bool) -> Option<Combination> {
    let system = System::reduced(puzzle, knows_sum)?;
    let unknowns = system.blanks.len() + 1;
    let leaves_one = |equation: &&Equation| {
        equation.factors[..unknowns].iter().filter(|&&factor| factor != 0).count() == 1
    };
    let equation = system.equations.iter().filter(leaves_one).min_by_key(|e| e.terms())?;
    let pivot = equation.pivot?;
    let leaves = system.blanks.get(pivot).copied();
    // The sign is chosen so that what is left counts positively.
    let sign = equation.factors[pivot].signum() * if leaves.is_some() { 1 } else { -1 };
    let mut lines = vec![];
    for (&line, &factor) in system.lines.iter().zip(&equation.factors[unknowns..]) {
        if factor != 0 {
            lines.push((line, sign * factor));
        }
    }
    Some(Combination { lines, leaves })
}
