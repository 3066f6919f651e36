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
