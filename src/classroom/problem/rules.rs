//! Settling the rules of a problem: what its title states, what the user has set, and which cells are
//! blank. Only the original clues count here, so filling in a cell never changes the result.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Goal, Numbers, Problem};
use crate::classroom::pool::{Pool, count_of};
use crate::error::{Error, plural};
use crate::grid::Line;
use crate::search::solver::rules::Rules as SolverRules;
use crate::text::Fraction;
use crate::text::read::cells::Cell;
use crate::text::read::statement::Unread;
use crate::verify::Property;
use crate::verify::lines::Operation;

pub(super) struct Rules {
    pub operation: Operation,
    /// The sum or the product of each line.
    pub target: Option<Fraction>,
    /// `None` if nothing is said about the numbers.
    pub numbers: Option<Numbers>,
    pub required: Vec<Property>,
}

impl Problem {
    /// Combines the title with the user's settings. A list is still as the user gave it.
    pub(super) fn rules(&self) -> Result<Rules, Error> {
        let (operation, target) = self.operation_and_target()?;
        let numbers = match &self.numbers {
            Some(numbers) => Some(numbers.clone()?),
            None if self.title.numbers.is_empty() => None,
            None => match &self.title.lists_conflict {
                Some(error) => return Err(error.clone()),
                None => Some(Numbers::List(Pool::from_intervals(&self.title.numbers)?)),
            },
        };
        let mut required = Vec::new();
        for &property in self.title.properties.iter().chain(&self.required) {
            if property != Property::Magic && !required.contains(&property) {
                required.push(property);
            }
        }
        SolverRules::check_properties(&required)?;
        if operation == Operation::Product
            && let Some(property) = required.first()
        {
            return Err(not_for_products(*property));
        }
        if operation == Operation::Product && target.is_some_and(|product| product.numerator == 0) {
            return Err(Error::invalid(format!("the product {ZERO}")));
        }
        Ok(Rules { operation, target, numbers, required })
    }

    fn operation_and_target(&self) -> Result<(Operation, Option<Fraction>), Error> {
        let title = &self.title;
        let is_overridden = self.goal.is_some_and(|goal| goal.sum.or(goal.product).is_some());
        if !is_overridden && let Some(error) = &title.totals_conflict {
            return Err(error.clone());
        }
        let goal = match self.goal {
            None => Goal {
                sum: title.sum,
                product: title.product,
                is_multiplicative: title.is_multiplicative,
            },
            Some(goal) if goal.is_multiplicative => {
                Goal { product: goal.product.or(title.product), ..goal }
            }
            Some(goal) => goal,
        };
        if !goal.is_multiplicative && goal.product.is_none() {
            return Ok((Operation::Sum, goal.sum.or(title.constant)));
        }
        if let Some(sum) = goal.sum {
            let product = goal
                .product
                .map_or("one product".into(), |product| format!("the product {product}"));
            return Err(Error::invalid(format!(
                "the rules ask for both the sum {sum} and {product}, but a problem can have only one of them"
            )));
        }
        Ok((Operation::Product, goal.product.or(title.constant)))
    }

    /// The sentences that may state a rule and were not understood. Setting a rule shows that the user
    /// has read them.
    pub(super) fn unread(&self) -> &[Unread] {
        if self.goal.is_some() || self.numbers.is_some() { &[] } else { &self.title.unread }
    }

