//! Queries that have no answer.

use railbird::cards::{Card, Range};
use railbird::equity::{Budget, EquityError, Query};

use crate::{many, query};

fn refusal(query: Query) -> String {
    query
        .run(&Budget::auto().trials(100))
        .unwrap_err()
        .to_string()
}

#[test]
fn each_mistake_is_named() {
    let dead = |cards: &str| query("AhKh|QQ", "2c3c4c").dead(cards.parse().unwrap());
    for (query, message) in [
        (
            query("AhKh|QQ", "Ah7c2d"),
            "board: \"Ah\" is already in player 1's hand",
        ),
        (
            query("QQ|AhKh|Kh2c", ""),
            "player 3: \"Kh\" is already in player 2's hand",
        ),
        (dead("3c"), "dead cards: \"3c\" is already on the board"),
        (
            dead("QsQhQd"),
            "player 2: no hand in the range can be dealt, with QsQhQd already in use",
        ),
        (query("AhKh", ""), "equity takes 2 to 10 players, not 1"),
        (
            query(&many(11, "random"), ""),
            "equity takes 2 to 10 players, not 11",
        ),
        (
            query("AA|KK", "2c3c4c5c6c7c"),
            "board: 6 cards are too many",
        ),
        (
            Query::new(vec![Range::random(), Range::empty()]),
            "player 2: the range is empty",
        ),
        (
            query("random|random", "").dead(Card::all().take(44).collect()),
            "dead cards: 44 are too many",
        ),
        (
            query("AA|KK|AA|random|AA", ""),
            "no legal deal: players 1, 3 and 5 need the same cards",
        ),
    ] {
        let refusal = refusal(query);
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_senseless_budget_is_refused() {
    let run = |budget: Budget| query("AA|KK", "").run(&budget).unwrap_err();
    assert_eq!(run(Budget::auto().trials(0)), EquityError::NoTrials);
    for points in [0.0, -1.0, f64::NAN] {
        assert!(matches!(
            run(Budget::auto().precision(points)),
            EquityError::Precision(_)
        ));
    }
}

#[test]
fn crowds_are_refused_just_when_they_are_one_too_many() {
    for (fit, range, dead) in [
        // Everyone needs an ace or a king.
        (8, "A2+,K2+,AA,KK", ""),
        // Nineteen cards.
        (9, "TT+,AT+,KT+,QT+,JT", "Tc"),
        // Three cards of each of nine ranks: cards to spare, but only one pair a rank.
        (9, "66+", "AcKcQcJcTc9c8c7c6c"),
    ] {
        let run = |players| {
            query(&many(players, range), "")
                .dead(dead.parse().unwrap())
                .run(&Budget::auto().trials(20_000).seed(1))
        };
        for player in run(fit).unwrap().players {
            assert!(
                player.std_error < 1.0
                    && (player.equity - 100.0 / fit as f64).abs() < 4.0 * player.std_error,
                "{range}: {player:?}"
            );
        }
        assert_eq!(
            run(fit + 1),
            Err(EquityError::NoDeal((0..=fit).collect())),
            "{range}"
        );
    }
}
