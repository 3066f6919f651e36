//! Multimagic squares at orders with no closed form.
//!
//! | file | job |
//! |---|---|
//! | `route` | chooses a closed form, a product or a search, or says why there is none |
//! | `bimagic`, `diagonals`, `cover`, `residues` | bimagic squares: rows, then columns, then diagonals |
//! | `trimagic`, `pairs` | trimagic squares, with a symmetry that leaves only one sum to search for |
//! | `balance` | trades entries between lines until all have the same sums |
//! | `pick`, `meet` | picks one option from each group, so that they add up to a target |
//!
//! Floats only guide the search, and the sums themselves are exact. They are used with `+ − × ÷` only,
//! which round in the same way on every platform.

mod balance;
mod bimagic;
mod cover;
mod diagonals;
mod meet;
mod pairs;
mod pick;
mod residues;
mod route;
mod search;
mod sums;
mod trimagic;

pub use search::{MultimagicSearch, multimagic};
