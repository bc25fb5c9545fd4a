//! Deals hands from weighted ranges, however much they overlap.
//!
//! Starting afresh whenever two hands clash is fair, but all but stalls on crowded ranges. Here
//! each player draws in turn from the combos that are still free. That alone would be biased, so the
//! deal is weighed by how much of each range was still free, which cancels the bias exactly.

use super::deck::places;
use super::tilt::{ByCard, tilts};
use crate::cards::Combo;
use crate::equity::Query;
use crate::equity::spot::Spot;
use crate::eval::simd::{LANES, Row};

/// The whole of a range's weight, in the units of [`Table::shared`].
const WHOLE: i32 = 1 << 30;

/// Two cards by [`Card::index`](crate::cards::Card::index).
type Hand = [u8; 2];

/// A deal in each lane: the place in the deck of every hole card, and the deal's weight.
#[derive(Default)]
pub(super) struct Dealt {
    pub cards: [Row; 2 * Query::MAX_PLAYERS],
    pub weights: [f64; LANES],
}

pub(super) struct Dealer<'a> {
    /// In dealing order: the narrowest range first, as it has the least room to give way.
    pub players: Vec<usize>,
    tables: Vec<Table<'a>>,
    places: [u8; 64],
}

/// One player's range, tilted and ready to draw from.
struct Table<'a> {
    combos: &'a [(Combo, f64)],
    tilt: Option<Box<Tilt>>,
    /// What makes the tilted weights add up to 1.
    scale: f64,
    /// Walker's alias table: a fair pick of an entry, then of its first hand with the given chance.
    alias: Vec<(u32, [Hand; 2])>,
    /// The weight of each combo, by both its cards; on the diagonal, minus that of all with the card.
    shared: Vec<[i32; 64]>,
}

struct Tilt {
    factors: ByCard,
    inverses: ByCard,
}

impl<'a> Dealer<'a> {
    pub fn new(spot: &'a Spot) -> Self {
        let mut ranges: Vec<_> = spot.ranges().collect();
        ranges.sort_by_key(|(_, combos)| combos.len());
        let (players, ranges): (Vec<usize>, Vec<_>) = ranges.into_iter().unzip();
        let tilts = tilts(&ranges);
        let tables = ranges.iter().enumerate().map(|(seat, combos)| {
            Table::new(combos, tilts.as_ref().map(|tilts| tilts[seat]), seat > 0)
        });
        Dealer {
            players,
            tables: tables.collect(),
            places: places(spot.deck),
        }
    }

    /// A lane that meets only dead ends gets a weight of 0.
    pub fn deal(&self, rng: &mut fastrand::Rng, dealt: &mut Dealt) {
        const TRIES: usize = 8;

        let mut cards = [0; 2 * Query::MAX_PLAYERS];
        let cards = &mut cards[..2 * self.tables.len()];
        for lane in 0..LANES {
            dealt.weights[lane] = (0..TRIES)
                .find_map(|_| self.deal_one(rng, cards))
                .unwrap_or(0.0);
            for (row, &card) in dealt.cards.iter_mut().zip(&*cards) {
                row.0[lane] = self.places[usize::from(card % 64)].into();
            }
        }
    }

    #[inline(always)]
    fn deal_one(&self, rng: &mut fastrand::Rng, cards: &mut [u8]) -> Option<f64> {
        let (mut used, mut weight) = (0, 1.0);
        for (seat, table) in self.tables.iter().enumerate() {
            let free = table.free(&cards[..2 * seat]);
            let hand = if free > WHOLE / 16 {
                weight *= f64::from(free) / f64::from(WHOLE);
                loop {
                    let hand = table.draw(rng);
                    if bits(hand) & used == 0 {
                        break hand;
                    }
                }
            } else {
                let (hand, free) = table.search(rng.f64(), used)?;
                weight *= free;
                hand
            };
            if let Some(tilt) = &table.tilt {
                weight *= tilt.inverses[usize::from(hand[0])] * tilt.inverses[usize::from(hand[1])];
            }
            used |= bits(hand);
            cards[2 * seat..][..2].copy_from_slice(&hand);
        }
        Some(weight)
    }
}

fn hand(combo: Combo) -> Hand {
    combo.cards().map(|card| card.index() as u8)
}

fn bits([a, b]: Hand) -> u64 {
    1 << (a % 64) | 1 << (b % 64)
}

