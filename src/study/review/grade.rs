//! Holds one action against the adviser's answer.

use std::fmt;

use serde::Serialize;

use super::unweighed;
use crate::adviser::{ActionValue, Advice, Adviser, Basis, Budget, Effort};
use crate::cancel::Cancel;
use crate::game::{Action, ActionKind, Chips, Event, Hand, Next, Seat, Street};
use crate::strategy::adviser;

/// Two sizes within this factor are one action: half the pot stands for a third and for three quarters.
const ALIKE: f64 = 1.55;
/// A size within this factor of one that was weighed is that one, whatever others are near.
const SAME: f64 = 1.05;
/// An estimate cannot tell apart two values within this share of each other, so that much is not charged.
const DOUBT: f64 = 0.15;
/// The costs in big blinds from which an action outside the mix is an inaccuracy, a mistake and a blunder.
const LIMITS: [f64; 3] = [0.05, 0.5, 5.0];

/// How good an action was.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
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

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["good", "close", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// An action, with what it takes to name it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Taken {
    /// A call that takes the whole stack is still a call.
    pub kind: ActionKind,
    /// The chips that it adds.
    pub added: Chips,
    /// The player's bet on this street with them, in big blinds.
    pub total: f64,
    /// The same chips in big blinds.
    pub blinds: f64,
}

/// `2.5`, `33` or `0.04`: so many big blinds, as briefly as tells them apart.
pub fn blinds(amount: f64) -> String {
    let text = format!("{amount:.0$}", if amount.abs() < 9.995 { 2 } else { 1 });
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The most that an opponent of `seat` can bet on this street.
fn reach(hand: &Hand, seat: Seat) -> Chips {
    let others = hand.live().iter().filter(|&other| other != seat);
    let most = others
        .map(|other| hand.bet(other) + hand.stack(other))
        .max();
    most.unwrap_or_default()
}

impl Taken {
    /// The player to act in `hand` adds so many chips, or with `None` folds.
    pub fn at(hand: &Hand, added: Option<Chips>) -> Taken {
        let seat = if let Next::Act(seat) = hand.next() {
            seat
        } else {
            Seat(0)
        };
        let (to_call, big_blind) = (hand.to_call(seat), hand.setup().min_bet.as_f64());
        // A raise that nobody has the chips to call is a call.
        let covered = reach(hand, seat).saturating_sub(hand.bet(seat));
        let added = added.map(|added| {
            if covered <= to_call {
                added.min(to_call)
            } else {
                added
            }
        });
        let kind = match added {
            None => ActionKind::Fold,
            Some(Chips::ZERO) => ActionKind::Check,
            Some(added) if added <= to_call => ActionKind::Call,
            Some(added) if added == hand.stack(seat) => ActionKind::AllIn,
            Some(_) if to_call == Chips::ZERO && !hand.board().is_empty() => ActionKind::Bet,
            Some(_) => ActionKind::Raise,
        };
        let added = added.unwrap_or_default();
        Taken {
            kind,
            added,
            total: (hand.bet(seat) + added).as_f64() / big_blind,
            blinds: added.as_f64() / big_blind,
        }
    }

    /// The action of `event`, which is the next in `hand`.
    pub fn of_event(hand: &Hand, event: &Event) -> Option<Taken> {
        let Event::Acted { kind, added, .. } = *event else {
            return None;
        };
        Some(Taken::at(hand, (kind != ActionKind::Fold).then_some(added)))
    }

    fn of_option(hand: &Hand, option: &ActionValue) -> Taken {
        Taken::at(
            hand,
            (option.action != Action::Fold).then_some(option.added),
        )
    }

    /// Whether it is a bet or a raise.
    pub fn is_aggressive(&self) -> bool {
        matches!(
            self.kind,
            ActionKind::Bet | ActionKind::Raise | ActionKind::AllIn
        )
    }

    /// The same for the rules.
    pub fn action(&self) -> Action {
        match self.kind {
            ActionKind::Fold => Action::Fold,
            ActionKind::Check => Action::Check,
            ActionKind::Call => Action::Call,
            ActionKind::Bet => Action::Bet(self.added),
            ActionKind::Raise => Action::Raise(self.added),
            ActionKind::AllIn => Action::AllIn,
        }
    }
}

/// `call 1.5` or `raise to 9`, in big blinds.
impl fmt::Display for Taken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.kind {
            ActionKind::Fold | ActionKind::Check => self.kind.to_string(),
            ActionKind::Call => format!("call {}", blinds(self.blinds)),
            ActionKind::Raise => format!("raise to {}", blinds(self.total)),
            kind => format!("{kind} {}", blinds(self.total)),
        })
    }
}

