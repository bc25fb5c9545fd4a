//! What the bot says when the client freezes, a field stays unreadable, or it is stopped.

use std::task::Poll;
use std::time::Duration;

use railbird::cards::CardSet;
use railbird::unstable::autoplay::{PixelReader, Remote, TableReader, View};
use railbird::unstable::desktop::{Desktop, Viewport};
use railbird::unstable::game::ActionKind;
use railbird::unstable::history::journal::{Decided, Entry, Stopped};
use railbird::unstable::practice::{Options, PracticeTable};
use railbird::unstable::vision::{Field, Point, Profile, Reading};

use crate::faulty::FaultyTable;
use crate::harness::{Game, Level, Played, ReaderOf};

fn game(hands: u64) -> Game {
    Game {
        strategy: "caller",
        ..Game::new(Options::default(), Level::Readings, hands)
    }
}

/// Plays on the readings that `show` makes of the table.
fn play(hands: u64, mut show: impl FnMut(&FaultyTable, &Remote) -> Reading) -> Played {
    let remote = Remote::default();
    let reader = ReaderOf(|table: &mut FaultyTable, _| {
        Ok(View::Table(Box::new(show(table, &remote)), table.area()).into())
    });
    game(hands).play_through(reader, &remote)
}

fn decisions(played: &Played) -> Vec<&Decided> {
    let decisions = played.entries.iter().filter_map(|entry| match entry {
        Entry::Decision(decided) => Some(decided),
        _ => None,
    });
    decisions.collect()
}

/// The notices with `words` in them, each with the number of folds before it.
fn notices<'a>(played: &'a Played, words: &str) -> Vec<(usize, &'a str)> {
    let (mut folds, mut notices) = (0, Vec::new());
    for entry in &played.entries {
        match entry {
            Entry::Decision(decided) => folds += usize::from(decided.action == ActionKind::Fold),
            Entry::Notice { message } if message.contains(words) => {
                notices.push((folds, message.as_str()))
            }
            _ => {}
        }
    }
    notices
}

#[test]
fn a_click_on_a_client_that_freezes_is_journalled_as_unconfirmed() {
    let second = Duration::from_secs(1);
    for (stop_after, stopped) in [(40, Stopped::NoEffect), (1, Stopped::Interrupted)] {
        let mut frozen = None;
        let played = play(5, |table, remote| {
            if table.truth().hero_turn == Field::Value(true) {
                frozen.get_or_insert((table.now(), table.truth()));
            }
            let Some((since, reading)) = &frozen else {
                return table.truth();
            };
            if table.now() > *since + stop_after * second {
                remote.stop();
            }
            reading.clone()
        });
        assert_eq!(played.summary.stopped, stopped);
        let [decided] = decisions(&played)[..] else {
            panic!("{:?}", played.entries)
        };
        let line = serde_json::to_value(decided).unwrap();
        assert_eq!(line["unconfirmed"], true);
        assert_eq!(line["action"], "call");
        assert!(matches!(played.entries.last(), Some(Entry::Summary(_))));
    }
}

#[test]
fn a_table_that_stands_still_for_a_minute_gets_one_notice() {
    for (pot, cause) in [
        (Field::Unreadable, "unreadable: pot"),
        (Field::Absent, "frozen"),
    ] {
        for (seconds, expected) in [(59, 0), (200, 1)] {
            let mut still = None;
            let played = play(5, |table, remote| {
                if table.now().as_secs() >= seconds {
                    remote.stop();
                }
                Reading {
                    hero_turn: Field::Value(false),
                    pot,
                    ..still.get_or_insert(table.truth()).clone()
                }
            });
            let notices = notices(&played, "has not changed for a minute");
            assert_eq!(notices.len(), expected);
            assert!(notices.iter().all(|(_, notice)| notice.contains(cause)));
        }
    }
}

#[test]
fn hands_that_pass_with_no_turn_get_one_notice() {
    let played = play(5, |table, remote| {
        let hand = table.now().as_secs() as usize;
        if hand >= 20 {
            remote.stop();
        }
        let mut deck = CardSet::DECK.iter().skip(2 * hand);
        Reading {
            hero_turn: Field::Value(false),
            hole: Field::Value([(); 2].map(|()| deck.next().unwrap())),
            ..table.truth()
        }
    });
    assert_eq!(notices(&played, "no turn was seen in 6 hands").len(), 1);
}

