//! The real actions of a hand, laid over the charts: where they lead in them, and the ranges that they imply.

use std::sync::LazyLock;

use super::cfr::Strategies;
use super::charts::chart;
use super::matchups::{ByClass, CLASSES, COMBOS, ClassRange, MATCHUPS, by_class, each};
use super::terminal::ByPlayer;
use crate::game::{
    Action, ActionKind, Betting, Chips, Event, Hand, MAX_SEATS, Seat, Setup, Street,
};
use crate::solver::tree::NodeId;

/// The most of a stack that counts, in big blinds.
const DEEPEST: u64 = 2000;
/// A raise that risks `x` times the chart's is made with the best `x` to the minus this of its hands.
/// That takes the button's opening range to about TT+ and AQ+ for an open of 100 big blinds.
const TIGHTENING: f32 = 0.55;
/// How much a rule of thumb counts beside the chart, for a raise and for a call. Players limp and call
/// in many places where a chart seldom does, and then with far more than its few hands.
const DOUBT: f32 = 0.004;
const DOUBT_OF_A_CALL: f32 = 0.05;

/// The classes from the best down, by their equity against the best quarter of all hands.
static ORDER: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let quarter = ClassRange::new(by_class(|class| f32::from(class.top_share() < 0.25)));
    let equities = MATCHUPS.equities(&quarter);
    let mut order: Vec<_> = (0..CLASSES).collect();
    order.sort_by(|&a, &b| equities[b].total_cmp(&equities[a]));
    order
});

/// How much of each class is among the best `share` of `range`.
fn best(range: &ByClass, share: f32) -> ByClass {
    let mut left = share * ClassRange::new(*range).combos;
    let mut kept = [0.0; CLASSES];
    for &class in ORDER.iter() {
        let combos = range[class] * COMBOS[class];
        kept[class] = (left / combos.max(1e-9)).clamp(0.0, 1.0);
        left -= combos;
    }
    kept
}

/// How often an ordinary player takes an action that the charts do not have, such as a limp.
fn rule_of_thumb(betting: &Betting, seat: Seat, action: Action) -> ByClass {
    let (players, raises) = (betting.dealt().len(), betting.raises().min(3));
    let is_priced_in = betting.entered().contains(seat) || seat.index() + 1 == players;
    let loose = if players == 2 { 2.2 } else { 1.0 };
    let top = |share: f32| best(&[1.0; CLASSES], share * loose);
    let raising = top([0.16, 0.06, 0.03, 0.02][raises]);
    let staying = match raises {
        _ if betting.to_call(seat) == Chips::ZERO => [1.0; CLASSES],
        0 if is_priced_in || betting.is_small_blind(seat) => top(0.65),
        0 => top(0.45),
        1 => top(if is_priced_in { 0.36 } else { 0.2 }),
        2 => top(0.1),
        _ => top(0.04),
    };
    if action.is_aggressive() {
        raising
    } else if betting.effective_stack(seat) <= betting.level() {
        staying
    } else {
        each(|class| staying[class] - 0.75 * raising[class])
    }
}

/// The betting before the flop of one hand, with its players in the order of play.
#[derive(Debug, Clone)]
pub(crate) struct History {
    /// Where each player really sits.
    seats: ByPlayer<Seat>,
    start: Betting,
    /// Every player's in turn, folds included.
    actions: Vec<Action>,
}

/// The decision in the charts that is most like a real one.
#[derive(Debug, Clone)]
pub(super) struct ChartNode {
    pub chart: &'static Strategies,
    /// The nodes from the root to the decision, and the actions between them.
    pub way: Vec<NodeId>,
    pub line: Vec<Action>,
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

fn ratio(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b)
}

/// The big blinds that the player to act has bet after `action`.
pub(super) fn total(betting: &Betting, action: Action) -> f32 {
    let total = |seat| betting.blinds(betting.bet(seat) + betting.added(seat, action));
    betting.turn().map_or(0.0, total)
}

impl ChartNode {
    pub fn id(&self) -> NodeId {
        self.way[self.line.len()]
    }

