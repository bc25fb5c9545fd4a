//! The betting tree, which is the same whichever cards are dealt.

use std::ops::{Index, Range};

use super::game::{Rules, Side};
use super::sizes::Wager;
use crate::game::{ActionKind, Street};
use crate::solver::error::{SolverError, refuse};
use crate::text::grouped;

const MOST_DECISIONS: usize = 250_000;
/// Doubling from one chip passes the largest stack in fewer raises than this.
const MOST_RAISES: usize = 100;

/// Two sizes are much alike if one is less than this many times the other.
const ALIKE: f64 = 1.8;

/// In a hand that is being played, the least raise and the only reraise, in percent of the pot.
const PLAIN_RAISE: u64 = 50;

pub(super) type NodeId = usize;

/// What happens at a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Decision(Side),
    /// A card is dealt; the one child starts the next street.
    Deal,
    /// This player has folded.
    Fold(Side),
    Showdown,
}

#[derive(Debug, Clone)]
pub(super) struct TreeNode {
    pub kind: Kind,
    pub street: Street,
    /// The action that leads here from a decision.
    pub action: ActionKind,
    /// What each player has bet since the game began.
    pub put_in: [u64; 2],
    /// What each had bet when this street began.
    pub settled: u64,
    /// Who made the last bet or raise of the street; before the first, who made the last street's.
    pub aggressor: Option<Side>,
    /// How many actions of this street lead here.
    pub depth: usize,
    /// How many of those were bets or raises.
    pub wagers: usize,
    /// How many of those have not been played.
    unplayed_wagers: usize,
    /// Whether this is the first street, and whether the way here is also the one that was played.
    is_first: bool,
    was_played: bool,
    pub children: Range<NodeId>,
}

/// The root is node 0.
#[derive(Debug, Clone)]
pub(super) struct Tree {
    nodes: Vec<TreeNode>,
    pub decisions: usize,
}

impl Index<NodeId> for Tree {
    type Output = TreeNode;

    fn index(&self, id: NodeId) -> &TreeNode {
        &self.nodes[id]
    }
}

impl TreeNode {
    /// The first node of a street, at which both players have put in `settled`.
    fn opening(rules: &Rules, street: Street, settled: u64, aggressor: Option<Side>) -> TreeNode {
        TreeNode {
            kind: match settled < rules.stack {
                true => Kind::Decision(Side::OutOfPosition),
                false => closing(street),
            },
            street,
            action: ActionKind::Check,
            put_in: [settled; 2],
            settled,
            aggressor,
            depth: 0,
            wagers: 0,
            unplayed_wagers: 0,
            is_first: false,
            was_played: false,
            children: 0..0,
        }
    }

    /// The street's totals that `side` may bet or raise to, in rising order.
    fn wagers(&self, rules: &Rules, side: Side) -> Vec<u64> {
        let [own, faced] = [side, side.other()].map(|s| self.put_in[s.index()] - self.settled);
        let stack = rules.stack - self.settled;
        let leads = faced == 0 && side == Side::OutOfPosition;
        let is_capped = rules.hand.few_raises && self.unplayed_wagers > 1;
        if faced == stack
            || leads && rules.no_leads && self.aggressor == Some(side.other())
            || is_capped && !self.is_first
        {
            return Vec::new();
        }
        let pot_once_called = |total: u64| rules.pot + 2 * (self.settled + total);
        let within = |total: u64, percent: f64| {
            (stack - total) as f64 * 100.0 <= percent * pot_once_called(total) as f64
        };
        let sizes = match faced {
            0 => rules
                .sizes(self.street, side, Wager::Bet)
                .of(pot_once_called(0)),
            _ => rules.sizes(self.street, side, Wager::Raise).of(faced),
        };
        let mut totals: Vec<u64> = sizes
            .map(|total| {
                let plain = faced + pot_once_called(faced) * PLAIN_RAISE / 100;
                match self.wagers {
                    1 if rules.hand.few_raises => total.max(plain),
                    2.. if rules.hand.few_raises => plain,
                    _ => total,
                }
            })
            .map(|total| total.max(2 * faced - own).max(rules.hand.least_bet))
            .map(|total| total.clamp(1, stack))
            .map(|total| {
                if is_capped || within(total, rules.force_all_in) {
                    stack
                } else {
                    total
                }
            })
            .chain(within(faced, rules.add_all_in).then_some(stack))
            .collect();
        if let Some(played) = self.played(rules).filter(|&total| total > faced) {
            // It takes the place of a size that is much like it, so that the solution has a use for it.
            let apart = |total: u64| total.max(played) as f64 / total.min(played) as f64;
            let nearest = (totals.iter_mut())
                .filter(|total| **total < stack && apart(**total) < ALIKE)
                .min_by(|a, b| apart(**a).total_cmp(&apart(**b)));
            match nearest {
                Some(total) => *total = played,
                None => totals.push(played),
            }
        }
        totals.sort_unstable();
        totals.dedup();
        totals
    }

