//! What the commands that read hand histories share: their files, their filters and their messages.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::meter::Meter;
use super::support;
use crate::history::stats::{FILTERS, Filter};
use crate::history::{History, Outcome, Severity, Sink, read_files, read_hands};
use crate::store::{Lines, Source};
use crate::text::grouped;

#[derive(Debug, clap::Args)]
#[group(id = "hands")]
pub struct Args {
    /// Hand histories from a poker site or in PHH or OHH, folders or zips of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

/// The hands of `lines`. Text between them that is not read gets a warning.
pub fn among(lines: Lines<Box<dyn BufRead>>) -> impl Iterator<Item = anyhow::Result<History>> {
    read_hands(lines).filter_map(|hand| match hand {
        Err(unread) if matches!(unread.severity, Severity::Unread(_)) => {
            support::warn(unread);
            None
        }
        hand => Some(hand.map_err(Into::into)),
    })
}

/// The name of the file at `path`, and its one hand. A file of several is refused with this `advice`.
pub fn only(path: &Path, advice: &str) -> anyhow::Result<(String, History)> {
    let Source { name, lines, .. } = Source::open(path)?;
    let mut hands = among(lines);
    let history = hands.next().context(format!("{name} has no hand"))?;
    let history = history.context(name.clone())?;
    ensure!(hands.next().is_none(), "{name} has several hands; {advice}");
    Ok((name, history))
}

/// The name and the text of each filter that is given.
#[derive(Debug)]
struct Filters(Vec<(&'static str, String)>);

impl clap::Args for Filters {
    fn augment_args(command: Command) -> Command {
        command.args(FILTERS.map(|(name, _, help, _)| {
            let flag = Arg::new(name).long(name).action(ArgAction::Append);
            let flag = flag.help(help).help_heading("Filters");
            match name {
                "since" => flag.value_name("DATE").visible_alias("from"),
                "until" => flag.value_name("DATE").visible_alias("to"),
                "line" => flag.value_name("LINE"),
                "hole" => flag.value_name("RANGE"),
                _ => flag.value_name("LIST"),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Filters::augment_args(command)
    }
}

impl clap::FromArgMatches for Filters {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Filters, clap::Error> {
        let given = FILTERS.iter().flat_map(|&(name, ..)| {
            let texts = matches.get_many::<String>(name).into_iter().flatten();
            texts.map(move |text| (name, text.clone()))
        });
        Ok(Filters(given.collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Filters::from_arg_matches(matches).map(|filters| *self = filters)
    }
}

impl Args {
    pub fn filter(&self) -> anyhow::Result<Filter> {
        let mut filter = Filter::default();
        for (name, text) in &self.filters.0 {
            ensure!(!text.trim().is_empty(), "--{name}: its value is empty");
            let added = filter.add(name, text);
            added.map_err(|cause| anyhow!("--{cause}"))?;
        }
        Ok(filter)
    }

    /// Reads the files into `sink`, and reports what is wrong with them as it is met. Gives the number of
    /// errors, or `None` if there was nothing else.
    pub fn read(&self, sink: &mut impl Sink) -> anyhow::Result<Option<u64>> {
        let (mut meter, mut pieces, mut errors) = (Meter::start(), 0u64, 0);
        read_files(&self.files, sink, |outcome| match outcome {
            Outcome::Read => {
                pieces += 1;
                if pieces.is_multiple_of(64) {
                    meter.show(|| format!("{} records read", grouped(pieces)));
                }
            }
            Outcome::Warning(cause) => support::warn(cause),
            Outcome::Error(cause) => {
                errors += 1;
                support::report(cause);
            }
        });
        ensure!(
            pieces + errors > 0 || sink.is_done(),
            "found no hands; give hand histories, or folders of them"
        );
        Ok((pieces > 0).then_some(errors))
    }
}
