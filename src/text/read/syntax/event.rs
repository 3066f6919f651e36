//! The input of a syntax, which is lines, and its output, which is events.

use crate::error::Error;
use crate::text::number::marks::Marks;
use crate::text::read::cells::Cells;

/// A line of the input, without its comments.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The input that follows, starting with the line end. It is cut short by [`near`].
    pub ahead: &'a str,
}

/// How many bytes after a line may affect what that line means.
pub(super) const LOOK_AHEAD: usize = 200;

/// Returns at most the first [`LOOK_AHEAD`] bytes of a text. This limit keeps the reading time linear.
pub(in super::super) fn near(text: &str) -> &str {
    let end = (0..=text.len().min(LOOK_AHEAD)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

pub(in super::super) enum Event<'a> {
    /// Text without its markup, which is a row or a title.
    Record { line: usize, text: &'a str, setting: Setting },
    /// A row whose cells have already been read. If wide gaps split it into equal groups, `group` is
    /// their size.
    Row { line: usize, cells: Cells, marks: Marks, setting: Setting, group: Option<usize> },
    /// A sum that follows the closing bracket of the last row, as in `[8 1 6] = 15`.
    Sum { line: usize, text: &'a str },
    /// Text that is not part of any table, such as a comment or the code around a matrix.
    Aside { line: usize, text: &'a str, side: Side },
    /// An empty line.
    Gap,
    /// Markup that separates rows as an empty line does.
    Break,
    /// A line that looks as if it is drawn across a table.
    Rule { line: usize, text: &'a str },
    /// A line that is known to be a header for this many columns, even if it has only numbers.
    Header(usize),
    /// The rows below hold some of the columns of a wide matrix. Unless these are its first columns,
    /// they continue the rows above.
    Columns { are_first: bool },
    /// The rows below have nothing to do with the rows above.
    End,
}

/// A function that receives the events in order. It can stop the reading by returning an error.
pub(in super::super) type Emit<'a> = dyn FnMut(Event) -> Result<(), Error> + 'a;

/// What surrounds a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Setting {
    /// No markup.
    Bare,
    /// Markup that holds rows, and perhaps a header.
    Marked,
    /// One pair of brackets, in which any word is an error.
    Listed,
    /// One pair of brackets after a key, as in a JSON object.
    Keyed,
    /// Two or more pairs, or other markup that holds nothing but rows.
    Nested,
    /// Only tabs, directly before a comment. They are either its indentation or a row of blanks.
    Indent,
}

/// Which square some text is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Side {
    Above,
    Below,
    /// The square below, because the text is the code or the key that introduces it.
    Code,
    /// It depends on the layout.
    Either,
}
