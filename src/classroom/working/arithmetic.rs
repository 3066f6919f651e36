//! Writing out the arithmetic of one step, for sums and for products.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::verify::lines::Operation;

/// Joins terms, each of which comes with its multiplier or exponent: `15 − 2 × 4` for a sum, and `216 ÷
/// 4²` for a product. The terms with a positive multiplier come first.
pub(super) fn join(operation: Operation, mut terms: Vec<(i64, String)>) -> String {
    let (neutral, forward, inverse) = match operation {
        Operation::Sum => ("0", " + ", " − "),
        Operation::Product => ("1", " × ", " ÷ "),
    };
    terms.retain(|&(times, _)| times != 0);
    terms.sort_by_key(|&(times, _)| times < 0);
    let mut text = String::new();
    if terms.first().is_none_or(|&(times, _)| times < 0) {
        text += neutral;
    }
    for (times, term) in terms {
        if !text.is_empty() {
            text += if times < 0 { inverse } else { forward };
        }
        text += &match (operation, times.abs()) {
            (_, 1) => term,
            (Operation::Sum, times) => format!("{times} × {term}"),
            (Operation::Product, times) => term + &superscript(times),
        };
    }
    text
}

/// Divides a total into equal parts: `(8 + 2) ÷ 2` for a sum, and `√(4 × 9)` for a product.
pub(super) fn share(operation: Operation, total: &str, is_one_term: bool, parts: i64) -> String {
    let bracketed = if is_one_term { total.to_string() } else { format!("({total})") };
    match (operation, parts) {
        (_, 1) => total.to_string(),
        (Operation::Sum, _) => format!("{bracketed} ÷ {parts}"),
        (Operation::Product, 2) => format!("√{bracketed}"),
        (Operation::Product, 3) => format!("∛{bracketed}"),
        (Operation::Product, _) => format!("{}√{bracketed}", superscript(parts)),
    }
}

fn superscript(number: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut digits = Vec::new();
    let mut rest = number;
    while rest > 0 {
        digits.push(DIGITS[(rest % 10) as usize]);
        rest /= 10;
    }
    digits.iter().rev().collect()
}
