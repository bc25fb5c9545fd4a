//! `railbird arena`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::ensure;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{Status, support};
use crate::adviser::Effort;
use crate::game::Chips;
use crate::strategy::arena::{Arena, BIG_BLIND, Control, Entrant, HistoryFile, Report};
use crate::strategy::{StrategyError, StrategySpec};
use crate::text::{parse_duration, printable, quote};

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
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ValueEnum for Effort {
    fn value_variants<'a>() -> &'a [Effort] {
        &[Effort::Quick, Effort::Full]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Effort::Quick => Some(PossibleValue::new("quick").help("No solving after the flop")),
            Effort::Full => Some(PossibleValue::new("full").help("Exactly what plays at a table")),
            Effort::Deep => None,
        }
    }
}

/// Reads `100` or `5-500`, in big blinds, as the least and the greatest stack.
pub(super) fn parse_stacks(text: &str) -> Result<[Chips; 2], String> {
    let chips = |depth: &str| {
        let depth = depth
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|depth| (1.0..=1e6).contains(depth))?;
        Some(Chips((depth * BIG_BLIND.as_f64()).round() as u64))
    };
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (chips(least), chips(most)) {
        (Some(least), Some(most)) if least <= most => Ok([least, most]),
        _ => Err("give 1 to 1000000 big blinds, or a range such as 5-500".to_owned()),
    }
}

/// Runs `work` while a bar on a terminal's standard error follows the hands that `control` counts.
pub(super) fn with_progress<T>(
    hands: u64,
    control: &Control,
    work: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} hands, {eta} left");
    let bar = &ProgressBar::new(hands).with_style(style.expect("the template is valid"));
    let (working, done) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(control.played.load(Ordering::Relaxed));
            }
        });
        let _working = working;
        work(bar)
    });
    bar.finish_and_clear();
    result
}

/// Sizes the pool of threads that matches run on.
pub(super) fn use_threads(threads: Option<u16>) -> anyhow::Result<()> {
    if let Some(threads) = threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()?;
    }
    Ok(())
}

pub(super) fn parse_strategies(names: &[String]) -> Result<Vec<StrategySpec>, StrategyError> {
    names.iter().map(|name| name.parse()).collect()
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let control = Control {
        stop: support::catch_interrupts()?,
        ..Control::default()
    };
    let specs = parse_strategies(&args.strategies)?;
    let entrants: Vec<&dyn Entrant> = specs.iter().map(|spec| spec as _).collect();
    ensure!(!args.time_limit.is_zero(), "--time-limit must be above 0");
    use_threads(args.threads)?;
    let arena = Arena {
        stacks: args.stack[0]..=args.stack[1],
        time_limit: Some(args.time_limit),
        effort: args.effort,
        ..Arena::new(
            args.hands,
            args.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        )
    };
    let claim = |path| HistoryFile::claim(path, args.force, &args.strategies);
    let history = args.history.as_deref().map(claim).transpose()?;
    let report = with_progress(args.hands, &control, |_| match &history {
        Some(history) => history.record(&arena, &entrants, &control),
        None => Ok(arena.run(&entrants, &control, None)?),
    })?;

    for (seat, (name, standing)) in (1..).zip(args.strategies.iter().zip(&report.standings)) {
        if let Some(fault) = &standing.first_fault {
            support::warn(format_args!(
                "player {seat}, {}, checked or folded for {} late, missing or illegal answers; the first: {fault}",
                quote(name),
                standing.faults
            ));
        }
    }
    if args.json {
        print_json(&args.strategies, &report, arena.seed)?;
    } else {
        print_table(&args.strategies, &report, arena.seed)?;
    }
    Ok(if control.is_stopped() {
        Status::Interrupted
    } else {
        Status::Done
    })
}

fn print_json(names: &[String], report: &Report, seed: u64) -> io::Result<()> {
    let players = names.iter().zip(&report.standings).map(|(name, standing)| {
        json!({
            "strategy": name,
            "bb_per_100": standing.score.bb_per_100,
            "std_error": standing.score.std_error,
            "faults": standing.faults,
        })
    });
    support::print_json(
        &json!({"hands": report.hands, "players": players.collect::<Vec<_>>(), "seed": seed}),
    )
}

fn print_table(names: &[String], report: &Report, seed: u64) -> io::Result<()> {
    let names: Vec<_> = names.iter().map(|name| printable(name)).collect();
    let width = names
        .iter()
        .map(|name| name.chars().count())
        .fold("strategy".len(), usize::max);
    let mut stdout = io::stdout().lock();
    writeln!(
        stdout,
        "{:width$}  {:>9}  {:>9}  {:>20}  faults",
        "strategy", "bb/100", "std error", "95% interval"
    )?;
    for (name, standing) in names.iter().zip(&report.standings) {
        let score = standing.score;
        let (rate, error, margin) = (score.bb_per_100, score.std_error, score.margin());
        let interval = format!("{:+.1} to {:+.1}", rate - margin, rate + margin);
        writeln!(
            stdout,
            "{name:width$}  {rate:>+9.1}  {error:>9.1}  {interval:>20}  {:>6}",
            standing.faults
        )?;
    }
    writeln!(
        stdout,
        "{} hands, duplicate deals, all-in luck removed, seed {seed}",
        report.hands
    )
}
