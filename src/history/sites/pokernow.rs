//! PokerNow's log, a CSV file with the newest entry first.

use std::collections::HashSet;

use itertools::Itertools;

use super::batch::Batch;
use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::time::LocalTime;
use crate::history::{HandError, Record, Severity};

const OPENING: &str = "-- starting hand #";
const STACKS: &str = "Player stacks: ";
const OWN_CARDS: &str = "Your hand is ";
/// How the entries begin that are about the table, and change no hand.
const REMARKS: [&str; 12] = [
    "The ",
    "WARNING",
    "IMPORTANT",
    "Dead ",
    "Undealt",
    "Game ",
    "Asking ",
    "All players",
    "Some players",
    "Remaining ",
    "Burned",
    "Your ",
];

/// Hands are numbered from 1 in each game, so it is not among the sites whose numbers tell hands apart.
const SITE: Site = Site {
    name: "PokerNow",
    aliases: &[],
    sign: OPENING,
    opening: |_| None,
    verbs: &[
        ("posts an ante of", Verb::Ante),
        ("posts a bet of", Verb::Ante),
        ("posts a small blind of", Verb::SmallBlind),
        ("posts a big blind of", Verb::BigBlind),
        ("posts a missing small blind of", Verb::Dead),
        ("posts a missed big blind of", Verb::Post),
        ("posts a straddle of", Verb::StraddleTo),
        ("shows a", Verb::Show),
        ("was dealt", Verb::Special),
        ("chooses", Verb::Nothing),
    ],
    separator: " ",
    heading,
    read,
};

/// One row of the log.
struct Entry {
    line: u64,
    text: String,
    time: String,
}

/// If `line` heads a log, the mark between the cells, and the columns of the entry and its time.
pub fn layout(line: &str) -> Option<(u8, [usize; 2])> {
    let line = line.replace(['"', ' '], "").to_lowercase();
    b",;\t".iter().find_map(|&mark| {
        let column = |name| line.split(char::from(mark)).position(|it| it == name);
        Some((mark, [column("entry")?, column("at")?]))
    })
}

pub fn hands(text: &str) -> impl Iterator<Item = Result<Record, HandError>> + use<> {
    let (mark, [entry, time]) = text.lines().find_map(layout).unwrap_or_default();
    let mut csv = csv::ReaderBuilder::new();
    csv.delimiter(mark).has_headers(false).flexible(true);
    let rows = csv.trim(csv::Trim::All).from_reader(text.as_bytes());
    let entries = rows.into_records().flatten().map(|row| Entry {
        line: row.position().map_or(0, |it| it.line()),
        text: row.get(entry).unwrap_or_default().replace('"', ""),
        time: row.get(time).unwrap_or_default().to_owned(),
    });
    let mut entries = Vec::from_iter(entries.filter(|it| !it.time.eq_ignore_ascii_case("at")));
    // The stacks follow a hand's opening, and so tell which way the log runs.
    let is_forward =
        |[a, b]: &[Entry; 2]| a.text.starts_with(OPENING) && b.text.starts_with(STACKS);
    if !entries.array_windows().any(is_forward) {
        entries.reverse();
    }
    let hands = || entries.chunk_by(|_, next| !next.text.starts_with(OPENING));
    let heroes: HashSet<&str> = hands().filter_map(who_showed_own_cards).collect();
    let blocks: Vec<Batch> = hands().map(|hand| block(hand, &heroes)).collect();
    let own = entries.iter().find(|it| it.text.starts_with(OWN_CARDS));
    let cause =
        "your cards are left out, as you never show them and the log does not say who you are";
    let unknown = own
        .filter(|_| heroes.is_empty())
        .map(|it| HandError::at(it.line, cause).rated(Severity::Warning));
    let records = blocks.into_iter().flat_map(|mut block| {
        block.read();
        block.records
    });
    unknown.map(Err).into_iter().chain(records)
}

/// The log names its owner only by their showing the cards that it says they hold.
fn who_showed_own_cards(hand: &[Entry]) -> Option<&str> {
    let own = hand.iter().find_map(|it| it.text.strip_prefix(OWN_CARDS))?;
    hand.iter().find_map(|entry| {
        let (name, shown) = entry.text.rsplit_once(" shows a ")?;
        let is_own = shown
            .split([',', '.'])
            .any(|it| it.len() > 3 && own.contains(it.trim()));
        is_own.then(|| identity(name))
    })
}

