//! What a solution says about one node.

use super::game::Side;
use crate::cards::{Card, Combo, Range};
use crate::game::ActionKind;

/// A point in the hand, with what each player holds there and what it is worth.
///
/// Amounts are in the table's smallest unit. An EV is a share of the pot, net of the bets still to
/// make, so a fold's is 0. With prizes it is the prize and bounties to expect. Equities and
/// frequencies are in percent. A figure is `None` where the players' hands never meet.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// The actions and cards that lead here, in short.
    pub line: Vec<String>,
    /// The board, in the order dealt.
    pub board: Vec<Card>,
    /// The pot, with the bets of this street.
    pub pot: u64,
    /// With prizes, what the pot is worth in them: its share of all the chips, times all the payouts.
    pub pot_in_prizes: Option<f64>,
    /// What happens next.
    pub next: Next,
    /// The actions of the player to act: fold, then check or call, then the sizes, smallest first.
    pub actions: Vec<Branch>,
    /// The players, in the order of play.
    pub players: Vec<Contender>,
    /// Whether the solution has no real hands on this street, so that it was solved again from the
    /// ranges that reach it.
    pub solved_again: bool,
    /// Whether some hands must play here as a lock says.
    pub is_locked: bool,
}

/// What happens next at a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Next {
    /// This player acts.
    Action(Side),
    /// A card is dealt.
    Card,
    /// Nothing: this player has folded, and one is left.
    Folded(Side),
    /// The hands are shown.
    Showdown,
}

/// One action at a node.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Branch {
    /// The kind of action. Calling an all-in is a call.
    pub kind: ActionKind,
    /// The chips that it adds.
    pub amount: u64,
    /// The player's total on this street, with those chips.
    pub total: u64,
    /// What it adds beyond a call, in percent of the pot after that call.
    pub pot_percent: f64,
    /// The word for it in a line.
    pub word: String,
    /// How often the player's range takes it.
    pub frequency: Option<f64>,
}

/// A player at a node.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Contender {
    /// What the player can still bet.
    pub stack: u64,
    /// Whether the player has folded.
    pub has_folded: bool,
    /// The range's EV. Unless the solution is exact, it comes from a sample of real deals, while
    /// each hand's comes from the solver's model.
    pub ev: Option<f64>,
    /// The range's share of the pot if the hands were shown with no more betting.
    pub equity: Option<f64>,
    /// Each hand of the starting range that the board leaves, in order of [`Combo::index`].
    pub hands: Vec<SolvedHand>,
}

/// One hand of a player's at a node.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SolvedHand {
    /// Its cards.
    pub combo: Combo,
    /// Its weight in the starting range, times how often it plays so as to come here: from 0 to 1.
    pub weight: f64,
    /// How often the player has it here, given the other ranges too, in percent.
    pub chance: f64,
    /// Its EV.
    pub ev: Option<f64>,
    /// Its equity against the other ranges here.
    pub equity: Option<f64>,
    /// How often it takes each action. Empty unless the player is to act.
    pub frequencies: Vec<f64>,
    /// The EV of each action. Empty unless the player is to act and the hand has an EV.
    pub action_evs: Vec<f64>,
}

impl Node {
    /// The players, in the order of play.
    pub fn sides(&self) -> Vec<Side> {
        Side::all(self.players.len())
    }

    /// The hands with which `side` comes here.
    pub fn range(&self, side: Side) -> Range {
        self.weighted(side, |hand| hand.weight)
    }

    /// The hands with which the player to act takes `self.actions[action]`; none if there is no such action.
    pub fn action_range(&self, action: usize) -> Range {
        let Next::Action(side) = self.next else {
            return Range::empty();
        };
        self.weighted(side, |hand| {
            hand.weight * hand.frequencies.get(action).unwrap_or(&0.0) / 100.0
        })
    }

    fn weighted(&self, side: Side, weight: impl Fn(&SolvedHand) -> f64) -> Range {
        let mut range = Range::empty();
        for hand in &self.players[side.index()].hands {
            range.set(hand.combo, weight(hand));
        }
        range
    }
}
