//! The iPoker network's XML: a session's `<general>` facts, and then a `<game>` for each hand.
//!
//! Each of those is parsed alone, so that a damaged one spoils no other.

use std::iter;

use itertools::Itertools;
use roxmltree::{Document, Node};

use super::draft::{Draft, Verb};
use super::site::Site;
use super::words::{self, Cents};
use crate::cards::Card;
use crate::history::time::LocalTime;
use crate::history::{Currency, HandError, Record};
use crate::text::{excerpt, quote};

/// Its hands are no lines of text, so it has only a name.
pub const SITE: Site = Site {
    name: "iPoker",
    aliases: &["ipoker"],
    sign: "<game ",
    opening: |_| None,
    verbs: &[],
    separator: "",
    heading: |_, _| {},
    read: |_, _| false,
};

/// Whether `line` is one that only such a file has.
pub fn is_sign(line: &str) -> bool {
    ["<session sessioncode", "<gametype>", "<game gamecode"]
        .iter()
        .any(|it| line.contains(it))
}

pub fn hands(text: String) -> impl Iterator<Item = Result<Record, HandError>> {
    let (mut at, mut line, mut session) = (0, 1, String::new());
    let records = iter::from_fn(move || {
        let rest = Some(&text[at..]).filter(|rest| !rest.is_empty())?;
        // A piece goes from one game's opening to the next.
        let next = rest.match_indices(SITE.sign).find(|it| it.0 > 0);
        let piece = &rest[..next.map_or(rest.len(), |it| it.0)];
        let lines = |text: &str| text.matches('\n').count() as u64;
        let (game, between) = match piece.find("</game>") {
            _ if !piece.starts_with(SITE.sign) => ("", piece),
            Some(end) => piece.split_at(end + "</game>".len()),
            None => (piece, ""),
        };
        let mut records = Vec::from_iter((!game.is_empty()).then(|| read(&session, game, line)));
        (at, line) = (at + piece.len(), line + lines(game));
        let mut outside = between.to_owned();
        if let Some((start, end)) = between.find("<general>").zip(between.rfind("</general>"))
            && start < end
        {
            session = format!("{}</general>", &between[start..end]);
            outside.replace_range(start..end, "");
        }
        let mut loose = outside
            .split('<')
            .map(|it| it.rsplit('>').next().unwrap_or(it));
        if let Some(text) = loose.find(|it| it.contains(char::is_alphabetic)) {
            let last = line + lines(between.trim_end());
            records.push(Err(HandError::unread(line, last, text.trim())));
        }
        line += lines(between);
        Some(records)
    });
    records.flatten()
}

fn read(session: &str, game: &str, line: u64) -> Result<Record, HandError> {
    let is_closed = game.ends_with("</game>");
    if !is_closed && !game.trim_end().ends_with("</round>") {
        return Err(HandError::cut_off(line));
    }
    let game = format!("{}</game>", game.trim_end_matches("</game>"));
    let refuse = |what: &str, line, error: roxmltree::Error| {
        let cause = error.to_string();
        let cause = excerpt(cause.split(" at ").next().unwrap_or_default());
        HandError::at(line, format!("{what} is not valid XML: {cause}"))
    };
    let session =
        Document::parse(session).map_err(|it| refuse("the session's <general>", line, it))?;
    let game = Document::parse(&game)
        .map_err(|it| refuse("the hand", line + u64::from(it.pos().row) - 1, it))?;
    let (session, game) = (session.root_element(), game.root_element());
    // Older clients count a bet that nobody called among the winnings. Not all hands say which wrote them.
    let is_older = words::number(text(session, "client_version")) < Some(20)
        && text(session, "uncalled_bet_enabled") != "true";
    let read = |wins_uncalled| {
        Draft::finish_either(line, |draft| {
            draft.wins_uncalled = wins_uncalled;
            fill(draft, session, game);
            // One with no closing tag is whole if its actions come to the players' bets.
            let bets =
                elements(game, "player").filter_map(|it| words::amount(it.attribute("bet")?));
            let paid = draft.players.iter().map(|it| it.paid);
            draft.is_whole = is_closed || paid.eq(bets);
        })
    };
    let history = read(is_older).or_else(|error| read(!is_older).or(Err(error)));
    history.map(Record::Hand)
}

fn elements<'a>(parent: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.descendants().filter(move |it| it.has_tag_name(tag))
}

fn text<'a>(parent: Node<'a, 'a>, tag: &'a str) -> &'a str {
    let text = elements(parent, tag).find_map(|it| it.text());
    text.unwrap_or_default().trim()
}

fn amount(draft: &mut Draft, node: Node, key: &str) -> Cents {
    let text = node.attribute(key).filter(|it| !it.is_empty());
    text.map_or(0, |text| draft.amount(text))
}

