//! Solving or reopening a game, and printing one of its nodes.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::args::{GameArgs, RunArgs};
use super::boards::{self, ViewArgs};
use super::{played, show};
use crate::cancel::Cancel;
use crate::cards::parse_cards;
use crate::cli::meter::Meter;
use crate::cli::{Status, support};
use crate::game::Street;
use crate::report::locks;
use crate::solver::{Ending, Goal, Plan, Solver, is_by_frequency};
use crate::study::boards::{next_card_report, solve_card};
use crate::study::solution::{self, Locked, Setup, bytes};
use crate::text::{grouped, path_excerpt, quote, roughly};

/// The flags of a game that also go with an opened solution.
const WITH_OPEN: [&str; 3] = ["line", "node", "lock"];
const RESULT: &str = "The result";

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("files").multiple(true))]
#[command(mut_group("ViewArgs", |group| group.requires("next_card")))]
#[command(after_help = "\
Examples:
  railbird solve '22-99,A2s-AJs,KTs+,QTs+,AJo' '55+,A9s+,KQs,AQo+' --board Ks8d3c --pot 5.5 --stack 97.5
  railbird solve ... --flop-bets none/33 --river-bets 50,125,a --save btn-bb.solution
  railbird solve --open btn-bb.solution --node 'x b33% c' --next-card --sort ev
  railbird solve --open btn-bb.solution --lock 'x b33%' 'fold=55% overall' --node x
  railbird solve --line 'btn r2.5 bb c; Ks8d3c: x b40% c; 7h: x'
  railbird solve --hand session.txt --number 250193 --street turn
  railbird solve 30% 20% 15% --board Ks8d3c7h2d --pot 9 --stacks 40,12,25 --payouts 50,30,20 --others 18")]
pub struct Args {
    /// A flop, turn or river
    #[arg(long, short, value_name = "CARDS")]
    board: Option<String>,
    /// Solve a played hand, from a site's history or from PHH
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["board", "line", "pot", "stack", "stacks", "big_blind", "seats", "ante", "bb_ante"])]
    hand: Option<PathBuf>,
    /// The number of that hand, if the file has several
    #[arg(long, value_name = "NUMBER", requires = "hand")]
    number: Option<String>,
    /// Where to start in a hand or a line [default: the street of its last decision]
    #[arg(long, value_parser = PossibleValuesParser::new(["flop", "turn", "river"]).map(street))]
    street: Option<Street>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    run: RunArgs,

    /// Save the solution
    #[arg(long, value_name = "FILE", group = "files")]
    #[arg(help_heading = RESULT)]
    save: Option<PathBuf>,
    /// Write the first street's whole strategy as JSON lines
    #[arg(long, value_name = "FILE", group = "files")]
    #[arg(help_heading = RESULT)]
    export: Option<PathBuf>,
    /// Leave the rivers out of the saved file; each is solved again when it is visited
    #[arg(long, requires = "save", help_heading = RESULT)]
    without_rivers: bool,
    /// Replace those files even if solve did not write them, or is opening them
    #[arg(long, requires = "files", help_heading = RESULT)]
    force: bool,
    /// Open a saved solution; with --lock or a flag that says when to stop, solve it further
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "hand", "street"], help_heading = RESULT)]
    #[arg(conflicts_with_all = support::arguments_of::<GameArgs>().into_iter().filter(|it| !WITH_OPEN.contains(&it.as_str())))]
    open: Option<PathBuf>,
    /// Report the node for each card that may come, or that may have begun its street
    #[arg(long, conflicts_with = "list", help_heading = RESULT)]
    next_card: bool,
    /// Also list every combo, and each action's range
    #[arg(long, help_heading = RESULT)]
    list: bool,
    /// Print JSON, with every combo and each action's range
    #[arg(long, help_heading = RESULT)]
    json: bool,
    /// Print a row of CSV for each combo
    #[arg(long, conflicts_with_all = ["json", "list"], help_heading = RESULT)]
    csv: bool,
    #[command(flatten)]
    view: ViewArgs,
}

fn street(name: String) -> Street {
    let mut streets = Street::ALL.into_iter();
    (streets.find(|it| it.to_string() == name)).unwrap_or(Street::Flop)
}