    /// The chart's actions here, each with the node that it leads to.
    fn actions(&self) -> impl Iterator<Item = (NodeId, Action)> {
        let tree = &self.chart.tree;
        tree[self.id()]
            .children
            .clone()
            .map(|child| (child, tree[child].action))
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

    /// Each of the chart's players' ranges here.
    pub fn ranges(&self) -> Vec<ByClass> {
        let mut ranges = vec![[1.0; CLASSES]; self.betting.dealt().len()];
        for &[from, to] in self.way.array_windows() {
            let range = &mut ranges[self.chart.tree.actor(from).unwrap_or_default().index()];
            *range = each(|class| range[class] * self.chart.shares[to][class]);
        }
        ranges
    }
}

impl History {
    /// The first round of `hand`.
    pub fn new(hand: &Hand) -> History {
        let setup = hand.setup();
        let seats: ByPlayer<Seat> = setup.dealt().after(setup.last_blind()).collect();
        let place = |seat: Seat| {
            seats
                .iter()
                .position(|&it| it == seat)
                .map(|it| Seat(it as u8))
        };
        let in_order = |by_seat: &[Chips; MAX_SEATS]| {
            std::array::from_fn(|at| seats.get(at).map_or(Chips::ZERO, |it| by_seat[it.index()]))
        };
        let big_blind = setup.blinds.into_iter().fold(setup.min_bet, Chips::max);
        let stack = |seat: &Seat| {
            let forced = setup.antes[seat.index()] + setup.blinds[seat.index()];
            let most = big_blind.0.saturating_mul(DEEPEST).saturating_add(forced.0);
            setup.stacks[seat.index()].min(Chips(most))
        };
        let button = setup.dealt().after(setup.button).last().and_then(place);
        let in_order = Setup {
            stacks: seats.iter().map(stack).collect(),
            button: button.unwrap_or_default(),
            antes: in_order(&setup.antes),
            blinds: in_order(&setup.blinds),
            posts: setup.posts.iter().filter_map(place).collect(),
            min_bet: big_blind,
            ..setup.clone()
        };
        let (start, mut actions) = (Betting::post(&in_order, |_, _| {}), Vec::new());
        let mut betting = start;
        for event in hand.events() {
            if let Event::Acted {
                seat,
                kind,
                added,
                street: Street::Preflop,
                ..
            } = *event
            {
                // One who has bet more than counts is all in here, and has no later turn.
                let Some(seat) = place(seat).filter(|&seat| betting.turn() == Ok(seat)) else {
                    continue;
                };
                let action = match kind {
                    ActionKind::Fold => Action::Fold,
                    _ => betting.adding(seat, added),
                };
                betting = betting.after(action);
                actions.push(action);
            }
        }
        History {
            seats,
            start,
            actions,
        }
    }

    /// The real seats, in the order in which this module counts the players.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Where `seat` comes in that order, if it is to act.
    pub fn turn_of(&self, seat: Seat) -> Option<usize> {
        let now = self
            .actions
            .iter()
            .fold(self.start, |betting, &action| betting.after(action));
        Some(now.turn().ok()?.index()).filter(|&place| self.seats[place] == seat)
    }

    /// The largest blind, in which this module counts.
    pub fn big_blind(&self) -> Chips {
        self.start.min_bet()
    }

    /// All that an answer depends on, which is the same wherever the button is.
    pub fn key(&self) -> (Betting, Vec<Action>) {
        (self.start, self.actions.clone())
    }

    /// The betting before each action, and after the last.
    pub(super) fn bettings(&self) -> Vec<Betting> {
        let mut bettings = Vec::with_capacity(self.actions.len() + 1);
        bettings.push(self.start);
        for (at, &action) in self.actions.iter().enumerate() {
            bettings.push(bettings[at].after(action));
        }
        bettings
    }

