//! Cells that algebra ties together.
//!
//! Letters are further unknowns in the solver's line equations. That is all that a problem of sums
//! over arbitrary numbers needs. With a list or a product, a cell with letters is given each value
//! that it could have, which fixes one more letter, until only numbers and blanks are left.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::Numbers;
use super::search::Flow;
use super::task::Task;
use crate::classroom::expression::{Expression, Name, Term};
use crate::classroom::quantity::{Rational, narrow};
use crate::error::Error;
use crate::grid::Line;
use crate::search::budget::Meter;
use crate::search::solver::lattice::{Lattice, Terms};
use crate::search::solver::rules::Rules;
use crate::text::Fraction;
use crate::text::number::Notation;
use crate::verify::Property;
use crate::verify::lines::Operation;

/// Over their common denominator, coefficients stay below this, so that those of a line fit `i64`.
const MAX_COEFFICIENT: u128 = 1 << 40;

/// The same for constants, whose totals have to fit `i128`.
const MAX_CONSTANT: u128 = 1 << 100;

/// The steps that it costs to set up one cell of a case.
const STEPS_PER_CELL: usize = 64;

/// The values of letters, each in terms of the letters that stay free.
pub(super) type LetterValues = BTreeMap<Name, Expression>;

/// The letters in some cells, in alphabetical order.
pub(super) fn names_in(cells: &[(usize, Expression)]) -> Vec<Name> {
    let names = cells.iter().flat_map(|(_, cell)| cell.letters().map(|(name, _)| name));
    names.collect::<BTreeSet<_>>().into_iter().collect()
}

/// One cell in terms of the unknowns, as a count of the unit of its [`Equations`].
#[derive(Clone, Default)]
struct Form {
    terms: Terms,
    constant: i128,
}

/// The unknowns are the letters, then the blanks, then the line sum.
pub(super) struct Equations {
    letters: Vec<Name>,
    cells: Vec<Form>,
    unit: Fraction,
    lattice: Lattice,
    is_decimal: bool,
}

impl Equations {
    /// The equations that the known cells with letters give. Fails if they contradict each other.
    pub fn of_letters(task: &Task, meter: &mut Meter) -> Result<Self, Error> {
        meter.set_up(STEPS_PER_CELL * task.cell_count())?;
        let mut unit = task.unit;
        for (_, cell) in task.ties {
            for &number in cell.terms.values() {
                unit = unit.common_unit(number)?;
            }
        }
        let count = |number: Fraction, limit: u128| match number.in_units(unit) {
            Some(count) if count.unsigned_abs() < limit => Ok(count),
            _ => Err(number.too_large()),
        };

        let letters = names_in(task.ties);
        let mut unknowns = letters.len();
        let mut ties = task.ties.iter().peekable();
        let mut cells = Vec::new();
        let mut known = Vec::new();
        for at in 0..task.cell_count() {
            let number = task.number(at).map(|number| count(number, MAX_CONSTANT)).transpose()?;
            let mut form = Form::default();
            if let Some((_, cell)) = ties.next_if(|(place, _)| *place == at) {
                for (name, factor) in cell.letters() {
                    let letter = letters.partition_point(|&other| other < name);
                    form.terms.push((letter, count(factor, MAX_COEFFICIENT)? as i64));
                }
                form.constant = count(cell.constant(), MAX_CONSTANT)?;
                known.extend(number.map(|number| (at, number)));
            } else if let Some(number) = number {
                form.constant = number;
            } else {
                form.terms.push((unknowns, 1));
                unknowns += 1;
            }
            cells.push(form);
        }

        let mut lattice = Lattice::new(unknowns + 1);
        for (at, number) in known {
            if !lattice.impose(&cells[at].terms, number - cells[at].constant, meter)? {
                let (row, column) = (at / task.order() + 1, at % task.order() + 1);
                return Err(task.no_solution(format!(
                    "row {row}, column {column} contradicts the other cells that have the same letters"
                )));
            }
        }
        let is_decimal = matches!(task.unit.notation, Notation::Decimal { .. })
            || task.ties.iter().any(|(_, cell)| cell.is_decimal);
        Ok(Self { letters, cells, unit, lattice, is_decimal })
    }

