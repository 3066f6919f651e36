//! The sentences of worked solutions and of printed pages. Their numbers are text already.

use alloc::string::String;

use crate::grid::Line;

#[derive(Clone, Copy)]
pub(crate) enum Phrase<'a> {
    // Parts of sentences.
    Line(Line),
    /// A row and a column, from 0.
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
        line: &'a str,
        working: &'a str,
    },
    SumFromCentre {
        working: &'a str,
    },
    SumByTrial {
        sum: &'a str,
    },
    LastInLine {
        line: &'a str,
        working: &'a str,
    },
    CentreFromSum {
        working: &'a str,
    },
    CentreFromOpposites {
        working: &'a str,
    },
    CornerFromEdges {
        working: &'a str,
    },
    NeedsPair {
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
        lines: &'a str,
        gives_sum: bool,
        working: &'a str,
    },
    AllSums {
        value: &'a str,
    },

    // A trial. Without candidates, they are too many to name.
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
    SheetTitle,
    Name,
    Task {
        shows_sum: bool,
        shows_numbers: bool,
    },
    AnswersTitle {
        title: &'a str,
    },
    AnswersNote,
    Sum {
        sum: &'a str,
    },
    Easy,
    Medium,
    Hard,
    Use {
        numbers: &'a str,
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
        order: usize,
    },
    Check {
        sum: &'a str,
    },
    FailedCheck,
}
