//! One step of a method.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt::{self, Display, Formatter};

use crate::error::Error;
use crate::grid::Puzzle;
use crate::wording::{Caption, english};

/// A `(row, column)`, counted from 0.
pub(crate) type Place = (usize, usize);

/// One step of a method, from [`Construction::explain`](crate::Construction::explain). It has a board,
/// some marked cells to look at, and a caption. The caption counts rows and columns from 1.
///
/// `Display` writes the caption and then the board, with the marked cells in brackets. Its serde form
/// has the fields `caption`, `board`, `marked` and `letters`.
///
/// ```
/// use magic_square::{Construction, Siamese};
///
/// let step = Siamese.explain(3)?.next().unwrap();
/// assert_eq!(step.caption(), "Put 1 in the middle of the top row.");
/// assert_eq!(step.marked(), [(0, 1)]);
/// assert_eq!(step.board().get(0, 1), Some(1));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Step {
    pub(crate) caption: String,
    /// The content of the caption, independent of the language.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) meaning: Caption,
    pub(crate) board: Puzzle,
    pub(crate) marked: Vec<Place>,
    /// A letter for each cell. It is empty if the board has no letters.
    pub(crate) letters: Vec<Option<char>>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) arrows: Vec<Arrow>,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) outline: Outline,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) run: RunPart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrow {
    pub from: Place,
    pub to: Place,
    pub kind: ArrowKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ArrowKind {
    /// Straight to a cell nearby.
    Step,
    /// Leaves the board at one edge and comes back at the opposite one. The fields are the direction,
    /// in rows down and columns right.
    Wrap(isize, isize),
    /// A number is carried across the board.
    Carry,
    Swap,
}

/// The thick lines on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outline {
    /// Around each block of this order.
    Blocks(usize),
    /// Around the square that is this many cells away from the edges.
    Inset(usize),
}

/// The position of a step in a diagonal run of a long walk. A sheet shows each run as one panel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RunPart {
    Alone,
    Within,
    /// It ends a run that has this caption.
    Last(Caption),
}

impl Step {
    /// Creates a step for your own [`Construction`](crate::Construction). Collect several into
    /// [`Steps`](crate::Steps).
    ///
    /// # Errors
    ///
    /// Returns [`Error::InvalidArgument`] if a marked cell is outside the board.
    ///
    /// # Examples
    ///
    /// ```
    /// use magic_square::{Puzzle, Step, Steps};
    ///
    /// let mut board = Puzzle::blank(3)?;
    /// board[1][1] = Some(5);
    /// let steps = Steps::from_iter([Step::new("Start in the centre.", &board, [(1, 1)])?]);
    /// assert_eq!(steps.len(), 1);
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn new(
        caption: impl Into<String>,
        board: &Puzzle,
        marked: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let order = board.order();
        let marked = Vec::from_iter(marked);
        if let Some((row, column)) = marked.iter().find(|(row, column)| *row.max(column) >= order) {
            return Err(Error::invalid(format!(
                "the marked cell ({row}, {column}) is outside a board of order {order}"
            )));
        }
        Ok(Self::saying(Caption::Custom(caption.into()), board, marked))
    }

    pub(super) fn saying(meaning: Caption, board: &Puzzle, marked: Vec<Place>) -> Self {
        Self {
            caption: english::caption(&meaning),
            meaning,
            board: board.clone(),
            marked,
            letters: Vec::new(),
            arrows: Vec::new(),
            outline: Outline::Inset(0),
            run: RunPart::Alone,
        }
    }

    /// Returns one sentence that says what this step does.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Returns the board after the step. It may have blanks, and its order may differ from that of the
    /// finished square.
    pub fn board(&self) -> &Puzzle {
        &self.board
    }

    /// Returns the `(row, column)` of each cell to look at, counted from 0.
    pub fn marked(&self) -> &[(usize, usize)] {
        &self.marked
    }

    /// Returns the text of each cell, and whether the cell is marked, in reading order. The text of a
    /// blank is empty.
    pub(crate) fn cells(&self) -> Vec<(String, bool)> {
        let mut cells = vec![(String::new(), false); self.board.as_slice().len()];
        for (at, value) in self.board.as_slice().iter().enumerate() {
            cells[at].0 = value.map_or(String::new(), |value| value.to_string());
            cells[at].0.extend(self.letters.get(at).copied().flatten());
        }
        for &(row, column) in &self.marked {
            cells[row * self.board.order() + column].1 = true;
        }
        cells
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let n = self.board.order();
        let cells = self.cells();
        let width = cells.iter().map(|(text, _)| text.len()).max().unwrap_or(0).max(1);
        f.write_str(&self.caption.replace(char::is_control, " "))?;
        for row in cells.chunks(n) {
            let mut line = String::new();
            for (text, is_marked) in row {
                let text = if text.is_empty() { "." } else { text };
                let (left, right) = if *is_marked { ('[', ']') } else { (' ', ' ') };
                line += &format!("{left}{text:>width$}{right}");
            }
            write!(f, "\n{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// The places of a board of order n that pass a test, in reading order.
pub(super) fn places(n: usize, is_wanted: &dyn Fn(usize, usize) -> bool) -> Vec<Place> {
    let mut places = Vec::new();
    for row in 0..n {
        for column in 0..n {
            if is_wanted(row, column) {
                places.push((row, column));
            }
        }
    }
    places
}
