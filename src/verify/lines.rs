//! Judging the lines of a square by their totals, which are sums or products.

use alloc::vec;
use alloc::vec::Vec;

use super::Defect;
use crate::grid::Line;

/// How the cells of a line are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Sum,
    Product,
}

impl Operation {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Product => "product",
        }
    }

    /// Returns the verb for a sentence such as `every line sums to 15`.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Sum => "sums to",
            Self::Product => "multiplies to",
        }
    }
}

/// The total that every line should have.
pub(crate) struct Target<N> {
    pub operation: Operation,
    pub total: N,
    /// Whether the total follows from the numbers, rather than being stated.
    pub is_implied: bool,
}

/// What is wrong with the lines.
pub(crate) struct Judgement<L, N = i128> {
    /// Whether all the lines are complete and have the same total, which may still be the wrong one.
    pub lines_agree: bool,
    /// A list for each direction, so that a report can shorten each of them.
    pub defects: Vec<Vec<Defect<L, N>>>,
}

impl<N: Clone + PartialEq> Target<N> {
    /// Judges the lines of a square. `total_of` returns `None` for a line that has a blank.
    pub fn judge(&self, order: usize, total_of: impl Fn(Line) -> Option<N>) -> Judgement<Line, N> {
        if let Some(first) = total_of(Line::Row(0))
            && Line::all(order).all(|line| total_of(line).as_ref() == Some(&first))
        {
            return self.judge_common(first);
        }
        let mut defects = vec![Vec::new(); 3];
        for (index, line) in Line::all(order).enumerate() {
            let Some(total) = total_of(line) else { continue };
            if total == self.total {
                continue;
            }
            let expected = self.total.clone();
            // The three lists are for the rows, the columns and the diagonals.
            let direction = (index / order).min(2);
            defects[direction].push(match self.operation {
                Operation::Sum => Defect::WrongSum { line, sum: total, expected },
                Operation::Product => Defect::WrongProduct { line, product: total, expected },
            });
        }
        Judgement { lines_agree: false, defects }
    }

    /// Judges lines that all have the same total. If it is wrong, no individual line is reported.
    pub fn judge_common<L>(&self, total: N) -> Judgement<L, N> {
        let mut defects = Vec::new();
        if total != self.total {
            let expected = self.total.clone();
            defects.push(vec![match self.operation {
                Operation::Sum => {
                    Defect::WrongCommonSum { sum: total, expected, is_constant: self.is_implied }
                }
                Operation::Product => Defect::WrongCommonProduct { product: total, expected },
            }]);
        }
        Judgement { lines_agree: true, defects }
    }
}

/// Returns the most common total. On a tie, the earliest one wins.
pub(crate) fn commonest<N: Clone + Ord>(totals: &[N]) -> Option<N> {
    let mut sorted = totals.to_vec();
    sorted.sort_unstable();
    let count = |total: &N| {
        sorted.partition_point(|other| other <= total)
            - sorted.partition_point(|other| other < total)
    };
    let most = totals.iter().map(count).max()?;
    totals.iter().find(|total| count(total) == most).cloned()
}
