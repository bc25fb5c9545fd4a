//! Windows on an X11 display, with or without a window manager.

#[cfg(not(feature = "xcap"))]
mod capture;
mod clicks;
mod keyboard;
mod ping;

use std::collections::HashMap;
use std::env;
use std::time::Instant;

use enigo::Button;
use image::RgbImage;
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateWindowAux,
    EventMask, ImageFormat, InputFocus, Keycode, MapState, StackMode, Window as XWindow,
    WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use crate::desktop::{DesktopError, Lock, Point, Rect, Window, WindowId};
use crate::text::quote;

#[cfg(feature = "xcap")]
use super::xcap::FrameGrabber;
#[cfg(not(feature = "xcap"))]
use capture::FrameGrabber;

const WAYLAND: &str = "no display: this Wayland desktop has no Xwayland, without which no program may capture and click another's window; turn Xwayland on, or use `railbird play --launch COMMAND --hidden`";
const XWAYLAND: &str = "under Wayland only clients that use Xwayland can be seen, so start it with QT_QPA_PLATFORM=xcb, GDK_BACKEND=x11 or --ozone-platform=x11, or use `railbird play --launch COMMAND`";

x11rb::atom_manager! {
    Atoms: AtomsCookie { WM_STATE, WM_PROTOCOLS, WM_DELETE_WINDOW, _NET_WM_NAME, _NET_WM_PING, _NET_ACTIVE_WINDOW, }
}

pub(super) struct X11 {
    connection: RustConnection,
    root: XWindow,
    bounds: Rect,
    atoms: Atoms,
    grabber: FrameGrabber,
    /// Whether this is Xwayland with no picture of the whole screen, but only of each window.
    is_rootless: bool,
    /// A window that is never shown. A lock is a selection that it owns, which the server frees
    /// when the connection ends.
    token: XWindow,
    /// Spare keys that have been given a symbol, until this is dropped.
    borrowed_keys: Vec<Keycode>,
    pings: HashMap<XWindow, Ping>,
    /// Whether the server has been asked to report the mouse's buttons.
    hears_buttons: bool,
}

/// The last ping of one window.
#[derive(Debug, Clone, Copy)]
struct Ping {
    sent: Instant,
    unanswered_since: Option<Instant>,
}

impl From<ConnectionError> for DesktopError {
    fn from(error: ConnectionError) -> DesktopError {
        DesktopError::Fatal(format!("the display is gone: {error}"))
    }
}

impl From<ReplyError> for DesktopError {
    fn from(error: ReplyError) -> DesktopError {
        match error {
            ReplyError::ConnectionError(error) => error.into(),
            ReplyError::X11Error(error) => DesktopError::Passing(format!(
                "the display refused {}: {:?}",
                error.request_name.unwrap_or("a request"),
                error.error_kind
            )),
        }
    }
}

/// A window can close between any two requests about it, which is no fault.
fn unless_closed<T>(answer: Result<Option<T>, ReplyError>) -> Result<Option<T>, DesktopError> {
    match answer {
        Err(ReplyError::X11Error(_)) => Ok(None),
        answer => Ok(answer?),
    }
}

impl X11 {
    /// Connects to the display of this name, or else to the user's.
    pub fn open(name: Option<&str>) -> Result<X11, DesktopError> {
        let fatal = |message: &str| DesktopError::Fatal(message.to_owned());
        let wayland = env::var_os("WAYLAND_DISPLAY").is_some()
            || env::var("XDG_SESSION_TYPE").is_ok_and(|kind| kind == "wayland");
        let display = name.map_or_else(|| env::var("DISPLAY").unwrap_or_default(), str::to_owned);
        if display.is_empty() {
            let unset =
                "no display: DISPLAY is not set; run this on the desktop that shows the client";
            return Err(fatal(if wayland { WAYLAND } else { unset }));
        }
        if wayland && cfg!(feature = "xcap") {
            return Err(fatal(
                "xcap never uses X11 while a Wayland variable is set; unset WAYLAND_DISPLAY and XDG_SESSION_TYPE",
            ));
        }
        let (connection, number) = RustConnection::connect(Some(&display)).map_err(|error| {
            fatal(&format!(
                "cannot open display {}: {error}; check DISPLAY",
                quote(&display)
            ))
        })?;
        let screen = connection.setup().roots.get(number);
        let screen =
            screen.ok_or_else(|| fatal("the display has no such screen; check DISPLAY"))?;
        #[cfg(feature = "xcap")]
        let grabber = FrameGrabber::open()?;
        #[cfg(not(feature = "xcap"))]
        let grabber = FrameGrabber::open(&connection, screen, display.starts_with(':'))?;
        let probe = connection.get_image(ImageFormat::Z_PIXMAP, screen.root, 0, 0, 1, 1, !0)?;
        let is_rootless = probe.reply().is_err();
        let atoms = Atoms::new(&connection)?.reply()?;
        let token = (connection.generate_id())
            .map_err(|error| fatal(&format!("the display refused a window: {error}")))?;
        let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        connection.create_window(0, token, screen.root, 0, 0, 1, 1, 0, class, 0, &plain)?;
        let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
        Ok(X11 {
            token,
            borrowed_keys: Vec::new(),
            pings: HashMap::new(),
            hears_buttons: false,
            root: screen.root,
            bounds: Rect::new(0, 0, width.into(), height.into()),
            atoms,
            grabber,
            is_rootless,
            connection,
        })
    }

