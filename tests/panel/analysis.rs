//! The figures, against counts written out in the tests and against the equity engine.

use railbird::cards::{Combo, HandClass, Notation, Range, parse_cards};
use railbird::equity::Budget;
use railbird::unstable::adviser::Advice;
use railbird::unstable::cancel::Cancel;
use railbird::unstable::game::Action;
use railbird::unstable::game::Holding;
use railbird::unstable::report::advice::odds_json;
use railbird::unstable::study::{Deal, Field, Stakes, Study, Turn, TypedSpot};

fn deal(players: &[&str], board: &str) -> Deal {
    Deal {
        ranges: players.iter().map(|text| text.parse().unwrap()).collect(),
        board: parse_cards(board, Notation::English).unwrap(),
        dead: Default::default(),
    }
}

fn study(deal: &Deal) -> Study<'_> {
    Study {
        deal,
        player: 0,
        cancel: &Cancel::NEVER,
    }
}

fn exact(deal: &Deal) -> f64 {
    deal.query().run(&Budget::exact()).unwrap().players[0].equity
}

#[track_caller]
fn assert_near(value: f64, expected: f64, within: f64) {
    assert!(
        (value - expected).abs() <= within,
        "{value} is not {expected}"
    );
}

#[test]
fn holdings_count_only_what_the_hole_cards_add() {
    for (hole, board, expected) in [
        ("AhKh", "Qh7h2c", "ace high, nut flush draw, two overcards"),
        ("KhJh", "Ah7h2c", "no made hand, nut flush draw"),
        ("Kh2d", "Qh7h3h", "no made hand, flush draw"),
        ("9s8s", "Ts7d2c", "no made hand, open-ended, backdoor flush"),
        ("9s7c", "Jh8d5c", "no made hand, open-ended"),
        ("As2d", "3c4h9d", "ace high, gutshot"),
        ("AsKd", "QcJh2d", "ace high, gutshot, two overcards"),
        ("2s2d", "9cTdJhQs", "weak pair"),
        ("8s2d", "9cTdJhQs", "straight"),
        ("AsKd", "7c7h2d", "ace high, two overcards"),
        ("AsAd", "7c7h2d", "overpair"),
        ("As7d", "7c7h2d", "trips"),
        ("7s7d", "7cKh2d", "set"),
        ("9s9d", "7cKh2d", "pocket below top"),
        ("Ks7d", "7cKh2d", "two pair"),
        ("Ks2s", "7cKh2d7d", "top pair"),
        ("As7d", "7cKh2d", "second pair"),
        ("3s3d", "7cKh7dKd", "no made hand"),
        ("As3d", "7c7h7d7s", "ace high"),
        ("As3d", "5c6h7d8s9c", "no made hand"),
        ("Ts3d", "5c6h7d8s9c", "straight"),
        ("AhKh", "Qh7h2c3s9d", "ace high"),
    ] {
        let hand = deal(&[hole], "").hand(0).unwrap();
        assert_eq!(
            Holding::new(hand, board.parse().unwrap()).to_string(),
            expected,
            "{hole} on {board}"
        );
    }
}

#[test]
fn a_range_is_counted_with_weights_and_card_removal() {
    let makeup = study(&deal(&["QQ+,AQ:0.5", "AhKh"], "Qh7h2c"))
        .makeup()
        .unwrap();
    let counts: Vec<_> = makeup
        .made
        .iter()
        .map(|share| (share.name.to_string(), share.combos))
        .collect();
    assert_eq!(
        counts,
        [
            ("set".into(), 3.),
            ("overpair".into(), 6.),
            ("top pair".into(), 4.5)
        ]
    );
    assert_eq!(makeup.combos, 13.5);
}

