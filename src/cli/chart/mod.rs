//! `railbird chart`.

mod decision;
mod push_fold;

use std::io::{self, Write};

use anyhow::Context;
use clap::ArgGroup;
use serde::Serialize;
use serde_json::json;

use super::equity::budget::BudgetArgs;
use super::equity::meter::Meter;
use super::range::grid::{self, Square};
use super::tournament::{Amounts, TournamentArgs};
use super::{Status, support};
use crate::adviser::Chart;
use crate::cancel::Cancel;
use crate::cards::{HandClass, Range};
use crate::equity::{Budget, EquityError, Query};
use crate::game::notation::TypedTable;
use crate::study::Named;
use crate::text::{counted, printable};

/// A fifth of the last digit in the grid.
const DEFAULT_PRECISION: f64 = 0.02;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("solved").conflicts_with_all(["opponents", "gap", "BudgetArgs"]))]
#[command(mut_group("TournamentArgs", |group| group.requires("solved")))]
#[command(after_help = format!("\
The budget is for each hand; with none, each is worked out to 0.02 points. Antes are in big blinds.

A name is a position, what it does, and to whom: {}.
It may end in a table, as in co-open-20bb-ante-9max, and may stand wherever a range is typed.

Examples:
  railbird chart --opponents 5
  railbird chart --csv --exact > heads-up.csv
  railbird chart bb-3bet-btn --stack 40
  railbird chart --push-fold 10
  railbird chart --push-fold 25,12,9,30 --bb-ante 1 --payouts 50,30,20", Named::kinds()))]
pub struct Args {
    /// How many random hands each starting hand faces
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=9))]
    opponents: u8,
    /// A hand is worth playing when its equity exceeds 100/players by this many points
    #[arg(long, value_name = "POINTS", default_value_t = 0.0)]
    #[arg(value_parser = gap, allow_negative_numbers = true)]
    gap: f64,
    /// Instead, show how the equilibrium plays a decision, such as btn-open or bb-call-btn
    #[arg(value_name = "NAME", group = "solved")]
    name: Option<String>,
    /// Or the decision after a line, as `advise` takes it, such as 'utg r co c btn'
    #[arg(long, value_name = "TEXT", group = "solved")]
    line: Option<String>,
    /// Or push or fold, with this many big blinds each, or with each player's from the first to act
    #[arg(long, value_name = "BB[,BB...]", group = "solved")]
    #[arg(value_parser = push_fold::stacks, allow_negative_numbers = true)]
    push_fold: Option<Amounts>,
    /// The players dealt in [default: 6, or 2 for push or fold]
    #[arg(long, value_name = "N", requires = "solved", value_parser = clap::value_parser!(u8).range(2..=10))]
    seats: Option<u8>,
    /// Everyone's big blinds, or each player's from the first to act [default: 100]
    #[arg(long, visible_alias = "stacks", value_name = "BB[,BB...]", value_parser = Amounts::parse)]
    #[arg(requires = "solved", conflicts_with = "push_fold")]
    stack: Option<Amounts>,
    #[command(flatten)]
    tournament: TournamentArgs,
    /// Print CSV, best hand first
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON, best hand first
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

fn gap(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|p: &f64| p.abs() <= 100.0);
    points.ok_or("give a number of points from -100 to 100")
}