    /// The charts' decision for the last of `bettings`, unless the actions up to there have left them.
    pub(super) fn chart_node(&self, bettings: &[Betting]) -> Option<ChartNode> {
        let now = bettings.last()?;
        let (actor, actions) = (now.turn().ok()?, &self.actions[..bettings.len() - 1]);
        let entry = actions.iter().take_while(|&&it| it == Action::Fold).count();
        let first = bettings[entry].turn().ok()?.index();
        let players = Some(now.dealt().len() - first).filter(|&players| players > 1)?;
        let is_rival = |&it: &Seat| it != actor && now.entered().contains(it);
        let rival = now
            .live()
            .iter()
            .filter(is_rival)
            .map(|it| now.all_in_total(it))
            .max();
        let depth = now
            .depth(actor)
            .min(rival.map_or(f32::MAX, |it| now.blinds(it)));
        let antes = now.pot() - now.dealt().iter().map(|it| now.bet(it)).sum();
        let chart = chart(players, now.is_heads_up(), depth, now.blinds(antes));
        let mut node = ChartNode {
            chart,
            way: vec![0],
            line: Vec::new(),
            betting: chart.tree.root,
            apart: 1.0,
        };
        let is_turn_of = |node: &ChartNode, real: &Betting| {
            let actor = chart.tree.actor(node.id()).map(|it| it.index() + first);
            actor == real.turn().ok().map(Seat::index)
        };
        for (real, &action) in bettings.iter().zip(actions).skip(entry) {
            if !is_turn_of(&node, real) && action == Action::Fold {
                continue;
            }
            let (child, known) = node
                .like(real, action)
                .filter(|_| is_turn_of(&node, real))?;
            if action.is_aggressive() {
                let apart = ratio(total(real, action).min(depth), total(&node.betting, known));
                node.apart = node.apart.max(apart);
            }
            node.betting = chart.tree.step(&node.betting, child);
            node.way.push(child);
            node.line.push(known);
        }
        is_turn_of(&node, now).then_some(node)
    }

    /// Each action that was taken at a decision which the charts have.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let bettings = self.bettings();
        let compare = |(at, &action): (usize, &Action)| {
            let (real, node) = (&bettings[at], self.chart_node(&bettings[..=at])?);
            let actor = real.turn().ok()?;
            let range = ClassRange::new(node.ranges()[node.betting.turn().ok()?.index()]);
            let share = |(child, _): (NodeId, Action)| range.mean(&node.chart.shares[child]);
            let raises = || node.actions().filter(|it| it.1.is_aggressive());
            let largest = raises().last().map_or(0.0, |it| total(&node.betting, it.1));
            Some(Comparison {
                seat: self.seats[actor.index()],
                action,
                faces_raise: real.raises() > 0,
                apart: node.apart,
                combos: range.combos,
                folds: node
                    .actions()
                    .filter(|it| it.1 == Action::Fold)
                    .map(share)
                    .sum(),
                raises: raises().map(share).sum(),
                size: total(real, action).min(real.depth(actor)) / largest,
            })
        };
        self.actions
            .iter()
            .enumerate()
            .filter_map(compare)
            .collect()
    }

    /// Each player's range after the actions, with a greatest weight of 1.
    pub fn ranges(&self) -> ByPlayer<ByClass> {
        let bettings = self.bettings();
        let mut ranges: ByPlayer<_> = self.seats.iter().map(|_| [1.0; CLASSES]).collect();
        for (at, (real, &action)) in bettings.iter().zip(&self.actions).enumerate() {
            let Some(actor) = real.turn().ok().filter(|_| action != Action::Fold) else {
                continue;
            };
            let rule = rule_of_thumb(real, actor, action);
            // The totals that are usual after so many raises, where no chart says.
            let (totals, doubt) = match action.is_aggressive() {
                true => (
                    [2.5 + real.entered().len() as f32, 12.0, 25.0, 100.0],
                    DOUBT,
                ),
                false => ([1.0, 5.0, 14.0, 100.0], DOUBT_OF_A_CALL),
            };
            let (mut shares, mut usual) = (rule, totals[real.raises().min(3)]);
            if let Some(node) = self.chart_node(&bettings[..=at])
                && let Some((child, known)) = node.like(real, action)
            {
                shares = each(|class| node.chart.shares[child][class] + doubt * rule[class]);
                usual = total(&node.betting, known);
            }
            let mut range = each(|class| ranges[actor.index()][class] * shares[class]);
            let risk = total(real, action).min(real.depth(actor));
            if risk > 1.2 * usual {
                let kept = best(&range, (risk / usual).powf(-TIGHTENING));
                range = each(|class| range[class] * (kept[class] + DOUBT));
            }
            let most = range.iter().copied().fold(0.0, f32::max);
            if most > 1e-6 {
                ranges[actor.index()] = range.map(|weight| weight / most);
            }
        }
        ranges
    }
}
