//! The `threshold` strategy and the push-or-fold solver.

use railbird::cards::Range;
use railbird::unstable::game::infer::BareSpot;
use railbird::unstable::game::{ActionKind, Spot};
use railbird::unstable::strategy::StrategySpec;
use railbird::unstable::strategy::grade;

use crate::{LIVE, chips, facing, holding, spec};

fn action(spec: &StrategySpec, spot: &Spot) -> ActionKind {
    spec.build().unwrap().decide(spot, &LIVE).action.kind()
}

#[test]
fn threshold_needs_its_gap_over_a_fair_share() {
    // King-ten offsuit has 59.7% against one random hand.
    let (threshold, raised) = (spec("threshold"), holding("KhTc", facing("", 80, 50)));
    assert_eq!(action(&threshold, &raised), ActionKind::Call);
    assert_eq!(
        action(
            &threshold.clone().with_parameter("gap", 11.0).unwrap(),
            &raised
        ),
        ActionKind::Fold
    );
    let crowd = BareSpot {
        opponents: Some(6),
        seats: None,
        pot: None,
        ..facing("", 80, 50)
    };
    let crowd = holding("KhTc", crowd);
    assert_eq!(
        action(&threshold.with_parameter("gap", 11.0).unwrap(), &crowd),
        ActionKind::Fold
    );
    assert_eq!(
        action(&spec("threshold"), &holding("AhAc", facing("", 80, 50))),
        ActionKind::Raise
    );
}

#[test]
fn threshold_needs_the_larger_gap_for_its_stack() {
    let all_in = holding(
        "KhTc",
        BareSpot {
            stack: chips(50),
            ..facing("", 80, 50)
        },
    );
    assert_eq!(action(&spec("threshold"), &all_in), ActionKind::Fold);
    assert_eq!(
        action(
            &spec("threshold").with_parameter("all_in_gap", 8.0).unwrap(),
            &all_in
        ),
        ActionKind::Call
    );
}

#[test]
fn threshold_never_folds_for_free() {
    assert_eq!(
        action(
            &spec("threshold"),
            &holding("3h2c", facing("AsKd9s8dJc", 100, 0))
        ),
        ActionKind::Check
    );
}

#[test]
fn grades_follow_the_documented_scale() {
    for (hole, board, expected) in [
        ("7c7d", "7hKsKd", 100),
        ("Ac2d", "3h4s5c", 90),
        ("7c7d", "7hKs2d", 85),
        ("Kc7d", "7hKs2d", 80),
        ("AcAd", "7hKs2d", 75),
        ("AcKd", "7hKs2d", 72),
        ("Ac7d", "7hKs2d", 50),
        ("AcQd", "7h7s7d", 12),
    ] {
        let hole: Range = hole.parse().unwrap();
        let (combo, _) = hole.iter().next().unwrap();
        assert_eq!(
            grade(combo, board.parse().unwrap()),
            expected,
            "{combo:?} on {board}"
        );
    }
}
