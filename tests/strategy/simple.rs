//! The `threshold` strategy and the push-or-fold solver.

use railbird::cards::{Combo, Range};
use railbird::unstable::game::{ActionKind, Chips};
use railbird::unstable::strategy::{PushFold, Question, StrategySpec};

use crate::{LIVE, question, spec};

fn action(spec: &StrategySpec, question: &Question) -> ActionKind {
    spec.build()
        .unwrap()
        .decide(&question.situation().unwrap(), &LIVE)
        .action
        .kind()
}

#[test]
fn threshold_needs_its_gap_over_a_fair_share() {
    // King-ten offsuit has 59.7% against one random hand.
    let (threshold, raised) = (spec("threshold"), question("KhTc", "", 80, 50));
    assert_eq!(action(&threshold, &raised), ActionKind::Call);
    assert_eq!(
        action(
            &threshold.clone().with_parameter("gap", 11.0).unwrap(),
            &raised
        ),
        ActionKind::Fold
    );
    let crowd = Question {
        opponents: 6,
        pot: None,
        ..raised
    };
    assert_eq!(
        action(&threshold.with_parameter("gap", 11.0).unwrap(), &crowd),
        ActionKind::Fold
    );
    assert_eq!(
        action(&spec("threshold"), &question("AhAc", "", 80, 50)),
        ActionKind::Raise
    );
}

#[test]
fn threshold_needs_the_larger_gap_for_its_stack() {
    let all_in = Question {
        stack: Some(Chips(50)),
        ..question("KhTc", "", 80, 50)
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
        action(&spec("threshold"), &question("3h2c", "AsKd9s8dJc", 100, 0)),
        ActionKind::Check
    );
}

#[test]
fn push_or_fold_matches_the_published_equilibrium() {
    let percent = |range: Range| 100.0 * range.combos() / Combo::COUNT as f64;
    let solution = PushFold::solve(10.0);
    let (push, call) = (
        percent(solution.push_range()),
        percent(solution.call_range()),
    );
    assert!(
        (push - 58.3).abs() < 1.0 && (call - 37.4).abs() < 1.0,
        "{push} {call}"
    );
    assert_eq!(percent(PushFold::solve(1.5).call_range()), 100.0);
    assert!(percent(PushFold::solve(20.0).push_range()) < 43.0);
}
