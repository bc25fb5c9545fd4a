//! One walk of a tree before the flop, for all the players at once.
//!
//! A value here is what a hand can expect once the play has come to the node. Players block each
//! other's cards in pairs. In push or fold, a fold also leaves more good cards for those still in.

use std::cell::OnceCell;

use super::matchups::{ByClass, CLASSES, ClassRange, each};
use super::strategies::{Strategies, Values};
use super::terminal::{ByPlayer, Model, Payoffs, Seen, Terminal};
use crate::game::{Action, Payoff, Seat};
use crate::simd::{Simd, kernel};
use crate::solver::schedule::Rates;
use crate::solver::tree::NodeId;

/// Every hand takes every action this often, so that no range is ever empty.
const TREMBLE: f32 = 1e-5;
/// A node that is reached less often than the first of these is visited in one iteration of
/// [`SLOWER`], and so on. Between visits its last values stand for it.
const RARE: [f32; 3] = [4e-3, 2e-4, 1e-5];
const SLOWER: u32 = 3;
/// Old values would keep the gap from closing, so those limits fall: to half after this many iterations.
const HALVED_AFTER: f32 = 30.0;

/// What a game is played with and for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Game<'a> {
    pub model: Model<'a>,
    /// One for each player.
    pub ranges: &'a [ByClass],
    pub payoff: &'a Payoff,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Task {
    /// For the nodes that lead or for the others, with this `weight` in the average. Were all to learn
    /// at once, they would chase each other in circles.
    Learn {
        iteration: u32,
        rates: Rates,
        weight: f32,
        leaders: bool,
    },
    /// Each player's best response to the strategies as they were solved.
    Respond,
}

/// A player's range at a node, and how likely they are to have played so.
struct Reach {
    range: ClassRange,
    equities: OnceCell<ByClass>,
    chance: f32,
    /// Until they have, no decision needs their values.
    has_acted: bool,
    has_folded: bool,
}

impl Reach {
    #[inline(always)]
    fn new(weights: ByClass, chance: f32) -> Reach {
        Reach {
            range: ClassRange::new(weights),
            equities: OnceCell::new(),
            chance,
            has_acted: false,
            has_folded: false,
        }
    }

    /// The part of this that takes an action, as each hand does for its share of the time.
    #[inline(always)]
    fn after(&self, shares: &ByClass) -> Reach {
        let weights = each(|at| self.range.weights[at] * (shares[at] + TREMBLE) + 1e-18);
        let mut after = Reach::new(weights, self.chance);
        after.chance *= after.range.combos / self.range.combos;
        after.has_acted = true;
        after
    }

    /// This range, once another player has done what each hand makes as likely as `chances` say.
    fn given(&self, chances: &ByClass) -> Reach {
        let scale = 1.0 / self.range.mean(chances).max(1e-12);
        let weights = each(|at| self.range.weights[at] * chances[at] * scale);
        Reach {
            has_acted: self.has_acted,
            ..Reach::new(weights, self.chance)
        }
    }
}

/// Each player's value by hand; `None` for one who has folded, and so has lost just what they bet.
type ByHand = ByPlayer<Option<Box<ByClass>>>;

/// What a walk needs to know of a node.
#[derive(Debug, Clone, Default)]
struct Node {
    terminal: Option<Terminal>,
    /// What the player to act has bet so far, in big blinds.
    bet: f32,
    /// Whether that player is first in, or the leader of the solve.
    leads: bool,
    /// If it is rare, its latest values.
    kept: Option<ByHand>,
}

/// Where a walk has come to.
#[derive(Clone, Copy)]
struct Place<'a> {
    id: NodeId,
    reach: &'a [&'a Reach],
    /// How likely that is, from the top, and under how many of [`RARE`] it counts.
    chance: f32,
    rarity: usize,
}

impl Place<'_> {
    fn is_rarer(&self, iteration: u32) -> bool {
        let chance = self.chance * (1.0 + iteration as f32 / HALVED_AFTER);
        RARE.get(self.rarity).is_some_and(|&rare| chance < rare)
    }
}