/// One decision, graded.
#[derive(Debug, Clone, PartialEq)]
pub struct Grade {
    /// Which of the hero's turns in the hand it was, from 0.
    pub turn: usize,
    /// The betting round.
    pub street: Street,
    /// What the hero did.
    pub taken: Taken,
    /// What the equilibrium does most often.
    pub advised: Taken,
    /// Each action that the adviser weighed, with how often it is played in percent and its value in big blinds.
    pub options: Vec<(Taken, f64, f64)>,
    /// The one of those that the action counts as, if any is like it.
    pub matched: Option<usize>,
    /// How much less it is worth than the equilibrium's play, in big blinds.
    pub cost: f64,
    /// What that comes to.
    pub verdict: Verdict,
    /// Whether the cost comes from an equilibrium that has this action, and so is no estimate.
    pub is_solved: bool,
    /// Where the adviser's answer comes from.
    pub basis: Basis,
    /// The hero's equity against the opponents' ranges, in percent.
    pub equity: f64,
    /// The adviser's reason for its own action.
    pub reason: String,
    /// What the hero faced: `first in`, `facing a bet` and so on.
    pub spot: &'static str,
}

fn faced(hand: &Hand, to_call: Chips) -> &'static str {
    let (mut raises, mut calls) = (0, 0);
    for event in hand.events() {
        match event {
            Event::Acted {
                kind: ActionKind::Bet | ActionKind::Raise,
                ..
            } => raises += 1,
            Event::Acted {
                kind: ActionKind::Call,
                ..
            } => calls += 1,
            Event::Dealt(_) => raises = 0,
            _ => {}
        }
    }
    match (hand.street(), raises) {
        (Street::Preflop, 0) if calls == 0 => "first in",
        (Street::Preflop, 0) => "after a limp",
        (Street::Preflop, 1) => "facing a raise",
        (Street::Preflop, _) => "facing a re-raise",
        _ if to_call == Chips::ZERO => "with no bet",
        (_, 1) => "facing a bet",
        _ => "facing a raise",
    }
}

