//! From text to the words of a line.

use crate::cards::{Card, Notation, parse_cards};
use crate::game::{BetSize, MAX_SEATS, place_named};
use crate::text::quote;

const MOST_BYTES: usize = 4096;
/// Words that only make a line read well.
const FILLERS: [&str; 12] = [
    "to", "for", "and", "then", "the", "on", "vs", "preflop", "flop", "turn", "river", "hero",
];

/// A line that cannot be, and what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LineError(pub String);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Fold,
    Check,
    Call,
    /// A bet too.
    Raise,
    AllIn,
}

/// What a word means.
#[derive(Debug, Clone, PartialEq)]
pub enum Token {
    /// Who acts next. The word's text is a name that [`place_named`] knows.
    Position,
    /// Who acts next: `ip` is the last of those left, and with `false` `oop` is the first.
    InPosition(bool),
    /// A position, once it is known to be this place in a game's order of play.
    Player(usize),
    Action(Verb, Option<BetSize>),
    /// Community cards, which may be only part of the flop.
    Cards(Vec<Card>),
    /// The size of the table. This and the three below come only at the start.
    Seats(usize),
    /// Everyone's stack, in big blinds.
    Depth(f64),
    /// A big-blind ante of one big blind.
    Ante,
    /// The first player who has no blind posts twice the largest.
    Straddle,
}

/// One step of a line.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// As it was typed, in lower case.
    pub text: String,
    pub token: Token,
}

impl Word {
    pub fn error(&self, cause: impl std::fmt::Display) -> LineError {
        LineError(format!("at {}: {cause}", quote(&self.text)))
    }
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

/// The meaning of any word but a size that stands alone.
fn token(text: &str, notation: Notation) -> Option<Token> {
    let (head, tail) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(0));
    Some(if place_named(text, MAX_SEATS).is_some() {
        Token::Position
    } else if let Some(cards) = parse_cards(text, notation).ok().filter(|it| !it.is_empty()) {
        Token::Cards(cards)
    } else if let Some(verb) = verb(text) {
        Token::Action(verb, None)
    } else if let (Some(verb), Some(size)) = (verb(head), BetSize::parse(tail)) {
        Token::Action(verb, Some(size))
    } else {
        match text {
            "ip" | "oop" => Token::InPosition(text == "ip"),
            "hu" => Token::Seats(2),
            "ante" | "antes" => Token::Ante,
            "straddle" | "straddles" | "straddled" => Token::Straddle,
            _ => Token::Seats(text.strip_suffix("max")?.parse().ok()?),
        }
    })
}

impl Token {
    /// Whether it describes the table, and is no step of the hand.
    pub fn is_table(&self) -> bool {
        use Token::*;
        matches!(self, Seats(_) | Depth(_) | Ante | Straddle)
    }
}

/// The words of `line`, with each size joined to the action before it.
pub fn parse(line: &str, notation: Notation) -> Result<Vec<Word>, LineError> {
    if line.len() > MOST_BYTES {
        return Err(LineError(format!(
            "a line may have {MOST_BYTES} characters"
        )));
    }
    let mut line = line.to_lowercase();
    for (apart, joined) in [
        ("all in", "allin"),
        ("all-in", "allin"),
        ("3-bet", "3bet"),
        ("4-bet", "4bet"),
        ("5-bet", "5bet"),
        ("c-bet", "cbet"),
        ("-max", "max"),
        ("heads-up", "hu"),
        ("utg straddle", "straddle"),
    ] {
        line = line.replace(apart, joined);
    }
    let is_gap = |c: char| c.is_whitespace() || ",;:/|>-[]()".contains(c);
    let texts = line.split(is_gap).map(|text| text.trim_end_matches('.'));
    let mut words: Vec<Word> = Vec::new();
    for text in texts.filter(|text| !text.is_empty() && !FILLERS.contains(text)) {
        let refuse = |cause| Err(LineError(format!("at {}: {cause}", quote(text))));
        let is_start = words.last().is_none_or(|last| last.token.is_table());
        let size = BetSize::parse(text);
        let token = match (token(text, notation), size, words.last_mut()) {
            (Some(Token::Straddle), ..) if !is_start => {
                return refuse("only UTG may straddle; write this at the start of the line");
            }
            (Some(token), ..) if token.is_table() && !is_start => {
                return refuse("this belongs at the start of the line");
            }
            (Some(token), ..) => token,
            (None, Some(BetSize::Blinds(depth)), _) if is_start => Token::Depth(depth),
            (None, Some(size), Some(last)) if let Token::Action(verb, None) = last.token => {
                last.text = format!("{} {text}", last.text);
                last.token = Token::Action(verb, Some(size));
                continue;
            }
            (None, Some(_), _) => return refuse("a size needs a bet or raise before it"),
            (None, None, _) => {
                return refuse(
                    "this is no position, action or card; write the likes of: co r2.5, bb c; Kh7d2c: x b33%",
                );
            }
        };
        let text = text.to_owned();
        words.push(Word { text, token });
    }
    Ok(words)
}
