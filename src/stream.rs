//! Reading an input piece by piece, for files and pipes that are too large to keep in memory.
//!
//! [`Reader::stream`](crate::Reader::stream) returns a [`Stream`], which follows the same rules as
//! [`Reader::read`](crate::Reader::read).

pub use crate::text::read::parsed::Row;
pub use crate::text::read::stream::{Piece, Stream};
