//! One walk of the game for one player, and how it is shared between threads.
//!
//! The first cards to be dealt are cut into tasks in a way that the number of threads has no part
//! in, and the tasks' values are added in order. So every number of threads gives the same bits.

use std::sync::Mutex;

use rayon::prelude::*;

use super::depth_limited::{Buckets, Later};
use super::kernels::{
    Layout, Pass, Scratch, Visit, backward, clear, count_deals, forward, products, sweep, three_way,
};
use super::program::{Batch, Program};
use super::runout::{Hands, Runout};
use super::tables::Tables;
use crate::cards::Card;
use crate::simd::floats::{FloatRow, WIDTH};
use crate::solver::game::MOST_PLAYERS;
use crate::solver::tree::NodeId;

/// How many rivers make a task. One alone is hardly more work than adding up its values.
const RIVERS_IN_A_TASK: usize = 4;

/// How many of the cards that follow `board_len` make a task.
pub(super) fn cards_in_a_task(board_len: usize) -> usize {
    if board_len == 4 { RIVERS_IN_A_TASK } else { 1 }
}

/// Memory that passes use again and again.
#[derive(Debug, Default)]
pub(super) struct Workspace {
    first: Scratch,
    /// For the later streets: a thread takes one while it does a task.
    spare: Mutex<Vec<[Scratch; 2]>>,
    for_buckets: Mutex<Vec<Scratch>>,
    /// The values that each task found.
    tasks: Vec<Vec<FloatRow>>,
}

/// A batch on a board.
pub(super) struct Place<'a> {
    pub batch: &'a Batch,
    pub runout: &'a Runout,
    pub tables: &'a mut Tables,
}

impl<'a> Place<'a> {
    /// Where the round that starts at node `entry` is played, once `card` has come. It must be the
    /// card that stands for its kind.
    pub fn dealt(self, entry: NodeId, card: Card) -> Place<'a> {
        let (batch, board) = (self.batch.place_of(entry), self.runout.place_of(card));
        Place {
            batch: &self.batch.next[batch],
            runout: &self.runout.next[board],
            tables: &mut self.tables.next[batch][board],
        }
    }
}

/// The opponents' reach at some entries, and the hero's values there: see [`forward()`] and [`backward()`].
pub(super) struct Entries<'a> {
    pub reach: [&'a [FloatRow]; MOST_PLAYERS],
    pub values: &'a mut [FloatRow],
}

impl<'a> Entries<'a> {
    pub fn new(by_seat: &'a [Vec<FloatRow>], values: &'a mut [FloatRow]) -> Entries<'a> {
        let reach = std::array::from_fn(|seat| by_seat.get(seat).map_or(&[][..], Vec::as_slice));
        Entries { reach, values }
    }
}

