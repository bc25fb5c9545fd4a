//! A node's strategy as a person fixes it: `fold=22-55,A5s:0.5; raise=set+; call=rest`, or `fold=60% overall`.

use super::runout::Hands;
use super::tables::LockedCells;
use crate::cards::{Card, CardSet, Combo, Range};
use crate::game::{Holding, Trait};
use crate::solver::error::{SolverError, refuse};
use crate::solver::line::{Line, Step};
use crate::solver::tree::Tree;
use crate::text::quote;

/// Frequencies that were typed to three places may miss 1 by this much.
pub(super) const SLACK: f64 = 0.005;
/// The word that makes a percentage a frequency. Without it, `60%` is the best 60% of starting hands.
const OVERALL: &str = "overall";

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Lock {
    pub steps: Vec<Step>,
    pub seat: usize,
    /// How often each locked hand takes each action.
    pub actions: Vec<Range>,
    /// Some actions, each with how often the whole range is to take it, from 0 to 1. Only a solution
    /// can say with which hands.
    pub overall: Vec<(usize, f64)>,
    /// The action that takes what the others leave.
    pub rest: Option<usize>,
}

/// Whether `strategy` gives an action an overall frequency, so that it can only be applied to a solution.
pub(crate) fn is_by_frequency(strategy: &str) -> bool {
    strategy.to_lowercase().contains(OVERALL)
}

/// The hands that `text` names one by one, and those that it names by their kind on `board`.
fn hands(text: &str, board: CardSet) -> Result<[Range; 2], SolverError> {
    let (mut named, mut by_kind) = (Vec::new(), Range::empty());
    for item in text.split(',') {
        let (name, weight) = item.split_at(item.find([':', '@']).unwrap_or(item.len()));
        let Some(kinds) = Trait::named(name) else {
            named.push(item);
            continue;
        };
        let Ok(all) = format!("random{weight}").parse::<Range>() else {
            refuse!(
                "{} has a weight that is not from 0 to 1",
                quote(item.trim())
            );
        };
        for (combo, weight) in all.without(board) {
            let holding = Holding::new(combo, board);
            if kinds.iter().any(|&kind| holding.has(kind)) {
                by_kind.set(combo, weight.max(by_kind.weight(combo)));
            }
        }
    }
    match named.join(",").parse() {
        _ if named.is_empty() => Ok([Range::empty(), by_kind]),
        Ok(named) => Ok([named, by_kind]),
        Err(error) => refuse!("{error}; kinds of hand are the likes of top pair+ and flush draw"),
    }
}

impl Lock {
    pub fn parse(tree: &Tree, line: &Line, strategy: &str) -> Result<Lock, SolverError> {
        let Some(seat) = tree.chooser(line.end()) else {
            refuse!("nobody has a choice there");
        };
        let mut lock = Lock {
            steps: line.steps.clone(),
            seat,
            actions: vec![Range::empty(); line.actions().count()],
            overall: Vec::new(),
            rest: None,
        };
        let (board, mut given) = (line.board.iter().collect(), Vec::new());
        for part in strategy.split(';').map(str::trim) {
            let (action, text) = match part.split_once('=') {
                Some((action, text)) => (line.action_named(action)?, text.trim()),
                None if part.is_empty() => continue,
                None => refuse!(
                    "{} is not ACTION=HANDS, as in call=top pair+; fold=rest",
                    quote(part)
                ),
            };
            let at = line.actions().take_while(|&other| other != action).count();
            let is_repeated = if text.eq_ignore_ascii_case("rest") {
                lock.rest.replace(at).is_some()
            } else if let Some(percent) = text.to_lowercase().strip_suffix(OVERALL) {
                let percent = percent.trim().strip_suffix('%').map(str::parse);
                let Some(Ok(percent @ 0.0..=100.0)) = percent else {
                    refuse!("{} is not a frequency, such as 60% overall", quote(text));
                };
                lock.overall.push((at, percent / 100.0));
                lock.overall.iter().filter(|it| it.0 == at).count() > 1
            } else {
                given.push((at, hands(text, board)?));
                given.iter().filter(|it| it.0 == at).count() > 1
            };
            if is_repeated {
                refuse!("{} repeats an earlier part", quote(part));
            }
        }
        if lock.rest.is_none() && given.is_empty() && lock.overall.is_empty() {
            refuse!("no action is given hands; write the likes of call=top pair+; fold=rest");
        } else if lock.overall.iter().map(|it| it.1).sum::<f64>() > 1.0 + SLACK {
            refuse!("the overall frequencies add up to over 100%");
        }
        for (combo, _) in Range::random().without(board) {
            lock.share_out(combo, &given)?;
        }
        Ok(lock)
    }

    /// Sets how `combo` plays. Its own name comes first, and then each kind takes what those before it left.
    fn share_out(
        &mut self,
        combo: Combo,
        given: &[(usize, [Range; 2])],
    ) -> Result<(), SolverError> {
        let mut sum: f64 = given.iter().map(|it| it.1[0].weight(combo)).sum();
        for (at, [named, by_kind]) in given {
            let more = by_kind.weight(combo).min(1.0 - sum).max(0.0);
            self.actions[*at].set(combo, named.weight(combo) + more);
            sum += more;
        }
        match self.rest.filter(|_| sum > 0.0 || self.overall.is_empty()) {
            _ if sum > 1.0 + SLACK => {
                refuse!("the frequencies of {combo} add up to {sum:.2}, which is over 1")
            }
            Some(rest) => {
                let weight = self.actions[rest].weight(combo) + (1.0 - sum).max(0.0);
                self.actions[rest].set(combo, weight);
            }
            None if sum > 0.0 && sum < 1.0 - SLACK => refuse!(
                "the frequencies of {combo} add up to only {sum:.2}; give the remainder an action, or write ACTION=rest"
            ),
            None => {}
        }
        Ok(())
    }

    /// Those that are dealt on the way to its node.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.steps.iter().filter_map(|step| step.card())
    }

    /// How often `combo` must take action `at`. That is never, for a hand that is free.
    pub fn frequency(&self, combo: Combo, at: usize) -> f64 {
        let sum: f64 = self.actions.iter().map(|range| range.weight(combo)).sum();
        self.actions[at].weight(combo) / sum.max(f64::MIN_POSITIVE)
    }

    /// The lock as a pass needs it, for `hands` at the node whose first cell is `cell`.
    pub fn cells(&self, hands: &Hands, cell: u32) -> LockedCells {
        LockedCells::new(self.seat, cell, hands, self.actions.len(), |combo, at| {
            self.frequency(combo, at) as f32
        })
    }
}