    /// The scaling that the `Xft.dpi` resource asks of applications.
    pub fn scaling(&self) -> Option<f64> {
        let resources = self.property(self.root, AtomEnum::RESOURCE_MANAGER.into());
        let resources = String::from_utf8_lossy(&resources.ok()??).into_owned();
        let dpi = (resources.lines()).find_map(|line| line.strip_prefix("Xft.dpi:"))?;
        Some(dpi.trim().parse::<f64>().ok()? / 96.0)
    }

    /// Runs `requests` while the server serves no other program.
    fn atomically<T>(
        &self,
        requests: impl FnOnce() -> Result<T, ReplyError>,
    ) -> Result<T, ReplyError> {
        self.connection.grab_server()?;
        let outcome = requests();
        self.connection.ungrab_server()?.check()?;
        outcome
    }

    fn selection(&self, lock: Lock) -> Result<Atom, ReplyError> {
        let name = lock.name();
        let atom = self.connection.intern_atom(false, name.as_bytes())?;
        Ok(atom.reply()?.atom)
    }

    /// The connection that made `window`, which the high bits of every id name.
    fn program(&self, window: XWindow) -> u64 {
        (window & !self.connection.setup().resource_id_mask).into()
    }

    fn property(&self, window: XWindow, name: Atom) -> Result<Option<Vec<u8>>, ReplyError> {
        let asked = (self.connection).get_property(false, window, name, AtomEnum::ANY, 0, 4096)?;
        let reply = asked.reply()?;
        Ok((reply.type_ != NONE).then_some(reply.value))
    }

    /// The application's window at most `depth` levels inside a window manager's frame.
    fn managed_within(&self, window: XWindow, depth: u32) -> Result<Option<XWindow>, ReplyError> {
        if self.property(window, self.atoms.WM_STATE)?.is_some() {
            return Ok(Some(window));
        }
        if depth > 0 {
            for child in self.connection.query_tree(window)?.reply()?.children {
                if let Some(found) = self.managed_within(child, depth - 1)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The application's window for a child of the root.
    fn client_of(&self, top: XWindow) -> Result<XWindow, ReplyError> {
        Ok(self.managed_within(top, 2)?.unwrap_or(top))
    }

    fn area(&self, window: XWindow) -> Result<Option<Rect>, ReplyError> {
        let attributes = self.connection.get_window_attributes(window)?;
        let geometry = self.connection.get_geometry(window)?;
        let origin = (self.connection).translate_coordinates(window, self.root, 0, 0)?;
        let (attributes, size, origin) = (attributes.reply()?, geometry.reply()?, origin.reply()?);
        let (x, y) = (origin.dst_x.into(), origin.dst_y.into());
        let area = Rect::new(x, y, size.width.into(), size.height.into());
        Ok((attributes.map_state == MapState::VIEWABLE).then_some(area))
    }

    fn describe_top(&self, top: XWindow) -> Result<Option<Window>, ReplyError> {
        match self.area(top)? {
            Some(_) => self.describe(self.client_of(top)?),
            None => Ok(None),
        }
    }

    fn describe(&self, client: XWindow) -> Result<Option<Window>, ReplyError> {
        let parent = self.property(client, AtomEnum::WM_TRANSIENT_FOR.into())?;
        let parent = parent.and_then(|bytes| Some(XWindow::from_ne_bytes(*bytes.first_chunk()?)));
        let title = match self.property(client, self.atoms._NET_WM_NAME)? {
            Some(utf8) => String::from_utf8_lossy(&utf8).into_owned(),
            None => {
                let latin1 = self.property(client, AtomEnum::WM_NAME.into())?;
                latin1.into_iter().flatten().map(char::from).collect()
            }
        };
        Ok(self.area(client)?.map(|area| Window {
            id: WindowId(client.into()),
            title,
            area,
            program: self.program(client),
            parent: parent.map(|parent| WindowId(parent.into())),
        }))
    }

    /// The child of the root that holds `window`: the window manager's frame, if there is one.
    fn top_of(&self, window: XWindow) -> Result<XWindow, ReplyError> {
        match self.connection.query_tree(window)?.reply()?.parent {
            parent if parent == self.root || parent == NONE => Ok(window),
            parent => self.top_of(parent),
        }
    }

    /// Where a child of the root draws, its border included.
    fn outline(&self, top: XWindow) -> Result<Option<Rect>, ReplyError> {
        let attributes = self.connection.get_window_attributes(top)?;
        let place = self.connection.get_geometry(top)?;
        let (attributes, place) = (attributes.reply()?, place.reply()?);
        let size = |inner: u16| u32::from(inner) + 2 * u32::from(place.border_width);
        let (width, height) = (size(place.width), size(place.height));
        let draws = attributes.map_state == MapState::VIEWABLE
            && attributes.class == WindowClass::INPUT_OUTPUT;
        Ok(draws.then(|| Rect::new(place.x.into(), place.y.into(), width, height)))
    }

    fn raise(&self, window: XWindow) -> Result<Option<()>, ReplyError> {
        let Some(area) = self.area(window)? else {
            return Ok(None);
        };
        let mut change = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
        if !self.bounds.encloses(area) {
            // A window manager places its frame there, so the middle leaves room for the frame.
            let centred = |screen: u32, size: u32| (screen.saturating_sub(size) / 2) as i32;
            change = change
                .x(centred(self.bounds.width, area.width))
                .y(centred(self.bounds.height, area.height));
        }
        self.connection.configure_window(window, &change)?.check()?;
        if self.property(window, self.atoms.WM_STATE)?.is_some() {
            // Source 2, a pager, is what EWMH window managers obey without asking.
            let (kind, data) = (self.atoms._NET_ACTIVE_WINDOW, [2, CURRENT_TIME, 0, 0, 0]);
            let request = ClientMessageEvent::new(32, window, kind, data);
            let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.connection
                .send_event(false, self.root, mask, request)?
                .check()?;
        }
        self.connection
            .set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME)?
            .check()
            .map(Some)
    }
}

/// What `LiveDesktop` asks of every platform.
impl X11 {
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn pixels_per_point(&self) -> f64 {
        1.0
    }

    pub fn blind_spot(&self) -> Option<&'static str> {
        self.is_rootless.then_some(XWAYLAND)
    }

    pub fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let bottom_first = self.connection.query_tree(self.root)?.reply()?.children;
        bottom_first
            .into_iter()
            .rev()
            .filter_map(|top| unless_closed(self.describe_top(top)).transpose())
            .collect()
    }

