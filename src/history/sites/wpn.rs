//! The Winning Poker Network, in the words that it has used since 2019 and in its older ones.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::Currency;
use crate::history::time::LocalTime;

pub const SITE: Site = Site {
    name: "WPN",
    aliases: &["wpn", "winning", "americascardroom", "acr", "blackchip"],
    sign: "Hand #",
    opening: |line| {
        let at = line.find("Game Hand #").or_else(|| line.find("Hand #"))?;
        let number = after(&line[at..], "#")?.split_once(" - ")?.0;
        number.parse::<u128>().is_ok().then_some(at)
    },
    verbs: &[
        (" caps", Verb::Cap),
        (" posts dead", Verb::PostAndDead),
        (" posts the small blind", Verb::SmallBlind),
        (" posts the big blind", Verb::BigBlind),
        (" posts ante", Verb::Ante),
        (" posts straddle", Verb::Straddle),
        (" straddles", Verb::Straddle),
        (" posts", Verb::Post),
        // Only the summary names every winner.
        (" collected", Verb::Nothing),
    ],
    separator: " ",
    heading,
    read,
};

pub const OLDER: Site = Site {
    sign: " at: ",
    opening: |line| line.find("Game started at: "),
    verbs: &[
        (" allin", Verb::AllIn),
        (" caps", Verb::Cap),
        (" has small blind", Verb::SmallBlind),
        (" has big blind", Verb::BigBlind),
        (" ante", Verb::Ante),
        (" posts ante", Verb::Ante),
        (" posts", Verb::Post),
        (" straddle", Verb::Straddle),
        (" received card", Verb::Special),
        (" received a card", Verb::Nothing),
        (" is timed out", Verb::TimeOut),
        (" does not show", Verb::Muck),
        (" doesn't show", Verb::Muck),
    ],
    heading: |draft, line| draft.when = LocalTime::find(line),
    read: read_older,
    ..SITE
};

/// `Hand #1 - Holdem(No Limit) - $1.00/$2.00 - 2024/06/30 20:15:00 UTC`; a tournament has a name and a level too.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let rest = after(line, "#").unwrap_or_default();
    let (number, rest) = rest.split_once(' ').unwrap_or_default();
    draft.number = number;
    let (game, rest) = rest.rsplit_once("Limit) - ").unwrap_or_default();
    draft.other_game = words::other_game(&format!("{game} limit"));
    let (stakes, when) = rest.rsplit_once("- ").unwrap_or_default();
    if let Some(tournament) = after(game, "Tournament #") {
        draft.note_tournament(tournament);
    }
    draft.note_stakes(after(stakes, "(").unwrap_or(stakes));
    draft.when = LocalTime::find(when);
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if draft.pot.is_some() {
        return draft.summary_line(line);
    } else if draft.totals_line(line, "Total pot ", "|") {
        draft.is_whole = false;
    } else {
        return draft.shared_line(line);
    }
    true
}

/// The second line: `Game ID: 1 0.50/1 Name (Hold'em)`. Only the table's name tells what is played for.
fn older_heading<'a>(draft: &mut Draft<'a>, text: &'a str) {
    let mut parts = text.splitn(3, ' ');
    let [number, stakes, rest] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let table = rest.rsplit_once("(Hold'em)").map(|(table, _)| table.trim());
    (draft.number, draft.table) = (number, table.unwrap_or_default());
    let game = rest.rsplit('(').next().unwrap_or_default();
    let short = rest.find("Six Plus").map_or("", |_| "short deck");
    draft.other_game = words::other_game(&format!("{short} {} {game}", table.map_or("", |_| "NL")));
    draft.blinds = words::blinds(stakes).unwrap_or_default();
    draft.hidden_drop = if rest.contains("(JP)") { 50 } else { 0 };
    draft.currency = match draft.table {
        table if table.contains(", Table ") || table.is_empty() => Currency::Tournament,
        table if table.starts_with("PM ") => Currency::Play,
        _ => words::currency("$"),
    };
}

fn read_older<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if draft.is_whole {
        return false;
    } else if let Some(text) = line.strip_prefix("Game ID: ") {
        older_heading(draft, text);
    } else if let Some(text) = line.trim_start_matches('*').strip_prefix("Player ") {
        return older_action(draft, text);
    } else if draft.totals_line(line, "Pot: ", ". ") {
        draft.is_whole = false;
    } else if line.starts_with("Game ended at") {
        draft.is_whole = true;
        // A player whose name the client has not yet learned may be missing from the summary too.
        let collected: u64 = draft.players.iter().map(|player| player.collected).sum();
        if let (Some(unnamed), Some((pot, _))) = (draft.named(""), draft.pot)
            && draft.players[unnamed].stated_net.is_none()
            && pot > collected
        {
            draft.put(unnamed, Verb::Collect, pot - collected);
        }
    } else {
        return draft.shared_line(line);
    }
    true
}

fn older_action<'a>(draft: &mut Draft<'a>, text: &'a str) -> bool {
    if draft.named("").is_none() && draft.verb(text).is_some() {
        draft.add_player("");
    }
    let Some((player, verb, rest)) = draft.subject(text) else {
        return draft.is_remark(text);
    };
    match verb {
        Verb::Special => {
            let cards = words::cards(rest, false).and_then(|(cards, _)| cards.first().copied());
            match (draft.players[player].first_card, cards) {
                (Some(first), Some(second)) => draft.hold(player, &[first, second]),
                (None, first) => draft.players[player].first_card = first,
                _ => {}
            }
            draft.players[player].was_dealt_cards = true;
        }
        // `shows: One pair of 7s [Jd 2s]. Bets: 2. Collects: 5. Wins: 3.`
        Verb::Show | Verb::Muck => {
            draft.reveal(player, verb, rest.find('[').map_or("", |at| &rest[at..]));
            let mut figure = |label| after(rest, label).map_or(0, |amount| draft.amount(amount));
            let (bets, collects) = (figure("Bets:"), figure("Collects:"));
            draft.players[player].collected = collects;
            draft.players[player].stated_net = (bets > 0).then_some(collects as i64 - bets as i64);
        }
        Verb::Post if rest.ends_with("dead bet") => draft.act(player, Verb::Dead, rest),
        _ => draft.act(player, verb, rest),
    }
    true
}
