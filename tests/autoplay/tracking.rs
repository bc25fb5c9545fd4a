//! What the state machine makes of a game from a few readings of it.

use railbird::unstable::autoplay::Report;
use railbird::unstable::game::{Action, Chips, Seat, SeatState};
use railbird::unstable::vision::{ControlKind, Field, Reading};

use crate::script::{Script, control, in_words, numbered, table, turn, typed};

#[test]
fn the_heros_turns_alone_give_every_action() {
    let mut script = Script::new(Action::Call);
    script.show(
        &turn(table(
            "AhKh",
            "",
            90,
            0,
            &[(1000, 0), (990, 10), (980, 20), (940, 60)],
        )),
        100,
    );
    script.answer = Action::Bet(Chips(100));
    let flop = turn(table(
        "AhKh",
        "Qh7h2c",
        190,
        0,
        &[(940, 0), (-990, 0), (940, 0), (940, 0)],
    ));
    script.show(&flop, 100).show(&typed(flop, 100), 100);
    script.answer = Action::Fold;
    script.show(
        &turn(table(
            "AhKh",
            "Qh7h2c3s",
            590,
            0,
            &[(840, 0), (-990, 0), (640, 200), (-940, 0)],
        )),
        100,
    );
    let expected = "start, 1 posts 10, 2 posts 20, 3 raise 60, 0 call 60, 1 fold, 2 call 40, \
        deal 3, 2 check, 3 check, 0 bet 100, 2 call 100, 3 fold, deal 4, 2 bet 200";
    assert_eq!(script.events(), expected);
    assert_eq!(script.questions[2].spot.big_blind(), Chips(20));
    assert_eq!(script.questions[2].spot.hand().setup().blinds[1], Chips(10));
}

#[test]
fn the_fold_that_ends_a_hand_is_read_from_the_next_hands_stacks() {
    let mut script = Script::new(Action::AllIn);
    script.show(
        &turn(table("AhKh", "", 30, 0, &[(990, 10), (980, 20)])),
        100,
    );
    script.show(&table("7c2d", "", 30, 1, &[(1000, 20), (970, 10)]), 100);
    assert_eq!(
        script.events(),
        "start, 0 posts 10, 1 posts 20, 0 raise 990, 1 fold, end, start, 1 posts 10, 0 posts 20"
    );
    let [result] = script.results()[..] else {
        panic!()
    };
    assert_eq!((result.net, result.showdown), (20, false));
}

#[test]
fn the_same_cards_twice_are_two_hands() {
    let mut script = Script::new(Action::Fold);
    script.show(
        &turn(table("7c2d", "", 30, 0, &[(990, 10), (980, 20)])),
        100,
    );
    script.show(&table("", "", 30, 0, &[(-990, 10), (980, 20)]), 100);
    script.show(
        &turn(table("7c2d", "", 80, 1, &[(970, 20), (950, 60)])),
        100,
    );
    assert_eq!(
        script
            .questions
            .iter()
            .map(|question| question.hand)
            .collect::<Vec<_>>(),
        [1, 2]
    );
}

#[test]
fn hands_that_pass_between_two_frames_are_counted() {
    let mut script = Script::new(Action::Fold);
    script.show(
        &numbered(turn(table("7c2d", "", 30, 0, &[(990, 10), (980, 20)])), 5),
        100,
    );
    script.show(
        &numbered(turn(table("9c3d", "", 30, 0, &[(990, 10), (980, 20)])), 7),
        100,
    );
    assert_eq!(script.questions[1].hand, 3);
    assert_eq!(script.results().len(), 2);
}

#[test]
fn a_rebuy_is_not_winnings() {
    let mut script = Script::new(Action::AllIn);
    script.show(
        &turn(table("AhKh", "", 30, 0, &[(490, 10), (1480, 20)])),
        100,
    );
    let busted = Reading {
        controls: vec![control(ControlKind::Rebuy)],
        stack: Field::Value(Chips::ZERO),
        ..table("", "2c3d8s9sJd", 0, 0, &[(0, 0), (2000, 0)])
    };
    script.show(&busted, 200);
    script.answer = Action::Fold;
    script.show(
        &turn(table("7c2d", "", 80, 1, &[(1980, 20), (1940, 60)])),
        100,
    );
    script.show(&table("9c9d", "", 30, 0, &[(1970, 10), (2000, 20)]), 100);
    assert!(script.clicks().contains(&ControlKind::Rebuy));
    assert_eq!(
        script
            .results()
            .iter()
            .map(|result| result.net)
            .collect::<Vec<_>>(),
        [-500, -20]
    );
}