/// What stays of `Name @ id` when the player takes another name.
fn identity(name: &str) -> &str {
    name.rsplit(" @ ").next().unwrap_or(name)
}

/// The lines of one hand, with its time in the first and the hero's name by their cards.
fn block(hand: &[Entry], heroes: &HashSet<&str>) -> Batch {
    let mut block = Batch::default();
    block.begin_block(hand[0].text.starts_with(OPENING).then_some(&SITE));
    let stacks = hand.iter().find_map(|it| it.text.strip_prefix(STACKS));
    let mut names = seats(stacks.unwrap_or_default()).map(|(_, name, _)| name);
    let hero = names.find(|name| heroes.contains(identity(name)));
    for Entry { line, text, time } in hand {
        match (text.strip_prefix(OWN_CARDS), hero) {
            (Some(cards), Some(hero)) => block.push(*line, &format!("{hero} was dealt {cards}")),
            _ if text.starts_with(OPENING) => block.push(*line, &format!("{text} {time}")),
            _ if REMARKS.iter().any(|it| text.starts_with(it)) => {}
            _ if text.contains(" will be playing on table ") => {}
            _ => block.push(*line, text),
        }
    }
    block
}

/// Each seat, name and stack in `#1 Ann @ id (100) | #2 Bo @ id (80)`.
fn seats(text: &str) -> impl Iterator<Item = (Option<u32>, &str, &str)> {
    text.split(" | #").filter_map(|seat| {
        let (number, rest) = seat.split_once(' ')?;
        let (name, stack) = rest.rsplit_once(" (")?;
        Some((words::count(number), name, stack))
    })
}

/// `-- starting hand #1 (id: x) (No Limit Texas Hold'em) (dealer: Ann @ id) --`, and the time.
fn heading<'a>(draft: &mut Draft<'a>, line: &'a str) {
    let (text, time) = line[OPENING.len()..].rsplit_once(" --").unwrap_or_default();
    let (game, dealer) = text.split_once("(dealer: ").unwrap_or((text, ""));
    draft.number = game.split(' ').next().unwrap_or_default();
    draft.other_game = words::other_game(game);
    let instant = time.trim().parse();
    draft.when = instant.map_or_else(|_| LocalTime::find(time), LocalTime::utc);
    (draft.dealer, draft.fees) = (dealer.trim_end_matches(')'), Some(0));
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    let cards = |text: &str| {
        let names = text.split([' ', ',', '.', '[', ']']);
        names.filter_map(|it| words::card(it, false)).collect_vec()
    };
    let street = line.split([' ', ':']).next().unwrap_or_default();
    if let Some((player, verb, rest)) = draft.subject(line) {
        let added =
            |draft: &mut Draft| draft.amount(rest).saturating_sub(draft.players[player].bet);
        match verb {
            Verb::Show | Verb::Special => {
                let cards = cards(rest);
                draft.hold(player, &cards);
                draft.players[player].is_hero |= verb == Verb::Special;
                draft.players[player].showed |= verb == Verb::Show && cards.len() == 2;
            }
            // Calls and bets are given by the street's total, as raises are.
            Verb::Call | Verb::Bet if !rest.starts_with(" to ") => {
                let added = added(draft);
                let is_ante = rest.contains("bomb pot");
                draft.put(player, if is_ante { Verb::Ante } else { verb }, added);
            }
            // The small blind only makes up the difference.
            Verb::Post if draft.players[player].posted == Some(Verb::SmallBlind) => {
                let added = added(draft);
                draft.put(player, verb, added);
                draft.players[player].posted = Some(Verb::SmallBlind);
            }
            _ => draft.act(player, verb, rest),
        }
    } else if let Some(stacks) = line.strip_prefix(STACKS) {
        for (seat, name, stack) in seats(stacks) {
            let stack = draft.amount(stack);
            if let Some(player) = draft.add_player(name) {
                (player.seat, player.stack) = (seat, stack);
                player.alias = name.rsplit_once(" @ ").map(|it| it.0);
                draft.button = draft.button.or(seat.filter(|_| name == draft.dealer));
            }
        }
    } else if let Some(street) = words::street(street) {
        draft.deal(street, &cards(after(line, ":").unwrap_or_default()));
    } else if line.starts_with("-- ending hand") {
        draft.is_whole = true;
    } else {
        return draft.uncalled_line(line);
    }
    true
}
