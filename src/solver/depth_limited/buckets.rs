//! What becomes of each group of hands on the later streets: a bucket of strength, for each kind of card.
//!
//! A vector has a lane for each kind of next card: one for each rank, and three for the cards that
//! bring a third of a suit. A row of them is one bucket.

use super::groups::Group;
use crate::cards::{Card, CardSet};
use crate::eval::{HandRank, evaluate_many};
use crate::simd::floats::{FloatRow, WIDTH};

pub(super) const BUCKETS: usize = 20;

/// A strength is the share of both ranges that a hand beats, out of this many.
const FULL: usize = 1024;
/// The strength of a hand that the board blocks.
const BLOCKED: u16 = FULL as u16;

/// The strengths that part the buckets on the river. The top is finest: big pots are played there.
const RIVER_EDGES: [f32; BUCKETS - 1] = [
    0.06, 0.13, 0.2, 0.28, 0.36, 0.44, 0.52, 0.6, 0.67, 0.73, 0.78, 0.83, 0.87, 0.9, 0.93, 0.955,
    0.975, 0.988, 0.996,
];
/// On the turn, hands are parted by their mean strength on the river, and draws are kept apart.
const MADE_EDGES: [f32; 14] = [
    0.12, 0.22, 0.32, 0.42, 0.51, 0.59, 0.66, 0.73, 0.79, 0.84, 0.89, 0.93, 0.96, 0.983,
];
const DRAW_EDGES: [f32; BUCKETS - MADE_EDGES.len() - 2] = [0.28, 0.38, 0.5, 0.62];
/// A draw has a mean strength below the first of these, yet passes the second on the third's share of rivers.
const DRAW_MEAN: f32 = 0.73;
const STRONG: u16 = (0.87 * FULL as f32) as u16;
const DRAW_HITS: f32 = 0.14;

/// A place that a group may come to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Landing {
    /// The bucket times [`WIDTH`], plus the lane.
    pub cell: u16,
    /// How many cards take it there.
    pub cards: f32,
}

#[derive(Debug, Default)]
pub(super) struct Buckets {
    /// For each group, where the next card takes it.
    pub landings: Vec<Vec<Landing>>,
    /// For each lane, what one of its cards adds to the opponent's reach there.
    pub per_card: [f32; WIDTH],
    /// From a flop: for each bucket on the turn, the chance of each on the river.
    pub rivers: Vec<[FloatRow; BUCKETS]>,
}

fn bucket(edges: &[f32], strength: f32) -> usize {
    edges.partition_point(|&edge| edge <= strength)
}

fn lane(board: CardSet, card: Card) -> usize {
    match board.suit_masks()[card.suit().index()].count_ones() {
        0 | 1 => card.rank().index(),
        _ => 13 + card.rank().index() * 3 / 13,
    }
}

/// Finds the strengths of one list of groups on any number of boards.
struct Ranker<'a> {
    groups: &'a [Group],
    weights: &'a [f32],
    /// For each card, the share of each group that does not hold it.
    open: Vec<Vec<f32>>,
    sets: Vec<CardSet>,
    ranks: Vec<HandRank>,
    places: Vec<u16>,
}

impl Ranker<'_> {
    /// The strengths once the `cards` have come. Many groups tie, so equal ranks are gathered in a hash
    /// table and only those are sorted.
    fn strengths(&mut self, board: CardSet, cards: &[Card]) -> Vec<u16> {
        const SLOTS: usize = 1024;
        let board = board | cards.iter().collect();
        let hand = |group: &Group| group.without(board).map_or(board, |it| it.set() | board);
        self.sets.clear();
        self.sets.extend(self.groups.iter().map(hand));
        self.ranks.clear();
        evaluate_many(&self.sets, &mut self.ranks);

        let (mut ranks, mut weights) = ([u32::MAX; SLOTS], [0.0; SLOTS]);
        let mut distinct = Vec::with_capacity(256);
        self.places.clear();
        for (group, (rank, &set)) in self.ranks.iter().zip(&self.sets).enumerate() {
            if set == board {
                self.places.push(SLOTS as u16);
                continue;
            }
            let mut slot = (rank.0.wrapping_mul(0x9e37_79b9) >> 22) as usize;
            while ranks[slot] != rank.0 {
                if ranks[slot] == u32::MAX {
                    ranks[slot] = rank.0;
                    distinct.push(u64::from(rank.0) << 16 | slot as u64);
                } else {
                    slot = (slot + 1) % SLOTS;
                }
            }
            let open = cards.iter().map(|card| self.open[card.index()][group]);
            weights[slot] += self.weights[group] * open.product::<f32>();
            self.places.push(slot as u16);
        }
        distinct.sort_unstable();
        let slots = || distinct.iter().map(|&key| usize::from(key as u16));
        let scale = (FULL - 1) as f32 / slots().map(|slot| weights[slot]).sum::<f32>();
        let (mut strengths, mut below) = ([BLOCKED; SLOTS + 1], 0.0);
        for slot in slots() {
            strengths[slot] = ((below + weights[slot] / 2.0) * scale) as u16;
            below += weights[slot];
        }
        let strength = |&place: &u16| strengths[usize::from(place)];
        self.places.iter().map(strength).collect()
    }
}

