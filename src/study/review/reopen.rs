//! Turns a decision of a played hand into a spot for the calculator. Amounts are in big blinds.

use super::grader::Grader;
use crate::cards::Range;
use crate::game::notation::written_in_blinds;
use crate::game::{Chips, Hand, Next, Seat};
use crate::study::spelling::relative;
use crate::study::typed::{Field, Player, TypedSpot};

const NO_ANSWER: &str = "the adviser has no answer here";

/// A spot between `players` on the board of `hand`, with its pot.
fn spot(hand: &Hand, players: &[(Seat, Range)]) -> TypedSpot {
    let player = |(seat, _): &(Seat, Range)| Player::named(hand.setup().seat_name(*seat));
    let mut spot = TypedSpot {
        players: players.iter().map(player).collect(),
        pot: hand.blinds(hand.pot()),
        ..TypedSpot::default()
    };
    for (at, (_, range)) in players.iter().enumerate() {
        spot.set_range(at, &relative(range));
    }
    spot.set_cards(Field::Board, hand.board());
    spot
}

/// The turn at which `hand` stands: the player's cards against the ranges that the adviser gives the others.
pub fn calculator_spot(hand: &Hand, grader: &mut Grader) -> Result<TypedSpot, &'static str> {
    let advice = grader.advise(hand, &Default::default());
    let (turn, advice) = hand.spot().zip(advice).ok_or(NO_ANSWER)?;
    let mut players = vec![(turn.hero, Range::from(turn.hole))];
    players.extend(advice.ranges.into_iter().filter(|it| it.0 != turn.hero));
    let by_pot = TypedSpot {
        to_call: hand.blinds(turn.to_call),
        stack: hand.blinds(turn.effective_stack()),
        ..spot(hand, &players)
    };

    // The line tells the adviser more, where the calculator's table of equal stacks can play it.
    let (setup, name) = (hand.setup(), &by_pot.players[0].name);
    let has_ante = setup.antes.iter().any(|&ante| ante > Chips::ZERO);
    let (seats, ante) = (setup.dealt().len(), if has_ante { " ante" } else { "" });
    let deepest = turn.others().map(|seat| setup.stacks[seat.index()]).max();
    let stack = setup.stacks[turn.hero.index()].min(deepest.unwrap_or_default());
    let with_line = TypedSpot {
        line: format!("{seats}max{ante} {} {name}", written_in_blinds(hand)),
        stack: hand.blinds(stack),
        ..by_pot.clone()
    };
    let is_alike = |typed: &Hand| {
        let near = |a: Chips, b: Chips| {
            let (a, b) = (typed.betting().in_blinds(a), hand.betting().in_blinds(b));
            (a - b).abs() <= 0.5 + 0.02 * b
        };
        matches!(typed.next(), Next::Act(seat) if near(typed.to_call(seat), turn.to_call)
            && typed.setup().seat_name(seat) == name)
            && near(typed.pot(), hand.pot())
    };
    Ok(match with_line.check().line {
        Some(typed) if is_alike(&typed.hand) => with_line,
        _ => by_pot,
    })
}
