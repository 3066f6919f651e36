//! Linear expressions in letters.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::{self, Display, Formatter};
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use crate::error::Error;
use crate::text::number::read::{MAX_LENGTH, number};
use crate::text::number::{Fraction, Mark, Notation};
use crate::text::read::cells::words::{is_letter, split_name};

const TOO_LARGE: &str = "has numbers that are too large for exact arithmetic";

/// A linear expression with exact coefficients, such as `3a+b-2`, `x/2` or `2(x+1)`.
///
/// Each unknown is a single letter, perhaps with a subscript: `x1` and `x_1` are the same one. `Display`
/// writes the letters in alphabetical order and the constant last, without spaces.
///
/// ```
/// use magic_square::classroom::Expression;
///
/// assert_eq!("1 + 2(x - a/4)".parse::<Expression>()?.to_string(), "-a/2+2x+1");
/// assert!("x*y".parse::<Expression>().is_err());
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Expression {
    /// The coefficient of each term. None is 0, and all have the plain notation `Notation::Whole`.
    pub(super) terms: BTreeMap<Term, Fraction>,
    /// Whether to write a number as a decimal, if it has a finite decimal form.
    pub(super) is_decimal: bool,
    /// If this is set, an expression without letters is written as a mixed number in this notation.
    pub(super) mixed: Option<Notation>,
}

/// A letter or the constant. Terms sort in the order in which they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Letter(Name),
    Constant,
}

/// A letter with an optional subscript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name {
    /// Comes first, so that names sort alphabetically.
    lower_case: char,
    letter: char,
    subscript: Option<u16>,
}

impl Name {
    fn new(letter: char, subscript: Option<u16>) -> Self {
        Self { lower_case: letter.to_ascii_lowercase(), letter, subscript }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.letter)?;
        self.subscript.map_or(Ok(()), |subscript| write!(f, "{subscript}"))
    }
}

impl Expression {
    pub(super) const DECIMAL: Notation = Notation::Decimal { places: 1, mark: Mark::Point };

    /// Returns the coefficient of a letter without a subscript, or 0 if the letter does not appear.
    pub fn coefficient(&self, letter: char) -> Fraction {
        self.factor(Term::Letter(Name::new(letter, None)))
    }

    /// Returns the value, or `None` if the expression has letters.
    pub fn to_fraction(&self) -> Option<Fraction> {
        (!self.has_letters()).then(|| self.constant().with_notation(self.notation()))
    }

    /// Returns the constant term, which is the part without a letter.
    pub fn constant(&self) -> Fraction {
        self.factor(Term::Constant)
    }

    pub(super) fn factor(&self, term: Term) -> Fraction {
        self.terms.get(&term).copied().unwrap_or(0.into())
    }

    pub(super) fn has_letters(&self) -> bool {
        self.terms.keys().any(|&term| term != Term::Constant)
    }

    /// The letters with their coefficients, in alphabetical order.
    pub(super) fn letters(&self) -> impl Iterator<Item = (Name, Fraction)> {
        self.terms.iter().filter_map(|(term, &factor)| match term {
            Term::Letter(name) => Some((*name, factor)),
            Term::Constant => None,
        })
    }

    /// The letter and its coefficient, if there is exactly one letter.
    pub(super) fn only_letter(&self) -> Option<(Name, Fraction)> {
        let mut letters = self.letters();
        let first = letters.next()?;
        letters.next().is_none().then_some(first)
    }

    /// The name, if the expression is nothing but a letter.
    pub(super) fn as_name(&self) -> Option<Name> {
        let (name, factor) = self.only_letter()?;
        (self.terms.len() == 1 && factor == Fraction::ONE).then_some(name)
    }

    /// Replaces each letter that has a value. Returns `None` if the result does not fit.
    pub(super) fn substituted(&self, values: &BTreeMap<Name, Expression>) -> Option<Self> {
        let mut result = Self { is_decimal: self.is_decimal, ..self.constant().into() };
        for (name, factor) in self.letters() {
            match values.get(&name) {
                Some(value) => result = result.plus(value, factor)?,
                None => result.add(Term::Letter(name), factor)?,
            }
        }
        Some(result)
    }

    pub(super) fn sum<'a>(cells: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        let mut sum = Self::default();
        for cell in cells {
            let too_large = || Error::invalid(format!("a line with '{cell}' {TOO_LARGE}"));
            sum = sum.plus(cell, Fraction::ONE).ok_or_else(too_large)?;
        }
        Ok(sum)
    }

    /// Adopts the notation if it is a notation for mixed numbers, and otherwise does nothing.
    pub(super) fn take_notation(&mut self, notation: Notation) {
        if matches!(notation, Notation::Mixed | Notation::Glyph { .. }) {
            self.mixed = Some(notation);
        }
    }

    fn notation(&self) -> Notation {
        if let Some(mixed) = self.mixed {
            return mixed;
        }
        let is_whole = self.terms.values().all(|factor| factor.denominator == 1);
        if self.is_decimal && !is_whole { Self::DECIMAL } else { Notation::Whole }
    }

    /// Adds `factor` to the coefficient of a term. Returns `None` if the result does not fit.
    pub(super) fn add(&mut self, term: Term, factor: Fraction) -> Option<()> {
        match self.factor(term).plus(factor)? {
            Fraction { numerator: 0, .. } => self.terms.remove(&term),
            sum => self.terms.insert(term, Fraction { notation: Notation::Whole, ..sum }),
        };
        self.is_decimal |= matches!(factor.notation, Notation::Decimal { .. });
        Some(())
    }

    /// Returns `self + other * times`, or `None` if the result does not fit.
    pub(super) fn plus(mut self, other: &Self, times: Fraction) -> Option<Self> {
        for (&term, factor) in &other.terms {
            self.add(term, factor.times(times)?)?;
        }
        self.is_decimal |= other.is_decimal;
        Some(self)
    }

    /// Parses an expression. The error is the rest of a message that starts with the quoted text.
    pub(super) fn read(text: &str) -> Result<Self, &'static str> {
        if text.len() > MAX_LENGTH {
            return Err("is longer than 128 characters");
        }
        let mut parser = Parser { rest: text };
        let expression = parser.sum()?;
        if parser.rest.trim().is_empty() { Ok(expression) } else { Err(NO_EXPRESSION) }
    }

    /// One term without its sign: `3x/2`, `1.5x` or `x`.
    fn term(&self, term: Term, factor: Fraction) -> String {
        let mut decimal = factor.with_notation(Self::DECIMAL).spelled();
        decimal.is_negative = false;
        let numerator = factor.numerator.unsigned_abs();
        let is_decimal = self.is_decimal && factor.denominator > 1 && decimal.is_decimal();
        let mut text = String::new();
        if is_decimal {
            text = decimal.to_string();
        } else if numerator != 1 || term == Term::Constant {
            text = numerator.to_string();
        }
        if let Term::Letter(name) = term {
            text += &name.to_string();
        }
        if !is_decimal && factor.denominator > 1 {
            text += &format!("/{}", factor.denominator);
        }
        text
    }
}

