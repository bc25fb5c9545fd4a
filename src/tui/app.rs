//! What surrounds every screen: the message bar, the key bar, the help and the keys that always work.

use std::cell::RefCell;

use crossterm::event::{Event, KeyModifiers, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::text::Span;

use super::canvas::{Canvas, FILL, length};
use super::commands::{Input, Key};
use super::screen::{Message, Reply, Screen};
use super::theme::Theme;
use super::widgets::footer;

/// The least room in which a screen is of use.
const LEAST: (i32, i32) = (40, 12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Interrupted,
}

/// A full-screen program, with no terminal of its own.
pub struct App<S> {
    pub screen: S,
    pub theme: Theme,
    /// Shown until the next key, in place of the screen's own message.
    message: Option<Message>,
    helping: bool,
    exit: Option<Exit>,
}

impl<S: Screen> App<S> {
    /// A program that shows `screen` in the colours of `theme`.
    pub fn new(screen: S, theme: Theme) -> App<S> {
        App {
            screen,
            theme,
            message: None,
            helping: false,
            exit: None,
        }
    }

    /// Whether, and how, the user has left.
    pub fn exit(&self) -> Option<Exit> {
        self.exit
    }

    /// Whether background work may still change what is shown.
    pub fn is_busy(&self) -> bool {
        self.screen.is_busy()
    }

    /// Takes in the results of background work; true if there is something new to draw.
    pub fn poll(&mut self) -> bool {
        let reply = self.screen.poll();
        let changed = !matches!(reply, Reply::Stay);
        self.obey(reply);
        changed
    }

    /// Acts on an event; true if there may be something new to draw.
    pub fn handle(&mut self, event: Event) -> bool {
        let is_passive = match &event {
            Event::Key(key) if !key.is_release() => {
                // Esc with a key close behind it reaches us as Alt and that key.
                let alt = key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT;
                if alt && key.code.as_char().is_some() {
                    self.handle(Event::Key(Key::Esc.into()));
                }
                false
            }
            Event::Mouse(mouse) => {
                matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Up(_))
            }
            Event::Paste(_) => false,
            other => return other.is_resize(),
        };
        // The key that closes the help does nothing else, unless it leaves the screen.
        let closes_help = !is_passive && std::mem::take(&mut self.helping);
        let is_spent = closes_help
            && !event.is_paste()
            && !matches!(event.as_key_event(), Some(key) if matches!(key.code, Key::F(2..)));
        if !is_passive {
            self.message = None;
        }

        let is_typing = self.listing().is_typing;
        let input = &mut Input::of(event);
        self.commands(input, is_typing);
        if is_spent {
            self.helping = false;
        } else {
            let reply = self.screen.commands(input);
            self.obey(reply);
        }
        !is_passive || input.is_taken()
    }

    fn commands(&mut self, input: &mut Input, is_typing: bool) -> Reply {
        commands! { input;
            "Ctrl-C", "", "quit at once" => self.exit = Some(Exit::Interrupted),
            "Ctrl-Q", "", "" => self.exit = Some(Exit::Quit),
            "F1", "help", "", if is_typing => self.helping = true,
            "? F1", "help", "", if !is_typing => self.helping = true,
        }
    }

    fn obey(&mut self, reply: Reply) {
        match reply {
            Reply::Say(message) => self.message = Some(message),
            Reply::Back | Reply::Quit => self.exit = Some(Exit::Quit),
            _ => {}
        }
    }

    /// The commands that work now: the screen's, and then those of every screen.
    fn listing(&mut self) -> Input {
        let mut input = Input::default();
        self.screen.commands(&mut input);
        let is_typing = input.is_typing;
        self.commands(&mut input, is_typing);
        input
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let cells = RefCell::new(std::mem::take(buffer));
        self.draw_on(Canvas::new(&cells, self.theme));
        *buffer = cells.into_inner();
    }

    fn draw_on(&mut self, canvas: Canvas) {
        let (width, height) = canvas.size();
        if width < LEAST.0 || height < LEAST.1 {
            return canvas.notice("The window is too small. Ctrl-C quits.");
        }
        // The bars keep their height from key to key, so that the screen above does not jump.
        let key_rows = if width >= 160 || height < 20 { 1 } else { 2 };
        let [above, keys] = canvas.rows([FILL, length(key_rows)]);
        let [body, _] = above.rows([FILL, length(1)]);

        let message = self.screen.draw(body);
        footer::message(above, self.message.as_ref().unwrap_or(&message));
        let commands = self.listing().listed;
        if self.helping {
            footer::help(above, &commands);
            let any_key = Span::styled("any key", self.theme.accent());
            keys.indent(1).line(spans![any_key, " close help"]);
        } else {
            footer::keys(keys, &commands);
        }
    }
}