    pub fn window(&mut self, id: WindowId) -> Result<Option<Window>, DesktopError> {
        unless_closed(self.describe(id.0 as XWindow))
    }

    pub fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        let (x, y) = (point.x as i16, point.y as i16);
        let place = (self.connection).translate_coordinates(self.root, self.root, x, y)?;
        match place.reply()?.child {
            NONE => Ok(None),
            top => unless_closed(self.client_of(top).map(|it| Some(WindowId(it.into())))),
        }
    }

    pub fn windows_above(&mut self, id: WindowId) -> Result<Vec<Rect>, DesktopError> {
        let own = self.top_of(id.0 as XWindow)?;
        let bottom_first = self.connection.query_tree(self.root)?.reply()?.children;
        (bottom_first.into_iter().rev().take_while(|&top| top != own))
            .filter_map(|top| unless_closed(self.outline(top)).transpose())
            .collect()
    }

    pub fn present(&mut self, id: WindowId) -> Result<(), DesktopError> {
        unless_closed(self.raise(id.0 as XWindow)).map(drop)
    }

    pub fn close(&mut self, id: WindowId) -> Result<(), DesktopError> {
        let (window, atoms) = (id.0 as XWindow, self.atoms);
        let data = [atoms.WM_DELETE_WINDOW, CURRENT_TIME, 0, 0, 0];
        let request = ClientMessageEvent::new(32, window, atoms.WM_PROTOCOLS, data);
        let sent = (self.connection).send_event(false, window, EventMask::NO_EVENT, request)?;
        Ok(sent.check()?)
    }

    pub fn try_lock(&mut self, lock: Lock) -> Result<bool, DesktopError> {
        let (connection, selection) = (&self.connection, self.selection(lock)?);
        Ok(self.atomically(|| {
            let owner = connection.get_selection_owner(selection)?.reply()?.owner;
            if owner == NONE {
                connection.set_selection_owner(self.token, selection, CURRENT_TIME)?;
            }
            Ok(owner == NONE || owner == self.token)
        })?)
    }

    pub fn unlock(&mut self, lock: Lock) -> Result<(), DesktopError> {
        let (connection, selection) = (&self.connection, self.selection(lock)?);
        // X11 lets any program clear any selection.
        if connection.get_selection_owner(selection)?.reply()?.owner == self.token {
            (connection.set_selection_owner(NONE, selection, CURRENT_TIME)?).check()?;
        }
        Ok(())
    }

    pub fn primary_button(&mut self) -> Result<Button, DesktopError> {
        let meanings = self.connection.get_pointer_mapping()?.reply()?.map;
        let physical = [Button::Left, Button::Middle, Button::Right];
        let primary = meanings.iter().zip(physical).find(|it| *it.0 == 1);
        let why = "none of the first three mouse buttons is mapped to the primary click";
        let (_, button) = primary.ok_or_else(|| DesktopError::Passing(why.to_owned()))?;
        Ok(button)
    }

    pub fn capture(&mut self, area: Rect, image: &mut RgbImage) -> Result<(), DesktopError> {
        self.take_events()?;
        #[cfg(feature = "xcap")]
        return self.grabber.capture(area, image);
        #[cfg(not(feature = "xcap"))]
        if self.is_rootless {
            let windows = self.windows()?;
            (self.grabber).compose(&self.connection, &windows, area, image)
        } else {
            (self.grabber).capture(&self.connection, self.root, area, image)
        }
    }
}