#[test]
fn before_the_flop_every_flop_is_counted() {
    let flops = |range: &str, name: &str| {
        let makeup = study(&deal(&[range, "random"], "")).makeup().unwrap();
        let mut shares = makeup.made.iter().chain(&makeup.draws);
        shares
            .find(|share| share.name.to_string() == name)
            .unwrap()
            .percent
            * 196.
    };
    // Of 19,600 flops: one more seven and two other ranks; three of 11 hearts, less the royal.
    assert_near(flops("77", "set"), 2. * 48. * 44. / 2., 1e-6);
    assert_near(flops("AKs", "flush"), 164., 1e-6);
    assert_near(flops("AKs", "flush draw"), 55. * 39., 1e-6);
}

#[test]
fn outs_are_the_cards_that_a_player_would_count() {
    for (players, board, outs) in [
        // The two of hearts fills the set up.
        (["AhKh", "QsQd"], "Qh7h2c", 8),
        (["AhKh", "JsJd"], "Qh7h2c", 15),
        (["9s8s", "AcAd"], "Th7d2cKh", 8),
        (["AsAd", "KsKd"], "Kh7h2c3s", 2),
        (["random", "random"], "Qh7h2c3s", 0),
    ] {
        let deal = deal(&players, board);
        let next = study(&deal).next_cards().unwrap().unwrap();
        assert_eq!(next.outs, outs, "{players:?} on {board}");
        let mean = next.cards.iter().map(|card| card.equity).sum::<f64>() / next.cards.len() as f64;
        assert_near(mean, exact(&deal), 0.3);
    }
}

#[test]
fn a_card_that_a_range_must_hold_cannot_come() {
    let next = study(&deal(&["KsKd", "AsAh,AsAd"], "Qh7h2c3s"))
        .next_cards()
        .unwrap()
        .unwrap();
    assert_eq!(next.cards.len(), 45);
}

#[test]
fn the_combos_equities_add_up_to_the_ranges() {
    for (players, board, within) in [
        (&["TT+,AK:0.5,T9s", "77+,AQ"][..], "Qh7h2c", 1e-3),
        (&["JJ+,AKs", "AsKs,QQ:0.3"], "", 0.7),
        (&["QQ+,AK", "AA,KK:0.2,AKs", "AQs,KK+,77"], "Qh7h2c5s", 0.7),
    ] {
        let deal = deal(players, board);
        let strengths = study(&deal).strengths().unwrap();
        let distribution = strengths.distribution(&deal.ranges[0]);
        let mean = distribution
            .combos
            .iter()
            .map(|c| c.equity * c.percent / 100.)
            .sum();
        assert_near(mean, exact(&deal), within);
        assert_near(distribution.quarters().iter().sum(), 100., 1e-9);
        assert!(distribution.at(0.) > distribution.at(100.));
    }
}

#[test]
fn the_heat_map_covers_hands_outside_the_range() {
    let asked = deal(&["AhKh", "QQ+,AK", "7s7d"], "Qh7h2c5s");
    let strengths = study(&asked).strengths().unwrap();
    let other = deal(&["9h8h", "QQ+,AK", "7s7d"], "Qh7h2c5s");
    assert_near(
        strengths.combo(other.hand(0).unwrap()).unwrap(),
        exact(&other),
        1.5,
    );
    let sevens = HandClass::all()
        .find(|class| class.to_string() == "77")
        .unwrap();
    assert_eq!(strengths.class(sevens), None);
}

fn stakes(pot: &str, to_call: &str, stack: &str) -> Turn {
    let stakes = Stakes::new(pot.parse().ok(), to_call.parse().ok(), stack.parse().ok());
    Turn::Stakes(stakes.unwrap().unwrap())
}

#[test]
fn a_call_is_priced_by_the_pot_and_the_nuts_never_fold() {
    // Seven of the 44 rivers win.
    let deal = deal(&["AhKh", "QsQd"], "Qh7h2c3s");
    let odds = study(&deal).odds(&stakes("120", "40", "150")).unwrap();
    let (price, options) = (odds.stakes, &odds.advice.options);
    assert_eq!((price.pot_odds(), price.required_equity()), (Some(3.), 25.));
    let actions: Vec<_> = options.iter().map(|it| (it.action, it.added.0)).collect();
    assert_eq!(
        actions,
        [(Action::Fold, 0), (Action::Call, 40), (Action::AllIn, 150)]
    );
    assert_near(options[2].value, 7. / 44. * 380. - 150., 0.5);
    assert_eq!(odds.advice.action, Action::Fold);
}

