//! The form before play, and the choices that it gives.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::autoplay::{Limits, Mode, PlayOptions, Tables};
use crate::practice;
use crate::strategy::StrategySpec;
use crate::text::{parse_duration, quote};
use crate::tui::widgets::form::{Form, Setting, expand_home, seed, seed_setting};
use crate::tui::widgets::windows;
use crate::vision::Profile;

const WATCH: &str = "watch, and click nothing";
const ONLY: &str = "the only table";
const ALL: &str = "all tables";
const NO_LIMIT: &str = "no limit";
/// The place of the setting that lists the windows.
pub const WINDOW: usize = 5;

pub fn window_setting(titles: Vec<String>) -> Setting {
    let hint = "The client's table: the profile finds it by its title, or choose a window.";
    let usual = [ONLY, ALL].map(str::to_owned);
    Setting::new("Window", hint, usual.into_iter().chain(titles))
}

pub fn form() -> Form {
    let limit = |label, hint| Setting::new(label, hint, [NO_LIMIT]).or_text();
    Form::new(vec![
        Setting::new(
            "Profile",
            "The client to read: a shipped profile, or type the path of your own.",
            Profile::shipped_names(),
        )
        .or_typed()
        .starting_at("practice"),
        Setting::new(
            "Strategy",
            "Who decides: a built-in player, or type FILE.toml or exec:COMMAND.",
            StrategySpec::built_in_names(),
        )
        .or_typed(),
        Setting::new(
            "Mode",
            "When it watches, the bot says what it would do and leaves the turn to you.",
            ["play", WATCH],
        ),
        Setting::new(
            "Seats",
            "The size of the practice table; a client has its own.",
            2..=10,
        )
        .starting_at(6),
        seed_setting("Type a number to have the same practice game again."),
        window_setting(Vec::new()),
        limit(
            "Hands",
            "Type a number of hands to stop after, at all tables together.",
        ),
        limit("Time", "Type a time to stop after, such as 30m or 2h."),
        limit(
            "Stop loss",
            "Type an amount, as the table shows it, to stop once it is lost.",
        ),
        limit(
            "Stop win",
            "Type an amount, as the table shows it, to stop once it is won.",
        ),
    ])
}

/// Sets the form to a dry run with `profile`.
pub fn watch(form: &mut Form, profile: &Path) {
    form.set(0, profile.display());
    form.set(2, WATCH);
}

/// The user's choices.
pub struct Choices {
    pub profile: String,
    pub strategy: String,
    pub watch: bool,
    pub seed: u64,
    seats: Option<usize>,
    tables: Tables,
    /// Hands, time, loss and win, as typed.
    limits: [Option<String>; 4],
    data: Option<PathBuf>,
}

impl Choices {
    pub fn of(form: &Form, data: Option<&Path>) -> anyhow::Result<Choices> {
        let [
            profile,
            strategy,
            mode,
            seats,
            typed_seed,
            window,
            limits @ ..,
        ] = form.values::<10>();
        Ok(Choices {
            profile: expand_home(&profile),
            strategy: expand_home(&strategy),
            watch: mode == WATCH,
            seed: seed(&typed_seed)?,
            seats: seats.parse().ok(),
            tables: match &window[..] {
                ONLY => Tables::Named(Vec::new()),
                ALL => Tables::All,
                listed => Tables::Named(vec![windows::id_of(listed).to_owned()]),
            },
            limits: limits.map(|text| Some(text).filter(|it| !it.is_empty() && it != NO_LIMIT)),
            data: data.map(Path::to_owned),
        })
    }

    /// Loads the profile and the strategy. With no practice table, the client is on the user's screen.
    pub fn load(&self) -> anyhow::Result<(PlayOptions, Option<practice::Options>)> {
        let profile = Profile::load(&self.profile).context("profile")?;
        let strategy: StrategySpec = self.strategy.parse().context("strategy")?;
        let mut table = practice::Options::for_profile(&profile, self.seed)?;
        let mut options = PlayOptions::new(profile, strategy.silenced(), self.seed);
        options.limits = self.limits(options.profile.decimals())?;
        options.mode = Mode::new(self.watch, table.is_some());
        options.journal = self.data.clone();
        match &mut table {
            Some(table) => table.seats = self.seats.unwrap_or(table.seats),
            None => options.tables = self.tables.clone(),
        }
        Ok((options, table))
    }

    fn limits(&self, decimals: u32) -> anyhow::Result<Limits> {
        let [hands, time, loss, win] = self.limits.each_ref().map(Option::as_deref);
        let count = |text: &str| {
            let count = text.parse().ok().filter(|&count| count > 0);
            count.with_context(|| format!("hands: {} is not a number above 0", quote(text)))
        };
        let amount = |name: &str, text: Option<&str>| {
            let read = text.map(|text| Limits::amount(text, decimals));
            read.transpose().map_err(|why| anyhow!("{name}: {why}"))
        };
        Ok(Limits {
            hands: hands.map(count).transpose()?,
            duration: time
                .map(parse_duration)
                .transpose()
                .map_err(|why| anyhow!("time: {why}"))?,
            stop_loss: amount("stop loss", loss)?,
            stop_win: amount("stop win", win)?,
        })
    }
}
