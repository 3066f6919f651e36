//! Decoding bytes into text that has only one spelling for each digit, sign, space and line end.

use alloc::string::String;

use encoding_rs::{Decoder, UTF_8};

use crate::error::Error;
use crate::support::memory;

/// The character that replaces bytes that are not valid in the encoding.
pub(super) const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// A decoder of UTF-8, or of UTF-16 if a byte-order mark says so.
pub(super) fn decoder() -> Decoder {
    UTF_8.new_decoder()
}

/// Decodes the next bytes of an input, and appends them to `text`.
pub(super) fn append(
    decoder: &mut Decoder,
    bytes: &[u8],
    is_last: bool,
    text: &mut String,
) -> Result<(), Error> {
    // The decoder touches all the spare capacity of its output. The capacity of `text` may be left over from
    // a much longer line, so decoding into it would make a small push slow.
    let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(usize::MAX);
    let mut decoded = String::new();
    decoded.try_reserve_exact(room).map_err(|_| memory::refused::<u8>(room as u64))?;
    // The buffer is large enough for the worst case, so the decoder consumes all the bytes.
    let _ = decoder.decode_to_string(bytes, &mut decoded, is_last);

    let is_unusual = |byte: u8| (byte == 0) | (byte == END_OF_DOS_FILE as u8) | !byte.is_ascii();
    if decoded.bytes().fold(false, |any, byte| any | is_unusual(byte)) {
        if decoded.contains('\0') {
            return Err(Error::in_text("the text has NUL characters: save the file as UTF-8"));
        }
        decoded = respelled(&decoded);
    }
    memory::push_str(text, &decoded)
}

const END_OF_DOS_FILE: char = '\x1a';

/// Replaces characters such as full-width digits with their ASCII forms, and removes invisible ones.
pub(super) fn respelled(text: &str) -> String {
    text.chars().filter_map(plain).collect()
}

/// Returns the ASCII form of a character, or the character itself if it has no such form. Returns `None`
/// for an invisible character.
fn plain(c: char) -> Option<char> {
    Some(match c {
        END_OF_DOS_FILE => return None,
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