fn in_game(game: u64, hand: u64, reading: Reading) -> Reading {
    Reading {
        game_number: Field::Value(game),
        ..numbered(reading, hand)
    }
}

#[test]
fn a_new_games_first_hand_counts_though_it_is_first_seen_once_it_is_won() {
    let mut script = Script::new(Action::Fold);
    let second = turn(table("9c3d", "", 30, 0, &[(1000, 10), (970, 20)]));
    let won = table("7c2d", "", 0, 1, &[(1010, 0), (-990, 0)]);
    script.show(&in_game(1, 2, second.clone()), 100);
    script.show(&in_game(2, 1, won), 100);
    script.show(&in_game(2, 2, second), 100);
    let nets: Vec<_> = script.results().iter().map(|result| result.net).collect();
    assert_eq!(nets, [-10, 10]);
}

#[test]
fn a_new_games_unseen_first_hand_counts_from_the_starting_stack() {
    // The bot may have joined the first game too late to see its starting stack.
    for joined in [1, 2] {
        let mut script = Script::new(Action::Fold);
        let first = turn(table("7c2d", "", 30, 0, &[(990, 10), (980, 20)]));
        let second = turn(table("9c3d", "", 30, 0, &[(1000, 10), (970, 20)]));
        script.show(&in_game(1, joined, first), 100);
        script.show(&in_game(2, 2, second), 100);
        let nets: Vec<_> = script.results().iter().map(|result| result.net).collect();
        assert_eq!(nets, [-10, 10], "joined at hand {joined}");
    }
}

#[test]
fn a_hand_that_is_renumbered_after_its_deal_counts_once() {
    for delay in [100, 10_000] {
        let dealt = table("9c3d", "", 30, 1, &[(970, 20), (1000, 10)]);
        let mut script = Script::new(Action::Fold);
        script.show(
            &numbered(turn(table("7c2d", "", 30, 0, &[(990, 10), (980, 20)])), 5),
            100,
        );
        script
            .show(&numbered(dealt.clone(), 5), delay)
            .show(&numbered(turn(dealt), 6), 100);
        assert_eq!(
            script
                .questions
                .iter()
                .map(|question| question.hand)
                .collect::<Vec<_>>(),
            [1, 2]
        );
    }
}

#[test]
fn a_seat_whose_stack_is_covered_still_posts_its_blind() {
    let mut reading = turn(table("AhKh", "", 30, 0, &[(1000, 0), (990, 10), (980, 20)]));
    (reading.seats[1].state, reading.seats[1].stack) = (Field::Unreadable, Field::Unreadable);
    let mut script = Script::new(Action::Call);
    script.show(&reading, 100);
    assert_eq!(script.events(), "start, 1 posts 10, 2 posts 20");
}

#[test]
fn a_last_hand_all_in_from_the_blind_is_counted_though_it_passed_unseen() {
    let short = turn(table("7c2d", "", 30, 0, &[(19, 0), (990, 10), (980, 20)]));
    let mut busted = table("", "", 30, 2, &[(-1, 0), (990, 10), (980, 20)]);
    (busted.stack, busted.seats[0].stack) = (Field::Absent, Field::Absent);
    let all_in = table("9c3d", "Qh7h2c", 57, 1, &[(0, 0), (970, 0), (970, 0)]);
    let nets = |after: &[Reading]| {
        let mut script = Script::new(Action::Fold);
        script.show(&numbered(short.clone(), 10), 100);
        for reading in after {
            script.show(reading, 100);
        }
        let results = script.results();
        results.iter().map(|hand| hand.net).collect::<Vec<_>>()
    };
    let busted = numbered(busted, 12);
    assert_eq!(nets(std::slice::from_ref(&busted)), [0, -19]);
    assert_eq!(nets(&[numbered(all_in, 11), busted]).len(), 2);
}

