//! The form that makes a game of the calculator's spot.

use anyhow::bail;

use super::worker::Origin;
use crate::game::Amount;
use crate::study::solution::{Sizing, game_of, heads_up};
use crate::study::{self, TypedSpot};
use crate::text::quote;
use crate::tui::form::{AnyField, Field, Fields, Form};

const FIRST: &str = "Who acts first on every street.";
const POT: &str = "Type the pot at the start of the street, such as 5.5.";
const STACK: &str = "Type the effective stack, such as 97.5.";
const BETS: &str = "Percent of the pot, as in 33,75,a (a is all in). OOP's and IP's: none/33,75.";
const RAISES: &str = "Multiples of the bet, as in 2.5,a (a is all in). OOP's and IP's: 3/none.";
const LEADS: &str = "Whether OOP may bet first after calling on the street before.";
const ACCURACY: &str = "Stop when a best response gains this percentage of the pot.";
const NO_SPOT: &str = "Type two ranges and a flop, turn or river in the calculator (F2) first.";

/// A list of sizes, unless they are left to the solver.
type Sizes = Field<Option<String>>;

pub struct GameFields {
    pub spot: TypedSpot,
    /// The spot's place of the player out of position.
    first: Field<usize>,
    pot: Field<Amount>,
    stack: Field<Amount>,
    /// For the flop, the turn and the river.
    bets: [Sizes; 3],
    raises: [Sizes; 3],
    /// Whether they are allowed.
    leads: Field<bool>,
    accuracy: Field<f64>,
}

impl Fields for GameFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        let mut all: Vec<&mut dyn AnyField> = vec![&mut self.first, &mut self.pot, &mut self.stack];
        for (bets, raises) in self.bets.iter_mut().zip(&mut self.raises) {
            all.extend([bets as &mut dyn AnyField, raises]);
        }
        all.extend([&mut self.leads as &mut dyn AnyField, &mut self.accuracy]);
        all
    }
}

pub fn form() -> Form<GameFields> {
    let amount = |label, hint| Field::new(label, hint).or_typed(|text| Ok(text.parse()?));
    let sizes = |label, hint, examples| Field::optional(label, hint, "auto").or_text(examples);
    let bets = &["33", "50", "75", "33,75", "33,75,150,a", "none"][..];
    let raises = &["2.5", "3", "3,a", "a", "none"][..];
    let spot = TypedSpot::default();
    let fields = GameFields {
        first: first_to_act(&spot),
        spot,
        pot: amount("Pot", POT),
        stack: amount("Stack", STACK),
        bets: ["Flop bets", "Turn bets", "River bets"].map(|it| sizes(it, BETS, bets)),
        raises: ["Flop raises", "Turn raises", "River raises"].map(|it| sizes(it, RAISES, raises)),
        leads: (Field::new("Leads", LEADS).option("allowed", true))
            .option("never into the aggressor", false),
        accuracy: Field::new("Accuracy", ACCURACY)
            .options([1.0, 0.5, 0.25, 0.1])
            .or_typed(accuracy)
            .starting_at(0.5),
    };
    Form::new("Solver", NO_SPOT, fields).labelled("solve", "back")
}

fn first_to_act(spot: &TypedSpot) -> Field<usize> {
    let name = |seat: usize| format!("{}. {}", seat + 1, spot.players[seat].name);
    (Field::new("First (OOP)", FIRST).option(name(0), 0)).option(name(1), 1)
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
        self.introduction = heads_up(&spot).map_or(NO_SPOT.to_owned(), |deal| {
            let board: String = deal.board.iter().map(ToString::to_string).collect();
            format!("The calculator's two ranges, on {board}.")
        });
        let (first, fields) = (self.fields.seats()[0], &mut self.fields);
        fields.first = first_to_act(&spot);
        fields.first.set(first);
        // The solver starts where the street does, before any bet that the calculator's player faces.
        let pot = (spot.check().stakes).map(|it| it.pot.saturating_sub(it.to_call).to_string());
        fields.pot.set_text(pot.unwrap_or_default());
        fields.stack.set_text(spot.text(study::Field::Stack));
        fields.spot = spot;
    }
}

impl GameFields {
    /// The spot's places of the player out of position and the player in position.
    pub fn seats(&self) -> [usize; 2] {
        let first = self.first.value().unwrap_or(0);
        [first, 1 - first]
    }

    pub fn origin(&self) -> anyhow::Result<Origin> {
        let (deal, pot, stack) = (
            heads_up(&self.spot)?,
            self.pot.value()?,
            self.stack.value()?,
        );
        let typed = |[flop, turn, river]: &[Sizes; 3]| {
            anyhow::Ok([flop.value()?, turn.value()?, river.value()?])
        };
        let sizing = Sizing {
            bets: typed(&self.bets)?,
            raises: typed(&self.raises)?,
        };
        let ranges = self.seats().map(|seat| deal.ranges[seat].clone());
        let decimals = Amount::common_decimals([pot, stack]);
        let mut game = game_of(ranges, &deal.board, pot, stack, decimals, &sizing)?;
        if !self.leads.value()? {
            game.no_leads(false);
        }
        Ok(Origin::Game(Box::new(game), self.accuracy.value()?))
    }
}
