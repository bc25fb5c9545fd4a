//! How far each player of a solve is taken to follow a model, in place of the equilibrium.
//!
//! Without this a solution has no range for an action that it never takes, and its answer to that
//! action is arbitrary.

use super::advice::ActionValue;
use crate::cards::Combo;
use crate::game::{Action, Betting, BettingRound, Chips, Seat, Street};
use crate::opponent::tiers::Weights;
use crate::opponent::{ActionHistory, Facing, Opponents};

/// The share of the time that a stranger plays as an ordinary player would.
const STRAYING: f32 = 0.1;
/// The same for the hero, in the actions that are past.
const OWN_STRAYING: f32 = 0.02;

/// With this, an action that loses half a percent of the pot against a well-known opponent is played half as often.
const SHARPNESS: f64 = 240.0;
/// The value of an action that is played less often than this is too little tried to go by.
const RARE: f64 = 0.045;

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
    pub(super) fn lean(&self, seat: Seat, options: &mut [ActionValue], pot: Chips) {
        let sharpness = SHARPNESS * f64::from(self.share(seat) - STRAYING) / pot.as_f64().max(1.0);
        let played = options.iter().filter(|it| it.frequency >= RARE);
        let best = played.map(|it| it.value).fold(f64::MIN, f64::max);
        for option in options {
            option.frequency *= (sharpness * (option.value - best).min(0.0)).exp();
        }
    }

    /// Whether it takes anyone for more than a stranger.
    pub(super) fn adapts(&self) -> bool {
        self.reliance > STRAYING
    }

    /// Mixes into `range`, the equilibrium's for `seat` on the flop, the one that its model gives.
    pub(super) fn widen(&self, seat: Seat, range: &mut Weights) {
        let habitual = (self.models).narrowed(seat, ..=Street::Preflop, [1.0; Combo::COUNT]);
        let share = self.share(seat);
        let scale = share * range.iter().sum::<f32>() / habitual.iter().sum::<f32>().max(1e-30);
        for (weight, habit) in range.iter_mut().zip(habitual) {
            *weight = (1.0 - share) * *weight + scale * habit;
        }
    }
}

/// The habits of two players on one street.
#[derive(Clone, Copy)]
pub struct Habits<'a> {
    pub reads: Reads<'a>,
    /// The streets after the flop, up to this one.
    pub streets: &'a [BettingRound],
    /// Out of position first.
    pub seats: [Seat; 2],
    pub hero: Seat,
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
        let share = match seat == self.hero {
            true if played.starts_with(line) && played != line => OWN_STRAYING,
            true => return Vec::new(),
            false => self.reads.share(seat),
        };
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
            opponents: 1.0,
            dealt: 2.0,
            history: ActionHistory {
                aggressor: bet > Chips::ZERO || line.len() < 2 && now.last_aggressor == Some(seat),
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
        self.reads.models.frequencies(seat, &facing, &raises, share)
    }
}
