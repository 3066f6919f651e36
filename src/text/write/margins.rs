//! What a picture shows at the end of each line.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::grid::Line;
use crate::verify::lines::commonest;
use crate::verify::property::powers::one_product;

pub(super) struct Margin {
    pub line: Line,
    pub text: String,
    pub is_wrong: bool,
}

/// Returns the sum of each line that has no blank. A sum is marked as wrong if it differs from the most
/// common one.
///
/// In some kinds of square, the lines are not meant to have the same sum. A multiplicative square shows
/// its product instead, and in a normal heterosquare no sum is wrong.
pub(super) fn of(
    order: usize,
    cells: &[Option<i128>],
    number: &dyn Fn(i128) -> String,
    has_unit: bool,
) -> Vec<Margin> {
    let mut lines = Vec::new();
    let mut sums = Vec::new();
    for line in Line::all(order) {
        if let Some(sum) = line.offsets(order).map(|at| cells[at]).sum::<Option<i128>>() {
            lines.push(line);
            sums.push(sum);
        }
    }
    let expected = commonest(&sums);
    let may_be_other_kind = sums.iter().any(|&sum| sum != sums[0]) && !cells.contains(&None);
    let cell = |at: usize| cells[at].unwrap_or(0);

    let mut margins = Vec::new();
    if may_be_other_kind && one_product(order, cell) {
        // The product is not shown if the cells are multiples of a unit, or if it is too long for the
        // margin. The margin then only says that all products are the same.
        let times = |product: i64, at| product.checked_mul(cell(at).try_into().ok()?);
        let text = match (0..order).try_fold(1, times) {
            Some(product) if !has_unit => format!("×{product}"),
            _ => "× same".into(),
        };
        for line in lines {
            margins.push(Margin { line, text: text.clone(), is_wrong: false });
        }
    } else {
        let may_differ = may_be_other_kind && is_normal_heterosquare(cells, &sums);
        for (line, sum) in lines.into_iter().zip(sums) {
            let is_wrong = Some(sum) != expected && !may_differ;
            margins.push(Margin { line, text: number(sum), is_wrong });
        }
    }
    margins
}

fn is_normal_heterosquare(cells: &[Option<i128>], sums: &[i128]) -> bool {
    let mut sums = sums.to_vec();
    sums.sort_unstable();
    let mut values: Vec<i128> = cells.iter().flatten().copied().collect();
    values.sort_unstable();
    sums.is_sorted_by(|a, b| a < b) && values.into_iter().eq(1..=cells.len() as i128)
}
