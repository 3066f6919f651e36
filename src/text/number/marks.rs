//! The one rule for `1.500` and `1,500`, whose mark may be a decimal one or may group thousands.
//!
//! 1. If another number of the square shows that this mark is a decimal one, as `0,25` does, it is.
//! 2. Otherwise a comma groups thousands, unless semicolons part the cells.
//! 3. Otherwise the mark is a decimal one if every number has it. If not, there are two readings.

use alloc::format;
use alloc::string::String;

use super::read::Written;
use super::{Fraction, Mark, Notation};

/// What some numbers show. Each pair has an entry for each [`Mark`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub is_decimal: [bool; 2],
    pub is_lacking: [bool; 2],
    /// The digits of one doubtful number, without its sign.
    pub doubtful: [Option<u32>; 2],
    pub has_semicolons: bool,
}

impl Marks {
    pub fn note(&mut self, Written { value, is_doubtful }: Written) {
        // A fraction says nothing of either mark.
        if value.notation >= Notation::Improper {
            return;
        }
        for mark in [Mark::Comma, Mark::Point] {
            if mark_of(value) != Some(mark) {
                self.is_lacking[mark as usize] = true;
            } else if is_doubtful {
                self.doubtful[mark as usize].get_or_insert(digits(value).unsigned_abs() as u32);
            } else {
                self.is_decimal[mark as usize] = true;
            }
        }
    }

    pub fn add(&mut self, other: &Self) {
        for mark in 0..2 {
            self.is_decimal[mark] |= other.is_decimal[mark];
            self.is_lacking[mark] |= other.is_lacking[mark];
            self.doubtful[mark] = self.doubtful[mark].or(other.doubtful[mark]);
        }
        self.has_semicolons |= other.has_semicolons;
    }

    pub fn comma_groups_thousands(&self) -> bool {
        !self.is_decimal[Mark::Comma as usize] && !self.has_semicolons
    }

    /// Fails if a doubtful number is left with two readings.
    pub fn check(&self) -> Result<(), String> {
        for mark in [Mark::Comma, Mark::Point] {
            let is_settled = self.is_decimal[mark as usize]
                || !self.is_lacking[mark as usize]
                || (mark == Mark::Comma && self.comma_groups_thousands());
            if let Some(digits) = self.doubtful[mark as usize].filter(|_| !is_settled) {
                let text = format!("{}{}{:03}", digits / 1000, mark.sign(), digits % 1000);
                return Err(format!(
                    "'{text}' is ambiguous: if the mark separates thousands, write {digits}, and otherwise write {text}0"
                ));
            }
        }
        Ok(())
    }

    /// A number that goes with these, such as their sum, read as if it were one of them.
    pub fn value_of(mut self, written: Written) -> Result<Fraction, String> {
        if let Some(digits) = self.doubtful[Mark::Comma as usize]
            && self.comma_groups_thousands()
            && written.value.has_decimal_comma()
            && !written.is_doubtful
        {
            let text = format!("{},{:03}", digits / 1000, digits % 1000);
            return Err(format!(
                "beside {}, '{text}' is ambiguous: if the comma separates thousands, write {digits}, and otherwise write {text}0",
                written.value,
            ));
        }
        self.doubtful = [None; 2];
        self.note(written);
        self.check()?;
        Ok(self.as_thousands(written).unwrap_or(written.value))
    }

    /// The value of a number if its comma groups thousands here.
    pub fn as_thousands(&self, Written { value, is_doubtful }: Written) -> Option<Fraction> {
        let is_comma = is_doubtful && mark_of(value) == Some(Mark::Comma);
        (is_comma && self.comma_groups_thousands()).then(|| digits(value).into())
    }
}

/// The decimal that a comma would make of some thousands.
pub(crate) fn as_decimal(thousands: i128) -> Fraction {
    Fraction::new(thousands, 1000, Notation::Decimal { places: 3, mark: Mark::Comma })
}

fn mark_of(value: Fraction) -> Option<Mark> {
    if let Notation::Decimal { mark, .. } = value.notation { Some(mark) } else { None }
}

/// A decimal of three places without its mark.
fn digits(value: Fraction) -> i128 {
    value.numerator * i128::from(1000 / value.denominator)
}
