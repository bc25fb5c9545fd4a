//! Equity by dealing every hand and every board, one at a time.

use railbird::cards::{CardSet, Combo, Range};
use railbird::equity::Query;
use railbird::eval::evaluate;

/// What a [`Query`] is made of.
#[derive(Clone)]
pub struct Spot {
    pub players: Vec<Range>,
    pub board: CardSet,
    pub dead: CardSet,
}

impl Spot {
    pub fn query(&self) -> Query {
        Query::new(self.players.clone())
            .board(self.board)
            .dead(self.dead)
    }
}

/// The combos of `range` that have none of the `gone` cards.
pub fn without(range: &Range, gone: CardSet) -> impl Iterator<Item = (Combo, f64)> {
    range
        .iter()
        .filter(move |(combo, _)| !combo.set().intersects(gone))
}

/// Each player's equity, wins and ties in percent, and the weight of all deals; None if there is no deal.
pub fn brute_force(spot: &Spot) -> Option<(Vec<[f64; 3]>, f64)> {
    let mut sums = vec![[0.0; 3]; spot.players.len()];
    deal(
        spot,
        &mut Vec::new(),
        CardSet::DECK - spot.board - spot.dead,
        1.0,
        &mut sums,
    );
    let total: f64 = sums.iter().map(|sums| sums[0]).sum();
    (total > 0.0).then(|| {
        (
            sums.iter()
                .map(|sums| sums.map(|sum| 100.0 * sum / total))
                .collect(),
            total,
        )
    })
}

fn deal(spot: &Spot, hands: &mut Vec<CardSet>, deck: CardSet, weight: f64, sums: &mut [[f64; 3]]) {
    let Some(range) = spot.players.get(hands.len()) else {
        return run_out(hands, spot.board, deck, weight, sums);
    };
    for (combo, own) in without(range, CardSet::DECK - deck) {
        hands.push(combo.set());
        deal(spot, hands, deck - combo.set(), weight * own, sums);
        hands.pop();
    }
}

fn run_out(
    hands: &[CardSet],
    board: CardSet,
    mut deck: CardSet,
    weight: f64,
    sums: &mut [[f64; 3]],
) {
    if board.len() < 5 {
        for card in deck {
            deck = deck - card.into();
            run_out(hands, board.with(card), deck, weight, sums);
        }
        return;
    }
    let ranks = hands.iter().map(|&hand| evaluate(hand | board));
    let best = ranks.clone().max();
    let winners = ranks.clone().filter(|&rank| Some(rank) == best).count();
    for (sums, _) in sums
        .iter_mut()
        .zip(ranks)
        .filter(|(_, rank)| Some(*rank) == best)
    {
        sums[0] += weight / winners as f64;
        sums[if winners == 1 { 1 } else { 2 }] += weight;
    }
}