#[test]
fn dead_cards_cannot_come() {
    // Every heart is gone, so the flush draw wins only by a straight.
    let mut deal = deal(&["AhKh", "QsQd"], "Qh7h2c");
    let dead = ["3h", "4h", "5h", "6h", "8h", "9h", "Th", "Jh", "2h"];
    deal.dead = dead.map(|card| card.parse().unwrap()).into();
    let odds = study(&deal).odds(&stakes("100", "30", "30")).unwrap();
    assert_eq!(odds.advice.action, Action::Fold);
    assert_near(odds.advice.options[1].value, exact(&deal) * 1.3 - 30., 0.5);
}

#[test]
fn a_polarised_range_bets_its_bluffs_in_proportion() {
    // Three sets and four missed draws, against a pair. A bet of the pot has one bluff for two sets.
    let deal = deal(&["KK,32s", "QQ"], "Kh9d7cJs5d");
    let odds = study(&deal).odds(&stakes("100", "", "100")).unwrap();
    let shove = odds.advice.options.last().unwrap();
    assert_near(shove.frequency, 100. * 4.5 / 7., 5.);
    assert_near(shove.folds, 50., 3.);
}

#[test]
fn a_random_street_leaves_every_player_a_hand() {
    let mut deal = deal(&["AA", "AA", "KsKd"], "");
    let mut random = fastrand::Rng::with_seed(1);
    for cards in [3, 4, 5].repeat(40) {
        deal.board = deal.next_board(&mut random).unwrap();
        assert_eq!(deal.board_set().len(), cards);
        deal.check().unwrap();
    }
}

#[test]
fn a_range_survives_a_change_of_notation() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..20 {
        let range = Range::from_fn(|_: Combo| [0., 0., 0.25, 1.][random.usize(..4)]);
        let mut spot = TypedSpot::default();
        spot.set_range(0, &range);
        spot.set_text(Field::Board, "2c3cTc".to_owned());
        let english = spot.check();
        spot.switch_notation();
        assert_eq!(spot.board, "2T,3T,10T");
        assert_eq!(spot.check().deal, english.deal);
        assert!(english.deal.is_some());
    }
}

#[test]
fn unclear_amounts_and_budgets_are_refused() {
    for (field, text) in [
        (Field::Pot, "1,420"),
        (Field::Pot, "-5"),
        (Field::Pot, "inf"),
        (Field::Pot, "0"),
        (Field::Budget, "1m"),
        (Field::Budget, "0.5"),
        (Field::Budget, "0s"),
        (Field::Budget, "%"),
    ] {
        let mut spot = TypedSpot::default();
        spot.set_text(field, text.to_owned());
        let fields: Vec<_> = spot
            .check()
            .mistakes
            .iter()
            .map(|mistake| mistake.field)
            .collect();
        assert_eq!(fields, [field], "{text}");
    }
}

#[test]
fn several_opponents_are_solved_and_a_set_does_not_fold() {
    let deal = deal(&["AhKh", "QsQd", "JsJd"], "Qh7h2c");
    let odds = study(&deal).odds(&stakes("120", "40", "")).unwrap();
    let Advice { basis, options, .. } = &odds.advice;
    assert!(basis.is_solved() && options[2].folds < 3., "{options:?}");
    assert_near(odds.equity, exact(&deal), 1e-9);
}

#[test]
fn money_is_given_in_cents() {
    let deal = deal(&["AhKh", "QsQd"], "Qh7h2c3s");
    let odds = study(&deal).odds(&stakes("$1.4", "0.42", "0.42")).unwrap();
    let json = odds_json(&odds);
    assert_eq!(
        [
            &json["decimals"],
            &json["pot"],
            &json["actions"][1]["amount"]
        ],
        [2, 140, 42]
    );
    assert_near(
        json["actions"][1]["ev"].as_f64().unwrap(),
        7. / 44. * 182. - 42.,
        0.1,
    );
}
