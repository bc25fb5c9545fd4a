//! `railbird play`.

mod output;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use clap::value_parser;

use super::Status;
use super::support::{catch_interrupts, report, warn};
use crate::autoplay::journal::Stopped;
use crate::autoplay::{Limits, Remote, Setup};
use crate::game::{Chips, MAX_SEATS};
use crate::practice::{self, Arrival, Theme};
use crate::strategy::StrategySpec;
use crate::text::parse_duration;
use crate::vision::Profile;
use output::Printer;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Ctrl-C, or the pointer in a corner of the screen, stops it. Amounts are in the table's smallest unit: $1.42 is 142.\nPlay only where bots are allowed: real-money sites forbid them."
)]
pub struct Args {
    /// The client: practice, pokerth, or a profile's file
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Who decides: a built-in name, a .toml file or exec:COMMAND [default: default]
    #[arg(long, value_name = "S")]
    strategy: Option<String>,
    /// The threshold strategy plays on when equity exceeds 100/players by this many points
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    gap: Option<f64>,
    /// The larger gap that the threshold strategy needs to risk its whole stack
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    all_in_gap: Option<f64>,
    /// The time for each decision, from seeing the turn to the click
    #[arg(long, value_name = "D", default_value = "8s", value_parser = parse_duration)]
    time_limit: Duration,
    /// Decide and report, but click nothing
    #[arg(long)]
    dry_run: bool,
    /// Makes decisions, and the practice table, repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One of several tables, by its window's id or part of its title
    #[arg(long, value_name = "ID|TITLE")]
    window: Option<String>,

    /// Stop after this many hands
    #[arg(long, value_name = "N", help_heading = "Stopping, between hands", value_parser = value_parser!(u64).range(1..))]
    hands: Option<u64>,
    /// Stop after this long; the practice table's clock runs faster than yours
    #[arg(long, value_name = "D", help_heading = "Stopping, between hands", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Stop once this much is lost
    #[arg(long, value_name = "CHIPS", help_heading = "Stopping, between hands", value_parser = value_parser!(u64).range(1..1 << 60))]
    stop_loss: Option<u64>,
    /// Stop once this much is won
    #[arg(long, value_name = "CHIPS", help_heading = "Stopping, between hands", value_parser = value_parser!(u64).range(1..1 << 60))]
    stop_win: Option<u64>,
    /// At --stop-win, leave with the winnings and rejoin with the starting stack instead
    #[arg(long, help_heading = "Stopping, between hands", requires = "stop_win")]
    bank: bool,

    /// Seats at the table, from 2 to 10 [default: 6]
    #[arg(long, value_name = "N", help_heading = "Practice table", value_parser = value_parser!(u8).range(2..=MAX_SEATS as i64))]
    seats: Option<u8>,
    /// The table's look; with --profile, plays that profile at the practice table
    #[arg(long, value_name = "NAME", help_heading = "Practice table")]
    theme: Option<Theme>,
    /// How the bot finds the table [default: seated]
    #[arg(long, value_name = "HOW", help_heading = "Practice table")]
    arrival: Option<Arrival>,

    /// One JSON object a line, for each event
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Print each decision at the practice table too
    #[arg(long, short, help_heading = "Output", conflicts_with = "json")]
    verbose: bool,
    /// Save each decision's frame with its reading, for `railbird replay`
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    record: Option<PathBuf>,
    /// Stop recording once the folder holds this many megabytes
    #[arg(long, value_name = "MB", help_heading = "Output", default_value_t = 1000, requires = "record", value_parser = value_parser!(u64).range(1..1 << 40))]
    record_limit: u64,
    /// Keep no journal in the data folder
    #[arg(long, help_heading = "Output")]
    no_journal: bool,
}

impl Args {
    fn strategy(&self) -> anyhow::Result<StrategySpec> {
        let gaps = [("gap", self.gap), ("all_in_gap", self.all_in_gap)];
        let implied = if gaps.iter().any(|(_, gap)| gap.is_some()) {
            "threshold"
        } else {
            "default"
        };
        let mut strategy: StrategySpec = self.strategy.as_deref().unwrap_or(implied).parse()?;
        for (name, gap) in gaps {
            if let Some(gap) = gap {
                strategy = strategy.with_parameter(name, gap)?;
            }
        }
        Ok(strategy)
    }

    fn setup(&self) -> anyhow::Result<Setup> {
        if self.time_limit.is_zero() {
            bail!("--time-limit must be more than 0");
        }
        let implied = self.theme.unwrap_or_default().profile_name();
        let profile = Profile::load(self.profile.as_deref().unwrap_or(implied))?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let mut setup = Setup::new(profile, self.strategy()?, seed)?;
        if let Some(theme) = self.theme {
            setup.practice = Some(practice::Options {
                theme,
                seed,
                ..practice::Options::default()
            });
        }
        if let Some(table) = &mut setup.practice {
            if self.window.is_some() {
                bail!("--window is for a client on your screen; the practice table has its own");
            }
            table.seats = self.seats.map_or(table.seats, usize::from);
            table.arrival = self.arrival.unwrap_or(table.arrival);
        } else if self.seats.is_some() || self.arrival.is_some() {
            bail!("--seats and --arrival are for the practice table; a client has its own seats");
        }
        if setup.journal.is_none() && !self.no_journal {
            warn("playing without a journal, as there is no data folder; set RAILBIRD_DATA_DIR");
        }
        let stop_win = self.stop_win.map(Chips);
        Ok(Setup {
            window: self.window.clone(),
            time_limit: self.time_limit,
            dry_run: self.dry_run,
            limits: Limits {
                hands: self.hands,
                duration: self.duration,
                stop_loss: self.stop_loss.map(Chips),
                stop_win: stop_win.filter(|_| !self.bank),
            },
            bank_at: stop_win.filter(|_| self.bank),
            journal: setup.journal.clone().filter(|_| !self.no_journal),
            record: self
                .record
                .clone()
                .map(|folder| (folder, self.record_limit * 1_000_000)),
            ..setup
        })
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let remote = Remote::stopping_on(catch_interrupts()?);
    let setup = args.setup()?;
    let each_decision = args.verbose || args.dry_run || setup.practice.is_none();
    let mut printer = Printer::new(args.json, each_decision, args.hands);
    let summary = match setup.run(&remote, &mut printer) {
        Ok(summary) => summary,
        Err(error) if error.is_fault() => {
            report(error);
            return Ok(Status::Failed);
        }
        Err(error) => return Err(error.into()),
    };
    if printer.reader_left() {
        return Ok(Status::Done);
    }
    if let Some(message) = &summary.message {
        report(message);
    }
    Ok(match summary.stopped {
        Stopped::Interrupted | Stopped::Corner => Status::Interrupted,
        stopped if stopped.is_fault() => Status::Failed,
        _ => Status::Done,
    })
}
