//! Verifying plain, CSV and TSV rows as they come, without storing them.

use std::io::{BufRead, BufReader, Cursor, Read};

use magic_square::{Error, Parsed, Report, RowVerifier, Value, Verifier};

use crate::args::Input;
use crate::io::output::Stop;

/// An input that is no longer than this is read whole, in any layout. So much of a square is also
/// kept, in case a line of it turns out not to be a plain row.
const KEPT: usize = 4 << 20;

/// The input that is not plain rows.
pub enum Rest {
    /// No square was streamed, and this is the text to read.
    All(Vec<u8>),
    /// The squares after the streamed ones.
    Squares(Vec<Parsed>),
}

/// Reports on each square of plain rows, and gives what is left once a line is not.
pub fn verify(
    input: &Input,
    order: usize,
    verifier: &Verifier,
    report: &mut dyn FnMut(&Report) -> Result<(), Stop>,
) -> Result<Rest, Stop> {
    let unreadable = |error| input.unreadable(&error);
    let (mut source, mut start) = (input.open()?, Vec::new());
    source.by_ref().take(KEPT as u64).read_to_end(&mut start).map_err(unreadable)?;
    if start.len() < KEPT || !(2..=u16::MAX.into()).contains(&order) {
        source.read_to_end(&mut start).map_err(unreadable)?;
        return Ok(Rest::All(start));
    }
    let is_wide = start.split(|byte| !byte.is_ascii_digit()).any(|digits| {
        str::from_utf8(digits).is_ok_and(|text| text.len() > 18 && text.parse::<i64>().is_err())
    });
    let is_unsigned = is_wide && !start.contains(&b'-');
    let mut lines = Lines {
        input,
        source: BufReader::with_capacity(1 << 16, Cursor::new(start).chain(source)),
        number: 0,
        line: Vec::new(),
        kept: Some(Vec::new()),
        passed: 0,
    };
    let mut has_reported = false;
    loop {
        let found = match is_unsigned {
            true => lines.square::<u64>(order, verifier)?,
            false => lines.square::<i64>(order, verifier)?,
        };
        let Some(found) = found else { break };
        report(&found)?;
        has_reported = true;
    }

    // Empty lines stand in for those that are gone, so that errors keep their numbers.
    let Some(mut rest) = lines.kept else {
        return Err(Stop::Failed(input.fault(format_args!(
            "line {}: expected a plain row of {order} integers; without --json, any layout is read",
            lines.number,
        ))));
    };
    rest.splice(..0, std::iter::repeat_n(b'\n', lines.passed));
    lines.source.read_to_end(&mut rest).map_err(unreadable)?;
    if !has_reported {
        return Ok(Rest::All(rest));
    }
    // A closing 0, or a title, is all that may follow the last square.
    if matches!(rest.trim_ascii(), b"0" | b"-1") {
        return Ok(Rest::Squares(Vec::new()));
    }
    match input.reader().read(rest) {
        Err(Error::Parse { line: None, .. }) => Ok(Rest::Squares(Vec::new())),
        result => Ok(Rest::Squares(result.map_err(|error| input.refusal(&error))?)),
    }
}

struct Lines<'a, R> {
    input: &'a Input,
    source: R,
    number: usize,
    line: Vec<u8>,
    /// The text since the last square, unless it has grown too long.
    kept: Option<Vec<u8>>,
    /// How many lines came before that.
    passed: usize,
}

impl<R: BufRead> Lines<'_, R> {
    /// Verifies the next square. Gives `None` at the end, and at a line that is no plain row.
    fn square<T: Value>(
        &mut self,
        order: usize,
        verifier: &Verifier,
    ) -> Result<Option<Report>, Stop> {
        let (mut checker, mut cells) = (None::<RowVerifier<T>>, Vec::<T>::new());
        let mut rows = 0;
        while rows < order {
            // No plain row is longer than this, so a file without line ends is not read to its end.
            let mut limited = self.source.by_ref().take(64 * order as u64 + 1024);
            self.line.clear();
            let len =
                limited.read_until(b'\n', &mut self.line).map_err(|e| self.input.unreadable(&e))?;
            self.number += 1;
            self.kept.take_if(|kept| kept.len() > KEPT);
            if let Some(kept) = &mut self.kept {
                kept.extend_from_slice(&self.line);
            } else if len == 0 {
                let message = format_args!("the last square has {rows} rows of {order} cells");
                return Err(self.input.fault(message).into());
            }
            if len == 0 || limited.limit() == 0 {
                return Ok(None);
            }
            let text = self.line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.line);
            if text.trim_ascii().is_empty()
                || text.starts_with(b"# ")
                || (rows == 0 && is_title(text))
            {
                continue;
            }
            if parse_row(text, &mut cells).is_none() {
                return Ok(None);
            }
            if rows == 0 && cells.len() == 1 && cells[0].to_usize() == Some(order) {
                continue;
            }
            let counts_up =
                || cells.windows(2).all(|pair| pair[0].checked_add(&T::one()) == Some(pair[1]));
            let may_be_header = rows == 0 && cells[0] <= T::one() && counts_up();
            if cells.len() != order || may_be_header {
                return Ok(None);
            }
            match &mut checker {
                Some(checker) => checker.push_row(&cells)?,
                None => checker.insert(verifier.stream(order)?).push_row(&cells)?,
            }
            rows += 1;
        }
        self.kept = Some(Vec::new());
        self.passed = self.number;
        Ok(checker.map(RowVerifier::finish).transpose()?)
    }
}

/// Whether a line starts with a word and has at most one number.
fn is_title(line: &[u8]) -> bool {
    let words = line.split(|byte| !byte.is_ascii_alphanumeric());
    let numbers = words.filter(|word| word.first().is_some_and(u8::is_ascii_digit));
    line.first().is_some_and(u8::is_ascii_alphabetic)
        && !line.contains(&b'[')
        && numbers.count() < 2
}

/// Reads integers that have spaces, or one comma, semicolon or tab between them, and at least one.
fn parse_row<T: Value>(line: &[u8], cells: &mut Vec<T>) -> Option<()> {
    cells.clear();
    let mut rest = line.trim_ascii_end();
    loop {
        while let [b' ', after @ ..] = rest {
            rest = after;
        }
        let is_negative = rest.first() == Some(&b'-');
        rest = &rest[usize::from(is_negative)..];
        let (mut size, mut len) = (0_u64, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(len) {
            size = size.checked_mul(10)?.checked_add((digit - b'0').into())?;
            len += 1;
        }
        let value = if is_negative { -i128::from(size) } else { size.into() };
        cells.push(T::from(value).filter(|_| len > 0)?);
        rest = match &rest[len..] {
            [] | [b',' | b';'] => return Some(()),
            [b' ' | b',' | b';' | b'\t', after @ ..] => after,
            _ => return None,
        };
    }
}
