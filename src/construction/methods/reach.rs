//! The traits of a built-in method: the orders that it supports (its *reach*), the error for any other
//! order, and its closed form.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::construction::paint::form::ClosedForm;
use crate::construction::steps::Steps;
use crate::error::Error;
use crate::support::order::{MAX_ORDER, cell_count};
use crate::verify::Property;

/// The orders of a built-in method.
pub(crate) trait Reach {
    /// The method's name.
    fn label(&self) -> &'static str;

    /// Describes its orders, in words that follow "needs" in an error message.
    fn needs(&self) -> &'static str;

    fn reaches(&self, order: usize) -> bool;

    /// The property that its squares are built to have.
    fn kind(&self) -> Property;

    /// The closest supported orders below and above this one. Order 1 is never a useful suggestion.
    fn nearest(&self, order: usize) -> Vec<usize> {
        let below = (2..order).rev().find(|&n| self.reaches(n));
        let above = (order..=MAX_ORDER).find(|&n| self.reaches(n));
        below.into_iter().chain(above).collect()
    }

    #[inline]
    fn check(&self, order: usize) -> Result<(), Error> {
        cell_count(order)?;
        if self.reaches(order) { Ok(()) } else { Err(self.refusal(order)) }
    }

    #[cold]
    fn refusal(&self, order: usize) -> Error {
        let nearest = self.nearest(order);
        match self.kind().ruled_out(order) {
            Some(kind) => Error::NoSuchSquare { kind, order, nearest },
            None => {
                let method = self.label().into();
                let needs = self.needs().into();
                Error::UnsupportedOrder { method, order, needs, nearest }
            }
        }
    }
}

/// A [`Reach`] that is described by a few constants and a test of the order.
pub(crate) struct Orders {
    pub name: &'static str,
    pub kind: Property,
    pub needs: &'static str,
    pub reaches: fn(usize) -> bool,
}

impl Orders {
    pub const fn odd(name: &'static str) -> Self {
        let needs = "an odd order (1, 3, 5, …)";
        Self { name, kind: Property::Magic, needs, reaches: |n| n % 2 == 1 }
    }

    pub const fn doubly_even(name: &'static str, kind: Property) -> Self {
        let needs = "a multiple of 4 (4, 8, 12, …)";
        Self { name, kind, needs, reaches: |n| n >= 4 && n % 4 == 0 }
    }

    pub const fn singly_even(name: &'static str) -> Self {
        let needs = "an order of the form 4k + 2 (6, 10, 14, …)";
        Self { name, kind: Property::Magic, needs, reaches: |n| n >= 6 && n % 4 == 2 }
    }
}

impl Reach for Orders {
    fn label(&self) -> &'static str {
        self.name
    }

    fn needs(&self) -> &'static str {
        self.needs
    }

    #[inline]
    fn reaches(&self, order: usize) -> bool {
        (self.reaches)(order)
    }

    fn kind(&self) -> Property {
        self.kind
    }
}

/// Returns the steps for an order that the method supports.
pub(crate) type Procedure = fn(usize) -> Result<Steps, Error>;

/// A built-in method. The macro in `list.rs` implements `Construction` for it.
pub(crate) trait Method {
    fn reach(&self) -> impl Reach;

    /// Returns the closed form for an order that the method supports.
    fn form(&self, n: u64) -> Box<dyn ClosedForm>;

    /// Its textbook procedure, if it has one to show.
    const PROCEDURE: Option<Procedure> = None;
}
