//! Turning one solution of a tree search into the rotations and reflections that it represents.
//!
//! If a puzzle has no clues, every image of a solution is a solution too. The tree then searches only
//! for squares whose first cells are ordered as in a Frénicle form, and the other images are built from
//! those.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::model::Model;
use super::tree::{self, Orientation, Search};
use crate::error::Error;
use crate::grid::Symmetry;
use crate::search::budget::Meter;
use crate::square::MagicSquare;

/// Which of the eight images of a square to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Images {
    All,
    FrenicleForm,
}

impl Images {
    /// Returns the squares to list for one solution of the tree, given its reduced cells.
    ///
    /// The tree compares only a few cells. If values can repeat, those cells may be equal (a *tie*),
    /// and the tree may find several images of the same square. Only the true Frénicle form is then
    /// used, and the list is empty for the others. Images that are equal to each other are listed once.
    pub(super) fn of(self, model: &Model, cells: Vec<i64>) -> Result<Vec<MagicSquare<i64>>, Error> {
        let square = model.square(cells)?;
        let may_tie = !model.is_distinct() || model.order == 1;
        if !model.has_clues() && may_tie && square.frenicle() != square {
            return Ok(Vec::new());
        }
        if model.has_clues() || self == Self::FrenicleForm {
            return Ok(vec![square]);
        }
        // The order is reversed because the caller takes the squares from the end.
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

/// Creates the tree search whose solutions [`Images::of`] expects.
pub(super) fn tree_for(model: &Model, meter: &mut Meter) -> Result<Box<dyn Search>, Error> {
    let orientation = if model.has_clues() { Orientation::Any } else { Orientation::Frenicle };
    tree::new(model, orientation, meter)
}
