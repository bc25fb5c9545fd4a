//! Hole cards as one [`Pass`] sees them: two ranks, each of its suit or not.

use arrayvec::ArrayVec;

use crate::cards::Combo;
use crate::equity::Query;
use crate::equity::boards::{Pass, Stock};
use crate::equity::problem::Hole;

/// One bit for the deuce of each suit.
const ALL_SUITS: u64 = 0x0001_0001_0001_0001;

/// The combos of one player that a pass cannot tell apart.
pub(in crate::equity) struct Kind {
    /// The higher rank first.
    pub ranks: [u8; 2],
    /// The ranks that are of the pass's suit.
    pub suited: u16,
    /// What the hand takes from the deck. A known hand takes nothing, as it is out already.
    pub takes_suited: u16,
    takes_offsuit: ArrayVec<u8, 2>,
    pub weights: Weights,
}

pub(in crate::equity) enum Weights {
    /// The kind has every choice of offsuit cards, at this weight, so they need only be counted.
    Even(f64),
    /// The offsuit cards and weight of each combo.
    Uneven(Vec<(u64, f64)>),
}

impl Kind {
    /// There are fewer kinds than this, and each has its own [`Kind::id`] below it.
    pub const IDS: usize = 4 * 91;

    /// Every kind that has weight in `holding`.
    pub fn all(holding: &Hole, pass: &Pass) -> Vec<Kind> {
        let of = |combo: Combo| {
            let ranks = combo.cards().map(|card| card.rank().index() as u8);
            Kind::new(ranks, pass.in_suit(combo.set()))
        };
        match holding {
            Hole::Known(combo) => vec![Kind {
                takes_suited: 0,
                takes_offsuit: ArrayVec::new(),
                ..of(*combo)
            }],
            Hole::Random => {
                let mut kinds = Vec::with_capacity(Kind::IDS);
                for ranks in (0..13).flat_map(|high| (0..=high).map(move |low| [high, low])) {
                    let [high, low] = ranks.map(|rank| 1 << rank);
                    let suitings = &[0, high, low, high | low][..if high == low { 2 } else { 4 }];
                    let in_deck = suitings.iter().filter(|&&it| it & !pass.suited == 0);
                    let found = in_deck.map(|&suited| Kind::new(ranks, suited));
                    kinds.extend(found.filter(|kind| kind.choices(&pass.stock) > 0));
                }
                kinds
            }
            Hole::Weighted(combos) => {
                let mut kinds: Vec<(Kind, Vec<(u64, f64)>)> = Vec::new();
                let mut places = [None; Kind::IDS];
                for &(combo, weight) in combos {
                    let kind = of(combo);
                    let offsuit = combo.set().bits() & kind.offsuit_ranks();
                    let place = *places[kind.id()].get_or_insert_with(|| {
                        let choices = kind.choices(&pass.stock).into();
                        kinds.push((kind, Vec::with_capacity(choices)));
                        kinds.len() - 1
                    });
                    kinds[place].1.push((offsuit, weight));
                }
                let weigh = |(kind, combos): (Kind, Vec<(u64, f64)>)| {
                    let complete = combos.len() == usize::from(kind.choices(&pass.stock));
                    let even = complete && combos.iter().all(|&(_, weight)| weight == combos[0].1);
                    let weights = match even {
                        true => Weights::Even(combos[0].1),
                        false => Weights::Uneven(combos),
                    };
                    Kind { weights, ..kind }
                };
                kinds.into_iter().map(weigh).collect()
            }
        }
    }

    fn new(ranks: [u8; 2], suited: u16) -> Kind {
        let [high, low] = ranks;
        let mut takes_offsuit = ArrayVec::new();
        if suited >> high & 1 == 0 {
            takes_offsuit.push(high);
        }
        if suited >> low & 1 == 0 || high == low {
            takes_offsuit.push(low);
        }
        Kind {
            ranks,
            suited,
            takes_suited: suited,
            takes_offsuit,
            weights: Weights::Even(1.0),
        }
    }

    /// A number below 91 for the two ranks.
    pub fn ranks_id(&self) -> usize {
        let [high, low] = self.ranks.map(usize::from);
        high * (high + 1) / 2 + low
    }

