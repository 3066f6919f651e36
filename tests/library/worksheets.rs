//! Varied sheets, hidden parts, worked solutions of order 3, and Chinese.

use std::collections::HashSet;

use magic_square::classroom::{Difficulty, Exercise, Language, Part, Tutor};
use magic_square::{
    Construction, Error, Outcome, Property, Puzzle, Solver, Values, YangHui, constructions,
};

fn sheet(tutor: &Tutor, order: usize) -> Vec<Exercise> {
    let exercises = tutor.worksheet(order, 12).unwrap().exercises().to_vec();
    let classes: HashSet<_> = exercises.iter().map(|one| one.solution().frenicle()).collect();
    assert_eq!(classes.len(), 12, "{tutor:?}");
    assert!(exercises.iter().all(|one| one.solution().has(Property::Distinct)));
    exercises
}

fn grades(exercises: &[Exercise]) -> String {
    exercises.iter().map(|one| &one.difficulty().name()[..1]).collect()
}

#[test]
fn a_sheet_has_different_squares_from_easy_to_hard() {
    for order in 3..=5 {
        for tutor in [
            Tutor::new(),
            Tutor::new().sum(99),
            Tutor::new().sums(60..=99),
            Tutor::new().pool(1..=50),
        ] {
            let exercises = sheet(&tutor, order);
            assert_eq!(grades(&exercises), "eeeemmmmhhhh");
            for one in exercises {
                let own = Tutor::new().pool(one.solution().iter().copied());
                assert_eq!(own.grade(one.puzzle()), Ok(one.difficulty()));
            }
        }
    }
    assert!(
        sheet(&Tutor::new(), 3)
            .iter()
            .all(|one| one.solution().iter().all(|cell| (1..40).contains(cell)))
    );
    assert!(sheet(&Tutor::new(), 4).iter().all(|one| one.solution().has(Property::Normal)));
    assert!(
        sheet(&Tutor::new().sum(30), 3)
            .iter()
            .all(|one| one.solution().sum() == 30 && one.solution().iter().all(|&cell| cell > 0))
    );
    for tutor in [Tutor::new(), Tutor::new().pool(1..=50)] {
        let sums: HashSet<_> =
            sheet(&tutor.sums(40..=70), 3).iter().map(|one| one.solution().sum()).collect();
        assert!(sums.len() > 3 && sums.iter().all(|sum| (40..=70).contains(sum)));
    }
}

#[test]
fn numbers_that_run_out_are_changed_unless_they_are_a_pool() {
    // There are 16 ultramagic squares of order 5.
    for (tutor, different) in
        [(Tutor::new(), 20), (Tutor::new().sum(200), 20), (Tutor::new().sum(65), 16)]
    {
        let sheet = tutor
            .require(Property::Ultramagic)
            .difficulty(Difficulty::Easy)
            .worksheet(5, 20)
            .unwrap();
        let squares: HashSet<_> =
            sheet.exercises().iter().map(|one| one.solution().frenicle()).collect();
        assert!(
            squares.len() == different
                && squares.iter().all(|square| square.has(Property::Ultramagic))
        );
    }
    let lo_shu = Tutor::new().pool(1..=9).worksheet(3, 12).unwrap();
    assert!(lo_shu.exercises().iter().all(|one| one.solution().has(Property::Normal)));
    assert!(
        Tutor::new().sums(16..=17).worksheet(3, 1).unwrap_err().to_string().contains("15 or 18")
    );
    assert!(Tutor::new().sums(1..=9).pool(5..=30).worksheet(3, 1).is_err());
}

#[test]
fn a_puzzle_has_one_solution_given_what_is_printed() {
    for order in 3..=5 {
        for (hidden, expected) in [
            (&[Part::Numbers][..], "eeeeeehhhhhh"),
            (&[Part::Numbers, Part::Sum], "eeeemmmmhhhh"),
            (&[Part::Sum], if order == 3 { "eeeeeemmmmmm" } else { "eeeemmmmhhhh" }),
        ] {
            let exercises = sheet(&hidden.iter().copied().fold(Tutor::new(), Tutor::hide), order);
            assert_eq!(grades(&exercises), expected);
            for one in exercises {
                let (puzzle, solution) = (one.puzzle(), one.solution());
                let sum = one.shows(Part::Sum).then(|| solution.sum());
                match sum
                    .into_iter()
                    .fold(Solver::new().values(Values::Any), Solver::sum)
                    .solve(puzzle)
                    .unwrap()
                {
                    Outcome::Solved(square) => assert_eq!(square, *solution),
                    Outcome::TooFewClues { sum, .. } => {
                        assert!(one.shows(Part::Numbers) && sum.is_some())
                    }
                    other => panic!("{other:?}"),
                }
                assert_eq!(
                    Solver::new().pool(solution.iter().copied()).is_unique(puzzle),
                    Ok(true)
                );
                assert!(solution.iter().all(|&cell| cell > 0));
            }
        }
    }
    let medium = Tutor::new().hide(Part::Numbers).difficulty(Difficulty::Medium);
    assert!(medium.worksheet(4, 1).unwrap_err().to_string().contains("hide the sum too"));
}

