//! What whole ranges are worth where the deals are too many to count: the strategies are played
//! out on a sample of real deals. So all card removal counts, and the values add up.

use std::collections::HashMap;

use arrayvec::ArrayVec;
use fastrand::Rng;
use rayon::prelude::*;

use super::program::Batch;
use super::reached::ByCombo;
use super::state::{State, on, pool};
use super::suits::SuitPermutation;
use super::tables::Tables;
use crate::cards::{Card, CardSet, Combo};
use crate::eval::evaluate;
use crate::game::{BySeat, Seat, SeatSet};
use crate::solver::game::MOST_PLAYERS;
use crate::solver::line::Line;
use crate::solver::tree::{Kind, MOST_ACTIONS, NodeId};

/// The deals for a node. A range's EV then has a standard error of about a quarter of a percent of the pot.
pub(super) const DEALS: usize = 300_000;
/// Crowded ranges clash in most tries, so the tries are doubled up to so many times.
const ROUNDS: u32 = 7;
/// The least number of tasks, and of tries in one.
const TASKS: usize = 32;

/// Sums over deals, or their means.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Means {
    deals: f64,
    pub gains: BySeat,
    /// These two are from 0 to 1.
    pub equities: BySeat,
    pub frequencies: [f64; MOST_ACTIONS],
}

impl Means {
    fn figures(&mut self) -> impl Iterator<Item = &mut f64> {
        let figures = self.gains.iter_mut().chain(&mut self.equities);
        figures.chain(&mut self.frequencies)
    }
}

/// One street of one run-out.
struct View<'a> {
    /// Which of the next boards it is.
    board: usize,
    /// The place of a seat's hand among that board's cells.
    place: Box<dyn Fn(usize, Combo) -> usize + 'a>,
}

/// Where a deal has come to.
#[derive(Clone, Copy)]
struct Position<'a> {
    node: NodeId,
    street: usize,
    batch: &'a Batch,
    tables: &'a Tables,
}

pub(super) struct Sampler<'a> {
    state: &'a State,
    /// By node: a decision's first cell, or which of the next batches a deal leads to.
    places: Vec<u32>,
}

impl<'a> Sampler<'a> {
    pub fn new(state: &'a State) -> Sampler<'a> {
        let (tree, mut next) = (&state.plan.tree, HashMap::new());
        let mut places = vec![0; tree.len()];
        for batch in state.plan.batches().flatten() {
            batch
                .cells
                .iter()
                .for_each(|(&id, &cell)| places[id] = cell);
            for (at, batch) in (0..).zip(&batch.next) {
                next.extend(batch.entries.iter().map(|&entry| (entry, at)));
            }
        }
        for id in (0..tree.len()).filter(|&id| tree[id].kind == Kind::Deal) {
            places[id] = next[&tree[id].children.start];
        }
        Sampler { state, places }
    }

    /// The means of about so many `deals` at the end of `line`, where each seat has this `reach`.
    /// Equities are among those who are `live`.
    pub fn means(
        &self,
        line: &Line,
        live: SeatSet,
        reach: &[ByCombo],
        deals: usize,
    ) -> Option<Means> {
        let ranges = reach.iter().map(|reach| {
            let hands = Combo::all().iter().filter(|it| reach[it.index()] > 0.0);
            let running = hands.scan(0.0, |sum, &hand| {
                *sum += reach[hand.index()];
                Some((*sum, hand))
            });
            Some(running.collect::<Vec<_>>()).filter(|hands| !hands.is_empty())
        });
        let ranges = &ranges.collect::<Option<Vec<_>>>()?;
        let mut runouts = self.runouts(line);
        Rng::with_seed(0).shuffle(&mut runouts);

        let (mut sums, workers) = (Means::default(), &self.state.workers);
        let own = workers.pool.is_none().then(|| pool(workers.threads));
        for round in 0..ROUNDS {
            let tries = deals << round >> 1;
            let tasks = TASKS.next_multiple_of(runouts.len()).min(tries / TASKS);
            let task = |task: usize| {
                let mut rng = Rng::with_seed(u64::from(round) << 32 | task as u64);
                let cards = &runouts[(round as usize * tasks + task) % runouts.len()];
                self.deal(line, live, ranges, cards, tries / tasks, &mut rng)
            };
            let run = || (0..tasks).into_par_iter().map(task).collect::<Vec<_>>();
            for mut part in on(own.as_ref().unwrap_or(&workers.pool), run) {
                sums.deals += part.deals;
                (sums.figures().zip(part.figures())).for_each(|(sum, more)| *sum += *more);
            }
            if sums.deals > 0.6 * deals as f64 {
                break;
            }
        }
        let deals = Some(sums.deals).filter(|&deals| deals > 0.0)?;
        sums.figures().for_each(|sum| *sum /= deals);
        Some(sums)
    }

    /// The ways in which the board of `line` can end, as all the cards that come within the game.
    fn runouts(&self, line: &Line) -> Vec<Vec<Card>> {
        if let Some(buckets) = &self.state.buckets {
            return buckets.runouts();
        }
        let first = self.state.plan.game.board.len();
        let mut runouts = vec![line.board[first..].to_vec()];
        for _ in line.board.len()..5 {
            let longer = runouts.iter().flat_map(|cards| {
                let deck =
                    CardSet::DECK - self.state.plan.board() - cards.iter().collect::<CardSet>();
                deck.iter().map(|card| [cards, &[card][..]].concat())
            });
            runouts = longer.collect();
        }
        runouts
    }

    /// Each street, as far as there are tables, if these `cards` come.
    fn views(&self, cards: &[Card]) -> Vec<View<'a>> {
        let (mut runout, mut permutation) = (&self.state.runout, SuitPermutation::IDENTITY);
        let (mut views, mut board) = (Vec::new(), 0);
        loop {
            let places: Vec<_> = runout.hands.iter().map(|it| it.places()).collect();
            let place =
                move |seat: usize, hand| places[seat][permutation.combo(hand).index()].into();
            views.push(View {
                board,
                place: Box::new(place),
            });
            let Some(&card) = cards
                .get(views.len() - 1)
                .filter(|_| !runout.next.is_empty())
            else {
                break;
            };
            permutation = permutation.then(runout.symmetry.lowering(permutation.card(card)));
            board = runout.place_of(permutation.card(card));
            runout = &runout.next[board];
        }
        if let Some(buckets) = &self.state.buckets {
            for (board, place) in (0..cards.len()).map(|at| buckets.places(cards, at)) {
                views.push(View {
                    board,
                    place: Box::new(move |_, hand| place(hand)),
                });
            }
        }
        views
    }