impl Pass<'_> {
    /// Runs `program` at `place`, and the later streets on the threads of the current pool. With
    /// `buckets` it plays those streets by them.
    pub fn run(
        &self,
        place: Place,
        program: &Program,
        entries: Entries,
        buckets: Option<&Buckets>,
        workspace: &mut Workspace,
    ) {
        let Workspace {
            first,
            spare,
            for_buckets,
            tasks,
        } = workspace;
        let (batch, runout) = (place.batch, place.runout);
        let visit = self.at(runout, program, None);
        self.visit(visit, place, entries, 1.0, first, |tables, scratch| {
            if let Some(buckets) = buckets {
                return Later::new(self, buckets, for_buckets).play(visit, batch, tables, scratch);
            }
            let shared = &*spare;
            let spare = || shared.lock().expect("no thread panics with the lock");
            let (runouts, share) = (&runout.next, cards_in_a_task(runout.cards.len()));
            tasks.resize_with(runouts.len().div_ceil(share), Vec::new);
            for_each_next(visit, batch, tables, scratch, |batch, tables, exits| {
                let (reach, len) = (exits.reach, exits.values.len());
                let parts = (tasks.par_iter_mut())
                    .zip(runouts.par_chunks(share))
                    .zip(tables.par_chunks_mut(share));
                (parts.with_max_len(1)).for_each(|((values, runouts), tables)| {
                    values.clear();
                    values.resize(len, FloatRow::default());
                    let (mut scratch, exits) =
                        (spare().pop().unwrap_or_default(), Entries { reach, values });
                    self.deal(batch, runouts, tables, exits, &mut scratch);
                    spare().push(scratch);
                });
                let chunks = exits.values.par_chunks_mut(64).enumerate();
                chunks.for_each(|(chunk, sums)| {
                    for values in tasks.iter() {
                        let rows = sums.iter_mut().zip(&values[64 * chunk..]);
                        rows.for_each(|(sum, row)| add(sum, row, 1.0));
                    }
                });
            });
        });
    }

    /// Adds up the values of `batch` on each of `runouts`, on this thread.
    fn deal(
        &self,
        batch: &Batch,
        runouts: &[Runout],
        tables: &mut [Tables],
        entries: Entries,
        scratch: &mut [Scratch],
    ) {
        let (scratch, later) = scratch
            .split_first_mut()
            .expect("each street has its scratch");
        let program = &batch.programs[self.hero];
        for (at, runout) in runouts.iter().enumerate() {
            let (tables, upcoming) = tables[at..]
                .split_first_mut()
                .expect("each board has tables");
            let entries = Entries {
                reach: entries.reach,
                values: entries.values,
            };
            let place = Place {
                batch,
                runout,
                tables,
            };
            let visit = self.at(runout, program, runouts.get(at + 1).zip(upcoming.first()));
            self.visit(
                visit,
                place,
                entries,
                runout.chance,
                scratch,
                |tables, scratch| {
                    for_each_next(visit, batch, tables, scratch, |batch, tables, exits| {
                        self.deal(batch, &runout.next, tables, exits, later)
                    })
                },
            );
        }
    }

    fn at<'a>(
        &'a self,
        runout: &'a Runout,
        program: &'a Program,
        upcoming: Option<(&'a Runout, &'a Tables)>,
    ) -> Visit<'a> {
        Visit {
            pass: self,
            program,
            runout,
            upcoming,
        }
    }

    /// `go_on` is given the tables of the next street, and turns the exits' reach into their values.
    fn visit(
        &self,
        visit: Visit,
        Place { batch, tables, .. }: Place,
        Entries { reach, values }: Entries,
        chance: f32,
        scratch: &mut Scratch,
        go_on: impl FnOnce(&mut [Vec<Tables>], &mut Scratch),
    ) {
        let (program, hands) = (visit.program, &visit.runout.hands[self.hero]);
        forward(self.simd, visit, tables, scratch, &reach);
        // Hands that are alike differ here only by rounding, which must not set their strategies apart.
        even_out(
            hands,
            &mut scratch.payoffs[..program.payoffs.len() * hands.rows()],
        );
        if !program.ends.is_empty() {
            self.settle(visit, scratch);
        }

        let len = program.exits.len() * hands.rows();
        clear(&mut scratch.exit_values, len);
        if tables.next.len() < batch.next.len() {
            scratch.exit_values[..len].copy_from_slice(&tables.exit_values[self.hero]);
        } else {
            go_on(&mut tables.next, scratch);
            even_out(hands, &mut scratch.exit_values[..len]);
            if self.keeps_exits == Some(visit.runout.cards.len()) {
                tables.exit_values.resize(visit.runout.hands.len(), vec![]);
                tables.exit_values[self.hero] = scratch.exit_values[..len].to_vec();
            }
        }
        backward(self.simd, visit, tables, scratch, values, chance);
    }

    /// Finds the values of the ends.
    fn settle(&self, visit: Visit, scratch: &mut Scratch) {
        let (program, hands) = (visit.program, &visit.runout.hands[self.hero]);
        let (slots, blocks) = (program.end_rows.len(), hands.blocks.len());
        clear(&mut scratch.ends, slots * blocks);
        match program.opponents.len() {
            2 if self.counts_deals => three_way(self.simd, visit, scratch),
            3.. if self.counts_deals => count_deals(visit, scratch),
            _ => {
                sweep(self.simd, visit, scratch);
                products(self.simd, self, program, Layout::of_hands(blocks), scratch);
            }
        }
        for alike in &hands.alike {
            let places = alike.iter().map(|&place| usize::from(place));
            for values in scratch.ends.chunks_exact_mut(blocks).take(slots) {
                let each = places.clone().map(|at| values[at / WIDTH].0[at % WIDTH]);
                let mean = each.sum::<f32>() / alike.len() as f32;
                (places.clone()).for_each(|at| values[at / WIDTH].0[at % WIDTH] = mean);
            }
        }
    }
}

/// Gives `work` each batch that follows `batch` and that the visit comes to, with its tables.
fn for_each_next(
    visit: Visit,
    batch: &Batch,
    tables: &mut [Vec<Tables>],
    scratch: &mut Scratch,
    mut work: impl FnMut(&Batch, &mut [Tables], Entries),
) {
    let (hands, hero, mut first) = (&visit.runout.hands, visit.pass.hero, 0);
    for (next, tables) in batch.next.iter().zip(tables) {
        let groups = first..first + next.entry_groups();
        first = groups.end;
        let rows = |seat: usize| groups.start * hands[seat].rows()..groups.end * hands[seat].rows();
        if visit.program.exits[groups.clone()]
            .iter()
            .any(|it| it.is_used)
        {
            let mut reach = [&[][..]; MOST_PLAYERS];
            for seat in visit.program.opponents.iter().map(|it| it.seat) {
                reach[seat] = &scratch.exit_reach[seat][rows(seat)];
            }
            let values = &mut scratch.exit_values[rows(hero)];
            work(next, tables, Entries { reach, values });
        }
    }
}

fn add(sum: &mut FloatRow, row: &FloatRow, factor: f32) {
    sum.0
        .iter_mut()
        .zip(&row.0)
        .for_each(|(sum, value)| *sum += value * factor);
}

/// Gives hands that are alike their mean value. One card was dealt for all of its kind, and the
/// others would have given the same values to the same hands in other suits.
fn even_out(hands: &Hands, groups: &mut [FloatRow]) {
    for values in groups.chunks_exact_mut(hands.rows()) {
        for alike in &hands.alike {
            let mut mean = FloatRow::default();
            for &place in alike {
                add(
                    &mut mean,
                    &values[usize::from(place)],
                    1.0 / alike.len() as f32,
                );
            }
            alike
                .iter()
                .for_each(|&place| values[usize::from(place)] = mean);
        }
    }
}
