//! `railbird replay`.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;
use serde::Serialize;

use super::Status;
use super::support::{self, catch_interrupts, despite_closed_pipe, note, print_json, report, warn};
use crate::calibrate::encode_png;
use crate::history::journal::RECORDING_INDEX;
use crate::replay::{Checked, Decisions, FrameSet, Tally, Turn};
use crate::store::{Author, Output, Seal};
use crate::strategy::{StrategyFile, StrategySpec};
use crate::text::{joined, quote};
use crate::vision::Profile;
use crate::vision::labels::{Difference, Key, Label};

/// Frames held at once for each thread: enough to keep them all busy between batches.
const BATCH: usize = 4;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Exit status: 0 all as labelled; 1 a difference or a missing frame; 2 a damaged file.

Examples:
  railbird replay frames --profile pokerth
  railbird replay frames --profile pokerth --failures failed
  railbird replay recording --strategy threshold"
)]
pub struct Args {
    /// A picture, a folder of them, or a recording made by `play --record`
    path: PathBuf,
    /// A shipped profile's name, or a profile's file [default: the recording's]
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Make a recording's decisions again with this strategy [default: the recording's]
    #[arg(long)]
    strategy: Option<String>,
    /// Write a marked-up picture of each frame that fails into this folder
    #[arg(long, value_name = "DIR")]
    failures: Option<PathBuf>,
    /// Replace pictures there even if `replay` did not write them
    #[arg(long, requires = "failures")]
    force: bool,
    /// One line of JSON a frame
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct FrameJson<'a> {
    #[serde(flatten)]
    read: &'a Label,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_score: Option<f32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    differences: &'a [Difference],
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<&'a Turn>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let set = open_frames(&args.path)?;
    let profile = profile_for(&set, args.profile.as_deref())?;
    let mut decisions = decisions(&set, &profile, args.strategy.as_deref())?;
    let claim = |folder| claim_pictures(folder, &set, "replay --failures", args.force);
    let pictures = args.failures.as_deref().map(claim).transpose()?;
    let interrupted = catch_interrupts()?;

    let mut tally = Tally {
        missing: set.missing.len(),
        ..Tally::default()
    };
    for batch in set.files.chunks(BATCH * rayon::current_num_threads()) {
        let results = batch.par_iter().map(|file| set.check(&profile, file));
        for (file, result) in batch.iter().zip(results.collect::<Vec<_>>()) {
            if interrupted.is_cancelled() {
                return Ok(Status::Interrupted);
            }
            let checked = match result {
                Ok(checked) => checked,
                Err(error) if !args.path.is_dir() => return Err(error.into()),
                Err(error) => {
                    tally.damaged += 1;
                    report(&error);
                    if args.json {
                        despite_closed_pipe(print_json(&damaged_line(file, &error.to_string())))?;
                    }
                    continue;
                }
            };
            let reading = checked.frame.reading();
            let turn = decisions.as_mut().and_then(|it| it.reach(file, reading));
            let frame = Tally::of(&checked, turn.as_ref());
            tally = [tally, frame].into_iter().sum();
            let failed = show(&checked, turn.as_ref(), args.json)?;
            if let Some(pictures) = pictures.as_ref().filter(|_| failed) {
                pictures[file].write(&encode_png(&checked.frame.marked_up())?)?;
            }
        }
    }

    for file in &set.missing {
        let line = format!("{file}: expected, but not in the folder");
        say(&line, args.json)?;
    }
    if !args.json || tally.labelled > 0 {
        say(&tally.to_string(), args.json)?;
    }
    Ok(Status::of_check(tally.passed()).max(Status::of_errors(tally.damaged as u64)))
}

/// The frames at `path`, after a warning of any files that are skipped.
pub(super) fn open_frames(path: &Path) -> anyhow::Result<FrameSet> {
    let set = FrameSet::open(path)?;
    set.warning().into_iter().for_each(warn);
    Ok(set)
}

/// The profile that is named, or else the one that made the recording.
pub(super) fn profile_for(set: &FrameSet, named: Option<&str>) -> anyhow::Result<Arc<Profile>> {
    let profile = match (named, &set.recording) {
        (Some(name), _) => Profile::load(name)?,
        (None, Some(recording)) => Profile::load(&recording.start.profile)
            .context("give the recording's profile with --profile")?,
        (None, None) => bail!("say which client the frames show, such as --profile pokerth"),
    };
    Ok(Arc::new(profile))
}

