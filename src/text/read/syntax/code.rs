//! Checking the code around a matrix. It is skipped only if it is known not to change the cells. Such
//! code is called harmless here.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::event::near;
use crate::error::Error;

pub(super) const MAX_DEPTH: usize = 16;

/// Functions and keywords that only store or show a matrix, in lower case and without their path.
const WRAPPERS: &str = "array asarray ndarray matrix asmatrix mat dmatrix tensor constant \
    dataframe frame list tuple vec arr2 from from_rows some ok of aslist arrayof listof intarrayof \
    print println disp display show matrixform tableform grid new return const";

/// Calls after a matrix that change nothing.
const METHODS: [&str; 6] =
    [".tolist()", ".copy()", ".to_vec()", ".into()", ".unwrap()", ".clone()"];

/// Named arguments that change nothing.
const OPTIONS: [&str; 7] = ["dtype", "columns", "index", "copy", "device", "order", "shape"];

/// If a word in a sentence starts with one of these, the matrix as written is not the one that is meant.
const ACTIONS: [&str; 9] =
    ["rot90", "flip", "transpos", "reshape", "shift", "permute", "reverse", "sort", "invers"];

const OPERATORS: [char; 11] = ['-', '+', '*', '/', '\\', '^', '@', '%', '~', '×', '÷'];

pub(super) fn too_deep(line: usize) -> Error {
    Error::at_line(line, format!("brackets nest more than {MAX_DEPTH} deep"))
}

pub(super) fn changed_by_code(line: usize) -> Error {
    Error::at_line(
        line,
        "the code may change or rearrange the cells: paste the square that it prints",
    )
}

/// Whether a line of code leaves an expression for the next line to finish.
pub(super) fn is_unfinished(text: &str) -> bool {
    let code = text.trim_end().trim_end_matches("...").trim_end_matches('\\').trim_end();
    code.ends_with('(')
        || (code.contains('=') && code.ends_with(OPERATORS) && !code.ends_with("--"))
}

