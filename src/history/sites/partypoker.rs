//! partypoker. Its older histories have no totals, and its newer ones end with each player's net.

use jiff::civil::Date;

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, after};
use crate::history::Currency;
use crate::history::time::LocalTime;

const OPENINGS: [&str; 2] = [
    "***** Hand History for Game ",
    "***** Hand History For Game ",
];

pub const SITE: Site = Site {
    name: "partypoker",
    aliases: &["partypoker", "partygaming"],
    sign: "* Hand History ",
    opening: |line| OPENINGS.iter().find_map(|opening| line.find(opening)),
    verbs: &[
        (" is all-In.", Verb::Nothing),
        (" is all-In", Verb::AllIn),
        (" posts big blind + dead", Verb::PostAndDead),
        (" doesn't show", Verb::Muck),
        (" does not show cards", Verb::Nothing),
        (" did not respond in time", Verb::TimeOut),
        (" could not respond in time", Verb::TimeOut),
        (" wins", Verb::Collect),
        (" Cash-out Premium", Verb::Nothing),
        (" probabilty is", Verb::Nothing),
        (" Cashout Amount is", Verb::CashOut),
        (" Cashed out", Verb::Special),
        (" balance", Verb::Special),
        // Chat.
        (":", Verb::Nothing),
    ],
    separator: " ",
    heading: |draft, line| {
        let number = line[OPENINGS[0].len()..].split(' ').next();
        (draft.number, draft.wins_uncalled) = (number.unwrap_or_default(), true);
    },
    read,
};

/// The second line: `$1/$2 USD NL Texas Hold'em - Sunday, June 30, 20:15:00 EDT 2024`, and its variants.
fn game(draft: &mut Draft, line: &str) {
    let (game, when) = line.rsplit_once(" - ").unwrap_or((line, ""));
    draft.other_game = words::other_game(&game.replace("Short", "short deck "));
    draft.blinds = words::blinds(game.split(' ').next().unwrap_or_default()).unwrap_or_default();
    let signs = ["Trny", "Tourney", "Buy-in"];
    if signs.iter().any(|word| game.contains(word)) {
        let id = after(game, "Trny:").or(after(game, "Tournament #"));
        draft.note_tournament(id.unwrap_or_default());
        let older = after(game, "Hold'em").and_then(|it| it.split_once("Buy-in"));
        let buy_in = after(game, "(Buyin").or(older.map(|it| it.0));
        draft.tournament.note_buy_in(buy_in.unwrap_or_default());
    }
    level(draft, game);
    let words: Vec<&str> = when.split([' ', ',']).filter(|it| !it.is_empty()).collect();
    draft.when = LocalTime::find(when);
    if let [_, month, day, .., year] = words[..] {
        draft.when.date = Date::strptime("%b %d %Y", format!("{month:.3} {day} {year}")).ok();
    }
}

/// `Blinds(50/100)` or `Blinds-Antes(50/100 -10)`. If the level has just gone up, the last one holds.
fn level(draft: &mut Draft, text: &str) {
    let level = after(text, "Blinds").and_then(|rest| after(rest, "("));
    draft.blinds = level.and_then(words::blinds).unwrap_or(draft.blinds);
}

/// A line before the seats.
fn preamble<'a>(draft: &mut Draft<'a>, line: &'a str) {
    if let Some(table) = line.strip_prefix("Table ") {
        let (name, money) = table.rsplit_once('(').unwrap_or((table, ""));
        draft.table = name.trim();
        draft.note_money(money);
    } else if let Some(players) = line.strip_prefix("Total number of players") {
        draft.seats = after(players, "/").and_then(|seats| words::number(seats.trim()));
    } else if draft.table.is_empty() {
        game(draft, line);
    }
    draft.table_line(line);
}

fn read<'a>(draft: &mut Draft<'a>, line: &'a str) -> bool {
    if draft.players.is_empty() && !line.to_lowercase().starts_with("seat ") {
        preamble(draft, line);
    } else if sentences(draft, line) || !draft.is_whole && draft.shared_line(line) {
    } else if line.starts_with("Blinds") {
        level(draft, line);
    } else if let Some(pots) = line.strip_prefix("Main Pot:") {
        draft.fees = after(pots, "Rake:").map(|rake| draft.amount(rake));
    } else {
        // One who sits down as the hand begins is not among the seats.
        let name = line.split_once(" posts ").map(|(name, _)| name);
        let newcomer =
            name.filter(|it| !it.contains(':') && draft.named(it).is_none() && !draft.is_whole);
        return newcomer.is_some_and(|it| draft.add_player(it).is_some() && sentences(draft, line));
    }
    true
}

/// Takes in an action. The client for the Mac runs the last few together on one line.
fn sentences<'a>(draft: &mut Draft<'a>, mut line: &'a str) -> bool {
    let mut is_action = false;
    while let Some((player, verb, rest)) = draft.subject(line) {
        is_action = true;
        if verb == Verb::Special {
            balance(draft, player, rest);
        }
        if matches!(verb, Verb::Special | Verb::Nothing) && rest.starts_with(' ') {
            break;
        }
        draft.act(player, verb, rest);
        if verb == Verb::Collect {
            // Only the word after the amount shows that the file does not end in the middle of it.
            let after = words::amount_and_rest(rest).map_or("", |(_, after)| after);
            draft.is_whole = after.starts_with(' ')
                || !matches!(draft.currency, Currency::Money(_) | Currency::Tournament);
        }
        let mut later = rest.match_indices('.').map(|(at, _)| &rest[at + 1..]);
        line = later
            .find(|text| draft.subject(text).is_some())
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
        // After `Cashed out` the figure has the cash-out in it, beside any bet that was not called.
        if figures.contains(" balance") && draft.players[player].cashed_out == 0 {
            draft.put(player, Verb::CashOut, collected);
        }
        let won = collected.saturating_sub(draft.players[player].cashed_out);
        draft.put(player, Verb::Collect, won);
        draft.is_whole = true;
    }
    let lost = lost.map(|lost| -(lost as i64));
    draft.players[player].stated_net = won.map(|won| won as i64).or(lost);
    if words::cards(cards, false).is_some() {
        draft.reveal(player, Verb::Show, cards);
    }
}
