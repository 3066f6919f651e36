//! Squares of order 4 with a chosen top row.
//!
//! Given the top row a b c d, the sums leave three cells free, here e, g and m:
//!
//! ```text
//! a                  b                  c                    d
//! e                  c + d − e          g                    a + b − g
//! b + c + d − e − m  a + b + c − g − m  e + m − c            g + m − b
//! m                  e + g + m − b − c  sum − e − g − m      b + c − m
//! ```
//!
//! The twelve lower cells form six pairs. Each pair has the same sum as two numbers of the top row.
//! There is one choice of e, g and m, possibly in fractions, that splits all six sums into equal halves.
//! A lower bound on the cells (the *floor*) only limits how far each pair may move away from its halves.
//! So the search can stay close to that choice, however large the numbers are.

use alloc::format;

use crate::error::{Error, check_limit};
use crate::grid::Grid;
use crate::square::MagicSquare;

/// The largest year, and the largest number in a top row.
const GREATEST: u32 = 9999;

/// How far the search moves a free cell away from half the sum of its pair. Fewer than a hundred of its
/// values can make two cells equal, so a longer range would not help.
const REACH: i64 = 64;

/// Builds the birthday square of a date. Its top row is the day, the month, and the two halves of the
/// year, such as 18 and 87 for 1887.
///
/// Dates follow the Gregorian calendar, even those from before it was adopted. See [`birthday_from`] for
/// the rest of the square.
///
/// # Errors
///
/// Returns [`Error::InvalidArgument`] if the year is outside 1 to 9999, or if the date does not exist.
///
/// # Examples
///
/// ```
/// let square = magic_square::classroom::birthday(1887, 12, 22)?;
/// assert_eq!(square.row(0).unwrap(), [22, 12, 18, 87]);
/// assert_eq!(square.sum(), 139);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[doc(alias("date", "ramanujan"))]
pub fn birthday(year: u32, month: u32, day: u32) -> Result<MagicSquare<i64>, Error> {
    if !(1..=GREATEST).contains(&year) {
        return Err(Error::invalid(format!("the year must be from 1 to {GREATEST}, not {year}")));
    }
    let exists = |month, day| (1..=days_in(year, month)).contains(&day);
    if exists(month, day) {
        return birthday_from([day, month, year / 100, year % 100]);
    }
    let cause = match days_in(year, month) {
        0 if exists(day, month) => {
            format!("the month comes before the day, as in {year:04}-{day:02}-{month:02}")
        }
        0 => "the month must be from 1 to 12".into(),
        days => format!("that month has {days} days"),
    };
    Err(Error::invalid(format!("there is no date {year:04}-{month:02}-{day:02}: {cause}")))
}

/// Returns the number of days in a month, or 0 if there is no such month.
fn days_in(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
    match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}

/// Builds a magic square of order 4 with these numbers as its top row. The numbers may repeat.
///
/// The ten lines, the four quadrants, the middle 2 × 2 block and the four corners all have the same sum.
/// The other twelve cells differ from each other and from the top row. They are positive where that is
/// possible, and otherwise the smallest of them is as large as it can be. The choice among such squares
/// may change between releases.
///
/// # Errors
///
/// Returns [`Error::LimitExceeded`] if a number is above 9,999.
///
/// # Examples
///
/// ```
/// let square = magic_square::classroom::birthday_from([3, 5, 20, 1])?;
/// assert_eq!(square.iter().min(), Some(&-1));
/// # Ok::<(), magic_square::Error>(())
/// ```
pub fn birthday_from(top_row: [u32; 4]) -> Result<MagicSquare<i64>, Error> {
    for number in top_row {
        check_limit("a number in the top row", number.into(), GREATEST.into())?;
    }
    // The sums never force two cells to be equal, so the loop ends at a floor a little below 0 at the
    // latest.
    let mut floor = 1;
    loop {
        if let Some(rows) = with_floor(top_row.map(i64::from), floor) {
            return Grid::from_rows(rows)?.try_into();
        }
        floor -= 1;
    }
}

/// Searches for a square whose twelve lower cells are at least `floor`, and differ from all other cells.
fn with_floor(top: [i64; 4], floor: i64) -> Option<[[i64; 4]; 4]> {
    let [a, b, c, d] = top;
    let fit = |cells: &[i64]| {
        let is_new = |at: usize| !top.contains(&cells[at]) && !cells[..at].contains(&cells[at]);
        cells.iter().all(|&cell| cell >= floor) && (0..cells.len()).all(is_new)
    };
    for m in halves(b + c, floor) {
        let p = b + c - m;
        for e in halves(c + d, floor) {
            let f = c + d - e;
            let i = b + c + d - e - m;
            let k = e + m - c;
            if !fit(&[m, p, e, f, i, k]) {
                continue;
            }
            for g in halves(a + b, floor) {
                let h = a + b - g;
                let j = a + b + c - g - m;
                let l = g + m - b;
                let n = e + g + m - b - c;
                let o = a + d - n;
                if fit(&[g, h, j, l, n, o, m, p, e, f, i, k]) {
                    return Some([top, [e, f, g, h], [i, j, k, l], [m, n, o, p]]);
                }
            }
        }
    }
    None
}

/// The values for one cell of a pair with this sum, from the middle outwards.
fn halves(sum: i64, floor: i64) -> impl Iterator<Item = i64> {
    let outwards = (0..=REACH).flat_map(move |away| [sum / 2 - away, sum / 2 + 1 + away]);
    outwards.filter(move |&cell| cell.min(sum - cell) >= floor)
}