#[test]
fn the_page_leaves_out_what_is_hidden() {
    let page = |tutor: Tutor| {
        tutor.sum(45).difficulty(Difficulty::Easy).worksheet(3, 1).unwrap().to_html().unwrap()
    };
    let counts =
        |page: &str| ["Sum <b>45", "Use ", "(easy)"].map(|words| page.matches(words).count());
    assert_eq!(counts(&page(Tutor::new())), [2, 2, 2]);
    assert_eq!(counts(&page(Part::ALL.iter().copied().fold(Tutor::new(), Tutor::hide))), [1, 0, 0]);
    assert!(
        page(Tutor::new().unit("1/4".parse().unwrap()))
            .contains("<span>45</span><span class=\"slash\">/</span><span>4</span>")
    );
}

#[test]
fn order_three_is_worked_as_it_is_taught() {
    let first = |tutor: Tutor, text: &str| {
        tutor.explain(&text.parse().unwrap()).unwrap()[0].reason().to_owned()
    };
    let any = || Tutor::new().values(Values::Any);
    assert_eq!(
        first(Tutor::new(), ". 1 .; 3 . .; . . ."),
        "the centre is a third of the sum: 15 ÷ 3 = 5"
    );
    assert_eq!(
        first(any(), "9 . .; . . .; 5 . 3"),
        "opposite cells add up to twice the centre: (9 + 3) ÷ 2 = 6"
    );
    assert!(first(any(), "9 2 .; 4 . .; . . .").ends_with("far from it: (2 + 4) ÷ 2 = 3"));
}

#[test]
fn a_trial_accounts_for_each_candidate() {
    let (tutor, mut refuted) = (Tutor::new().difficulty(Difficulty::Hard), 0);
    for one in tutor.exercises(4, 12).unwrap() {
        for step in tutor.explain(one.puzzle()).unwrap() {
            let Some(trial) =
                step.reason().strip_prefix("this cell cannot be deduced directly, so try ")
            else {
                continue;
            };
            let (named, reasons) = trial.split_once("; ").unwrap();
            for candidate in named.split([',', ' ']).filter(|word| word.parse::<i64>().is_ok()) {
                assert!(reasons.split([',', ' ']).any(|word| word == candidate), "{step}");
            }
            refuted += reasons.matches("and then").count();
        }
    }
    assert!(refuted > 5);
}

#[test]
fn chinese_leaves_no_english() {
    let is_english =
        |text: &str| text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
    for method in &constructions()[..6] {
        for order in
            [1, 3, 4, 5, 6, 10, 14, 33, 34].into_iter().filter(|&order| method.supports(order))
        {
            for step in method.explain(order).unwrap().language(Language::Chinese) {
                assert!(!is_english(step.caption()) && step.caption().ends_with('。'), "{step}");
            }
        }
    }
    let verse: String =
        YangHui.explain(3).unwrap().language(Language::Chinese).into_html().unwrap();
    for line in ["杨辉法", "九子斜排", "上下对易", "左右相更", "四维挺出", "幻和 15", "lang=\"zh\""]
    {
        assert!(verse.contains(line), "{line}");
    }
    let tutor = Tutor::new().language(Language::Chinese);
    let sheet = tutor.worksheet(4, 12).unwrap();
    assert!(sheet.to_html().unwrap().contains("<h1>幻方练习</h1>"));
    for one in sheet.exercises() {
        assert!(
            tutor.explain(one.puzzle()).unwrap().iter().all(|step| !is_english(&step.to_string()))
        );
    }
}

/// Every square of order 3 is Lucas's in two steps 0 < a < b. Which clues settle it depends only on which
/// small combinations of the steps are 0, and these steps give all of those that distinct cells allow.
#[test]
fn at_order_three_clues_that_force_the_sum_leave_nothing_hard() {
    let mut graded = 0;
    for (a, b) in [(1, 3), (1, 4), (1, 5), (2, 3), (2, 5), (3, 4), (3, 5), (5, 13)] {
        let cells = [b, -a - b, a, a - b, 0, b - a, -a, a + b, -b].map(|step| 20 + step);
        for kept in 0..512 {
            let clues = (0..9).map(|at| (kept >> at & 1 == 1).then_some(cells[at])).collect();
            let puzzle = Puzzle::from_vec(3, clues).unwrap();
            let by_sums = Solver::new().values(Values::Any).solve(&puzzle).unwrap();
            if matches!(by_sums, Outcome::TooFewClues { sum: None, .. }) {
                continue;
            }
            if let Ok(grade) = Tutor::new().pool(cells).grade(&puzzle) {
                assert_ne!(grade, Difficulty::Hard, "{puzzle}");
                graded += 1;
            }
        }
    }
    assert!(graded > 3000, "{graded}");
}

