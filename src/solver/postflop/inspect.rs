//! Working out a [`Node`] from the tables.

use super::game::{Game, Rules, Side};
use super::kernels::Mode;
use super::node::{Branch, Contender, Next, Node, SolvedHand};
use super::pass::{Entries, Pass, Place};
use super::plan::Plan;
use super::program::{Batch, Source};
use super::route::Step;
use super::runout::Runout;
use super::state::{Crew, State, met, on};
use super::suits::Renaming;
use super::tables::{Parts, Tables};
use super::tree::{Kind, NodeId, Tree};
use crate::cards::{Combo, Range};
use crate::simd::floats::{FloatRow, WIDTH};
use crate::solver::error::{SolverError, refuse};

/// Enough rows for the hands of any street before.
const ROWS: usize = Combo::COUNT.next_multiple_of(WIDTH) + 1;
/// A hand that blocks all but this part of the opponent's range has no EV: it would be rounding error.
const LEAST_MET: f64 = 1e-4;

/// A figure for each combo, by its index in the suits that were really dealt.
type ByCombo = Vec<f64>;

/// The end of a walk down the tree.
struct Arrival<'a> {
    place: Place<'a>,
    /// From the suits that were dealt to those that stand for them.
    renaming: Renaming,
    reach: [ByCombo; 2],
}

impl<'a> Arrival<'a> {
    fn new(
        plan: &'a Plan,
        runout: &'a Runout,
        tables: &'a mut Tables,
        steps: &[Step],
    ) -> Arrival<'a> {
        let mut at = Arrival {
            place: Place {
                batch: &plan.root,
                runout,
                tables,
            },
            renaming: Renaming::NONE,
            reach: Side::BOTH.map(|side| plan.first_reach(side)),
        };
        for step in steps {
            if let Some(card) = step.card {
                at.renaming = at
                    .renaming
                    .then(at.place.runout.symmetry.lowering(at.renaming.card(card)));
                at.place = at.place.dealt(step.to, at.renaming.card(card));
                for combo in Combo::all()
                    .iter()
                    .filter(|combo| combo.set().contains(card))
                {
                    at.reach
                        .iter_mut()
                        .for_each(|reach| reach[combo.index()] = 0.0);
                }
            } else if let Some(side) = plan.tree.chooser(step.from) {
                let shares = &at.strategy(&plan.tree, step.from)
                    [step.to - plan.tree[step.from].children.start];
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
                usize::from(places[self.renaming.combo(combo).index()]),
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
        crew: &mut Crew,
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
            simd: crew.simd,
            hero,
            mode: Mode::Evaluate,
            keep_river_values: false,
        };
        let place = Place {
            batch,
            runout,
            tables: self.place.tables,
        };
        on(&crew.pool, || {
            pass.run(
                place,
                &program,
                Entries {
                    reach: &reach,
                    values: &mut values,
                },
                &mut crew.workspace,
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
        crew: &mut Crew,
        plan: &Plan,
        node: NodeId,
    ) -> Result<[ByCombo; 2], SolverError> {
        let rules = &Rules {
            pot: 100,
            stack: 0,
            rake: 0.0,
            ..plan.game.rules.clone()
        };
        let tree = &Tree::new(rules, plan.tree[node].street)?;
        let source = Source {
            tree,
            rules,
            scales: [1.0; 2],
        };
        let (batch, runout) = (&Batch::new(source, vec![0]), self.place.runout);
        let tables = &mut on(&crew.pool, || Tables::new(batch, runout, Parts::ALL));
        let mut shown = Arrival {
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
                    crew,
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
    pub fn node(&mut self, line: &str) -> Result<Node, SolverError> {
        let State {
            plan,
            runout,
            tables,
            crew,
            ..
        } = self;
        let route = plan.route(line)?;
        let (id, rules) = (route.end(), &plan.game.rules);
        let node = &plan.tree[id];
        let next = match node.kind {
            Kind::Decision(side) => Next::Action(side),
            Kind::Deal => Next::Card,
            Kind::Fold(side) => Next::Folded(side),
            Kind::Showdown => Next::Showdown,
        };
        let mut at = Arrival::new(plan, runout, tables, &route.steps);
        let strategy = at.strategy(&plan.tree, id);
        let equities = at.equities(crew, plan, id)?;
        let cost = |side: Side, child: NodeId| {
            plan.tree[child].put_in[side.index()] - node.put_in[side.index()]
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
            let values = at.values(crew, plan.source(), hero, &entries);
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
                        Some(per_meeting(value)? - cost(hero, child) as f64)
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
                stack: rules.stack - node.put_in[hero.index()],
                ev: mean(&hands, |hand| hand.ev),
                equity: mean(&hands, |hand| hand.equity),
                hands,
            }
        });

        let mut actions = Vec::new();
        if let Next::Action(side) = next {
            let to_call = node.put_in[side.other().index()] - node.put_in[side.index()];
            actions.extend(
                node.children
                    .clone()
                    .enumerate()
                    .map(|(action, child)| Branch {
                        kind: plan.tree[child].action,
                        amount: cost(side, child),
                        total: route.total(id, child),
                        pot_percent: 100.0 * cost(side, child).saturating_sub(to_call) as f64
                            / route.pot_once_called(id) as f64,
                        word: route.word(id, child),
                        frequency: mean(&players[side.index()].hands, |hand| {
                            Some(hand.frequencies[action])
                        }),
                    }),
            );
        }
        Ok(Node {
            line: route.words(),
            pot: rules.pot + node.put_in[0] + node.put_in[1],
            board: route.board,
            next,
            actions,
            players,
            solved_again: false,
        })
    }

    /// For each action at node `id` of the first street, how often each hand takes it.
    pub fn shares(&mut self, id: NodeId) -> Vec<ByCombo> {
        Arrival::new(&self.plan, &self.runout, &mut self.tables, &[]).strategy(&self.plan.tree, id)
    }

    /// The river that `line` ends by dealing, as a game of its own between the ranges that reach it.
    pub fn river_game(&mut self, line: &[String]) -> Result<Game, SolverError> {
        let State {
            plan,
            runout,
            tables,
            ..
        } = self;
        let route = plan.route(&line.join(" "))?;
        let at = Arrival::new(plan, runout, tables, &route.steps);
        let (node, rules) = (&plan.tree[route.end()], &plan.game.rules);
        let mut locks = Vec::new();
        for (place, strategy) in &plan.game.locks {
            if let Some(rest) = plan.route(place)?.words().strip_prefix(line) {
                locks.push((rest.join(" "), strategy.clone()));
            }
        }
        let game = Game {
            ranges: [0, 1].map(|side| {
                Range::from_fn(|combo| at.reach[side][combo.index()] * plan.heaviest[side])
            }),
            rules: Rules {
                pot: route.pot_once_called(route.end()),
                stack: rules.stack - node.settled,
                in_position_led: node.aggressor == Some(Side::InPosition),
                ..rules.clone()
            },
            board: route.board,
            locks,
        };
        if game.check().is_err() {
            refuse!("no two hands reach this river, so it cannot be solved again");
        }
        Ok(game)
    }
}
