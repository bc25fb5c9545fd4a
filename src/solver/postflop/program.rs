//! The betting tree as flat lists of steps, which a pass runs on one block of hands at a time.
//!
//! A pass is for one player, the hero. It carries each opponent's reach forward, and the hero's
//! values back. A value is weighted by the reach of the opponents' hands.
//!
//! In a linear game, which is two players for chips, a value is the hero's share of the pot less the
//! bets still to make. So a fold of the hero's is worth 0 and costs no work, and all that ends
//! between one action of the hero's and the next is one of the [`Payoffs`]. In any other game a
//! value is the hero's gain, and each [`End`] is a product over the opponents.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::simd::floats::WIDTH;
use crate::solver::game::MOST_PLAYERS;
use crate::solver::terminal::{MOST_OPPONENTS, Terminals};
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
/// Buckets have no lanes to fill, so their batches are smaller.
const ENDS_IN_BUCKETS: usize = 3 * WIDTH;

/// A decision of an opponent's, which splits a row of reach among its actions.
#[derive(Debug, Clone, Copy)]
pub(super) struct Split {
    /// Where the node's first action is among a block's cells.
    pub cell: u32,
    pub actions: u32,
    pub reach: RowId,
    /// The first action's row; the others follow.
    pub first: RowId,
    /// The first action's row gets its reach times `prize`, plus the node's times `cost`. For a
    /// fold in a linear game, those are the pot that the hero then takes and what the hero bet; else 1 and 0.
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

/// Where the hand ends for the hero, in a game that is not linear.
#[derive(Debug, Clone, Copy)]
pub(super) struct End {
    /// Its number in [`Terminals`].
    pub outcome: usize,
    /// For each opponent, which of their [`Opponent::sequences`] leads here.
    pub sequences: [u32; MOST_OPPONENTS],
    /// Which of the [`Program::end_rows`] its value is added to.
    pub slot: usize,
}

/// Up to sixteen ways into the next street.
#[derive(Debug, Clone, Copy)]
pub(super) struct Exits {
    pub count: usize,
    /// Whether any of them follows from the program's entries.
    pub is_used: bool,
    pub sums: [Sum; WIDTH],
}

/// The steps that carry one opponent's reach.
#[derive(Debug, Clone, Default)]
pub(super) struct Opponent {
    pub seat: usize,
    /// Whether a pass that learns adds to this player's average strategy.
    pub is_averaged: bool,
    /// How many cells a block of their hands has; 0 if no step needs them.
    pub width: usize,
    /// Splits and merges come in runs that have one number of actions.
    pub splits: Vec<Vec<Split>>,
    pub rows: usize,
    /// The rows that reach each group of [`Exits`].
    pub exits: Vec<[RowId; WIDTH]>,
    /// The rows that reach an [`End`], each once. So many, which come first, may be shown down.
    pub sequences: Vec<RowId>,
    pub shown_down: usize,
    /// Where those start among the sequences of all opponents, in whole groups of lanes.
    pub first_sequence: usize,
}

/// The steps of one batch, for one hero.
#[derive(Debug, Clone, Default)]
pub(super) struct Program {
    pub entries: usize,
    pub opponents: Vec<Opponent>,
    pub payoffs: Vec<Payoffs>,
    pub ends: Vec<End>,
    /// The value rows that ends are added to.
    pub end_rows: Vec<RowId>,
    /// How many sequences the opponents have in all.
    pub sequences: usize,
    /// Those of each next batch in turn.
    pub exits: Vec<Exits>,
    /// How many cells a block of the hero's hands has; 0 if no step needs them.
    pub width: usize,
    pub merges: Vec<Vec<Merge>>,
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
    pub widths: [usize; MOST_PLAYERS],
    /// By hero.
    pub programs: Vec<Program>,
    /// The rounds that follow these on the next street.
    pub next: Vec<Batch>,
}

/// What programs are made from.
#[derive(Debug, Clone, Copy)]
pub(super) struct Source<'a> {
    pub tree: &'a Tree,
    pub terminals: &'a Terminals,
    /// For each hero, what a chip or a prize counts for in a pass.
    pub scales: [f64; MOST_PLAYERS],
    /// Whether the later streets are played by buckets.
    pub has_buckets: bool,
}

