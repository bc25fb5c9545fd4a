//! `railbird calibrate`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use rayon::prelude::*;

use super::Status;
use super::replay::{claim_pictures, describe, open_frames};
use super::support::{catch_interrupts, exit_on_interrupt, has_terminal, note, report, say, warn};
use crate::calibrate::{
    Calibration, Client, Draft, Evidence, FOUND_FILE, FrameFolder, ImageSource, WindowCapture,
    claim_for_auto, claim_for_learn, claim_for_mark, encode_png, learn, left_out,
};
use crate::practice::{self, Arrival};
use crate::replay::Tally;
use crate::store::{Author, Lock, Output, Seal};
use crate::text::{counted, joined};
use crate::tui;
use crate::tui::calibrate::MarkScreen;
use crate::vision::Profile;
use crate::vision::profile::{PROFILE_FILE, Source};

#[derive(Debug, clap::Args)]
#[command(after_help = "The way through, which docs/calibration.md explains:
  railbird calibrate auto --window TITLE --seats 6 --out mine

The same one step at a time:
  railbird calibrate capture shots --window TITLE
  railbird calibrate auto shots --window TITLE --seats 6 --out mine
  railbird play --profile mine --dry-run")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Save screenshots of a window and your clicks in it while you play, or of the practice table
    Capture(CaptureArgs),
    /// Make a profile from about ten hands that you play, or from labelled frames
    Auto(AutoArgs),
    /// Mark the table's regions by hand, where `auto` cannot find them
    Mark(MarkArgs),
    /// Cut card and digit templates from labelled frames
    Learn(LearnArgs),
    /// Write pictures that show each region with its reading and score
    Check(CheckArgs),
}

#[derive(Debug, clap::Args)]
struct CaptureArgs {
    /// The folder to add the frames to
    out: PathBuf,
    /// The window, by part of its title or by its id
    #[arg(
        long,
        value_name = "TITLE|ID",
        conflicts_with_all = ["theme", "seats", "seed", "arrival"],
        required_unless_present = "theme"
    )]
    window: Option<String>,
    /// How many frames; of the practice table, how many turns [default: 100, or 24 turns]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    frames: Option<u32>,
    /// Capture the practice table in this theme (classic or midnight), which plays itself
    #[arg(long)]
    theme: Option<practice::Theme>,
    /// The practice table's seats
    #[arg(long, value_name = "N", default_value_t = 6, requires = "theme")]
    seats: usize,
    /// The practice table's seed
    #[arg(long, value_name = "N", default_value_t = 1, requires = "theme")]
    seed: u64,
    /// How you come to the practice table
    #[arg(long, value_enum, default_value_t, requires = "theme")]
    arrival: Arrival,
}

#[derive(Debug, clap::Args)]
struct AutoArgs {
    /// A folder from `calibrate capture`, or of frames with a labels.jsonl [default: watch you play in the --window]
    #[arg(required_unless_present = "window")]
    frames: Option<PathBuf>,
    /// Where to write profile.toml and its templates
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files there even if this command did not write them
    #[arg(long)]
    force: bool,
    /// The table's seats, yours included
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=10))]
    seats: u8,
    /// Part of the title of the client's window, by which `play` will find it
    #[arg(long, value_name = "TITLE")]
    window: Option<String>,
}

#[derive(Debug, clap::Args)]
struct MarkArgs {
    /// A screenshot, or a folder of them [default: the live --window]
    #[arg(required_unless_present = "window")]
    frames: Option<PathBuf>,
    /// The profile's folder. If it has a profile already, marking goes on from there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files there even if this command did not write them
    #[arg(long)]
    force: bool,
    /// Part of the title of the client's table window, by which `play` will find it
    #[arg(long, value_name = "TITLE", conflicts_with = "theme")]
    window: Option<String>,
    /// The screenshots show the practice table in this theme, which `play` will then open
    #[arg(long)]
    theme: Option<practice::Theme>,
    /// The table's seats, yours included [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=10))]
    seats: Option<u8>,
    /// Digits after the decimal mark: 2 for $1.42 [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=4))]
    decimals: Option<u8>,
    /// The raise button names the total raised to, not the chips added
    #[arg(long)]
    raise_to: bool,
    /// The pot that is shown leaves out this street's bets
    #[arg(long)]
    pot_excludes_bets: bool,
    /// The client does not always show you in the same seat
    #[arg(long)]
    free_seating: bool,
}

#[derive(Debug, clap::Args)]
struct LearnArgs {
    /// The profile whose layout to keep: a shipped one's name, a file or its folder
    profile: String,
    /// The frames, with their labels.jsonl
    #[arg(long, value_name = "DIR")]
    frames: PathBuf,
    /// Where to write profile.toml and its templates; it may be the profile's own folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files there even if this command did not write them
    #[arg(long)]
    force: bool,
}

