//! Ignition, Bovada and Bodog. Each player is called after their position, and the hero has `[ME]` too.

use std::path::Path;

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::Tournament;
use crate::history::time::LocalTime;

const HERO: &str = "[ME]";
/// A tournament's seats are numbered over all its tables, so seats are taken from the positions.
const BUTTON: u32 = 20;

pub const SITE: Site = Site {
    name: "Ignition",
    aliases: &["ignition", "bovada", "bodog"],
    sign: " Hand #",
    opening: |line| {
        let client = &line[..line.find(" Hand #")?];
        let skins = ["Ignition", "Bovada", "Bodog"];
        skins.iter().find_map(|skin| client.rfind(skin))
    },
    verbs: &[
        ("Ante chip", Verb::Ante),
        ("Ante/Small Blind", Verb::SmallBlind),
        ("Ante/Small blind", Verb::SmallBlind),
        ("Small Blind", Verb::SmallBlind),
        ("Small blind", Verb::SmallBlind),
        ("Big Blind/Bring in", Verb::BigBlind),
        ("Big blind/Bring in", Verb::BigBlind),
        ("Big Blind", Verb::BigBlind),
        ("Big blind", Verb::BigBlind),
        ("Posts chip", Verb::Post),
        ("Posts dead chip", Verb::PostAndDead),
        ("Card dealt to a spot", Verb::Special),
        ("Folds", Verb::Fold),
        ("Fold", Verb::Fold),
        ("Checks", Verb::Check),
        ("Calls", Verb::Call),
        ("Call", Verb::Call),
        ("Bets chip info", Verb::Bet),
        ("Bets", Verb::Bet),
        ("Raises", Verb::Bet),
        ("All-in", Verb::AllIn),
        ("Return uncalled portion of bet", Verb::TakeBack),
        ("Showdown", Verb::Show),
        ("Mucks", Verb::Muck),
        ("Hand result-Side pot", Verb::Collect),
        ("Hand Result-Side Pot", Verb::Collect),
        ("Hand result", Verb::Collect),
        ("Hand Result", Verb::Collect),
    ],
    separator: " : ",
    heading,
    read,
};

/// How the words begin that change nothing in a hand, with a player before them or without.
const REMARKS: [&str; 13] = [
    "Enter",
    "Leave",
    "Table ",
    "Seat",
    "Sit",
    "Stand",
    "Re-join",
    "Set dealer",
    "Draw for",
    "Does not",
    "Player Info",
    "Card dealt to table",
    "Card to the table",
];

/// `Ignition Hand #1 TBL#2 HOLDEM No Limit - 2024-06-30 20:15:00`. A tournament may name no limit.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let rest = after(line, "#").unwrap_or_default();
    let (game, when) = rest.rsplit_once(" - ").unwrap_or((rest, ""));
    let word = |text: &'a str| text.split([' ', ':', ',']).next().unwrap_or_default();
    (draft.number, draft.table) = (word(game), after(game, "TBL#").map_or("", word));
    draft.other_game = words::other_game(&format!("NL {}", game.replace("Zone", " ")));
    (draft.when, draft.button) = (LocalTime::find(when), Some(BUTTON));
    if let Some(tournament) = after(game, "Tournament #") {
        draft.note_tournament(tournament);
        draft.note_stakes(after(tournament, "(").unwrap_or_default());
    }
}

