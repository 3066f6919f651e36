//! Explaining step by step how to reach a solution.
//!
//! The solution is already known. Each step looks for the simplest rule that gives one more cell, and
//! shows its arithmetic. In this module "sum" also stands for the product of a multiplicative square.

mod arithmetic;
mod combination;
mod deduction;
mod letters;
mod trial;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub use deduction::Deduction;

use super::board::{Board, Crossing, Move, lines_through};
use super::expression::{Expression, Name};
use super::quantity::Quantity;
use super::total::Total;
use super::wording::Phrase;
use crate::error::{Error, check_limit};
use crate::grid::Puzzle;
use crate::search::budget::Meter;
use crate::text::Fraction;
use crate::verify::lines::Operation;
use crate::wording::Language;
use combination::Combination;

const MAX_BLANKS: u64 = 4096;

/// At order 3: the place of the centre, and of each corner with the two edge cells that are not next to
/// it.
const CENTRE: usize = 4;
const FAR_EDGES: [(usize, [usize; 2]); 4] = [(0, [5, 7]), (2, [3, 7]), (6, [1, 5]), (8, [1, 3])];

/// Says whether a puzzle is proved to have only one solution.
pub(super) type Prover<'a> = dyn FnMut(&Puzzle, &mut Meter) -> Result<bool, Error> + 'a;

pub(super) fn check_blanks(blanks: usize) -> Result<(), Error> {
    check_limit("the number of blanks to explain", blanks as u64, MAX_BLANKS)
}

/// What the pupil is given, and the solution to explain. All the integers are counts of the unit.
pub(super) struct Setup<'a> {
    pub puzzle: &'a Puzzle,
    pub solution: &'a [i64],
    pub unit: Fraction,
    pub operation: Operation,
    /// The numbers that the cells come from, clues included.
    pub list: Option<&'a [i64]>,
    pub sum_source: SumSource,
    /// The cells with letters, in reading order.
    pub letters: &'a [(usize, Expression)],
    /// Whether the square has to be more than magic.
    pub has_requirements: bool,
    pub language: Language,
}

/// How the pupil learns the line sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SumSource {
    Stated,
    /// The list has exactly n² numbers, which the rows share equally.
    List,
    Lines,
}

/// A worked solution in progress.
struct Working<'a> {
    setup: &'a Setup<'a>,
    board: Board,
    sum: Total,
    knows_sum: bool,
    /// The letters whose values the working has found.
    known: BTreeMap<Name, Expression>,
}

/// A cell to fill, and why.
struct Reasoned {
    at: usize,
    reason: String,
    /// Whether the reason already gives the value of the letter in the cell.
    gives_letter: bool,
}

impl Reasoned {
    fn new(at: usize, reason: String) -> Self {
        Self { at, reason, gives_letter: false }
    }
}

impl Setup<'_> {
    pub fn explain(
        &self,
        is_unique: &mut Prover,
        meter: &mut Meter,
    ) -> Result<Vec<Deduction>, Error> {
        let order = self.puzzle.order();
        let sum = Total::of(self.operation, self.solution[..order].iter().copied());
        let mut working = Working {
            setup: self,
            board: Board::new(self.puzzle, self.list.unwrap_or_default(), sum.clone()),
            sum,
            knows_sum: self.sum_source == SumSource::Stated,
            known: BTreeMap::new(),
        };
        working.learn_from_filled_cells();
        let mut deductions = Vec::new();
        let mut is_proved = false;
        while !working.board.is_full() {
            meter.spend((order * (order + working.board.unused_count())) as u64)?;
            let mut clauses = Vec::new();
            if !working.knows_sum {
                clauses.extend(working.find_sum(meter)?);
                working.knows_sum = !clauses.is_empty();
            }
            let Reasoned { at, reason, gives_letter } = match working.by_rule(meter)? {
                Some(found) => found,
                None if self.list.is_some() => {
                    is_proved = is_proved || is_unique(&working.board.puzzle, meter)?;
                    working.by_trial(is_proved)
                }
                None => working.by_all_sums(),
            };
            clauses.push(reason);
            working.board.fill(Move { at, value: self.solution[at] });
            let about_letter = working.learn_from_cell(at);
            if !gives_letter {
                clauses.extend(about_letter);
            }
            deductions.push(Deduction {
                position: (at / order, at % order),
                value: self.unit.multiple(self.solution[at].into())?,
                reason: working.say(Phrase::Clauses(&clauses)),
                language: self.language,
            });
        }
        Ok(deductions)
    }
}

