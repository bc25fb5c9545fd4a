//! 888poker, which was once Pacific Poker and Cassava. It writes no pot and no rake.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::time::{self, LocalTime};

const NUMBER: &str = " Hand History for Game ";

pub const SITE: Site = Site {
    name: "888poker",
    aliases: &["888", "pacific", "cassava"],
    sign: NUMBER,
    opening: |line| line[..line.find(NUMBER)?].rfind("***** "),
    verbs: &[(" posts dead blind", Verb::Dead)],
    separator: " ",
    heading: |draft, line| {
        let number = after(line, NUMBER).unwrap_or_default();
        draft.number = number.trim_end_matches(['*', ' ']);
    },
    read,
};

/// The second line: `$1/$2 Blinds No Limit Holdem - *** 30 06 2024 20:15:00`.
fn game(draft: &mut Draft, stakes: &str, rest: &str) {
    let (game, when) = rest.split_once("***").unwrap_or((rest, ""));
    (draft.other_game, draft.when) = (words::other_game(game), LocalTime::find(when));
    draft.note_stakes(stakes);
    if let [day, month, year, ..] = when.split_whitespace().collect::<Vec<_>>()[..] {
        draft.when.date = time::date(year, month, day);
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
    if let Some(rest) = line.strip_prefix("Tournament #") {
        draft.note_tournament(rest);
        let buy_in = after(rest, " ").and_then(|it| it.split_once(" - "));
        draft.tournament.note_buy_in(buy_in.unwrap_or_default().0);
    }
    draft.note_money(money);
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if let Some((mut cards, _)) = line.rfind('[').and_then(|at| words::bracketed(&line[at..]))
        && !draft.is_seating()
        && cards.any(|card| card.ends_with(['p', 't']))
    {
        draft.turn_spanish();
    }
    let is_heading = draft.players.is_empty();
    if is_heading && (line.starts_with("Table ") || line.starts_with("Tournament #")) {
        table(draft, line);
    } else if is_heading && let Some((stakes, rest)) = line.split_once(" Blinds ") {
        game(draft, stakes, rest);
    } else if let Some((player, verb, rest)) = draft.subject(line) {
        draft.act(player, verb, rest);
        match verb {
            // `[$1 + $2]` is a dead small blind and a live big one.
            Verb::Dead if let Some(live) = after(rest, "+") => draft.act(player, Verb::Post, live),
            Verb::Collect => draft.is_whole = rest.contains(']'),
            _ => {}
        }
    } else {
        return !draft.is_whole && draft.shared_line(line);
    }
    true
}
