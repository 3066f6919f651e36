//! What every closed form provides.

use alloc::boxed::Box;
use core::fmt::Debug;
use core::ops::Range;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::canvas::Canvas;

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
pub(crate) fn paint_cells(
    form: &dyn ClosedForm,
    line: Strip,
    cells: Range<u64>,
    canvas: &mut dyn Canvas,
) {
    for i in cells {
        let (r, c) = line.place(i);
        canvas.set(line.at + i as usize, form.cell(line.n, r, c));
    }
}

/// Paints a line of a square whose cells are ± a term for the row ± a term for the column, with
/// signs that depend only on parity. It is the line before last, plus two amounts in turn.
pub(crate) fn paint_checkered(
    form: &dyn ClosedForm,
    line: Strip,
    earlier: u64,
    canvas: &mut dyn Canvas,
) {
    if earlier < 2 {
        return paint_cells(form, line, 0..line.n, canvas);
    }
    let model = Strip { index: line.index - 2, at: line.at - 2 * line.n as usize, ..line };
    let gains = [0, 1].map(|i| {
        let [(r, c), (model_r, model_c)] = [line.place(i), model.place(i)];
        form.cell(line.n, r, c).wrapping_sub(form.cell(line.n, model_r, model_c))
    });
    canvas.copy_adding(line.at, line.n as usize, model.at, gains);
}
