//! Holds one action against the adviser's answer.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;

use super::unweighed;
use crate::adviser::{ActionValue, Advice, Adviser, Budget, Effort};
use crate::cancel::Cancel;
use crate::game::{Action, ActionKind, Event, Hand, Move, Street};
use crate::strategy::adviser;
use crate::text::blinds;

/// Two sizes within this factor are one action: half the pot stands for a third and for three quarters.
const ALIKE: f64 = 1.55;
/// A size within this factor of one that was weighed is that one, whatever others are near.
const SAME: f64 = 1.05;
/// An estimate cannot tell apart two values within this share of each other, so that much is not charged.
const DOUBT: f64 = 0.15;
// The costs in big blinds from which an action outside the mix is judged so.
const INACCURACY: f64 = 0.05;
const MISTAKE: f64 = 0.5;
const BLUNDER: f64 = 5.0;

/// How good an action was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    /// The equilibrium takes it with this hand, at least at times.
    Good,
    /// It does not, but the action costs next to nothing.
    Close,
    /// It costs less than half a big blind.
    Inaccuracy,
    /// It costs less than five.
    Mistake,
    /// It costs more.
    Blunder,
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["good", "close", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// One decision, graded.
#[derive(Debug, Clone)]
pub struct Grade {
    /// Which of the hero's turns in the hand it was, from 0.
    pub turn: usize,
    /// What the hero did.
    pub taken: Move,
    /// The adviser's answer, without its ranges, which would take much memory.
    pub advice: Advice,
    /// The one of its options that the action counts as, if any is like it.
    pub matched: Option<usize>,
    /// How much less it is worth than the equilibrium's play, in big blinds.
    pub cost: f64,
    /// What that comes to.
    pub judgement: Judgement,
    /// Whether the cost comes from an equilibrium that has this action, and so is no estimate.
    pub is_solved: bool,
}

impl Grade {
    /// Grades what is `taken` at the turn at which `hand` stands, for which the adviser gave `advice`.
    pub fn new(hand: &Hand, advice: &Advice, taken: Move) -> Option<Grade> {
        let (options, Move { before, seat, .. }) = (&advice.options, taken);
        let big_blind = before.min_bet().as_f64();
        let value = |option: &ActionValue| option.value / big_blind;
        let shares = options.iter().map(|it| it.frequency * value(it) / 100.0);
        let mixed: f64 = shares.sum();
        let is_played = |at: usize| options[at].frequency > 0.0;
        let cost_of = |at: usize| match is_played(at) {
            true => 0.0,
            false => (mixed - value(&options[at])).max(0.0),
        };

        // 1. The option that the action counts as. Chips that nobody can call are no part of a size.
        let option = |at: usize| Move::new(before, seat, options[at].action);
        let size = |it: Move| it.total().min(before.effective_stack(seat)).as_f64();
        let gap = |at: usize| (size(option(at)) / size(taken)).ln();
        let alike = || (0..options.len()).filter(|&at| option(at).kind == taken.kind);
        let within = |factor: f64| {
            let near = alike().filter(|&at| !taken.is_aggressive() || gap(at).abs() <= factor.ln());
            let order = |at: usize| (cost_of(at), !is_played(at), gap(at).abs());
            near.min_by(|&a, &b| order(a).partial_cmp(&order(b)).unwrap_or(Ordering::Equal))
        };
        let matched = within(SAME).or_else(|| within(ALIKE));

        // 2. Its cost: that option's, or one between those of its neighbours, or an estimate.
        let below = alike().rfind(|&at| gap(at) < 0.0);
        let cost = match (matched, below.zip(alike().find(|&at| gap(at) > 0.0))) {
            (Some(at), _) => cost_of(at),
            (None, _) if taken.kind == ActionKind::Fold => mixed,
            (None, Some((below, above))) => {
                let [low, high] = [below, above].map(|at| size(option(at)));
                let share = (high - size(taken)) / (high - low);
                share * cost_of(below) + (1.0 - share) * cost_of(above)
            }
            (None, None) => {
                mixed - unweighed::value(&hand.spot()?, advice, taken.added)? / big_blind
            }
        };
        let is_solved = advice.basis.is_solved();
        let doubt = if is_solved { 0.0 } else { DOUBT * mixed.abs() };
        // At worst the player gives the hand up, with the chips just added.
        let cost = (cost - doubt).min(mixed + before.in_blinds(taken.added));

        let judgement = match cost {
            _ if matched.is_some_and(is_played) => Judgement::Good,
            BLUNDER.. => Judgement::Blunder,
            MISTAKE.. => Judgement::Mistake,
            INACCURACY.. => Judgement::Inaccuracy,
            _ => Judgement::Close,
        };
        let is_own =
            |event: &&Event| matches!(event, Event::Acted { seat: who, .. } if *who == seat);
        Some(Grade {
            turn: hand.events().iter().filter(is_own).count(),
            taken,
            advice: Advice {
                options: options.clone(),
                reason: advice.reason.clone(),
                ranges: Vec::new(),
                ..*advice
            },
            matched,
            cost: cost.max(0.0),
            judgement,
            is_solved: is_solved && (matched.is_some() || taken.kind == ActionKind::Fold),
        })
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

/// The adviser, and the budget of each question to it.
pub struct Grader {
    adviser: Adviser,
    budget: Budget,
}

impl Grader {
    /// A grader that makes so much `effort`, until it is told to `cancel`.
    pub fn new(effort: Effort, cancel: &Cancel) -> Grader {
        Grader {
            adviser: adviser(),
            budget: Budget::new(1, effort).until(cancel),
        }
    }

    /// The advice for the player to act, who sees only their own cards. `None` once cancelled.
    pub fn advise(&mut self, hand: &Hand) -> Option<Advice> {
        let advice = self.adviser.advise(&hand.spot()?, &self.budget);
        advice.filter(|advice| advice.equity.is_some() && !self.is_cancelled())
    }

    /// Whether its work is no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.budget.cancel.is_cancelled()
    }
}
