//! The file of an arena's hands.

use std::path::Path;

use anyhow::ensure;
use itertools::Itertools;

use super::report::Report;
use super::terms::{Arena, BIG_BLIND, Control, Entrant};
use crate::game::Hand;
use crate::history::phh::Writer;
use crate::store::{Author, Lock, Output, Seal, Source, StoreError};
use crate::text::path_excerpt;

const AUTHOR: Author = Author {
    recognises: is_unsealed_history,
    ..Author::new("arena --history", Seal::Comment)
};

/// Whether the file is laid out as the arena's were before they had a seal. Any other history has a
/// date, railbird's own keys or other blinds, and hands that were added would break the numbering.
fn is_unsealed_history(path: &Path) -> bool {
    let Ok(Source { mut lines, .. }) = Source::open(path) else {
        return false;
    };
    let min_bet = format!("min_bet = {BIG_BLIND}");
    let mut next = || lines.next_line().unwrap_or(Some(String::new()));
    let fields = [
        "variant = 'NT'",
        "ante_trimming_status = ",
        "antes = [0, 0",
        "blinds_or_straddles = [",
        &min_bet,
        "starting_stacks = [",
        "actions = ['",
        "seats = [",
        "players = [\"",
        "finishing_stacks = [",
    ];
    let mut hands = 0;
    while let Some(heading) = next() {
        hands += 1;
        let is_next = |field: &&str| next().is_some_and(|line| line.starts_with(field));
        if heading != format!("[{hands}]") || !fields.iter().all(is_next) {
            return false;
        }
        if next().is_none_or(|gap| !gap.is_empty()) {
            return false;
        }
    }
    hands > 0
}

/// Where a match's hands go. No other match can write there meanwhile.
#[derive(Debug)]
pub struct HistoryFile {
    output: Output,
    /// Each entrant's name in the hands.
    names: Vec<String>,
    _lock: Option<Lock>,
}

impl HistoryFile {
    /// Claims `path` for a match between the strategies with these `names`.
    pub fn claim(path: &Path, force: bool, names: &[String]) -> anyhow::Result<HistoryFile> {
        let output = Output::claim(path, AUTHOR, force)?.apart_from(names)?;
        // A missing folder is likely to be a typing mistake.
        let folder = Path::new(".").join(path).with_file_name("");
        ensure!(
            folder.is_dir(),
            "cannot write {}: no such folder",
            path_excerpt(path)
        );
        // Readers of histories add up by name, so no two players may share one.
        let counts = names.iter().counts();
        let distinct = |(seat, name): (usize, &String)| match counts[name] {
            1 => name.clone(),
            _ => format!("{name} #{}", seat + 1),
        };
        Ok(HistoryFile {
            names: names.iter().enumerate().map(distinct).collect(),
            _lock: (!output.is_stream())
                .then(|| Lock::take(path))
                .transpose()?,
            output,
        })
    }

    /// Plays the match and writes its hands, which replace the file only once they are all there.
    pub fn record(
        &self,
        arena: &Arena,
        entrants: &[&dyn Entrant],
        control: &Control,
    ) -> anyhow::Result<Report> {
        let mut writer = Writer::new(self.output.begin()?);
        let mut record = |hand: &Hand, seating: &[usize]| {
            let seated: Vec<_> = seating.iter().map(|&it| &self.names[it]).collect();
            writer.write(hand, &seated)
        };
        let report = arena.run(entrants, control, Some(&mut record))?;
        let unwritable = StoreError::writing(self.output.path());
        writer.finish().map_err(unwritable)?.finish()?;
        Ok(report)
    }
}
