//! The fields that follow from others, and the checks of one field against another.

use std::iter::zip;

use crate::cards::Card;
use crate::game::{ActionKind, Chips, SeatState};
use crate::vision::{ControlKind, Field, Reading, SeatReading};

/// Nobody is asked to act without cards, so the buttons or the cards are then misread.
pub fn turn(reading: &mut Reading) {
    if reading.hero_turn == Field::Value(true) && reading.hole == Field::Absent {
        (reading.hole, reading.hero_turn) = (Field::Unreadable, Field::Unreadable);
        if let Some(hero) = reading.hero.value() {
            reading.seats[hero.index()].state = Field::Unreadable;
        }
    }
}

/// Fills in the derived fields, and makes unreadable any that contradict each other. The pot comes as
/// it is shown, and `all_bets` is the sum of this street's bets, if that is shown and was read.
pub fn complete(
    reading: &mut Reading,
    excludes_bets: bool,
    raise_to: bool,
    all_bets: Option<Chips>,
) {
    distinct_cards(reading);
    let is_asked = reading.hero_turn == Field::Value(true);
    // Nobody is asked to act alone.
    if is_asked && reading.opponents == Field::Value(0) {
        reading.opponents = Field::Unreadable;
    }
    // The blinds are in the pot by then.
    if is_asked && !excludes_bets && reading.pot.known() == Some(Chips::ZERO) {
        reading.pot = Field::Unreadable;
    }
    pot(reading, all_bets, excludes_bets);
    prices(reading, raise_to);
    if is_asked && contradicts_stack(reading) {
        [reading.stack, reading.to_call, reading.min_raise] = [Field::Unreadable; 3];
        if let Some(hero) = reading.hero.value() {
            let seat = &mut reading.seats[hero.index()];
            (seat.stack, seat.state) = (Field::Unreadable, Field::Unreadable);
        }
    }
    if let (None, Some([small, big])) = (reading.big_blind.value(), posted_blinds(reading)) {
        (reading.small_blind, reading.big_blind) = (Field::Value(small), Field::Value(big));
    }
}

/// The first card that `cards` has a second time.
pub fn repeated_card(cards: &[Card]) -> Option<Card> {
    (1..cards.len())
        .find(|&at| cards[..at].contains(&cards[at]))
        .map(|at| cards[at])
}

/// Makes unreadable the hole cards and the board, if they repeat a card.
fn distinct_cards(reading: &mut Reading) {
    if matches!(reading.hole, Field::Value([left, right]) if left == right) {
        reading.hole = Field::Unreadable;
    }
    let Field::Value(board) = &reading.board else {
        return;
    };
    let hole = reading.hole.value();
    let is_shared = hole.iter().flatten().any(|card| board.contains(card));
    if is_shared || repeated_card(board).is_some() {
        reading.board = Field::Unreadable;
    }
    if is_shared {
        reading.hole = Field::Unreadable;
    }
}

/// Every seat's bet, if all were read.
fn bets(reading: &Reading) -> Option<Vec<Chips>> {
    let bets: Option<Vec<Chips>> = reading.seats.iter().map(|seat| seat.bet.known()).collect();
    bets.filter(|bets| bets.len() > 1)
}

fn pot(reading: &mut Reading, shown: Option<Chips>, excludes_bets: bool) {
    let summed: Option<Chips> = bets(reading).map(|bets| bets.into_iter().sum());
    let agree = match (summed, shown, reading.pot) {
        (Some(summed), Some(shown), _) => summed == shown,
        (Some(summed), None, Field::Value(pot)) => excludes_bets || summed <= pot,
        _ => true,
    };
    reading.pot = match (reading.pot.known(), shown.or(summed)) {
        _ if !agree => Field::Unreadable,
        (Some(pot), Some(bets)) if excludes_bets => Field::Value(pot + bets),
        _ if excludes_bets => Field::Unreadable,
        _ => reading.pot,
    };
    if !agree {
        for seat in &mut reading.seats {
            seat.bet = Field::Unreadable;
        }
    }
}