/// Removes the array sizes from the code before a matrix, such as the `[3][3]` in `int a[3][3] =`.
pub(super) fn without_sizes(code: &str) -> String {
    if !code.trim_end().ends_with('=') {
        return code.into();
    }
    let mut depth = 0_usize;
    let is_outside = |&c: &char| {
        depth = (depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
        depth == 0
    };
    code.chars().filter(is_outside).collect()
}

/// Whether a name, such as `np.array` or `vec!`, is harmless. A type and an empty name are harmless too.
pub(super) fn is_wrapper(name: &str) -> bool {
    let last = name.rsplit(['.', ':']).next().unwrap_or("");
    // The size of an array may follow its type.
    let bare = last.trim_matches(|c| "!&\"'`${[]".contains(c)).split('[').next().unwrap_or("");
    let bare = if name == "console.log" { "print".into() } else { bare.to_ascii_lowercase() };
    !name.contains(OPERATORS)
        && (bare.is_empty() || is_type(&bare) || WRAPPERS.split(' ').any(|known| known == bare))
}

fn is_type(name: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or("").trim_matches(['"', '\'']);
    ["int", "uint", "integer", "long", "float", "single", "double", "object"]
        .contains(&last.trim_end_matches(char::is_numeric))
}

/// Whether a sentence or a formula does something to the matrix that follows it.
pub(super) fn acts_on_what_follows(text: &str) -> bool {
    let text = text.trim().to_ascii_lowercase();
    // A dash may be a bullet, or follow a title.
    let title = text.strip_suffix('-').map(str::trim);
    let is_dash = title.is_some_and(|title| {
        title.is_empty()
            || (title.contains(' ') && title.chars().all(|c| c == ' ' || c.is_alphabetic()))
    });
    (text.ends_with(OPERATORS) && !is_dash)
        || text.split(' ').any(|word| ACTIONS.iter().any(|action| word.starts_with(action)))
}

/// Checks that the code before the first `bracket` of a matrix is harmless. Returns the number of calls
/// that are still open.
pub(super) fn check_before(line: usize, text: &str, bracket: char) -> Result<usize, Error> {
    // `start` skips labels and earlier statements. After an assignment, the rest is code and cannot be a
    // sentence.
    let mut start = 0;
    let mut is_assigned = false;
    // The position of the `(` of each open call.
    let mut calls = Vec::new();
    for (at, mark) in text.match_indices(['(', ')', '=', ':', ';', ',', '>', '<', '→']) {
        let (before, after) = (&text[..at], &text[at + mark.len()..]);
        match mark {
            "(" if calls.len() == MAX_DEPTH => return Err(too_deep(line)),
            "(" => calls.push(at),
            ")" => drop(calls.pop()),
            _ if !calls.is_empty() => {}
            "=" if before.ends_with(OPERATORS) => return Err(changed_by_code(line)),
            // R assigns with `<-`.
            "<" if after.starts_with('-') => {
                start = at + 2;
                is_assigned = true;
            }
            "<" => {}
            ">" if is_assigned && !before.ends_with(['=', '-']) => {}
            ":" if before.ends_with(':') || after.starts_with(':') => {}
            _ => {
                start = at + mark.len();
                is_assigned = mark == "=";
            }
        }
    }
    for (depth, &end) in calls.iter().chain([&text.len()]).enumerate() {
        // Within a call, the matrix may be a named argument.
        let part = text[start..end].rsplit('=').next().unwrap_or("").trim_start();
        let opens = if end < text.len() { '(' } else { bracket };
        if !is_harmless(part, opens, depth == 0 && !is_assigned) {
            return Err(changed_by_code(line));
        }
        start = end + 1;
    }
    Ok(calls.len())
}

/// Whether the text before a `bracket` is harmless. It consists of some words, and then a name that is
/// directly before the bracket. Either may be missing.
fn is_harmless(text: &str, bracket: char, may_be_prose: bool) -> bool {
    let (lead, name) = text.rsplit_once([' ', '\t']).unwrap_or(("", text));
    // C++ and Go put a variable or a type before a brace, and Chinese has no spaces.
    let is_label = bracket == '{' || name.ends_with(|c: char| c.is_alphabetic() && !c.is_ascii());
    // Octave has a space in `sum (…)`.
    let is_call = bracket == '(' && name.is_empty() && lead.chars().all(|c| c.is_ascii_lowercase());
    // An open square bracket starts a comprehension.
    let is_comprehension = lead.matches('[').count() > lead.matches(']').count();
    let is_sentence = may_be_prose && !is_call && !is_comprehension && !acts_on_what_follows(lead);
    (is_wrapper(name) || (is_label && !name.contains(OPERATORS) && name.parse::<i64>().is_err()))
        && (is_sentence || lead.split_whitespace().all(is_wrapper))
}

/// Checks that the code after a matrix is harmless, both on its line and in `ahead`. `calls` is the
/// number of calls that are still open.
pub(super) fn check_after(line: usize, text: &str, ahead: &str, calls: usize) -> Result<(), Error> {
    let continues = calls > 0 || near(ahead).trim_start().starts_with('.');
    let code = [text, if continues { near(ahead) } else { "" }].concat();
    if ends_harmlessly(&code, calls) { Ok(()) } else { Err(changed_by_code(line)) }
}

/// Skips closing brackets, harmless methods and harmless arguments, and returns whether the expression
/// then ends.
fn ends_harmlessly(mut text: &str, mut calls: usize) -> bool {
    loop {
        let rest = text.trim_start();
        let space = &text[..text.len() - rest.len()];
        text = if let Some(after) = rest.strip_prefix(')') {
            calls = calls.saturating_sub(1);
            after
        } else if let Some(after) = METHODS.iter().find_map(|method| rest.strip_prefix(method)) {
            after
        } else if let Some(after) = rest.strip_prefix(".astype(") {
            let Some(after) = after_option(after) else { return false };
            calls += 1;
            after
        } else if calls > 0
            && let Some(after) = rest.strip_prefix(',')
        {
            let Some(after) = after_option(after) else { return false };
            after
        } else if calls > 0 && rest.starts_with('#') {
            rest.trim_start_matches(|c| c != '\n')
        } else {
            let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
            let is_sentence = (!space.is_empty() || rest.starts_with(|c| c >= '\u{3000}'))
                && rest.starts_with(|c: char| c.is_alphanumeric() || "(=".contains(c))
                && !["mod", "div", "for", "times", "x"].contains(&word)
                && !acts_on_what_follows(word);
            // After a point, a letter starts the name of a method. Chinese text continues with no space.
            let ends_sentence = |next: char| next.is_whitespace() || !next.is_ascii();
            let after_point = rest.strip_prefix('.').map(|after| after.chars().next());
            return match after_point {
                Some(Some(next)) if next.is_ascii_alphabetic() => false,
                Some(next) if next.is_none_or(ends_sentence) => true,
                _ => {
                    rest.is_empty()
                        || space.contains(['\n', '\r'])
                        || rest.starts_with([';', ',', ':', '}', ']', '"', '`', '$', '?', '!', '<'])
                        || is_sentence
                }
            };
        };
    }
}

/// If the text starts with a harmless argument of a call, returns what follows that argument.
fn after_option(text: &str) -> Option<&str> {
    let mut depth = 0_usize;
    let end = text.find(|c| {
        let is_end = depth == 0 && ",)".contains(c);
        depth =
            (depth + usize::from("([".contains(c))).saturating_sub(usize::from(")]".contains(c)));
        is_end
    });
    let (argument, rest) = text.split_at(end.unwrap_or(text.len()));
    let is_harmless = match argument.split_once('=') {
        Some((name, value)) => OPTIONS.contains(&name.trim()) && !value.contains("bool"),
        None => argument.trim().is_empty() || is_type(argument.trim()),
    };
    is_harmless.then_some(rest)
}
