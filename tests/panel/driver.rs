//! A panel with no terminal, driven as a person would.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use railbird::unstable::desktop::Desktop;
use railbird::unstable::practice::{Options, PracticeTable};
use railbird::unstable::study::Library;
use railbird::unstable::tui::{App, Panel, Theme};
use railbird::unstable::vision::labels::{Key, Label, Labels};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use crate::truth::truth;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Driver {
    pub panel: App<Panel>,
    pub data: TempDir,
    pub size: (u16, u16),
}

impl Driver {
    pub fn new() -> Driver {
        Driver::themed(Theme::True)
    }

    pub fn themed(theme: Theme) -> Driver {
        let data = TempDir::new().unwrap();
        Driver {
            panel: App::new(Panel::new(Some(data.path())), theme),
            data,
            size: (80, 24),
        }
    }

    /// The calculator with `spot` pasted into it.
    pub fn with_spot(spot: &str) -> Driver {
        let mut driver = Driver::new();
        driver.paste(spot);
        driver
    }

    pub fn library(&self) -> Library {
        Library::within(Some(self.data.path()))
    }

    /// Presses each character, and named keys such as `<Up>`; a line feed is Enter.
    pub fn keys(&mut self, mut keys: &str) -> &mut Driver {
        while let Some(c) = keys.chars().next() {
            let length = if c == '<' {
                keys.find('>').unwrap() + 1
            } else {
                c.len_utf8()
            };
            let code = match &keys[..length] {
                "\n" => KeyCode::Enter,
                "\t" => KeyCode::Tab,
                "<Esc>" => KeyCode::Esc,
                "<Up>" => KeyCode::Up,
                "<Down>" => KeyCode::Down,
                "<Left>" => KeyCode::Left,
                "<Right>" => KeyCode::Right,
                "<Home>" => KeyCode::Home,
                "<End>" => KeyCode::End,
                "<Back>" => KeyCode::Backspace,
                name if c == '<' => panic!("no key is called {name}"),
                _ => KeyCode::Char(c),
            };
            self.panel
                .handle(Event::Key(KeyEvent::new(code, KeyModifiers::NONE)));
            keys = &keys[length..];
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Driver {
        self.panel.handle(Event::Paste(text.to_owned()));
        self
    }

    /// Presses the button on the first of `places`, and drags over the rest.
    pub fn stroke(&mut self, places: &[(u16, u16)]) -> &mut Driver {
        for (at, &(column, row)) in places.iter().enumerate() {
            let kind = if at == 0 {
                MouseEventKind::Down
            } else {
                MouseEventKind::Drag
            }(MouseButton::Left);
            self.panel.handle(Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }));
        }
        self
    }

    /// Where `text` is first shown.
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let mut lines = (0..).zip(screen.lines());
        let place =
            lines.find_map(|(y, line)| Some((line[..line.find(text)?].chars().count() as u16, y)));
        place.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    pub fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.panel.draw(&mut buffer);
        buffer
    }

    pub fn text(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(usize::from(self.size.0).max(1));
        let line = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>()
        };
        rows.map(|row| line(row).trim_end().to_owned() + "\n")
            .collect()
    }

    /// Waits for background work to end.
    pub fn settle(&mut self) -> &mut Driver {
        self.wait("the work to end", |driver| !driver.panel.is_busy())
    }

    /// Waits for `text` to be shown.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Driver {
        self.wait(text, |driver| {
            let shown = driver.text().contains(text);
            assert!(
                shown || driver.panel.is_busy(),
                "no {text:?} in\n{}",
                driver.text()
            );
            shown
        })
    }

    fn wait(&mut self, what: &str, done: impl Fn(&mut Driver) -> bool) -> &mut Driver {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "still waiting for {what:?} in\n{}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(15));
            self.panel.poll();
        }
        self
    }
}

/// Writes two frames of the practice table into `folder`, labelled from its true state, except
/// that the second's pot is given as 1.
pub fn draw_frames(folder: &Path) {
    let options = Options {
        seed: 1,
        pace: Duration::from_secs(1),
        ..Options::default()
    };
    let mut table = PracticeTable::new(options).unwrap();
    for file in ["1.png", "2.png"] {
        table.sleep(Duration::from_secs(2));
        table
            .capture(table.area())
            .unwrap()
            .save(folder.join(file))
            .unwrap();
        let mut label = Label::of(file, Some(&truth(&table))).without_unreadable();
        if file == "2.png" {
            label.set_text(Key::Pot, "1").unwrap();
        }
        Labels::save(folder, &label).unwrap();
    }
}

/// `line` with dots for the figures of a solved action, whose rounding differs between instruction sets.
pub fn without_solved_figures(line: &str) -> String {
    let action = ["call 40  ", "raise 120  "].map(|it| Some(line.find(it)? + it.len()));
    let Some(start) = action.into_iter().flatten().next() else {
        return line.to_owned();
    };
    let end = line[start..].find('│').map_or(line.len(), |at| start + at);
    let dots = "·".repeat(line[start..end].chars().count());
    format!("{}{dots}{}", &line[..start], &line[end..])
}
