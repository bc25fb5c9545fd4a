//! The autoplay screen: choose a profile and a strategy, then watch and steer the bot.

mod reporter;
mod run;
mod setup;
mod table;
mod view;

use std::path::Path;

use super::form::Launcher;
use super::screen::Screen;
use run::Run;
use setup::PlayFields;

pub type Autoplay = Launcher<PlayFields, Run>;

/// A screen whose journal goes under the folder `data`.
pub fn screen(data: Option<&Path>) -> Autoplay {
    let data = data.map(Path::to_owned);
    Launcher::new(setup::form(), move |it| it.start(data.clone()))
}

impl Autoplay {
    /// Starts a dry run with `profile`, unless the bot is playing.
    pub fn watch(&mut self, profile: &Path) {
        if !self.is_busy() {
            self.form.stop_typing();
            self.form.fields.profile.set_text(profile.display());
            self.form.fields.watch.set(true);
            self.start();
        }
    }
}
