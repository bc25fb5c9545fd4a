//! Working out a [`Node`] from the tables.

use super::lock::Lock;
use super::plan::{Plan, of_opponents};
use super::reached::{ByCombo, Reached, product};
use super::sample::{DEALS, Sampler};
use super::state::State;
use crate::cards::{Combo, Range};
use crate::game::{Betting, Seat};
use crate::solver::error::{SolverError, refuse};
use crate::solver::game::{Game, Side};
use crate::solver::line::{Line, Step};
use crate::solver::node::{Branch, Contender, Next, Node, SolvedHand};
use crate::solver::tree::{Kind, NodeId, TreeNode};

/// A hand that blocks all but this part of the opponents' reach has no EV: it would be rounding error.
const LEAST_MET: f64 = 1e-4;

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

/// Each of `sums` over the reach that its hand has `met`, or NaN if that is too little.
fn per_meeting(sums: &[f64], met: &[f64], totals: &[f64], hero: usize) -> ByCombo {
    // Many opponents block each other a great deal, and no error comes of that.
    let least = LEAST_MET.powi(totals.len() as i32 / 2) * of_opponents(totals, hero);
    let least = least.max(f64::from(f32::MIN_POSITIVE).sqrt());
    let each = sums.iter().zip(met);
    each.map(|(sum, &met)| if met > least { sum / met } else { f64::NAN })
        .collect()
}

fn known(figure: f64) -> Option<f64> {
    Some(figure).filter(|figure| !figure.is_nan())
}

/// The chips at the end of a line. After a fold they are as they lay, with the bet that was not called.
fn chips(plan: &Plan, line: &Line) -> Betting {
    match (plan.tree[line.end()].kind, line.steps.split_last()) {
        (Kind::Fold(_), Some((_, before))) => plan.line(before).betting,
        _ => line.betting,
    }
}

impl State {
    /// The EV of each of the hero's hands after `steps`: for each action if the hero is to act, and
    /// else only one. It is NaN where a hand has none.
    pub fn evs(&mut self, steps: &[Step], hero: usize) -> Vec<ByCombo> {
        let (plan, workers) = (&self.plan, &mut self.workers);
        let (line, tree, terminals) = (plan.line(steps), &plan.tree, &plan.terminals);
        let (id, spent) = (line.end(), terminals.spent(&chips(plan, &line), hero));
        let acts = tree.actor(id).map(Seat::index) == Some(hero);
        let nodes: Vec<_> = if acts {
            tree[id].children.clone()
        } else {
            id..id + 1
        }
        .collect();

        let mut at = Reached::new(plan, &self.runout, &mut self.tables, &line);
        let (met, totals) = (at.met(workers, hero, plan.is_exact()), at.totals());
        let game = (plan.source(), self.buckets.as_deref());
        let values = at.values(workers, game, hero, &nodes, plan.is_exact());
        let hands = at.hands(hero);
        let evs = |(&node, values): (&NodeId, ByCombo)| {
            let added = f64::from(acts) * tree[node].added.as_f64();
            let sunk = terminals.sunk(tree, node, hero, spent + added);
            let values = per_meeting(&values, &met, &totals, hero);
            let mut evs = vec![f64::NAN; Combo::COUNT];
            for at in hands.iter().map(|(combo, _)| combo.index()) {
                evs[at] = terminals.ev(hero, values[at] - sunk, spent);
            }
            evs
        };
        nodes.iter().zip(values).map(evs).collect()
    }

    /// The reach of all the deals that a pass for `hero` counts.
    pub fn meetings(&mut self, hero: usize, counts_deals: bool) -> f64 {
        let root = &self.plan.line(&[]);
        let at = Reached::new(&self.plan, &self.runout, &mut self.tables, root);
        let met = at.met(&mut self.workers, hero, counts_deals);
        product(&at.reach[hero], &met).iter().sum()
    }

    pub fn node(&mut self, steps: &[Step]) -> Node {
        let players = self.plan.combos.len();
        let evs: Vec<_> = (0..players).map(|hero| self.evs(steps, hero)).collect();
        let (plan, workers) = (&self.plan, &mut self.workers);
        let line = plan.line(steps);
        let (id, chips, outline) = (line.end(), chips(plan, &line), outline(plan, &line));
        let actor = plan.tree.actor(id).map(Seat::index);
        let at = Reached::new(plan, &self.runout, &mut self.tables, &line);
        let (strategy, totals) = (at.strategy(id), at.totals());
        let counts_deals = plan.is_exact() || players <= 3;
        let equities = at.equities(workers, chips.live(), counts_deals);

        let contender = |hero: usize| {
            let (own, met) = (&at.reach[hero], at.met(workers, hero, counts_deals));
            let meetings: f64 = product(own, &met).iter().sum();
            let equities = per_meeting(&equities[hero], &met, &totals, hero);
            let hand = |(combo, _): (Combo, usize)| {
                let c = combo.index();
                let mut hand = SolvedHand {
                    combo,
                    weight: own[c] * plan.heaviest[hero],
                    chance: 100.0 * (own[c] * met[c]).max(0.0) / meetings.max(f64::MIN_POSITIVE),
                    ev: known(evs[hero][0][c]),
                    equity: known(equities[c]).map(|share| 100.0 * share.clamp(0.0, 1.0)),
                    frequencies: Vec::new(),
                    action_evs: Vec::new(),
                };
                if actor == Some(hero) {
                    let shares: Vec<_> = strategy.iter().map(|shares| shares[c]).collect();
                    hand.action_evs
                        .extend(evs[hero].iter().filter_map(|evs| known(evs[c])));
                    hand.ev = hand
                        .ev
                        .map(|_| product(&hand.action_evs, &shares).iter().sum());
                    hand.frequencies
                        .extend(shares.iter().map(|share| 100.0 * share));
                }
                hand
            };
            let hands: Vec<_> = at.hands(hero).into_iter().map(hand).collect();
            Contender {
                ev: mean(&hands, |hand| hand.ev),
                equity: mean(&hands, |hand| hand.equity),
                hands,
                ..outline.players[hero]
            }
        };
        let mut players: Vec<_> = (0..players).map(contender).collect();
        let mut actions = outline.actions;
        for (at, branch) in actions.iter_mut().enumerate() {
            let hands = &players[actor.unwrap_or_default()].hands;
            branch.frequency = mean(hands, |hand| Some(hand.frequencies[at]));
        }

        if !plan.is_exact() {
            let reach = at.reach;
            let means = Sampler::new(self).means(&line, chips.live(), &reach, DEALS);
            for (seat, player) in players.iter_mut().enumerate() {
                let spent = plan.terminals.spent(&chips, seat);
                player.ev =
                    (means.as_ref()).map(|it| plan.terminals.ev(seat, it.gains[seat], spent));
                if !counts_deals {
                    player.equity = means.as_ref().map(|it| 100.0 * it.equities[seat]);
                }
            }
            for (at, branch) in actions.iter_mut().enumerate().filter(|_| !counts_deals) {
                branch.frequency = means.as_ref().map(|it| 100.0 * it.frequencies[at]);
            }
        }
        Node {
            actions,
            players,
            ..outline
        }
    }

