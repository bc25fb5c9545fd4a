//! The action tree for any number of players, which is the same whichever cards are dealt.
//!
//! [`Betting`] has the rules, and an [`Abstraction`] picks the few actions that a solver considers.
//! A node holds no chips, so that it is small; [`Tree::walk`] and [`Tree::find`] play them out again.

use std::ops::{Index, Range};

use arrayvec::ArrayVec;

use super::error::{SolverError, refuse};
use crate::game::{Action, Betting, Chips, Next, Seat, SeatSet, Street};
use crate::text::grouped;

/// The most actions at one decision.
pub(crate) const MOST_ACTIONS: usize = 32;
const MOST_DECISIONS: usize = 250_000;
/// Doubling from one chip passes the largest stack in fewer raises than this.
const MOST_RAISES: usize = 100;

pub(crate) type NodeId = usize;

/// What happens at a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Decision(Seat),
    /// A card is dealt; the one child starts the next street.
    Deal,
    /// This player's fold has left only one.
    Fold(Seat),
    Showdown,
    /// The hand goes on, but the tree does not.
    Leaf,
}

#[derive(Debug, Clone)]
pub(crate) struct TreeNode {
    pub kind: Kind,
    pub street: Street,
    /// Those who have not folded.
    pub live: SeatSet,
    /// The action that leads here from a decision, as [`Betting::adding`] names it, and what it adds.
    pub action: Action,
    pub added: Chips,
    /// How many players then fold before the flop with no node, as they have put nothing in and have no choice.
    forced_folds: u8,
    /// How many actions of this street lead here.
    pub depth: usize,
    /// A fold, then a check or call, then the bets or raises from the smallest up.
    pub children: Range<NodeId>,
}

/// What a player is offered, beside the fold that any bet allows.
#[derive(Debug, Default)]
pub(crate) struct Offer {
    pub check_or_call: bool,
    /// The totals to bet or raise to. They are cut to the stack, and equal ones merge.
    pub totals: ArrayVec<Chips, { MOST_ACTIONS - 2 }>,
}

/// The part of the legal actions that a tree has. `line` is the actions from the root to `betting`.
pub(crate) trait Abstraction {
    fn offer(&self, betting: &Betting, seat: Seat, line: &[Action]) -> Offer;

    /// Whether the tree stops here.
    fn is_leaf(&self, _betting: &Betting, _line: &[Action]) -> bool {
        false
    }
}

/// The root is node 0, and every node comes before its children.
#[derive(Debug, Clone)]
pub(crate) struct Tree {
    pub root: Betting,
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
    /// A node that is yet to be grown.
    fn after(action: Action, added: Chips, depth: usize) -> TreeNode {
        TreeNode {
            kind: Kind::Leaf,
            street: Street::Preflop,
            live: SeatSet::EMPTY,
            action,
            added,
            forced_folds: 0,
            depth,
            children: 0..0,
        }
    }
}

impl Tree {
    pub fn new(root: Betting, abstraction: &impl Abstraction) -> Result<Tree, SolverError> {
        let mut tree = Tree {
            root,
            nodes: vec![TreeNode::after(Action::Check, Chips::ZERO, 0)],
            decisions: 0,
        };
        tree.grow(abstraction, 0, &mut root.clone(), &mut Vec::new())?;
        Ok(tree)
    }

    /// Adds all that follows node `id`.
    fn grow(
        &mut self,
        abstraction: &impl Abstraction,
        id: NodeId,
        betting: &mut Betting,
        line: &mut Vec<Action>,
    ) -> Result<(), SolverError> {
        let (first, depth) = (self.len(), self.nodes[id].depth);
        let kind = match betting.next() {
            _ if abstraction.is_leaf(betting, line) => Kind::Leaf,
            Next::Over => Kind::Fold(betting.gave_up()[betting.gave_up().len() - 1]),
            Next::Showdown => Kind::Showdown,
            Next::Deal(_) => {
                self.nodes
                    .push(TreeNode::after(Action::Check, Chips::ZERO, 0));
                Kind::Deal
            }
            Next::Act(seat) => {
                let offer = abstraction.offer(betting, seat, line);
                let must_fold = !offer.check_or_call && offer.totals.is_empty();
                let is_first_turn =
                    betting.street() == Street::Preflop && !betting.entered().contains(seat);
                if must_fold && id > 0 && is_first_turn {
                    self.nodes[id].forced_folds += 1;
                    *betting = betting.after(Action::Fold);
                    return self.grow(abstraction, id, betting, line);
                }
                self.count_decision(betting)?;
                self.add_actions(betting, seat, offer, depth + 1);
                Kind::Decision(seat)
            }
        };
        let children = first..self.len();
        let node = &mut self.nodes[id];
        (node.kind, node.street, node.children) = (kind, betting.street(), children.clone());
        node.live = betting.live();
        for child in children {
            let length = line.len();
            line.extend((kind != Kind::Deal).then_some(self[child].action));
            self.grow(abstraction, child, &mut self.step(betting, child), line)?;
            line.truncate(length);
        }
        Ok(())
    }

    fn count_decision(&mut self, betting: &Betting) -> Result<(), SolverError> {
        if betting.raises() > MOST_RAISES {
            refuse!(
                "the tree is endless: the {} has over {MOST_RAISES} raises in a row; make its raises larger",
                betting.street()
            );
        } else if self.decisions == MOST_DECISIONS {
            refuse!(
                "the tree is endless: it has over {} decision nodes; give fewer sizes, or larger raises, or none",
                grouped(MOST_DECISIONS as u64)
            );
        }
        self.decisions += 1;
        Ok(())
    }

