//! A solution's strategies as bytes, in an order that does not depend on how passes lay them out.
//!
//! The order is that of a walk down the tree. A decision with several actions has a half float for
//! each action and each hand in order of `Combo::index`: first all the high bytes, then all the
//! low ones, which compresses better. Where a card is dealt, each card that stands for its kind
//! follows in rising order. If the next street is left out, each seat's values take its place: a
//! little-endian `f32` for each hand, in chips or prizes times the opponents' reach. Those of two
//! players in an exact game for chips count from folding, and any others from the first street.
//!
//! If the first street is all that a solution has, and it is not exact, there follows for each deal
//! of that street a little-endian `f64` for each seat: its mean gain, or NaN if no hands come there.

use std::io::{self, Read, Write};

use super::kernels::Mode;
use super::pass::Place;
use super::plan::{Counting, Plan};
use super::reached::Reached;
use super::sample::{DEALS, Sampler};
use super::solver::Solver;
use super::state::State;
use super::tables::Parts;
use crate::game::{BySeat, Street};
use crate::simd::floats::{FloatRow, Half, WIDTH};
use crate::solver::game::Game;
use crate::solver::line::Step;
use crate::solver::tree::{Kind, NodeId};

/// What must be kept beside the game and the bytes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Summary {
    pub iterations: u32,
    pub exploitability: f64,
    pub is_exact: bool,
    /// Whether the rivers' strategies are among the bytes. A solution that is not exact has either
    /// all its streets or only the first.
    pub rivers: bool,
}

impl Summary {
    fn parts(self, game: &Game) -> Parts {
        let last = match (self.rivers && game.detail.is_none(), self.is_exact) {
            (true, _) => Street::River,
            (false, true) => Street::Turn.max(game.street()),
            (false, false) => game.street(),
        };
        Parts {
            regrets: false,
            last,
        }
    }

    /// The bytes of memory that reading the solution takes.
    pub(crate) fn memory(self, plan: &Plan, threads: usize) -> u64 {
        plan.memory_of(self.parts(&plan.game), threads)
    }
}

/// Where the bytes go, or come from.
enum Stream<'a> {
    Out(&'a mut dyn Write),
    In(&'a mut dyn Read),
}

struct Walk<'a> {
    plan: &'a Plan,
    last: Street,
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
        let order = place.runout.hands.iter().map(|hands| {
            let places = hands.places().into_iter().map(usize::from);
            places
                .filter(|&at| at < hands.slots().len())
                .collect::<Vec<_>>()
        });
        let order: Vec<_> = order.collect();
        for id in tree.round(entry) {
            if let Some(seat) = tree.chooser(id) {
                self.decision(&mut place, id, seat, &order[seat])?;
            } else if tree[id].kind == Kind::Deal {
                let entry = tree[id].children.start;
                if tree[entry].street > self.last {
                    for (seat, order) in order.iter().enumerate() {
                        self.exit_values(&mut place, entry, seat, order)?;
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
        seat: usize,
        order: &[usize],
    ) -> io::Result<()> {
        let actions = self.plan.tree[id].children.len();
        let (first, width) = (place.batch.cells[&id] as usize, place.batch.widths[seat]);
        let average = &mut place.tables.average[seat];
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

    fn exit_values(
        &mut self,
        place: &mut Place,
        entry: NodeId,
        seat: usize,
        order: &[usize],
    ) -> io::Result<()> {
        let (rows, scale) = (place.runout.hands[seat].rows(), self.plan.scales[seat]);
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
        (place.tables.exit_values).resize(self.plan.combos.len(), Vec::new());
        let values = &mut place.tables.exit_values[seat];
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
            is_exact: self.is_exact(),
            rivers: (rivers || self.game().street() == Street::River)
                && self.parts.last == Street::River,
        }
    }

    pub(crate) fn write_weights(
        &mut self,
        summary: Summary,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let last = summary.parts(self.game()).last;
        if last < self.parts.last || self.state.buckets.is_some() {
            for hero in 0..self.state.plan.combos.len() {
                (self.state).pass(
                    hero,
                    Mode::Evaluate,
                    summary.is_exact,
                    Some(last.board_len()),
                );
            }
            if !summary.is_exact {
                self.state.sample_exits();
            }
        }
        self.transfer(summary, Stream::Out(out))
    }

    /// The solution that [`Solver::write_weights`] wrote. It can be read, or continued from.
    pub(crate) fn read_weights(
        mut plan: Plan,
        summary: Summary,
        threads: usize,
        input: &mut dyn Read,
    ) -> io::Result<Solver> {
        plan.counting = match summary.is_exact {
            true if plan.detail().is_none() => Counting::Always,
            false if !plan.terminals.is_linear => Counting::Never,
            _ => return Err(impossible()),
        };
        let parts = summary.parts(&plan.game);
        let mut solver = Solver::with_parts(plan, threads, parts, None);
        (solver.schedule.iterations, solver.measured) =
            (summary.iterations, Some(summary.exploitability));
        solver.transfer(summary, Stream::In(input))?;
        Ok(solver)
    }

    fn transfer<'a>(&'a mut self, summary: Summary, stream: Stream<'a>) -> io::Result<()> {
        let (plan, gains) = (&self.state.plan, &mut self.state.exit_gains);
        let root = Place {
            batch: &plan.root,
            runout: &self.state.runout,
            tables: &mut self.state.tables,
        };
        let last = summary.parts(&plan.game).last;
        let mut walk = Walk { plan, last, stream };
        walk.round(root, 0)?;
        let exits = plan
            .tree
            .round(0)
            .filter(|&id| plan.tree[id].kind == Kind::Deal);
        for id in exits.filter(|_| !summary.is_exact && last < Street::River) {
            let known: BySeat = gains.get(&id).copied().unwrap_or([f64::NAN; _]);
            let mut bytes = known.map(f64::to_le_bytes);
            walk.transfer(bytes[..plan.combos.len()].as_flattened_mut())?;
            let read = bytes.map(f64::from_le_bytes);
            if read[..plan.combos.len()]
                .iter()
                .all(|gain| gain.is_finite())
            {
                gains.insert(id, read);
            }
        }
        Ok(())
    }
}

impl State {
    /// Finds the [`State::exit_gains`].
    fn sample_exits(&mut self) {
        let (plan, mut exits) = (&self.plan, Vec::new());
        plan.tree.walk(|id, _, line| {
            let steps = || line.iter().copied().map(Step::Act).collect::<Vec<_>>();
            exits.extend((plan.tree[id].kind == Kind::Deal).then(|| plan.line(&steps())));
            plan.tree[id].kind != Kind::Deal
        });
        // An exit's deals are in proportion to how often it is reached, beyond an even share.
        let (even, all) = (
            1.0 / exits.len() as f64,
            plan.totals.iter().product::<f64>(),
        );
        for line in exits {
            let at = Reached::new(plan, &self.runout, &mut self.tables, &line);
            let (share, reach) = (even + at.totals().iter().product::<f64>() / all, at.reach);
            let deals = ((2.0 * share * DEALS as f64) as usize).max(DEALS / 100);
            let means = Sampler::new(self).means(&line, line.betting.live(), &reach, deals);
            (self.exit_gains).extend(means.map(|it| (line.end(), it.gains)));
        }
    }
}
