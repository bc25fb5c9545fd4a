//! Winamax.

use super::draft::{Draft, Verb, Verbs};
use super::words::{self, after};
use crate::history::currency::Currency;

const NUMBER: &str = " - HandId: #";

const VERBS: &Verbs = &[
    (" folds", Verb::Fold),
    (" checks", Verb::Check),
    (" calls", Verb::Call),
    (" bets", Verb::Bet),
    (" raises", Verb::Bet),
    (" posts small blind", Verb::SmallBlind),
    (" posts big blind", Verb::BigBlind),
    (" posts ante", Verb::Ante),
    (" posts straddle", Verb::Straddle),
    (" shows", Verb::Show),
    (" collected", Verb::Collect),
];

pub fn opens(line: &str) -> bool {
    line.contains(NUMBER)
}

/// `Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (1€/2€) - 2024/06/30 20:15:00 UTC`.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (kind, rest) = line.rsplit_once(NUMBER).unwrap_or_default();
    let game;
    (draft.number, game) = rest.split_once(" - ").unwrap_or_default();
    let stakes = game.strip_prefix("Holdem no limit (");
    draft.is_other_game = stakes.is_none();
    let (stakes, when) = stakes.and_then(|it| it.split_once(')')).unwrap_or_default();
    draft.blinds = words::blinds(stakes).unwrap_or_default();
    draft.currency = match kind.contains(" - Tournament ") {
        true => Currency::Tournament,
        false => words::currency(stakes).unwrap_or(Currency::Play),
    };
    draft.site = "Winamax";
    draft.note_when(when);
}

pub fn read<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if draft.line == draft.first_line {
        heading(draft, line);
    } else if draft.is_whole
        || draft.is_seating() && (draft.seat_line(line).is_some() || draft.table_line(line))
    {
    } else if let Some((player, verb, rest)) = draft.subject(line, VERBS) {
        let verb = match (verb, rest.ends_with("out of position")) {
            (Verb::SmallBlind, true) => Verb::Dead,
            (Verb::BigBlind, true) => Verb::Post,
            _ => verb,
        };
        draft.act(player, verb, rest);
    } else if draft.street_line(line) || draft.dealt_line(line) {
    } else if let Some(totals) = line.strip_prefix("Total pot ") {
        draft.totals(totals, totals.split('|').skip(1));
    } else if let Some(amount) = after(line, " to Pot: total") {
        draft.added = draft.amount(amount);
    }
}
