//! Finds the squares in a block, from its shape alone.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::cutter::{Cutter, Run};
use super::lists::{self, Layout};
use super::row::{Cutting, EMPTY_LINE, Row, map_rows, marks_of};
use super::square::{Found, Settings};
use super::{labels, padding, sums};
use crate::error::hint::Ambiguity;
use crate::error::{Error, plural};
use crate::text::number::read::Written;
use crate::text::read::cells::{Cell, Cells};
use crate::text::read::syntax::event::Setting;

pub(super) const KEYED: &str =
    "lists under keys may be rows or columns, so write the square as a list of rows";

/// What may still have to be removed from the rows. Padding and labels are each removed at most once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// The rows may have padding and labels.
    Padded,
    /// The rows may have labels, but no padding.
    Labelled,
    /// The rows have neither.
    Bare,
}

/// The squares in the first rows of a block.
pub(super) struct Cut {
    /// The number of rows that the squares take up.
    pub used: usize,
    pub squares: Vec<Found>,
    /// How to read the rest of the block, if these rows were not a plain square.
    pub layout: Option<Layout>,
}

impl Cut {
    pub fn new(used: usize, squares: Vec<Found>) -> Self {
        Self { used, squares, layout: None }
    }
}

/// What is needed to find the squares in a block, apart from its rows.
pub(super) struct Shaper<'a> {
    pub settings: &'a Settings,
    /// The order that the caller or an order line gave.
    pub order: Option<usize>,
    pub stage: Stage,
    pub run: &'a Run,
}

