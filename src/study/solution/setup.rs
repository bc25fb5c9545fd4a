//! A game from what a person types, and back; and a node as a spot for the calculator.

use anyhow::{Context, bail, ensure};
use itertools::Itertools;

use super::export::{chips, range_of};
use super::start::Start;
use super::terms::Terms;
use crate::game::{Action, ActionKind, Amount, Chips, Street, Unit};
use crate::solver::{Detail, Game, MOST_PLAYERS, Next, Node, Side, SolverError};
use crate::study::deal::Deal;
use crate::study::typed::{Field, TypedSpot};

/// In the default tree, a bet that would leave at most this percentage of the pot behind is all in.
const DEFAULT_FORCE_ALL_IN: f64 = 20.0;

/// Lists of sizes as they were typed, by street from the flop. A list is for every player, or is one
/// list for each in the order of play, as in `none/33,75`.
pub type ByStreet = [Option<String>; 3];

/// The shape of the tree. What is left out keeps its default.
#[derive(Debug, Clone, Default)]
pub struct Sizing {
    /// Percentages of the pot.
    pub bets: ByStreet,
    /// Multiples of the bet faced, or percentages of the pot.
    pub raises: ByStreet,
    /// The bets into the last to bet on the street before.
    pub leads: ByStreet,
    /// Whether there are none of those.
    pub no_leads: bool,
    /// As [`Game::add_all_in`] and [`Game::force_all_in`] take them.
    pub add_all_in: f64,
    pub force_all_in: Option<f64>,
    pub detail: Option<Detail>,
}

/// All that a person says about a game.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    pub start: Start,
    pub sizing: Sizing,
}

type SetSizes =
    for<'a> fn(&'a mut Game, Street, &[Side], &str) -> Result<&'a mut Game, SolverError>;

impl Sizing {
    pub fn lists(&self) -> [(&'static str, &ByStreet); 3] {
        [
            ("bets", &self.bets),
            ("raises", &self.raises),
            ("leads", &self.leads),
        ]
    }

    fn apply(&self, game: &mut Game) -> anyhow::Result<()> {
        let (players, mut is_default) = (game.ranges.len(), true);
        let setters: [SetSizes; 3] = [Game::bets, Game::raises, Game::leads];
        for ((name, lists), set) in self.lists().into_iter().zip(setters) {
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
                    set(game, street, &[side], list).with_context(|| format!("{street} {name}"))?;
                }
                is_default &= name == "leads";
            }
        }
        game.sizes.no_leads = self.no_leads;
        let usual = is_default.then_some(DEFAULT_FORCE_ALL_IN);
        game.add_all_in(self.add_all_in);
        game.force_all_in(self.force_all_in.or(usual).unwrap_or(0.0));
        self.detail.map(|detail| game.depth_limited(detail));
        Ok(())
    }
}

impl Setup {
    pub fn game(&self) -> anyhow::Result<Game> {
        let (start, terms) = (&self.start, &self.start.terms);
        let players = start.ranges.len();
        let amounts = start.stacks.iter().copied().chain([start.pot]);
        let unit = Unit::common(amounts.chain(terms.chips())).max(start.unit);
        let times = if start.stacks.len() == 1 { players } else { 1 };
        let stacks = start.stacks.repeat(times).into_iter();
        let stacks: Vec<_> = (stacks.map(|it| unit.chips(it).map(|it| it.0))).try_collect()?;
        let pot = unit.chips(start.pot)?.0;
        let mut game = Game::multiway(start.ranges.clone(), &start.board, pot, &stacks)?;
        (game.decimals, game.payoff) = (unit.0, terms.payoff(players, unit)?);
        game.names.clone_from(&start.names);
        if !start.side_stakes.is_empty() {
            let stakes = start.side_stakes.iter().map(|&it| unit.chips(it));
            game.side_stakes(&stakes.collect::<Result<Vec<_>, _>>()?)?;
        }
        // Leads on the first street need somebody to lead into.
        let leads = &self.sizing.leads[start.board.len() - 3];
        let last = leads.as_ref().map(|_| players - 1);
        (start.aggressor.or(last)).map(|at| game.aggressor(Side::new(at, players)));
        let action = |&(kind, added): &(ActionKind, Amount)| {
            anyhow::Ok(Action::of(kind, unit.chips(added)?))
        };
        let played: Vec<_> = start.played.iter().map(action).try_collect()?;
        game.follow(&played);
        self.sizing.apply(&mut game)?;
        Ok(game)
    }

