//! Working out a [`Node`] from the tables.

use super::kernels::Mode;
use super::lock::Lock;
use super::pass::{Entries, Pass, Place};
use super::plan::Plan;
use super::program::{Batch, Source};
use super::runout::Runout;
use super::state::{State, Workers, met, on};
use super::suits::SuitPermutation;
use super::tables::{Parts, Tables};
use crate::cards::{Combo, Range};
use crate::game::{Betting, Chips, Payoff};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::solver::error::{SolverError, refuse};
use crate::solver::game::{Game, Side};
use crate::solver::line::{Line, Step};
use crate::solver::node::{Branch, Contender, Next, Node, SolvedHand};
use crate::solver::terminal::terminals;
use crate::solver::tree::{Kind, NodeId, Tree, TreeNode};

/// Enough rows for the hands of any street before.
const ROWS: usize = Combo::COUNT.next_multiple_of(WIDTH) + 1;
/// A hand that blocks all but this part of the opponent's range has no EV: it would be rounding error.
const LEAST_MET: f64 = 1e-4;

/// A figure for each combo, by its index in the suits that were really dealt.
type ByCombo = Vec<f64>;

/// The end of a walk down the tree.
struct Reached<'a> {
    place: Place<'a>,
    /// From the suits that were dealt to those that stand for them.
    permutation: SuitPermutation,
    reach: [ByCombo; 2],
}

impl<'a> Reached<'a> {
    fn new(plan: &'a Plan, runout: &'a Runout, tables: &'a mut Tables, line: &Line) -> Reached<'a> {
        let mut at = Reached {
            place: Place {
                batch: &plan.root,
                runout,
                tables,
            },
            permutation: SuitPermutation::IDENTITY,
            reach: Side::BOTH.map(|side| plan.first_reach(side)),
        };
        for (&step, &[from, to]) in line.steps.iter().zip(line.nodes.array_windows()) {
            if let Step::Deal(card) = step {
                at.permutation = at
                    .permutation
                    .then(at.place.runout.symmetry.lowering(at.permutation.card(card)));
                at.place = at.place.dealt(to, at.permutation.card(card));
                for combo in Combo::all()
                    .iter()
                    .filter(|combo| combo.set().contains(card))
                {
                    at.reach
                        .iter_mut()
                        .for_each(|reach| reach[combo.index()] = 0.0);
                }
            } else if let Some(side) = plan.tree.chooser(from) {
                let shares = &at.strategy(&plan.tree, from)[to - plan.tree[from].children.start];
                at.reach[side.index()] = product(&at.reach[side.index()], shares);
            }
        }
        at
    }

    /// Each of `side`'s hands here, with its place on the board that stands for this one.
    fn hands(&self, side: Side) -> Vec<(Combo, usize)> {
        let hands = self.place.runout.hands(side);
        let places = hands.places();
        let placed = |&combo: &Combo| {
            (
                combo,
                usize::from(places[self.permutation.combo(combo).index()]),
            )
        };
        Combo::all()
            .iter()
            .map(placed)
            .filter(|&(_, place)| place < hands.slots().len())
            .collect()
    }

    /// For each action at `node`, how often each hand takes it, from 0 to 1.
    fn strategy(&self, tree: &Tree, node: NodeId) -> Vec<ByCombo> {
        let actions = tree[node].children.len();
        let mut shares = vec![vec![1.0 / actions as f64; Combo::COUNT]; actions];
        let Some(side) = tree.chooser(node) else {
            return shares;
        };
        let Place {
            batch, ref tables, ..
        } = self.place;
        let (first, width) = (batch.cells[&node] as usize, batch.widths[side.index()]);
        for (combo, place) in self.hands(side) {
            let cells = &tables.average[side.index()][place / WIDTH * width + first..][..actions];
            let weights = cells
                .iter()
                .map(|cell| f64::from(cell.0[place % WIDTH].get()));
            let total: f64 = weights.clone().sum();
            if total > 0.0 {
                shares
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(shares, weight)| shares[combo.index()] = weight / total);
            }
        }
        shares
    }

