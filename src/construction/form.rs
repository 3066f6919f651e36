//! What every closed form provides, and the list of them.

use alloc::boxed::Box;

use super::multimagic::DigitMap;
use super::product::Factors;
use super::strachey::Quadrants;
use super::{Concentric, DoublyEven, Lozenge, Lux, MostPerfect, Siamese, Ultramagic, YangHui};
use crate::value::Value;

/// A formula for the cells of a normal square of order `n`.
///
/// Callers keep `n` within the method's reach, `r` and `c` below `n`, values in 1..=n² and
/// buffers at `n` cells. As n < 2³², no product of two indices overflows.
pub(super) trait ClosedForm {
    fn cell(&self, n: u64, r: u64, c: u64) -> u64;

    /// The inverse of `cell`.
    fn position(&self, n: u64, value: u64) -> (u64, u64);

    fn row<T: Value>(&self, n: u64, r: u64, out: &mut [T]) {
        out.iter_mut().zip(0..).for_each(|(slot, c)| *slot = T::wrap(self.cell(n, r, c)));
    }

    fn column<T: Value>(&self, n: u64, c: u64, out: &mut [T]) {
        out.iter_mut().zip(0..).for_each(|(slot, r)| *slot = T::wrap(self.cell(n, r, c)));
    }
}

/// One of the closed forms. An enum, as the kernels are generic and `cell` has to inline.
#[derive(Clone, Debug)]
pub(super) enum Form {
    Siamese,
    YangHui,
    DoublyEven,
    Strachey(Quadrants),
    Lux,
    Lozenge,
    Ultramagic,
    MostPerfect,
    Concentric,
    Product(Factors),
    Multimagic(Box<DigitMap>),
}

impl Form {
    /// The form that `generate` uses, for any order but 2.
    #[inline]
    pub fn standard(n: u64) -> Self {
        match n % 4 {
            0 => Self::DoublyEven,
            2 => Self::Strachey(Quadrants::STANDARD),
            _ => Self::Siamese,
        }
    }
}

macro_rules! dispatch {
    ($form:expr, $call:ident $arguments:tt) => {
        match $form {
            Form::Siamese => Siamese.$call $arguments,
            Form::YangHui => YangHui.$call $arguments,
            Form::DoublyEven => DoublyEven.$call $arguments,
            Form::Strachey(quadrants) => quadrants.$call $arguments,
            Form::Lux => Lux.$call $arguments,
            Form::Lozenge => Lozenge.$call $arguments,
            Form::Ultramagic => Ultramagic.$call $arguments,
            Form::MostPerfect => MostPerfect.$call $arguments,
            Form::Concentric => Concentric.$call $arguments,
            Form::Product(factors) => factors.$call $arguments,
            Form::Multimagic(map) => map.$call $arguments,
        }
    };
}

impl ClosedForm for Form {
    #[inline]
    fn cell(&self, n: u64, r: u64, c: u64) -> u64 {
        // The odd formulas are so short that a call and a jump table would double their cost.
        #[inline(never)]
        fn any_cell(form: &Form, n: u64, r: u64, c: u64) -> u64 {
            dispatch!(form, cell(n, r, c))
        }
        match self {
            Self::Siamese => Siamese.cell(n, r, c),
            Self::YangHui => YangHui.cell(n, r, c),
            _ => any_cell(self, n, r, c),
        }
    }

    fn position(&self, n: u64, value: u64) -> (u64, u64) {
        dispatch!(self, position(n, value))
    }

    fn row<T: Value>(&self, n: u64, r: u64, out: &mut [T]) {
        dispatch!(self, row(n, r, out));
    }

    fn column<T: Value>(&self, n: u64, c: u64, out: &mut [T]) {
        dispatch!(self, column(n, c, out));
    }
}

/// x mod n, for x < 2n.
#[inline]
pub(super) const fn reduce(x: u64, n: u64) -> u64 {
    if x >= n { x - n } else { x }
}

/// (x − y) mod n, for x, y < n.
#[inline]
pub(super) const fn subtract(x: u64, y: u64, n: u64) -> u64 {
    reduce(x + n - y, n)
}

/// A half of x modulo an odd n, which is below n if x is.
#[inline]
pub(super) const fn halve(x: u64, n: u64) -> u64 {
    (x + (x & 1) * n) / 2
}

/// The two base-n digits of value − 1, the high one first.
#[inline]
pub(super) const fn digits(n: u64, value: u64) -> (u64, u64) {
    ((value - 1) / n, (value - 1) % n)
}
