//! The clause that lists the numbers to use, as in "use the numbers 4 to 15 and 17 to 20".

use alloc::vec::Vec;

use super::cursor::{Cursor, numeral_len};
use crate::text::number::Fraction;
use crate::text::read::statement::Interval;

const VERBS: &str = "use|using|place|put|arrange|write|insert|enter|fill in|choose from|\
    把|将|用|使用|填入|填上";
const NOUNS: &str = "numbers|integers|digits|values|fractions|decimals|\
    数|数字|整数|自然数|分数|小数";
const PLACES: &str =
    "in|into|the|this|empty|blank|magic|cells|boxes|squares|spaces|blanks|gaps|grid|square|below";

/// Which numbers of a range are meant.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Filter {
    #[default]
    All,
    Odd,
    Even,
    Primes,
}

/// What the words around a list say about it.
#[derive(Default)]
struct Description {
    count: Option<usize>,
    filter: Filter,
}

/// One item of a list: a range, or a single number, for which `first` and `last` are equal.
struct Item {
    first: Fraction,
    last: Fraction,
    step: Option<Fraction>,
}

impl Cursor<'_> {
    /// Takes a clause that lists the numbers to use, and returns them as intervals.
    ///
    /// `is_after_with` is true if the previous word was "with". That can replace the verb, as in "fill
    /// the square with 1 to 9".
    pub fn list_clause(&mut self, is_after_with: bool) -> Option<Vec<Interval>> {
        let has_verb = self.take(VERBS);
        let mut description = Description::default();
        let has_noun = self.attempt(|cursor| cursor.describe(&mut description)).is_some();
        if has_noun {
            self.skip(PLACES);
            self.skip("to use|to place|to be used|used|available|are|is|:|=|(|,|from|为|是");
        } else {
            description = Description::default();
            self.skip("only|each of|all of|from|:");
        }
        let items = self.items()?;
        let is_range = items.len() == 1;
        if !(has_verb || has_noun || (is_after_with && is_range)) {
            return None;
        }
        let step = self.attempt(|cursor| {
            cursor.take(",");
            if cursor.take("in steps of|step|每次加") { cursor.number() } else { None }
        });
        // In Chinese, the description follows the list, as in 1到9这九个数 ("1 to 9, these nine numbers").
        if !self.rest.starts_with(|c: char| c.is_ascii()) {
            self.attempt(|cursor| cursor.describe(&mut description));
        }
        self.take("inclusive|( inclusive )");
        intervals(&items, step, &description, self.context.order)
    }

    /// Takes words such as "each of the nine odd numbers".
    fn describe(&mut self, description: &mut Description) -> Option<()> {
        self.skip("each of|all of|all|only|the|these|following|given|available|missing|remaining|这|下列|以下");
        if let Some(count) = self.count() {
            self.take("个");
            description.count = Some(count);
        }
        self.skip("whole|natural|counting|different|distinct|consecutive|连续|连续的|不同的");
        let filter = self.take_one("odd|even|prime|primes|奇|偶|质|素");
        description.filter = match filter {
            Some("odd" | "奇") => Filter::Odd,
            Some("even" | "偶") => Filter::Even,
            Some(_) => Filter::Primes,
            None => description.filter,
        };
        (filter == Some("primes") || self.take(NOUNS)).then_some(())
    }

    /// Takes at least one range, or at least two numbers.
    fn items(&mut self) -> Option<Vec<Item>> {
        // In `2,4,6` the commas separate numbers, but in `0,5; 1,5` and `1,000 to 1,008` they do not.
        let first = &self.rest[..numeral_len(self.rest, true)];
        let may_have_commas = first.matches(',').count() < 2;
        let mut items: Vec<Item> = Vec::new();
        loop {
            let item = self.attempt(|cursor| {
                if !items.is_empty() {
                    cursor.skip(",|;|and|&|和");
                }
                if cursor.take("...|…|……") {
                    cursor.skip(",|and");
                    return continued(&items, cursor.number_in_digits(may_have_commas)?);
                }
                cursor.item(may_have_commas)
            });
            match item {
                Some(item) => items.push(item),
                None => break,
            }
        }
        let first = items.first()?;
        let is_single_number = items.len() == 1 && first.first == first.last;
        if is_single_number { None } else { Some(items) }
    }

    /// Takes a number, or a range such as `3 to 11`.
    fn item(&mut self, may_have_commas: bool) -> Option<Item> {
        let before = self.rest;
        let first = self.number_in_digits(may_have_commas)?;
        // `3-11` and `3 - 11` are ranges, but `3 -11` is two numbers.
        let is_spaced = before[..before.len() - self.rest.len()].ends_with(' ');
        let is_negative_number = is_spaced && numeral_len(self.rest, false) > 0;
        let last = self.attempt(|cursor| {
            if is_negative_number || !cursor.take("to|through|thru|up to|-|--|..|...|…|~|〜|到|至")
            {
                return None;
            }
            cursor.number_in_digits(may_have_commas)
        });
        Some(Item { first, last: last.unwrap_or(first), step: None })
    }
}

