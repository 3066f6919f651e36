//! From bytes to text with one spelling for each digit, sign, space and line end.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::error::Error;
use crate::support::memory;

pub(in super::super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let wide = unit_layout(bytes);
    if wide.is_none()
        && bytes.is_ascii()
        && let Ok(text) = core::str::from_utf8(bytes)
    {
        return Ok(text.into());
    }
    let mut text = String::new();
    // No byte grows to more than three.
    let room = bytes.len().saturating_mul(3);
    text.try_reserve(room).map_err(|_| memory::refused::<u8>(room as u64))?;
    let Some((width, big_endian)) = wide else {
        for chunk in bytes.utf8_chunks() {
            text.extend(chunk.valid().chars().filter_map(plain));
            // A legacy encoding: its letters only matter in titles, but its hard space separates.
            text.extend(
                chunk.invalid().iter().map(|&byte| if byte == 0xa0 { ' ' } else { UNKNOWN }),
            );
        }
        return Ok(text.into());
    };
    if !bytes.len().is_multiple_of(width) {
        return Err(Error::in_text("the file ends in the middle of a UTF-16 or UTF-32 character"));
    }
    let join = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
    let units = bytes.chunks_exact(width).map(|unit| {
        if big_endian { unit.iter().fold(0, join) } else { unit.iter().rfold(0, join) }
    });
    // Surrogate pairs can only be letters of a title, so they need not be joined.
    text.extend(units.filter_map(|unit| plain(char::from_u32(unit).unwrap_or(UNKNOWN))));
    Ok(text.into())
}

/// Puts `?` for every field that is spelled as one of the user's blanks.
pub(in super::super) fn with_blanks<'a>(
    text: Cow<'a, str>,
    blanks: &[String],
) -> Result<Cow<'a, str>, Error> {
    if blanks.is_empty() {
        return Ok(text);
    }
    let ends_field = |c: char| c.is_whitespace() || ",;|&[](){}\"'$\\".contains(c);
    let mut replaced = String::new();
    for line in text.split_inclusive(['\n', '\r']) {
        let is_markdown_rule = line.contains("|-|");
        for part in line.split_inclusive(ends_field) {
            let field = part.strip_suffix(ends_field).unwrap_or(part);
            let is_blank = !is_markdown_rule && blanks.iter().any(|blank| blank == field);
            memory::push_str(&mut replaced, if is_blank { "?" } else { field })?;
            memory::push_str(&mut replaced, &part[field.len()..])?;
        }
    }
    Ok(replaced.into())
}

pub(in super::super) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// The bytes in a code unit, and whether the high one is first, unless this is UTF-8.
fn unit_layout(bytes: &[u8]) -> Option<(usize, bool)> {
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [1..=255, _, 0, 0, _, _, 0, 0, ..] => Some((4, false)),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, _, 1..=255, ..] => Some((4, true)),
        [0xff, 0xfe, ..] => Some((2, false)),
        [0xfe, 0xff, ..] => Some((2, true)),
        // Without a mark, UTF-16 shows in the zero bytes beside its digits.
        _ => {
            let units = || bytes.as_chunks().0.iter().take(1024);
            let little = units().filter(|unit| matches!(unit, [b'0'..=b'9', 0])).count();
            let big = units().filter(|unit| matches!(unit, [0, b'0'..=b'9'])).count();
            (little.max(big) > 1).then_some((2, big > little))
        }
    }
}

/// The ASCII character that stands for this one, if any does, or `None` if it is invisible.
fn plain(c: char) -> Option<char> {
    Some(match c {
        '\0'..='\x7f' => c,
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => {
            return None;
        }
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '−' | '﹣' => '-',
        '、' => ',',
        '。' | '·' => '.',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' | '⎛'..='⎦' => '|',
        '─'..='╿' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    })
}
