//! Checking the cells of a problem against its rules.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use num_bigint::BigInt;

use super::letters::{Equations, check_linear, repeated};
use super::report::{Defect, Report};
use super::rules::{Rules, ZERO};
use super::task::Task;
use super::{LetterRole, Numbers, Problem};
use crate::classroom::expression::{Expression, Term};
use crate::classroom::pool::{Pool, count_of};
use crate::classroom::quantity::{Quantity, Rational, widen};
use crate::classroom::total::Total;
use crate::error::Error;
use crate::grid::{Grid, Line};
use crate::support::memory;
use crate::support::order::{narrow, normal_sum};
use crate::text::Fraction;
use crate::value::Value;
use crate::verify::findings::Findings;
use crate::verify::lines::{Judgement, Operation, Target, commonest};
use crate::verify::partial::wrong_clues;
use crate::verify::property::powers::one_product;
use crate::verify::{Property, Values, Verifier};

impl Problem {
    /// Checks the cells against the rules. A wrong square gives a report that did not pass, and not an
    /// error.
    ///
    /// With blanks left, the report lists what is wrong so far. If the rules do not say which numbers
    /// to use, any distinct numbers pass. Once a player has [filled in](Self::with_cell) a cell, the
    /// numbers and the sum are those that [`solve`](Self::solve) finds for the original clues.
    ///
    /// A full grid of sums with algebra passes if its lines agree for all values of the letters. In any
    /// other grid, a cell with letters is a blank until it is filled in.
    ///
    /// # Errors
    ///
    /// Returns an error if:
    ///
    /// - the rules contradict each other, or the list is too short;
    /// - a square of products has a 0;
    /// - cells have been filled in, and solving the original clues runs out of budget or exceeds a limit.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::classroom::Problem;
    ///
    /// let square: Problem = "10 3 8; 5 7 9; 6 11 4".parse()?;
    /// assert!(square.clone().numbers(3..=11).verify()?.passed());
    /// assert!(!square.sum(30).verify()?.passed());
    ///
    /// let lucas: Problem = "c-b c+a+b c-a; c-a+b c c+a-b; c+a c-a-b c+b".parse()?;
    /// assert_eq!(lucas.verify()?.to_string(), "magic: every line sums to 3c");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    #[doc(alias("check", "mistakes"))]
    pub fn verify(&self) -> Result<Report, Error> {
        let mut rules = self.rules()?;
        let marks = if self.filled.is_empty() { Vec::new() } else { self.blank_marks() };
        if let Some(Numbers::List(pool)) = &mut rules.numbers {
            *pool = self.whole_list(pool, &marks)?;
        }
        if !self.filled.is_empty() {
            self.settle_attempt(&mut rules)?;
        } else if let Some(cells) = self.full_grid_of_expressions(&rules) {
            return verify_expressions(self.order, &cells, &rules);
        }

        let mut report = self.check_cells(&rules, &marks)?;
        if !report.passed() && report.blanks.is_empty() {
            report.correction = self.correction(&report, &rules, &marks);
        }
        Ok(report)
    }

    fn check_cells(&self, rules: &Rules, marks: &[Fraction]) -> Result<Report, Error> {
        let cells = Cells {
            problem: self,
            marks: marks.iter().filter_map(|mark| mark.in_units(self.unit())).collect(),
        };
        let mut report = if (0..self.clues.len()).any(|at| cells.count(at).is_none()) {
            cells.report(rules)?
        } else if let Ok(grid) = cells.grid::<i64>() {
            cells.report_on_full(&grid, rules)?
        } else {
            cells.report_on_full(&cells.grid::<u64>()?, rules)?
        };
        if let Some(Numbers::List(pool)) = &rules.numbers {
            cells.check_list(pool, &mut report);
        }
        report.findings.add(self.wrong_letters()?);
        Ok(report)
    }

