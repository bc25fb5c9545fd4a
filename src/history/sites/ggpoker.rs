//! GGPoker, which adds a few words of its own to those of PokerStars.

use super::draft::{Draft, Verb, Verbs};
use super::pokerstars;

const VERBS: &Verbs = &[
    (": posts missed blind", Verb::Dead),
    (": Bet & Muck folds", Verb::Fold),
    (": Bet & Muck", Verb::Bet),
    (": Receives Cashout", Verb::Receive),
    (": Pays Cashout Risk", Verb::Pay),
    (": get an all-in insurance", Verb::Nothing),
    (": pay premium of all-in insurance", Verb::Pay),
    (": get compensation of all-in insurance", Verb::Receive),
    (": straddle", Verb::Straddle),
];

pub fn opens(line: &str) -> bool {
    line.starts_with("Poker Hand #")
}

pub fn read<'a>(draft: &mut Draft<'a>, line: &'a str) {
    match draft.subject(line, VERBS) {
        // A straddle is given by its total, and may follow the player's blind or an earlier straddle.
        Some((player, Verb::Straddle, total)) => {
            let added = draft
                .amount(total)
                .saturating_sub(draft.players[player].bet);
            draft.players[player].is_all_in |= total.ends_with("all-in");
            draft.put(player, Verb::Straddle, added);
        }
        Some((player, verb, rest)) => draft.act(player, verb, rest),
        None => match line.strip_prefix("Cash Drop to Pot : total") {
            Some(amount) => draft.added = draft.amount(amount),
            None => pokerstars::read(draft, line),
        },
    }
    draft.site = "GGPoker";
}
