//! Turns a decision of a played hand into a spot for the calculator or the solver. Amounts are in big blinds.

use super::grade::{Grader, blinds};
use crate::cards::{Card, Range};
use crate::game::notation::written_in_blinds;
use crate::game::{Chips, Hand, Next, Seat};
use crate::study::spot::{Field, Player, Spot};

fn in_blinds(hand: &Hand, chips: Chips) -> f64 {
    chips.as_f64() / hand.setup().min_bet.as_f64()
}

/// A spot between `players` on the board of `hand`, with its pot.
fn spot(hand: &Hand, players: &[(Seat, Range)]) -> Spot {
    let player = |(seat, _): &(Seat, Range)| Player {
        name: hand.setup().seat_name(*seat).to_owned(),
        range: String::new(),
    };
    let mut spot = Spot {
        players: players.iter().map(player).collect(),
        pot: blinds(in_blinds(hand, hand.pot())),
        ..Spot::default()
    };
    for (at, (_, range)) in players.iter().enumerate() {
        // Two decimals keep a range short enough to read and edit.
        spot.set_range(
            at,
            &Range::from_fn(|combo| (100.0 * range.weight(combo)).round() / 100.0),
        );
    }
    spot.set_cards(Field::Board, hand.board());
    spot
}

/// The turn at which `hand` stands: the player's cards against the ranges that the adviser gives the others.
pub fn calculator_spot(hand: &Hand, grader: &mut Grader) -> Result<Spot, &'static str> {
    let (turn, advice) = (hand.spot())
        .zip(grader.advise(hand))
        .ok_or("the adviser has no answer here")?;
    let hero = turn.hero;
    let others = advice.ranges.into_iter().filter(|(seat, _)| *seat != hero);
    let players: Vec<_> = [(hero, Range::from(turn.hole))]
        .into_iter()
        .chain(others)
        .collect();
    let effective = |chips: &dyn Fn(Seat) -> Chips| {
        let others = hand.live().iter().filter(|&seat| seat != hero);
        blinds(in_blinds(
            hand,
            others.map(chips).max().unwrap_or_default().min(chips(hero)),
        ))
    };
    let by_pot = Spot {
        to_call: blinds(in_blinds(hand, turn.to_call)),
        stack: effective(&|seat| {
            (hand.stack(seat) + hand.bet(seat)).saturating_sub(hand.bet(hero))
        }),
        ..spot(hand, &players)
    };

    // The line tells the adviser more, where the calculator's table of equal stacks can play it.
    let (setup, name) = (hand.setup(), &by_pot.players[0].name);
    let ante = if setup.antes.iter().any(|&ante| ante > Chips::ZERO) {
        " ante"
    } else {
        ""
    };
    let with_line = Spot {
        line: format!(
            "{}max{ante} {} {name}",
            setup.dealt().len(),
            written_in_blinds(hand)
        ),
        stack: effective(&|seat| setup.stacks[seat.index()]),
        ..by_pot.clone()
    };
    let is_alike = |typed: &Hand| {
        let near = |a: Chips, b: Chips| {
            (in_blinds(typed, a) - in_blinds(hand, b)).abs() <= 0.5 + 0.02 * in_blinds(hand, b)
        };
        matches!(typed.next(), Next::Act(seat) if near(typed.to_call(seat), turn.to_call)
            && typed.setup().seat_name(seat) == name)
            && near(typed.pot(), hand.pot())
    };
    Ok(
        if with_line
            .check()
            .line
            .is_some_and(|typed| is_alike(&typed.hand))
        {
            with_line
        } else {
            by_pot
        },
    )
}

/// The street on which `hand` stands, from its first turn, with the player out of position first.
pub fn solver_spot(hand: &Hand, grader: &mut Grader) -> Result<Spot, &'static str> {
    if hand.board().is_empty() {
        return Err("the solver starts on the flop; c opens this decision in the calculator");
    }
    let mut moments = hand.moments().into_iter().map(|(before, _)| before);
    let mut start = moments
        .find(|it| it.board() == hand.board())
        .unwrap_or_else(|| hand.clone());
    let (Next::Act(first), 2) = (start.next(), start.live().len()) else {
        return Err("the solver takes two players, and more began this street");
    };
    // The ranges do not depend on what the one who is asked holds.
    let cards: Vec<Card> = Card::all().collect();
    if start.hole(first).is_none() {
        _ = cards
            .chunks(2)
            .find(|two| start.deal_hole(first, [two[0], two[1]]).is_ok());
    }
    let mut ranges = grader
        .advise(&start)
        .ok_or("the adviser has no answer here")?
        .ranges;
    ranges.sort_by_key(|(seat, _)| *seat != first);
    let stack = start
        .live()
        .iter()
        .map(|seat| start.stack(seat))
        .min()
        .unwrap_or_default();
    let spot = Spot {
        stack: blinds(in_blinds(&start, stack)),
        ..spot(&start, &ranges)
    };
    (ranges.len() == 2)
        .then_some(spot)
        .ok_or("the adviser has no ranges here")
}
