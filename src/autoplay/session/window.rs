//! Which window holds the table, where it is, and whether the bot may play there.

use itertools::Itertools;

use super::title::{has_title, is_network_game};
use crate::desktop::{Desktop, DesktopError, Lock, Viewport, Window, WindowId};
use crate::text::quote;
use crate::vision::profile::PlaySettings;
use crate::vision::{Point, Profile, Rect};

/// Why no window could be chosen, or why its table may not be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WindowError {
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    /// No window has the profile's title, and what to do about it.
    #[error("no table window: none has {0} in its title; {1}")]
    Missing(String, String),
    #[error(
        "--window {0} is neither the id of a window on show nor part of its title; `railbird doctor` lists them"
    )]
    Unknown(String),
    #[error(
        "several windows could be the table; choose one with --window ID, or play them all with --all-tables: {0}"
    )]
    Several(String),
    #[error(
        "another railbird is already at the table in window {0}; stop it, or choose another table with --window"
    )]
    Taken(WindowId),
    /// These two windows are one, or are network games of one name.
    #[error("the windows {} and {} show one game, and the bot takes only one seat at a game", .0[0], .0[1])]
    SameGame([String; 2]),
    #[error(
        "the table {0} is a network game, where the others may be people who have not agreed to play a bot; if all players agree, run `railbird play --private-game`"
    )]
    NetworkGame(String),
}

/// The place where the table is sought: one window, or the whole screen.
#[derive(Debug, Clone, Default)]
pub struct TableWindow {
    /// On the whole screen, the window that the table has been found in.
    id: Option<WindowId>,
    /// Parts of a title, any of which marks a table. With none, it is sought on the whole screen.
    titles: Vec<String>,
    /// The profile's own signs of a network game.
    network_titles: Vec<String>,
    /// Whether all players of a network game have agreed to the bot.
    private_game: bool,
    /// The windows that were there at the start, none of which may stand in for the table.
    others: Vec<WindowId>,
    /// The program that shows the table.
    program: Option<u64>,
    /// The window that this process has locked.
    claimed: Option<WindowId>,
    /// Its title, if it was a network game when it was last admitted.
    network_game: Option<String>,
}

fn has_id(window: &Window, text: &str) -> bool {
    let id = match text.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16),
        None => text.parse(),
    };
    id == Ok(window.id.0)
}

impl TableWindow {
    /// The window that `pick` names by its id or part of its title.
    pub fn named(desktop: &mut dyn Desktop, pick: &str) -> Result<TableWindow, WindowError> {
        TableWindow::choose(desktop, Vec::new(), Some(pick))
    }

    /// The window with one of a profile's titles, or else `pick`. Only a `private_game` may be a network game.
    pub fn for_profile(
        desktop: &mut dyn Desktop,
        profile: &Profile,
        pick: Option<&str>,
        private_game: bool,
    ) -> Result<TableWindow, WindowError> {
        let mut chosen =
            TableWindow::choose(desktop, profile.play.titles().cloned().collect(), pick);
        if let Err(WindowError::Missing(_, remedy)) = &mut chosen {
            let name = profile.spec().client.as_ref().map(|client| &client.name);
            if desktop.windows()?.iter().any(|it| has_title(it, name)) {
                *remedy = profile.with_advice("open a table first");
            }
        }
        Ok(TableWindow {
            network_titles: profile.play.network_titles.clone(),
            private_game,
            ..chosen?
        })
    }

    /// The windows that have one of a profile's titles, from the top left of the screen.
    pub fn all(
        desktop: &mut dyn Desktop,
        play: &PlaySettings,
    ) -> Result<Vec<WindowId>, DesktopError> {
        let mut windows = desktop.windows()?;
        windows.retain(|window| has_title(window, play.titles()));
        windows.sort_by_key(|window| (window.area.y, window.area.x));
        Ok(windows.iter().map(|window| window.id).collect())
    }

    fn choose(
        desktop: &mut dyn Desktop,
        titles: Vec<String>,
        pick: Option<&str>,
    ) -> Result<TableWindow, WindowError> {
        let Some(wanted) = pick.or(titles.first().map(String::as_str)) else {
            return Ok(TableWindow::default());
        };
        let windows = desktop.windows()?;
        let matching =
            |test: &dyn Fn(&Window) -> bool| windows.iter().filter(|it| test(it)).collect_vec();
        let tiers = [
            matching(&|window| has_id(window, wanted)),
            matching(&|window| {
                has_title(window, &titles) && pick.is_none_or(|pick| has_title(window, [pick]))
            }),
            matching(&|window| has_title(window, pick)),
        ];
        match tiers.iter().find(|it| !it.is_empty()).map(Vec::as_slice) {
            Some([window]) => Ok(TableWindow {
                id: Some(window.id),
                titles: match titles.is_empty() {
                    true => vec![window.title.clone()],
                    false => titles,
                },
                program: Some(window.program),
                others: windows.iter().map(|window| window.id).collect(),
                ..TableWindow::default()
            }),
            Some(several) => {
                let describe = |it: &&Window| format!("{} at {},{}", it.id, it.area.x, it.area.y);
                let list = several.iter().map(describe).join(", ");
                Err(WindowError::Several(list))
            }
            None if pick.is_some() => Err(WindowError::Unknown(quote(wanted))),
            None => {
                let first = "start the client and open a table first";
                let remedy =
                    (desktop.blind_spot()).map_or(first.to_owned(), |it| format!("{first}; {it}"));
                Err(WindowError::Missing(quote(wanted), remedy))
            }
        }
    }

