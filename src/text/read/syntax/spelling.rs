//! Rewriting cells that could be mistaken for markup, such as `np.int64(8)` or `(-7)`. This happens
//! before any syntax sees the line.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::event::near;
use crate::error::Error;
use crate::support::memory;
use crate::text::number::read::number;

/// The user's settings for how cells are written.
#[derive(Clone)]
pub(in super::super) struct Spellings {
    /// The words that stand for a blank.
    pub blanks: Vec<String>,
    pub has_algebra: bool,
}

impl Spellings {
    /// Returns the line with its cells in their plain spelling, and with `?` for each of the user's
    /// blanks.
    pub(super) fn plain<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, Error> {
        let mut text = Cow::from(text);
        if text.contains("np.") {
            text = without_numpy_types(&text)?.into();
        }
        if text.contains("( )") {
            text = text.replace("( )", "?").into();
        }
        if text.contains("[ ]") {
            text = text.replace("[ ]", "[]").into();
        }
        if text.contains('\\') {
            text = without_latex_fonts(&text)?.into();
        }
        if text.contains("(-") || text.contains("(+") {
            text = without_brackets_around_signs(&text)?.into();
        }
        if text.contains("frac{") {
            text = without_latex_fractions(&text)?.into();
        }
        for spaced in [" + ", " - ", " * ", " / ", " × ", " ÷ "] {
            if self.has_algebra && text.contains(spaced) {
                text = text.replace(spaced, spaced.trim()).into();
            }
        }
        if !self.blanks.is_empty() && !text.contains("|-|") {
            text = with_blanks(&text, &self.blanks)?.into();
        }
        Ok(text)
    }
}

/// Turns `np.int64(8)`, which is how NumPy prints the items of a list, into `8`.
fn without_numpy_types(text: &str) -> Result<String, Error> {
    fn bare(part: &str) -> Option<[&str; 2]> {
        let (name, rest) = part.split_once('(')?;
        let (number, rest) = rest.split_once(')')?;
        let is_type = matches!(name.trim_end_matches(char::is_numeric), "int" | "uint" | "float");
        is_type.then_some([number, rest])
    }
    let mut plain = String::new();
    for (index, part) in text.split("np.").enumerate() {
        let pieces = if index == 0 { ["", part] } else { bare(part).unwrap_or(["np.", part]) };
        pieces.into_iter().try_for_each(|piece| memory::push_str(&mut plain, piece))?;
    }
    Ok(plain)
}

/// Whether a LaTeX command only changes how its text looks.
fn is_font(command: &str) -> bool {
    const OTHERS: [&str; 17] = [
        "bf",
        "it",
        "rm",
        "sf",
        "tt",
        "em",
        "bm",
        "emph",
        "boldsymbol",
        "underline",
        "boxed",
        "fbox",
        "mbox",
        "small",
        "large",
        "huge",
        "displaystyle",
    ];
    let is_of_family = ["text", "math"]
        .iter()
        .any(|family| command.strip_prefix(family).is_some_and(|style| style.len() <= 2));
    is_of_family
        || command.ends_with("series")
        || command.ends_with("shape")
        || OTHERS.iter().any(|other| other.eq_ignore_ascii_case(command))
}

/// Turns `\textbf{2}` and `{\bf 2}` into `2`.
fn without_latex_fonts(text: &str) -> Result<String, Error> {
    let mut plain = String::new();
    plain.try_reserve(text.len()).map_err(|_| memory::refused::<u8>(text.len() as u64))?;
    // For each open brace, whether it belongs to a font.
    let mut braces: Vec<bool> = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let is_grouped = rest.starts_with("{\\");
        let command = rest[usize::from(is_grouped)..].strip_prefix('\\').unwrap_or("");
        let after = command.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        if is_font(&command[..command.len() - after.len()]) {
            let inside = after.strip_prefix('{');
            for _ in 0..usize::from(is_grouped) + usize::from(inside.is_some()) {
                memory::push(&mut braces, true)?;
            }
            rest = inside.unwrap_or(after.trim_start());
            continue;
        }
        // An escaped character, such as the second half of `\\`, does not start a command or a group.
        let len = c.len_utf8() + usize::from(command.starts_with(['\\', '{', '}']) && !is_grouped);
        if c == '{' {
            memory::push(&mut braces, false)?;
        }
        if c != '}' || braces.pop() != Some(true) {
            plain.push_str(&rest[..len]);
        }
        rest = &rest[len..];
    }
    Ok(plain)
}

/// Turns a cell such as `(-7)` into `-7`.
fn without_brackets_around_signs(text: &str) -> Result<String, Error> {
    let is_separator = |c: char| c.is_whitespace() || ",;|&[]{}\"$*".contains(c);
    let mut plain = String::new();
    for (index, part) in text.split('(').enumerate() {
        let signed = part.split_once(')').filter(|(inside, after)| {
            inside.starts_with(['-', '+'])
                && number(inside).is_ok()
                && plain.chars().next_back().is_none_or(is_separator)
                && after.chars().next().is_none_or(is_separator)
        });
        let pieces = match signed {
            _ if index == 0 => ["", part],
            Some((inside, after)) => [inside, after],
            None => ["(", part],
        };
        pieces.into_iter().try_for_each(|piece| memory::push_str(&mut plain, piece))?;
    }
    Ok(plain)
}

/// Turns `2\frac{3}{4}` into `2 3/4`.
fn without_latex_fractions(text: &str) -> Result<String, Error> {
    fn arguments(command: &str) -> Option<(&str, &str, usize)> {
        let inside = command.strip_prefix(['t', 'd']).unwrap_or(command).strip_prefix("frac{")?;
        let (above, rest) = near(inside).split_once("}{")?;
        let below = rest.split_once('}')?.0;
        let len = command.len() - inside.len() + above.len() + below.len() + 3;
        (above.parse::<i128>().is_ok() && below.parse::<u128>().is_ok())
            .then_some((above, below, len))
    }
    let mut plain = String::new();
    for (index, part) in text.split('\\').enumerate() {
        let pieces = match arguments(part) {
            _ if index == 0 => [part, "", "", "", ""],
            Some((above, below, len)) => {
                let gap = if plain.ends_with(|c: char| c.is_ascii_digit()) { " " } else { "" };
                [gap, above, "/", below, &part[len..]]
            }
            None => ["\\", part, "", "", ""],
        };
        pieces.into_iter().try_for_each(|piece| memory::push_str(&mut plain, piece))?;
    }
    Ok(plain)
}

/// Replaces each field that is one of `blanks` with `?`.
fn with_blanks(text: &str, blanks: &[String]) -> Result<String, Error> {
    let ends_field = |c: char| c.is_whitespace() || ",;|&[](){}\"'$\\".contains(c);
    let mut plain = String::new();
    for part in text.split_inclusive(ends_field) {
        let field = part.strip_suffix(ends_field).unwrap_or(part);
        let is_blank = blanks.iter().any(|blank| blank == field);
        memory::push_str(&mut plain, if is_blank { "?" } else { field })?;
        memory::push_str(&mut plain, &part[field.len()..])?;
    }
    Ok(plain)
}
