//! Cards and lists of them, written the English or the Spanish way.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use super::pasted::{clean, is_separator};
use super::{Card, CardSet, Rank, Suit};
use crate::text::quote;

/// The whole deck with any separators takes a fraction of this.
const MAX_BYTES: usize = 4096;

/// How single cards are written. `C` is clubs in one and hearts in the other, so it is never guessed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Notation {
    /// `Ah`, `Tc` or `10c`.
    #[default]
    English,
    /// Ranks 1 (the ace) to 13 and suits `C`, `T`, `D`, `P` (hearts, clubs, diamonds, spades): `1C`, `10T`.
    Spanish,
}

impl Notation {
    /// Splits a card off the front of cleaned text.
    pub(super) fn take_card(self, text: &str) -> Option<(Card, &str)> {
        let (rank, rest) = self.take_rank(text)?;
        let (suit, rest) = self.take_suit(rest)?;
        Some((Card::new(rank, suit), rest))
    }

    pub(super) fn take_rank(self, text: &str) -> Option<(Rank, &str)> {
        match self {
            Notation::English => match text.strip_prefix("10") {
                Some(rest) => Some((Rank::Ten, rest)),
                None => take_char(text, Rank::from_char),
            },
            Notation::Spanish => {
                let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
                match text[..text.len() - rest.len()].parse::<usize>().ok()? {
                    1 => Some((Rank::Ace, rest)),
                    number @ 2..=13 => Some((Rank::ALL[number - 2], rest)),
                    _ => None,
                }
            }
        }
    }

    pub(super) fn take_suit(self, text: &str) -> Option<(Suit, &str)> {
        take_char(text, |c| match (self, c.to_ascii_uppercase()) {
            (Notation::Spanish, 'C') => Some(Suit::Hearts),
            (Notation::Spanish, 'T') => Some(Suit::Clubs),
            (Notation::Spanish, 'P') => Some(Suit::Spades),
            (Notation::Spanish, 'H' | 'S') => None,
            _ => Suit::from_char(c),
        })
    }

    /// Whether cleaned `text` is one or more cards with nothing between them.
    pub(super) fn is_cards(self, mut text: &str) -> bool {
        while let Some((_, rest)) = self.take_card(text) {
            if rest.is_empty() {
                return true;
            }
            text = rest;
        }
        false
    }

    /// What to tell someone whose `word` is cards, but only in the other notation.
    pub(super) fn mix_up(self, word: &str) -> Option<&'static str> {
        let (other, advice) = match self {
            Self::English => (Self::Spanish, "it looks Spanish, which needs --notation es"),
            Self::Spanish => (Self::English, "it looks English, which needs --notation en"),
        };
        (other.is_cards(word) && !self.is_cards(word)).then_some(advice)
    }

    fn how_to_write_a_card(self) -> &'static str {
        match self {
            Notation::English => "write a rank and a suit, such as Ah or Tc",
            Notation::Spanish => "write a rank from 1 to 13 and C, T, D or P, such as 1P or 13C",
        }
    }
}

fn take_char<T>(text: &str, read: impl FnOnce(char) -> Option<T>) -> Option<(T, &str)> {
    let mut chars = text.chars();
    let value = read(chars.next()?)?;
    Some((value, chars.as_str()))
}

/// `en` or `es`.
impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Notation::English => "en",
            Notation::Spanish => "es",
        })
    }
}

/// Text that is not a card, or not a list of different cards.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CardsError(String);

/// Reads different cards, in the order written, with or without separators. Blank text is no cards.
///
/// ```
/// use railbird::cards::{Notation, parse_cards};
///
/// let english = parse_cards("[A♠ 10h]", Notation::English)?;
/// assert_eq!(english, parse_cards("1P,10C", Notation::Spanish)?);
/// assert!(parse_cards("AhAh", Notation::English).is_err());
/// # Ok::<(), railbird::cards::CardsError>(())
/// ```
pub fn parse_cards(text: &str, notation: Notation) -> Result<Vec<Card>, CardsError> {
    if text.len() > MAX_BYTES {
        return Err(CardsError(format!(
            "{} is too long for a list of cards; the limit is {MAX_BYTES} bytes",
            quote(text)
        )));
    }
    let (mut cards, mut seen) = (Vec::new(), CardSet::EMPTY);
    for word in clean(text).split(|c| is_separator(c) || matches!(c, '-' | '/' | '|')) {
        let mut rest = word;
        while !rest.is_empty() {
            let (card, tail) = notation
                .take_card(rest)
                .ok_or_else(|| not_a_card(word, rest, notation))?;
            if !seen.insert(card) {
                return Err(CardsError(format!("\"{card}\" is there twice")));
            }
            cards.push(card);
            rest = tail;
        }
    }
    Ok(cards)
}

fn not_a_card(word: &str, rest: &str, notation: Notation) -> CardsError {
    let advice = notation
        .mix_up(word)
        .unwrap_or(notation.how_to_write_a_card());
    // Point at the one card where the word is a short run of them.
    let digits = rest.chars().take_while(char::is_ascii_digit).count();
    let culprit: String = rest.chars().take(digits.max(1) + 1).collect();
    CardsError(if culprit == word || word.len() > 24 {
        format!("{} is not a card; {advice}", quote(word))
    } else {
        let (culprit, word) = (quote(&culprit), quote(word));
        format!("{culprit} in {word} is not a card; {advice}")
    })
}

/// Reads English notation, as [`parse_cards`] does.
impl FromStr for CardSet {
    type Err = CardsError;

    fn from_str(text: &str) -> Result<CardSet, CardsError> {
        Ok(parse_cards(text, Notation::English)?.into_iter().collect())
    }
}

impl FromStr for Card {
    type Err = CardsError;

    fn from_str(text: &str) -> Result<Card, CardsError> {
        let mut chars = text.chars();
        let rank = chars.next().and_then(Rank::from_char);
        let suit = chars.next().and_then(Suit::from_char);
        let (Some(rank), Some(suit), None) = (rank, suit, chars.next()) else {
            let (text, advice) = (quote(text), Notation::English.how_to_write_a_card());
            return Err(CardsError(format!("{text} is not a card; {advice}")));
        };
        Ok(Card::new(rank, suit))
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}
