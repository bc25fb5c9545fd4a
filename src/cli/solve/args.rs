//! The flags of `railbird solve` and `railbird flops` that describe a game, and how far to solve it.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::cards::{Card, Range};
use crate::cli::equity::deal::NotationArg;
use crate::cli::support;
use crate::cli::tournament::{Amounts, PayoffArgs, TournamentArgs};
use crate::game::notation::{self, TypedTable};
use crate::game::{Amount, Street};
use crate::solver::{Detail, Goal, Side};
use crate::study::parse_range;
use crate::study::solution::{Setup, Sizing, Start, percent};
use crate::text::{parse_duration, quote};

/// Less memory than this is taken to be a number without its unit.
const LEAST_MEMORY: u64 = 100_000;

const TREE: &str = "The tree (a list is for every player; none/33,75 gives each player their own)";

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// Two to six ranges, in the order in which they act. With a line or a hand, they replace its own
    #[arg(value_name = "RANGE")]
    ranges: Vec<String>,
    /// The pot at the start of the street
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pot: Option<Amount>,
    /// What every player can still bet; with a line, everyone's chips before the hand
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    stack: Option<Amount>,
    /// Or each player's own stack, in the order of the ranges; with a line, from the first to act to the big blind
    #[arg(long, value_name = "N,N,...", value_parser = Amounts::parse, conflicts_with = "stack")]
    stacks: Option<Amounts>,
    /// The hand so far, such as 'btn r2.5 bb c; x', which gives the ranges, the pot, the sizes that were bet and the node
    #[arg(long, value_name = "LINE")]
    line: Option<String>,
    /// Show the node after these actions and cards, such as 'x b33% c Qh' [default: the first decision]
    #[arg(long, value_name = "LINE")]
    node: Option<String>,
    /// The big blind of a line whose amounts are not in big blinds
    #[arg(long, value_name = "AMOUNT", conflicts_with = "pot")]
    big_blind: Option<Amount>,
    /// The players dealt in to a line [default: 6]
    #[arg(long, value_name = "N", conflicts_with = "pot")]
    seats: Option<usize>,
    #[command(flatten)]
    antes: TournamentArgs,
    #[command(flatten)]
    pub notation: NotationArg,

    /// Bets in percent of the pot, such as 33,75; a is all in, and none is no bet
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    flop_bets: Option<String>,
    /// Raises as multiples of the bet faced or in percent of the pot, such as 2.5,75%,a; or none
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    flop_raises: Option<String>,
    /// Bets into the last to raise before the flop, who without a line is the last player [default: the bets]
    #[arg(long, value_name = "SIZES", help_heading = TREE, conflicts_with = "no_leads")]
    flop_leads: Option<String>,
    /// The turn's bets
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    turn_bets: Option<String>,
    /// The turn's raises
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    turn_raises: Option<String>,
    /// The turn's bets into the last to bet on the flop
    #[arg(long, value_name = "SIZES", help_heading = TREE, conflicts_with = "no_leads")]
    turn_leads: Option<String>,
    /// The river's bets
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    river_bets: Option<String>,
    /// The river's raises
    #[arg(long, value_name = "SIZES", help_heading = TREE, allow_negative_numbers = true)]
    river_raises: Option<String>,
    /// The river's bets into the last to bet on the turn
    #[arg(long, value_name = "SIZES", help_heading = TREE, conflicts_with = "no_leads")]
    river_leads: Option<String>,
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
    /// Fix how hands play at a node, as in --lock 'x b' 'call=top pair+,A5s:0.5; fold=rest' or
    /// 'fold=60% overall'; may be repeated
    #[arg(long, num_args = 2, value_names = ["LINE", "STRATEGY"], help_heading = TREE)]
    lock: Vec<String>,
    #[command(flatten)]
    pub payoff: PayoffArgs,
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
    fn ranges(&self) -> anyhow::Result<Vec<Range>> {
        let range = |(side, text): (Side, &String)| -> anyhow::Result<Range> {
            let parsed = parse_range(text, self.notation.get())
                .with_context(|| format!("{side}'s range"))?;
            for warning in &parsed.warnings {
                support::warn(format_args!("{side}'s range: {warning}"));
            }
            Ok(parsed.range)
        };
        let sides = Side::all(self.ranges.len()).into_iter();
        sides.zip(&self.ranges).map(range).collect()
    }

    /// The node that was asked for, in a game that no line gives.
    pub fn node(&self) -> anyhow::Result<String> {
        ensure!(
            self.line.is_none() || self.node.is_none(),
            "here --line and --node both name the node; give one"
        );
        Ok(self.node.clone().or(self.line.clone()).unwrap_or_default())
    }

    /// The start that the ranges or the line give, on `street`. With no `board`, it is on any flop.
    pub fn start(&self, board: Option<Vec<Card>>, street: Option<Street>) -> anyhow::Result<Start> {
        let (given, terms) = (self.stacks.clone(), self.payoff.terms());
        let stacks = given.map_or(self.stack.into_iter().collect(), |it| it.0);
        if let Some(pot) = self.pot {
            let (ranges, count) = (self.ranges.len(), stacks.len());
            if self.antes.ante.or(self.antes.bb_ante).is_some() {
                bail!("--pot includes the antes, so leave them out");
            } else if street.is_some() {
                bail!("the board says which street it is, so leave out --street");
            } else if count == 0 {
                bail!("give --stack or --stacks");
            } else if self.stacks.is_some() && count == 1 {
                bail!("give a stack for each of the {ranges} ranges, not {count}");
            }
            let ranges = self.ranges()?;
            return Ok(Start {
                aggressor: ranges.len().checked_sub(1).filter(|_| self.ip_aggressor),
                board: board.unwrap_or_default(),
                node: self.node()?,
                terms,
                ranges,
                pot,
                stacks,
                ..Start::default()
            });
        }
        let table = TypedTable {
            seats: self.seats,
            big_blind: self.big_blind,
            notation: self.notation.get(),
            stacks,
            ..self.antes.table()
        };
        let is_line = |text: &&String| {
            notation::parse(text, table.notation).is_ok_and(|words| words.len() > 1)
        };
        let (line, node, has_ranges) = match (&self.line, &self.ranges[..]) {
            (Some(line), _) => (line, &self.node, true),
            (None, [line]) if is_line(&line) => (line, &self.node, false),
            (None, []) if let Some(line) = &self.node => (line, &None, false),
            _ => bail!(
                "give two to six ranges with --pot and --stack, or a line such as --line 'btn r2.5 bb c'"
            ),
        };
        let start = match board {
            Some(board) => Start::of_line(line, &TypedTable { board, ..table }, &terms, street)?,
            None => Start::before_the_flop(line, table, &terms)?,
        };
        self.amend(start, node, has_ranges)
    }

    /// The `start` of a played hand, with any ranges and node that were given.
    pub fn in_hand(&self, start: Start) -> anyhow::Result<Start> {
        self.amend(start, &self.node, true)
    }

    fn amend(
        &self,
        mut start: Start,
        node: &Option<String>,
        has_ranges: bool,
    ) -> anyhow::Result<Start> {
        ensure!(
            !self.ip_aggressor,
            "the hand says who bet last, so leave out --ip-aggressor"
        );
        if has_ranges && !self.ranges.is_empty() {
            let names = start.names.join(", ");
            ensure!(
                self.ranges.len() == start.ranges.len(),
                "give no range, or one for each of {names}"
            );
            start.ranges = self.ranges()?;
        }
        start.node = node.clone().unwrap_or(start.node);
        Ok(start)
    }

    /// The game from `start`, but for its locks.
    pub fn setup(&self, start: Start) -> anyhow::Result<Setup> {
        let by_street = |lists: [&Option<String>; 3]| lists.map(Option::clone);
        let sizing = Sizing {
            bets: by_street([&self.flop_bets, &self.turn_bets, &self.river_bets]),
            raises: by_street([&self.flop_raises, &self.turn_raises, &self.river_raises]),
            leads: by_street([&self.flop_leads, &self.turn_leads, &self.river_leads]),
            no_leads: self.no_leads,
            add_all_in: self.add_all_in.unwrap_or(0.0),
            force_all_in: self.force_all_in,
            detail: self.depth_limited,
        };
        for (name, lists) in sizing.lists() {
            for (street, list) in Street::ALL[1..].iter().zip(lists) {
                ensure!(
                    street.board_len() >= start.board.len().min(5)
                        || list.as_ref().is_none_or(|it| it == "none"),
                    "the board is past the {street}, so leave out --{street}-{name}"
                );
            }
        }
        ensure!(
            start.board.len() != 5 || sizing.detail.is_none(),
            "a river has no later streets, so leave out --depth-limited"
        );
        Ok(Setup { start, sizing })
    }

    /// Each lock's line and strategy.
    pub fn locks(&self) -> Vec<(String, String)> {
        let locks = self.lock.as_chunks::<2>().0.iter().cloned();
        let locks: Vec<(String, String)> = locks.map(Into::into).collect();
        let parts = locks.iter().flat_map(|it| it.1.split(';'));
        for (_, hands) in parts.filter_map(|part| part.split_once('=')) {
            if let Some(Ok(top)) = hands.trim().strip_suffix('%').map(str::parse::<f64>) {
                support::warn(format_args!(
                    "in a lock, {top}% is the best {top}% of starting hands; for a frequency, write {top}% overall"
                ));
            }
        }
        locks
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The run")]
pub struct RunArgs {
    /// Stop at an exploitability of P percent of the pot [default: 0.5]
    #[arg(long, value_name = "P", value_parser = percent)]
    pub accuracy: Option<f64>,
    /// Stop after this long, with what is solved so far
    #[arg(long, value_name = "D", value_parser = parse_duration)]
    pub time_limit: Option<Duration>,
    /// Stop after this many iterations
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub iterations: Option<u32>,
    /// Use at most this many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Refuse a tree that needs more memory, such as 500MB or 8GB; for three or more players, first
    /// turn to buckets [default: 80% of what is free, and buckets above 500MB]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
}

fn memory(text: &str) -> Result<u64, String> {
    let advice = "is not an amount of memory, such as 500MB or 8GB";
    match text.parse() {
        Ok(ByteSize(size @ LEAST_MEMORY..)) => Ok(size),
        _ => Err(format!("{} {advice}", quote(text))),
    }
}

impl RunArgs {
    pub fn accuracy(&self) -> f64 {
        self.accuracy.unwrap_or(0.5)
    }

    /// It leaves out the time limit.
    pub fn goal(&self) -> Goal {
        Goal::accuracy(self.accuracy()).iterations(self.iterations.unwrap_or(u32::MAX))
    }

    /// 0 is one for each core.
    pub fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}
