//! The flops that differ by more than their suits, and subsets that stand for them all.

use std::collections::HashMap;

use super::{Card, CardSet, Rank, Texture};

/// How many flops there are.
const DEALS: u32 = 22_100;
/// More would move the weights further, for little gain.
const RAKING_SWEEPS: usize = 3;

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
            let weight = f64::from(all[at].1);
            let shared = features[at].iter().map(|&it| excess[it]);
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
    let chosen = all.iter().zip(is_chosen).filter(|it| it.1);
    raked(chosen.map(|it| *it.0).collect(), &all)
}

/// The `subset` with weights that add up to all deals, and give each rank about the share that it has
/// of `all` (raking: Deming and Stephan, 1940).
fn raked(subset: Vec<WeightedFlop>, all: &[WeightedFlop]) -> Vec<WeightedFlop> {
    let has = |flop: &[Card; 3], rank: Rank| flop.map(Card::rank).contains(&rank);
    let share = |flops: &[([Card; 3], f64)], rank: Rank| {
        let with = flops.iter().filter(|it| has(&it.0, rank)).map(|it| it.1);
        with.sum::<f64>() / flops.iter().map(|it| it.1).sum::<f64>()
    };
    let real = |&(flop, weight): &WeightedFlop| (flop, f64::from(weight));
    let [mut subset, all] = [&subset[..], all].map(|it| Vec::from_iter(it.iter().map(real)));
    for rank in Rank::ALL.repeat(RAKING_SWEEPS) {
        let (found, right) = (share(&subset, rank), share(&all, rank));
        let is_raked = |flop: &[Card; 3]| has(flop, rank) && found < 1.0;
        for (_, weight) in subset.iter_mut().filter(|it| is_raked(&it.0)) {
            *weight *= right * (1.0 - found) / (found * (1.0 - right));
        }
    }
    // Rounding the running sum keeps the whole.
    let (mut sum, total) = (0.0, subset.iter().map(|it| it.1).sum::<f64>());
    let scaled = |sum: f64| (sum * f64::from(DEALS) / total).round() as u32;
    let rounded = subset.into_iter().map(|(flop, weight)| {
        let before = scaled(sum);
        sum += weight;
        (flop, scaled(sum) - before)
    });
    rounded.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::HandClass;

    /// In percent, how often each hand of two ranks pairs one of them.
    fn hits(flops: &[WeightedFlop]) -> Vec<f64> {
        let classes = HandClass::all().filter(|it| it.combo_count() == 12);
        let hits = classes.map(|class| {
            let (mut hits, mut all) = (0, 0);
            for (flop, weight) in flops {
                let flop = CardSet::from_iter(*flop);
                for hand in class.combos().filter(|it| !it.set().intersects(flop)) {
                    hits += weight * u32::from(hand.set().rank_mask() & flop.rank_mask() != 0);
                    all += weight;
                }
            }
            100.0 * f64::from(hits) / f64::from(all)
        });
        hits.collect()
    }

    #[test]
    fn a_subset_stands_for_all_flops() {
        let all = all_flops();
        assert_eq!((all.len(), all.iter().map(|it| it.1).sum()), (1755, DEALS));
        assert!(flop_subset(1755) == all);
        for count in 1..=12 {
            assert!(flop_subset(count).iter().all(|it| it.1 > 0));
        }
        for (count, most) in [(49, 4.3), (184, 1.0)] {
            let subset = flop_subset(count);
            assert_eq!(
                (subset.len(), subset.iter().map(|it| it.1).sum()),
                (count, DEALS)
            );
            let errors = hits(&subset).into_iter().zip(hits(&all));
            let worst = errors.fold(0.0, |worst, (a, b)| (a - b).abs().max(worst));
            println!("{count}: {worst:.2}");
            assert!(worst < most, "{count}: {worst:.2}");
        }
    }
}
