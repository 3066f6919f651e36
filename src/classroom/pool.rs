//! A list of numbers, as a teacher writes it.

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::str::FromStr;

use crate::error::Error;
use crate::search::Solver;
use crate::search::budget::Meter;
use crate::search::solver::pool::{MAX_POOL, Run, Runs};
use crate::support::memory;
use crate::text::Fraction;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::statement::Interval;

/// The numbers to fill a square from, as in `2,3,5,10..20`, `primes:2..100` or `0.1..0.9`.
///
/// Commas or spaces separate the items, and a range includes both its ends. Items may be decimals with a
/// point, or fractions. The step of a range depends on how its ends are written. It is 1 for whole
/// numbers, the last decimal place for decimals (0.1 for `0.1..0.9`), and 1 over the common denominator
/// for fractions.
///
/// A range is expanded into its numbers only when a solver needs them, and that work counts against the
/// solver's budget.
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
    /// Returns the pool's [unit](super#units). Every number in the pool is a whole multiple of it, and
    /// it has the same notation as the numbers.
    pub fn unit(&self) -> Fraction {
        self.unit
    }

    /// Returns the same numbers, stored as counts of another unit.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if `unit` is not positive, if the pool's own unit is not a
    /// multiple of it, or if a count would not fit `i64`.
    pub fn in_units(&self, unit: Fraction) -> Result<Self, Error> {
        unit.check_unit()?;
        let factor = self.unit.in_units(unit).ok_or_else(|| {
            Error::invalid(format!("the numbers of the pool are not all multiples of {unit}"))
        })?;
        if factor == 1 {
            return Ok(Self { runs: Arc::clone(&self.runs), unit });
        }
        let scaled = |count: i64| {
            let scaled = i64::try_from(factor).ok().and_then(|factor| count.checked_mul(factor));
            scaled.ok_or_else(|| self.number(count).too_large())
        };
        let mut runs =
            Runs { listed: memory::copied(&self.runs.listed)?, ranges: self.runs.ranges.clone() };
        for count in &mut runs.listed {
            *count = scaled(*count)?;
        }
        for run in &mut runs.ranges {
            scaled(run.value(*run.range.start()))?;
            scaled(run.value(*run.range.end()))?;
            run.factor = scaled(run.factor)?;
            run.offset = scaled(run.offset)?;
        }
        Ok(Self { runs: Arc::new(runs), unit })
    }

    pub(super) fn from_numbers(numbers: &mut dyn Iterator<Item = Fraction>) -> Result<Self, Error> {
        let mut cells = Cells::with_capacity(0)?;
        for number in numbers {
            check_length(cells.len() as u128 + 1)?;
            cells.push_number(number)?;
        }
        let mut listed = memory::with_capacity(cells.len() as u64)?;
        for count in cells.iter().filter_map(Cell::count) {
            listed.push(i64::try_from(count).map_err(|_| cells.times(count).too_large())?);
        }
        listed.sort_unstable();
        Ok(Self { runs: Arc::new(Runs { listed, ranges: Vec::new() }), unit: cells.unit() })
    }

    pub(super) fn from_intervals(intervals: &[Interval]) -> Result<Self, Error> {
        let mut unit = Fraction::ONE;
        for interval in intervals {
            unit = unit.common_unit(interval.first)?.common_unit(interval.step)?;
        }
        let mut runs = Runs::default();
        let mut len = 0;
        for interval in intervals {
            let first = count_of(interval.first, unit)?;
            let last = count_of(interval.last, unit)?;
            let step = count_of(interval.step, unit)?;
            let steps = last.abs_diff(first) / step.unsigned_abs();
            len += u128::from(steps) + 1;
            check_length(len)?;
            if interval.has_only_primes {
                let range = first / step..=last / step;
                runs.ranges.push(Run { range, has_only_primes: true, factor: step, offset: 0 });
            } else if steps == 0 {
                runs.listed.push(first);
            } else {
                let range = 0..=steps as i64;
                runs.ranges.push(Run {
                    range,
                    has_only_primes: false,
                    factor: step,
                    offset: first,
                });
            }
        }
        runs.listed.sort_unstable();
        Ok(Self { runs: Arc::new(runs), unit })
    }

    /// The numbers from `first` to `last`, in steps of 1.
    pub(super) fn consecutive(first: Fraction, last: Fraction) -> Result<Self, Error> {
        Self::from_intervals(&[Interval {
            first,
            last,
            step: Fraction::ONE,
            has_only_primes: false,
        }])
    }

    /// Adds more numbers, given as counts of the pool's unit.
    pub(super) fn extended(&self, counts: impl Iterator<Item = i64>) -> Result<Self, Error> {
        let listed = Runs::listing(self.runs.listed.iter().copied().chain(counts))?.listed;
        Ok(Self {
            runs: Arc::new(Runs { listed, ranges: self.runs.ranges.clone() }),
            unit: self.unit,
        })
    }

    /// The numbers as counts of the unit, in no particular order.
    pub(super) fn counts(&self) -> impl Iterator<Item = i64> {
        self.runs.iter()
    }

    /// The numbers as counts of the unit, sorted.
    pub(super) fn sorted_counts(&self, meter: &mut Meter) -> Result<Vec<i64>, Error> {
        self.runs.values(meter)
    }

    /// The length of the list, or `most + 1` if it is longer than `most`.
    pub(super) fn len_up_to(&self, most: usize) -> usize {
        self.counts().take(most + 1).count()
    }

    /// Whether the list is exactly 1 to `len`.
    pub(super) fn is_normal(&self, len: usize) -> bool {
        self.len_up_to(len) == len && (1..=len).all(|number| self.copies(number.into()) == 1)
    }

    /// How many times a number is listed.
    pub(super) fn copies(&self, number: Fraction) -> usize {
        count_of(number, self.unit).map_or(0, |count| self.runs.copies(count))
    }

    pub(super) fn number(&self, count: i64) -> Fraction {
        self.unit.multiple(count.into()).unwrap_or(self.unit)
    }
}

