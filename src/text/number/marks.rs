//! The rule for numbers such as `1.500` and `1,500`, in which the mark may be a decimal separator or a
//! thousands separator. The code calls these numbers doubtful.
//!
//! 1. The mark is a decimal separator if another number in the square shows that it is, as `0,25` does.
//! 2. Otherwise a comma is a thousands separator, unless semicolons separate the cells.
//! 3. Otherwise the mark is a decimal separator if every number has it. If not, the input is ambiguous.

use alloc::format;
use alloc::string::String;

use super::read::Written;
use super::{Fraction, Mark, Notation};

/// What a set of numbers shows about the use of commas and points. Each array is indexed by [`Mark`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// Whether some number uses the mark in a way that can only be a decimal separator.
    pub is_decimal: [bool; 2],
    /// Whether some number does not have the mark.
    pub is_lacking: [bool; 2],
    /// The digits of one doubtful number, without its sign.
    pub doubtful: [Option<u32>; 2],
    /// Whether semicolons separate the cells.
    pub has_semicolons: bool,
}

impl Marks {
    /// Records what one more number shows.
    pub fn note(&mut self, Written { value, is_doubtful }: Written) {
        // A fraction shows nothing about either mark.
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

    /// Returns an error message if a doubtful number is still ambiguous.
    pub fn check(&self) -> Result<(), String> {
        for mark in [Mark::Comma, Mark::Point] {
            let is_settled = self.is_decimal[mark as usize]
                || !self.is_lacking[mark as usize]
                || (mark == Mark::Comma && self.comma_groups_thousands());
            if !is_settled && let Some(digits) = self.doubtful[mark as usize] {
                let text = format!("{}{}{:03}", digits / 1000, mark.sign(), digits % 1000);
                return Err(format!(
                    "'{text}' is ambiguous: if the mark separates thousands, write {digits}, and otherwise write {text}0"
                ));
            }
        }
        Ok(())
    }

    /// Returns the value of a related number, such as the sum, by reading it as if it were one of the
    /// cells.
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

    /// If the comma in a number is a thousands separator here, returns the whole number that it stands
    /// for.
    pub fn as_thousands(&self, Written { value, is_doubtful }: Written) -> Option<Fraction> {
        let is_comma = is_doubtful && mark_of(value) == Some(Mark::Comma);
        (is_comma && self.comma_groups_thousands()).then(|| digits(value).into())
    }
}

/// Reads the comma of a number as a decimal separator after all. For example, 1500, which was written
/// `1,500`, becomes 1.5.
pub(crate) fn as_decimal(thousands: i128) -> Fraction {
    Fraction::new(thousands, 1000, Notation::Decimal { places: 3, mark: Mark::Comma })
}

fn mark_of(value: Fraction) -> Option<Mark> {
    if let Notation::Decimal { mark, .. } = value.notation { Some(mark) } else { None }
}

/// Returns the digits of a decimal that has three places, such as 1500 for `1.500`.
fn digits(value: Fraction) -> i128 {
    value.numerator * i128::from(1000 / value.denominator)
}
