//! `railbird label`.

use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};
use rayon::prelude::*;

use super::Status;
use super::replay::{describe, open_frames, profile_for};
use super::support::{exit_on_interrupt, has_terminal, report, say};
use crate::calibrate::TAUGHT;
use crate::replay::Labeller;
use crate::text::quote;
use crate::tui;
use crate::tui::calibrate::LabelScreen;
use crate::vision::labels::{Key, Label};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  railbird label recording/000017.png --into cases
  railbird label shots --profile mine/profile.toml --fields hole,board,pot,stack,to_call
  railbird label cases/007.png --profile pokerth --set pot=120 --set 'hole=Ah Kd'")]
pub struct Args {
    /// A frame, or a folder whose frames are offered one after another
    path: PathBuf,
    /// A shipped profile's name, or a profile's file [default: the recording's, or else none]
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Copy the frame to this folder of cases, and label it there
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Offer only these fields [default: all that the profile reads]
    #[arg(long, value_name = "KEY,...", value_delimiter = ',', value_parser = key)]
    fields: Vec<Key>,
    /// Correct a field and save without asking; KEY=- leaves it out
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Save what is offered without asking
    #[arg(long, short)]
    yes: bool,
}

fn key(name: &str) -> Result<Key, String> {
    Key::named(name.trim())
        .ok_or_else(|| format!("use one of {}", Key::ALL.map(Key::name).join(", ")))
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let set = open_frames(&args.path)?;
    let folder = set.folder.display();
    ensure!(
        !set.files.is_empty(),
        "{folder} holds labels, but none of their frames"
    );
    // Only a reading can be saved unasked.
    let is_read = args.profile.is_some() || set.recording.is_some() || args.yes;
    let profile = is_read.then(|| profile_for(&set, args.profile.as_deref()));
    let profile = profile.transpose()?;
    let keys = match &profile {
        _ if !args.fields.is_empty() => args.fields,
        Some(profile) if profile.spec().seek.is_none() => Key::ALL.to_vec(),
        _ => TAUGHT.to_vec(),
    };
    let labeller = Labeller {
        set,
        profile,
        keys,
        into: args.into,
    };
    if args.yes || !args.set.is_empty() {
        return unasked(&labeller, &args.set);
    }
    if !has_terminal() {
        bail!("there is no terminal to correct the reading in; use --set KEY=VALUE or --yes");
    }
    // The picture is the point of this screen, and it cannot do without colour.
    crossterm::style::force_color_output(true);
    let (screen, exit) = tui::drive(LabelScreen::new(labeller)?)?;
    for frame in screen.saved() {
        say(format!("labelled {}", frame.display()))?;
    }
    Ok(exit.into())
}

fn unasked(labeller: &Labeller, corrections: &[String]) -> anyhow::Result<Status> {
    if !corrections.is_empty() && labeller.set.files.len() > 1 {
        bail!("--set corrects one frame; name its file, not the folder");
    }
    exit_on_interrupt()?;
    let files = labeller.set.files.par_iter();
    let offers: Vec<_> = (files.map(|file| labeller.offer(file).map(|it| it.1))).collect();
    let offers = offers.into_iter().map(|offer| offer.map_err(report));
    let offered: Vec<Label> = offers.flatten().collect();
    let status = Status::of_errors((labeller.set.files.len() - offered.len()) as u64);
    if offered.is_empty() {
        return Ok(status);
    }
    let correct = |label: &mut Label| {
        for correction in corrections {
            let bad = |problem: &str| anyhow!("--set {}: {problem}", quote(correction));
            let (name, value) =
                (correction.split_once('=')).ok_or_else(|| bad("write KEY=VALUE"))?;
            let key = key(name).map_err(|problem| bad(&problem))?;
            (label.set_text(key, value)).map_err(|problem| anyhow!("--set {problem}"))?;
        }
        anyhow::Ok(())
    };
    // Frames that are copied would be of no use without their labels.
    let whole = crate::store::delay_exit();
    let kept = labeller.keep_all(offered, correct)?;
    drop(whole);
    for (frame, label) in kept {
        let (frame, fields) = (frame.display(), describe(&label));
        say(format!("labelled {frame}: {fields}"))?;
    }
    Ok(status)
}
