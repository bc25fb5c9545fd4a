//! How the hand may turn out: for each tier of an opponent's range, where both hands end up on the
//! river and who wins.

use std::array;
use std::cmp::{Ordering, Reverse};
use std::sync::OnceLock;

use fastrand::Rng;

use crate::adviser::budget::Effort;
use crate::cancel::Cancel;
use crate::cards::{Card, CardSet, Combo, HandClass};
use crate::eval::{HandRank, evaluate, evaluate_many};
use crate::game::Spot;
use crate::opponent::tiers::{ByTier, TIERS, Tiers, Weights, dot, tier_of, total};

/// The hero's equity buckets on the river, by the share of all hands that then beat theirs.
const BUCKET_EDGES: [f32; BUCKETS - 1] = [0.04, 0.12, 0.23, 0.38, 0.6];
pub const BUCKETS: usize = 6;

/// A number for each of the hero's buckets, the best first.
pub type ByBucket = [f32; BUCKETS];

/// One opposing combo on one run-out.
struct Showdown {
    combo: u16,
    tier: u8,
    river_tier: u8,
    bucket: u8,
    /// How many combos this one stands for.
    weight: f32,
    /// The hero's share of the pot.
    share: f32,
}

/// A sample of showdowns, even across tiers so that it serves for any range, however narrow.
pub struct Sample(Vec<Showdown>);

/// Run-outs to five cards, in which each card comes about equally often.
fn run_outs(deck: CardSet, cards: usize, count: usize, rng: &mut Rng) -> Vec<CardSet> {
    let mut deck: Vec<Card> = deck.iter().collect();
    let mut run_outs = Vec::new();
    while run_outs.len() < count {
        rng.shuffle(&mut deck);
        run_outs.extend(deck.chunks_exact(cards).map(CardSet::from_iter));
    }
    run_outs
}

impl Sample {
    /// Samples a board of three to five cards, stopping early on `cancel`.
    pub fn postflop(
        spot: &Spot,
        tiers: &Tiers,
        effort: Effort,
        cancel: &Cancel,
        rng: &mut Rng,
    ) -> Sample {
        let board: CardSet = spot.board().iter().collect();
        let (run_outs, each_tier) = match (board.len(), effort) {
            (3, Effort::Quick) => (46, 3),
            (3, _) => (690, 5),
            (4, Effort::Quick) => (46, 3),
            (4, _) => (46, 60),
            _ => (1, Combo::COUNT),
        };
        Sample::take(
            spot.hole,
            [board, spot.dead],
            tiers,
            (run_outs, each_tier),
            cancel,
            rng,
        )
    }

    fn take(
        hole: Combo,
        [board, dead]: [CardSet; 2],
        tiers: &Tiers,
        (run_out_count, each_tier): (usize, usize),
        cancel: &Cancel,
        rng: &mut Rng,
    ) -> Sample {
        /// Fewer run-outs than this would be worse than answering a little late.
        const LEAST_RUN_OUTS: usize = 20;
        let known = board | hole.set();
        let mut members: [Vec<Combo>; TIERS] = array::from_fn(|_| Vec::with_capacity(128));
        for &combo in Combo::all()
            .iter()
            .filter(|combo| !combo.set().intersects(known | dead))
        {
            members[tiers.of(combo)].push(combo);
        }
        members.iter_mut().for_each(|combos| rng.shuffle(combos));
        let run_outs = match 5 - board.len() {
            0 => vec![CardSet::EMPTY],
            cards => run_outs(CardSet::DECK - known - dead, cards, run_out_count, rng),
        };

        let mut sample = Sample(Vec::with_capacity(
            run_outs.len() * (each_tier * TIERS).min(Combo::COUNT),
        ));
        let (mut hands, mut ranks, mut order) = (Vec::new(), Vec::new(), Vec::new());
        let mut cursors = [0; TIERS];
        for (number, run_out) in run_outs.into_iter().enumerate() {
            if number >= LEAST_RUN_OUTS && cancel.is_cancelled() {
                break;
            }
            let first = sample.0.len();
            hands.clear();
            for (tier, (combos, cursor)) in members.iter().zip(&mut cursors).enumerate() {
                let taken = each_tier.min(combos.len());
                let weight = combos.len() as f32 / taken as f32;
                for _ in 0..taken {
                    let combo = combos[*cursor];
                    *cursor = if *cursor + 1 == combos.len() {
                        0
                    } else {
                        *cursor + 1
                    };
                    if !combo.set().intersects(run_out) {
                        hands.push(combo.set() | board | run_out);
                        let (combo, tier) = (combo.index() as u16, tier as u8);
                        sample.0.push(Showdown {
                            combo,
                            tier,
                            river_tier: 0,
                            bucket: 0,
                            weight,
                            share: 0.0,
                        });
                    }
                }
            }
            ranks.clear();
            evaluate_many(&hands, &mut ranks);
            order.clear();
            order.extend(ranks.iter().copied().zip(0..));
            settle(
                &mut sample.0[first..],
                &mut order,
                evaluate(known | run_out),
            );
        }
        sample
    }
}

