//! A hand's real actions laid over the charts: where they lead there, and how well the games agree.

use super::charts::{Chart, chart};
use super::history::History;
use super::matchups::{ByClass, CLASSES, ClassRange, each};
use super::terminal::ByPlayer;
use crate::game::{Action, Betting, Chips, Seat};
use crate::solver::tree::NodeId;

/// Stacks are compared after this many big blinds are added to what they are divided by, since deep
/// ones play much alike.
const DEEP: f32 = 30.0;

/// The decision in the charts that is most like a real one.
#[derive(Debug, Clone)]
pub(super) struct ChartNode {
    pub chart: &'static Chart,
    /// The real player who is the chart's first.
    pub first: usize,
    /// The nodes from the root to the decision.
    pub way: Vec<NodeId>,
    /// The betting there, as the chart has it.
    pub betting: Betting,
    /// The greatest ratio between a real raise and the chart's.
    pub apart: f32,
}

/// One real action beside the play of the chart that has its decision.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Comparison {
    pub seat: Seat,
    pub action: Action,
    pub faces_raise: bool,
    /// The greatest ratio between an earlier raise and the chart's.
    pub apart: f32,
    /// The combos with which the chart comes here, and the shares of them that fold and that raise.
    pub combos: f32,
    pub folds: f32,
    pub raises: f32,
    /// What the action risks, as a multiple of the chart's largest raise.
    pub size: f32,
}

pub(super) fn ratio(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b)
}

/// The big blinds that the player to act has bet after `action`, as far as anyone can call them.
pub(super) fn total(betting: &Betting, action: Action) -> f32 {
    let total = |seat| betting.bet(seat) + betting.added(seat, action);
    let matched = |seat| total(seat).min(betting.effective_stack(seat));
    betting.turn().map_or(0.0, |it| betting.blinds(matched(it)))
}

impl ChartNode {
    pub fn id(&self) -> NodeId {
        self.way[self.way.len() - 1]
    }

    /// The chart's actions here, each with the node that it leads to.
    pub fn actions(&self) -> impl Iterator<Item = (NodeId, Action)> {
        let tree = &self.chart.strategies.tree;
        let children = tree[self.id()].children.clone();
        children.map(|child| (child, tree[child].action))
    }

    /// The one of those that is most like `action` in the `real` betting.
    fn like(&self, real: &Betting, action: Action) -> Option<(NodeId, Action)> {
        let kind = |action: Action| (action == Action::Fold, action.is_aggressive());
        let (wanted, depth) = (total(real, action), real.depth(real.turn().ok()?));
        let distance = |&(_, known): &(NodeId, Action)| {
            let known = total(&self.betting, known);
            ratio(known, wanted) - f32::from(wanted >= depth) * known * 1e3
        };
        let alike = self.actions().filter(|it| kind(it.1) == kind(action));
        alike.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Each of the chart's players' ranges at the node that is so many `steps` along the way.
    pub fn ranges(&self, steps: usize) -> ByPlayer<ByClass> {
        let (strategies, players) = (&self.chart.strategies, self.betting.dealt().iter());
        let mut ranges: ByPlayer<_> = players.map(|_| [1.0; CLASSES]).collect();
        for &[from, to] in self.way[..=steps].array_windows() {
            let range = &mut ranges[strategies.tree.actor(from).unwrap_or_default().index()];
            *range = each(|class| range[class] * strategies.shares[to][class]);
        }
        ranges
    }

    /// The greatest ratio between the chart's game and the `real` one: in a raise, in the pot, or in the
    /// stack of one of these `players`.
    pub fn distance(&self, real: &Betting, players: impl Iterator<Item = Seat>) -> f32 {
        let pots = [real, &self.betting].map(|it| it.blinds(it.pot()));
        let (actor, felt) = (real.turn().unwrap_or_default(), |it: f32| it / (it + DEEP));
        let depth = |seat| real.blinds(real.all_in_total(seat)).min(real.depth(actor));
        let stacks = players.map(|seat| ratio(felt(depth(seat)), felt(self.chart.depth)));
        stacks.fold(self.apart.max(ratio(pots[0], pots[1])), f32::max)
    }
}

impl History {
    /// The charts' decision for the last of `bettings`, unless the actions up to there have left them.
    pub(super) fn chart_node(&self, bettings: &[Betting]) -> Option<ChartNode> {
        let now = bettings.last()?;
        let (actor, actions) = (now.turn().ok()?, &self.actions[..bettings.len() - 1]);
        let entry = actions.iter().take_while(|&&it| it == Action::Fold).count();
        let first = bettings[entry].turn().ok()?.index();
        let players = Some(now.dealt().len() - first).filter(|&players| players > 1)?;
        let is_rival = |&it: &Seat| it != actor && now.entered().contains(it);
        let rivals = now.live().iter().filter(is_rival);
        let rival = rivals.map(|it| now.all_in_total(it)).max();
        let depth = (now.depth(actor)).min(rival.map_or(f32::MAX, |it| now.blinds(it)));
        let antes = now.pot() - now.dealt().iter().map(|it| now.bet(it)).sum::<Chips>();
        let rake = self.usual_rake();
        let chart = chart(players, now.is_heads_up(), depth, now.blinds(antes), rake);
        let tree = &chart.strategies.tree;
        let mut node = ChartNode {
            chart,
            first,
            way: vec![0],
            betting: tree.root,
            apart: 1.0,
        };
        let is_turn_of = |node: &ChartNode, real: &Betting| {
            let actor = tree.actor(node.id()).map(|it| it.index() + first);
            actor == real.turn().ok().map(Seat::index)
        };
        for (real, &action) in bettings.iter().zip(actions).skip(entry) {
            if !is_turn_of(&node, real) && action == Action::Fold {
                continue;
            }
            let like = node.like(real, action);
            let (child, known) = like.filter(|_| is_turn_of(&node, real))?;
            if action.is_aggressive() {
                let apart = ratio(total(real, action).min(depth), total(&node.betting, known));
                node.apart = node.apart.max(apart);
            }
            node.betting = tree.step(&node.betting, child);
            node.way.push(child);
        }
        is_turn_of(&node, now).then_some(node)
    }

    /// Each action that was taken at a decision which the charts have.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let bettings = self.bettings();
        let compare = |(at, &action): (usize, &Action)| {
            let (real, node) = (&bettings[at], self.chart_node(&bettings[..=at])?);
            let ranges = node.ranges(node.way.len() - 1);
            let range = ClassRange::new(ranges[node.betting.turn().ok()?.index()]);
            let shares = &node.chart.strategies.shares;
            let share = |(child, _): (NodeId, Action)| range.mean(&shares[child]);
            let raises = || node.actions().filter(|it| it.1.is_aggressive());
            let largest = raises().last().map_or(0.0, |it| total(&node.betting, it.1));
            let folds = node.actions().filter(|it| it.1 == Action::Fold);
            Some(Comparison {
                seat: self.seats()[real.turn().ok()?.index()],
                action,
                faces_raise: real.raises() > 0,
                apart: node.apart,
                combos: range.combos,
                folds: folds.map(share).sum(),
                raises: raises().map(share).sum(),
                size: total(real, action) / largest,
            })
        };
        self.actions
            .iter()
            .enumerate()
            .filter_map(compare)
            .collect()
    }
}
