//! `railbird chart`.

mod decision;
mod push_fold;

use std::io;

use anyhow::Context;
use clap::ArgGroup;
use serde_json::json;

use super::equity::budget::BudgetArgs;
use super::meter::Meter;
use super::range::grid::{self, Square};
use super::tournament::{Amounts, PayoffArgs, TournamentArgs};
use super::{Status, support};
use crate::adviser::{Chart, Effort};
use crate::cards::Range;
use crate::game::notation::TypedTable;
use crate::report::Table;
use crate::study::{Named, StartingHand, starting_hands};
use crate::text::{counted, printable};

/// A fifth of the last digit in the grid.
const DEFAULT_PRECISION: f64 = 0.02;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("solved").conflicts_with_all(["opponents", "gap", "BudgetArgs"]))]
#[command(mut_group("TournamentArgs", |group| group.requires("solved")))]
#[command(mut_group("PayoffArgs", |group| group.requires("solved")))]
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
    #[command(flatten)]
    payoff: PayoffArgs,
}

fn gap(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|p: &f64| p.abs() <= 100.0);
    points.ok_or("give a number of points from -100 to 100")
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (seats, terms) = (args.seats.map(usize::from), args.payoff.terms());
    if let Some(stacks) = &args.push_fold {
        return push_fold::run(stacks, seats, &args.tournament, &terms, args.json, args.csv);
    }
    let stacks = args.stack.clone().unwrap_or_default().0;
    let table = TypedTable {
        seats,
        stacks,
        ..args.tournament.table()
    };
    let name = args.name.as_deref();
    let named = name.map(|name| Named::find(name, &table)).transpose()?;
    let play = |line| table.play(line, Chart::usual_raise).context("line");
    let typed = args.line.as_deref().map(play).transpose()?;
    if let Some(typed) = typed.as_ref().or(named.as_ref().map(|it| &it.typed)) {
        let payoff = terms.of_hand(&typed.hand, typed.unit)?;
        let chart = Chart::at(&typed.hand, &payoff, Effort::Deep)
            .context("line: a chart is for before the flop; after it, use advise or solve")?;
        let range = named.as_ref().map(|it| chart.range(it.actions));
        let name = name.map(printable);
        let picked = name.as_deref().zip(range.as_ref());
        decision::print(&chart, picked, args.json, args.csv)?;
        return Ok(Status::Done);
    }

    let mut budget = args.budget.get();
    if args.budget.is_open() {
        budget = budget.precision(DEFAULT_PRECISION);
    }
    let threshold = 100.0 / f64::from(args.opponents + 1) + args.gap;
    let (interrupted, mut meter) = (support::catch_interrupts()?, Meter::start());
    let hands = starting_hands(args.opponents.into(), threshold, &budget, |class, done| {
        meter.show_fraction(done, || format!("; now at {class}"));
        interrupted.flow()
    })?;
    drop(meter);

    if args.json {
        let chart = json!({"opponents": args.opponents, "threshold": threshold, "hands": hands});
        support::print_json(&chart)?;
    } else if args.csv {
        let rows = hands.iter().map(|it| {
            let [equity, error] = [it.equity, it.std_error].map(|it| format!("{it:.6}"));
            [it.hand.clone(), equity, error, it.play.to_string()]
        });
        let table = Table::new(["hand", "equity", "std_error", "play"]).with_rows(rows);
        table.write_csv(&mut io::stdout())?;
    } else {
        print_grid(&hands, args.opponents, threshold)?;
    }
    Ok(match interrupted.is_cancelled() {
        true => support::interrupted(format!(" after {} of 169 hands", hands.len())),
        false => Status::Done,
    })
}

/// `hands` come best first.
fn print_grid(hands: &[StartingHand], opponents: u8, threshold: f64) -> io::Result<()> {
    let hand = |class| hands.iter().find(|hand| hand.class == class);
    let best = hands.first().map_or(100.0, |hand| hand.equity);
    let others = counted(opponents, "random hand");
    support::print(format!(
        "Equity in percent against {others}; suited hands are above the diagonal.\n"
    ))?;
    grid::print(|class| Square {
        text: hand(class).map_or(String::new(), |hand| {
            format!("{:.1}{}", hand.equity, if hand.play { '*' } else { ' ' })
        }),
        fill: (hand(class).filter(|hand| hand.play))
            .map(|hand| ((hand.equity - threshold) / (best - threshold)).sqrt()),
    })?;
    let playable = Range::from_fn(|combo| hand(combo.class()).is_some_and(|it| it.play).into());
    let share = playable.percent();
    support::print(format!(
        "\n* worth playing, with equity over {threshold:.1}%: {share:.1}% of all hands\n{playable}"
    ))
}
