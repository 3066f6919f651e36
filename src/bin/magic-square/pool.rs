//! The list of values after `--pool`.

use magic_square::Solver;

#[derive(Clone)]
pub struct Pool(pub Vec<i64>);

pub fn pool(text: &str) -> Result<Pool, String> {
    let most = Solver::MAX_ORDER * Solver::MAX_ORDER;
    let mut values = Vec::new();
    for item in text.split([',', ' ', '\t', '\n', '\r']).filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let (Ok(first), Ok(last)) = (first.parse::<i64>(), last.parse::<i64>()) else {
            return Err(format!("'{item}' is neither an integer nor a range such as 10..20"));
        };
        if last < first {
            return Err(format!("the range '{item}' runs backwards"));
        }
        if last.abs_diff(first) >= (most - values.len()) as u64 {
            return Err(format!("a pool has at most {most} values"));
        }
        values.extend(first..=last);
    }
    Ok(Pool(values))
}
