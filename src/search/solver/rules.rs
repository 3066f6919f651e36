//! What a completion has to satisfy, besides the clues.

use alloc::format;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::pool::{MAX_POOL, Runs};
use crate::error::{Error, check_limit};
use crate::grid::Line;
use crate::search::budget::Meter;
use crate::support::memory;
use crate::support::order::cell_count;
use crate::verify::Property;
use crate::verify::Values;
use crate::verify::property::patterns::Pattern;

pub(super) const MAX_ORDER: usize = 4096;

/// The cost in steps of listing a group, in addition to one step for each of its cells.
const STEPS_PER_GROUP: usize = 4;

/// A callback that receives the cells of a group, and returns whether to continue.
type TakeGroup<'a> = dyn FnMut(&[usize], &mut Meter) -> Result<bool, Error> + 'a;

/// The method that is used to solve a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    /// The values are arbitrary integers, so the line sums are solved as equations.
    Algebra,
    /// The values come from a finite list.
    Search,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub values: Values,
    /// If there is a pool, `values` is ignored. An error from storing the pool is kept here, and is
    /// returned when the pool is used.
    pub pool: Option<Result<Arc<Runs>, Error>>,
    pub sum: Option<i128>,
    pub required: Vec<Property>,
}

impl Rules {
    /// Returns an error if no engine can handle this order or the required properties.
    pub fn check(&self, order: usize) -> Result<(), Error> {
        cell_count(order)?;
        check_limit("the order to solve", order as u64, MAX_ORDER as u64)?;
        Self::check_properties(&self.required)
    }

    /// Returns an error if one of the properties cannot be required.
    pub fn check_properties(required: &[Property]) -> Result<(), Error> {
        use Property::*;
        const REQUIRABLE: [Property; 10] = [
            Magic,
            Pandiagonal,
            Associative,
            Ultramagic,
            MostPerfect,
            Concentric,
            Compact,
            Complete,
            Bimagic,
            Trimagic,
        ];

        if let Some(property) = required.iter().find(|p| !REQUIRABLE.contains(p)) {
            let why = if *property == SelfComplementary {
                "is not a fixed set of sums"
            } else {
                "does not imply magic"
            };
            return Err(Error::invalid(format!(
                "the solver cannot require {property}, which {why}: choose from {}",
                REQUIRABLE.map(Property::name).join(", "),
            )));
        }
        Ok(())
    }

    /// Returns the sorted values that the cells come from: the pool if there is one, and otherwise
    /// 1..=n². The order must have passed [`check`](Self::check).
    pub fn numbers(&self, order: usize, meter: &mut Meter) -> Result<Vec<i64>, Error> {
        let count = order * order;
        let Some(pool) = &self.pool else {
            let mut values = memory::with_capacity(count as u64)?;
            for row in 0..order as i64 {
                meter.set_up(order)?;
                values.extend(row * order as i64 + 1..(row + 1) * order as i64 + 1);
            }
            return Ok(values);
        };
        let values = pool.clone()?.values(meter)?;
        match values.len() {
            len if len < count => Err(Error::invalid(format!(
                "the pool has {len} values, but a square of order {order} needs {count}"
            ))),
            len if len > MAX_POOL => {
                Err(Error::invalid(format!("a pool can have at most {MAX_POOL} values")))
            }
            _ => Ok(values),
        }
    }

    pub fn engine(&self) -> Engine {
        if self.pool.is_some() || self.values == Values::Normal {
            Engine::Search
        } else {
            Engine::Algebra
        }
    }

    /// Returns whether all the rules are linear equations: the values may be any integers, they may
    /// repeat, and no powers have to be magic.
    pub fn is_linear(&self) -> bool {
        self.values == Values::Any && self.degree() == 1
    }

    /// Returns the name of a required property that is not defined for this order, if there is one.
    pub fn undefined(&self, order: usize) -> Option<&'static str> {
        self.required
            .iter()
            .find(|property| !property.admits(order))
            .map(|property| property.name())
    }

    /// Returns the highest power that has to be magic.
    pub fn degree(&self) -> u32 {
        if self.required.contains(&Property::Trimagic) {
            3
        } else if self.required.contains(&Property::Bimagic) {
            2
        } else {
            1
        }
    }

    /// If a theorem says that no normal square of this order has a required property, returns the name
    /// of that kind of square.
    pub fn ruled_out(&self, order: usize) -> Option<&'static str> {
        for property in &self.required {
            if let Some(kind) = property.ruled_out(order) {
                return Some(kind);
            }
        }
        Property::Magic.ruled_out(order)
    }

    /// Returns the patterns of the required properties, sorted and without duplicates.
    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for property in &self.required {
            for pattern in property.patterns() {
                if let Err(at) = patterns.binary_search(pattern) {
                    patterns.insert(at, *pattern);
                }
            }
        }
        patterns
    }

    /// Calls `take` with the cells of each line, and then with those of each group that a required
    /// property adds. Stops and returns `false` as soon as `take` returns `false`.
    pub fn all_groups(
        &self,
        order: usize,
        meter: &mut Meter,
        take: &mut TakeGroup,
    ) -> Result<bool, Error> {
        let mut verdict = Ok(true);
        let mut visit = |cells: &[usize]| {
            verdict = match meter.set_up(STEPS_PER_GROUP + cells.len()) {
                Ok(()) => take(cells, meter),
                Err(error) => Err(error),
            };
            matches!(verdict, Ok(true))
        };
        let mut cells = Vec::new();
        for line in Line::all(order) {
            cells.clear();
            cells.extend(line.offsets(order));
            if !visit(&cells) {
                return verdict;
            }
        }
        for pattern in self.patterns() {
            if !pattern.all_groups(order, &mut visit) {
                break;
            }
        }
        verdict
    }
}

pub(crate) fn invalid_clue(order: usize, at: usize, value: i64, reason: &str) -> Error {
    let (row, column) = (at / order, at % order);
    Error::InvalidClue { row, column, value, written: value.to_string(), reason: reason.into() }
}

/// Creates the error for a clue at index `at` that repeats the clue at index `first`.
pub(super) fn repeated_clue(order: usize, first: usize, at: usize, value: i64) -> Error {
    let reason =
        format!("repeats the one in row {}, column {}", first / order + 1, first % order + 1);
    invalid_clue(order, at, value, &reason)
}
