//! The form that calibration begins with.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::wizard::Wizard;
use crate::calibrate::Calibration;
use crate::calibrate::claim_for_auto;
use crate::tui::form::{AnyField, Field, Form, Launcher};
use crate::tui::screen::Message;
use crate::tui::widgets::windows;

const INTRODUCTION: &str = "Teach the bot a new client: play about ten hands while it watches, \
    and confirm what it has found. Use it only where bots are allowed.";
const WINDOW: &str =
    "Open the client at its table, and choose its window or type part of its title.";
const FOLDER: &str =
    "Where the profile and its frames go. A folder that has some goes on from there.";

pub type CalibrateScreen = Launcher<ClientFields, Wizard>;

fields! {
    pub struct ClientFields {
        window: Field<String>,
        seats: Field<usize>,
        folder: Field<PathBuf>,
    }
}

/// A screen that offers to keep the profile under the folder `data`.
pub fn screen(data: Option<&Path>) -> CalibrateScreen {
    let folder = data.map_or(PathBuf::from("mine"), |it| it.join("profiles").join("mine"));
    let title = |text: &str| {
        ensure!(!text.is_empty(), "choose one, or type part of its title");
        Ok(text.to_owned())
    };
    let fields = ClientFields {
        window: (Field::new("Window", WINDOW).listing(windows::list)).or_typed(title),
        seats: Field::seats("The table's seats, yours included."),
        folder: Field::path("Folder", FOLDER).option(folder.display(), folder.clone()),
    };
    Launcher::new(Form::new("Calibrate", INTRODUCTION, fields), |fields| {
        let calibration = Calibration {
            window: fields.window.value()?,
            seats: fields.seats.value()?,
            out: fields.folder.value()?,
        };
        claim_for_auto(&calibration.out, false)?;
        Ok(Wizard::begin(calibration))
    })
}

impl CalibrateScreen {
    /// Comes into view, with the windows that are open now.
    pub fn show(&mut self) {
        if self.session.is_none() {
            self.form.message = self.form.fields.window.reload().err().map(Message::error);
        }
    }
}
