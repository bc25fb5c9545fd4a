//! The words of a line.

use crate::cards::{Card, Notation, parse_cards};
use crate::game::{Amount, MAX_SEATS, place_named};

/// Words that only make a line read well.
const FILLERS: [&str; 12] = [
    "to", "for", "and", "then", "the", "on", "vs", "preflop", "flop", "turn", "river", "hero",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Fold,
    Check,
    Call,
    /// A bet too.
    Raise,
    AllIn,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Size {
    Plain(Amount),
    Blinds(f64),
    /// Of the pot once the bet is called, on top of that bet.
    Percent(f64),
    /// Of the bet faced.
    Times(f64),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Word {
    Position,
    Action(Verb, Option<Size>),
    Size(Size),
    Cards(Vec<Card>),
    Seats(usize),
    Ante,
    Unknown,
}

fn size(text: &str) -> Option<Size> {
    let number = |suffix| Some(text.strip_suffix(suffix)?.parse::<Amount>().ok()?.as_f64());
    (number("bb").map(Size::Blinds))
        .or(number("%").map(Size::Percent))
        .or(number("x").map(Size::Times))
        .or((text == "pot").then_some(Size::Percent(100.0)))
        .or(text.parse().ok().map(Size::Plain))
}

fn verb(text: &str) -> Option<Verb> {
    Some(match text.strip_suffix('s').unwrap_or(text) {
        "f" | "fold" => Verb::Fold,
        "x" | "k" | "check" => Verb::Check,
        "c" | "call" | "limp" | "complete" | "flat" => Verb::Call,
        "b" | "r" | "bet" | "raise" | "open" | "cbet" | "lead" | "squeeze" => Verb::Raise,
        "3bet" | "4bet" | "5bet" => Verb::Raise,
        "a" | "allin" | "all_in" | "shove" | "jam" | "push" | "pushe" => Verb::AllIn,
        _ => return None,
    })
}

fn word(text: &str, notation: Notation) -> Word {
    let (head, tail) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(0));
    if place_named(text, MAX_SEATS).is_some() {
        Word::Position
    } else if let Some(cards) = parse_cards(text, notation).ok().filter(|it| !it.is_empty()) {
        Word::Cards(cards)
    } else if let Some(verb) = verb(text) {
        Word::Action(verb, None)
    } else if let Some(size) = size(text) {
        Word::Size(size)
    } else if let (Some(verb), Some(size)) = (verb(head), size(tail)) {
        Word::Action(verb, Some(size))
    } else if let Some(Ok(seats)) = text.strip_suffix("max").map(str::parse) {
        Word::Seats(seats)
    } else {
        match text {
            "hu" => Word::Seats(2),
            "ante" | "antes" => Word::Ante,
            _ => Word::Unknown,
        }
    }
}

/// Each word with its text. A size is joined to the action before it.
pub(super) fn words(line: &str, notation: Notation) -> Vec<(String, Word)> {
    let mut line = line.to_lowercase().replace("all in", "allin");
    for (apart, joined) in [
        ("all-in", "allin"),
        ("-bet", "bet"),
        ("-max", "max"),
        ("heads-up", "hu"),
    ] {
        line = line.replace(apart, joined);
    }
    let is_gap = |c: char| c.is_whitespace() || ",;:/|>-[]()".contains(c);
    let mut words: Vec<(String, Word)> = Vec::new();
    for text in line.split(is_gap).map(|text| text.trim_end_matches('.')) {
        match (word(text, notation), words.last_mut()) {
            _ if text.is_empty() || FILLERS.contains(&text) => {}
            (Word::Size(size), Some((before, Word::Action(_, place @ None)))) => {
                (*before, *place) = (format!("{before} {text}"), Some(size));
            }
            (word, _) => words.push((text.to_owned(), word)),
        }
    }
    words
}
