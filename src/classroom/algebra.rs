//! Squares with letters in their cells.
//!
//! Letters are further unknowns in the solver's line equations. Going up the alphabet, a letter stays
//! free if the equations still let it move once the free letters before it are fixed. Setting all
//! free letters to 0 then gives the constants, and setting one to 1 gives its coefficients.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::expression::{Expression, Term};
use super::verdict::Verdict;
use crate::error::{Error, check_limit};
use crate::grid::{Line, offset};
use crate::search::Solver;
use crate::search::budget::Meter;
use crate::search::solver::lattice::Lattice;
use crate::text::number::Notation;
use crate::text::write::source::Sealed;
use crate::text::{Format, Fraction, Parsed, Reader, Writable, Writer};

const MAX_ORDER: u64 = 100;

/// Over their common denominator, coefficients stay below this, so that those of a line fit `i64`.
const MAX_FACTOR: u128 = 1 << 40;

/// A square whose cells are blanks or [`Expression`]s. A letter has one value wherever it stands.
///
/// Read one with `parse`, or with [`Reader::algebra`] and `try_from`. A [`Writer`](crate::Writer)
/// takes it. The order is at most 100.
///
/// ```
/// use magic_square::{Solver, classroom::Algebra};
///
/// let solved = "x 19 96; 1 . .; . . .".parse::<Algebra>()?.solve(&Solver::new())?;
/// assert_eq!(solved.values()[0].1.to_string(), "200");
///
/// let lucas: Algebra = "c-b c+a+b c-a; c-a+b c c+a-b; c+a c-a-b c+b".parse()?;
/// assert_eq!(lucas.verify()?.to_string(), "magic: every line sums to 3c");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Algebra {
    order: usize,
    cells: Vec<Option<Expression>>,
    sum: Option<Fraction>,
    values: Vec<(char, Expression)>,
}

impl Algebra {
    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The cell at a row and a column, or `None` for a blank and outside the square.
    pub fn get(&self, row: usize, column: usize) -> Option<&Expression> {
        self.cells[offset(self.order, row, column)?].as_ref()
    }

    /// The letters that [`solve`](Self::solve) has eliminated, in order, each with its value.
    pub fn values(&self) -> &[(char, Expression)] {
        &self.values
    }

    /// Checks that the lines agree for all values of the letters, and with any stated sum.
    ///
    /// # Errors
    ///
    /// A cell is blank, or the sums are too large.
    pub fn verify(&self) -> Result<Verdict, Error> {
        let (n, is_decimal) = (self.order, self.is_decimal());
        let mut sums = Vec::new();
        for line in Line::all(n) {
            let mut sum = Expression { is_decimal, ..Expression::default() };
            for at in line.offsets(n) {
                let cell = self.cells[at].as_ref().ok_or_else(|| Error::blank(n, at))?;
                sum = sum.plus(cell, Fraction::ONE).ok_or_else(Fraction::too_fine)?;
            }
            sums.push(sum);
        }
        let stated = self.sum.map(|sum| Expression { is_decimal, ..sum.into() });
        Ok(Verdict::new("sums to", &sums, stated.as_ref(), Expression::to_string))
    }

