//! Reads the rules that are stated in titles, comments and other text around a square.
//!
//! No rule is lost, because all the text that is not a row comes here. Each sentence is either
//! understood as a whole (`sentence`), or is kept by a safety net if it may state a rule (`net`). This
//! file decides which square a title belongs to. A title is stored as text until that square has been
//! read, because the square's order and decimal marks are needed to read the title.

mod asides;
mod cursor;
mod lists;
mod net;
mod sentence;
mod totals;

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

pub(super) use cursor::Context;
pub(super) use sentence::{Rule, Sentence};

use super::statement::Unread;
use super::syntax::event::{Side, near};
use crate::error::Error;
use crate::support::memory;
use cursor::{Cursor, without_markup};

/// Lines are joined into one title up to this many bytes.
const MAX_JOINED: usize = 1000;

/// Between two rows, this many titles at the start and at the end are always kept.
const MAX_NEAR_TITLES: usize = 32;

/// At most this many sentences are carried over to later squares.
const MAX_CARRIED: usize = 16;

/// The position of a row or a title in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// How many rows come before it.
    rows: usize,
    /// How many empty lines come before it. Two things *touch* if they have the same number.
    paragraph: usize,
    /// How many JSON objects have ended before it.
    object: usize,
}

/// The rows of one square, or of several that are side by side.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub first: Place,
    pub last: Place,
}

struct Title {
    line: usize,
    /// One line, or several that may be one sentence.
    text: String,
    place: Place,
    side: Side,
    /// A sentence that represents the titles after this one that were dropped because there were too
    /// many.
    dropped: Option<Box<Unread>>,
}

/// What the titles say about one square.
#[derive(Default)]
pub(super) struct Assigned {
    /// The sentences that belong to the square.
    pub own: Vec<Sentence>,
    /// How many sentences at the end of `own` come from below the square.
    below: usize,
    /// Sentences that may be meant for it, or for another square.
    pub doubtful: Vec<Sentence>,
}

/// Collects titles, and assigns them to squares.
#[derive(Default)]
pub(super) struct Titles {
    here: Place,
    /// The line after the last title.
    next_line: usize,
    /// The titles that have not been assigned to a square yet, in input order.
    waiting: VecDeque<Title>,
    /// The sentences at the top of the page, apart from the first square's own title. It is `None`
    /// until the first square has been assigned its titles.
    page_heading: Option<Vec<Sentence>>,
    /// The most recent sentences from above a square. They may be meant for later squares too.
    heading: Vec<Sentence>,
    /// The sentences that were assigned to the last square, but also touch the next one.
    in_between: Vec<Sentence>,
}

/// Whether a line is a title that states a rule, whatever else it looks like.
pub(super) fn states_rule(text: &str) -> bool {
    let sentences = sentence::read(0, text, &Context::default());
    !sentences.is_empty() && sentences.iter().all(|sentence| !sentence.rules.is_empty())
}

impl Titles {
    /// Counts a row, and returns its place.
    pub fn note_row(&mut self) -> Place {
        let place = self.here;
        self.here.rows += 1;
        place
    }

