//! Enums whose variants have names in text.

use alloc::format;
use alloc::vec::Vec;

use crate::error::Error;

/// Finds the choice called `name`, ignoring ASCII case. If there is none, the error lists the valid
/// names.
pub(crate) fn find_named<'a, T: Copy>(
    kind: &str,
    name: &str,
    choices: &[T],
    name_of: impl Fn(T) -> &'a str,
) -> Result<T, Error> {
    let names: Vec<_> = choices.iter().map(|&choice| name_of(choice)).collect();
    position(kind, name, &names).map(|at| choices[at])
}

fn position(kind: &str, name: &str, names: &[&str]) -> Result<usize, Error> {
    match names.iter().position(|known| known.eq_ignore_ascii_case(name)) {
        Some(at) => Ok(at),
        None => Err(Error::invalid(format!(
            "unknown {kind} {name:?}: choose from {}",
            names.join(", ")
        ))),
    }
}

/// Declares an enum from a single list of variants and their names. It also generates `VARIANTS`,
/// `name`, `Display` and `FromStr`. With the `serde` feature, a variant is serialised as its name.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $type:ident as $kind:literal {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$attribute])*
        pub enum $type {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $type {
            const VARIANTS: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// Returns the name that is used in text and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::support::named::find_named($kind, name, &Self::VARIANTS, Self::name)
            }
        }

        /// Serialises the name as a string.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = alloc::string::String::deserialize(deserializer)?;
                name.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use named_enum;