#[test]
fn a_table_that_never_reads_is_named_and_gets_no_click() {
    type Spoiler = fn(&mut Reading);
    let spoilers: [(&str, Spoiler); 3] = [
        ("hole cards", |it| it.hole = Field::Unreadable),
        ("pot", |it| it.pot = Field::Unreadable),
        ("stack", |it| it.stack = Field::Unreadable),
    ];
    for (field, spoil) in spoilers {
        let played = play(50, |table, _| {
            let mut reading = table.truth();
            spoil(&mut reading);
            reading
        });
        assert_eq!(played.log, []);
        assert_eq!(played.summary.stopped, Stopped::Unreadable);
        let message = played.summary.message.unwrap();
        assert!(
            message.contains(&format!("unreadable: {field};")),
            "{message}"
        );
        assert!(message.contains("railbird calibrate auto"), "{message}");
    }
}

#[test]
fn a_board_that_never_reads_ends_play_at_the_first_flop() {
    let played = play(50, |table, _| match table.truth() {
        flop if flop.board.clone().known().is_some_and(|it| !it.is_empty()) => Reading {
            board: Field::Unreadable,
            ..flop
        },
        preflop => preflop,
    });
    assert!(played.taken.iter().all(|taken| taken.unreadable.is_none()));
    assert!(
        played
            .summary
            .message
            .unwrap()
            .contains("unreadable: board")
    );
}

#[test]
fn three_fallback_folds_name_the_field_and_ten_end_play() {
    let played = play(50, |table, _| match table.hero_hands() {
        ..=3 => table.truth(),
        _ => Reading {
            pot: Field::Unreadable,
            ..table.truth()
        },
    });
    assert_eq!(
        notices(&played, "in a row"),
        [(3, "3 fallback folds in a row; unreadable: pot")]
    );
    let folds = decisions(&played).into_iter();
    assert_eq!(folds.filter(|d| d.action == ActionKind::Fold).count(), 10);
    assert_eq!(played.summary.stopped, Stopped::Unreadable);
    assert!(played.summary.stopped.is_fault());
    assert!(played.summary.message.unwrap().contains("unreadable: pot"));
}

#[test]
fn a_turn_that_can_be_read_ends_a_run_of_fallback_folds() {
    let played = play(30, |table, _| match table.hero_hands() % 3 {
        1 => table.truth(),
        _ => Reading {
            hole: Field::Unreadable,
            ..table.truth()
        },
    });
    let folds = decisions(&played).into_iter();
    assert!(folds.filter(|d| d.action == ActionKind::Fold).count() > 10);
    assert_eq!(notices(&played, "in a row"), []);
    assert_eq!(played.summary.stopped, Stopped::Hands);
}

#[test]
fn a_stop_works_during_a_search_that_never_ends() {
    for stopped in [Stopped::Interrupted, Stopped::Corner] {
        let (remote, mut looks) = (Remote::default(), 0);
        let reader = ReaderOf(|table: &mut FaultyTable, _| {
            looks += 1;
            match (looks, stopped) {
                (..3, _) => {}
                (3, Stopped::Corner) => table.move_pointer(Point::new(0, 0))?,
                (3, _) => remote.stop(),
                _ => panic!("the bot went on looking"),
            }
            Ok(Poll::Pending)
        });
        let played = game(1).play_through(reader, &remote);
        assert_eq!(played.summary.stopped, stopped);
    }
}

#[test]
fn the_search_for_the_table_does_not_hold_up_the_caller() {
    let mut table = PracticeTable::new(Options::default()).unwrap();
    let mut reader = PixelReader::new(Profile::load("practice").unwrap().into());
    let screen = table.screen();
    let screen = &Viewport::new(&mut table, None, screen).unwrap();
    assert_eq!(reader.look(&mut table, screen), Ok(Poll::Pending));
    let sight = reader.look_and_wait(&mut table, screen);
    assert!(matches!(sight, Ok(View::Table(_, at)) if at == table.area()));
}
