//! The betting of one street as the adviser needs it, by whichever method was affordable.

use std::ops::ControlFlow;

use super::game::{Game, Side};
use super::lookahead::Lookahead;
use super::plan::Plan;
use super::solver::{Goal, Solver};
use super::tree::{Kind, NodeId, Tree};
use crate::cancel::Cancel;
use crate::cards::Combo;
use crate::game::ActionKind;
use crate::solver::error::SolverError;

/// The percent of the pot at which a whole solution needs no more iterations.
const ACCURACY: f64 = 0.2;

/// How a street is solved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// With every hand and every card to come, on this many threads.
    Whole { iterations: u32, threads: usize },
    /// With the later streets played by buckets of hands, from every river or from a quarter of them.
    Lookahead { iterations: u32, every_river: bool },
}

/// One decision of the first street.
#[derive(Debug, Clone)]
pub(crate) struct Play {
    pub side: Side,
    /// Each action, with the player's total on the street after it.
    pub actions: Vec<(ActionKind, u64)>,
    /// For each action, how often each combo takes it, from 0 to 1.
    pub shares: Vec<Vec<f64>>,
}

/// A decision of the first street, as a model of its player is asked about it. Amounts are chips.
#[derive(Debug)]
pub(crate) struct Prompt {
    pub side: Side,
    /// Whether it was made in the hand that is being played.
    pub is_past: bool,
    pub pot: u64,
    pub to_call: u64,
    pub stack: u64,
    /// The player's chips on this street, and how many actions and bets the street has had.
    pub bet: u64,
    pub actions: usize,
    pub wagers: usize,
    /// What each bet or raise adds beyond the call.
    pub raises: Vec<u64>,
}

/// For each action of a decision, how often each combo takes it out of habit; nothing for a free choice.
type Habits<'a> = &'a dyn Fn(&Prompt) -> Vec<[f32; Combo::COUNT]>;

impl Prompt {
    fn new(game: &Game, tree: &Tree, id: NodeId) -> Option<Prompt> {
        let (node, side, rules) = (&tree[id], tree.chooser(id)?, &game.rules);
        let [bet, faced] = [side, side.other()].map(|it| node.put_in[it.index()]);
        let totals = (node.children.clone()).map(|child| tree[child].put_in[side.index()]);
        let past = rules.hand.played.get(..node.depth);
        Some(Prompt {
            is_past: node.depth < rules.hand.played.len()
                && past.and_then(|past| tree.way(past)?.pop()) == Some(id),
            pot: rules.pot + bet + faced,
            to_call: faced - bet,
            stack: rules.stack - bet,
            actions: node.depth,
            wagers: node.wagers,
            raises: totals
                .filter(|&it| it > faced)
                .map(|it| it - faced)
                .collect(),
            side,
            bet,
        })
    }
}

/// Strategies for the street on which a game starts.
#[derive(Debug)]
pub(crate) enum StreetSolution {
    Whole(Box<Solver>),
    Lookahead(Box<Lookahead>),
}

impl StreetSolution {
    /// Solves `game`, or as far as it gets before `cancel`. Only the lookahead heeds `habits`.
    pub fn new(
        game: &Game,
        method: Method,
        habits: Habits,
        cancel: &Cancel,
    ) -> Result<StreetSolution, SolverError> {
        Ok(match method {
            Method::Whole {
                iterations,
                threads,
            } => {
                let mut solver = Solver::new(Plan::new(game)?, threads);
                let goal = Goal::accuracy(ACCURACY).iterations(iterations);
                solver.solve_watched(goal, |progress| match progress.iterations {
                    0 => ControlFlow::Continue(()),
                    _ => cancel.flow(),
                });
                StreetSolution::Whole(Box::new(solver))
            }
            Method::Lookahead {
                iterations,
                every_river,
            } => {
                let mut lookahead = Lookahead::new(game, every_river)?;
                lookahead.bind(|tree, id| {
                    Prompt::new(game, tree, id).map_or(Vec::new(), |it| habits(&it))
                });
                lookahead.solve(iterations, cancel);
                StreetSolution::Lookahead(Box::new(lookahead))
            }
        })
    }

    /// How many iterations were done.
    pub fn iterations(&self) -> u32 {
        match self {
            StreetSolution::Whole(solver) => solver.iterations(),
            StreetSolution::Lookahead(lookahead) => lookahead.iterations(),
        }
    }

    fn tree(&self) -> &Tree {
        match self {
            StreetSolution::Whole(solver) => &solver.state.plan.tree,
            StreetSolution::Lookahead(lookahead) => &lookahead.tree,
        }
    }

    fn node(&self, totals: &[u64]) -> Option<NodeId> {
        self.tree().way(totals)?.pop()
    }

    /// Whether the tree has the actions that bring each player in turn to one of `totals`.
    pub fn has(&self, totals: &[u64]) -> bool {
        self.node(totals).is_some()
    }

    /// The decision after those actions, if there is one.
    pub fn play(&mut self, totals: &[u64]) -> Option<Play> {
        let (id, tree) = (self.node(totals)?, self.tree());
        let Kind::Decision(side) = tree[id].kind else {
            return None;
        };
        let action = |child: NodeId| (tree[child].action, tree[child].put_in[side.index()]);
        Some(Play {
            side,
            actions: tree[id].children.clone().map(action).collect(),
            shares: match self {
                StreetSolution::Whole(solver) => solver.state.shares(id),
                StreetSolution::Lookahead(lookahead) => lookahead.shares(id),
            },
        })
    }

    /// For each of those actions, who took it and how often each combo does.
    pub fn taken(&mut self, totals: &[u64]) -> Option<Vec<(Side, Vec<f64>)>> {
        let taken = |(at, total): (usize, &u64)| {
            let mut play = self.play(&totals[..at])?;
            let action = play.actions.iter().rposition(|action| action.1 == *total)?;
            Some((play.side, play.shares.swap_remove(action)))
        };
        totals.iter().enumerate().map(taken).collect()
    }

    /// What each action of that decision is worth to each of `hands`, where a fold is worth 0.
    pub fn values(&mut self, totals: &[u64], hands: &[Combo]) -> Option<Vec<Option<Vec<f64>>>> {
        let way = self.tree().way(totals)?;
        let Kind::Decision(side) = self.tree()[*way.last()?].kind else {
            return None;
        };
        match self {
            StreetSolution::Lookahead(lookahead) => {
                let node = lookahead.tree[*way.last()?].clone();
                let spent = node.put_in[side.index()] as f64;
                let values: Vec<_> = (node.children)
                    .map(|child| lookahead.values(side, child))
                    .collect();
                let own = |hand: &Combo| {
                    let each = values.iter().map(|of| Some(of[hand.index()]? + spent));
                    each.collect()
                };
                Some(hands.iter().map(own).collect())
            }
            StreetSolution::Whole(solver) => {
                let route = solver.state.plan.route("").ok()?;
                let words: Vec<_> = way.windows(2).map(|w| route.word(w[0], w[1])).collect();
                let node = solver.node(&words.join(" ")).ok()?;
                let solved = &node.players[side.index()].hands;
                let own = |&hand: &Combo| {
                    let at = solved.binary_search_by_key(&hand.index(), |it| it.combo.index());
                    Some(solved[at.ok()?].action_evs.clone()).filter(|evs| !evs.is_empty())
                };
                Some(hands.iter().map(own).collect())
            }
        }
    }
}
