//! Puzzles whose lines have one product.
//!
//! For each prime, its exponents in the cells form a puzzle of sums over the integers, and the signs
//! form one modulo 2. Both go to the solver's line equations.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::scaled::Scaled;
use super::verdict::Verdict;
use crate::error::{Error, check_limit};
use crate::grid::{AsGrid, Line, Puzzle};
use crate::search::Solver;
use crate::search::budget::Meter;
use crate::search::solver::lattice::{self, Lattice};
use crate::search::solver::rules::Rules;
use crate::support::modular::is_prime;
use crate::text::Fraction;
use crate::text::number::Notation;
use crate::value::Value;
use crate::verify::{Defect, Values, Verifier};

const MAX_ORDER: u64 = 30;

/// The greatest numerator or denominator that is factored: a million trial divisions at most.
const MAX_CLUE: u128 = 1_000_000_000_000;

/// The exponent of each prime in a number.
type Factors = BTreeMap<u64, i64>;

impl Scaled {
    /// Completes the puzzle so that all its lines have one product. A stated sum is that product.
    ///
    /// Cells are whole numbers or fractions other than 0. Where the clues leave only signs open,
    /// they are positive as far as that works. Of the solver's settings, only the budget counts.
    ///
    /// # Errors
    ///
    /// There is no solution ([`Error::NoSolution`]), cells stay free ([`Error::TooFewClues`]), a clue
    /// is 0 or has a numerator or denominator above 10¹² ([`Error::InvalidClue`]), the order is above
    /// 30, the answer does not fit `i64` over one denominator, or the budget runs out.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Puzzle, Solver, classroom::Scaled};
    ///
    /// let puzzle: Puzzle = ". 1 75; . 15 .; 3 . .".parse()?;
    /// let solved = Scaled::from(puzzle).solve_product(&Solver::new())?;
    /// assert_eq!(solved.to_grid()?[0], [45, 1, 75]);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn solve_product(&self, solver: &Solver) -> Result<Self, Error> {
        let (n, meter) = (self.puzzle.order(), &mut solver.meter());
        check_limit("the order of a puzzle of products", n as u64, MAX_ORDER)?;
        let value =
            |count: i128| Fraction::new(count, self.unit().denominator, self.unit().notation);
        let mut cells: Vec<_> = self
            .puzzle
            .as_slice()
            .iter()
            .map(|clue| clue.map(|count| value(count.into())))
            .collect();
        let product = self.sum().map(value);

        let (mut primes, mut factors) = (BTreeSet::new(), Vec::new());
        for (at, cell) in cells.iter().enumerate() {
            factors.push(match *cell {
                Some(clue) if clue.numerator == 0 => return Err(self.bad_clue(at, clue, ZERO)),
                Some(clue)
                    if clue.numerator.unsigned_abs().max(clue.denominator as u128) > MAX_CLUE =>
                {
                    return Err(self.bad_clue(at, clue, "is past 10¹², the limit for products"));
                }
                Some(clue) => Some(factor(clue, &mut primes, meter)?),
                None => None,
            });
        }
        let of_product = product.map(|product| factor(product, &mut primes, meter)).transpose()?;
        // With no primes at all, one is still needed to see which cells are free.
        primes.insert(2);

