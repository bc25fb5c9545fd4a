//! The form that makes a game of the calculator's spot.

use anyhow::{anyhow, bail};

use super::worker::Origin;
use crate::game::Amount;
use crate::solver::Detail;
use crate::study::solution::{Amounts, Sizing, Terms, game_of, percent, solvable};
use crate::study::{self, TypedSpot};
use crate::text::quote;
use crate::tui::form::{AnyField, Field, Fields, Form};

const FIRST: &str = "Who acts first on every street. The others follow in the calculator's order.";
const POT: &str = "Type the pot at the start of the street, such as 5.5.";
const STACK: &str =
    "Type the effective stack, such as 97.5, or each player's from the first: 40,12,25.";
const BETS: &str = "Percent of the pot, as in 33,75,a (a is all in). Each player's: none/33,75.";
const RAISES: &str = "Multiples of the bet, as in 2.5,a (a is all in). Each player's: 3/none.";
const LEADS: &str = "Whether a player may bet first after calling on the street before.";
const ACCURACY: &str = "Stop when a best response gains this percentage of the pot.";
const LATER: &str = "Buckets of hands are far quicker. Three or more players get them if need be.";
const RAKE: &str = "The percentage of each pot that the house takes.";
const RAKE_CAP: &str = "The most rake that a pot pays.";
const PAYOUTS: &str = "A tournament's prizes still to be won, from first place down: 50,30,20.";
const OTHERS: &str = "The stacks of its other players who are left; 40x25 is forty of 25.";
const BOUNTIES: &str = "What knocking out each player pays at once, from the first to act.";
const NO_SPOT: &str = "Type 2 to 6 ranges and a flop, turn or river in the calculator (F2) first.";

/// A list of sizes, unless they are left to the solver.
type Sizes = Field<Option<String>>;

pub struct GameFields {
    pub spot: TypedSpot,
    /// The spot's place of the player who acts first.
    first: Field<usize>,
    pot: Field<Amount>,
    stack: Field<Amounts>,
    /// For the flop, the turn and the river.
    bets: [Sizes; 3],
    raises: [Sizes; 3],
    /// Whether they are allowed.
    leads: Field<bool>,
    accuracy: Field<f64>,
    /// That of the buckets, if any.
    later: Field<Option<Detail>>,
    rake: Field<Option<f64>>,
    rake_cap: Field<Option<Amount>>,
    payouts: Field<Amounts>,
    others: Field<Amounts>,
    bounties: Field<Amounts>,
}

impl Fields for GameFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        let mut all: Vec<&mut dyn AnyField> = vec![&mut self.first, &mut self.pot, &mut self.stack];
        for (bets, raises) in self.bets.iter_mut().zip(&mut self.raises) {
            all.extend([bets as &mut dyn AnyField, raises]);
        }
        all.extend([&mut self.leads as &mut dyn AnyField, &mut self.accuracy]);
        all.extend([
            &mut self.later as &mut dyn AnyField,
            &mut self.rake,
            &mut self.rake_cap,
        ]);
        all.extend([
            &mut self.payouts as &mut dyn AnyField,
            &mut self.others,
            &mut self.bounties,
        ]);
        all
    }
}

