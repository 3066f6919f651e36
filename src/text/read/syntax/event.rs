//! What a syntax takes, and what it gives.

use crate::error::Error;
use crate::text::number::marks::Marks;
use crate::text::read::cells::Cells;

/// A line of the input, without its comments.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The input after it, from its line end on, as far as [`near`] goes.
    pub ahead: &'a str,
}

/// How many bytes past a line may decide what it means.
pub(super) const LOOK_AHEAD: usize = 200;

/// The start of some text: as far as any look-ahead goes, which keeps reading linear.
pub(in super::super) fn near(text: &str) -> &str {
    let end = (0..=text.len().min(LOOK_AHEAD)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

pub(in super::super) enum Event<'a> {
    /// Text without its markup, which is a row or a title.
    Record { line: usize, text: &'a str, setting: Setting },
    /// A row whose cells are known. `group` is how many of them stand between its wide gaps.
    Row { line: usize, cells: Cells, marks: Marks, setting: Setting, group: Option<usize> },
    /// The sum that stands after the last row's brackets.
    Sum { line: usize, text: &'a str },
    /// Text that is not part of any table, such as a comment or the code around a matrix.
    Aside { line: usize, text: &'a str, side: Side },
    /// An empty line.
    Gap,
    /// Markup that separates rows as an empty line does.
    Break,
    /// A line that looks as if it is drawn across a table.
    Rule { line: usize, text: &'a str },
    /// A line that is known to label so many columns, even if it is all numbers.
    Header(usize),
    /// The rows below are some columns of a matrix. Unless they are its first, they go on from the
    /// rows above.
    Columns { are_first: bool },
    /// The rows below have nothing to do with the rows above.
    End,
}

/// Takes the events in order. It may stop the reading with an error.
pub(in super::super) type Emit<'a> = dyn FnMut(Event) -> Result<(), Error> + 'a;

/// What surrounds a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Setting {
    Bare,
    /// Markup that holds rows, and perhaps a header.
    Marked,
    /// One pair of brackets, in which any word is a fault.
    Listed,
    /// One pair of brackets after a key, as in a JSON object.
    Keyed,
    /// Two or more pairs, or other markup that holds nothing but rows.
    Nested,
    /// Nothing but tabs, which touch a comment: its indent, or a row of blanks.
    Indent,
}

/// Which square some text is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Side {
    Above,
    Below,
    /// The one below, as the text is the code or the key that leads to it.
    Code,
    /// It depends on the layout.
    Either,
}
