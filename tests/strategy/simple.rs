//! The `threshold` strategy and the push-or-fold solver.

use railbird::unstable::game::{ActionKind, Chips};
use railbird::unstable::strategy::{Scenario, StrategySpec};

use crate::{LIVE, scenario, spec};

fn action(spec: &StrategySpec, scenario: &Scenario) -> ActionKind {
    spec.build()
        .unwrap()
        .decide(&scenario.situation().unwrap(), &LIVE)
        .action
        .kind()
}

#[test]
fn threshold_needs_its_gap_over_a_fair_share() {
    // King-ten offsuit has 59.7% against one random hand.
    let (threshold, raised) = (spec("threshold"), scenario("KhTc", "", 80, 50));
    assert_eq!(action(&threshold, &raised), ActionKind::Call);
    assert_eq!(
        action(
            &threshold.clone().with_parameter("gap", 11.0).unwrap(),
            &raised
        ),
        ActionKind::Fold
    );
    let crowd = Scenario {
        opponents: 6,
        pot: None,
        ..raised
    };
    assert_eq!(
        action(&threshold.with_parameter("gap", 11.0).unwrap(), &crowd),
        ActionKind::Fold
    );
    assert_eq!(
        action(&spec("threshold"), &scenario("AhAc", "", 80, 50)),
        ActionKind::Raise
    );
}

#[test]
fn threshold_needs_the_larger_gap_for_its_stack() {
    let all_in = Scenario {
        stack: Some(Chips(50)),
        ..scenario("KhTc", "", 80, 50)
    };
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
        action(&spec("threshold"), &scenario("3h2c", "AsKd9s8dJc", 100, 0)),
        ActionKind::Check
    );
}
