//! A strategy at each decision of a tree before the flop, and discounted CFR to find it.
//!
//! A value here is what a hand can expect once the play has come to the node. Players block each
//! other's cards in pairs. In a whole game, a fold also leaves more good cards for those still in.

use std::cell::OnceCell;

use super::matchups::{ByClass, CLASSES, ClassRange, each};
use super::sizes::Sizes;
use super::terminal::{ByPlayer, Model, Payoffs, Seen, Terminal};
use crate::cancel::Cancel;
use crate::cards::HandClass;
use crate::game::{Action, Betting, MAX_SEATS, Payoff, Seat};
use crate::solver::solution::{ByHand, Solution};
use crate::solver::tree::{NodeId, Tree};

/// Every hand takes every action this often while learning, so that no range is ever empty.
const TREMBLE: f32 = 1e-5;
/// Iteration `t` counts in the average by `t` to this power.
const GAMMA: i32 = 3;
/// What is kept of a regret below zero.
const NEGATIVE_KEPT: f32 = 0.5;
/// Caps how often so many premium hands limp.
const PREMIUM_HANDS: usize = 12;
const MOST_PREMIUM_LIMPS: f32 = 0.3;
/// A solved action that is rarer than this is what is left of the early iterations.
const LEAST_SHARE: f32 = 0.04;
/// Pots that many players enter are rare, and are visited only once in so many iterations, by how many
/// have entered since the root.
const PERIODS: [u32; MAX_SEATS + 1] = [1, 1, 1, 1, 6, 18, 36, 36, 36, 36, 36];

/// A tree with every player's strategy.
#[derive(Debug, Clone)]
pub(super) struct Strategies {
    pub tree: Tree,
    /// For each node, how often each hand takes the action that leads to it.
    pub shares: Vec<ByClass>,
    whole: bool,
}

impl Strategies {
    /// The game from `root`, in which all actions are equally likely.
    pub fn new(root: Betting, sizes: Sizes) -> Strategies {
        let tree = Tree::new(root, &sizes).expect("these sizes make a small tree");
        let mut shares = vec![[1.0; CLASSES]];
        shares.resize(tree.len(), [0.0; CLASSES]);
        for children in (0..tree.len()).map(|id| tree[id].children.clone()) {
            shares[children.clone()].fill([1.0 / children.len() as f32; CLASSES]);
        }
        Strategies {
            whole: sizes.whole,
            tree,
            shares,
        }
    }

    /// Finds the strategies in `game`, whose ranges are those at the root. Stops early on `cancel`.
    pub fn solve(&mut self, game: Game, iterations: u32, cancel: &Cancel) {
        let mut walk = Walk::new(self, 0, game);
        walk.regrets = vec![[0.0; CLASSES]; self.tree.len()];
        walk.sums = walk.regrets.clone();
        for iteration in (1..=iterations).take_while(|&done| done == 1 || !cancel.is_cancelled()) {
            let power = (iteration as f32).powf(1.5);
            let weight = (iteration as f32 / iterations as f32).powi(GAMMA);
            let kept = power / (power + 1.0);
            for node in &mut walk.nodes {
                node.kept.take_if(|_| iteration % node.period == 0);
            }
            for leaders in [false, true] {
                walk.run(Task::Learn {
                    kept,
                    weight,
                    leaders,
                });
            }
        }
        let sums = walk.sums;
        for id in 0..self.tree.len() {
            let children = self.tree[id].children.clone();
            let total = |of: &dyn Fn(NodeId, usize) -> f32| {
                each(|at| children.clone().map(|it| of(it, at)).sum())
            };
            let all = total(&|child, at| sums[child][at]);
            let kept = |child: NodeId, at: usize| match sums[child][at] {
                sum if sum < LEAST_SHARE * all[at] => 0.0,
                sum => sum + 1e-35,
            };
            let all = total(&kept);
            for child in children.clone() {
                self.shares[child] = each(|at| kept(child, at) / all[at]);
            }
        }
    }

    /// How often everyone else folds once the play has come to node `id`, with `ranges` there.
    pub fn folds(&self, mut id: NodeId, ranges: &[ByClass]) -> f32 {
        let mut chance = 1.0;
        while let Some(actor) = self.tree.actor(id) {
            id = self.tree[id].children.start;
            let folds = ClassRange::new(ranges[actor.index()]).mean(&self.shares[id]);
            chance *= folds * f32::from(self.tree[id].action == Action::Fold);
        }
        chance
    }
}

/// Strategies as a [`Solution`], which is read at one node: the ranges of `game` are those that come to it.
pub(super) struct Solved<'a> {
    pub strategies: &'a Strategies,
    pub game: Game<'a>,
}

