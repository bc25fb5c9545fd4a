//! `railbird convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;

use super::hands;
use super::support::{self, Status};
use crate::history::phh::{Writer, portability_warning};
use crate::history::stats::Filter;
use crate::history::{History, Sink};
use crate::store::{Author, Output, Seal, StoreError};
use crate::text::{counted, path_excerpt};

const AUTHOR: Author = Author::new("convert", Seal::Comment);

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  railbird convert HandHistory/ --out all.phhs
  railbird convert session.txt --since 2024-06 > june.phhs")]
pub struct Args {
    #[command(flatten)]
    hands: hands::Args,
    /// The .phhs file to write [default: standard output]
    #[arg(long, short, visible_alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file even if `convert` did not write it
    #[arg(long, requires = "out")]
    force: bool,
}

struct Converter<W> {
    filter: Filter,
    writer: Writer<W>,
    written: io::Result<u64>,
    /// The hands that only lack a hero to apply the filters to.
    unplaced: u64,
}

impl<W: Write> Sink for Converter<W> {
    fn hand(&mut self, name: &str, history: History) {
        let is_unplaced = history.hero.is_none() && !self.filter.admits_hero(&history);
        self.unplaced += u64::from(is_unplaced && self.filter.admits(&history));
        if let Ok(written) = self.written
            && self.filter.admits_hero(&history)
        {
            if let Some(warning) = portability_warning(&history) {
                support::warn(format_args!("{name}: {warning}"));
            }
            self.written = self.writer.write_history(&history).map(|()| written + 1);
        }
    }

    fn is_done(&self) -> bool {
        self.written.is_err()
    }
}

/// Writes the hands to `out`, and gives how many there were, and how many errors.
fn convert(args: &Args, out: impl Write) -> anyhow::Result<(u64, u64)> {
    let mut converter = Converter {
        filter: args.hands.filter()?,
        writer: Writer::new(BufWriter::new(out)),
        written: Ok(0),
        unplaced: 0,
    };
    let errors = args.hands.read(&mut converter)?;
    let written = converter.written?;
    if converter.unplaced > 0 {
        let hands = counted(converter.unplaced, "hand");
        support::warn(format_args!(
            "the filters are for the hero; left out {hands} with no hero"
        ));
    }
    ensure!(written > 0, "there is no hand to write");
    converter.writer.finish()?;
    Ok((written, errors.unwrap_or(0)))
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Some(path) = &args.out else {
        return Ok(Status::of_errors(convert(&args, io::stdout().lock())?.1));
    };
    let output = Output::claim(path, AUTHOR, args.force)?.apart_from(&args.hands.files)?;
    support::exit_on_interrupt()?;
    let mut file = output.begin()?;
    let (written, errors) = convert(&args, &mut file).map_err(|error| match error.downcast() {
        Ok(cause) => StoreError::writing(path)(cause).into(),
        Err(error) => error,
    })?;
    file.finish()?;
    let name = path_excerpt(path);
    support::note(format_args!("wrote {} to {name}", counted(written, "hand")));
    Ok(Status::of_errors(errors))
}
