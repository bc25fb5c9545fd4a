//! The user's choices for a table.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::limits::Limits;
use super::reader::{PixelReader, View};
use super::window::{TableWindow, WindowError};
use crate::adviser::Effort;
use crate::autoplay::record::Recorder;
use crate::autoplay::turn::{Mode, Settings};
use crate::desktop::{Desktop, Viewport};
use crate::game::Chips;
use crate::history::journal::{self, Start};
use crate::strategy::{StrategyFile, StrategySpec};
use crate::vision::Profile;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Tables {
    /// Each by its window's id or part of its title. With no names, the only table there is.
    Named(Vec<String>),
    /// Every table of the profile, and those that open later.
    All,
}

impl Tables {
    /// Whether there can be more than one, so that each event names its table.
    pub fn are_several(&self) -> bool {
        !matches!(self, Tables::Named(names) if names.len() < 2)
    }
}

/// What to play, with whom, and what to keep of it.
#[derive(Clone)]
pub struct PlayOptions {
    pub profile: Arc<Profile>,
    pub strategy: StrategySpec,
    /// The seed of all decisions.
    pub seed: u64,
    /// How much solving each gets.
    pub effort: Effort,
    pub tables: Tables,
    /// Whether a network game may be played, as all of its players agree.
    pub private_game: bool,
    /// From first seeing a turn to acting on it.
    pub time_limit: Duration,
    pub mode: Mode,
    pub limits: Limits,
    /// Leave and sit down afresh whenever the stack has grown by this much.
    pub bank_at: Option<Chips>,
    /// The data folder, which takes the journal and unreadable frames.
    pub journal: Option<PathBuf>,
    /// A folder to record into, and the most bytes that it may hold.
    pub record: Option<(PathBuf, u64)>,
}

impl PlayOptions {
    /// The practice table is for trying the bot quickly, so it gets less thought than a real client.
    pub fn usual_effort(is_practice: bool) -> Effort {
        match is_practice {
            true => Effort::Quick,
            false => Effort::Full,
        }
    }

    /// Unlimited play that keeps nothing on disk.
    pub fn new(profile: Profile, strategy: StrategySpec, seed: u64) -> PlayOptions {
        PlayOptions {
            profile: Arc::new(profile),
            strategy,
            seed,
            effort: Effort::Full,
            tables: Tables::Named(Vec::new()),
            private_game: false,
            time_limit: Duration::from_secs(8),
            mode: Mode::Play,
            limits: Limits::default(),
            bank_at: None,
            journal: None,
            record: None,
        }
    }

    /// Finds the window of the table that `pick` names, or of the only one, and keeps other bots from it.
    pub fn claim_window(
        &self,
        desktop: &mut impl Desktop,
        pick: Option<&str>,
    ) -> Result<TableWindow, WindowError> {
        let mut window = TableWindow::for_profile(desktop, &self.profile, pick, self.private_game)?;
        if let Some(suspect) = window.suspect(desktop)? {
            let screen = desktop.screen();
            let screen = Viewport::new(desktop, None, screen)?;
            match PixelReader::new(self.profile.clone()).look_and_wait(desktop, &screen)? {
                View::Table(_, table) => window.found_at(desktop, table)?,
                View::Lost(_) => window.admit(desktop, suspect)?,
            }
        }
        window.check(desktop)?;
        Ok(window)
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            play: self.profile.play.clone(),
            time_limit: self.time_limit,
            mode: self.mode,
            bank_at: self.bank_at,
        }
    }

    /// The first line of the run's events.
    pub(super) fn start(&self) -> Start {
        Start {
            version: journal::VERSION,
            profile: self.profile.name().to_owned(),
            strategy: self.strategy.to_string(),
            strategy_file: None,
            decimals: self.profile.decimals(),
            seed: self.seed,
            effort: (self.effort != Effort::Full).then(|| self.effort.name().into()),
            dry_run: self.mode != Mode::Play,
            window: None,
        }
    }

    /// A recorder with its recording begun, if one is wanted.
    pub(super) fn recorder(&self) -> io::Result<Recorder> {
        let mut recorder = Recorder::default();
        if let Some((folder, most_bytes)) = &self.record {
            let mut start = self.start();
            start.strategy_file = self.strategy.own_file().map(StrategyFile::to_toml);
            recorder.record_in(folder, start, *most_bytes)?;
        }
        Ok(recorder)
    }
}
