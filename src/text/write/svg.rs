//! Drawing a square as an SVG picture.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Out;
use super::draw::{self, FAINT_INK, Frame, INK, PATH_INK, label};
use super::margins::{self, Margin};
use crate::construction::steps::step::{Arrow, ArrowKind, Place};
use crate::error::{Error, check_limit};
use crate::grid::Line;
use crate::support::memory;
use crate::text::escape;

/// A larger picture would be hundreds of megabytes.
const MAX_ORDER: u64 = 1000;

/// librsvg cannot render more than a million elements. So above this order, cells of the same shade
/// share one `<path>` element, and the path through the cells has no arrows.
const MAX_DETAILED: usize = 500;

/// Above this order, for the same reason, two neighbouring cells share each `<text>` element.
const MAX_UNPAIRED: usize = 990;

/// Above this order, the path only shows an overall pattern, so it is allowed to cross the numbers.
const MAX_CLEARED: usize = 100;

/// The maximum number of squares or points in one element, because XML parsers limit the length of an
/// attribute.
const PATH_PARTS: usize = 10_000;

/// Sizes in pixels: a digit's width at the font size, the minimum side of a cell, and the border.
const FONT: usize = 20;
const DIGIT: usize = 13;
const CELL: usize = 48;
const BORDER: usize = 6;

/// The same for a caption: its font, the width of a letter, and the height of a line.
const CAPTION_FONT: usize = 14;
const CAPTION_LETTER: usize = 8;
const CAPTION_LINE: usize = 18;

const WRONG_INK: &str = "#c5221f";

/// The RGB colours of the smallest and the largest value. Both are light enough for dark digits.
const SHADES: [[i128; 3]; 2] = [[255, 255, 255], [120, 176, 226]];

/// What is drawn besides the cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Extras {
    pub caption: String,
    pub shading: bool,
    pub path: bool,
    pub sums: bool,
}

pub(super) struct Picture<'a> {
    options: &'a Extras,
    number: &'a dyn Fn(i128) -> String,
    order: usize,
    bounds: (i128, i128),
    cells: Vec<Option<i128>>,
    margins: Vec<Margin>,
    side: usize,
    /// The left edge of the grid. The margin to the left of it holds the sum of the anti-diagonal.
    left: usize,
}

impl<'a> Picture<'a> {
    pub fn new(
        options: &'a Extras,
        order: usize,
        bounds: (i128, i128),
        cell: &dyn Fn(usize, usize) -> Option<i128>,
        number: &'a dyn Fn(i128) -> String,
        has_unit: bool,
    ) -> Result<Self, Error> {
        check_limit("the order of an SVG", order as u64, MAX_ORDER)?;
        let mut cells = memory::with_capacity((order * order) as u64)?;
        cells.extend((0..order * order).map(|at| cell(at / order, at % order)));
        let margins =
            if options.sums { margins::of(order, &cells, number, has_unit) } else { Vec::new() };

        let lengths = cells.iter().flatten().map(|&cell| number(cell).chars().count());
        let digits = lengths.chain(margins.iter().map(|margin| margin.text.chars().count()));
        let digits = digits.max().unwrap_or(1);
        let side = CELL.max((digits * DIGIT + 16).next_multiple_of(2));
        let left = BORDER + if options.sums { side } else { 0 };
        Ok(Self { options, number, order, bounds, cells, margins, side, left })
    }

