//! The result of checking letters or products.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};

use crate::grid::Line;
use crate::verify::values::LISTED;

/// What a check of [letters](super::Algebra::verify) or of
/// [products](crate::Verifier::verify_product) found.
///
/// `Display` gives one defect on each line, or says that the square is magic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Verdict {
    /// As in `sums to`.
    verb: &'static str,
    expected: String,
    pub(super) defects: Vec<String>,
}

impl Verdict {
    /// Holds the totals of [`Line::all`] to a stated one, or else to the commonest.
    pub(super) fn new<T: Eq>(
        verb: &'static str,
        totals: &[T],
        stated: Option<&T>,
        write: impl Fn(&T) -> String,
    ) -> Self {
        let all_agree = totals.iter().all(|total| *total == totals[0]);
        // One wrong cell spoils four lines at most, so the right total is among the first few.
        let agreeing = |total: &&T| totals.iter().filter(|other| other == total).count();
        let commonest = || totals.iter().take(LISTED).rev().max_by_key(agreeing);
        let wanted = stated.or_else(commonest).unwrap_or(&totals[0]);
        let expected = write(wanted);
        let mut defects = Vec::new();
        if all_agree && totals[0] != *wanted {
            defects.push(format!("every line {verb} {}, expected {expected}", write(&totals[0])));
        } else {
            let lines = Line::all(totals.len() / 2 - 1).zip(totals);
            for (line, total) in lines.filter(|(_, total)| *total != wanted).take(LISTED) {
                defects.push(format!("{line} {verb} {}, expected {expected}", write(total)));
            }
        }
        Self { verb, expected, defects }
    }

    /// Whether the square has no defect.
    pub fn passed(&self) -> bool {
        self.defects.is_empty()
    }

    /// The sum or the product that each line was held to, exactly, in text.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// The defects in words that count from 1. The wrong lines, and each kind of wrong value, are cut
    /// off after their first 32.
    pub fn defects(&self) -> &[String] {
        &self.defects
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.passed() {
            write!(f, "magic: every line {} {}", self.verb, self.expected)
        } else {
            f.write_str(&self.defects.join("\n"))
        }
    }
}