impl Shaper<'_> {
    /// Returns how many rows of this width are normally enough to read the front of a block.
    pub fn window(&self, width: usize) -> usize {
        match self.order {
            Some(n) if width != n => 2 * n + 3 + n * n / num_integer::gcd(width, n * n),
            _ => 2 * width + 3,
        }
    }

    /// Like [`read`](Self::read), but also checks whether a title next to the block is a row with a
    /// typo.
    ///
    /// The title must have as many fields as the rows have cells. It is reported as a faulty row if the
    /// block lacks a row, or if the block seems to have taken rows from two squares across an empty
    /// line. `is_last` is true if the block ends its run.
    pub fn read_between_titles(
        &self,
        rows: &[Row],
        is_closed: bool,
        is_last: bool,
    ) -> Result<Option<Cut>, Error> {
        let cut = self.read(rows, is_closed);
        let width = rows[rows.len() / 2].len();
        let height = rows.len();
        let is_full =
            |found: &Found| !found.square.cells.has(Cell::Empty) && found.square.order() > 2;
        let is_sound = matches!(&cut, Ok(Some(cut)) if cut.squares.iter().all(is_full));
        let lacks_row = height < width && !is_sound;
        // Empty lines between only some of the rows suggest the ends of two squares.
        let gaps = rows[1..].iter().filter(|row| row.gap >= EMPTY_LINE).count();
        let spans_two_squares =
            (1..height - 1).contains(&gaps) && width > 2 && !rows[0].is_marked();

        let below = if is_last { self.run.below.as_ref() } else { None };
        for title in self.run.above.iter().chain(below).filter(|title| title.len() == width) {
            let numbers = title.cells.iter().filter_map(Cell::count).count();
            let may_be_row = numbers > 0 || may_be_row_of_words(title, cut.is_err());
            let has_one_typo = numbers + 1 == width;
            if (lacks_row && may_be_row) || (spans_two_squares && has_one_typo) {
                title.check_cells()?;
            }
        }
        cut
    }

    /// Reads the front of a block. Returns `None` if that needs the whole block, and `is_closed` is
    /// false because more rows may follow.
    pub fn read(&self, rows: &[Row], is_closed: bool) -> Result<Option<Cut>, Error> {
        let top = &rows[0];
        let header = self.run.header;
        let is_padded =
            self.stage == Stage::Padded && rows.iter().any(|row| row.cells.has(Cell::Empty));
        let may_have_labels = self.stage != Stage::Bare
            && self.run.stack.rows == 0
            && (is_padded || self.may_start_labels(top));
        if !is_closed && (is_padded || may_have_labels) {
            return Ok(None);
        }
        if may_have_labels && let Some(body) = self.without_labels(rows)? {
            let header = header.unwrap_or(labels::Header::plain(body[0].len())).over_body();
            let squares = self.read_again(Stage::Bare, Run::of(body, Some(header)))?;
            return Ok(Some(Cut::new(rows.len(), squares)));
        }
        let as_grid = if is_padded {
            padding::squares(self, rows).map(|all| Cut::new(rows.len(), all))
        } else {
            self.grid(rows, is_closed)
        };
        let Err(error @ Error::Parse { .. }) = &as_grid else { return as_grid.map(Some) };
        let Some(order @ 2..) = self.order else { return as_grid.map(Some) };
        // With the order given, the rows may also be lists, or hold several squares side by side.
        match lists::read(self, rows, order, is_closed)? {
            None if is_closed => Err(error.clone()),
            cut => Ok(cut),
        }
    }

    /// Reads the rows that are left after padding or labels have been removed.
    pub fn read_again(&self, stage: Stage, run: Run) -> Result<Vec<Found>, Error> {
        Cutter::squares(self.settings.clone(), stage, run)
    }

    /// Whether the first row may have an index under a header, or may itself be a header such as
    /// `1 2 3`, with or without a corner. A row that is much longer than the order is a flattened
    /// square instead.
    fn may_start_labels(&self, top: &Row) -> bool {
        let counts_up = top.counts_up(0..top.len()) || top.counts_up(1..top.len());
        self.run.header.is_some_and(|header| header.may_crop(top))
            || labels::numbered(top).is_some()
            || (counts_up && self.order.is_none_or(|n| n + 1 >= top.len()))
    }

    /// Returns the rows without their header and index, or `None` if they have no such labels.
    fn without_labels(&self, rows: &[Row]) -> Result<Option<Vec<Row>>, Error> {
        if let Some(body) = labels::body(rows, self.run.header, self.order)? {
            return Ok(Some(body));
        }
        let top = &rows[0];
        let body = &rows[1..];
        let n = top.len();
        // For example, `1 2 3` above three more rows of three cells.
        let is_one_too_many = !body.is_empty()
            && body.len().is_multiple_of(n)
            && top.counts_up(0..n)
            && (n > 2 || top.is_header || self.order == Some(n))
            && self.order.is_none_or(|order| order == n)
            && rows.iter().all(|row| row.len() == n && !row.is_void());
        // The extra row may instead be the last one, if that holds the sums of the columns.
        let has_sums = || -> Result<bool, Error> {
            let cells = joined(&rows[..=n])?;
            Ok(sums::are_sums(n, &|column, row| cells.get(row * n + column)))
        };
        if !is_one_too_many || (n > 2 && has_sums()?) {
            return Ok(None);
        }
        map_rows(body, |row| row.part(0..n)).map(Some)
    }

    /// Reads rows that are the rows of a square, with at most an index or a sum beside them.
    fn grid(&self, rows: &[Row], is_closed: bool) -> Result<Cut, Error> {
        let stack = self.run.stack;
        let header = self.run.header;
        let width = rows[0].len();
        let height = rows.iter().take_while(|row| row.len() == width).count();
        // The order that a header such as `a,b,c,sum` implies.
        let named = header.and_then(|header| header.order_before_sums()).filter(|n| n + 1 == width);
        let one = |n, rows: &[Row]| Ok(Cut::new(n, [self.settings.square(n, rows)?].into()));
        let changes_width = stack.rows > 0 && stack.width != width && self.order.is_none();
        if stack.layout.is_some() || changes_width {
            return Err(self.not_square(rows));
        }
        if let Some(cut) = lists::separated_by_gaps(self, rows)? {
            return Ok(cut);
        }

        let n = self.order.or(named).unwrap_or(height);
        let min_order = if self.order.is_some() { 2 } else { 3 };
        if width == n + 1
            && (min_order..=height).contains(&n)
            && let Some(body) = self.without_extra_column(&rows[..n], named.is_some())?
        {
            return one(n, &body);
        }

        // Several squares may follow each other, unless the rows are records under a header, or
        // could each be a square.
        let is_several = stack.rows > 0 || height > width + 1 || !is_closed;
        let may_be_lists =
            may_be_flattened(width) || header.is_some_and(|header| header.names_each(&rows[0]));
        let is_sound = match self.order {
            Some(order) => order == width,
            None if width == 1 => rows.len() == 1 && !rows[0].is_lone(),
            None => !is_several || !may_be_lists,
        };
        if is_sound && height >= width {
            return one(width, &rows[..width]);
        }
        Err(self.not_square(rows))
    }

    /// Removes the extra column from n rows of n + 1 cells. Returns `None` if the rows have neither an
    /// index nor sums.
    ///
    /// The first column is an index if it counts up or holds names. The last column holds sums if the
    /// header says so (`is_named`), if it has the same non-zero number in every row, or if the rows add
    /// up to it.
    fn without_extra_column(
        &self,
        rows: &[Row],
        is_named: bool,
    ) -> Result<Option<Vec<Row>>, Error> {
        let n = rows.len();
        if self.stage != Stage::Bare && labels::has_index(rows) {
            return map_rows(rows, |row| row.part(1..n + 1)).map(Some);
        }
        let cells = joined(rows)?;
        let cell = |row: usize, column: usize| cells.get(row * (n + 1) + column);
        let is_constant = cell(0, n).count().is_some_and(|sum| sum != 0)
            && (1..n).all(|row| cell(row, n) == cell(0, n));
        if n < 3 || !(is_named || is_constant || sums::are_sums(n, &cell)) {
            return Ok(None);
        }
        let marks = marks_of(rows);
        let with_sum = |row: &Row| {
            let sum = row.number(n, &marks).map(|value| Written { value, is_doubtful: false });
            Ok(Row { sum, ..row.part(0..n)? })
        };
        map_rows(rows, with_sum).map(Some)
    }

    /// Returns the error for a block that is not a square. It has a hint only if following the hint may
    /// give squares.
    pub fn not_square(&self, rows: &[Row]) -> Error {
        let stack = self.run.stack;
        let width = if stack.rows > 0 { stack.width } else { common_width(rows) };
        if let Err(word) = rows.iter().try_for_each(Row::check_cells) {
            return word;
        }
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            // If a row is too long and only one row has a word, the word is the more likely mistake.
            if row.len() > width
                && rows.iter().filter(|row| row.words().next().is_some()).count() == 1
                && let Err(word) = row.check_words()
            {
                return word;
            }
            let has_mixed_numbers = row.may_be_cut_by(Cutting::MixedNumbers);
            let advice = if has_mixed_numbers {
                "; to keep a whole number and a fraction apart, put a comma or two spaces between all cells"
            } else {
                ""
            };
            return row.error(format!(
                "this row has {}, but the others have {width}{advice}",
                plural(row.len() as u64, "cell")
            ));
        }
        let height = stack.rows + rows.len();
        let root = width.isqrt();
        let refusal = |message: String| {
            Error::at_line(if stack.rows > 0 { stack.line } else { rows[0].line }, message)
        };
        let size = format!(
            "{} of {}: not square",
            plural(height as u64, "row"),
            plural(width as u64, "cell")
        );
        let has_header = self.run.header.is_some_and(|header| header.names_each(&rows[0]));
        // Rows that nearly form a square are more likely to have a row missing or extra than to be
        // lists.
        let may_be_lists = root * root == width && (height == 1 || height.abs_diff(width) > 2);
        match self.order {
            None if width == 1 && rows[0].is_marked() => refusal(size),
            Some(order) if height == width && order != width => {
                refusal(format!("order {order} was asked for, but the grid is {width} by {width}"))
            }
            _ if rows[0].setting == Setting::Keyed && !may_be_flattened(width) => {
                refusal(format!("{size}; {KEYED}"))
            }
            None if height >= 2 * width && may_be_flattened(width) => {
                refusal(format!("rows of {width} cells are ambiguous"))
                    .with_hint(Ambiguity::FlattenedOrStacked(root))
            }
            None if height >= 2 * width && width > 1 && has_header => {
                refusal("the rows under this header may be records".into())
                    .with_hint(Ambiguity::Stacked(width))
            }
            None if width == 1 && height > 1 => refusal(
                "a column of cells is not square; if it is a flat list, give the order".into(),
            ),
            None if may_be_lists => refusal(size).with_hint(Ambiguity::Flattened(root)),
            _ if has_header && width > height + 1 => {
                refusal(format!("{size}; if some columns are not cells, remove them"))
            }
            None if height > 2 && width % height == 0 => {
                refusal(size).with_hint(Ambiguity::SideBySide(height))
            }
            _ => refusal(size),
        }
    }
}

