//! Grades, worked solutions, worksheets and birthdays, against slow and obvious versions.

use std::collections::HashSet;

use magic_square::classroom::{Difficulty, Tutor, Worksheet, birthday, birthday_from};
use magic_square::{Budget, Error, MagicSquare, Property, Puzzle, Solver, Values, random};

fn lines(n: usize) -> Vec<Vec<usize>> {
    let mut lines: Vec<Vec<usize>> = (0..n).map(|r| (0..n).map(|c| r * n + c).collect()).collect();
    lines.extend((0..n).map(|c| (0..n).map(|r| r * n + c).collect()));
    lines.push((0..n).map(|i| i * n + i).collect());
    lines.push((0..n).map(|i| i * n + n - 1 - i).collect());
    lines
}

/// Every cell that a rule gives, straight from its definition.
fn by_rule(rule: usize, cells: &[Option<i64>], numbers: &[i64], sum: i64) -> Vec<(usize, i64)> {
    let without = |list: &[i64], number: i64| {
        let at = list.iter().position(|&other| other == number).unwrap();
        [&list[..at], &list[at + 1..]].concat()
    };
    let unused = cells.iter().flatten().fold(numbers.to_vec(), |list, &clue| without(&list, clue));
    let mut found = Vec::new();
    for at in (0..cells.len()).filter(|&at| cells[at].is_none()) {
        let needs: Vec<i64> = lines(cells.len().isqrt())
            .iter()
            .filter(|line| line.contains(&at))
            .filter(|line| line.iter().filter(|&&i| cells[i].is_none()).count() == rule)
            .map(|line| sum - line.iter().flat_map(|&i| cells[i]).sum::<i64>())
            .collect();
        let fits = |&x: &i64| needs.iter().all(|need| without(&unused, x).contains(&(need - x)));
        let fitting: HashSet<i64> = unused.iter().copied().filter(fits).collect();
        if rule == 1 {
            found.extend(needs.first().map(|&need| (at, need)));
        } else if fitting.len() == 1 {
            found.extend(fitting.iter().map(|&x| (at, x)));
        }
    }
    found
}

/// Replays a worked solution, and gives the highest rule that it needed.
fn replay(
    tutor: &Tutor,
    puzzle: &Puzzle,
    numbers: &[i64],
    answer: &MagicSquare<i64>,
) -> Difficulty {
    let (mut cells, sum) = (puzzle.as_slice().to_vec(), answer.sum() as i64);
    let mut grade = Difficulty::Easy;
    for step in tutor.explain(puzzle).unwrap() {
        let at = step.position().0 * puzzle.order() + step.position().1;
        let [first, second] = [1, 2].map(|rule| by_rule(rule, &cells, numbers, sum));
        if !first.is_empty() {
            assert!(first.contains(&(at, step.value().numerator() as i64)), "{step}");
            assert!(check_arithmetic(step.reason()) > 0, "{step}");
        } else if !second.is_empty() {
            assert!(
                second.contains(&(at, step.value().numerator() as i64))
                    && !step.reason().contains("try"),
                "{step}"
            );
            grade = grade.max(Difficulty::Medium);
        } else {
            let is_taught = puzzle.order() == 3 && step.reason().contains(" ÷ ");
            let is_tried =
                step.reason().ends_with(&format!("only {} leads to a square", step.value()));
            assert!(is_tried || (is_taught && check_arithmetic(step.reason()) > 0), "{step}");
            grade = Difficulty::Hard;
        }
        assert_eq!(cells[at].replace(step.value().numerator() as i64), None);
    }
    assert_eq!(cells, Puzzle::from_grid(answer).unwrap().into_vec());
    grade
}