impl Grade {
    /// Grades what is `taken` at the turn at which `hand` stands, for which the adviser gave `advice`.
    pub fn new(hand: &Hand, advice: &Advice, taken: Taken) -> Option<Grade> {
        let spot = hand.spot()?;
        let (hero, big_blind) = (spot.hero, hand.setup().min_bet.as_f64());
        let options: Vec<_> = (advice.options.iter())
            .map(|it| {
                (
                    Taken::of_option(hand, it),
                    it.frequency,
                    it.value / big_blind,
                )
            })
            .collect();
        let mixed: f64 = options
            .iter()
            .map(|(_, often, value)| often * value / 100.0)
            .sum();
        let cost_of = |at: usize| match options[at] {
            (_, often, _) if often > 0.0 => 0.0,
            (.., value) => (mixed - value).max(0.0),
        };

        // Chips that nobody can call are no part of a size.
        let reach = reach(hand, hero);
        let size = |it: &Taken| (hand.bet(hero) + it.added).min(reach).as_f64();
        let gap = |at: usize| (size(&options[at].0) / size(&taken)).ln();
        let is_alike =
            |it: &Taken| it.kind == taken.kind || it.is_aggressive() && taken.is_aggressive();
        let alike = || (0..options.len()).filter(|&at| is_alike(&options[at].0));
        let within = |factor: f64| {
            let near = alike().filter(|&at| !taken.is_aggressive() || gap(at).abs() <= factor.ln());
            let order = |at: usize| (cost_of(at), options[at].1 == 0.0, gap(at).abs());
            near.min_by(|&a, &b| {
                order(a)
                    .partial_cmp(&order(b))
                    .unwrap_or(std::cmp::Ordering::Equal)
            })
        };
        let matched = within(SAME).or_else(|| within(ALIKE));
        let (below, above) = (
            alike().rfind(|&at| gap(at) < 0.0),
            alike().find(|&at| gap(at) > 0.0),
        );
        let cost = match (matched, below.zip(above)) {
            (Some(at), _) => cost_of(at),
            (None, _) if taken.kind == ActionKind::Fold => mixed.max(0.0),
            (None, Some((below, above))) => {
                let [low, high] = [below, above].map(|at| size(&options[at].0));
                let share = (high - size(&taken)) / (high - low);
                share * cost_of(below) + (1.0 - share) * cost_of(above)
            }
            (None, None) => {
                (mixed - unweighed::value(&spot, advice, taken.added, reach)? / big_blind).max(0.0)
            }
        };
        let doubt = if advice.basis.is_solved() {
            0.0
        } else {
            DOUBT * mixed.abs()
        };
        // At worst the player gives the hand up, with the chips just added.
        let cost = (cost - doubt).min(mixed + taken.blinds).max(0.0);
        let verdict = match LIMITS.iter().filter(|&&limit| cost >= limit).count() {
            _ if matched.is_some_and(|at| options[at].1 > 0.0) => Verdict::Good,
            passed => [
                Verdict::Close,
                Verdict::Inaccuracy,
                Verdict::Mistake,
                Verdict::Blunder,
            ][passed],
        };
        let is_own = |event: &&Event| matches!(event, Event::Acted { seat, .. } if *seat == hero);
        Some(Grade {
            turn: hand.events().iter().filter(is_own).count(),
            street: hand.street(),
            advised: options[advice
                .options
                .iter()
                .position(|it| it.action == advice.action)?]
            .0,
            is_solved: advice.basis.is_solved()
                && (matched.is_some() || taken.kind == ActionKind::Fold),
            basis: advice.basis,
            equity: advice.equity?,
            reason: advice.reason.clone(),
            spot: faced(hand, spot.to_call),
            taken,
            options,
            matched,
            cost,
            verdict,
        })
    }

    /// Whether the action costs enough to count against the player.
    pub fn is_mistake(&self) -> bool {
        self.verdict >= Verdict::Inaccuracy
    }

    /// `solved` or `estimated`.
    pub fn mark(&self) -> &'static str {
        if self.is_solved {
            "solved"
        } else {
            "estimated"
        }
    }

    /// `river: call 12, not fold`.
    pub fn brief(&self) -> String {
        let instead = match self.taken.is_aggressive() && self.advised.is_aggressive() {
            true => blinds(self.advised.total),
            false => self.advised.kind.to_string(),
        };
        format!("{}: {}, not {instead}", self.street, self.taken)
    }

    /// The kind of mistake that it would be: `river, facing a bet: call instead of fold`.
    pub fn kind(&self) -> String {
        let verb = |it: &Taken| match it.kind {
            ActionKind::Call if self.spot == "first in" || self.spot == "after a limp" => "limp",
            ActionKind::Call => "call",
            ActionKind::Fold => "fold",
            ActionKind::Check => "check",
            _ if self.spot == "with no bet" => "bet",
            _ => "raise",
        };
        let (did, should) = (verb(&self.taken), verb(&self.advised));
        let what = match self.taken.added > self.advised.added {
            _ if did != should => format!("{did} instead of {should}"),
            true => format!("{did} too large"),
            false => format!("{did} too small"),
        };
        format!("{}, {}: {what}", self.street, self.spot)
    }
}

/// The adviser, and the terms on which it is asked.
pub struct Grader {
    adviser: Adviser,
    budget: Budget,
}

impl Grader {
    /// A grader that takes so much care, until it is told to `cancel`.
    pub fn new(effort: Effort, cancel: Cancel) -> Grader {
        Grader {
            adviser: adviser(),
            budget: Budget {
                cancel,
                ..Budget::new(1, effort)
            },
        }
    }

    /// The advice for the player to act, who sees only their own cards. `None` once cancelled.
    pub fn advise(&mut self, hand: &Hand) -> Option<Advice> {
        let advice = self.adviser.advise(&hand.spot()?, &self.budget);
        advice.filter(|_| !self.is_cancelled())
    }

    /// Whether its work is no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.budget.cancel.is_cancelled()
    }
}
