//! Reading an input as it comes, for files and pipes that are too large to hold.
//!
//! [`Reader::stream`](crate::Reader::stream) gives a [`Stream`], which reads by the same rules as
//! [`Reader::read`](crate::Reader::read).

pub use crate::text::read::parsed::Row;
pub use crate::text::read::stream::{Piece, Stream};