        let mut free = Vec::new();
        for (at, is_negative) in signs(n, &cells, product, meter)? {
            cells[at] = Some(if is_negative { -1 } else { 1 }.into());
        }
        for prime in primes {
            let exponent = |factors: &Factors| factors.get(&prime).copied().unwrap_or(0);
            let puzzle = Puzzle::from_vec(
                n,
                factors.iter().map(|cell| cell.as_ref().map(exponent)).collect(),
            )?;
            let sum = of_product.as_ref().map(|factors| exponent(factors).into());
            let forced = match lattice::forced(&puzzle, &Rules { sum, ..Rules::default() }, meter)?
            {
                Some(forced) if forced.is_whole() => forced,
                Some(_) => return Err(no_solution(format!("a cell would need a root of {prime}"))),
                None => {
                    return Err(no_solution(format!(
                        "the lines cannot all have the same power of {prime}"
                    )));
                }
            };
            free.clear();
            for (at, exponent) in forced.blanks {
                match exponent {
                    Some(exponent) => {
                        cells[at] = cells[at].and_then(|cell| cell.times(power(prime, &exponent)?))
                    }
                    None => free.push((at / n, at % n)),
                }
            }
        }
        if !free.is_empty() {
            return Err(Error::TooFewClues { free });
        }
        let cells = cells.into_iter().collect::<Option<Vec<_>>>().ok_or_else(Fraction::too_fine)?;
        let unit = cells.iter().try_fold(self.unit(), |unit, &cell| unit.common_unit(cell))?;
        let mut solved = self.measuring(unit)?;
        for (at, cell) in cells.iter().enumerate() {
            let count = cell.in_units(unit).and_then(|count| count.try_into().ok());
            solved.puzzle[at / n][at % n] = Some(count.ok_or_else(Fraction::too_fine)?);
        }
        Ok(solved)
    }

    fn bad_clue(&self, at: usize, clue: Fraction, reason: &str) -> Error {
        let (n, value) = (self.puzzle.order(), self.puzzle.as_slice()[at].unwrap_or(0));
        Error::InvalidClue {
            row: at / n,
            column: at % n,
            value,
            written: format!("{clue}"),
            reason: reason.into(),
        }
    }
}

const ZERO: &str = "is zero, which a square of products cannot hold";

fn no_solution(reason: String) -> Error {
    Error::NoSolution { values: "whole numbers or fractions".into(), reason: Some(reason) }
}

/// Factors a number, and adds to the primes that are known. Those are divided out first, so a stated
/// product may be as large as the clues make it.
fn factor(
    number: Fraction,
    primes: &mut BTreeSet<u64>,
    meter: &mut Meter,
) -> Result<Factors, Error> {
    if number.numerator == 0 {
        return Err(Error::invalid(format!("the product {ZERO}")));
    }
    let mut factors = Factors::new();
    for (mut rest, step) in [(number.numerator.unsigned_abs(), 1), (number.denominator as u128, -1)]
    {
        let mut divide_out = |rest: &mut u128, prime: u64| {
            while rest.is_multiple_of(prime.into()) {
                *rest /= u128::from(prime);
                *factors.entry(prime).or_default() += step;
            }
        };
        primes.iter().for_each(|&prime| divide_out(&mut rest, prime));
        if rest > MAX_CLUE {
            return Err(Error::invalid(format!(
                "the product {number} has a factor past 10¹² that no clue shares, which is the limit"
            )));
        }
        while rest > 1 {
            let whole = rest as u64;
            let least =
                (!is_prime(whole)).then(|| (2..whole).find(|&trial| whole.is_multiple_of(trial)));
            meter.spend(least.flatten().unwrap_or(1))?;
            let prime = least.flatten().unwrap_or(whole);
            divide_out(&mut rest, prime);
            primes.insert(prime);
        }
    }
    Ok(factors)
}

/// `None` if it does not fit.
fn power(prime: u64, exponent: &BigInt) -> Option<Fraction> {
    let size = i64::try_from(prime).ok()?.checked_pow(exponent.magnitude().to_u32()?)?;
    Some(if *exponent < BigInt::ZERO {
        Fraction::new(1, size, Notation::Whole)
    } else {
        size.into()
    })
}

