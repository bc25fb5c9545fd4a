//! PokerStars, and the sites and programs that write hands in its words.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after, around, around_last};
use crate::history::time::LocalTime;

pub const SITE: Site = Site {
    name: "PokerStars",
    aliases: &["pokerstars"],
    sign: " #",
    opening,
    verbs: &[(": posts small & big blinds", Verb::PostAndDead)],
    separator: ": ",
    heading,
    read,
};

pub const GGPOKER: Site = Site {
    name: "GGPoker",
    aliases: &["ggpoker", "ggnetwork", "natural8"],
    sign: "Poker Hand #",
    // Straight after one word, this is the end of another site's name.
    opening: |line| {
        let (before, _) = around(line, "Poker Hand #")?;
        (before.is_empty() || before.contains(' ')).then_some(before.len())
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
    sign: "CoinPoker Hand #",
    opening: |line| line.find("CoinPoker Hand #"),
    verbs: &[
        (": posts auto big blind", Verb::Post),
        (": posts small & big blinds", Verb::PostAndDead),
        (": STRADDLE", Verb::Straddle),
        (": ALLIN", Verb::AllIn),
        (": RETURN", Verb::TakeBack),
    ],
    heading: |draft, line| {
        draft.hides_cash_outs = true;
        heading(draft, line)
    },
    ..SITE
};

/// After a crash, the client writes on in the middle of a line.
fn opening(line: &str) -> Option<usize> {
    let (before, rest) = around(line, " Hand #").or_else(|| around(line, " Game #"))?;
    let number = rest.split_once(':')?.0;
    let is_heading = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let other_client = (!before.contains([' ', ':'])).then_some(0);
    (before.rfind("PokerStars").or(other_client)).filter(|_| is_heading)
}

/// The first line: `PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2024/06/30 20:15:00 ET`.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (client, rest) = around(line, "#").unwrap_or_default();
    if draft.venue == SITE.name {
        draft.venue = client.split(' ').next().unwrap_or_default();
    }
    let (number, rest) = around(rest, ":").unwrap_or_default();
    // The stakes are in the last brackets that hold blinds. A mixed game is named before them there, and
    // GGPoker puts the ante in brackets of its own after them.
    let stakes = rest.rmatch_indices('(').find_map(|(at, _)| {
        let inside = rest[at + 1..].split(['(', ')']).next()?;
        let stakes = around_last(inside, ", ").map_or(inside, |it| it.1);
        // CoinPoker's ante is a third figure.
        let end = stakes
            .match_indices('/')
            .nth(1)
            .map_or(stakes.len(), |it| it.0);
        words::blinds(&stakes[..end]).map(|_| (at + 1 + inside.len(), &stakes[..end]))
    });
    let (end, stakes) = stakes.unwrap_or((rest.len(), ""));
    let (game, when) = rest.split_at(end);
    (draft.number, draft.other_game) = (number, words::other_game(game));
    if let Some(tournament) = after(game, "Tournament #") {
        draft.note_tournament(tournament);
        // GGPoker has the tournament's name here.
        let buy_in = after(tournament, ", ").and_then(|it| it.split_once(" Hold"));
        if let Some((buy_in, _)) = buy_in.filter(|_| draft.venue == SITE.name) {
            draft.tournament.note_buy_in(buy_in);
            // `$2+$0.50+$0.20` is the prize pool's part, the bounty and the fee.
            if let [_, bounty, _] = buy_in.split('+').collect::<Vec<_>>()[..] {
                draft.usual_bounty = words::amount(bounty).unwrap_or(0);
            }
        }
    }
    draft.note_stakes(stakes);
    draft.when = LocalTime::find(if stakes.is_empty() { rest } else { when });
    if let Some(eastern) = after(when, "[") {
        draft.when.align(&LocalTime::find(eastern));
    }
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if line.starts_with("Hand cancelled") {
        draft.is_cancelled = true;
        return true;
    } else if draft.players.is_empty() && line.starts_with("Tournament '") {
        // CoinPoker: `Tournament 'Name' '12' 7-max Seat #1 is the button`.
        draft.note_tournament(line.rsplit('\'').nth(1).unwrap_or_default());
    }
    draft.usual_line(line)
}
