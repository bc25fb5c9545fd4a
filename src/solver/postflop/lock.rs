//! A node's strategy as a person fixes it: `fold=22-55,A5s:0.5; call=rest`.

use super::runout::Hands;
use super::tables::LockedCells;
use crate::cards::{Card, CardSet, Combo, Range};
use crate::solver::error::{SolverError, refuse};
use crate::solver::line::{Line, Step};
use crate::solver::tree::Tree;
use crate::text::quote;

/// Frequencies that were typed to three places may miss 1 by this much.
const SLACK: f64 = 0.005;

#[derive(Debug, Clone)]
pub(super) struct Lock {
    pub steps: Vec<Step>,
    pub seat: usize,
    /// How often each locked hand takes each action.
    pub actions: Vec<Range>,
}

impl Lock {
    pub fn parse(tree: &Tree, line: &Line, strategy: &str) -> Result<Lock, SolverError> {
        let Some(seat) = tree.chooser(line.end()) else {
            refuse!("nobody has a choice there");
        };
        let (mut actions, mut rest) = (vec![None; line.actions().count()], None);
        for part in strategy.split(';').filter(|part| !part.trim().is_empty()) {
            let Some((action, hands)) = part.split_once('=') else {
                refuse!(
                    "{} is not ACTION=RANGE, as in fold=22-55; call=rest",
                    quote(part.trim())
                );
            };
            let action = line.action_named(action)?;
            let at = line.actions().take_while(|&other| other != action).count();
            let again = match hands.trim().eq_ignore_ascii_case("rest") {
                true => rest.replace(at).is_some(),
                false => {
                    let range = hands
                        .parse::<Range>()
                        .map_err(|error| SolverError(error.to_string()))?;
                    actions[at].replace(range).is_some()
                }
            };
            if again {
                refuse!("{} repeats an earlier part", quote(part.trim()));
            }
        }
        if rest.is_none() && actions.iter().all(Option::is_none) {
            refuse!("no action is given hands; write ACTION=RANGE, as in fold=22-55; call=rest");
        }
        let mut actions: Vec<_> = actions
            .into_iter()
            .map(|range| range.unwrap_or_else(Range::empty))
            .collect();
        let board: CardSet = line.board.iter().collect();
        for &combo in Combo::all()
            .iter()
            .filter(|combo| !combo.set().intersects(board))
        {
            let sum: f64 = actions.iter().map(|range| range.weight(combo)).sum();
            match rest {
                _ if sum > 1.0 + SLACK => {
                    refuse!("the frequencies of {combo} add up to {sum:.2}, which is over 1")
                }
                Some(rest) => {
                    let weight = actions[rest].weight(combo) + (1.0 - sum).max(0.0);
                    actions[rest].set(combo, weight);
                }
                None if sum > 0.0 && sum < 1.0 - SLACK => refuse!(
                    "the frequencies of {combo} add up to only {sum:.2}; give the remainder an action, or write ACTION=rest"
                ),
                None => {}
            }
        }
        Ok(Lock {
            steps: line.steps.clone(),
            seat,
            actions,
        })
    }

    /// Those that are dealt on the way to its node.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.steps.iter().filter_map(|step| step.card())
    }

    /// The lock as a pass needs it, for `hands` at the node whose first cell is `cell`.
    pub fn cells(&self, hands: &Hands, cell: u32) -> LockedCells {
        LockedCells::new(self.seat, cell, hands, self.actions.len(), |combo, at| {
            let sum: f64 = self.actions.iter().map(|range| range.weight(combo)).sum();
            (self.actions[at].weight(combo) / sum.max(f64::MIN_POSITIVE)) as f32
        })
    }
}
