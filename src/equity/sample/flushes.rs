//! How much flushes change each player's chances before the flop.
//!
//! Hands are dealt as usual, but only boards on which one of them can make a flush: three cards of a suit
//! if a hand has two, four if it has one, or five. That is about one board in eight.

use fastrand::Rng;

use super::dealer::{Dealer, Dealt};
use super::moments::{Moments, Sample};
use crate::cards::{Card, CardSet};
use crate::equity::Query;
use crate::equity::boards::choose;
use crate::equity::problem::Problem;
use crate::eval::table;
use crate::simd::LANES;

/// How many boards a deal would try, if all mattered to it. The time to a given error is flat from half
/// of this to double.
const TRIES: f64 = 130.0;
/// A deck in which fewer boards than this miss the hole cards is too small for trying them at random.
const LEAST_FITTING: f64 = 0.05;
/// A unit's batches of deals, each of which is one sample.
const BATCHES: usize = 64;

/// Some cards, with the evaluator's key of their ranks.
#[derive(Clone, Copy, Default)]
struct Keyed {
    bits: u64,
    key: u32,
}

impl Keyed {
    fn new(cards: CardSet) -> Keyed {
        Keyed {
            bits: cards.bits(),
            key: table::key(cards.suit_masks()),
        }
    }

    #[inline(always)]
    fn with(self, other: Keyed) -> Keyed {
        Keyed {
            bits: self.bits | other.bits,
            key: self.key.wrapping_add(other.key),
        }
    }

    #[inline(always)]
    fn in_suit(self, suit: usize) -> u16 {
        (self.bits >> (16 * suit)) as u16
    }

    /// Every choice of `size` among `cards`.
    fn subsets(cards: &[Keyed], size: usize) -> Vec<Keyed> {
        if size == 0 {
            return vec![Keyed::default()];
        }
        let ending = |at: usize| {
            let rest = Keyed::subsets(&cards[..at], size - 1).into_iter();
            rest.map(move |rest| rest.with(cards[at]))
        };
        (size - 1..cards.len()).flat_map(ending).collect()
    }
}

/// The boards with a certain number of cards of one suit: any of `suited` with any of `offsuit`.
struct Boards {
    suit: usize,
    /// The cards of the suit that a hand needs for a flush.
    needed: usize,
    suited: Vec<Keyed>,
    offsuit: Vec<Keyed>,
}

/// Each seat's hand, all of their cards, and by suit the most cards of it in one hand.
#[derive(Clone, Copy)]
struct Deal<const MOST: usize> {
    hands: [Keyed; MOST],
    used: u64,
    longest: [u8; 4],
}

pub(super) struct Flushes<'a> {
    problem: &'a Problem,
    pub dealer: Dealer,
    known: Vec<Keyed>,
    /// Each seat's group.
    seats: Vec<usize>,
    deck: Vec<Keyed>,
    boards: Vec<Boards>,
}

impl<'a> Flushes<'a> {
    pub fn has_room(problem: &Problem) -> bool {
        let (all, free) = Flushes::count_boards(problem);
        free >= LEAST_FITTING * all
    }

    /// The boards that the deck holds, and how many of them any one deal leaves.
    fn count_boards(problem: &Problem) -> (f64, f64) {
        let dealt = 2 * (problem.ranges().count() + problem.random_players());
        let boards = |gone: usize| choose(problem.deck.len() - gone, 5) as f64;
        (boards(0), boards(dealt))
    }

    /// The cost of a unit, and about how many it takes to bring an equity's variance down to `variance`.
    pub fn cost(problem: &Problem, variance: f64) -> (f64, f64) {
        let (players, deals) = (problem.players as f64, (BATCHES * LANES) as f64);
        let deal = Dealer::cost(problem) + 25.0 * players;
        (deal * deals, (2e-3 / variance / deals).ceil())
    }