    /// The one cell of a full grid whose change would make it pass.
    ///
    /// It is where the only wrong row crosses the only wrong column. The other rules are checked by
    /// making the change.
    fn correction(
        &self,
        report: &Report,
        rules: &Rules,
        marks: &[Fraction],
    ) -> Option<(usize, usize, Fraction)> {
        let n = self.order;
        let only_wrong = |totals: &[Option<Quantity>]| {
            let mut wrong = (0..n).filter(|&index| totals[index] != report.expected);
            let first = wrong.next()?;
            wrong.next().is_none().then_some(first)
        };
        let row = only_wrong(&report.totals[..n])?;
        let column = only_wrong(&report.totals[n..])?;
        let expected = report.expected.as_ref()?.to_fraction()?;
        let mut others = (0..n).filter(|&other| other != column).map(|other| self.get(row, other));
        let value = others.try_fold(expected, |rest, cell| match rules.operation {
            Operation::Sum => rest.minus(cell?),
            Operation::Product => rest.times(cell?.reciprocal()?),
        })?;
        let value = self.unit().multiple(value.in_units(self.unit())?).ok()?;

        let mut changed = self.clone();
        changed.filled.insert(row * n + column, value);
        changed.check_cells(rules, marks).ok()?.passed().then_some((row, column, value))
    }

    /// Adds to the rules what follows from the original clues, so that an attempt is not judged by its
    /// own mistakes.
    fn settle_attempt(&self, rules: &mut Rules) -> Result<(), Error> {
        let meter = &mut self.settings.meter();
        let settled = self.settle(meter)?;
        if settled.is_assumed {
            rules.numbers = Some(Numbers::Normal);
        }
        let mut task = settled.task;
        if task.numbers.is_list() {
            task.numbers = Numbers::Any;
        }
        let forced = match task.find(None, meter) {
            Ok(found) => found,
            Err(error @ (Error::GaveUp | Error::OutOfMemory { .. })) => return Err(error),
            Err(_) => None,
        };
        let constant = match forced {
            Some(solution) => {
                if rules.numbers.is_none() && !solution.grid.has(Property::Distinct) {
                    rules.numbers = Some(Numbers::Any);
                }
                // The clues of a product may leave its sign open.
                let is_only = task.operation == Operation::Sum
                    || task.find(Some(&solution), meter)?.is_none();
                if is_only {
                    Some(solution.constant(task.operation))
                } else {
                    total_of_a_full_line(&task)
                }
            }
            None => total_of_a_full_line(&task),
        };
        rules.target = rules.target.or(constant.and_then(|constant| constant.to_fraction()));
        Ok(())
    }

    /// All the cells as expressions, if the lines are to agree for all values of the letters.
    fn full_grid_of_expressions(&self, rules: &Rules) -> Option<Vec<Expression>> {
        let has_list = rules.numbers.as_ref().is_some_and(Numbers::is_list);
        if self.letter_role != LetterRole::Algebra || rules.operation != Operation::Sum || has_list
        {
            return None;
        }
        let mut cells: Vec<_> =
            (0..self.clues.len()).map(|at| self.clues.number(at).map(Expression::from)).collect();
        for (at, cell) in &self.letters {
            cells[*at] = Some(cell.clone());
        }
        cells.into_iter().collect()
    }

    /// The filled cells whose values contradict their letters, given the earlier such cells.
    fn wrong_letters(&self) -> Result<Vec<Defect>, Error> {
        let mut defects = Vec::new();
        if self.letter_role != LetterRole::Algebra || self.filled.is_empty() {
            return Ok(defects);
        }
        let meter = &mut self.settings.meter();
        let mut task = self.task(&self.rules()?)?;
        let mut equations = Equations::of_letters(&task, meter)?;
        for &(at, _) in &self.letters {
            let Some(&value) = self.filled.get(&at) else { continue };
            match equations.value(at, meter)? {
                None => {
                    task.fill([(at, value)])?;
                    equations = Equations::of_letters(&task, meter)?;
                }
                Some(expected) if expected != value => defects.push(Defect::WrongLetter {
                    row: at / self.order,
                    column: at % self.order,
                    value: value.into(),
                    expected: Expression::from(expected).into(),
                }),
                Some(_) => {}
            }
        }
        Ok(defects)
    }
}

