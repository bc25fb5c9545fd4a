//! The things that a user is asked to point at, and the words that ask.

use crate::vision::profile::{Meaning, Spec};

/// A part of a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Stack,
    Bet,
    /// The left (0) or the right (1) of its two cards, face up.
    Hole(usize),
    Backs,
    Dealer,
    Hero,
    Sit,
}

/// One rectangle to mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Table,
    Anchor(usize),
    FirstCard,
    LastCard,
    Rank,
    Suit,
    Pot,
    SmallBlind,
    BigBlind,
    HandNumber,
    /// The picture of a card's back, the dealer button, the hero's marker or a free seat.
    Picture(Meaning),
    Seat(usize, Part),
    Button(Meaning),
    Caption(Meaning),
    Amount(Meaning),
    AmountField,
}

impl Step {
    /// Every step for a table such as `spec`'s, in the order in which they are asked.
    pub fn all(spec: &Spec) -> Vec<Step> {
        use Meaning::*;
        use Step::*;
        let hero = spec.hero.map(|seat| seat.index());
        let mut steps = vec![
            Table,
            Anchor(0),
            Anchor(1),
            FirstCard,
            LastCard,
            Rank,
            Suit,
            Pot,
        ];
        steps.extend([Picture(Back), Picture(Dealer)]);
        if hero.is_none() {
            steps.extend([Picture(Hero), Picture(Sit)]);
        }
        for seat in 0..spec.seats.len() {
            let mut parts = vec![Part::Stack, Part::Bet, Part::Dealer];
            if hero != Some(seat) {
                parts.push(Part::Backs);
            }
            if hero.is_none_or(|hero| hero == seat) {
                parts.extend([Part::Hole(0), Part::Hole(1)]);
            }
            if hero.is_none() {
                parts.extend([Part::Hero, Part::Sit]);
            }
            steps.extend(parts.into_iter().map(|part| Seat(seat, part)));
        }
        for meaning in [Fold, Call, Check, Raise, Bet, AllIn] {
            steps.extend([Button(meaning), Caption(meaning)]);
            steps.extend(matches!(meaning, Call | Raise).then_some(Amount(meaning)));
        }
        steps.extend([AmountField, SmallBlind, BigBlind, HandNumber]);
        for meaning in [Rebuy, NewGame, Leave] {
            steps.extend([Button(meaning), Caption(meaning)]);
        }
        steps
    }

    /// Whether the bot cannot play without it.
    pub fn is_needed(self) -> bool {
        use Meaning::*;
        match self {
            Step::Anchor(index) => index == 0,
            Step::SmallBlind | Step::BigBlind | Step::HandNumber | Step::AmountField => false,
            Step::Picture(meaning) => meaning != Sit,
            Step::Seat(_, part) => part != Part::Sit,
            Step::Button(meaning) | Step::Caption(meaning) | Step::Amount(meaning) => {
                matches!(meaning, Fold | Check | Call | Bet | Raise)
            }
            _ => true,
        }
    }

    /// Whether its pixels are kept, so that the frame on show must have the thing in it.
    pub fn cuts_picture(self) -> bool {
        matches!(self, Step::Anchor(_) | Step::Picture(_) | Step::Caption(_))
    }

    /// Its name in a list.
    pub fn name(self) -> String {
        match self {
            Step::Table => "table".to_owned(),
            Step::Anchor(index) => format!("anchor {}", index + 1),
            Step::FirstCard => "first board card".to_owned(),
            Step::LastCard => "fifth board card".to_owned(),
            Step::Rank => "rank".to_owned(),
            Step::Suit => "suit".to_owned(),
            Step::Pot => "pot".to_owned(),
            Step::SmallBlind => "small blind".to_owned(),
            Step::BigBlind => "big blind".to_owned(),
            Step::HandNumber => "hand number".to_owned(),
            Step::AmountField => "amount field".to_owned(),
            Step::Picture(meaning) => format!("{} picture", word(meaning)),
            Step::Button(meaning) => format!("{} button", word(meaning)),
            Step::Caption(meaning) => format!("{} caption", word(meaning)),
            Step::Amount(meaning) => format!("{} amount", word(meaning)),
            Step::Seat(seat, part) => {
                let part = match part {
                    Part::Stack => "stack",
                    Part::Bet => "bet",
                    Part::Hole(0) => "left card",
                    Part::Hole(_) => "right card",
                    Part::Backs => "cards",
                    Part::Dealer => "dealer",
                    Part::Hero => "hero marker",
                    Part::Sit => "sit button",
                };
                format!("seat {seat} {part}")
            }
        }
    }

    /// What to mark.
    pub fn instruction(self) -> &'static str {
        match self {
            Step::Table => {
                "The whole table. If the picture shows nothing else, accept it as it is."
            }
            Step::Anchor(0) => {
                "Something large and sharp that never changes and is never covered, such as a logo."
            }
            Step::Anchor(_) => "A second such thing, far from the first. It makes scaling exact.",
            Step::FirstCard => "The first card of the flop, from corner to corner.",
            Step::LastCard => "The river card, from corner to corner.",
            Step::Rank => "The rank in the corner of the first flop card, with room for a 10.",
            Step::Suit => "The suit nearest to that rank, on the same card.",
            Step::Pot => "The pot's amount, with room for the longest.",
            Step::SmallBlind | Step::BigBlind | Step::HandNumber => {
                "That number alone, if the table always shows it, with room for the longest."
            }
            Step::Picture(Meaning::Back) => "A patch well inside an opponent's face-down card.",
            Step::Picture(Meaning::Dealer) => {
                "A patch inside the dealer button, with none of the felt."
            }
            Step::Picture(Meaning::Hero) => "The marker that says which seat is yours, closely.",
            Step::Picture(_) => "The caption of the button that takes a free seat, closely.",
            Step::Seat(0, Part::Stack) => {
                "Seat 0's stack, with room for the longest. Seat 0 is yours, if yours is fixed."
            }
            Step::Seat(_, Part::Stack) => "The stack of the next seat clockwise.",
            Step::Seat(_, Part::Bet) => {
                "Where this seat's bet is written, with room for the longest."
            }
            Step::Seat(_, Part::Hole(_)) => "That card, face up: all of it that is not covered.",
            Step::Seat(_, Part::Backs) => "Around this seat's face-down cards.",
            Step::Seat(_, Part::Dealer) => "Around the place of this seat's dealer button.",
            Step::Seat(_, Part::Hero) => "Around the place of your marker, when you sit here.",
            Step::Seat(_, Part::Sit) => "The button that takes this seat when it is free.",
            Step::Button(_) => "The whole button. The bot clicks its middle.",
            Step::Caption(_) => "Its word, closely and without any amount, while it is your turn.",
            Step::Amount(_) => "The amount on that button, with room for the longest.",
            Step::AmountField => "The inside of the box where a bet is typed.",
        }
    }
}

/// A meaning in a step's name.
pub(super) fn word(meaning: Meaning) -> String {
    match meaning {
        Meaning::Back => "card back".to_owned(),
        Meaning::AllIn => "all-in".to_owned(),
        Meaning::NewGame => "new game".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    }
}