fn hero_bet(reading: &Reading) -> Option<Chips> {
    reading.seats[reading.hero.value()?.index()].bet.known()
}

/// What the hero's bet is short of the highest. That of a player who has folded may be of an earlier street.
pub fn owed(reading: &Reading) -> Option<Chips> {
    let bets = zip(bets(reading)?, &reading.seats);
    let live = bets.filter(|it| it.1.state != Field::Value(SeatState::Folded));
    Some(
        live.map(|it| it.0)
            .max()?
            .saturating_sub(hero_bet(reading)?),
    )
}

/// The amount on the live button of this `kind`, if there is such a button.
fn amount_on(reading: &Reading, kind: ActionKind) -> Option<Field<Chips>> {
    Some(reading.control(ControlKind::Act(kind))?.amount)
}

/// Before the flop the whole big blind is due, even if a short stack posted less of it.
fn may_exceed_bets(reading: &Reading) -> bool {
    let is_all_in = |seat: &SeatReading| seat.state == Field::Value(SeatState::AllIn);
    (reading.board.as_ref().value()).is_none_or(|board| board.is_empty())
        && reading.seats.iter().any(is_all_in)
}

/// Whether the live buttons offer what the hero's stack, as read, could not pay.
fn contradicts_stack(reading: &Reading) -> bool {
    let Some(stack) = reading.stack.known() else {
        return false;
    };
    let price = amount_on(reading, ActionKind::Call).and_then(Field::value);
    // Some clients name the whole of a call that the stack cannot cover. The bets then bear it out.
    let is_owed = |price| {
        owed(reading)
            .is_some_and(|owed| price == owed || (price > owed && may_exceed_bets(reading)))
    };
    let can_raise = amount_on(reading, ActionKind::Raise).is_some();
    stack == Chips::ZERO
        || price.is_some_and(|price| price > stack && (can_raise || !is_owed(price)))
        || reading.min_raise.value().is_some_and(|least| least > stack)
}

/// What calling and raising cost.
fn prices(reading: &mut Reading, raise_to: bool) {
    if reading.hero_turn != Field::Value(true) {
        let unasked = if reading.hero_turn == Field::Unreadable {
            Field::Unreadable
        } else {
            Field::Absent
        };
        (reading.to_call, reading.min_raise) = (unasked, unasked);
        return;
    }
    let on = |kind| amount_on(reading, kind);
    let (own, owed) = (hero_bet(reading), owed(reading));
    let stack = reading.stack.value();
    let capped = |chips: Chips| stack.map_or(chips, |stack| chips.min(stack));
    let to_call = match (on(ActionKind::Check), on(ActionKind::Call)) {
        (Some(_), None) => {
            Some(Chips::ZERO).filter(|_| owed.is_none_or(|owed| owed == Chips::ZERO))
        }
        (None, Some(Field::Value(price))) => {
            let agrees = |owed: Chips| match stack {
                Some(_) => {
                    capped(owed) == capped(price) || (price > owed && may_exceed_bets(reading))
                }
                None => price <= owed,
            };
            Some(capped(price)).filter(|_| owed.is_none_or(agrees))
        }
        (None, Some(Field::Absent)) => stack
            .and(owed)
            .map(capped)
            .filter(|&owed| owed > Chips::ZERO),
        (None, None) if !reading.buttons_hidden && on(ActionKind::AllIn).is_some() => {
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
        Some(Field::Value(total)) if raise_to => own.map(|own| total.saturating_sub(own)).into(),
        Some(Field::Value(added)) => Field::Value(added),
        None if !reading.buttons_hidden => Field::Absent,
        _ => Field::Unreadable,
    };
    reading.to_call = to_call.into();
}

/// The blinds, while both lie as they were posted.
fn posted_blinds(reading: &Reading) -> Option<[Chips; 2]> {
    (reading.board.as_ref().value()).filter(|board| board.is_empty())?;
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