#[test]
fn so_is_one_after_a_call_that_left_a_few_chips() {
    let raised = [(319, 0), (990, 10), (980, 20), (700, 300)];
    let mut busted = table("", "", 0, 2, &[(-1, 0), (990, 0), (980, 0), (1349, 0)]);
    (busted.stack, busted.seats[0].stack) = (Field::Absent, Field::Absent);
    let mut script = Script::new(Action::Call);
    script.show(&numbered(turn(table("7c2d", "", 330, 0, &raised)), 10), 100);
    script.show(&numbered(busted, 12), 100);
    assert_eq!(script.results()[1].net, -19);
}

#[test]
fn so_is_one_after_an_all_in_that_was_called_for_less() {
    let first = turn(table("7c2d", "", 30, 0, &[(1000, 0), (975, 10), (980, 20)]));
    let paid = table("7c2d", "Qh7h2cKs9d", 0, 0, &[(15, 0), (1990, 0), (-980, 0)]);
    let last = table("9c3d", "", 25, 1, &[(0, 15), (1990, 0), (970, 10)]);
    let mut busted = table("", "", 0, 2, &[(-1, 0), (2015, 0), (970, 0)]);
    (busted.stack, busted.seats[0].stack) = (Field::Absent, Field::Absent);
    // Either the chips that came back are seen, or one frame of the last hand is.
    for (seen, ms, nets) in [
        (numbered(paid, 10), 100, [-985, -15]),
        (numbered(last, 11), 10, [-1000, 0]),
    ] {
        let mut script = Script::new(Action::AllIn);
        script.show(&numbered(first.clone(), 10), 100);
        script.show(&seen, ms);
        script.show(&numbered(busted.clone(), 12), 100);
        let results = script.results();
        assert_eq!(Vec::from_iter(results.iter().map(|it| it.net)), nets);
    }
}

#[test]
fn a_hand_that_was_paid_before_the_first_look_is_not_counted() {
    let mut script = Script::new(Action::Fold);
    let won = table("7c2d", "", 0, 1, &[(1010, 0), (-990, 0)]);
    let second = turn(table("9c3d", "", 30, 0, &[(1000, 10), (970, 20)]));
    script.show(&numbered(won, 1), 100);
    script.show(&numbered(second, 2), 100);
    assert_eq!((script.questions[0].hand, script.results().len()), (1, 0));
}

#[test]
fn a_blind_that_rose_unseen_is_not_saved_as_a_call() {
    let first = turn(table("7c2d", "", 30, 0, &[(1000, 0), (20, 10), (980, 20)]));
    // The blinds are now 20 and 40, and the big one is all in for less.
    let mut risen = table("KcTc", "", 40, 2, &[(980, 20), (0, 20), (-1010, 0)]);
    let mut script = Script::new(Action::Fold);
    script.show(&numbered(first, 1), 100);
    script.show(&numbered(risen.clone(), 2), 100);
    risen.board = table("", "4sJc3hTs2s", 0, 0, &[(0, 0)]).board;
    (risen.seats[0].bet, risen.seats[1].bet) = (Field::Absent, Field::Absent);
    script.show(&numbered(risen, 2), 100);
    let next = table("9c3d", "", 60, 0, &[(1000, 20), (0, 0), (970, 40)]);
    script.show(&numbered(next, 3), 100);
    let saved = script.ended().map(|it| it.certain().is_some());
    assert_eq!(Vec::from_iter(saved), [true, false]);
}

#[test]
fn cards_that_go_for_a_moment_are_of_the_same_hand() {
    let mut script = Script::new(Action::Call);
    let first = table("AsQc", "", 30, 0, &[(990, 10), (980, 20)]);
    let flop = table("AsQc", "Kc4dJc", 60, 0, &[(980, 0), (960, 20)]);
    let blank = table("", "", 60, 0, &[(-980, 0), (960, 20)]);
    script.show(&turn(first), 100).show(&blank, 100);
    script.show(&turn(flop), 100);
    let hands = script.questions.iter().map(|it| it.hand);
    assert_eq!(Vec::from_iter(hands), [1, 1]);
}

