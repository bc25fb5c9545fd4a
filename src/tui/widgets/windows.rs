//! The windows on the user's screen, as options of a setting.

use crate::desktop::{Desktop, DesktopError, LiveDesktop};
use crate::text::printable;

/// Each window that has a title: that title, and then its id.
pub fn list() -> Result<Vec<String>, DesktopError> {
    let windows = LiveDesktop::open()?.windows()?;
    let titled = windows.iter().filter(|window| !window.title.is_empty());
    Ok((titled.map(|it| format!("{:.40} {}", printable(&it.title), it.id))).collect())
}

/// The id in one of the options of [`list`]. Other text is taken for part of a title.
pub fn id_of(option: &str) -> &str {
    option.rfind(" 0x").map_or(option, |at| &option[at + 1..])
}
