//! The arguments that say how much work a result is worth.

use std::time::Duration;

use crate::equity::Budget;
use crate::study::{parse_precision, parse_trials};
use crate::text::parse_duration;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Budget (the first limit reached ends the run)")]
pub struct BudgetArgs {
    /// Count every deal, however long that takes
    #[arg(long, conflicts_with_all = ["trials", "precision", "time_limit"])]
    exact: bool,
    /// Sample this many deals, such as 500000, 500k or 2e8
    #[arg(long, value_name = "N", value_parser = parse_trials, allow_negative_numbers = true)]
    trials: Option<u64>,
    /// Stop when the first player's standard error is at most this many points
    #[arg(long, value_name = "P", value_parser = parse_precision, allow_negative_numbers = true)]
    precision: Option<f64>,
    /// Stop after this long, such as 50ms or 8s
    #[arg(long, value_name = "D", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Make sampling repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use at most this many threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
}

impl BudgetArgs {
    /// Whether the user has left it to us when to stop.
    pub fn is_open(&self) -> bool {
        !self.exact && (self.trials, self.precision, self.time_limit) == (None, None, None)
    }

    pub fn get(&self) -> Budget {
        let mut budget = match self.exact {
            true => Budget::exact(),
            false => Budget::auto(),
        };
        budget = self.trials.map_or(budget, |n| budget.trials(n));
        budget = self.precision.map_or(budget, |p| budget.precision(p));
        budget = self.time_limit.map_or(budget, |d| budget.time_limit(d));
        budget = self.seed.map_or(budget, |seed| budget.seed(seed));
        budget.threads(self.threads.map_or(0, usize::from))
    }
}
