//! What a completion has to satisfy, besides the clues.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::error::{Error, check_limit};
use crate::grid::Line;
use crate::order::cell_count;
use crate::property::Property;
use crate::property::patterns::Pattern;
use crate::verify::Values;

pub(super) const MAX_ORDER: usize = 4096;
pub(super) const MAX_POOL: usize = MAX_ORDER * MAX_ORDER;

#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub values: Values,
    /// Sorted. Where there is one, `values` does not count.
    pub pool: Option<Arc<[i64]>>,
    pub sum: Option<i128>,
    pub required: Vec<Property>,
}

impl Rules {
    /// Refuses what no engine can take.
    pub fn check(&self, order: usize) -> Result<(), Error> {
        use Property::*;
        const IMPLY_MAGIC: [Property; 8] = [
            Magic,
            Pandiagonal,
            Associative,
            Ultramagic,
            MostPerfect,
            Concentric,
            Bimagic,
            Trimagic,
        ];

        let count = cell_count(order)?;
        check_limit("the order to solve", order as u64, MAX_ORDER as u64)?;
        if let Some(property) = self.required.iter().find(|p| !IMPLY_MAGIC.contains(p)) {
            return Err(Error::invalid(format!(
                "the solver cannot require {property}, which does not imply magic: choose from {}",
                IMPLY_MAGIC.map(Property::name).join(", "),
            )));
        }
        match &self.pool {
            Some(pool) if (pool.len() as u64) < count => Err(Error::invalid(format!(
                "the pool has {} values, but a square of order {order} needs {count}",
                pool.len(),
            ))),
            Some(pool) if pool.len() > MAX_POOL => {
                Err(Error::invalid(format!("a pool has at most {MAX_POOL} values")))
            }
            _ => Ok(()),
        }
    }

    /// Whether the values are arbitrary integers.
    pub fn is_worksheet(&self) -> bool {
        self.pool.is_none() && self.values != Values::Normal
    }

    /// Whether sums are all that a worksheet asks for.
    pub fn is_linear(&self) -> bool {
        self.values == Values::Any && self.degree() == 1
    }

    /// Whether the definitions of the required properties allow this order.
    pub fn admit(&self, order: usize) -> bool {
        self.required.iter().all(|property| property.admits(order))
    }

    /// The highest power that has to be magic.
    pub fn degree(&self) -> u32 {
        let degree = |property: &Property| match property {
            Property::Trimagic => 3,
            Property::Bimagic => 2,
            _ => 1,
        };
        self.required.iter().map(degree).max().unwrap_or(1)
    }

    pub fn patterns(&self) -> Vec<Pattern> {
        let mut patterns: Vec<_> =
            self.required.iter().flat_map(|&property| property.patterns()).copied().collect();
        patterns.sort_unstable();
        patterns.dedup();
        patterns
    }

    /// Passes the cells of each line, then of each other group that must have its share of the
    /// line sum, until `take` says to stop. Gives false if it did.
    pub fn all_groups(&self, order: usize, mut take: impl FnMut(&[usize]) -> bool) -> bool {
        Line::all(order).all(|line| take(&line.offsets(order).collect::<Vec<_>>()))
            && self.patterns().into_iter().all(|pattern| pattern.all_groups(order, &mut take))
    }
}

pub(super) fn invalid_clue(order: usize, at: usize, value: i64, reason: &str) -> Error {
    Error::InvalidClue { row: at / order, column: at % order, value, reason: reason.into() }
}

/// Names the cell that first had a clue which comes again at `at`.
pub(super) fn repeated_clue(order: usize, first: usize, at: usize, value: i64) -> Error {
    let reason =
        format!("repeats the one in row {}, column {}", first / order + 1, first % order + 1);
    invalid_clue(order, at, value, &reason)
}
