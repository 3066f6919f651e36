//! The rotations and reflections that one solution of a tree stands for.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::model::Model;
use super::tree::{self, Orientation, Search};
use crate::error::Error;
use crate::grid::Symmetry;
use crate::search::budget::Meter;
use crate::square::MagicSquare;

/// What to list of the eight images of a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Images {
    All,
    FrenicleForm,
}

impl Images {
    /// What one solution of the tree stands for. Without clues, the tree keeps to Frénicle forms
    /// and their ties, and the other images come from those.
    pub(super) fn of(self, model: &Model, cells: Vec<i64>) -> Result<Vec<MagicSquare<i64>>, Error> {
        let square = model.square(cells)?;
        let may_tie = !model.is_distinct() || model.order == 1;
        if !model.has_clues() && may_tie && square.frenicle() != square {
            return Ok(Vec::new());
        }
        if model.has_clues() || self == Self::FrenicleForm {
            return Ok(vec![square]);
        }
        // A list hands them out from the end.
        let mut images: Vec<MagicSquare<i64>> = Vec::with_capacity(Symmetry::ALL.len());
        for &symmetry in Symmetry::ALL.iter().rev() {
            let image = square.transform(symmetry);
            if !may_tie {
                images.push(image);
            } else if let Err(at) = images.binary_search(&image) {
                images.insert(at, image);
            }
        }
        Ok(images)
    }
}

/// The tree that goes with [`Images::of`].
pub(super) fn tree_for(model: &Model, meter: &mut Meter) -> Result<Box<dyn Search>, Error> {
    tree::new(
        model,
        if model.has_clues() { Orientation::Any } else { Orientation::Frenicle },
        meter,
    )
}
