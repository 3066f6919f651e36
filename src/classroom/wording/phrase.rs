//! The sentences of worked solutions and of printed pages. The numbers in them are already formatted as
//! text.

use alloc::string::String;

use crate::grid::Line;
use crate::verify::lines::Operation;

#[derive(Clone, Copy)]
pub(in crate::classroom) enum Phrase<'a> {
    // Parts of sentences.
    Line(Line),
    /// A row and a column, counted from 0.
    Cell(usize, usize),
    /// As in `1, 2 and 3`.
    List(&'a [String]),
    /// Clauses that follow each other.
    Clauses(&'a [String]),

    // A worked solution.
    Deduction {
        cell: &'a str,
        value: &'a str,
        reason: &'a str,
    },
    SumFromLine {
        operation: Operation,
        line: &'a str,
        working: &'a str,
    },
    SumFromCentre {
        operation: Operation,
        working: &'a str,
    },
    SumByTrial {
        operation: Operation,
        sum: &'a str,
    },
    SumFromList {
        operation: Operation,
        total: &'a str,
        rows: usize,
        working: &'a str,
    },
    SumFromAll {
        operation: Operation,
        sum: &'a str,
    },
    SignChosen {
        working: &'a str,
    },
    So {
        premise: Option<&'a str>,
        conclusion: &'a str,
    },
    SameSum {
        first: &'a str,
        second: &'a str,
        working: &'a str,
    },
    LastInLine {
        line: &'a str,
        working: &'a str,
    },
    CentreFromSum {
        operation: Operation,
        working: &'a str,
    },
    CentreFromOpposites {
        operation: Operation,
        working: &'a str,
    },
    CornerFromEdges {
        operation: Operation,
        working: &'a str,
    },
    NeedsPair {
        operation: Operation,
        line: &'a str,
        total: &'a str,
    },
    OnlyFit {
        needs: &'a str,
        value: &'a str,
        partners: &'a str,
    },
    OnlyLeft {
        value: &'a str,
    },
    Combined {
        operation: Operation,
        lines: &'a str,
        gives_sum: bool,
        working: &'a str,
    },
    AllSums {
        operation: Operation,
        value: &'a str,
    },

    // A trial. `candidates` is `None` if there are too many to list.
    Try {
        candidates: Option<&'a str>,
    },
    Fails {
        value: &'a str,
        forced: Option<&'a str>,
        fault: &'a str,
    },
    ValueAt {
        value: &'a str,
        cell: &'a str,
    },
    NeedsTaken {
        line: &'a str,
        value: &'a str,
    },
    WrongSum {
        operation: Operation,
        line: &'a str,
        sum: &'a str,
    },
    NothingFits {
        cell: &'a str,
    },
    FailLater {
        values: Option<&'a str>,
    },
    Only {
        value: &'a str,
        has_requirements: bool,
    },
    OneOfSeveral {
        value: &'a str,
    },

    // A worksheet.
    SheetTitle {
        operation: Operation,
    },
    Name,
    Task {
        operation: Operation,
        shows_sum: bool,
        shows_numbers: bool,
    },
    AnswersTitle {
        title: &'a str,
    },
    AnswersNote,
    Sum {
        operation: Operation,
        sum: &'a str,
    },
    Easy,
    Medium,
    Hard,
    Use {
        numbers: &'a str,
    },
    /// The items of a list of numbers.
    Numbers {
        items: &'a [String],
        has_decimal_commas: bool,
        /// Whether more numbers are left out.
        is_cut: bool,
    },
    Range {
        first: &'a str,
        last: &'a str,
    },
    InSteps {
        numbers: &'a str,
        step: &'a str,
    },

    // The steps of a method.
    Step {
        number: usize,
    },
    StepsTitle {
        /// The name that the command line takes.
        method: Option<&'a str>,
        order: usize,
    },
    Check {
        sum: &'a str,
    },
    FailedCheck,
}
