//! Puts a spot to the planner.

use std::array;

use fastrand::Rng;

use super::outlook::{Outlook, Sample};
use super::round::{EPSILON, Ev, Rival, Round};
use crate::adviser::advice::ActionValue;
use crate::adviser::budget::Budget;
use crate::cards::{CardSet, Combo};
use crate::eval::evaluate;
use crate::game::{Action, Chips, Seat, Spot, Street};
use crate::opponent::tiers::{self, Weights};
use crate::opponent::{Model, Opponents};

/// The planner's settings, which `strategies/exploit.toml` explains.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs)]
pub struct Planner<'a> {
    /// The bets to weigh beside all in, in pots.
    pub sizes: &'a [f32],
    /// Before the flop, on the flop and on the turn.
    pub foresight: [f32; 3],
    pub preflop_margin: f32,
    pub caution: f32,
    pub stranger_caution: f32,
    /// The share of a call that is spared the caution.
    pub call_trust: f32,
}

/// Every action weighed, and the ranges that it was weighed against.
pub struct Plan {
    /// The cheapest first, with no frequencies yet. The allowance for error may take a value below the chips added.
    pub options: Vec<ActionValue>,
    /// The opponents'.
    pub ranges: Vec<(Seat, Weights)>,
    /// The hero's equity by the planner's own sample, in percent.
    pub equity: f64,
}

/// Whether no hand does better than `hole` on a whole `board`.
fn is_unbeatable(hole: Combo, board: CardSet) -> bool {
    let seen = board | hole.set();
    let own = evaluate(seen);
    let mut others = Combo::all()
        .iter()
        .filter(|other| !other.set().intersects(seen));
    others.all(|other| evaluate(board | other.set()) <= own)
}

impl Planner<'_> {
    /// The actions worth weighing, the cheapest first.
    fn candidates(&self, spot: &Spot) -> Vec<Action> {
        let mut actions = vec![spot.check_or_fold(), spot.check_or_call()];
        let (shove, effective_stack) = (spot.raise_by(spot.stack), spot.effective_stack());
        for &share in self.sizes {
            let action = spot.raise_pot(share.into());
            // A bet of most of the stack commits the rest, and might as well be all of it.
            if spot.added(action).as_f64() < 0.7 * effective_stack.as_f64() || shove == actions[1] {
                actions.push(action);
            }
        }
        actions.extend((effective_stack > spot.to_call).then_some(shove));
        actions.dedup();
        actions
    }

    /// The value of each action against `opponents`, who have seen the hand. They hold the range that
    /// the spot gives them, or else the one in `ranges`, or else the one that their model implies.
    pub fn weigh(
        &self,
        spot: &Spot,
        opponents: &Opponents,
        ranges: &[(Seat, Weights)],
        budget: &Budget,
    ) -> Plan {
        let (betting, street) = (spot.hand().betting(), spot.street());
        let (board, tiers) = (spot.board().iter().collect(), opponents.tiers(street));
        let in_blinds = |chips| betting.in_blinds(chips) as f32;
        let possible = tiers::possible(board | spot.hole.set() | spot.dead);
        let range = |seat: Seat| {
            let implied = ranges.iter().find(|it| it.0 == seat).map(|it| it.1);
            match spot.range(seat).map(tiers::weights).or(implied) {
                // A trace of every hand keeps a range that the hero blocks from being empty.
                Some(range) => array::from_fn(|at| (range[at] + 1e-9) * possible[at]),
                None => opponents.narrowed(seat, .., possible),
            }
        };
        let ranges: Vec<(Seat, Weights)> = spot.others().map(|it| (it, range(it))).collect();
        let mut outlooks = Vec::new();
        if street != Street::Preflop {
            let (mut rng, cancel) = (Rng::with_seed(budget.seed), budget.cancel_after(0.5));
            let sample = Sample::postflop(spot, tiers, budget.effort, &cancel, &mut rng);
            outlooks.extend(ranges.iter().map(|it| Outlook::new(&sample, &it.1)));
        }

        let level = spot.bet() + spot.to_call;
        let rival = |(at, &(seat, ref range)): (usize, &(Seat, Weights))| Rival {
            model: opponents.model(seat),
            outlook: match street {
                Street::Preflop => Outlook::preflop(spot.hole.class()),
                _ => &outlooks[at],
            },
            presence: 1.0,
            range: tiers.shares(range),
            bet: in_blinds(betting.bet(seat).min(level)),
            stack: in_blinds(betting.stack(seat)),
            pending: betting.stack(seat) > Chips::ZERO
                && (betting.bet(seat) < level || !betting.acted().contains(seat)),
            acts_last: betting.acts_last(seat),
            history: opponents.history(seat),
        };
        let rivals = ranges.iter().enumerate().map(rival).collect();
        let mut round = Round {
            street,
            rivals,
            pot: in_blinds(spot.winnable().max(spot.to_call)).max(EPSILON),
            level: in_blinds(spot.bet()) + in_blinds(spot.to_call),
            hero_bet: in_blinds(spot.bet()),
            hero_stack: in_blinds(spot.stack),
            // A straddle counts as a raise.
            raises: (betting.raises() as u8).max(u8::from(level > spot.big_blind())),
            dealt: betting.dealt().len() as f32,
            foresight: self.foresight.get(street as usize).copied().unwrap_or(0.0),
            call_trust: self.call_trust,
            caution: self.caution,
        };
        // Those who have put most in are the likeliest to stay, and count the most.
        let weighted = |value: fn(&Model) -> f32| -> f32 {
            (round
                .rivals
                .iter()
                .map(|it| (it.bet + 0.1) * value(it.model)))
            .sum()
        };
        round.caution +=
            self.stranger_caution * (weighted(Model::unfamiliarity) / weighted(|_| 1.0));

        let weigh = |action: Action| {
            let added = spot.added(action);
            let mut ev = match action {
                Action::Fold => Ev::default(),
                _ => round.ev(in_blinds(added)),
            };
            if street == Street::Preflop {
                ev.value -= self.preflop_margin * in_blinds(added).min(3.0);
            }
            // The model takes rivals one at a time, which undervalues a pot that all of them share.
            if street == Street::River
                && action == Action::Call
                && ev.value <= 0.0
                && is_unbeatable(spot.hole, board)
            {
                ev.value = round.share_of_tie();
            }
            ActionValue {
                value: f64::from(ev.value) * spot.big_blind().as_f64(),
                folds: f64::from(ev.folds) * 100.0,
                equity_if_called: (added > spot.to_call).then_some(f64::from(ev.equity) * 100.0),
                ..ActionValue::new(spot, action)
            }
        };
        Plan {
            options: self.candidates(spot).into_iter().map(weigh).collect(),
            equity: 100.0 * f64::from(round.equity()),
            ranges,
        }
    }
}
