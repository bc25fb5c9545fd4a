//! What Windows does in its own way.
//!
//! Every call here takes a window's handle by value, and only fails if the window has closed.

use std::ptr::null_mut;

use enigo::{Button, Key};
use windows_sys::Win32::Foundation::{HWND, LPARAM, POINT, RECT};
use windows_sys::Win32::Graphics::Dwm::{DWMWA_CLOAKED, DwmGetWindowAttribute};
use windows_sys::Win32::Graphics::Gdi::ClientToScreen;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetAsyncKeyState, VK_LBUTTON, VK_RBUTTON};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumWindows, GA_ROOT, GW_OWNER, GetAncestor, GetClientRect, GetForegroundWindow,
    GetSystemMetrics, GetWindow, GetWindowRect, GetWindowThreadProcessId, InternalGetWindowText,
    IsIconic, IsWindowVisible, PostMessageW, SM_SWAPBUTTON, SMTO_ABORTIFHUNG, SendMessageTimeoutW,
    SetForegroundWindow, WM_CLOSE, WM_NULL, WindowFromPoint,
};

use crate::desktop::interface::ANSWER_LIMIT;
use crate::desktop::{DesktopError, Point, Rect, Window, WindowId};

pub const COMMAND: Key = Key::Control;
pub const SELECT_ALL: &[&[Key]] = &[&[COMMAND, Key::A]];

pub fn prepare() -> Result<(), DesktopError> {
    // This fails only if awareness is set already; without it, clicks miss on a scaled display.
    let _ = enigo::set_dpi_awareness();
    Ok(())
}

/// The virtual key of a letter or a digit has the number of its capital, on every layout.
pub fn key_of(c: char) -> Option<Key> {
    (c.is_ascii_alphanumeric()).then(|| Key::Other(c.to_ascii_uppercase().into()))
}

fn id_of(handle: HWND) -> Option<WindowId> {
    (!handle.is_null()).then_some(WindowId(handle as u64))
}

fn describe(handle: HWND) -> Option<Window> {
    let (mut inside, mut origin, mut title) = (RECT::default(), POINT::default(), [0; 512]);
    let (mut cloaked, mut program) = (0u32, 0);
    // SAFETY: each pointer is to a local of the type and size that its call writes.
    unsafe {
        // A window on another virtual desktop is visible, but cloaked.
        DwmGetWindowAttribute(handle, DWMWA_CLOAKED as u32, (&raw mut cloaked).cast(), 4);
        let is_on_show = IsWindowVisible(handle) != 0 && IsIconic(handle) == 0 && cloaked == 0;
        if !is_on_show
            || GetClientRect(handle, &mut inside) == 0
            || ClientToScreen(handle, &mut origin) == 0
        {
            return None;
        }
        GetWindowThreadProcessId(handle, &mut program);
        let length = InternalGetWindowText(handle, title.as_mut_ptr(), title.len() as i32);
        Some(Window {
            id: id_of(handle)?,
            title: String::from_utf16_lossy(title.get(..length as usize)?),
            area: Rect::new(
                origin.x,
                origin.y,
                inside.right as u32,
                inside.bottom as u32,
            ),
            program: program.into(),
            parent: id_of(GetWindow(handle, GW_OWNER)),
        })
    }
}

/// A program that is aware of scaling is told everything in pixels, so it needs no scale.
pub fn windows(_scale: f64) -> Result<Vec<Window>, DesktopError> {
    unsafe extern "system" fn collect(handle: HWND, list: LPARAM) -> i32 {
        // SAFETY: `list` is the vector below, which nothing else uses during the enumeration.
        unsafe { (*(list as *mut Vec<HWND>)).push(handle) };
        1
    }
    let mut handles: Vec<HWND> = Vec::new();
    // SAFETY: the vector outlives the call, which hands it only to `collect`.
    unsafe { EnumWindows(Some(collect), &raw mut handles as LPARAM) };
    Ok(handles.into_iter().filter_map(describe).collect())
}

/// This passes through an overlay that lets clicks through, as a click does.
pub fn window_at(Point { x, y }: Point, _windows: &[Window]) -> Option<WindowId> {
    // SAFETY: both calls take their arguments by value.
    id_of(unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOT) })
}

/// A window with its title bar and borders.
pub fn outline(window: &Window) -> Rect {
    let mut edges = RECT::default();
    // SAFETY: the pointer is to a local of the type that the call writes.
    if unsafe { GetWindowRect(window.id.0 as HWND, &mut edges) } == 0 {
        return window.area;
    }
    let (x, y) = (edges.left, edges.top);
    Rect::new(x, y, edges.right.abs_diff(x), edges.bottom.abs_diff(y))
}

pub fn is_frozen(id: WindowId) -> bool {
    let (handle, limit) = (id.0 as HWND, ANSWER_LIMIT.as_millis() as u32);
    // SAFETY: this message carries no pointer, and the place for its result may be null.
    unsafe { SendMessageTimeoutW(handle, WM_NULL, 0, 0, SMTO_ABORTIFHUNG, limit, null_mut()) == 0 }
}

pub fn focused() -> Result<Option<WindowId>, DesktopError> {
    // SAFETY: the call takes no argument.
    Ok(id_of(unsafe { GetForegroundWindow() }))
}

pub fn raise(window: &Window) -> Result<(), DesktopError> {
    // SAFETY: the call takes a handle by value.
    unsafe { SetForegroundWindow(window.id.0 as HWND) };
    Ok(())
}

pub fn close(window: &Window) -> Result<(), DesktopError> {
    // SAFETY: this message carries no pointer.
    unsafe { PostMessageW(window.id.0 as HWND, WM_CLOSE, 0, 0) };
    Ok(())
}

pub fn is_button_down() -> bool {
    // SAFETY: the call takes a number and only reads a state, whose top bit is set while the button is down.
    let is_down = |button: u16| unsafe { GetAsyncKeyState(button.into()) } < 0;
    is_down(VK_LBUTTON) || is_down(VK_RBUTTON)
}

pub fn primary_button() -> Button {
    // SAFETY: the call takes a number and only reads a setting.
    match unsafe { GetSystemMetrics(SM_SWAPBUTTON) } {
        0 => Button::Left,
        _ => Button::Right,
    }
}