fn total_of_a_full_line(task: &Task) -> Option<Quantity> {
    let n = task.order();
    Line::all(n).find_map(|line| {
        let counts: Option<Vec<i64>> =
            line.offsets(n).map(|at| task.puzzle.as_slice()[at]).collect();
        Some(Total::of(task.operation, counts?).quantity(n, task.unit))
    })
}

/// The clues and the filled cells of a problem, as counts of its unit.
struct Cells<'a> {
    problem: &'a Problem,
    /// The counts that stand for a blank among the clues.
    marks: Vec<i128>,
}

impl Cells<'_> {
    fn count(&self, at: usize) -> Option<i128> {
        let count = self.problem.count_at(at)?;
        let is_mark = self.marks.contains(&count) && !self.problem.filled.contains_key(&at);
        (!is_mark).then_some(count)
    }

    fn counts(&self) -> impl Iterator<Item = i128> {
        (0..self.problem.clues.len()).filter_map(|at| self.count(at))
    }

    fn grid<T: Value>(&self) -> Result<Grid<T>, Error> {
        let Problem { order, clues, filled, .. } = self.problem;
        if filled.is_empty()
            && let Some(counts) = clues.small_counts(0..clues.len())?
        {
            return Grid::from_vec(*order, counts);
        }
        let mut cells = memory::with_capacity(clues.len() as u64)?;
        for count in self.counts() {
            cells.push(narrow(count)?);
        }
        Grid::from_vec(*order, cells)
    }

    /// Checks a full grid. Sums go to the [`Verifier`], which is much faster than the general path.
    fn report_on_full<T: Value>(&self, grid: &Grid<T>, rules: &Rules) -> Result<Report, Error> {
        let unit = self.problem.unit();
        let mut report = match self.verifier(rules) {
            Some(verifier) => Report::from_counts(&verifier.verify(grid), unit),
            None => self.report(rules)?,
        };
        if report.is_magic() {
            let lacking = rules.required.iter().filter(|&&property| !grid.has(property));
            report
                .findings
                .add(lacking.map(|&property| Defect::LacksProperty { property }).collect());
        } else if one_product(grid.order(), |at| T::widen(grid.as_slice()[at])) {
            report.common_product = self
                .total(Line::Row(0), Operation::Product)
                .map(|product| Quantity::new(product, unit));
        }
        Ok(report)
    }

    /// The verifier for these rules, unless they are about products or a sum that is not a multiple of
    /// the unit.
    fn verifier(&self, rules: &Rules) -> Option<Verifier> {
        let unit = self.problem.unit();
        let mut verifier = match rules.numbers {
            _ if rules.operation == Operation::Product => return None,
            None => Verifier::inferring(),
            Some(_) => Verifier::new().values(values_to_check(rules)),
        };
        verifier.is_fractional = unit != Fraction::ONE;
        if let Some(sum) = rules.target {
            verifier = verifier.sum(sum.in_units(unit)?);
        }
        Some(verifier)
    }

    /// Checks any grid, with or without blanks.
    fn report(&self, rules: &Rules) -> Result<Report, Error> {
        let n = self.problem.order;
        let unit = self.problem.unit();
        if rules.operation == Operation::Product
            && let Some(at) = (0..n * n)
                .find(|&at| self.count(at) == Some(0) && !self.problem.filled.contains_key(&at))
        {
            return Err(Error::invalid(format!(
                "row {}, column {} {ZERO}",
                at / n + 1,
                at % n + 1
            )));
        }
        let totals: Vec<_> = Line::all(n).map(|line| self.total(line, rules.operation)).collect();
        let full_lines: Vec<&Rational> = totals.iter().flatten().collect();
        let expected = rules
            .target
            .map(widen)
            .or_else(|| implied_total(n, rules))
            .or_else(|| commonest(&full_lines).cloned());

        let quantity = |total: Rational| Quantity::new(total, unit);
        let totals: Vec<_> = totals.iter().map(|total| total.clone().map(quantity)).collect();
        let expected = rules.target.map(Quantity::from).or(expected.map(quantity));
        let mut report = judge(rules, totals, expected);
        report.blanks =
            (0..n * n).filter(|&at| self.count(at).is_none()).map(|at| (at / n, at % n)).collect();

        // Only whole numbers are compared with 1 to n², and they are compared by value.
        let values = values_to_check(rules);
        let scale = if values == Values::Normal { unit.denominator.into() } else { 1 };
        if self.counts().any(|count| count % scale != 0) {
            report.findings.add([Defect::NotWhole].into());
        }
        let whole = self.counts().filter(|count| count % scale == 0).map(|count| count / scale);
        for defects in wrong_clues(whole.collect(), values, n * n) {
            let number = |count| Quantity::multiple(unit, count * scale);
            report.findings.add(defects.into_iter().map(|defect| defect.map(&number)).collect());
        }
        if values == Values::Normal {
            report.findings.add(self.missing((1..=n * n).map(Fraction::from), &report));
        }
        Ok(report)
    }

    /// Returns a defect for each of `numbers` that is not in the grid, or nothing if the grid has
    /// blanks.
    fn missing(&self, numbers: impl Iterator<Item = Fraction>, report: &Report) -> Vec<Defect> {
        if !report.blanks.is_empty() {
            return Vec::new();
        }
        let counts: BTreeSet<i128> = self.counts().collect();
        let is_there = |number: &Fraction| {
            number.in_units(self.problem.unit()).is_some_and(|count| counts.contains(&count))
        };
        let missing: BTreeSet<Fraction> = numbers.filter(|number| !is_there(number)).collect();
        missing.into_iter().map(|number| Defect::Missing { value: number.into() }).collect()
    }

    /// The sum or the product of a line, unless it has a blank.
    fn total(&self, line: Line, operation: Operation) -> Option<Rational> {
        let n = self.problem.order;
        let counts: Vec<i128> = line.offsets(n).map(|at| self.count(at)).collect::<Option<_>>()?;
        let denominator = BigInt::from(self.problem.unit().denominator);
        Some(match operation {
            Operation::Sum => Rational::new_raw(counts.iter().sum::<i128>().into(), denominator),
            Operation::Product => Rational::new_raw(product_of(&counts), denominator.pow(n as u32)),
        })
    }

    /// Adds the numbers that are not listed, are used too often, or are missing from a full grid.
    fn check_list(&self, pool: &Pool, report: &mut Report) {
        let unit = self.problem.unit();
        let mut uses = BTreeMap::<Fraction, usize>::new();
        for count in self.counts() {
            *uses.entry(unit.multiple(count).unwrap_or(unit)).or_default() += 1;
        }
        let mut not_listed = Vec::new();
        let mut overused = Vec::new();
        for (&number, &times) in &uses {
            match pool.copies(number) {
                listed if times <= listed => {}
                0 => not_listed.push(Defect::NotListed { value: number.into() }),
                1 => overused.push(Defect::Repeated { value: number.into() }),
                listed => overused.push(Defect::Overused { value: number.into(), listed }),
            }
        }
        report.findings.add(not_listed);
        report.findings.add(overused);

        let cell_count = self.problem.clues.len();
        if pool.len_up_to(cell_count) == cell_count {
            report
                .findings
                .add(self.missing(pool.counts().map(|count| pool.number(count)), report));
        }
    }
}

