//! A game from what a person types, and a node as a spot for the calculator.

use anyhow::{Context, bail};

use super::export::{chips, range_of};
use crate::cards::{Card, Range};
use crate::game::{Amount, Street};
use crate::solver::{Game, Next, Node, Side};
use crate::study::deal::Deal;
use crate::study::typed::{Field, TypedSpot};

/// In the default tree, a bet that would leave at most this percentage of the pot behind is all in.
const DEFAULT_FORCE_ALL_IN: f64 = 20.0;

/// The sizes that were typed, by street from the flop. A list is for both players, or is two lists
/// as in `none/33,75`, the first for the player out of position.
#[derive(Debug, Clone, Default)]
pub struct Sizing {
    /// Percentages of the pot.
    pub bets: [Option<String>; 3],
    /// Multiples of the bet faced.
    pub raises: [Option<String>; 3],
}

/// The game between two ranges, the one out of position first. What `sizing` leaves out keeps its default.
pub fn game_of(
    ranges: [Range; 2],
    board: &[Card],
    pot: Amount,
    stack: Amount,
    decimals: u32,
    sizing: &Sizing,
) -> anyhow::Result<Game> {
    let [first, second] = ranges;
    let mut game = Game::new(
        first,
        second,
        board,
        pot.chips(decimals)?.0,
        stack.chips(decimals)?.0,
    )?;
    game.decimals = decimals;
    let mut given = false;
    for (name, lists) in [("bets", &sizing.bets), ("raises", &sizing.raises)] {
        for (&street, list) in Street::ALL[1..].iter().zip(lists) {
            let Some(list) = list else { continue };
            let lists = match list.split('/').collect::<Vec<_>>()[..] {
                [both] => [both, both],
                [first, second] => [first, second],
                _ => bail!(
                    "{street} {name}: write one list of sizes, or OOP's and IP's as in none/33,75"
                ),
            };
            for (side, list) in Side::BOTH.into_iter().zip(lists) {
                let set = if name == "bets" {
                    Game::bets
                } else {
                    Game::raises
                };
                set(&mut game, street, &[side], list)
                    .with_context(|| format!("{street} {name}"))?;
            }
            given = true;
        }
    }
    if !given {
        game.force_all_in(DEFAULT_FORCE_ALL_IN);
    }
    Ok(game)
}

/// The cards of the calculator's `spot`, if the solver can take them.
pub fn heads_up(spot: &TypedSpot) -> anyhow::Result<Deal> {
    let checked = spot.check();
    if let Some(mistake) = checked
        .mistakes
        .into_iter()
        .find(|mistake| mistake.field != Field::Budget)
    {
        bail!(mistake);
    }
    match checked.deal {
        Some(deal) if deal.ranges.len() > 2 => bail!(
            "the solver takes two players, and the calculator has {}",
            deal.ranges.len()
        ),
        Some(deal) if !deal.dead.is_empty() => {
            bail!("the solver takes no dead cards; clear them in the calculator")
        }
        Some(deal) if deal.board.len() >= 3 => Ok(deal),
        _ => bail!("the solver needs a flop, turn or river in the calculator"),
    }
}

/// `spot` with the ranges, board and money at `node`. `seats` are the spot's places of the two sides.
pub fn spot_at(
    mut spot: TypedSpot,
    seats: [usize; 2],
    node: &Node,
    decimals: u32,
) -> anyhow::Result<TypedSpot> {
    for (side, seat) in Side::BOTH.into_iter().zip(seats) {
        let range = range_of(node, side, None);
        if range.is_empty() {
            bail!("no hand of {side}'s comes here");
        }
        spot.set_range(seat, &range);
    }
    let stacks = node.players.each_ref().map(|player| player.stack);
    let (to_call, stack) = match node.next {
        Next::Action(side) => (
            stacks[side.index()] - stacks[side.other().index()],
            stacks[side.index()],
        ),
        _ => (0, stacks[0].min(stacks[1])),
    };
    spot.set_cards(Field::Board, &node.board);
    spot.set_text(Field::Dead, String::new());
    for (field, amount) in [
        (Field::Pot, node.pot),
        (Field::ToCall, to_call),
        (Field::Stack, stack),
    ] {
        let text = (amount > 0).then(|| chips(amount, decimals));
        spot.set_text(field, text.unwrap_or_default());
    }
    Ok(spot)
}
