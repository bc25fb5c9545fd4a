//! Deals hands from weighted ranges, however much they overlap.
//!
//! Starting afresh whenever two hands clash is fair, but all but stalls on crowded ranges. Here
//! each player draws in turn from the combos that are still free. That alone would be biased, so the
//! deal is weighed by how much of each range was still free, which cancels the bias exactly.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::deck::places;
use super::importance::{ByCard, tilts};
use crate::cards::Combo;
use crate::equity::Query;
use crate::equity::boards::choose;
use crate::equity::problem::{Hole, Problem};
use crate::simd::{LANES, Row};

/// The whole of a range's chances, in the units of [`Table::shared`].
const WHOLE: i32 = 1 << 30;

/// The part of a crowded range's draws that ignore the weights. In a crowd even a very light combo
/// may be what makes room for the others, so none may be left all but undrawn.
const BLIND: f64 = 0.04;

/// A deal in each lane: the place in the deck of every hole card, and the deal's weight.
pub(super) struct Dealt {
    pub cards: [[Row; 2]; Query::MAX_PLAYERS],
    pub weights: [f64; LANES],
}

impl Default for Dealt {
    fn default() -> Dealt {
        Dealt {
            cards: Default::default(),
            weights: [1.0; LANES],
        }
    }
}

pub(super) struct Dealer {
    /// In dealing order: the narrowest range first, as it has the least room to give way.
    pub players: Vec<usize>,
    tables: Vec<Table>,
    /// The first few players' tables as one, which only a long run repays the making of.
    merged: OnceLock<Option<Table>>,
}

/// The cards of one player, or in a merged table of up to three.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Hand {
    /// Of the cards in the deck.
    places: [[u8; 2]; 3],
    /// Of the hand in its table.
    index: u16,
}

impl Hand {
    fn bits(self, seat: usize) -> u64 {
        1 << (self.places[seat][0] % 64) | 1 << (self.places[seat][1] % 64)
    }
}

/// One player's range, or several merged, ready to draw from.
#[derive(Default)]
struct Table {
    seats: usize,
    /// The chance that the seats' hands would not have clashed, had they been drawn apart.
    mass: f64,
    /// Each hand with its chance of being drawn.
    hands: Vec<(Hand, f64)>,
    /// Each hand's weight over its chance; empty if that is the same for all.
    corrections: Vec<f64>,
    /// Walker's alias table: a fair pick of an entry, then of its first hand with the given chance.
    alias: Vec<(u32, [Hand; 2])>,
    /// The chance of each hand, 64 by 64 by its cards; on the diagonal, minus that of all with the card.
    shared: Vec<i32>,
}

impl Dealer {
    pub fn new(problem: &Problem) -> Self {
        let mut ranges: Vec<_> = problem.ranges().collect();
        ranges.sort_by_key(|(_, combos)| combos.len());
        let (players, ranges): (Vec<usize>, Vec<_>) = ranges.into_iter().unzip();
        let (tilts, places) = (tilts(&ranges), places(problem.deck));
        let table = |seat: usize| {
            let tilt = tilts.as_ref().map(|tilts| &tilts[seat]);
            let mut table = Table::new(ranges[seat], tilt, &places);
            if seat > 0 {
                table.shared = shared_chances(&table.hands);
            }
            table
        };
        Dealer {
            players,
            tables: (0..ranges.len()).map(table).collect(),
            merged: OnceLock::new(),
        }
    }

    /// The cost of one deal.
    pub fn cost(problem: &Problem) -> f64 {
        let ranges = problem.ranges().count() as f64;
        1.5 * problem.players as f64 + ranges * (3.0 * ranges - 1.0)
    }

    /// The known hands, and every player: first those, then the dealer's, and then those with random hands.
    pub fn seating(&self, problem: &Problem) -> (Vec<Combo>, Vec<usize>) {
        let (mut known, mut players, mut random) = (Vec::new(), Vec::new(), &[][..]);
        for group in &problem.groups {
            match group.holding {
                Hole::Known(combo) => {
                    known.push(combo);
                    players.extend(&group.players);
                }
                Hole::Random => random = &group.players,
                Hole::Weighted(_) => {}
            }
        }
        players.extend(self.players.iter().chain(random));
        (known, players)
    }

    /// An estimate of the weight of all the ways to deal the hands.
    pub fn total_weight(&self, problem: &Problem, rng: &mut fastrand::Rng) -> f64 {
        const BATCHES: usize = 16;
        let random = self.players.len()..self.players.len() + problem.random_players();
        let mut total: f64 =
            (random.map(|before| choose(problem.deck.len() - 2 * before, 2) as f64)).product();
        let Some(first) = self.tables.first() else {
            return total;
        };
        if first.corrections.is_empty() {
            let sum = |combos: &[(Combo, f64)]| combos.iter().map(|it| it.1).sum::<f64>();
            total *= problem.ranges().map(|it| sum(it.1)).product::<f64>();
        }
        let mut dealt = Dealt::default();
        let batch = |_| {
            self.deal(false, rng, &mut dealt);
            dealt.weights.iter().sum::<f64>()
        };
        total * (0..BATCHES).map(batch).sum::<f64>() / (BATCHES * LANES) as f64
    }

