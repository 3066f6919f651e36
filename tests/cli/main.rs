//! The real binary, end to end. Each module is one topic.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod any_sum;
mod binary;
mod classroom;
mod commands;
mod cubes;
mod defaults;
mod field;
mod homework;
mod sampling;
mod steps;
