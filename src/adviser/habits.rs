//! How far each player of a solve is taken to follow a model, in place of the equilibrium.
//!
//! Without this a solution has no range for an action that it never takes, and its answer to that
//! action is arbitrary.

use super::advice::ActionValue;
use crate::cards::Combo;
use crate::game::{Action, Betting, BettingRound, Chips, Seat, Street};
use crate::opponent::tiers::Weights;
use crate::opponent::{ActionHistory, Facing, Opponents};

/// The share of the time that a stranger plays as an ordinary player would. The hero is a stranger to the
/// others, so one solution serves every seat.
const STRAYING: f32 = 0.02;
/// The least part of a range on the flop that is an ordinary player's.
const WIDENING: f32 = 0.1;
/// Habits hold as long as the players and the raises come to no more than this. A tree has too many
/// nodes beyond that.
const MOST_BOUND: usize = 5;

/// With this, an action that loses half a percent of the pot against a well-known opponent is played half as often.
const SHARPNESS: f64 = 240.0;
/// The value of an action that is played less often than this, in percent, is too little tried to go by.
const RARE: f64 = 4.5;

/// What the adviser takes the opponents for.
#[derive(Clone, Copy)]
pub struct Reads<'a> {
    /// It has seen the hand, and holds a model of each seat.
    pub models: &'a Opponents,
    /// The share of the time that an opponent whom it knows well follows the model.
    pub reliance: f32,
}

impl Reads<'_> {
    pub(super) fn of_strangers(models: &Opponents) -> Reads<'_> {
        Reads {
            models,
            reliance: STRAYING,
        }
    }

    /// The share of the time that `seat` follows its model.
    pub(super) fn share(&self, seat: Seat) -> f32 {
        let familiarity = (1.0 - self.models.model(seat).unfamiliarity()).powi(3);
        STRAYING + (self.reliance - STRAYING).max(0.0) * familiarity
    }

    /// Shifts the frequencies of `options` toward those that are worth most against `seat`, as far as it is
    /// known. A short solve leaves a share to actions that lose a little, and a true mix has equal values.
    pub(super) fn lean(&self, seat: Seat, options: &mut [ActionValue], pot: f64) {
        let sharpness = SHARPNESS * f64::from(self.share(seat) - STRAYING) / pot;
        let played = options.iter().filter(|it| it.frequency >= RARE);
        let best = played.map(|it| it.value).fold(f64::MIN, f64::max);
        for option in options.iter_mut() {
            option.frequency *= (sharpness * (option.value - best).min(0.0)).exp();
        }
        let total: f64 = options.iter().map(|it| it.frequency).sum();
        (options.iter_mut()).for_each(|it| it.frequency *= 100.0 / total);
    }

    /// Whether it takes anyone for more than a stranger.
    pub(super) fn adapts(&self) -> bool {
        self.reliance > STRAYING
    }

    /// Mixes into `range`, the equilibrium's for `seat` on the flop, the one that its model gives.
    pub(super) fn widen(&self, seat: Seat, range: &mut Weights) {
        let habitual = (self.models).narrowed(seat, ..=Street::Preflop, [1.0; Combo::COUNT]);
        let share = self.share(seat).max(WIDENING);
        let scale = share * range.iter().sum::<f32>() / habitual.iter().sum::<f32>().max(1e-30);
        for (weight, habit) in range.iter_mut().zip(habitual) {
            *weight = (1.0 - share) * *weight + scale * habit;
        }
    }
}

/// The habits of the players on one street.
#[derive(Clone, Copy)]
pub struct Habits<'a> {
    pub reads: Reads<'a>,
    /// The streets after the flop, up to this one.
    pub streets: &'a [BettingRound],
    /// In the order of play.
    pub seats: &'a [Seat],
}

impl Habits<'_> {
    /// For each of the `actions` of a solver's decision, how often each combo takes it out of habit.
    /// `line` leads to that decision, and `played` is the way that the real hand went.
    pub fn at(
        &self,
        betting: &Betting,
        line: &[Action],
        actions: &[Action],
        played: &[Action],
    ) -> Vec<Weights> {
        let actor = betting.turn().unwrap_or_default();
        let (seat, bet, to_call) = (
            self.seats[actor.index()],
            betting.bet(actor),
            betting.to_call(actor),
        );
        if betting.raises() > MOST_BOUND.saturating_sub(self.seats.len())
            && !played.starts_with(line)
        {
            return Vec::new();
        }
        let Some((now, before)) = self.streets.split_last() else {
            return Vec::new();
        };
        let in_blinds = |chips: Chips| betting.in_blinds(chips) as f32;
        let mut earlier = before.iter().flat_map(|round| &round.moves);
        let facing = Facing {
            street: now.start.street(),
            to_call: in_blinds(to_call),
            pot: in_blinds(betting.pot()),
            stack: in_blinds(betting.stack(actor)),
            bet: in_blinds(bet),
            raises: betting.raises() as u8,
            opponents: betting.live().len() as f32 - 1.0,
            dealt: self.seats.len() as f32,
            history: ActionHistory {
                aggressor: bet > Chips::ZERO
                    || !betting.acted().contains(actor) && now.last_aggressor == Some(seat),
                invested: bet > Chips::ZERO
                    || earlier.any(|it| it.seat == seat && it.added > Chips::ZERO),
            },
            acts_last: betting.acts_last(actor),
        };
        let pot = (betting.pot() + to_call).0 as f32;
        let in_pots = |&raise: &Action| (betting.added(actor, raise) - to_call).0 as f32 / pot;
        let raises: Vec<f32> = actions
            .iter()
            .filter(|it| it.is_aggressive())
            .map(in_pots)
            .collect();
        self.reads
            .models
            .frequencies(seat, &facing, &raises, self.reads.share(seat))
    }
}
