//! The library, through its public API. Each module is one topic.

/// Calls a generic function once for each cell type.
macro_rules! for_each_cell_type {
    ($function:ident $arguments:tt) => {
        $function::<u8> $arguments;
        $function::<u16> $arguments;
        $function::<u32> $arguments;
        $function::<u64> $arguments;
        $function::<usize> $arguments;
        $function::<i8> $arguments;
        $function::<i16> $arguments;
        $function::<i32> $arguments;
        $function::<i64> $arguments;
        $function::<isize> $arguments;
    };
}

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod any_sum;
mod api;
#[cfg(feature = "classroom")]
mod classroom;
mod collection;
mod constructions;
#[cfg(feature = "cubes")]
mod cubes;
#[cfg(feature = "classroom")]
mod fractions;
mod grid;
mod interop;
mod kinds;
mod layouts;
#[cfg(feature = "classroom")]
mod mixtures;
#[cfg(feature = "multimagic-search")]
mod multimagic_search;
mod reading;
mod solver;
mod steps;
mod textbook;
mod verifier;
mod writing;
