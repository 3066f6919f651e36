//! A printable page of puzzles.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::difficulty::Difficulty;
use super::exercise::{Exercise, Part, ProductExercise};
use super::listing::list_numbers;
use super::page::page;
use crate::classroom::wording::Phrase;
use crate::error::Error;
use crate::grid::{AsGrid, Grid};
use crate::square::MagicSquare;
use crate::text::number::write::{Spelled, Tail};
use crate::text::{Fraction, escape};
use crate::wording::Language;

/// The width between the margins that fits both A4 and Letter paper. All lengths in this file are in
/// tenths of a millimetre.
const PAGE_WIDTH: usize = 1830;

/// The smallest space between two puzzles.
const GAP: usize = 60;

/// The smallest font size that is wanted. Cells are enlarged to allow it, as long as they fit the page.
const MIN_FONT: usize = 28;

const STYLE: &str = "\
.name span { display: inline-block; width: 90mm; border-bottom: 0.3mm solid }
.key { break-before: page }
table { border-collapse: collapse; border: 0.5mm solid; table-layout: fixed }
td { box-sizing: border-box; padding: 0; border: 0.25mm solid; line-height: 1; text-align: center; white-space: nowrap }
.found { font-weight: bold; text-decoration: underline; background: #e4e4e4; print-color-adjust: exact }
.fraction { display: inline-block; margin: 0 0.1em; font-size: 80%; line-height: 1.1; text-align: center; vertical-align: middle }
.fraction span { display: block }
.fraction span:first-child { border-bottom: 0.07em solid }
.found .fraction { padding: 0 0.25em 0.1em; border-bottom: 0.12em solid }
.fraction .slash { display: none }
@media screen { .key { margin-top: 12mm } }
";

/// Puzzles and their answer key as one HTML page, which has no scripts and prints on A4 and Letter.
///
/// [`Tutor::worksheet`](super::Tutor::worksheet) creates a worksheet with varied puzzles.
///
/// ```
/// use magic_square::classroom::{Tutor, Worksheet};
///
/// let exercises = Tutor::new().unit("0.1".parse()?).exercises(3, 6)?;
/// let page = Worksheet::new(exercises).title("Tenths").to_html()?;
/// assert!(page.contains("<h1>Tenths</h1>") && page.contains("0.1 to 0.9"));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Worksheet<S = MagicSquare<i64>> {
    exercises: Vec<Exercise<S>>,
    title: Option<String>,
    language: Language,
}

impl Worksheet {
    /// Creates a worksheet in English, with the title "Magic squares".
    pub fn new(exercises: impl IntoIterator<Item = Exercise>) -> Self {
        Self::of(exercises.into_iter().collect())
    }
}

impl Worksheet<Grid<i64>> {
    /// Creates a worksheet in English, with the title "Multiplication squares".
    pub fn of_products(exercises: impl IntoIterator<Item = ProductExercise>) -> Self {
        Self::of(exercises.into_iter().collect())
    }
}

impl<S: AsGrid<i64>> Worksheet<S> {
    fn of(exercises: Vec<Exercise<S>>) -> Self {
        Self { exercises, title: None, language: Language::English }
    }

    /// Sets the title. It is plain text, so any HTML in it is escaped.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Sets the language of the page.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Returns the puzzles.
    pub fn exercises(&self) -> &[Exercise<S>] {
        &self.exercises
    }

    /// Returns the page as HTML. Its markup and its appearance may change between releases.
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if there are no puzzles, or if they do not all have the same
    /// order.
    pub fn to_html(&self) -> Result<String, Error> {
        let Some(first) = self.exercises.first() else {
            return Err(Error::invalid("a worksheet needs at least one puzzle"));
        };
        let order = first.puzzle().order();
        let operation = first.operation;
        if self.exercises.iter().any(|exercise| exercise.puzzle().order() != order) {
            return Err(Error::invalid("the puzzles of a worksheet must all have the same order"));
        }
        let say = |phrase| self.language.say(phrase);
        let title = &match &self.title {
            Some(title) => escape::xml(title),
            None => say(Phrase::SheetTitle { operation }),
        };
        let mut puzzles = String::new();
        let mut answers = String::new();
        for (exercise, number) in self.exercises.iter().zip(1..) {
            puzzles += &self.figure(exercise, number, false);
            answers += &self.figure(exercise, number, true);
        }
        let all_show = |part| self.exercises.iter().all(|exercise| exercise.shows(part));
        let task = Phrase::Task {
            operation,
            shows_sum: all_show(Part::Sum),
            shows_numbers: all_show(Part::Numbers),
        };
        let body = format!(
            "<p class=\"name\">{} <span></span></p>\n<p>{}</p>\n<div>{puzzles}</div>\n\
             <section class=\"key\">\n<h1>{}</h1>\n<p>{}</p>\n<div>{answers}</div>\n</section>\n",
            say(Phrase::Name),
            say(task),
            self.language.say(Phrase::AnswersTitle { title }),
            say(Phrase::AnswersNote),
        );
        Ok(page(self.language, title, &[STYLE, &self.sizes(order)].concat(), &body))
    }

