//! A printable page of puzzles.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::setter::Exercise;
use crate::error::Error;
use crate::text::Fraction;
use crate::text::escape;

/// What A4 and Letter both leave between the margins, in tenths of a millimetre like all lengths here.
const PAGE_WIDTH: usize = 1830;

/// The least room between two puzzles.
const GAP: usize = 60;

const STYLE: &str = "\
@page { margin: 12mm }
body { width: 184mm; margin: 0 auto; font: 10pt/1.25 sans-serif; color: #000; background: #fff }
h1 { margin: 0 0 4mm; font-size: 17pt; overflow-wrap: anywhere }
p { margin: 0 0 3mm }
.name span { display: inline-block; width: 90mm; border-bottom: 0.3mm solid }
.key { break-before: page }
figure { display: inline-block; margin: 0 0 3mm; vertical-align: top; break-inside: avoid }
figcaption { margin: 0 4mm 1mm 0; font-size: 9pt }
table { border-collapse: collapse; border: 0.5mm solid }
td { box-sizing: border-box; padding: 0; border: 0.25mm solid; text-align: center; white-space: nowrap }
.found { font-weight: bold; text-decoration: underline; background: #e4e4e4; print-color-adjust: exact }
@media screen { body { margin: 12mm auto } .key { margin-top: 12mm } }
";

/// Puzzles and their answer key as one HTML page, which has no scripts and prints on A4 and Letter.
///
/// ```
/// use magic_square::classroom::{Tutor, Worksheet};
///
/// let exercises = Tutor::new().exercises(3, 6)?;
/// let page = Worksheet::new(exercises).title("Tenths").unit("0.1".parse()?).to_html()?;
/// assert!(page.contains("<h1>Tenths</h1>") && page.contains("0.1 to 0.9"));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Worksheet {
    exercises: Vec<Exercise>,
    title: String,
    unit: Fraction,
}

impl Worksheet {
    /// A worksheet of whole numbers, with the title "Magic squares".
    pub fn new(exercises: impl IntoIterator<Item = Exercise>) -> Self {
        let exercises = exercises.into_iter().collect();
        Self { exercises, title: "Magic squares".into(), unit: Fraction::ONE }
    }

    /// Sets the title, which is text and never markup.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Writes every number as a multiple of a unit, such as `0.1` or `1/4`.
    pub fn unit(self, unit: Fraction) -> Self {
        Self { unit, ..self }
    }

    /// The page. Its markup and its look may change between releases.
    ///
    /// # Errors
    ///
    /// There is no puzzle, the puzzles differ in order, or the unit is not positive.
    pub fn to_html(&self) -> Result<String, Error> {
        self.unit.check_unit()?;
        let Some(order) = self.exercises.first().map(|first| first.puzzle().order()) else {
            return Err(Error::invalid("a worksheet needs at least one puzzle"));
        };
        if self.exercises.iter().any(|exercise| exercise.puzzle().order() != order) {
            return Err(Error::invalid("the puzzles of a worksheet have one order"));
        }
        let title = escape::xml(&self.title);
        let sizes = self.sizes(order);
        let (mut puzzles, mut answers) = (String::new(), String::new());
        for (exercise, number) in self.exercises.iter().zip(1..) {
            let sum = self.unit.typeset(exercise.solution().sum());
            let caption = format!("<b>{number}.</b> Sum <b>{sum}</b> ({})", exercise.difficulty());
            let numbers = self.numbers(exercise);
            puzzles += &self.figure(exercise, &format!("{caption}<br>Use {numbers}"), false);
            answers += &self.figure(exercise, &caption, true);
        }
        Ok(format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <title>{title}</title>\n<style>\n{STYLE}{sizes}</style>\n</head>\n<body>\n\
             <h1>{title}</h1>\n<p class=\"name\">Name: <span></span></p>\n\
             <p>Fill the blanks so that every row, every column and both diagonals have the sum. \
             Use each listed number once.</p>\n<div>{puzzles}</div>\n\
             <section class=\"key\">\n<h1>{title}: answers</h1>\n\
             <p>The underlined numbers were blank.</p>\n<div>{answers}</div>\n</section>\n\
             </body>\n</html>\n"
        ))
    }

    /// The style that depends on the order and on the longest number.
    fn sizes(&self, order: usize) -> String {
        // Small squares go twelve to a page, middling ones six, and the rest two or one.
        let height = match order {
            ..=4 => 400 / order.max(3),
            5..=7 => 600 / order,
            _ => 85,
        };
        let cells = self.exercises.iter().flat_map(|exercise| exercise.solution().iter());
        let lengths = cells.map(|&cell| self.unit.typeset(cell.into()).chars().count());
        // A bold digit is up to 0.7 of the font size wide, and a cell has room for one more.
        let tenths_of_font = 7 * (lengths.max().unwrap_or(1) + 1);
        let widest = (PAGE_WIDTH - GAP) / order;
        let font = (height * 2 / 5).min(45).min(widest * 10 / tenths_of_font).max(1);
        let width = height.max(font * tenths_of_font / 10);
        let columns = (PAGE_WIDTH / (order * width + GAP)).clamp(1, 3);
        let mm = |tenths: usize| format!("{}.{}mm", tenths / 10, tenths % 10);
        format!(
            "figure {{ width: {} }}\ntd {{ width: {}; height: {}; font-size: {} }}\n",
            mm(PAGE_WIDTH / columns),
            mm(width),
            mm(height),
            mm(font),
        )
    }

    /// The numbers in rising order, with runs shortened: `4 to 15, 17 to 20`.
    fn numbers(&self, exercise: &Exercise) -> String {
        let mut numbers = exercise.solution().as_slice().to_vec();
        numbers.sort_unstable();
        let text = |number: i64| self.unit.typeset(number.into());
        let mut parts = Vec::new();
        for run in numbers.chunk_by(|&a, &b| a.checked_add(1) == Some(b)) {
            match *run {
                [first, _, _, .., last] => parts.push(format!("{} to {}", text(first), text(last))),
                _ => parts.extend(run.iter().map(|&number| text(number))),
            }
        }
        let is_whole = self.unit.in_units(Fraction::ONE) == Some(1);
        // Decimal commas need another mark between them.
        let list = parts.join(if text(1).contains(',') { "; " } else { ", " });
        if is_whole || parts.len() == numbers.len() {
            return list;
        }
        format!("{list} in steps of {}", self.unit)
    }

    /// No space follows it, as that would take up room on the line.
    fn figure(&self, exercise: &Exercise, caption: &str, is_key: bool) -> String {
        let mut html = format!("<figure>\n<figcaption>{caption}</figcaption>\n<table>\n");
        for (clues, values) in exercise.puzzle().rows().zip(exercise.solution().rows()) {
            html += "<tr>";
            for (clue, &value) in clues.iter().zip(values) {
                let text = self.unit.typeset(value.into());
                html += &match clue {
                    Some(_) => format!("<td>{text}</td>"),
                    None if is_key => format!("<td class=\"found\">{text}</td>"),
                    None => "<td></td>".into(),
                };
            }
            html += "</tr>\n";
        }
        html + "</table>\n</figure>"
    }
}