pub fn form() -> Form<GameFields> {
    let amounts = |text: &str| Amounts::parse(text).map_err(|why| anyhow!(why));
    let list = |label, hint| {
        Field::new(label, hint)
            .option("none", Amounts::default())
            .or_typed(amounts)
    };
    let buckets =
        |field: Field<_>, it: Detail| field.option(format!("{} buckets", it.name()), Some(it));
    let sizes = |label, hint, examples| Field::optional(label, hint, "auto").or_text(examples);
    let bets = &["33", "50", "75", "33,75", "33,75,150,a", "none"][..];
    let raises = &["2.5", "3", "3,a", "a", "none"][..];
    let spot = TypedSpot::default();
    let fields = GameFields {
        first: first_to_act(&spot),
        spot,
        pot: Field::new("Pot", POT).or_typed(|text| Ok(text.parse()?)),
        stack: Field::new("Stack", STACK).or_typed(amounts),
        bets: ["Flop bets", "Turn bets", "River bets"].map(|it| sizes(it, BETS, bets)),
        raises: ["Flop raises", "Turn raises", "River raises"].map(|it| sizes(it, RAISES, raises)),
        leads: (Field::new("Leads", LEADS).option("allowed", true))
            .option("never into the aggressor", false),
        accuracy: Field::new("Accuracy", ACCURACY)
            .options([1.0, 0.5, 0.25, 0.1])
            .or_typed(accuracy)
            .starting_at(0.5),
        later: (Detail::ALL.into_iter())
            .fold(Field::optional("Later streets", LATER, "exact"), buckets),
        rake: Field::optional("Rake", RAKE, "none")
            .or_some(|it| percent(it).map_err(|why| anyhow!(why))),
        rake_cap: Field::optional("Rake cap", RAKE_CAP, "none").or_some(|it| Ok(it.parse()?)),
        payouts: list("Payouts", PAYOUTS),
        others: list("Others", OTHERS),
        bounties: list("Bounties", BOUNTIES),
    };
    Form::new("Solver", NO_SPOT, fields).labelled("solve", "back")
}

fn first_to_act(spot: &TypedSpot) -> Field<usize> {
    let name = |seat: usize| format!("{}. {}", seat + 1, spot.players[seat].name);
    let option = |field: Field<_>, seat| field.option(name(seat), seat);
    (0..spot.players.len()).fold(Field::new("First (OOP)", FIRST), option)
}

fn accuracy(text: &str) -> anyhow::Result<f64> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if percent > 0.0 => Ok(percent),
        _ => bail!("{} is not a percentage above 0, such as 0.5", quote(text)),
    }
}

impl Form<GameFields> {
    /// Takes the players and money of `spot`. The sizes stay, and so does who is first.
    pub fn take(&mut self, spot: TypedSpot) {
        self.stop_typing();
        self.introduction = solvable(&spot).map_or(NO_SPOT.to_owned(), |deal| {
            let board: String = deal.board.iter().map(ToString::to_string).collect();
            format!("The calculator's {} ranges, on {board}.", deal.ranges.len())
        });
        let (first, fields) = (self.fields.seats()[0], &mut self.fields);
        fields.first = first_to_act(&spot);
        fields
            .first
            .set(if first < spot.players.len() { first } else { 0 });
        // The solver starts where the street does, before any bet that the calculator's player faces.
        let pot = (spot.check().stakes).map(|it| it.pot.saturating_sub(it.to_call).to_string());
        fields.pot.set_text(pot.unwrap_or_default());
        // Written afresh, since here a thousands mark would part two stacks.
        let stack = spot.text(study::Field::Stack).trim().parse::<Amount>();
        fields
            .stack
            .set_text(stack.map(|it| it.to_string()).unwrap_or_default());
        fields.spot = spot;
    }
}

impl GameFields {
    /// The spot's places of the players, in the order of play.
    pub fn seats(&self) -> Vec<usize> {
        let (first, players) = (self.first.value().unwrap_or(0), self.spot.players.len());
        (first..players).chain(0..first).collect()
    }

    pub fn origin(&self) -> anyhow::Result<Origin> {
        let (deal, pot, stacks) = (
            solvable(&self.spot)?,
            self.pot.value()?,
            self.stack.value()?,
        );
        let terms = Terms {
            rake: self.rake.value()?,
            rake_cap: self.rake_cap.value()?,
            payouts: self.payouts.value()?,
            others: self.others.value()?,
            bounties: self.bounties.value()?,
        };
        let typed = |[flop, turn, river]: &[Sizes; 3]| {
            anyhow::Ok([flop.value()?, turn.value()?, river.value()?])
        };
        let sizing = Sizing {
            bets: typed(&self.bets)?,
            raises: typed(&self.raises)?,
        };
        let ranges = self.seats().into_iter().map(|it| deal.ranges[it].clone());
        let mut game = game_of(
            ranges.collect(),
            &deal.board,
            pot,
            &stacks.0,
            &terms,
            &sizing,
        )?;
        if let Some(detail) = self.later.value()? {
            game.depth_limited(detail);
        }
        if !self.leads.value()? {
            game.no_leads(false);
        }
        Ok(Origin::Game(Box::new(game), self.accuracy.value()?))
    }
}