/// Whether a title with no number may be a row. It must have exactly one word, as in `,x,`. That word
/// must be short, unless the block cannot be read without another row (`is_needed`).
fn may_be_row_of_words(title: &Row, is_needed: bool) -> bool {
    let mut words = title.words();
    match (words.next(), words.next()) {
        (Some((_, word)), None) => word.len() < 3 || is_needed,
        _ => false,
    }
}

/// Whether `len` cells could be a flattened square of order 3 or more.
fn may_be_flattened(len: usize) -> bool {
    len >= 9 && len.isqrt().pow(2) == len
}

/// Returns the cells of all the rows, converted to a common unit.
pub(super) fn joined(rows: &[Row]) -> Result<Cells, Error> {
    let mut cells = Cells::with_capacity(rows.iter().map(Row::len).sum())?;
    let marks = marks_of(rows);
    for row in rows {
        Settings::default().append(row, &marks, &mut cells).map_err(|error| row.placed(error))?;
    }
    Ok(cells)
}

/// Returns the length that most of the rows have. Only three lengths are tried: those of the middle row
/// and the first row, and the number of rows.
fn common_width(rows: &[Row]) -> usize {
    let agreeing = |len: usize| rows.iter().filter(|row| row.len() == len).count();
    let candidates = [rows[rows.len() / 2].len(), rows[0].len(), rows.len()];
    candidates.into_iter().max_by_key(|&len| agreeing(len)).unwrap_or(0)
}
