//! Teaches early players to leave the cards that later ones need.
//!
//! Where ranges compete for a card, dealing each in turn by its own weights gives the card to the
//! first player far too often. Weighing the deals corrects that on average, but a few rare deals
//! then carry nearly all the weight. So cards are discounted until none is wanted by more than one
//! player in an average deal, and each player then gives way by as much as later ones want the card.
//!
//! Any tilt is unbiased; a good one keeps the deals' weights alike. The discounts solve a convex
//! problem, so they cannot settle on one way of sharing out the cards and starve another.

use crate::cards::Combo;

/// A number for each [`Card::index`](crate::cards::Card::index).
pub(super) type ByCard = [f64; 52];

/// For each of `ranges`, in dealing order, the factor on each card's weight; None if they hardly compete.
pub(super) fn tilts(ranges: &[&[(Combo, f64)]]) -> Option<Vec<ByCard>> {
    const ROUNDS: usize = 300;

    if ranges.len() < 2 {
        return None;
    }
    let mut discounts = [1.0; 52];
    // What the players from each seat on want of each card, and then what nobody wants.
    let mut demands = vec![[0.0; 52]; ranges.len() + 1];
    for round in 0..ROUNDS {
        for (seat, combos) in ranges.iter().enumerate().rev() {
            let own = chances(combos, &discounts);
            demands[seat] = std::array::from_fn(|card| own[card] + demands[seat + 1][card]);
        }
        if round == 0 && demands[0].iter().all(|&demand| demand < 0.9) {
            return None;
        }
        let fair =
            |(&demand, &discount): (&f64, &f64)| demand < 1.05 && (demand > 0.8 || discount > 0.8);
        if demands[0].iter().zip(&discounts).all(fair) {
            break;
        }
        // The root, because a combo feels the discounts of two cards.
        for (discount, demand) in discounts.iter_mut().zip(demands[0]) {
            *discount = (*discount / demand.sqrt()).clamp(1e-30, 1.0);
        }
    }
    let give_way = |later: &ByCard| {
        std::array::from_fn(|card| discounts[card] / (discounts[card] + later[card]))
    };
    Some(demands[1..].iter().map(give_way).collect())
}

/// How likely a hand drawn from the discounted `combos` is to hold each card.
fn chances(combos: &[(Combo, f64)], discounts: &ByCard) -> ByCard {
    let mut holding = [0.0; 52];
    // Runs of one higher card are summed in a register, not through memory.
    for run in combos.chunk_by(|a, b| a.0.cards()[0] == b.0.cards()[0]) {
        let (high, mut sum) = (run[0].0.cards()[0].index(), 0.0);
        for &(combo, weight) in run {
            let low = combo.cards()[1].index();
            let weight = weight * discounts[high] * discounts[low];
            holding[low] += weight;
            sum += weight;
        }
        holding[high] += sum;
    }
    let scale = 2.0 / holding.iter().sum::<f64>();
    holding.map(|weight| weight * scale)
}
