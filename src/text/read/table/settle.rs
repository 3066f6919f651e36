//! Turning each run of rows into squares, and what has to hold over all of them.

use alloc::format;
use alloc::vec::Vec;

use super::row::Row;
use super::shape::{KEYED, Shaper, append, is_flattened};
use super::{lists, or_try, padding};
use crate::error::Error;
use crate::text::read::parsed::Parsed;
use crate::text::read::syntax::event::Setting;
use crate::verify::Property;

/// The squares so far.
#[derive(Default)]
pub(super) struct Settled {
    pub squares: Vec<Parsed>,
    /// A first line that can only be the number of squares, and the error if it is not.
    count: Option<(i128, Error)>,
    /// How many cells the lists of clues have stood for.
    claimed: usize,
    /// How many lists under keys were taken for flattened squares, without being magic.
    keyed: usize,
}

impl Settled {
    /// Adds the squares of some rows. After an error, it is as it was.
    pub fn add(&mut self, shaper: Shaper, rows: &[Row]) -> Result<(), Error> {
        let result = self.squares_of(shaper, rows);
        let is_first = self.squares.is_empty() && self.count.is_none();
        // `1`, an empty line and a square is also how a square of order 1 and another are written.
        let is_written =
            |count| count == 1 && rows.get(1).is_some_and(|next| next.after_gap && next.len() > 1);
        let count =
            rows[0].lone_number().filter(|&count| is_first && count > 0 && !is_written(count));
        let squares = match (result, count) {
            (Err(first @ Error::Parse { .. }), Some(count)) => {
                let has_order_line = rows.get(1).is_some_and(|next| next.len() == 1);
                let squares = match self.squares_of(shaper, &rows[1..]) {
                    Ok(squares) => squares,
                    Err(second) => return Err(if has_order_line { second } else { first }),
                };
                let message =
                    format!("this gives the number of squares as {count}, which it is not");
                let mismatch = if has_order_line { rows[0].error(message) } else { first };
                self.count = Some((count, mismatch));
                squares
            }
            (result, _) => result?,
        };
        let is_keyed =
            |row: &&Row| row.setting == Setting::Keyed && !is_flattened(row, Property::Magic);
        self.keyed += rows.iter().filter(is_keyed).count();
        append(&mut self.squares, squares)
    }

    fn squares_of(&mut self, shaper: Shaper, rows: &[Row]) -> Result<Vec<Parsed>, Error> {
        if let Some(puzzle) = lists::clue_triples(rows, &mut self.claimed)?
            && shaper.order.is_none_or(|order| order == puzzle.order())
        {
            return Ok([puzzle].into());
        }
        or_try(padding::squares(shaper, rows), || match shaper.order {
            Some(order) if order > 1 => lists::flat(rows, order),
            _ => Ok(None),
        })
    }

    pub fn finish(self) -> Result<Vec<Parsed>, Error> {
        if let Some((count, mismatch)) = self.count
            && count != self.squares.len() as i128
        {
            return Err(mismatch);
        }
        match self.squares.first() {
            Some(first) if self.keyed > 1 && self.keyed == first.cells.len() => {
                Err(Error::at_line(first.line(), KEYED))
            }
            _ => Ok(self.squares),
        }
    }
}
