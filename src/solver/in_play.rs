//! The game that is left of a hand in play, with few enough sizes to solve it while a player waits.

use super::error::SolverError;
use super::game::{Game, Side};
use super::sizes::Limits;
use super::tree::Abstraction;
use crate::cards::{Card, CardSet, Combo, Range};
use crate::game::{Action, Betting, Payoff, Street};

/// How many sizes the tree has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Breadth {
    Narrow,
    Wide,
}

/// The bets and raises of `street`, in a game that starts on `first`.
fn sizes(breadth: Breadth, players: usize, first: Street, street: Street) -> [&'static str; 2] {
    use {Breadth::*, Street::*};
    match (
        breadth,
        players,
        first,
        street as usize - (first as usize).min(street as usize),
    ) {
        (Wide, 2 | 3, River, _) => ["33,75,150", "3"],
        (Wide, 4, River, _) => ["33,75", "3"],
        (Wide, 2, Turn, 0) => ["40,75,125", "3"],
        (Wide, 2, Turn, _) => ["50,110", "3"],
        (Wide, 2 | 3, _, 0) => ["33,75", "3.5"],
        (Wide, 2, _, _) => ["75", "3"],
        (Narrow, 2, River, _) => ["50,110", "3"],
        (_, _, Flop, 0) => ["45", "3.5"],
        (_, _, _, 0) => ["66", "3"],
        (Narrow, 4.., _, 2) | (Wide, 5.., _, 2) => ["none", "none"],
        _ => ["75", "none"],
    }
}

impl Game {
    /// The game from `root` on, at which the players of the `ranges` sit in the order of play. No
    /// `dead` card is held or dealt.
    pub(crate) fn at(
        root: Betting,
        ranges: Vec<Range>,
        (board, dead): (&[Card], CardSet),
        payoff: Payoff,
        breadth: Breadth,
    ) -> Result<Game, SolverError> {
        let players = ranges.len();
        let alive = |range: &Range| {
            Range::from_fn(|it: Combo| range.weight(it) * f64::from(!it.set().intersects(dead)))
        };
        let sizes = |first, street| sizes(breadth, players, first, street);
        let mut game = Game {
            payoff,
            dead,
            ..Game::from_root(root, ranges.iter().map(alive).collect(), board, sizes)
        };
        // One who called a bet on the street before has one small bet to lead with.
        if let Some(aggressor) = root.previous_aggressor()
            && root.street() != Street::River
        {
            let leaders = &Side::all(players)[..aggressor.index()];
            game.bets(root.street(), leaders, "33")?;
        }
        let (raises, callers) = match (breadth, players, root.street()) {
            (Breadth::Wide, 2, _) => ([4, 2], [1, 1]),
            (_, 2, _) | (Breadth::Wide, 3, _) => ([3, 2], [2, 2]),
            (Breadth::Narrow, 4.., _) => ([1, 1], [1, 1]),
            (Breadth::Wide, 5.., Street::Flop | Street::Turn) => ([1, 1], [2, 1]),
            _ => ([2, 1], [2, 1]),
        };
        game.sizes.limits = Some(Limits { raises, callers });
        game.no_leads(false).force_all_in(20.0).add_all_in(150.0);
        game.check().map(|()| game)
    }

    /// The actions that it was told to [`Game::follow`], as far as they shape its tree.
    pub(crate) fn played(&self) -> &[Action] {
        &self.sizes.played
    }

    /// Gives the tree these `actions` from the root on, and room for a full choice after them. A tree that
    /// has those already stays as it is, so one solution serves all the decisions that it can.
    pub(crate) fn follow(&mut self, actions: &[Action]) -> &mut Game {
        let (mut betting, mut line) = (self.root, Vec::new());
        let offer = |game: &Game, betting: &Betting, line: &[Action]| {
            let seat = betting.turn().ok()?;
            Some((
                seat,
                game.sizes
                    .starting_on(game.street())
                    .offer(betting, seat, line),
            ))
        };
        for &action in actions {
            if betting.turn().is_err() && betting.deal().is_err() {
                break;
            }
            let action = betting.normalised(action);
            let is_offered = offer(self, &betting, &line).is_none_or(|(seat, offer)| {
                let total = betting.bet(seat) + betting.added(seat, action);
                !action.is_aggressive() || offer.totals.contains(&total)
            });
            line.push(action);
            betting = betting.after(action);
            let is_free = offer(self, &betting, &line).is_none_or(|(seat, offer)| {
                offer.check_or_call
                    && (betting.min_raise(seat).is_err() || !offer.totals.is_empty())
            });
            if !is_offered || !is_free {
                self.sizes.played.clone_from(&line);
            }
        }
        self
    }
}
