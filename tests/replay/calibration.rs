//! Marking by hand, as in docs/calibration.md: the practice table's second theme from nothing.

use image::RgbImage;
use railbird::unstable::calibrate::{Client, Draft, Part, Step};
use railbird::unstable::game::{ActionKind, Seat};
use railbird::unstable::practice::layout::{self, Slot};
use railbird::unstable::practice::{Options, Theme};
use railbird::unstable::vision::labels::{Key, Labels};
use railbird::unstable::vision::profile::Meaning;
use railbird::unstable::vision::{ControlKind, Field, Reading, Rect};

use crate::support::{Bench, TURNS, TYPED};
use crate::truth::tour;

/// Where a person would mark `step` on a frame that shows `truth`, if it is there to be marked.
fn place(step: Step, truth: &Reading) -> Option<Rect> {
    let seat = |index| layout::place(layout::chairs(6).nth(index).unwrap());
    let card = layout::board(0);
    let slot = |meaning| match meaning {
        Meaning::Fold => Some(Slot::Fold),
        Meaning::Check | Meaning::Call => Some(Slot::Call),
        Meaning::Bet | Meaning::Raise => Some(Slot::Raise),
        Meaning::AllIn | Meaning::Rebuy => Some(Slot::AllIn),
        _ => None,
    };
    Some(match step {
        Step::Anchor(0) => layout::LOGO,
        Step::Anchor(_) => layout::HEADING,
        Step::FirstCard => card,
        Step::LastCard => layout::board(4),
        Step::Rank => layout::CARD_RANK.translated(card.x, card.y).grown(-1, -1),
        Step::Suit => layout::CARD_SUIT.translated(card.x, card.y).grown(-1, -1),
        Step::Pot => layout::POT,
        Step::SmallBlind => layout::BLINDS[0],
        Step::BigBlind => layout::BLINDS[1],
        Step::HandNumber => layout::HAND_NUMBER,
        Step::Picture(Meaning::Back) => {
            let holds = |seat: &Seat| {
                truth.seats[seat.index()]
                    .state
                    .value()
                    .is_some_and(|state| state.in_hand())
            };
            truth.control(ControlKind::Act(ActionKind::Call))?;
            layout::place(layout::chairs(6).skip(1).find(holds)?).hole[0].grown(-12, -12)
        }
        Step::Picture(_) => layout::place(truth.button.value()?).dealer.grown(-6, -6),
        Step::Seat(index, Part::Stack) => seat(index).stack,
        Step::Seat(index, Part::Bet) => seat(index).bet,
        Step::Seat(index, Part::Hole(side)) => seat(index).hole[side],
        Step::Seat(index, Part::Backs) => seat(index).cards,
        Step::Seat(index, _) => seat(index).dealer,
        Step::Button(meaning) => slot(meaning)?.area(),
        Step::Caption(meaning) => {
            truth.control(
                meaning
                    .action()
                    .map_or(ControlKind::Rebuy, ControlKind::Act),
            )?;
            slot(meaning)?.caption().grown(-22, -2)
        }
        Step::Amount(meaning) => slot(meaning)?.amount()?.grown(-2, 0),
        Step::AmountField => layout::FIELD_TEXT,
        Step::Table => return None,
    })
}

/// Marks the table with a hand that is up to two pixels off each time.
fn mark(bench: &Bench, seed: u64) {
    let mut frames: Vec<(RgbImage, Reading)> = Vec::new();
    let options = Options {
        theme: Theme::Midnight,
        seed,
        ..Options::default()
    };
    tour(options, TURNS, |frame, truth| {
        frames.push((frame.clone(), truth.clone()));
        Ok(())
    })
    .unwrap();
    assert!(frames.iter().any(|(_, truth)| truth.hole == Field::Absent));

    let client = Client {
        decimals: Some(2),
        practice: Some("midnight".into()),
        ..Client::default()
    };
    let mut draft = Draft::open(&bench.path("mine"), client, &frames[0].0).unwrap();
    let mut hand = fastrand::Rng::with_seed(seed);
    for step in draft.steps() {
        if let Some((frame, area)) = frames
            .iter()
            .find_map(|(frame, truth)| Some((frame, place(step, truth)?)))
        {
            let shake = if matches!(step, Step::Rank | Step::Suit) {
                1
            } else {
                2
            };
            let area = area.translated(hand.i32(-shake..=shake), hand.i32(-shake..=shake));
            draft
                .mark(step, area, frame)
                .unwrap_or_else(|problem| panic!("{}: {problem}", step.name()));
        }
    }
    assert_eq!(draft.undone(), []);
    draft.save().unwrap();
}