impl Solution for Solved<'_> {
    fn tree(&self) -> &Tree {
        &self.strategies.tree
    }

    fn frequencies(&mut self, id: NodeId) -> Vec<ByHand> {
        let shares = self.strategies.shares[self.tree()[id].children.clone()].iter();
        shares
            .map(|it| ByHand::Classes(it.map(f64::from).into()))
            .collect()
    }

    fn evs(&mut self, id: NodeId, line: &[Action]) -> Vec<ByHand> {
        let mut walk = Walk::new(self.strategies, id, self.game);
        walk.run(Task::Evaluate);
        let (_, betting) = self.tree().find(line).expect("the line leads to the node");
        let bet = betting
            .turn()
            .map_or(0.0, |seat| betting.blinds(betting.bet(seat)));
        let (base, unit) = match self.game.payoff.is_for_chips() {
            true => ([-bet; CLASSES], betting.min_bet().as_f64()),
            false => (walk.at_top[0], 1.0),
        };
        let evs = |values: &ByClass| {
            let gains = values
                .iter()
                .zip(base)
                .map(|(value, base)| f64::from(value - base) * unit);
            ByHand::Classes(gains.collect())
        };
        walk.at_top.iter().map(evs).collect()
    }
}

/// What a game is played with and for.
#[derive(Debug, Clone, Copy)]
pub(super) struct Game<'a> {
    pub model: Model<'a>,
    /// One for each player.
    pub ranges: &'a [ByClass],
    pub payoff: &'a Payoff,
}

#[derive(Debug, Clone, Copy)]
enum Task {
    /// For the nodes that lead or for the others, with what is kept of a regret above zero, and the
    /// weight in the average. Were all to learn at once, they would chase each other in circles.
    Learn {
        kept: f32,
        weight: f32,
        leaders: bool,
    },
    /// By the strategies as they were solved.
    Evaluate,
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
    fn new(weights: ByClass, chance: f32) -> Reach {
        Reach {
            range: ClassRange::new(weights),
            equities: OnceCell::new(),
            chance,
            has_acted: false,
            has_folded: false,
        }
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
type Values = ByPlayer<Option<Box<ByClass>>>;

/// What a walk needs to know of a node's chips.
#[derive(Debug, Clone, Default)]
struct Node {
    terminal: Option<Terminal>,
    /// What the player to act has bet so far, in big blinds.
    bet: f32,
    /// Whether that is the player at the root, or one who is first in.
    leads: bool,
    /// One of the [`PERIODS`] where a player has just entered, and if that is long, the latest values.
    period: u32,
    kept: Option<Values>,
}

struct Walk<'a> {
    strategies: &'a Strategies,
    top: NodeId,
    game: Game<'a>,
    nodes: Vec<Node>,
    /// These two are by the node that an action leads to.
    regrets: Vec<ByClass>,
    sums: Vec<ByClass>,
    /// The value of each action at the top.
    at_top: Vec<ByClass>,
}

impl<'a> Walk<'a> {
    fn new(strategies: &'a Strategies, top: NodeId, game: Game<'a>) -> Walk<'a> {
        let tree = &strategies.tree;
        let mut nodes = vec![Node::default(); tree.len()];
        let payoffs = Payoffs::new(&tree.root, game.payoff);
        let mut is_wanted = vec![false; tree.len()];
        tree.walk(|id, betting, line| {
            let is_below_top = is_wanted[id] || id == top;
            is_wanted[tree[id].children.clone()].fill(is_below_top);
            if line.last().is_some_and(|&it| it != Action::Fold) {
                nodes[id].period = PERIODS[betting.entered().len() - tree.root.entered().len()];
            }
            if let Some(seat) = tree.actor(id) {
                nodes[id].bet = betting.blinds(betting.bet(seat));
                nodes[id].leads =
                    betting.next() == tree.root.next() || betting.entered().is_empty();
            } else if is_below_top && (strategies.whole || line != [Action::Fold]) {
                nodes[id].terminal = Some(Terminal::new(betting, &payoffs));
            }
            // Only an earlier node can lead to the top.
            is_below_top || id < top
        });
        Walk {
            regrets: Vec::new(),
            sums: Vec::new(),
            at_top: Vec::new(),
            strategies,
            top,
            game,
            nodes,
        }
    }

    fn run(&mut self, task: Task) {
        let floored = |range: &ByClass| Reach::new(range.map(|weight| weight.max(1e-7)), 1.0);
        let reach: Vec<Reach> = self.game.ranges.iter().map(floored).collect();
        self.visit(self.top, &reach.iter().collect(), task);
    }

