//! Solving or reopening a game, and printing one of its nodes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use bytesize::ByteSize;
use clap::ArgGroup;
use serde::Serialize;

use super::args::GameArgs;
use super::show;
use crate::cancel::Cancel;
use crate::cli::meter::Meter;
use crate::cli::{Status, support};
use crate::solver::{Ending, Goal, Plan, Solver};
use crate::study::solution::{self, bytes, percent};
use crate::text::{grouped, parse_duration, path_excerpt, quote, roughly};

/// Less memory than this is taken to be a number without its unit.
const LEAST_MEMORY: u64 = 100_000;

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("files").multiple(true))]
#[command(after_help = "\
Examples:
  railbird solve '22-99,A2s-AJs,KTs+,QTs+,AJo' '55+,A9s+,KQs,AQo+' --board Ks8d3c --pot 5.5 --stack 97.5
  railbird solve ... --flop-bets none/33 --river-bets 50,125,a --save btn-bb.solution
  railbird solve --open btn-bb.solution --node 'x b33% c Qh' --csv
  railbird solve 30% 20% 15% --board Ks8d3c7h2d --pot 9 --stacks 40,12,25 --payouts 50,30,20 --others 18")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Stop at an exploitability of P percent of the pot
    #[arg(long, value_name = "P", default_value = "0.5", value_parser = percent, help_heading = "The run")]
    accuracy: f64,
    /// Stop after this long, with the solution so far
    #[arg(long, value_name = "D", value_parser = parse_duration, help_heading = "The run")]
    time_limit: Option<Duration>,
    /// Stop after this many iterations
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), help_heading = "The run")]
    iterations: Option<u32>,
    /// Use at most this many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = "The run")]
    threads: Option<u16>,
    /// Refuse a tree that needs more memory, such as 500MB or 8GB; for three or more players, first
    /// turn to buckets [default: 80% of what is free, and buckets above 500MB]
    #[arg(long, value_name = "SIZE", value_parser = memory, help_heading = "The run")]
    memory: Option<u64>,

    /// Save the solution
    #[arg(
        long,
        value_name = "FILE",
        group = "files",
        help_heading = "The result"
    )]
    save: Option<PathBuf>,
    /// Write the first street's whole strategy as JSON lines
    #[arg(
        long,
        value_name = "FILE",
        group = "files",
        help_heading = "The result"
    )]
    export: Option<PathBuf>,
    /// Leave the rivers out of the saved file; each is solved again when it is visited
    #[arg(long, requires = "save", help_heading = "The result")]
    without_rivers: bool,
    /// Replace those files even if solve did not write them, or is opening them
    #[arg(long, requires = "files", help_heading = "The result")]
    force: bool,
    /// Open a saved solution in place of solving
    #[arg(long, value_name = "FILE", conflicts_with_all = ["accuracy", "time_limit", "iterations"], help_heading = "The result")]
    #[arg(conflicts_with_all = support::arguments_of::<GameArgs>())]
    open: Option<PathBuf>,
    /// Show the node after these actions and cards, such as 'x b33% c Qh' [default: the first decision]
    #[arg(
        long,
        visible_alias = "line",
        value_name = "LINE",
        help_heading = "The result"
    )]
    node: Option<String>,
    /// Also list every combo, and each action's range
    #[arg(long, help_heading = "The result")]
    list: bool,
    /// Print JSON, with every combo and each action's range
    #[arg(long, help_heading = "The result")]
    json: bool,
    /// Print a row of CSV for each combo
    #[arg(long, conflicts_with_all = ["json", "list"], help_heading = "The result")]
    csv: bool,
}

fn memory(text: &str) -> Result<u64, String> {
    let size = text
        .parse::<ByteSize>()
        .ok()
        .filter(|size| size.0 >= LEAST_MEMORY);
    size.map(|size| size.0).ok_or_else(|| {
        format!(
            "{} is not an amount of memory, such as 500MB or 8GB",
            quote(text)
        )
    })
}

#[derive(Serialize)]
struct Report<N> {
    exploitability: f64,
    exact: bool,
    iterations: u32,
    decision_nodes: usize,
    stopped: Option<&'static str>,
    memory: Option<u64>,
    elapsed_ms: f64,
    #[serde(flatten)]
    node: N,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let started = Instant::now();
    let threads = args.threads.map_or(0, usize::from);
    let line = args.node.unwrap_or_default();
    let claim = |path| solution::claim(path, args.force)?.apart_from(&args.open);
    let output = args.save.as_deref().map(claim).transpose()?;
    let claim = |path| solution::claim_export(path, args.force)?.apart_from(&args.open);
    let export = args.export.as_deref().map(claim).transpose()?;
    let place = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
    ensure!(
        args.save.is_none() || place(&args.save) != place(&args.export),
        "--save and --export name the same file"
    );

