//! Enumerates any spot: every line-up of kinds against every class of boards, 32 classes a vector.

use std::ops::Range;

use super::counts::{Counts, Tallies};
use super::kinds::Kind;
use super::lineups::{Lineups, Seating, multisets};
use crate::equity::Query;
use crate::equity::boards::{Block, Pass};
use crate::equity::job::Job;
use crate::equity::problem::{Group, Hole, Problem};
use crate::equity::report::{Method, Outcome};
use crate::equity::showdown::POT;
use crate::eval::vector::Strength;
use crate::simd::{Lanes, kernel};

/// The blocks whose strengths are kept at once, within [`Tallies::MOST_BLOCKS`].
const CHUNK: usize = 8;

pub(crate) struct Classes<'a> {
    problem: &'a Problem,
    plans: Vec<Plan>,
}

/// One pass, cut into units along its line-ups and its blocks.
struct Plan {
    pass: Pass,
    seating: Seating,
    blocks: usize,
    unit_lineups: u128,
    unit_blocks: usize,
    units: u128,
    cost: f64,
}

impl<'a> Classes<'a> {
    /// The enumeration, unless it would cost more than `allowance`.
    pub fn within(problem: &'a Problem, allowance: f64) -> Option<Classes<'a>> {
        // Sorting wide ranges into kinds is itself too dear for a caller who is in a hurry.
        let fewest_kinds = |holding: &Hole| match holding {
            Hole::Known(_) => 1,
            Hole::Weighted(combos) => combos.len().div_ceil(16),
            Hole::Random => problem.deck.len().pow(2).div_ceil(40),
        };
        let ways = |it: &Group| multisets(fewest_kinds(&it.holding), it.players.len());
        let fewest: f64 = problem.groups.iter().map(ways).product();
        let blocks = [1.0, 1.0, 2.0, 10.0, 40.0, 100.0][problem.to_come()];
        if fewest * (20.0 + 5.0 * blocks) > allowance {
            return None;
        }

        let (mut plans, mut cost) = (Vec::new(), 0.0);
        for pass in Pass::all(problem) {
            let plan = Plan::new(problem, pass);
            cost += plan.cost;
            if cost > allowance {
                return None;
            }
            plans.push(plan);
        }
        Some(Classes { problem, plans })
    }
}

impl Plan {
    fn new(problem: &Problem, mut pass: Pass) -> Plan {
        let seating = Seating::new(problem, &pass);
        let (seats, kinds) = (&seating.seats, &seating.kinds);
        let (lineups, listed, lineup_cost) = (seating.lineups, seating.listed, seating.lineup_cost);
        let most_suited = kinds.iter().flatten().map(Kind::suited_cards).max();
        pass.limit(most_suited.unwrap_or(0).into());
        let blocks = pass.blocks(2);

        let sides = if pass.is_correction() { 2.0 } else { 1.0 };
        let block_cost = match seats.len() {
            2 => sides * 4.0,
            seats => sides * (3.5 * seats as f64),
        };
        let unit_cost = lineup_cost + block_cost * blocks.min(4 * CHUNK) as f64;
        let unit_lineups = lineups.min((8e5 / unit_cost) as u128).min(4096);
        let unit_blocks = 4 * CHUNK * (128 / unit_lineups as usize).max(1);

        let distinct = kinds.iter().map(Vec::len).sum::<usize>().min(Kind::IDS) as f64;
        let ranking = 20.0 * distinct * (listed / unit_lineups as f64).max(1.0);
        let cost = 2000.0
            + listed * lineup_cost
            + blocks as f64 * (100.0 + ranking + listed * block_cost / sides.sqrt());
        let units = lineups.div_ceil(unit_lineups) * blocks.div_ceil(unit_blocks) as u128;
        Plan {
            pass,
            seating,
            blocks,
            unit_lineups,
            unit_blocks,
            units,
            cost,
        }
    }
}

impl Job for Classes<'_> {
    type Tally = Counts;
    const METHOD: Method = Method::Exact;

