//! One entry of a history's `actions`.

use super::amount::Amount;
use crate::cards::Card;
use crate::game::{Board, Hand, MAX_SEATS, Seat};

const NOT_AN_ACTION: &str =
    "not a hold'em action; the forms are d dh p1 AhKh, d db 2c, p1 f, p1 cc, p1 cbr 50 and p1 sm";

/// Hole cards are `None` unless both are known: one card decides no showdown.
#[derive(Debug, Clone)]
pub(super) enum Notation {
    Nothing,
    DealHole(Seat, Option<[Card; 2]>),
    DealBoard(Board),
    Fold(Seat),
    CheckOrCall(Seat),
    RaiseTo(Seat, Amount),
    Show(Seat, Option<[Card; 2]>),
    Muck(Seat),
}

impl Notation {
    pub fn parse(text: &str) -> Result<Notation, &'static str> {
        let mut words = text.split('#').next().unwrap_or(text).split_whitespace();
        Ok(match [(); 5].map(|()| words.next().unwrap_or("")) {
            ["", ..] => Notation::Nothing,
            ["d", "dh", player, cards, ""] => Notation::DealHole(seat(player)?, hole(cards)?),
            ["d", "db", cards, "", ""] => Notation::DealBoard(board(cards)?),
            [player, "f", "", ..] => Notation::Fold(seat(player)?),
            [player, "cc", "", ..] => Notation::CheckOrCall(seat(player)?),
            [player, "cbr", to, "", ""] => {
                let amount = to.parse().ok().and_then(Amount::new);
                Notation::RaiseTo(seat(player)?, amount.ok_or("the amount is not a number")?)
            }
            [player, "sm", "", ..] => Notation::Muck(seat(player)?),
            [player, "sm", "-", "", ""] => Notation::Show(seat(player)?, None),
            [player, "sm", cards, "", ""] => Notation::Show(seat(player)?, hole(cards)?),
            _ => return Err(NOT_AN_ACTION),
        })
    }

    /// Plays it on `hand`, whose chips are units of the last of `decimals`.
    pub fn apply(&self, hand: &mut Hand, decimals: u32) -> Result<(), String> {
        let played = match *self {
            Notation::Nothing | Notation::DealHole(_, None) => Ok(()),
            Notation::DealHole(seat, Some(cards)) => hand.deal_hole(seat, cards),
            Notation::DealBoard(ref cards) => hand.deal_board(cards),
            Notation::Fold(seat) => hand.fold(seat),
            Notation::CheckOrCall(seat) => hand.check_or_call(seat),
            Notation::RaiseTo(seat, to) => hand.raise_to(seat, to.chips(decimals)?),
            Notation::Show(seat, cards) => {
                let cards = cards.or(hand.hole(seat));
                cards.map_or(Ok(()), |cards| hand.show(seat, cards))
            }
            Notation::Muck(seat) => hand.muck(seat),
        };
        played.map_err(|error| match (error.to_string(), decimals) {
            (message, 1..) if matches!(self, Notation::RaiseTo(..)) => {
                format!(
                    "{message} (in units of {})",
                    1.0 / f64::from(10u32.pow(decimals))
                )
            }
            (message, _) => message,
        })
    }
}

fn seat(player: &str) -> Result<Seat, &'static str> {
    match player.strip_prefix('p').map(str::parse::<usize>) {
        Some(Ok(number @ 1..=MAX_SEATS)) => Ok(Seat(number as u8 - 1)),
        _ => Err("a player is one of p1 to p10"),
    }
}

/// Cards written with nothing between them; `None` for one with a question mark.
fn cards(text: &str) -> impl Iterator<Item = Result<Option<Card>, &'static str>> {
    (0..text.len()).step_by(2).map(|at| {
        let name = text.get(at..at + 2).unwrap_or("");
        match name.parse() {
            Ok(card) => Ok(Some(card)),
            Err(_) if name.contains('?') => Ok(None),
            Err(_) => Err("a card is a rank and a suit, such as Ah or Tc, or ?? if unknown"),
        }
    })
}

fn hole(text: &str) -> Result<Option<[Card; 2]>, &'static str> {
    let mut cards = cards(text);
    match [(); 3].map(|()| cards.next()) {
        [Some(a), Some(b), None] => Ok(a?.zip(b?).map(Into::into)),
        _ => Err("a hold'em player holds two cards"),
    }
}

fn board(text: &str) -> Result<Board, &'static str> {
    let mut board = Board::new();
    for card in cards(text) {
        let card = card?.ok_or("a board card must be known")?;
        board.try_push(card).or(Err("a board has five cards"))?;
    }
    Ok(board)
}
