//! A node of one solution, on each card that may come.

use anyhow::bail;

use super::report::{Figures, Report, Row};
use crate::cards::Card;
use crate::game::ActionKind;
use crate::solver::{Next, Node, Plan, Solver};
use crate::study::solution::names;
use crate::text::joined;

/// The report for the node at `line`, which is yet to be solved. On a later street, the card that began
/// that street varies. On the first, the players check or call until one comes.
pub fn next_card_report(plan: &Plan, line: &str) -> anyhow::Result<Report> {
    let mut node = plan.outline(line)?;
    let after = |node: &Node, word: &str| plan.outline(&format!("{} {word}", node.line.join(" ")));
    while node.next == Next::Card || node.board.len() == plan.game().board.len() {
        let is_passive = |kind| matches!(kind, ActionKind::Check | ActionKind::Call);
        if node.next == Next::Card {
            let card = Card::all().find(|card| !node.board.contains(card));
            node = after(&node, &card.expect("cards are left").to_string())?;
            break;
        }
        let Some(passive) = node.actions.iter().find(|it| is_passive(it.kind)) else {
            bail!("no card comes after this node");
        };
        node = after(&node, &passive.word)?;
    }
    let before = &node.board[..node.board.len() - 1];
    let cards = Card::all().rev().filter(|card| !before.contains(card));
    let rows = cards.map(|card| Row::new([before, &[card]].concat(), before.len(), 1));
    Ok(Report {
        rows: rows.collect(),
        decimals: plan.game().decimals,
        names: names(plan.game()),
        node,
    })
}

impl Report {
    /// The line of its node, with `card` in place of the one that varies.
    pub fn line(&self, card: &str) -> String {
        let own = self.node.board.last().filter(|_| !self.is_of_flops());
        let own = own.map(Card::to_string);
        let words = self.node.line.iter().map(|word| match &own {
            Some(own) if own == word => card,
            _ => word,
        });
        joined(words, " ")
    }
}

pub fn solve_card(solver: &mut Solver, report: &Report, at: usize) -> Result<Figures, String> {
    let node = solver.node(&report.line(&report.rows[at].name));
    let figures = node
        .ok()
        .and_then(|it| Figures::of(&it, &solver.game().ranges));
    figures.ok_or_else(|| "never reached".to_owned())
}
