//! Filling memory from a closed form, many cells at a stroke.

pub(crate) mod canvas;
pub(crate) mod digits;
pub(crate) mod form;
pub(crate) mod walk;
