//! The steps of a method as Markdown, and as a sheet of panels.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::convert::Infallible;

use super::draw::{self, FAINT_INK, Frame, INK};
use super::format::Format;
use super::layout::Layout;
use crate::construction::steps::step::{ArrowKind, Outline};
use crate::construction::steps::{Step, Steps};
use crate::text::escape;

/// Sizes in pixels: the fonts, the average width of their characters, the height of a line of a caption,
/// and the space around a board.
const FONT: usize = 16;
const DIGIT: usize = 10;
const CAPTION_FONT: usize = 14;
const LETTER: usize = 7;
const LINE: usize = 18;
const MARGIN: usize = 20;

const MIN_CELL: usize = 40;
const MIN_PANEL_WIDTH: usize = 240;

/// A sheet has as many panels across as fit this width, and at least one.
const SHEET: usize = 1000;

/// More arrows across a board than this would hide it, so only a sample of them is drawn.
const MAX_LONG_ARROWS: usize = 4;

/// Once a sheet has more than `MAX_CELLS` cells and more than `MIN_PANELS` panels, it skips to the last
/// panel.
const MAX_CELLS: usize = 1 << 15;
const MIN_PANELS: usize = 9;

const MARK: &str = "#fde9b8";

impl Step {
    /// Returns the step as Markdown: the caption, and then the board as a table with the marked cells in
    /// bold.
    ///
    /// ```
    /// use magic_square::{Construction, Siamese};
    ///
    /// let text = Siamese.explain(3)?.next().unwrap().to_markdown();
    /// assert!(text.starts_with("Put 1 in the middle") && text.contains("| . | **1** | . |"));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn to_markdown(&self) -> String {
        let n = self.board.order();
        let cells = self.cells();
        let cell = |row: usize, column: usize| match &cells[row * n + column] {
            (text, true) if text.is_empty() => Some("**.**".into()),
            (text, true) => Some(format!("**{text}**")),
            (text, false) if text.is_empty() => None,
            (text, false) => Some(text.clone()),
        };
        let mut text = escape::markdown(&self.caption) + "\n\n";
        if let Some(layout) = Layout::of(Format::Markdown) {
            let Ok(()) = layout.unaligned().write_words((n, 0..n), &cell, &mut |piece| {
                text.push_str(piece);
                Ok::<(), Infallible>(())
            });
        }
        text
    }

    fn cell_side(&self) -> usize {
        let digits = self.cells().iter().map(|(text, _)| text.len()).max().unwrap_or(0);
        MIN_CELL.max(digits * DIGIT + 18)
    }

    /// Draws the board as a separate SVG picture.
    pub(crate) fn picture(&self) -> String {
        let side = self.cell_side();
        let size = self.board.order() * side + 2 * MARGIN;
        let opening = draw::opening(size, size, 0, FONT, &escape::xml(&self.caption));
        let frame = Frame { left: MARGIN, top: MARGIN, side };
        opening + &draw::arrowheads() + &board(self, frame) + "</svg>\n"
    }
}

impl Steps {
    /// Draws the steps as one SVG sheet of panels with captions. Arrows show the moves and swaps.
    ///
    /// If a method places more than nine numbers one at a time, each panel shows a whole diagonal run of
    /// them. Above order 31, the sheet shows only the first runs and the last one.
    pub fn into_svg(self) -> String {
        let panels = self.panels();
        let order = panels.iter().map(|(_, panel)| panel.board.order()).max().unwrap_or(1);
        let side = panels.iter().map(|(_, panel)| panel.cell_side()).max().unwrap_or(MIN_CELL);
        let width = MIN_PANEL_WIDTH.max(order * side + 2 * MARGIN);
        let across = (SHEET / width).clamp(1, panels.len().max(1));
        // Spread the panels over the rows as evenly as possible.
        let across = panels.len().div_ceil(panels.len().div_ceil(across).max(1)).max(1);

        let mut body = String::new();
        let mut top = 0;
        for row in panels.chunks(across) {
            let boards = row.iter().map(|(_, panel)| panel.board.order() * side).max().unwrap_or(0);
            let mut most_lines = 0;
            for ((number, panel), column) in row.iter().zip(0..) {
                let size = panel.board.order() * side;
                let left = column * width + (width - size) / 2;
                body +=
                    &board(panel, Frame { left, top: top + MARGIN + (boards - size) / 2, side });
                let lines = draw::wrapped(
                    &format!("{number}. {}", panel.caption),
                    (width - MARGIN) / LETTER,
                );
                let style = format!(" font-size=\"{CAPTION_FONT}\" fill=\"{INK}\"");
                for (line, index) in lines.iter().zip(0..) {
                    let place =
                        (column * width + width / 2, top + boards + 2 * MARGIN + index * LINE + 4);
                    body += &draw::label(place, CAPTION_FONT, &escape::xml(line), &style);
                }
                most_lines = most_lines.max(lines.len());
            }
            top += boards + 2 * MARGIN + most_lines * LINE + 4;
        }
        let opening =
            draw::opening(across * width, top + MARGIN / 2, 0, FONT, "The steps of a method");
        opening + &draw::arrowheads() + &body + "</svg>\n"
    }

    /// Returns the steps with their numbers. In a long walk, each diagonal run becomes one step. Once
    /// there are too many steps for a sheet, all the rest are skipped except the last.
    pub(crate) fn panels(mut self) -> Vec<(usize, Step)> {
        let mut panels = Vec::new();
        let mut cells = 0;
        for (number, step) in (1..).zip(core::iter::from_fn(|| self.next_run())) {
            if cells > MAX_CELLS && panels.len() > MIN_PANELS {
                panels.pop();
            }
            cells += step.board.as_slice().len();
            panels.push((number, step));
        }
        panels
    }
}

fn board(step: &Step, frame: Frame) -> String {
    let n = step.board.order();
    let side = frame.side;
    let mut picture = format!("<path fill=\"{MARK}\" d=\"");
    for &place in &step.marked {
        let (x, y) = frame.corner(place);
        picture += &format!("M{x} {y}h{side}v{side}h-{side}z");
    }
    picture += "\"/>\n";
    picture += &frame.rules(0, n, 1, &format!("stroke=\"{FAINT_INK}\" stroke-opacity=\"0.45\""));
    let heavy = format!("stroke=\"{INK}\" stroke-width=\"2\"");
    picture += &match step.outline {
        Outline::Blocks(order) => frame.rules(0, n, order, &heavy),
        Outline::Inset(margin) => frame.rules(margin, n - 2 * margin, n - 2 * margin, &heavy),
    };

    let are_long =
        step.arrows.iter().any(|arrow| matches!(arrow.kind, ArrowKind::Carry | ArrowKind::Swap));
    let every = if are_long { step.arrows.len().div_ceil(MAX_LONG_ARROWS) } else { 1 };
    for &arrow in step.arrows.iter().step_by(every) {
        picture += &frame.arrow(arrow);
    }
    picture += &format!("<g fill=\"{INK}\">\n");
    for (at, (text, is_marked)) in step.cells().iter().enumerate() {
        if text.is_empty() {
            continue;
        }
        let style = if *is_marked { " font-weight=\"bold\"" } else { "" };
        picture += &draw::label(frame.centre((at / n, at % n)), FONT, text, style);
    }
    picture + "</g>\n"
}
