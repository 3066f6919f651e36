//! The steps of a method as printable pages.

use alloc::format;
use alloc::string::{String, ToString};

use super::page::page;
use super::wording::Phrase;
use crate::construction::Steps;
use crate::error::Error;
use crate::grid::{Grid, Puzzle};
use crate::text::{Format, Writer, escape};
use crate::verify::{Values, Verifier};
use crate::wording::Language;

impl Steps {
    /// Sets the language of the captions. Captions from another crate stay as they are.
    pub fn language(mut self, language: Language) -> Self {
        self.language = language;
        self
    }

    /// Returns the steps as one HTML document that prints on A4 and Letter paper.
    ///
    /// It has a title, the same panels as [`into_svg`](Self::into_svg), and a check of the line sums. No
    /// panel is split between two pages.
    ///
    /// # Errors
    ///
    /// Returns [`Error::OutOfMemory`] if an allocation fails.
    ///
    /// # Examples
    ///
    /// ```
    /// assert!(magic_square::explain(5)?.into_html()?.contains("add up to 65"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn into_html(self) -> Result<String, Error> {
        let language = self.language;
        let method = self.method.as_deref().map(escape::xml);
        let panels = self.panels();
        let mut body = String::from("<div>");
        for (number, step) in &panels {
            let number = language.step_label(*number);
            body += &figure(
                &step.picture(),
                &format!("<b>{number}</b> {}", escape::xml(step.caption())),
            );
        }
        let last = panels.last().map(|(_, step)| step.board());
        if let Some(grid) = last.and_then(finished) {
            let report = Verifier::new().values(Values::Any).verify(&grid);
            let sum = &report.expected_sum().to_string();
            let check = if report.passed() { Phrase::Check { sum } } else { Phrase::FailedCheck };
            body +=
                &figure(&Writer::new(Format::Svg).sums(true).render(&grid)?, &language.say(check));
        }
        let across = match panels.iter().map(|(_, step)| step.board().order()).max() {
            // Nine steps and the check fit on one page only with four across.
            None | Some(..=3) => 4,
            Some(4..=6) => 3,
            Some(7..=10) => 2,
            Some(_) => 1,
        };
        let style = format!(
            "figure {{ width: {}mm; margin-bottom: 5mm }}\nsvg {{ display: block; width: {}mm; height: auto }}\n",
            183 / across,
            183 / across - 6,
        );
        let title = language.say(Phrase::StepsTitle {
            method: method.as_deref(),
            order: last.map_or(0, Puzzle::order),
        });
        Ok(page(language, &title, &style, &(body + "</div>\n")))
    }
}

fn figure(picture: &str, caption: &str) -> String {
    format!("<figure>\n{picture}<figcaption>{caption}</figcaption>\n</figure>")
}

/// Returns the board as a grid, or `None` if it still has blanks.
fn finished(board: &Puzzle) -> Option<Grid<i64>> {
    Grid::from_vec(board.order(), board.as_slice().iter().copied().collect::<Option<_>>()?).ok()
}
