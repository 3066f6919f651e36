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
            Tutor::new().sum(15),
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
    for tutor in [Tutor::new(), Tutor::new().sum(65)] {
        let sheet = tutor
            .require(Property::Ultramagic)
            .difficulty(Difficulty::Easy)
            .worksheet(5, 20)
            .unwrap();
        let squares: HashSet<_> =
            sheet.exercises().iter().map(|one| one.solution().frenicle()).collect();
        assert!(
            squares.len() == 20 && squares.iter().all(|square| square.has(Property::Ultramagic))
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
            let Some(trial) = step.reason().strip_prefix("the rules stall, so try ") else {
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
