//! The built-in methods. Each file has the rule in words, the formula, and how to paint a line.

// What makes a method.
pub(crate) mod reach;

// The three families of orders, and the choice among them.
pub(super) mod doubly_even;
pub(super) mod lux;
pub(super) mod siamese;
pub(crate) mod standard;
pub(super) mod strachey;
pub(super) mod yang_hui;

// Special kinds of square.
pub(super) mod concentric;
pub(super) mod franklin;
pub(super) mod lozenge;
pub(super) mod most_perfect;
pub(super) mod multimagic;
pub(super) mod multiplicative;
pub(super) mod pandiagonal;
pub(super) mod product;

// Forms that some of those share.
mod checkerboard;
mod digit_map;
mod stored_maps;