/// The strengths on a river, and the share of each group that does not hold its card.
type River<'a> = (&'a [u16], &'a [f32]);

/// Each group's bucket on a turn, from the `rivers` that follow.
fn turn_buckets(rivers: &[River], groups: usize) -> Vec<Option<usize>> {
    let [mut sums, mut hits, mut counts] = [0; 3].map(|_| vec![0.0; groups]);
    for &(strengths, open) in rivers {
        let each = sums.iter_mut().zip(&mut hits).zip(&mut counts);
        for (((sum, hits), count), (&strength, open)) in each.zip(strengths.iter().zip(open)) {
            let open = open * f32::from(strength != BLOCKED);
            *sum += open * f32::from(strength);
            *hits += open * f32::from(strength > STRONG);
            *count += open;
        }
    }
    let own = |group: usize| {
        let count = counts[group];
        let mean = sums[group] / (count * FULL as f32);
        let is_draw = mean < DRAW_MEAN && hits[group] >= DRAW_HITS * count;
        (count > 0.0).then(|| match is_draw {
            true => MADE_EDGES.len() + 1 + bucket(&DRAW_EDGES, mean),
            false => bucket(&MADE_EDGES, mean),
        })
    };
    (0..groups).map(own).collect()
}

impl Buckets {
    /// The buckets of `groups` after a flop or a turn. `weights` are those of both ranges together.
    pub fn new(board: CardSet, groups: &[Group], weights: &[f32], every_river: bool) -> Buckets {
        let open = |card| groups.iter().map(|it| it.share_without(card)).collect();
        let mut ranker = Ranker {
            groups,
            open: Card::all().map(open).collect(),
            weights,
            sets: Vec::new(),
            ranks: Vec::new(),
            places: Vec::new(),
        };
        let deck: Vec<Card> = (CardSet::DECK - board).iter().collect();
        let on_river: Vec<usize> = (0..FULL)
            .map(|strength| bucket(&RIVER_EDGES, (strength as f32 + 0.5) / FULL as f32))
            .collect();
        let mut buckets = Buckets {
            landings: vec![Vec::with_capacity(2 * WIDTH); groups.len()],
            per_card: [0.0; WIDTH],
            rivers: Vec::new(),
        };
        if board.len() == 4 {
            for &card in &deck {
                let strengths = ranker.strengths(board, &[card]);
                let own = |&strength: &u16| on_river.get(usize::from(strength)).copied();
                let open = &ranker.open[card.index()];
                buckets.land(lane(board, card), strengths.iter().map(own), open);
            }
        } else {
            // This leaves each turn one river of each rank, and about three of each suit.
            let number = |card: Card| card.rank().index() + card.suit().index();
            let mut boards = Vec::new();
            for (at, &first) in deck.iter().enumerate() {
                for &second in &deck[..at] {
                    if every_river || (number(first) + number(second)) % 4 == 0 {
                        boards.push(([first, second], ranker.strengths(board, &[first, second])));
                    }
                }
            }
            buckets.rivers = vec![Default::default(); BUCKETS];
            for &card in &deck {
                let rivers = boards.iter().filter_map(|(cards, strengths)| {
                    let other = cards[1 - cards.iter().position(|&it| it == card)?];
                    Some((&strengths[..], &ranker.open[other.index()][..]))
                });
                let rivers: Vec<River> = rivers.collect();
                let (on_turn, lane) = (turn_buckets(&rivers, groups.len()), lane(board, card));
                let open = &ranker.open[card.index()];
                for (group, from) in on_turn.iter().enumerate() {
                    let Some(from) = *from else { continue };
                    let (chances, weight) =
                        (&mut buckets.rivers[from], weights[group] * open[group]);
                    for (strengths, open) in &rivers {
                        if let Some(&to) = on_river.get(usize::from(strengths[group])) {
                            chances[to].0[lane] += weight * open[group];
                        }
                    }
                }
                buckets.land(lane, on_turn.into_iter(), open);
            }
            for (chances, lane) in (0..BUCKETS).flat_map(|from| (0..WIDTH).map(move |l| (from, l)))
            {
                let chances = &mut buckets.rivers[chances];
                let total: f32 = chances.iter().map(|chance| chance.0[lane]).sum();
                (chances.iter_mut()).for_each(|chance| chance.0[lane] /= total.max(1e-20));
            }
        }
        // Each player holds two of the cards, which the other's reach must not count as lost.
        let scale = deck.len() as f32 / ((deck.len() - 2) as f32).powi(2);
        buckets.per_card = buckets.per_card.map(|cards| scale / cards.max(1.0));
        buckets
    }

    /// Notes the bucket to which one card of `lane` takes the `open` share of each group.
    fn land(&mut self, lane: usize, buckets: impl Iterator<Item = Option<usize>>, open: &[f32]) {
        self.per_card[lane] += 1.0;
        for ((landings, bucket), &cards) in self.landings.iter_mut().zip(buckets).zip(open) {
            let Some(bucket) = bucket else { continue };
            let cell = (bucket * WIDTH + lane) as u16;
            match landings.iter_mut().rev().find(|known| known.cell == cell) {
                Some(known) => known.cards += cards,
                None => landings.push(Landing { cell, cards }),
            }
        }
    }
}