    /// How many of the first ranges, which have these sizes, go into one merged table.
    fn mergeable(sizes: impl Iterator<Item = usize>) -> usize {
        let mut deals = 1;
        let fits = |size: &usize| {
            deals *= size;
            deals <= 1 << 15
        };
        sizes.take(3).take_while(fits).count()
    }

    /// A lane that meets a dead end gets a weight of 0.
    pub fn deal(&self, long_run: bool, shared_rng: &mut fastrand::Rng, dealt: &mut Dealt) {
        let merge = || {
            let seats = Dealer::mergeable(self.tables.iter().map(|table| table.hands.len()));
            (seats > 1).then(|| Table::merge(&self.tables[..seats]))
        };
        let merged = long_run.then(|| self.merged.get_or_init(merge).as_ref());
        let first = merged.flatten().unwrap_or(&self.tables[0]);

        // A copy stays in a register.
        let mut rng = shared_rng.clone();
        let (mut used, mut hands) = ([0; LANES], [Hand::default(); LANES]);
        hands.fill_with(|| first.draw(&mut rng));
        dealt.weights = [first.mass; LANES];
        first.record(&hands, 0, dealt);

        let mut last = first;
        for (seat, table) in self.tables.iter().enumerate().skip(first.seats) {
            for seat in 0..last.seats {
                used.iter_mut()
                    .zip(&hands)
                    .for_each(|(used, hand)| *used |= hand.bits(seat));
            }
            let free = table.free(&dealt.cards[..seat]);
            let (mut waiting, mut count) = ([0; LANES], 0);
            for (lane, weight) in dealt.weights.iter_mut().enumerate() {
                if *weight == 0.0 {
                    continue;
                }
                if free[lane] > WHOLE / 32 {
                    *weight *= f64::from(free[lane]) * (1.0 / f64::from(WHOLE));
                    waiting[count % LANES] = lane;
                    count += 1;
                } else {
                    let (hand, free) = table.search(rng.f64(), used[lane]);
                    (hands[lane], *weight) = (hand, *weight * free);
                }
            }
            // All lanes draw, then all that clashed, and so on: no branch depends on one draw.
            while count > 0 {
                for at in 0..std::mem::take(&mut count) {
                    let lane = waiting[at % LANES] % LANES;
                    hands[lane] = table.draw(&mut rng);
                    waiting[count % LANES] = lane;
                    count += usize::from(hands[lane].bits(0) & used[lane] != 0);
                }
            }
            table.record(&hands, seat, dealt);
            last = table;
        }
        *shared_rng = rng;
    }
}

impl Table {
    fn new(combos: &[(Combo, f64)], tilt: Option<&ByCard>, places: &[u8; 64]) -> Self {
        let hand = |(&(combo, weight), index): (&(Combo, f64), u16)| {
            let [a, b] = combo.cards().map(|card| card.index());
            let hand = Hand {
                places: [[places[a % 64], places[b % 64]]; 3],
                index,
            };
            (hand, tilt.map_or(weight, |tilt| weight * tilt[a] * tilt[b]))
        };
        let mut hands: Vec<_> = combos.iter().zip(0..=u16::MAX).map(hand).collect();
        let blind = if tilt.is_some() { BLIND } else { 0.0 };
        let scale = (1.0 - blind) / hands.iter().map(|&(_, weight)| weight).sum::<f64>();
        let floor = blind / hands.len() as f64;
        let mut corrections = Vec::new();
        for ((_, chance), (_, weight)) in hands.iter_mut().zip(combos) {
            *chance = *chance * scale + floor;
            corrections.extend(tilt.map(|_| weight / *chance));
        }
        Table {
            seats: 1,
            mass: 1.0,
            alias: alias_table(&hands),
            hands,
            corrections,
            shared: Vec::new(),
        }
    }

