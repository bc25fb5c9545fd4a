//! A screen's list of commands, which gives its keys, its key bar and its help.

pub use crossterm::event::KeyCode as Key;
use crossterm::event::{Event, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

/// Lists commands, and gives the `Reply` of the one that `input` sets off. Each row is
///
/// ```text
/// trigger [as value], label in the bar, line in the help [, if condition] => action,
/// ```
///
/// The trigger is a [`Gesture`], or keys such as `"Enter Space"`, `"←→"` and `"1-9"`. The bar shows
/// the first word of the keys, and the help all of them up to a `|`. A row with no label is left out
/// of the bar, and a row with no line of help has its label there. Of two rows with the same trigger
/// the first is taken, and a row whose condition is false is neither taken nor listed.
macro_rules! commands {
    ($input:ident; $(
        $trigger:tt $(as $value:pat_param)?, $bar:expr, $help:expr $(, if $when:expr)? => $action:expr,
    )*) => {
        $(if $($when &&)? let Some(_value) = $input.command(&$trigger, $bar, $help) {
            $(let $value = _value;)?
            Reply::from($action)
        } else)* {
            Reply::Stay
        }
    };
}

/// In place of a line of help: the row above explains this command too.
pub const ABOVE: &str = "↑";
/// The keys that move through the rows of a list.
pub const ROWS: &str = "↑↓ | jk PgUp PgDn Home End";

const NAMES: [(Key, &str); 15] = [
    (Key::Enter, "Enter"),
    (Key::Esc, "Esc"),
    (Key::Tab, "Tab"),
    (Key::BackTab, "Shift-Tab"),
    (Key::Backspace, "Bksp"),
    (Key::Delete, "Del"),
    (Key::Char(' '), "Space"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PgUp"),
    (Key::PageDown, "PgDn"),
    (Key::Up, "↑"),
    (Key::Down, "↓"),
    (Key::Left, "←"),
    (Key::Right, "→"),
];

pub trait Trigger {
    /// What the command is told of the event.
    type Value;

    /// How it is named to the user.
    fn label(&self) -> &'static str;

    fn read(&self, event: &Event) -> Option<Self::Value>;
}

impl Trigger for &'static str {
    type Value = Key;

    fn label(&self) -> &'static str {
        self.split(" | ").next().unwrap_or(self)
    }

    fn read(&self, event: &Event) -> Option<Key> {
        let (key, name) = named(event)?;
        let mut words = self.split(' ').filter(|&word| word != "|");
        words.any(|word| stands_for(word, &name)).then_some(key)
    }
}

/// Whether `word` is the key with this `name`, or is a span or a run of characters that holds it.
fn stands_for(word: &str, name: &str) -> bool {
    match word.as_bytes() {
        &[first, b'-', last] => matches!(name.as_bytes(), [key] if (first..=last).contains(key)),
        &[b'F', first, b'-', b'F', last] => {
            matches!(name.as_bytes(), [b'F', key] if (first..=last).contains(key))
        }
        [b'C', b't', b'r', b'l', b'-', _] | [b'F', b'1'..=b'9'] => word == name,
        [b'A'..=b'Z', b'a'..=b'z', ..] => {
            assert!(NAMES.iter().any(|it| it.1 == word), "no key is {word}");
            word == name
        }
        _ => name.chars().count() == 1 && word.contains(name),
    }
}

/// Windows reports AltGr, which many keyboards need for `@` and `|`, as Ctrl and Alt.
fn has_control(event: KeyEvent) -> bool {
    event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL
}

/// The key that `event` presses, and its name. The wheel presses the arrows.
fn named(event: &Event) -> Option<(Key, String)> {
    let key = match event {
        Event::Key(event) => match event.code {
            Key::Char('h') if has_control(*event) => Key::Backspace,
            Key::Char('j') if has_control(*event) => Key::Enter,
            Key::Char(c) if has_control(*event) => {
                return Some((event.code, format!("Ctrl-{}", c.to_ascii_uppercase())));
            }
            key => key,
        },
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollUp => Key::Up,
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::ScrollDown => Key::Down,
        _ => return None,
    };
    let name = match key {
        _ if let Some((_, name)) = NAMES.iter().find(|it| it.0 == key) => name.to_string(),
        Key::F(number) => format!("F{number}"),
        Key::Char(c) if c.is_ascii() => c.to_string(),
        _ => return None,
    };
    Some((key, name))
}

/// The columns and rows by which an arrow, or one of `hjkl`, moves a cursor.
pub fn direction(key: Key) -> (i32, i32) {
    match key {
        Key::Left | Key::Char('h') => (-1, 0),
        Key::Right | Key::Char('l') => (1, 0),
        Key::Up | Key::Char('k') => (0, -1),
        Key::Down | Key::Char('j') => (0, 1),
        _ => (0, 0),
    }
}

