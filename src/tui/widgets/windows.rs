//! The windows on the user's screen, as options of a field.

use crate::desktop::{Desktop, LiveDesktop, Window};
use crate::text::printable;

/// Each window that has a title: its name as an option, and its id.
pub fn list() -> anyhow::Result<Vec<(String, String)>> {
    let windows = LiveDesktop::open()?.windows()?;
    let titled = windows.iter().filter(|window| !window.title.is_empty());
    let option = |Window { title, id, .. }: &Window| {
        (format!("{:.40} {id}", printable(title)), id.to_string())
    };
    Ok(titled.map(option).collect())
}
