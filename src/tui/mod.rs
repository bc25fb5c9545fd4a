//! The terminal panel.

/// Runs the panel until the user leaves it. Returns whether Ctrl-C or a signal ended it.
pub fn run() -> anyhow::Result<bool> {
    anyhow::bail!("the panel is not built yet")
}
