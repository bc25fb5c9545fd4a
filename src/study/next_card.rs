//! A player's equity after each card that can come next, and which of them are outs.

use serde::Serialize;

use super::{Study, StudyError};
use crate::cards::Card;
use crate::equity::Report;
use crate::game::{Holding, Made};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NextCard {
    pub card: Card,
    /// The player's equity once it has come, in percent.
    pub equity: f64,
    /// Of `equity`; 0 if exact.
    pub std_error: f64,
    /// Whether it leaves the player the favourite, and either improves the player's made hand or
    /// takes that place from someone else.
    pub out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct NextCards {
    /// The player's equity before the card, in percent.
    pub equity_now: f64,
    pub outs: usize,
    /// The chance that the next card is an out, in percent, taking all as equally likely.
    pub out_percent: f64,
    /// Best first.
    pub cards: Vec<NextCard>,
}

impl NextCards {
    pub fn out_cards(&self) -> Vec<Card> {
        let outs = self.cards.iter().filter(|next| next.out);
        outs.map(|next| next.card).collect()
    }
}

impl Study<'_> {
    /// The next cards on a flop or turn; `None` on the other streets.
    pub fn next_cards(&self) -> Result<Option<NextCards>, StudyError> {
        if !(3..=4).contains(&self.deal.board.len()) {
            return Ok(None);
        }
        let now = self.equities(self.deal)?;
        let (board, hand) = (self.deal.board_set(), self.deal.hand(self.player));
        let mut cards = Vec::new();
        let mut later = self.deal.clone();
        for card in self.deal.deck() {
            later.board = [&self.deal.board[..], &[card]].concat();
            let report = match self.equities(&later) {
                // The deal is possible without this card, so some range cannot do without it.
                Err(StudyError::Equity(_)) => continue,
                other => other?,
            };
            let improves = hand.is_some_and(|hand| {
                let [before, after] = [board, board.with(card)].map(|b| Holding::new(hand, b).made);
                // A card that pairs the board can move a pair up the list without improving it.
                let fills = after >= Made::TwoPair || before <= Made::AceHigh;
                let pairs = hand.cards().iter().any(|own| own.rank() == card.rank());
                after > before && (fills || pairs)
            });
            let result = &report.players[self.player];
            cards.push(NextCard {
                card,
                equity: result.equity,
                std_error: result.std_error,
                out: self.is_favourite(&report) && (improves || !self.is_favourite(&now)),
            });
        }
        cards.sort_by(|a, b| b.equity.total_cmp(&a.equity).then(b.card.cmp(&a.card)));
        let outs = cards.iter().filter(|next| next.out).count();
        Ok(Some(NextCards {
            equity_now: now.players[self.player].equity,
            outs,
            out_percent: 100. * outs as f64 / cards.len().max(1) as f64,
            cards,
        }))
    }

    /// Whether the player's equity is the highest, by more than sampling could explain.
    fn is_favourite(&self, report: &Report) -> bool {
        let own = &report.players[self.player];
        let mut others = self.deal.others(self.player).map(|it| &report.players[it]);
        others
            .all(|other| own.equity - other.equity > 4. * (own.std_error + other.std_error) + 1e-6)
    }
}
