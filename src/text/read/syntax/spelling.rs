//! Cells whose spelling would pass for markup, written plainly before any syntax sees them.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::event::near;
use crate::error::Error;
use crate::support::memory;

/// What the user has said of how cells are spelled.
#[derive(Clone)]
pub(in super::super) struct Spellings {
    /// The words that stand for a blank.
    pub blanks: Vec<String>,
    pub has_algebra: bool,
}

impl Spellings {
    /// A line with its cells in their plain spelling, and `?` for each of the user's blanks.
    pub(super) fn plain<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, Error> {
        let mut text = Cow::from(text);
        if text.contains("np.") {
            text = without_numpy_types(&text)?.into();
        }
        if text.contains("( )") {
            text = text.replace("( )", "?").into();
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

/// NumPy prints the items of a list as `np.int64(8)`.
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
