//! `railbird equity`.

mod batch;
pub mod budget;
pub mod deal;
pub mod meter;
pub mod show;

use std::io;
use std::path::PathBuf;

use super::{Status, support};
use crate::equity::EquityError;
use budget::BudgetArgs;
use deal::DealArgs;
use meter::solve;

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
    deal: DealArgs,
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
        return batch::run(path, &args.deal, args.budget.get(), args.json);
    }
    let deal = args.deal.read()?;
    let interrupted = support::catch_interrupts()?;
    let outcome = solve(&deal.query(), &args.budget.get(), &interrupted);
    let interrupted = interrupted.is_cancelled();
    if interrupted && outcome == Err(EquityError::NoEstimate) {
        support::note("interrupted before any estimate");
        return Ok(Status::Interrupted);
    }
    let report = outcome?;
    if args.json {
        support::print_json(&show::json(&deal, &report))?;
    } else {
        show::table(&mut io::stdout().lock(), &deal, &report)?;
    }
    if interrupted {
        support::note("interrupted; this is the estimate so far");
        return Ok(Status::Interrupted);
    }
    Ok(Status::Done)
}
