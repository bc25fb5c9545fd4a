//! The betting tree as flat lists of steps, which a pass runs on one block of hands at a time.
//!
//! A pass is for one player, the hero. It carries the opponent's reach forward, and the hero's
//! values back. A value is the hero's share of the pot less the bets still to make, weighted by the
//! reach of the opponent's hands. So a fold of the hero's is worth 0 and costs no work, and all that
//! ends between one action of the hero's and the next is one payoff.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::simd::floats::WIDTH;
use crate::solver::game::Side;
use crate::solver::terminal::Terminal;
use crate::solver::tree::{Kind, NodeId, Tree};

/// A row of a block's scratch space: of reach for 16 of the opponent's hands, or of values for 16
/// of the hero's.
pub(super) type RowId = u32;
/// The row that is always zero, of either kind.
pub(super) const ZERO: RowId = 0;
/// The value row that takes what nobody needs.
const DUMP: RowId = 1;
/// The first entry's reach and value are in this row, and the other entries' follow.
pub(super) const ENTRIES: RowId = 2;

/// Rounds are put together until they have this many ends. Eight vectors of payoffs for a wide
/// range fit the second-level cache, and the lanes left empty in the last are few by comparison.
const ENDS_IN_A_BATCH: usize = 8 * WIDTH;

/// A decision of the opponent's, which splits a row of reach among its actions.
#[derive(Debug, Clone, Copy)]
pub(super) struct Split {
    /// Where the node's first action is among a block's cells.
    pub cell: u32,
    pub actions: u32,
    pub reach: RowId,
    /// The first action's row; the others follow.
    pub first: RowId,
    /// The first action's row gets its reach times `prize`, plus the node's times `cost`. For a
    /// fold, those are the pot that the hero then takes and what the hero bet; else 1 and 0.
    pub prize: f32,
    pub cost: f32,
}

/// A decision of the hero's, which makes one row of values from those of its actions.
#[derive(Debug, Clone, Copy)]
pub(super) struct Merge {
    pub cell: u32,
    pub actions: u32,
    pub first: RowId,
    pub sum: Sum,
}

/// Where a value is added: row `to` becomes row `from` plus the value. The first value to arrive
/// takes [`ZERO`] for `from`, so that no row needs clearing.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sum {
    pub from: RowId,
    pub to: RowId,
}

/// Sixteen rows of reach, each with a factor.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Terms {
    pub rows: [RowId; WIDTH],
    pub factors: [f32; WIDTH],
}

/// Sixteen payoffs, one in each lane. Both kinds of term count half, since a hand is compared with
/// the opponent's twice: with those that it beats, and with those that it beats or ties.
#[derive(Debug, Clone, Copy)]
pub(super) struct Payoffs {
    /// Chips that change hands whatever the hero holds.
    pub certain: Terms,
    /// The pot of a showdown.
    pub contested: Terms,
    pub values: [RowId; WIDTH],
}

/// One lane of [`Payoffs`].
#[derive(Debug, Clone, Copy, Default)]
struct Lane {
    certain: (RowId, f32),
    contested: (RowId, f32),
    value: RowId,
}

/// Sixteen ways into the next street.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exits {
    pub reach: [RowId; WIDTH],
    pub sums: [Sum; WIDTH],
}

/// The steps of one batch, for one hero.
#[derive(Debug, Clone, Default)]
pub(super) struct Program {
    pub entries: usize,
    /// How many cells a block of each player's hands has; 0 if no step needs them.
    pub widths: [usize; 2],
    /// Splits and merges come in runs that have one number of actions.
    pub splits: Vec<Vec<Split>>,
    pub payoffs: Vec<Payoffs>,
    /// Those of each next batch in turn.
    pub exits: Vec<Exits>,
    pub merges: Vec<Vec<Merge>>,
    pub reach_rows: usize,
    pub value_rows: usize,
}

/// Betting rounds of one street that are worked on together.
#[derive(Debug, Clone)]
pub(super) struct Batch {
    /// The first node of each round.
    pub entries: Vec<NodeId>,
    /// Where each decision's first action is among a block's cells.
    pub cells: HashMap<NodeId, u32>,
    /// How many cells a block of each player's hands has.
    pub widths: [usize; 2],
    pub programs: [Program; 2],
    /// The rounds that follow these on the next street.
    pub next: Vec<Batch>,
}

