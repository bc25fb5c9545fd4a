//! `railbird play`.

mod launch;
mod output;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, bail};
use clap::builder::PossibleValue;
use clap::{ValueEnum, value_parser};

use super::Status;
use super::support::{catch_interrupts, report, warn};
use crate::adviser::Effort;
use crate::autoplay::{
    Limits, Mode, PlayOptions, Remote, StartError, Tables, claim_recording, play,
};
use crate::desktop::LiveDesktop;
use crate::game::MAX_SEATS;
use crate::history::journal::Stopped;
use crate::practice::{self, Arrival, PracticeTable, Theme};
use crate::store;
use crate::strategy::StrategySpec;
use crate::text::parse_duration;
use crate::vision::Profile;
use output::Printer;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Ctrl-C, or the pointer in a corner of the screen, stops it. Write an amount as the table shows it, such as $1.42, or as a bare number of its smallest unit, such as 142.\nPlay only where bots are allowed: real-money sites forbid them."
)]
pub struct Args {
    /// The client: practice, practice-midnight, pokerth, or a profile's file or folder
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
    /// How much solving a decision gets [default: full, or quick at the practice table]
    #[arg(long, value_enum)]
    effort: Option<Effort>,
    /// Decide and report, but click nothing
    #[arg(long)]
    dry_run: bool,
    /// Makes decisions, and the practice table, repeatable [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A table, by its window's id or part of its title; repeat it to play several
    #[arg(long, value_name = "ID|TITLE")]
    window: Vec<String>,
    /// Play every table of the profile, and those that open later
    #[arg(long, conflicts_with = "window")]
    all_tables: bool,
    /// Allow a network game of PokerTH; all players must agree to play against a bot
    #[arg(long)]
    private_game: bool,

    #[command(flatten)]
    launch: launch::Args,

    /// Stop after this many hands, at all tables together
    #[arg(long, value_name = "N", help_heading = "Stopping, between hands", value_parser = value_parser!(u64).range(1..))]
    hands: Option<u64>,
    /// Stop after this long; the practice table's clock runs faster than yours
    #[arg(long, value_name = "D", help_heading = "Stopping, between hands", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Stop once this much is lost
    #[arg(long, value_name = "AMOUNT", help_heading = "Stopping, between hands")]
    stop_loss: Option<String>,
    /// Stop once this much is won
    #[arg(long, value_name = "AMOUNT", help_heading = "Stopping, between hands")]
    stop_win: Option<String>,
    /// At --stop-win, leave with the winnings and rejoin with the starting stack instead
    #[arg(long, help_heading = "Stopping, between hands", requires = "stop_win")]
    #[arg(conflicts_with = "dry_run")]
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
    /// Replace a recording in that folder
    #[arg(long, help_heading = "Output", requires = "record")]
    force: bool,
    /// Keep no journal in the data folder
    #[arg(long, help_heading = "Output")]
    no_journal: bool,
}

impl Args {
    fn strategy(&self) -> anyhow::Result<StrategySpec> {
        let gaps = [("gap", self.gap), ("all_in_gap", self.all_in_gap)];
        let given = gaps.iter().filter_map(|&(name, gap)| Some((name, gap?)));
        let implied = given.clone().next().map_or("default", |_| "threshold");
        let mut strategy: StrategySpec = self.strategy.as_deref().unwrap_or(implied).parse()?;
        for (name, gap) in given {
            strategy = strategy.with_parameter(name, gap)?;
        }
        Ok(strategy)
    }

    /// The practice table to open; with none, the client is on the user's screen.
    fn practice(&self, options: &PlayOptions) -> anyhow::Result<Option<practice::Options>> {
        let seed = options.seed;
        let mut table = practice::Options::for_profile(&options.profile, seed)?;
        if let Some(theme) = self.theme {
            table = Some(practice::Options {
                theme,
                seed,
                ..practice::Options::default()
            });
        }
        if let Some(table) = &mut table {
            let flags = [
                ("--window", !self.window.is_empty()),
                ("--all-tables", self.all_tables),
                ("--launch", self.launch.is_given()),
                ("--private-game", self.private_game),
            ];
            if let Some((flag, _)) = flags.iter().find(|(_, is_given)| *is_given) {
                bail!(
                    "{flag} is for a client on your screen; the practice table has its own, so name a --profile"
                );
            }
            table.seats = self.seats.map_or(table.seats, usize::from);
            table.arrival = self.arrival.unwrap_or(table.arrival);
        } else if self.seats.is_some() || self.arrival.is_some() {
            bail!("--seats and --arrival are for the practice table; a client has its own seats");
        }
        Ok(table)
    }

