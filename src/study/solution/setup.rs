//! A game from what a person types, and a node as a spot for the calculator.

use anyhow::{Context, bail};

use super::export::{chips, range_of};
use super::terms::Terms;
use crate::cards::{Card, Range};
use crate::game::{ActionKind, Amount, Street, Unit};
use crate::solver::{Game, MOST_PLAYERS, Next, Node};
use crate::study::deal::Deal;
use crate::study::typed::{Field, TypedSpot};

/// In the default tree, a bet that would leave at most this percentage of the pot behind is all in.
const DEFAULT_FORCE_ALL_IN: f64 = 20.0;

/// The sizes that were typed, by street from the flop. A list is for every player, or is one list
/// for each in the order of play, as in `none/33,75`.
#[derive(Debug, Clone, Default)]
pub struct Sizing {
    /// Percentages of the pot.
    pub bets: [Option<String>; 3],
    /// Multiples of the bet faced.
    pub raises: [Option<String>; 3],
}

/// The game between `ranges` in the order of play, with one of the `stacks` for all or for each.
/// What `sizing` leaves out keeps its default.
pub fn game_of(
    ranges: Vec<Range>,
    board: &[Card],
    pot: Amount,
    stacks: &[Amount],
    terms: &Terms,
    sizing: &Sizing,
) -> anyhow::Result<Game> {
    let (players, amounts) = (ranges.len(), stacks.iter().copied().chain([pot]));
    let unit = Unit::common(amounts.chain(terms.chips()));
    let stacks = stacks.repeat(if stacks.len() == 1 { players } else { 1 });
    let stacks = stacks.into_iter().map(|stack| Ok(unit.chips(stack)?.0));
    let stacks: Vec<_> = stacks.collect::<anyhow::Result<_>>()?;
    let mut game = Game::multiway(ranges, board, unit.chips(pot)?.0, &stacks)?;
    (game.decimals, game.payoff) = (unit.0, terms.payoff(players, unit)?);
    let mut given = false;
    for (name, lists) in [("bets", &sizing.bets), ("raises", &sizing.raises)] {
        for (&street, list) in Street::ALL[1..].iter().zip(lists) {
            let Some(list) = list else { continue };
            let lists: Vec<_> = list.split('/').collect();
            if ![1, players].contains(&lists.len()) {
                bail!(
                    "{street} {name}: write one list of sizes, or one for each of the {players} players as in {}33,75",
                    "none/".repeat(players - 1)
                );
            }
            for (side, list) in game.sides().into_iter().zip(lists.into_iter().cycle()) {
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
pub fn solvable(spot: &TypedSpot) -> anyhow::Result<Deal> {
    let checked = spot.check();
    if let Some(mistake) = checked
        .mistakes
        .into_iter()
        .find(|mistake| mistake.field != Field::Budget)
    {
        bail!(mistake);
    }
    match checked.deal {
        Some(deal) if deal.ranges.len() > MOST_PLAYERS => bail!(
            "the solver takes at most {MOST_PLAYERS} players, and the calculator has {}",
            deal.ranges.len()
        ),
        Some(deal) if !deal.dead.is_empty() => {
            bail!("the solver takes no dead cards; clear them in the calculator")
        }
        Some(deal) if deal.board.len() >= 3 => Ok(deal),
        _ => bail!("the solver needs a flop, turn or river in the calculator"),
    }
}

/// `spot` with the ranges, board and money at `node`. `seats` are the spot's places of the players.
pub fn spot_at(
    mut spot: TypedSpot,
    seats: &[usize],
    node: &Node,
    decimals: u32,
) -> anyhow::Result<TypedSpot> {
    let is_out =
        |at: usize| node.players[at].has_folded && node.next != Next::Folded(node.sides()[at]);
    spot.players
        .resize(spot.players.len().max(seats.len()), Default::default());
    for (side, &seat) in node.sides().into_iter().zip(seats) {
        let range = range_of(node, side, None);
        if range.is_empty() {
            bail!("no hand of {side}'s comes here");
        }
        spot.set_range(seat, &range);
    }
    let mut places = 0..;
    let has_folded = |place| {
        seats
            .iter()
            .position(|&it| Some(it) == place)
            .is_some_and(is_out)
    };
    spot.players.retain(|_| !has_folded(places.next()));

    let mut stacks: Vec<_> = (node
        .players
        .iter()
        .filter(|it| !it.has_folded)
        .map(|it| it.stack))
    .collect();
    stacks.sort_unstable();
    let call = node.actions.iter().find(|it| it.kind == ActionKind::Call);
    let (to_call, stack) = match node.next {
        Next::Action(side) => (
            call.map_or(0, |it| it.amount),
            node.players[side.index()].stack,
        ),
        _ => (0, stacks[stacks.len().saturating_sub(2)]),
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