pub(super) struct Walk<'a> {
    strategies: &'a Strategies,
    top: NodeId,
    game: Game<'a>,
    nodes: Vec<Node>,
    /// These two are by the node that an action leads to.
    regrets: Vec<ByClass>,
    pub sums: Vec<ByClass>,
    pub visits: usize,
    /// At the top.
    pub found: Values,
}

impl<'a> Walk<'a> {
    pub fn new(strategies: &'a Strategies, top: NodeId, game: Game<'a>) -> Walk<'a> {
        let tree = &strategies.tree;
        let mut nodes = vec![Node::default(); tree.len()];
        let payoffs = Payoffs::new(&tree.root, game.payoff);
        let mut is_wanted = vec![false; tree.len()];
        tree.walk(|id, betting, line| {
            let is_below_top = is_wanted[id] || id == top;
            is_wanted[tree[id].children.clone()].fill(is_below_top);
            if let Some(seat) = tree.actor(id) {
                nodes[id].bet = betting.blinds(betting.bet(seat));
                nodes[id].leads = betting.entered().is_empty();
            } else if is_below_top && (strategies.sizes.whole || line != [Action::Fold]) {
                nodes[id].terminal = Some(Terminal::new(betting, game.model, &payoffs));
            }
            // Only an earlier node can lead to the top.
            is_below_top || id < top
        });
        Walk {
            regrets: Vec::new(),
            sums: Vec::new(),
            visits: 0,
            found: Values {
                of_actions: Vec::new(),
                gap: 0.0,
            },
            strategies,
            top,
            game,
            nodes,
        }
    }

    pub fn start_learning(&mut self, leader: Option<Seat>) {
        for (id, node) in self.nodes.iter_mut().enumerate() {
            node.leads |= self.strategies.tree.actor(id) == leader;
        }
        self.regrets = vec![[0.0; CLASSES]; self.nodes.len()];
        self.sums = vec![[1e-30; CLASSES]; self.nodes.len()];
    }

    /// If a player comes to the top by an action that has these shares, returns their values there.
    pub fn run(&mut self, task: Task, entry: Option<(Seat, ByClass)>) -> Option<Box<ByClass>> {
        let floored = |range: &ByClass| Reach::new(range.map(|weight| weight.max(1e-7)), 1.0);
        let mut reach: Vec<Reach> = self.game.ranges.iter().map(floored).collect();
        if let Some((seat, shares)) = &entry {
            reach[seat.index()] = reach[seat.index()].after(shares);
        }
        let top = Place {
            id: self.top,
            reach: &reach.iter().collect::<Vec<_>>(),
            chance: 1.0,
            rarity: 0,
        };
        let mut values = self.visit(top, task);
        values[entry?.0.index()].take()
    }

    fn visit(&mut self, mut place: Place, task: Task) -> ByHand {
        let iteration = match task {
            Task::Learn { iteration, .. } if place.is_rarer(iteration) => iteration,
            _ => return work_out(Simd::chosen(), self, place, task),
        };
        place.rarity += 1;
        if let Some(values) = &self.nodes[place.id].kept
            && iteration % SLOWER.pow(place.rarity as u32) > 0
        {
            return values.clone();
        }
        let values = work_out(Simd::chosen(), self, place, task);
        self.nodes[place.id].kept = Some(values.clone());
        values
    }

    /// How often each hand takes each action at node `id`.
    #[inline(always)]
    fn strategy(&self, id: NodeId, task: Task) -> Vec<ByClass> {
        let children = self.strategies.tree[id].children.clone();
        let Task::Learn { .. } = task else {
            return self.strategies.shares[children].to_vec();
        };
        let (mut shares, mut totals) = (self.regrets[children].to_vec(), [0.0; CLASSES]);
        for shares in &mut shares {
            *shares = each(|at| {
                if shares[at] > 1e-20 {
                    shares[at]
                } else {
                    1e-20
                }
            });
            totals = each(|at| totals[at] + shares[at]);
        }
        for shares in &mut shares {
            *shares = each(|at| shares[at] / totals[at]);
        }
        shares
    }

    #[inline(always)]
    fn settle(&self, Place { id, reach, .. }: Place) -> ByHand {
        let (mut values, model): (ByHand, _) =
            (reach.iter().map(|_| None).collect(), self.game.model);
        let seen = |player: usize| -> Seen {
            let (range, equities) = (&reach[player].range, &reach[player].equities);
            (
                range,
                equities.get_or_init(|| model.matchups.equities(range)),
            )
        };
        if let Some(terminal) = &self.nodes[id].terminal {
            terminal.settle(model, seen, |player, value| {
                values[player] = reach[player].has_acted.then(|| Box::new(*value));
            });
        }
        values
    }

    #[inline(always)]
    fn decide(&mut self, place: Place, actor: usize, task: Task) -> ByHand {
        let (Place { id, reach, .. }, tree) = (place, &self.strategies.tree);
        let (own, strategy) = (reach[actor], self.strategy(id, task));
        let mut values: ByHand = reach.iter().map(|_| None).collect();
        let mut of_actions: Vec<ByClass> = Vec::with_capacity(strategy.len());
        for (child, shares) in tree[id].children.clone().zip(&strategy) {
            let mut after = own.after(shares);
            after.has_folded = tree[child].action == Action::Fold;
            let chances: ByClass = each(|at| after.range.met[at] / own.range.met[at]);
            let mut bunched = Vec::new();
            let mut reach: ByPlayer<_> = reach.iter().copied().collect();
            if after.has_folded && self.strategies.sizes.push_or_fold {
                let still_in = reach.iter().enumerate().filter(|it| !it.1.has_folded);
                bunched.extend(still_in.map(|(player, it)| (player, it.given(&chances))));
            }
            (bunched.iter()).for_each(|(player, it)| reach[*player] = it);
            reach[actor] = &after;
            let next = Place {
                id: child,
                reach: &reach,
                chance: place.chance * after.chance / own.chance,
                ..place
            };
            let mut below = self.visit(next, task);
            let lost = [-self.nodes[id].bet; CLASSES];
            of_actions.push(below[actor].take().map_or(lost, |values| *values));
            for (sum, below) in values.iter_mut().zip(below) {
                match (sum.as_deref_mut(), below) {
                    (Some(sum), Some(below)) => add(sum, &below, &chances),
                    (None, Some(mut below)) => {
                        *below = each(|at| below[at] * chances[at]);
                        *sum = Some(below);
                    }
                    _ => {}
                }
            }
        }

        let mut value = [0.0; CLASSES];
        for (of_action, shares) in of_actions.iter().zip(&strategy) {
            add(&mut value, of_action, shares);
        }
        match task {
            Task::Learn {
                rates,
                weight,
                leaders,
                ..
            } if leaders == self.nodes[id].leads => {
                let others = reach.iter().enumerate().filter(|it| it.0 != actor);
                let period = SLOWER.pow(place.rarity as u32) as f32;
                let chance = period * others.map(|it| it.1.chance).product::<f32>().max(1e-12);
                let weights = each(|at| own.range.weights[at] * weight * period);
                for (action, child) in tree[id].children.clone().enumerate() {
                    let (regrets, of_action) = (&mut self.regrets[child], &of_actions[action]);
                    let gain = |at: usize| chance * (of_action[at] - value[at]);
                    *regrets = each(|at| rates.discounted(regrets[at] + gain(at)));
                    add(&mut self.sums[child], &strategy[action], &weights);
                }
            }
            Task::Learn { .. } => {}
            Task::Respond => {
                let best = each(|at| of_actions.iter().fold(f32::MIN, |a, b| a.max(b[at])));
                self.found.gap += place.chance * own.range.mean(&each(|at| best[at] - value[at]));
                (value, self.found.of_actions) = (best, of_actions);
            }
        }
        values[actor] = own.has_acted.then(|| Box::new(value));
        values
    }
}

kernel!(
    fn work_out<F: Floats>(walk: &mut Walk<'_>, place: Place<'_>, task: Task) -> ByHand {
        walk.visits += 1;
        match walk.strategies.tree.actor(place.id) {
            Some(actor) => walk.decide(place, actor.index(), task),
            None => walk.settle(place),
        }
    }
);

#[inline(always)]
fn add(sums: &mut ByClass, figures: &ByClass, factors: &ByClass) {
    *sums = each(|at| sums[at] + figures[at] * factors[at]);
}
