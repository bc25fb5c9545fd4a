//! Drills.

use std::fs;
use std::path::Path;

use railbird::unstable::cancel::Cancel;
use railbird::unstable::game::notation::TypedTable;
use railbird::unstable::game::{ActionKind, Street};
use railbird::unstable::study::trainer::{Drill, Exercise, Pot, Prompt, Trainer};
use railbird::unstable::study::{Library, Saved};

use crate::driver::Driver;

fn exercise(drill: Drill, position: &str) -> Exercise {
    Exercise {
        drill,
        street: Street::Preflop,
        position: Some(position.to_owned()),
        opponent: "caller".parse().unwrap(),
        table: TypedTable {
            stacks: vec!["100".parse().unwrap()],
            ..TypedTable::default()
        },
        terms: Default::default(),
        favours_close: false,
        by_own_ranges: false,
        seed: 1,
    }
}

fn trainer(exercise: &Exercise, data: Option<&Path>) -> Trainer {
    Trainer::new(exercise.clone(), data, Cancel::NEVER).unwrap()
}

fn dealt(trainer: &mut Trainer) -> Prompt {
    trainer.deal().unwrap();
    trainer.play_on().unwrap()
}

#[test]
fn a_pot_a_line_and_a_solution_deal_their_own_spots() {
    let pot = dealt(&mut trainer(
        &exercise(Drill::Pot(Pot::ThreeBet), "btn"),
        None,
    ));
    let raises = pot.hand.rounds()[0]
        .moves
        .iter()
        .filter(|it| it.is_aggressive())
        .count();
    assert_eq!(
        (
            raises,
            pot.hand.street(),
            pot.hand.setup().seat_name(pot.hero)
        ),
        (2, Street::Flop, "BTN")
    );

    let mut line = trainer(
        &exercise(Drill::Line("20bb co r2 bb c; x b33%".into()), "bb"),
        None,
    );
    let (first, second) = (dealt(&mut line), dealt(&mut line));
    assert!(
        first.line.ends_with("BB checks, CO bets 1.49")
            && first.hand.board() != second.hand.board()
    );

    let file = Drill::Solution("tests/data/formats/turn-1.solution".into());
    let mut solved = trainer(&exercise(file, "ip"), None);
    let turn = dealt(&mut solved);
    assert_eq!(
        (turn.hero.index(), turn.choices.len()),
        (1, turn.advice.options.len())
    );
    let best = turn
        .advice
        .options
        .iter()
        .position(|it| it.action == turn.advice.action);
    assert!(
        !solved
            .act(turn.choices[best.unwrap()])
            .unwrap()
            .is_mistake()
    );
}

#[test]
fn obvious_folds_are_dealt_less_often() {
    let folds = |favours_close| {
        let mut exercise = exercise(Drill::FirstIn, "utg");
        exercise.favours_close = favours_close;
        let mut trainer = trainer(&exercise, None);
        let is_obvious = |turn: &Prompt| turn.advice.options[1..].iter().all(|it| it.value < -15.0);
        (0..20).filter(|_| is_obvious(&dealt(&mut trainer))).count()
    };
    let (alike, close) = (folds(false), folds(true));
    assert!(2 * close < alike, "{close} against {alike}");
}

#[test]
fn a_miss_by_the_persons_own_range_comes_back_in_this_sitting_and_the_next() {
    let data = tempfile::tempdir().unwrap();
    let mut exercise = exercise(Drill::FirstIn, "utg");
    exercise.by_own_ranges = true;
    let refusal = Trainer::new(exercise.clone(), Some(data.path()), Cancel::NEVER)
        .err()
        .unwrap();
    assert!(refusal.to_string().contains("btn-open"));
    let everything = Saved::Range("random".parse().unwrap());
    Library::within(Some(data.path()))
        .save("UTG open", &everything)
        .unwrap();

    let play = |trainer: &mut Trainer, kind: ActionKind| {
        let turn = dealt(trainer);
        let choice = turn.choices.iter().find(|it| it.kind == kind).unwrap();
        assert_eq!(
            trainer.act(*choice).unwrap().is_mistake(),
            kind == ActionKind::Fold
        );
        (turn.is_repeat, turn.hand.hole(turn.hero))
    };
    let mut first = trainer(&exercise, Some(data.path()));
    let (_, missed) = play(&mut first, ActionKind::Fold);
    let next: Vec<_> = (0..4)
        .map(|_| play(&mut first, ActionKind::Raise))
        .collect();
    assert!(next[3] == (true, missed) && !next[2].0);

    exercise.seed = 2;
    let mut second = trainer(&exercise, Some(data.path()));
    let next: Vec<_> = (0..3)
        .map(|_| play(&mut second, ActionKind::Raise))
        .collect();
    assert_eq!(next[2], (true, missed));
    let scores: Vec<_> = second
        .sittings()
        .iter()
        .map(|it| (it.decisions, it.mistakes))
        .collect();
    assert_eq!(scores, [(5, 1), (3, 0)]);
    // Twice right, it is learned.
    let file = fs::read_to_string(data.path().join("progress/trainer.toml")).unwrap();
    assert!(!file.contains("[[missed]]"));
}

#[test]
fn version_1_of_the_progress_opens() {
    let mut driver = Driver::new();
    let folder = driver.data.path().join("progress");
    fs::create_dir(&folder).unwrap();
    fs::copy(
        "tests/data/formats/progress-1.toml",
        folder.join("trainer.toml"),
    )
    .unwrap();
    driver.keys("9<Left><Left><Left>\n").settle();
    for _ in 0..2 {
        driver.keys("f").settle().keys("\n").settle();
    }
    driver
        .shows("You missed this before")
        .keys("p")
        .shows("2026-03-01")
        .shows("75%");
}

#[test]
fn review_leads_to_a_drill_of_its_mistakes() {
    let mut driver = Driver::new();
    crate::histories::read(&mut driver, "7")
        .keys("t")
        .shows("mistakes in hands.txt");
    driver.keys("f").shows("of 1 right");
}
