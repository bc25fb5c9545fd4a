//! `railbird arena`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::PossibleValue;
use clap::{ValueEnum, value_parser};
use serde_json::{Value, json};

use super::meter::Meter;
use super::support::{self, PROGRESS, Status};
use crate::adviser::Effort;
use crate::game::Chips;
use crate::report::Table;
use crate::strategy::arena::{Arena, BIG_BLIND, Control, Entrant, HistoryFile, Standing};
use crate::strategy::{StrategyError, StrategySpec};
use crate::text::{grouped, parse_duration, quote};

#[derive(Debug, clap::Args)]
#[command(after_help = format!(
    "Built-in strategies: {}\n\nExample:\n  railbird arena default rock maniac --hands 20000",
    StrategySpec::built_in_names().join(", ")
))]
pub struct Args {
    /// One for each of 2 to 10 seats: a built-in name, a .toml file, or exec:COMMAND
    #[arg(required = true, value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// How many hands to play, counting each rotation of a deal
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..))]
    hands: u64,
    /// Repeat a run exactly [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Each hand's stacks in big blinds, or a range to draw them from, such as 5-500
    #[arg(long, value_name = "BB", default_value = "100", value_parser = parse_stacks)]
    stack: [Chips; 2],
    /// Write every hand, as dealt, to this PHH file
    #[arg(long, value_name = "FILE.phhs")]
    history: Option<PathBuf>,
    /// Replace that file even if `arena` did not write it
    #[arg(long, requires = "history")]
    force: bool,
    /// How long a player may take over a decision
    #[arg(long, value_name = "D", default_value = "3s", value_parser = parse_duration)]
    time_limit: Duration,
    /// How much care each decision gets
    #[arg(long, value_enum, default_value = "quick")]
    effort: Effort,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ValueEnum for Effort {
    fn value_variants<'a>() -> &'a [Effort] {
        &Effort::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Effort::Quick => "Some milliseconds of solving",
            Effort::Full => "Exactly what the bot plays at a real client",
            Effort::Deep => "Some seconds of solving",
        }))
    }
}

/// Reads `100` or `5-500`, in big blinds, as the least and the greatest stack.
pub(super) fn parse_stacks(text: &str) -> Result<[Chips; 2], String> {
    let chips = |depth: &str| {
        let depth: f64 = depth.trim().parse().ok()?;
        let chips = Chips((depth * BIG_BLIND.as_f64()).round() as u64);
        (1.0..=1e6).contains(&depth).then_some(chips)
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (chips(least), chips(most)) {
        (Some(least), Some(most)) if least <= most => Ok([least, most]),
        _ => Err("give 1 to 1000000 big blinds, or a range such as 5-500".to_owned()),
    }
}

/// Runs `work` while a terminal is shown how many of the `hands` that `control` counts are played.
pub(super) fn with_progress<T>(hands: u64, control: &Control, work: impl FnOnce() -> T) -> T {
    let watch = |meter: &mut Meter| {
        let played = control.played.load(Ordering::Relaxed);
        let count = || format!("; {} of {} hands", grouped(played), grouped(hands));
        if !PROGRESS.is_hidden() {
            meter.show_fraction(played as f64 / hands as f64, count);
        }
    };
    Meter::during(watch, work)
}

/// Sizes the pool of threads that matches run on, and lets Ctrl-C stop them.
pub(super) fn control(threads: Option<u16>) -> anyhow::Result<Control> {
    if let Some(threads) = threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global()?;
    }
    Ok(Control {
        stop: support::catch_interrupts()?,
        ..Control::default()
    })
}

pub(super) fn parse_strategies(names: &[String]) -> Result<Vec<StrategySpec>, StrategyError> {
    names.iter().map(|name| name.parse()).collect()
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let control = control(args.threads)?;
    let specs = parse_strategies(&args.strategies)?;
    let entrants: Vec<&dyn Entrant> = specs.iter().map(|spec| spec as _).collect();
    ensure!(!args.time_limit.is_zero(), "--time-limit must be above 0");
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let arena = Arena {
        stacks: args.stack[0]..=args.stack[1],
        time_limit: Some(args.time_limit),
        effort: args.effort,
        ..Arena::new(args.hands, seed)
    };
    let claim = |path| HistoryFile::claim(path, args.force, &args.strategies);
    let history = args.history.as_deref().map(claim).transpose()?;
    let report = with_progress(args.hands, &control, || match &history {
        Some(history) => history.record(&arena, &entrants, &control),
        None => Ok(arena.run(&entrants, &control, None)?),
    })?;

    let (players, hands) = (args.strategies.iter().zip(&report.standings), report.hands);
    for (seat, (name, standing)) in (1..).zip(players.clone()) {
        if let Some(fault) = &standing.first_fault {
            support::warn(format_args!(
                "player {seat}, {}, checked or folded for {} late, missing or illegal answers; the first: {fault}",
                quote(name),
                standing.faults
            ));
        }
    }
    if args.json {
        let players: Value = players.map(player_json).collect();
        support::print_json(&json!({"hands": hands, "players": players, "seed": seed}))?;
    } else {
        let table = Table::new(["strategy", "bb/100", "std error", "95% interval", "faults"]);
        support::print(table.with_rows(players.map(player_row)))?;
        let how = "duplicate deals, luck removed by AIVAT";
        support::print(format!("{hands} hands, {how}, seed {seed}"))?;
    }
    Ok(Status::Done.unless(&control.stop))
}

fn player_json((name, standing): (&String, &Standing)) -> Value {
    json!({
        "strategy": name,
        "bb_per_100": standing.score.bb_per_100,
        "std_error": standing.score.std_error,
        "faults": standing.faults,
    })
}

fn player_row((name, standing): (&String, &Standing)) -> [String; 5] {
    let (rate, margin) = (standing.score.bb_per_100, standing.score.margin());
    [
        name.clone(),
        format!("{rate:+.1}"),
        format!("{:.1}", standing.score.std_error),
        format!("{:+.1} to {:+.1}", rate - margin, rate + margin),
        standing.faults.to_string(),
    ]
}
