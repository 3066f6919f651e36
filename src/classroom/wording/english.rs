//! English.

use alloc::format;
use alloc::string::String;

use super::Phrase;
use crate::verify::lines::Operation;

#[rustfmt::skip]
pub(super) fn phrase(phrase: Phrase) -> String {
    use Phrase::*;

    match phrase {
        Line(line) => format!("{line}"),
        Cell(row, column) => format!("row {}, column {}", row + 1, column + 1),
        List([first @ .., last]) if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        List(items) => items.concat(),
        Clauses(clauses) => clauses.join("; "),

        Deduction { cell, value, reason } => format!("{cell} is {value} ({reason})"),
        SumFromLine { operation, line, working } => format!("{line} is full, so the {} is {working}", operation.noun()),
        SumFromCentre { operation: Operation::Sum, working } => format!("the sum is three times the centre: {working}"),
        SumFromCentre { working, .. } => format!("the product is the cube of the centre: {working}"),
        SumFromList { operation, total, rows, working } => format!(
            "the numbers {} {total}, and there {}, so the {} is {working}",
            if operation == Operation::Sum { "add up to" } else { "multiply to" },
            count_rows(rows),
            operation.noun(),
        ),
        SumByTrial { operation, sum } => {
            format!("the lines alone do not give the {}, but {sum} leads to a square", operation.noun())
        }
        SumFromAll { operation, sum } => format!("all the rules, solved together, give the {} {sum}", operation.noun()),
        SignChosen { working } => format!("{working}, with a sign that suits the other lines"),
        So { premise: Some(premise), conclusion } => format!("{premise}, so {conclusion}"),
        So { premise: None, conclusion } => format!("so {conclusion}"),
        SameSum { first, second, working } => format!("{first} and {second} have the same sum: {working}"),
        LastInLine { line, working } => format!("{line}: {working}"),
        CentreFromSum { operation: Operation::Sum, working } => format!("the centre is a third of the sum: {working}"),
        CentreFromSum { working, .. } => format!("the centre is the cube root of the product: {working}"),
        CentreFromOpposites { operation: Operation::Sum, working } => format!("opposite cells add up to twice the centre: {working}"),
        CentreFromOpposites { working, .. } => format!("opposite cells multiply to the square of the centre: {working}"),
        CornerFromEdges { operation: Operation::Sum, working } => {
            format!("a corner is half the sum of the two edge cells far from it: {working}")
        }
        CornerFromEdges { working, .. } => {
            format!("the square of a corner is the product of the two edge cells far from it: {working}")
        }
        NeedsPair { operation: Operation::Sum, line, total } => format!("{line} needs two numbers that add up to {total}"),
        NeedsPair { line, total, .. } => format!("{line} needs two numbers that multiply to {total}"),
        OnlyFit { needs, value, partners } => {
            format!("{needs}: of the unused numbers only {value} fits here, with {partners}")
        }
        OnlyLeft { value } => format!("{value} is the only number left"),
        Combined { operation, lines, gives_sum, working } => {
            let what = if gives_sum { format!("the {}", operation.noun()) } else { "this cell".into() };
            format!("{lines} cancels every other blank and gives {what}: {working}")
        }
        AllSums { operation, value } => format!("all the required {}s, solved together, leave only {value}", operation.noun()),

        Try { candidates } => format!("this cell cannot be deduced directly, so try {}", candidates.unwrap_or("the unused numbers")),
        Fails { value, forced: None, fault } => format!("with {value}, {fault}"),
        Fails { value, forced: Some(forced), fault } => format!("{value} forces {forced}, and then {fault}"),
        ValueAt { value, cell } => format!("{value} in {cell}"),
        NeedsTaken { line, value } => format!("{line} needs {value}, which is not among the unused numbers"),
        WrongSum { operation, line, sum } => format!("{line} {} {sum}", operation.verb()),
        NothingFits { cell } => format!("no unused number fits {cell}"),
        FailLater { values } => {
            format!("with {}, every way to go on fails in the end", values.unwrap_or("the rest"))
        }
        Only { value, has_requirements: false } => format!("only {value} leads to a square"),
        Only { value, .. } => format!("only {value} leads to a square with the required properties"),
        OneOfSeveral { value } => format!("{value} leads to a square, and others may too"),

        SheetTitle { operation: Operation::Sum } => "Magic squares".into(),
        SheetTitle { .. } => "Multiplication squares".into(),
        Name => "Name:".into(),
        Task { operation, shows_sum, shows_numbers } => format!(
            "Fill in the blanks so that each row, column and diagonal has the {} {}.{}",
            if shows_sum { "given" } else { "same" },
            operation.noun(),
            match (shows_numbers, operation) {
                (true, _) => " Use each listed number once.",
                (false, Operation::Product) => " All the numbers are positive.",
                (false, Operation::Sum) => "",
            },
        ),
        AnswersTitle { title } => format!("{title}: answers"),
        AnswersNote => "The underlined numbers were blank.".into(),
        Sum { operation: Operation::Sum, sum } => format!("Sum {sum}"),
        Sum { sum, .. } => format!("Product {sum}"),
        Easy => "(easy)".into(),
        Medium => "(medium)".into(),
        Hard => "(hard)".into(),
        Use { numbers } => format!("Use {numbers}"),
        Numbers { items, has_decimal_commas, is_cut } => {
            let separator = if has_decimal_commas { "; " } else { ", " };
            match items {
                _ if is_cut => format!("{}{separator}…", items.join(separator)),
                [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(separator)),
                _ => items.concat(),
            }
        }
        Range { first, last } => format!("{first} to {last}"),
        InSteps { numbers, step } => format!("{numbers} in steps of {step}"),

        Step { number } => format!("Step {number}."),
        StepsTitle { method: Some(method), order } => format!("A magic square of order {order} by {}", method_name(method)),
        StepsTitle { method: None, order } => format!("A magic square of order {order}, step by step"),
        Check { sum } => format!("Check: every row, every column and both diagonals add up to {sum}."),
        FailedCheck => "Check: the lines do not all have one sum.".into(),
    }
}

fn method_name(method: &str) -> String {
    match method {
        "siamese" => "the Siamese method".into(),
        "yang-hui" => "Yang Hui’s method".into(),
        "doubly-even" => "the doubly even method".into(),
        "strachey" => "Strachey’s method".into(),
        "strachey-centered" => "Strachey’s centred method".into(),
        "lux" => "the LUX method".into(),
        "franklin" => "the Franklin method".into(),
        _ => format!("the {method} method"),
    }
}

fn count_rows(rows: usize) -> String {
    const WORDS: [&str; 9] =
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match rows {
        1 => "is one row".into(),
        2..=10 => format!("are {} rows", WORDS[rows - 2]),
        _ => format!("are {rows} rows"),
    }
}
