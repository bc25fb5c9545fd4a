//! What the commands that read hand histories share: their files, their filters and their messages.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::meter::Meter;
use super::support;
use crate::history::stats::{Filter, FilterText};
use crate::history::{Outcome, Sink, read_files};
use crate::text::grouped;

#[derive(Debug, clap::Args)]
#[group(id = "hands")]
pub struct Args {
    /// Hand histories from a poker site or in PHH or OHH, folders of them, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Only hands from this year, month or day on, as in 2024-06-30
    #[arg(long, value_name = "DATE", help_heading = "Filters")]
    #[arg(visible_alias = "from")]
    since: Option<String>,
    /// Only hands up to the end of this year, month or day
    #[arg(long, value_name = "DATE", help_heading = "Filters")]
    #[arg(visible_alias = "to")]
    until: Option<String>,
    /// Only these stakes, as in 0.05/0.10, 0.10 or NL10
    #[arg(long, value_name = "LIST", help_heading = "Filters")]
    stakes: Vec<String>,
    /// Only these positions: utg, utg+1 to utg+3, lj, hj, co, btn, sb, bb
    #[arg(long, value_name = "LIST", help_heading = "Filters")]
    position: Vec<String>,
    /// Only tables of these sizes, as in 6 or 7-10
    #[arg(long, value_name = "LIST", help_heading = "Filters")]
    seats: Vec<String>,
    /// Only hands with so many players dealt in, as in 2 or 4-6
    #[arg(long, value_name = "LIST", help_heading = "Filters")]
    dealt: Vec<String>,
    /// Only these currencies, as in USD, or play, tournament or chips
    #[arg(long, value_name = "LIST", help_heading = "Filters")]
    currency: Vec<String>,
}

impl Args {
    pub fn filter(&self) -> anyhow::Result<Filter> {
        let text = FilterText {
            since: self.since.clone().unwrap_or_default(),
            until: self.until.clone().unwrap_or_default(),
            stakes: self.stakes.join(","),
            position: self.position.join(","),
            seats: self.seats.join(","),
            dealt: self.dealt.join(","),
            currency: self.currency.join(","),
        };
        text.parse().map_err(|cause| anyhow!("--{cause}"))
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
