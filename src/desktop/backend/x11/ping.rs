//! Whether a client still takes its events, by the `_NET_WM_PING` protocol of EWMH.

use std::time::{Duration, Instant};

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, Window as XWindow,
};

use super::{Ping, X11, unless_closed};
use crate::desktop::interface::ANSWER_LIMIT;
use crate::desktop::{DesktopError, WindowId};

const PING_GAP: Duration = Duration::from_millis(100);

impl X11 {
    /// A client that does not offer the protocol is never taken to be frozen.
    pub fn is_frozen(&mut self, id: WindowId) -> Result<bool, DesktopError> {
        self.take_events()?;
        let window = id.0 as XWindow;
        let last = self.pings.get(&window).copied();
        let silent_since = last.and_then(|ping| ping.unanswered_since);
        if last.is_none_or(|ping| ping.sent.elapsed() >= PING_GAP) {
            let (is_sent, sent) = (unless_closed(self.ping(window))?, Instant::now());
            let ping = Ping {
                sent,
                unanswered_since: is_sent.map(|()| silent_since.unwrap_or(sent)),
            };
            self.pings.insert(window, ping);
        }
        Ok(silent_since.is_some_and(|since| since.elapsed() >= ANSWER_LIMIT))
    }

    fn ping(&self, window: XWindow) -> Result<Option<()>, ReplyError> {
        let (kind, ping) = (self.atoms.WM_PROTOCOLS, self.atoms._NET_WM_PING);
        let offered = self.property(window, kind)?.unwrap_or_default();
        if !offered.as_chunks().0.contains(&ping.to_ne_bytes()) {
            return Ok(None);
        }
        // The answer goes to the root: under the first mask from Qt, and under the second from others.
        let answers = ChangeWindowAttributesAux::new()
            .event_mask(EventMask::STRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_NOTIFY);
        (self.connection).change_window_attributes(self.root, &answers)?;
        let request = ClientMessageEvent::new(32, window, kind, [ping, CURRENT_TIME, window, 0, 0]);
        let sent = (self.connection).send_event(false, window, EventMask::NO_EVENT, request)?;
        sent.check().map(Some)
    }

    /// Notes the answers to pings, and drops the other events, which would pile up.
    pub(super) fn take_events(&mut self) -> Result<(), DesktopError> {
        while let Some(event) = self.connection.poll_for_event()? {
            if let Event::ClientMessage(message) = event
                && let [protocol, _, window, ..] = message.data.as_data32()
                && protocol == self.atoms._NET_WM_PING
                && let Some(ping) = self.pings.get_mut(&window)
            {
                ping.unanswered_since = None;
            }
        }
        Ok(())
    }
}