impl Args {
    fn setup(&self) -> anyhow::Result<Setup> {
        let start = if let Some(path) = &self.hand {
            let history = played::read(path, self.number.as_deref())?;
            let payoff = played::payoff(path, &history, &self.game.payoff.terms())?;
            (self.game).in_hand(played::start(&history, &payoff, self.street)?)?
        } else {
            let board = self.board.as_deref().unwrap_or_default();
            let board = parse_cards(board, self.game.notation.get()).context("board")?;
            self.game.start(Some(board), self.street)?
        };
        self.game.setup(start)
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let started = Instant::now();
    let (run, threads) = (&args.run, args.run.threads());
    let claim = |path| solution::claim(path, args.force)?.apart_from(&args.open);
    let output = args.save.as_deref().map(claim).transpose()?;
    let claim = |path| solution::claim_export(path, args.force)?.apart_from(&args.open);
    let export = args.export.as_deref().map(claim).transpose()?;
    let place = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
    ensure!(
        args.save.is_none() || place(&args.save) != place(&args.export),
        "--save and --export name the same file"
    );

    ensure!(
        run.accuracy() > 0.0 || run.time_limit.is_some() || run.iterations.is_some(),
        "an accuracy of 0 is never reached; give one above 0, or --time-limit or --iterations"
    );

    let (mut locks, mut hole) = (args.game.locks(), None);
    let has_goal = run.accuracy.is_some() || run.time_limit.is_some() || run.iterations.is_some();
    let (opened, plan, line) = if let Some(path) = &args.open {
        if !has_goal && locks.is_empty() && !args.next_card {
            support::exit_on_interrupt()?;
        }
        let solver = solution::open(path, threads, solution::memory_limit(run.memory, threads)?)?;
        (Some(solver), None, args.game.node()?)
    } else {
        let setup = args.setup()?;
        let mut game = setup.game()?;
        if !locks.iter().any(|it| is_by_frequency(&it.1)) {
            game.locks = std::mem::take(&mut locks);
        }
        hole = setup.start.hole;
        let plan = solution::plan_within(&game, threads, run.memory)?;
        (None, Some(plan), setup.start.node)
    };
    let tree =
        (plan.as_ref().or(opened.as_ref().map(Solver::plan))).expect("it is one or the other");
    tree.check_line(&line).context("--node")?;
    let planned = plan.iter().flat_map(|it| &it.game().locks);
    for (line, strategy) in locks.iter().chain(planned) {
        ensure!(
            tree.check_lock(line, strategy)? || opened.is_some(),
            "the lock at {}: a depth-limited solve has real hands only on the {}; lock a node there",
            quote(line),
            tree.game().street()
        );
    }
    let cards = args.next_card.then(|| next_card_report(tree, &line));
    let mut cards = cards.transpose().context("--next-card")?;
    let view = cards.as_mut().map(|it| args.view.view(it)).transpose()?;
    let memory = plan.as_ref().map(|it| announce(it, threads));
    let interrupted = support::catch_interrupts()?;
    let limit = run.time_limit.unwrap_or(Duration::MAX);
    let solve = |solver: &mut Solver| {
        let left = limit.saturating_sub(started.elapsed());
        Some(solve(solver, run.goal().time_limit(left), &interrupted))
    };
    let solver = opened.or_else(|| Some(Solver::new(plan?, threads)));
    let solver = solver.expect("it is one or the other");
    let (mut solution, mut ending) = (Locked::new(solver, threads, run.memory), None);
    let is_good_enough =
        |solver: &mut Solver| run.accuracy.is_some_and(|it| solver.exploitability() <= it);
    if args.open.is_none() || has_goal && locks.is_empty() && !is_good_enough(&mut solution.solver)
    {
        solution.go_on()?;
        ending = solve(&mut solution.solver);
    }
    for (line, strategy) in &locks {
        solution.lock(line, strategy)?;
        ending = solve(&mut solution.solver);
    }
    let (before, gains) = match args.csv || args.next_card {
        true => (None, None),
        false => (solution.before(&line), solution.gains()),
    };
    let mut solver = solution.solver;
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

    if let Some((mut report, view)) = cards.zip(view) {
        let mut meter = Meter::start();
        for at in (0..report.rows.len()).take_while(|_| !interrupted.is_cancelled()) {
            report.rows[at].figures = solve_card(&mut solver, &report, at);
            boards::progress(&mut meter, &report, 0);
        }
        boards::print(&report, &view, args.json, args.csv)?;
        return Ok(Status::Done.unless(&interrupted));
    }
    let node = solver.node(&line).context("--node")?;
    let decimals = solver.game().decimals;
    let mut text = Vec::new();
    if args.json {
        let mut report = json!({
            "exploitability": exploitability,
            "exact": solver.is_exact(),
            "iterations": solver.iterations(),
            "decision_nodes": solver.decision_nodes(),
            "stopped": stopped,
            "memory": memory,
            "elapsed_ms": started.elapsed().as_micros() as f64 / 1e3,
        });
        solution::add_json(&node, decimals, &mut report);
        if let Some(before) = &before {
            solution::add_json(before, decimals, &mut report["before"]);
        }
        if let Some(it) = gains {
            report["gains"] = json!({"line": it.start.line.join(" "), "evs": it.evs});
        }
        writeln!(text, "{report}")?;
    } else if args.csv {
        solution::write_csv(&mut text, &node, decimals)?;
    } else {
        show::game(&mut text, &mut solver)?;
        show::node(&mut text, &node, solver.game(), hole, args.list)?;
        let names = solution::names(solver.game());
        if let Some((before, gains)) = before.zip(gains) {
            let table = locks::table([&before, &node], &names, decimals);
            let gains = locks::gains(&gains, &names, decimals);
            writeln!(text, "\n{table}\n{gains}")?;
        }
    }
    io::stdout().write_all(&text)?;
    Ok(match ending {
        Some(Ending::Stopped) => Status::Interrupted,
        _ => Status::Done,
    })
}

/// Says how large the tree is, and returns the bytes that the process will take.
fn announce(plan: &Plan, threads: usize) -> u64 {
    let memory = plan.memory(threads) + solution::own_memory();
    let nodes = grouped(plan.decision_nodes() as u64);
    let how = plan.detail().map(|_| ", with buckets on the later streets");
    let (size, how) = (bytes(memory), how.unwrap_or_default());
    support::note(format!(
        "solving {nodes} decision nodes in {size} of memory{how}"
    ));
    memory
}

fn solve(solver: &mut Solver, goal: Goal, interrupted: &Cancel) -> Ending {
    let mut meter = Meter::start();
    solver.solve_watched(goal, |progress| {
        meter.show(|| {
            let mut line = format!("iteration {}", progress.iterations);
            if let Some(percent) = progress.exploitability {
                line += &format!(", exploitability {percent:.2}%");
            }
            if let Some(left) = progress.time_left {
                line += &format!(", {} left", roughly(left.as_secs_f64()));
            }
            line
        });
        interrupted.flow()
    })
}
