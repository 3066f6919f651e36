//! Recognising unsupported formats, so that the error message can name them.

use super::event::near;
use crate::error::Error;

const HTML_TAGS: [&str; 6] = ["<table", "<br", "<tr", "<td", "<html", "<!doctype html"];

/// If this line shows that the text is in an unsupported format, returns an error that says so.
pub(super) fn refusal(number: usize, line: &str) -> Option<Error> {
    let start = near(line.trim_start());
    let has_tag = |tag: &&str| start.to_ascii_lowercase().contains(tag);
    let is_html = start.contains('<') && HTML_TAGS.iter().any(has_tag);
    let is_xml =
        number == 1 && start.starts_with('<') && start.contains('>') && !start.contains("<!--");
    let message = if is_html {
        "HTML is not supported: copy the table from a browser"
    } else if is_xml {
        "XML, such as XCSP or SVG, is not supported: write the rows as plain text"
    } else if start.starts_with("{|") {
        "wiki markup is not supported: copy the table from the rendered page"
    } else if start.starts_with("@@ -") {
        "a diff is not supported: remove the '+' and '-' at the start of its lines"
    } else if is_clue_by_coordinates(start) {
        "clues such as '(1,3)=34' are not supported: write the rows, with '.' for a blank"
    } else {
        return None;
    };
    Some(Error::at_line(number, message))
}

/// Whether a line belongs to an OEIS record. Those lines start like `%S A000027`.
pub(super) fn is_oeis(line: &str) -> bool {
    match line.as_bytes() {
        [b'%', _, b' ', b'A', rest @ ..] => {
            rest.len() >= 6 && rest[..6].iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

fn is_clue_by_coordinates(line: &str) -> bool {
    let Some((place, value)) = line.strip_prefix('(').and_then(|rest| rest.split_once(')')) else {
        return false;
    };
    place.split(',').filter(|index| index.trim().parse::<u16>().is_ok()).count() == 2
        && value.trim_start().starts_with('=')
}
