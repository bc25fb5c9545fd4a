//! One entry of a history's `actions`.

use std::fmt;

use arrayvec::ArrayVec;

use crate::cards::Card;
use crate::game::{Amount, Board, MAX_SEATS, Seat};

const NOT_AN_ACTION: &str =
    "not a hold'em action; the forms are d dh p1 AhKh, d db 2c, p1 f, p1 cc, p1 cbr 50 and p1 sm";

/// Unknown hole cards are left out. Those shown are `None` unless both are known.
#[derive(Debug, Clone)]
pub(super) enum PhhAction {
    Nothing,
    DealHole(Seat, ArrayVec<Card, 2>),
    DealBoard(Board),
    DealUnknownBoard,
    Fold(Seat),
    CheckOrCall(Seat),
    RaiseTo(Seat, Amount),
    Show(Seat, Option<[Card; 2]>),
    Muck(Seat),
}

impl PhhAction {
    pub fn parse(text: &str) -> Result<PhhAction, &'static str> {
        let mut words = text.split('#').next().unwrap_or(text).split_whitespace();
        Ok(match [(); 5].map(|()| words.next().unwrap_or("")) {
            ["", ..] => PhhAction::Nothing,
            ["d", "dh", player, cards, ""] => PhhAction::DealHole(seat(player)?, hole(cards)?),
            ["d", "db", cards, "", ""] => board(cards)?,
            [player, "f", "", ..] => PhhAction::Fold(seat(player)?),
            [player, "cc", "", ..] => PhhAction::CheckOrCall(seat(player)?),
            [player, "cbr", to, "", ""] => {
                let amount = to.parse().ok().and_then(Amount::new);
                PhhAction::RaiseTo(seat(player)?, amount.ok_or("the amount is not a number")?)
            }
            [player, "sm", "", ..] => PhhAction::Muck(seat(player)?),
            [player, "sm", "-", "", ""] => PhhAction::Show(seat(player)?, None),
            [player, "sm", cards, "", ""] => {
                PhhAction::Show(seat(player)?, hole(cards)?.into_inner().ok())
            }
            _ => return Err(NOT_AN_ACTION),
        })
    }
}

impl fmt::Display for PhhAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = |seat: &Seat| format!("p{}", seat.index() + 1);
        let cards = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<String>();
        match self {
            PhhAction::Nothing => Ok(()),
            PhhAction::DealHole(seat, hole) => {
                write!(f, "d dh {} {:?<4}", player(seat), cards(hole))
            }
            PhhAction::DealBoard(board) => write!(f, "d db {}", cards(board)),
            PhhAction::DealUnknownBoard => write!(f, "d db ??"),
            PhhAction::Fold(seat) => write!(f, "{} f", player(seat)),
            PhhAction::CheckOrCall(seat) => write!(f, "{} cc", player(seat)),
            PhhAction::RaiseTo(seat, total) => write!(f, "{} cbr {total}", player(seat)),
            PhhAction::Show(seat, Some(hole)) => write!(f, "{} sm {}", player(seat), cards(hole)),
            PhhAction::Show(seat, None) => write!(f, "{} sm -", player(seat)),
            PhhAction::Muck(seat) => write!(f, "{} sm", player(seat)),
        }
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

fn hole(text: &str) -> Result<ArrayVec<Card, 2>, &'static str> {
    if cards(text).count() > 2 {
        return Err("a hold'em player holds two cards");
    }
    cards(text).filter_map(Result::transpose).collect()
}

fn board(text: &str) -> Result<PhhAction, &'static str> {
    if cards(text).count() > 5 {
        return Err("a board has five cards");
    }
    let known: Option<Board> = cards(text).collect::<Result<_, _>>()?;
    Ok(known.map_or(PhhAction::DealUnknownBoard, PhhAction::DealBoard))
}
