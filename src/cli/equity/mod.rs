//! `railbird equity`.

mod batch;
pub mod budget;
pub mod deal;

use std::path::PathBuf;

use super::meter::solve;
use super::support::{self, Status};
use crate::equity::EquityError;
use crate::report::equity;
use budget::BudgetArgs;
use deal::DealArgs;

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
    let report = match solve(&deal.query(), &args.budget.get(), &interrupted) {
        Err(EquityError::NoEstimate) if interrupted.is_cancelled() => {
            return Ok(support::interrupted(" before any estimate"));
        }
        report => report?,
    };
    match args.json {
        true => support::print_json(&equity::json(&deal, &report))?,
        false => support::print(equity::text(&deal, &report))?,
    }
    Ok(match interrupted.is_cancelled() {
        true => support::interrupted("; this is the estimate so far"),
        false => Status::Done,
    })
}
