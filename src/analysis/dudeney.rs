//! Dudeney's twelve groups of order 4.

use crate::grid::{Grid, Symmetry};
use crate::value::Value;

/// The pattern of each group. The two cells of each pair v and 17 − v get the same letter, and letters
/// are assigned in reading order. Of the eight rotations and reflections, the word that sorts first is
/// listed.
const PAIRINGS: [&[u8; 16]; 12] = [
    b"abcdefghcdabghef",
    b"abcdbadcefghfehg",
    b"abcdefghhgfedcba",
    b"aabbccddeeffgghh",
    b"ababcdcdefefghgh",
    b"abbacddceffeghhg",
    b"abbaccddeeffghhg",
    b"ababcddceffeghgh",
    b"aabbcddceffegghh",
    b"abbacdcdefefghhg",
    b"aabbcdefgghhdcfe",
    b"ababcdcdefghghef",
];

impl<T: Value> Grid<T> {
    /// Returns the Dudeney group, from 1 to 12, or `None` if this is not a normal magic square of order
    /// 4.
    ///
    /// The group is determined by the pattern that the eight pairs v and 17 − v form in the square.
    /// Group 1 contains the pandiagonal squares, and group 3 the associative ones.
    ///
    /// ```
    /// assert_eq!(magic_square::generate(4)?.dudeney_group(), Some(3));
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn dudeney_group(&self) -> Option<u8> {
        let grid = self.as_normal_four()?;
        let word =
            Symmetry::ALL.map(|symmetry| pairing(&grid.transform(symmetry))).into_iter().min()?;
        PAIRINGS.iter().position(|known| **known == word).map(|at| at as u8 + 1)
    }
}

/// Returns the pattern of a square as a word, in the form that [`PAIRINGS`] uses.
fn pairing(grid: &Grid<i64>) -> [u8; 16] {
    let mut word = [0; 16];
    // The letter of each pair, indexed by its smaller value, or 0 if it has none yet.
    let mut letters = [0; 9];
    let mut next = b'a';
    for (slot, &value) in word.iter_mut().zip(grid) {
        let letter = &mut letters[value.min(17 - value) as usize];
        if *letter == 0 {
            *letter = next;
            next += 1;
        }
        *slot = *letter;
    }
    word
}