#[test]
fn the_same_cards_two_hands_later_are_a_new_hand() {
    let dealt = turn(table("4d8h", "", 30, 0, &[(990, 10), (980, 20)]));
    let mut script = Script::new(Action::Fold);
    script.show(&numbered(dealt.clone(), 10), 100);
    script.show(&numbered(dealt, 12), 5000);
    assert_eq!(script.questions.len(), 2);
}

#[test]
fn blinds_that_have_risen_are_posted_and_not_bet() {
    for big_blinds_stack in [960, 0] {
        let first = table("7c2d", "", 30, 1, &[(980, 20), (1000, 0), (990, 10)]);
        let seats = [(1000, 0), (980, 20), (big_blinds_stack, 40)];
        let dealt = numbered(table("AhKh", "", 60, 0, &seats), 2);
        let mut script = Script::new(Action::Check);
        script.show(&numbered(turn(first), 1), 100);
        script.show(&dealt, 100);
        script.show(&turn(dealt), 100);
        assert_eq!(script.events(), "start, 1 posts 20, 2 posts 40");
    }
}

#[test]
fn winnings_that_are_still_counting_up_at_the_next_hands_button_count() {
    let mut script = Script::new(Action::Check);
    let river = table("AhKh", "2c3d8s9sJd", 400, 0, &[(800, 0), (800, 0)]);
    script.show(&turn(river), 100);
    let counting = Reading {
        controls: vec![control(ControlKind::NextHand)],
        ..table("AhKh", "2c3d8s9sJd", 0, 0, &[(931, 0), (800, 0)])
    };
    script.show(&counting, 200);
    script.show(&table("9c9d", "", 30, 1, &[(1180, 20), (790, 10)]), 100);
    assert!(script.clicks().contains(&ControlKind::NextHand));
    assert_eq!(script.results()[0].net, 200);
}

#[test]
fn the_next_hand_is_dealt_though_the_showdown_never_holds_still() {
    let mut script = Script::new(Action::Check);
    let river = table("AhKh", "2c3d8s9sJd", 400, 0, &[(800, 0), (800, 0)]);
    script.show(&turn(river), 100);
    for glitter in 0..2000 {
        let showdown = Reading {
            controls: vec![control(ControlKind::NextHand)],
            ..table(
                "AhKh",
                "2c3d8s9sJd",
                0,
                0,
                &[(1200, 0), (800 + glitter % 2, 0)],
            )
        };
        script.show(&showdown, 10);
    }
    assert!(script.clicks().contains(&ControlKind::NextHand));
}

#[test]
fn a_big_blind_that_nobody_posted_is_due_only_beside_a_bust_seat() {
    for (last, is_asked) in [(0, true), (500, false)] {
        let mut reading = turn(table("AhKh", "", 10, 0, &[(800, 0), (790, 20), (last, 0)]));
        (reading.pot, reading.to_call) = (Field::Value(Chips(10)), Field::Value(Chips(20)));
        reading.seats[2].state = Field::Value(SeatState::Folded);
        let mut script = Script::new(Action::Fold);
        script.show(&reading, 100);
        assert_eq!(!script.questions.is_empty(), is_asked);
    }
}

#[test]
fn winnings_count_though_a_screen_of_results_hides_the_table() {
    let mut script = Script::new(Action::Check);
    let river = table("AhKh", "2c3d8s9sJd", 400, 0, &[(800, 0), (800, 0)]);
    script.show(&turn(river), 100);
    let results = Reading {
        hero_turn: Field::Value(false),
        controls: vec![control(ControlKind::NextHand)],
        ..Reading::default()
    };
    script.show(&results, 200);
    script.show(&table("9c9d", "", 30, 1, &[(1180, 20), (790, 10)]), 100);
    assert!(script.clicks().contains(&ControlKind::NextHand));
    assert_eq!(script.results()[0].net, 200);
}

#[test]
fn a_hand_that_is_joined_midway_counts_the_chips_of_its_earlier_streets() {
    // The small blind has folded, and the two others put in 60 each before the flop.
    let mut flop = turn(table(
        "7c2d",
        "Qh8h3c",
        230,
        0,
        &[(940, 0), (-990, 0), (840, 100)],
    ));
    flop.big_blind = Field::Value(Chips(20));
    let mut script = Script::new(Action::Fold);
    script.show(&flop, 100);
    script.show(
        &table("9c9d", "", 30, 1, &[(920, 20), (990, 0), (1060, 10)]),
        100,
    );
    assert_eq!(script.results()[0].net, -60);
}