    /// Adds the sums of the lines and of the required properties. Fails if they cannot all hold.
    fn add_sums(&mut self, task: &Task, meter: &mut Meter) -> Result<(), Error> {
        let n = task.order();
        let rules = Rules { required: task.required.clone(), ..Rules::default() };
        if let Some(name) = rules.undefined(n) {
            return Err(task.no_solution(format!("no square of order {n} is {name}")));
        }
        if let Some(sum) = task.target {
            let count = sum.in_units(self.unit).ok_or_else(|| sum.too_large())?;
            self.lattice.impose(&[(self.lattice.solution.len() - 1, 1)], count, meter)?;
        }
        let cells = &self.cells;
        let cell = |at: usize, terms: &mut Terms| {
            terms.extend(&cells[at].terms);
            cells[at].constant
        };
        let Some(group) = self.lattice.impose_groups(n, &rules, &|_| true, &cell, meter)? else {
            return Ok(());
        };
        Err(task.no_solution(match Line::all(n).nth(group) {
            Some(line) => format!("{line} contradicts the other lines"),
            None => "the required sums contradict the lines".into(),
        }))
    }

    /// The value of a cell, if the equations leave it only one.
    pub fn value(&mut self, at: usize, meter: &mut Meter) -> Result<Option<Fraction>, Error> {
        if !self.lattice.fixes(&self.cells[at].terms, meter)? {
            return Ok(None);
        }
        self.fraction(&self.cell_in(&self.lattice, at)).map(Some)
    }

    /// The value of a cell in one solution.
    fn cell_in(&self, lattice: &Lattice, at: usize) -> Rational {
        let Form { terms, constant } = &self.cells[at];
        let mut count = &lattice.denominator * constant;
        for &(unknown, factor) in terms {
            count += &lattice.solution[unknown] * factor;
        }
        Rational::new(count, &lattice.denominator * self.unit.denominator)
    }

    fn fraction(&self, value: &Rational) -> Result<Fraction, Error> {
        let notation = if self.is_decimal { Expression::DECIMAL } else { Notation::Whole };
        narrow(value, notation).ok_or_else(|| {
            Error::invalid(format!(
                "the answer needs the number {value}, which is too large to work with"
            ))
        })
    }

    /// Writes the letters and the first `cell_count` cells in terms of the letters that stay free.
    ///
    /// Going up the alphabet, a letter stays free if the equations still let it vary once the free
    /// letters before it are fixed. Setting all the free letters to 0 then gives the constants, and
    /// setting one of them to 1 gives its coefficients.
    fn eliminate(
        &self,
        task: &Task,
        cell_count: usize,
        meter: &mut Meter,
    ) -> Result<General, Error> {
        let mut base = self.lattice.clone();
        let mut free = Vec::new();
        for letter in 0..self.letters.len() {
            if base.moves(letter) {
                base.impose(&[(letter, 1)], 0, meter)?;
                free.push(letter);
            }
        }
        let is_loose =
            |&at: &usize| self.cells[at].terms.iter().any(|&(unknown, _)| base.moves(unknown));
        let n = task.order();
        let loose: Vec<_> = (0..cell_count).filter(is_loose).map(|at| (at / n, at % n)).collect();
        if !loose.is_empty() {
            return Err(Error::too_few_clues(loose));
        }

        // The letters and then the cells, in one solution.
        let values_in = |lattice: &Lattice| -> Vec<Rational> {
            let letters = lattice.solution[..self.letters.len()].iter();
            let letters =
                letters.map(|count| Rational::new(count.clone(), lattice.denominator.clone()));
            letters.chain((0..cell_count).map(|at| self.cell_in(lattice, at))).collect()
        };
        let constants = values_in(&base);
        let mut values = Vec::new();
        for constant in &constants {
            values.push(Expression::from(self.fraction(constant)?));
        }
        for &letter in &free {
            let mut moved = self.lattice.clone();
            for &other in &free {
                moved.impose(&[(other, 1)], (other == letter).into(), meter)?;
            }
            meter.spend((STEPS_PER_CELL * values.len()) as u64)?;
            for (index, value) in values_in(&moved).into_iter().enumerate() {
                let factor = self.fraction(&(value - &constants[index]))?;
                values[index]
                    .add(Term::Letter(self.letters[letter]), factor)
                    .ok_or_else(|| factor.too_large())?;
            }
        }
        let cells = values.split_off(self.letters.len());
        let mut letters: LetterValues = self.letters.iter().copied().zip(values).collect();
        for &letter in &free {
            letters.remove(&self.letters[letter]);
        }
        Ok(General { cells, letters })
    }
}

/// A solution in terms of the letters that stay free.
pub(super) struct General {
    pub cells: Vec<Expression>,
    pub letters: LetterValues,
}

