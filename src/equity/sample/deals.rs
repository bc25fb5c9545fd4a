//! Samples any spot, 32 deals a vector.
//!
//! Hands from ranges are dear to deal, so each lane keeps them for a few rounds of fresh boards and
//! random hands. The error is worked out between lanes, which are independent, not between rounds.

use fastrand::Rng;

use super::dealer::{Dealer, Dealt};
use super::deck::{Cards, Deck};
use super::moments::Moments;
use super::seeds::unit_rng;
use crate::cards::Combo;
use crate::equity::job::Job;
use crate::equity::problem::Problem;
use crate::equity::report::Outcome;
use crate::equity::showdown::{POT, Showdown};
use crate::equity::{Method, Query};
use crate::eval::vector::Strength;
use crate::simd::{LANES, Row, kernel};

const SEATS: usize = Query::MAX_PLAYERS;

/// Units grow by this many trials each, so that a coarse precision is not overshot by much.
const STEP: u64 = 1024;

/// A run that has made this many trials is likely to repay a dearer set-up.
const LONG_RUN: u64 = 15 * STEP;

pub(crate) struct Deals<'a> {
    problem: &'a Problem,
    seed: u64,
    trials: Option<u64>,
    dealer: Dealer,
    known: Vec<Combo>,
    /// Sets of players whose results are pooled.
    pools: Vec<&'a [usize]>,
    /// The pool of each seat: first the known hands, then the dealer's players, then random hands.
    seats: Vec<usize>,
    /// The size of a full unit, in steps.
    steps: u64,
}

/// The cost of one trial, and how many rounds a deal from the ranges is best kept for.
fn pace(problem: &Problem) -> (f64, usize) {
    let ranges = problem.ranges().count() as f64;
    let drawn = (problem.to_come() + 2 * problem.random_players()) as f64;
    let round = 1.0 + 1.2 * problem.players as f64 + drawn * (0.45 + 0.02 * (drawn + 4.0 * ranges));
    let deal = Dealer::cost(problem);
    if ranges == 0.0 {
        return (round, 16);
    }
    // About how much more of the variance comes from the cards drawn each round than from the ranges.
    let ratio = [0.0, 0.3, 0.8, 1.5, 3.0, 6.0][problem.to_come()]
        + 0.1 * (drawn - problem.to_come() as f64);
    let rounds = (ratio * deal / round).sqrt().round().clamp(1.0, 16.0);
    (round + deal / rounds, rounds as usize)
}

impl<'a> Deals<'a> {
    pub fn cost(problem: &Problem, trials: Option<u64>, precision: Option<f64>) -> f64 {
        // One trial's standard deviation is some 45 points.
        let for_precision = precision.map(|points| (45.0 / points).powi(2).max(STEP as f64));
        let for_trials = trials.map_or(f64::INFINITY, |trials| trials as f64);
        5000.0 + pace(problem).0 * for_precision.unwrap_or(f64::INFINITY).min(for_trials)
    }

    pub fn new(problem: &'a Problem, seed: u64, trials: Option<u64>) -> Self {
        let dealer = Dealer::new(problem);
        // Pooling everyone would leave no error by which to tell when wins and ties are precise.
        let pools: Vec<&[usize]> = match &problem.groups[..] {
            [everyone] => everyone.players.chunks(1).collect(),
            groups => groups.iter().map(|group| &group.players[..]).collect(),
        };
        let (known, players) = dealer.seating(problem);
        let seats = (players.iter())
            .filter_map(|player| pools.iter().position(|pool| pool.contains(player)))
            .collect();
        let steps = ((2.5e5 / pace(problem).0) as u64 / STEP).max(1);
        Deals {
            problem,
            seed,
            trials,
            dealer,
            known,
            pools,
            seats,
            steps,
        }
    }

    /// The trials in all units before this one.
    fn trials_before(&self, unit: u64) -> u64 {
        let growing = unit.min(self.steps);
        let steps = (unit - growing)
            .saturating_mul(self.steps)
            .saturating_add(growing * (growing + 1) / 2);
        steps
            .saturating_mul(STEP)
            .min(self.trials.unwrap_or(u64::MAX))
    }
}

/// Each lane is a sample, whose mass is its deal's weight times its rounds.
impl Job for Deals<'_> {
    type Tally = Moments;
    const METHOD: Method = Method::MonteCarlo;

    fn units(&self) -> u128 {
        let steps = self.trials.unwrap_or(u64::MAX).div_ceil(STEP);
        let growing = (1..self.steps).find(|units| units * (units + 1) / 2 >= steps);
        let rest = steps.saturating_sub(self.steps * (self.steps + 1) / 2);
        growing
            .unwrap_or(self.steps + rest.div_ceil(self.steps))
            .into()
    }

    fn work(&self, unit: u64) -> Moments {
        let before = self.trials_before(unit);
        let trials = (self.trials_before(unit + 1) - before) as usize;
        let rng = unit_rng(self.seed, unit);
        play(self.problem.simd, self, rng, trials, before >= LONG_RUN)
    }

    fn outcome(&self, moments: &Moments, done: u64) -> Option<Outcome> {
        let (mass, trials) = (moments.mass, self.trials_before(done));
        if mass <= 0.0 {
            return None;
        }
        // The number of equal lanes that would tell as much as these unequal ones.
        let lanes = mass / moments.mass_squared * mass;
        // An outcome that has not come up yet may still be as likely as one independent sample.
        let unseen = match (self.known.len(), self.dealer.players.len()) {
            (known, _) if known == self.problem.players && self.problem.to_come() == 0 => 0.0,
            (_, 0) => 1.0 / trials as f64,
            _ => 1.0 / lanes,
        };
        let mut outcome = Outcome::new(Method::MonteCarlo, trials, self.problem.players);
        outcome.grain = unseen;
        for (pool, players) in self.pools.iter().enumerate() {
            let (chances, variance) = moments.chances(pool);
            let variance = variance * lanes / (lanes - 1.0).max(0.5);
            outcome.share(players, chances, (variance + unseen * unseen).sqrt());
        }
        Some(outcome)
    }
}

