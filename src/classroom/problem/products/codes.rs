//! A puzzle of products over a list, as a puzzle of sums.
//!
//! The code of a number is the sum of its exponents, each times a weight for that prime. Each weight
//! is so much larger than the one before that the exponents of n cells never carry into it. Two lines
//! therefore have equal products, apart from the sign, exactly when their codes have equal sums.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::vec::Vec;

use super::factors::Factors;
use crate::classroom::pool::Pool;
use crate::classroom::problem::task::{Solution, Task};
use crate::error::{Error, check_limit};
use crate::grid::{Grid, Puzzle};
use crate::search::Solver;
use crate::search::budget::Meter;
use crate::square::MagicSquare;
use crate::text::Fraction;

const MAX_LIST: usize = 1 << 16;

/// The solver takes a list whose values are at most this far apart.
const MAX_SPAN: i128 = 1 << 40;

pub(super) struct Codes {
    /// It has the codes as its pool, and the code of a stated product as its sum.
    pub solver: Solver,
    pub puzzle: Puzzle,
    /// Whether the signs need no search.
    pub are_all_positive: bool,
    code_of_size: BTreeMap<Fraction, i64>,
    size_of_code: BTreeMap<i64, Fraction>,
}

/// How one prime occurs in the list.
#[derive(Clone, Copy, Default)]
struct Spread {
    /// How many numbers have it.
    numbers: usize,
    /// Its smallest and largest exponents. They include 0, which may only widen the range.
    smallest: i64,
    largest: i64,
}

impl Codes {
    pub fn new(task: &Task, pool: &Pool, meter: &mut Meter) -> Result<Self, Error> {
        let n = task.order();
        check_limit(
            "the length of a list for products",
            pool.len_up_to(MAX_LIST) as u64,
            MAX_LIST as u64,
        )?;
        let mut list = Vec::new();
        for count in pool.counts().filter(|&count| count != 0) {
            let number = pool.number(count);
            list.push((number, Factors::of(number, meter)?));
        }
        let primes: BTreeSet<u64> = spreads(&list).into_keys().collect();
        let product =
            task.target.map(|product| Factors::of_product(product, &primes, meter)).transpose()?;
        drop_unusable(&mut list, n, product.as_ref(), meter)?;
        if list.len() < n * n {
            return Err(task.no_solution(format!(
                "the lines must share their prime factors, which only {} of the numbers allow",
                list.len(),
            )));
        }

        let spreads = spreads(&list);
        let mut weights = BTreeMap::new();
        let mut weight = 1;
        let mut span = 0;
        for (&prime, spread) in &spreads {
            weights.insert(prime, weight);
            let range = i128::from(spread.largest - spread.smallest);
            span += range * weight;
            weight *= n as i128 * range + 1;
            if span > MAX_SPAN {
                return Err(Error::invalid(format!(
                    "the list has too many prime factors for a puzzle of products: the exponents of its {} primes do not fit 40 bits; give the product, or a shorter list",
                    spreads.len(),
                )));
            }
        }
        let code = |factors: &Factors| -> i128 {
            factors.0.iter().map(|(prime, &exponent)| weights[prime] * i128::from(exponent)).sum()
        };

        let codes: Vec<i64> = list.iter().map(|(_, factors)| code(factors) as i64).collect();
        let mut solver = Solver::new().seed(task.seed).pool(codes.iter().copied());
        if let Some(product) = &product {
            // An exponent that n cells cannot reach would carry, and could match the wrong product.
            for (prime, &exponent) in &product.0 {
                let spread = spreads.get(prime).copied().unwrap_or_default();
                if !(n as i64 * spread.smallest..=n as i64 * spread.largest).contains(&exponent) {
                    return Err(task.no_solution(format!(
                        "the numbers cannot give each line the power of {prime} that the product has"
                    )));
                }
            }
            solver = solver.sum(code(product));
        }

        let sizes = || list.iter().map(|(number, _)| number.abs());
        let code_of_size: BTreeMap<_, _> = sizes().zip(codes.iter().copied()).collect();
        let mut puzzle = Puzzle::blank(n)?;
        for at in 0..n * n {
            let Some(clue) = task.number(at) else { continue };
            let Some(&code) = code_of_size.get(&clue.abs()) else {
                return Err(task.no_solution(format!(
                    "the other lines cannot match the prime factors of {clue}"
                )));
            };
            puzzle[(at / n, at % n)] = Some(code);
        }
        let mut all_numbers = list.iter().map(|(number, _)| number).chain(&task.target);
        Ok(Self {
            solver,
            puzzle,
            are_all_positive: all_numbers.all(|number| number.numerator > 0),
            size_of_code: codes.iter().copied().zip(sizes()).collect(),
            code_of_size,
        })
    }

    /// The codes of a solution over the same list.
    pub fn encode(&self, solution: &Solution) -> Result<MagicSquare<i64>, Error> {
        let codes = solution.numbers().map(|number| self.code_of_size[&number.abs()]);
        Grid::from_vec(solution.grid.order(), codes.collect())?.try_into()
    }

    /// The absolute values that a square of codes stands for.
    pub fn decode(&self, square: &MagicSquare<i64>) -> Vec<Fraction> {
        square.iter().map(|code| self.size_of_code[code]).collect()
    }
}

fn spreads(list: &[(Fraction, Factors)]) -> BTreeMap<u64, Spread> {
    let mut spreads = BTreeMap::<u64, Spread>::new();
    for (&prime, &exponent) in list.iter().flat_map(|(_, factors)| &factors.0) {
        let spread = spreads.entry(prime).or_default();
        spread.numbers += 1;
        spread.smallest = spread.smallest.min(exponent);
        spread.largest = spread.largest.max(exponent);
    }
    spreads
}

/// Removes numbers that are in no solution, which keeps the codes small.
///
/// A prime that is in no denominator cannot cancel. If one row has it then every row does, so at least n
/// numbers must have it. Its exponent in a cell is also at most that in the product.
fn drop_unusable(
    list: &mut Vec<(Fraction, Factors)>,
    order: usize,
    product: Option<&Factors>,
    meter: &mut Meter,
) -> Result<(), Error> {
    loop {
        let before = list.len();
        meter.set_up(16 * before)?;
        let spreads = spreads(list);
        let is_usable = |(prime, &exponent): (&u64, &i64)| {
            let spread = spreads[prime];
            let fits_product = product.is_none_or(|product| exponent <= product.exponent(*prime));
            spread.smallest < 0 || (spread.numbers >= order && fits_product)
        };
        list.retain(|(_, factors)| factors.0.iter().all(is_usable));
        if list.len() == before {
            return Ok(());
        }
    }
}