    /// The hero's value in chips at each node of `entries`, times the opponent's reach there.
    fn values(
        &mut self,
        workers: &mut Workers,
        source: Source,
        hero: Side,
        entries: &[(NodeId, ByCombo)],
    ) -> Vec<ByCombo> {
        let Place { batch, runout, .. } = self.place;
        let row = |side: Side, entry: usize, place: usize| {
            entry / WIDTH * ROWS + usize::from(runout.hands(side).slots()[place].parent)
        };
        let mut reach = vec![FloatRow::default(); entries.len().div_ceil(WIDTH) * ROWS];
        let mut values = reach.clone();
        for (combo, place) in self.hands(hero.other()) {
            for (entry, (_, by_combo)) in entries.iter().enumerate() {
                reach[row(hero.other(), entry, place)].0[entry % WIDTH] =
                    by_combo[combo.index()] as f32;
            }
        }
        let nodes: Vec<_> = entries.iter().map(|&(node, _)| node).collect();
        let program = batch.program(source, hero, &nodes);
        let pass = Pass {
            simd: workers.simd,
            hero,
            mode: Mode::Evaluate,
            keep_river_values: false,
        };
        let place = Place {
            batch,
            runout,
            tables: self.place.tables,
        };
        on(&workers.pool, || {
            pass.run(
                place,
                &program,
                Entries {
                    reach: &reach,
                    values: &mut values,
                },
                &mut workers.workspace,
            )
        });

        let mut found = vec![vec![0.0; Combo::COUNT]; entries.len()];
        for (combo, place) in self.hands(hero) {
            for (entry, found) in found.iter_mut().enumerate() {
                let value = values[row(hero, entry, place)].0[entry % WIDTH];
                found[combo.index()] = f64::from(value) / source.scales[hero.index()];
            }
        }
        found
    }

    /// Each side's equities in percent, times the opponent's reach: the values of a game with no betting.
    fn equities(
        &self,
        workers: &mut Workers,
        plan: &Plan,
        node: NodeId,
    ) -> Result<[ByCombo; 2], SolverError> {
        let all_in = Betting::on_street(
            plan.tree[node].street,
            Chips(100),
            &[Chips::ZERO; 2],
            Chips(1),
        );
        let all_in = all_in.expect("two players can share a pot");
        let tree = &Tree::new(all_in, &plan.game.sizes.from_street(all_in.street()))?;
        let source = Source {
            tree,
            terminals: &terminals(tree, &Payoff::default()),
            scales: [1.0; 2],
        };
        let (batch, runout) = (&Batch::new(source, vec![0]), self.place.runout);
        let tables = &mut on(&workers.pool, || Tables::new(batch, runout, Parts::ALL));
        let mut shown = Reached {
            place: Place {
                batch,
                runout,
                tables,
            },
            reach: Default::default(),
            ..*self
        };
        Ok(Side::BOTH.map(|hero| {
            shown
                .values(
                    workers,
                    source,
                    hero,
                    &[(0, self.reach[hero.other().index()].clone())],
                )
                .remove(0)
        }))
    }
}

