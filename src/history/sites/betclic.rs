//! Betclic, in the words that it has used since it left iPoker.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::Currency;
use crate::history::time::LocalTime;

const OPENING: &str = "*** HEADER ***";

pub const SITE: Site = Site {
    name: "Betclic",
    aliases: &["betclic"],
    sign: OPENING,
    opening: |line| line.find(OPENING),
    verbs: &[
        (": Posts Ante", Verb::Ante),
        (": Posts SB", Verb::SmallBlind),
        (": Posts BB", Verb::BigBlind),
        (": Folds", Verb::Fold),
        (": Checks", Verb::Check),
        (": Calls", Verb::Call),
        (": Bets", Verb::Bet),
        (": Raises", Verb::Bet),
        (": Sits out", Verb::SitOut),
        (": Sits in", Verb::ComeBack),
        (" wins", Verb::Collect),
        (":", Verb::Special),
    ],
    separator: " ",
    heading: |draft, _| draft.wins_uncalled = true,
    read,
};

/// Takes in a line of the header, such as `Blinds: €1/€2`.
fn field<'a>(draft: &mut Draft<'a>, line: &'a str) -> Option<()> {
    match line.split_once(": ")? {
        ("Game Mode", mode) if !mode.starts_with("Cash") => draft.note_tournament(""),
        ("Game ID", id) if draft.currency == Currency::Tournament => draft.note_tournament(id),
        ("Game Type", game) => draft.other_game = words::other_game(game),
        ("Game Name", name) => {
            let size = name.strip_suffix(" Max").or(name.strip_suffix(" max"));
            draft.seats = size.and_then(|it| words::number(it.rsplit(' ').next()?));
            draft.table = name;
        }
        ("Hand ID", number) => draft.number = number,
        ("Date & Time", when) => draft.when = LocalTime::find(when),
        ("Blinds", stakes) => draft.note_stakes(stakes),
        ("Buy In", buy_in) => draft.tournament.note_buy_in(buy_in),
        ("Prize pool", pool) => draft.tournament.pool = words::amount(pool),
        ("Total Pot", pot) => draft.pot = Some((draft.amount(pot), draft.line)),
        ("Rake", rake) => draft.fees = Some(draft.amount(rake)),
        ("Site" | "Game Mode" | "Game ID" | "Table ID" | "Ante", _) => {}
        ("Tournament Type" | "Multiplier", _) => {}
        _ => return None,
    }
    Some(())
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    let timed = line.split_once(" - ").filter(|it| it.0.len() == 8);
    let action = timed.and_then(|(_, action)| draft.subject(action));
    match action.or_else(|| draft.subject(line)) {
        Some((player, Verb::Special, rest)) if rest.starts_with(" [") => draft.hole(player, rest),
        Some((_, Verb::Special, rest)) => return !rest.contains(|c: char| c.is_ascii_digit()),
        Some((player, Verb::Collect, rest)) => {
            draft.act(player, Verb::Collect, after(rest, " of ").unwrap_or(rest));
            draft.is_whole = true;
        }
        Some((player, verb, rest)) => draft.act(player, verb, rest),
        None if draft.players.is_empty() && field(draft, line).is_some() => {}
        // `Seat 1: Name (€5.00) [BTN SB Hero]`.
        None if draft.is_seating() && draft.seat_line(line).is_some() => {
            let tags = line.rsplit(')').next().unwrap_or_default();
            if let Some(player) = draft.players.last_mut() {
                player.is_hero = tags.contains("Hero");
                draft.button = draft
                    .button
                    .or(player.seat.filter(|_| tags.contains("BTN")));
            }
        }
        None => return !draft.is_whole && draft.shared_line(line),
    }
    true
}
