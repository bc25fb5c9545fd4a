//! The form before play, and the request that it gives.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};

use crate::autoplay::{Limits, Mode, PlayOptions, Tables};
use crate::practice;
use crate::strategy::StrategySpec;
use crate::text::{parse_duration, quote};
use crate::tui::form::{AnyField, Field, Fields, Form};
use crate::tui::widgets::windows;
use crate::vision::Profile;

const INTRODUCTION: &str = "The bot reads a table from its pixels and clicks its buttons. \
    The practice table is built in and needs no display. Play only where bots are allowed.";
const PROFILE: &str = "The client to read: a shipped profile, or type the path of your own.";
const STRATEGY: &str = "Who decides: a built-in player, or type FILE.toml or exec:COMMAND.";
const MODE: &str = "When it watches, the bot says what it would do and leaves the turn to you.";
const WINDOW: &str = "The client's table: the profile finds it by its title, or choose a window.";
const HANDS: &str = "Type a number of hands to stop after, at all tables together.";
const TIME: &str = "Type a time to stop after, such as 30m or 2h.";
const LOSS: &str = "Type an amount, as the table shows it, to stop once it is lost.";
const WIN: &str = "Type an amount, as the table shows it, to stop once it is won.";
const NO_LIMIT: &str = "no limit";

pub struct PlayFields {
    pub profile: Field<String>,
    strategy: Field<String>,
    pub watch: Field<bool>,
    seats: Field<usize>,
    seed: Field<Option<u64>>,
    tables: Field<Tables>,
    hands: Field<Option<u64>>,
    time: Field<Option<Duration>>,
    stop_loss: Field<Option<String>>,
    stop_win: Field<Option<String>>,
    data: Option<PathBuf>,
}

impl Fields for PlayFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        vec![
            &mut self.profile,
            &mut self.strategy,
            &mut self.watch,
            &mut self.seats,
            &mut self.seed,
            &mut self.tables,
            &mut self.hands,
            &mut self.time,
            &mut self.stop_loss,
            &mut self.stop_win,
        ]
    }
}

pub fn form(data: Option<&Path>) -> Form<PlayFields> {
    let count = |text: &str| {
        let count = text.parse().ok().filter(|&count| count > 0);
        count.with_context(|| format!("{} is not a number above 0", quote(text)))
    };
    let windows = || {
        let named = |(name, id)| (name, Tables::Named(vec![id]));
        Ok(windows::list()?.into_iter().map(named).collect())
    };
    let fields = PlayFields {
        profile: Field::profile(PROFILE),
        strategy: (Field::new("Strategy", STRATEGY).options(StrategySpec::built_in_names()))
            .or_path(Ok),
        watch: (Field::new("Mode", MODE).option("play", false))
            .option("watch, and click nothing", true),
        seats: Field::seats("The size of the practice table; a client has its own."),
        seed: Field::seed("Type a number to have the same practice game again."),
        tables: Field::new("Window", WINDOW)
            .option("the only table", Tables::Named(Vec::new()))
            .option("all tables", Tables::All)
            .listing(windows),
        hands: Field::optional("Hands", HANDS, NO_LIMIT).or_some(count),
        time: Field::optional("Time", TIME, NO_LIMIT).or_some(|it| Ok(parse_duration(it)?)),
        stop_loss: Field::optional("Stop loss", LOSS, NO_LIMIT).or_text(&[]),
        stop_win: Field::optional("Stop win", WIN, NO_LIMIT).or_text(&[]),
        data: data.map(Path::to_owned),
    };
    Form::new("Autoplay", INTRODUCTION, fields)
}

/// What the user asked for. Its files are read later, off the drawing thread.
pub struct Request {
    pub profile: String,
    pub strategy: String,
    pub watch: bool,
    pub seed: u64,
    seats: usize,
    tables: Tables,
    limits: Limits,
    /// The stop loss and the stop win as typed, since their unit is the profile's.
    stops: [Option<String>; 2],
    data: Option<PathBuf>,
}

impl PlayFields {
    pub fn request(&self) -> anyhow::Result<Request> {
        Ok(Request {
            profile: self.profile.value()?,
            strategy: self.strategy.value()?,
            watch: self.watch.value()?,
            seed: self.seed.or_random()?,
            seats: self.seats.value()?,
            tables: self.tables.value()?,
            limits: Limits {
                hands: self.hands.value()?,
                duration: self.time.value()?,
                ..Limits::default()
            },
            stops: [self.stop_loss.value()?, self.stop_win.value()?],
            data: self.data.clone(),
        })
    }
}

impl Request {
    /// Loads the profile and the strategy. With no practice table, the client is on the user's screen.
    pub fn load(self) -> anyhow::Result<(PlayOptions, Option<practice::Options>)> {
        let profile = Profile::load(&self.profile).context("profile")?;
        let strategy: StrategySpec = self.strategy.parse().context("strategy")?;
        let mut table = practice::Options::for_profile(&profile, self.seed)?;
        let amount = |name: &str, text: &Option<String>| {
            let read = (text.as_ref()).map(|text| Limits::amount(text, profile.decimals()));
            read.transpose().map_err(|why| anyhow!("{name}: {why}"))
        };
        let limits = Limits {
            stop_loss: amount("stop loss", &self.stops[0])?,
            stop_win: amount("stop win", &self.stops[1])?,
            ..self.limits
        };
        let mut options = PlayOptions::new(profile, strategy.silenced(), self.seed);
        options.mode = Mode::new(self.watch, table.is_some());
        (options.limits, options.journal) = (limits, self.data);
        match &mut table {
            Some(table) => table.seats = self.seats,
            None => options.tables = self.tables,
        }
        Ok((options, table))
    }
}