    pub fn write<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        let mut text = String::new();
        self.draw(&mut |piece| {
            text.push_str(piece);
            if text.len() < 1 << 16 { Ok(()) } else { out(&core::mem::take(&mut text)) }
        })?;
        out(&text)
    }

    fn draw<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        let Self { order: n, left, .. } = *self;
        let size = n * self.side;
        let (width, height) = (size + 2 * left, size + left + BORDER);
        let caption = draw::wrapped(&self.options.caption, width / CAPTION_LETTER);
        let bottom = height;
        let height = bottom + caption.len() * CAPTION_LINE;
        // The arrows of a path that wraps around extend beyond the edges.
        let bleed = if self.options.path { self.side / 4 } else { 0 };
        out(&draw::opening(width, height, bleed, FONT, &format!("A square of order {n}")))?;
        if self.options.shading {
            self.shade(out)?;
        }
        out(&self.frame().rules(0, n, 1, &format!("stroke=\"{FAINT_INK}\"")))?;
        out(&format!(
            "<rect x=\"{left}\" y=\"{BORDER}\" width=\"{size}\" height=\"{size}\" fill=\"none\" \
             stroke=\"{INK}\" stroke-width=\"2\"/>\n"
        ))?;
        if self.options.path {
            self.trace(out)?;
            self.clear_labels(out)?;
        }
        out(&format!("<g fill=\"{INK}\">\n"))?;
        self.label_cells(out)?;
        out("</g>\n")?;
        self.margins(out)?;
        for (index, line) in caption.iter().enumerate() {
            let place = (width / 2, bottom + index * CAPTION_LINE + CAPTION_LINE / 3);
            let style = format!(" font-size=\"{CAPTION_FONT}\" fill=\"{INK}\"");
            out(&label(place, CAPTION_FONT, &escape::xml(line), &style))?;
        }
        out("</svg>\n")
    }

    /// The value and the index of each cell that is not blank.
    fn filled(&self) -> impl Iterator<Item = (i128, usize)> {
        self.cells.iter().enumerate().filter_map(|(at, &cell)| Some((cell?, at)))
    }

    fn frame(&self) -> Frame {
        Frame { left: self.left, top: BORDER, side: self.side }
    }

    fn place(&self, at: usize) -> Place {
        (at / self.order, at % self.order)
    }

    fn centre(&self, at: usize) -> (usize, usize) {
        self.frame().centre(self.place(at))
    }

    fn label_cells<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        let mut cells = self.filled().peekable();
        while let Some((value, at)) = cells.next() {
            let (x, y) = self.centre(at);
            let is_beside = |&(_, next): &(i128, usize)| next == at + 1 && next % self.order > 0;
            match cells.next_if(|next| self.order > MAX_UNPAIRED && is_beside(next)) {
                // Pad with U+2007, the figure space, which is as wide as a digit.
                Some((next, _)) => {
                    let len = self.side * 9 / (5 * FONT);
                    let [value, next] = [value, next].map(self.number);
                    let pair = format!("{value:\u{2007}^len$}{next:\u{2007}^len$}");
                    out(&label((x + self.side / 2, y), FONT, &pair, ""))?;
                }
                None => out(&label((x, y), FONT, &(self.number)(value), ""))?,
            }
        }
        Ok(())
    }

    /// The filled cells in ascending order of value.
    fn ascending(&self) -> Vec<(i128, usize)> {
        let mut ascending: Vec<_> = self.filled().collect();
        ascending.sort_unstable();
        ascending
    }

    fn shade_of(&self, value: i128) -> [i128; 3] {
        let (smallest, largest) = self.bounds;
        [0, 1, 2].map(|i| {
            let [light, dark] = SHADES.map(|shade| shade[i]);
            light + (dark - light) * (value - smallest) / (largest - smallest).max(1)
        })
    }

    fn shade<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        let shade = |value| self.shade_of(value);
        let side = self.side;
        let ascending = self.ascending();
        let alike = ascending.chunk_by(|a, b| shade(a.0) == shade(b.0));
        let cells_per_element = if self.order > MAX_DETAILED { PATH_PARTS } else { 1 };
        let corner = |at| self.frame().corner(self.place(at));
        for cells in alike.flat_map(|cells| cells.chunks(cells_per_element)) {
            let [red, green, blue] = shade(cells[0].0);
            let fill = format!("fill=\"#{red:02x}{green:02x}{blue:02x}\"");
            if let [(_, at)] = *cells {
                let (x, y) = corner(at);
                out(&format!(
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" {fill}/>\n"
                ))?;
                continue;
            }
            out(&format!("<path {fill} d=\""))?;
            for &(_, at) in cells {
                let (x, y) = corner(at);
                out(&format!("M{x} {y}h{side}v{side}h-{side}z"))?;
            }
            out("\"/>\n")?;
        }
        Ok(())
    }

    /// Draws a line through the cells in ascending order. If there are arrows too, the line is faint,
    /// and only shows where the path continues after it wraps around an edge.
    fn trace<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        let places: Vec<_> = self.ascending().iter().map(|&(_, at)| self.place(at)).collect();
        let has_arrows = self.order <= MAX_DETAILED;
        let opacity = if has_arrows { "0.1" } else { "0.5" };
        for start in (0..places.len().max(1)).step_by(PATH_PARTS) {
            out(&format!(
                "<polyline fill=\"none\" stroke=\"{PATH_INK}\" stroke-opacity=\"{opacity}\" points=\""
            ))?;
            for &place in places[start..].iter().take(PATH_PARTS + 1) {
                let (x, y) = self.frame().centre(place);
                out(&format!("{x},{y} "))?;
            }
            out("\"/>\n")?;
        }
        if has_arrows {
            out(&draw::arrowheads())?;
            for arrow in arrows(self.order, &places) {
                out(&self.frame().arrow(arrow))?;
            }
        }
        Ok(())
    }

    /// Draws a patch of the background colour under each number, so that the path passes behind it.
    fn clear_labels<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        if self.order > MAX_CLEARED {
            return Ok(());
        }
        for (value, at) in self.filled() {
            let (x, y) = self.centre(at);
            let half = ((self.number)(value).chars().count() - 1) * DIGIT / 3;
            let [red, green, blue] =
                if self.options.shading { self.shade_of(value) } else { SHADES[0] };
            out(&format!(
                "<path d=\"M{} {y}h{}\" stroke=\"#{red:02x}{green:02x}{blue:02x}\" stroke-width=\"{}\" stroke-linecap=\"round\"/>\n",
                x - half,
                2 * half + 1,
                FONT + 2,
            ))?;
        }
        Ok(())
    }

    /// Draws each sum at the end of its line, just beyond the right or the bottom edge.
    fn margins<E>(&self, out: &mut Out<E>) -> Result<(), E> {
        for &Margin { line, ref text, is_wrong } in &self.margins {
            let (x, y) = self.centre(line.offsets(self.order).last().unwrap_or(0));
            let place = match line {
                Line::Row(_) => (x + self.side, y),
                Line::Column(_) => (x, y + self.side),
                Line::MainDiagonal => (x + self.side, y + self.side),
                Line::AntiDiagonal => (x - self.side, y + self.side),
            };
            // Bold and underlined as well as red, for black-and-white printers.
            let style = if !is_wrong {
                format!(" fill=\"{FAINT_INK}\" font-style=\"italic\"")
            } else {
                format!(
                    " fill=\"{WRONG_INK}\" font-weight=\"bold\" text-decoration=\"underline\" class=\"wrong\""
                )
            };
            out(&label(place, FONT, text, &style))?;
        }
        Ok(())
    }
}

