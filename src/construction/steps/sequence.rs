//! The steps of a method, as an iterator.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;
use core::iter::FusedIterator;

use super::step::{RunPart, Step};
use super::walk::Walk;
use crate::error::{Error, check_limit};
use crate::grid::{Grid, Puzzle};
use crate::wording::{Caption, Language};

/// The steps of a method, from [`Construction::explain`](crate::Construction::explain).
///
/// The last board is the finished square. Steps are made on demand, and each takes O(n²) memory.
///
/// The Siamese and LUX methods walk through the square along diagonals. Above order 30, each of their
/// steps covers a whole diagonal run, instead of one number or block.
///
/// ```
/// use magic_square::{Construction, Lux};
///
/// for step in Lux.explain(6)? {
///     println!("{step}\n");
/// }
/// # #[cfg(feature = "text")]
/// assert!(Lux.explain(6)?.into_svg().starts_with("<svg"));
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Steps {
    /// The steps before any walk.
    opening: VecDeque<Step>,
    walk: Option<Walk>,
    pub(crate) language: Language,
    /// The name of the method, if it is known.
    pub(crate) method: Option<String>,
}

impl Steps {
    /// The largest order that can be explained.
    pub const MAX_ORDER: usize = 100;

    /// Above this order, each step of a walk covers a whole diagonal run, so that the output stays
    /// within a few megabytes.
    const MAX_DETAILED: usize = 30;

    pub(super) fn new(opening: Vec<Step>, walk: Option<Walk>) -> Self {
        Self { opening: opening.into(), walk, language: Language::default(), method: None }
    }

    pub(crate) fn named(self, method: &str) -> Self {
        Self { method: Some(method.into()), ..self }
    }

    pub(crate) fn check_order(order: usize) -> Result<(), Error> {
        check_limit("the order to explain", order as u64, Self::MAX_ORDER as u64)
    }

    /// Returns the finished square as the only step, for a method that has no procedure to show.
    pub(crate) fn finished(name: &str, square: &Grid) -> Result<Self, Error> {
        let caption = Caption::Finished { method: name.into() };
        let step = Step::saying(caption, &Puzzle::from_grid(square)?, Vec::new());
        Ok(Self::from_iter([step]).named(name))
    }

    /// Returns the next step. In a long walk, it merges all steps of a diagonal run into one.
    pub(crate) fn next_run(&mut self) -> Option<Step> {
        let mut marked = Vec::new();
        let mut arrows = Vec::new();
        loop {
            let mut step = self.next_single()?;
            marked.append(&mut step.marked);
            arrows.append(&mut step.arrows);
            match core::mem::replace(&mut step.run, RunPart::Alone) {
                RunPart::Within => continue,
                RunPart::Last(meaning) => {
                    step.caption = self.language.caption(&meaning);
                    step.meaning = meaning;
                }
                RunPart::Alone => {}
            }
            return Some(Step { marked, arrows, ..step });
        }
    }

    fn next_single(&mut self) -> Option<Step> {
        let step = self.opening.pop_front().or_else(|| self.walk.as_mut()?.next_step())?;
        Some(Step { caption: self.language.caption(&step.meaning), ..step })
    }

    /// Returns the walk, if each of its steps covers a whole run.
    fn coarse_walk(&self) -> Option<&Walk> {
        self.walk.as_ref().filter(|walk| walk.order() > Self::MAX_DETAILED)
    }
}

/// Collects the steps of your own method. See [`Step::new`] for an example.
impl FromIterator<Step> for Steps {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self::new(steps.into_iter().collect(), None)
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.coarse_walk().is_some() { self.next_run() } else { self.next_single() }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let run = self.coarse_walk().map_or(1, Walk::run_length);
        let len = self.opening.len() + self.walk.as_ref().map_or(0, Walk::steps_left) / run;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Steps {}
impl FusedIterator for Steps {}