#[test]
fn a_tutor_is_cancelled_through_its_solver() {
    let solver = Solver::new().on_progress(|_| std::ops::ControlFlow::Break(()));
    assert_eq!(Tutor::from(solver).worksheet(4, 12), Err(Error::GaveUp));
}

#[test]
fn numbers_are_positive_whenever_the_sum_allows() {
    let mut tutors = vec![(3, Tutor::new().sums(3..=30)), (4, Tutor::new().sums(20..=40))];
    tutors.extend((15..=30).step_by(3).map(|sum| (3, Tutor::new().sum(sum))));
    tutors.extend((34..=38).map(|sum| (4, Tutor::new().sum(sum))));
    for (order, tutor) in tutors {
        let tenths = tutor.clone().unit("0.1".parse().unwrap());
        for tutor in [tutor.clone().hide(Part::Numbers), tutor.hide(Part::Sum), tenths] {
            let sheet = tutor.worksheet(order, 24).unwrap();
            let puzzles: HashSet<_> =
                sheet.exercises().iter().map(|one| (one.puzzle(), one.solution())).collect();
            assert_eq!(puzzles.len(), 24);
            assert!(
                puzzles.iter().all(|(_, solution)| solution.iter().all(|&cell| cell > 0)),
                "{tutor:?}"
            );
        }
    }
    assert!(
        sheet(&Tutor::new().sum(12), 3)
            .iter()
            .all(|one| one.solution().iter().any(|&cell| cell <= 0))
    );
}

#[test]
fn a_sheet_of_products_has_the_same_grades_and_one_solution_for_each_puzzle() {
    for (order, greatest) in [(3, 10_000), (4, 100_000)] {
        for (hidden, expected) in [
            (&[][..], "eeeemmmmhhhh"),
            (&[Part::Numbers], "eeeeeehhhhhh"),
            (&[Part::Numbers, Part::Sum], "eeeemmmmhhhh"),
            (&[Part::Sum], if order == 3 { "eeeeeemmmmmm" } else { "eeeemmmmhhhh" }),
        ] {
            let tutor = hidden.iter().copied().fold(Tutor::new(), Tutor::hide);
            let sheet = tutor.product_worksheet(order, 12).unwrap();
            let grades: String =
                sheet.exercises().iter().map(|one| &one.difficulty().name()[..1]).collect();
            assert_eq!(grades, expected);
            for one in sheet.exercises() {
                let (problem, solution) = (one.problem(), one.solution());
                assert!(solution.has(Property::Multiplicative) && solution.has(Property::Distinct));
                assert!(solution.iter().all(|&cell| cell > 0) && one.constant() <= greatest.into());
                assert_eq!(problem.count(), Ok(1));
                let steps = problem.explain().unwrap();
                assert_eq!(steps.len(), order * order - one.puzzle().clue_count());
                assert!(steps.iter().all(|step| step.value() == solution[step.position()].into()));
            }
        }
    }
}

#[test]
fn a_sheet_of_products_names_what_it_cannot_set() {
    for (tutor, order, cause) in [
        (Tutor::new(), 5, "order 3 or 4"),
        (Tutor::new().sum(300), 3, "the cube of the centre"),
        (
            Tutor::new().sum(343),
            3,
            "cannot make a multiplication square of order 3 with the product 343",
        ),
        (Tutor::new().sums(1..=5000), 4, "smallest product at order 4 is 5040"),
        (Tutor::new().sum(-216), 3, "positive numbers"),
        (Tutor::new().sum(1 << 42), 3, "the limit is"),
        (Tutor::new().pool(0..=40), 3, "the pool has 0"),
        (Tutor::new().pool(1..=9), 3, "the numbers of the pool cannot make"),
        (Tutor::new().unit("0.5".parse().unwrap()), 3, "whole numbers"),
        (Tutor::new().require(Property::Pandiagonal), 4, "a property of sums"),
    ] {
        let error = tutor.product_worksheet(order, 2).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The sheets refuse smaller products on the strength of this search.
#[test]
fn the_smallest_products_are_216_and_5040() {
    use magic_square::classroom::Problem;

    for (order, smallest) in [(3, 216), (4, 5040)] {
        let has_square = |&product: &i64| {
            let divisors: Vec<i64> =
                (1..=product).filter(|divisor| product % divisor == 0).collect();
            let problem = Problem::from(Puzzle::blank(order).unwrap()).product(product);
            divisors.len() >= order * order && problem.numbers(divisors).count().unwrap() > 0
        };
        assert_eq!((1..).find(has_square), Some(smallest));
    }
}

#[test]
fn large_sheets_have_every_grade_by_default() {
    for order in [9, 12, 20] {
        let sheet = Tutor::new().worksheet(order, 3).unwrap();
        assert_eq!(grades(sheet.exercises()), "emh");
        for one in sheet.exercises() {
            assert!(order * order - one.puzzle().clue_count() >= 2 * order);
            assert_eq!(Solver::new().is_unique(one.puzzle()), Ok(true));
        }
    }
}