    fn add_actions(&mut self, betting: &Betting, seat: Seat, mut offer: Offer, depth: usize) {
        let to_call = betting.to_call(seat);
        if to_call > Chips::ZERO {
            self.nodes
                .push(TreeNode::after(Action::Fold, Chips::ZERO, depth));
        }
        if offer.check_or_call {
            self.nodes
                .push(TreeNode::after(betting.check_or_call(seat), to_call, depth));
        }
        if betting.min_raise(seat).is_err() {
            return;
        }
        offer.totals.sort_unstable();
        let mut last = to_call;
        for total in offer.totals {
            let added = total
                .saturating_sub(betting.bet(seat))
                .min(betting.stack(seat));
            if added > last {
                self.nodes
                    .push(TreeNode::after(betting.adding(seat, added), added, depth));
                last = added;
            }
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The betting at node `child`, given that at its `parent`.
    pub fn step(&self, parent: &Betting, child: NodeId) -> Betting {
        let mut betting = *parent;
        match parent.next() {
            Next::Act(seat) => betting.play(seat, self[child].action.kind(), self[child].added),
            _ => betting.deal().expect("a parent is a decision or a deal"),
        }
        for _ in 0..self[child].forced_folds {
            betting = betting.after(Action::Fold);
        }
        betting
    }

    /// Shows `visit` each node before its children, with the betting there and the line to it. It goes
    /// below a node only if `visit` returns true.
    pub fn walk(&self, mut visit: impl FnMut(NodeId, &Betting, &[Action]) -> bool) {
        self.walk_from(0, &self.root, &mut Vec::new(), &mut visit);
    }

    fn walk_from(
        &self,
        id: NodeId,
        betting: &Betting,
        line: &mut Vec<Action>,
        visit: &mut impl FnMut(NodeId, &Betting, &[Action]) -> bool,
    ) {
        if visit(id, betting, line) {
            for child in self[id].children.clone() {
                let length = line.len();
                line.extend((self[id].kind != Kind::Deal).then_some(self[child].action));
                self.walk_from(child, &self.step(betting, child), line, visit);
                line.truncate(length);
            }
        }
    }

    /// Where `action` leads from decision `id`, at which the `betting` stands. More than the stack is all in.
    pub fn child(&self, id: NodeId, betting: &Betting, action: Action) -> Option<NodeId> {
        let action = betting.normalised(action);
        let mut children = self[id].children.clone();
        children.find(|&child| self[id].kind != Kind::Deal && self[child].action == action)
    }

    /// The node that the actions of `line` lead to on the first street, with the betting there.
    pub fn find(&self, line: &[Action]) -> Option<(NodeId, Betting)> {
        line.iter()
            .try_fold((0, self.root), |(id, betting), &action| {
                let child = self.child(id, &betting, action)?;
                Some((child, self.step(&betting, child)))
            })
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

    /// Who acts at node `id`, if it is a decision.
    pub fn actor(&self, id: NodeId) -> Option<Seat> {
        match self[id].kind {
            Kind::Decision(seat) => Some(seat),
            _ => None,
        }
    }

    /// The index of that player's seat, if there is more than one action to choose from.
    pub fn chooser(&self, id: NodeId) -> Option<usize> {
        let seat = self.actor(id).filter(|_| self[id].children.len() > 1);
        seat.map(Seat::index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::sizes::{SizeList, Sizes, StreetSizes};

    #[test]
    fn every_action_of_a_three_way_tree_with_short_stacks_is_legal() {
        let street = StreetSizes {
            bets: SizeList::bets("50,a").unwrap(),
            raises: SizeList::raises("2.5").unwrap(),
            leads: None,
        };
        let sizes = Sizes {
            lists: vec![[(); 3].map(|()| street.clone()); 3],
            ..Sizes::default()
        };
        let stacks = [400, 70, 250].map(Chips);
        let root = Betting::on_street(Street::Turn, Chips(100), &stacks, Chips(10)).unwrap();
        let tree = Tree::new(root, &sizes.starting_on(Street::Turn)).unwrap();
        let (mut visited, mut side_pots) = (0, 0);
        tree.walk(|id, betting, _| {
            assert_eq!(
                betting.pot() + betting.stacks().iter().copied().sum(),
                Chips(820)
            );
            assert_eq!(tree.actor(id), betting.turn().ok());
            for child in tree[id]
                .children
                .clone()
                .filter(|_| tree.actor(id).is_some())
            {
                let (_, added) = betting.resolve(tree[child].action).unwrap();
                assert_eq!(added, tree[child].added);
            }
            visited += 1;
            side_pots += usize::from(tree[id].kind == Kind::Showdown && betting.pots().len() > 1);
            true
        });
        assert!(visited == tree.len() && side_pots > 0);

        // An all-in that is short of a full raise does not reopen the betting.
        let line = [Action::Bet(Chips(50)), Action::AllIn, Action::Call];
        let (id, _) = tree.find(&line).unwrap();
        let actions: Vec<_> = tree[id]
            .children
            .clone()
            .map(|it| tree[it].action)
            .collect();
        assert_eq!(actions, [Action::Fold, Action::Call]);
    }
}
