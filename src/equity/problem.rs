//! A query that has been checked, in the form that the kernels work from.

use super::{EquityError, Place, Query, feasible};
use crate::cards::{CardSet, Combo, Range};
use crate::simd::Simd;

/// What one player may hold.
#[derive(Debug, PartialEq)]
pub(super) enum Hole {
    Known(Combo),
    /// Combos that are all within the problem's deck. The heaviest weighs 1.
    Weighted(Vec<(Combo, f64)>),
    /// Any two cards of the deck, equally likely.
    Random,
}

/// Players with the same holding, who must have the same chances.
#[derive(Debug)]
pub(super) struct Group {
    pub holding: Hole,
    pub players: Vec<usize>,
}

/// A query for which at least one deal exists.
#[derive(Debug)]
pub(super) struct Problem {
    /// In the order of their first players.
    pub groups: Vec<Group>,
    pub players: usize,
    pub board: CardSet,
    /// The cards that are not on the board, dead, or in a known hand.
    pub deck: CardSet,
    pub simd: Simd,
}

impl Problem {
    pub fn new(query: &Query, simd: Simd) -> Result<Problem, EquityError> {
        let players = query.players.len();
        if !(2..=Query::MAX_PLAYERS).contains(&players) {
            return Err(EquityError::PlayerCount(players));
        }
        if query.board.len() > 5 {
            return Err(EquityError::BoardSize(query.board.len()));
        }
        let deck = CardSet::DECK - known_cards(query)?;
        let (dead, most) = (query.dead.len(), 52 - 5 - 2 * players);
        if dead > most {
            return Err(EquityError::TooManyDead { dead, most });
        }

        let mut groups: Vec<Group> = Vec::with_capacity(players);
        for (player, range) in query.players.iter().enumerate() {
            let holding = holding(player, range, deck)?;
            match groups.iter_mut().find(|group| group.holding == holding) {
                Some(group) => group.players.push(player),
                None => groups.push(Group {
                    holding,
                    players: vec![player],
                }),
            }
        }
        let problem = Problem {
            groups,
            players,
            board: query.board,
            deck,
            simd,
        };
        feasible::check(problem.ranges().collect())?;
        Ok(problem)
    }

    /// How many board cards are still to be dealt.
    pub fn to_come(&self) -> usize {
        5 - self.board.len()
    }

    /// How many players hold random cards.
    pub fn random_players(&self) -> usize {
        let random = self.groups.iter().find(|it| it.holding == Hole::Random);
        random.map_or(0, |group| group.players.len())
    }

    /// Each player who has a weighted range, with that range.
    pub fn ranges(&self) -> impl Iterator<Item = (usize, &[(Combo, f64)])> {
        let weighted = self.groups.iter().filter_map(|group| match &group.holding {
            Hole::Weighted(combos) => Some((&group.players, &combos[..])),
            _ => None,
        });
        weighted.flat_map(|(players, combos)| players.iter().map(move |&it| (it, combos)))
    }
}

fn known_cards(query: &Query) -> Result<CardSet, EquityError> {
    let hands = query.players.iter().enumerate();
    let places = hands
        .filter_map(|(player, range)| Some((Place::Player(player), range.only_combo()?.set())))
        .chain([(Place::Board, query.board), (Place::Dead, query.dead)]);
    let mut seen = CardSet::EMPTY;
    for (second, cards) in places.clone() {
        if let Some(card) = (seen & cards).iter().max()
            && let Some((first, _)) = places.clone().find(|(_, held)| held.contains(card))
        {
            return Err(EquityError::RepeatedCard {
                card,
                first,
                second,
            });
        }
        seen |= cards;
    }
    Ok(seen)
}

fn holding(player: usize, range: &Range, deck: CardSet) -> Result<Hole, EquityError> {
    /// Keeps the product of ten weights far from underflow, and moves no equity by a printed digit.
    const LIGHTEST: f64 = 1e-14;

    if range.is_empty() {
        return Err(EquityError::EmptyRange(player));
    }
    if let Some(combo) = range.only_combo() {
        return Ok(Hole::Known(combo));
    }
    let is_even = || (range.iter()).fold(true, |even, (_, weight)| even & (weight == 1.0));
    if range.len() == Combo::COUNT && is_even() {
        return Ok(Hole::Random);
    }
    let gone = CardSet::DECK - deck;
    let mut combos: Vec<(Combo, f64)> = range.iter().collect();
    combos.retain(|(combo, _)| !combo.set().intersects(gone));
    if combos.is_empty() {
        let cards = gone & range.iter().flat_map(|(combo, _)| combo.cards()).collect();
        return Err(EquityError::BlockedRange { player, cards });
    }
    if !combos.iter().any(|&(_, weight)| weight == 1.0) {
        let heaviest = combos.iter().fold(0.0, |most, combo| combo.1.max(most));
        for (_, weight) in &mut combos {
            *weight /= heaviest;
        }
    }
    for (_, weight) in &mut combos {
        *weight = weight.max(LIGHTEST);
    }
    let complete = combos.len() == deck.len() * (deck.len() - 1) / 2;
    if complete && combos.iter().all(|&(_, weight)| weight == 1.0) {
        return Ok(Hole::Random);
    }
    Ok(Hole::Weighted(combos))
}
