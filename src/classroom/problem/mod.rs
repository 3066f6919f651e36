//! A grid together with its rules.
//!
//! | file | job |
//! |---|---|
//! | this one | holds what the user has given |
//! | `text` | makes a problem from text, and writes it |
//! | `rules` | combines the title with the user's settings, and works out the blanks |
//! | `task` | scales a problem to integers |
//! | `solve` | chooses the numbers if none are given, and then solves, counts or explains |
//! | `search` | passes a task to the right engine |
//! | `letters`, `products` | turn letters and products into puzzles of sums |
//! | `verify` | checks the cells against the rules |

mod answer;
mod letters;
mod products;
mod report;
mod rules;
mod search;
mod solve;
mod task;
mod text;
mod verify;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;

pub use answer::Answer;
pub use report::{Defect, Report};
pub(super) use rules::not_for_products;

use super::expression::Expression;
use super::pool::{Pool, count_of};
use crate::error::Error;
use crate::grid::{Puzzle, offset};
use crate::search::settings::{Settings, settings_methods};
use crate::text::Fraction;
use crate::text::number::Notation;
use crate::text::read::cells::Cells;
use crate::text::read::statement::Statement;
use crate::verify::{Property, Values};
use crate::wording::Language;

/// A textbook problem: a grid together with its rules.
///
/// The rules are a sum or a product, the numbers to use, any required properties, and any letters in
/// the cells. They combine freely, and each works with [`solve`](Self::solve),
/// [`count`](Self::count), [`explain`](Self::explain) and [`verify`](Self::verify). Numbers go in and
/// come out as you write them, whether they are whole numbers, decimals or fractions.
///
/// Parse a problem from text, or convert a [`Puzzle`] or a [`Parsed`](crate::Parsed) square. The
/// [manual](crate::manual::classroom#problems) has the rules and the limits. A problem has no serde
/// form: store the text that it was parsed from, or the [`Exercise`](super::Exercise) that it came from.
///
/// ```
/// use magic_square::classroom::Problem;
///
/// let problem: Problem = "25 A 30; B C D; E 21 F".parse()?;
/// let answer = problem.solve()?;
/// assert_eq!(answer.to_string(), "25 47 30\n39 34 29\n38 21 43");
/// assert_eq!(answer.letter("A"), Some(47.into()));
///
/// let problem: Problem = "2 9 .; . . .; . . .".parse()?;
/// let answer = problem.multiplicative().numbers([1, 2, 3, 4, 6, 9, 12, 18, 36]).solve()?;
/// assert_eq!(answer.constant(), Some(216.into()));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("homework", "question", "algebra", "letters", "scaled"))]
pub struct Problem {
    order: usize,
    /// The clues in reading order. A cell with letters is a blank here.
    clues: Cells,
    /// The cells with letters, in reading order.
    letters: Vec<(usize, Expression)>,
    letter_role: LetterRole,
    /// The cells that a player has filled in.
    filled: BTreeMap<usize, Fraction>,
    /// Whether 0 or −1 may stand for a blank, as it may in text that is not read as algebra.
    may_have_marks: bool,
    /// The error for solving it, if the empty cells around it in the text could be either padding or
    /// the blanks of a larger puzzle.
    unclear_extent: Option<Error>,
    title: Statement,
    goal: Option<Goal>,
    /// A failure to store a list is reported when the list is used.
    numbers: Option<Result<Numbers, Error>>,
    required: Vec<Property>,
    settings: Settings,
    language: Language,
}

/// What the letters in the cells mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LetterRole {
    /// Each is the name of a blank.
    Names,
    /// Each has one value wherever it appears.
    Algebra,
}

/// What the user has said about the total of a line.
#[derive(Clone, Copy, Debug, Default)]
struct Goal {
    sum: Option<Fraction>,
    product: Option<Fraction>,
    is_multiplicative: bool,
}

/// Which numbers the cells may hold.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Numbers {
    Normal,
    List(Pool),
    Distinct,
    Any,
    /// Any positive numbers. A problem of products assumes this if its clues are positive.
    Positive,
}

impl Problem {
    fn new(order: usize, clues: Cells) -> Self {
        Self {
            order,
            clues,
            letters: Vec::new(),
            letter_role: LetterRole::Names,
            filled: BTreeMap::new(),
            may_have_marks: false,
            unclear_extent: None,
            title: Statement::default(),
            goal: None,
            numbers: None,
            required: Vec::new(),
            settings: Settings::default(),
            language: Language::default(),
        }
    }

    /// A problem whose clues are counts of a unit. The caller has checked that each clue times the unit
    /// fits.
    pub(super) fn in_units(puzzle: &Puzzle, unit: Fraction) -> Self {
        Self::new(puzzle.order(), Cells::from_clues(puzzle.as_slice(), unit))
    }

    /// Sets the sum of each line. This overrides a sum or a product in the title.
    pub fn sum(mut self, sum: impl Into<Fraction>) -> Self {
        self.goal.get_or_insert_default().sum = Some(sum.into());
        self
    }

    /// Sets the product of each line. This overrides a sum or a product in the title.
    pub fn product(mut self, product: impl Into<Fraction>) -> Self {
        self.goal.get_or_insert_default().product = Some(product.into());
        self.multiplicative()
    }

    /// Says that all the lines have the same product, without giving its value. This overrides a sum in
    /// the title.
    pub fn multiplicative(mut self) -> Self {
        self.goal.get_or_insert_default().is_multiplicative = true;
        self
    }