/// What programs are made from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Source<'a> {
    pub tree: &'a Tree,
    pub terminals: &'a [Terminal],
    /// For each hero, what a chip counts for in a pass.
    pub scales: [f64; 2],
}

impl Batch {
    pub fn new(source: Source, entries: Vec<NodeId>) -> Batch {
        let tree = source.tree;
        let (mut cells, mut widths) = (HashMap::new(), [0, 0]);
        let (mut following, mut ends) = (Vec::<Vec<NodeId>>::new(), 0);
        // Steps follow the order of the cells, so a pass reads memory in one direction. In order of
        // depth, steps that are neighbours do not wait for each other's results.
        let mut nodes: Vec<_> = entries
            .iter()
            .flat_map(|&entry| tree.round(entry))
            .collect();
        nodes.sort_by_key(|&id| (tree[id].depth, tree[id].children.len()));
        for id in nodes {
            if let Some(side) = tree.chooser(id) {
                cells.insert(id, widths[side.index()] as u32);
                widths[side.index()] += tree[id].children.len();
            } else if tree[id].kind == Kind::Deal {
                let entry = tree[id].children.start;
                let is_end = |&id: &NodeId| matches!(tree[id].kind, Kind::Deal | Kind::Showdown);
                let more = tree.round(entry).filter(is_end).count();
                match following.last_mut() {
                    Some(batch) if ends + more <= ENDS_IN_A_BATCH => batch.push(entry),
                    _ => {
                        following.push(vec![entry]);
                        ends = 0;
                    }
                }
                ends += more;
            }
        }
        let next = following
            .into_iter()
            .map(|entries| Batch::new(source, entries));
        let mut batch = Batch {
            entries,
            cells,
            widths,
            programs: Default::default(),
            next: next.collect(),
        };
        batch.programs = Side::BOTH.map(|hero| batch.program(source, hero, &batch.entries));
        batch
    }

    /// The steps that give the hero's values at `entries`: nodes of this batch, of which none
    /// follows another.
    pub fn program(&self, source: Source, hero: Side, entries: &[NodeId]) -> Program {
        let rows = ENTRIES + entries.len().next_multiple_of(WIDTH) as RowId;
        let mut writer = Writer {
            source,
            batch: self,
            hero,
            splits: Vec::new(),
            merges: Vec::new(),
            payoffs: Vec::new(),
            exits: HashMap::new(),
            reach_rows: rows,
            value_rows: rows,
        };
        for (row, &entry) in (ENTRIES..).zip(entries) {
            writer.stretch(entry, row, row, 0);
        }
        writer.finish(entries.len())
    }

    /// How many vectors have a lane for each entry.
    pub fn entry_groups(&self) -> usize {
        self.entries.len().div_ceil(WIDTH)
    }

    /// Which next batch has the round that starts at node `entry`.
    pub fn place_of(&self, entry: NodeId) -> usize {
        let place = self
            .next
            .iter()
            .position(|next| next.entries.contains(&entry));
        place.expect("each round is in a batch")
    }
}

/// A program in the making.
struct Writer<'a> {
    source: Source<'a>,
    batch: &'a Batch,
    hero: Side,
    splits: Vec<Split>,
    merges: Vec<Merge>,
    payoffs: Vec<Lane>,
    /// The reach row and value row of each way into the next street, by the node that it leads to.
    exits: HashMap<NodeId, (RowId, RowId)>,
    reach_rows: RowId,
    value_rows: RowId,
}

