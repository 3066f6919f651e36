//! A page of puzzles.

fn main() {}
