//! The mouse's buttons, by the raw events of XInput 2, which tell of even the shortest click.

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{ConnectionExt, Device, EventMask, XIEventMask};

use super::X11;
use crate::desktop::DesktopError;

/// The buttons from 4 on are the wheel.
const BUTTONS: u32 = 3;

impl X11 {
    /// It takes every event, so it needs a connection of its own.
    pub fn button_changes(&mut self) -> Result<Vec<bool>, DesktopError> {
        if !std::mem::replace(&mut self.hears_buttons, true) {
            // Before version 2.1, no raw event comes while a button is held.
            self.connection.xinput_xi_query_version(2, 1)?.reply()?;
            let wanted = EventMask {
                deviceid: Device::ALL_MASTER.into(),
                mask: vec![XIEventMask::RAW_BUTTON_PRESS | XIEventMask::RAW_BUTTON_RELEASE],
            };
            (self
                .connection
                .xinput_xi_select_events(self.root, &[wanted])?)
            .check()?;
        }
        let mut changes = Vec::new();
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::XinputRawButtonPress(it) if it.detail <= BUTTONS => changes.push(true),
                Event::XinputRawButtonRelease(it) if it.detail <= BUTTONS => changes.push(false),
                _ => {}
            }
        }
        Ok(changes)
    }
}
