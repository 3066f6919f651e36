//! A list of numbers, as a teacher writes it.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::str::FromStr;

use crate::error::Error;
use crate::search::Solver;
use crate::search::solver::pool::{MAX_POOL, Run, Runs};
use crate::text::Fraction;

/// The numbers to fill a square from, as in `2,3,5,10..20`, `primes:2..100` or `0.1..0.9`.
///
/// Commas or spaces part the items, and a range includes both its ends. Items may be decimals with a
/// point, or fractions. A range goes up in steps of 1, of the last decimal place of its ends, or of
/// 1 over their common denominator.
///
/// Ranges are written out only when a solver needs them, within its budget.
///
/// ```
/// use magic_square::{Puzzle, Solver, classroom::Pool};
///
/// let primes: Pool = "primes:2..120".parse()?;
/// let outcome = Solver::new().numbers(&primes).sum(177).solve(&Puzzle::blank(3)?)?;
/// assert_eq!(outcome.into_square().unwrap()[(1, 1)], 59);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    runs: Arc<Runs>,
    unit: Fraction,
}

impl Pool {
    /// What the numbers are whole multiples of, in their notation.
    pub fn unit(&self) -> Fraction {
        self.unit
    }

    /// The same numbers, counted in a unit that measures all of them.
    ///
    /// # Errors
    ///
    /// The pool's own unit is no multiple of this one, or a count would not fit `i64`.
    pub fn in_units(&self, unit: Fraction) -> Result<Self, Error> {
        unit.check_unit()?;
        let factor = self.unit.in_units(unit).ok_or_else(|| {
            Error::invalid(format!("the numbers of the pool are not all multiples of {unit}"))
        })?;
        let mut ranges = self.runs.ranges.clone();
        for run in &mut ranges {
            *run = scaled(run, factor)?;
        }
        Ok(Self { runs: Arc::new(Runs { listed: Vec::new(), ranges }), unit })
    }
}

impl Solver {
    /// As [`pool`](Self::pool), from a written list. The clues, the sum and the answer all count
    /// the pool's [unit](Pool::unit).
    pub fn numbers(mut self, pool: &Pool) -> Self {
        self.rules.pool = Some(Ok(Arc::clone(&pool.runs)));
        self
    }
}

impl FromStr for Pool {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (mut items, mut unit, mut len) = (Vec::new(), Fraction::ONE, 0_u64);
        for item in text.split(|c: char| c == ',' || c.is_whitespace()) {
            if item.is_empty() {
                continue;
            }
            let (run, step) = read_item(item)?;
            len =
                len.saturating_add(run.range.end().abs_diff(*run.range.start()).saturating_add(1));
            if len > MAX_POOL as u64 {
                return Err(Error::invalid(format!(
                    "a pool has at most {MAX_POOL} values, and a range is no longer than that"
                )));
            }
            unit = unit.common_unit(step)?;
            items.push((run, step));
        }
        let mut ranges = Vec::new();
        for (run, step) in items {
            ranges.push(scaled(&run, step.in_units(unit).ok_or_else(Fraction::too_fine)?)?);
        }
        Ok(Self { runs: Arc::new(Runs { listed: Vec::new(), ranges }), unit })
    }
}

/// The numbers of one item, and the step that they count.
fn read_item(item: &str) -> Result<(Run, Fraction), Error> {
    let prefix = item.get(..7).filter(|start| start.eq_ignore_ascii_case("primes:"));
    let range = &item[prefix.map_or(0, str::len)..];
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let shown = item.escape_debug();
    let (Ok(first), Ok(last)) = (first.parse::<Fraction>(), last.parse::<Fraction>()) else {
        return Err(Error::invalid(format!(
            "'{shown}' is neither a number nor a range such as 10..20 or primes:2..100"
        )));
    };
    let step = first.last_place()?.common_unit(last.last_place()?)?;
    let count = |end: Fraction| i64::try_from(end.in_units(step)?).ok();
    let (first, last) = count(first).zip(count(last)).ok_or_else(Fraction::too_fine)?;
    if last < first {
        return Err(Error::invalid(format!("the range '{shown}' runs backwards")));
    }
    if prefix.is_some() && step != Fraction::ONE {
        return Err(Error::invalid(format!("the primes in '{shown}' need whole ends")));
    }
    Ok((Run { range: first..=last, has_only_primes: prefix.is_some(), factor: 1 }, step))
}

/// The run with each number so many times as large.
fn scaled(run: &Run, times: i128) -> Result<Run, Error> {
    let factor = i64::try_from(times).ok().and_then(|times| run.factor.checked_mul(times));
    let fits = |factor: &i64| {
        run.range.start().checked_mul(*factor).and(run.range.end().checked_mul(*factor)).is_some()
    };
    Ok(Run { factor: factor.filter(fits).ok_or_else(Fraction::too_fine)?, ..run.clone() })
}
