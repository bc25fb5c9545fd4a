//! The fields that follow from others, and the checks of one field against another.

use super::{ControlKind, Field, Reading, SeatReading};
use crate::cards::Card;
use crate::game::{ActionKind, Chips, SeatState};

/// What was read that is no field of a [`Reading`] as it stands.
pub(super) struct Totals {
    /// The pot as shown.
    pub pot: Field<Chips>,
    /// The sum of this street's bets, if the client shows it.
    pub bets: Option<Field<Chips>>,
    pub pot_excludes_bets: bool,
    /// Whether the raise button names a total, and not the chips added.
    pub raise_to: bool,
    pub all_buttons_read: bool,
}

/// Fills in the derived fields, and makes unreadable any that contradict each other.
pub(super) fn complete(reading: &mut Reading, totals: &Totals) {
    distinct_cards(reading);
    reading.opponents = opponents(reading).map_or(Field::Unreadable, Field::Value);
    pot(reading, totals);
    prices(reading, totals);
    if let (None, Some([small, big])) = (reading.big_blind.value(), posted_blinds(reading)) {
        (reading.small_blind, reading.big_blind) = (Field::Value(small), Field::Value(big));
    }
}

/// The first card that `cards` has a second time.
pub(super) fn repeated_card(cards: &[Card]) -> Option<Card> {
    (1..cards.len())
        .find(|&at| cards[..at].contains(&cards[at]))
        .map(|at| cards[at])
}

fn distinct_cards(reading: &mut Reading) {
    if reading
        .hole
        .value()
        .is_some_and(|hole| repeated_card(&hole).is_some())
    {
        reading.hole = Field::Unreadable;
    }
    let Field::Value(board) = &reading.board else {
        return;
    };
    let is_shared = reading
        .hole
        .value()
        .is_some_and(|hole| hole.iter().any(|card| board.contains(card)));
    if is_shared || repeated_card(board).is_some() {
        reading.board = Field::Unreadable;
    }
    if is_shared {
        reading.hole = Field::Unreadable;
    }
}

fn opponents(reading: &Reading) -> Option<u8> {
    if reading.hero == Field::Unreadable || reading.seats.len() < 2 {
        return None;
    }
    let hero = reading.hero.value().map(|seat| seat.index());
    let others = reading
        .seats
        .iter()
        .enumerate()
        .filter(|(seat, _)| Some(*seat) != hero);
    let count: Option<u8> = others
        .map(|(_, seat)| Some(u8::from(seat.state.value()?.in_hand())))
        .sum();
    // Nobody is asked to act alone.
    count.filter(|&count| count > 0 || reading.hero_turn != Field::Value(true))
}

/// Every seat's bet, if all were read.
fn bets(reading: &Reading) -> Option<Vec<Chips>> {
    let bets: Option<Vec<Chips>> = reading.seats.iter().map(|seat| seat.bet.known()).collect();
    bets.filter(|bets| bets.len() > 1)
}

fn pot(reading: &mut Reading, totals: &Totals) {
    let summed: Option<Chips> = bets(reading).map(|bets| bets.into_iter().sum());
    let shown = totals.bets.and_then(Field::known);
    let agree = match (summed, shown, totals.pot) {
        (Some(summed), Some(shown), _) => summed == shown,
        (Some(summed), None, Field::Value(pot)) => totals.pot_excludes_bets || summed <= pot,
        _ => true,
    };
    reading.pot = match (totals.pot.known(), shown.or(summed)) {
        _ if !agree => Field::Unreadable,
        (Some(pot), Some(bets)) if totals.pot_excludes_bets => Field::Value(pot + bets),
        _ if totals.pot_excludes_bets => Field::Unreadable,
        _ => totals.pot,
    };
    if !agree {
        reading
            .seats
            .iter_mut()
            .for_each(|seat| seat.bet = Field::Unreadable);
    }
}