    /// The numbers that stand for blanks when this problem is solved: 0, −1, both or neither.
    ///
    /// People write these where a file takes only numbers. They count as blanks only in a problem that
    /// was read from text and has no other blank. The [manual](crate::manual::classroom#problems) has
    /// the details.
    ///
    /// ```
    /// use magic_square::classroom::Problem;
    ///
    /// assert_eq!("8 0 6; 0 5 0; 0 0 2".parse::<Problem>()?.blank_marks(), [0.into()]);
    /// assert_eq!("3 -2 -1; -4 0 4; 1 2 -4".parse::<Problem>()?.blank_marks(), []);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn blank_marks(&self) -> Vec<Fraction> {
        let mut marks = Vec::new();
        if !self.may_have_marks || self.clues.iter().any(|cell| cell.count().is_none()) {
            return marks;
        }
        let Ok(rules) = self.rules() else { return marks };
        let minus_one = -i128::from(self.unit().denominator);
        let counts = || self.clues.iter().filter_map(Cell::count);
        let zeros = counts().filter(|&count| count == 0).count();
        let minus_ones = counts().filter(|&count| count == minus_one).count();
        let has_other_negatives = counts().any(|count| count < 0 && count != minus_one);

        for (mark, copies, others) in [(0, zeros, minus_ones), (-1, minus_ones, zeros)] {
            // In a grid with other negative numbers, a −1 or a single 0 is an ordinary clue.
            let is_among_integers = has_other_negatives && (mark == -1 || copies == 1);
            let is_blank = match (&rules.numbers, rules.operation) {
                _ if copies == 0 || is_among_integers => false,
                (_, Operation::Product) if mark == 0 => true,
                (Some(Numbers::List(pool)), _) => pool.copies(mark.into()) == 0,
                (Some(Numbers::Normal), _) => true,
                (Some(Numbers::Distinct), _) => copies > 1,
                (Some(_), _) | (None, Operation::Product) => false,
                // If both marks appear and only one repeats, the other is a clue.
                (None, Operation::Sum) => {
                    (copies > 1 || others < 2) && !self.clues_are_magic(rules.target)
                }
            };
            if is_blank {
                marks.push(mark.into());
            }
        }
        marks
    }

    /// Whether all the lines of a full grid have the same sum when every clue is taken as a number. If a
    /// sum is stated, they must have that sum.
    fn clues_are_magic(&self, target: Option<Fraction>) -> bool {
        let sum = |line: Line| -> i128 {
            line.offsets(self.order).filter_map(|at| self.clues.get(at).count()).sum()
        };
        let first = sum(Line::Row(0));
        target.is_none_or(|target| target == self.clues.times(first))
            && Line::all(self.order).all(|line| sum(line) == first)
    }

    /// The clues as counts of their unit, with `None` for a blank or a mark for one.
    pub(super) fn clue_counts(
        &self,
        marks: &[Fraction],
    ) -> impl Iterator<Item = Option<i128>> + Clone {
        let marks: Vec<i128> = marks.iter().filter_map(|mark| mark.in_units(self.unit())).collect();
        self.clues.iter().map(move |cell| cell.count().filter(|count| !marks.contains(count)))
    }

    /// The list that all the cells come from. A list for the blanks alone gets the clues added.
    pub(super) fn whole_list(&self, pool: &Pool, marks: &[Fraction]) -> Result<Pool, Error> {
        let cells = self.clues.len();
        let len = pool.len_up_to(cells);
        if len >= cells {
            return Ok(pool.clone());
        }
        let blanks = self.clue_counts(marks).filter(Option::is_none).count();
        if len != blanks || blanks == 0 {
            let for_blanks = if (1..cells).contains(&blanks) {
                format!(", or {blanks} for the blanks alone")
            } else {
                String::new()
            };
            return Err(Error::invalid(format!(
                "the list has {}, but a square of order {} needs {cells}{for_blanks}",
                plural(len as u64, "number"),
                self.order,
            )));
        }
        let unit = pool.unit().common_unit(self.unit())?;
        let mut clues = Vec::new();
        for count in self.clue_counts(marks).flatten() {
            clues.push(count_of(self.clues.times(count), unit)?);
        }
        pool.in_units(unit)?.extended(clues.into_iter())
    }
}

/// The end of the message for a 0 among products.
pub(super) const ZERO: &str = "is zero, which a square of products cannot hold";

pub(in crate::classroom) fn not_for_products(property: Property) -> Error {
    Error::invalid(format!(
        "{property} is a property of sums, so it cannot be required of a square of products"
    ))
}
