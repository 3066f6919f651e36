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

#[cfg(feature = "classroom")]
mod algebra;
mod analysis;
mod any_sum;
mod api;
#[cfg(feature = "classroom")]
mod brute_force;
#[cfg(all(feature = "proptest", feature = "quickcheck"))]
mod checkers;
#[cfg(feature = "classroom")]
mod classroom;
mod collection;
mod constructions;
mod corrections;
#[cfg(feature = "cubes")]
mod cubes;
mod first_tries;
#[cfg(feature = "classroom")]
mod fractions;
mod grid;
mod interop;
mod kinds;
mod layouts;
mod listing;
#[cfg(feature = "classroom")]
mod mixtures;
#[cfg(feature = "multimagic-search")]
mod multimagic_search;
#[cfg(feature = "classroom")]
mod problem_details;
#[cfg(feature = "classroom")]
mod problems;
#[cfg(feature = "classroom")]
mod products;
mod reading;
mod rows;
mod rules;
#[cfg(feature = "sampling")]
mod sampling;
#[cfg(all(feature = "serde", feature = "classroom", feature = "cubes"))]
mod serde_formats;
mod solver;
mod stated_sums;
mod steps;
mod textbook;
#[cfg(feature = "classroom")]
mod titles;
mod verifier;
#[cfg(feature = "classroom")]
mod worksheets;
mod writing;