    let (mut solver, ending, memory) = if let Some(path) = &args.open {
        support::exit_on_interrupt()?;
        let limit = solution::memory_limit(args.memory, threads)?;
        (solution::open(path, threads, limit)?, None, None)
    } else {
        if args.accuracy == 0.0 && args.time_limit.is_none() && args.iterations.is_none() {
            bail!(
                "an accuracy of 0 is never reached; give one above 0, or --time-limit or --iterations"
            );
        }
        let plan = solution::plan_within(&args.game.read()?, threads, args.memory)?;
        plan.check_line(&line).context("--node")?;
        let memory = announce(&plan, threads);
        let interrupted = support::catch_interrupts()?;
        let mut solver = Solver::new(plan, threads);
        let goal = Goal::accuracy(args.accuracy)
            .iterations(args.iterations.unwrap_or(u32::MAX))
            .time_limit(
                args.time_limit
                    .unwrap_or(Duration::MAX)
                    .saturating_sub(started.elapsed()),
            );
        let ending = solve(&mut solver, goal, &interrupted);
        (solver, Some(ending), Some(memory))
    };
    let exploitability = solver.exploitability();
    let (stopped, shortfall) = match ending {
        None => (None, None),
        Some(Ending::Accurate) => (Some("accuracy"), None),
        Some(Ending::Limit) => (Some("limit"), Some("the limit was reached")),
        Some(Ending::Stopped) => (Some("interrupted"), Some("interrupted")),
        Some(Ending::Stalled) => (Some("stalled"), Some("more iterations no longer help")),
    };
    if let Some(why) = shortfall {
        support::warn(format_args!(
            "{why}; the solution so far is exploitable for {exploitability:.3}% of the pot"
        ));
    }
    if let Some(output) = &output {
        solution::save(&mut solver, output, !args.without_rivers)?;
        support::note(format_args!("saved {}", path_excerpt(output.path())));
    }
    if let Some(output) = &export {
        solution::export(&mut solver, output)?;
        support::note(format_args!("exported {}", path_excerpt(output.path())));
    }

    let node = solver.node(&line).context("--node")?;
    let decimals = solver.game().decimals;
    let mut text = Vec::new();
    if args.json {
        let report = Report {
            exploitability,
            exact: solver.is_exact(),
            iterations: solver.iterations(),
            decision_nodes: solver.decision_nodes(),
            stopped,
            memory,
            elapsed_ms: started.elapsed().as_micros() as f64 / 1e3,
            node: solution::exported(&node, decimals),
        };
        serde_json::to_writer(&mut text, &report)?;
        writeln!(text)?;
    } else if args.csv {
        solution::write_csv(&mut text, &node, decimals)?;
    } else {
        show::game(&mut text, &mut solver)?;
        show::node(&mut text, &node, decimals, args.list)?;
    }
    io::stdout().write_all(&text)?;
    Ok(if ending == Some(Ending::Stopped) {
        Status::Interrupted
    } else {
        Status::Done
    })
}

/// Says how large the tree is, and returns the bytes that the process will take.
fn announce(plan: &Plan, threads: usize) -> u64 {
    let memory = plan.memory(threads) + solution::own_memory();
    let nodes = grouped(plan.decision_nodes() as u64);
    let how = plan
        .detail()
        .map_or("", |_| ", with buckets on the later streets");
    support::note(format_args!(
        "solving {nodes} decision nodes in {} of memory{how}",
        bytes(memory)
    ));
    memory
}

fn solve(solver: &mut Solver, goal: Goal, interrupted: &Cancel) -> Ending {
    let mut meter = Meter::start();
    solver.solve_watched(goal, |progress| {
        meter.show(|| {
            let mut line = format!("iteration {}", progress.iterations);
            line.extend(
                progress
                    .exploitability
                    .map(|percent| format!(", exploitability {percent:.2}%")),
            );
            line.extend(
                progress
                    .time_left
                    .map(|left| format!(", {} left", roughly(left.as_secs_f64()))),
            );
            line
        });
        interrupted.flow()
    })
}