    fn options(&self) -> anyhow::Result<PlayOptions> {
        if self.time_limit.is_zero() {
            bail!("--time-limit must be more than 0");
        }
        let implied = self.theme.unwrap_or_default().profile_name();
        let profile = Profile::load(self.profile.as_deref().unwrap_or(implied))?;
        if self.bank && !profile.can_leave() {
            let name = profile.name();
            bail!(
                "the {name} profile has no button that leaves the seat, so winnings cannot be banked"
            );
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let decimals = profile.decimals();
        let limit = |flag: &'static str, text: &Option<String>| {
            let read = text.as_deref().map(|text| Limits::amount(text, decimals));
            read.transpose().map_err(|why| anyhow!("{flag}: {why}"))
        };
        let stop_win = limit("--stop-win", &self.stop_win)?;
        Ok(PlayOptions {
            tables: match self.all_tables {
                true => Tables::All,
                false => Tables::Named(self.window.clone()),
            },
            private_game: self.private_game,
            time_limit: self.time_limit,
            limits: Limits {
                hands: self.hands,
                duration: self.duration,
                stop_loss: limit("--stop-loss", &self.stop_loss)?,
                stop_win: stop_win.filter(|_| !self.bank),
            },
            bank_at: stop_win.filter(|_| self.bank),
            journal: (!self.no_journal)
                .then(store::data_dir)
                .and_then(Result::ok),
            record: (self.record.clone()).map(|folder| (folder, self.record_limit * 1_000_000)),
            ..PlayOptions::new(profile, self.strategy()?, seed)
        })
    }
}

impl ValueEnum for Arrival {
    fn value_variants<'a>() -> &'a [Arrival] {
        &[Arrival::Seated, Arrival::Standing, Arrival::Full]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Arrival::Seated => ("seated", "Already in a seat"),
            Arrival::Standing => ("standing", "Watching a table that has a free seat"),
            Arrival::Full => (
                "full",
                "Watching a full table, which somebody leaves after a few hands",
            ),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let remote = Remote::stopping_on(catch_interrupts()?);
    let mut options = args.options()?;
    let practice = args.practice(&options)?;
    options.mode = Mode::new(args.dry_run, practice.is_some());
    let usual = PlayOptions::usual_effort(practice.is_some());
    options.effort = args.effort.unwrap_or(usual);
    if options.journal.is_none() && !args.no_journal {
        warn("playing without a journal, as there is no data folder; set RAILBIRD_DATA_DIR");
    }
    let each_decision = args.verbose || args.dry_run || practice.is_none();
    let mut printer = Printer::new(args.json, each_decision, args.hands);
    let launch = args.launch.wanted()?;
    if let Some(folder) = &args.record {
        claim_recording(folder, args.force)?;
    }
    let played = match (practice, launch) {
        (Some(table), _) => {
            let mut table = PracticeTable::new(table)?;
            play(&mut table, &options, &remote, &mut printer)
        }
        (None, Some(client)) => launch::play_launched(&client, &options, &remote, &mut printer),
        (None, None) => (LiveDesktop::open().map_err(StartError::from))
            .and_then(|mut desktop| play(&mut desktop, &options, &remote, &mut printer)),
    };
    let summary = match played {
        Ok(summary) => summary,
        Err(_) if remote.is_stopped() => return Ok(Status::Interrupted),
        Err(error) if error.is_fault() => {
            report(error);
            return Ok(Status::Failed);
        }
        Err(error) => return Err(error.into()),
    };
    if options.tables.are_several() {
        printer.sum_up_all(&summary);
    }
    if printer.reader_left() {
        return Ok(Status::Done);
    }
    match &summary.message {
        Some(message) if summary.stopped.is_fault() => report(message),
        Some(message) => warn(message),
        None => {}
    }
    Ok(match summary.stopped {
        Stopped::Interrupted | Stopped::Corner => Status::Interrupted,
        stopped if stopped.is_fault() => Status::Failed,
        _ => Status::Done,
    })
}
