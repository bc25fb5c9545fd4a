//! The command line: one file a subcommand, and what they share.
//!
//! A subcommand returns its [`Status`]. An error means bad input or usage, which is status 2.
//! Output goes through [`support::print`], as `println!` panics on a closed pipe.

mod advise;
mod analyze;
mod arena;
mod batch;
mod calibrate;
mod chart;
mod completions;
mod convert;
mod doctor;
mod equity;
mod eval;
mod hands;
mod label;
mod manual;
mod meter;
mod play;
mod range;
mod replay;
mod review;
mod solve;
mod stats;
mod support;
mod tournament;
mod tune;

use clap::{CommandFactory, Parser, Subcommand};

use crate::simd::Simd;
use crate::text::quote;
use crate::tui::{self, Exit};
use support::Status;

/// Texas hold'em in the terminal: equity, a solver, advice, review, and a screen-reading bot for tables that allow bots.
///
/// With no command, opens the panel.
#[derive(Debug, Parser)]
#[command(name = "railbird", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Each player's chances, for hands and ranges
    Equity(equity::Args),
    /// Expand a range and show it as a grid
    Range(range::Args),
    /// Name a hand and its best five cards
    Eval(eval::Args),
    /// The 169 starting hands: their equity, or how the equilibrium plays them
    Chart(chart::Args),
    /// Made hands, draws, outs and pot odds behind an equity
    Analyze(analyze::Args),
    /// What a strong player does in a spot: each action's frequency and expected value
    Advise(Box<advise::Args>),
    /// What a tournament's stacks are worth in prizes
    Icm(tournament::Args),
    /// The equilibrium of a flop, turn or river: between ranges, or in a line or a played hand
    Solve(Box<solve::Args>),
    /// One spot solved on many flops, to sort, filter and group
    Flops(Box<solve::flops::Args>),
    /// Let the bot play the practice table or a client that allows bots
    Play(play::Args),
    /// Read screenshots and compare them with their labels
    Replay(replay::Args),
    /// Turn a frame into a labelled case
    Label(label::Args),
    /// Teach the bot a new client
    Calibrate(calibrate::Args),
    /// Play strategies against each other
    Arena(arena::Args),
    /// Evolve a strategy's parameters
    Tune(tune::Args),
    /// Results and playing style from hand histories and event logs
    Stats(stats::Args),
    /// Grade the decisions in hand histories, and find the costliest
    Review(review::Args),
    /// Write a site's hand histories as PHH
    Convert(convert::Args),
    /// Check that this machine can capture and click
    Doctor(doctor::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
    /// Print the man page
    Manual(manual::Args),
}

/// Runs the command line of this process.
pub fn main() -> ! {
    support::survive_file_size_limit();
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli),
        Err(usage) => Ok(support::report_usage(usage)),
    };
    let status = outcome.unwrap_or_else(|error| {
        if support::is_closed_pipe(&error) {
            return Status::Done;
        }
        support::report(format_args!("{error:#}"));
        Status::BadInput
    });
    // A thread of the panel may still be saving.
    crate::store::exit(status as i32)
}

fn run(cli: Cli) -> anyhow::Result<Status> {
    if let Some(cap) = Simd::unknown_cap() {
        support::warn(format_args!(
            "ignoring RAILBIRD_SIMD={}; use avx512, avx2, neon or portable",
            quote(&cap)
        ));
    }
    let Some(command) = cli.command else {
        return panel();
    };
    match command {
        Command::Equity(args) => equity::run(args),
        Command::Range(args) => range::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Chart(args) => chart::run(args),
        Command::Analyze(args) => analyze::run(args),
        Command::Advise(args) => advise::run(*args),
        Command::Icm(args) => tournament::run(args),
        Command::Solve(args) => solve::run(*args),
        Command::Flops(args) => solve::flops::run(*args),
        Command::Play(args) => play::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Label(args) => label::run(args),
        Command::Calibrate(args) => calibrate::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Tune(args) => tune::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Review(args) => review::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::Manual(args) => manual::run(args, Cli::command()),
    }
}

fn panel() -> anyhow::Result<Status> {
    if !support::has_terminal() {
        Cli::command().print_help()?;
        return Ok(Status::Done);
    }
    Ok(tui::drive(tui::panel())?.1.into())
}

impl From<Exit> for Status {
    fn from(exit: Exit) -> Status {
        match exit {
            Exit::Quit => Status::Done,
            Exit::Interrupted => Status::Interrupted,
        }
    }
}
