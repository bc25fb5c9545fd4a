//! The Winning Poker Network, in the words that it has used since 2019 and in its older ones.

use super::draft::{Draft, Verb, Verbs};
use super::lines::verb_and_rest;
use super::words::{self, after};
use crate::history::currency::Currency;

const VERBS: &Verbs = &[
    (" folds", Verb::Fold),
    (" checks", Verb::Check),
    (" calls", Verb::Call),
    (" bets", Verb::Bet),
    (" raises", Verb::Bet),
    (" caps", Verb::Bet),
    (" posts the small blind", Verb::SmallBlind),
    (" posts the big blind", Verb::BigBlind),
    (" posts ante", Verb::Ante),
    (" posts dead", Verb::PostAndDead),
    (" posts straddle", Verb::Straddle),
    (" straddles", Verb::Straddle),
    (" posts", Verb::Post),
    (" shows", Verb::Show),
    (" mucks", Verb::Muck),
];

const OLDER_VERBS: &Verbs = &[
    (" folds", Verb::Fold),
    (" checks", Verb::Check),
    (" calls", Verb::Call),
    (" bets", Verb::Bet),
    (" raises", Verb::Bet),
    (" allin", Verb::Bet),
    (" caps", Verb::Bet),
    (" has small blind", Verb::SmallBlind),
    (" has big blind", Verb::BigBlind),
    (" ante", Verb::Ante),
    (" posts ante", Verb::Ante),
    (" posts", Verb::Post),
    (" straddle", Verb::Straddle),
    (" received card", Verb::Nothing),
    (" shows", Verb::Show),
    (" mucks", Verb::Muck),
    (" does not show", Verb::Muck),
    (" doesn't show", Verb::Muck),
];

pub fn opens(line: &str) -> bool {
    line.trim_start_matches("Game ").starts_with("Hand #") && line.contains(" - ")
}

/// `Hand #1 - Holdem(No Limit) - $1.00/$2.00 - 2024/06/30 20:15:00 UTC`; a tournament has a name and a level too.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let rest;
    (draft.number, rest) = after(line, "#")
        .and_then(|it| it.split_once(' '))
        .unwrap_or_default();
    let game = rest
        .rsplit_once("- Holdem(No Limit) - ")
        .or_else(|| rest.rsplit_once("- Holdem (No Limit) - "));
    draft.is_other_game = game.is_none();
    let (name, rest) = game.unwrap_or_default();
    let (stakes, when) = rest.rsplit_once("- ").unwrap_or_default();
    draft.blinds = words::blinds(after(stakes, "(").unwrap_or(stakes)).unwrap_or_default();
    draft.currency = match name.contains("Tournament #") {
        true => Currency::Tournament,
        false => words::currency(stakes).unwrap_or(Currency::Play),
    };
    draft.site = "WPN";
    draft.note_when(when);
}

pub fn read<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if draft.line == draft.first_line {
        heading(draft, line);
    } else if draft.pot.is_some() {
        // A pot that nobody contests is paid only in the summary.
        if let Some((player, rest)) = draft.summed_up(line) {
            if let Some(won) = after(rest, " and won") {
                draft.act(player, Verb::Collect, won);
                draft.is_whole = true;
            }
            if let Some(cards) = after(rest, "mucked ").filter(|cards| cards.starts_with('[')) {
                draft.hole(player, cards);
            }
        }
    } else if draft.is_seating() && (draft.seat_line(line).is_some() || draft.table_line(line)) {
    } else if let Some((player, verb, rest)) = draft.subject(line, VERBS) {
        draft.is_capped |= line[..line.len() - rest.len()].ends_with(" caps");
        draft.act(player, verb, rest);
    } else if draft.street_line(line) || draft.dealt_line(line) || draft.uncalled_line(line) {
    } else if let Some(totals) = line.strip_prefix("Total pot ") {
        draft.totals(totals, totals.split('|').skip(1));
        draft.is_whole = false;
    }
}

pub fn opens_older(line: &str) -> bool {
    line.starts_with("Game started at: ")
}

/// The second line: `Game ID: 1 0.50/1 Name (Hold'em)`. Only the table's name tells what is played for.
fn older_heading<'a>(draft: &mut Draft<'a>, text: &'a str) {
    let mut parts = text.splitn(3, ' ');
    let [number, stakes, rest] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let table = rest.rsplit_once("(Hold'em)").map(|(table, _)| table.trim());
    (draft.number, draft.table) = (number, table.unwrap_or_default());
    draft.is_other_game = table.is_none() || rest.contains("Six Plus");
    draft.blinds = words::blinds(stakes).unwrap_or_default();
    draft.hidden_drop = if rest.contains("(JP)") { 50 } else { 0 };
    draft.currency = match draft.table {
        table if table.contains(", Table ") || table.is_empty() => Currency::Tournament,
        table if table.starts_with("PM ") => Currency::Play,
        _ => Currency::Money(*b"USD"),
    };
}

pub fn read_older<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if draft.line == draft.first_line {
        draft.site = "WPN";
        draft.note_when(line);
    } else if let Some(text) = line.strip_prefix("Game ID: ") {
        older_heading(draft, text);
    } else if let Some(text) = line.trim_start_matches('*').strip_prefix("Player ") {
        older_action(draft, text);
    } else if draft.is_seating() && (draft.seat_line(line).is_some() || draft.table_line(line))
        || draft.street_line(line)
        || draft.uncalled_line(line)
    {
    } else if let Some(totals) = line.strip_prefix("Pot: ") {
        draft.totals(totals, totals.split(". ").skip(1));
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
    }
}

fn older_action<'a>(draft: &mut Draft<'a>, text: &'a str) {
    if draft.named("").is_none() && verb_and_rest(text, OLDER_VERBS).is_some() {
        draft.add_player("");
    }
    let Some((player, verb, rest)) = draft.subject(text, OLDER_VERBS) else {
        return;
    };
    let words = &text[..text.len() - rest.len()];
    match verb {
        Verb::Nothing => {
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
        _ => {
            draft.players[player].is_all_in |= words.ends_with(" allin");
            draft.is_capped |= words.ends_with(" caps");
            draft.act(player, verb, rest);
        }
    }
}