    /// Fills the blanks, and writes every cell in the letters that stay free.
    ///
    /// It eliminates the blanks first, and then the letters from the end of the alphabet. Of the
    /// solver's settings, only the budget and the required properties count.
    ///
    /// # Errors
    ///
    /// The sums contradict each other ([`Error::NoSolution`]), a blank stays free
    /// ([`Error::TooFewClues`]), a required property is no set of sums, the numbers are too large, or
    /// the budget runs out.
    pub fn solve(&self, solver: &Solver) -> Result<Self, Error> {
        let (n, meter) = (self.order, &mut solver.meter());
        let unknowns = Unknowns::of(self);
        let general = self.equations(&unknowns, solver, meter)?;

        let (mut base, mut free) = (general.clone(), Vec::new());
        for letter in 0..unknowns.letters.len() {
            if base.moves(letter) {
                base.impose(&[(letter, 1)], 0, meter)?;
                free.push(letter);
            }
        }
        let loose = unknowns.blanks.iter().filter(|&&at| base.moves(unknowns.of_blank(at)));
        let loose: Vec<_> = loose.map(|&at| (at / n, at % n)).collect();
        if !loose.is_empty() {
            return Err(Error::TooFewClues { free: loose });
        }

        let is_decimal = self.is_decimal();
        let mut values = Vec::new();
        for constant in &base.solution[..unknowns.line_sum()] {
            values.push(Expression { is_decimal, ..quotient(constant, &base.denominator)?.into() });
        }
        for &letter in &free {
            let mut moved = general.clone();
            for &other in &free {
                moved.impose(&[(other, 1)], (other == letter).into(), meter)?;
            }
            for (value, (after, before)) in
                values.iter_mut().zip(moved.solution.iter().zip(&base.solution))
            {
                let change = after * &base.denominator - before * &moved.denominator;
                let factor = quotient(&change, &(&base.denominator * &moved.denominator))?;
                value.add(unknowns.letters[letter], factor).ok_or_else(Fraction::too_fine)?;
            }
        }
        self.substituted(&unknowns, &values, &free).ok_or_else(Fraction::too_fine)
    }

    fn is_decimal(&self) -> bool {
        let has_decimal_sum = self.sum.is_some_and(|sum| Expression::from(sum).is_decimal);
        has_decimal_sum || self.cells.iter().flatten().any(|cell| cell.is_decimal)
    }

    /// Each group says: n · its cells = its length · the line sum, over the common denominator.
    fn equations(
        &self,
        unknowns: &Unknowns,
        solver: &Solver,
        meter: &mut Meter,
    ) -> Result<Lattice, Error> {
        let (n, rules) = (self.order, &solver.rules);
        rules.check(n)?;
        if rules.degree() > 1 {
            return Err(Error::invalid(
                "sums of powers are not linear, so they cannot be required with letters",
            ));
        }
        let no_solution =
            |reason| Error::NoSolution { values: "any numbers".into(), reason: Some(reason) };
        if let Some(name) = rules.undefined(n) {
            return Err(no_solution(format!("no square of order {n} is {name}")));
        }
        let mut factors = self.cells.iter().flatten().flat_map(|cell| cell.terms.values());
        let unit = factors.try_fold(Fraction::ONE, |unit, &factor| unit.common_unit(factor))?;
        let count = |number: Fraction, limit: u128| {
            let count = number.in_units(unit).filter(|count| count.unsigned_abs() < limit);
            count.ok_or_else(Fraction::too_fine)
        };
        let one = count(Fraction::ONE, MAX_FACTOR)? as i64;
        let mut lattice = Lattice::new(unknowns.line_sum() + 1);
        if let Some(sum) = self.sum {
            lattice.impose(&[(unknowns.line_sum(), sum.denominator)], sum.numerator, meter)?;
        }
        let mut groups = 0;
        let is_possible = rules.all_groups(n, meter, &mut |group, meter| {
            groups += 1;
            let mut terms = Vec::from([(unknowns.line_sum(), -one * group.len() as i64)]);
            let mut known = 0;
            for &at in group {
                let Some(cell) = &self.cells[at] else {
                    terms.push((unknowns.of_blank(at), one * n as i64));
                    continue;
                };
                for (term, &factor) in &cell.terms {
                    match unknowns.letters.binary_search(term) {
                        Ok(letter) => {
                            terms.push((letter, count(factor, MAX_FACTOR)? as i64 * n as i64))
                        }
                        Err(_) => known += count(factor, MAX_FACTOR << 60)?,
                    }
                }
            }
            lattice.impose(&terms, -known * n as i128, meter)
        })?;
        match Line::all(n).nth(groups - 1) {
            _ if is_possible => Ok(lattice),
            Some(line) => Err(no_solution(format!("{line} contradicts the other lines"))),
            None => Err(no_solution("the required sums contradict the lines".into())),
        }
    }

