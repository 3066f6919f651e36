//! Puzzles for teaching.
