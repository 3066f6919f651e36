//! `Problem`: the homework questions, attempts at exercises, and rules that contradict each other.

use magic_square::classroom::{Defect, Difficulty, Exercise, Fraction, Part, Problem, Tutor};
use magic_square::{Budget, Error, Format, Line, Property, Puzzle, Values, Writer};

use crate::common::{has_answer, table};

fn problem(text: &str) -> Problem {
    text.parse().unwrap()
}

fn number(text: &str) -> Fraction {
    text.parse().unwrap()
}

/// Does what a command would, and returns whether the answer is yes, the result, and any remarks.
fn run(command: &str, input: &str) -> Result<(bool, String, String), Error> {
    let mut problem: Problem = input.parse()?;
    let mut words = command.split(' ');
    while let Some(word) = words.next() {
        problem = match word {
            "--sum" => problem.sum(number(words.next().unwrap())),
            "--pool" => problem.pool(&words.next().unwrap().parse()?),
            "--values" => problem.values(words.next().unwrap().parse()?),
            "--product" => problem.multiplicative(),
            _ => problem,
        };
    }
    if command.starts_with("verify") {
        let report = problem.verify()?;
        return Ok((report.passed(), String::new(), report.to_string()));
    }
    if command.contains("--count") {
        return Ok((true, problem.count()?.to_string(), String::new()));
    }
    let answer = problem.solve()?;
    let mut remarks = vec![answer.summary()];
    remarks.extend(answer.letters().map(|(letter, value)| format!("{letter} = {value}")));
    if command.contains("--explain") {
        remarks.extend(problem.explain()?.iter().map(ToString::to_string));
    }
    Ok((true, answer.to_string(), remarks.join("\n")))
}

#[test]
fn every_homework_question_is_answered() {
    for fields in table("homework.tsv") {
        let [input, command, statuses, answer, says] = &fields[..] else { panic!("{fields:?}") };
        let (status, result, remarks) = match run(command, &input.replace("\\n", "\n")) {
            Ok((is_yes, result, remarks)) => (if is_yes { "0" } else { "1" }, result, remarks),
            Err(error @ Error::NoSolution { .. }) => ("1", String::new(), error.to_string()),
            Err(error) => ("2", String::new(), error.to_string()),
        };
        let context = format!("{command} {input}: {status}\n{result}\n{remarks}");
        assert!(statuses.contains(status), "{context}");
        assert!(says == "-" || remarks.contains(says), "{context}");
        assert!(status != "0" || has_answer(&result, answer), "{context}");
    }
}

/// Exercises of every grade, unit and set of hidden parts that can be set.
fn all_kinds_of_exercises() -> Vec<Exercise> {
    let mut exercises = Vec::new();
    for (order, unit) in [(3, "1"), (3, "0.1"), (4, "1/4"), (3, "1 1/2"), (4, "5"), (3, "0,25")] {
        for &grade in Difficulty::ALL {
            for hidden in 0..8 {
                let parts = Part::ALL.iter().enumerate().filter(|(bit, _)| hidden >> bit & 1 == 1);
                let tutor = parts.fold(Tutor::new(), |tutor, (_, &part)| tutor.hide(part));
                match tutor.unit(number(unit)).difficulty(grade).seed(hidden).worksheet(order, 2) {
                    Ok(sheet) => exercises.extend_from_slice(sheet.exercises()),
                    Err(error) => {
                        assert!(matches!(error, Error::InvalidArgument { .. }), "{error}")
                    }
                }
            }
        }
    }
    assert_eq!(exercises.len(), 2 * (6 * 22 - 4 * 2));
    exercises
}

