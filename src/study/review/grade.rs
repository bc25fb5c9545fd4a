//! Holds one action against the adviser's answer.

use serde::Serialize;

use crate::adviser::{ActionValue, Advice};
use crate::game::{Action, ActionKind, Move, Spot, Street};
use crate::text::blinds;

/// Two sizes within this factor are one way to play: half the pot is like a third and like three quarters.
const ALIKE: f64 = 1.55;
// The costs in big blinds from which an action is judged so.
const INACCURACY: f64 = 0.05;
const MISTAKE: f64 = 0.5;
const BLUNDER: f64 = 5.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// The equilibrium takes it with this hand, at least at times.
    Good,
    /// It does not, but the action costs next to nothing beyond the adviser's error.
    Close,
    /// It is wrong for chips or on a bubble but not both, and the prizes are unknown.
    #[serde(rename = "depends on prizes")]
    #[strum(to_string = "depends on prizes")]
    DependsOnPrizes,
    /// It costs less than half a big blind.
    Inaccuracy,
    /// It costs less than five.
    Mistake,
    /// It costs more.
    Blunder,
}

#[derive(Debug, Clone)]
pub struct Grade {
    /// Which of the hero's turns in the hand it was, from 0.
    pub turn: usize,
    /// What the hero did.
    pub taken: Move,
    /// The adviser's answer, without its ranges, which would take much memory.
    pub advice: Advice,
    /// The one of its options that the action counts as, unless it is a fold where a check was free.
    pub matched: Option<usize>,
    /// What a big blind is worth in the unit of the advice.
    pub big_blind: f64,
    /// How much less it is worth than the equilibrium's play, beyond the advice's error, in big blinds.
    pub cost: f64,
    pub judgement: Judgement,
}

impl Grade {
    pub(in crate::study) fn new(spot: &Spot, advice: &Advice, taken: Move) -> Grade {
        let (options, Move { before, seat, .. }) = (&advice.options, taken);
        let option = |at: usize| Move::new(before, seat, options[at].action);
        let alike = || (0..options.len()).filter(|&at| option(at).kind == taken.kind);
        // Chips that nobody can call are no part of a size.
        let most = before.effective_stack(seat);
        let size = |it: Move| it.total().min(most).as_f64().max(1.0);
        let apart = |at: &usize| (size(option(*at)) / size(taken)).ln().abs();
        let mut grade = Grade {
            turn: spot.hand().actions().filter(|it| it.seat == seat).count(),
            advice: advice.brief(),
            matched: alike().min_by(|a, b| apart(a).total_cmp(&apart(b))),
            big_blind: spot.payoff.pot_value(&before) / before.in_blinds(before.pot()),
            cost: 0.0,
            judgement: Judgement::Close,
            taken,
        };
        grade.cost = grade.loss_beyond(1.0);
        let is_played = |at: usize| options[at].frequency > 0.0 && apart(&at) < ALIKE.ln();
        grade.judgement = match grade.cost {
            BLUNDER.. => Judgement::Blunder,
            MISTAKE.. => Judgement::Mistake,
            INACCURACY.. => Judgement::Inaccuracy,
            _ if alike().any(is_played) => Judgement::Good,
            _ => Judgement::Close,
        };
        grade
    }

    /// The value of `option`, in big blinds.
    pub fn value(&self, option: &ActionValue) -> f64 {
        option.value / self.big_blind
    }

    /// How far the values may be off, in big blinds.
    pub fn error(&self) -> f64 {
        self.advice.error.unwrap_or_default() / self.big_blind
    }

    /// What the action loses against the mix, beyond so many `errors`, in big blinds.
    fn loss_beyond(&self, errors: f64) -> f64 {
        let options = &self.advice.options;
        let share = |it: &ActionValue| it.frequency * self.value(it) / 100.0;
        let mixed: f64 = options.iter().map(share).sum();
        let own = self.matched.map_or(0.0, |at| self.value(&options[at]));
        (mixed - own - errors * self.error()).max(0.0)
    }

    /// Whether a closer look might find that the action is wrong.
    pub(super) fn is_suspect(&self) -> bool {
        self.loss_beyond(0.5) >= INACCURACY
    }

    /// Whether a closer look should find no more than an inaccuracy.
    pub(super) fn is_slight(&self) -> bool {
        self.loss_beyond(0.5) < MISTAKE
    }

    /// Whether it comes from an equilibrium of the game that was played.
    pub fn is_solved(&self) -> bool {
        self.advice.basis.is_solved()
    }

    /// What `action` would have amounted to at this turn.
    pub fn instead(&self, action: Action) -> Move {
        Move::new(self.taken.before, self.taken.seat, action)
    }

    /// Whether the action costs enough to count against the player.
    pub fn is_mistake(&self) -> bool {
        self.judgement >= Judgement::Inaccuracy
    }

    /// `river: call 12, not fold`.
    pub fn brief(&self) -> String {
        let (taken, advised) = (self.taken, self.instead(self.advice.action));
        let instead = match taken.is_aggressive() && advised.is_aggressive() {
            true => blinds(taken.before.in_blinds(advised.total())),
            false => advised.action().kind().to_string(),
        };
        format!("{}: {taken}, not {instead}", taken.before.street())
    }

    /// The kind of mistake that it would be: `river, facing a bet: call instead of fold`.
    pub fn kind(&self) -> String {
        let (taken, advised) = (self.taken, self.instead(self.advice.action));
        let (street, raises) = (taken.before.street(), taken.before.raises());
        let faced = match (street, raises) {
            (Street::Preflop, 0) if taken.before.entered().is_empty() => "first in",
            (Street::Preflop, 0) => "after a limp",
            (Street::Preflop, 1) => "facing a raise",
            (Street::Preflop, _) => "facing a re-raise",
            (_, 0) => "with no bet",
            (_, 1) => "facing a bet",
            _ => "facing a raise",
        };
        let [did, should] = [taken.kind, advised.kind].map(|kind| match (kind, raises) {
            (ActionKind::Call, 0) => "limp".to_owned(),
            _ => kind.to_string(),
        });
        match taken.added > advised.added {
            _ if did != should => format!("{street}, {faced}: {did} instead of {should}"),
            true => format!("{street}, {faced}: {did} too large"),
            false => format!("{street}, {faced}: {did} too small"),
        }
    }
}