    /// Whether no title could be about the next square.
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
            && self.heading.is_empty()
            && self.in_between.is_empty()
            && self.page_heading.as_ref().is_some_and(Vec::is_empty)
    }

    pub fn note_empty_line(&mut self) {
        self.here.paragraph += 1;
    }

    /// Stores a title until its square is known. `side` says which square it is about, if the syntax
    /// shows that.
    pub fn note(&mut self, line: usize, text: &str, mut side: Side) -> Result<(), Error> {
        let text = text.trim();
        if text.starts_with('}') {
            // The end of a JSON object. The keys before it are about the square above.
            for title in self.waiting.iter_mut().rev() {
                if title.place.rows != self.here.rows || title.side != Side::Either {
                    break;
                }
                title.side = Side::Above;
            }
        }
        self.here.object += usize::from(text.contains('}'));
        if !text.contains(char::is_alphanumeric) {
            return Ok(());
        }
        if side == Side::Either && starts_with_label(text) {
            side = Side::Below;
        }
        let is_next_line = core::mem::replace(&mut self.next_line, line + 1) == line;
        if let Some(last) = self.waiting.back_mut()
            && is_next_line
            && last.place == self.here
            && side == Side::Either
            && last.text.len() + text.len() <= MAX_JOINED
            && may_continue(&last.text, text)
        {
            last.text.push('\n');
            last.text.push_str(text);
            return Ok(());
        }
        let mut title = Title { line, text: String::new(), place: self.here, side, dropped: None };
        memory::push_str(&mut title.text, text)?;
        let len = self.waiting.len() as u64;
        self.waiting.try_reserve(1).map_err(|_| memory::refused::<Title>(2 * len))?;
        self.waiting.push_back(title);
        self.drop_middle_title();
        Ok(())
    }

    /// Limits the memory that a long text between two rows takes.
    ///
    /// Only the titles near either end, and those with rules, are kept. The other titles are reduced to
    /// one sentence, which is enough for the safety net.
    fn drop_middle_title(&mut self) {
        let len = self.waiting.len();
        if len <= 2 * MAX_NEAR_TITLES
            || self.waiting[len - 2 * MAX_NEAR_TITLES].place.rows != self.here.rows
        {
            return;
        }
        let index = len - MAX_NEAR_TITLES;
        let sentences = self.waiting[index].read(&Context::default());
        if sentences.iter().any(|sentence| !sentence.rules.is_empty()) {
            return;
        }
        self.waiting.remove(index);
        for Sentence { unread, .. } in sentences {
            let dropped = &mut self.waiting[index - 1].dropped;
            // Keep the first sentence, but prefer one with a restricting word such as "odd".
            let replaces =
                dropped.as_ref().is_none_or(|kept| unread.is_restricting && !kept.is_restricting);
            if replaces {
                *dropped = Some(Box::new(Unread { numbers: [None].into(), ..unread }));
            }
        }
    }

    /// Returns the rules in the waiting titles above a row.
    pub fn rules_above(&self, row: Place, context: &Context) -> Vec<Rule> {
        let mut above = self.waiting.iter().take_while(|title| title.place.rows <= row.rows);
        let mut rules = Vec::new();
        for mut sentence in read_all(&mut above, context) {
            rules.append(&mut sentence.rules);
        }
        rules
    }

    /// Assigns the titles around a band to its squares.
    ///
    /// `squares` has a context for each square, from left to right. `next` is the first row of the next
    /// table, if there is one.
    pub fn assign(
        &mut self,
        band: Band,
        squares: &[Context],
        next: Option<Place>,
    ) -> Vec<Assigned> {
        let mut assigned: Vec<Assigned> = squares.iter().map(|_| Assigned::default()).collect();
        let context = &squares[0];
        let above = self.take_while(|title| title.place.rows <= band.first.rows);
        if self.page_heading.is_none() {
            let page = &above[..start_of_own_title(&above)];
            self.page_heading = Some(carried(&read_all(&mut page.iter(), context)));
            add_to_squares(&above, squares, &mut assigned);
        } else {
            add_to_squares(&above, squares, &mut assigned);
            for square in &mut assigned {
                square.inherit(self.page_heading.as_deref().unwrap_or_default());
            }
        }
        let new_heading = carried(&assigned[0].own);
        // The titles between the rows of the band, such as comments.
        let inside = self.take_while(|title| title.place.rows <= band.last.rows);
        add_to_squares(&inside, squares, &mut assigned);

        let has_title = above.iter().any(|title| title.side != Side::Code);
        let (own, unclear) = self.split_gap(band, next, has_title, &assigned[0], context);
        let below: Vec<Title> = self.waiting.drain(..own).collect();
        let known = assigned[0].own.len();
        add_to_squares(&below, squares, &mut assigned);
        assigned[0].below = assigned[0].own.len() - known;

        // A square with no rules of its own may be covered by an earlier heading, or by the unclear
        // titles before and after it.
        let earlier = core::mem::take(&mut self.in_between);
        let later = carried(&read_all(&mut self.waiting.iter().take(unclear), context));
        for square in assigned.iter_mut().filter(|square| !square.has_rules()) {
            square.doubtful.extend_from_slice(&self.heading);
            square.doubtful.extend_from_slice(&earlier);
            square.doubtful.extend_from_slice(&later);
        }
        if !new_heading.is_empty() {
            self.heading = new_heading;
        }
        let may_be_next = |title: &&Title| {
            title.side == Side::Either
                && next.is_some_and(|next| title.place.paragraph == next.paragraph)
        };
        if self.waiting.front().is_none_or(|title| title.side != Side::Below) {
            self.in_between = carried(&read_all(&mut below.iter().filter(may_be_next), context));
        }
        assigned
    }

    /// Whether the table that starts at `next` is under another key of the same JSON object as `band`.
    /// The band must already have been assigned its titles.
    pub fn shares_object(&self, band: Band, next: Place) -> bool {
        let mut gap = self.waiting.iter().take_while(|title| title.place.rows <= next.rows);
        next.object == band.last.object
            && gap.any(|title| title.side == Side::Code && title.text.ends_with("\":"))
    }

    /// Removes and returns the waiting titles from the front, as long as `is_taken` is true.
    fn take_while(&mut self, is_taken: impl Fn(&Title) -> bool) -> Vec<Title> {
        let len = self.waiting.iter().take_while(|title| is_taken(title)).count();
        self.waiting.drain(..len).collect()
    }

    /// Divides the titles between a band and the next table. Returns how many belong to the band, and
    /// how many more might belong to it.
    ///
    /// A title normally belongs to the square below it. It belongs to the square above if it touches
    /// only that square, and that square has no rule of the same kind yet. It also does if it touches
    /// both squares, and the one above has no title above it (`has_title` is false).
    fn split_gap(
        &self,
        band: Band,
        next: Option<Place>,
        has_title: bool,
        so_far: &Assigned,
        context: &Context,
    ) -> (usize, usize) {
        let Some(next) = next else { return (self.waiting.len(), 0) };
        let gap = || self.waiting.iter().take_while(|title| title.place.rows <= next.rows);
        let sure = gap().take_while(|title| title.side == Side::Above).count();
        // The titles whose square depends on the layout.
        let open = || gap().skip(sure).take_while(|title| title.side == Side::Either);
        let touching = || open().take_while(|title| title.place.paragraph == band.last.paragraph);
        // A label such as `Puzzle 2` follows them, and starts the next square's own title.
        let is_before_label =
            gap().nth(sure + open().count()).is_some_and(|title| title.side == Side::Below);
        let touches_both = next.paragraph == band.last.paragraph && !is_before_label;
        let is_own = if touches_both {
            !has_title
        } else {
            let sentences = read_all(&mut touching(), context);
            !sentences.iter().any(|sentence| so_far.has_rule_like(sentence))
        };
        let own = if is_own { touching().count() } else { 0 };
        let touches_only_next = |title: &Title| {
            title.place.paragraph == next.paragraph && title.place.paragraph != band.last.paragraph
        };
        let unclear = open().skip(own).take_while(|title| !touches_only_next(title)).count();
        (sure + own, unclear)
    }
}

