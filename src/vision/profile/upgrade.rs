//! Brings users' copies of a shipped profile up to date as they are loaded.

use super::play::PlaySettings;
use super::source::Source;

/// The settings that mark a copy of the `pokerth` profile which knows only English, and cannot tell a
/// network game from a local one.
const FIRST_POKERTH: &str = r#"
window = "Texas Holdem Engine"
leave_game = ["alt+v", "up", "enter"]
dialogs = [{ window = "Start Local Game", keys = ["enter"] }, { window = "PokerTH", keys = ["ctrl+n"] }]
"#;

/// `play`, with the shipped settings in place of those that it has unchanged from that profile.
pub(in crate::vision) fn upgraded(mut play: PlaySettings) -> PlaySettings {
    let first: PlaySettings = toml::from_str(FIRST_POKERTH).expect("the text above is valid");
    if play.window != first.window || !play.network_titles.is_empty() {
        return play;
    }
    let shipped = Source::open("pokerth")
        .expect("shipped profiles open")
        .spec
        .play;
    play.translations.extend(shipped.translations);
    play.network_titles = shipped.network_titles;
    if (&play.leave_game, &play.dialogs) == (&first.leave_game, &first.dialogs) {
        play.leave_game = shipped.leave_game;
        play.close_to_leave = shipped.close_to_leave;
        play.dialogs = shipped.dialogs;
    }
    play
}
