//! A turn that a person asks the adviser about, however they described it.

use super::line::{seat_name, written};
use crate::cards::Combo;
use crate::game::{
    Event, Hand, Next, Seat, SeatSet, SeatState, Situation, place_named, preflop_order,
};
use crate::strategy::{Advice, Assumptions, Strategy, Thinking};

/// Why a hand has no turn to advise on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InquiryError(String);

/// All that the player to act knows.
#[derive(Debug, Clone)]
pub struct Inquiry {
    /// The hand so far. Without it, the adviser infers a likely one.
    pub events: Vec<Event>,
    /// The turn.
    pub situation: Situation,
    /// How many of an amount's last digits are decimals.
    pub decimals: u32,
}

impl Inquiry {
    /// The turn at which `hand` stands. The player holds `hole`, unless the hand already says what they hold.
    pub fn at(hand: &Hand, hole: Option<Combo>, decimals: u32) -> Result<Inquiry, InquiryError> {
        let Next::Act(seat) = hand.next() else {
            return Err(InquiryError(
                "it does not stop at a player's turn; leave out the actions from that turn on"
                    .into(),
            ));
        };
        let mut hand = hand.clone();
        if let Some(hole) = hole {
            hand.deal_hole(seat, hole.cards())
                .map_err(|error| InquiryError(format!("the hole cards: {error}")))?;
        }
        let unknown = || {
            InquiryError(format!(
                "it is p{}'s turn, whose cards are unknown; give them too",
                seat.index() + 1
            ))
        };
        Ok(Inquiry {
            situation: hand.situation().ok_or_else(unknown)?,
            events: hand.events().to_vec(),
            decimals,
        })
    }

    fn dealt(&self) -> SeatSet {
        let seats = (0..).map(Seat).zip(&self.situation.seats);
        let taken = seats.filter(|(_, view)| view.state != Some(SeatState::Empty));
        taken.map(|(seat, _)| seat).collect()
    }

    /// `BTN`, `BB` and so on.
    pub fn name(&self, seat: Seat) -> &'static str {
        seat_name(
            self.dealt(),
            self.situation.button.unwrap_or_default(),
            seat,
        )
    }

    /// The others who are still in, in the order of play before the flop.
    pub fn opponents(&self) -> Vec<Seat> {
        let situation = &self.situation;
        let mut seats = preflop_order(self.dealt(), situation.button.unwrap_or_default());
        let is_in = |seat: &Seat| {
            situation.seats[seat.index()]
                .state
                .is_some_and(SeatState::in_hand)
        };
        seats.retain(|seat| *seat != situation.hero && is_in(seat));
        seats
    }

    /// The seat that is still in with this position, or the one to act for `hero`.
    pub fn seat_named(&self, name: &str) -> Option<Seat> {
        let (hero, button) = (self.situation.hero, self.situation.button?);
        if name.eq_ignore_ascii_case("hero") {
            return Some(hero);
        }
        let order = preflop_order(self.dealt(), button);
        let seat = order[place_named(name, order.len())??];
        (seat == hero || self.opponents().contains(&seat)).then_some(seat)
    }

    /// The advice of a fresh `strategy`, if it gives any.
    pub fn ask(
        &self,
        strategy: &mut dyn Strategy,
        assumptions: &Assumptions,
        thinking: &Thinking,
    ) -> Option<Advice> {
        self.events.iter().for_each(|event| strategy.observe(event));
        strategy.advise(&self.situation, assumptions, thinking)
    }

    /// The line on which `advice` rests, up to the turn.
    pub fn line(&self, advice: &Advice) -> String {
        let line = written(
            advice.likely_line.as_ref().unwrap_or(&self.events),
            self.decimals,
        );
        let hero = self.name(self.situation.hero);
        match advice.likely_line.as_ref().unwrap_or(&self.events).last() {
            None => String::new(),
            Some(Event::Dealt(_)) => format!("{line}: {hero}"),
            _ if line.is_empty() => hero.to_owned(),
            _ => format!("{line}, {hero}"),
        }
    }
}
