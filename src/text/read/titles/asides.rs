//! Asides: the parts of a title that have numbers but state no rule. They are labels, sizes and dates.

use super::cursor::Cursor;

/// The words that a label starts with, as in `Puzzle 3`.
const LABELS: &str = "puzzle|square|grid|exercise|ex|question|q|problem|task|example|no|nr|figure|fig|table|page|p|\
    part|section|chapter|lesson|unit|level|week|day|class|grade|year|sheet|worksheet|homework|activity|challenge|\
    round|case|test|test case|solution|answer|matrix|layer|id|seed|version|aufgabe|exercice|ejercicio|\
    例|例题|练习|习题|题|题目|图|作业";

const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december|\
    jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec";

impl Cursor<'_> {
    /// Takes a label, a size or a date.
    pub fn aside(&mut self) -> bool {
        self.attempt(Self::date).or_else(|| self.attempt(Self::size)).is_some() || self.label()
    }

    /// Takes a label with a word, such as `Puzzle 3 of 5`, `Exercise 2(b)` or `第2题`, or one such as `(a)`.
    pub fn label(&mut self) -> bool {
        self.attempt(Self::english_label)
            .or_else(|| self.attempt(Self::chinese_label))
            .or_else(|| self.attempt(Self::letter_label))
            .is_some()
    }

    /// Takes the number of an item in a list, such as `2.` or `(2)`. It can only start a line.
    pub fn item_number(&mut self) -> bool {
        let item = |cursor: &mut Self| {
            cursor.take("(");
            let is_short = cursor.digits()?.len() <= 3;
            let rest = cursor.rest;
            // `2.5` and `2..9` are not item numbers, and neither is the start of `2, 4, 6`.
            let is_decimal = rest
                .strip_prefix('.')
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit() || c == '.'));
            let is_list = rest
                .strip_prefix(',')
                .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic));
            (is_short && !is_decimal && !is_list && cursor.take(".|)|:|,")).then_some(())
        };
        self.attempt(item).is_some() || self.take("①|②|③|④|⑤|⑥|⑦|⑧|⑨|⑩")
    }

    /// Takes one of the [`LABELS`] and its number or letter, as in `Puzzle 3`, `Exercise 2.1b` or
    /// `Page 3 of 5`.
    fn english_label(&mut self) -> Option<()> {
        self.take_one(LABELS)?;
        self.skip(".|no|number|:");
        // The label may be a single letter, as in `Puzzle B`. Punctuation or the end of the sentence
        // must follow, because `a` is more often an article.
        let is_single_letter = |text: &str| {
            let Some(after) = text.strip_prefix(|c: char| c.is_ascii_lowercase()) else {
                return false;
            };
            after.trim_start().chars().next().is_none_or(|next| ":.()-".contains(next))
        };
        if is_single_letter(self.rest) {
            self.advance(1);
            return Some(());
        }
        let mut after = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if after.len() == self.rest.len() {
            return None;
        }
        if let Some(part) = after.strip_prefix('.')
            && part.starts_with(|c: char| c.is_ascii_digit())
        {
            after = part.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        // `Square 3x3` has a size, and `Square 3 to 11` has a range.
        let mut ahead = Cursor::new(after, self.context);
        if ahead.take("x|×|*|by|to|~|..") && ahead.digits().is_some() {
            return None;
        }
        let letters = after.bytes().take_while(u8::is_ascii_lowercase).count();
        self.rest = after;
        self.advance(if letters == 1 { 1 } else { 0 });
        self.attempt(|cursor| if cursor.take("of|/") { cursor.digits() } else { None });
        Some(())
    }

    /// Takes a label such as `第2题` (question 2) or `三年级` (grade 3).
    fn chinese_label(&mut self) -> Option<()> {
        let is_ordinal = self.take("第");
        self.count()?;
        let nouns = if is_ordinal {
            "题|小题|页|课|讲|章|节|关|周|单元|组"
        } else {
            "年级|班"
        };
        self.take(nouns).then_some(())
    }

    /// Takes a label such as `(a)`, `b)` or `(iii)`.
    fn letter_label(&mut self) -> Option<()> {
        self.take("(");
        if !self.take("ii|iii|iv|vi") {
            self.rest = self.rest.strip_prefix(|c: char| c.is_ascii_lowercase())?;
        }
        self.take(")").then_some(())
    }

    /// Takes a size such as `3x3`, `order 3` or `三阶`, but only if it matches the order of the square.
    fn size(&mut self) -> Option<()> {
        let order = self.context.order;
        if self.take("九宫格|九宫图|九宫") {
            return order.is_none_or(|n| n == 3).then_some(());
        }
        if let Some(kind) = self.take_one("odd order|odd-order|even order|even-order|doubly even|doubly-even|singly even|singly-even") {
            return order.is_none_or(|n| (n % 2 == 1) == kind.starts_with("odd")).then_some(());
        }
        let is_named =
            self.take("order|size|n|dimension|rows|columns|size of the grid|size of the square");
        if is_named {
            self.skip("=|:|-|is");
        }
        if !self.count_of(|n| n) {
            return None;
        }
        let is_squared = self.attempt(|cursor| {
            cursor.take("rows");
            (cursor.take("x|×|*|by|- by -|乘") && cursor.count_of(|n| n))
                .then(|| cursor.take("columns"))
        });
        (is_squared.is_some() || is_named || self.take("阶")).then_some(())
    }

    /// Takes `2026-03-14`, `14/3/2026`, `14 March 2026`, `March 14, 2026` or `2026年3月14日`.
    fn date(&mut self) -> Option<()> {
        if self.take(MONTHS) {
            // Without a year, `may 30` need not be a date.
            self.attempt(|cursor| (cursor.day()? && cursor.take(",")).then_some(()));
            return self.year();
        }
        let first = self.digits()?;
        if first.len() <= 2 {
            self.take("st|nd|rd|th");
            if self.take(MONTHS) {
                self.take(",");
                self.attempt(Self::year);
                return Some(());
            }
        }
        let separator = self.take_one("-|/|.|年|月")?;
        self.digits().filter(|second| second.len() <= 2)?;
        if separator == "月" {
            return self.take("日").then_some(());
        }
        self.take_one(if separator == "年" { "月" } else { separator })?;
        let third = self.digits()?;
        self.take("日");
        matches!((first.len(), third.len()), (4, ..=2) | (..=2, 4)).then_some(())
    }

    /// Takes a number such as `14` or `14th`, and returns whether it has at most two digits.
    fn day(&mut self) -> Option<bool> {
        let is_short = self.digits()?.len() <= 2;
        self.take("st|nd|rd|th");
        Some(is_short)
    }

    fn year(&mut self) -> Option<()> {
        (self.digits()?.len() == 4).then_some(())
    }
}
