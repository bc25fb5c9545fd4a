//! `railbird equity`.

mod batch;
pub mod budget;
pub mod meter;
pub mod show;
pub mod spot;

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Status, support};
use crate::equity::{Budget, EquityError, Query, Report};
use budget::BudgetArgs;
use meter::Meter;
use spot::SpotArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
With no budget: exact where that is quick, else sampled to 0.01 points or for one second.

Examples:
  railbird equity AhKh QsQd
  railbird equity AhKh --opponents 5 --board Qh7h2c
  railbird equity 'QQ+,AK' '22+,A2s+,KTs+,ATo+:0.5' 15% --precision 0.005
  railbird equity --batch spots.csv > results.csv")]
pub struct Args {
    #[command(flatten)]
    spot: SpotArgs,
    /// Read spots from a CSV or TSV file (- for standard input) with columns players, board, dead;
    /// bars separate the players, as in AhKh|QQ+
    #[arg(long, value_name = "FILE", conflicts_with_all = ["players", "board", "dead"])]
    batch: Option<PathBuf>,
    /// Print JSON; with --batch, one line a spot in place of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if let Some(path) = &args.batch {
        return batch::run(path, &args);
    }
    let spot = args.spot.read()?;
    let interrupted = support::catch_interrupts()?;
    let outcome = solve(&spot.query(), &args.budget.get(), &interrupted);
    let interrupted = interrupted.load(Ordering::Relaxed);
    if interrupted && outcome == Err(EquityError::NoEstimate) {
        support::note("interrupted before any estimate");
        return Ok(Status::Interrupted);
    }
    let report = outcome?;
    if args.json {
        support::print_json(&show::json(&spot, &report))?;
    } else {
        show::table(&mut io::stdout().lock(), &spot, &report)?;
    }
    if interrupted {
        support::note("interrupted; this is the estimate so far");
        return Ok(Status::Interrupted);
    }
    Ok(Status::Done)
}

/// Runs `query`, showing its progress if it is slow, until it is done or `interrupted` is set.
pub fn solve(
    query: &Query,
    budget: &Budget,
    interrupted: &AtomicBool,
) -> Result<Report, EquityError> {
    let mut meter = Meter::start();
    query.run_with(budget, |progress| {
        meter.show_fraction(progress.fraction, || {
            let first = progress.estimate.players.first();
            first.map_or(String::new(), |player| {
                let (equity, error) = (player.equity, player.std_error);
                format!("; player 1 has {equity:.2}% ± {error:.2} so far")
            })
        });
        unless_set(interrupted)
    })
}

/// Carries on unless `interrupted` is set.
pub fn unless_set(interrupted: &AtomicBool) -> ControlFlow<()> {
    if interrupted.load(Ordering::Relaxed) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
