//! `railbird advise`.

mod batch;
mod desk;
mod show;
mod spot;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;

use super::{Status, support};
use crate::strategy::{Effort, Thinking};
use crate::text::parse_duration;
use desk::Desk;
use spot::SpotArgs;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Give the whole hand with --line or --hand. With only --pot and the like, a likely line is inferred.

Examples:
  railbird advise AhKh --line 'co raises 2.5, btn'
  railbird advise AhKh --line 'btn r2.5 bb c; Qh7h2c: x b33% r4x'
  railbird advise A5s --position sb --stacks 25,12,9,30 --ante 0.125 --payouts 50,30,20
  railbird advise AhKh --board Qh7h2c --pot 180 --to-call 60 --stack 1940")]
pub struct Args {
    #[command(flatten)]
    spot: SpotArgs,
    /// Advise on each hand of a .phhs file, or on each line of a text that has one spot's arguments
    /// to a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cards", "hole", "hand"])]
    batch: Option<PathBuf>,
    /// The most time to think about a spot
    #[arg(long, value_name = "D", default_value = "8s", value_parser = parse_duration)]
    time_limit: Duration,
    /// The strategy to ask: default, equilibrium, exploit, or a file of their kinds
    #[arg(long, value_name = "S", default_value = "default")]
    strategy: String,
    /// Decides what is sampled
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    ensure!(!args.time_limit.is_zero(), "--time-limit must be above 0");
    let desk = || -> anyhow::Result<Desk> {
        Ok(Desk {
            spec: args.strategy.parse()?,
            thinking: Thinking {
                time_limit: Some(args.time_limit),
                cancel: support::catch_interrupts()?,
                ..Thinking::new(args.seed, Effort::Study)
            },
            json: args.json,
        })
    };
    if let Some(path) = &args.batch {
        let waiting = support::end_while_waiting()?;
        return batch::run(path, &args.spot, &desk()?, &waiting);
    }
    let inquiry = args.spot.inquiry()?;
    let (assumptions, desk) = (args.spot.assumptions(&inquiry)?, desk()?);
    let advice = desk.ask(&inquiry, &assumptions)?;
    match desk.json {
        true => support::print_json(&show::json(&inquiry, &advice))?,
        false => show::table(
            &mut std::io::stdout().lock(),
            &inquiry,
            &assumptions,
            &advice,
        )?,
    }
    Ok(if desk.is_interrupted() {
        Status::Interrupted
    } else {
        Status::Done
    })
}