/// Returns `number / unit`. The number must be a multiple of the unit. Fails if the result does not fit
/// `i64`.
pub(super) fn count_of(number: Fraction, unit: Fraction) -> Result<i64, Error> {
    let count = number.in_units(unit).and_then(|count| i64::try_from(count).ok());
    count.ok_or_else(|| number.too_large())
}

fn check_length(len: u128) -> Result<(), Error> {
    if len > MAX_POOL as u128 {
        return Err(Error::invalid(format!(
            "a pool can have at most {MAX_POOL} values, and no range can be longer than that"
        )));
    }
    Ok(())
}

impl Solver {
    /// Like [`pool`](Self::pool), but takes a parsed [`Pool`]. The clues, the sum and the answer are
    /// then all counts of the pool's [unit](Pool::unit).
    pub fn numbers(mut self, pool: &Pool) -> Self {
        self.rules.pool = Some(Ok(Arc::clone(&pool.runs)));
        self
    }
}

impl FromStr for Pool {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let items =
            text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty());
        Self::from_intervals(&items.map(read_item).collect::<Result<Vec<_>, _>>()?)
    }
}

fn read_item(item: &str) -> Result<Interval, Error> {
    const PRIMES: &str = "primes:";
    let has_only_primes =
        item.get(..PRIMES.len()).is_some_and(|start| start.eq_ignore_ascii_case(PRIMES));
    let range = if has_only_primes { &item[PRIMES.len()..] } else { item };
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let shown = item.escape_debug();
    let (Ok(first), Ok(last)) = (first.parse::<Fraction>(), last.parse::<Fraction>()) else {
        return Err(Error::invalid(format!(
            "'{shown}' is neither a number nor a range such as 10..20 or primes:2..100"
        )));
    };
    let step = first.last_place()?.common_unit(last.last_place()?)?;
    if last < first {
        return Err(Error::invalid(format!("the range '{shown}' runs backwards")));
    }
    if has_only_primes && step != Fraction::ONE {
        return Err(Error::invalid(format!(
            "the range of primes '{shown}' must start and end at whole numbers"
        )));
    }
    Ok(Interval { first, last, step, has_only_primes })
}
