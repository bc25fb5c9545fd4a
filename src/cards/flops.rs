//! The flops that differ by more than their suits, and subsets that stand for them all.

use std::collections::HashMap;

use super::{Card, CardSet, Texture};

/// How many flops there are.
const DEALS: u32 = 22_100;

/// A flop with its highest card first, and how many of all flops it stands for.
pub(crate) type WeightedFlop = ([Card; 3], u32);

/// How many flops are like `flop` but for their suits, itself included.
pub(crate) fn flops_like(flop: CardSet) -> u32 {
    let mut suits = flop.suit_masks();
    suits.sort_unstable();
    let alike = suits.chunk_by(|a, b| a == b);
    24 / alike
        .map(|it| (1..=it.len() as u32).product::<u32>())
        .product::<u32>()
}

/// All 1,755, from the highest ranks down.
pub(crate) fn all_flops() -> Vec<WeightedFlop> {
    let (deck, mut flops): (Vec<_>, _) = (Card::all().rev().collect(), Vec::new());
    for (at, &high) in deck.iter().enumerate() {
        for (next, &middle) in deck.iter().enumerate().skip(at + 1) {
            for &low in &deck[next + 1..] {
                let cards = CardSet::from_iter([high, middle, low]);
                if cards.suit_masks().is_sorted() {
                    flops.push(([high, middle, low], flops_like(cards)));
                }
            }
        }
    }
    flops.sort_by_key(|(flop, _)| std::cmp::Reverse(flop.map(Card::rank)));
    flops
}

/// What a subset should have as often as all flops do: each rank in each place, and each rank and
/// each part of the texture, alone and with each other.
fn features(flop: [Card; 3]) -> Vec<String> {
    let (ranks, parts) = (flop.map(Card::rank), Texture::of(&flop, 0).0);
    let mut features: Vec<_> = (0..3).map(|at| format!("{at} {}", ranks[at])).collect();
    // A hand pairs a rank that comes twice no more often than one that comes once.
    let distinct: Vec<_> = ranks.chunk_by(|a, b| a == b).map(|it| it[0]).collect();
    for (at, rank) in distinct.iter().enumerate() {
        features.extend(distinct[at..].iter().map(|other| format!("{rank}{other}")));
    }
    for (at, part) in parts.iter().enumerate() {
        features.extend(parts[at..].iter().map(|other| format!("{part} {other}")));
    }
    features
}

/// So many of the [`all_flops`], in their order, whose weights add up to all deals. A larger subset holds a smaller one.
///
/// Each next flop is the one that brings the subset's features nearest to those of all, as in
/// herding (Welling, "Herding dynamical weights to learn", 2009).
pub(crate) fn flop_subset(count: usize) -> Vec<WeightedFlop> {
    let (all, mut places) = (all_flops(), HashMap::new());
    let mut place = |feature| {
        let next = places.len();
        *places.entry(feature).or_insert(next)
    };
    let features = all
        .iter()
        .map(|it| features(it.0).into_iter().map(&mut place).collect());
    let features: Vec<Vec<usize>> = features.collect();
    let mut wanted = vec![0.0; places.len()];
    for (features, (_, weight)) in features.iter().zip(&all) {
        features
            .iter()
            .for_each(|&at| wanted[at] += f64::from(*weight) / f64::from(DEALS));
    }
    // How far each flop alone is from what is wanted, squared, less what is the same for all.
    let own = |features: &Vec<usize>| {
        let square = features
            .iter()
            .map(|a| features.iter().filter(|&b| a == b).count() as f64);
        square.sum::<f64>() - 2.0 * features.iter().map(|&at| wanted[at]).sum::<f64>()
    };
    let common: f64 = wanted.iter().map(|it| it * it).sum();
    let alone: Vec<_> = features.iter().map(|it| own(it) + common).collect();

    let (mut is_chosen, mut excess, mut total) =
        (vec![false; all.len()], vec![0.0; wanted.len()], 0);
    for _ in 0..count.min(all.len()) {
        let square: f64 = excess.iter().map(|it| it * it).sum();
        let along: f64 = excess.iter().zip(&wanted).map(|(a, b)| a * b).sum();
        let error = |at: usize| {
            let (weight, shared) = (
                f64::from(all[at].1),
                features[at].iter().map(|&it| excess[it]),
            );
            let error =
                square + 2.0 * weight * (shared.sum::<f64>() - along) + weight * weight * alone[at];
            (error / (f64::from(total) + weight).powi(2), at)
        };
        let left = (0..all.len()).filter(|&at| !is_chosen[at]).map(error);
        let (_, best) = left
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("some are left");
        let weight = f64::from(all[best].1);
        (excess.iter_mut().zip(&wanted)).for_each(|(excess, wanted)| *excess -= weight * wanted);
        features[best].iter().for_each(|&at| excess[at] += weight);
        (is_chosen[best], total) = (true, total + all[best].1);
    }
    // Rounding the running sum keeps the whole.
    let (mut sum, scaled) = (0, |sum: u32| (sum * DEALS + total / 2) / total);
    let chosen = all.into_iter().zip(is_chosen).filter(|it| it.1);
    let weighted = chosen.map(|((flop, weight), _)| {
        sum += weight;
        (flop, scaled(sum) - scaled(sum - weight))
    });
    weighted.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Combo;
    use crate::game::{Holding, Made};

    /// In percent, how often three hands flop a pair of their own or better.
    fn hits(flops: &[WeightedFlop]) -> [f64; 3] {
        ["AKo", "76s", "J4o"].map(|class| {
            let (mut hits, mut all) = (0, 0);
            for (flop, weight) in flops {
                let flop = CardSet::from_iter(*flop);
                let hands = Combo::all()
                    .iter()
                    .filter(|it| it.class().to_string() == class);
                for &hand in hands.filter(|it| !it.set().intersects(flop)) {
                    hits += weight * u32::from(Holding::new(hand, flop).made >= Made::WeakPair);
                    all += weight;
                }
            }
            100.0 * f64::from(hits) / f64::from(all)
        })
    }

    #[test]
    fn a_subset_stands_for_all_flops() {
        let all = all_flops();
        assert_eq!((all.len(), all.iter().map(|it| it.1).sum()), (1755, DEALS));
        assert!(flop_subset(1755) == all);
        for (count, slack) in [(49, 3.0), (184, 1.0)] {
            let subset = flop_subset(count);
            assert_eq!(
                (subset.len(), subset.iter().map(|it| it.1).sum()),
                (count, DEALS)
            );
            for (found, right) in hits(&subset).into_iter().zip(hits(&all)) {
                println!("{count}: {found:.2} for {right:.2}");
                assert!((found - right).abs() < slack);
            }
        }
    }
}
