//! What macOS does in its own way.

use std::process::Command;

use core_foundation::base::{CFType, TCFType};
use core_foundation::dictionary::CFDictionary;
use core_foundation::number::CFNumber;
use core_foundation::string::CFString;
use core_graphics::geometry::CGRect;
use core_graphics::window::{
    copy_window_info, kCGNullWindowID, kCGWindowListExcludeDesktopElements,
    kCGWindowListOptionOnScreenOnly,
};
use enigo::{Button, Key};

use crate::desktop::{DesktopError, Point, Rect, Window, WindowId};
use crate::text::quote;

pub const COMMAND: Key = Key::Meta;
/// To the end of the field, and back to its start with Shift. Command-A has no fixed key: where an
/// American keyboard has A, a French one has Q, which would quit the client.
pub const SELECT_ALL: &[&[Key]] = &[
    &[COMMAND, Key::RightArrow],
    &[COMMAND, Key::Shift, Key::LeftArrow],
];
/// What each key of an American keyboard types, in the order of their codes.
const KEY_CODES: &str = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.";

/// Programs whose transparent windows lie over the whole screen.
const OVERLAYS: [&str; 3] = ["Dock", "Window Server", "Notification Center"];

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    fn CGPreflightScreenCaptureAccess() -> bool;
    fn CGRequestScreenCaptureAccess() -> bool;
    fn CGEventSourceButtonState(source: i32, button: u32) -> bool;
}

pub fn prepare() -> Result<(), DesktopError> {
    // SAFETY: neither call takes an argument. The first reads this process's permission, and the
    // second asks the user for it.
    if unsafe { CGPreflightScreenCaptureAccess() || CGRequestScreenCaptureAccess() } {
        return Ok(());
    }
    Err(DesktopError::Fatal(
        "no permission to capture the screen, which would show only wallpaper; allow this terminal under Privacy & Security, Screen Recording, and start it again".to_owned(),
    ))
}

pub fn is_button_down() -> bool {
    // SAFETY: the call takes two numbers, of the combined state of the login and of the left button.
    unsafe { CGEventSourceButtonState(0, 0) }
}

pub fn key_of(c: char) -> Option<Key> {
    let code = KEY_CODES.find(c).filter(|_| c.is_ascii_alphanumeric())?;
    Some(Key::Other(code as u32))
}

/// `scale` is the pixels to a point. xcap would copy the whole list for each property of each window.
pub fn windows(scale: f64) -> Result<Vec<Window>, DesktopError> {
    let on_show = kCGWindowListOptionOnScreenOnly | kCGWindowListExcludeDesktopElements;
    let list = copy_window_info(on_show, kCGNullWindowID)
        .ok_or_else(|| DesktopError::Passing("the windows cannot be listed".to_owned()))?;
    let described = list.iter().filter_map(|entry| {
        // SAFETY: each entry of this list is a dictionary with strings for keys, which is retained here.
        let info = unsafe { CFDictionary::wrap_under_get_rule((*entry).cast()) };
        describe(&info, scale)
    });
    Ok(described.collect())
}

fn describe(info: &CFDictionary<CFString, CFType>, scale: f64) -> Option<Window> {
    let value = |key: &str| info.find(CFString::new(key));
    let number = |key: &str| value(key)?.downcast::<CFNumber>()?.to_f64();
    let text = |key: &str| Some(value(key)?.downcast::<CFString>()?.to_string());
    if number("kCGWindowAlpha")? == 0.0 || OVERLAYS.contains(&&*text("kCGWindowOwnerName")?) {
        return None;
    }
    let bounds = value("kCGWindowBounds")?.downcast::<CFDictionary>()?;
    let CGRect { origin, size } = CGRect::from_dict_representation(&bounds)?;
    let [x, y, width, height] =
        [origin.x, origin.y, size.width, size.height].map(|points| (points * scale).round());
    Some(Window {
        id: WindowId(number("kCGWindowNumber")? as u64),
        title: text("kCGWindowName").unwrap_or_default(),
        area: Rect::new(x as i32, y as i32, width as u32, height as u32),
        program: number("kCGWindowOwnerPID")? as u64,
        parent: None,
    })
}

pub fn window_at(point: Point, windows: &[Window]) -> Option<WindowId> {
    Some(windows.iter().find(|it| it.area.contains(point))?.id)
}

/// A window's area here includes its title bar.
pub fn outline(window: &Window) -> Rect {
    window.area
}

/// macOS has no public way to ask.
pub fn is_frozen(_id: WindowId) -> bool {
    false
}

/// All of the front program's windows count as focused, and the topmost of them takes the keys.
pub fn focused() -> Result<Option<WindowId>, DesktopError> {
    let windows = xcap::Window::all()?;
    let front = (windows.iter()).find(|window| window.is_focused().unwrap_or(false));
    (front.map(|window| Ok(WindowId(window.id()?.into())))).transpose()
}

pub fn raise(window: &Window) -> Result<(), DesktopError> {
    tell_program(window, "set frontmost to true")
}

pub fn close(window: &Window) -> Result<(), DesktopError> {
    // The title is an argument of the script, so that nothing in it is taken for code.
    let button = "first button whose subrole is \"AXCloseButton\"";
    let command = format!("tell window (item 1 of arguments) to click ({button})");
    tell_program(window, &command)
}

fn tell_program(window: &Window, command: &str) -> Result<(), DesktopError> {
    let script = format!(
        "on run arguments\ntell application \"System Events\" to tell (first process whose unix id is {}) to {command}\nend run",
        window.program
    );
    let arguments = ["-e", &script, "--", &window.title];
    let cause = match Command::new("osascript").args(arguments).output() {
        Ok(ran) if ran.status.success() => return Ok(()),
        Ok(ran) => quote(String::from_utf8_lossy(&ran.stderr).trim()),
        Err(error) => error.to_string(),
    };
    Err(DesktopError::Passing(format!(
        "cannot work the window: {cause}; allow this terminal to control System Events under Privacy & Security, Automation"
    )))
}

/// Posted events name the primary button, wherever the user has put it.
pub fn primary_button() -> Button {
    Button::Left
}
