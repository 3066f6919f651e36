//! Filling memory from a closed form, many cells at a time.
//!
//! Writing cells is called *painting*, and the buffer is a *canvas*. A *stroke* is one call that paints
//! many cells in a regular pattern.

pub(crate) mod canvas;
pub(crate) mod digits;
pub(crate) mod form;
pub(crate) mod walk;