impl Working<'_> {
    fn say(&self, phrase: Phrase) -> String {
        self.setup.language.say(phrase)
    }

    fn number(&self, count: i64) -> String {
        self.setup.unit.typeset(count.into())
    }

    /// The total of this many cells, as text.
    fn total(&self, total: &Total, cells: usize) -> String {
        format!("{:#}", total.quantity(cells, self.setup.unit))
    }

    fn answer(&self, at: usize) -> String {
        self.number(self.setup.solution[at])
    }

    fn line(&self, index: usize) -> String {
        self.say(Phrase::Line(self.board.line(index)))
    }

    fn sum(&self) -> Quantity {
        self.sum.quantity(self.board.order(), self.setup.unit)
    }

    fn cell(&self, count: i64) -> Quantity {
        Quantity::multiple(self.setup.unit, count.into())
    }

    /// Writes out a calculation such as `(15 − 2 × (−3)) ÷ 3 = 7`.
    ///
    /// Each term comes with its multiplier, and their total is divided by `parts`. For products, the
    /// multipliers are exponents and the division is a root.
    fn calculation(&self, terms: &[(i64, Quantity)], parts: i64, result: &Quantity) -> String {
        let operation = self.setup.operation;
        let mut written = Vec::new();
        for (times, term) in terms.iter().filter(|(times, _)| *times != 0) {
            let is_bracketed =
                term.is_negative() || (operation == Operation::Product && !term.is_whole());
            let text = if is_bracketed { format!("({term:#})") } else { format!("{term:#}") };
            written.push((*times, text));
        }
        let is_one_term = matches!(written[..], [(1, _)]);
        let left =
            arithmetic::share(operation, &arithmetic::join(operation, written), is_one_term, parts);
        // An even root does not determine the sign, which matters if some cells are negative.
        let is_sign_clear = operation == Operation::Sum
            || parts % 2 == 1
            || self.setup.solution.iter().all(|&count| count > 0);
        if is_sign_clear {
            return format!("{left} = {result:#}");
        }
        let sign = if result.is_negative() { "−" } else { "" };
        self.say(Phrase::SignChosen { working: &format!("{sign}{left} = {result:#}") })
    }

    /// The calculation of the value of a cell.
    fn calculation_of(&self, at: usize, terms: &[(i64, Quantity)], parts: i64) -> String {
        self.calculation(terms, parts, &self.cell(self.setup.solution[at]))
    }

    /// Explains how to find the line sum. Returns `None` if it is easier to find a cell first.
    fn find_sum(&self, meter: &mut Meter) -> Result<Option<String>, Error> {
        let board = &self.board;
        let operation = self.setup.operation;
        if let (SumSource::List, Some(list)) = (self.setup.sum_source, self.setup.list) {
            let total =
                Total::of(operation, list.iter().copied()).quantity(list.len(), self.setup.unit);
            let rows = board.order();
            let working = &self.calculation(&[(1, total.clone())], rows as i64, &self.sum());
            return Ok(Some(self.say(Phrase::SumFromList {
                operation,
                total: &format!("{total:#}"),
                rows,
                working,
            })));
        }
        if let Some(full) = board.full_line() {
            let terms: Vec<_> = board.values(full).map(|value| (1, self.cell(value))).collect();
            let working = &self.calculation(&terms, 1, &self.sum());
            return Ok(Some(self.say(Phrase::SumFromLine {
                operation,
                line: &self.line(full),
                working,
            })));
        }
        if board.order() == 3
            && let Some(centre) = board.puzzle.get(1, 1)
        {
            let working = &self.calculation(&[(3, self.cell(centre))], 1, &self.sum());
            return Ok(Some(self.say(Phrase::SumFromCentre { operation, working })));
        }
        if self.by_letters().is_some() || self.by_order_three().is_some() {
            return Ok(None);
        }
        let sum = &format!("{:#}", self.sum());
        Ok(match self.combination(meter)? {
            Some(Combination { leaves: Some(_), .. }) => None,
            Some(combination) => Some(self.combine(&combination)),
            None if self.setup.list.is_some() => {
                Some(self.say(Phrase::SumByTrial { operation, sum }))
            }
            None => Some(self.say(Phrase::SumFromAll { operation, sum })),
        })
    }

    /// The simplest deduction that needs no trial.
    fn by_rule(&self, meter: &mut Meter) -> Result<Option<Reasoned>, Error> {
        if self.knows_sum
            && let Some((line, found)) = self.board.last_in_line()
        {
            return Ok(Some(self.by_last_in_line(line, found.at)));
        }
        if let Some(found) = self.by_letters() {
            return Ok(Some(found));
        }
        if self.knows_sum && self.setup.list.is_some() {
            let paired = self.board.only_candidate().map(|found| self.by_pairs(found));
            return Ok(paired.or_else(|| self.by_order_three()));
        }
        if let Some(found) = self.by_order_three() {
            return Ok(Some(found));
        }
        let Some(combination) = self.combination(meter)? else { return Ok(None) };
        Ok(combination.leaves.map(|at| Reasoned::new(at, self.combine(&combination))))
    }

    fn by_last_in_line(&self, line: usize, at: usize) -> Reasoned {
        let mut terms = Vec::from([(1, self.sum())]);
        terms.extend(self.board.values(line).map(|value| (-1, self.cell(value))));
        let working = &self.calculation_of(at, &terms, 1);
        Reasoned::new(at, self.say(Phrase::LastInLine { line: &self.line(line), working }))
    }

    fn by_pairs(&self, Move { at, value }: Move) -> Reasoned {
        let mut needs = Vec::new();
        let mut partners = Vec::new();
        for line in self.board.pairs_through(at) {
            let total = &self.total(&self.board.needs[line], 2);
            needs.push(self.say(Phrase::NeedsPair {
                operation: self.setup.operation,
                line: &self.line(line),
                total,
            }));
            partners.extend(self.board.partner(line, value).map(|partner| self.number(partner)));
        }
        let value = &self.answer(at);
        if needs.is_empty() {
            return Reasoned::new(at, self.say(Phrase::OnlyLeft { value }));
        }
        let needs = &self.say(Phrase::List(&needs));
        let partners = &self.say(Phrase::List(&partners));
        Reasoned::new(at, self.say(Phrase::OnlyFit { needs, value, partners }))
    }

    /// Applies the rules that pupils are taught for order 3. Each rule follows from the four lines
    /// through the centre.
    fn by_order_three(&self) -> Option<Reasoned> {
        if self.board.order() != 3 {
            return None;
        }
        let operation = self.setup.operation;
        let cells = self.board.puzzle.as_slice();
        let mean = |at: usize, [a, b]: [usize; 2]| match (cells[at], cells[a], cells[b]) {
            (None, Some(a), Some(b)) => {
                Some(self.calculation_of(at, &[(1, self.cell(a)), (1, self.cell(b))], 2))
            }
            _ => None,
        };
        if self.knows_sum && cells[CENTRE].is_none() {
            let working = &self.calculation_of(CENTRE, &[(1, self.sum())], 3);
            return Some(Reasoned::new(
                CENTRE,
                self.say(Phrase::CentreFromSum { operation, working }),
            ));
        }
        if let Some(working) = &(0..CENTRE).find_map(|at| mean(CENTRE, [at, 8 - at])) {
            return Some(Reasoned::new(
                CENTRE,
                self.say(Phrase::CentreFromOpposites { operation, working }),
            ));
        }
        FAR_EDGES.into_iter().find_map(|(at, edges)| {
            let working = &mean(at, edges)?;
            Some(Reasoned::new(at, self.say(Phrase::CornerFromEdges { operation, working })))
        })
    }

    /// The last resort when there is no list. It covers a cell that is forced by required properties, by
    /// letters, or by more lines than a reader could follow.
    fn by_all_sums(&self) -> Reasoned {
        let at = self.board.tightest_blanks()[0];
        Reasoned::new(
            at,
            self.say(Phrase::AllSums { operation: self.setup.operation, value: &self.answer(at) }),
        )
    }

    /// Finds lines whose combination leaves one unknown. It prefers two lines that share a blank, and
    /// otherwise solves the line equations.
    fn combination(&self, meter: &mut Meter) -> Result<Option<Combination>, Error> {
        match self.board.crossing() {
            Some(Crossing { single, pair, leaves }) => Ok(Some(Combination {
                lines: [(pair, 1), (single, -1)].into(),
                leaves: Some(leaves),
            })),
            None => combination::shortest(&self.board, self.knows_sum, meter),
        }
    }

    /// Names the lines, and shows the arithmetic on the cells that do not cancel.
    fn combine(&self, Combination { lines, leaves }: &Combination) -> String {
        let operation = self.setup.operation;
        let factor_of = |at| -> i64 {
            let is_through =
                |line| lines_through(self.board.order(), at).any(|other| other == line);
            lines.iter().filter(|(line, _)| is_through(*line)).map(|(_, factor)| factor).sum()
        };
        // If each cell is multiplied by its factor, their total is `sums` times the line sum.
        let sums: i64 = lines.iter().map(|(_, factor)| factor).sum();
        let cells = self.board.puzzle.as_slice().iter().enumerate();
        let known = cells.filter_map(|(at, cell)| Some((factor_of(at), self.cell((*cell)?))));
        let working = &match *leaves {
            Some(at) => {
                let mut terms = Vec::from([(sums, self.sum())]);
                terms.extend(known.map(|(factor, cell)| (-factor, cell)));
                self.calculation_of(at, &terms, factor_of(at))
            }
            None => self.calculation(&known.collect::<Vec<_>>(), sums, &self.sum()),
        };
        let name = |&(line, factor): &(usize, i64)| match operation {
            Operation::Product if factor.abs() > 1 => (factor, format!("({})", self.line(line))),
            _ => (factor, self.line(line)),
        };
        let lines = &arithmetic::join(operation, lines.iter().map(name).collect());
        self.say(Phrase::Combined { operation, lines, gives_sum: leaves.is_none(), working })
    }
}
