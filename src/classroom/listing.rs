//! Writing a list of numbers the way a teacher does.

use alloc::string::String;
use alloc::vec::Vec;

use super::wording::Phrase;
use crate::text::Fraction;
use crate::wording::Language;

/// Consecutive numbers are written as a range only if there are at least this many.
const SHORTEST_RANGE: usize = 4;

/// A list this short is written out in full, unless it is one unbroken run.
const SHORT_LIST: usize = 9;

/// Lists counts of a unit in ascending order, with runs shortened: `4 to 15 and 17 to 20`. After `most`
/// items, the rest is left out.
pub(super) fn list_numbers(
    counts: &[i64],
    unit: Fraction,
    most: usize,
    language: Language,
    number: &dyn Fn(i64) -> String,
) -> String {
    let mut counts = counts.to_vec();
    counts.sort_unstable();
    let runs = || counts.chunk_by(|&a, &b| a.checked_add(1) == Some(b));
    let may_shorten = counts.len() > SHORT_LIST || runs().count() == 1;
    let mut items = Vec::new();
    let mut has_range = false;
    let mut is_cut = false;
    for run in runs() {
        if items.len() >= most {
            is_cut = true;
            break;
        }
        if may_shorten && run.len() >= SHORTEST_RANGE {
            has_range = true;
            items.push(
                language.say(Phrase::Range {
                    first: &number(run[0]),
                    last: &number(run[run.len() - 1]),
                }),
            );
        } else {
            items.extend(run.iter().map(|&count| number(count)));
        }
    }
    let list = language.say(Phrase::Numbers {
        items: &items,
        has_decimal_commas: unit.has_decimal_comma(),
        is_cut,
    });
    if has_range && unit != Fraction::ONE {
        return language.say(Phrase::InSteps { numbers: &list, step: &number(1) });
    }
    list
}