impl Title {
    fn read(&self, context: &Context) -> Vec<Sentence> {
        let mut sentences = self.read_text(context);
        if let Some(unread) = self.dropped.as_deref() {
            sentences.push(Sentence { rules: Vec::new(), unread: unread.clone() });
        }
        sentences
    }

    /// Reads the lines of the title as one text, or one by one if they seem to be separate.
    fn read_text(&self, context: &Context) -> Vec<Sentence> {
        let joined = sentence::read(self.line, &self.text, context);
        let Some((first, _)) = self.text.split_once('\n') else { return joined };
        // A long line with no full stop at its end has been wrapped. Short lines may be separate
        // sentences.
        let is_wrapped = first.split_whitespace().count() >= 4 && !first.ends_with(':');
        if is_wrapped || joined.iter().all(|sentence| !sentence.rules.is_empty()) {
            return joined;
        }
        let mut sentences = Vec::new();
        for (text, line) in self.text.lines().zip(self.line..) {
            sentences.append(&mut sentence::read(line, text, context));
        }
        sentences
    }

    /// Splits the title at wide gaps and empty cells. Above squares that are side by side, each part
    /// may be the title of one square.
    fn columns(&self) -> Vec<&str> {
        let mut parts = Vec::from([self.text.as_str()]);
        for separator in ["  ", "\t", "|", ",,", ";;"] {
            for part in core::mem::take(&mut parts) {
                parts.extend(part.split(separator));
            }
        }
        parts.retain(|part| part.contains(char::is_alphanumeric));
        parts
    }
}