#[derive(Debug, clap::Args)]
struct CheckArgs {
    /// A shipped profile's name, a profile's file or its folder
    profile: String,
    /// A frame, or a folder of them
    frames: PathBuf,
    /// The folder for the pictures, or a PNG file for that of one frame
    #[arg(long, value_name = "DIR|FILE", default_value = "checked")]
    out: PathBuf,
    /// Replace files there even if this command did not write them
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    match args.command {
        Command::Capture(args) => capture(args),
        Command::Auto(args) => auto(args),
        Command::Mark(args) => mark(args),
        Command::Learn(args) => teach(args),
        Command::Check(args) => check(args),
    }
}

fn open_window(window: Option<&str>) -> anyhow::Result<WindowCapture> {
    let window = window.context("name the client's window with --window")?;
    Ok(WindowCapture::open(window)?)
}

fn capture(args: CaptureArgs) -> anyhow::Result<Status> {
    let (mut frames, mut saved, mut status) = (FrameFolder::new(&args.out), 0, Status::Done);
    if let Some(theme) = args.theme {
        exit_on_interrupt()?;
        let (seats, seed, arrival) = (args.seats, args.seed, args.arrival);
        let options = practice::Options {
            theme,
            seats,
            seed,
            arrival,
            ..Default::default()
        };
        practice::tour(options, args.frames.unwrap_or(24) as usize, |frame, _| {
            saved += 1;
            frames.add(frame)?;
            Ok(())
        })?;
    } else {
        let (capture, interrupted) = (open_window(args.window.as_deref())?, catch_interrupts()?);
        note("play as usual; each new look of the table is saved. Ctrl-C ends it");
        let most = args.frames.unwrap_or(100);
        capture.record(&args.out, |frame| {
            if let Some((_, name)) = frame {
                note(name);
                saved += 1;
            }
            saved < most && !interrupted.is_cancelled()
        })?;
        if saved < most {
            status = Status::Interrupted;
        }
    }
    let (saved, folder) = (counted(saved, "frame"), args.out.display());
    say(format!("saved {saved} in {folder}"))?;
    Ok(status)
}

fn auto(args: AutoArgs) -> anyhow::Result<Status> {
    claim_for_auto(&args.out, args.force)?;
    let Some(frames) = &args.frames else {
        return guide(Calibration {
            window: args.window.unwrap_or_default(),
            seats: args.seats.into(),
            out: args.out,
        });
    };
    exit_on_interrupt()?;
    let evidence = Evidence::new(open_frames(frames)?, args.seats.into())?;
    let verdict = evidence.write(&args.out, args.window)?;
    if let Some(profile) = &verdict.profile {
        say(format!("wrote {}", profile.display()))?;
        let found = args.out.join(FOUND_FILE);
        say(format!("what was found is drawn in {}", found.display()))?;
    }
    if let Some(proved) = &verdict.proved {
        say(format!("your play: {proved}"))?;
    }
    if verdict.own.labelled > 0 {
        say(format!("its own frames: {}", verdict.own))?;
    }
    if verdict.left_out.labelled > 0 {
        say(format!("left out of the learning: {}", verdict.left_out))?;
    }
    verdict.wanting.iter().for_each(warn);
    for missing in &verdict.missing {
        note(format_args!("missing {missing}"));
    }
    verdict.misread.iter().for_each(note);
    Ok(Status::of_check(verdict.passed()))
}

fn guide(calibration: Calibration) -> anyhow::Result<Status> {
    ensure!(
        has_terminal(),
        "there is no terminal to confirm the profile in; name a folder from `railbird calibrate capture`"
    );
    open_window(Some(&calibration.window))?;
    let mut panel = tui::panel();
    panel.calibrate(calibration);
    Ok(tui::drive(panel)?.1.into())
}

fn mark(args: MarkArgs) -> anyhow::Result<Status> {
    claim_for_mark(&args.out, args.force)?;
    let source = match &args.frames {
        Some(frames) => ImageSource::frames(open_frames(frames)?)?,
        None => ImageSource::live(open_window(args.window.as_deref())?)?,
    };
    let client = Client {
        seats: args.seats.map(usize::from),
        decimals: args.decimals,
        window: args.window,
        practice: args.theme.map(|theme| theme.to_string()),
        raise_to: args.raise_to,
        pot_excludes_bets: args.pot_excludes_bets,
        free_seating: args.free_seating,
    };
    // Marking rewrites the profile from what it read at the start.
    let _lock = Lock::take(&args.out.join(PROFILE_FILE))?;
    let draft = Draft::open(&args.out, client, source.picture())?;
    ensure!(
        has_terminal(),
        "marking needs a terminal to show the picture in"
    );
    // The picture is the point of this screen, and it cannot do without colour.
    crossterm::style::force_color_output(true);
    let (screen, exit) = tui::drive(MarkScreen::new(draft, source))?;

    let (path, undone) = (args.out.join(PROFILE_FILE), screen.draft().undone());
    if path.exists() {
        say(format!("the profile is in {}", path.display()))?;
    }
    let (left, out) = (undone.len(), args.out.display());
    match undone.first().map(|first| first.name()) {
        Some(first) => warn(format!(
            "{left} needed steps are left, from {first}; the same command goes on there"
        )),
        None => note(format!(
            "next: railbird label FRAMES --profile {out} --fields hole,board,pot,stack"
        )),
    }
    Ok(exit.into())
}