/// Expressions compare by value, so `0.5x` equals `x/2`.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.terms == other.terms
    }
}

impl Eq for Expression {}

impl Hash for Expression {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.hash(state);
    }
}

impl From<Fraction> for Expression {
    fn from(constant: Fraction) -> Self {
        let plain = Fraction { notation: Notation::Whole, ..constant };
        let terms = (constant.numerator != 0).then_some((Term::Constant, plain));
        let is_decimal = matches!(constant.notation, Notation::Decimal { .. });
        let mut expression = Self { terms: terms.into_iter().collect(), is_decimal, mixed: None };
        expression.take_notation(constant.notation);
        expression
    }
}

impl FromStr for Expression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text)
            .map_err(|cause| Error::invalid(format!("'{}' {cause}", text.escape_debug())))
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let (Some(_), Some(number)) = (self.mixed, self.to_fraction()) {
            return f.pad(&number.to_string());
        }
        let mut text = String::new();
        for (&term, &factor) in &self.terms {
            if factor.numerator < 0 {
                text.push('-');
            } else if !text.is_empty() {
                text.push('+');
            }
            text += &self.term(term, factor);
        }
        f.pad(if text.is_empty() { "0" } else { &text })
    }
}

const NO_EXPRESSION: &str = "is not an expression such as 3a+b-2, x/2 or 2(x+1)";
const NOT_LINEAR: &str = "is not linear: it multiplies letters";

/// A recursive descent parser. The limit on the length of the text also limits the depth of the
/// recursion.
struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    /// Skips the next character if it is one of `signs`, and returns whether it did.
    fn eat(&mut self, signs: &[char]) -> bool {
        let after = self.rest.trim_start().strip_prefix(signs);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn sign(&mut self) -> Option<Fraction> {
        if self.eat(&['-', '−']) {
            Some((-1).into())
        } else {
            self.eat(&['+']).then_some(1.into())
        }
    }

    fn sum(&mut self) -> Result<Expression, &'static str> {
        let mut sum = Expression::default();
        let mut sign = self.sign().or(Some(Fraction::ONE));
        while let Some(times) = sign {
            sum = sum.plus(&self.product()?, times).ok_or(TOO_LARGE)?;
            sign = self.sign();
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression, &'static str> {
        let mut product = self.factor()?;
        loop {
            // The multiplication sign may be left out, as in `2x` or `2(x+1)`.
            let is_juxtaposed = self.rest.trim_start().starts_with(|c| c == '(' || is_letter(c));
            let (scaled, times) = if self.eat(&['/', '÷']) {
                (product, reciprocal(&self.factor()?)?)
            } else if self.eat(&['^', '²', '³']) || self.rest.starts_with("**") {
                return Err("is not linear: it has a power");
            } else if is_juxtaposed || self.eat(&['*', '×']) {
                match self.factor()? {
                    next if !next.has_letters() => (product, next),
                    next if !product.has_letters() => (next, product),
                    _ => return Err(NOT_LINEAR),
                }
            } else {
                return Ok(product);
            };
            let empty = Expression { is_decimal: times.is_decimal, ..Expression::default() };
            product = empty.plus(&scaled, times.constant()).ok_or(TOO_LARGE)?;
        }
    }

    fn factor(&mut self) -> Result<Expression, &'static str> {
        if self.eat(&['(']) {
            let inner = self.sum()?;
            return if self.eat(&[')']) { Ok(inner) } else { Err(NO_EXPRESSION) };
        }
        let text = self.rest.trim_start();
        if let Some((letter, subscript, rest)) = split_name(text) {
            self.rest = rest;
            let term = Term::Letter(Name::new(letter, subscript));
            return Ok(Expression {
                terms: [(term, Fraction::ONE)].into(),
                ..Expression::default()
            });
        }
        self.rest =
            text.trim_start_matches(|c: char| c == '.' || (c.is_numeric() && !"²³".contains(c)));
        let digits = &text[..text.len() - self.rest.len()];
        number(digits).map(|written| written.value.into()).map_err(|_| NO_EXPRESSION)
    }
}

fn reciprocal(divisor: &Expression) -> Result<Expression, &'static str> {
    if divisor.has_letters() {
        return Err("is not linear: it divides by a letter");
    }
    if divisor.constant().numerator == 0 {
        return Err("divides by zero");
    }
    Ok(divisor.constant().reciprocal().ok_or(TOO_LARGE)?.into())
}
