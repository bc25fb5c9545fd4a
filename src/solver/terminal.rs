//! What two players win and lose where their hand ends.

use super::game::Side;
use super::tree::{Kind, Tree};
use crate::game::{Chips, Payoff};

/// Each side's gain at one end of the tree, in chips, from the start of the first street.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Terminal {
    /// If it takes the pot.
    pub won: [f64; 2],
    /// If it does not. After the opponent's fold, this is what it would have lost by folding instead.
    pub lost: [f64; 2],
}

/// The values of each fold and showdown of `tree`, by node.
pub(super) fn terminals(tree: &Tree, payoff: &Payoff) -> Vec<Terminal> {
    let mut terminals = vec![Terminal::default(); tree.len()];
    let start = Side::BOTH.map(|side| tree.root.all_in_total(side.seat()).as_f64());
    tree.walk(|id, betting, _| {
        let gains_if_won_by = |winner: Side| {
            let values = payoff.values(betting, |seat| seat == winner.seat());
            [0, 1].map(|at| values[at] - start[at])
        };
        match tree[id].kind {
            Kind::Fold(seat) => terminals[id].won = gains_if_won_by(Side::of(seat).other()),
            Kind::Showdown => {
                let [first, second] = Side::BOTH.map(gains_if_won_by);
                terminals[id].won = [first[0], second[1]];
                terminals[id].lost = [second[0], first[1]];
            }
            // For the fold, if the first action is one.
            _ => {
                let stacks = betting.stacks().map(Chips::as_f64);
                terminals[tree[id].children.start].lost = [0, 1].map(|at| stacks[at] - start[at]);
            }
        }
        true
    });
    terminals
}
