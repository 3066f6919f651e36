//! Simplified Chinese, written by a language model. The verse at order 3 is Yang Hui's (1275).

use alloc::format;
use alloc::string::String;
use core::ops::RangeInclusive;

use super::{Caption, Corner, Rule, Side};

const CORNERS: [&str; 4] = ["左上", "右上", "左下", "右下"];

/// Each side, and the opposite side.
const SIDES: [[&str; 2]; 4] = [["上", "下"], ["下", "上"], ["左", "右"], ["右", "左"]];

#[rustfmt::skip]
pub(super) fn caption(caption: &Caption) -> String {
    use Caption::*;

    let name = |corner: &Corner| CORNERS[*corner as usize];
    match caption {
        Custom(text) => text.clone(),
        Finished { method } => format!("用 {method} 方法得到这个幻方。"),

        Put { rule, value, row, column } => {
            let put = format!("把 {value} 填在第 {row} 行第 {column} 列");
            match rule {
                Rule::Start => "罗伯法：把 1 填在第一行正中间。".into(),
                Rule::UpAndRight => format!("向右上方走一格，{put}。"),
                Rule::WrapAtTop => format!("右上方超出上边，绕到最下一行，{put}。"),
                Rule::WrapAtSide => format!("右上方超出右边，绕到最左一列，{put}。"),
                Rule::Drop { taken_by } => format!("右上方已有 {taken_by}，改为向下一格，{put}。"),
            }
        }
        Run { first, last } => {
            let start = match first {
                1 => "罗伯法：把 1 填在第一行正中间".into(),
                _ => format!("{} 的右上方已有数，向下一格填 {first}", first - 1),
            };
            format!("{start}，再依次向右上方填到 {last}，出界就绕到对边。")
        }

        LoneCell => "杨辉法：写下 1，这个菱形没有突出的角。".into(),
        Diamond { order: 3 } => "杨辉法：九子斜排。把 1 到 9 斜着排成菱形，四个角伸出中间的 3 × 3 方格。".into(),
        Diamond { order: n } => format!("杨辉法：把 1 到 {} 斜着排成菱形，四个角伸出中间的 {n} × {n} 方格。", n * n),
        ExchangeTips { side: Side::Top, values: [a, b] } => format!("上下对易：交换上下两角的 {a} 和 {b}。"),
        ExchangeTips { values: [a, b], .. } => format!("左右相更：交换左右两角的 {a} 和 {b}。"),
        PushTips => "四维挺出：把四个角各推入相邻的空格。戴九履一，左三右七，二四为肩，六八为足。".into(),
        CarryTip { side, order } => {
            let [side, opposite] = SIDES[*side as usize];
            format!("把{side}边伸出的数向{opposite}移 {order} 格，填入对边的空格。")
        }
        KeepMiddle { order: n } => format!("中间的 {n} × {n} 方格已填满，它就是幻方。"),

        Count { last } => format!("从左到右、从上到下依次填入 1 到 {last}。"),
        MarkDiagonals => "标出每个 4 × 4 方块的两条对角线。".into(),
        Complement { total } => format!("把每个标出的数 v 换成 {total} − v。"),

        Quadrant { corner, order, lift: 0 } => format!("用罗伯法在{}区填一个 {order} 阶幻方。", name(corner)),
        Quadrant { corner, lift, .. } => format!("在{}区填同一个幻方，每个数加上 {lift}。", name(corner)),
        OnlyColumnsAgree => "现在每列的和已等于幻和，但各行和对角线还不对。".into(),
        MarkLeft { columns, in_middle } => format!(
            "标出左边两区的{}，但两区的中间一行改标{}。",
            column_names(columns),
            column_names(in_middle),
        ),
        MarkRight { columns } => format!("标出右边的{}。", column_names(columns)),
        SwapMarked { corner, rows } => format!("把{}区每个标出的数与它下方第 {rows} 格的数交换。", name(corner)),

        SmallSquare { order } => format!("用罗伯法作一个 {order} 阶幻方，每一格代表一个 2 × 2 方块。"),
        Letters { rows_of_l, rows_of_x: 0 } => format!("上面 {rows_of_l} 行标字母 L，最后一行标 U。"),
        Letters { rows_of_l, rows_of_x } => format!("上面 {rows_of_l} 行标字母 L，下一行标 U，最后 {rows_of_x} 行标 X。"),
        ExchangeLetters => "把正中的 U 与它上面的 L 交换。".into(),
        Block { number, letter, stroke } => format!(
            "第 {number} 块的字母是 {letter}，所以 {} 到 {} 依次填在{}。",
            4 * number - 3,
            4 * number,
            stroke.each_ref().map(name).join("、"),
        ),
        Blocks { first, last } => {
            format!("按各自的字母，把 {} 到 {} 填入第 {first} 到第 {last} 块。", 4 * first - 3, 4 * last)
        }
    }
}

fn column_names(columns: &RangeInclusive<usize>) -> String {
    let (first, last) = (columns.start(), columns.end());
    if first == last {
        format!("第 {first} 列")
    } else {
        format!("第 {first} 到第 {last} 列")
    }
}
