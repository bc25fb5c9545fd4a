//! The game before the flop as a tree, with a strategy at each decision, and discounted CFR on it.
//!
//! A value here is what a hand can expect once the play has come to the node. Players block each
//! other's cards in pairs. In a whole game, a fold also leaves more good cards for those still in.

use std::cell::OnceCell;
use std::ops::Range;

use super::ending::{ByPlayer, Ending, Model, Seen, Worth};
use super::matchups::{ByClass, CLASSES, Held, each};
use super::round::{Menu, Move, Round};
use crate::cancel::Cancel;
use crate::cards::HandClass;

/// Every hand makes every move this often while learning, so that no range is ever empty.
const TREMBLE: f32 = 1e-5;
/// Iteration `t` counts in the average by `t` to this power.
const GAMMA: i32 = 3;
/// What is kept of a regret below zero.
const NEGATIVE_KEPT: f32 = 0.5;
/// So many of the best hands limp at most this often. Left alone, aces would set every trap,
/// for no gain over sharing the traps out.
const PREMIUM_HANDS: usize = 12;
const MOST_TRAPS: f32 = 0.3;
/// A solved move that is rarer than this is what is left of the early iterations.
const LEAST_SHARE: f32 = 0.04;

pub(crate) type NodeId = usize;

#[derive(Debug, Clone)]
pub(crate) struct Node {
    /// The move that leads here.
    pub last: Move,
    /// How often each hand makes that move.
    pub shares: Box<ByClass>,
    /// What the player who made it has bet by now.
    spent: f32,
    /// Who is to act, which is nobody at an end.
    pub actor: Option<usize>,
    /// Whether that is the player at the root, or one who is first in.
    leads: bool,
    pub children: Range<NodeId>,
}

/// The root is node 0. A player who has put nothing in by choice and can only fold is passed over.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    pub nodes: Vec<Node>,
    pub root: Round,
    menu: Menu,
    /// Whether the game goes on if the first player folds.
    whole: bool,
}

/// `round` after the folds of those who have no choice.
fn skip_folds(mut round: Round, menu: Menu) -> Round {
    while round
        .next
        .is_some_and(|actor| !round.players[actor].entered)
        && round.moves(menu, false)[..] == [Move::Fold]
    {
        round = round.after(Move::Fold);
    }
    round
}

impl Tree {
    /// The game from `root`. Unless it is wanted `whole`, it ends if the first player folds.
    pub fn new(root: Round, menu: Menu, whole: bool) -> Tree {
        let mut tree = Tree {
            nodes: vec![Node::after(Move::Call, 1, 0.0)],
            root: root.clone(),
            menu,
            whole,
        };
        tree.grow(0, &root);
        tree
    }

    fn grow(&mut self, id: NodeId, round: &Round) {
        let moves = round.moves(self.menu, id == 0);
        let children = self.nodes.len()..self.nodes.len() + moves.len();
        (self.nodes[id].actor, self.nodes[id].children) = (round.next, children.clone());
        self.nodes[id].leads = round.next == self.root.next || round.entrants() == 0;
        let spent = |last| {
            round
                .next
                .map_or(0.0, |actor| round.after(last).players[actor].bet)
        };
        (self.nodes).extend(
            moves
                .iter()
                .map(|&last| Node::after(last, moves.len(), spent(last))),
        );
        for child in children {
            self.grow(child, &self.round_at(round, child));
        }
    }

    /// The round at `child`, given the one at its parent.
    pub fn round_at(&self, round: &Round, child: NodeId) -> Round {
        let mut round = skip_folds(round.after(self.nodes[child].last), self.menu);
        if self.is_cut(child) {
            round.next = None;
        }
        round
    }

    fn is_cut(&self, id: NodeId) -> bool {
        id == 1 && !self.whole && self.nodes[id].last == Move::Fold
    }

    fn endings(&self, top: NodeId, payouts: &[f64]) -> Vec<Option<Ending>> {
        let mut endings = vec![None; self.nodes.len()];
        let mut worth = Worth::new(&self.root, payouts);
        let mut waiting = vec![(0, self.root.clone(), top == 0)];
        while let Some((id, round, is_wanted)) = waiting.pop() {
            let children = self.nodes[id].children.clone();
            if children.is_empty() && is_wanted && !self.is_cut(id) {
                endings[id] = Some(Ending::new(&round, &mut worth));
            }
            let below = |child| {
                (
                    child,
                    self.round_at(&round, child),
                    is_wanted || child == top,
                )
            };
            waiting.extend(children.map(below));
        }
        endings
    }

