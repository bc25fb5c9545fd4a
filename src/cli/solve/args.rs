//! The flags of `railbird solve` that describe a game.

use anyhow::{Context, bail, ensure};

use crate::cards::{Range, parse_cards};
use crate::cli::equity::deal::NotationArg;
use crate::cli::support;
use crate::game::{Amount, Street};
use crate::solver::{Game, Side};
use crate::study::parse_range;
use crate::study::solution::{Sizing, game_of};
use crate::text::quote;

const TREE: &str = "The tree (a list is for both players; none/33,75 gives OOP's and then IP's)";

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// The range of the player out of position, who acts first
    #[arg(required_unless_present = "open")]
    oop: Option<String>,
    /// The range of the player in position
    #[arg(required_unless_present = "open")]
    ip: Option<String>,
    /// A flop, turn or river
    #[arg(long, short, value_name = "CARDS", required_unless_present = "open")]
    board: Option<String>,
    /// The pot at the start of the street
    #[arg(
        long,
        value_name = "N",
        required_unless_present = "open",
        allow_negative_numbers = true
    )]
    pot: Option<Amount>,
    /// The effective stack: what each player can still bet
    #[arg(
        long,
        value_name = "N",
        required_unless_present = "open",
        allow_negative_numbers = true
    )]
    stack: Option<Amount>,
    #[command(flatten)]
    notation: NotationArg,

    /// Bets in percent of the pot, such as 33,75; a is all in, and none is no bet
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    flop_bets: Option<String>,
    /// Raises as multiples of the bet faced, such as 2.5,a; or none
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    flop_raises: Option<String>,
    /// The turn's bets
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    turn_bets: Option<String>,
    /// The turn's raises
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    turn_raises: Option<String>,
    /// The river's bets
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    river_bets: Option<String>,
    /// The river's raises
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    river_raises: Option<String>,
    /// OOP always checks after calling a bet on the street before
    #[arg(long, help_heading = TREE)]
    no_leads: bool,
    /// IP made the last bet before this street, so that --no-leads applies to it too
    #[arg(long, help_heading = TREE, requires = "no_leads")]
    ip_aggressor: bool,
    /// Offer all in wherever it is at most P percent of the pot
    #[arg(long, value_name = "P", help_heading = TREE, value_parser = percent)]
    add_all_in: Option<f64>,
    /// Make a bet all in if, once called, it leaves at most P percent of the pot behind
    /// [default: 20 if no sizes are given, else 0]
    #[arg(long, value_name = "P", help_heading = TREE, value_parser = percent)]
    force_all_in: Option<f64>,
    /// Take P percent of each pot as rake
    #[arg(long, value_name = "P", help_heading = TREE, value_parser = percent)]
    rake: Option<f64>,
    /// The most rake that a pot pays
    #[arg(long, value_name = "N", help_heading = TREE, requires = "rake")]
    rake_cap: Option<Amount>,
    /// Fix how hands play at a node, as in --lock 'x b' 'fold=22-55,A5s:0.5; call=rest'; may be repeated
    #[arg(long, num_args = 2, value_names = ["LINE", "STRATEGY"], help_heading = TREE)]
    lock: Vec<String>,
}

/// A percentage of 0 or more, with or without its sign.
pub fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    let number = number.filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or_else(|| format!("{} is not a percentage, such as 0.5 or 20", quote(text)))
}

impl GameArgs {
    /// Reads the game, and prints any warnings about it.
    pub fn read(self) -> anyhow::Result<Game> {
        let (Some(oop), Some(ip), Some(board), Some(pot), Some(stack)) =
            (self.oop, self.ip, self.board, self.pot, self.stack)
        else {
            bail!("give two ranges, --board, --pot and --stack");
        };
        let notation = self.notation.get();
        let range = |side: Side, text: &str| -> anyhow::Result<Range> {
            let parsed = parse_range(text, notation).with_context(|| format!("{side}'s range"))?;
            parsed
                .warnings
                .iter()
                .for_each(|warning| support::warn(format_args!("{side}'s range: {warning}")));
            Ok(parsed.range)
        };
        let ranges = [
            range(Side::OutOfPosition, &oop)?,
            range(Side::InPosition, &ip)?,
        ];
        let board = parse_cards(&board, notation).context("board")?;
        let sizing = Sizing {
            bets: [self.flop_bets, self.turn_bets, self.river_bets],
            raises: [self.flop_raises, self.turn_raises, self.river_raises],
        };
        let decimals = Amount::common_decimals([pot, stack].into_iter().chain(self.rake_cap));
        let mut game = game_of(ranges, &board, pot, stack, decimals, &sizing)?;

        let streets = Street::ALL[1..]
            .iter()
            .zip(sizing.bets.iter().zip(&sizing.raises));
        for (street, (bets, raises)) in streets.filter(|(street, _)| **street < game.street()) {
            ensure!(
                bets.iter().chain(raises).all(|list| list == "none"),
                "the board is past the {street}, so leave out --{street}-bets and --{street}-raises"
            );
        }
        if self.no_leads {
            game.no_leads(self.ip_aggressor);
        }
        if let Some(percent) = self.force_all_in {
            game.force_all_in(percent);
        }
        let cap = self.rake_cap.map(|cap| cap.chips(decimals)).transpose()?;
        game.add_all_in(self.add_all_in.unwrap_or(0.0))
            .rake(self.rake.unwrap_or(0.0), cap.map(|cap| cap.0));
        for [line, strategy] in self.lock.as_chunks().0 {
            game.lock(line, strategy);
        }
        Ok(game)
    }
}