    /// Every deal to the players of `tables` in which no hands clash.
    fn merge(tables: &[Table]) -> Table {
        let mut deals = vec![(Hand::default(), 0_u64, 1.0, 1.0)];
        for (seat, table) in tables.iter().enumerate() {
            let mut longer = Vec::new();
            for (mut deal, used, chance, correction) in deals {
                for (hand, own) in table.hands.iter().filter(|it| it.0.bits(0) & used == 0) {
                    deal.places[seat] = hand.places[0];
                    let own_correction = table.corrections.get(usize::from(hand.index));
                    let correction = correction * own_correction.unwrap_or(&1.0);
                    longer.push((deal, used | hand.bits(0), chance * own, correction));
                }
            }
            deals = longer;
        }
        let mass = deals.iter().map(|&(_, _, chance, _)| chance).sum();
        let mut merged = Table {
            seats: tables.len(),
            mass,
            ..Table::default()
        };
        for (&(hand, _, chance, correction), index) in deals.iter().zip(0..=u16::MAX) {
            merged.hands.push((Hand { index, ..hand }, chance / mass));
            if !tables[0].corrections.is_empty() {
                merged.corrections.push(correction);
            }
        }
        merged.alias = alias_table(&merged.hands);
        merged
    }

    /// Enters a hand from this table into each lane's deal, from `seat` on.
    #[inline(always)]
    fn record(&self, hands: &[Hand; LANES], seat: usize, dealt: &mut Dealt) {
        for (own, [first, second]) in (0..self.seats.min(3)).zip(&mut dealt.cards[seat..]) {
            let mut both = Row::default();
            for (both, hand) in both.0.iter_mut().zip(hands) {
                *both = u16::from_le_bytes(hand.places[own]);
            }
            for (lane, both) in both.0.into_iter().enumerate() {
                (first.0[lane], second.0[lane]) = (both & 0xff, both >> 8);
            }
        }
        if !self.corrections.is_empty() {
            for (weight, hand) in dealt.weights.iter_mut().zip(hands) {
                let correction = self.corrections.get(usize::from(hand.index));
                *weight *= correction.unwrap_or(&0.0);
            }
        }
    }

    /// In each lane, the chance of a hand with none of the `dealt` cards, by inclusion and exclusion.
    /// Lanes that met a dead end may hold a card twice, and get nonsense.
    fn free(&self, dealt: &[[Row; 2]]) -> [i32; LANES] {
        let (mut free, cards) = ([WHOLE; LANES], dealt.as_flattened());
        let shared = &self.shared[..64 * 64];
        for (at, card) in cards.iter().enumerate() {
            for other in &cards[..=at] {
                for (lane, free) in free.iter_mut().enumerate() {
                    let both = usize::from(card.0[lane] << 6 | other.0[lane]);
                    *free = free.wrapping_add(shared[both % (64 * 64)]);
                }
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

    /// Draws among the free hands when they are too few to hit by luck, and gives their chance.
    #[cold]
    fn search(&self, uniform: f64, used: u64) -> (Hand, f64) {
        let free = |&(hand, chance): &(Hand, f64)| chance * f64::from(hand.bits(0) & used == 0);
        let total: f64 = self.hands.iter().map(free).sum();
        let (mut sum, target) = (0.0, (1.0 - uniform) * total);
        let found = self.hands.iter().find(|entry| {
            sum += free(entry);
            sum >= target
        });
        found.map_or((Hand::default(), 0.0), |&(hand, _)| (hand, total))
    }
}

fn shared_chances(hands: &[(Hand, f64)]) -> Vec<i32> {
    let mut shared = vec![[0; 64]; 64];
    for &(hand, chance) in hands {
        let [a, b] = hand.places[0].map(|place| usize::from(place % 64));
        let chance = (chance * f64::from(WHOLE) + 0.5) as i32;
        (shared[a][b], shared[b][a]) = (chance, chance);
    }
    for (card, row) in shared[..52].iter_mut().enumerate() {
        row[card] = -row.iter().sum::<i32>();
    }
    shared.into_flattened()
}

/// Vose's construction, from chances that add up to 1.
fn alias_table(hands: &[(Hand, f64)]) -> Vec<(u32, [Hand; 2])> {
    const FULL: i64 = 1 << 32;

    let size = hands.len();
    // Light hands gather at the front and heavy ones at the back.
    let mut sorted = vec![(0, Hand::default()); size];
    let (mut light_end, mut heavy) = (0, size);
    for &(hand, chance) in hands {
        let share = (chance * (size as i64 * FULL) as f64) as i64;
        let light = share < FULL;
        sorted[select_unpredictable(light, light_end, heavy - 1)] = (share, hand);
        light_end += usize::from(light);
        heavy -= usize::from(!light);
    }
    // Each light hand is topped up from the first heavy one, which may thereby become the last light one.
    let mut table = Vec::with_capacity(size);
    while table.len() < heavy && heavy < size {
        let ((share, hand), (spare, donor)) = (sorted[table.len()], sorted[heavy]);
        table.push((share as u32, [hand, donor]));
        sorted[heavy].0 = spare - (FULL - share);
        heavy += usize::from(spare - (FULL - share) < FULL);
    }
    let rest = &sorted[table.len()..];
    table.extend(rest.iter().map(|&(_, hand)| (0, [hand; 2])));
    table
}