/// Calibrates, then holds the profile against frames that it has not seen.
fn calibrated(seed: u64) -> Bench {
    let bench = Bench::new();
    bench.tour("shots", Theme::Midnight, seed, usize::MAX, &TYPED);
    mark(&bench, seed);
    let run = bench
        .run("calibrate learn mine --frames shots --out mine")
        .expect(0);
    assert!(
        !run.out.contains("lacks") && run.err.is_empty(),
        "{}{}",
        run.out,
        run.err
    );

    use Key::*;
    let keys = [
        HeroTurn,
        Hole,
        Board,
        Opponents,
        Pot,
        ToCall,
        Stack,
        MinRaise,
        Blinds,
        LiveButtons,
    ];
    for mut label in bench.tour("fresh", Theme::Midnight, seed + 100, 12, &keys) {
        // Only the backs of opponents' cards are marked, so they cannot be counted at a showdown.
        if label.value(HeroTurn) == Some(false) {
            label.set_text(Opponents, "-").unwrap();
            Labels::save(&bench.path("fresh"), &label).unwrap();
        }
    }
    bench
        .run("replay fresh --profile mine/profile.toml")
        .expect(0);
    bench
}

fn plays(bench: &Bench, hands: u64) {
    let events = bench
        .run(&format!(
            "play --profile mine --strategy threshold --seed 7 --hands {hands} --json"
        ))
        .expect(0)
        .json();
    let summary = events.last().unwrap();
    assert!(
        summary["hands"] == hands && summary["stopped"] == "hands",
        "{summary}"
    );
    // The shipped profile reads this table without fault, so the two must play alike.
    let shipped = format!(
        "play --profile practice-midnight --strategy threshold --seed 7 --hands {hands} --json"
    );
    let decisions = |events: &[serde_json::Value]| -> Vec<_> {
        let decisions = events.iter().filter(|event| event["event"] == "decision");
        decisions
            .map(|event| {
                ["hand", "hole", "board", "pot", "action", "amount"].map(|key| event[key].clone())
            })
            .collect()
    };
    assert!(decisions(&events).len() as u64 > hands / 2);
    assert_eq!(
        decisions(&events),
        decisions(&bench.run(&shipped).expect(0).json())
    );
}

#[test]
fn a_table_is_calibrated_from_nothing_and_played() {
    let bench = calibrated(1);
    bench
        .run("calibrate check mine shots/000.png --out look.png")
        .expect(0);
    assert_ne!(
        image::open(bench.path("look.png")).unwrap(),
        image::open(bench.path("shots/000.png")).unwrap()
    );
    plays(&bench, 5);
}

#[test]
#[ignore = "plays 400 hands by sight"]
fn a_calibrated_table_is_played_for_200_hands() {
    plays(&calibrated(2), 200);
}

#[test]
fn learning_says_what_it_lacks_and_which_label_looks_wrong() {
    let bench = Bench::new();
    let labels = bench.tour("shots", Theme::Classic, 1, 3, &[Key::Hole]);
    let shown: Vec<String> = labels.iter().map(|label| label.text(Key::Hole)).collect();
    let run = bench
        .run("calibrate learn practice --frames shots --out few")
        .expect(0);
    for rank in "23456789TJQKA".chars() {
        assert_eq!(
            run.out.contains(&format!("rank {rank}")),
            !shown.concat().contains(rank),
            "{}",
            run.out
        );
    }

    let labels = bench.tour("more", Theme::Classic, 1, 20, &TYPED);
    let mut wrong = labels[0].clone();
    let other = if wrong.text(Key::Hole).starts_with('9') {
        "8"
    } else {
        "9"
    };
    wrong
        .set_text(
            Key::Hole,
            &format!("{other}{}", &wrong.text(Key::Hole)[1..]),
        )
        .unwrap();
    Labels::save(&bench.path("more"), &wrong).unwrap();
    let run = bench
        .run("calibrate learn practice --frames more --out many")
        .expect(1);
    assert!(
        run.err.contains("000.png") && run.err.contains("check both labels"),
        "{}",
        run.err
    );
}
