//! `railbird advise`.

mod batch;
mod spot;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::{Status, support};
use crate::adviser::{Advice, Budget, Effort};
use crate::cancel::Cancel;
use crate::game::{Payoff, Spot};
use crate::report::advice;
use crate::strategy::StrategySpec;
use crate::text::{parse_duration, quote};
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
    /// Advise on each hand of a .phhs file, or on each line of a text that has one spot's arguments
    /// to a line; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cards", "hole", "hand"])]
    batch: Option<PathBuf>,
    /// The most time to think about a spot
    #[arg(long, value_name = "D", default_value = "8s", value_parser = parse_duration)]
    time_limit: Duration,
    /// How much solving a spot gets, as far as the time limit allows
    #[arg(long, value_enum, default_value = "deep")]
    effort: Effort,
    /// The strategy to ask: default, equilibrium, exploit, or a file of their kinds
    #[arg(long, value_name = "S", default_value = "default")]
    strategy: String,
    /// Decides what is sampled
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Add to the JSON how each hand of your range plays
    #[arg(long, requires = "json")]
    whole_range: bool,
    #[command(flatten)]
    spot: SpotArgs,
}

fn ask(strategy: &StrategySpec, spot: &Spot, budget: &Budget) -> anyhow::Result<Advice> {
    let kind = strategy.file().map(|file| file.kind());
    ensure!(
        matches!(kind, Some("equilibrium" | "ranges")),
        "strategy {} does not weigh actions; use default, exploit, or a file of their kinds",
        quote(&strategy.to_string())
    );
    ensure!(
        spot.payoff == Payoff::default() || kind == Some("equilibrium"),
        "--payouts and --rake: that strategy plays for chips alone; leave out --strategy"
    );
    (strategy.build()?.advise(spot, budget))
        .context("--range: no hands of these ranges can be dealt beside yours and the board")
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    ensure!(!args.time_limit.is_zero(), "--time-limit must be above 0");
    let strategy: StrategySpec = args.strategy.parse()?;
    ensure!(
        !args.whole_range || strategy.file().is_none_or(|it| it.kind() != "ranges"),
        "--whole-range: that strategy weighs one hand at a time; leave out --strategy"
    );
    let json = |spot: &Spot, advice: &Advice| advice::json(spot, advice, args.whole_range);
    let ask = |spot: &Spot, cancel: &Cancel| {
        let mut budget = Budget::new(args.seed, args.effort).until(cancel);
        budget.time_limit = Some(args.time_limit);
        ask(&strategy, spot, &budget)
    };
    if let Some(path) = &args.batch {
        return batch::run(path, &args.spot, args.json.then_some(json), ask);
    }
    // A hand may come from standard input, and Ctrl-C has to end the wait for it.
    let spot = args.spot.spot()?;
    let interrupted = support::catch_interrupts()?;
    let answer = ask(&spot, &interrupted)?;
    match args.json {
        true => support::print_json(&json(&spot, &answer))?,
        false => support::print(advice::text(&spot, &answer))?,
    }
    Ok(Status::Done.unless(&interrupted))
}
