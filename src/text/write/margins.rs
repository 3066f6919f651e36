//! What a picture shows at the end of each line.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::error::Error;
use crate::grid::{Grid, Line};
use crate::verify::Property;
use crate::verify::sums::commonest;

pub(super) struct Margin {
    pub line: Line,
    pub text: String,
    pub is_wrong: bool,
}

/// The sum of each full line, which is wrong if it differs from the commonest.
///
/// Some kinds of square are not meant to have one sum. A multiplicative one shows its product, and
/// in a normal heterosquare no sum is wrong.
pub(super) fn of(
    order: usize,
    cells: &[Option<i128>],
    number: &dyn Fn(i128) -> String,
) -> Result<Vec<Margin>, Error> {
    let values = |line: Line| line.offsets(order).map(|at| cells[at]);
    let sums: Vec<_> = Line::all(order)
        .filter_map(|line| Some((line, values(line).sum::<Option<i128>>()?)))
        .collect();
    let expected = commonest(&sums.iter().map(|&(_, sum)| sum).collect::<Vec<_>>());
    let mut margins: Vec<_> = sums
        .into_iter()
        .map(|(line, sum)| Margin { line, text: number(sum), is_wrong: Some(sum) != expected })
        .collect();
    if !margins.iter().any(|margin| margin.is_wrong) || cells.contains(&None) {
        return Ok(margins);
    }

    // The cells fit one of these types, and neither property depends on which.
    let cell = |row: usize, column: usize| cells[row * order + column].unwrap_or(0);
    let has = |property| -> Result<bool, Error> {
        Ok(if cells.iter().flatten().any(|&cell| cell < 0) {
            Grid::from_fn(order, |row, column| cell(row, column) as i64)?.has(property)
        } else {
            Grid::from_fn(order, |row, column| cell(row, column) as u64)?.has(property)
        })
    };
    let is_multiplicative = has(Property::Multiplicative)?;
    if is_multiplicative || (has(Property::Heterosquare)? && has(Property::Normal)?) {
        // A product of counts, or one too long for a margin, is only said to be the same.
        let product = values(Line::Row(0))
            .flatten()
            .try_fold(1_i64, |product, cell| product.checked_mul(cell.try_into().ok()?));
        let product = product
            .filter(|_| number(1) == "1")
            .map_or("× same".into(), |product| format!("×{product}"));
        for margin in &mut margins {
            margin.is_wrong = false;
            if is_multiplicative {
                margin.text.clone_from(&product);
            }
        }
    }
    Ok(margins)
}
