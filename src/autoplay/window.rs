//! Which window holds the table, and where it is.

use crate::desktop::{Desktop, DesktopError, Window, WindowId};
use crate::text::quote;
use crate::vision::Rect;

/// Why no window could be chosen.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WindowError {
    /// The display failed.
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    /// No window has the profile's title.
    #[error("no table window: none has {0} in its title; start the client and open a table first")]
    Missing(String),
    /// `--window` names none.
    #[error(
        "--window {0} is neither the id of a window on show nor part of its title; `railbird doctor` lists them"
    )]
    Unknown(String),
    /// Several would do.
    #[error("several windows could be the table; choose one with --window ID: {0}")]
    Several(String),
}

/// The place where the table is sought: one window, or the whole screen.
#[derive(Debug, Clone, Default)]
pub struct TableWindow {
    id: Option<WindowId>,
    title: Option<String>,
    /// The windows that were there at the start, none of which may stand in for the table.
    others: Vec<WindowId>,
}

pub(super) fn has_title(window: &Window, part: &str) -> bool {
    window.title.to_lowercase().contains(&part.to_lowercase())
}

fn has_id(window: &Window, text: &str) -> bool {
    let id = text
        .strip_prefix("0x")
        .map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
    id == Ok(window.id.0)
}

impl TableWindow {
    /// The window with the profile's `title`, or the one that the user's `pick` names by id or title.
    pub fn find<D: Desktop + ?Sized>(
        desktop: &mut D,
        title: Option<&str>,
        pick: Option<&str>,
    ) -> Result<TableWindow, WindowError> {
        let Some(wanted) = pick.or(title) else {
            return Ok(TableWindow::default());
        };
        let windows = desktop.windows()?;
        let matching = |test: &dyn Fn(&Window) -> bool| {
            windows
                .iter()
                .filter(|window| test(window))
                .collect::<Vec<_>>()
        };
        let tiers = [
            matching(&|window| has_id(window, wanted)),
            matching(&|window| {
                has_title(window, wanted) && title.is_none_or(|title| has_title(window, title))
            }),
            matching(&|window| has_title(window, wanted)),
        ];
        match tiers
            .iter()
            .find(|tier| !tier.is_empty())
            .map(Vec::as_slice)
        {
            Some([window]) => Ok(TableWindow {
                id: Some(window.id),
                title: Some(title.unwrap_or(&window.title).to_owned()),
                others: windows.iter().map(|window| window.id).collect(),
            }),
            Some(several) => {
                let describe = |window: &&Window| {
                    format!("{:#x} at {},{}", window.id.0, window.area.x, window.area.y)
                };
                Err(WindowError::Several(
                    several.iter().map(describe).collect::<Vec<_>>().join(", "),
                ))
            }
            None if pick.is_some() => Err(WindowError::Unknown(quote(wanted))),
            None => Err(WindowError::Missing(quote(wanted))),
        }
    }

    /// The window, unless the table is sought on the whole screen.
    pub fn id(&self) -> Option<WindowId> {
        self.id
    }

    /// Where it is now; `None` while it is closed or minimised. A client that opens each game in a
    /// new window is followed there.
    pub fn area<D: Desktop + ?Sized>(
        &mut self,
        desktop: &mut D,
    ) -> Result<Option<Rect>, DesktopError> {
        let (Some(id), Some(title)) = (self.id, &self.title) else {
            return Ok(Some(desktop.screen()));
        };
        if let Some(area) = desktop.window_area(id)? {
            return Ok(Some(area));
        }
        let windows = desktop.windows()?;
        let successor = windows
            .iter()
            .find(|window| has_title(window, title) && !self.others.contains(&window.id));
        self.id = successor.map_or(self.id, |window| Some(window.id));
        Ok(successor.map(|window| window.area))
    }
}
