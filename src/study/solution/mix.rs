//! How a group of hands plays at a node: a starting hand's combos, a made hand, a draw.

use crate::cards::{CardSet, HandClass};
use crate::game::{Holding, Trait};
use crate::solver::{Node, Side, SolvedHand};

/// Hands with less than this part of the heaviest one's weight are left over from early iterations.
const NEGLIGIBLE: f64 = 0.0005;

/// The weight below which a hand of `side`'s does not count as coming to `node`.
pub(super) fn least_weight(node: &Node, side: Side) -> f64 {
    let weights = node.players[side.index()].hands.iter().map(|it| it.weight);
    NEGLIGIBLE * weights.fold(f64::MIN_POSITIVE, f64::max)
}

/// The means of some hands' figures, by how often the player has each.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mix {
    /// The sum of their weights.
    pub combos: f64,
    /// How often the player has one of them, in percent.
    pub chance: f64,
    /// In chips.
    pub ev: f64,
    /// In percent.
    pub equity: f64,
    /// For each action, in percent; empty unless the player is to act.
    pub frequencies: Vec<f64>,
}

impl Mix {
    /// The mix of `hands`, unless the player never has one of them.
    fn of<'a>(hands: impl IntoIterator<Item = &'a SolvedHand>) -> Option<Mix> {
        let mut sum = Mix::default();
        for hand in hands {
            let (Some(ev), Some(equity)) = (hand.ev, hand.equity) else {
                continue;
            };
            sum.combos += hand.weight;
            sum.chance += hand.chance;
            sum.ev += hand.chance * ev;
            sum.equity += hand.chance * equity;
            sum.frequencies.resize(hand.frequencies.len(), 0.0);
            for (sum, percent) in sum.frequencies.iter_mut().zip(&hand.frequencies) {
                *sum += hand.chance * percent;
            }
        }
        let chance = sum.chance;
        (sum.ev, sum.equity) = (sum.ev / chance, sum.equity / chance);
        sum.frequencies.iter_mut().for_each(|it| *it /= chance);
        (chance > 0.0).then_some(sum)
    }
}

/// The hands with which `side` comes to `node`.
fn present(node: &Node, side: Side) -> impl Iterator<Item = &SolvedHand> {
    let least = least_weight(node, side);
    let hands = node.players[side.index()].hands.iter();
    hands.filter(move |hand| hand.weight >= least)
}

/// The mix of each starting hand that `side` has at `node`, by the hand's index.
pub fn by_class(node: &Node, side: Side) -> Vec<Option<Mix>> {
    let mut classes = vec![Vec::new(); HandClass::COUNT];
    present(node, side).for_each(|hand| classes[hand.combo.class().index()].push(hand));
    classes.into_iter().map(Mix::of).collect()
}

/// The mix of each made hand that `side` has at `node`, strongest first, and then of each draw.
pub fn by_trait(node: &Node, side: Side) -> Vec<(Trait, Mix)> {
    let board: CardSet = node.board.iter().collect();
    let hands: Vec<_> = present(node, side)
        .map(|hand| (hand, Holding::new(hand.combo, board)))
        .collect();
    let mix = |kind| {
        let alike = hands.iter().filter(|(_, holding)| holding.has(kind));
        Some((kind, Mix::of(alike.map(|&(hand, _)| hand))?))
    };
    Trait::all().filter_map(mix).collect()
}