/// Returns the range that the dots in `1, 3, 5, …, 17` stand for, up to and including `last`. The
/// numbers before the dots must ascend in equal steps.
fn continued(items: &[Item], last: Fraction) -> Option<Item> {
    let [.., before, latest] = items else { return None };
    let step = latest.last.minus(before.last)?;
    let has_equal_steps =
        items.windows(2).all(|pair| pair[1].first.minus(pair[0].first) == Some(step));
    let first = latest.last.plus(step)?;
    if has_equal_steps && step.numerator > 0 && first <= last {
        Some(Item { first, last, step: Some(step) })
    } else {
        None
    }
}

/// Converts the items to intervals. Returns `None` if they are unclear, or do not agree with their
/// description.
fn intervals(
    items: &[Item],
    step: Option<Fraction>,
    description: &Description,
    order: Option<usize>,
) -> Option<Vec<Interval>> {
    let mut intervals = Vec::new();
    let mut len: i128 = 0;
    let mut is_step_guessed = false;
    for item in items {
        let mut first = item.first.min(item.last);
        let last = item.first.max(item.last);
        let is_whole = first.denominator == 1 && last.denominator == 1;
        let stated_step = item.step.or(step);
        let mut step = match stated_step {
            Some(step) => step,
            None if is_whole => Fraction::ONE,
            // Guess the step from how the ends are written: `0.1 to 0.9` goes up in tenths.
            None => first.last_place().ok()?.common_unit(last.last_place().ok()?).ok()?,
        };
        is_step_guessed |= stated_step.is_none() && !is_whole && first != last;
        if step.numerator <= 0 || (description.filter != Filter::All && !is_whole) {
            return None;
        }
        // The range must be a whole number of steps long.
        last.minus(first)?.in_units(step)?;
        if matches!(description.filter, Filter::Odd | Filter::Even) && stated_step.is_none() {
            let is_wanted = (first.numerator % 2 != 0) == (description.filter == Filter::Odd);
            first = first.plus(i32::from(!is_wanted).into())?;
            step = 2.into();
        }
        if first > last {
            return None;
        }
        let unit = first.common_unit(last).ok()?.common_unit(step).ok()?;
        let steps = last.minus(first)?.in_units(unit)? / step.in_units(unit)?;
        len = len.checked_add(steps)?.checked_add(1)?;
        let has_only_primes =
            description.filter == Filter::Primes && first != last && stated_step.is_none();
        intervals.push(Interval { first, last, step, has_only_primes });
    }
    // `0.5 to 4.5` could go up in tenths or in halves, so a guessed step must give exactly n² numbers.
    let fills_square = order.is_none_or(|order| len == (order as i128).pow(2));
    let has_count = description.count.is_none_or(|count| len == count as i128);
    (has_count && (fills_square || !is_step_guessed)).then_some(intervals)
}