/// Which values the cells are checked against. A list has a check of its own.
fn values_to_check(rules: &Rules) -> Values {
    match rules.numbers {
        Some(Numbers::Normal) => Values::Normal,
        None | Some(Numbers::Distinct) => Values::Distinct,
        Some(Numbers::List(_) | Numbers::Any | Numbers::Positive) => Values::Any,
    }
}

/// The line total that follows from a list of exactly n² numbers, which n rows share equally.
fn implied_total(order: usize, rules: &Rules) -> Option<Rational> {
    let pool = match (&rules.numbers, rules.operation) {
        (Some(Numbers::Normal), Operation::Sum) => {
            return Some(widen(normal_sum(order as u64).into()));
        }
        (Some(Numbers::List(pool)), _) if pool.len_up_to(order * order) == order * order => pool,
        _ => return None,
    };
    let counts: Vec<i128> = pool.counts().map(i128::from).collect();
    let denominator = BigInt::from(pool.unit().denominator);
    if rules.operation == Operation::Sum {
        return Some(Rational::new(counts.iter().sum::<i128>().into(), denominator * order));
    }
    // With negative numbers, an even root would leave the sign open.
    if counts.iter().any(|&count| count <= 0) {
        return None;
    }
    let product = product_of(&counts);
    let root = product.nth_root(order as u32);
    (root.pow(order as u32) == product).then(|| Rational::new(root, denominator.pow(order as u32)))
}