impl Assigned {
    /// Adds the keys that follow the last square of a JSON object, because they apply to all of its
    /// squares.
    pub fn share_keys_after(&mut self, last: &Self) {
        for sentence in last.own[last.own.len() - last.below..].iter().take(MAX_CARRIED) {
            if !self.has_rule_like(sentence) {
                self.own.push(sentence.clone());
            }
        }
    }

    fn has_rules(&self) -> bool {
        self.own.iter().any(|sentence| !sentence.rules.is_empty())
    }

    /// Whether the square already has a rule of the same kind as one in this sentence.
    fn has_rule_like(&self, sentence: &Sentence) -> bool {
        let kind = |rule: &Rule| match rule {
            Rule::Sum(_) | Rule::Product(_) | Rule::Constant(_) | Rule::Multiplicative => 0,
            Rule::Numbers(_) => 1,
            Rule::Property(_) => 2,
        };
        let mut own = self.own.iter().flat_map(|own| &own.rules);
        own.any(|own| sentence.rules.iter().any(|rule| kind(rule) == kind(own)))
    }

    /// Adds the sentences of the page's heading as doubtful, unless the square's own title replaces
    /// them.
    fn inherit(&mut self, page_heading: &[Sentence]) {
        for sentence in page_heading {
            if !self.has_rule_like(sentence) {
                self.doubtful.push(sentence.clone());
            }
        }
    }
}

/// Adds the sentences of `titles` to the squares of a band.
///
/// A title above several squares is split between them if it has one part for each. Otherwise it is
/// doubtful for all of them.
fn add_to_squares(titles: &[Title], squares: &[Context], assigned: &mut [Assigned]) {
    for title in titles {
        if let [context] = squares
            && let [square] = &mut *assigned
        {
            square.own.extend(title.read(context));
            continue;
        }
        let mut rows = Vec::new();
        for (text, line) in title.text.lines().zip(title.line..) {
            rows.push(Title { line, text: text.into(), dropped: None, ..*title });
        }
        if title.dropped.is_none() && rows.iter().all(|row| row.columns().len() == squares.len()) {
            for row in &rows {
                let parts = row.columns().into_iter().zip(squares);
                for ((part, context), square) in parts.zip(&mut *assigned) {
                    square.own.extend(sentence::read(row.line, part, context));
                }
            }
            continue;
        }
        let shared = carried(&title.read(&squares[0]));
        for square in assigned.iter_mut().filter(|square| square.doubtful.len() < MAX_CARRIED) {
            square.doubtful.extend(shared.iter().cloned());
        }
    }
}

/// Returns the first few sentences, to be carried over to other squares.
///
/// If there are too many, the last one that is kept gets a number of unknown value, so that the safety
/// net still notices the missing ones.
fn carried(sentences: &[Sentence]) -> Vec<Sentence> {
    let mut kept = sentences[..sentences.len().min(MAX_CARRIED + 1)].to_vec();
    if let Some(last) = kept.get_mut(MAX_CARRIED) {
        last.unread.numbers.push(None);
    }
    kept
}

fn read_all(titles: &mut dyn Iterator<Item = &Title>, context: &Context) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for title in titles {
        sentences.append(&mut title.read(context));
    }
    sentences
}

/// Returns the index where the first square's own titles start: at its label, or else at the last
/// paragraph.
fn start_of_own_title(above: &[Title]) -> usize {
    let label = above.iter().rposition(|title| title.side == Side::Below);
    let paragraph = above.last().map(|last| last.place.paragraph);
    label.unwrap_or(above.partition_point(|title| Some(title.place.paragraph) < paragraph))
}

/// Whether a title starts with a label such as `2.` or `Puzzle 2`.
fn starts_with_label(text: &str) -> bool {
    let start = without_markup(near(text));
    let context = Context::default();
    let mut cursor = Cursor::new(&start, &context);
    cursor.item_number() || cursor.label()
}

/// Whether a line may continue the sentence on the line before it.
fn may_continue(before: &str, line: &str) -> bool {
    !before.ends_with(['.', '!', '?'])
        && (before.ends_with([',', ':']) || !line.starts_with(char::is_uppercase))
}