/// Works out each equation in a reason, and says how many there are.
fn check_arithmetic(reason: &str) -> usize {
    let equations: Vec<_> = reason.split("; ").filter_map(|part| part.split_once(" = ")).collect();
    for (left, right) in &equations {
        let left = left.rsplit(": ").next().unwrap().rsplit(" is ").next().unwrap();
        let (left, divisor) = left.split_once(" ÷ ").unwrap_or((left, "1"));
        let number =
            |text: &str| text.trim_matches(['(', ')']).replace('−', "-").parse::<i64>().unwrap();
        let terms = left.replace(" − ", " + −1 × ");
        let total: i64 =
            terms.split(" + ").map(|term| term.split(" × ").map(number).product::<i64>()).sum();
        assert_eq!(total, number(right) * number(divisor), "{reason}");
    }
    equations.len()
}

fn check_exercises(tutor: &Tutor, pool: Option<&[i64]>, order: usize, count: usize) {
    for &difficulty in Difficulty::ALL {
        let exercises = tutor.clone().difficulty(difficulty).exercises(order, count).unwrap();
        assert_eq!(exercises.iter().map(|e| e.puzzle()).collect::<HashSet<_>>().len(), count);
        for exercise in exercises {
            let (puzzle, answer) = (exercise.puzzle(), exercise.solution());
            let numbers = pool.unwrap_or(answer.as_slice());
            assert!(4 * puzzle.clue_count() <= 3 * order * order);
            assert!(Solver::new().pool(numbers.to_vec()).is_unique(puzzle).unwrap());
            assert_eq!(exercise.difficulty(), difficulty);
            assert_eq!(tutor.grade(puzzle).unwrap(), difficulty);
            assert_eq!(replay(tutor, puzzle, numbers, answer), difficulty, "{puzzle}");
        }
    }
}

#[test]
fn every_grade_at_every_order() {
    for order in 3..=6 {
        check_exercises(&Tutor::new(), None, order, 12);
        check_exercises(&Tutor::new().sum(300 + (order as i128 - 3)), None, order, 2);
    }
}

#[test]
fn pools_that_repeat_or_have_numbers_to_spare() {
    let pools: [(usize, Vec<i64>); 3] = [
        (3, vec![5, 17, 29, 47, 59, 71, 89, 101, 113]),
        (4, (1..=8).chain(1..=8).collect()),
        (4, (1..=20).collect()),
    ];
    for (order, pool) in pools {
        let mut tutor = Tutor::new().pool(pool.clone());
        if pool.len() > order * order {
            for exercise in tutor.exercises(order, 3).unwrap() {
                assert!(Solver::new().pool(pool.clone()).is_unique(exercise.puzzle()).unwrap());
            }
            tutor = tutor.sum(40);
            for exercise in tutor.exercises(order, 3).unwrap() {
                assert_eq!(
                    replay(&tutor, exercise.puzzle(), &pool, exercise.solution()),
                    exercise.difficulty()
                );
            }
        } else {
            check_exercises(&tutor, Some(&pool), order, 2);
        }
    }
}

#[test]
fn a_required_property_is_not_needed_for_solving() {
    for exercise in Tutor::new().require(Property::Pandiagonal).exercises(4, 4).unwrap() {
        assert!(exercise.solution().has(Property::Pandiagonal));
        assert!(Solver::new().is_unique(exercise.puzzle()).unwrap());
    }
}

#[test]
fn a_set_has_different_answers_and_follows_its_seed() {
    let set = |seed| Tutor::new().seed(seed).exercises(3, 8).unwrap();
    assert_eq!(set(1).iter().map(|e| e.solution()).collect::<HashSet<_>>().len(), 8);
    assert!(set(1) == set(1) && set(1) != set(2));
}

#[test]
fn half_of_a_small_puzzle_is_blank_and_a_third_of_a_large_one() {
    for (order, clues) in [(4, 8), (7, 32)] {
        assert_eq!(Tutor::new().exercises(order, 1).unwrap()[0].puzzle().clue_count(), clues);
    }
}