/// Multiplies the factors. Splitting the list in half keeps the two sides of each long multiplication
/// similar in size, which is fastest.
fn product_of(factors: &[i128]) -> BigInt {
    if factors.len() <= 32 {
        return factors.iter().map(|&factor| BigInt::from(factor)).product();
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product_of(low) * product_of(high)
}

/// A report on the lines alone.
fn judge(rules: &Rules, totals: Vec<Option<Quantity>>, expected: Option<Quantity>) -> Report {
    let order = totals.len() / 2 - 1;
    let judgement = match expected.clone() {
        Some(total) => {
            Target { operation: rules.operation, total, is_implied: rules.target.is_none() }
                .judge(order, |line| totals[line.index(order)].clone())
        }
        None => Judgement { lines_agree: false, defects: Vec::new() },
    };
    Report {
        operation: rules.operation,
        totals,
        expected,
        findings: Findings::of_lines(judgement),
        blanks: Vec::new(),
        common_product: None,
        correction: None,
    }
}

/// Checks that the lines of a full grid agree for all values of its letters.
fn verify_expressions(order: usize, cells: &[Expression], rules: &Rules) -> Result<Report, Error> {
    check_linear(&rules.required)?;
    let mut sums = Vec::new();
    for line in Line::all(order) {
        sums.push(Expression::sum(line.offsets(order).map(|at| &cells[at]))?);
    }
    let terms: Vec<_> = sums.iter().map(|sum| &sum.terms).collect();
    let commonest = commonest(&terms).and_then(|terms| sums.iter().find(|sum| sum.terms == *terms));
    let expected = rules.target.map(Quantity::from).or(commonest.cloned().map(Quantity::from));
    let mut report = judge(rules, sums.into_iter().map(|sum| Some(sum.into())).collect(), expected);

    if rules.numbers == Some(Numbers::Distinct) {
        let repeats =
            repeated(cells).into_iter().map(|cell| Defect::Repeated { value: cell.clone().into() });
        report.findings.add(repeats.collect());
    }
    if report.is_magic() && !rules.required.is_empty() {
        let layers = coefficient_grids(order, cells)?;
        let lacking = rules
            .required
            .iter()
            .filter(|&&property| !layers.iter().all(|grid| grid.has(property)));
        report.findings.add(lacking.map(|&property| Defect::LacksProperty { property }).collect());
    }
    Ok(report)
}

/// A grid of the coefficients of each letter, and one of the constants. A property of sums holds for
/// all values of the letters exactly when it holds in each of these.
fn coefficient_grids(order: usize, cells: &[Expression]) -> Result<Vec<Grid<i64>>, Error> {
    let mut unit = Fraction::ONE;
    let mut terms = BTreeSet::from([Term::Constant]);
    for (&term, &factor) in cells.iter().flat_map(|cell| &cell.terms) {
        unit = unit.common_unit(factor)?;
        terms.insert(term);
    }
    let mut grids = Vec::new();
    for term in terms {
        let counts = cells.iter().map(|cell| count_of(cell.factor(term), unit));
        grids.push(Grid::from_vec(order, counts.collect::<Result<_, _>>()?)?);
    }
    Ok(grids)
}