    fn units(&self) -> u128 {
        self.plans.iter().map(|plan| plan.units).sum()
    }

    fn work(&self, unit: u64) -> Counts {
        // Units differ in cost. A prime stride mixes them, so that the pace so far foretells the rest.
        let mut unit = u128::from(unit) * ((1 << 61) - 1) % self.units();
        let mut plans = self.plans.iter();
        let plan = loop {
            match plans.next().expect("the unit is one of some plan's") {
                plan if unit < plan.units => break plan,
                plan => unit -= plan.units,
            }
        };
        let across = plan.blocks.div_ceil(plan.unit_blocks) as u128;
        let first = unit / across * plan.unit_lineups;
        let block = (unit % across) as usize * plan.unit_blocks;
        let numbers = first..plan.seating.lineups.min(first + plan.unit_lineups);
        let lineups = Lineups::new(&plan.pass, &plan.seating, numbers);
        let most_suited = lineups.list.iter().map(|lineup| lineup.most_suited).max();
        let end = most_suited.map_or(0, |suited| plan.pass.blocks(suited.into()));
        let blocks = block..end.min(block + plan.unit_blocks);
        play(
            self.problem.simd,
            &plan.pass,
            &plan.seating.seats,
            &lineups,
            blocks,
        )
    }

    fn outcome(&self, counts: &Counts, done: u64) -> Option<Outcome> {
        (u128::from(done) == self.units()).then(|| counts.outcome(self.problem))
    }
}

/// Some blocks, with the strength of each distinct hand on each of them.
struct Chunk<V> {
    blocks: Vec<Block<V>>,
    /// By the number of suited cards in a hand, how many of the blocks can give it a flush.
    reach: [usize; 3],
    unsuited: Vec<Strength<V>>,
    /// Empty in the pass over ranks.
    suited: Vec<Strength<V>>,
}

kernel! {
    fn play<V: Lanes>(pass: &Pass, seats: &[usize], lineups: &Lineups<'_>, blocks: Range<usize>) -> Counts {
        let mut counts = Counts::default();
        let unsuited = &lineups.unsuited;
        let suited = if pass.is_correction() { &lineups.suited.kinds[..] } else { &[] };
        let width = blocks.len().min(CHUNK);
        let mut chunk = Chunk::<V> {
            blocks: Vec::with_capacity(width),
            reach: [0; 3],
            unsuited: Vec::with_capacity(width * unsuited.kinds.len()),
            suited: Vec::with_capacity(width * suited.len()),
        };
        let reach = [0, 1, 2].map(|suited| pass.blocks(suited));
        for first in blocks.clone().step_by(CHUNK) {
            let end = blocks.end.min(first + CHUNK);
            chunk.reach = reach.map(|reach| reach.clamp(first, end) - first);
            chunk.blocks.clear();
            for index in first..end {
                chunk.blocks.push(pass.block(index));
            }
            chunk.unsuited.clear();
            for kind in &unsuited.kinds {
                for block in &chunk.blocks {
                    chunk.unsuited.push(block.board.strength_with(kind.ranks));
                }
            }
            chunk.suited.clear();
            for kind in suited {
                let plain = &chunk.unsuited
                    [usize::from(unsuited.place_of(kind.ranks_id())) * (end - first)..];
                let flushes = chunk.reach[usize::from(kind.suited_cards())];
                for (at, (block, &plain)) in chunk.blocks.iter().zip(plain).enumerate() {
                    let cards = block.board.suited | V::splat(kind.suited);
                    chunk.suited.push(if at < flushes {
                        plain.or_flush(cards)
                    } else {
                        plain
                    });
                }
            }
            match *seats {
                [a, b] if pass.is_correction() => chunk.heads_up::<true>(lineups, [a, b], &mut counts),
                [a, b] => chunk.heads_up::<false>(lineups, [a, b], &mut counts),
                [a, b, c] => chunk.multiway::<3>(lineups, &[a, b, c], &mut counts),
                _ => chunk.multiway::<{ Query::MAX_PLAYERS }>(lineups, seats, &mut counts),
            }
        }
        counts
    }
}

