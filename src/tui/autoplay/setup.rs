//! The form before play, and the session that it starts.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow};

use super::run::Run;
use crate::autoplay::{Limits, Mode, PlayOptions, Tables};
use crate::practice;
use crate::strategy::StrategySpec;
use crate::text::{parse_duration, quote};
use crate::tui::form::{Field, Form};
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

fields! {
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
    }
}

pub fn form() -> Form<PlayFields> {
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
    };
    Form::new("Autoplay", INTRODUCTION, fields)
}

impl PlayFields {
    /// The `journal` goes under that folder.
    pub fn start(&self, journal: Option<PathBuf>) -> anyhow::Result<Run> {
        let (profile, strategy) = (self.profile.value()?, self.strategy.value()?);
        let (watch, seed) = (self.watch.value()?, self.seed.or_random()?);
        let (seats, tables) = (self.seats.value()?, self.tables.value()?);
        let (hands, duration) = (self.hands.value()?, self.time.value()?);
        let (stop_loss, stop_win) = (self.stop_loss.value()?, self.stop_win.value()?);
        let title = format!("{profile} · {strategy} · seed {seed}");
        Ok(Run::start(title, watch, move || {
            let profile = Profile::load(&profile).context("profile")?;
            let strategy: StrategySpec = strategy.parse().context("strategy")?;
            let mut table = practice::Options::for_profile(&profile, seed)?;
            let amount = |name: &str, text: Option<String>| {
                let read = text.map(|text| Limits::amount(&text, profile.decimals()));
                read.transpose().map_err(|why| anyhow!("{name}: {why}"))
            };
            let limits = Limits {
                hands,
                duration,
                stop_loss: amount("stop loss", stop_loss)?,
                stop_win: amount("stop win", stop_win)?,
            };
            let mut options = PlayOptions::new(profile, strategy.silenced(), seed);
            options.mode = Mode::new(watch, table.is_some());
            options.effort = PlayOptions::usual_effort(table.is_some());
            (options.limits, options.journal) = (limits, journal);
            match &mut table {
                Some(table) => table.seats = seats,
                None => options.tables = tables,
            }
            Ok((options, table))
        }))
    }
}
