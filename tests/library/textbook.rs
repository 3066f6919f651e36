//! The step-by-step procedures, as oracles for the closed forms and baselines for the benchmarks.

pub const NAMES: [&str; 6] =
    ["siamese", "yang-hui", "doubly-even", "strachey", "strachey-centered", "lux"];

pub fn by_name(name: &str) -> fn(usize) -> Vec<u32> {
    match name {
        "siamese" => walk,
        "yang-hui" => diamond_fold,
        "doubly-even" => block_diagonals,
        "strachey" => |n| quadrant_swaps(n, 1, n - (n / 4 - 1)),
        "strachey-centered" => |n| quadrant_swaps(n, n / 4, n / 2 + n / 4),
        "lux" => letters,
        _ => panic!("no textbook procedure for {name}"),
    }
}

fn walk(n: usize) -> Vec<u32> {
    let mut cells = vec![0; n * n];
    let (mut r, mut c) = (0, n / 2);
    for value in 1..=(n * n) as u32 {
        cells[r * n + c] = value;
        let (up, right) = (if r == 0 { n - 1 } else { r - 1 }, if c + 1 == n { 0 } else { c + 1 });
        (r, c) = if cells[up * n + right] == 0 { (up, right) } else { (r + 1, c) };
    }
    cells
}

fn diamond_fold(n: usize) -> Vec<u32> {
    let mut cells = vec![0; n * n];
    // The diamond is 2n − 1 wide, and its tips stick out n/2 on each side.
    let fold = |i: usize| (i + n - n / 2) % n;
    for slant in 0..n {
        for step in 0..n {
            let (r, c) = (slant + step, n - 1 - slant + step);
            cells[fold(r) * n + fold(c)] = (slant * n + step + 1) as u32;
        }
    }
    cells
}

fn block_diagonals(n: usize) -> Vec<u32> {
    let mut cells: Vec<u32> = (1..=(n * n) as u32).collect();
    for r in 0..n {
        for left in (0..n).step_by(4) {
            for c in [left + r % 4, left + 3 - r % 4] {
                cells[r * n + c] = (n * n + 1) as u32 - cells[r * n + c];
            }
        }
    }
    cells
}

fn quadrant_swaps(n: usize, middle_start: usize, right_start: usize) -> Vec<u32> {
    let (p, k) = (n / 2, n / 4);
    let (small, mut cells) = (walk(p), vec![0; n * n]);
    for (top, left, lift) in [(0, 0, 0), (p, p, 1), (0, p, 2), (p, 0, 3)] {
        for r in 0..p {
            for c in 0..p {
                cells[(top + r) * n + left + c] = small[r * p + c] + (lift * p * p) as u32;
            }
        }
    }
    for r in 0..p {
        let start = if r == k { middle_start } else { 0 };
        for c in (start..start + k).chain(right_start..right_start + k - 1) {
            cells.swap(r * n + c, (r + p) * n + c);
        }
    }
    cells
}

fn letters(n: usize) -> Vec<u32> {
    let (p, k) = (n / 2, n / 4);
    let (l, u, x) = ([4, 1, 2, 3], [1, 4, 2, 3], [1, 4, 3, 2]);
    let mut letters = [vec![l; (k + 1) * p], vec![u; p], vec![x; (k - 1) * p]].concat();
    letters.swap(k * p + k, (k + 1) * p + k);
    let mut cells = vec![0; n * n];
    for (at, (block, letter)) in walk(p).into_iter().zip(letters).enumerate() {
        for (i, within) in letter.into_iter().enumerate() {
            cells[(at / p * 2 + i / 2) * n + at % p * 2 + i % 2] = 4 * (block - 1) + within;
        }
    }
    cells
}