#[test]
fn a_worked_solution_follows_the_settings() {
    let hint =
        |tutor: Tutor, text: &str| Ok::<_, Error>(tutor.explain(&text.parse()?)?[0].to_string());
    let quarters = Tutor::new().unit("0.25".parse().unwrap());
    assert_eq!(
        hint(quarters, "8 1 .; . 5 .; . . .").unwrap(),
        "row 1, column 3 is 1.50 (row 1: 3.75 − 2.00 − 0.25 = 1.50)"
    );

    // The later of a pool and a kind of values counts.
    let (evens, pool) = ("16 2 .; . 10 .; . . .", (1..=9).map(|number| 2 * number));
    assert!(hint(Tutor::new().pool(pool.clone()), evens).unwrap().contains("30 − 16 − 2 = 12"));
    assert!(hint(Tutor::new().pool(pool).values(Values::Normal), evens).is_err());

    // A pool with numbers to spare does not tell the sum.
    let spare = Tutor::new().pool(1..=10);
    assert!(hint(spare.clone(), "8 1 6; . 5 .; . . .").unwrap().contains("row 1 is full"));
    assert!(!hint(spare.sum(15), "8 1 6; . 5 .; . . .").unwrap().contains("row 1 is full"));
    assert!(!hint(Tutor::new(), "8 1 6; . 5 .; . . .").unwrap().contains("row 1 is full"));

    // A long pool is kept whole.
    let long = Tutor::new().pool(1..=10_000);
    assert!(hint(long, "9008 9001 9006; . 9005 .; . . .").unwrap().contains("27015"));

    // The limit is on the blanks, not on the cells.
    let mut large = Puzzle::from_grid(&magic_square::generate(65).unwrap()).unwrap();
    large[(0, 0)] = None;
    assert_eq!(Tutor::new().explain(&large).unwrap().len(), 1);
    let refusal = Tutor::new().explain(&Puzzle::blank(65).unwrap());
    assert!(matches!(refusal, Err(Error::LimitExceeded { found: 4225, .. })));
}

#[test]
fn what_cannot_be_set_or_graded() {
    let refusal = |tutor: Tutor, order| tutor.exercises(order, 2).unwrap_err().to_string();
    assert!(refusal(Tutor::new(), 0).contains("order 0"));
    assert!(refusal(Tutor::new(), 2).contains("no normal magic square"));
    assert!(refusal(Tutor::new(), usize::MAX).contains("limit is 20"));
    assert!(refusal(Tutor::new().clues(10), 3).contains("2 to 9 clues"));
    assert!(
        refusal(Tutor::new().difficulty(Difficulty::Easy).clues(60), 9)
            .contains("at most 19 blanks")
    );
    let easy = Tutor::new().difficulty(Difficulty::Easy).budget(Budget::Steps(0));
    assert!(refusal(easy.clone().clues(6), 4).contains("ask for 7 clues or more"));
    assert!(refusal(easy.clues(7), 4).contains("gave up"));
    assert!(refusal(Tutor::new().budget(Budget::Steps(1 << 20)), 1).contains("gave up"));
    let blank = Puzzle::blank(3).unwrap();
    assert!(Tutor::new().grade(&blank).unwrap_err().to_string().contains("several"));
    assert!(Tutor::new().explain(&blank).unwrap()[1].reason().ends_with("others may too"));
}

#[test]
fn arbitrary_integers_are_explained_by_true_arithmetic() {
    let tutor = Tutor::new().values(Values::Any);
    let mut state = 1_u64;
    let mut explained = 0;
    for seed in 0..120 {
        let order = 3 + seed as usize % 3;
        let answer = random(order, seed).unwrap().map(|cell| 3 * i64::from(cell) - 10);
        let mut puzzle = Puzzle::from_grid(&answer).unwrap();
        for _ in 0..3 * order {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            puzzle[((state >> 33) as usize % order, (state >> 48) as usize % order)] = None;
        }
        let steps = match tutor.explain(&puzzle) {
            Err(Error::TooFewClues { .. }) => continue,
            result => result.unwrap(),
        };
        assert_eq!(steps.len(), order * order - puzzle.clue_count());
        assert!(steps.iter().any(|step| step.reason().contains("the sum")));
        for step in steps {
            assert_eq!(step.value(), answer[step.position()].into());
            assert!(check_arithmetic(step.reason()) > 0, "{step}");
            assert!(step.reason().replace('−', "-").ends_with(&format!("= {}", step.value())));
        }
        explained += 1;
    }
    assert!(explained > 30, "{explained}");
}