/// Returns the arrows along a path.
///
/// In a method such as the Siamese one, most moves are the same short move, which wraps around the
/// edges. If there is such a move, it is drawn as a wrap wherever it crosses an edge, instead of as a
/// line across the square.
fn arrows(n: usize, path: &[Place]) -> Vec<Arrow> {
    let direct = |pair: &[Place]| {
        (pair[1].0 as isize - pair[0].0 as isize, pair[1].1 as isize - pair[0].1 as isize)
    };
    let shortest = |by: isize| (by + (n + n / 2) as isize) % n as isize - (n / 2) as isize;
    let wrapped = |pair: &[Place]| (shortest(direct(pair).0), shortest(direct(pair).1));
    let is_usual = |by: &(isize, isize)| {
        2 * path.windows(2).filter(|pair| wrapped(pair) == *by).count() > path.len()
    };
    // Try every move of up to two cells in each direction.
    let usual = (0..25).map(|i| (i / 5 - 2, i % 5 - 2)).find(is_usual);
    let mut arrows = Vec::new();
    for pair in path.windows(2) {
        let kind = match usual {
            Some(by @ (down, right)) if wrapped(pair) == by && direct(pair) != by => {
                ArrowKind::Wrap(down, right)
            }
            _ => ArrowKind::Step,
        };
        arrows.push(Arrow { from: pair[0], to: pair[1], kind });
    }
    arrows
}
