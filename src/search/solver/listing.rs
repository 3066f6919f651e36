//! Building the squares from the rows, columns and diagonals that the census finds.

use alloc::vec::{IntoIter, Vec};

use super::census::{Census, Choice, Series};
use crate::error::Error;
use crate::grid::Grid;
use crate::search::budget::Spend;
use crate::square::MagicSquare;

/// An iterator over all normal squares of order 3, 4 or 5. Each comes once, in its Frénicle form.
pub(crate) struct Listing {
    census: Census,
    /// The pairs of first rows that have not been searched yet.
    openings: IntoIter<[Series; 2]>,
    /// Squares that have been built but not yet returned.
    ready: Vec<MagicSquare<i64>>,
}

impl Listing {
    pub fn new(order: usize) -> Self {
        let census = Census::new(order);
        Self { openings: census.openings().into_iter(), census, ready: Vec::new() }
    }

    pub fn next_within(&mut self, spend: &mut Spend) -> Result<Option<MagicSquare<i64>>, Error> {
        while self.ready.is_empty() {
            let Some(opening) = self.openings.next() else { break };
            self.census.choices(opening, spend, |choice| lay_out(choice, &mut self.ready))?;
        }
        Ok(self.ready.pop())
    }
}

impl Iterator for Listing {
    type Item = MagicSquare<i64>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_within(&mut |_| Ok(())).ok()?
    }
}

/// Adds to `out` the squares that have the given rows, columns and diagonals, in Frénicle form.
///
/// The order of the rows decides the order of the columns, because row i must meet column i on the main
/// diagonal. Column i then meets the other diagonal in row n − 1 − i, the *mirror* of row i. So the
/// rows form pairs that lie at the same distance above and below the centre. At an odd order, the
/// centre row is its own mirror.
///
/// It is therefore enough to choose the rows of the upper half. Flipping all the pairs at once only
/// rotates the square by 180°, so the outer pair is never flipped. Order 3 has one pair, and so one
/// square. Orders 4 and 5 have two pairs, and so four squares: either pair can be the outer one, and
/// the inner pair can be flipped or not.
fn lay_out(choice: Choice, out: &mut Vec<MagicSquare<i64>>) {
    let Choice { rows, columns, diagonals: [main, anti] } = choice;
    let through = |lines: &[Series], cell: Series| {
        lines.iter().copied().find(|line| line & cell != 0).unwrap_or(0)
    };
    let column_of = |row: Series| through(columns, row & main);
    let mirror = |row: Series| through(rows, column_of(row) & anti);
    let mut add = |upper: &[Series]| {
        let centre = rows.iter().copied().filter(|&row| mirror(row) == row);
        let lower = upper.iter().rev().map(|&row| mirror(row));
        let rows: Vec<_> = upper.iter().copied().chain(centre).chain(lower).collect();
        let columns: Vec<_> = rows.iter().map(|&row| column_of(row)).collect();
        let mut cells = Vec::with_capacity(rows.len() * rows.len());
        for row in &rows {
            // A cell holds the one value that its row and its column have in common.
            cells.extend(
                columns.iter().map(|column| i64::from((row & column).trailing_zeros()) + 1),
            );
        }
        out.push(MagicSquare::from_magic(Grid::from_parts(rows.len(), cells).frenicle()));
    };
    // One row from each pair.
    let mut uppers = rows.iter().copied().filter(|&row| row < mirror(row));
    match (uppers.next(), uppers.next()) {
        (Some(a), Some(b)) => {
            for upper in &[[a, b], [a, mirror(b)], [b, a], [b, mirror(a)]] {
                add(upper);
            }
        }
        (only, _) => add(only.as_slice()),
    }
}
