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

/// One item of a list. A single number has equal ends.
struct Item {
    first: Fraction,
    last: Fraction,
    step: Option<Fraction>,
}

impl Cursor<'_> {
    /// `is_after_with` says that "with" came just before, which can stand for the verb.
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
            cursor.take("in steps of|step|每次加").then(|| cursor.number())?
        });
        // Chinese describes the list after it: 1到9这九个数.
        if !self.rest.starts_with(|c: char| c.is_ascii()) {
            self.attempt(|cursor| cursor.describe(&mut description));
        }
        self.take("inclusive|( inclusive )");
        intervals(&items, step, &description, self.context.order)
    }

    /// Takes words such as "each of the nine odd numbers".
    fn describe(&mut self, description: &mut Description) -> Option<()> {
        self.skip("each of|all of|all|only|the|these|following|given|available|missing|remaining|这|下列|以下");
        description.count = self
            .attempt(|cursor| {
                let count = cursor.count()?;
                cursor.take("个");
                Some(count)
            })
            .or(description.count);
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
        (items.len() > 1 || items.first()?.first != items[0].last).then_some(items)
    }

    fn item(&mut self, may_have_commas: bool) -> Option<Item> {
        let before = self.rest;
        let first = self.number_in_digits(may_have_commas)?;
        // `3-11` and `3 - 11` are ranges, but `3 -11` is two numbers.
        let is_spaced = before[..before.len() - self.rest.len()].ends_with(' ');
        let is_negative_number = is_spaced && numeral_len(self.rest, false) > 0;
        let last = self.attempt(|cursor| {
            (!is_negative_number && cursor.take("to|through|thru|up to|-|--|..|...|…|~|〜|到|至"))
                .then(|| cursor.number_in_digits(may_have_commas))?
        });
        Some(Item { first, last: last.unwrap_or(first), step: None })
    }
}

/// The rest of `1, 3, 5, …, 17`, if the numbers before the dots are evenly spaced.
fn continued(items: &[Item], last: Fraction) -> Option<Item> {
    let [.., before, latest] = items else { return None };
    let step = latest.last.minus(before.last)?;
    let are_even = items.windows(2).all(|pair| pair[1].first.minus(pair[0].first) == Some(step));
    let first = latest.last.plus(step)?;
    (are_even && step.numerator > 0 && first <= last).then_some(Item {
        first,
        last,
        step: Some(step),
    })
}

/// The items as intervals, if they are clear and agree with their description.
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
            None => first.last_place().ok()?.common_unit(last.last_place().ok()?).ok()?,
        };
        is_step_guessed |= stated_step.is_none() && !is_whole && first != last;
        if step.numerator <= 0 || (description.filter != Filter::All && !is_whole) {
            return None;
        }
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
        len = len
            .checked_add(last.minus(first)?.in_units(unit)? / step.in_units(unit)?)?
            .checked_add(1)?;
        let has_only_primes =
            description.filter == Filter::Primes && first != last && stated_step.is_none();
        intervals.push(Interval { first, last, step, has_only_primes });
    }
    // `0.5 to 4.5` could go up in tenths or in halves, so a guess has to fill the square exactly.
    let fills_square = order.is_none_or(|order| len == (order as i128).pow(2));
    let has_count = description.count.is_none_or(|count| len == count as i128);
    (has_count && (fills_square || !is_step_guessed)).then_some(intervals)
}
