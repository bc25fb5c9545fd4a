//! The way to a node as a person types it: `x b182 c Qh`, or `check, bet 33%, call, Qh`.

use super::game::{Rules, Side};
use super::sizes::{Wager, part_of};
use super::tree::{Kind, NodeId, Tree};
use crate::cards::Card;
use crate::game::ActionKind;
use crate::solver::error::{SolverError, refuse};
use crate::text::quote;

/// One step down the tree: to a child, and with a card if it was dealt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub from: NodeId,
    pub to: NodeId,
    pub card: Option<Card>,
}

/// The steps from the root to a node.
#[derive(Debug, Clone)]
pub(super) struct Route<'a> {
    tree: &'a Tree,
    rules: &'a Rules,
    pub steps: Vec<Step>,
    pub board: Vec<Card>,
}

/// Splits a line into cards and actions, with each size joined to its action: `raise to 60` is `raise60`.
fn words(line: &str) -> Vec<String> {
    let line = line
        .to_lowercase()
        .replace("all in", "a")
        .replace("all-in", "a");
    let mut words: Vec<String> = Vec::new();
    for word in line.split(|c: char| c.is_whitespace() || ",;/|:>-".contains(c)) {
        let verbs = ["bet", "raise", "call", "check", "fold", "shove", "jam"];
        let word = word
            .strip_suffix('s')
            .filter(|it| verbs.contains(it))
            .unwrap_or(word);
        let is_size =
            word.starts_with(|c: char| !c.is_alphabetic()) && word.parse::<Card>().is_err();
        match words.last_mut() {
            _ if word.is_empty() || word == "to" => {}
            Some(last) if is_size && ["b", "bet", "r", "raise"].contains(&last.as_str()) => {
                last.push_str(word)
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

impl<'a> Route<'a> {
    pub fn parse(
        tree: &'a Tree,
        rules: &'a Rules,
        board: &[Card],
        line: &str,
    ) -> Result<Route<'a>, SolverError> {
        let mut route = Route {
            tree,
            rules,
            steps: Vec::new(),
            board: board.to_vec(),
        };
        for word in words(line) {
            route.take(&word)?;
        }
        Ok(route)
    }

    pub fn end(&self) -> NodeId {
        self.steps.last().map_or(0, |step| step.to)
    }

    fn take(&mut self, word: &str) -> Result<(), SolverError> {
        let from = self.end();
        let children = self.tree[from].children.clone();
        let (to, card) = match self.tree[from].kind {
            Kind::Fold(_) | Kind::Showdown => {
                refuse!(
                    "{}, the hand is over, so {} cannot follow",
                    self.place(),
                    quote(word)
                )
            }
            Kind::Deal => match word.parse() {
                Ok(card) if self.board.contains(&card) => refuse!("{card} is already on the board"),
                Ok(card) => (children.start, Some(card)),
                Err(_) => refuse!("{}, a card comes next, not {}", self.place(), quote(word)),
            },
            Kind::Decision(_) => match self.action(word) {
                Ok(child) => (child, None),
                // A check that is the only action need not be typed.
                Err(_) if children.len() == 1 => {
                    return self.take("x").and_then(|()| self.take(word));
                }
                Err(error) => return Err(error),
            },
        };
        self.steps.push(Step { from, to, card });
        self.board.extend(card);
        Ok(())
    }

    /// The child that `word` names, of the decision at the end of the route.
    pub fn action(&self, word: &str) -> Result<NodeId, SolverError> {
        let from = self.end();
        let (node, word) = (&self.tree[from], words(word).concat());
        let Kind::Decision(side) = node.kind else {
            refuse!("{}, neither player is to act", self.place());
        };
        let (verb, size) = word.split_at(
            word.find(|c: char| !c.is_alphabetic() && c != '_')
                .unwrap_or(word.len()),
        );
        let faced = node.put_in[side.other().index()] - node.settled;
        let total = match size.chars().last() {
            Some('%') => Wager::Bet
                .parse(size)
                .ok()
                .map(|size| faced + part_of(self.pot_once_called(from), size)),
            Some('x') => Wager::Raise
                .parse(size)
                .ok()
                .map(|size| part_of(faced, size)),
            _ => self.rules.chips(size),
        };
        let fits = |&child: &NodeId| {
            use ActionKind::*;
            let is_wager = matches!(verb, "b" | "bet" | "r" | "raise");
            match self.tree[child].action {
                Fold => matches!(&word[..], "f" | "fold"),
                Check => matches!(&word[..], "x" | "k" | "check"),
                Call => matches!(&word[..], "c" | "call"),
                AllIn if matches!(&word[..], "a" | "allin" | "all_in" | "shove" | "jam") => true,
                _ if !is_wager => false,
                _ if size.is_empty() => true,
                AllIn => total.is_some_and(|total| total >= self.total(from, child)),
                Bet | Raise => total == Some(self.total(from, child)),
            }
        };
        match node.children.clone().filter(fits).collect::<Vec<_>>()[..] {
            [child] => Ok(child),
            _ => {
                let words: Vec<_> = node
                    .children
                    .clone()
                    .map(|child| self.word(from, child))
                    .collect();
                refuse!(
                    "{}, {} is not one of {side}'s actions: {}",
                    self.place(),
                    quote(&word),
                    words.join(", ")
                )
            }
        }
    }

    /// The pot at node `id`, were the larger bet called.
    pub fn pot_once_called(&self, id: NodeId) -> u64 {
        let [first, second] = self.tree[id].put_in;
        self.rules.pot + 2 * first.max(second)
    }

    /// What the player who acts at node `from` has bet on this street by node `to`.
    pub fn total(&self, from: NodeId, to: NodeId) -> u64 {
        let side = match self.tree[from].kind {
            Kind::Decision(side) => side,
            _ => Side::OutOfPosition,
        };
        self.tree[to].put_in[side.index()] - self.tree[from].settled
    }

    /// The short word for the action from node `from` to node `to`.
    pub fn word(&self, from: NodeId, to: NodeId) -> String {
        let total = self.rules.amount(self.total(from, to));
        match self.tree[to].action {
            ActionKind::Fold => "f".to_owned(),
            ActionKind::Check => "x".to_owned(),
            ActionKind::Call => "c".to_owned(),
            ActionKind::Bet => format!("b{total}"),
            ActionKind::Raise => format!("r{total}"),
            ActionKind::AllIn => "a".to_owned(),
        }
    }

    /// Each step in short, as [`Route::parse`] reads it.
    pub fn words(&self) -> Vec<String> {
        let word = |step: &Step| {
            step.card
                .map_or_else(|| self.word(step.from, step.to), |card| card.to_string())
        };
        self.steps.iter().map(word).collect()
    }

    fn place(&self) -> String {
        match self.steps.len() {
            0 => "at the start".to_owned(),
            _ => format!("after {}", quote(&self.words().join(" "))),
        }
    }
}
