//! One walk of the game for one player, and how it is shared between threads.
//!
//! The first cards to be dealt are cut into tasks in a way that the number of threads has no part
//! in, and the tasks' values are added in order. So every number of threads gives the same bits.

use std::sync::Mutex;

use rayon::prelude::*;

use super::kernels::{Backward, Forward, Mode, Scratch, Visit};
use super::program::{Batch, Program, ZERO};
use super::runout::{Hands, Runout};
use super::tables::Tables;
use crate::cards::Card;
use crate::simd::Simd;
use crate::simd::floats::FloatRow;
use crate::solver::game::Side;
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
            // Where rivers are left out, only showdowns are visited, and they have no cells.
            tables: match self.tables.next.is_empty() {
                true => self.tables,
                false => &mut self.tables.next[batch][board],
            },
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pass {
    pub simd: Simd,
    pub hero: Side,
    pub mode: Mode,
    /// Whether each turn keeps the values of its rivers.
    pub keep_river_values: bool,
}

/// The opponent's reach at some entries, and the hero's values there: see [`Forward`] and [`Backward`].
pub(super) struct Entries<'a> {
    pub reach: &'a [FloatRow],
    pub values: &'a mut [FloatRow],
}

impl Pass {
    /// Runs `program` at `place`, and the later streets on the threads of the current pool.
    pub fn run(self, place: Place, program: &Program, entries: Entries, workspace: &mut Workspace) {
        let Workspace {
            first,
            spare,
            tasks,
        } = workspace;
        let shared = &*spare;
        let spare = || shared.lock().expect("no thread panics with the lock");
        let share = cards_in_a_task(place.runout.cards.len());
        let visit = self.at(&place, program, None);
        self.visit(
            visit,
            place,
            entries,
            1.0,
            first,
            |batch, runouts, tables, exits| {
                tasks.resize_with(runouts.len().div_ceil(share), Vec::new);
                let (reach, len) = (exits.reach, exits.values.len());
                let parts = tasks
                    .par_iter_mut()
                    .zip(runouts.par_chunks(share))
                    .zip(tables.par_chunks_mut(share));
                parts
                    .with_max_len(1)
                    .for_each(|((values, runouts), tables)| {
                        values.clear();
                        values.resize(len, FloatRow::default());
                        let mut scratch = spare().pop().unwrap_or_default();
                        self.deal(
                            batch,
                            runouts,
                            tables,
                            Entries { reach, values },
                            &mut scratch,
                        );
                        spare().push(scratch);
                    });
                exits
                    .values
                    .par_chunks_mut(64)
                    .enumerate()
                    .for_each(|(chunk, sums)| {
                        for values in tasks.iter() {
                            sums.iter_mut()
                                .zip(&values[64 * chunk..])
                                .for_each(|(sum, row)| add(sum, row, 1.0));
                        }
                    });
            },
        );
    }

    /// Adds up the values of `batch` on each of `runouts`, on this thread.
    fn deal(
        self,
        batch: &Batch,
        runouts: &[Runout],
        tables: &mut [Tables],
        entries: Entries,
        scratch: &mut [Scratch],
    ) {
        let (scratch, later) = scratch
            .split_first_mut()
            .expect("each street has its scratch");
        let program = &batch.programs[self.hero.index()];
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
            let visit = self.at(&place, program, runouts.get(at + 1).zip(upcoming.first()));
            self.visit(
                visit,
                place,
                entries,
                runout.chance,
                scratch,
                |batch, runouts, tables, exits| self.deal(batch, runouts, tables, exits, later),
            );
        }
    }

    fn at<'a>(
        self,
        place: &Place<'a>,
        program: &'a Program,
        upcoming: Option<(&'a Runout, &'a Tables)>,
    ) -> Visit<'a> {
        Visit {
            hero: self.hero,
            mode: self.mode,
            program,
            runout: place.runout,
            upcoming,
        }
    }

    fn visit(
        self,
        visit: Visit,
        Place {
            batch,
            runout,
            tables,
        }: Place,
        Entries { reach, values }: Entries,
        chance: f32,
        scratch: &mut Scratch,
        mut deal: impl FnMut(&Batch, &[Runout], &mut [Tables], Entries),
    ) {
        let Pass {
            simd, hero, mode, ..
        } = self;
        let program = visit.program;
        simd.run(Forward {
            visit,
            tables,
            scratch,
            reach,
        });

        let (hands, reach_rows) = (runout.hands(hero), runout.hands(hero.other()).rows());
        // Hands that are alike differ here only by rounding, which must not set their strategies apart.
        let payoffs = &mut scratch.payoffs[..program.payoffs.len() * hands.rows()];
        even_out(hands, payoffs);
        let mut first = 0;
        for (next, tables) in batch.next.iter().zip(&mut tables.next) {
            let groups = first..first + next.entry_groups();
            first = groups.end;
            if program.exits[groups.clone()]
                .iter()
                .flat_map(|exits| exits.reach)
                .any(|row| row != ZERO)
            {
                let reach = &scratch.exit_reach[groups.start * reach_rows..groups.end * reach_rows];
                let values = &mut scratch.exit_values
                    [groups.start * hands.rows()..groups.end * hands.rows()];
                deal(next, &runout.next, tables, Entries { reach, values });
                even_out(hands, values);
            }
        }
        let exit_values = &mut scratch.exit_values[..program.exits.len() * hands.rows()];
        if tables.next.len() < batch.next.len() {
            exit_values.copy_from_slice(&tables.river_values[hero.index()]);
        } else if self.keep_river_values && runout.cards.len() == 4 {
            tables.river_values[hero.index()] = exit_values.to_vec();
        }

        simd.run(Backward {
            visit,
            tables,
            scratch,
            values,
            chance,
        });
        if let Mode::Learn(_) = mode {
            tables.impose_locks(hero, batch.widths[hero.index()]);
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
