//! 888poker, which was once Pacific Poker and Cassava. It writes no pot and no rake.

use super::draft::{Draft, Verb, Verbs};
use super::words::{self, after};
use crate::history::currency::Currency;
use crate::history::date::Date;

const NUMBER: &str = " Hand History for Game ";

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
    (" posts dead blind", Verb::Dead),
    (" shows", Verb::Show),
    (" mucks", Verb::Muck),
    (" collected", Verb::Collect),
];

pub fn opens(line: &str) -> bool {
    line.starts_with("***** ") && line.contains(NUMBER)
}

/// The second line: `$1/$2 Blinds No Limit Holdem - *** 30 06 2024 20:15:00`.
fn game(draft: &mut Draft, stakes: &str, rest: &str) {
    let (game, when) = rest.split_once("***").unwrap_or((rest, ""));
    draft.is_other_game = !game.contains("No Limit Holdem");
    draft.blinds = words::blinds(stakes).unwrap_or_default();
    draft.currency = words::currency(stakes).unwrap_or(Currency::Play);
    if let [day, month, year, ..] = when.split_whitespace().collect::<Vec<_>>()[..] {
        (draft.date, draft.time) = (Date::parse(year, month, day), words::time(when));
    }
}

/// The third: `Table Name 6 Max (Real Money)`, or `Tournament #1 $1 + $0.10 - Table #1 9 Max (Real Money)`.
fn table<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (name, money) = line.rsplit_once(" (").unwrap_or((line, ""));
    let sized = name.strip_suffix(" Max").and_then(|it| it.rsplit_once(' '));
    draft.seats = sized.and_then(|(_, seats)| words::number(seats));
    draft.table = sized
        .map_or(name, |(name, _)| name)
        .trim_start_matches("Table ");
    if line.starts_with("Tournament #") {
        draft.currency = Currency::Tournament;
    } else if money.contains("Play") {
        draft.currency = Currency::Play;
    }
}

pub fn read<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if draft.line == draft.first_line {
        draft.site = "888poker";
        draft.number = after(line, NUMBER)
            .unwrap_or_default()
            .trim_end_matches(['*', ' ']);
    } else if draft.is_seating() && (draft.seat_line(line).is_some() || draft.table_line(line)) {
    } else if draft.players.is_empty() {
        if line.starts_with("Table ") || line.starts_with("Tournament #") {
            table(draft, line);
        } else if let Some((stakes, rest)) = line.split_once(" Blinds ") {
            game(draft, stakes, rest);
        }
    } else {
        if let Some((mut cards, _)) = line.rfind('[').and_then(|at| words::bracketed(&line[at..]))
            && cards.any(|card| card.ends_with(['p', 't']))
        {
            draft.turn_spanish();
        }
        action(draft, line);
    }
}

fn action<'a>(draft: &mut Draft<'a>, line: &'a str) {
    match draft.subject(line, VERBS) {
        // `[$1 + $2]` is a dead small blind and a live big one.
        Some((player, Verb::Dead, rest)) => {
            draft.act(player, Verb::Dead, rest);
            if let Some(live) = after(rest, "+") {
                draft.act(player, Verb::Post, live);
            }
        }
        Some((player, verb, rest)) => {
            if verb == Verb::Collect {
                draft.is_whole = rest.ends_with(']');
            }
            draft.act(player, verb, rest);
        }
        None => _ = draft.street_line(line) || draft.dealt_line(line),
    }
}