/// What calling and raising cost.
fn prices(reading: &mut Reading, totals: &Totals) {
    if reading.hero_turn != Field::Value(true) {
        let unasked = if reading.hero_turn == Field::Unreadable {
            Field::Unreadable
        } else {
            Field::Absent
        };
        (reading.to_call, reading.min_raise) = (unasked, unasked);
        return;
    }
    let on = |kind| {
        reading
            .control(ControlKind::Act(kind))
            .map(|control| control.amount)
    };
    let own = reading
        .hero
        .value()
        .and_then(|hero| reading.seats[hero.index()].bet.known());
    let owed = bets(reading).and_then(|bets| Some(bets.into_iter().max()? - own?));
    let stack = reading.stack.value();
    let capped = |chips: Chips| stack.map_or(chips, |stack| chips.min(stack));
    let to_call = match (on(ActionKind::Check), on(ActionKind::Call)) {
        (Some(_), None) => {
            Some(Chips::ZERO).filter(|_| owed.is_none_or(|owed| owed == Chips::ZERO))
        }
        (None, Some(Field::Value(price))) => {
            // Before the flop the whole big blind is due, even if a short stack posted less of it.
            let may_exceed = reading
                .board
                .as_ref()
                .value()
                .is_none_or(|board| board.is_empty())
                && reading
                    .seats
                    .iter()
                    .any(|seat| seat.state == Field::Value(SeatState::AllIn));
            let agrees = |owed: Chips| match stack {
                Some(_) => capped(owed) == capped(price) || (may_exceed && price > owed),
                None => price <= owed,
            };
            Some(capped(price)).filter(|_| owed.is_none_or(agrees))
        }
        (None, Some(Field::Absent)) => stack
            .and(owed)
            .map(capped)
            .filter(|&owed| owed > Chips::ZERO),
        (None, None) if totals.all_buttons_read && on(ActionKind::AllIn).is_some() => {
            stack.filter(|&stack| owed.is_some_and(|owed| owed >= stack))
        }
        _ => None,
    };
    let typed = reading
        .control(ControlKind::Amount)
        .map_or(Field::Unreadable, |field| field.amount);
    let shown = on(ActionKind::Raise).or(on(ActionKind::Bet));
    reading.min_raise = match shown.map(|shown| if shown == Field::Absent { typed } else { shown })
    {
        Some(Field::Value(total)) if totals.raise_to => own.map_or(Field::Unreadable, |own| {
            Field::Value(total.saturating_sub(own))
        }),
        Some(Field::Value(added)) => Field::Value(added),
        None if totals.all_buttons_read => Field::Absent,
        _ => Field::Unreadable,
    };
    reading.to_call = to_call.map_or(Field::Unreadable, Field::Value);
}

/// The blinds, while both lie as they were posted.
fn posted_blinds(reading: &Reading) -> Option<[Chips; 2]> {
    reading
        .board
        .as_ref()
        .value()
        .filter(|board| board.is_empty())?;
    let mut seated: Vec<&SeatReading> = Vec::new();
    for seat in reading.button.value()?.clockwise(reading.seats.len()) {
        let seat = &reading.seats[seat.index()];
        if seat.state.value()? != SeatState::Empty {
            seated.push(seat);
        }
    }
    let blinds = match seated[..] {
        [big, button] => [button, big],
        [small, big, ..] => [small, big],
        _ => return None,
    };
    let [small, big] = [blinds[0].bet.value()?, blinds[1].bet.value()?];
    let is_unmoved = |seat: &SeatReading| {
        seat.last_action == Field::Absent && seat.state == Field::Value(SeatState::Active)
    };
    // A label goes when its seat is to act again, but by then the other blind has one, and
    // somebody has raised.
    let has_folded = blinds[0].state == Field::Value(SeatState::Folded);
    let is_unraised = bets(reading).is_some_and(|bets| bets.iter().all(|&bet| bet <= big));
    let as_posted = is_unmoved(blinds[1])
        && (is_unmoved(blinds[0]) || (has_folded && is_unraised && small < big));
    (as_posted && small <= big && big.0 <= 3 * small.0).then_some([small, big])
}
