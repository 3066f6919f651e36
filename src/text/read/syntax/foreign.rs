//! Forms that are not read, so that a refusal can name them.

use crate::error::Error;

/// The refusal of a text that is in one of these forms.
pub(in super::super) fn refusal(text: &str) -> Option<Error> {
    let is_xml = text.trim_start().starts_with('<')
        && text.contains("</")
        && !text.contains("<td")
        && !text.contains("<TD");
    for (line, number) in text.lines().zip(1..) {
        let start = super::event::near(line.trim_start()).to_ascii_lowercase();
        let message = if ["<table", "<tr", "<td", "<html", "<!doctype html"]
            .iter()
            .any(|tag| start.contains(tag))
        {
            "HTML is not read: copy the table from a browser"
        } else if is_xml {
            "XML, such as XCSP or SVG, is not read: write the rows as plain text"
        } else if start.starts_with("{|") {
            "wiki markup is not read: copy the table from the page that it makes"
        } else if is_oeis(line) {
            "an OEIS record is not read: copy its terms, and give the order"
        } else {
            continue;
        };
        return Some(Error::at_line(number, message));
    }
    None
}

/// A line of an OEIS record starts as `%S A000027`.
pub(in super::super) fn is_oeis(line: &str) -> bool {
    match line.as_bytes() {
        [b'%', _, b' ', b'A', rest @ ..] => {
            rest.len() >= 6 && rest[..6].iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}
