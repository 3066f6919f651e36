//! Applies to a square the rules that its titles state.

use alloc::format;

use super::square::state_sum;
use crate::error::Error;
use crate::support::order::magic_constant;
use crate::text::number::Fraction;
use crate::text::read::cells::Cell;
use crate::text::read::parsed::Parsed;
use crate::text::read::statement::Statement;
use crate::text::read::titles::{Assigned, Rule, Sentence};

/// Stores the rules from `titles` in `square`, along with the sentences that were not understood.
///
/// `has_sum` is true if the caller has given the sum. That overrides any total in a title, and shows
/// that the user has read the titles.
pub(super) fn apply(square: &mut Parsed, titles: Assigned, has_sum: bool) -> Result<(), Error> {
    if titles.own.is_empty() && titles.doubtful.is_empty() {
        return Ok(());
    }
    let is_puzzle = is_puzzle(square);
    for Sentence { rules, unread } in titles.own {
        let line = unread.line;
        if rules.is_empty() && !has_sum {
            square.extras_mut().statement.unread.push(unread);
        }
        for rule in rules {
            if has_sum && !matches!(rule, Rule::Numbers(_) | Rule::Property(_)) {
                continue;
            }
            if is_puzzle && let Rule::Sum(sum) | Rule::Constant(sum) = &rule {
                let len = square.order().pow(2);
                state_sum(&mut square.cells, len, *sum, line)
                    .map_err(|error| at_line(error, line))?;
            }
            add(&mut square.extras_mut().statement, rule, line);
        }
    }
    if has_sum || !is_puzzle {
        return Ok(());
    }
    for Sentence { rules, unread } in titles.doubtful {
        // A sum that may be meant for another square is harmless if it is the magic constant.
        let is_other_sum = |rule: &Rule| match rule {
            Rule::Sum(sum) | Rule::Constant(sum) => sum.whole() != magic_constant(square.order()),
            _ => false,
        };
        if square.sum().is_none() && rules.iter().any(is_other_sum) {
            return Err(unread.may_be_sum(square.line()));
        }
        square.extras_mut().statement.unread.push(unread);
    }
    Ok(())
}

/// Turns an [`Error::InvalidArgument`] into a parse error at `line`. Other errors are unchanged.
fn at_line(error: Error, line: usize) -> Error {
    if let Error::InvalidArgument { message } = error {
        Error::at_line(line, message)
    } else {
        error
    }
}

/// Adds a rule to a statement, and records any conflict with an earlier rule.
fn add(statement: &mut Statement, rule: Rule, line: usize) {
    let conflict = |noun: &str, total: Fraction, known: Option<Fraction>| {
        let known = known.filter(|&known| known != total)?;
        Some(Error::at_line(line, format!("the {noun} is {total} here, but {known} was stated")))
    };
    let Statement { sum, product, constant, .. } = *statement;
    let totals_conflict = match rule {
        Rule::Sum(total) => {
            statement.sum = Some(total);
            conflict("sum", total, sum.or(constant))
        }
        Rule::Product(total) => {
            statement.product = Some(total);
            conflict("product", total, product.or(constant))
        }
        Rule::Constant(total) => {
            statement.constant = Some(total);
            conflict("line total", total, sum.or(product).or(constant))
        }
        Rule::Multiplicative => {
            statement.is_multiplicative = true;
            None
        }
        Rule::Numbers(numbers) => {
            if !statement.numbers.is_empty() && statement.numbers != numbers {
                statement.lists_conflict =
                    Some(Error::at_line(line, "this list of numbers differs from an earlier one"));
            }
            statement.numbers = numbers;
            None
        }
        Rule::Property(property) => {
            if !statement.properties.contains(&property) {
                statement.properties.push(property);
            }
            None
        }
    };
    statement.totals_conflict = statement.totals_conflict.take().or(totals_conflict);
}

/// Whether the square has a blank, or at least two cells that are `0` or `-1` and so may stand for
/// blanks.
fn is_puzzle(square: &Parsed) -> bool {
    let cells = || square.cells.iter().take(square.order().pow(2));
    let minus_one = Cell::Number(-i128::from(square.cells.unit().denominator));
    cells().any(|cell| cell.count().is_none())
        || cells().filter(|&cell| cell == Cell::Number(0) || cell == minus_one).count() > 1
}
