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

    /// The line that comes so many lines later, on the canvas too.
    #[inline]
    pub fn later(self, lines: u64) -> Self {
        Self { index: self.index + lines, at: self.at + (lines * self.n) as usize, ..self }
    }
}

/// The formulas that are so short that a call would double their cost.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Inlined {
    No,
    Siamese,
    YangHui,
}

/// A formula for the cells of a normal square of order `n`.
///
/// Callers keep `n` within the method's reach, `r` and `c` below `n`, and values in 1..=n². As
/// n < 2³², no product of two indices overflows.
pub(crate) trait ClosedForm:
    Boxed + Debug + Send + Sync + UnwindSafe + RefUnwindSafe
{
    fn cell(&self, n: u64, r: u64, c: u64) -> u64;

    /// The inverse of `cell`.
    fn position(&self, n: u64, value: u64) -> (u64, u64);

    /// Paints one line, after so many `earlier` ones, which it may copy from.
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

/// Paints some cells of a line along which every `P`th cell goes on evenly: by a fixed step if
/// `DEGREE` is 1, and by steps that grow evenly if it is 2. The first few cells give the rest.
#[inline]
pub(crate) fn paint_pattern<const P: usize, const DEGREE: usize>(
    formula: impl Fn(u64, u64) -> u64,
    line: Strip,
    cells: Range<u64>,
    canvas: &mut dyn Canvas,
) {
    let (start, len) = (cells.start, cells.end.saturating_sub(cells.start) as usize);
    let cell_at = |i: u64| {
        let (r, c) = line.place(i);
        formula(r, c)
    };
    if len <= P * (DEGREE + 1) {
        return cells.for_each(|i| canvas.set(line.at + i as usize, cell_at(i)));
    }
    let differences = array::from_fn(|i| {
        let cell = |turn: usize| cell_at(start + (turn * P + i) as u64);
        let (first, second) = (cell(0), cell(1));
        let step = second.wrapping_sub(first);
        [first, step, if DEGREE == 2 { cell(2).wrapping_sub(second).wrapping_sub(step) } else { 0 }]
    });
    canvas.eights(line.at + start as usize, len, &lanes::<P>(differences));
}

/// Spreads `P` sequences, each given as its first cell, its step and its bend, over eight lanes.
#[inline]
fn lanes<const P: usize>(differences: [[u64; 3]; P]) -> Lanes {
    // Newton's formula for the cell of a lane, so many groups on.
    let cell = |lane: usize, groups: usize| {
        let ([first, step, bend], turns) =
            (differences[lane % P], ((groups * 8 + lane) / P) as u64);
        let pairs = turns * turns.saturating_sub(1) / 2;
        first.wrapping_add(step.wrapping_mul(turns)).wrapping_add(bend.wrapping_mul(pairs))
    };
    Lanes {
        cells: array::from_fn(|lane| cell(lane, 0)),
        steps: array::from_fn(|lane| cell(lane, 1).wrapping_sub(cell(lane, 0))),
        bends: array::from_fn(|lane| differences[lane % P][2].wrapping_mul((8 / P).pow(2) as u64)),
    }
}
