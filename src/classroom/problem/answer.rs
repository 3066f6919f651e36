//! The solution of a problem.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use super::Numbers;
use super::letters::LetterValues;
use super::task::{Solution, Task};
use super::text::{word, write_table};
use crate::classroom::expression::Expression;
use crate::classroom::listing::list_numbers;
use crate::classroom::pool::Pool;
use crate::classroom::quantity::Quantity;
use crate::classroom::wording::Phrase;
use crate::error::Error;
use crate::grid::{Grid, offset};
use crate::square::MagicSquare;
use crate::support::memory;
use crate::support::order::narrow;
use crate::text::write::source::Sealed;
use crate::text::{Format, Fraction, Writable};
use crate::verify::lines::Operation;
use crate::verify::{Property, Values};
use crate::wording::Language;

/// A summary names at most this many numbers or ranges.
const MAX_LISTED: usize = 32;

/// The solution of a [`Problem`](super::Problem), from its [`solve`](super::Problem::solve).
///
/// `Display` prints the grid as a table, and a [`Writer`](crate::Writer) writes it in any format.
///
/// ```
/// use magic_square::classroom::Problem;
///
/// let answer = "x 19 96; 1 . .; . . .".parse::<Problem>()?.solve()?;
/// assert_eq!(answer.get(1, 1), Some(105.into()));
/// assert_eq!(answer.letter("x"), Some(200.into()));
/// assert_eq!(answer.constant(), Some(315.into()));
/// assert!(answer.is_unique());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    order: usize,
    pub(super) cells: Cells,
    operation: Operation,
    constant: Quantity,
    letters: LetterValues,
    numbers: Numbers,
    required: Vec<Property>,
    uniqueness: Uniqueness,
}

