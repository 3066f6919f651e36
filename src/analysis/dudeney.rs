//! Dudeney's twelve groups of order 4.

use crate::grid::{Grid, Symmetry};
use crate::value::Value;

/// For each group, its pairs v and 17 − v lettered in reading order, in the orientation that gives
/// the least word.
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
    /// Dudeney's group, from 1 to 12, or `None` unless this is a normal magic square of order 4.
    ///
    /// The group is the pattern that the eight pairs v and 17 − v make. Group 1 is the pandiagonal
    /// squares, and group 3 the associative ones.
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

fn pairing(grid: &Grid<i64>) -> [u8; 16] {
    let (mut word, mut letters, mut next) = ([0; 16], [0; 9], b'a');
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