fn product(a: &[f64], b: &[f64]) -> ByCombo {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

/// The mean of `figure` over `hands`, by their chances.
fn mean(hands: &[SolvedHand], figure: impl Fn(&SolvedHand) -> Option<f64>) -> Option<f64> {
    let terms = hands
        .iter()
        .filter_map(|hand| Some((hand.chance, figure(hand)?)));
    let (weight, sum) = terms.fold((0.0, 0.0), |(all, sum), (chance, x)| {
        (all + chance, sum + chance * x)
    });
    (weight > 0.0).then(|| sum / weight)
}

impl State {
    pub fn node(&mut self, steps: &[Step]) -> Result<Node, SolverError> {
        let State {
            plan,
            runout,
            tables,
            workers,
            ..
        } = self;
        let line = plan.line(steps);
        let (id, betting) = (line.end(), &line.betting);
        let node = &plan.tree[id];
        let next = match node.kind {
            Kind::Decision(seat) => Next::Action(Side::of(seat)),
            Kind::Deal | Kind::Leaf => Next::Card,
            Kind::Fold(seat) => Next::Folded(Side::of(seat)),
            Kind::Showdown => Next::Showdown,
        };
        let mut at = Reached::new(plan, runout, tables, &line);
        let strategy = at.strategy(&plan.tree, id);
        let equities = at.equities(workers, plan, id)?;
        // After a fold the chips are shown as they lay, with the bet that was not called.
        let chips = match node.kind {
            Kind::Fold(_) => plan.line(&steps[..steps.len() - 1]).betting,
            _ => *betting,
        };

        let players = Side::BOTH.map(|hero| {
            let (own, theirs) = (
                at.reach[hero.index()].clone(),
                &at.reach[hero.other().index()],
            );
            let (met, least) = (met(theirs), LEAST_MET * theirs.iter().sum::<f64>());
            let actions = node.children.clone().zip(&strategy);
            let entries: Vec<_> = match next {
                Next::Action(side) if side == hero => {
                    actions.map(|(child, _)| (child, theirs.clone())).collect()
                }
                Next::Action(_) => actions
                    .map(|(child, shares)| (child, product(theirs, shares)))
                    .collect(),
                _ => vec![(id, theirs.clone())],
            };
            let values = at.values(workers, plan.source(), hero, &entries);
            let meetings: f64 = product(&own, &met).iter().sum();
            let hand = |(combo, _): (Combo, usize)| {
                let c = combo.index();
                let per_meeting = |value: &ByCombo| (met[c] > least).then(|| value[c] / met[c]);
                let mut hand = SolvedHand {
                    combo,
                    weight: own[c] * plan.heaviest[hero.index()],
                    chance: if meetings > 0.0 {
                        100.0 * own[c] * met[c] / meetings
                    } else {
                        0.0
                    },
                    ev: values.iter().map(per_meeting).sum(),
                    equity: per_meeting(&equities[hero.index()])
                        .map(|equity| equity.clamp(0.0, 100.0)),
                    frequencies: Vec::new(),
                    action_evs: Vec::new(),
                };
                if next == Next::Action(hero) {
                    let evs = values.iter().zip(node.children.clone());
                    hand.action_evs.extend(evs.filter_map(|(value, child)| {
                        Some(per_meeting(value)? - plan.tree[child].added.as_f64())
                    }));
                    hand.frequencies
                        .extend(strategy.iter().map(|shares| 100.0 * shares[c]));
                    hand.ev = hand.ev.map(|_| {
                        product(&hand.action_evs, &hand.frequencies)
                            .iter()
                            .sum::<f64>()
                            / 100.0
                    });
                }
                hand
            };
            let hands: Vec<_> = at.hands(hero).into_iter().map(hand).collect();
            Contender {
                stack: chips.stack(hero.seat()).0,
                ev: mean(&hands, |hand| hand.ev),
                equity: mean(&hands, |hand| hand.equity),
                hands,
            }
        });

        let mut actions = Vec::new();
        if let Next::Action(side) = next {
            let (bet, to_call) = (betting.bet(side.seat()), betting.to_call(side.seat()));
            for (at, child) in node.children.clone().enumerate() {
                let TreeNode { action, added, .. } = plan.tree[child];
                let raise = added.saturating_sub(to_call).as_f64();
                actions.push(Branch {
                    kind: action.kind(),
                    amount: added.0,
                    total: (bet + added).0,
                    pot_percent: 100.0 * raise / (betting.pot() + to_call).as_f64(),
                    word: line.word(action),
                    frequency: mean(&players[side.index()].hands, |hand| {
                        Some(hand.frequencies[at])
                    }),
                });
            }
        }
        Ok(Node {
            line: line.words,
            pot: chips.pot().0,
            board: line.board,
            next,
            actions,
            players,
            solved_again: false,
        })
    }

    /// For each action at node `id` of the first street, how often each hand takes it.
    pub fn shares(&mut self, id: NodeId) -> Vec<ByCombo> {
        let root = &self.plan.line(&[]);
        Reached::new(&self.plan, &self.runout, &mut self.tables, root).strategy(&self.plan.tree, id)
    }

    /// The river that `steps` end by dealing, as a game of its own between the ranges that reach it.
    pub fn river_plan(&mut self, steps: &[Step]) -> Result<Plan, SolverError> {
        let State {
            plan,
            runout,
            tables,
            ..
        } = self;
        let line = plan.line(steps);
        let at = Reached::new(plan, runout, tables, &line);
        let range = |side: usize| {
            Range::from_fn(|combo| at.reach[side][combo.index()] * plan.heaviest[side])
        };
        let mut game = Game {
            ranges: [0, 1].map(range),
            board: line.board,
            root: line.betting,
            ..plan.game.clone()
        };
        game.sizes.aggressor_before = None;
        let Ok(tree) = game.tree() else {
            refuse!("no two hands reach this river, so it cannot be solved again");
        };
        let locks = plan.locks.iter().filter_map(|lock| {
            let steps = lock.steps.strip_prefix(steps)?.to_vec();
            Some(Lock {
                steps,
                ..lock.clone()
            })
        });
        Ok(Plan::with_locks(game, tree, locks.collect()))
    }
}