    /// For each action at node `id` of the first street, how often each hand takes it.
    pub fn shares(&mut self, id: NodeId) -> Vec<ByCombo> {
        let root = &self.plan.line(&[]);
        Reached::new(&self.plan, &self.runout, &mut self.tables, root).strategy(id)
    }

    /// The street that `steps` end by dealing, as a game of its own between the ranges that reach it.
    pub fn plan_from(&mut self, steps: &[Step]) -> Result<Plan, SolverError> {
        let (plan, line) = (&self.plan, self.plan.line(steps));
        let at = Reached::new(plan, &self.runout, &mut self.tables, &line);
        let range = |(reach, heaviest): (&ByCombo, &f64)| {
            Range::from_fn(|combo| reach[combo.index()] * heaviest)
        };
        let mut game = Game {
            ranges: at.reach.iter().zip(&plan.heaviest).map(range).collect(),
            board: line.board,
            root: line.betting,
            ..plan.game.clone()
        };
        game.sizes.aggressor_before = line.betting.previous_aggressor();
        let mut played = game.sizes.played.iter();
        let mut actions = steps.iter().filter(|step| step.card().is_none());
        let is_followed =
            actions.all(|&step| played.next().is_some_and(|&it| step == Step::Act(it)));
        game.sizes.played = played.copied().filter(|_| is_followed).collect();
        game.depth_limited(plan.detail().unwrap_or_default());
        let Ok(tree) = game.tree() else {
            let street = game.street();
            refuse!("the players' hands never meet on this {street}, so it cannot be solved again");
        };
        let locks = plan.locks.iter().filter_map(|lock| {
            let steps = lock.steps.strip_prefix(steps)?.to_vec();
            Some(Lock {
                steps,
                ..lock.clone()
            })
        });
        let locks: Vec<_> = locks.collect();
        // Buckets could not keep a lock on the river.
        let is_held = plan.detail().is_none();
        (game.detail)
            .take_if(|_| is_held && locks.iter().any(|lock| lock.cards().next().is_some()));
        Ok(Plan::with_locks(game, tree, locks))
    }
}

impl Plan {
    /// The node at `line` with no hands and no figures, which needs no solving.
    pub(crate) fn outline(&self, line: &str) -> Result<Node, SolverError> {
        Ok(outline(self, &self.parse(line)?))
    }
}

fn outline(plan: &Plan, line: &Line) -> Node {
    let (game, id, chips) = (&plan.game, line.end(), chips(plan, line));
    let player = |side: Side| Contender {
        stack: chips.stack(side.seat()).0,
        has_folded: !line.betting.live().contains(side.seat()),
        ev: None,
        equity: None,
        hands: Vec::new(),
    };
    Node {
        line: line.words.clone(),
        board: line.board.clone(),
        pot: chips.pot().0,
        pot_in_prizes: (!game.payoff.is_for_chips()).then(|| game.payoff.pot_value(&chips)),
        next: match plan.tree[id].kind {
            Kind::Decision(seat) => Next::Action(game.side(seat)),
            Kind::Deal | Kind::Leaf => Next::Card,
            Kind::Fold(seat) => Next::Folded(game.side(seat)),
            Kind::Showdown => Next::Showdown,
        },
        actions: (plan.tree.actor(id)).map_or(Vec::new(), |seat| branches(plan, line, seat)),
        players: game.sides().into_iter().map(player).collect(),
        solved_again: false,
        is_locked: plan.locks.iter().any(|lock| lock.steps == line.steps),
    }
}

/// The actions of `seat` at the end of `line`.
fn branches(plan: &Plan, line: &Line, seat: Seat) -> Vec<Branch> {
    let betting = &line.betting;
    let (bet, to_call) = (betting.bet(seat), betting.to_call(seat));
    let branch = |child: NodeId| {
        let TreeNode { action, added, .. } = plan.tree[child];
        let raise = added.saturating_sub(to_call).as_f64();
        Branch {
            kind: action.kind(),
            amount: added.0,
            total: (bet + added).0,
            pot_percent: 100.0 * raise / (betting.pot() + to_call).as_f64(),
            word: line.word(action),
            frequency: None,
        }
    };
    plan.tree[line.end()].children.clone().map(branch).collect()
}
