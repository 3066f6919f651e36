//! The methods step by step.

use magic_square::*;

#[test]
fn the_procedures_end_in_the_closed_forms() {
    for method in constructions() {
        for n in (1..=50).filter(|&n| method.supports(n)) {
            let steps = method.explain(n).unwrap();
            let (promised, mut count, mut last) = (steps.len(), 0, None);
            for step in steps {
                let side = step.board().order();
                assert!(step.marked().iter().all(|&(row, column)| row < side && column < side));
                assert!(step.caption().ends_with('.'));
                count += 1;
                last = Some(step);
            }
            let square = Puzzle::from_grid(&method.build(n).unwrap()).unwrap();
            assert_eq!(
                (last.unwrap().board(), count),
                (&square, promised),
                "{} {n}",
                method.name()
            );
        }
    }
    for n in [1, 3, 4, 5, 6, 10] {
        let last = explain(n).unwrap().last().unwrap();
        assert_eq!(*last.board(), Puzzle::from_grid(&generate(n).unwrap()).unwrap());
    }
}

#[test]
fn each_siamese_caption_names_its_rule() {
    let steps: Vec<_> = Siamese.explain(7).unwrap().collect();
    for pair in steps.windows(2) {
        let ((row, column), to) = (pair[0].marked()[0], pair[1].marked()[0]);
        let rule = match to {
            _ if to == (row + 1, column) => "drop one row",
            _ if row == 0 => "past the top",
            _ if column == 6 => "past the side",
            _ => "Go up and right",
        };
        let place = format!("row {}, column {}.", to.0 + 1, to.1 + 1);
        assert!(pair[1].caption().contains(rule) && pair[1].caption().ends_with(&place));
    }
}

#[test]
fn a_swap_changes_just_the_marked_cells() {
    for method in [&Strachey as &dyn Construction, &StracheyCentered] {
        let steps: Vec<_> = method.explain(14).unwrap().collect();
        assert_eq!(steps.len(), 9);
        for pair in [&steps[5..7], &steps[7..9]] {
            assert_eq!(pair[0].marked(), pair[1].marked());
            for place in (0..14 * 14).map(|at| (at / 14, at % 14)) {
                let is_changed = pair[0].board()[place] != pair[1].board()[place];
                assert_eq!(is_changed, pair[0].marked().contains(&place));
            }
        }
    }
}

#[test]
fn limits_and_refusals() {
    assert!(matches!(Siamese.explain(Steps::MAX_ORDER + 1), Err(Error::LimitExceeded { .. })));
    assert!(matches!(Concentric.explain(1_000_000), Err(Error::LimitExceeded { .. })));
    assert_eq!(Lux.explain(8).err(), Lux.build(8).err());
    assert_eq!(explain(2).err(), generate(2).err());
    assert_eq!(Box::new(&Siamese).explain(5).unwrap().len(), 25);
}

#[test]
fn another_crates_method_is_one_step_and_its_name_stays_text() {
    struct Odd;
    impl Construction for Odd {
        fn name(&self) -> &str {
            "<b>*odd*\n&"
        }
        fn supports(&self, order: usize) -> bool {
            order == 3
        }
        fn build(&self, order: usize) -> Result<MagicSquare, Error> {
            generate(order)
        }
    }
    let steps = Odd.explain(3).unwrap();
    assert_eq!(steps.len(), 1);
    assert!(steps.clone().next().unwrap().to_markdown().starts_with(r"The \<b\>\*odd\* \& method"));
    assert!(steps.into_svg().contains("&lt;b&gt;*odd* &amp;"));
}

#[test]
fn a_sheet_has_a_panel_for_each_run_and_tells_wraps_from_steps() {
    let sheet = Siamese.explain(5).unwrap().into_svg();
    assert!(sheet.contains(">5. ") && !sheet.contains(">6. "));
    let path = Writer::new(Format::Svg).path(true).render(&generate(5).unwrap()).unwrap();
    for picture in [sheet, path] {
        // Of the 24 moves, 8 wrap, and each of those is drawn as two stubs.
        assert_eq!(["url(#head)", "url(#wrap)"].map(|end| picture.matches(end).count()), [16, 16]);
    }
}
