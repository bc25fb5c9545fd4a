//! `railbird stats`.

use std::io;

use anyhow::ensure;

use super::hands;
use super::support::{self, Status, print};
use crate::history::Currency;
use crate::history::stats::{Grouping, PlayerStats, Returns, Style, Tally, Winnings};
use crate::report::Graph;
use crate::report::stats::{self, StatsJson, title};
use crate::text::{counted, grouped, joined, quote};

/// How many players a table lists, unless they are asked for, and how many beside a hero.
const LISTED: usize = 50;
const BESIDE_HERO: usize = 10;
/// How many of the best and of the worst starting hands are shown.
const EXTREMES: usize = 5;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  railbird stats HandHistory/ --since 2024-06 --stakes NL25 --seats 6
  railbird stats HandHistory/ --pot 3bet --position oop --line 'flop: check-fold'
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
    by: Option<By>,
    /// Print CSV: a row for each player, or with --by for each group
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum By {
    Position,
    Hand,
    Stakes,
    Day,
    Depth,
    Tournament,
}

impl By {
    /// The grouping of hands that it is, if it is one.
    fn grouping(self) -> Option<Grouping> {
        use Grouping::*;
        let groupings = [Position, Hand, Stakes, Day, Depth];
        groupings.get(self as usize).copied()
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let mut tally = Tally::new(args.hands.filter()?, &args.players);
    let Some(errors) = args.hands.read(&mut tally)? else {
        return Ok(Status::BadInput);
    };
    let (mut returns, mut unknown) = tally.returns();
    if tally.hands == 0 && returns.is_empty() && !tally.filter.is_open() {
        support::warn("no hand passes the filters");
    }
    let mut players = tally.players();
    for wanted in args.players.iter().filter(|_| tally.hands > 0) {
        ensure!(
            (players.iter()).any(|player| player.is_called(wanted)),
            "no player {} in these hands; leave out --player to see the names",
            quote(wanted)
        );
    }
    let chosen = !args.players.is_empty();
    players.retain(|player| !chosen || tally.follows(player));
    if chosen && !players.iter().any(|player| player.hero) {
        (returns, unknown) = (Vec::new(), 0);
    }
    let by = args.by.map(By::grouping);
    if by.flatten().is_some() {
        players.retain(|player| player.detail().is_some());
        ensure!(
            tally.hands == 0 || !players.is_empty(),
            "--by: these are no player's own hand histories; name a player with --player"
        );
    }
    match by {
        _ if args.json => support::print_json(&StatsJson {
            hands: tally.hands,
            decimals: tally.decimals(),
            errors,
            players: players.iter().map(Into::into).collect(),
            tournaments: returns,
            tournaments_without_result: unknown,
        })?,
        Some(None) if args.csv => stats::tournaments(&returns, true).write_csv(&mut io::stdout())?,
        Some(None) => {
            print(stats::tournaments(&returns, false))?;
            print_returns(&returns, unknown)?;
        }
        Some(Some(by)) if args.csv => {
            stats::groups_csv(&players, by).write_csv(&mut io::stdout())?
        }
        None if args.csv => stats::players_csv(&players).write_csv(&mut io::stdout())?,
        Some(Some(by)) => {
            for player in &players {
                let table = stats::groups(player, by);
                print(format!("{}:\n{table}\n", title(player)))?;
            }
            print("No luck: bb/100 with each all-in paid by its equity.")?;
        }
        None => {
            print_players(tally.hands, &players, chosen)?;
            print_returns(&returns, unknown)?;
        }
    }
    Ok(Status::of_errors(errors))
}

fn print_returns(returns: &[Returns], unknown: usize) -> io::Result<()> {
    if !returns.is_empty() {
        print(format!("\n{}", stats::returns(returns)))?;
    }
    let has_graph = |it: &&Returns| it.played > 1 && it.buy_ins + it.net.abs() > 0;
    for it in returns.iter().filter(has_graph) {
        let graph = stats::returns_graph(it, Default::default(), Default::default());
        print(format!("\nNet of tournaments in {}\n{graph}", it.currency))?;
    }
    if unknown > 0 {
        print(format!("\n{}", stats::without_result(unknown)))?;
    }
    Ok(())
}

fn print_players(hands: u64, players: &[PlayerStats], chosen: bool) -> io::Result<()> {
    print(counted(hands, "hand"))?;
    let Some(first) = players.first() else {
        return Ok(());
    };
    let listed = match (chosen, first.hero) {
        (true, _) => players.len(),
        (false, true) => BESIDE_HERO,
        (false, false) => LISTED,
    };
    let mut sorted = players.to_vec();
    sorted.sort_by_key(|player| player.currency);
    for all in sorted.chunk_by(|a, b| a.currency == b.currency) {
        match all[0].currency {
            Currency::Unstated if all.len() == players.len() => print("")?,
            currency => print(format!("\nIn {currency}:"))?,
        }
        print(stats::players(&all[..all.len().min(listed)]))?;
        if all.len() > listed {
            let more = grouped((all.len() - listed) as u64);
            print(format!(
                "… and {more} with fewer hands; see --player or --csv"
            ))?;
        }
    }
    print(
        "\nVPIP, PFR: % of hands with a preflop call or raise, and with a raise.\n\
         AF: postflop bets and raises for each call. SD: showdowns, and those won.",
    )?;
    if !chosen && !first.hero && first.style != Style::default() {
        let habits = joined(stats::habits(&players[..players.len().min(listed)]), "\n\n");
        print(format!(
            "\n{habits}\n\n\
             Each is a % of its chances, which --player counts. F is a fold to that; F limp is\n\
             a fold to a raise after limping. A lead is a bet on the flop into the raiser."
        ))?;
    }
    let mut studied = players.iter().filter(|it| chosen || it.name == first.name);
    studied.try_for_each(print_player)
}

fn print_player(player: &PlayerStats) -> io::Result<()> {
    let (name, winnings) = (title(player), stats::winnings(player));
    print(format!("\n── {name} ──\n\n{winnings}"))?;
    for by in [Grouping::Position, Grouping::Hand] {
        let mut table = stats::groups(player, by);
        let hidden = table.rows.len().saturating_sub(2 * EXTREMES);
        if hidden > 0 {
            table.rows.drain(EXTREMES..EXTREMES + hidden);
            print(format!(
                "\n{table}\nThese won and lost most; --by hand has the {hidden} between them."
            ))?;
        } else if !table.rows.is_empty() {
            print(format!("\n{table}"))?;
        }
    }
    print(format!("\n{}", stats::style(player)))?;
    let (curve, plain) = (player.curve(Winnings::All), Default::default());
    if curve.totals.iter().any(|&total| total != 0.0) {
        let end = format!("hand {}", grouped(curve.hands));
        let graph = Graph::winnings(
            &[(&curve.totals[..], plain)],
            end,
            stats::unit(player),
            plain,
        );
        print(format!("\nWinnings of {name}\n{graph}"))?;
    }
    Ok(())
}
