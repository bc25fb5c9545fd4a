//! `railbird calibrate`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::bail;
use clap::value_parser;
use rayon::prelude::*;

use super::Status;
use super::replay::{describe, is_same_file, picture_path, refuse_same_folder};
use super::support::{catch_interrupts, note, warn};
use crate::calibrate::{
    Album, Camera, Client, Draft, Subject, learn, tour_practice_table, write_png,
};
use crate::desktop::LiveDesktop;
use crate::practice::{self, Arrival};
use crate::replay::{FrameSet, Tally};
use crate::text::printable;
use crate::tui::calibrate::MarkScreen;
use crate::tui::{self, Theme};
use crate::vision::Profile;
use crate::vision::profile::{PROFILE_FILE, Source};

#[derive(Debug, clap::Args)]
#[command(after_help = "The way through, which docs/calibration.md explains:
  railbird calibrate capture shots --window TITLE
  railbird calibrate mark shots --out mine --seats 6 --window TITLE
  railbird label shots --profile mine --fields hole,board,pot,stack
  railbird calibrate learn mine --frames shots --out mine
  railbird calibrate check mine shots --out checked")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Save screenshots of a window while you play, or of the practice table
    Capture(CaptureArgs),
    /// Mark the table's regions, on screenshots or by pointing at the live window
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
    /// The window, by part of its title or by its id [default: the whole screen]
    #[arg(long, value_name = "TITLE|ID", conflicts_with = "theme")]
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
struct MarkArgs {
    /// A screenshot, or a folder of them [default: the live --window]
    #[arg(required_unless_present = "window")]
    frames: Option<PathBuf>,
    /// The profile's folder. If it has a profile already, marking goes on from there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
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
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    match args.command {
        Command::Capture(args) => capture(args),
        Command::Mark(args) => mark(args),
        Command::Learn(args) => teach(args),
        Command::Check(args) => check(args),
    }
}

fn say(line: impl AsRef<str>) -> io::Result<()> {
    super::support::despite_closed_pipe(writeln!(io::stdout(), "{}", printable(line.as_ref())))
}

fn camera(window: Option<&str>) -> anyhow::Result<Camera> {
    Ok(Camera::new(Box::new(LiveDesktop::open()?), window)?)
}

fn capture(args: CaptureArgs) -> anyhow::Result<Status> {
    let (mut album, mut saved, mut status) = (Album::new(&args.out), 0, Status::Done);
    if let Some(theme) = args.theme {
        let (seats, seed, arrival) = (args.seats, args.seed, args.arrival);
        let options = practice::Options {
            theme,
            seats,
            seed,
            arrival,
            ..Default::default()
        };
        tour_practice_table(options, args.frames.unwrap_or(24) as usize, |frame, _| {
            saved += 1;
            album.add(frame).map(drop)
        })?;
    } else {
        let (mut camera, interrupted) = (camera(args.window.as_deref())?, catch_interrupts()?);
        note("play as usual; each new look of the table is saved. Ctrl-C ends it");
        let mut last = None;
        while saved < args.frames.unwrap_or(100) {
            if interrupted.load(Ordering::Relaxed) {
                status = Status::Interrupted;
                break;
            }
            if let Some(frame) = camera.fresh(last.as_ref())? {
                note(album.add(&frame)?);
                (last, saved) = (Some(frame), saved + 1);
            }
        }
    }
    say(format!("saved {saved} frames in {}", args.out.display()))?;
    Ok(status)
}

fn mark(args: MarkArgs) -> anyhow::Result<Status> {
    let subject = match &args.frames {
        Some(frames) => Subject::frames(FrameSet::open(frames)?)?,
        None => Subject::live(camera(args.window.as_deref())?)?,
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
    let draft = Draft::open(&args.out, client, subject.picture())?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        bail!("marking needs a terminal to show the picture in");
    }
    // The picture is the point of this screen, and it cannot do without colour.
    crossterm::style::force_color_output(true);
    let mut screen = MarkScreen::new(
        draft,
        subject,
        Theme::detect(|name| std::env::var(name).ok()),
    );
    let interrupted = tui::drive(&mut screen)?;

    let (path, undone) = (args.out.join(PROFILE_FILE), screen.draft().undone());
    if path.exists() {
        say(format!("the profile is in {}", path.display()))?;
    }
    if let Some(first) = undone.first() {
        warn(format_args!(
            "{} needed steps are left, from {}; the same command goes on there",
            undone.len(),
            first.name()
        ));
    } else {
        note(format_args!(
            "next: railbird label FRAMES --profile {} --fields hole,board,pot,stack",
            args.out.display()
        ));
    }
    Ok(if interrupted {
        Status::Interrupted
    } else {
        Status::Done
    })
}

fn teach(args: LearnArgs) -> anyhow::Result<Status> {
    let (source, set) = (Source::open(&args.profile)?, FrameSet::open(&args.frames)?);
    let learned = learn(source, &set, &args.out)?;
    learned.warnings.iter().for_each(warn);
    say(format!(
        "wrote {} from {} labelled frames",
        learned.profile.display(),
        learned.frames
    ))?;
    for taught in &learned.taught {
        let state = match &taught.lacks[..] {
            [] => "complete".to_owned(),
            lacks => format!("lacks {}: {}", lacks.join(", "), taught.remedy),
        };
        say(format!("{}: {}; {state}", taught.name, taught.origin))?;
    }

    let profile = Arc::new(Profile::load(&learned.profile)?);
    let labelled = set
        .files
        .par_iter()
        .filter(|file| set.labels.get(file).is_some());
    let checked = labelled.filter_map(|file| set.check(&profile, file).ok());
    let tally: Tally = checked.map(|checked| Tally::of(&checked, None)).sum();
    say(format!("with it, {tally}"))?;
    Ok(Status::Done)
}

fn check(args: CheckArgs) -> anyhow::Result<Status> {
    let (profile, set) = (
        Arc::new(Profile::load(&args.profile)?),
        FrameSet::open(&args.frames)?,
    );
    let is_file = args
        .out
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_file && set.files.len() > 1 {
        bail!(
            "{} can hold only one frame's picture; give --out a folder",
            args.out.display()
        );
    } else if is_file && is_same_file(&args.out, &args.frames) {
        bail!(
            "{} is the frame itself; choose another name for its picture",
            args.out.display()
        );
    }
    refuse_same_folder(&args.out, &set)?;

    let report = |file: &String| -> anyhow::Result<(String, bool)> {
        let checked = set.check(&profile, file)?;
        let picture = if is_file {
            args.out.clone()
        } else {
            picture_path(&args.out, file)
        };
        write_png(&picture, &checked.frame.marked_up())?;
        let (verdict, passed) = match &checked.frame.sight {
            Ok(inspection) => {
                let unreadable = inspection.regions.iter().filter(|region| !region.readable);
                match &unreadable
                    .map(|region| region.name.as_str())
                    .collect::<Vec<_>>()[..]
                {
                    [] => (describe(&checked.read), true),
                    names => (format!("unreadable: {}", names.join(", ")), false),
                }
            }
            Err(not_found) => (not_found.to_string(), false),
        };
        Ok((format!("{}: {verdict}", picture.display()), passed))
    };
    let mut status = Status::Done;
    for outcome in set.files.par_iter().map(report).collect::<Vec<_>>() {
        status = status.max(match outcome {
            Ok((line, passed)) => {
                say(line)?;
                if passed { Status::Done } else { Status::Failed }
            }
            Err(error) => {
                super::support::report(error);
                Status::BadInput
            }
        });
    }
    Ok(status)
}
