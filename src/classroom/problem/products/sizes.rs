//! The absolute values that the products force, when the numbers are arbitrary.
//!
//! For each prime, its exponents in the cells form a puzzle of sums over the integers. A cell such as
//! `2x` has the exponent of `x` plus that of 2, so it shares an unknown with the other multiples of `x`.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

use super::factors::{Factors, TOO_LARGE};
use crate::classroom::problem::letters::names_in;
use crate::classroom::problem::task::Task;
use crate::error::Error;
use crate::search::budget::Meter;
use crate::search::solver::lattice::{Lattice, Terms};
use crate::search::solver::rules::Rules;
use crate::text::Fraction;
use crate::text::number::Notation;

/// A cell as a known number, times an unknown if it has one.
struct Cell {
    factors: Factors,
    unknown: Option<usize>,
}

/// The absolute value of each cell, or `None` where it is free. Fails if the products contradict
/// each other.
pub(super) fn forced(task: &Task, meter: &mut Meter) -> Result<Vec<Option<Fraction>>, Error> {
    let (cells, unknowns) = cells(task, meter)?;
    let mut primes: BTreeSet<u64> =
        cells.iter().flat_map(|cell| cell.factors.0.keys().copied()).collect();
    let product =
        task.target.map(|product| Factors::of_product(product, &primes, meter)).transpose()?;
    primes.extend(product.iter().flat_map(|product| product.0.keys()));
    // With no primes at all, one is still needed to see which cells are free.
    primes.insert(2);

    let mut sizes = alloc::vec![Some(Fraction::ONE); cells.len()];
    for prime in primes {
        let mut lattice = Lattice::new(unknowns + 1);
        if let Some(product) = &product {
            lattice.impose(&[(unknowns, 1)], product.exponent(prime).into(), meter)?;
        }
        let exponent = |at: usize, terms: &mut Terms| {
            terms.extend(cells[at].unknown.map(|unknown| (unknown, 1)));
            cells[at].factors.exponent(prime).into()
        };
        if lattice
            .impose_groups(task.order(), &Rules::default(), &|_| true, &exponent, meter)?
            .is_some()
        {
            return Err(
                task.no_solution(format!("the lines cannot all have the same power of {prime}"))
            );
        }
        if !lattice.denominator.is_one() {
            return Err(task.no_solution(format!("a cell would need a root of {prime}")));
        }
        let values = lattice.into_forced();
        for (at, cell) in cells.iter().enumerate() {
            let of_unknown =
                cell.unknown.map_or(Some(BigInt::ZERO), |unknown| values[unknown].clone());
            let (Some(size), Some(of_unknown)) = (sizes[at], of_unknown) else {
                sizes[at] = None;
                continue;
            };
            let exponent = of_unknown + cell.factors.exponent(prime);
            sizes[at] = power(prime, &exponent).and_then(|power| size.times(power));
            if sizes[at].is_none() {
                let (row, column) = (at / task.order() + 1, at % task.order() + 1);
                return Err(Error::invalid(format!(
                    "the products force a number with the factor {prime}^{exponent} in row {row}, column {column}, which does not fit 64 bits"
                )));
            }
        }
    }
    Ok(sizes)
}

/// The cells, and the number of unknowns in them: the letters, and then the other open cells.
fn cells(task: &Task, meter: &mut Meter) -> Result<(Vec<Cell>, usize), Error> {
    let letters = names_in(task.ties);
    let mut unknowns = letters.len();
    let mut ties = task.ties.iter().peekable();
    let mut cells = Vec::new();
    for at in 0..task.cell_count() {
        let tie = ties.next_if(|(place, _)| *place == at);
        let multiple = match tie {
            Some((_, cell)) if cell.terms.len() == 1 => cell.only_letter(),
            _ => None,
        };
        cells.push(match (task.number(at), multiple) {
            (Some(clue), _) if !Factors::can_factor(clue) => {
                return Err(task.bad_clue(at, TOO_LARGE));
            }
            (Some(clue), _) => Cell { factors: Factors::of(clue, meter)?, unknown: None },
            (None, Some((name, factor))) => Cell {
                factors: Factors::of(factor, meter)?,
                unknown: letters.binary_search(&name).ok(),
            },
            (None, None) => {
                unknowns += 1;
                Cell { factors: Factors::default(), unknown: Some(unknowns - 1) }
            }
        });
    }
    Ok((cells, unknowns))
}

/// Returns `None` if the power does not fit.
fn power(prime: u64, exponent: &BigInt) -> Option<Fraction> {
    let size = i64::try_from(prime).ok()?.checked_pow(exponent.magnitude().to_u32()?)?;
    Some(if exponent.is_negative() { Fraction::new(1, size, Notation::Whole) } else { size.into() })
}