impl Batch {
    pub fn new(source: Source, entries: Vec<NodeId>) -> Batch {
        let tree = source.tree;
        let (mut cells, mut widths) = (HashMap::new(), [0; MOST_PLAYERS]);
        let (mut following, mut ends) = (Vec::<Vec<NodeId>>::new(), 0);
        let has_room = |batch: &[NodeId], ends: usize| match source.has_buckets {
            // Hands are put into buckets for a vector of rounds at once.
            true if entries == [0] => batch.len() < WIDTH,
            true => ends <= ENDS_IN_BUCKETS,
            false => ends <= ENDS_IN_A_BATCH,
        };
        // Steps follow the order of the cells, so a pass reads memory in one direction. In order of
        // depth, steps that are neighbours do not wait for each other's results.
        let mut nodes: Vec<_> = entries
            .iter()
            .flat_map(|&entry| tree.round(entry))
            .collect();
        nodes.sort_by_key(|&id| (tree[id].depth, tree[id].children.len()));
        for id in nodes {
            if let Some(seat) = tree.chooser(id) {
                cells.insert(id, widths[seat] as u32);
                widths[seat] += tree[id].children.len();
            } else if tree[id].kind == Kind::Deal {
                let entry = tree[id].children.start;
                let is_end = |&id: &NodeId| matches!(tree[id].kind, Kind::Deal | Kind::Showdown);
                let more = tree.round(entry).filter(is_end).count();
                match following.last_mut() {
                    Some(batch) if has_room(batch, ends + more) => batch.push(entry),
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
            programs: Vec::new(),
            next: next.collect(),
        };
        let program = |hero| batch.program(source, hero, &batch.entries);
        batch.programs = (0..tree.root.dealt().len()).map(program).collect();
        batch
    }

    /// The steps that give the hero's values at `entries`: nodes of this batch, of which none
    /// follows another.
    pub fn program(&self, source: Source, hero: usize, entries: &[NodeId]) -> Program {
        let rows = ENTRIES + entries.len().next_multiple_of(WIDTH) as RowId;
        let players = source.tree.root.dealt().len();
        let mut writer = Writer {
            source,
            batch: self,
            hero,
            averaged: (hero + players - 1) % players,
            splits: Default::default(),
            merges: Vec::new(),
            payoffs: Vec::new(),
            ends: Vec::new(),
            exits: HashMap::new(),
            reach_rows: [rows; MOST_PLAYERS],
            value_rows: rows,
        };
        for (row, &entry) in (ENTRIES..).zip(entries) {
            writer.stretch(entry, [row; MOST_PLAYERS], row, 0.0);
        }
        writer.finish(entries.len(), players)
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

/// The row of each seat's reach.
type Reach = [RowId; MOST_PLAYERS];

/// A program in the making.
struct Writer<'a> {
    source: Source<'a>,
    batch: &'a Batch,
    hero: usize,
    /// The player who learned last, and whose average is therefore due.
    averaged: usize,
    splits: [Vec<Split>; MOST_PLAYERS],
    merges: Vec<Merge>,
    payoffs: Vec<Lane>,
    /// The node, reach and value row of each end.
    ends: Vec<(NodeId, Reach, RowId)>,
    /// The reach and value row of each way into the next street, by the node that it leads to.
    exits: HashMap<NodeId, (Reach, RowId)>,
    reach_rows: Reach,
    value_rows: RowId,
}

impl Writer<'_> {
    fn scaled(&self, chips: f64) -> f32 {
        (chips * self.source.scales[self.hero] / 2.0) as f32
    }

    /// What the hero of a linear game takes by winning at node `id`.
    fn prize(&self, id: NodeId) -> f32 {
        self.scaled(self.source.terminals.nodes[id].prizes[self.hero])
    }

    /// Writes the steps from node `id`, which an action of the hero's that cost `cost` led to.
    fn stretch(&mut self, id: NodeId, reach: Reach, value: RowId, cost: f64) {
        let mut payoff = Lane {
            value,
            ..Lane::default()
        };
        if cost > 0.0 {
            payoff.certain = (reach[self.averaged], -self.scaled(cost));
        }
        self.follow(id, reach, &mut payoff);
        if payoff.certain.0 != ZERO || payoff.contested.0 != ZERO {
            self.payoffs.push(payoff);
        }
    }

    fn follow(&mut self, id: NodeId, mut reach: Reach, payoff: &mut Lane) {
        let Source {
            tree, terminals, ..
        } = self.source;
        let (node, children) = (&tree[id], tree[id].children.clone());
        let (actions, concerns) = (
            children.len() as u32,
            terminals.concerns(tree, id, self.hero),
        );
        match node.kind {
            Kind::Fold(_) | Kind::Showdown if !concerns => {}
            Kind::Fold(_) | Kind::Showdown if !terminals.is_linear => {
                self.ends.push((id, reach, payoff.value))
            }
            Kind::Fold(_) => payoff.certain = (reach[self.averaged], self.prize(id)),
            Kind::Showdown => payoff.contested = (reach[self.averaged], self.prize(id)),
            Kind::Leaf => unreachable!("a game is played to its end"),
            Kind::Deal => drop(self.exits.insert(children.start, (reach, payoff.value))),
            Kind::Decision(_) if actions == 1 => self.follow(children.start, reach, payoff),
            Kind::Decision(seat) if seat.index() == self.hero => {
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
                    if !terminals.is_linear && !terminals.concerns(tree, child, self.hero) {
                        self.ends.push((child, reach, row));
                    }
                    self.stretch(child, reach, row, terminals.nodes[child].cost);
                }
            }
            // Once the hero is out, only an average needs the others' play.
            Kind::Decision(seat) if !concerns && seat.index() != self.averaged => {
                children.for_each(|child| self.follow(child, reach, payoff))
            }
            Kind::Decision(seat) => {
                let (cell, first) = (self.batch.cells[&id], self.reach_rows[seat.index()]);
                self.reach_rows[seat.index()] += actions;
                let folds = terminals.is_linear && tree[children.start].kind == Kind::Fold(seat);
                let (mut prize, mut cost) = (1.0, 0.0);
                if folds {
                    (prize, cost) = (self.prize(children.start), payoff.certain.1);
                    payoff.certain = (first, 1.0);
                }
                self.splits[seat.index()].push(Split {
                    cell,
                    actions,
                    reach: reach[seat.index()],
                    first,
                    prize,
                    cost,
                });
                for (row, child) in (first..).zip(children).skip(folds.into()) {
                    reach[seat.index()] = row;
                    self.follow(child, reach, payoff);
                }
            }
        }
    }

    /// The rows of each way into the next street, in groups of one batch's.
    fn exit_groups(&self) -> impl Iterator<Item = (usize, [(Reach, RowId); WIDTH])> {
        let groups = (self.batch.next.iter()).flat_map(|next| next.entries.chunks(WIDTH));
        groups.map(|entries| {
            let rows = |lane: usize| entries.get(lane).and_then(|entry| self.exits.get(entry));
            let rows = |lane| rows(lane).copied().unwrap_or(([ZERO; MOST_PLAYERS], DUMP));
            (entries.len(), std::array::from_fn(rows))
        })
    }

    fn opponent(&mut self, seat: usize, first_sequence: usize) -> Opponent {
        let (tree, splits) = (self.source.tree, &mut self.splits[seat]);
        splits.sort_by_key(|split| split.cell);
        let runs = splits.chunk_by(|a, b| a.actions == b.actions);
        let splits: Vec<_> = runs.map(Vec::from).collect();

        let mut is_shown = vec![None; self.reach_rows[seat] as usize];
        for &(id, reach, _) in &self.ends {
            let is_in = tree[id].live.iter().any(|it| it.index() == seat);
            let counts = self.source.terminals.concerns(tree, id, self.hero);
            *is_shown[reach[seat] as usize].get_or_insert(false) |=
                is_in && counts && tree[id].kind == Kind::Showdown;
        }
        let is_shown = &is_shown;
        let rows = |shown| (0..).zip(is_shown).filter(move |it| *it.1 == Some(shown));
        let exits = self.exit_groups();
        Opponent {
            seat,
            is_averaged: seat == self.averaged,
            width: usize::from(!splits.is_empty()) * self.batch.widths[seat],
            splits,
            rows: is_shown.len(),
            exits: (exits.map(|(_, rows)| rows.map(|(reach, _)| reach[seat]))).collect(),
            sequences: rows(true).chain(rows(false)).map(|it| it.0).collect(),
            shown_down: rows(true).count(),
            first_sequence,
        }
    }

    fn finish(mut self, entries: usize, players: usize) -> Program {
        let mut program = Program {
            entries,
            width: usize::from(!self.merges.is_empty()) * self.batch.widths[self.hero],
            value_rows: self.value_rows as usize,
            end_rows: self.ends.iter().map(|&(_, _, value)| value).collect(),
            ..Program::default()
        };
        for seat in (0..players)
            .filter(|&seat| seat != self.hero)
            .collect::<Vec<_>>()
        {
            let opponent = self.opponent(seat, program.sequences);
            program.sequences += opponent.sequences.len().next_multiple_of(WIDTH);
            program.opponents.push(opponent);
        }
        program.end_rows.sort_unstable();
        program.end_rows.dedup();
        for &(id, reach, value) in &self.ends {
            let mut sequences = [0; MOST_OPPONENTS];
            for (sequence, opponent) in sequences.iter_mut().zip(&program.opponents) {
                let (shown, others) = opponent.sequences.split_at(opponent.shown_down);
                let row = reach[opponent.seat];
                let other = |_| shown.len() + others.partition_point(|&it| it < row);
                *sequence = shown.binary_search(&row).unwrap_or_else(other) as u32;
            }
            program.ends.push(End {
                outcome: self.source.terminals.nodes[id].outcome,
                sequences,
                slot: program.end_rows.partition_point(|&row| row < value),
            });
        }

        let mut written = vec![false; self.value_rows as usize];
        let mut sum_into = |to: RowId| {
            let again = std::mem::replace(&mut written[to as usize], true) && to != DUMP;
            Sum {
                from: if again { to } else { ZERO },
                to,
            }
        };
        for &row in &program.end_rows {
            sum_into(row);
        }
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
            program.payoffs.push(group);
        }
        for (count, rows) in self.exit_groups() {
            program.exits.push(Exits {
                count,
                is_used: rows.iter().any(|&(_, value)| value != DUMP),
                sums: rows.map(|(_, value)| sum_into(value)),
            });
        }
        self.merges.sort_by_key(|merge| Reverse(merge.cell));
        for merge in &mut self.merges {
            merge.sum = sum_into(merge.sum.to);
        }
        let runs = self.merges.chunk_by(|a, b| a.actions == b.actions);
        program.merges = runs.map(Vec::from).collect();
        program
    }
}