    /// How often each hand takes each action at node `id`.
    fn strategy(&self, id: NodeId, task: Task) -> Vec<ByClass> {
        let tree = &self.strategies.tree;
        let children = tree[id].children.clone();
        let Task::Learn { .. } = task else {
            return self.strategies.shares[children].to_vec();
        };
        let regrets = self.regrets[children].iter();
        let mut shares: Vec<ByClass> = regrets.map(|of| each(|at| of[at].max(1e-20))).collect();
        let mut totals = [0.0; CLASSES];
        shares
            .iter()
            .for_each(|shares| add(&mut totals, shares, &[1.0; CLASSES]));
        for shares in &mut shares {
            (shares.iter_mut().zip(&totals)).for_each(|(share, total)| *share /= total);
        }
        if let [_, limps, raises, ..] = &mut shares[..]
            && (id, tree.root.raises()) == (0, 0)
            && tree[tree[id].children.start + 1].action == Action::Call
        {
            for class in &HandClass::by_strength()[..PREMIUM_HANDS] {
                let surplus = (limps[class.index()] - MOST_PREMIUM_LIMPS).max(0.0);
                limps[class.index()] -= surplus;
                raises[class.index()] += surplus;
            }
        }
        shares
    }

    fn visit(&mut self, id: NodeId, reach: &ByPlayer<&Reach>, task: Task) -> Values {
        if let Some(values) = &self.nodes[id].kept {
            return values.clone();
        }
        let values = self.work_out(id, reach, task);
        self.nodes[id].kept = (self.nodes[id].period > 1).then(|| values.clone());
        values
    }

    fn work_out(&mut self, id: NodeId, reach: &ByPlayer<&Reach>, task: Task) -> Values {
        let mut values: Values = reach.iter().map(|_| None).collect();
        let (tree, model) = (&self.strategies.tree, self.game.model);
        let Some(actor) = tree.actor(id).map(Seat::index) else {
            let Some(terminal) = &self.nodes[id].terminal else {
                return values;
            };
            let seen = |player: usize| -> Seen {
                let Reach {
                    range, equities, ..
                } = reach[player];
                (
                    range,
                    equities.get_or_init(|| model.matchups.equities(range)),
                )
            };
            terminal.settle(model, seen, |player, value| {
                values[player] = reach[player].has_acted.then(|| Box::new(*value));
            });
            return values;
        };
        let (own, strategy) = (reach[actor], self.strategy(id, task));
        let mut of_actions: Vec<ByClass> = Vec::with_capacity(strategy.len());
        for (child, shares) in tree[id].children.clone().zip(&strategy) {
            let weights = each(|at| (own.range.weights[at] * (shares[at] + TREMBLE)).max(1e-18));
            let mut after = Reach::new(weights, own.chance);
            after.chance *= after.range.combos / own.range.combos;
            after.has_acted = true;
            after.has_folded = tree[child].action == Action::Fold;
            let chances: ByClass = each(|at| after.range.met[at] / own.range.met[at]);
            let bunched = |it: &&Reach| {
                (after.has_folded && self.strategies.whole && !it.has_folded)
                    .then(|| it.given(&chances))
            };
            let bunched: Vec<_> = reach.iter().map(bunched).collect();
            let mut reach: ByPlayer<_> = (bunched.iter().zip(reach))
                .map(|(new, &old)| new.as_ref().unwrap_or(old))
                .collect();
            reach[actor] = &after;
            let mut below = self.visit(child, &reach, task);
            let lost = -(self.nodes[id].bet + tree.root.blinds(tree[child].added));
            of_actions.push(
                below[actor]
                    .take()
                    .map_or([lost; CLASSES], |values| *values),
            );
            for (sum, below) in values.iter_mut().zip(&below) {
                if let Some(below) = below {
                    add(
                        sum.get_or_insert_with(|| Box::new([0.0; CLASSES])),
                        below,
                        &chances,
                    );
                }
            }
        }

        let mut value = [0.0; CLASSES];
        (of_actions.iter().zip(&strategy)).for_each(|(of, shares)| add(&mut value, of, shares));
        if let Task::Learn {
            kept,
            weight,
            leaders,
        } = task
            && leaders == self.nodes[id].leads
        {
            let others = reach
                .iter()
                .enumerate()
                .filter(|&(player, _)| player != actor);
            let chance = others.map(|(_, it)| it.chance).product::<f32>().max(1e-12);
            let weights = each(|at| own.range.weights[at] * weight);
            for (at, child) in tree[id].children.clone().enumerate() {
                let regrets = self.regrets[child].iter_mut().zip(&of_actions[at]);
                for ((regret, of_action), value) in regrets.zip(&value) {
                    let sum = *regret + chance * (of_action - value);
                    *regret = (sum * kept).max(sum * NEGATIVE_KEPT) + 1e-30;
                }
                add(&mut self.sums[child], &strategy[at], &weights);
            }
        }
        if id == self.top {
            self.at_top = of_actions;
        }
        values[actor] = own.has_acted.then(|| Box::new(value));
        values
    }
}

#[inline]
fn add(sums: &mut ByClass, figures: &ByClass, factors: &ByClass) {
    for ((sum, figure), factor) in sums.iter_mut().zip(figures).zip(factors) {
        *sum += figure * factor;
    }
}
