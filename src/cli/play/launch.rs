//! `play --launch`: the client on a display of its own.

use std::time::Duration;

use anyhow::{Context, ensure};

use crate::autoplay::{Observer, PlayOptions, Remote, StartError, play, wait_for_table};
use crate::cli::support::note;
use crate::desktop::{DesktopError, Launch, PrivateDisplay};
use crate::history::journal::Summary;

/// Nobody can open a table on a hidden display, so one must have come within this time.
const HIDDEN_PATIENCE: Duration = Duration::from_secs(60);
const HEADING: &str = "A display of its own, on Linux";

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// Start the client on a private display, shown in a window, and end it afterwards
    #[arg(long, value_name = "COMMAND", help_heading = HEADING)]
    launch: Option<String>,
    /// Do not show that display
    #[arg(long, requires = "launch", help_heading = HEADING)]
    hidden: bool,
    /// The size of that display
    #[arg(long, value_name = "WxH", default_value = "1280x800", requires = "launch", value_parser = parse_size, help_heading = HEADING)]
    screen: [u16; 2],
}

fn parse_size(text: &str) -> Result<[u16; 2], &'static str> {
    let side = |text: &str| (text.parse().ok()).filter(|side| (200..=8192).contains(side));
    let size = (text.split_once(['x', '×'])).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    size.ok_or("write a width and a height from 200 to 8192, such as 1600x900")
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.launch.is_some()
    }

    pub fn wanted(&self) -> anyhow::Result<Option<Launch>> {
        let Some(text) = &self.launch else {
            return Ok(None);
        };
        let command = shell_words::split(text).context("--launch")?;
        ensure!(
            !command.is_empty(),
            "--launch needs a command, such as pokerth"
        );
        Ok(Some(Launch {
            command,
            size: self.screen,
            hidden: self.hidden,
        }))
    }
}

pub fn play_launched(
    launch: &Launch,
    options: &PlayOptions,
    remote: &Remote,
    observer: &mut dyn Observer,
) -> Result<Summary, StartError> {
    let (mut display, mut desktop) = PrivateDisplay::start(launch)?;
    note(format_args!("display: {}", display.name()));
    note(format_args!(
        "to look at it: DISPLAY={} XAUTHORITY={} xwd -root | xwud",
        display.name(),
        shell_words::quote(&display.authority().to_string_lossy())
    ));
    let mut failure = None;
    let waited = wait_for_table(&mut desktop, options, |waited| {
        failure = display.failure();
        failure.is_some() || remote.is_stopped() || launch.hidden && waited > HIDDEN_PATIENCE
    });
    failure.map_or(waited, |why| Err(DesktopError::Fatal(why).into()))?;
    play(&mut desktop, options, remote, observer)
}