#[test]
fn the_opponent_model_and_the_history_get_the_same_showdown() {
    let mut script = Script::new(Action::AllIn);
    script.show(
        &turn(table("AhKh", "", 30, 0, &[(990, 10), (980, 20)])),
        100,
    );
    let mut showdown = table("AhKh", "2c3d8s9sJd", 2000, 0, &[(0, 0), (0, 0)]);
    showdown.seats[1].shown = table("QsQd", "", 0, 0, &[(0, 0)]).hole.value();
    script.show(&showdown, 100);
    let mut busted = table("", "2c3d8s9sJd", 0, 0, &[(0, 0), (2000, 0)]);
    busted.controls = vec![control(ControlKind::Rebuy)];
    script.show(&busted, 200);
    let tracker = script.ended().next().unwrap();
    let hand = tracker.certain().unwrap();
    assert_eq!(tracker.hand(), Some(&hand));
    assert_eq!(hand.stacks(), [Chips(0), Chips(2000)]);
    assert_eq!(hand.hole(Seat(1)), showdown.seats[1].shown);
}

#[test]
fn a_showdown_that_the_others_play_later_is_no_part_of_the_hand_that_bust_the_hero() {
    for (hole, number) in [("", 10), ("", 14), ("7c6h", 10)] {
        let mut script = Script::new(Action::AllIn);
        let first = table("7c6h", "", 30, 2, &[(90, 10), (980, 20), (-1000, 0)]);
        script.show(&numbered(turn(first), 9), 100);
        let all_in = table("7c6h", "", 120, 2, &[(0, 100), (980, 20), (-1000, 0)]);
        script.show(&numbered(all_in, 9), 100);
        let mut later = table(hole, "TsTc9s4c6s", 2000, 2, &[(0, 0), (100, 0), (0, 0)]);
        later.seats[1].shown = table("Ks9d", "", 0, 0, &[(0, 0)]).hole.value();
        script.show(&numbered(later, number), 10_000);
        let hand = script.ended().next().unwrap().hand().unwrap();
        assert_eq!((hand.hole(Seat(1)), hand.board().len()), (None, 0));
    }
}

#[test]
fn raises_that_one_reading_may_have_merged_are_not_certain() {
    let mut script = Script::new(Action::Fold);
    script.show(
        &turn(table("7c2d", "", 30, 0, &[(1000, 0), (990, 10), (980, 20)])),
        100,
    );
    script.show(
        &table("", "", 400, 0, &[(-1000, 0), (900, 100), (700, 300)]),
        100,
    );
    script.show(
        &table("9c9d", "", 30, 1, &[(980, 20), (900, 0), (1090, 10)]),
        100,
    );
    let certain = script.ended().next().unwrap().certain().unwrap();
    assert_eq!(
        in_words(certain.events()),
        "start, 1 posts 10, 2 posts 20, 0 fold"
    );
}

#[test]
fn a_seat_that_was_empty_between_two_hands_has_a_new_player() {
    for is_left in [false, true] {
        let mut script = Script::new(Action::Fold);
        script.show(
            &turn(table("7c2d", "", 30, 0, &[(1000, 0), (990, 10), (980, 20)])),
            100,
        );
        let mut folded = table("", "", 30, 0, &[(-1000, 0), (-990, 10), (980, 20)]);
        if is_left {
            let seat = &mut folded.seats[1];
            (seat.state, seat.stack) = (Field::Value(SeatState::Empty), Field::Absent);
        }
        script.show(&folded, 100);
        script.show(
            &table("9c9d", "", 30, 1, &[(980, 20), (990, 0), (1000, 10)]),
            100,
        );
        // It comes after the hand that the last player is learned from.
        let later = (script.reports.iter()).skip_while(|it| !matches!(it, Report::HandEnded(..)));
        let vacated: Vec<_> = later
            .filter(|it| matches!(it, Report::Vacated(_)))
            .collect();
        assert_eq!(
            vacated,
            Vec::from_iter(is_left.then_some(&Report::Vacated(Seat(1))))
        );
    }
}
