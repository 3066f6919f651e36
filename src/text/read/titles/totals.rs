//! The clauses that state the sum or the product of a line.
//!
//! Such a clause either names the lines, as in "each row adds up to 30", or has a *key*: a phrase that
//! can only mean the total of a line, such as "magic constant" in "magic constant 30".

use super::cursor::Cursor;
use super::sentence::Rule;
use crate::text::number::Fraction;

const MODALS: &str = "must|should|will|has to|have to|needs to|need to|always|all|each|also|to|都|均|要|应|必须|正好";
const LINKS: &str = "is|are|be|of|equals|equal|equal to|is equal to|=|:|,|;|->|→|为|是|等于|得";
const OF_THE_SQUARE: &str = "of the square|of this square|of the grid|of the magic square|of this magic square|\
    in the square|in this square|in the grid|for this square|for this magic square";
const SAME: &str = "the same|same|equal|an equal|相等|相同|一样";

/// What kind of total a word names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Sum,
    Product,
    Either,
}

/// How clearly a phrase names lines, from the least clear to the clearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lines {
    /// As in "the diagonals", which may mean both of them together.
    Vaguely,
    /// As in "all rows", which is clear before a verb, but not in "the sum of all rows".
    AllOfOneKind,
    /// As in "each row" or "rows and columns", which means every line separately.
    OneByOne,
}

