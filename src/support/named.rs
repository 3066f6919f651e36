//! Enums whose variants have names in text.

use alloc::format;
use alloc::vec::Vec;

use crate::error::Error;

/// Finds the choice called `name`, in any letter case, or lists the names that there are.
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

/// Declares an enum from its one list of variants and names. It gets `VARIANTS`, `name`, `Display`,
/// `FromStr`, and with the feature `serde` the name as its stored form.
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

            /// The name in text and on the command line.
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

        /// The name, as a string.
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
