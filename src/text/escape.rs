//! Escaping a user's text, so that it is not interpreted as markup.

use alloc::string::String;

/// Escapes text for XML and HTML, between tags or in a quoted attribute. XML has no way to write most
/// control characters, so they become spaces.
pub(crate) fn xml(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            _ => escaped.push(if c.is_control() { ' ' } else { c }),
        }
    }
    escaped
}

/// Escapes text for use in the middle of a Markdown paragraph.
pub(crate) fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\`*_[]<>&|~$#!:".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// Escapes text for a terminal. Control characters, and the Unicode characters that change the direction
/// of text, are written as escape sequences.
pub(crate) fn terminal(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}

/// Prepares the user's text to be quoted in a message. The result is safe for a terminal, is on one
/// line, and is cut off after `max_chars` characters.
pub(crate) fn quoted(text: &str, max_chars: usize) -> String {
    let text = text.trim();
    let end = text.char_indices().nth(max_chars).map_or(text.len(), |(at, _)| at);
    terminal(&text[..end].replace(['\n', '\t'], " ")) + if end < text.len() { "…" } else { "" }
}