impl Writer<'_> {
    fn scaled(&self, chips: f64) -> f32 {
        (chips * self.source.scales[self.hero.index()] / 2.0) as f32
    }

    /// What the hero takes by winning at node `id`.
    fn prize(&self, id: NodeId) -> f32 {
        let Terminal { won, lost } = self.source.terminals[id];
        self.scaled(won[self.hero.index()] - lost[self.hero.index()])
    }

    /// Writes the steps from node `id`, which an action of the hero's that cost `cost` led to.
    fn stretch(&mut self, id: NodeId, reach: RowId, value: RowId, cost: u64) {
        let mut payoff = Lane {
            value,
            ..Lane::default()
        };
        if cost > 0 {
            payoff.certain = (reach, -self.scaled(cost as f64));
        }
        self.follow(id, reach, &mut payoff);
        if payoff.certain.0 != ZERO || payoff.contested.0 != ZERO {
            self.payoffs.push(payoff);
        }
    }

    fn follow(&mut self, id: NodeId, reach: RowId, payoff: &mut Lane) {
        let tree = self.source.tree;
        let (node, children) = (&tree[id], tree[id].children.clone());
        let actions = children.len() as u32;
        match node.kind {
            Kind::Fold(seat) if seat == self.hero.seat() => {}
            Kind::Fold(_) => payoff.certain = (reach, self.prize(id)),
            Kind::Showdown => payoff.contested = (reach, self.prize(id)),
            Kind::Leaf => unreachable!("a game is played to its end"),
            Kind::Deal => drop(self.exits.insert(children.start, (reach, payoff.value))),
            Kind::Decision(_) if actions == 1 => self.follow(children.start, reach, payoff),
            Kind::Decision(seat) if seat == self.hero.seat() => {
                let (cell, first) = (self.batch.cells[&id], self.value_rows);
                self.value_rows += actions;
                let sum = Sum {
                    from: ZERO,
                    to: payoff.value,
                };
                self.merges.push(Merge {
                    cell,
                    actions,
                    first,
                    sum,
                });
                for (row, child) in (first..).zip(children) {
                    self.stretch(child, reach, row, tree[child].added.0);
                }
            }
            Kind::Decision(seat) => {
                let (cell, first) = (self.batch.cells[&id], self.reach_rows);
                self.reach_rows += actions;
                let folds = tree[children.start].kind == Kind::Fold(seat);
                let (mut prize, mut cost) = (1.0, 0.0);
                if folds {
                    (prize, cost) = (self.prize(children.start), payoff.certain.1);
                    payoff.certain = (first, 1.0);
                }
                self.splits.push(Split {
                    cell,
                    actions,
                    reach,
                    first,
                    prize,
                    cost,
                });
                for (row, child) in (first..).zip(children).skip(folds.into()) {
                    self.follow(child, row, payoff);
                }
            }
        }
    }

    fn finish(mut self, entries: usize) -> Program {
        self.splits.sort_by_key(|split| split.cell);
        self.merges.sort_by_key(|merge| Reverse(merge.cell));

        let mut written = vec![false; self.value_rows as usize];
        let mut sum_into = |to: RowId| {
            let again = std::mem::replace(&mut written[to as usize], true) && to != DUMP;
            Sum {
                from: if again { to } else { ZERO },
                to,
            }
        };
        let mut payoffs = Vec::new();
        for lanes in self.payoffs.chunks(WIDTH) {
            let (certain, contested) = Default::default();
            let mut group = Payoffs {
                certain,
                contested,
                values: [DUMP; WIDTH],
            };
            for (lane, payoff) in lanes.iter().enumerate() {
                (group.certain.rows[lane], group.certain.factors[lane]) = payoff.certain;
                (group.contested.rows[lane], group.contested.factors[lane]) = payoff.contested;
                group.values[lane] = sum_into(payoff.value).to;
            }
            payoffs.push(group);
        }
        let groups = self
            .batch
            .next
            .iter()
            .flat_map(|next| next.entries.chunks(WIDTH));
        let exits = groups.map(|entries| {
            let rows: [_; WIDTH] = std::array::from_fn(|lane| {
                let rows = entries.get(lane).and_then(|entry| self.exits.get(entry));
                rows.copied().unwrap_or((ZERO, DUMP))
            });
            Exits {
                reach: rows.map(|(reach, _)| reach),
                sums: rows.map(|(_, value)| sum_into(value)),
            }
        });
        let exits = exits.collect();
        let merges = self.merges.iter().map(|&merge| Merge {
            sum: sum_into(merge.sum.to),
            ..merge
        });
        let merges: Vec<_> = merges.collect();
        let is_needed = |side| {
            !(if side == self.hero {
                merges.is_empty()
            } else {
                self.splits.is_empty()
            })
        };
        Program {
            entries,
            widths: Side::BOTH
                .map(|side| usize::from(is_needed(side)) * self.batch.widths[side.index()]),
            splits: self
                .splits
                .chunk_by(|a, b| a.actions == b.actions)
                .map(Vec::from)
                .collect(),
            payoffs,
            exits,
            merges: merges
                .chunk_by(|a, b| a.actions == b.actions)
                .map(Vec::from)
                .collect(),
            reach_rows: self.reach_rows as usize,
            value_rows: self.value_rows as usize,
        }
    }
}