/// Most hands leave a tournament's buy-in to the name of their file, which has ` - $10-$1 - ` in it.
pub fn buy_in_of_file(tournament: &mut Tournament, file: &Path) {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    if tournament.site == SITE.name
        && tournament.buy_in.is_none()
        && let Some(price) = name.rsplit(" - ").find(|it| it.contains("-$"))
    {
        tournament.note_buy_in(&price.trim_start_matches("TT").replace('-', "+"));
    }
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    draft.is_dealt |= line == "*** HOLE CARDS ***";
    // The client may write a line several times over. Only side pots can truly be alike.
    if std::mem::replace(&mut draft.previous, line) == line && !line.contains("Side") {
    } else if let Some((who, said)) = line.split_once(" : ") {
        let player = draft.named(who.trim_end_matches(HERO).trim());
        return player.is_some_and(|it| action(draft, it, &line[who.len()..]).is_some())
            || REMARKS.iter().any(|it| said.starts_with(it));
    } else if line == "*** SUMMARY ***" {
        draft.is_whole = true;
    } else if draft.totals_line(line, "Total Pot", "|") {
        draft.fees = draft.fees.filter(|_| line.contains('|'));
        draft.pays_in_summary = false;
    } else if let Some(buy_in) = after(line, ", Buyin: ") {
        draft
            .tournament
            .note_buy_in(buy_in.split(", ").next().unwrap_or_default());
    } else if line.ends_with(" in chips)") && draft.seat_line(line).is_some() {
        seat(draft);
    } else if !REMARKS.iter().any(|it| line.starts_with(it)) {
        return draft.shared_line(line);
    }
    true
}

/// Puts the player who was listed last in the seat that their name tells.
fn seat(draft: &mut Draft) -> Option<()> {
    let player = draft.players.last_mut()?;
    if let Some(position) = player.name.strip_suffix(HERO) {
        (player.name, player.alias, player.is_hero) = (position.trim(), Some("Hero"), true);
    }
    player.seat = Some(match player.name {
        "Small Blind" => 1,
        "Big Blind" => 2,
        "Dealer" => BUTTON,
        early => 3 + words::count(early).unwrap_or(0).min(10),
    });
    Some(())
}

/// Takes in what is `said` of a player, from the separator on.
fn action<'a>(draft: &mut Draft<'a>, player: usize, said: &'a str) -> Option<()> {
    let Some((verb, rest)) = draft.verb(said) else {
        return result(draft, player, &said[SITE.separator.len()..]);
    };
    // `Folds (timeout)`, `All-in(raise) $5 to $9`.
    let (manner, rest) = rest.split_once(')').unwrap_or(("", rest));
    let is_passive = matches!(verb, Verb::Fold | Verb::Check);
    if is_passive && (manner.contains("timeout") || manner.contains("isconnect")) {
        draft.put(player, Verb::TimeOut, 0);
    }
    match verb {
        Verb::Special => draft.hole(player, rest),
        Verb::AllIn if !draft.is_dealt => {
            let has_antes = draft.players.iter().any(|it| it.ante > 0);
            let has_small = draft.players.iter().any(|it| it.blind > 0);
            let forced = match draft.players[player].name {
                _ if has_antes && draft.players[player].ante == 0 => Verb::Ante,
                "Big Blind" if has_antes || has_small => Verb::BigBlind,
                "Small Blind" => Verb::SmallBlind,
                "Dealer" if draft.players.len() == 2 => Verb::SmallBlind,
                _ => Verb::Ante,
            };
            draft.act(player, forced, rest);
        }
        // The cards here are the best five.
        Verb::Show => draft.players[player].showed = true,
        Verb::Muck => draft.players[player].mucked = true,
        _ => draft.act(player, verb, rest),
    }
    Some(())
}

fn result(draft: &mut Draft, player: usize, said: &str) -> Option<()> {
    let mut other = Tournament::default();
    let tournament = match draft.players[player].is_hero {
        true => &mut draft.tournament,
        false => &mut other,
    };
    match said.split_once(' ')? {
        ("Ranking", place) => tournament.place = words::count(place),
        ("Prize", prize) if prize.starts_with("Cash") => tournament.note_prize(&prize[4..]),
        ("Prize", _) => tournament.has_ticket = true,
        ("BOUNTY", bounty) => tournament.note_bounty(after(bounty, "[")?),
        // Their price is not given, and is taken to be the buy-in's.
        ("Rebuyin" | "Addon", _) => tournament.unpriced_rebuys += 1,
        ("Double", _) => tournament.unpriced_rebuys += 2,
        _ => return None,
    }
    Some(())
}
