//! From a client that has just been started to its first table.

use std::time::Duration;

use super::dialogs::GameChange;
use super::failure::{Failure, StartError};
use super::input::{CornerStop, Input, InputRequest, InputTarget};
use super::options::{PlayOptions, Tables};
use super::window::{TableWindow, WindowError};
use crate::autoplay::turn::Mode;
use crate::desktop::Desktop;

const PAUSE: Duration = Duration::from_millis(200);

/// Waits for a table's window on a desktop that shows only the client, until it is time to `give_up`.
/// It answers the profile's dialogs, unless the bot only watches or the user is to join a private game.
pub fn wait_for_table(
    desktop: &mut dyn Desktop,
    options: &PlayOptions,
    mut give_up: impl FnMut(Duration) -> bool,
) -> Result<(), StartError> {
    let (profile, began) = (&*options.profile, desktop.now());
    let pick = match &options.tables {
        Tables::Named(names) => names.first().map(String::as_str),
        Tables::All => None,
    };
    let answers = options.mode == Mode::Play && !options.private_game;
    let mut corner = CornerStop::new(desktop);
    let mut client = InputTarget {
        change: Some(GameChange::new(began, &[])),
        ..InputTarget::default()
    };
    loop {
        let windows = desktop.windows()?;
        match TableWindow::for_profile(desktop, profile, pick, false) {
            Err(error @ (WindowError::Missing(..) | WindowError::Unknown(_))) => {
                if give_up(desktop.now() - began) {
                    return Err(error.into());
                }
            }
            _ if windows.is_empty() && !give_up(desktop.now() - began) => {}
            _ => return Ok(()),
        }
        let change = client.change.as_ref().filter(|_| answers);
        let due =
            change.and_then(|it| it.due(desktop.now(), None, &profile.play.dialogs, &windows));
        desktop.sleep(PAUSE);
        if let Some((dialog, keys)) = due {
            let input = Input {
                desktop,
                corner: &mut corner,
                client: &mut client,
                profile,
            };
            // The dialog is answered again if it stays, and a lost display shows at the next look.
            let _: Result<(), Failure> = input.send(&InputRequest::Answer(dialog, keys.to_vec()));
        }
    }
}
