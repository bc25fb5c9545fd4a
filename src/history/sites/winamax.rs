//! Winamax.

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words;
use crate::history::currency::Currency;
use crate::history::time::LocalTime;

const NUMBER: &str = " - HandId: #";

pub const SITE: Site = Site {
    name: "Winamax",
    aliases: &["winamax"],
    sign: "#",
    opening: |line| {
        line.find(NUMBER)
            .map(|at| line[..at].find("Winamax Poker").unwrap_or(0))
    },
    verbs: &[],
    separator: " ",
    read,
};

/// `Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (1€/2€) - 2024/06/30 20:15:00 UTC`.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (kind, rest) = line.rsplit_once(NUMBER).unwrap_or_default();
    let (number, rest) = rest.split_once(" - ").unwrap_or_default();
    let (game, rest) = rest.split_once('(').unwrap_or_default();
    let (stakes, when) = rest.split_once(')').unwrap_or_default();
    (draft.number, draft.when) = (number, LocalTime::find(when));
    draft.is_other_game = !words::is_no_limit_holdem(game);
    draft.blinds = words::blinds(stakes).unwrap_or_default();
    draft.currency = match kind.contains(" - Tournament ") {
        true => Currency::Tournament,
        false => words::currency(stakes),
    };
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if draft.line == draft.first_line {
        heading(draft, line);
    } else if draft.is_whole {
        return draft.summary_line(line);
    } else if line.ends_with("out of position")
        && let Some((player, verb, rest)) = draft.subject(line)
    {
        let is_small = verb == Verb::SmallBlind;
        draft.act(player, if is_small { Verb::Dead } else { Verb::Post }, rest);
    } else {
        return draft.shared_line(line) || draft.totals_line(line, "Total pot ", "|");
    }
    true
}