/// Fills in the results of one run-out, given the rank and index of each of its showdowns.
fn settle(showdowns: &mut [Showdown], order: &mut [(HandRank, u32)], hero: HandRank) {
    order.sort_unstable_by_key(|&(rank, _)| Reverse(rank));
    let all: f32 = showdowns.iter().map(|showdown| showdown.weight).sum();
    let (mut better, mut beat_hero) = (0.0, 0.0);
    for equals in order.chunk_by(|a, b| a.0 == b.0) {
        let weight: f32 = equals
            .iter()
            .map(|&(_, at)| showdowns[at as usize].weight)
            .sum();
        let river_tier = tier_of((better + weight / 2.0) / all) as u8;
        let share = match hero.cmp(&equals[0].0) {
            Ordering::Greater => 1.0,
            Ordering::Equal => 0.5,
            Ordering::Less => 0.0,
        };
        for &(_, at) in equals {
            let showdown = &mut showdowns[at as usize];
            (showdown.river_tier, showdown.share) = (river_tier, share);
        }
        better += weight;
        beat_hero += weight * (1.0 - share);
    }
    let bucket = BUCKET_EDGES.partition_point(|&edge| edge < beat_hero / all) as u8;
    showdowns
        .iter_mut()
        .for_each(|showdown| showdown.bucket = bucket);
}

/// For one of the hero's buckets, an opponent's hands by tier, and the part that the hero beats.
#[derive(Clone, Copy)]
pub struct Split {
    pub all: ByTier,
    pub beaten: ByTier,
}

const NOTHING: [Split; BUCKETS] = [Split {
    all: [0.0; TIERS],
    beaten: [0.0; TIERS],
}; BUCKETS];

/// The sample, weighed by one opponent's range.
pub struct Outlook {
    /// Given their tier now, the chance of each bucket together with each tier on the river.
    rivers: [[Split; BUCKETS]; TIERS],
    /// The same summed over the river's tiers, and so laid out by their tier now.
    totals: [Split; BUCKETS],
}

impl Outlook {
    pub fn new(sample: &Sample, range: &Weights) -> Box<Outlook> {
        let mut outlook = Box::new(Outlook {
            rivers: [NOTHING; TIERS],
            totals: NOTHING,
        });
        for showdown in &sample.0 {
            let weight = showdown.weight * range[usize::from(showdown.combo)];
            let split =
                &mut outlook.rivers[usize::from(showdown.tier)][usize::from(showdown.bucket)];
            split.all[usize::from(showdown.river_tier)] += weight;
            split.beaten[usize::from(showdown.river_tier)] += weight * showdown.share;
        }
        for (tier, splits) in outlook.rivers.iter_mut().enumerate() {
            let sum: f32 = splits.iter().map(|split| total(&split.all)).sum();
            let scale = if sum > 1e-30 { 1.0 / sum } else { 0.0 };
            for (split, totals) in splits.iter_mut().zip(&mut outlook.totals) {
                split.all = split.all.map(|weight| weight * scale);
                split.beaten = split.beaten.map(|weight| weight * scale);
                totals.all[tier] = total(&split.all);
                totals.beaten[tier] = total(&split.beaten);
            }
        }
        outlook
    }

    /// Before the flop a range is even within each tier, so one outlook serves a starting hand for good.
    pub fn preflop(class: HandClass) -> &'static Outlook {
        static OUTLOOKS: [OnceLock<Box<Outlook>>; HandClass::COUNT] =
            [const { OnceLock::new() }; HandClass::COUNT];
        OUTLOOKS[class.index()].get_or_init(|| {
            let hole = class.combos().next().expect("a class has combos");
            let (tiers, mut rng) = (
                Tiers::on(CardSet::EMPTY),
                Rng::with_seed(class.index() as u64),
            );
            let sample = Sample::take(
                hole,
                [CardSet::EMPTY; 2],
                &tiers,
                (2_500, 2),
                &Cancel::NEVER,
                &mut rng,
            );
            Outlook::new(&sample, &[1.0; Combo::COUNT])
        })
    }

    /// Against a range of these tiers: the chance of each bucket, and the hero's equity given it.
    pub fn showdown(&self, range: &ByTier) -> (ByBucket, ByBucket) {
        let chances = self.totals.each_ref().map(|totals| dot(range, &totals.all));
        let equities = array::from_fn(|bucket| {
            dot(range, &self.totals[bucket].beaten) / chances[bucket].max(1e-12)
        });
        let sum = chances.iter().sum::<f32>().max(1e-12);
        (chances.map(|chance| chance / sum), equities)
    }

    /// What a range of these tiers is on the river, given each bucket.
    pub fn river(&self, range: &ByTier) -> [Split; BUCKETS] {
        let mut rivers = NOTHING;
        for (&share, splits) in range
            .iter()
            .zip(&self.rivers)
            .filter(|&(&share, _)| share > 1e-3)
        {
            for (river, split) in rivers.iter_mut().zip(splits) {
                for tier in 0..TIERS {
                    river.all[tier] += share * split.all[tier];
                    river.beaten[tier] += share * split.beaten[tier];
                }
            }
        }
        for river in &mut rivers {
            let scale = 1.0 / total(&river.all).max(1e-12);
            river.all = river.all.map(|weight| weight * scale);
            river.beaten = river.beaten.map(|weight| weight * scale);
        }
        rivers
    }
}
