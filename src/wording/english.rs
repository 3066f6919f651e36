//! The captions in English.

use alloc::format;
use alloc::string::String;
use core::ops::RangeInclusive;

use super::{Caption, Corner, Rule};

const CORNERS: [&str; 4] = ["top left", "top right", "bottom left", "bottom right"];

/// Each side, the opposite side, and the direction from the first to the second.
const SIDES: [[&str; 3]; 4] = [
    ["top", "bottom", "down"],
    ["bottom", "top", "up"],
    ["left", "right", "right"],
    ["right", "left", "left"],
];

#[rustfmt::skip]
pub(crate) fn caption(caption: &Caption) -> String {
    use Caption::*;

    let name = |corner: &Corner| CORNERS[*corner as usize];
    match caption {
        Custom(text) => text.clone(),
        Finished { method } => format!("The {method} method gives this square."),

        Put { rule, value, row, column } => {
            let put = format!("put {value} in row {row}, column {column}");
            match rule {
                Rule::Start => "Put 1 in the middle of the top row.".into(),
                Rule::UpAndRight => format!("Go up and right, and {put}."),
                Rule::WrapAtTop => format!("Up and right is past the top, so wrap to the bottom and {put}."),
                Rule::WrapAtSide => format!("Up and right is past the side, so wrap to the left and {put}."),
                Rule::Drop { taken_by } => format!("The next cell is taken by {taken_by}, so drop one row and {put}."),
            }
        }
        Run { first, last } => {
            let start = match first {
                1 => "Put 1 in the middle of the top row".into(),
                _ => format!("The cell after {} is taken, so drop one row for {first}", first - 1),
            };
            format!("{start}, then go up and right to {last}, wrapping at any edge.")
        }

        LoneCell => "Write 1, a diamond with no tips.".into(),
        Diamond { order: n } => format!(
            "Write 1 to {} on the slant as a diamond, whose tips stick out of the middle {n} × {n} square.",
            n * n,
        ),
        ExchangeTips { side, values: [a, b] } => {
            let [side, opposite, _] = SIDES[*side as usize];
            format!("Let the {side} and {opposite} tips, {a} and {b}, change places.")
        }
        PushTips => "Push each tip into the empty cell beside it.".into(),
        CarryTip { side, order } => {
            let [side, _, way] = SIDES[*side as usize];
            format!("Move the {side} tip {order} cells {way}, into the gaps on the opposite side.")
        }
        KeepMiddle { order: n } => format!("Keep the middle {n} × {n} square, which is now full."),

        Count { last } => format!("Write 1 to {last} in reading order."),
        MarkDiagonals => "Mark both diagonals of each 4 × 4 block.".into(),
        Complement { total } => format!("Replace each marked number v by {total} − v."),

        Quadrant { corner, order, lift: 0 } => {
            format!("Fill the {} quadrant with the Siamese square of order {order}.", name(corner))
        }
        Quadrant { corner, lift, .. } => {
            format!("Fill the {} quadrant with the same square, adding {lift} to each number.", name(corner))
        }
        OnlyColumnsAgree => "The columns now have the right sum, but the rows and the diagonals do not.".into(),
        MarkLeft { columns, in_middle } => format!(
            "Mark {} of the left quadrants, but {} in their middle rows.",
            column_names(columns),
            column_names(in_middle),
        ),
        MarkRight { columns } => format!("Mark {} on the right.", column_names(columns)),
        SwapMarked { corner, rows } => {
            format!("Swap each marked cell of the {} quadrant with the one {rows} rows below it.", name(corner))
        }

        SmallSquare { order } => {
            format!("Make the Siamese square of order {order}, in which each cell stands for a 2 × 2 block.")
        }
        Letters { rows_of_l, rows_of_x } => {
            let rest = match rows_of_x {
                0 => "and the last row the letter U".into(),
                1 => "the next row U, and the last row X".into(),
                rows => format!("the next row U, and the last {rows} rows X"),
            };
            format!("Give the top {rows_of_l} rows the letter L, {rest}.")
        }
        ExchangeLetters => "Exchange the middle U with the L above it.".into(),
        Block { number, letter, stroke } => format!(
            "Block {number} has the letter {letter}, so {} to {} go {}.",
            4 * number - 3,
            4 * number,
            stroke.each_ref().map(name).join(", "),
        ),
        Blocks { first, last } => {
            format!("Fill blocks {first} to {last} with {} to {}, each by its letter.", 4 * first - 3, 4 * last)
        }
    }
}

fn column_names(columns: &RangeInclusive<usize>) -> String {
    let (first, last) = (columns.start(), columns.end());
    match last - first {
        0 => format!("column {first}"),
        1 => format!("columns {first} and {last}"),
        _ => format!("columns {first} to {last}"),
    }
}