/// Sums are kept eight abreast, which any vector unit can add in the same order.
type Abreast = [f64; 8];

kernel! {
    fn play<V: Lanes>(deals: &Deals<'_>, rng: Rng, trials: usize, long_run: bool) -> Moments {
        let Deals { problem, dealer, known, seats, pools, .. } = deals;
        let mut rng = rng;
        // Enough lanes for a sound error, even in a small unit.
        let rounds = pace(problem).1.min(trials / 128).max(1);
        let (ranged, random) = (2 * known.len(), 2 * (known.len() + dealer.players.len()));
        let (holes, all) = (2 * seats.len(), 2 * seats.len() + problem.to_come());

        let mut deck = Deck::<V>::new(problem.deck, problem.board, &mut rng);
        let mut cards = [Cards::<V>::none(); 2 * SEATS + 5];
        for (slot, card) in cards.iter_mut().zip(known.iter().flat_map(|combo| combo.cards())) {
            *slot = Cards::splat(card);
        }
        let mut hands = [Strength::<V>::zero(); SEATS];
        let mut dealt = Dealt::default();
        let lanes = V::load(&Row(std::array::from_fn(|lane| lane as u16)));
        let (mut masses, mut sums) = ([Abreast::default(); 2], [[Abreast::default(); 5]; SEATS]);
        let mut tallies = [[V::zero(); 3]; SEATS];

        let mut left = trials;
        while left > 0 {
            deck.gather(0);
            if ranged < random {
                dealer.deal(long_run, &mut rng, &mut dealt);
                for (card, places) in cards[ranged..random].iter_mut().zip(dealt.cards.as_flattened()) {
                    *card = deck.take(V::load(places));
                }
            }
            let mut played = V::zero();
            for _ in 0..rounds.min(left.div_ceil(LANES)) {
                deck.gather(random - ranged);
                deck.fill(&mut cards[random..all]);
                let board = deck.board(&cards[holes..all]);
                for (hand, &hole) in hands.iter_mut().zip(cards[..holes].as_chunks().0) {
                    *hand = board.with(hole).strength();
                }
                let showdown = Showdown::of(&hands[..seats.len()]);
                let counts = V::splat(left.min(LANES) as u16).gt(lanes);
                let one = V::splat(1).when(counts);
                let prizes = [
                    showdown.share().when(counts),
                    one.unless(showdown.split()),
                    one.when(showdown.split()),
                ];
                for (&hand, &pool) in hands.iter().zip(seats) {
                    let won = showdown.won_by(hand);
                    for at in 0..3 {
                        tallies[pool][at] = tallies[pool][at] + prizes[at].when(won);
                    }
                }
                played = played + one;
                left = left.saturating_sub(LANES);
            }

            let mass = weighed(played.row(), &dealt.weights);
            add(&mut masses[0], &mass, &[1.0; LANES]);
            add(&mut masses[1], &mass, &mass);
            for (sums, tally) in sums.iter_mut().zip(&mut tallies[..pools.len()]) {
                let take = weighed(tally[0].row(), &dealt.weights);
                add(&mut sums[0], &take, &[1.0; LANES]);
                add(&mut sums[1], &weighed(tally[1].row(), &dealt.weights), &[1.0; LANES]);
                add(&mut sums[2], &weighed(tally[2].row(), &dealt.weights), &[1.0; LANES]);
                add(&mut sums[3], &take, &take);
                add(&mut sums[4], &take, &mass);
                *tally = [V::zero(); 3];
            }
        }

        let total = |sums: Abreast| sums.iter().sum::<f64>();
        let mut moments = Moments {
            mass: total(masses[0]),
            mass_squared: total(masses[1]),
            ..Moments::default()
        };
        let pot = f64::from(POT);
        for (moments, sums) in moments.pools.iter_mut().zip(&sums[..pools.len()]) {
            let [take, wins, ties, squared, crossed] = sums.map(total);
            *moments = [take / pot, wins, ties, squared / pot / pot, crossed / pot];
        }
        moments
    }
}

#[inline(always)]
fn weighed(counts: Row, weights: &[f64; LANES]) -> [f64; LANES] {
    let mut products = *weights;
    for (product, count) in products.iter_mut().zip(counts.0) {
        *product *= f64::from(count);
    }
    products
}

/// Adds the products of `a` and `b`.
#[inline(always)]
fn add(sums: &mut Abreast, a: &[f64; LANES], b: &[f64; LANES]) {
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for at in 0..8 {
            sums[at] += a[at] * b[at];
        }
    }
}