    /// The sums of the deals that so many `tries` find, with these `cards` to come.
    fn deal(
        &self,
        line: &Line,
        live: SeatSet,
        ranges: &[Vec<(f64, Combo)>],
        cards: &[Card],
        tries: usize,
        rng: &mut Rng,
    ) -> Means {
        let (plan, views, mut sums) = (&self.state.plan, self.views(cards), Means::default());
        let board = plan.board() | cards.iter().collect::<CardSet>();
        let mut start = Position {
            node: 0,
            street: 0,
            batch: &plan.root,
            tables: &self.state.tables,
        };
        for &node in &line.nodes[1..] {
            start = match plan.tree[start.node].kind {
                Kind::Deal => self.dealt(start, &views).expect("the line has tables"),
                _ => Position { node, ..start },
            };
        }
        'tries: for _ in 0..tries {
            let (mut hands, mut used) = (ArrayVec::<Combo, MOST_PLAYERS>::new(), board);
            for range in ranges {
                let drawn = rng.f64() * range[range.len() - 1].0;
                let (_, hand) = range[range.partition_point(|it| it.0 < drawn)];
                if hand.set().intersects(used) {
                    continue 'tries;
                }
                used |= hand.set();
                hands.push(hand);
            }
            let ranks = hands.iter().map(|hand| evaluate(hand.set() | board));
            let (ranks, mut at) = (ranks.collect::<ArrayVec<_, MOST_PLAYERS>>(), start);
            let gains = loop {
                match plan.tree[at.node].kind {
                    Kind::Decision(_) => at.node = self.act(at, &views, &hands, rng),
                    Kind::Deal => {
                        match (self.dealt(at, &views), self.state.exit_gains.get(&at.node)) {
                            (Some(next), _) => at = next,
                            (None, Some(gains)) => break *gains,
                            (None, None) => continue 'tries,
                        }
                    }
                    _ => {
                        let outcome = plan.terminals.nodes[at.node].outcome;
                        break plan.terminals.gains(outcome, |seat| ranks[seat]);
                    }
                }
            };
            sums.deals += 1.0;
            (sums.gains.iter_mut().zip(gains)).for_each(|(sum, gain)| *sum += gain);
            let best = live.iter().map(|seat| ranks[seat.index()]).max();
            let winners = live
                .iter()
                .map(Seat::index)
                .filter(|&it| Some(ranks[it]) == best);
            let share = 1.0 / winners.clone().count() as f64;
            winners.for_each(|seat| sums.equities[seat] += share);
            for (sum, share) in sums
                .frequencies
                .iter_mut()
                .zip(self.shares(start, &views, &hands))
            {
                *sum += f64::from(share);
            }
        }
        sums
    }

    /// The start of the street that is dealt `at`, if it has tables.
    fn dealt(&self, at: Position<'a>, views: &[View]) -> Option<Position<'a>> {
        let (batch, street) = (self.places[at.node] as usize, at.street + 1);
        Some(Position {
            node: self.state.plan.tree[at.node].children.start,
            street,
            batch: &at.batch.next[batch],
            tables: &at.tables.next.get(batch)?[views[street].board],
        })
    }

    /// How often each action is taken `at`.
    fn shares(&self, at: Position, views: &[View], hands: &[Combo]) -> ArrayVec<f32, MOST_ACTIONS> {
        let tree = &self.state.plan.tree;
        let Some(seat) = tree.chooser(at.node) else {
            return [1.0].into_iter().collect();
        };
        let place = (views[at.street].place)(seat, hands[seat]);
        let weights = at
            .tables
            .weights(at.batch, seat, place, self.places[at.node]);
        let weights = weights.take(tree[at.node].children.len());
        let mut shares: ArrayVec<_, _> = weights.map(|it| it.max(f32::MIN_POSITIVE)).collect();
        let total: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        shares
    }

    /// The node to which the player's strategy leads this time.
    fn act(&self, at: Position, views: &[View], hands: &[Combo], rng: &mut Rng) -> NodeId {
        let (children, mut left) = (&self.state.plan.tree[at.node].children, rng.f32());
        let taken = self.shares(at, views, hands).iter().position(|share| {
            left -= share;
            left < 0.0
        });
        taken.map_or(children.end - 1, |action| children.start + action)
    }
}
