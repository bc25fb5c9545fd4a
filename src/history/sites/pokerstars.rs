//! PokerStars, and the sites and programs that write hands in its words.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::currency::Currency;
use crate::history::time::LocalTime;

pub const SITE: Site = Site {
    name: "PokerStars",
    aliases: &["pokerstars"],
    sign: "#",
    opening,
    verbs: &[(": posts small & big blinds", Verb::PostAndDead)],
    separator: ": ",
    read,
};

pub const GGPOKER: Site = Site {
    name: "GGPoker",
    aliases: &["ggpoker", "ggnetwork", "natural8"],
    // Straight after one word, this is the end of another site's name.
    opening: |line| {
        line.find("Poker Hand #")
            .filter(|&at| at == 0 || line[..at].contains(' '))
    },
    verbs: &[
        (": posts missed blind", Verb::Dead),
        (": straddle", Verb::StraddleTo),
        (": Bet & Muck folds", Verb::Fold),
        (": Bet & Muck", Verb::Bet),
        (": Receives Cashout", Verb::Receive),
        (": Pays Cashout Risk", Verb::Pay),
        (": get an all-in insurance", Verb::Nothing),
        (": pay premium of all-in insurance", Verb::Pay),
        (": get compensation of all-in insurance", Verb::Receive),
    ],
    ..SITE
};

pub const COINPOKER: Site = Site {
    name: "CoinPoker",
    aliases: &["coinpoker"],
    opening: |line| line.find("CoinPoker Hand #"),
    verbs: &[
        (": posts auto big blind", Verb::Post),
        (": posts small & big blinds", Verb::PostAndDead),
        (": STRADDLE", Verb::Straddle),
        (": ALLIN", Verb::AllIn),
        (": RETURN", Verb::TakeBack),
    ],
    ..SITE
};

/// After a crash, the client writes on in the middle of a line.
fn opening(line: &str) -> Option<usize> {
    let (before, rest) = (line.split_once(" Hand #")).or_else(|| line.split_once(" Game #"))?;
    let number = rest.split_once(':')?.0;
    let is_heading = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let other_client = (!before.contains([' ', ':'])).then_some(0);
    (before.rfind("PokerStars").or(other_client)).filter(|_| is_heading)
}

/// The first line: `PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2024/06/30 20:15:00 ET`.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (client, rest) = line.split_once('#').unwrap_or_default();
    if draft.venue == SITE.name {
        draft.venue = client.split(' ').next().unwrap_or_default();
    }
    let (number, rest) = rest.split_once(':').unwrap_or_default();
    // The stakes are in the last brackets that hold blinds. A mixed game is named before them there, and
    // GGPoker puts the ante in brackets of its own after them.
    let stakes = rest.rmatch_indices('(').find_map(|(at, _)| {
        let inside = rest[at + 1..].split(['(', ')']).next()?;
        let stakes = inside.rsplit(", ").next()?;
        Some((at + 1 + inside.len(), stakes, words::blinds(stakes)?))
    });
    let (end, stakes, blinds) = stakes.unwrap_or((rest.len(), "", [0; 2]));
    let (game, when) = rest.split_at(end);
    (draft.number, draft.blinds) = (number, blinds);
    draft.is_other_game = !words::is_no_limit_holdem(game);
    draft.currency = match game.contains("Tournament #") {
        true => Currency::Tournament,
        false => words::currency(stakes),
    };
    draft.when = LocalTime::find(if stakes.is_empty() { rest } else { when });
    if let Some(eastern) = after(when, "[") {
        draft.when.align(&LocalTime::find(eastern));
    }
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if draft.line == draft.first_line {
        heading(draft, line);
    } else if draft.is_whole {
        return draft.summary_line(line);
    } else if line.starts_with("Hand cancelled") {
        draft.is_cancelled = true;
    } else {
        return draft.shared_line(line) || draft.totals_line(line, "Total pot ", "|");
    }
    true
}