impl Task<'_> {
    /// The solution of a problem of sums over arbitrary numbers, if some of its cells keep letters.
    pub fn general_solution(&self, meter: &mut Meter) -> Result<Option<General>, Error> {
        if self.ties.is_empty() || self.operation != Operation::Sum || self.numbers.is_list() {
            return Ok(None);
        }
        let mut equations = Equations::of_letters(self, meter)?;
        equations.add_sums(self, meter)?;
        let general = equations.eliminate(self, self.cell_count(), meter)?;
        if !general.cells.iter().any(Expression::has_letters) {
            return Ok(None);
        }
        check_linear(&self.required)?;
        if self.numbers == Numbers::Distinct
            && let Some(cell) = repeated(&general.cells).first()
        {
            return Err(self.no_solution(format!("the sums force {cell} in two cells")));
        }
        Ok(Some(general))
    }

    /// The values of the letters, once all their cells are known.
    pub fn letter_values(&self, meter: &mut Meter) -> Result<LetterValues, Error> {
        Ok(Equations::of_letters(self, meter)?.eliminate(self, 0, meter)?.letters)
    }

    /// Calls `visit` with each way to give the tied cells their values, until it says to stop. Each
    /// solution belongs to exactly one of these cases.
    pub fn each_case(
        &self,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&Task, &mut Meter) -> Flow,
    ) -> Flow {
        if self.ties.is_empty() {
            return visit(self, meter);
        }
        self.check_clues()?;
        // A cell with a letter of its own can take any value, so it is an ordinary blank.
        let mut uses = BTreeMap::new();
        for (name, _) in self.ties.iter().flat_map(|(_, cell)| cell.letters()) {
            *uses.entry(name).or_insert(0) += 1;
        }
        let mut ties = self.ties.to_vec();
        ties.retain(|(_, cell)| cell.letters().all(|(name, _)| uses[&name] > 1));
        Task { ties: &ties, ..self.clone() }.branch(meter, visit)
    }

    fn branch(
        mut self,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&Task, &mut Meter) -> Flow,
    ) -> Flow {
        let open = self.fill_forced_ties(meter)?;
        if open.is_empty() {
            return visit(&Task { ties: &[], ..self }, meter);
        }
        let (at, candidates) = match self.list()? {
            Some(pool) => {
                let mut counts = pool.sorted_counts(meter)?;
                counts.dedup();
                (open[0], counts.into_iter().map(|count| pool.number(count)).collect())
            }
            None if self.operation == Operation::Product => {
                self.candidates_by_products(&open, meter)?
            }
            None => {
                let n = self.order();
                return Err(Error::too_few_clues(open.iter().map(|at| (at / n, at % n)).collect()));
            }
        };
        for number in candidates {
            let mut case = self.clone();
            case.fill([(at, number)])?;
            match case.branch(meter, visit) {
                Ok(ControlFlow::Continue(())) | Err(Error::NoSolution { .. }) => {}
                result => return result,
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Fills in the tied cells that the equations force, and returns the places of the others.
    fn fill_forced_ties(&mut self, meter: &mut Meter) -> Result<Vec<usize>, Error> {
        let mut equations = Equations::of_letters(self, meter)?;
        if self.operation == Operation::Sum {
            equations.add_sums(self, meter)?;
        }
        let mut open = Vec::new();
        for &(at, _) in self.ties {
            match equations.value(at, meter)? {
                Some(number) if self.supply(number) == 0 => {
                    let (row, column) = (at / self.order() + 1, at % self.order() + 1);
                    return Err(self.no_solution(format!(
                        "the letters force {number} in row {row}, column {column}, which is not allowed there"
                    )));
                }
                Some(number) => self.fill([(at, number)])?,
                None => open.push(at),
            }
        }
        self.check_clues()
            .map_err(|_| self.no_solution("the letters force a number that is already used"))?;
        Ok(open)
    }
}

/// Fails if a property is required that cannot be decided while cells have letters.
pub(super) fn check_linear(required: &[Property]) -> Result<(), Error> {
    if (Rules { required: required.to_vec(), ..Rules::default() }).degree() > 1 {
        return Err(Error::invalid(
            "sums of powers are not linear, so they cannot be required while letters stay free",
        ));
    }
    Ok(())
}

/// The expressions that appear more than once.
pub(super) fn repeated(cells: &[Expression]) -> Vec<&Expression> {
    let mut sorted: Vec<&Expression> = cells.iter().collect();
    sorted.sort_by_key(|&cell| &cell.terms);
    sorted
        .chunk_by(|a, b| a == b)
        .filter(|copies| copies.len() > 1)
        .map(|copies| copies[0])
        .collect()
}