    /// What would be typed for `game`, but for its locks.
    pub fn of(game: &Game) -> Setup {
        let (unit, sizes) = (Unit(game.decimals), &game.sizes);
        let lists = |list: fn(&crate::solver::StreetSizes) -> Option<String>| {
            [Street::Flop, Street::Turn, Street::River].map(|street| {
                let sides = game.sides().into_iter();
                let lists: Option<Vec<_>> =
                    sides.map(|it| list(sizes.of(it.seat(), street))).collect();
                match lists.filter(|_| street >= game.street())? {
                    lists if lists.iter().all_equal() => lists.into_iter().next(),
                    lists => Some(lists.join("/")),
                }
            })
        };
        let amounts = |chips: &[Chips]| chips.iter().map(|&it| unit.amount(it)).collect();
        let (players, played) = (game.ranges.len(), sizes.played.iter());
        let played = played.map(|it| (it.kind(), unit.amount(it.amount())));
        Setup {
            start: Start {
                ranges: game.ranges.clone(),
                names: game.names.clone(),
                board: game.board.clone(),
                pot: unit.amount(game.root.pot()),
                stacks: amounts(&game.root.stacks()[..players]),
                side_stakes: amounts(game.root.side_stakes()),
                aggressor: sizes.aggressor_before.map(|seat| seat.index()),
                played: played.collect(),
                terms: Terms::of(&game.payoff, players, |chips| unit.amount(chips)),
                unit,
                ..Start::default()
            },
            sizing: Sizing {
                bets: lists(|it| Some(it.bets.to_string())),
                raises: lists(|it| Some(it.raises.to_string())),
                leads: lists(|it| Some(it.leads.as_ref()?.to_string())),
                no_leads: sizes.no_leads,
                add_all_in: sizes.add_all_in,
                force_all_in: Some(sizes.force_all_in),
                detail: game.detail,
            },
        }
    }
}

/// Refuses a `spot` of the calculator's that the solver cannot take.
pub fn solvable(spot: &TypedSpot) -> anyhow::Result<()> {
    ensure!(
        deal_of(spot)?.board.len() >= 3,
        "the solver needs a flop, turn or river in the calculator"
    );
    Ok(())
}

/// Its cards, if the solver can take them on some board.
pub fn deal_of(spot: &TypedSpot) -> anyhow::Result<Deal> {
    let checked = spot.check();
    let mut mistakes = checked.mistakes.into_iter();
    if let Some(mistake) = mistakes.find(|it| it.field != Field::Budget) {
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
        deal => deal.context("the solver needs ranges in the calculator"),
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
    let seat_at = |place| seats.iter().position(|&it| Some(it) == place);
    spot.players
        .retain(|_| !seat_at(places.next()).is_some_and(is_out));
    let live = node.players.iter().filter(|it| !it.has_folded);
    let mut stacks: Vec<_> = live.map(|it| it.stack).collect();
    stacks.sort_unstable();
    let call = node.actions.iter().find(|it| it.kind == ActionKind::Call);
    let to_call = call.map_or(0, |it| it.amount);
    let stack = match node.next {
        Next::Action(side) => node.players[side.index()].stack,
        _ => stacks[stacks.len().saturating_sub(2)],
    };
    spot.set_cards(Field::Board, &node.board);
    spot.set_text(Field::Dead, String::new());
    let fields = [Field::Pot, Field::ToCall, Field::Stack];
    for (field, amount) in fields.into_iter().zip([node.pot, to_call, stack]) {
        let text = (amount > 0).then(|| chips(amount, decimals));
        spot.set_text(field, text.unwrap_or_default());
    }
    Ok(spot)
}