    /// Finds the strategies for players who come to the root with `ranges`. Stops early on `cancel`.
    pub fn solve(&mut self, stakes: Stakes, iterations: u32, cancel: &Cancel) {
        let mut walk = Walk::new(self, 0, stakes);
        walk.regrets = vec![[0.0; CLASSES]; self.nodes.len()];
        walk.sums = walk.regrets.clone();
        for iteration in (1..=iterations).take_while(|&done| done == 1 || !cancel.is_cancelled()) {
            let power = (iteration as f32).powf(1.5);
            let weight = (iteration as f32 / iterations as f32).powi(GAMMA);
            let kept = power / (power + 1.0);
            for leaders in [false, true] {
                walk.run(Task::Learn {
                    kept,
                    weight,
                    leaders,
                });
            }
        }
        let sums = walk.sums;
        for id in 0..self.nodes.len() {
            let children = self.nodes[id].children.clone();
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
                *self.nodes[child].shares = each(|at| kept(child, at) / all[at]);
            }
        }
    }

    /// How often everyone else folds once the play has come to node `id`, with `ranges` there.
    pub fn folds(&self, mut id: NodeId, ranges: &[ByClass]) -> f32 {
        let mut chance = 1.0;
        while let Some(actor) = self.nodes[id].actor {
            id = self.nodes[id].children.start;
            let folds = Held::new(ranges[actor]).mean(&self.nodes[id].shares);
            chance *= folds * f32::from(self.nodes[id].last == Move::Fold);
        }
        chance
    }

    /// What each move at node `id` is worth to each hand of the player to act.
    /// The ranges of `stakes` are those that come to that node.
    pub fn values(&self, id: NodeId, stakes: Stakes) -> Vec<ByClass> {
        let mut walk = Walk::new(self, id, stakes);
        walk.run(Task::Weigh);
        walk.at_top
    }
}

impl Node {
    fn after(last: Move, of: usize, spent: f32) -> Node {
        Node {
            spent,
            last,
            shares: Box::new([1.0 / of as f32; CLASSES]),
            actor: None,
            leads: false,
            children: 0..0,
        }
    }
}

/// What a game is played with and for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stakes<'a> {
    pub model: Model<'a>,
    /// One for each player.
    pub ranges: &'a [ByClass],
    /// With none, it is played for chips.
    pub payouts: &'a [f64],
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
    Weigh,
}

/// A player's range at a node, and how likely they are to have played so.
struct Reach {
    held: Held,
    equities: OnceCell<ByClass>,
    chance: f32,
    /// Until they have, no decision needs their values.
    has_acted: bool,
    has_folded: bool,
}

impl Reach {
    fn new(weights: ByClass, chance: f32) -> Reach {
        Reach {
            held: Held::new(weights),
            equities: OnceCell::new(),
            chance,
            has_acted: false,
            has_folded: false,
        }
    }

    /// This range, once another player has done what each hand makes as likely as `chances` say.
    fn given(&self, chances: &ByClass) -> Reach {
        let scale = 1.0 / self.held.mean(chances).max(1e-12);
        let weights = each(|at| self.held.weights[at] * chances[at] * scale);
        Reach {
            has_acted: self.has_acted,
            ..Reach::new(weights, self.chance)
        }
    }
}

/// Each player's value by hand; `None` for one who has folded, and so has lost just what they bet.
type Values = ByPlayer<Option<Box<ByClass>>>;

struct Walk<'a> {
    tree: &'a Tree,
    top: NodeId,
    stakes: Stakes<'a>,
    endings: Vec<Option<Ending>>,
    /// These two are by the node that a move leads to.
    regrets: Vec<ByClass>,
    sums: Vec<ByClass>,
    /// The value of each move at the top.
    at_top: Vec<ByClass>,
}

