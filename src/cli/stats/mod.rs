//! `railbird stats`.

mod csv;
mod report;

use std::io;

use anyhow::ensure;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::Serialize;
use serde_json::{Map, Value};

use super::hands;
use super::support::{self, Status};
use crate::history::stats::{Group, Grouping, PlayerStats, Tally};
use crate::text::quote;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  railbird stats HandHistory/ --since 2024-06 --stakes NL25 --seats 6
  railbird stats HandHistory/ --by hand --csv > hands.csv
  railbird stats histories/ --player Pluribus
  railbird play --hands 500 --json | railbird stats -")]
pub struct Args {
    #[command(flatten)]
    hands: hands::Args,
    /// Show only this player, in full; may be repeated
    #[arg(long = "player", short, value_name = "NAME")]
    players: Vec<String>,
    /// Show only the results by this, all of them
    #[arg(long, value_name = "WHAT", conflicts_with = "json")]
    by: Option<Grouping>,
    /// Print CSV: a row for each player, or with --by for each group
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl ValueEnum for Grouping {
    fn value_variants<'a>() -> &'a [Grouping] {
        &[
            Grouping::Position,
            Grouping::Hand,
            Grouping::Stakes,
            Grouping::Day,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(
            ["position", "hand", "stakes", "day"][*self as usize],
        ))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    hands: u64,
    decimals: u32,
    errors: u64,
    players: Vec<PlayerJson<'a>>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    #[serde(flatten)]
    figures: &'a PlayerStats<'a>,
    #[serde(flatten)]
    detail: Option<Box<DetailJson>>,
}

#[derive(Serialize)]
struct DetailJson {
    equilibrium: Map<String, Value>,
    by_position: Vec<Group>,
    by_hand: Vec<Group>,
    by_stakes: Vec<Group>,
    by_day: Vec<Group>,
}

impl<'a> PlayerJson<'a> {
    fn new(player: &'a PlayerStats<'a>) -> PlayerJson<'a> {
        let detail = player.detail().map(|_| {
            let figures = player.figures().into_iter();
            let figures =
                figures.map(|figure| (figure.key.to_owned(), player.reference(figure.key).into()));
            let seats = ("seats".to_owned(), player.reference_seats().into());
            Box::new(DetailJson {
                equilibrium: [seats].into_iter().chain(figures).collect(),
                by_position: player.groups(Grouping::Position),
                by_hand: player.groups(Grouping::Hand),
                by_stakes: player.groups(Grouping::Stakes),
                by_day: player.groups(Grouping::Day),
            })
        });
        PlayerJson {
            figures: player,
            detail,
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut tally = Tally::new(args.hands.filter()?, &args.players);
    let Some(errors) = args.hands.read(&mut tally)? else {
        return Ok(Status::BadInput);
    };
    if tally.hands() == 0 && !tally.filter.is_open() {
        support::warn("no hand passes the filters");
    }
    let mut players = tally.players();
    for wanted in args.players.iter().filter(|_| tally.hands() > 0) {
        ensure!(
            (players.iter()).any(|player| player.is_called(wanted)),
            "no player {} in these hands; leave out --player to see the names",
            quote(wanted)
        );
    }
    let chosen = !args.players.is_empty();
    players.retain(|player| !chosen || tally.follows(player));
    if args.by.is_some() {
        players.retain(|player| player.detail().is_some());
        ensure!(
            tally.hands() == 0 || !players.is_empty(),
            "--by: these are no player's own hand histories; name a player with --player"
        );
    }
    let out = &mut io::BufWriter::new(io::stdout().lock());
    match args.by {
        _ if args.json => support::print_json(&Json {
            hands: tally.hands(),
            decimals: tally.decimals(),
            errors,
            players: players.iter().map(PlayerJson::new).collect(),
        })?,
        Some(by) if args.csv => csv::write_groups(out, &players, by)?,
        None if args.csv => csv::write_players(out, &players)?,
        Some(by) => report::write_groups(out, &players, by)?,
        None => report::write(out, tally.hands(), &players, chosen)?,
    }
    io::Write::flush(out)?;
    Ok(hands::status(errors))
}
