//! Who holds what, and what can be wrong with that.

use crate::cards::{Card, CardSet, Range};

/// Two to ten players, the board so far, and cards known to be out of play.
///
/// A deal is as likely as the product of its combos' weights, and no card is dealt twice.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Query {
    pub(super) players: Vec<Range>,
    pub(super) board: CardSet,
    pub(super) dead: CardSet,
}

impl Query {
    /// The most players that a query may have.
    pub const MAX_PLAYERS: usize = 10;

    /// A query before the flop. A known hand is a range of one combo.
    pub fn new(players: Vec<Range>) -> Query {
        Query {
            players,
            board: CardSet::EMPTY,
            dead: CardSet::EMPTY,
        }
    }

    /// Sets the board cards dealt so far, up to five.
    pub fn board(self, board: CardSet) -> Query {
        Query { board, ..self }
    }

    /// Sets the cards that nobody can be dealt.
    pub fn dead(self, dead: CardSet) -> Query {
        Query { dead, ..self }
    }
}

/// Why a query has no answer. Players count from 0 in the fields, and from 1 in the messages.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
    /// There are fewer than two players, or more than ten.
    #[error("equity takes 2 to 10 players, not {0}")]
    PlayerCount(usize),
    /// The board has more than five cards.
    #[error("board: {0} cards are too many; give at most 5")]
    BoardSize(usize),
    /// A card was given twice.
    #[error("{second}: \"{card}\" is already {}; each card can be used once", first.inside())]
    #[non_exhaustive]
    RepeatedCard {
        /// The card.
        card: Card,
        /// Where it was first met.
        first: Place,
        /// Where it was met again.
        second: Place,
    },
    /// This player's range has no combo at all.
    #[error("player {}: the range is empty; give it a hand with a weight above 0", .0 + 1)]
    EmptyRange(usize),
    /// Every combo in a player's range needs a card that is known to be elsewhere.
    #[error("player {}: no hand in the range can be dealt, with {cards} already in use; widen the range", player + 1)]
    #[non_exhaustive]
    BlockedRange {
        /// The player.
        player: usize,
        /// The known cards that the range's combos need.
        cards: CardSet,
    },
    /// These players' ranges cannot all be dealt from one deck.
    #[error("no legal deal: players {} need the same cards; widen a range", list(.0))]
    NoDeal(Vec<usize>),
    /// So many cards are dead that the hands and the board cannot be dealt.
    #[error("dead cards: {dead} are too many; with this many players, give at most {most}")]
    #[non_exhaustive]
    TooManyDead {
        /// How many cards are dead.
        dead: usize,
        /// How many may be.
        most: usize,
    },
    /// The budget allows no trial.
    #[error("trials: give at least 1")]
    NoTrials,
    /// The precision is not a positive number.
    #[error("precision: {0} cannot be reached; give a number of points above 0, such as 0.01")]
    Precision(f64),
    /// Legal deals exist, but are so rare that sampling met none.
    #[error("the ranges leave so few legal deals that none was met; allow more time, or enumerate")]
    NoEstimate,
}

/// Where in a [`Query`] a card was given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The hand of this player, counted from 0.
    Player(usize),
    /// The board.
    Board,
    /// The dead cards.
    Dead,
}

impl Place {
    fn inside(self) -> String {
        match self {
            Place::Player(_) => format!("in {self}'s hand"),
            Place::Board => "on the board".to_owned(),
            Place::Dead => "dead".to_owned(),
        }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Place::Player(player) => write!(f, "player {}", player + 1),
            Place::Board => f.write_str("board"),
            Place::Dead => f.write_str("dead cards"),
        }
    }
}

/// `1, 2 and 4`.
fn list(players: &[usize]) -> String {
    let numbers = Vec::from_iter(players.iter().map(|player| (player + 1).to_string()));
    match numbers.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => numbers.concat(),
    }
}
