//! What all the pictures share: colours, cell positions, labels and arrows.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use crate::construction::steps::step::{Arrow, ArrowKind, Place};

pub(super) const INK: &str = "#1f2933";
pub(super) const FAINT_INK: &str = "#616e7c";
pub(super) const PATH_INK: &str = "#e8710a";
const WRAP_INK: &str = "#1a73e8";

/// The largest displayed width or height, in pixels. Larger pictures are scaled down, because librsvg
/// cannot render more than 32,767 pixels.
const MAX_PIXELS: usize = 8192;

/// Returns the start of a picture, including its white background. The background extends `bleed` pixels
/// beyond each edge.
pub(super) fn opening(
    width: usize,
    height: usize,
    bleed: usize,
    font: usize,
    title: &str,
) -> String {
    let (width, height) = (width + 2 * bleed, height + 2 * bleed);
    let start = -(bleed as i64);
    let longer = width.max(height) as u64;
    let [across, down] =
        [width, height].map(|len| len as u64 * longer.min(MAX_PIXELS as u64) / longer);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" \
         viewBox=\"{start} {start} {width} {height}\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\" \
         font-size=\"{font}\" text-anchor=\"middle\">\n\
         <title>{title}</title>\n\
         <rect x=\"{start}\" y=\"{start}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
    )
}

/// The arrowheads, which a picture with arrows defines once.
pub(super) fn arrowheads() -> String {
    let marker = |id: &str, ink: &str, x: u8, shape: &str| {
        format!(
            "<marker id=\"{id}\" markerWidth=\"5\" markerHeight=\"5\" refX=\"{x}\" refY=\"2.5\" \
             orient=\"auto\" fill=\"{ink}\">{shape}</marker>"
        )
    };
    format!(
        "<defs>{}{}{}</defs>\n",
        marker("head", PATH_INK, 3, "<path d=\"M0 0.5L4.5 2.5L0 4.5\"/>"),
        marker("tail", PATH_INK, 2, "<path d=\"M5 0.5L0.5 2.5L5 4.5\"/>"),
        marker("wrap", WRAP_INK, 3, "<path d=\"M0 0.5L4.5 2.5L0 4.5\"/>"),
    )
}

/// Draws text that is centred on a point. The baseline is computed here, because not every renderer
/// supports `dominant-baseline`.
pub(super) fn label(
    (x, y): (usize, usize),
    font: usize,
    text: &dyn Display,
    style: &str,
) -> String {
    format!("<text x=\"{x}\" y=\"{}\"{style}>{text}</text>\n", y + font * 7 / 20)
}

/// Where a board lies in a picture.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub left: usize,
    pub top: usize,
    /// The side of a cell.
    pub side: usize,
}

impl Frame {
    pub fn corner(self, (row, column): Place) -> (usize, usize) {
        (self.left + column * self.side, self.top + row * self.side)
    }

    pub fn centre(self, place: Place) -> (usize, usize) {
        let (x, y) = self.corner(place);
        (x + self.side / 2, y + self.side / 2)
    }

    /// Draws grid lines `every` cells apart, over a square that is `cells` cells wide and starts at the
    /// cell `(start, start)`.
    pub fn rules(self, start: usize, cells: usize, every: usize, style: &str) -> String {
        let (left, top) = self.corner((start, start));
        let size = cells * self.side;
        let mut path = format!("<path fill=\"none\" stroke-linecap=\"square\" {style} d=\"");
        for offset in (0..=size).step_by(every * self.side) {
            path += &format!("M{left} {}h{size}M{} {top}v{size}", top + offset, left + offset);
        }
        path + "\"/>\n"
    }

    /// Draws an arrow that leaves room for the numbers at its ends. A move that wraps around an edge is
    /// drawn as two short dashed arrows: one leaves the first cell, and one enters the second.
    pub fn arrow(self, Arrow { from, to, kind }: Arrow) -> String {
        let [a, b] = [from, to].map(|place| self.centre(place)).map(|(x, y)| (x as i64, y as i64));
        let clear = self.side as i64 * 3 / 10;
        let stroke = |ink: &str, path: String, style: &str| {
            format!(
                "<path d=\"{path}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.75\" {style}/>\n"
            )
        };
        let line = |(x, y): Point, (end_x, end_y): Point| format!("M{x} {y}L{end_x} {end_y}");
        match kind {
            ArrowKind::Step => stroke(
                PATH_INK,
                line(towards(a, b, clear), towards(b, a, clear + 1)),
                "marker-end=\"url(#head)\"",
            ),
            ArrowKind::Wrap(down, right) => {
                let (dx, dy) = (right as i64 * 1000, down as i64 * 1000);
                let reach = self.side as i64 * 19 / 20;
                let (ahead, behind) = ((a.0 + dx, a.1 + dy), (b.0 - dx, b.1 - dy));
                let style = "stroke-dasharray=\"4 2\" marker-end=\"url(#wrap)\"";
                stroke(WRAP_INK, line(towards(a, ahead, clear), towards(a, ahead, reach)), style)
                    + &stroke(
                        WRAP_INK,
                        line(towards(b, behind, reach), towards(b, behind, clear + 1)),
                        style,
                    )
            }
            // These arrows curve to one side, and follow the grid line next to the cells that they pass.
            ArrowKind::Carry | ArrowKind::Swap => {
                let aside = (a.0 + a.1 - b.1, a.1 + b.0 - a.0);
                let bow = towards(a, aside, self.side as i64 * 2 / 3);
                let (dx, dy) = (bow.0 - a.0, bow.1 - a.1);
                let [near, far] =
                    [towards(a, b, clear), towards(b, a, clear)].map(|(x, y)| (x + dx, y + dy));
                let (start, end) = (towards(a, near, clear), towards(b, far, clear));
                let path = format!(
                    "M{} {}C{} {} {} {} {} {}",
                    start.0, start.1, near.0, near.1, far.0, far.1, end.0, end.1
                );
                let tail =
                    if kind == ArrowKind::Swap { " marker-start=\"url(#tail)\"" } else { "" };
                stroke(PATH_INK, path, &format!("marker-end=\"url(#head)\"{tail}"))
            }
        }
    }
}

type Point = (i64, i64);

/// The point at some distance from one point in the direction of another.
fn towards(from: Point, to: Point, distance: i64) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let len = (dx * dx + dy * dy).isqrt().max(1);
    (from.0 + dx * distance / len, from.1 + dy * distance / len)
}

/// Breaks a text into lines that are at most `max_width` letters wide, unless a single word is wider. A
/// Chinese character counts as two letters, and a line may break before it.
pub(super) fn wrapped(text: &str, max_width: usize) -> Vec<String> {
    let is_wide = |c: char| c >= '\u{2e80}';
    let width = |text: &str| text.chars().map(|c| 1 + usize::from(is_wide(c))).sum::<usize>();
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let starts_word = |&(_, c): &(usize, char)| c == ' ' || (is_wide(c) && c.is_alphabetic());
        let end = rest.char_indices().skip(1).find(starts_word).map_or(rest.len(), |(at, _)| at);
        let (word, after) = rest.split_at(end);
        if !line.is_empty() && width(&line) + width(word) > max_width {
            lines.push(core::mem::take(&mut line));
        }
        line += if line.is_empty() { word.trim_start() } else { word };
        rest = after;
    }
    if !line.is_empty() {
        lines.push(line);
    }
    lines
}
