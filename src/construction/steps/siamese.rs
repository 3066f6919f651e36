//! The Siamese method, one number a step.

use alloc::vec::Vec;

use super::sequence::Steps;
use super::walk::Walk;
use crate::error::Error;

pub(crate) fn steps(n: usize) -> Result<Steps, Error> {
    Ok(Steps::new(Vec::new(), Some(Walk::of_numbers(n)?)))
}
