//! The flags of `railbird solve` that describe a game.

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::cards::{Range, parse_cards};
use crate::cli::equity::deal::NotationArg;
use crate::cli::support;
use crate::cli::tournament::{Amounts, PayoffArgs};
use crate::game::{Amount, Street};
use crate::solver::{Detail, Game, Side};
use crate::study::parse_range;
use crate::study::solution::{Sizing, game_of, percent};

const TREE: &str = "The tree (a list is for every player; none/33,75 gives each player their own)";

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// Two to six ranges, in the order in which they act
    #[arg(value_name = "RANGE", required_unless_present = "open")]
    ranges: Vec<String>,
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
    /// What every player can still bet
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(required_unless_present_any = ["open", "stacks"])]
    stack: Option<Amount>,
    /// Or each player's own stack, in the order of the ranges
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse, conflicts_with = "stack")]
    stacks: Option<Amounts>,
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
    /// Players check to the one who made the last bet of the street before
    #[arg(long, help_heading = TREE)]
    no_leads: bool,
    /// The last player made the last bet before this street, so that --no-leads applies to it too
    #[arg(long, help_heading = TREE, requires = "no_leads")]
    ip_aggressor: bool,
    /// Offer all in wherever it is at most P percent of the pot
    #[arg(long, value_name = "P", help_heading = TREE, value_parser = percent)]
    add_all_in: Option<f64>,
    /// Make a bet all in if, once called, it leaves at most P percent of the pot behind
    /// [default: 20 if no sizes are given, else 0]
    #[arg(long, value_name = "P", help_heading = TREE, value_parser = percent)]
    force_all_in: Option<f64>,
    /// Play the later streets with buckets of hands, in a small part of the time and memory; for
    /// three or more players this is done anyway where the whole tree does not fit
    #[arg(long, value_name = "DETAIL", help_heading = TREE)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "medium")]
    depth_limited: Option<Detail>,
    /// Fix how hands play at a node, as in --lock 'x b' 'fold=22-55,A5s:0.5; call=rest'; may be repeated
    #[arg(long, num_args = 2, value_names = ["LINE", "STRATEGY"], help_heading = TREE)]
    lock: Vec<String>,
    #[command(flatten)]
    payoff: PayoffArgs,
}

impl ValueEnum for Detail {
    fn value_variants<'a>() -> &'a [Detail] {
        &Detail::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl GameArgs {
    /// Reads the game, and prints any warnings about it.
    pub fn read(self) -> anyhow::Result<Game> {
        let players = self.ranges.len();
        let stacks = (self.stacks.map(|it| it.0)).or(self.stack.map(|it| vec![it; players]));
        let (Some(board), Some(pot), Some(stacks)) = (self.board, self.pot, stacks) else {
            bail!("give the ranges, --board, --pot and --stack");
        };
        let notation = self.notation.get();
        let range = |(side, text): (Side, &String)| -> anyhow::Result<Range> {
            let parsed = parse_range(text, notation).with_context(|| format!("{side}'s range"))?;
            parsed
                .warnings
                .iter()
                .for_each(|warning| support::warn(format_args!("{side}'s range: {warning}")));
            Ok(parsed.range)
        };
        let ranges = Side::all(players).into_iter().zip(&self.ranges).map(range);
        let ranges = ranges.collect::<Result<_, _>>()?;
        let board = parse_cards(&board, notation).context("board")?;
        let sizing = Sizing {
            bets: [self.flop_bets, self.turn_bets, self.river_bets],
            raises: [self.flop_raises, self.turn_raises, self.river_raises],
        };
        let mut game = game_of(ranges, &board, pot, &stacks, &self.payoff.terms(), &sizing)?;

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
        game.add_all_in(self.add_all_in.unwrap_or(0.0));
        if let Some(detail) = self.depth_limited {
            ensure!(
                board.len() < 5,
                "a river has no later streets, so leave out --depth-limited"
            );
            game.depth_limited(detail);
        }
        for [line, strategy] in self.lock.as_chunks().0 {
            game.lock(line, strategy);
        }
        Ok(game)
    }
}
