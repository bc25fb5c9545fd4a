//! Windows on an X11 display, with or without a window manager.

#[cfg(not(feature = "xcap"))]
mod capture;

use std::env;

use image::RgbImage;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, InputFocus,
    MapState, StackMode, Window as XWindow,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::screen::Screen;
use super::{DesktopError, Window, WindowId};
use crate::text::quote;
use crate::vision::{Point, Rect};

#[cfg(feature = "xcap")]
use super::xcap::Camera;
#[cfg(not(feature = "xcap"))]
use capture::Camera;

const WAYLAND: &str = "Wayland lets no program capture and click another's window; log in to an X11 session, or run the client in Xephyr or Xvfb and set DISPLAY to that";

x11rb::atom_manager! {
    Atoms: AtomsCookie { WM_STATE, _NET_WM_NAME, _NET_ACTIVE_WINDOW, }
}

pub(super) struct X11 {
    connection: RustConnection,
    root: XWindow,
    bounds: Rect,
    atoms: Atoms,
    camera: Camera,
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
    pub fn open() -> Result<X11, DesktopError> {
        let fatal = |message: &str| DesktopError::Fatal(message.to_owned());
        let wayland = env::var_os("WAYLAND_DISPLAY").is_some()
            || env::var("XDG_SESSION_TYPE").is_ok_and(|kind| kind == "wayland");
        let display = env::var("DISPLAY").unwrap_or_default();
        if display.is_empty() {
            return Err(fatal(if wayland {
                WAYLAND
            } else {
                "no display: DISPLAY is not set; run this on the desktop that shows the client"
            }));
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
        if connection.extension_information("XWAYLAND")?.is_some() {
            return Err(fatal(WAYLAND));
        }
        let screen = connection
            .setup()
            .roots
            .get(number)
            .ok_or_else(|| fatal("the display has no such screen; check DISPLAY"))?;
        #[cfg(feature = "xcap")]
        let camera = Camera::open()?;
        #[cfg(not(feature = "xcap"))]
        let camera = Camera::open(&connection, screen)?;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(X11 {
            root: screen.root,
            bounds: Rect::new(
                0,
                0,
                screen.width_in_pixels.into(),
                screen.height_in_pixels.into(),
            ),
            atoms,
            camera,
            connection,
        })
    }

    /// The scaling that the `Xft.dpi` resource asks of applications.
    pub fn scaling(&self) -> Option<f64> {
        let resources = self
            .property(self.root, AtomEnum::RESOURCE_MANAGER.into())
            .ok()??;
        let resources = String::from_utf8_lossy(&resources);
        let dpi = resources
            .lines()
            .find_map(|line| line.strip_prefix("Xft.dpi:"))?;
        Some(dpi.trim().parse::<f64>().ok()? / 96.0)
    }

    fn property(&self, window: XWindow, name: Atom) -> Result<Option<Vec<u8>>, ReplyError> {
        let reply = self
            .connection
            .get_property(false, window, name, AtomEnum::ANY, 0, 4096)?
            .reply()?;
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
        let origin = self
            .connection
            .translate_coordinates(window, self.root, 0, 0)?;
        let (attributes, geometry, origin) =
            (attributes.reply()?, geometry.reply()?, origin.reply()?);
        let area = Rect::new(
            origin.dst_x.into(),
            origin.dst_y.into(),
            geometry.width.into(),
            geometry.height.into(),
        );
        Ok((attributes.map_state == MapState::VIEWABLE).then_some(area))
    }

    fn describe(&self, top: XWindow) -> Result<Option<Window>, ReplyError> {
        if self.area(top)?.is_none() {
            return Ok(None);
        }
        let client = self.client_of(top)?;
        let title = match self.property(client, self.atoms._NET_WM_NAME)? {
            Some(utf8) => String::from_utf8_lossy(&utf8).into_owned(),
            None => {
                let latin1 = self
                    .property(client, AtomEnum::WM_NAME.into())?
                    .unwrap_or_default();
                latin1.into_iter().map(char::from).collect()
            }
        };
        Ok(self.area(client)?.map(|area| Window {
            id: WindowId(client.into()),
            title,
            area,
        }))
    }

    fn raise(&self, window: XWindow) -> Result<Option<()>, ReplyError> {
        let Some(area) = self.area(window)? else {
            return Ok(None);
        };
        let mut change = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
        if self.bounds.intersection(area) != Some(area) {
            // A window manager places its frame there, so the middle leaves room for the frame.
            let centred = |screen: u32, size: u32| (screen.saturating_sub(size) / 2) as i32;
            change = change
                .x(centred(self.bounds.width, area.width))
                .y(centred(self.bounds.height, area.height));
        }
        self.connection.configure_window(window, &change)?.check()?;
        if self.property(window, self.atoms.WM_STATE)?.is_some() {
            // Source 2, a pager, is what EWMH window managers obey without asking.
            let request = ClientMessageEvent::new(
                32,
                window,
                self.atoms._NET_ACTIVE_WINDOW,
                [2, CURRENT_TIME, 0, 0, 0],
            );
            let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.connection
                .send_event(false, self.root, mask, request)?
                .check()?;
        } else {
            self.connection
                .set_input_focus(InputFocus::POINTER_ROOT, window, CURRENT_TIME)?
                .check()?;
        }
        self.connection.sync().map(Some)
    }
}

impl Screen for X11 {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn windows(&mut self) -> Result<Vec<Window>, DesktopError> {
        let bottom_first = self.connection.query_tree(self.root)?.reply()?.children;
        bottom_first
            .into_iter()
            .rev()
            .filter_map(|top| unless_closed(self.describe(top)).transpose())
            .collect()
    }

    fn window_area(&mut self, id: WindowId) -> Result<Option<Rect>, DesktopError> {
        unless_closed(self.area(id.0 as XWindow))
    }

    fn window_at(&mut self, point: Point) -> Result<Option<WindowId>, DesktopError> {
        let (x, y) = (point.x as i16, point.y as i16);
        match self
            .connection
            .translate_coordinates(self.root, self.root, x, y)?
            .reply()?
            .child
        {
            NONE => Ok(None),
            top => unless_closed(
                self.client_of(top)
                    .map(|client| Some(WindowId(client.into()))),
            ),
        }
    }

    fn present(&mut self, id: WindowId) -> Result<(), DesktopError> {
        unless_closed(self.raise(id.0 as XWindow)).map(drop)
    }

    fn capture(&mut self, area: Rect, image: &mut RgbImage) -> Result<(), DesktopError> {
        // Nothing here asks for events, but some come to every client and would pile up.
        while self.connection.poll_for_event()?.is_some() {}
        #[cfg(feature = "xcap")]
        return self.camera.capture(area, image);
        #[cfg(not(feature = "xcap"))]
        return self.camera.capture(&self.connection, area, image);
    }
}
