//! The signs in a square of products, once its absolute values are known.
//!
//! Every line must have an even number of negative cells, or every line an odd number. The search
//! always takes a cell from the line with the fewest open ones, so most signs have only one choice.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Visit;
use crate::classroom::board::lines_through;
use crate::classroom::problem::Numbers;
use crate::classroom::problem::search::Flow;
use crate::classroom::problem::task::Task;
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::{Limited, Meter};
use crate::text::Fraction;

/// The steps that may go into checking the signs of a puzzle whose cells are not forced.
const STEPS_TO_CHECK: u64 = 1 << 22;

struct Search<'a> {
    task: &'a Task<'a>,
    /// The absolute value of an open cell, and the value of any other.
    cells: Vec<Fraction>,
    is_open: Vec<bool>,
    /// For each line, how many of its cells are open.
    open_in_line: Vec<usize>,
    /// For each line, whether its open cells must have a negative product.
    needs_minus: Vec<bool>,
    used: BTreeMap<Fraction, usize>,
}

/// Calls `visit` with each way to give the blanks their signs. Positive signs are tried first.
pub(super) fn each_choice(
    task: &Task,
    sizes: &[Fraction],
    meter: &mut Meter,
    visit: &mut Visit,
) -> Flow {
    let n = task.order();
    for is_negative in [false, true] {
        if task.target.is_some_and(|product| (product.numerator < 0) != is_negative) {
            continue;
        }
        let mut search = Search {
            task,
            cells: sizes.to_vec(),
            is_open: vec![true; n * n],
            open_in_line: vec![n; 2 * n + 2],
            needs_minus: vec![is_negative; 2 * n + 2],
            used: BTreeMap::new(),
        };
        let mut clues = (0..n * n).filter_map(|at| Some((at, task.number(at)?)));
        if clues.all(|(at, clue)| search.place(at, clue)) && search.run(meter, visit)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Fails if a short search proves that no signs suit the clues, whatever the absolute values.
pub(super) fn check(task: &Task, meter: &mut Meter) -> Result<(), Error> {
    let unrestricted = Task { numbers: Numbers::Any, ..task.clone() };
    let sizes = vec![Fraction::ONE; task.cell_count()];
    let search = |meter: &mut Meter| {
        each_choice(&unrestricted, &sizes, meter, &mut |_, _| Ok(ControlFlow::Break(())))
    };
    match meter.at_most(STEPS_TO_CHECK, search)? {
        Limited::Finished(ControlFlow::Continue(())) => {
            Err(task.no_solution("the lines cannot all have the same sign"))
        }
        _ => Ok(()),
    }
}

impl Search<'_> {
    fn run(&mut self, meter: &mut Meter, visit: &mut Visit) -> Flow {
        meter.set_up(64 + self.open_in_line.len())?;
        let Some(at) = self.next_cell() else { return visit(&self.cells, meter) };
        let size = self.cells[at];
        for number in [size, size.negated()] {
            if self.place(at, number) && self.run(meter, visit)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            self.take_back(at);
        }
        Ok(ControlFlow::Continue(()))
    }

    fn next_cell(&self) -> Option<usize> {
        let n = self.task.order();
        let open_lines = (0..2 * n + 2).filter(|&line| self.open_in_line[line] > 0);
        let fullest = open_lines.min_by_key(|&line| self.open_in_line[line])?;
        Line::nth(n, fullest).offsets(n).find(|&at| self.is_open[at])
    }

    /// Puts a number in a cell, and returns whether it is allowed there.
    fn place(&mut self, at: usize, number: Fraction) -> bool {
        self.cells[at] = number;
        self.is_open[at] = false;
        let used = self.used.entry(number).or_default();
        *used += 1;
        let mut is_allowed = *used <= self.task.supply(number);
        for line in lines_through(self.task.order(), at) {
            self.open_in_line[line] -= 1;
            self.needs_minus[line] ^= number.numerator < 0;
            is_allowed &= self.open_in_line[line] > 0 || !self.needs_minus[line];
        }
        is_allowed
    }

    fn take_back(&mut self, at: usize) {
        let number = self.cells[at];
        self.cells[at] = number.abs();
        self.is_open[at] = true;
        self.used.entry(number).and_modify(|used| *used -= 1);
        for line in lines_through(self.task.order(), at) {
            self.open_in_line[line] += 1;
            self.needs_minus[line] ^= number.numerator < 0;
        }
    }
}
