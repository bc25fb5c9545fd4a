//! Winamax.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::time::LocalTime;

const NUMBER: &str = " - HandId: #";

pub const SITE: Site = Site {
    name: "Winamax",
    aliases: &["winamax"],
    sign: NUMBER,
    opening: |line| {
        line.find(NUMBER)
            .map(|at| line[..at].find("Winamax Poker").unwrap_or(0))
    },
    verbs: &[],
    separator: " ",
    heading,
    read,
};

/// `Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (1€/2€) - 2024/06/30 20:15:00 UTC`.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (kind, rest) = line.rsplit_once(NUMBER).unwrap_or_default();
    let (number, rest) = rest.split_once(" - ").unwrap_or_default();
    let (game, rest) = rest.split_once('(').unwrap_or_default();
    let (stakes, when) = rest.split_once(')').unwrap_or_default();
    (draft.number, draft.when) = (number, LocalTime::find(when));
    draft.other_game = words::other_game(game);
    if let Some(rest) = after(kind, " - Tournament ") {
        draft.note_tournament("");
        let buy_in = after(rest, " buyIn: ").and_then(|it| it.split_once(" level"));
        let buy_in = buy_in.unwrap_or_default().0;
        // The oldest hands have `0.93-0.07`, which is in euros too.
        draft
            .tournament
            .note_buy_in(&format!("{} €", buy_in.replace('-', "+")));
    }
    draft.note_stakes(stakes);
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if line.ends_with("out of position")
        && let Some((player, verb, rest)) = draft.subject(line)
    {
        let is_small = verb == Verb::SmallBlind;
        draft.act(player, if is_small { Verb::Dead } else { Verb::Post }, rest);
        return true;
    }
    // A tournament's table is called `Name(12)#3`.
    if let Some((name, _)) = line
        .strip_prefix("Table: '")
        .and_then(|it| it.rsplit_once(")#"))
    {
        draft.note_tournament(name.rsplit('(').next().unwrap_or_default());
    }
    draft.usual_line(line)
}