fn fill<'a>(draft: &mut Draft<'a>, session: Node<'a, 'a>, game: Node<'a, 'a>) {
    let kind = text(session, "gametype");
    (draft.venue, draft.table) = (SITE.name, text(session, "tablename"));
    draft.number = game.attribute("gamecode").unwrap_or_default();
    draft.other_game = words::other_game(kind);
    draft.when = LocalTime::find(text(game, "startdate"));
    draft.seats = words::number(text(session, "tablesize"));
    match kind.split_once('/') {
        Some((_, big)) => draft.blinds[1] = words::amount(big).unwrap_or(0),
        None => note_tournament(draft, session),
    }
    if draft.currency != Currency::Tournament {
        // `<currency>` is that of the player's account, which the table's may not be.
        let named = [
            text(session, "tablecurrency"),
            kind.rsplit('/').next().unwrap_or(kind),
        ];
        let mut currencies = named.into_iter().map(words::currency);
        draft.currency = match text(session, "mode") {
            "fun" => Currency::Play,
            _ => currencies
                .find(|&it| it != Currency::Unstated)
                .unwrap_or_default(),
        };
    }
    for node in elements(game, "player") {
        // Its `bet` is left aside, as it may count an ante or a blind twice.
        let [stack, win] = ["chips", "win"].map(|key| amount(draft, node, key));
        let name = node.attribute("name").unwrap_or_default();
        if let Some(player) = draft.add_player(name) {
            player.seat = node.attribute("seat").and_then(words::number);
            (player.stack, player.collected) = (stack, win);
            player.is_hero = name == text(session, "nickname");
            if node.attribute("dealer") == Some("1") {
                draft.button = player.seat;
            }
        }
    }
    for round in elements(game, "round") {
        elements(round, "cards").for_each(|node| deal(draft, node));
        let number = |action: &Node| action.attribute("no").and_then(words::number);
        (elements(round, "action").sorted_by_key(number)).for_each(|node| act(draft, node));
    }
}

fn note_tournament<'a>(draft: &mut Draft<'a>, session: Node<'a, 'a>) {
    // Without a code, the number ends the table's name.
    let code = Some(text(session, "tournamentcode")).filter(|it| !it.is_empty());
    draft.note_tournament(code.or(draft.table.rsplit(", ").next()).unwrap_or_default());
    let tournament = &mut draft.tournament;
    let total = Some(text(session, "totalbuyin")).filter(|it| words::amount(it).is_some());
    tournament.note_buy_in(total.unwrap_or(text(session, "buyin")));
    tournament.note_prize(text(session, "win"));
    tournament.place = words::count(text(session, "place")).filter(|&place| place > 0);
    tournament.is_total = true;
}

/// Takes in the likes of `<cards type="Flop">H4 C10 CJ</cards>`, in which `X` is a card that was not seen.
fn deal(draft: &mut Draft, node: Node) {
    let names = node.text().unwrap_or_default();
    let card = |name: &str| {
        let (suit, rank) = name.split_at_checked(1)?;
        words::card(&[rank, suit].concat(), false).or_else(|| words::card(name, false))
    };
    let known = names
        .split_whitespace()
        .filter(|it| !it.contains(['X', 'x']));
    let Some(cards) = known.map(card).collect::<Option<Vec<Card>>>() else {
        return draft.refuse(format_args!("{} are not cards", quote(names)));
    };
    let kind = node.attribute("type").unwrap_or_default();
    if let Some(street) = words::street(kind) {
        draft.deal(street, &cards);
    } else if let Some(at) = draft.seated(node.attribute("player").unwrap_or_default()) {
        draft.hold(at, &cards);
    }
}

fn act(draft: &mut Draft, node: Node) {
    let Some(at) = draft.seated(node.attribute("player").unwrap_or_default()) else {
        return;
    };
    let sum = amount(draft, node, "sum");
    let (verb, added) = match node.attribute("type").unwrap_or_default() {
        "0" => (Verb::Fold, 0),
        "1" => (Verb::SmallBlind, sum),
        "2" if sum > draft.blinds[1] && draft.blinds[1] > 0 => (Verb::PostAndDead, sum),
        "2" => (Verb::BigBlind, sum),
        "3" => (Verb::Call, sum),
        "4" => (Verb::Check, 0),
        "5" | "6" | "7" => (Verb::Bet, sum),
        "8" | "9" => (Verb::SitOut, 0),
        "15" => (Verb::Ante, sum),
        "23" => (Verb::Bet, sum.saturating_sub(draft.players[at].bet)),
        other => return draft.refuse(format_args!("{} is no known type of action", quote(other))),
    };
    draft.put(at, verb, added);
}
