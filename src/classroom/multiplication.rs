//! Choosing multiplication squares of small whole numbers for a worksheet.
//!
//! Every cell divides the product of its line. So a square comes from solving an empty grid with the
//! smallest divisors of the product as its list of numbers.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use num_integer::Roots;
use rand::RngExt;

use super::problem::Problem;
use crate::error::{Error, check_limit};
use crate::grid::{Grid, Puzzle};
use crate::search::budget::{Limited, Meter};
use crate::search::seed::Rng;

/// The default ranges for the product. Each starts at the smallest product that a square of distinct
/// positive whole numbers can have, as a test confirms.
const USUAL_AT_THREE: RangeInclusive<i128> = 216..=10_000;
const USUAL_AT_FOUR: RangeInclusive<i128> = 5040..=100_000;

/// A product of order 4 needs many small divisors, so multiples of this number are preferred in a range.
const RICH_FACTOR: i64 = 720;

/// The solver factors numbers up to this size.
const MAX_PRODUCT: u64 = 1_000_000_000_000;

/// The step limit for one search.
const STEPS_PER_SEARCH: u64 = 1 << 22;

pub(super) struct MultiplicationSquares {
    order: usize,
    /// The teacher's numbers, if there are any.
    pool: Option<Vec<i64>>,
    /// The allowed products, or `None` if the pool decides the product.
    products: Option<RangeInclusive<i64>>,
    /// The products of the range for which a search has failed.
    failed_products: BTreeSet<i64>,
}

impl MultiplicationSquares {
    /// The pool, if there is one, must be sorted.
    pub fn new(
        order: usize,
        pool: Option<Vec<i64>>,
        products: Option<RangeInclusive<i128>>,
    ) -> Result<Self, Error> {
        let usual = match order {
            3 => USUAL_AT_THREE,
            4 => USUAL_AT_FOUR,
            _ => {
                return Err(Error::invalid(format!(
                    "a worksheet of products has order 3 or 4, not {order}"
                )));
            }
        };
        if let Some(&smallest) = pool.iter().flatten().next()
            && smallest <= 0
        {
            return Err(Error::invalid(format!(
                "a worksheet of products has positive numbers, but the pool has {smallest}"
            )));
        }
        let products = match (&pool, products) {
            (Some(_), products) => products,
            (None, Some(products)) if products.contains(usual.start()) => {
                Some(*usual.start()..=*products.end())
            }
            (None, Some(products)) if (1..*usual.start()).contains(products.end()) => {
                return Err(Error::invalid(format!(
                    "with distinct positive whole numbers, the smallest product at order {order} is {}",
                    usual.start()
                )));
            }
            (None, products) => products.or(Some(usual)),
        };
        let products = products.map(|products| checked_products(order, products)).transpose()?;
        Ok(Self { order, pool, products, failed_products: BTreeSet::new() })
    }

    /// Returns a random square, or `None` if this draw found none.
    pub fn draw(&mut self, rng: &mut Rng, meter: &mut Meter) -> Result<Option<Grid<i64>>, Error> {
        let problem = Problem::from(Puzzle::blank(self.order)?).multiplicative().seed(rng.random());
        let product = self.products.clone().map(|products| self.draw_product(products, rng));
        if product.is_some_and(|product| self.failed_products.contains(&product)) {
            return Ok(None);
        }
        let has_choice =
            self.products.as_ref().is_some_and(|products| products.start() < products.end());
        let result = match (&self.pool, product) {
            (Some(pool), Some(product)) if !has_choice || pool.len() > self.order.pow(2) => {
                search(problem.product(product), pool, meter)?
            }
            (Some(pool), _) => search(problem, pool, meter)?,
            (None, product) => self.among_divisors(problem, product.unwrap_or(1), rng, meter)?,
        };
        match result {
            Limited::Finished(Some(square)) => {
                Ok(self.has_wanted_product(&square)?.then_some(square))
            }
            Limited::Finished(None) if !has_choice => Err(self.no_square()),
            _ => {
                if has_choice {
                    self.failed_products.extend(product);
                }
                Ok(None)
            }
        }
    }