    /// Sets the list of numbers, in place of any [`values`](Self::values) or any list in the title.
    ///
    /// Each number is used at most as often as it is listed. If the list has exactly as many numbers as
    /// the grid has blanks, they go in the blanks, and the clues need not be listed. Otherwise the list
    /// must include the clues, and have at least n² numbers.
    ///
    /// ```
    /// use magic_square::classroom::Problem;
    ///
    /// let problem: Problem = "27 15 .; . . .; . . .".parse()?;
    /// let answer = problem.numbers([11, 13, 18, 20, 22, 25, 29]).solve()?;
    /// assert_eq!(answer.get(0, 2), Some(18.into()));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn numbers(mut self, numbers: impl IntoIterator<Item = impl Into<Fraction>>) -> Self {
        let pool = Pool::from_numbers(&mut numbers.into_iter().map(Into::into));
        self.numbers = Some(pool.map(Numbers::List));
        self
    }

    /// Like [`numbers`](Self::numbers), from a written list such as `0.1..0.9` or `primes:2..100`.
    pub fn pool(mut self, pool: &Pool) -> Self {
        self.numbers = Some(Ok(Numbers::List(pool.clone())));
        self
    }

    /// Sets which numbers the square may hold, in place of any list.
    ///
    /// [`Values::Distinct`] and [`Values::Any`] allow fractions, even if every clue is whole.
    pub fn values(mut self, values: Values) -> Self {
        self.numbers = Some(Ok(match values {
            Values::Normal => Numbers::Normal,
            Values::Distinct => Numbers::Distinct,
            Values::Any => Numbers::Any,
        }));
        self
    }

    /// Adds a property that the square must have. See [`Solver::require`](crate::Solver::require).
    pub fn require(mut self, property: Property) -> Self {
        self.required.push(property);
        self
    }

    settings_methods! {
        settings;
        /// Sets the seed, which picks among the solutions if there are several.
        seed;
        /// Sets how much work each call may do.
        budget;
        on_progress;
    }

    /// Sets the language of worked solutions.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Fills in a cell, or changes one that was filled in earlier. A player's attempt is the problem
    /// with more cells filled in.
    ///
    /// The value may be wrong. [`verify`](Self::verify) lists the rules that are broken so far, and
    /// comparing with the [answer](Self::solve) finds a wrong number that breaks no rule yet. The rules
    /// depend only on the original clues, so filling in a cell never changes them.
    ///
    /// To save a game or to take back a move, keep the moves yourself and apply them to the original
    /// problem, as in [this example](super#a-puzzle-app).
    ///
    /// # Errors
    ///
    /// Returns an error if the cell is outside the square or holds a different clue, or if the value
    /// and the clues do not fit over a common denominator.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::classroom::Problem;
    ///
    /// let problem: Problem = "8 1 .; . . .; . . .".parse()?;
    /// let attempt = problem.with_cell(0, 2, 7)?;
    /// assert_eq!(attempt.verify()?.defects()[0].to_string(), "row 1 sums to 16, expected 15");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("set", "fill", "move", "undo"))]
    pub fn with_cell(
        mut self,
        row: usize,
        column: usize,
        value: impl Into<Fraction>,
    ) -> Result<Self, Error> {
        let value = value.into();
        let Some(at) = offset(self.order, row, column) else {
            return Err(Error::invalid(format!(
                "there is no row {}, column {} in a square of order {}",
                row as u128 + 1,
                column as u128 + 1,
                self.order,
            )));
        };
        if let Some(clue) = self.clues.number(at)
            && !self.blank_marks().contains(&clue)
        {
            return if clue == value { Ok(self) } else { Err(self.changed_clue(at, clue)) };
        }
        if self.filled.insert(at, value).is_some_and(|earlier| earlier.denominator > 1) {
            // The earlier value may have been the only one that needed so fine a unit.
            self.clues = self.clues.select(0..self.clues.len())?;
        }
        for &number in self.filled.values() {
            // Numbers are printed in the notation of the clues, if they have one.
            let keeps_notation =
                self.clues.unit().notation != Notation::Whole || number.denominator == 1;
            let number =
                if keeps_notation { number.with_notation(Notation::Whole) } else { number };
            self.clues.refine(number)?;
        }
        for &number in self.filled.values() {
            count_of(number, self.unit())?;
        }
        self.check_width()?;
        Ok(self)
    }

    fn changed_clue(&self, at: usize, clue: Fraction) -> Error {
        let (row, column) = (at / self.order + 1, at % self.order + 1);
        Error::invalid(format!(
            "row {row}, column {column} holds the clue {clue}, which cannot be changed"
        ))
    }

    /// The number of rows, which is also the number of columns.
    pub fn order(&self) -> usize {
        self.order
    }

    /// The number in a cell: a clue, or one that was [filled in](Self::with_cell). Returns `None` for
    /// a blank, for a cell with letters, and outside the square.
    pub fn get(&self, row: usize, column: usize) -> Option<Fraction> {
        self.unit().multiple(self.count_at(offset(self.order, row, column)?)?).ok()
    }

    /// Whether some cells have letters, as names or as algebra. Letters that only mark blanks do not count.
    pub fn has_letters(&self) -> bool {
        !self.letters.is_empty()
    }

    /// The unit of which the clues and the filled cells are counts.
    fn unit(&self) -> Fraction {
        self.clues.unit()
    }

    fn count_at(&self, at: usize) -> Option<i128> {
        match self.filled.get(&at) {
            Some(value) => value.in_units(self.unit()),
            None => self.clues.get(at).count(),
        }
    }
}

impl From<Puzzle> for Problem {
    fn from(puzzle: Puzzle) -> Self {
        Self::in_units(&puzzle, Fraction::ONE)
    }
}
