//! Keeping a user's text as text within markup.

use alloc::string::String;

/// For XML and HTML, between tags or in a quoted attribute. XML has no way to write most control
/// characters, so they become spaces.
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

/// For the middle of a Markdown paragraph.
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

/// Text for a terminal, with control characters and the marks that reorder text written as escapes.
pub(crate) fn terminal(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let reorders = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}

/// The user's text for a message: safe for a terminal, on one line, and at most `most` characters long.
pub(crate) fn quoted(text: &str, most: usize) -> String {
    let text = text.trim();
    let end = text.char_indices().nth(most).map_or(text.len(), |(at, _)| at);
    terminal(&text[..end].replace(['\n', '\t'], " ")) + if end < text.len() { "…" } else { "" }
}