/// Whether each blank is negative. In reading order, each is positive if it still can be.
///
/// An equation modulo 2 is one over the integers with twice a further unknown added. So the unknowns
/// are the blanks, the sign of the product, and one more for each equation.
fn signs(
    n: usize,
    cells: &[Option<Fraction>],
    product: Option<Fraction>,
    meter: &mut Meter,
) -> Result<Vec<(usize, bool)>, Error> {
    let blanks: Vec<usize> = (0..cells.len()).filter(|&at| cells[at].is_none()).collect();
    let is_negative = |number: Option<Fraction>| number.is_some_and(|number| number.numerator < 0);
    let (of_product, mut spare) = (blanks.len(), blanks.len());
    let mut lattice = Lattice::new(2 * blanks.len() + 2 * n + 4);
    let mut holds = |lattice: &mut Lattice, mut terms: Vec<(usize, i64)>, parity: usize| {
        spare += 1;
        terms.push((spare, 2));
        Ok::<_, Error>(
            lattice.impose(&terms, parity as i128, meter)? && lattice.denominator.is_one(),
        )
    };
    if product.is_some() {
        holds(&mut lattice, [(of_product, 1)].into(), is_negative(product).into())?;
    }
    for line in Line::all(n) {
        let open = line.offsets(n).filter_map(|at| blanks.binary_search(&at).ok());
        let terms = open.chain([of_product]).map(|unknown| (unknown, 1)).collect();
        if !holds(
            &mut lattice,
            terms,
            line.offsets(n).filter(|&at| is_negative(cells[at])).count(),
        )? {
            return Err(no_solution(format!("the sign of {line} contradicts the other lines")));
        }
    }
    // More blanks than there are equations cannot all be forced, whatever their signs.
    for blank in (0..blanks.len()).filter(|_| blanks.len() <= 2 * n + 2) {
        let mut positive = lattice.clone();
        if holds(&mut positive, [(blank, 1)].into(), 0)? {
            lattice = positive;
        }
    }
    Ok(blanks.into_iter().zip(lattice.solution.iter().map(BigInt::is_odd)).collect())
}

impl Verifier {
    /// As [`verify`](Self::verify), with products in place of sums. The cells, and any stated
    /// [`sum`](Self::sum), count a unit. That sum is then the product that each line must have.
    ///
    /// # Errors
    ///
    /// A cell is 0, or the unit is not positive.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Verifier, classroom::Fraction, multiplicative};
    ///
    /// let verdict = Verifier::inferring().verify_product(&multiplicative(3)?, Fraction::ONE)?;
    /// assert_eq!(verdict.to_string(), "magic: every line multiplies to 216");
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn verify_product<T: Value>(
        &self,
        grid: &impl AsGrid<T>,
        unit: Fraction,
    ) -> Result<Verdict, Error> {
        let (grid, n) = (grid.as_grid(), grid.as_grid().order());
        unit.check_unit()?;
        if let Some((row, column)) = grid.position(T::zero()) {
            return Err(Error::invalid(format!("row {}, column {} {ZERO}", row + 1, column + 1)));
        }
        // Over the nth power of the unit's denominator, each product is whole.
        let (above, below) = (BigInt::from(unit.numerator), BigInt::from(unit.denominator));
        let (scale, denominator) = (above.pow(n as u32), below.pow(n as u32));
        let counts = |line: Line| {
            line.offsets(n).map(|at| T::widen(grid.as_slice()[at])).collect::<Vec<_>>()
        };
        let products: Vec<_> =
            Line::all(n).map(|line| product_of(&counts(line)) * &scale).collect();
        let stated = self.sum.map(|count| above * count * below.pow(n as u32 - 1));
        let mut verdict = Verdict::new("multiplies to", &products, stated.as_ref(), |product| {
            let common =
                if denominator.is_one() { BigInt::one() } else { product.gcd(&denominator) };
            match (product / &common, &denominator / &common) {
                (above, below) if below.is_one() => format!("{above}"),
                (above, below) => match below.to_i64() {
                    Some(denominator) => Fraction { denominator, ..unit }.format_big(above),
                    None => format!("{above}/{below}"),
                },
            }
        });
        for defect in self.clone().unit(unit).verify(grid).defects() {
            let is_of_values =
                !matches!(defect, Defect::WrongSum { .. } | Defect::WrongCommonSum { .. });
            if is_of_values
                && (self.values == Values::Normal || !matches!(defect, Defect::Missing { .. }))
            {
                verdict.defects.push(defect.describe(|count| unit.format_multiple(count)));
            }
        }
        Ok(verdict)
    }
}

/// Halving keeps the two factors of each long multiplication alike in size, which is fastest.
fn product_of(factors: &[i128]) -> BigInt {
    if factors.len() <= 32 {
        return factors.iter().fold(BigInt::one(), |product, &factor| product * factor);
    }
    let (low, high) = factors.split_at(factors.len() / 2);
    product_of(low) * product_of(high)
}
