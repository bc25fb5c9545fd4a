//! partypoker. Its older histories have no totals, and its newer ones end with each player's net.

use super::draft::{Draft, Verb, Verbs};
use super::words::{self, after};
use crate::history::currency::Currency;
use crate::history::date::Date;

const OPENINGS: [&str; 2] = [
    "***** Hand History for Game ",
    "***** Hand History For Game ",
];
const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

const VERBS: &Verbs = &[
    (" folds", Verb::Fold),
    (" checks", Verb::Check),
    (" calls", Verb::Call),
    (" bets", Verb::Bet),
    (" raises", Verb::Bet),
    (" is all-In.", Verb::Nothing),
    (" is all-In", Verb::Bet),
    (" posts small blind", Verb::SmallBlind),
    (" posts big blind + dead", Verb::PostAndDead),
    (" posts big blind", Verb::BigBlind),
    (" posts ante", Verb::Ante),
    (" posts straddle", Verb::Straddle),
    (" shows", Verb::Show),
    (" doesn't show", Verb::Muck),
    (" does not show cards", Verb::Nothing),
    (" wins", Verb::Collect),
];
const BALANCE: &Verbs = &[(" balance", Verb::Nothing)];

pub fn opens(line: &str) -> bool {
    OPENINGS.iter().any(|opening| line.starts_with(opening))
}

/// The second line: `$1/$2 USD NL Texas Hold'em - Sunday, June 30, 20:15:00 EDT 2024`, and its variants.
fn game(draft: &mut Draft, line: &str) {
    let (game, when) = line.rsplit_once(" - ").unwrap_or((line, ""));
    let has = |wanted: &str| game.split([' ', '(', ')']).any(|word| word == wanted);
    draft.is_other_game = !(has("NL") && (has("Hold'em") || has("Holdem"))) || has("Short");
    draft.blinds = words::blinds(game.split(' ').next().unwrap_or_default()).unwrap_or_default();
    if ["Trny", "Tourney", "Buy-in"]
        .iter()
        .any(|word| game.contains(word))
    {
        draft.currency = Currency::Tournament;
    }
    level(draft, game);
    let words: Vec<&str> = when.split([' ', ',']).filter(|it| !it.is_empty()).collect();
    if let [_, month, day, .., year] = words[..] {
        let month = MONTHS.iter().position(|name| month.starts_with(name));
        draft.date = month.and_then(|month| Date::parse(year, &(month + 1).to_string(), day));
    }
    draft.time = words::time(when);
}

/// `Blinds(50/100)` or `Blinds-Antes(50/100 -10)`. If the level has just gone up, the last one holds.
fn level(draft: &mut Draft, text: &str) {
    let level = after(text, "Blinds").and_then(|rest| after(rest, "("));
    draft.blinds = level.and_then(words::blinds).unwrap_or(draft.blinds);
}

pub fn read<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if draft.line == draft.first_line {
        (draft.site, draft.wins_uncalled) = ("partypoker", true);
        draft.number = line[OPENINGS[0].len()..]
            .split(' ')
            .next()
            .unwrap_or_default();
    } else if draft.is_seating()
        && let Some(stack) = draft.seat_line(line)
    {
        if draft.currency == Currency::Unstated {
            draft.currency = words::currency(stack).unwrap_or(Currency::Play);
        }
    } else if draft.players.is_empty() {
        if let Some(table) = line.strip_prefix("Table ") {
            let (name, money) = table.rsplit_once('(').unwrap_or((table, ""));
            draft.table = name.trim();
            if money.contains("Play Money") && draft.currency != Currency::Tournament {
                draft.currency = Currency::Play;
            }
        } else if let Some(players) = line.strip_prefix("Total number of players") {
            draft.seats = after(players, "/").and_then(|seats| words::number(seats.trim()));
        } else if draft.table.is_empty() {
            game(draft, line);
        }
        draft.table_line(line);
    } else if let Some((player, _, rest)) = draft.subject(line, BALANCE) {
        balance(draft, player, rest);
    } else if sentences(draft, line) || draft.street_line(line) || draft.dealt_line(line) {
    } else if line.starts_with("Blinds") {
        level(draft, line);
    } else if let Some(pots) = line.strip_prefix("Main Pot:") {
        draft.fees = after(pots, "Rake:").map(|rake| draft.amount(rake));
    } else if let Some((name, _)) = line.split_once(" posts ").filter(|it| !it.0.contains(':')) {
        // One who sits down as the hand begins is not among the seats.
        if draft.named(name).is_none() && draft.add_player(name).is_some() {
            sentences(draft, line);
        }
    }
}

/// Takes in an action. The client for the Mac runs the last few together on one line.
fn sentences<'a>(draft: &mut Draft<'a>, mut line: &'a str) -> bool {
    let mut is_action = false;
    while let Some((player, verb, rest)) = draft.subject(line, VERBS) {
        is_action = true;
        // A cash game may name only its buy-in, and then the first big blind says what one is.
        if verb == Verb::BigBlind && draft.blinds[1] == 0 {
            draft.blinds[1] = draft.amount(rest);
        }
        draft.players[player].is_all_in |= line[..line.len() - rest.len()].ends_with("all-In");
        draft.act(player, verb, rest);
        if verb == Verb::Collect {
            // Only the word after the amount shows that the file does not end in the middle of it.
            let after = words::amount_and_rest(rest).map_or("", |(_, after)| after);
            draft.is_whole = after.starts_with(' ') || draft.currency == Currency::Play;
        }
        let mut later = rest.match_indices('.').map(|(at, _)| &rest[at + 1..]);
        line = later
            .find(|text| draft.subject(text, VERBS).is_some())
            .unwrap_or_default();
    }
    is_action
}

/// `Name balance $101, bet $3, collected $4, net +$1 [ Ah Kh ] [ a pair of kings ]`.
fn balance(draft: &mut Draft, player: usize, text: &str) {
    let (figures, cards) = text.split_at(text.find('[').unwrap_or(text.len()));
    let mut figure = |label: &str| after(figures, label).map(|amount| draft.amount(amount));
    let (collected, won, lost) = (figure(" collected"), figure(" net +"), figure(" lost"));
    if let Some(collected) = collected {
        draft.put(player, Verb::Collect, collected);
        draft.is_whole = true;
    }
    draft.players[player].stated_net = won
        .map(|won| won as i64)
        .or(lost.map(|lost| -(lost as i64)));
    if words::cards(cards, false).is_some() {
        draft.reveal(player, Verb::Show, cards);
    }
}
