//! How many hands a second the bot plays at the practice table, through pixels.

use std::io;
use std::process::ExitCode;

use cpu_time::ProcessTime;
use railbird::unstable::autoplay::{Observer, PlayOptions, Remote, Status, play};
use railbird::unstable::history::journal::{Entry, Stopped};
use railbird::unstable::practice::{Options, PracticeTable, Theme};
use railbird::unstable::vision::Profile;

const HANDS: u64 = 1000;
/// Hands a second of CPU time, at six seats.
const TARGET: f64 = 50.0;

#[derive(Default)]
struct FrameCounter(u64);

impl Observer for FrameCounter {
    fn entry(&mut self, _entry: &Entry) -> io::Result<()> {
        Ok(())
    }

    fn seen(&mut self, _status: &Status<'_>) {
        self.0 += 1;
    }
}

fn main() -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    println!("theme     seats  hands/s  frames a hand  ms a frame");
    for (theme, seats) in [
        (Theme::Classic, 6),
        (Theme::Midnight, 6),
        (Theme::Classic, 2),
        (Theme::Classic, 10),
    ] {
        let profile = Profile::load(theme.profile_name())?;
        let mut options = PlayOptions::new(profile, "threshold".parse()?, 1);
        options.limits.hands = Some(HANDS);
        let table = Options {
            seats,
            seed: 1,
            theme,
            ..Options::default()
        };
        let (mut frames, started) = (FrameCounter::default(), ProcessTime::now());
        let summary = play(
            &mut PracticeTable::new(table)?,
            &options,
            &Remote::default(),
            &mut frames,
        )?;
        let seconds = started.elapsed().as_secs_f64();
        anyhow::ensure!(summary.stopped == Stopped::Hands, "{summary:?}");
        let (hands, frames) = (HANDS as f64, frames.0 as f64);
        println!(
            "{theme:<9} {seats:>5} {:>8.0} {:>14.1} {:>11.2}",
            hands / seconds,
            frames / hands,
            1000.0 * seconds / frames
        );
        if seats == 6 && hands / seconds < TARGET {
            eprintln!("below the target of {TARGET} hands a second");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