fn teach(args: LearnArgs) -> anyhow::Result<Status> {
    exit_on_interrupt()?;
    let set = open_frames(&args.frames)?;
    // The profile that is read may be the one that is written.
    let _lock = Lock::wait(&args.out.join(PROFILE_FILE))?;
    let source = Source::open(&args.profile)?;
    claim_for_learn(&source, args.profile.as_ref(), &args.out, args.force)?;
    let unseen = left_out(&source, &set);
    let learned = learn(source, &set, &args.out)?;
    learned.warnings.iter().for_each(warn);
    let frames = counted(learned.frames, "labelled frame");
    say(format!("wrote {} from {frames}", learned.profile.display()))?;
    for taught in &learned.taught {
        let state = match &taught.lacks[..] {
            [] => "complete".to_owned(),
            lacks => format!("lacks {}: {}", lacks.join(", "), taught.remedy),
        };
        say(format!("{}: {}; {state}", taught.name, taught.origin))?;
    }

    let profile = Arc::new(Profile::load(&learned.profile)?);
    let labelled = (set.files.par_iter()).filter(|file| set.labels.get(file).is_some());
    let checked = labelled.filter_map(|file| set.check(&profile, file).ok());
    let tally: Tally = checked.map(|checked| Tally::of(&checked, None)).sum();
    say(format!("with it, {tally}"))?;
    say(format!("left out of the learning: {unseen}"))?;
    if !tally.passed() {
        note("the profile does not read its own frames; `railbird calibrate check` says why");
    }
    Ok(Status::of_check(tally.passed()))
}

fn check(args: CheckArgs) -> anyhow::Result<Status> {
    let profile = Arc::new(Profile::load(&args.profile)?);
    let set = open_frames(&args.frames)?;
    let is_file = (args.out.extension()).is_some_and(|it| it.eq_ignore_ascii_case("png"));
    let command = "calibrate check";
    let pictures = match &set.files[..] {
        _ if !is_file => claim_pictures(&args.out, &set, command, args.force)?,
        [file] => {
            let output = Output::claim(&args.out, Author::new(command, Seal::Png), args.force)?;
            HashMap::from([(file, output.apart_from([set.path(file)])?)])
        }
        _ => bail!(
            "{} can hold only one frame's picture; give --out a folder",
            args.out.display()
        ),
    };
    exit_on_interrupt()?;

    // A frame's lines, and whether all of it was read.
    let check = |file: &String| -> anyhow::Result<(Vec<String>, bool)> {
        let checked = set.check(&profile, file)?;
        pictures[file].write(&encode_png(&checked.frame.marked_up())?)?;
        let regions = checked.frame.sight.iter().flat_map(|it| &it.regions);
        let faults = Vec::from_iter(regions.filter_map(|it| Some((&it.name, it.fault?))));
        let verdict = match &checked.frame.sight {
            Err(not_found) => not_found.to_string(),
            Ok(_) if faults.is_empty() => describe(&checked.read),
            Ok(_) => format!("unreadable: {}", joined(faults.iter().map(|it| it.0), ", ")),
        };
        let mut lines = vec![format!("{}: {verdict}", pictures[file].path().display())];
        lines.extend(faults.iter().map(|(name, why)| format!("  {name}: {why}")));
        Ok((lines, checked.frame.sight.is_ok() && faults.is_empty()))
    };
    let mut status = Status::Done;
    for outcome in set.files.par_iter().map(check).collect::<Vec<_>>() {
        status = status.max(match outcome.map_err(report) {
            Ok((lines, passed)) => {
                lines.iter().try_for_each(say)?;
                Status::of_check(passed)
            }
            Err(()) => Status::BadInput,
        });
    }
    if status == Status::Failed {
        let again = profile.spec().seek.as_ref().map_or("learn", |_| "auto");
        note(format_args!(
            "if such a frame shows the table uncovered and at rest, give it a label with `railbird label`, and run `railbird calibrate {again}` again"
        ));
    }
    Ok(status)
}
