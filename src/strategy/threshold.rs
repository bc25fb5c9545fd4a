//! The `threshold` strategy: equity against random hands, compared with a fair share of the pot.

use std::sync::OnceLock;

use super::parameters::parameters;
use super::{Decision, Strategy};
use crate::adviser::{Budget, Effort};
use crate::cards::{CardSet, Combo, HandClass, Range};
use crate::equity::{self, Query};
use crate::game::{Action, Chips, MAX_SEATS, Spot};

parameters! {
    /// Plays on when its equity exceeds 100/players by a gap.
    Threshold: f64 {
        gap: -50.0..=50.0,
        all_in_gap: -50.0..=90.0,
        raise_gap: -50.0..=90.0,
        whole_stack: 0.05..=1.0,
        bet_size: 0.1..=3.0,
    }
}

const ARENA_TRIALS: u64 = 1_000;
const LIVE_TRIALS: u64 = 100_000;

/// The equity of `hole` against `opponents` random hands, in percent; none if the cards clash.
fn sample(hole: Combo, board: CardSet, opponents: usize, limits: equity::Budget) -> Option<f64> {
    let mut players = vec![Range::from(hole)];
    players.resize(1 + opponents, Range::random());
    let report = Query::new(players).board(board).run(&limits.threads(1));
    Some(report.ok()?.players[0].equity)
}

fn equity(spot: &Spot, budget: &Budget) -> Option<f64> {
    // Most decisions come before the flop, where only the class and the number of opponents matter.
    static PREFLOP: [[OnceLock<Option<f64>>; MAX_SEATS]; HandClass::COUNT] =
        [const { [const { OnceLock::new() }; MAX_SEATS] }; HandClass::COUNT];

    let opponents = usize::from(spot.opponents).clamp(1, MAX_SEATS - 1);
    if spot.board().is_empty() && budget.effort == Effort::Quick {
        let class = spot.hole.class();
        return *PREFLOP[class.index()][opponents].get_or_init(|| {
            let limits = equity::Budget::auto().trials(20 * ARENA_TRIALS).seed(0);
            sample(class.combos().next()?, CardSet::EMPTY, opponents, limits)
        });
    }
    let trials = match budget.effort {
        Effort::Quick => ARENA_TRIALS,
        _ => LIVE_TRIALS,
    };
    let mut limits = equity::Budget::auto().seed(budget.seed).trials(trials);
    if let Some(limit) = budget.time_limit {
        limits = limits.time_limit(limit);
    }
    sample(spot.hole, spot.board().iter().collect(), opponents, limits)
}

impl Strategy for Threshold {
    fn decide(&mut self, spot: &Spot, budget: &Budget) -> Decision {
        let Some(equity) = equity(spot, budget) else {
            return Decision::stand_in(spot, "the cards shown are no possible deal".into());
        };
        let fair_share = 100.0 / (f64::from(spot.opponents.max(1)) + 1.0);
        let needed = |action: Action, gap: f64| {
            let at_risk = spot.added(action).as_f64() / spot.stack.as_f64();
            match at_risk >= self.whole_stack {
                true => fair_share + gap.max(self.all_in_gap),
                false => fair_share + gap,
            }
        };
        let (raise, call) = (spot.raise_pot(self.bet_size), spot.check_or_call());
        let to_raise = needed(raise, self.raise_gap.max(self.gap));
        let to_call = needed(call, self.gap);

        let (action, verdict, bar, purpose) = if raise != call && equity > to_raise {
            (raise, "above", to_raise, "to bet or raise")
        } else if spot.to_call == Chips::ZERO {
            (call, "short of", to_raise, "to bet, and checking is free")
        } else if equity > to_call {
            (call, "above", to_call, "to play on")
        } else {
            (spot.check_or_fold(), "short of", to_call, "to play on")
        };
        let reason = match budget.with_reason {
            false => String::new(),
            true => format!(
                "{equity:.1}% against random hands is {verdict} the {bar:.1}% needed {purpose}."
            ),
        };
        Decision {
            equity: Some(equity),
            ..Decision::new(action, reason)
        }
    }
}