#[test]
fn the_only_solution_of_an_exercise_is_its_answer_key() {
    for exercise in all_kinds_of_exercises() {
        let key = |place: (usize, usize)| {
            exercise.unit().multiple(exercise.solution()[place].into()).unwrap()
        };
        let mut problem = exercise.problem();
        let answer = problem.solve().unwrap();
        let printed = exercise.unit().render(exercise.solution(), Format::Table).unwrap();
        assert_eq!(Writer::new(Format::Table).render(&answer).unwrap(), printed);
        assert!(answer.is_unique() && problem.count() == Ok(1), "{problem}");

        // Following the hints one at a time leads to the key, with no mistake on the way.
        while let Some(hint) = problem.explain().unwrap().first() {
            assert_eq!(hint.value(), key(hint.position()), "{problem}\n{hint}");
            let (row, column) = hint.position();
            let wrong = problem.clone().with_cell(row, column, 1000).unwrap();
            assert!(matches!(wrong.solve(), Err(Error::NoSolution { .. })), "{wrong}");
            problem = problem.with_cell(row, column, hint.value()).unwrap();
            assert_eq!(problem.verify().unwrap().defects(), [], "{problem}");
        }
        assert!(problem.verify().unwrap().passed());
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_exercise_keeps_its_numbers() {
    for exercise in all_kinds_of_exercises() {
        let loaded: Exercise =
            serde_json::from_str(&serde_json::to_string(&exercise).unwrap()).unwrap();
        assert_eq!(loaded, exercise);
        assert_eq!(
            loaded.problem().solve().unwrap().to_string(),
            exercise.problem().solve().unwrap().to_string()
        );
    }
}

#[test]
fn filling_in_a_cell_never_changes_the_rules() {
    let mistakes = |problem: Problem| -> Vec<String> {
        problem.verify().unwrap().defects().iter().map(ToString::to_string).collect()
    };
    // The clues fit 1 to 9, so an attempt is held to those numbers.
    let normal = problem("8 1 .; . . .; . . .").with_cell(1, 1, 10).unwrap();
    assert!(matches!(normal.solve(), Err(Error::NoSolution { .. })) && normal.count() == Ok(0));
    assert_eq!(mistakes(normal), ["10 is outside 1 to 9"]);

    // The clues force the sum, although no line is full.
    let forced = problem("9 . 7; . 6 .; . . .").with_cell(0, 1, 3).unwrap();
    assert!(matches!(
        forced.verify().unwrap().defects(),
        [Defect::WrongSum { line: Line::Row(0), .. }]
    ));
    assert_eq!(mistakes(forced.clone()), ["row 1 sums to 19, expected 18"]);
    assert!(mistakes(forced.with_cell(0, 1, 2).unwrap()).is_empty());

    // A list for the blanks stays that, and so do the marks for blanks.
    let listed = problem("27 15 .; . . .; . . .").numbers([11, 13, 18, 20, 22, 25, 29]);
    assert_eq!(listed.with_cell(0, 2, 18).unwrap().count(), Ok(1));
    let zeros = problem("8 0 6; 0 5 0; 0 0 2").with_cell(0, 1, 1).unwrap();
    assert_eq!((zeros.verify().unwrap().blanks().len(), zeros.explain().unwrap().len()), (4, 4));

    // Repeats are no mistake if the answer has them.
    let repeats = problem("5 . 5; . 5 .; . . .").with_cell(0, 1, 5).unwrap();
    assert!(mistakes(repeats).is_empty());

    // A fraction that was typed by mistake leaves no trace.
    let mut corrected = problem("8 1 6; 3 5 7; 4 9 .").with_cell(2, 2, number("2.5")).unwrap();
    assert!(mistakes(corrected.clone()).contains(&"the numbers are not all whole".to_string()));
    corrected = corrected.with_cell(2, 2, 2).unwrap();
    assert!(corrected.verify().unwrap().passed());
}

#[test]
fn a_clue_cannot_be_changed() {
    let start = problem("8 1 .; . . .; . . .");
    assert!(start.clone().with_cell(0, 0, 8).is_ok());
    assert!(start.clone().with_cell(0, 0, 7).unwrap_err().to_string().contains("holds the clue 8"));
    assert!(start.with_cell(3, 0, 7).unwrap_err().to_string().contains("no row 4, column 1"));
}

#[test]
fn a_sum_without_clues_takes_any_square() {
    let blank = |order| Problem::from(Puzzle::blank(order).unwrap());
    for (order, sum) in [(3, 30), (4, 47), (5, -1), (6, 111)] {
        let answer = blank(order).sum(sum).values(Values::Distinct).solve().unwrap();
        assert_eq!(answer.to_string(), magic_square::with_sum(order, sum).unwrap().to_string());
        assert!(answer.has_others());
    }
    for (order, sum, property) in
        [(3, "10", Property::Magic), (4, "4.5", Property::Magic), (4, "47", Property::Pandiagonal)]
    {
        let answer = blank(order).sum(number(sum)).require(property).solve().unwrap();
        assert!(
            problem(&answer.to_string())
                .sum(number(sum))
                .require(property)
                .verify()
                .unwrap()
                .passed()
        );
    }
    assert!(matches!(blank(3).sum(30).count(), Err(Error::TooFewClues { .. })));
    assert_eq!(blank(3).sum(15).count(), Ok(8));
    assert_eq!(blank(3).sum(30).explain().unwrap().len(), 9);
}

#[test]
fn contradictory_rules_are_named() {
    let grid = "2 9 12\n. 6 .\n. . .";
    let error = |problem: Problem| {
        let message = problem.solve().unwrap_err().to_string();
        assert_eq!(problem.verify().unwrap_err().to_string(), message);
        message
    };
    for both in
        [problem(&format!("Sum = 23\nProduct = 216\n{grid}")), problem(grid).sum(23).product(216)]
    {
        assert!(error(both).contains("both the sum 23 and the product 216"));
    }
    assert!(
        error(problem(grid).multiplicative().require(Property::Pandiagonal))
            .contains("property of sums")
    );
    assert!(
        error(problem(grid).numbers(1..=6))
            .contains("has 6 numbers, but a square of order 3 needs 9, or 5 for the blanks")
    );
    assert!(
        error(problem(&format!("Use 1 to 9.\nUse 2 to 10.\n{grid}")))
            .contains("differs from an earlier one")
    );

    // A setting overrides the title.
    let titled = problem(&format!("Sum = 23\nProduct = 216\n{grid}"));
    assert_eq!(titled.clone().multiplicative().solve().unwrap().constant(), Some(216.into()));
    assert!(matches!(titled.sum(23).solve(), Err(Error::NoSolution { .. })));
}

#[test]
fn overflow_names_the_number() {
    let large = "4611686018427387904";
    let start = problem(&format!("{large} . .; . . .; . . ."));
    for result in [
        start.clone().sum(number("1/3")).solve(),
        start.clone().numbers(["1/2"; 8].map(number)).solve(),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(large));
    }
    assert!(start.with_cell(0, 1, number("1/7")).unwrap_err().to_string().starts_with(large));
    assert!(problem("[[18446744073709551615]]").verify().unwrap().passed());
}

#[test]
fn a_problem_has_a_budget_and_a_seed() {
    let blank = Problem::from(Puzzle::blank(30).unwrap());
    assert_eq!(blank.clone().budget(Budget::Steps(100)).solve().unwrap_err(), Error::GaveUp);
    let square = |seed| blank.clone().seed(seed).solve().unwrap().to_string();
    assert!(square(1) == square(1) && square(1) != square(2));
}

#[test]
fn a_worked_solution_derives_the_sum_from_the_list() {
    let hint = |problem: Problem| problem.explain().unwrap()[0].reason().to_string();
    let start = problem("8 1 .; . . .; . . .");
    assert!(hint(start.clone()).starts_with("the numbers add up to 45, and there are three rows"));
    assert_eq!(hint(start.sum(15)), "row 1: 15 − 8 − 1 = 6");
}
