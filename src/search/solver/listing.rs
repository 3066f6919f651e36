//! Laying out the squares that the census finds.

use alloc::vec::{IntoIter, Vec};

use super::census::{Census, Choice, Series};
use crate::error::Error;
use crate::grid::Grid;
use crate::search::budget::Spend;
use crate::square::MagicSquare;

/// All normal squares of order 3, 4 or 5, each once and in its Frénicle form.
pub(crate) struct Listing {
    census: Census,
    openings: IntoIter<[Series; 2]>,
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

/// The main diagonal gives each row a column, and where that meets the other diagonal lies the row's
/// mirror image. So rows come in pairs, round any centre row. Up to a half turn, what is left to
/// choose is which of two pairs is outside, and which way up the inner one is.
fn lay_out(
    Choice { rows, columns, diagonals: [main, anti] }: Choice,
    out: &mut Vec<MagicSquare<i64>>,
) {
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
            cells.extend(
                columns.iter().map(|column| i64::from((row & column).trailing_zeros()) + 1),
            );
        }
        out.push(MagicSquare::from_magic(Grid::from_parts(rows.len(), cells).frenicle()));
    };
    let mut uppers = rows.iter().copied().filter(|&row| row < mirror(row));
    match (uppers.next(), uppers.next()) {
        (Some(a), Some(b)) => {
            [[a, b], [a, mirror(b)], [b, a], [b, mirror(a)]].iter().for_each(|upper| add(upper))
        }
        (only, _) => add(only.as_slice()),
    }
}
