//! PokerStars, and the programs that write hands in its words.

use super::draft::{Draft, Verb, Verbs};
use super::words::{self, after};
use crate::history::currency::Currency;

const VERBS: &Verbs = &[
    (": folds", Verb::Fold),
    (": checks", Verb::Check),
    (": calls", Verb::Call),
    (": bets", Verb::Bet),
    (": raises", Verb::Bet),
    (": posts small blind", Verb::SmallBlind),
    (": posts big blind", Verb::BigBlind),
    (": posts the ante", Verb::Ante),
    (": posts small & big blinds", Verb::PostAndDead),
    (": posts straddle", Verb::Straddle),
    (": posts the straddle", Verb::Straddle),
    (": shows", Verb::Show),
    (": mucks", Verb::Muck),
    (" collected", Verb::Collect),
    (" cashed out the hand for", Verb::CashOut),
];

/// Where in `line` a hand begins. After a crash, the client writes on in the middle of a line.
pub fn opening(line: &str) -> Option<usize> {
    let (before, rest) = line
        .split_once(" Hand #")
        .or_else(|| line.split_once(" Game #"))?;
    let number = rest.split_once(':')?.0;
    let is_heading = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let other_client = (!before.contains([' ', ':'])).then_some(0);
    before
        .rfind("PokerStars")
        .or(other_client)
        .filter(|_| is_heading)
}

/// The first line: `PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2024/06/30 20:15:00 ET`.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (site, rest) = line.split_once('#').unwrap_or_default();
    draft.site = site.split(' ').next().unwrap_or_default();
    let game;
    (draft.number, game) = rest.split_once(':').unwrap_or_default();
    // A tournament's name comes before the game, and may itself name one.
    let Some((name, stakes)) = game.rsplit_once("Hold'em No Limit") else {
        return draft.is_other_game = true;
    };
    draft.is_other_game = name.trim_end().ends_with("6+") || stakes.contains("Omaha");
    let (stakes, when) = after(stakes, "(")
        .and_then(|it| it.split_once(')'))
        .unwrap_or_default();
    // GGPoker puts the ante in brackets after the blinds.
    draft.blinds = words::blinds(stakes.split('(').next().unwrap_or(stakes)).unwrap_or_default();
    draft.currency = match name.contains("Tournament #") {
        true => Currency::Tournament,
        false => words::currency(stakes).unwrap_or(Currency::Play),
    };
    draft.note_when(when);
}

pub fn read<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if draft.line == draft.first_line {
        heading(draft, line);
    } else if draft.is_whole {
        // The summary alone has the cards of a hand that was mucked.
        if line.contains('[')
            && let Some((player, rest)) = draft.summed_up(line)
            && let Some(cards) = after(rest, "mucked ").or_else(|| after(rest, "showed "))
        {
            draft.hole(player, cards);
        }
    } else if draft.is_seating() && (draft.seat_line(line).is_some() || draft.table_line(line))
        || draft.action_line(line, VERBS)
        || draft.street_line(line)
        || draft.dealt_line(line)
        || draft.uncalled_line(line)
    {
    } else if let Some(totals) = line.strip_prefix("Total pot ") {
        draft.totals(totals, totals.split('|').skip(1));
    } else if line.starts_with("Hand cancelled") {
        draft.is_cancelled = true;
    }
}