impl<V: Lanes> Chunk<V> {
    #[inline(always)]
    fn heads_up<const CORRECTION: bool>(
        &self,
        lineups: &Lineups,
        groups: [usize; 2],
        counts: &mut Counts,
    ) {
        let (mut wins, mut deals) = ([0.0; 2], 0.0);
        let width = self.blocks.len();
        for (lineup, &[a, b]) in lineups.list.iter().zip(lineups.hands.as_chunks().0) {
            let blocks = &self.blocks[..self.reach[usize::from(lineup.most_suited)]];
            if blocks.is_empty() {
                continue;
            }
            let of =
                |place: u16| usize::from(place) * width..usize::from(place) * width + blocks.len();
            let (plain_a, plain_b) = (&self.unsuited[of(a[0])], &self.unsuited[of(b[0])]);
            let (true_a, true_b) = if CORRECTION {
                (&self.suited[of(a[1])], &self.suited[of(b[1])])
            } else {
                (plain_a, plain_b)
            };
            let (mut wins_a, mut wins_b, mut all) = (V::zero(), V::zero(), V::zero());
            for (at, block) in blocks.iter().enumerate() {
                let boards = block.boards(&lineup.stock, lineup.taken);
                wins_a = wins_a + boards.when(true_a[at].beats(true_b[at]));
                wins_b = wins_b + boards.when(true_b[at].beats(true_a[at]));
                if CORRECTION {
                    wins_a = wins_a - boards.when(plain_a[at].beats(plain_b[at]));
                    wins_b = wins_b - boards.when(plain_b[at].beats(plain_a[at]));
                } else {
                    all = all + boards;
                }
            }
            wins[0] += lineup.weight * f64::from(wins_a.sum());
            wins[1] += lineup.weight * f64::from(wins_b.sum());
            if !CORRECTION {
                deals += lineup.weight * f64::from(all.sum());
            }
        }
        counts.add_heads_up(groups, wins, deals - wins[0] - wins[1]);
    }

    /// `MOST` is at least the number of seats.
    #[inline(always)]
    fn multiway<const MOST: usize>(
        &self,
        lineups: &Lineups,
        groups: &[usize],
        counts: &mut Counts,
    ) {
        let (width, seats) = (self.blocks.len(), groups.len().min(MOST));
        let mut hands = [Strength::<V>::zero(); MOST];
        let mut tallies = Tallies::<V, MOST>::new();
        let mut sums = [[0.0; 3]; MOST];
        for (lineup, places) in lineups.list.iter().zip(lineups.hands.chunks_exact(seats)) {
            let blocks = &self.blocks[..self.reach[usize::from(lineup.most_suited)]];
            if blocks.is_empty() {
                continue;
            }
            for (at, block) in blocks.iter().enumerate() {
                let mut boards = block.boards(&lineup.stock, lineup.taken);
                // A correction adds what is true, and takes back what the pass over ranks counted.
                for (side, strengths) in [(1, &self.suited), (0, &self.unsuited)] {
                    if strengths.is_empty() {
                        continue;
                    }
                    for seat in 0..seats {
                        hands[seat] = strengths[usize::from(places[seat][side]) * width + at];
                    }
                    tallies.add(&hands[..seats], boards);
                    boards = V::zero() - boards;
                }
            }
            tallies.empty_into(&mut sums[..seats], lineup.weight);
        }
        for (&group, [pots, wins, ties]) in groups.iter().zip(sums) {
            counts.add(group, [pots / f64::from(POT), wins, ties]);
        }
    }
}