    pub fn id(&self) -> usize {
        let [high, low] = self.ranks.map(|rank| usize::from(self.suited >> rank & 1));
        4 * self.ranks_id() + 2 * high + low
    }

    pub fn suited_cards(&self) -> u8 {
        u8::from(self.suited != 0) + u8::from(self.suited & self.suited.wrapping_sub(1) != 0)
    }

    /// Every card of the ranks that this kind takes offsuit.
    pub fn offsuit_ranks(&self) -> u64 {
        self.takes_offsuit
            .iter()
            .fold(0, |cards, rank| cards | ALL_SUITS << rank)
    }

    /// In how many ways the offsuit cards can come from `stock`.
    #[inline]
    pub fn choices(&self, stock: &Stock) -> u8 {
        let left = |rank: u8| stock[usize::from(rank % 16)];
        match *self.takes_offsuit {
            [a, b] if a == b => left(a) * left(a).saturating_sub(1) / 2,
            [a, b] => left(a) * left(b),
            [a] => left(a),
            _ => 1,
        }
    }

    /// What is left of `stock`, which must have a choice, after this kind is dealt.
    #[inline]
    pub fn take(&self, stock: Stock) -> Stock {
        let taken: u128 = self.takes_offsuit.iter().map(|rank| 1 << (8 * rank)).sum();
        (u128::from_le_bytes(stock) - taken).to_le_bytes()
    }
}

/// The total weight of the ways to deal offsuit cards to all of `kinds` from `stock`, which has enough.
pub(super) fn joint_weight(kinds: &[&Kind], mut stock: Stock) -> f64 {
    let mut uneven = ArrayVec::<_, { Query::MAX_PLAYERS }>::new();
    for kind in kinds {
        if let Weights::Uneven(combos) = &kind.weights {
            uneven.push((kind.offsuit_ranks(), combos.as_slice()));
            stock = kind.take(stock);
        }
    }
    let mut weight = uneven_weight(&mut uneven);
    for kind in kinds {
        if let Weights::Even(each) = kind.weights {
            weight *= each * f64::from(kind.choices(&stock));
            stock = kind.take(stock);
        }
    }
    weight
}

/// A kind's [`Kind::offsuit_ranks`], and its combos.
type Uneven<'a> = (u64, &'a [(u64, f64)]);

fn uneven_weight(kinds: &mut [Uneven]) -> f64 {
    if kinds.len() <= 2 {
        return deal_rest(kinds, 0);
    }
    // Deals that differ only in ranks which no later kind wants are merged. Following shared ranks
    // from kind to kind keeps few ranks open, and so few deals apart.
    let (mut deals, mut seen) = (vec![(0, 1.0)], 0);
    for at in 0..kinds.len() - 1 {
        let closest = (at..kinds.len()).max_by_key(|&next| (kinds[next].0 & seen).count_ones());
        kinds.swap(at, closest.unwrap_or(at));
        seen |= kinds[at].0;
        let wanted = kinds[at + 1..].iter().fold(0, |all, it| all | it.0);
        let mut longer = Vec::with_capacity(deals.len() * kinds[at].1.len());
        for &(used, weight) in &deals {
            let fitting = kinds[at].1.iter().filter(|&&(cards, _)| cards & used == 0);
            longer.extend(fitting.map(|&(cards, own)| ((used | cards) & wanted, weight * own)));
        }
        longer.sort_by_key(|&(used, _)| used);
        longer.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0.0 };
            later.0 == first.0
        });
        deals = longer;
    }
    let last = &kinds[kinds.len() - 1..];
    let completed = |&(used, weight): &(u64, f64)| weight * deal_rest(last, used);
    deals.iter().map(completed).sum()
}

fn deal_rest(kinds: &[Uneven], used: u64) -> f64 {
    let Some(((_, combos), rest)) = kinds.split_first() else {
        return 1.0;
    };
    let fitting = combos.iter().filter(|&&(cards, _)| cards & used == 0);
    if rest.is_empty() {
        return fitting.map(|&(_, weight)| weight).sum();
    }
    fitting
        .map(|&(cards, weight)| weight * deal_rest(rest, used | cards))
        .sum()
}
