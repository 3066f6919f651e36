//! What every closed form provides.

use alloc::boxed::Box;
use core::array;
use core::fmt::Debug;
use core::ops::Range;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::canvas::{Canvas, Lanes};

/// A row or a column of a square of order `n`, and where its first cell goes on the canvas.
#[derive(Clone, Copy)]
pub(crate) struct Strip {
    pub n: u64,
    pub is_row: bool,
    pub index: u64,
    pub at: usize,
}

impl Strip {
    /// The row and the column of its cell number `i`.
    #[inline]
    pub fn place(self, i: u64) -> (u64, u64) {
        if self.is_row { (self.index, i) } else { (i, self.index) }
    }

    /// Returns the line that comes this many lines later, both in the square and on the canvas.
    #[inline]
    pub fn later(self, lines: u64) -> Self {
        Self { index: self.index + lines, at: self.at + (lines * self.n) as usize, ..self }
    }
}

/// Names the formulas that are so short that a virtual call would double their cost.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Inlined {
    No,
    Siamese,
    YangHui,
}

/// A formula for the cells of a normal square of order `n`.
///
/// Callers must pass an `n` that the method supports, `r` and `c` below `n`, and values in 1..=n².
/// Because n < 2³², a product of two indices cannot overflow.
pub(crate) trait ClosedForm:
    Boxed + Debug + Send + Sync + UnwindSafe + RefUnwindSafe
{
    fn cell(&self, n: u64, r: u64, c: u64) -> u64;

    /// The inverse of `cell`.
    fn position(&self, n: u64, value: u64) -> (u64, u64);

    /// Paints one line. `earlier` is the number of lines that have been painted just before it, and
    /// that it may copy from.
    fn paint_line(&self, line: Strip, earlier: u64, canvas: &mut dyn Canvas);

    /// Paints `count` lines, one after the other.
    fn paint(&self, first: Strip, count: u64, canvas: &mut dyn Canvas) {
        for earlier in 0..count {
            self.paint_line(first.later(earlier), earlier, canvas);
        }
    }

    fn inlined(&self) -> Inlined {
        Inlined::No
    }
}

/// Lets a boxed form be cloned. The box of a form without fields allocates nothing.
pub(crate) trait Boxed {
    fn boxed(&self) -> Box<dyn ClosedForm>;
}

impl<F: ClosedForm + Clone + 'static> Boxed for F {
    fn boxed(&self) -> Box<dyn ClosedForm> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn ClosedForm> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}

/// Paints some cells of a line from the formula, one at a time.
#[inline]
pub(crate) fn paint_cells(
    form: &impl ClosedForm,
    line: Strip,
    cells: Range<u64>,
    canvas: &mut dyn Canvas,
) {
    for i in cells {
        let (r, c) = line.place(i);
        canvas.set(line.at + i as usize, form.cell(line.n, r, c));
    }
}

/// Paints some cells of a line that consists of `P` interleaved sequences. Each sequence must be a
/// polynomial of degree `DEGREE`: its step is constant if that is 1, and changes by a constant amount
/// if it is 2. So only the first few cells need the formula, and the rest follow by addition.
#[inline]
pub(crate) fn paint_pattern<const P: usize, const DEGREE: usize>(
    formula: impl Fn(u64, u64) -> u64,
    line: Strip,
    cells: Range<u64>,
    canvas: &mut dyn Canvas,
) {
    let start = cells.start;
    let len = cells.end.saturating_sub(start) as usize;
    let cell_at = |i: u64| {
        let (r, c) = line.place(i);
        formula(r, c)
    };
    if len <= P * (DEGREE + 1) {
        for i in cells {
            canvas.set(line.at + i as usize, cell_at(i));
        }
        return;
    }
    let differences = array::from_fn(|i| {
        let cell = |turn: usize| cell_at(start + (turn * P + i) as u64);
        let (first, second) = (cell(0), cell(1));
        let step = second.wrapping_sub(first);
        let bend = if DEGREE == 2 { cell(2).wrapping_sub(second).wrapping_sub(step) } else { 0 };
        [first, step, bend]
    });
    canvas.eights(line.at + start as usize, len, &lanes::<P>(differences));
}

/// Spreads `P` sequences, each given as its first cell, its step and its bend, over eight lanes.
#[inline]
fn lanes<const P: usize>(differences: [[u64; 3]; P]) -> Lanes {
    // Newton's forward difference formula gives the cell of a lane after this many groups of eight.
    let cell = |lane: usize, groups: usize| {
        let [first, step, bend] = differences[lane % P];
        let turns = ((groups * 8 + lane) / P) as u64;
        let pairs = turns * turns.saturating_sub(1) / 2;
        first.wrapping_add(step.wrapping_mul(turns)).wrapping_add(bend.wrapping_mul(pairs))
    };
    Lanes {
        cells: array::from_fn(|lane| cell(lane, 0)),
        steps: array::from_fn(|lane| cell(lane, 1).wrapping_sub(cell(lane, 0))),
        bends: array::from_fn(|lane| differences[lane % P][2].wrapping_mul((8 / P).pow(2) as u64)),
    }
}