    /// The total of the action that was played here, if the hand came this way.
    fn played(&self, rules: &Rules) -> Option<u64> {
        let total = rules.hand.played.get(self.depth);
        total
            .filter(|_| self.was_played)
            .map(|&total| total.min(rules.stack))
    }

    /// What follows each of `side`'s actions: fold, then check or call, then the sizes.
    fn after_actions(&self, rules: &Rules, side: Side) -> Vec<TreeNode> {
        let faced = self.put_in[side.other().index()];
        let after = |action, put_in, kind, aggressor| {
            let was_played = self.played(rules) == Some(put_in);
            let mut node = TreeNode {
                kind,
                action,
                aggressor,
                depth: self.depth + 1,
                wagers: self.wagers + usize::from(put_in > faced),
                unplayed_wagers: self.unplayed_wagers + usize::from(put_in > faced && !was_played),
                was_played,
                ..self.clone()
            };
            node.put_in[side.index()] = put_in;
            node
        };
        let (answer, end) = (Kind::Decision(side.other()), closing(self.street));
        let own = self.put_in[side.index()];
        let mut nodes = match side {
            _ if faced > own => vec![
                after(ActionKind::Fold, own, Kind::Fold(side), self.aggressor),
                after(ActionKind::Call, faced, end, self.aggressor),
            ],
            Side::OutOfPosition => vec![after(ActionKind::Check, own, answer, None)],
            Side::InPosition => vec![after(ActionKind::Check, own, end, None)],
        };
        for total in self.wagers(rules, side) {
            let action = match self.settled + total {
                all if all == rules.stack => ActionKind::AllIn,
                _ if faced > own => ActionKind::Raise,
                _ => ActionKind::Bet,
            };
            nodes.push(after(action, self.settled + total, answer, Some(side)));
        }
        nodes
    }
}

fn closing(street: Street) -> Kind {
    match street {
        Street::River => Kind::Showdown,
        _ => Kind::Deal,
    }
}

impl Tree {
    pub fn new(rules: &Rules, street: Street) -> Result<Tree, SolverError> {
        let aggressor = rules.in_position_led.then_some(Side::InPosition);
        let mut root = TreeNode::opening(rules, street, 0, aggressor);
        (root.is_first, root.was_played) = (true, true);
        if let Some((side, bet)) = rules.hand.joined.filter(|_| rules.stack > 0) {
            root.kind = Kind::Decision(side);
            root.put_in[side.other().index()] = bet;
            root.wagers = usize::from(bet > 0);
        }
        let mut tree = Tree {
            nodes: vec![root],
            decisions: 0,
        };
        tree.grow(rules, 0)?;
        Ok(tree)
    }

    /// Adds all that follows node `id`.
    fn grow(&mut self, rules: &Rules, id: NodeId) -> Result<(), SolverError> {
        let node = &self.nodes[id];
        let children = match node.kind {
            Kind::Fold(_) | Kind::Showdown => return Ok(()),
            Kind::Deal => {
                let street = Street::ALL[node.street as usize + 1];
                vec![TreeNode::opening(
                    rules,
                    street,
                    node.put_in[0],
                    node.aggressor,
                )]
            }
            Kind::Decision(_) if node.depth > MOST_RAISES => refuse!(
                "the tree is endless: the {} has over {MOST_RAISES} raises in a row; make its raises larger",
                node.street
            ),
            Kind::Decision(_) if self.decisions == MOST_DECISIONS => refuse!(
                "the tree is endless: it has over {} decision nodes; give fewer sizes, or larger raises",
                grouped(MOST_DECISIONS as u64)
            ),
            Kind::Decision(side) => {
                self.decisions += 1;
                node.after_actions(rules, side)
            }
        };
        let ids = self.nodes.len()..self.nodes.len() + children.len();
        self.nodes[id].children = ids.clone();
        self.nodes.extend(children);
        ids.into_iter()
            .try_for_each(|child| self.grow(rules, child))
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Node `id` and all that follow it on its street, each before its children.
    pub fn round(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            if self[id].kind != Kind::Deal {
                waiting.extend(self[id].children.clone().rev());
            }
            Some(id)
        })
    }

    /// The nodes from the root on, if each player in turn brings their bet to one of `totals`.
    pub fn way(&self, totals: &[u64]) -> Option<Vec<NodeId>> {
        let mut way = vec![0];
        for &total in totals {
            let node = &self[*way.last()?];
            let Kind::Decision(side) = node.kind else {
                return None;
            };
            let fits = |&child: &NodeId| self[child].put_in[side.index()] == total;
            way.push(node.children.clone().find(fits)?);
        }
        Some(way)
    }

    /// Who chooses at node `id`, if it is a decision with more than one action.
    pub fn chooser(&self, id: NodeId) -> Option<Side> {
        match self[id].kind {
            Kind::Decision(side) if self[id].children.len() > 1 => Some(side),
            _ => None,
        }
    }
}