impl Cursor<'_> {
    /// Takes a clause about the total of a line. Returns `None` if there is no such clause, and
    /// `Some(None)` if the clause only says that the sums are equal.
    ///
    /// `is_after_cells` is true if the sentence has just named some cells or numbers. A plain "sum"
    /// might then be the sum of those.
    pub fn total_clause(&mut self, is_after_cells: bool) -> Option<Option<Rule>> {
        let (kind, value) = self
            .attempt(Self::lines_then_total)
            .or_else(|| self.attempt(|cursor| cursor.key_then_total(is_after_cells)))
            .or_else(|| self.attempt(Self::total_then_lines))?;
        Some(match (kind, value) {
            (Kind::Sum, Some(sum)) => Some(Rule::Sum(sum)),
            (Kind::Product, Some(product)) => Some(Rule::Product(product)),
            (Kind::Either, Some(constant)) => Some(Rule::Constant(constant)),
            (Kind::Product, None) => Some(Rule::Multiplicative),
            (_, None) => None,
        })
    }

    /// Takes a clause such as "each row adds up to 30", "every line has the same product" or
    /// "每行的和都是30".
    fn lines_then_total(&mut self) -> Option<(Kind, Option<Fraction>)> {
        if self.lines()? < Lines::AllOfOneKind {
            return None;
        }
        self.skip(MODALS);
        let kind = match self.verb() {
            Some(kind) => kind,
            None => {
                self.take("has|have|gives|give|with");
                self.skip("a|the|上|中|里|的|各");
                self.attempt(|cursor| {
                    (cursor.count_of(|n| n) && cursor.take("个|个数|数")).then_some(())
                });
                self.skip("数|数字|的|之|相加的|相乘的");
                let is_same = self.attempt(Self::same_without_number).is_some();
                self.take("magic|common");
                match self.noun() {
                    Some(kind) if is_same => return Some((kind, self.stated_value())),
                    Some(kind) => kind,
                    None => self.verb().or_else(|| {
                        self.take("is|equals|equal|makes|make|=|:|都是|都等于|都为")
                            .then_some(Kind::Either)
                    })?,
                }
            }
        };
        let value = self.value_or_same()?;
        self.attempt(|cursor| {
            cursor.skip(",|and");
            if cursor.take("so does|so do|as does|as do") { cursor.lines() } else { None }
        });
        Some((kind, value))
    }

    /// Takes a phrase such as "the same", unless a number follows it, as in "equal 30".
    fn same_without_number(&mut self) -> Option<()> {
        self.take_one(SAME)?;
        let is_before_number = self.rest.starts_with(|c: char| c.is_numeric() || c == '-');
        if is_before_number { None } else { Some(()) }
    }

    /// Takes a clause such as "sum = 30", "the product of each row is 216", "a total of 30 in every
    /// line" or "幻和为30".
    fn key_then_total(&mut self, is_after_cells: bool) -> Option<(Kind, Option<Fraction>)> {
        self.take("the|a|its|whose");
        let is_same = self.take(SAME);
        // Whether a word such as "magic" or "row" shows that the key means the total of a line.
        let mut is_sure = false;
        while let Some(word) = self.take_one("magic|magical|magic square|target|line|row|column|diagonal|common|constant|required|-|/|幻|目标") {
            // These words are keys by themselves, as in "target 30", unless a noun follows.
            if matches!(word, "target" | "constant" | "目标") && !self.is_before_noun() {
                return self.after_key(Kind::Either, true);
            }
            is_sure |= !matches!(word, "required" | "-" | "/");
        }
        if is_sure && self.take("number|value|值|数") {
            return self.after_key(Kind::Either, true);
        }
        let is_plain_key = self.is_before("sum|product|和|积|乘积");
        let kind = self.noun()?;
        if is_same {
            self.lines_after_preposition()?;
            return Some((kind, self.stated_value()));
        }
        if !is_sure && self.is_before(OF_THE_SQUARE) {
            // "The sum of the square" may mean the sum of all its cells.
            return None;
        }
        self.after_key(kind, is_sure || (is_plain_key && !is_after_cells))
    }

    fn is_before_noun(mut self) -> bool {
        self.noun().is_some() || self.take("number|value|值|数")
    }

    /// Takes the rest of a clause after its key. Unless the key certainly means the total of a line
    /// (`is_sure`), the clause must name the lines.
    fn after_key(&mut self, kind: Kind, is_sure: bool) -> Option<(Kind, Option<Fraction>)> {
        let is_named_before = self.lines_after_preposition().is_some();
        self.take(OF_THE_SQUARE);
        let value = self.value_or_same()?;
        let is_named_after = self.lines_after_preposition().is_some();
        (is_sure || is_named_before || is_named_after).then_some((kind, value))
    }

    /// Takes a clause such as "the numbers must add up to 30 in every direction" or "make 30 in each
    /// row".
    fn total_then_lines(&mut self) -> Option<(Kind, Option<Fraction>)> {
        self.take("the numbers|numbers|they");
        self.skip(MODALS);
        let kind = self.verb().or_else(|| self.take("make|get").then_some(Kind::Either))?;
        let value = self.value_or_same()?;
        self.lines_after_preposition()?;
        Some((kind, value))
    }

    /// Takes a clause that is clear only at the start of a sentence: `= 30`, or "adds up to 30".
    pub fn opening_total(&mut self) -> Option<Rule> {
        self.attempt(|cursor| match cursor.take_one("=|add up to|adds up to|must add up to")? {
            "=" => cursor.value().map(Rule::Constant),
            _ => {
                let sum = cursor.value()?;
                cursor.rest.is_empty().then_some(Rule::Sum(sum))
            }
        })
    }

    /// Takes a verb such as "adds up to" or "multiplies to".
    fn verb(&mut self) -> Option<Kind> {
        const ADD: &str = "add up to|adds up to|adding up to|add to|adds to|sum to|sums to|summing to|sum up to|sums up to|\
            total to|totals to|total up to|totalling|totaling|come to|comes to|相加|加起来";
        const MULTIPLY: &str = "multiply to|multiplies to|multiplying to|multiply together to|相乘";
        let kind = if self.take(ADD) {
            Kind::Sum
        } else if self.take(MULTIPLY) {
            Kind::Product
        } else {
            return None;
        };
        self.take("give|make|a total of|a sum of|的和|之和|的积|之积");
        Some(kind)
    }

    /// Takes a noun such as "sum", "product" or "constant".
    fn noun(&mut self) -> Option<Kind> {
        if self.take("sum|sums|total|totals|和|总和") {
            Some(Kind::Sum)
        } else if self.take("product|products|积|乘积") {
            Some(Kind::Product)
        } else {
            self.take("constant").then_some(Kind::Either)
        }
    }

    /// Takes "is 30", "is the same" or "is the same, namely 30". Returns `Some(None)` if the phrase has
    /// no number.
    fn value_or_same(&mut self) -> Option<Option<Fraction>> {
        while self.take(MODALS) || self.take(LINKS) {}
        if self.take(SAME) {
            self.take("number|total|sum|value|amount");
            return Some(self.stated_value());
        }
        self.value().map(Some)
    }

    /// Takes the value that may follow "the same sum".
    fn stated_value(&mut self) -> Option<Fraction> {
        self.attempt(|cursor| {
            while cursor.take(LINKS) || cursor.take("(|namely|which|且|并且|都|均") {}
            cursor.value()
        })
    }

    /// Takes a number. It may be written once for each line, as in `30 30 30`.
    fn value(&mut self) -> Option<Fraction> {
        self.take("exactly");
        // In "sum - 30", the dash is not a minus sign, because a minus sign has no space after it.
        if self.rest.starts_with("- ") {
            return None;
        }
        let repeated = self.attempt(|cursor| {
            let first = cursor.number_in_digits(false)?;
            let mut copies = 1;
            while let Some(next) = cursor.attempt(|cursor| {
                cursor.take(",|;");
                cursor.number_in_digits(false)
            }) {
                copies += 1;
                if next != first {
                    return None;
                }
            }
            (copies > 2).then_some(first)
        });
        repeated.or_else(|| self.number_with_spaces()).or_else(|| self.number())
    }

    /// Takes a phrase such as "in each row" or "per line".
    fn lines_after_preposition(&mut self) -> Option<()> {
        self.attempt(|cursor| {
            if cursor.take("per row|per line|per column") {
                return Some(());
            }
            cursor.take("of|in|for|on|along|across");
            (cursor.lines()? == Lines::OneByOne).then_some(())
        })
    }

    /// Takes a phrase such as "the three numbers in each row, column and diagonal".
    fn lines(&mut self) -> Option<Lines> {
        self.attempt(|cursor| {
            cursor.skip("the|all");
            cursor.count_of(|n| n);
            (cursor.take("numbers|entries|cells|digits|values|integers")
                && cursor.take("in|of|on|along|across"))
            .then_some(())
        });
        let mut lines = self.one_kind_of_line()?;
        while self
            .attempt(|cursor| {
                cursor.skip(",|and|or|&|/|as well as|in|和|与|及|以及|或");
                cursor.one_kind_of_line()
            })
            .is_some()
        {
            lines = Lines::OneByOne;
        }
        self.attempt(|cursor| {
            cursor.take("(|,");
            cursor.take("across , down and diagonally|horizontal , vertical and diagonal|horizontally , vertically and diagonally").then(|| cursor.take(")|,"))
        });
        self.take(OF_THE_SQUARE);
        Some(lines)
    }

    /// Takes a phrase such as "each row" or "both main diagonals".
    fn one_kind_of_line(&mut self) -> Option<Lines> {
        const KINDS: &str = "row|rows|column|columns|diagonal|diagonals|line|lines|direction|directions|way|ways|\
            across|down|horizontally|vertically|diagonally|\
            行|列|横行|竖行|竖列|纵列|斜行|横排|竖排|对角线|斜线|线|直线|横|竖|斜";
        self.attempt(|cursor| {
            let mut lines = Lines::Vaguely;
            loop {
                if cursor.take("each|every|any|每|每一|各|任意|任一") {
                    lines = Lines::OneByOne;
                } else if cursor.take("all|所有") {
                    lines = lines.max(Lines::AllOfOneKind);
                } else {
                    let is_filler = cursor.take("the|of|its|both|two|main|long|single|straight|horizontal|vertical|条|个|两")
                        || cursor.count_of(|n| n)
                        || cursor.count_of(|n| 2 * n + 2);
                    if !is_filler {
                        break;
                    }
                }
            }
            cursor.take(KINDS).then_some(lines)
        })
    }
}
