//! Unibet.

use super::draft::{Draft, Verb};
use super::lines::seat_and_rest;
use super::site::Site;
use super::words::{self, after};
use crate::history::Currency;
use crate::history::time::LocalTime;

pub const SITE: Site = Site {
    name: "Unibet",
    aliases: &["unibet"],
    sign: " #",
    opening: |line| {
        let older = line.starts_with("Game #") && line.contains(": Table ");
        older.then_some(0).or_else(|| line.find("Unibet Hand #"))
    },
    verbs: &[
        ("wins", Verb::Collect),
        ("has the button", Verb::Special),
        ("posts new player's blind", Verb::Post),
    ],
    separator: " ",
    heading,
    read,
};

/// `Unibet Hand #1 - 0.50/1.00 - No Limit Hold'Em - UTC 20:15:00 2024/06/30`, or with
/// `#1, Tournament #2, €9 + €1`. Older hands begin `Game #1: Table Name`, and name no zone.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let parts: Vec<&str> = after(line, "#").unwrap_or_default().split(" - ").collect();
    let stakes = parts
        .iter()
        .position(|it| words::blinds(it).is_some() && !it.contains(' '));
    let (first, when) = (parts[0], parts[parts.len() - 1]);
    draft.number = first.split([',', ':']).next().unwrap_or_default();
    draft.table = after(first, ": Table ").unwrap_or_default();
    let [stakes, game] = [0, 1].map(|after| stakes.and_then(|at| parts.get(at + after)));
    match game {
        Some(game) => draft.other_game = words::other_game(game),
        None => draft.refuse("the first line gives no stakes and game"),
    }
    draft.note_stakes(stakes.unwrap_or(&""));
    draft.when = LocalTime::find(when);
    draft.when.zone = when.get(..3).filter(|&it| it == "UTC").unwrap_or("").into();
    if let Some(tournament) = after(first, "Tournament #") {
        draft.note_tournament(tournament);
        draft
            .tournament
            .note_buy_in(after(tournament, ", ").unwrap_or_default());
        draft.tournament.pool = after(line, "Total prize ").and_then(words::amount);
    }
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if let Some((player, Verb::Special, _)) = draft.subject(line) {
        draft.button = draft.players[player].seat;
    } else if let Some(rest) = line
        .strip_prefix("Table \"")
        .filter(|_| draft.players.is_empty())
    {
        let (name, size) = rest.rsplit_once('"').unwrap_or_default();
        (draft.table, draft.seats) = (name, words::count(size));
    } else if let Some(rest) = line.strip_prefix("Uncalled bet returned to ") {
        let (name, amount) = rest.rsplit_once(": ").unwrap_or_default();
        let player = draft.named(name);
        return player
            .map(|it| draft.act(it, Verb::TakeBack, amount))
            .is_some();
    } else if draft.is_whole {
        return net(draft, line).is_some();
    } else if draft.is_seating() && draft.seat_line(line).is_some() {
        if let Some(player) = draft.players.last_mut()
            && let Some((name, _)) = player.name.rsplit_once("[Unibet_")
        {
            (player.alias, player.is_hero) = (Some(name), true);
        }
        // Only a tournament's chips have no sign.
        if draft.currency == Currency::Unstated {
            draft.currency = Currency::Tournament;
        }
    } else if !line.starts_with("Dealt in ") {
        return draft.shared_line(line) || draft.totals_line(line, "Total pot ", "Rake");
    }
    true
}

/// `Seat 1: Name: bet €1 and won €0, net result: €-1`.
fn net(draft: &mut Draft, line: &str) -> Option<()> {
    let (seat, rest) = seat_and_rest(line)?;
    let net = rest.rsplit_once("net result: ")?.1;
    let size = words::amount(&net.replace('-', ""))? as i64;
    let player = draft.players.iter_mut().find(|it| it.seat == Some(seat))?;
    player.stated_net = Some(if net.contains('-') { -size } else { size });
    Some(())
}
