//! Simplified Chinese, written by a language model.

use alloc::format;
use alloc::string::String;

use super::Phrase;
use crate::grid;
use crate::verify::lines::Operation;

/// The word for a sum or a product. After 幻, it names the magic constant.
fn noun(operation: Operation) -> &'static str {
    match operation {
        Operation::Sum => "和",
        Operation::Product => "积",
    }
}

fn method_name(method: &str) -> String {
    match method {
        "siamese" => "罗伯法".into(),
        "yang-hui" => "杨辉法".into(),
        "doubly-even" => "对称交换法".into(),
        "strachey" => "斯特雷奇法".into(),
        "strachey-centered" => "斯特雷奇法（居中）".into(),
        "lux" => " LUX 法".into(),
        _ => format!(" {method} 方法"),
    }
}

#[rustfmt::skip]
pub(super) fn phrase(phrase: Phrase) -> String {
    use Phrase::*;

    match phrase {
        Line(grid::Line::Row(row)) => format!("第 {} 行", row + 1),
        Line(grid::Line::Column(column)) => format!("第 {} 列", column + 1),
        Line(grid::Line::MainDiagonal) => "主对角线".into(),
        Line(grid::Line::AntiDiagonal) => "副对角线".into(),
        Cell(row, column) => format!("第 {} 行第 {} 列", row + 1, column + 1),
        List(items) => items.join("、"),
        Clauses(clauses) => clauses.join("；"),

        Deduction { cell, value, reason } => format!("{cell}填 {value}（{reason}）"),
        SumFromLine { operation, line, working } => format!("{line}已填满，所以幻{}是 {working}", noun(operation)),
        SumFromCentre { operation: Operation::Sum, working } => format!("幻和是中心数的 3 倍：{working}"),
        SumFromCentre { working, .. } => format!("幻积是中心数的立方：{working}"),
        SumFromList { operation, total, rows, working } => {
            format!("所有数的{0}是 {total}，共有 {rows} 行，所以幻{0}是 {working}", noun(operation))
        }
        SumByTrial { operation, sum } => format!("只看各条线求不出幻{}，但取 {sum} 能填成幻方", noun(operation)),
        SumFromAll { operation, sum } => format!("把所有条件联立求解，得幻{} {sum}", noun(operation)),
        SignChosen { working } => format!("{working}，正负号要与其他各条线相符"),
        So { premise: Some(premise), conclusion } => format!("{premise}，所以 {conclusion}"),
        So { premise: None, conclusion } => format!("所以 {conclusion}"),
        SameSum { first, second, working } => format!("{first}与{second}的和相等：{working}"),
        LastInLine { line, working } => format!("{line}：{working}"),
        CentreFromSum { operation: Operation::Sum, working } => format!("中心数是幻和的三分之一：{working}"),
        CentreFromSum { working, .. } => format!("中心数是幻积的立方根：{working}"),
        CentreFromOpposites { operation: Operation::Sum, working } => format!("相对两格之和是中心数的 2 倍：{working}"),
        CentreFromOpposites { working, .. } => format!("相对两格之积是中心数的平方：{working}"),
        CornerFromEdges { operation: Operation::Sum, working } => format!("角上的数是与它不相邻的两个边格之和的一半：{working}"),
        CornerFromEdges { working, .. } => format!("角上的数的平方等于与它不相邻的两个边格之积：{working}"),
        NeedsPair { operation, line, total } => format!("{line}还缺两个{}为 {total} 的数", noun(operation)),
        OnlyFit { needs, value, partners } => format!("{needs}：未用的数中只有 {value} 能填在这里，与它配对的是 {partners}"),
        OnlyLeft { value } => format!("只剩下 {value}"),
        Combined { operation, lines, gives_sum, working } => {
            let what = if gives_sum { format!("幻{}", noun(operation)) } else { "这一格".into() };
            format!("{lines}消去其余空格，得到{what}：{working}")
        }
        AllSums { operation, value } => format!("把所有的{}联立求解，只能是 {value}", noun(operation)),

        Try { candidates: Some(candidates) } => format!("无法直接推出，逐个试 {candidates}"),
        Try { candidates: None } => "无法直接推出，逐个试未用的数".into(),
        Fails { value, forced: None, fault } => format!("若填 {value}，则{fault}"),
        Fails { value, forced: Some(forced), fault } => format!("若填 {value}，就推出{forced}，于是{fault}"),
        ValueAt { value, cell } => format!("{cell}的 {value}"),
        NeedsTaken { line, value } => format!("{line}需要 {value}，但未用的数中没有它"),
        WrongSum { operation, line, sum } => format!("{line}的{}成了 {sum}", noun(operation)),
        NothingFits { cell } => format!("{cell}无数可填"),
        FailLater { values: Some(values) } => format!("若填 {values}，往下怎样填最终都不行"),
        FailLater { values: None } => "若填其余的数，往下怎样填最终都不行".into(),
        Only { value, has_requirements: false } => format!("只有 {value} 能填成幻方"),
        Only { value, .. } => format!("只有 {value} 能填成具有所需性质的幻方"),
        OneOfSeveral { value } => format!("{value} 能填成幻方，别的数也许也可以"),

        SheetTitle { operation: Operation::Sum } => "幻方练习".into(),
        SheetTitle { .. } => "乘法幻方练习".into(),
        Name => "姓名：".into(),
        Task { operation, shows_sum, shows_numbers } => format!(
            "在空格里填数，使每行、每列和两条对角线上的数之{}{}。{}",
            noun(operation),
            if shows_sum { format!("都等于幻{}", noun(operation)) } else { "都相等".into() },
            match (shows_numbers, operation) {
                (true, _) => "所给的数各用一次。",
                (false, Operation::Product) => "所有的数都是正数。",
                (false, Operation::Sum) => "",
            },
        ),
        AnswersTitle { title } => format!("{title}：答案"),
        AnswersNote => "带下划线的数是应填的数。".into(),
        Sum { operation, sum } => format!("幻{} {sum}", noun(operation)),
        Easy => "（简单）".into(),
        Medium => "（中等）".into(),
        Hard => "（困难）".into(),
        Use { numbers } => format!("用 {numbers}"),
        Numbers { items, is_cut, .. } => items.join("、") + if is_cut { "……" } else { "" },
        Range { first, last } => format!("{first} 到 {last}"),
        InSteps { numbers, step } => format!("{numbers}，每次加 {step}"),

        Step { number } => format!("第 {number} 步"),
        StepsTitle { method: Some(method), order } => format!("用{}填 {order} 阶幻方", method_name(method)),
        StepsTitle { method: None, order } => format!("{order} 阶幻方的填法"),
        Check { sum } => format!("验算：每行、每列和两条对角线的和都等于幻和 {sum}。"),
        FailedCheck => "验算：各条线的和并不都相等。".into(),
    }
}