impl<'a> Table<'a> {
    /// `blockable` is whether any player is dealt before this one.
    fn new(combos: &'a [(Combo, f64)], tilt: Option<ByCard>, blockable: bool) -> Self {
        let tilt = tilt.map(|factors| {
            Box::new(Tilt {
                factors,
                inverses: [0.0; 52],
            })
        });
        let mut table = Table {
            combos,
            tilt,
            scale: 1.0,
            alias: Vec::new(),
            shared: Vec::new(),
        };
        table.scale = table
            .weights()
            .map(|(_, weight)| weight)
            .sum::<f64>()
            .recip();
        if let Some(tilt) = &mut table.tilt {
            // Undoing the scale too keeps a deal's weight near the sum of all true ones, in range.
            let root = table.scale.sqrt();
            tilt.inverses = tilt.factors.map(|factor| (factor * root).recip());
        }
        if blockable {
            let (mut shared, mut by_card) = (vec![[0; 64]; 52], [0; 64]);
            for (hand, weight) in table.weights() {
                let ([a, b], weight) = (
                    hand.map(|card| usize::from(card % 64)),
                    (weight * f64::from(WHOLE) + 0.5) as i32,
                );
                (shared[a][b], shared[b][a]) = (weight, weight);
                by_card[a] -= weight;
                by_card[b] -= weight;
            }
            (0..52).for_each(|card| shared[card][card] = by_card[card]);
            table.shared = shared;
        }
        table.alias = alias_table(table.weights());
        table
    }

    fn weights(&self) -> impl ExactSizeIterator<Item = (Hand, f64)> + Clone {
        self.combos.iter().map(|&(combo, weight)| {
            let tilt = |tilt: &Tilt| {
                combo
                    .cards()
                    .iter()
                    .map(|card| tilt.factors[card.index()])
                    .product()
            };
            (
                hand(combo),
                weight * self.scale * self.tilt.as_deref().map_or(1.0, tilt),
            )
        })
    }

    /// The weight of the combos that hold none of `cards`, by inclusion and exclusion.
    #[inline(always)]
    fn free(&self, cards: &[u8]) -> i32 {
        let (hands, mut free) = (cards.as_chunks::<2>().0, WHOLE);
        for (at, hand) in hands.iter().enumerate() {
            let [a, b] = hand.map(|card| usize::from(card % 64));
            let (with_a, with_b) = (&self.shared[a], &self.shared[b]);
            free += with_a[a] + with_a[b] + with_b[b];
            for earlier in &hands[..at] {
                let [c, d] = earlier.map(|card| usize::from(card % 64));
                free += with_a[c] + with_a[d] + with_b[c] + with_b[d];
            }
        }
        free
    }

    #[inline(always)]
    fn draw(&self, rng: &mut fastrand::Rng) -> Hand {
        // The whole part picks the entry, and the fraction is as good as a fresh random number.
        let pick = u128::from(rng.u64(..)) * self.alias.len() as u128;
        let (chance, hands) = &self.alias[(pick >> 64) as usize];
        hands[usize::from((pick >> 32) as u32 >= *chance)]
    }

    /// Draws among the free combos when they are too few to hit by luck, and gives their weight.
    #[cold]
    fn search(&self, uniform: f64, used: u64) -> Option<(Hand, f64)> {
        let free = self.weights().filter(|&(hand, _)| bits(hand) & used == 0);
        let total: f64 = free.clone().map(|(_, weight)| weight).sum();
        let (mut left, mut found) = (uniform * total, None);
        for (hand, weight) in free {
            (left, found) = (left - weight, Some((hand, total)));
            if left < 0.0 {
                break;
            }
        }
        found
    }
}

/// Vose's construction, from weights that add up to 1.
fn alias_table(weights: impl ExactSizeIterator<Item = (Hand, f64)>) -> Vec<(u32, [Hand; 2])> {
    const FULL: i64 = 1 << 32;

    let size = weights.len();
    // Light hands gather at the front and heavy ones at the back.
    let mut sorted = vec![(0, [0; 2]); size];
    let (mut light_end, mut heavy) = (0, size);
    for (hand, weight) in weights {
        let share = (weight * (size as i64 * FULL) as f64) as i64;
        let light = share < FULL;
        sorted[std::hint::select_unpredictable(light, light_end, heavy - 1)] = (share, hand);
        light_end += usize::from(light);
        heavy -= usize::from(!light);
    }
    // Each light hand is topped up from the first heavy one, which may thereby become the last light one.
    let mut table = Vec::with_capacity(size);
    let mut spare = sorted.get(heavy).map_or(0, |&(share, _)| share);
    while table.len() < heavy && heavy < size {
        let (share, hand) = sorted[table.len()];
        table.push((share as u32, [hand, sorted[heavy].1]));
        spare -= FULL - share;
        sorted[heavy].0 = spare;
        let next = sorted[(heavy + 1).min(size - 1)].0;
        heavy += usize::from(spare < FULL);
        spare = std::hint::select_unpredictable(spare < FULL, next, spare);
    }
    table.extend(
        sorted[table.len()..]
            .iter()
            .map(|&(_, hand)| (0, [hand; 2])),
    );
    table
}
