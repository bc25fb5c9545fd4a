//! Keys that can reach only one window.
//!
//! The focus is checked and the keys are sent while the server is grabbed. No other program's
//! request is served meanwhile, so none can take the focus in between.

use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xproto::{
    ConnectionExt, GrabMode, GrabStatus, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode,
    Keysym, MapState, ModMask, Window as XWindow,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NO_SYMBOL, NONE};

use super::X11;
use crate::desktop::{Delivery, DesktopError, Key, KeyName, Shortcut, WindowId};

const CONTROL: Keysym = 0xffe3;
const ALT: Keysym = 0xffe9;

/// A key's symbol, from appendix A of the X11 protocol.
fn keysym(key: KeyName) -> Keysym {
    match key {
        KeyName::Char(c @ ..='\u{ff}') => c.into(),
        KeyName::Char(c) => 0x0100_0000 + Keysym::from(c),
        KeyName::Enter => 0xff0d,
        KeyName::Escape => 0xff1b,
        KeyName::Tab => 0xff09,
        KeyName::Up => 0xff52,
        KeyName::Down => 0xff54,
    }
}

/// The keys that are held down together for one shortcut.
struct Chord {
    /// The modifiers first.
    keycodes: Vec<Keycode>,
    modifiers: ModMask,
}

impl X11 {
    pub fn send_keys(&mut self, id: WindowId, keys: &[Key]) -> Result<Delivery, DesktopError> {
        let window = id.0 as XWindow;
        let chords: Vec<Chord> = (keys.iter())
            .map(|key| self.chord(key.shortcut()))
            .collect::<Result<_, _>>()?;
        Ok(self.atomically(|| {
            let clear = !self.is_keyboard_grabbed(window)?
                && !self.has_hotkey(&chords)?
                && self.has_focus(window)?;
            if !clear {
                return Ok(Delivery::Withheld);
            }
            // These leave in one write with the end of the grab, so no key is ever left down.
            for Chord { keycodes, .. } in &chords {
                let down = keycodes.iter().map(|&code| (KEY_PRESS_EVENT, code));
                let up = keycodes.iter().rev().map(|&code| (KEY_RELEASE_EVENT, code));
                for (event, code) in down.chain(up) {
                    (self.connection).xtest_fake_input(event, code, CURRENT_TIME, NONE, 0, 0, 0)?;
                }
            }
            Ok(Delivery::Sent)
        })?)
    }

    fn chord(&mut self, Shortcut { ctrl, alt, key }: Shortcut) -> Result<Chord, DesktopError> {
        let mut chord = Chord {
            keycodes: Vec::new(),
            modifiers: ModMask::default(),
        };
        for (held, symbol, mask) in [(ctrl, CONTROL, ModMask::CONTROL), (alt, ALT, ModMask::M1)] {
            if held {
                chord.keycodes.push(self.keycode(symbol)?);
                chord.modifiers |= mask;
            }
        }
        chord.keycodes.push(self.keycode(keysym(key))?);
        Ok(chord)
    }

    /// The key that gives `symbol` by itself. Where the layout has none, as for digits on a French
    /// keyboard, a spare key is given the symbol: Shift is a command of its own in some clients.
    fn keycode(&mut self, symbol: Keysym) -> Result<Keycode, DesktopError> {
        let setup = self.connection.setup();
        let codes = setup.min_keycode..=setup.max_keycode;
        let mapping = (self.connection)
            .get_keyboard_mapping(setup.min_keycode, codes.len() as u8)?
            .reply()?;
        let symbols_a_key = mapping.keysyms_per_keycode.max(1).into();
        let keys = codes.zip(mapping.keysyms.chunks(symbols_a_key));
        if let Some((code, _)) = keys.clone().find(|(_, symbols)| symbols[0] == symbol) {
            return Ok(code);
        }
        // The lowest code stands for no key at all.
        let spare = (keys.skip(1)).find(|(_, symbols)| symbols.iter().all(|&s| s == NO_SYMBOL));
        let (code, _) = spare.ok_or_else(|| {
            DesktopError::Passing("the keyboard layout lacks a key that is needed".to_owned())
        })?;
        (self.connection)
            .change_keyboard_mapping(1, code, 2, &[symbol; 2])?
            .check()?;
        self.borrowed_keys.push(code);
        Ok(code)
    }

    fn has_focus(&self, window: XWindow) -> Result<bool, ReplyError> {
        let mut focus = self.connection.get_input_focus()?.reply()?.focus;
        if focus == XWindow::from(InputFocus::POINTER_ROOT) {
            // Keys would follow the pointer, which a hand on the mouse moves even during a grab.
            (self.connection)
                .set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME)?
                .check()?;
            return Ok(true);
        }
        while focus != NONE && focus != window {
            focus = self.connection.query_tree(focus)?.reply()?.parent;
        }
        Ok(focus == window)
    }

    /// Whether a screen lock or another program's menu takes all keys, whoever has the focus.
    fn is_keyboard_grabbed(&self, window: XWindow) -> Result<bool, ReplyError> {
        // A grab for a hidden window always fails, and the reason tells whether another holds one.
        let mode = GrabMode::ASYNC;
        let attempt =
            (self.connection).grab_keyboard(false, self.token, CURRENT_TIME, mode, mode)?;
        if attempt.reply()?.status == GrabStatus::NOT_VIEWABLE {
            return Ok(false);
        }
        // X11 does not say who holds a grab. A client does while its menu is open on top.
        let bottom_first = self.connection.query_tree(self.root)?.reply()?.children;
        for top in bottom_first.into_iter().rev() {
            let state = self.connection.get_window_attributes(top)?.reply()?;
            if state.map_state == MapState::VIEWABLE {
                return Ok(!state.override_redirect || self.program(top) != self.program(window));
            }
        }
        Ok(true)
    }

    /// Whether the window manager or another program has bound one of `chords` for itself.
    fn has_hotkey(&self, chords: &[Chord]) -> Result<bool, ReplyError> {
        for chord in chords {
            let (key, mode) = (chord.keycodes[chord.keycodes.len() - 1], GrabMode::ASYNC);
            let binding =
                (self.connection).grab_key(false, self.root, chord.modifiers, key, mode, mode)?;
            self.connection
                .ungrab_key(key, self.root, chord.modifiers)?;
            if binding.check().is_err() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Drop for X11 {
    fn drop(&mut self) {
        // A display that has gone has no layout to restore.
        for &code in &self.borrowed_keys {
            let _ = (self.connection).change_keyboard_mapping(1, code, 2, &[NO_SYMBOL; 2]);
        }
        let _ = self.connection.sync();
    }
}