    fn draw_product(&self, products: RangeInclusive<i64>, rng: &mut Rng) -> i64 {
        let (first, last) = products.into_inner();
        if self.order == 3 {
            // The product is the cube of the centre.
            return rng.random_range((first - 1).cbrt() + 1..=last.cbrt()).pow(3);
        }
        let multiples = (first - 1) / RICH_FACTOR + 1..=last / RICH_FACTOR;
        if multiples.is_empty() {
            return rng.random_range(first..=last);
        }
        // Prefer a product whose factors a pupil knows from the times tables.
        for _ in 0..64 {
            let multiple = rng.random_range(multiples.clone());
            if is_in_times_tables(multiple) {
                return multiple * RICH_FACTOR;
            }
        }
        rng.random_range(multiples) * RICH_FACTOR
    }

    /// Searches among the divisors up to a bound, which doubles until there is a square.
    fn among_divisors(
        &self,
        problem: Problem,
        product: i64,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<Limited<Option<Grid<i64>>>, Error> {
        meter.spend(product.isqrt() as u64)?;
        let divisors = divisors(product);
        // Order 3 has few squares for each product, so a higher bound adds variety.
        let doublings = if self.order == 3 { rng.random_range(2..=5) } else { 2 };
        let mut bound = product.nth_root(self.order as u32) << doublings;
        loop {
            let numbers = &divisors[..divisors.partition_point(|&divisor| divisor <= bound)];
            let result = search(problem.clone().product(product), numbers, meter)?;
            if matches!(result, Limited::Finished(Some(_))) || numbers.len() == divisors.len() {
                return Ok(result);
            }
            bound *= 2;
        }
    }

    fn has_wanted_product(&self, square: &Grid<i64>) -> Result<bool, Error> {
        let product = square[0].iter().fold(1_i64, |product, &cell| product.saturating_mul(cell));
        match &self.products {
            Some(products) => Ok(products.contains(&product)),
            None if product as u64 <= MAX_PRODUCT => Ok(true),
            None => Err(Error::invalid(
                "the numbers of the pool give a product above the limit of 10¹²",
            )),
        }
    }

    fn no_square(&self) -> Error {
        let numbers = if self.pool.is_some() {
            "the numbers of the pool"
        } else {
            "distinct positive whole numbers"
        };
        let product = self
            .products
            .as_ref()
            .map(|products| format!(" with the product {}", products.start()));
        Error::invalid(format!(
            "{numbers} cannot make a multiplication square of order {}{}",
            self.order,
            product.unwrap_or_default(),
        ))
    }
}

/// Converts a range of products to `i64`. Fails if it is above the limit, or clearly has no square.
fn checked_products(
    order: usize,
    products: RangeInclusive<i128>,
) -> Result<RangeInclusive<i64>, Error> {
    let (first, last) = products.into_inner();
    if first > last {
        return Err(Error::invalid("the range of products runs backwards"));
    }
    if first <= 0 {
        return Err(Error::invalid(format!(
            "a worksheet of products has positive numbers, so the product cannot be {first}"
        )));
    }
    check_limit("the product", u64::try_from(last).unwrap_or(u64::MAX), MAX_PRODUCT)?;
    if order == 3 && last.cbrt().pow(3) < first {
        let asked =
            if first == last { format!("{first}") } else { format!("from {first} to {last}") };
        return Err(Error::invalid(format!(
            "at order 3 the product is the cube of the centre, so it cannot be {asked}; try 216 or 1000"
        )));
    }
    Ok(first as i64..=last as i64)
}

fn search(
    problem: Problem,
    numbers: &[i64],
    meter: &mut Meter,
) -> Result<Limited<Option<Grid<i64>>>, Error> {
    if numbers.len() < problem.order().pow(2) {
        return Ok(Limited::Finished(None));
    }
    let problem = problem.numbers(numbers.iter().copied());
    meter.at_most(STEPS_PER_SEARCH, |meter| problem.find_whole(None, meter))
}

/// The positive divisors of a positive number, in ascending order.
fn divisors(number: i64) -> Vec<i64> {
    let mut divisors = Vec::new();
    for divisor in (1..=number.isqrt()).filter(|divisor| number % divisor == 0) {
        divisors.extend([divisor, number / divisor]);
    }
    divisors.sort_unstable();
    divisors.dedup();
    divisors
}

/// Whether a positive number has no prime factor above 7.
fn is_in_times_tables(mut number: i64) -> bool {
    for prime in [2, 3, 5, 7] {
        while number % prime == 0 {
            number /= prime;
        }
    }
    number == 1
}
