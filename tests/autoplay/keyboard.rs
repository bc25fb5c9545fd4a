//! Keys on a real X server, among windows that try to get them.

use std::env;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use railbird::unstable::desktop::{Delivery, Desktop, Key, LiveDesktop, Lock, WindowId};
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ConnectionExt, CreateWindowAux, EventMask, GrabMode, InputFocus, ModMask, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::screen::Screen;

const BET: [Key; 3] = [Key::SelectAll, Key::Char('9'), Key::Char('0')];
/// The presses and releases of `BET`, those of Control included.
const BET_EVENTS: usize = 8;

/// Runs `test` in a process of its own, whose `DISPLAY` is a new Xvfb.
fn on_own_display(test: fn(LiveDesktop)) {
    if env::var_os("RAILBIRD_OWN_DISPLAY").is_some() {
        return test(LiveDesktop::open().unwrap());
    }
    let screen = Screen::new();
    let output = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", thread::current().name().unwrap()])
        .envs([("DISPLAY", &*screen.name), ("RAILBIRD_OWN_DISPLAY", "1")])
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
}

/// A program with one window, which counts the keys that it gets.
struct Program {
    connection: RustConnection,
    root: u32,
    window: u32,
}

impl Program {
    fn start() -> Program {
        let (connection, screen) = x11rb::connect(None).unwrap();
        let root = connection.setup().roots[screen].root;
        let window = connection.generate_id().unwrap();
        let keys = CreateWindowAux::new().event_mask(EventMask::KEY_PRESS | EventMask::KEY_RELEASE);
        let class = WindowClass::INPUT_OUTPUT;
        (connection.create_window(0, window, root, 0, 0, 2100, 700, 0, class, 0, &keys)).unwrap();
        connection.map_window(window).unwrap().check().unwrap();
        Program {
            connection,
            root,
            window,
        }
    }

    fn id(&self) -> WindowId {
        WindowId(self.window.into())
    }

    fn take_focus(&self) {
        let request =
            (self.connection).set_input_focus(InputFocus::NONE, self.window, CURRENT_TIME);
        request.unwrap().check().unwrap();
    }

    /// The key of each press and release since the last call.
    fn keys(&self) -> Vec<u8> {
        self.connection.sync().unwrap();
        let events = std::iter::from_fn(|| self.connection.poll_for_event().unwrap());
        let key = |event| match event {
            Event::KeyPress(key) | Event::KeyRelease(key) => Some(key.detail),
            _ => None,
        };
        events.filter_map(key).collect()
    }

    fn symbol(&self, key: u8) -> u32 {
        let mapping = self.connection.get_keyboard_mapping(key, 1).unwrap();
        mapping.reply().unwrap().keysyms[0]
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn no_key_slips_through_however_fast_the_focus_changes() {
    on_own_display(|mut desktop| {
        let (table, thief, done) = (Program::start(), Program::start(), AtomicBool::new(false));
        let (mut sent, mut withheld) = (0, 0);
        thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    table.take_focus();
                    thief.take_focus();
                }
            });
            while sent.min(withheld) < 100 && sent + withheld < 100_000 {
                match desktop.send_keys(table.id(), &BET) {
                    Ok(Delivery::Sent) => sent += 1,
                    Ok(Delivery::Withheld) => withheld += 1,
                    Err(_) => break,
                }
            }
            done.store(true, Ordering::Relaxed);
        });
        assert!(sent.min(withheld) >= 100, "{sent} sent, {withheld} not");
        assert_eq!(thief.keys(), [0; 0]);
        assert_eq!(table.keys().len(), sent * BET_EVENTS);
        let down = table.connection.query_keymap().unwrap().reply().unwrap();
        assert_eq!(down.keys, [0; 32]);
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_are_withheld_from_a_grab_and_a_hotkey() {
    on_own_display(|mut desktop| {
        let (table, other) = (Program::start(), Program::start());
        let mut send = || desktop.send_keys(table.id(), &BET).unwrap();
        // With no focus set, keys would go to the window under the pointer, which is the other.
        assert_eq!(send(), Delivery::Sent);
        let (x, mode) = (&other.connection, GrabMode::ASYNC);
        let grab = x.grab_keyboard(false, other.window, CURRENT_TIME, mode, mode);
        grab.unwrap().reply().unwrap();
        assert_eq!(send(), Delivery::Withheld);
        x.ungrab_keyboard(CURRENT_TIME).unwrap().check().unwrap();
        assert_eq!(send(), Delivery::Sent);
        let letter_a = table.keys()[1];
        let hotkey = x.grab_key(false, other.root, ModMask::CONTROL, letter_a, mode, mode);
        hotkey.unwrap().check().unwrap();
        assert_eq!(send(), Delivery::Withheld);
        assert_eq!((table.keys(), other.keys()), (vec![], vec![]));
    });
}

#[test]
#[ignore = "needs Xvfb and setxkbmap"]
fn a_french_keyboard_types_digits_without_shift_and_is_left_as_it_was() {
    on_own_display(|mut desktop| {
        let table = Program::start();
        assert!(
            Command::new("setxkbmap")
                .arg("fr")
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(desktop.send_keys(table.id(), &BET), Ok(Delivery::Sent));
        let keys = table.keys();
        let symbols: Vec<u32> = keys.iter().map(|&key| table.symbol(key)).collect();
        let [control, a, nine, zero] = [0xffe3, 'a' as u32, '9' as u32, '0' as u32];
        assert_eq!(symbols, [control, a, a, control, nine, nine, zero, zero]);
        drop(desktop);
        assert_eq!(table.symbol(keys[4]), x11rb::NO_SYMBOL);
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_lock_has_one_holder_and_ends_with_it() {
    on_own_display(|mut first| {
        let mut second = LiveDesktop::open().unwrap();
        let [table, other] = [7, 8].map(|id| Lock::Table(WindowId(id)));
        for lock in [Lock::Input, table] {
            assert_eq!(first.try_lock(lock), Ok(true));
            second.unlock(lock).unwrap();
            assert_eq!(second.try_lock(lock), Ok(false));
        }
        assert_eq!(second.try_lock(other), Ok(true));
        first.unlock(Lock::Input).unwrap();
        assert_eq!(second.try_lock(Lock::Input), Ok(true));
        drop(first);
        assert!((0..100_000).any(|_| second.try_lock(table).unwrap()));
    });
}
