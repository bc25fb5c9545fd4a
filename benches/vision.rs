//! How long finding and reading a table take, in CPU time over all threads.
//!
//! `cargo bench --bench vision [-- PROFILE FOLDER]`; by default PokerTH's frames in ../shared.

use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use image::RgbImage;
use image::imageops::{self, FilterType};
use railbird::unstable::replay::FrameSet;
use railbird::unstable::vision::{Profile, Reader, load_image};

const MOST_FRAMES: usize = 100;

/// The median time of `work`, which must succeed, in milliseconds.
fn median_ms(runs: usize, mut work: impl FnMut() -> bool) -> f64 {
    let mut timed = |_| {
        let start = ProcessTime::now();
        assert!(
            black_box(work()),
            "the benchmark's frame was not read as expected"
        );
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..runs).map(&mut timed).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}

/// A noisy 1920x1080 desktop with `table` on it.
fn desktop(table: Option<(&RgbImage, f32)>) -> RgbImage {
    let mut desktop = RgbImage::new(1920, 1080);
    fastrand::Rng::with_seed(1).fill(&mut desktop);
    if let Some((frame, scale)) = table {
        let [width, height] =
            [frame.width(), frame.height()].map(|side| (side as f32 * scale).round() as u32);
        imageops::replace(
            &mut desktop,
            &imageops::resize(frame, width, height, FilterType::Triangle),
            133,
            37,
        );
    }
    desktop
}

fn report(what: &str, ms: f64) {
    println!("{what:<52}{ms:>8.2} ms");
}

fn main() -> Result<()> {
    let mut args = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with("--"));
    let profile = Arc::new(Profile::load(args.next().unwrap_or("pokerth".into()))?);
    let folder = args.next().unwrap_or("../shared/pokerth/frames".into());
    let set = FrameSet::open(Path::new(&folder))?;
    let first = set.files.iter().take(MOST_FRAMES);
    let frames: Result<Vec<_>, _> = first.map(|file| load_image(&set.path(file))).collect();
    let mut frames = frames?;
    frames.retain(|frame| Reader::new(profile.clone()).locate(frame).is_ok());
    ensure!(!frames.is_empty(), "no frame of {folder} shows the table");
    let new_reader = || Reader::new(profile.clone());

    let (mut fresh, mut unchanged) = (Vec::new(), Vec::new());
    let (mut follower, mut in_turn) = (new_reader(), Vec::new());
    for frame in &frames {
        let mut reader = new_reader();
        let placement = reader.locate(frame)?;
        fresh.push(median_ms(3, || {
            new_reader().read(frame, &placement).is_some()
        }));
        in_turn.push(median_ms(1, || follower.read(frame, &placement).is_some()));
        unchanged.push(median_ms(9, || reader.read(frame, &placement).is_some()));
    }
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    report(
        &format!("read a located table, mean of {} frames", frames.len()),
        mean(&fresh),
    );
    report(
        "read the slowest of them",
        fresh.iter().copied().fold(0.0, f64::max),
    );
    report("read an unchanged frame again", mean(&unchanged));
    report("read each frame after the one before it", mean(&in_turn));

    for scale in [1.0, 1.25, 1.5, 1.65] {
        let screen = desktop(Some((&frames[0], scale)));
        let mut reader = new_reader();
        reader
            .locate(&screen)
            .with_context(|| format!("at scale {scale}"))?;
        let what = format!("find in 1920x1080 at {:.0}%", scale * 100.0);
        report(
            &format!("{what}, scale known"),
            median_ms(5, || reader.locate(&screen).is_ok()),
        );
        report(
            &format!("{what}, scale unknown"),
            median_ms(3, || new_reader().locate(&screen).is_ok()),
        );
    }
    let empty = desktop(None);
    report(
        "give up on 1920x1080 with no table",
        median_ms(3, || new_reader().locate(&empty).is_err()),
    );
    Ok(())
}
