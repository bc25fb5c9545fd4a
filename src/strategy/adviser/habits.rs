//! How far each player of a solve is taken to follow a model, in place of the equilibrium.
//!
//! Without this a solution has no range for an action that it never takes, and its answer to that
//! action is arbitrary.

use super::story::Later;
use crate::cards::Combo;
use crate::game::{Chips, Seat, Street};
use crate::solver::{Prompt, Side};
use crate::strategy::ActionValue;
use crate::strategy::exploit::{Conduct, Exploiter, Facing, Weights};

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
    pub models: &'a Exploiter,
    /// The share of the time that an opponent whom it knows well follows the model.
    pub reliance: f32,
}

impl Reads<'_> {
    pub fn of_strangers(models: &Exploiter) -> Reads<'_> {
        Reads {
            models,
            reliance: STRAYING,
        }
    }

    /// The share of the time that `seat` follows its model.
    pub fn share(&self, seat: Seat) -> f32 {
        STRAYING + (self.reliance - STRAYING).max(0.0) * self.models.familiarity(seat)
    }

    /// Shifts the frequencies of `options` toward those that are worth most against `seat`, as far as it is
    /// known. A short solve leaves a share to actions that lose a little, and a true mix has equal values.
    pub fn lean(&self, seat: Seat, options: &mut [ActionValue], pot: Chips) {
        let sharpness = SHARPNESS * f64::from(self.share(seat) - STRAYING) / pot.as_f64().max(1.0);
        let played = options.iter().filter(|it| it.frequency >= RARE);
        let best = played.map(|it| it.value).fold(f64::MIN, f64::max);
        for option in options {
            option.frequency *= (sharpness * (option.value - best).min(0.0)).exp();
        }
    }

    /// Whether it takes anyone for more than a stranger.
    pub fn adapts(&self) -> bool {
        self.reliance > STRAYING
    }

    /// Mixes into `range`, the equilibrium's for `seat` on the flop, the one that its model gives.
    pub fn widen(&self, seat: Seat, range: &mut Weights) {
        let mut habitual = [1.0; Combo::COUNT];
        self.models.narrow(seat, Street::Preflop, &mut habitual);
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
    pub streets: &'a [Later],
    /// Out of position first.
    pub seats: [Seat; 2],
    pub hero: Seat,
}

impl Habits<'_> {
    /// For each action of `prompt`, how often each combo takes it out of habit.
    pub fn at(&self, prompt: &Prompt) -> Vec<Weights> {
        let seat = self.seats[prompt.side.index()];
        let share = match seat == self.hero {
            true if prompt.is_past => OWN_STRAYING,
            true => return Vec::new(),
            false => self.reads.share(seat),
        };
        let Some((now, before)) = self.streets.split_last() else {
            return Vec::new();
        };
        let models = self.reads.models;
        let in_blinds = |chips: u64| models.in_blinds(Chips(chips));
        let mut earlier = before.iter().flat_map(|later| &later.actions);
        let facing = Facing {
            street: now.street,
            to_call: in_blinds(prompt.to_call),
            pot: in_blinds(prompt.pot),
            stack: in_blinds(prompt.stack),
            bet: in_blinds(prompt.bet),
            raises: prompt.wagers as u8,
            opponents: 1.0,
            dealt: 2.0,
            conduct: Conduct {
                aggressor: prompt.bet > 0 || prompt.actions < 2 && now.last_bettor == Some(seat),
                invested: prompt.bet > 0
                    || earlier.any(|&(it, total)| it == seat && total > Some(Chips::ZERO)),
            },
            acts_last: prompt.side == Side::InPosition,
        };
        let in_pots = |&raise: &u64| raise as f32 / (prompt.pot + prompt.to_call) as f32;
        let raises: Vec<f32> = prompt.raises.iter().map(in_pots).collect();
        models.habits(seat, &facing, &raises, share)
    }
}