/// The number on a key, or 0.
pub fn digit(key: Key) -> usize {
    key.as_char().and_then(|c| c.to_digit(10)).unwrap_or(0) as usize
}

/// A trigger that is no particular key: its label, and how it reads an event.
pub struct Gesture<T>(pub &'static str, pub fn(&Event) -> Option<T>);

impl<T> Trigger for Gesture<T> {
    type Value = T;

    fn label(&self) -> &'static str {
        self.0
    }

    fn read(&self, event: &Event) -> Option<T> {
        self.1(event)
    }
}

pub const TYPE: Gesture<char> = Gesture("type", |event| {
    let typed = event.as_key_event().filter(|&key| !has_control(key));
    typed?.code.as_char()
});
pub const PASTE: Gesture<String> =
    Gesture("paste", |event| Some(event.as_paste_event()?.trim().into()));
pub const MOUSE: Gesture<MouseEvent> = Gesture("mouse", Event::as_mouse_event);
pub const CLICK: Gesture<Position> = Gesture("click", |event| left(event, MouseEventKind::Down));
pub const DRAG: Gesture<Position> = Gesture("drag", |event| left(event, MouseEventKind::Drag));

/// Nothing sets this off: its row only explains something.
pub fn note(label: &'static str) -> Gesture<()> {
    Gesture(label, |_| None)
}

fn left(event: &Event, kind: fn(MouseButton) -> MouseEventKind) -> Option<Position> {
    let mouse = event.as_mouse_event()?;
    (mouse.kind == kind(MouseButton::Left)).then_some(Position::new(mouse.column, mouse.row))
}

/// A command, as the bar and the help show it.
pub struct Listed {
    pub keys: &'static str,
    pub bar: &'static str,
    pub help: &'static str,
}

/// One pass over a screen's commands: with an event for one of them to take, or with none to list them.
#[derive(Default)]
pub struct Input {
    event: Option<Event>,
    taken: bool,
    pub listed: Vec<Listed>,
    /// Whether characters go into free text, where `?` is a question mark.
    pub is_typing: bool,
}

impl Input {
    pub fn of(event: Event) -> Input {
        Input {
            event: Some(event),
            ..Input::default()
        }
    }

    /// Lists a command, and takes the event if it sets the command off.
    pub fn command<T: Trigger>(
        &mut self,
        trigger: &T,
        bar: &'static str,
        help: &'static str,
    ) -> Option<T::Value> {
        let keys = trigger.label();
        if !self.listed.iter().any(|earlier| earlier.keys == keys) {
            self.listed.push(Listed { keys, bar, help });
        }
        let value = self.peek(trigger)?;
        self.taken = true;
        Some(value)
    }

    /// What `trigger` makes of the event, which is left for a command to take.
    pub fn peek<T: Trigger>(&self, trigger: &T) -> Option<T::Value> {
        trigger.read(self.waiting()?)
    }

    fn waiting(&self) -> Option<&Event> {
        self.event.as_ref().filter(|_| !self.taken)
    }

    pub fn is_taken(&self) -> bool {
        self.taken
    }

    /// Whether a key, a paste or a click waits to be taken.
    pub fn is_press(&self) -> bool {
        let is_press = |event: &Event| !event.is_mouse() || CLICK.read(event).is_some();
        (self.waiting()).is_some_and(|event| is_press(event) || named(event).is_some())
    }

    /// Offers the event that was just taken to another list.
    pub fn again(&mut self) -> &mut Input {
        self.taken = false;
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_a_name_a_span_or_a_run_of_characters() {
        let takes = |keys: &'static str, key: Key, modifiers| {
            keys.read(&Event::Key(KeyEvent::new(key, modifiers))) == Some(key)
        };
        let plain = |keys, c| takes(keys, Key::Char(c), KeyModifiers::NONE);
        assert!(plain("1-9", '5') && !plain("1-9", '-') && !plain("1-9", '0'));
        assert!(plain("+- | =", '-') && plain("+- | =", '=') && !plain("+- | =", '|'));
        assert!(plain("WASD Space", ' ') && plain("WASD", 'S') && !plain("Space", 'S'));
        assert!(!plain("Ctrl-S F2", 's') && !plain("Ctrl-S F2", '2') && !plain("←→", '←'));
        assert!(takes("Ctrl-S", Key::Char('s'), KeyModifiers::CONTROL));
        assert!(!takes("s", Key::Char('s'), KeyModifiers::CONTROL));
    }
}