#[test]
fn a_worksheet_keeps_its_title_as_text_and_marks_the_blanks() {
    let exercises = Tutor::new().sum(47).clues(9).exercises(4, 3).unwrap();
    let page = Worksheet::new(exercises).title("</title><script>&").to_html().unwrap();
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;&amp;"));
    let (front, key) = page.split_once("<section class=\"key\">").unwrap();
    assert_eq!(front.matches("Use 4 to 15 and 17 to 20<").count(), 3);
    assert_eq!(front.matches("<td></td>").count(), 21);
    assert_eq!(key.matches("class=\"found\"").count(), 21);
    assert!(Worksheet::new([]).to_html().is_err());
}

/// Checks the definition, and gives the least of the twelve cells.
fn least_of_birthday(top: [u32; 4]) -> i64 {
    let square = birthday_from(top).unwrap();
    let cells = square.as_slice();
    assert_eq!(cells[..4], top.map(i64::from));
    let blocks = [0, 2, 8, 10, 5].map(|at| vec![at, at + 1, at + 4, at + 5]);
    for group in lines(4).into_iter().chain(blocks).chain([vec![0, 3, 12, 15]]) {
        assert_eq!(group.iter().map(|&at| cells[at]).sum::<i64>(), cells[..4].iter().sum::<i64>());
    }
    assert!((4..16).all(|at| !cells[..at].contains(&cells[at])), "{square}");
    *cells[4..].iter().min().unwrap()
}

/// Whether any square has nothing below `floor`, by trying all values of three cells.
fn has_birthday_above(top: [i64; 4], floor: i64) -> bool {
    let [a, b, c, d] = top;
    let sum = a + b + c + d;
    let completes = |e: i64, g: i64, m: i64| {
        let [f, h, p] = [sum - a - b - e, sum - c - d - g, sum - a - d - m];
        let [i, j, k, l] = [sum - a - e - m, sum - d - g - m, sum - a - f - p, sum - d - h - p];
        let cells = [e, f, g, h, i, j, k, l, m, sum - b - f - j, sum - c - g - k, p];
        (0..12).all(|at| {
            cells[at] >= floor && !top.contains(&cells[at]) && !cells[..at].contains(&cells[at])
        })
    };
    let range = |pair: i64| floor..=pair - floor;
    range(c + d).any(|e| range(a + b).any(|g| range(b + c).any(|m| completes(e, g, m))))
}

#[test]
fn birthdays_have_the_best_floor() {
    let numbers = [0, 1, 3, 8, 20, 150];
    for code in (0..6_usize.pow(4)).step_by(11) {
        let top = [1, 6, 36, 216].map(|place| numbers[code / place % 6]);
        let least = least_of_birthday(top);
        assert!(least > 0 || !has_birthday_above(top.map(i64::from), least + 1), "{top:?}");
        least_of_birthday(top.map(|number| if number > 8 { 9849 + number } else { number }));
    }
    assert_eq!(least_of_birthday([3, 5, 20, 1]), -1);
    assert!(birthday_from([10_000, 1, 2, 3]).is_err());
}

#[test]
fn dates_have_to_exist() {
    assert_eq!(birthday(2012, 12, 12).unwrap().row(0).unwrap(), [12, 12, 20, 12]);
    assert_eq!(birthday(1, 1, 1).unwrap().row(0).unwrap(), [1, 1, 0, 1]);
    assert!(birthday(2000, 2, 29).is_ok() && birthday(2024, 2, 29).is_ok());
    for [year, month, day] in
        [[1900, 2, 29], [2023, 2, 29], [2023, 4, 31], [0, 1, 1], [10_000, 1, 1], [5, 1, 0]]
    {
        assert!(birthday(year, month, day).is_err());
    }
    assert!(birthday(2012, 25, 12).unwrap_err().to_string().contains("2012-12-25"));
}