    pub fn new(problem: &'a Problem) -> Flushes<'a> {
        let dealer = Dealer::new(problem);
        let (known, players) = dealer.seating(problem);
        let group = |player| (problem.groups.iter()).position(|it| it.players.contains(player));
        let keyed = |card: Card| Keyed::new(CardSet::EMPTY.with(card));
        let deck: Vec<Keyed> = problem.deck.iter().map(keyed).collect();
        let of_suit = |suit: usize| {
            let (suited, offsuit): (Vec<_>, Vec<_>) =
                deck.iter().partition(|card| card.in_suit(suit) != 0);
            [0, 1, 2].map(|needed| Boards {
                suited: Keyed::subsets(&suited, 5 - needed),
                offsuit: Keyed::subsets(&offsuit, needed),
                suit,
                needed,
            })
        };
        Flushes {
            boards: (0..4).flat_map(of_suit).collect(),
            known: known.iter().map(|hand| Keyed::new(hand.set())).collect(),
            seats: players.iter().filter_map(group).collect(),
            problem,
            dealer,
            deck,
        }
    }

    /// One unit, with the number of boards that it played.
    pub fn work(&self, rng: Rng) -> (Moments, u64) {
        match self.seats.len() {
            3 => self.play::<3>(3, rng),
            4 => self.play::<4>(4, rng),
            seats => self.play::<{ Query::MAX_PLAYERS }>(seats, rng),
        }
    }

    /// `MOST` is at least the number of `seats`.
    #[inline(always)]
    fn play<const MOST: usize>(&self, seats: usize, mut rng: Rng) -> (Moments, u64) {
        let (in_deck, all_boards) = Flushes::count_boards(self.problem);
        let mut dealt = Dealt::default();
        let (mut moments, mut played) = (Moments::default(), 0);
        // For each set of seats, the weight of the boards that it wins thanks to flushes, less those it loses.
        let mut by_winners = vec![0.0; 1 << seats];
        let mut fitting = Vec::new();
        for _ in 0..BATCHES {
            if !self.dealer.players.is_empty() {
                self.dealer.deal(true, &mut rng, &mut dealt);
            }
            let deals: [Deal<MOST>; LANES] =
                std::array::from_fn(|lane| self.deal(seats, &dealt, lane, &mut rng));
            for boards in &self.boards {
                let (count, each) = boards.draw(&deals, TRIES / in_deck, &mut rng, &mut fitting);
                for &(lane, board) in &fitting[..count] {
                    let (mut plain, mut real) = ([0; MOST], [0; MOST]);
                    for seat in 0..seats {
                        let cards = board.with(deals[lane % LANES].hands[seat]);
                        plain[seat] = table::unsuited(cards.key);
                        real[seat] = plain[seat].max(table::flush(cards.in_suit(boards.suit)));
                    }
                    let weight = dealt.weights[lane % LANES] * each;
                    by_winners[winners(&real[..seats])] += weight;
                    by_winners[winners(&plain[..seats])] -= weight;
                }
                played += count as u64;
            }
            let mass = dealt.weights.iter().sum::<f64>() * all_boards;
            let sample = self.sample(&mut by_winners, mass);
            moments.add(self.problem.groups.len(), &sample, &sample);
        }
        (moments, played)
    }

    /// The hands of one lane of `dealt`, with the known ones before them and random ones after.
    #[inline(always)]
    fn deal<const MOST: usize>(
        &self,
        seats: usize,
        dealt: &Dealt,
        lane: usize,
        rng: &mut Rng,
    ) -> Deal<MOST> {
        let mut deal = Deal {
            hands: [Keyed::default(); MOST],
            used: 0,
            longest: [0; 4],
        };
        for seat in 0..seats {
            let mut card = |which: usize| {
                let ranged = seat - self.known.len();
                let mut card = match ranged < self.dealer.players.len() {
                    true => self.deck[usize::from(dealt.cards[ranged][which].0[lane])],
                    false => self.deck[rng.usize(..self.deck.len())],
                };
                // A random hand draws again after a clash. So does a dead end, which has no weight.
                while card.bits & deal.used != 0 {
                    card = self.deck[rng.usize(..self.deck.len())];
                }
                deal.used |= card.bits;
                card
            };
            let hand = (self.known.get(seat).copied()).unwrap_or_else(|| card(0).with(card(1)));
            let [low, high] =
                [hand.bits.trailing_zeros(), hand.bits.ilog2()].map(|it| it as usize / 16 % 4);
            deal.longest[low] = deal.longest[low].max(1);
            deal.longest[high] = deal.longest[high].max(1 + u8::from(low == high));
            deal.hands[seat] = hand;
        }
        deal
    }

    /// Shares out the weights `by_winners` among the groups, and clears them.
    fn sample(&self, by_winners: &mut [f64], mass: f64) -> Sample {
        let mut sample = Sample {
            mass,
            ..Sample::default()
        };
        for (winners, weight) in by_winners.iter_mut().enumerate().filter(|it| *it.1 != 0.0) {
            let (weight, count) = (std::mem::take(weight), winners.count_ones());
            let seats = self.seats.iter().enumerate();
            for (_, &group) in seats.filter(|it| winners >> it.0 & 1 == 1) {
                sample.pools[group][0] += weight / f64::from(count);
                sample.pools[group][1 + usize::from(count > 1)] += weight;
            }
        }
        sample
    }
}

impl Boards {
    /// Tries a `share` of these boards on the `deals` to which they matter, and puts first in `fitting` those
    /// that share no card with their deal. Gives their number, and how many boards each stands for.
    #[inline(always)]
    fn draw<const MOST: usize>(
        &self,
        deals: &[Deal<MOST>; LANES],
        share: f64,
        rng: &mut Rng,
        fitting: &mut Vec<(usize, Keyed)>,
    ) -> (usize, f64) {
        let (mut lanes, mut wanting) = ([0; LANES], 0);
        for (lane, deal) in deals.iter().enumerate() {
            lanes[wanting % LANES] = lane;
            wanting += usize::from(usize::from(deal.longest[self.suit % 4]) >= self.needed);
        }
        let pairings = (wanting * self.suited.len() * self.offsuit.len()) as f64;
        let tries = (pairings * share).ceil() as usize;
        if tries == 0 {
            return (0, 0.0);
        }
        fitting.resize(fitting.len().max(tries), Default::default());
        let (mut at, mut count) = (rng.usize(..wanting), 0);
        for _ in 0..tries {
            let bits = rng.u64(..);
            let pick =
                |parts: &[Keyed], bits: u64| parts[((bits * parts.len() as u64) >> 32) as usize];
            let board =
                pick(&self.suited, bits >> 32).with(pick(&self.offsuit, bits & 0xffff_ffff));
            let lane = lanes[at % LANES];
            fitting[count] = (lane, board);
            count += usize::from(board.bits & deals[lane % LANES].used == 0);
            at = if at + 1 == wanting { 0 } else { at + 1 };
        }
        (count, pairings / tries as f64)
    }
}

/// A bit for each of the greatest `strengths`.
#[inline(always)]
fn winners(strengths: &[u32]) -> usize {
    let best = strengths.iter().fold(0, |best, &it| best.max(it));
    (strengths.iter().enumerate()).fold(0, |bits, (seat, &it)| {
        bits | usize::from(it == best) << seat
    })
}
