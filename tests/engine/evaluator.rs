//! Censuses of all hands, against known counts and an independent evaluator.

use std::collections::{BTreeMap, BTreeSet};

use railbird::cards::{Card, CardSet};
use railbird::eval::{Category, HandRank, best_five, evaluate};
use railbird::unstable::kernels::{Simd, evaluate_on};

fn hand(text: &str) -> CardSet {
    text.parse().unwrap()
}

fn ranks_on(simd: Simd, hands: &[CardSet]) -> Vec<HandRank> {
    let mut ranks = Vec::new();
    evaluate_on(simd, hands, &mut ranks);
    ranks
}

fn each_hand(
    size: usize,
    below: usize,
    ours: CardSet,
    theirs: pokers::Hand,
    visit: &mut impl FnMut(CardSet, u16),
) {
    if size == 0 {
        return visit(ours, theirs.evaluate());
    }
    for card in Card::all().take(below) {
        each_hand(
            size - 1,
            card.index(),
            ours.with(card),
            theirs + pokers::CARDS[card.index()],
            visit,
        );
    }
}

/// How many hands of `size` cards have each rank, having checked that every evaluator agrees on
/// each hand and that the ranks are ordered exactly as those of `pokers`.
fn census(size: usize) -> BTreeMap<HandRank, usize> {
    let mut by_peer: Vec<Option<(HandRank, usize)>> = vec![None; 1 << 16];
    let (mut hands, mut ranks) = (Vec::new(), Vec::new());
    let check = |hands: &mut Vec<CardSet>, ranks: &mut Vec<HandRank>| {
        for simd in Simd::available() {
            assert!(
                ranks_on(simd, hands) == *ranks,
                "{simd:?} differs near {}",
                hands[0]
            );
        }
        hands.clear();
        ranks.clear();
    };
    each_hand(
        size,
        52,
        CardSet::EMPTY,
        pokers::Hand::default(),
        &mut |cards, peer| {
            let rank = evaluate(cards);
            let (first, count) = by_peer[usize::from(peer)].get_or_insert((rank, 0));
            assert_eq!(rank, *first, "{cards}");
            *count += 1;
            if hands.len() == 4096 {
                check(&mut hands, &mut ranks);
            }
            hands.push(cards);
            ranks.push(rank);
        },
    );
    check(&mut hands, &mut ranks);
    let classes: Vec<_> = by_peer.into_iter().flatten().collect();
    assert!(classes.is_sorted_by(|a, b| a.0 < b.0));
    classes.into_iter().collect()
}

#[test]
fn five_card_census() {
    let classes = census(5);
    let count = |category| {
        let of_category = classes
            .iter()
            .filter(|(rank, _)| rank.category() == category);
        of_category.map(|(_, hands)| hands).sum::<usize>()
    };
    assert_eq!(classes.len(), 7462);
    assert_eq!(
        Category::ALL.map(count),
        [
            1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5108, 3744, 624, 40
        ]
    );
    let (best, hands) = classes.last_key_value().unwrap();
    assert_eq!((best.to_string().as_str(), *hands), ("royal flush", 4));
}

#[test]
#[ignore = "ranks 154 million hands on every evaluator; needs a release build"]
fn six_and_seven_card_censuses() {
    assert_eq!(census(6).len(), 6075);
    let classes = census(7);
    assert_eq!((classes.len(), classes.values().sum()), (4824, 133_784_560));
}

#[test]
fn the_best_five_are_the_best_of_all_fives_on_every_evaluator() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = BTreeSet::new();
    let hands: Vec<CardSet> = (0..20_011)
        .map(|at| {
            // A short deck makes the rare categories common.
            let deck = Card::all().rev().take([52, 20, 12][at % 3]);
            let size = rng.usize(5..=7);
            rng.choose_multiple(deck, size).into_iter().collect()
        })
        .collect();
    for &cards in &hands {
        let (rank, five) = (evaluate(cards), CardSet::from_iter(best_five(cards)));
        assert_eq!((five - cards, evaluate(five)), (CardSet::EMPTY, rank));
        let fewer = cards.iter().map(|card| cards - card.into());
        assert!(
            cards.len() == 5 || fewer.map(evaluate).max() == Some(rank),
            "{cards}"
        );
        seen.insert(rank.category());
    }
    assert_eq!(seen.len(), Category::ALL.len());
    for simd in Simd::available() {
        assert!(
            ranks_on(simd, &hands)
                .into_iter()
                .eq(hands.iter().map(|&cards| evaluate(cards)))
        );
    }
}

#[test]
fn hands_are_named() {
    for (cards, name, five) in [
        ("Ah Jd 9c 7s 5h 3d 2c", "high card, ace", "Ah Jd 9c 7s 5h"),
        ("6h 6d Ac Ks 9h 3d 2c", "pair of sixes", "6h 6d Ac Ks 9h"),
        (
            "Kh Kd 9c 9s 4h 4d 2c",
            "two pair, kings and nines",
            "Kh Kd 9s 9c 4h",
        ),
        (
            "2h 2d 2c As 9h 4d",
            "three of a kind, twos",
            "2h 2d 2c As 9h",
        ),
        ("Ah 2d 3c 4s 5h 6d", "straight, six high", "6d 5h 4s 3c 2d"),
        ("As Ah 9h 7h 4h 3h 2h", "flush, ace high", "Ah 9h 7h 4h 3h"),
        (
            "3h 3d 3c Ks Kh Kd Ac",
            "full house, kings full of threes",
            "Ks Kh Kd 3h 3d",
        ),
        (
            "7h 7d 7c 7s 2h 2d Qc",
            "four of a kind, sevens",
            "7s 7h 7d 7c Qc",
        ),
        (
            "Ad 2d 3d 4d 5d 6s 5s",
            "straight flush, five high",
            "5d 4d 3d 2d Ad",
        ),
    ] {
        assert_eq!(evaluate(hand(cards)).to_string(), name);
        assert_eq!(
            best_five(hand(cards))
                .map(|card| card.to_string())
                .join(" "),
            five
        );
    }
}

#[test]
fn a_hand_of_the_wrong_size_is_never_ranked() {
    for simd in Simd::available() {
        for wrong in ["Ah Kh Qh Jh", "Ah Kh Qh Jh 2c 3c 4c 5c"] {
            let mut hands = [hand("Ah Kh Qh Jh Th"); 64];
            hands[40] = hand(wrong);
            assert!(std::panic::catch_unwind(|| ranks_on(simd, &hands)).is_err());
        }
    }
}
