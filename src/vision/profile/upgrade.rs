//! Brings users' copies of a shipped profile up to date as they are loaded.

use super::play::PlaySettings;
use super::source::Source;

/// How the first `pokerth` profile found its table and got to the next game. It knew only English,
/// and took a network game for a local one. Profiles that were learned from it say the same.
const FIRST_POKERTH: &str = r#"
window = "Texas Holdem Engine"
leave_game = ["alt+v", "up", "enter"]
dialogs = [{ window = "Start Local Game", keys = ["enter"] }, { window = "PokerTH", keys = ["ctrl+n"] }]
"#;

/// `play`, with today's settings in place of those that it has unchanged from that profile.
pub(in crate::vision) fn upgraded(mut play: PlaySettings) -> PlaySettings {
    let first: PlaySettings = toml::from_str(FIRST_POKERTH).expect("the text above is valid");
    if play.window != first.window || !play.network_titles.is_empty() {
        return play;
    }
    let today = Source::open("pokerth")
        .expect("shipped profiles open")
        .spec
        .play;
    play.translations.extend(today.translations);
    play.network_titles = today.network_titles;
    if (&play.leave_game, &play.dialogs) == (&first.leave_game, &first.dialogs) {
        play.leave_game = today.leave_game;
        play.close_to_leave = today.close_to_leave;
        play.dialogs = today.dialogs;
    }
    play
}