    /// The square with each unknown replaced by its value, unless the numbers do not fit.
    fn substituted(
        &self,
        unknowns: &Unknowns,
        values: &[Expression],
        free: &[usize],
    ) -> Option<Self> {
        let mut solved = Self { cells: Vec::new(), values: Vec::new(), ..*self };
        let is_decimal = self.is_decimal();
        for (at, cell) in self.cells.iter().enumerate() {
            let Some(cell) = cell else {
                solved.cells.push(Some(values[unknowns.of_blank(at)].clone()));
                continue;
            };
            let mut value = Expression { is_decimal, ..cell.constant().into() };
            for (&letter, letter_value) in unknowns.letters.iter().zip(values) {
                value = value.plus(letter_value, cell.factor(letter))?;
            }
            solved.cells.push(Some(value));
        }
        for (index, (term, value)) in unknowns.letters.iter().zip(values).enumerate() {
            if let (&Term::Letter { letter, .. }, false) = (term, free.contains(&index)) {
                solved.values.push((letter, value.clone()));
            }
        }
        Some(solved)
    }
}

/// The unknowns are the letters, then the blanks, then the line sum.
struct Unknowns {
    letters: Vec<Term>,
    blanks: Vec<usize>,
}

impl Unknowns {
    fn of(square: &Algebra) -> Self {
        let terms = square.cells.iter().flatten().flat_map(|cell| cell.terms.keys().copied());
        let letters: BTreeSet<Term> = terms.filter(|&term| term != Term::Constant).collect();
        let blanks = (0..square.cells.len()).filter(|&at| square.cells[at].is_none());
        Self { letters: letters.into_iter().collect(), blanks: blanks.collect() }
    }

    fn of_blank(&self, at: usize) -> usize {
        self.letters.len() + self.blanks.partition_point(|&blank| blank < at)
    }

    fn line_sum(&self) -> usize {
        self.letters.len() + self.blanks.len()
    }
}

fn quotient(above: &BigInt, below: &BigInt) -> Result<Fraction, Error> {
    let common = above.gcd(below);
    let parts = (above / &common).to_i128().zip((below / &common).to_i64());
    let (above, below) = parts.ok_or_else(Fraction::too_fine)?;
    Ok(Fraction::new(above, below, Notation::Whole))
}

/// Fails, with the place of the cell, on what is no linear expression.
impl TryFrom<&Parsed> for Algebra {
    type Error = Error;

    fn try_from(square: &Parsed) -> Result<Self, Error> {
        let order = square.order();
        check_limit("the order with letters", order as u64, MAX_ORDER)?;
        square.check_extent()?;
        let mut cells: Vec<_> =
            (0..order * order).map(|at| square.number(at).map(Expression::from)).collect();
        for (at, text) in square.expressions() {
            let fault = |cause| square.fault(*at, format!("'{}' {cause}", text.escape_debug()));
            cells[*at] = Some(Expression::read(text).map_err(fault)?);
        }
        Ok(Self { order, cells, sum: square.number(order * order), values: Vec::new() })
    }
}

/// Reads exactly one square, by the rules of [`Reader::algebra`].
impl FromStr for Algebra {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::try_from(&Reader::new().algebra().only_square(text)?)
    }
}

/// Aligned columns, with `.` for a blank.
impl Display for Algebra {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let table = Writer::new(Format::Table).render(self).map_err(|_| fmt::Error)?;
        f.write_str(table.trim_end())
    }
}

impl Writable for Algebra {}

/// A cell is its place in reading order, which stands for its text.
impl Sealed for Algebra {
    const HAS_WORDS: bool = true;

    fn side(this: &Self) -> usize {
        this.order
    }

    fn bounds(this: &Self) -> (i128, i128) {
        (0, this.cells.len() as i128)
    }

    fn cell(this: &Self, row: usize, column: usize) -> Option<i128> {
        this.get(row, column).map(|_| (row * this.order + column) as i128)
    }

    fn word(this: &Self, at: i128, format: Format) -> String {
        let text = this.cells[at as usize].as_ref().map(Expression::to_string).unwrap_or_default();
        let is_number = text
            .chars()
            .enumerate()
            .all(|(i, c)| c.is_ascii_digit() || c == '.' || (i, c) == (0, '-'));
        if format == Format::Json && !is_number { format!("\"{text}\"") } else { text }
    }
}
