//! The `threshold` strategy: equity against random hands, compared with a fair share of the pot.

use std::sync::OnceLock;

use super::parameters::parameters;
use super::{Decision, Effort, Strategy, Thinking, table};
use crate::cards::{CardSet, Combo, HandClass, Range};
use crate::equity::{Budget, Query};
use crate::game::{Action, Chips, MAX_SEATS, Situation};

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
fn sample(hole: Combo, board: CardSet, opponents: usize, budget: Budget) -> Option<f64> {
    let mut players = vec![Range::from(hole)];
    players.resize(1 + opponents, Range::random());
    let report = Query::new(players).board(board).run(&budget.threads(1));
    Some(report.ok()?.players[0].equity)
}

fn equity(situation: &Situation, thinking: &Thinking) -> Option<f64> {
    // Most decisions come before the flop, where only the class and the crowd matter.
    static PREFLOP: [[OnceLock<Option<f64>>; MAX_SEATS]; HandClass::COUNT] =
        [const { [const { OnceLock::new() }; MAX_SEATS] }; HandClass::COUNT];

    let opponents = usize::from(situation.opponents).clamp(1, MAX_SEATS - 1);
    if situation.board.is_empty() && thinking.effort == Effort::Quick {
        let class = situation.hole.class();
        return *PREFLOP[class.index()][opponents].get_or_init(|| {
            let budget = Budget::auto().trials(20 * ARENA_TRIALS).seed(0);
            sample(class.combos().next()?, CardSet::EMPTY, opponents, budget)
        });
    }
    let mut budget = Budget::auto()
        .seed(thinking.seed)
        .trials(match thinking.effort {
            Effort::Quick => ARENA_TRIALS,
            _ => LIVE_TRIALS,
        });
    if let Some(limit) = thinking.time_limit {
        budget = budget.time_limit(limit);
    }
    sample(situation.hole, table::board(situation), opponents, budget)
}

impl Strategy for Threshold {
    fn decide(&mut self, situation: &Situation, thinking: &Thinking) -> Decision {
        let Some(equity) = equity(situation, thinking) else {
            return Decision::stand_in(situation, "the cards shown are no possible deal".into());
        };
        let fair_share = 100.0 / (f64::from(situation.opponents.max(1)) + 1.0);
        let needed = |action: Action, gap: f64| {
            let at_risk = situation.added(action).as_f64() / situation.stack.as_f64();
            let all_in = at_risk >= self.whole_stack;
            fair_share
                + if all_in {
                    gap.max(self.all_in_gap)
                } else {
                    gap
                }
        };
        let (raise, call) = (
            table::raise_pot(situation, self.bet_size),
            situation.check_or_call(),
        );
        let to_raise = needed(raise, self.raise_gap.max(self.gap));
        let to_call = needed(call, self.gap);

        let (action, verdict, bar, purpose) = if raise != call && equity > to_raise {
            (raise, "above", to_raise, "to bet or raise")
        } else if situation.to_call == Chips::ZERO {
            (call, "short of", to_raise, "to bet, and checking is free")
        } else if equity > to_call {
            (call, "above", to_call, "to play on")
        } else {
            (situation.check_or_fold(), "short of", to_call, "to play on")
        };
        let reason = match thinking.effort {
            Effort::Quick => String::new(),
            _ => format!(
                "{equity:.1}% against random hands is {verdict} the {bar:.1}% needed {purpose}."
            ),
        };
        Decision {
            equity: Some(equity),
            ..Decision::new(action, reason)
        }
    }
}
