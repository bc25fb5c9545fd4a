//! Which of the client's windows to answer on the way to the next game, and with which keys.

use std::time::Duration;

use super::title::has_title;
use super::window::TableWindow;
use crate::desktop::{Shortcut, Window, WindowId};
use crate::vision::profile::Dialog;

/// For this long after asking for the next game, the profile's dialogs are answered.
const DIALOG_TIME: Duration = Duration::from_secs(20);

/// A change of game that is under way.
#[derive(Debug)]
pub struct GameChange {
    until: Duration,
    /// Windows that were there before, which the bot did not cause.
    bystanders: Vec<WindowId>,
    last: Option<Answered>,
}

#[derive(Debug, Clone, Copy)]
struct Answered {
    window: WindowId,
    times: usize,
    /// When it may be answered again.
    again: Duration,
}

impl GameChange {
    pub fn new(now: Duration, windows: &[Window]) -> GameChange {
        GameChange {
            until: now + DIALOG_TIME,
            bystanders: windows.iter().map(|window| window.id).collect(),
            last: None,
        }
    }

    pub fn is_over(&self, now: Duration) -> bool {
        now >= self.until
    }

    /// The dialog among `windows` that is due an answer, and the keys for it. With a `table`, it must
    /// belong to that table's program.
    pub fn due<'a>(
        &self,
        now: Duration,
        table: Option<&TableWindow>,
        dialogs: &'a [Dialog],
        windows: &[Window],
    ) -> Option<(WindowId, &'a [Shortcut])> {
        let claimed = table.and_then(TableWindow::claimed);
        let is_other = |id: WindowId| self.bystanders.contains(&id) && Some(id) != claimed;
        let own = windows.iter().filter(|window| {
            table.is_none_or(|table| table.is_companion(window))
                && !is_other(window.id)
                && !window.parent.is_some_and(is_other)
        });
        // By the profile's order, since a dialog may open under the window that it blocks.
        let window = (dialogs.iter()).find_map(|dialog| {
            own.clone()
                .find(|window| has_title(window, dialog.titles()))
        })?;
        let last = self.last.filter(|last| last.window == window.id);
        if last.is_some_and(|last| now < last.again) {
            return None;
        }
        let answers = dialogs
            .iter()
            .filter(|dialog| has_title(window, dialog.titles()));
        let answer = answers.cycle().nth(last.map_or(0, |last| last.times))?;
        Some((window.id, &answer.keys))
    }

    /// An answer was tried on `window`, which has until `again` to go away.
    pub fn answered(&mut self, window: WindowId, again: Duration) {
        let last = self.last.filter(|last| last.window == window);
        self.last = Some(Answered {
            window,
            times: last.map_or(1, |last| last.times + 1),
            again,
        });
    }
}
