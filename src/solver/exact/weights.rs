//! A solution's strategies as bytes, in an order that does not depend on how passes lay them out.
//!
//! The order is that of a walk down the tree. A decision with several actions has a half float for
//! each action and each hand in order of `Combo::index`: first all the high bytes, then all the
//! low ones, which compresses better. Where a card is dealt, each card that stands for its kind
//! follows in rising order. If rivers are left out, the deal of a river has each side's values in
//! their place: a little-endian `f32` for each hand, in chips times the opponent's reach.

use std::io::{self, Read, Write};

use super::kernels::Mode;
use super::pass::Place;
use super::plan::Plan;
use super::solver::Solver;
use super::tables::Parts;
use crate::game::Street;
use crate::simd::floats::{FloatRow, Half, WIDTH};
use crate::solver::game::{Game, Side};
use crate::solver::tree::{Kind, NodeId};

/// What must be kept beside the game and the bytes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Summary {
    pub iterations: u32,
    pub exploitability: f64,
    /// Whether the rivers' strategies are among the bytes.
    pub rivers: bool,
}

impl Summary {
    fn parts(self) -> Parts {
        Parts {
            regrets: false,
            rivers: self.rivers,
        }
    }

    /// The bytes of memory that reading the solution takes.
    pub(crate) fn memory(self, plan: &Plan, threads: usize) -> u64 {
        plan.memory_of(self.parts(), threads)
    }
}

/// Where the bytes go, or come from.
enum Stream<'a> {
    Out(&'a mut dyn Write),
    In(&'a mut dyn Read),
}

struct Walk<'a> {
    plan: &'a Plan,
    rivers: bool,
    stream: Stream<'a>,
}

fn impossible() -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        "it holds a number that no solution has",
    )
}

impl Walk<'_> {
    /// Writes `bytes`, or fills them. True if they were filled.
    fn transfer(&mut self, bytes: &mut [u8]) -> io::Result<bool> {
        match &mut self.stream {
            Stream::Out(out) => out.write_all(bytes).map(|()| false),
            Stream::In(input) => input.read_exact(bytes).map(|()| true),
        }
    }

    /// Transfers the round that starts at node `entry`, and all that follows it.
    fn round(&mut self, mut place: Place, entry: NodeId) -> io::Result<()> {
        let tree = &self.plan.tree;
        if tree[entry].kind == Kind::Showdown {
            return Ok(());
        }
        let order = place.runout.hands.each_ref().map(|hands| {
            let places = hands.places().into_iter().map(usize::from);
            places
                .filter(|&at| at < hands.slots().len())
                .collect::<Vec<_>>()
        });
        for id in tree.round(entry) {
            if let Some(side) = tree.chooser(id) {
                self.decision(&mut place, id, side, &order[side.index()])?;
            } else if tree[id].kind == Kind::Deal {
                let entry = tree[id].children.start;
                if tree[entry].street == Street::River && !self.rivers {
                    for side in Side::BOTH {
                        self.river_values(&mut place, entry, side, &order[side.index()])?;
                    }
                    continue;
                }
                let at = place.batch.place_of(entry);
                for (runout, tables) in place.runout.next.iter().zip(&mut place.tables.next[at]) {
                    self.round(
                        Place {
                            batch: &place.batch.next[at],
                            runout,
                            tables,
                        },
                        entry,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn decision(
        &mut self,
        place: &mut Place,
        id: NodeId,
        side: Side,
        order: &[usize],
    ) -> io::Result<()> {
        let actions = self.plan.tree[id].children.len();
        let (first, width) = (
            place.batch.cells[&id] as usize,
            place.batch.widths[side.index()],
        );
        let average = &mut place.tables.average[side.index()];
        let cells = (first..first + actions).flat_map(|cell| {
            order
                .iter()
                .map(move |at| (at / WIDTH * width + cell, at % WIDTH))
        });
        let count = actions * order.len();
        let mut bytes = vec![0; 2 * count];
        for (at, (cell, lane)) in cells.clone().enumerate() {
            [bytes[at], bytes[count + at]] = average[cell].0[lane].0.to_be_bytes();
        }
        if self.transfer(&mut bytes)? {
            for (at, (cell, lane)) in cells.enumerate() {
                let bits = u16::from_be_bytes([bytes[at], bytes[count + at]]);
                average[cell].0[lane] = (bits <= Half::MAX.0)
                    .then_some(Half(bits))
                    .ok_or_else(impossible)?;
            }
        }
        Ok(())
    }

    fn river_values(
        &mut self,
        place: &mut Place,
        entry: NodeId,
        side: Side,
        order: &[usize],
    ) -> io::Result<()> {
        let (rows, scale) = (
            place.runout.hands(side).rows(),
            self.plan.scales[side.index()],
        );
        let groups: Vec<_> = place
            .batch
            .next
            .iter()
            .flat_map(|next| next.entries.chunks(WIDTH))
            .collect();
        let lane_in = |(group, entries): (usize, &&[NodeId])| {
            Some((group, entries.iter().position(|&id| id == entry)?))
        };
        let (group, lane) = groups
            .iter()
            .enumerate()
            .find_map(lane_in)
            .expect("each round is in a batch");
        let values = &mut place.tables.river_values[side.index()];
        values.resize(groups.len() * rows, FloatRow::default());
        let values = &mut values[group * rows..];
        let chips = |&at: &usize| ((f64::from(values[at].0[lane]) / scale) as f32).to_le_bytes();
        let mut bytes: Vec<_> = order.iter().map(chips).collect();
        if self.transfer(bytes.as_flattened_mut())? {
            for (&at, chips) in order.iter().zip(bytes) {
                let value = (f64::from(f32::from_le_bytes(chips)) * scale) as f32;
                values[at].0[lane] = value.is_finite().then_some(value).ok_or_else(impossible)?;
            }
        }
        Ok(())
    }
}

impl Solver {
    /// The game that is being solved.
    pub(crate) fn game(&self) -> &Game {
        &self.state.plan.game
    }

    /// What a file says of this solution. It has rivers if they are wanted and here, or are all there is.
    pub(crate) fn summary(&mut self, rivers: bool) -> Summary {
        Summary {
            iterations: self.iterations(),
            exploitability: self.exploitability(),
            rivers: rivers && self.parts.rivers || self.game().street() == Street::River,
        }
    }

    pub(crate) fn write_weights(
        &mut self,
        summary: Summary,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.parts.rivers && !summary.rivers {
            for hero in Side::BOTH {
                self.state.pass(hero, Mode::Evaluate, true);
            }
        }
        self.transfer(summary, Stream::Out(out))
    }

    /// The solution that [`Solver::write_weights`] wrote. It can be read, but not taken further.
    pub(crate) fn read_weights(
        plan: Plan,
        summary: Summary,
        threads: usize,
        input: &mut dyn Read,
    ) -> io::Result<Solver> {
        let mut solver = Solver::with_parts(plan, threads, summary.parts());
        (solver.schedule.iterations, solver.measured) =
            (summary.iterations, Some(summary.exploitability));
        solver.transfer(summary, Stream::In(input))?;
        Ok(solver)
    }

    fn transfer<'a>(&'a mut self, summary: Summary, stream: Stream<'a>) -> io::Result<()> {
        let state = &mut self.state;
        let root = Place {
            batch: &state.plan.root,
            runout: &state.runout,
            tables: &mut state.tables,
        };
        Walk {
            plan: &state.plan,
            rivers: summary.rivers,
            stream,
        }
        .round(root, 0)
    }
}
