//! The cards of a spot, and what follows from them.

use crate::cards::{Card, CardSet, Combo, Range};
use crate::equity::{Budget, EquityError, Query};

/// Hole cards with their weights.
type Hands = Vec<(CardSet, f64)>;

/// Who may hold what, and the cards on the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Deal {
    pub ranges: Vec<Range>,
    /// The board, in the order dealt.
    pub board: Vec<Card>,
    /// Cards out of play, in the order given.
    pub dead: Vec<Card>,
}

impl Deal {
    pub fn board_set(&self) -> CardSet {
        self.board.iter().collect()
    }

    pub fn dead_set(&self) -> CardSet {
        self.dead.iter().collect()
    }

    pub fn query(&self) -> Query {
        Query::new(self.ranges.clone())
            .board(self.board_set())
            .dead(self.dead_set())
    }

    /// Says why the deal is impossible, if it is. A study needs a possible one.
    pub fn check(&self) -> Result<(), EquityError> {
        match self.query().run(&Budget::auto().trials(1).threads(1)) {
            Ok(_) | Err(EquityError::NoEstimate) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// The board with the next street dealt at random, or a new flop after the river; `None` if
    /// no cards were found that leave every player a hand.
    pub fn next_board(&self, random: &mut fastrand::Rng) -> Option<Vec<Card>> {
        let mut next = self.clone();
        if next.board.len() >= 5 {
            next.board.clear();
        }
        let ranges = next.hands_of(0..next.ranges.len());
        let used = (0..100).find_map(|_| {
            let mut used = next.board_set() | next.dead_set();
            deal_hands(&ranges, &mut used, random).map(|_| used)
        })?;
        let mut deck: Vec<Card> = (CardSet::DECK - used).iter().collect();
        random.shuffle(&mut deck);
        let wanted = 3usize.saturating_sub(next.board.len()).max(1);
        next.board.extend(deck.get(..wanted)?);
        Some(next.board)
    }

    /// The live hands of `players`, narrow ranges first, so that wide ones seldom take the cards
    /// that they need.
    pub(super) fn hands_of(&self, players: impl Iterator<Item = usize>) -> Vec<Hands> {
        let hands =
            |player| Vec::from_iter(self.live(player).map(|(it, weight)| (it.set(), weight)));
        let mut ranges: Vec<Hands> = players.map(hands).collect();
        ranges.sort_by_key(Vec::len);
        ranges
    }

    /// The player's hand, if the range is one combo.
    pub fn hand(&self, player: usize) -> Option<Combo> {
        self.ranges[player].only_combo()
    }

    /// The cards that `player` cannot hold: the board, the dead cards and the others' known hands.
    pub fn seen_by(&self, player: usize) -> CardSet {
        let hands = self.others(player).filter_map(|other| self.hand(other));
        let table = self.board_set() | self.dead_set();
        hands.fold(table, |seen, hand| seen | hand.set())
    }

    /// The cards that may still come to the board.
    pub fn deck(&self) -> CardSet {
        CardSet::DECK - self.seen_by(0) - self.hand(0).map_or(CardSet::EMPTY, Combo::set)
    }

    /// The player whose range is most worth showing beside `player`'s: the first that is neither
    /// random nor one hand, else the first that is not one hand, else the first.
    pub fn rival(&self, player: usize) -> usize {
        let dullness = |&other: &usize| match self.ranges[other].len() {
            1 => 2,
            Combo::COUNT => 1,
            _ => 0,
        };
        self.others(player).min_by_key(dullness).unwrap_or(player)
    }

    pub(super) fn others(&self, player: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.ranges.len()).filter(move |&other| other != player)
    }

    /// The player's combos that no seen card rules out.
    pub fn live(&self, player: usize) -> impl Iterator<Item = (Combo, f64)> {
        self.ranges[player].without(self.seen_by(player))
    }
}

/// Gives each range a hand from the cards not yet `used`. Dealing in turn favours the earlier
/// players, which the returned weight makes up for; so overlapping ranges need no redraws.
pub(super) fn deal_hands(
    ranges: &[Hands],
    used: &mut CardSet,
    random: &mut fastrand::Rng,
) -> Option<(Vec<CardSet>, f64)> {
    let (mut holes, mut weight) = (Vec::with_capacity(ranges.len()), 1.);
    for range in ranges {
        let free = || range.iter().filter(|(hole, _)| !hole.intersects(*used));
        let total: f64 = free().map(|(_, weight)| weight).sum();
        let mut left = random.f64() * total;
        let &(hole, _) = free().find(|(_, weight)| {
            left -= weight;
            left < 0.
        })?;
        *used |= hole;
        holes.push(hole);
        weight *= total;
    }
    Some((holes, weight))
}
