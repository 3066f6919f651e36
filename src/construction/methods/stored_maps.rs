//! The digit maps that were found by search.

use super::digit_map::Matrix;

pub(crate) struct StoredMap {
    pub order: usize,
    pub base: u64,
    pub degree: u32,
    words: &'static str,
}

pub(crate) fn all() -> impl Iterator<Item = StoredMap> {
    // Comment lines fail to parse, and so are skipped.
    include_str!("digit_maps.txt").lines().filter_map(|line| {
        let mut fields = line.splitn(4, ' ');
        Some(StoredMap {
            order: fields.next()?.parse().ok()?,
            base: fields.next()?.parse().ok()?,
            degree: fields.next()?.parse().ok()?,
            words: fields.next()?,
        })
    })
}

impl StoredMap {
    pub fn matrix(&self) -> Matrix {
        let row = |word: &str| word.bytes().map(|digit| u64::from(digit - b'0')).collect();
        self.words.split(' ').map(row).collect()
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::construction::methods::digit_map::DigitMap;
    use crate::construction::paint::form::ClosedForm;
    use crate::support::modular::Pivot;

    /// Whether any `strength` of the rows are independent: so they are if, for each first row, that
    /// is not 0, and the later ones have one strength less once it is eliminated from them.
    fn has_strength(rows: &[Vec<u64>], strength: u32, q: u64) -> bool {
        strength == 0
            || (0..rows.len()).all(|first| {
                let Some(column) = rows[first].iter().position(|&x| x != 0) else { return false };
                let (pivot, mut later) =
                    (Pivot::new(&rows[first], column, q), rows[first + 1..].to_vec());
                for row in &mut later {
                    pivot.clear(row);
                }
                has_strength(&later, strength - 1, q)
            })
    }

    /// Along a line, the cell's digits are one of four matrices times the digits of the index, plus
    /// a constant. With strength t, any t of them take each combination equally often, and the first
    /// t power sums depend on nothing else.
    #[test]
    fn each_map_has_the_strength_of_its_degree() {
        assert_eq!(all().count(), 12);
        // Order 8 is too small for that. Its diagonals rest on its offsets, as its power sums show.
        for map in all().filter(|map| map.order > 8) {
            let (matrix, q, n) = (map.matrix(), map.base, map.order as u64);
            let m = matrix.len() / 2;
            assert_eq!(q.pow(m as u32), n);
            // Making the map inverts it, so the square is normal.
            let form = DigitMap::new(q, matrix.clone());
            // An affine map that is associative at a corner is so everywhere. Its diagonals are then
            // symmetric about the mean, and an odd power sum follows from the even ones below it.
            let is_associative = form.cell(n, 0, 0) + form.cell(n, n - 1, n - 1) == n * n + 1;
            let on_diagonals =
                if q > 2 && is_associative { map.degree / 2 * 2 } else { map.degree };
            for (down, across, strength) in [
                (1, 0, map.degree),
                (0, 1, map.degree),
                (1, 1, on_diagonals),
                (1, q - 1, on_diagonals),
            ] {
                let along = |row: &Vec<u64>| {
                    (0..m).map(|i| (down * row[i] + across * row[m + i]) % q).collect()
                };
                let rows: Vec<_> = matrix.iter().map(along).collect();
                assert!(has_strength(&rows, strength, q), "order {n}: {down}, {across}");
                assert!(!has_strength(&rows, m as u32 + 1, q));
            }
        }
    }
}
