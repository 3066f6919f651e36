//! The list of values after `--pool`.

use magic_square::{Grid, Property, Solver};

#[derive(Clone)]
pub struct Pool(pub Vec<i64>);

pub fn pool(text: &str) -> Result<Pool, String> {
    let most = Solver::MAX_ORDER * Solver::MAX_ORDER;
    let mut values = Vec::new();
    for item in text.split([',', ' ', '\t', '\n', '\r']).filter(|item| !item.is_empty()) {
        let primes = item.get(..7).filter(|start| start.eq_ignore_ascii_case("primes:"));
        let range = &item[primes.map_or(0, str::len)..];
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let (Ok(first), Ok(last)) = (first.parse::<i64>(), last.parse::<i64>()) else {
            return Err(format!(
                "'{item}' is neither an integer nor a range such as 10..20 or primes:2..100"
            ));
        };
        if last < first {
            return Err(format!("the range '{item}' runs backwards"));
        }
        if last.abs_diff(first) >= (most - values.len()) as u64 {
            return Err(format!(
                "a pool has at most {most} values, and a range is no longer than that"
            ));
        }
        values.extend((first..=last).filter(|&value| primes.is_none() || is_prime(value)));
    }
    Ok(Pool(values))
}

fn is_prime(value: i64) -> bool {
    Grid::try_from([[value]]).is_ok_and(|cell| cell.has(Property::Prime))
}
