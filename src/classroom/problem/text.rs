//! A problem as text, in and out.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use super::{LetterRole, Problem};
use crate::classroom::expression::Expression;
use crate::error::{Error, check_limit};
use crate::text::write::source::Sealed;
use crate::text::{Format, Fraction, Parsed, Reader, Writable, Writer};

const MAX_ORDER_WITH_LETTERS: u64 = 100;
const MAX_LETTERS_IN_ALGEBRA: u64 = 128;

impl Reader {
    /// Reads every letter as algebra, so that it has one value wherever it appears in a [`Problem`].
    ///
    /// Without this, a letter marks blanks if it fills several cells and there is no other letter, a row
    /// of letters above a square is its header, and `1O` is a typo. With it, `2e+1` is an expression. A
    /// sign with a space on both sides joins its neighbours, so `a - b` is one cell and `a -b` is two.
    pub fn algebra(mut self) -> Self {
        self.has_algebra = true;
        self
    }
}

/// Takes the cells and the rules in the title. Fails if a cell with letters is not a linear
/// expression, if the numbers do not fit 64 bits over their common denominator, or if a puzzle has empty
/// rows and columns around it that could be either padding or blanks.
impl TryFrom<&Parsed> for Problem {
    type Error = Error;

    fn try_from(square: &Parsed) -> Result<Self, Error> {
        let cell_count = square.order().pow(2);
        let stated_total = square.number(cell_count);
        // The stated total may have made the unit finer than the cells need.
        let mut clues = match stated_total {
            Some(_) => square.cells.select(0..cell_count)?,
            None => square.cells.try_clone()?,
        };
        clues.drop_unused_decimals();
        let mut problem = Self { may_have_marks: true, ..Self::new(square.order(), clues) };
        problem.check_width()?;
        // Empty cells around a full square are padding if it is only verified.
        match square.check_extent() {
            Err(error) if problem.clues.iter().any(|cell| cell.count().is_none()) => {
                return Err(error);
            }
            result => problem.unclear_extent = result.err(),
        }
        if let Some(extras) = square.extras() {
            problem.may_have_marks = !extras.is_algebra;
            problem.title = extras.statement.clone();
            problem.take_letters(square, extras.is_algebra)?;
        }
        if problem.title.sum.is_none() {
            problem.title.constant = stated_total.or(problem.title.constant);
        }
        Ok(problem)
    }
}

impl Problem {
    /// Reads the cells with letters, and decides what the letters mean.
    fn take_letters(&mut self, square: &Parsed, is_algebra: bool) -> Result<(), Error> {
        if square.expressions().is_empty() && !is_algebra {
            return Ok(());
        }
        let mut cells = Vec::new();
        for (at, text) in square.expressions() {
            let fault = |cause| square.fault(*at, format!("'{}' {cause}", text.escape_debug()));
            cells.push((*at, Expression::read(text).map_err(fault)?));
        }
        let names: Option<BTreeSet<_>> = cells.iter().map(|(_, cell)| cell.as_name()).collect();
        self.letter_role = match names {
            Some(names) if !is_algebra && names.len() == cells.len() => LetterRole::Names,
            // One letter in several cells only marks the blanks.
            Some(names) if !is_algebra && names.len() == 1 => return Ok(()),
            _ => LetterRole::Algebra,
        };
        if self.letter_role == LetterRole::Algebra {
            check_limit("the order with letters", self.order as u64, MAX_ORDER_WITH_LETTERS)?;
            let letters = super::letters::names_in(&cells).len();
            check_limit("the number of different letters", letters as u64, MAX_LETTERS_IN_ALGEBRA)?;
        }
        self.letters = cells;
        Ok(())
    }

    /// The expression in a cell, if it has letters and has not been filled in.
    fn open_expression(&self, at: usize) -> Option<&Expression> {
        let index = self.letters.binary_search_by_key(&at, |(place, _)| *place).ok()?;
        (!self.filled.contains_key(&at)).then_some(&self.letters[index].1)
    }

    /// Fails unless the numbers, as counts of their unit, either all fit `i64` or all fit `u64`.
    pub(super) fn check_width(&self) -> Result<(), Error> {
        if self.clues.is_narrow() {
            return Ok(());
        }
        let (smallest, largest) = self.count_bounds();
        let limit = if smallest < 0 { i64::MAX.into() } else { u64::MAX.into() };
        for count in [smallest, largest] {
            if !(i64::MIN.into()..=limit).contains(&count) {
                return Err(self.clues.times(count).too_large());
            }
        }
        Ok(())
    }

    fn count_bounds(&self) -> (i128, i128) {
        let counts = || (0..self.clues.len()).filter_map(|at| self.count_at(at));
        (counts().min().unwrap_or(0), counts().max().unwrap_or(0))
    }
}

/// Reads exactly one grid and the rules that its title states, as a [`Reader`] does.
impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::try_from(&Reader::new().only_square(text)?)
    }
}

/// Writes only the cells, in aligned columns and with `.` for a blank.
///
/// This is for showing a board, and not for storing a problem. It leaves out the rules, and it does not
/// distinguish the cells that were filled in from the clues.
impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_table(self, f)
    }
}

pub(super) fn write_table(square: &impl Writable, f: &mut Formatter<'_>) -> fmt::Result {
    let table = Writer::new(Format::Table).render(square).map_err(|_| fmt::Error)?;
    f.write_str(table.trim_end())
}

/// A cell as text. In JSON, anything but a decimal number is a string.
pub(super) fn word(cell: &Expression, format: Format) -> String {
    let is_decimal = cell.to_fraction().is_some_and(|number| number.spelled().is_decimal());
    if format == Format::Json && !is_decimal { format!("\"{cell}\"") } else { cell.to_string() }
}

impl Writable for Problem {}

impl Sealed for Problem {
    fn side(this: &Self) -> usize {
        this.order
    }

    fn bounds(this: &Self) -> (i128, i128) {
        if Self::has_words(this) { (0, this.clues.len() as i128) } else { this.count_bounds() }
    }

    fn cell(this: &Self, row: usize, column: usize) -> Option<i128> {
        let at = row * this.order + column;
        if !Self::has_words(this) {
            return this.count_at(at);
        }
        let is_blank = this.count_at(at).is_none() && this.open_expression(at).is_none();
        (!is_blank).then_some(at as i128)
    }

    fn unit(this: &Self) -> Option<Fraction> {
        Some(this.unit())
    }

    fn has_words(this: &Self) -> bool {
        this.has_letters()
    }

    fn word(this: &Self, at: i128, format: Format) -> String {
        let at = at as usize;
        match (this.open_expression(at), this.get(at / this.order, at % this.order)) {
            (Some(expression), _) => word(expression, format),
            (None, number) => word(&number.map(Expression::from).unwrap_or_default(), format),
        }
    }
}