    /// Returns the CSS that depends on the order and on the longest number. Cells are square.
    fn sizes(&self, order: usize) -> String {
        // A page holds twelve small squares, six medium ones, or one or two large ones.
        let usual = match order {
            ..=4 => 380 / order.max(3),
            5..=7 => 580 / order,
            _ => 85,
        };
        let mut longest = 1;
        for exercise in &self.exercises {
            for &cell in exercise.solution().as_grid().iter() {
                longest = longest.max(width(&exercise.unit.spell_multiple(cell.into())));
            }
        }
        // A bold digit is up to 0.7 of the font size wide, and the padding of a cell adds another 0.3.
        let tenths_of_font = 7 * longest + 3;
        let side = usual.max(MIN_FONT * tenths_of_font / 10).min((PAGE_WIDTH - GAP) / order);
        let font = (side * 2 / 5).min(45).min(side * 10 / tenths_of_font).max(1);
        let columns = (PAGE_WIDTH / (order * side + GAP)).clamp(1, 3);
        let mm = |tenths: usize| format!("{}.{}mm", tenths / 10, tenths % 10);
        format!(
            "figure {{ width: {} }}\ntd {{ width: {1}; height: {1}; font-size: {2} }}\n",
            mm(PAGE_WIDTH / columns),
            mm(side),
            mm(font),
        )
    }

    /// Returns the text above a puzzle. The answer key always shows the sum, and never the list of
    /// numbers.
    fn caption(&self, exercise: &Exercise<S>, number: usize, is_key: bool) -> String {
        let mut parts = Vec::from([format!("<b>{number}.</b>")]);
        if is_key || exercise.shows(Part::Sum) {
            let sum = &format!("<b>{}</b>", markup(exercise.unit, exercise.total_count()));
            parts.push(self.language.say(Phrase::Sum { operation: exercise.operation, sum }));
        }
        if exercise.shows(Part::Grade) {
            parts.push(self.language.say(match exercise.difficulty() {
                Difficulty::Easy => Phrase::Easy,
                Difficulty::Medium => Phrase::Medium,
                Difficulty::Hard => Phrase::Hard,
            }));
        }
        if is_key || !exercise.shows(Part::Numbers) {
            return parts.join(" ");
        }
        let number = |count: i64| markup(exercise.unit, count.into());
        let numbers = &list_numbers(
            exercise.solution().as_grid().as_slice(),
            exercise.unit,
            usize::MAX,
            self.language,
            &number,
        );
        parts.join(" ") + "<br>" + &self.language.say(Phrase::Use { numbers })
    }

    /// Returns one puzzle as HTML. It does not end in white space, which would take up room between the
    /// puzzles of a row.
    fn figure(&self, exercise: &Exercise<S>, number: usize, is_key: bool) -> String {
        let caption = self.caption(exercise, number, is_key);
        let mut html = format!("<figure>\n<figcaption>{caption}</figcaption>\n<table>\n");
        for (clues, values) in exercise.puzzle().rows().zip(exercise.solution().as_grid().rows()) {
            html += "<tr>";
            for (clue, &value) in clues.iter().zip(values) {
                let text = markup(exercise.unit, value.into());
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

/// Returns a multiple of a unit as HTML. A fraction has its numerator above its denominator.
fn markup(unit: Fraction, count: i128) -> String {
    let number = unit.spell_multiple(count);
    let Tail::Fraction { numerator, denominator } = &number.tail else {
        return format!("{number:#}");
    };
    format!(
        "{}{}<span class=\"fraction\"><span>{numerator}</span><span class=\"slash\">/</span><span>{denominator}</span></span>",
        if number.is_negative { "−" } else { "" },
        number.whole,
    )
}

/// Returns the printed width of a number, measured in digits.
fn width(number: &Spelled) -> usize {
    let tail = match &number.tail {
        Tail::None => 0,
        Tail::Decimals { digits, .. } => 1 + digits.len(),
        Tail::Fraction { numerator, denominator } => {
            1 + numerator.len().max(1 + denominator.ilog10() as usize)
        }
        Tail::Glyph { is_spaced, .. } => 1 + usize::from(*is_spaced),
    };
    usize::from(number.is_negative) + number.whole.len() + tail
}