impl<'a> Walk<'a> {
    fn new(tree: &'a Tree, top: NodeId, stakes: Stakes<'a>) -> Walk<'a> {
        Walk {
            endings: tree.endings(top, stakes.payouts),
            regrets: Vec::new(),
            sums: Vec::new(),
            at_top: Vec::new(),
            tree,
            top,
            stakes,
        }
    }

    fn run(&mut self, task: Task) {
        let floored = |range: &ByClass| Reach::new(range.map(|weight| weight.max(1e-7)), 1.0);
        let reach: Vec<Reach> = self.stakes.ranges.iter().map(floored).collect();
        self.visit(self.top, &reach.iter().collect(), task);
    }

    /// How often each hand makes each move at node `id`.
    fn strategy(&self, id: NodeId, task: Task) -> Vec<ByClass> {
        let children = self.tree.nodes[id].children.clone();
        let Task::Learn { .. } = task else {
            return children
                .map(|child| *self.tree.nodes[child].shares)
                .collect();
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
            && self.tree.nodes[self.tree.nodes[id].children.start + 1].last == Move::Call
            && (id, self.tree.root.raises) == (0, 0)
        {
            for class in &HandClass::by_strength()[..PREMIUM_HANDS] {
                let surplus = (limps[class.index()] - MOST_TRAPS).max(0.0);
                limps[class.index()] -= surplus;
                raises[class.index()] += surplus;
            }
        }
        shares
    }

    fn visit(&mut self, id: NodeId, reach: &ByPlayer<&Reach>, task: Task) -> Values {
        let mut values: Values = reach.iter().map(|_| None).collect();
        let (node, model) = (&self.tree.nodes[id], self.stakes.model);
        let Some(actor) = node.actor else {
            let Some(ending) = &self.endings[id] else {
                return values;
            };
            let seen = ending.contenders().iter().map(|&player| -> Seen {
                let Reach { held, equities, .. } = reach[player];
                (held, equities.get_or_init(|| model.matchups.equities(held)))
            });
            let seen: ByPlayer<Seen> = seen.collect();
            ending.settle(model, &seen, |player, worth| {
                values[player] = reach[player].has_acted.then(|| Box::new(*worth));
            });
            return values;
        };
        let (own, strategy) = (reach[actor], self.strategy(id, task));
        let mut of_moves: Vec<ByClass> = Vec::with_capacity(strategy.len());
        for (child, shares) in node.children.clone().zip(&strategy) {
            let weights = each(|at| (own.held.weights[at] * (shares[at] + TREMBLE)).max(1e-18));
            let mut after = Reach::new(weights, own.chance);
            after.chance *= after.held.combos / own.held.combos;
            after.has_acted = true;
            after.has_folded = self.tree.nodes[child].last == Move::Fold;
            let chances: ByClass = each(|at| after.held.met[at] / own.held.met[at]);
            let bunched = |it: &&Reach| {
                (after.has_folded && self.tree.whole && !it.has_folded).then(|| it.given(&chances))
            };
            let bunched: Vec<_> = reach.iter().map(bunched).collect();
            let mut reach: ByPlayer<_> = (bunched.iter().zip(reach))
                .map(|(new, &old)| new.as_ref().unwrap_or(old))
                .collect();
            reach[actor] = &after;
            let mut below = self.visit(child, &reach, task);
            let lost = -self.tree.nodes[child].spent;
            of_moves.push(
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
        (of_moves.iter().zip(&strategy)).for_each(|(of, shares)| add(&mut value, of, shares));
        if let Task::Learn {
            kept,
            weight,
            leaders,
        } = task
            && leaders == node.leads
        {
            let others = reach
                .iter()
                .enumerate()
                .filter(|&(player, _)| player != actor);
            let chance = others.map(|(_, it)| it.chance).product::<f32>().max(1e-12);
            let weights = each(|at| own.held.weights[at] * weight);
            for (at, child) in node.children.clone().enumerate() {
                let regrets = self.regrets[child].iter_mut().zip(&of_moves[at]);
                for ((regret, of_move), value) in regrets.zip(&value) {
                    let sum = *regret + chance * (of_move - value);
                    *regret = (sum * kept).max(sum * NEGATIVE_KEPT) + 1e-30;
                }
                add(&mut self.sums[child], &strategy[at], &weights);
            }
        }
        if id == self.top {
            self.at_top = of_moves;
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
