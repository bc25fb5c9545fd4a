//! Each player's chances before the flop as if there were no flushes.
//!
//! Every line-up of ranks is played, with its exact weight, so none of the error comes from who holds what.
//! A line-up meets a random stretch of the shuffled classes of boards, as long as its weight deserves,
//! or all of them. The two halves of a stretch give its error.

use fastrand::Rng;

use super::moments::{Moments, Sample};
use crate::equity::Query;
use crate::equity::boards::{Block, Pass};
use crate::equity::exact::{Kind, Lineup, Lineups, Seating, Tallies};
use crate::equity::problem::Problem;
use crate::equity::showdown::POT;
use crate::eval::vector::Strength;
use crate::simd::{Lanes, Row, kernel};

/// The variance of an equity over one block of boards, as measured on the benchmark's rows.
const BLOCK_VARIANCE: f64 = 0.011;

/// One sweep over all line-ups, cut into units.
pub(super) struct Ranks<'a> {
    problem: &'a Problem,
    pass: Pass,
    seating: Seating,
    /// How many blocks all line-ups play together.
    plays: f64,
    unit_lineups: u128,
    pub cost: f64,
    /// The weight of all deals, roughly.
    total: f64,
    /// For each two ranks, their strength on each block.
    strengths: Vec<Vec<[Row; 2]>>,
}

impl<'a> Ranks<'a> {
    /// The plan of a sweep whose equities have about this `variance`. It cannot work until it is `prepared`.
    pub fn plan(problem: &'a Problem, variance: f64) -> Ranks<'a> {
        let pass = Pass::new(problem, None);
        let seating = Seating::new(problem, &pass);
        let plays = BLOCK_VARIANCE / variance;
        let blocks = (2.0 + plays / seating.listed).min(pass.blocks(2) as f64);
        let each = 60.0 + seating.lineup_cost + blocks * 3.5 * problem.players as f64;
        Ranks {
            unit_lineups: (4e5 / each) as u128 + 1,
            cost: 5e5 + each * seating.listed,
            total: 1.0,
            strengths: Vec::new(),
            problem,
            pass,
            seating,
            plays,
        }
    }

    /// Readies it for deals that weigh about `total` together.
    pub fn prepared(mut self, total: f64, rng: &mut Rng) -> Ranks<'a> {
        self.pass.shuffle(rng);
        self.strengths = rank_all(self.problem.simd, &self.pass, &self.seating);
        Ranks { total, ..self }
    }

    pub fn units(&self) -> u128 {
        self.seating.lineups.div_ceil(self.unit_lineups)
    }

    pub fn work(&self, unit: u128, rng: Rng) -> (Moments, u64) {
        let first = unit * self.unit_lineups;
        let numbers = first..self.seating.lineups.min(first + self.unit_lineups);
        let lineups = Lineups::new(&self.pass, &self.seating, numbers);
        play_any(self.problem.simd, self, &lineups, rng)
    }
}

kernel! {
    fn rank_all<V: Lanes>(pass: &Pass, seating: &Seating) -> Vec<Vec<[Row; 2]>> {
        let mut strengths = vec![Vec::new(); Kind::IDS / 4];
        for index in 0..pass.blocks(2) {
            let block = pass.block::<V>(index);
            for kind in seating.kinds.iter().flatten() {
                let rows = &mut strengths[kind.ranks_id()];
                if rows.len() == index {
                    let strength = block.board.strength_with(kind.ranks);
                    rows.push([strength.major.row(), strength.kickers.row()]);
                }
            }
        }
        strengths
    }
}

kernel! {
    /// With the number of blocks played.
    fn play_any<V: Lanes>(ranks: &Ranks<'_>, lineups: &Lineups<'_>, rng: Rng) -> (Moments, u64) {
        match ranks.seating.seats.len() {
            3 => play::<V, 3>(ranks, lineups, rng, 3),
            4 => play::<V, 4>(ranks, lineups, rng, 4),
            seats => play::<V, { Query::MAX_PLAYERS }>(ranks, lineups, rng, seats),
        }
    }
}

/// `MOST` is at least the number of `seats`.
#[inline(always)]
fn play<V: Lanes, const MOST: usize>(
    ranks: &Ranks,
    lineups: &Lineups,
    mut rng: Rng,
    seats: usize,
) -> (Moments, u64) {
    let (all, pools) = (ranks.pass.blocks(2), ranks.problem.groups.len());
    let mut blocks = Vec::with_capacity(all);
    for index in 0..all {
        blocks.push(ranks.pass.block::<V>(index));
    }
    let (mut moments, mut played) = (Moments::default(), 0);
    for (lineup, places) in lineups.list.iter().zip(lineups.hands.chunks_exact(seats)) {
        let mut strengths: [&[[Row; 2]]; MOST] = [&[]; MOST];
        for seat in 0..seats {
            let kind = lineups.unsuited.kinds[usize::from(places[seat][0])];
            strengths[seat] = &ranks.strengths[kind.ranks_id()];
        }
        let half = (ranks.plays / 2.0 * lineup.weight / ranks.total).min(all as f64);
        let length = all.min(2 * (half as usize + 1));
        let scale = lineup.weight * all as f64 / length as f64;
        let unplayed = (1.0 - length as f64 / all as f64).sqrt();
        let (mut sample, mut noise) = (Sample::default(), Sample::default());
        let mut at = rng.usize(..all);
        for (count, sign) in [(length / 2, unplayed), (length - length / 2, -unplayed)] {
            let counts = stretch(lineup, &strengths, seats, &blocks, &mut at, count);
            for (&pool, [pots, wins, ties]) in ranks.seating.seats.iter().zip(counts) {
                let (take, sums) = (scale * pots / f64::from(POT), &mut sample.pools[pool]);
                sums[0] += take;
                sums[1] += scale * wins;
                sums[2] += scale * ties;
                sample.mass += take;
                noise.pools[pool][0] += sign * take;
                noise.mass += sign * take;
            }
        }
        moments.add(pools, &sample, &noise);
        played += length as u64;
    }
    (moments, played)
}

/// What each seat takes on `count` of the `blocks`, going round from number `at`, which moves on.
#[inline(always)]
fn stretch<V: Lanes, const MOST: usize>(
    lineup: &Lineup,
    strengths: &[&[[Row; 2]]; MOST],
    seats: usize,
    blocks: &[Block<V>],
    at: &mut usize,
    mut count: usize,
) -> [[f64; 3]; MOST] {
    let (mut hands, mut sums) = ([Strength::<V>::zero(); MOST], [[0.0; 3]; MOST]);
    let mut tallies = Tallies::<V, MOST>::new();
    while count > 0 {
        let run = count
            .min(Tallies::<V, MOST>::MOST_BLOCKS)
            .min(blocks.len() - *at);
        for (index, block) in blocks.iter().enumerate().skip(*at).take(run) {
            for seat in 0..seats {
                let [major, kickers] = &strengths[seat][index];
                (hands[seat].major, hands[seat].kickers) = (V::load(major), V::load(kickers));
            }
            tallies.add(&hands[..seats], block.boards(&lineup.stock, 0));
        }
        tallies.empty_into(&mut sums[..seats], 1.0);
        (*at, count) = ((*at + run) % blocks.len(), count - run);
    }
    sums
}