#[derive(Debug, Serialize)]
struct Entry {
    #[serde(skip)]
    class: HandClass,
    hand: String,
    equity: f64,
    std_error: f64,
    play: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let seats = args.seats.map(usize::from);
    if let Some(stacks) = &args.push_fold {
        return push_fold::run(stacks, seats, &args.tournament, args.json, args.csv);
    }
    let stacks = args.stack.clone().unwrap_or_default().0;
    let table = TypedTable {
        seats,
        stacks,
        ..args.tournament.table()
    };
    if let Some(name) = &args.name {
        // Only the name's own ending may say how many players share the prizes.
        let players = Named::find(name, &table, &[])?.chart.players;
        let Named { chart, range } = Named::find(name, &table, &args.tournament.payouts(players)?)?;
        return decision::run(
            &chart,
            Some((&printable(name), &range)),
            args.json,
            args.csv,
        );
    }
    if let Some(line) = &args.line {
        let hand = table.play(line, Chart::usual_raise).context("line")?.hand;
        let chart = Chart::at(&hand, &args.tournament.payouts(hand.stacks().len())?);
        let chart =
            chart.context("line: a chart is for before the flop; after it, use advise or solve")?;
        return decision::run(&chart, None, args.json, args.csv);
    }
    let mut budget = args.budget.get();
    if args.budget.is_open() {
        budget = budget.precision(DEFAULT_PRECISION);
    }
    let threshold = 100.0 / f64::from(args.opponents + 1) + args.gap;
    let interrupted = support::catch_interrupts()?;
    let mut entries = work_out(args.opponents, threshold, &budget, &interrupted)?;
    entries.sort_by(|a, b| b.equity.total_cmp(&a.equity));

    let mut out = io::stdout().lock();
    if args.json {
        let chart = json!({"opponents": args.opponents, "threshold": threshold, "hands": entries});
        support::print_json(&chart)?;
    } else if args.csv {
        writeln!(out, "hand,equity,std_error,play")?;
        for entry in &entries {
            let (hand, play) = (&entry.hand, entry.play);
            writeln!(
                out,
                "{hand},{:.6},{:.6},{play}",
                entry.equity, entry.std_error
            )?;
        }
    } else {
        write_grid(&mut out, &entries, args.opponents, threshold)?;
    }
    if interrupted.is_cancelled() {
        let done = entries.len();
        support::note(format_args!("interrupted after {done} of 169 hands"));
        return Ok(Status::Interrupted);
    }
    Ok(Status::Done)
}

fn work_out(
    opponents: u8,
    threshold: f64,
    budget: &Budget,
    interrupted: &Cancel,
) -> Result<Vec<Entry>, EquityError> {
    let mut meter = Meter::start();
    let mut entries = Vec::new();
    // Against random hands, all combos of a class do equally well.
    for combo in HandClass::all().filter_map(|class| class.combos().next()) {
        let class = combo.class();
        let mut players = vec![Range::from(combo)];
        players.resize_with(usize::from(opponents) + 1, Range::random);
        let mut show = |part: f64| {
            let fraction = (class.index() as f64 + part) / HandClass::COUNT as f64;
            meter.show_fraction(fraction, || format!("; now at {class}"));
        };
        let report = Query::new(players).run_with(budget, |progress| {
            show(progress.fraction);
            interrupted.flow()
        })?;
        show(1.0);
        let hero = report.players[0];
        entries.push(Entry {
            class,
            hand: class.to_string(),
            equity: hero.equity,
            std_error: hero.std_error,
            play: hero.equity > threshold,
        });
        if interrupted.is_cancelled() {
            break;
        }
    }
    Ok(entries)
}

/// `entries` come best first.
fn write_grid(
    out: &mut impl Write,
    entries: &[Entry],
    opponents: u8,
    threshold: f64,
) -> io::Result<()> {
    let entry = |class| entries.iter().find(|entry| entry.class == class);
    let best = entries.first().map_or(100.0, |entry| entry.equity);
    let hands = counted(opponents, "random hand");
    writeln!(
        out,
        "Equity in percent against {hands}; suited hands are above the diagonal.\n"
    )?;
    grid::write(out, |class| Square {
        text: entry(class).map_or(String::new(), |entry| {
            format!("{:.1}{}", entry.equity, if entry.play { '*' } else { ' ' })
        }),
        fill: (entry(class).filter(|entry| entry.play))
            .map(|entry| ((entry.equity - threshold) / (best - threshold)).sqrt()),
    })?;
    let playable = Range::from_fn(|combo| entry(combo.class()).is_some_and(|e| e.play).into());
    let share = playable.percent();
    writeln!(
        out,
        "\n* worth playing, with equity over {threshold:.1}%: {share:.1}% of all hands\n{playable}"
    )
}
