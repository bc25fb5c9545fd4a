//! From a user's choices to a session that is ready to play.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::journal::{self, Start, Summary};
use super::keeper::Keeper;
use super::limits::Limits;
use super::machine::{Conduct, Mode};
use super::pixels::PixelEyes;
use super::remote::Remote;
use super::session::{Observer, Options, Session};
use super::window::{TableWindow, WindowError};
use crate::desktop::{Desktop, DesktopError, LiveDesktop};
use crate::game::Chips;
use crate::practice::{self, PracticeTable, Theme};
use crate::store;
use crate::strategy::{Leash, StrategyError, StrategyFile, StrategySpec};
use crate::vision::Profile;

/// What to play, with whom, and what to keep of it.
#[derive(Clone)]
pub struct Setup {
    /// The client.
    pub profile: Arc<Profile>,
    /// Who decides.
    pub strategy: StrategySpec,
    /// The seed of all decisions, and of a practice table.
    pub seed: u64,
    /// The practice table to run; with none, the client is on the user's screen.
    pub practice: Option<practice::Options>,
    /// The id of the table's window, or part of its title.
    pub window: Option<String>,
    /// From first seeing a turn to acting on it.
    pub time_limit: Duration,
    /// Decide, but click nothing.
    pub dry_run: bool,
    /// When to stop.
    pub limits: Limits,
    /// Leave and sit down afresh whenever the stack has grown by this much.
    pub bank_at: Option<Chips>,
    /// The data folder, which takes the journal and unreadable frames.
    pub journal: Option<PathBuf>,
    /// A folder to record into, and the most bytes that it may hold.
    pub record: Option<(PathBuf, u64)>,
}

/// Why play could not start.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// The choices make no sense together.
    #[error("{0}")]
    Choice(String),
    /// The strategy could not be started.
    #[error(transparent)]
    Strategy(#[from] StrategyError),
    /// There is no usable display.
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    /// There is no table window, or there are several.
    #[error(transparent)]
    Window(#[from] WindowError),
    /// The journal or the recording could not be begun.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl SetupError {
    /// Whether the machine is at fault, and not what the user asked for.
    pub fn is_fault(&self) -> bool {
        match self {
            SetupError::Desktop(_)
            | SetupError::Window(WindowError::Desktop(_) | WindowError::Missing(_)) => true,
            SetupError::Write(error) => error.kind() == io::ErrorKind::StorageFull,
            SetupError::Choice(_) | SetupError::Strategy(_) | SetupError::Window(_) => false,
        }
    }
}

impl Setup {
    /// Unlimited play with a journal, at the practice table if the profile reads that.
    pub fn new(profile: Profile, strategy: StrategySpec, seed: u64) -> Result<Setup, SetupError> {
        let theme = profile
            .play
            .practice
            .as_deref()
            .map(str::parse::<Theme>)
            .transpose();
        let theme = theme.map_err(|error| {
            SetupError::Choice(format!("play.practice in the profile: {error}"))
        })?;
        Ok(Setup {
            profile: Arc::new(profile),
            strategy,
            seed,
            practice: theme.map(|theme| practice::Options {
                theme,
                seed,
                ..practice::Options::default()
            }),
            window: None,
            time_limit: Duration::from_secs(8),
            dry_run: false,
            limits: Limits::default(),
            bank_at: None,
            journal: store::data_dir().ok(),
            record: None,
        })
    }

    /// Plays until a limit, a stop or a fault. An error means that play never started.
    pub fn run(&self, remote: &Remote, observer: &mut dyn Observer) -> Result<Summary, SetupError> {
        if self.bank_at.is_some() && !self.profile.can_leave() {
            let message = format!(
                "the {} profile has no button that leaves the seat, so winnings cannot be banked",
                self.profile.name()
            );
            return Err(SetupError::Choice(message));
        }
        match &self.practice {
            Some(options) => {
                let mut table = PracticeTable::new(options.clone())
                    .map_err(|error| SetupError::Choice(error.to_string()))?;
                self.run_on(&mut table, remote, observer)
            }
            None => {
                let mut desktop = LiveDesktop::open()?;
                if !self.dry_run {
                    // A missing permission should show now, and not at the first turn.
                    desktop.pointer()?;
                }
                self.run_on(&mut desktop, remote, observer)
            }
        }
    }

    fn run_on<D: Desktop>(
        &self,
        desktop: &mut D,
        remote: &Remote,
        observer: &mut dyn Observer,
    ) -> Result<Summary, SetupError> {
        let window = TableWindow::find(
            desktop,
            self.profile.play.window.as_deref(),
            self.window.as_deref(),
        )?;
        let leash = Leash::default();
        let strategy = self.strategy.clone().stopping_on(leash.flag()).build()?;
        let start = Start {
            version: journal::VERSION,
            profile: self.profile.name().to_owned(),
            strategy: self.strategy.to_string(),
            strategy_file: None,
            decimals: self.profile.decimals(),
            seed: self.seed,
        };
        let keeper = self.keeper(&start, observer)?;
        let mode = match (self.dry_run, &self.practice) {
            (false, _) => Mode::Play,
            (true, Some(_)) => Mode::SitAndWatch,
            (true, None) => Mode::Watch,
        };
        let profile = Arc::clone(&self.profile);
        let options = Options {
            start,
            conduct: Conduct {
                play: profile.play.clone(),
                time_limit: self.time_limit,
                mode,
                bank_at: self.bank_at,
            },
            limits: self.limits,
            spell: Box::new(move |amount| profile.typed_amount(amount)),
        };
        let eyes = &mut PixelEyes::new(Arc::clone(&self.profile));
        Ok(Session {
            desktop,
            eyes,
            window,
            strategy,
            options,
            keeper,
        }
        .run(remote, observer))
    }

    fn keeper(&self, start: &Start, observer: &mut dyn Observer) -> io::Result<Keeper> {
        let mut keeper = Keeper::default();
        if let Some((folder, most_bytes)) = &self.record {
            let start = Start {
                strategy_file: self.strategy.own_file().map(StrategyFile::to_toml),
                ..start.clone()
            };
            keeper.record_in(folder, &start, *most_bytes)?;
        }
        if let Some(folder) = &self.journal {
            match keeper.journal_in(folder) {
                Err(error) if error.kind() == io::ErrorKind::StorageFull => return Err(error),
                // A home folder that is read-only is no reason not to play.
                Err(error) => {
                    observer.aside(&format!("warning: playing without a journal: {error}"))
                }
                Ok(()) => observer.aside(&format!(
                    "journal: {}",
                    keeper.journal_path().unwrap_or("".as_ref()).display()
                )),
            }
        }
        Ok(keeper)
    }
}
