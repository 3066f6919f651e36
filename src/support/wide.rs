//! Serialising an `i128`, which many formats cannot store as a number.

use serde::{Serialize, Serializer};

/// Serialises as an `i64` if the value fits, and as an `i128` otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Wide(pub i128);

impl Serialize for Wide {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0) {
            Ok(number) => serializer.serialize_i64(number),
            Err(_) => serializer.serialize_i128(self.0),
        }
    }
}

/// Serialises an optional number like [`Wide`]. This is for serde's `serialize_with` attribute.
pub(crate) fn optional<S: Serializer>(
    number: &Option<i128>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    number.map(Wide).serialize(serializer)
}