/// Claims a place in `folder` for the marked-up picture of each frame; `a.png` and `a.jpg` stay apart.
pub(super) fn claim_pictures<'a>(
    folder: &Path,
    set: &'a FrameSet,
    command: &'static str,
    force: bool,
) -> anyhow::Result<HashMap<&'a String, Output>> {
    // Among the frames, the pictures would replace them or be replayed with them.
    ensure!(
        !folder.exists() || folder.canonicalize().ok() != set.folder.canonicalize().ok(),
        "{} holds the frames; choose another folder for the pictures",
        folder.display()
    );
    let claim = |file: &'a String| {
        let path = folder.join(format!("{}.png", file.strip_suffix(".png").unwrap_or(file)));
        let output = Output::claim(&path, Author::new(command, Seal::Png), force)?;
        Ok((file, output))
    };
    set.files.iter().map(claim).collect()
}

fn decisions<'a>(
    set: &'a FrameSet,
    profile: &Profile,
    named: Option<&str>,
) -> anyhow::Result<Option<Decisions<'a>>> {
    let Some(recording) = &set.recording else {
        if named.is_some() {
            bail!("--strategy needs a recording, which `railbird play --record DIR` makes");
        }
        return Ok(None);
    };
    let recorded = recording.start.strategy.as_str();
    // A recording may come from anyone, so the program that it names is not run unasked.
    if named.is_none() && recorded.trim_start().to_lowercase().starts_with("exec:") {
        note(format_args!(
            "decisions are not made again: to run {}, give it as --strategy",
            quote(recorded)
        ));
        return Ok(None);
    }
    let strategy = match (named, &recording.start.strategy_file) {
        (None, Some(text)) => {
            let file = StrategyFile::parse(text, &set.folder.join(RECORDING_INDEX))?;
            StrategySpec::from_file(recorded, file)
        }
        _ => named.unwrap_or(recorded).parse()?,
    };
    let (strategy, rules) = (strategy.build()?, profile.play.clone());
    Ok(Some(Decisions::new(recording, rules, strategy)))
}

/// Prints a frame's result, and says whether it is a failure.
fn show(checked: &Checked, turn: Option<&Turn>, json: bool) -> io::Result<bool> {
    let (file, not_found) = (checked.read.file(), checked.frame.sight.as_ref().err());
    let mut problems = Vec::from_iter(checked.differences.iter().map(Difference::to_string));
    if let Some(not_found) = not_found.filter(|_| !problems.is_empty()) {
        problems = vec![not_found.to_string()];
    }
    problems.extend(turn.filter(|turn| turn.differs()).map(Turn::to_string));

    if json {
        despite_closed_pipe(print_json(&FrameJson {
            read: &checked.read,
            best_score: not_found.map(|not_found| not_found.best_score),
            differences: &checked.differences,
            decision: turn,
        }))?;
    } else if checked.expected.is_none() {
        let seen = not_found.map_or_else(|| describe(&checked.read), ToString::to_string);
        say(&format!("{file}: {seen}"), json)?;
    }
    for problem in &problems {
        say(&format!("{file}: {problem}"), json)?;
    }
    Ok(!problems.is_empty() || not_found.is_some() && checked.expected.is_none())
}

/// The main fields on one line.
pub(super) fn describe(label: &Label) -> String {
    use Key::*;
    let fields = [HeroTurn, Hole, Board, Opponents, Pot, ToCall, Stack].into_iter();
    let known = fields.filter(|&key| label.get(key).is_some());
    let field = |key: Key| format!("{} {}", key.name(), label.text(key));
    joined(known.map(field), ", ")
}

/// Nothing was seen, not even that there is no table.
fn damaged_line(file: &str, error: &str) -> serde_json::Value {
    let mut line = serde_json::json!(Label::of(file, None));
    line[Key::TableFound.name()] = serde_json::Value::Null;
    line["error"] = error.into();
    line
}

/// A line for people, which gives way to JSON on standard output.
fn say(text: &str, json: bool) -> io::Result<()> {
    if json {
        note(text);
        return Ok(());
    }
    support::say(text)
}
