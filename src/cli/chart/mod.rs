//! `railbird chart`.

mod push_fold;

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde_json::json;

use super::equity::budget::BudgetArgs;
use super::equity::meter::Meter;
use super::equity::unless_set;
use super::range::grid::{self, Square};
use super::{Status, support};
use crate::cards::{Combo, HandClass, Range};
use crate::equity::{Budget, EquityError, Query};

/// A fifth of the last digit in the grid.
const DEFAULT_PRECISION: f64 = 0.02;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
The budget is for each hand; with none, each is worked out to 0.02 points.

Examples:
  railbird chart --opponents 5
  railbird chart --csv --exact > heads-up.csv
  railbird chart --push-fold 10")]
pub struct Args {
    /// How many random hands each starting hand faces
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=9))]
    opponents: u8,
    /// A hand is worth playing when its equity exceeds 100/players by this many points
    #[arg(long, value_name = "POINTS", default_value_t = 0.0)]
    #[arg(value_parser = gap, allow_negative_numbers = true)]
    gap: f64,
    /// Instead, show heads-up push or fold with this many big blinds
    #[arg(long, value_name = "BB", value_parser = push_fold::depth, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["opponents", "gap", "BudgetArgs"])]
    push_fold: Option<f64>,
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
    if let Some(depth) = args.push_fold {
        return push_fold::run(depth, &args);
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
    if interrupted.load(Ordering::Relaxed) {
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
    interrupted: &AtomicBool,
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
            unless_set(interrupted)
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
        if interrupted.load(Ordering::Relaxed) {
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
    let hands = if opponents == 1 { "hand" } else { "hands" };
    writeln!(
        out,
        "Equity in percent against {opponents} random {hands}; suited hands are above the diagonal.\n"
    )?;
    grid::write(out, |class| Square {
        text: entry(class).map_or(String::new(), |entry| {
            format!("{:.1}{}", entry.equity, if entry.play { '*' } else { ' ' })
        }),
        fill: (entry(class).filter(|entry| entry.play))
            .map(|entry| ((entry.equity - threshold) / (best - threshold)).sqrt()),
    })?;
    let playable = Range::from_fn(|combo| entry(combo.class()).is_some_and(|e| e.play).into());
    let share = 100.0 * playable.combos() / Combo::COUNT as f64;
    writeln!(
        out,
        "\n* worth playing, with equity over {threshold:.1}%: {share:.1}% of all hands\n{playable}"
    )
}
