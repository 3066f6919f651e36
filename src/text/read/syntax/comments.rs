//! Removing comment marks, quotation marks such as `>`, and prompts from each line.

/// What starts a comment, a quotation or a prompt. A mark comes before any shorter mark that it starts
/// with.
const MARKS: [&str; 8] = ["#'", "#", "%", "//!", "///", "//", ">", "-- "];

/// What starts a comment after some cells.
const TRAILING_MARKS: [&str; 8] = [" # ", "\t# ", " %", "\t%", ";%", " //", "\t//", " /*"];

/// What R and Python show while a command is unfinished.
const CONTINUATION_PROMPTS: [&str; 2] = ["+ ", "... "];

const BLOCKS: [(&str, &str); 3] = [("/*", "*/"), ("%{", "%}"), ("<!--", "-->")];

/// A spreadsheet's `#N/A` in the first cell is an error value, not a comment.
const SPREADSHEET_FAULTS: [&str; 6] = ["N/A", "REF!", "DIV/", "VALUE!", "NAME?", "NUM!"];

#[derive(Default)]
pub(super) struct Comments {
    /// Whether the last line was typed at a prompt, so that the next may continue it.
    pub after_prompt: bool,
    /// What ends the block comment that the last line left open.
    pub block_end: Option<&'static str>,
}

/// A line without its comment marks.
pub(super) struct Stripped<'a> {
    pub text: &'a str,
    /// Whether that text is a comment too.
    pub is_comment: bool,
    /// The comments before and after the text.
    pub beside: [&'a str; 2],
}

impl Comments {
    pub fn strip<'a>(&mut self, mut text: &'a str) -> Stripped<'a> {
        let mut leading = "";
        let mut is_comment = self.block_end.is_some();
        let continued = CONTINUATION_PROMPTS.iter().find_map(|mark| text.strip_prefix(mark));
        if self.after_prompt
            && let Some(rest) = continued
        {
            text = rest;
            is_comment = true;
        } else {
            self.after_prompt = text.starts_with('>');
        }
        for (start, end) in BLOCKS {
            if !is_comment && let Some(rest) = text.trim_start().strip_prefix(start) {
                text = rest;
                is_comment = true;
                self.block_end = Some(end);
            }
        }
        if let Some(end) = self.block_end {
            if let Some((inside, after)) = text.split_once(end) {
                self.block_end = None;
                is_comment = after.trim().is_empty();
                if is_comment {
                    text = inside;
                } else {
                    leading = inside;
                    text = after;
                }
            }
            text = text.trim_start().trim_start_matches('*');
        }
        while let Some(rest) = MARKS.iter().find_map(|mark| text.trim_start().strip_prefix(mark))
            && !SPREADSHEET_FAULTS.iter().any(|name| rest.starts_with(name))
        {
            text = rest;
            is_comment = true;
        }
        // Most lines have no comment, and one pass shows that faster than a search for each mark.
        let marks = if text.contains(['#', '%', '/']) { &TRAILING_MARKS[..] } else { &[] };
        let starts = marks.iter().filter_map(|mark| text.find(mark));
        let end = starts.filter(|&at| !is_operator(&text[..at], &text[at + 1..])).min();
        let (text, trailing) = text.split_at(end.unwrap_or(text.len()));
        let trailing = trailing
            .trim_start_matches([' ', '\t', ';', '#', '%', '/', '*'])
            .trim_end()
            .trim_end_matches("*/");
        Stripped { text, is_comment, beside: [leading, trailing] }
    }
}

/// Whether what looks like a comment mark is really an operator of R, NumPy or Mathematica.
fn is_operator(before: &str, from_mark: &str) -> bool {
    let operand = from_mark.trim_start_matches(['%', '/']).trim().trim_end_matches(';');
    // R's `matrix(…) %*% B`, or NumPy's `array(…) % 3` and `array(…) // 2`.
    let is_arithmetic = before.ends_with(')')
        && (["%*%", "%>%", "%%", "%/%"].iter().any(|name| from_mark.starts_with(name))
            || operand.parse::<i64>().is_ok());
    // Mathematica's `{…} // Transpose`.
    let is_postfix_call =
        before.ends_with('}') && ["Transpose", "Reverse", "Sort", "Inverse"].contains(&operand);
    is_arithmetic || is_postfix_call
}