#[derive(Clone, Debug)]
pub(super) enum Cells {
    Numbers(Solution),
    /// Some letters stay free.
    Expressions(Vec<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Uniqueness {
    Unique,
    Several,
    Unknown,
}

impl Answer {
    pub(super) fn new(
        task: &Task,
        mut cells: Cells,
        mut letters: LetterValues,
        uniqueness: Uniqueness,
    ) -> Result<Self, Error> {
        let order = task.order();
        let notation = task.unit.notation;
        for value in letters.values_mut() {
            value.take_notation(notation);
        }
        if let Cells::Expressions(cells) = &mut cells {
            cells.iter_mut().for_each(|cell| cell.take_notation(notation));
        }
        let constant = match &cells {
            Cells::Numbers(solution) => solution.constant(task.operation),
            Cells::Expressions(cells) => Expression::sum(&cells[..order])?.into(),
        };
        Ok(Self {
            order,
            cells,
            operation: task.operation,
            constant,
            letters,
            numbers: task.numbers.clone(),
            required: task.required.clone(),
            uniqueness,
        })
    }

    /// The answer to a puzzle that was created with this as its only solution. The cells are counts of
    /// `unit`.
    pub(in crate::classroom) fn of_set_puzzle(
        square: &MagicSquare<i64>,
        unit: Fraction,
        required: &[Property],
    ) -> Result<Self, Error> {
        let mut counts = memory::with_capacity(square.as_slice().len() as u64)?;
        for &count in square.iter() {
            counts.push(narrow(unit.numerator.saturating_mul(count.into()))?);
        }
        let solution = Solution {
            grid: Grid::from_vec(square.order(), counts)?,
            unit: Fraction { numerator: 1, ..unit },
        };
        let numbers = if solution.unit == Fraction::ONE && solution.grid.has(Property::Normal) {
            Numbers::Normal
        } else {
            Numbers::List(Pool::from_numbers(&mut solution.numbers())?)
        };
        Ok(Self {
            order: square.order(),
            operation: Operation::Sum,
            constant: solution.constant(Operation::Sum),
            cells: Cells::Numbers(solution),
            letters: LetterValues::new(),
            numbers,
            required: required
                .iter()
                .copied()
                .filter(|&property| property != Property::Magic)
                .collect(),
            uniqueness: Uniqueness::Unique,
        })
    }

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The number in a cell. Returns `None` if a free letter remains in it, and outside the square.
    pub fn get(&self, row: usize, column: usize) -> Option<Fraction> {
        let at = offset(self.order, row, column)?;
        match &self.cells {
            Cells::Numbers(solution) => Some(solution.number(at)),
            Cells::Expressions(cells) => cells[at].to_fraction(),
        }
    }

    /// A cell in terms of the letters that stay free. Returns `None` outside the square.
    ///
    /// ```
    /// let problem: magic_square::classroom::Problem = "c+a . c+b; . c .; . . .".parse()?;
    /// assert_eq!(problem.solve()?.expression(0, 1).unwrap().to_string(), "-a-b+c");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn expression(&self, row: usize, column: usize) -> Option<Expression> {
        let at = offset(self.order, row, column)?;
        Some(match &self.cells {
            Cells::Numbers(solution) => solution.number(at).into(),
            Cells::Expressions(cells) => cells[at].clone(),
        })
    }

    /// The sum or the product of each line. Returns `None` if it has a free letter, or if it is a
    /// product that is too large for a [`Fraction`]. The [`summary`](Self::summary) always states it.
    #[doc(alias("sum", "product"))]
    pub fn constant(&self) -> Option<Fraction> {
        self.constant.to_fraction()
    }

    /// The value of a letter such as `"A"` or `"x1"`. Returns `None` if the problem has no such letter,
    /// or if the letter is not a fixed number.
    pub fn letter(&self, name: &str) -> Option<Fraction> {
        self.letters.get(&Expression::read(name).ok()?.as_name()?)?.to_fraction()
    }

    /// Each letter that does not stay free, in alphabetical order, with its value.
    pub fn letters(&self) -> impl Iterator<Item = (String, &Expression)> {
        self.letters.iter().map(|(name, value)| (name.to_string(), value))
    }

    /// Whether some cells still have letters, so that the answer holds for all values of those.
    pub fn has_free_letters(&self) -> bool {
        matches!(self.cells, Cells::Expressions(_))
    }

    /// The numbers in the square, in ascending order. Cells with free letters are left out.
    pub fn numbers(&self) -> Vec<Fraction> {
        let mut numbers: Vec<Fraction> = match &self.cells {
            Cells::Numbers(solution) => solution.numbers().collect(),
            Cells::Expressions(cells) => cells.iter().filter_map(Expression::to_fraction).collect(),
        };
        numbers.sort_unstable();
        numbers
    }

    /// The kind of numbers that the problem was solved with, or `None` for a list other than 1 to n².
    ///
    /// For a problem that names no numbers, this shows which ones were chosen.
    pub fn values(&self) -> Option<Values> {
        match self.numbers {
            Numbers::Normal => Some(Values::Normal),
            Numbers::List(_) => None,
            Numbers::Distinct => Some(Values::Distinct),
            Numbers::Any | Numbers::Positive => Some(Values::Any),
        }
    }

    /// Whether it is proved that there is no other solution with the [numbers](Self::values) that
    /// were used.
    pub fn is_unique(&self) -> bool {
        self.uniqueness == Uniqueness::Unique
    }

    /// Whether another solution is known to exist. If this and [`is_unique`](Self::is_unique) are both
    /// false, a short search did not decide it, and [`Problem::count`](super::Problem::count) can.
    pub fn has_others(&self) -> bool {
        self.uniqueness == Uniqueness::Several
    }

    /// The rules of a puzzle with this answer, as a title that a [`Reader`](crate::Reader) understands: the
    /// sum or the product, the numbers, and any required properties.
    ///
    /// ```
    /// use magic_square::classroom::{Problem, Tutor};
    ///
    /// let (problem, answer) = Tutor::new().sum(47).puzzle(4)?;
    /// assert_eq!(answer.instructions(), "Sum 47. Use 4 to 15 and 17 to 20.");
    /// let saved = format!("{}\n{problem}", answer.instructions());
    /// assert_eq!(saved.parse::<Problem>()?.solve()?.to_string(), answer.to_string());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias = "title")]
    pub fn instructions(&self) -> String {
        let language = Language::English;
        let sum = &self.constant.to_string();
        let mut text = language.say(Phrase::Sum { operation: self.operation, sum }) + ".";
        if let Cells::Numbers(Solution { grid, unit }) = &self.cells {
            let number = |count: i64| unit.format_multiple(count.into());
            let numbers = &list_numbers(grid.as_slice(), *unit, usize::MAX, language, &number);
            text += &format!(" {}.", language.say(Phrase::Use { numbers }));
        }
        if !self.required.is_empty() {
            let names: Vec<String> = self.required.iter().map(Property::to_string).collect();
            text += &format!(" Required: {}.", language.say(Phrase::List(&names)));
        }
        text
    }

    /// One line in English that states the numbers, and the sum or the product. The wording may change
    /// between releases.
    ///
    /// ```
    /// let problem: magic_square::classroom::Problem = "8 1 .; . . .; . . .".parse()?;
    /// assert_eq!(problem.solve()?.summary(), "solved with the numbers 1 to 9; every line sums to 15");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn summary(&self) -> String {
        let claim = format!("every line {} {}", self.operation.verb(), self.constant);
        let Cells::Numbers(Solution { grid, unit }) = &self.cells else {
            return format!("solved by the line sums, for all values of the free letters; {claim}");
        };
        if self.numbers == Numbers::Normal {
            return format!("solved with the numbers 1 to {}; {claim}", grid.as_slice().len());
        }
        let number = |count: i64| unit.format_multiple(count.into());
        let list = list_numbers(grid.as_slice(), *unit, MAX_LISTED, Language::English, &number);
        if self.numbers.is_list() {
            return format!("solved with the numbers {list}; {claim}");
        }
        let mut summary = format!(
            "solved by the line {}s, with the numbers {list}; {claim}",
            self.operation.noun()
        );
        if !grid.has(Property::Distinct) {
            summary += "; some numbers repeat";
        }
        if grid.iter().any(|count| count % unit.denominator != 0) {
            summary += "; some numbers are not whole";
        }
        summary
    }
}

/// The cells in aligned columns.
impl Display for Answer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_table(self, f)
    }
}

impl Writable for Answer {}

impl Sealed for Answer {
    fn side(this: &Self) -> usize {
        this.order
    }

    fn bounds(this: &Self) -> (i128, i128) {
        match &this.cells {
            Cells::Numbers(solution) => Grid::bounds(&solution.grid),
            Cells::Expressions(cells) => (0, cells.len() as i128),
        }
    }

    fn cell(this: &Self, row: usize, column: usize) -> Option<i128> {
        match &this.cells {
            Cells::Numbers(solution) => solution.grid.get(row, column).map(i128::from),
            Cells::Expressions(_) => Some((row * this.order + column) as i128),
        }
    }

    fn unit(this: &Self) -> Option<Fraction> {
        match &this.cells {
            Cells::Numbers(solution) => Some(solution.unit),
            Cells::Expressions(_) => None,
        }
    }

    fn has_words(this: &Self) -> bool {
        this.has_free_letters()
    }

    fn word(this: &Self, at: i128, format: Format) -> String {
        let at = at as usize;
        word(&this.expression(at / this.order, at % this.order).unwrap_or_default(), format)
    }
}
