//! The betting before the flop of one real hand, as the solver counts it.

use std::hash::{Hash, Hasher};

use super::sizes::Sizes;
use super::terminal::ByPlayer;
use crate::game::{
    Action, ActionKind, Betting, Chips, Hand, MAX_SEATS, Payoff, Seat, Setup, Street,
};
use crate::solver::tree::Abstraction;

/// The most of a stack that counts, in big blinds, unless a raise comes near to it.
const DEEPEST: u64 = 2000;
/// Rakes are compared by what they take from a pot of this many big blinds.
pub(super) const USUAL_POT: f32 = 20.0;

/// The betting before the flop of one hand, with its players in the order of play. Two are equal if the
/// same was played for the same, wherever the button is.
#[derive(Debug, Clone)]
pub(crate) struct History {
    /// Where each player really sits.
    seats: ByPlayer<Seat>,
    start: Betting,
    /// Every player's in turn, folds included.
    pub(super) actions: Vec<Action>,
    pub(super) payoff: Payoff,
}

impl PartialEq for History {
    fn eq(&self, other: &History) -> bool {
        (self.start, &self.actions, &self.payoff) == (other.start, &other.actions, &other.payoff)
    }
}

/// No figure of a payoff is NaN.
impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.start, &self.actions).hash(state);
    }
}

impl History {
    /// The first round of `hand`, which is played for `payoff`.
    pub fn new(hand: &Hand, payoff: &Payoff) -> History {
        let setup = hand.setup();
        let seats: ByPlayer<Seat> = setup.dealt().after(setup.last_blind()).collect();
        let place = |seat: Seat| {
            seats
                .iter()
                .position(|&it| it == seat)
                .map(|it| Seat(it as u8))
        };
        let in_order = |by_seat: &[Chips; MAX_SEATS]| {
            std::array::from_fn(|at| seats.get(at).map_or(Chips::ZERO, |it| by_seat[it.index()]))
        };
        let big_blind = setup.blinds.into_iter().fold(setup.min_bet, Chips::max);
        let raised = hand.rounds()[0].moves.iter().map(|it| it.total().0).max();
        let deepest =
            (big_blind.0.saturating_mul(DEEPEST)).max(raised.unwrap_or(0).saturating_mul(4));
        let stack = |seat: &Seat| {
            let forced = setup.antes[seat.index()] + setup.blinds[seat.index()];
            let most = deepest.saturating_add(forced.0);
            setup.stacks[seat.index()].min(Chips(most))
        };
        let button = setup.dealt().after(setup.button).last().and_then(place);
        let in_order = Setup {
            stacks: seats.iter().map(stack).collect(),
            button: button.unwrap_or_default(),
            antes: in_order(&setup.antes),
            blinds: in_order(&setup.blinds),
            posts: setup.posts.iter().filter_map(place).collect(),
            min_bet: big_blind,
            ..setup.clone()
        };
        let (start, mut actions) = (Betting::post(&in_order, |_, _| {}), Vec::new());
        let mut betting = start;
        for it in hand.actions().filter(|it| it.street == Street::Preflop) {
            let Some(seat) = place(it.seat).filter(|&seat| betting.turn() == Ok(seat)) else {
                continue;
            };
            let action = match it.kind {
                ActionKind::Fold => Action::Fold,
                _ => betting.adding(seat, it.added),
            };
            betting = betting.after(action);
            actions.push(action);
        }
        History {
            payoff: payoff.among(hand.betting(), &seats),
            seats,
            start,
            actions,
        }
    }

    /// The real seats, in the order in which this module counts the players.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The betting after its actions.
    pub fn betting(&self) -> Betting {
        let actions = self.actions.iter();
        actions.fold(self.start, |betting, &action| betting.after(action))
    }

    /// The betting before each action, and after the last.
    pub(super) fn bettings(&self) -> Vec<Betting> {
        let mut bettings = Vec::with_capacity(self.actions.len() + 1);
        bettings.push(self.start);
        for (at, &action) in self.actions.iter().enumerate() {
            bettings.push(bettings[at].after(action));
        }
        bettings
    }

    /// The same hand after one more `action`.
    pub fn then(&self, action: Action) -> History {
        let mut history = self.clone();
        history.actions.push(self.betting().normalised(action));
        history
    }

    /// The hand before the last action that was no fold, that action, and how many have folded since.
    pub fn last_entry(&self) -> Option<(History, Action, usize)> {
        let at = self.actions.iter().rposition(|&it| it != Action::Fold)?;
        let mut before = self.clone();
        before.actions.truncate(at);
        Some((before, self.actions[at], self.actions.len() - at - 1))
    }

    /// The total of the solver's smallest raise at the next decision.
    pub fn usual_raise(&self) -> Option<Chips> {
        let betting = self.betting();
        let sizes = Sizes {
            push_or_fold: false,
            most_entrants: MAX_SEATS,
            most_in_pot: MAX_SEATS,
            whole: false,
        };
        let offer = sizes.offer(&betting, betting.turn().ok()?, &[]);
        offer.totals.into_iter().min()
    }

    /// The big blinds that the rake takes from a pot of a usual size.
    pub(super) fn usual_rake(&self) -> f32 {
        let cap = self.payoff.rake.cap.map(|cap| self.start.blinds(cap));
        (self.payoff.rake.percent as f32 / 100.0 * USUAL_POT).min(cap.unwrap_or(f32::MAX))
    }
}
