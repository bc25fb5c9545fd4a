//! `railbird flops`.

use std::sync::Mutex;

use anyhow::{Context, ensure};

use super::args::{GameArgs, RunArgs};
use super::boards::{self, ViewArgs};
use crate::cli::meter::Meter;
use crate::cli::{Status, support};
use crate::solver::Detail;
use crate::store::data_dir;
use crate::study::boards::{Boards, FlopSolver, parse_flops};
use crate::text::counted;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Each flop is kept in the data folder as soon as it is solved, so the same command goes on where it was stopped.

Examples:
  railbird flops --line 'btn r2.5 bb c; x' --group-by high
  railbird flops --line '40bb ante co r2 btn r6 co c' --count 184 --node x --sort bets --csv
  railbird flops bb-call-btn btn-open --pot 5.5 --stack 97.5 --boards Ks8d3c,Th6h5s --flop-bets none/33")]
pub struct Args {
    /// The flops, as in Ks8d3c,Th6h5s
    #[arg(long, value_name = "FLOPS")]
    boards: Option<String>,
    /// Or so many flops, weighted to stand for all 1,755
    #[arg(long, value_name = "N", default_value_t = 49)]
    #[arg(conflicts_with = "boards", value_parser = clap::value_parser!(u16).range(1..=1755))]
    count: u16,
    /// Solve every card to come, with no buckets; this takes far longer
    #[arg(long, conflicts_with = "depth_limited")]
    exact: bool,
    /// Solve again the flops that were kept
    #[arg(long)]
    fresh: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    view: ViewArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (notation, goal) = (args.game.notation.get(), args.run.goal());
    let boards = match &args.boards {
        Some(text) => Boards::Named(parse_flops(text, notation).context("--boards")?),
        None => Boards::Subset(args.count.into()),
    };
    let mut setup = args.game.setup(args.game.start(None, None)?)?;
    setup.sizing.detail = (setup.sizing.detail).or((!args.exact).then(Detail::default));
    ensure!(
        args.run.accuracy() > 0.0 || args.run.iterations.is_some(),
        "an accuracy of 0 is never reached; give one above 0, or --iterations"
    );
    let (line, data) = (setup.start.node.clone(), data_dir().ok());
    let mut solver = FlopSolver::new(setup, args.game.locks(), boards, goal, data.as_deref())?;
    (solver.threads, solver.memory) = (args.run.threads(), args.run.memory);
    solver.is_fresh = args.fresh;
    let mut report = solver.report(&line).context("--node")?;
    let (view, known) = (args.view.view(&mut report)?, report.done());
    if known > 0 {
        let flops = counted(known, "flop");
        support::note(format!("{flops} solved before; --fresh solves all again"));
    }

    let interrupted = support::catch_interrupts()?;
    let progress = Mutex::new((Meter::start(), report.clone(), false));
    let cancel = interrupted.within(args.run.time_limit);
    solver.solve(&report, &cancel, |at, figures, unkept| {
        let (meter, report, has_warned) = &mut *progress.lock().expect("no solver has failed");
        report.rows[at].figures = figures;
        if let Some(why) = unkept.filter(|_| !std::mem::replace(has_warned, true)) {
            support::warn(format_args!(
                "the flops are not kept, so this report cannot be resumed: {why}"
            ));
        }
        boards::progress(meter, report, known);
    })?;
    let (_, report, _) = progress.into_inner().expect("no solver has failed");
    let (done, all) = (report.done(), report.rows.len());
    if done < all {
        support::warn(format_args!(
            "stopped after {done} of {all} flops; the same command goes on from there"
        ));
    }
    boards::print(&report, &view, args.json, args.csv)?;
    Ok(Status::Done.unless(&interrupted))
}
