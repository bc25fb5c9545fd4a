//! The form that makes a game of the calculator's spot.

use anyhow::{Context, bail};

use super::worker::Origin;
use crate::game::Amount;
use crate::study::solution::{Sizing, game_of, heads_up};
use crate::study::{Field, Spot};
use crate::text::quote;
use crate::tui::widgets::form::{Form, Setting};

/// Leaves a street's sizes to the solver.
const AUTO: &str = "auto";
const NO_LEADS: &str = "never into the aggressor";
const BETS: &str = "Percent of the pot, as in 33,75,a (a is all in). OOP's and IP's: none/33,75.";
const RAISES: &str = "Multiples of the bet, as in 2.5,a (a is all in). OOP's and IP's: 3/none.";

/// The places of the settings that follow the spot.
const FIRST: usize = 0;
const POT: usize = 1;
const STACK: usize = 2;

pub struct Setup {
    pub form: Form,
    pub spot: Spot,
}

fn first_to_act(names: [&str; 2]) -> Setting {
    Setting::new("First (OOP)", "Who acts first on every street.", names)
}

fn amount(label: &'static str, hint: &'static str, value: &str) -> Setting {
    Setting::new(label, hint, [value]).or_text()
}

impl Setup {
    pub fn new() -> Setup {
        let bets = |label| {
            Setting::new(
                label,
                BETS,
                [AUTO, "33", "50", "75", "33,75", "33,75,150,a", "none"],
            )
            .or_text()
        };
        let raises =
            |label| Setting::new(label, RAISES, [AUTO, "2.5", "3", "3,a", "a", "none"]).or_text();
        let unset = || Setting::new("", "", [""]);
        let form = Form::new(vec![
            unset(),
            unset(),
            unset(),
            bets("Flop bets"),
            raises("Flop raises"),
            bets("Turn bets"),
            raises("Turn raises"),
            bets("River bets"),
            raises("River raises"),
            Setting::new(
                "Leads",
                "Whether OOP may bet first after calling on the street before.",
                ["allowed", NO_LEADS],
            ),
            Setting::new(
                "Accuracy",
                "Stop when a best answer gains this percentage of the pot.",
                ["1", "0.5", "0.25", "0.1"],
            )
            .or_text()
            .starting_at("0.5"),
        ]);
        let mut setup = Setup {
            form,
            spot: Spot::default(),
        };
        setup.take(Spot::default());
        setup
    }

    /// Takes the players and money of `spot`. The sizes stay, and so does who is first.
    pub fn take(&mut self, spot: Spot) {
        let stakes = spot.check().stakes;
        // The solver starts where the street does, before any bet that the calculator's player faces.
        let pot = stakes.map_or(String::new(), |stakes| {
            stakes.pot.saturating_sub(stakes.to_call).to_string()
        });
        let names = [0, 1].map(|seat| format!("{}. {}", seat + 1, spot.players[seat].name));
        let first = first_to_act([&names[0], &names[1]]).starting_at(&names[self.seats()[0]]);
        self.form.replace(FIRST, first);
        self.form.replace(
            POT,
            amount(
                "Pot",
                "Type the pot at the start of the street, such as 5.5.",
                &pot,
            ),
        );
        self.form.replace(
            STACK,
            amount(
                "Stack",
                "Type the effective stack, such as 97.5.",
                spot.text(Field::Stack),
            ),
        );
        self.spot = spot;
    }

    /// The spot's places of the player out of position and the player in position.
    pub fn seats(&self) -> [usize; 2] {
        let [first] = self.form.values();
        if first.starts_with('2') {
            [1, 0]
        } else {
            [0, 1]
        }
    }

    /// Moves to the first amount that is missing; false if none is.
    pub fn ask_for_money(&mut self) -> bool {
        let values: [String; 3] = self.form.values();
        let missing = [POT, STACK].into_iter().find(|&at| values[at].is_empty());
        missing.inspect(|&at| self.form.focus(at)).is_some()
    }

    pub fn origin(&self) -> anyhow::Result<Origin> {
        let deal = heads_up(&self.spot)?;
        let [_, pot, stack, sizes @ .., leads, accuracy]: [String; 11] = self.form.values();
        let [pot, stack] =
            [("pot", pot), ("stack", stack)].map(|(name, text)| match text.is_empty() {
                true => bail!("type the {name}"),
                false => text.parse::<Amount>().context(name),
            });
        let (pot, stack) = (pot?, stack?);
        let typed = |at: usize| Some(sizes[at].clone()).filter(|list| list != AUTO);
        let sizing = Sizing {
            bets: [0, 2, 4].map(typed),
            raises: [1, 3, 5].map(typed),
        };
        let ranges = self.seats().map(|seat| deal.ranges[seat].clone());
        let mut game = game_of(
            ranges,
            &deal.board,
            pot,
            stack,
            Amount::common_decimals([pot, stack]),
            &sizing,
        )?;
        if leads == NO_LEADS {
            game.no_leads(false);
        }
        match accuracy.trim_end_matches('%').parse() {
            Ok(percent) if percent > 0.0 => Ok(Origin::Game(Box::new(game), percent)),
            _ => bail!(
                "accuracy: {} is not a percentage above 0, such as 0.5",
                quote(&accuracy)
            ),
        }
    }
}