    /// The window, unless the table has yet to be found on the whole screen.
    pub fn id(&self) -> Option<WindowId> {
        self.id
    }

    /// Where it is now; `None` while it is closed or minimised. A client that opens each game in a
    /// new window is followed there.
    pub fn area(&mut self, desktop: &mut dyn Desktop) -> Result<Option<Rect>, DesktopError> {
        let Some(id) = self.id else {
            return Ok(Some(desktop.screen()));
        };
        let window = desktop.window(id)?;
        if self.is_whole_screen() {
            self.id = window.map(|window| window.id);
            return Ok(Some(desktop.screen()));
        }
        if let Some(window) = window {
            return Ok(Some(window.area));
        }
        let successor = desktop.windows()?.into_iter().find(|window| {
            Some(window.program) == self.program
                && has_title(window, &self.titles)
                && !self.others.contains(&window.id)
        });
        self.id = successor.as_ref().map_or(self.id, |window| Some(window.id));
        Ok(successor.map(|window| window.area))
    }

    /// How it shows now; `None` while it is closed, minimised or off the screen.
    pub fn viewport(
        &mut self,
        desktop: &mut dyn Desktop,
    ) -> Result<Option<Viewport>, DesktopError> {
        let area = (self.area(desktop)?).and_then(|area| area.intersection(desktop.screen()));
        (area.map(|area| Viewport::new(desktop, self.id, area))).transpose()
    }

    fn is_whole_screen(&self) -> bool {
        self.titles.is_empty()
    }

    /// A table that is sought on the whole screen has been seen at `table`. Its window is the
    /// topmost that holds most of it, and that shows somewhere there.
    pub fn found_at(&mut self, desktop: &mut dyn Desktop, table: Rect) -> Result<(), DesktopError> {
        if !self.is_whole_screen() {
            return Ok(());
        }
        let size = |area: Rect| u64::from(area.width) * u64::from(area.height);
        let holds = |window: &Window| {
            (window.area.intersection(table)).is_some_and(|part| 4 * size(part) >= 3 * size(table))
        };
        if let Some(id) = self.id
            && desktop.window(id)?.as_ref().is_some_and(holds)
        {
            return Ok(());
        }
        let sixths = |length: u32| [1, 3, 5].map(|count| (length * count / 6) as i32);
        let mut showing = Vec::new();
        for x in sixths(table.width) {
            for y in sixths(table.height) {
                showing.extend(desktop.window_at(Point::new(table.x + x, table.y + y))?);
            }
        }
        let mut windows = desktop.windows()?.into_iter();
        let holder = windows.find(|window| showing.contains(&window.id) && holds(window));
        self.id = (holder.map(|window| window.id)).or(desktop.window_at(table.center())?);
        Ok(())
    }

    /// A network game that may not be played, if the table has yet to be found and could be there.
    pub(super) fn suspect(
        &self,
        desktop: &mut dyn Desktop,
    ) -> Result<Option<WindowId>, DesktopError> {
        if self.id.is_some() || self.private_game {
            return Ok(None);
        }
        let mut windows = desktop.windows()?.into_iter();
        let found = windows.find(|window| is_network_game(window, &self.network_titles));
        Ok(found.map(|window| window.id))
    }

    /// Checks that the table's own window, if it has one, is still one that the bot may play.
    pub(super) fn check(&mut self, desktop: &mut dyn Desktop) -> Result<(), WindowError> {
        self.id.map_or(Ok(()), |id| self.admit(desktop, id))
    }

    /// Checks that the bot may play the table in window `id`, and keeps other bots from it.
    pub(super) fn admit(
        &mut self,
        desktop: &mut dyn Desktop,
        id: WindowId,
    ) -> Result<(), WindowError> {
        let Some(window) = desktop.window(id)? else {
            return Ok(());
        };
        self.program = Some(window.program);
        self.network_game =
            is_network_game(&window, &self.network_titles).then(|| window.title.clone());
        if self.is_network_game() && !self.private_game {
            return Err(WindowError::NetworkGame(quote(&window.title)));
        }
        if self.claimed != Some(id) {
            if !desktop.try_lock(Lock::Table(id))? {
                return Err(WindowError::Taken(id));
            }
            if let Some(left) = self.claimed.replace(id) {
                desktop.unlock(Lock::Table(left))?;
            }
        }
        Ok(())
    }

    pub(super) fn claimed(&self) -> Option<WindowId> {
        self.claimed
    }

    /// Whether the table was a network game when it was last admitted.
    pub(super) fn is_network_game(&self) -> bool {
        self.network_game.is_some()
    }

    /// Whether both are one window, or network games of one name.
    pub(super) fn is_same_game(&self, other: &TableWindow) -> bool {
        self.id == other.id || self.is_network_game() && self.network_game == other.network_game
    }

    /// None of these windows may stand in for this one's, as they hold tables of their own.
    pub(super) fn keep_from(&mut self, held: &[WindowId]) {
        for &id in held {
            if Some(id) != self.id && !self.others.contains(&id) {
                self.others.push(id);
            }
        }
    }

    /// Lets other bots have the table. If that fails, the lock has gone with the display.
    pub(super) fn release(&mut self, desktop: &mut dyn Desktop) {
        if let Some(id) = self.claimed.take() {
            let _ = desktop.unlock(Lock::Table(id));
        }
    }

    /// Whether `window` belongs to the table's program, and is no table itself.
    pub(super) fn is_companion(&self, window: &Window) -> bool {
        Some(window.program) == self.program
            && Some(window.id) != self.claimed
            && !has_title(window, &self.titles)
    }
}
