//! The frame around the screens: tabs, message bar, key bar and help.

use std::path::Path;

use crossterm::event::{Event, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use super::app::{App, Exit};
use super::autoplay::Autoplay;
use super::calculator::Calculator;
use super::calibrate::Guide;
use super::canvas::{BOLD, Canvas, PLAIN, width};
use super::menu::Menu;
use super::replay::Replay;
use super::review::ReviewScreen;
use super::screen::{Key, Keys, Message, Mouse, Page, Reply, Screen, Targets};
use super::solver::SolverScreen;
use super::stats::StatsScreen;
use super::theme::{Ink, Theme};
use super::trainer::TrainerScreen;
use super::widgets::footer::{draw_keys, draw_message};
use crate::calibrate::Course;
use crate::study::Shelf;

const TABS: [(Page, u8, &str); 7] = [
    (Page::Calculator, 2, "Calculator"),
    (Page::Autoplay, 3, "Autoplay"),
    (Page::Replay, 4, "Replay"),
    (Page::Solver, 5, "Solver"),
    (Page::Review, 6, "Review"),
    (Page::Stats, 7, "Stats"),
    (Page::Trainer, 8, "Trainer"),
];

const EVERYWHERE: Keys = &[
    ("F2 to F8", "the screens along the top"),
    ("Ctrl-C", "quit at once"),
];

/// The columns in which the tabs have room beside the name.
const ROOMY: i32 = 104;

/// The least room in which a screen is of use.
const LEAST: (i32, i32) = (40, 12);

/// Every screen, and which one is shown.
pub struct Panel {
    theme: Theme,
    page: Page,
    menu: Menu,
    calculator: Calculator,
    autoplay: Autoplay,
    replay: Replay,
    solver: SolverScreen,
    review: ReviewScreen,
    stats: StatsScreen,
    trainer: TrainerScreen,
    guide: Guide,
    /// Shown until the next key, in place of the screen's own message.
    said: Option<Message>,
    helping: bool,
    tabs: Targets<Page>,
    exit: Option<Exit>,
}

impl Panel {
    /// A panel at its menu, which keeps its files in the folder `data`.
    pub fn new(theme: Theme, data: Option<&Path>) -> Panel {
        Panel {
            theme,
            page: Page::Menu,
            menu: Menu::default(),
            calculator: Calculator::new(Shelf::within(data)),
            autoplay: Autoplay::new(data),
            replay: Replay::new(data),
            solver: SolverScreen::new(data),
            review: ReviewScreen::new(data),
            stats: StatsScreen::new(data),
            trainer: TrainerScreen::new(data),
            guide: Guide::new(theme, data),
            said: None,
            helping: false,
            tabs: Targets::default(),
            exit: None,
        }
    }

    /// Goes straight to capturing a client's window.
    pub fn calibrate(&mut self, course: Course) {
        self.guide.begin(course);
        self.page = Page::Calibrate;
    }

    fn screen(&mut self) -> &mut dyn Screen {
        self.screen_of(self.page)
    }

    fn screen_of(&mut self, page: Page) -> &mut dyn Screen {
        match page {
            Page::Menu => &mut self.menu,
            Page::Calculator | Page::Ranges | Page::Saved => &mut self.calculator,
            Page::Autoplay => &mut self.autoplay,
            Page::Replay => &mut self.replay,
            Page::Solver => &mut self.solver,
            Page::Review => &mut self.review,
            Page::Stats => &mut self.stats,
            Page::Trainer => &mut self.trainer,
            Page::Calibrate => &mut self.guide,
        }
    }

    fn key(&mut self, key: Key) {
        self.said = None;
        let was_helping = std::mem::take(&mut self.helping);
        match key {
            Key::Ctrl('c') => self.exit = Some(Exit::Interrupted),
            Key::Ctrl('q') => self.exit = Some(Exit::Quit),
            Key::Function(number @ 2..=8) => self.open(TABS[usize::from(number) - 2].0),
            _ if was_helping => {}
            Key::Function(1) => self.helping = true,
            Key::Char('?') if !self.screen().is_typing() => self.helping = true,
            _ => {
                let reply = self.screen().key(key);
                self.obey(reply);
            }
        }
    }

    fn mouse(&mut self, mouse: Mouse) {
        self.said = None;
        if std::mem::take(&mut self.helping) {
            return;
        }
        let reply = match mouse {
            Mouse::Press(at) if let Some(page) = self.tabs.at(at) => Reply::Open(page),
            _ => self.screen().mouse(mouse),
        };
        self.obey(reply);
    }

    fn obey(&mut self, reply: Reply) {
        match reply {
            Reply::Stay => {}
            Reply::Say(message) => self.said = Some(message),
            Reply::Back => self.open(Page::Menu),
            Reply::Quit => self.exit = Some(Exit::Quit),
            Reply::Open(page) => self.open(page),
            Reply::Solve(spot) => {
                self.solver.solve(*spot);
                self.page = Page::Solver;
            }
            Reply::Review(selection) => {
                self.review.read(*selection);
                self.page = Page::Review;
            }
            Reply::Decision(hand, turn) => {
                self.review.open(*hand, turn);
                self.page = Page::Review;
            }
            Reply::Watch(profile) => {
                self.autoplay.watch(&profile);
                self.page = Page::Autoplay;
            }
            Reply::Calculate(spot) => {
                self.said = Some(self.calculator.replace(*spot));
                self.open(Page::Calculator);
            }
        }
    }

    fn open(&mut self, page: Page) {
        self.page = match page {
            Page::Calculator | Page::Ranges | Page::Saved => {
                self.calculator.show(page);
                Page::Calculator
            }
            Page::Solver => {
                self.solver.show(self.calculator.spot());
                page
            }
            Page::Calibrate => {
                self.guide.show();
                page
            }
            other => other,
        };
    }

    fn draw_tabs(&mut self, canvas: &mut Canvas) {
        let theme = canvas.theme;
        self.tabs.clear();
        // The tabs need all of a narrow window, except in the menu, which lists them.
        let is_roomy = canvas.width() >= ROOMY;
        let (brand, gap) = if is_roomy || self.page == Page::Menu {
            ("♠ railbird ", " ")
        } else {
            ("♠", "")
        };
        let mut x = canvas.text(1, 0, brand, BOLD);
        self.tabs.add(canvas.rect(0, 0, x, 1), Page::Menu);
        for (page, number, name) in TABS
            .into_iter()
            .filter(|_| is_roomy || self.page != Page::Menu)
        {
            let (key, label) = match page == self.page {
                true => (theme.selected(), theme.selected()),
                false if page == Page::Autoplay && self.autoplay.is_busy() => {
                    (theme.ink(Ink::ACCENT), theme.ink(Ink::GOOD).bold())
                }
                false => (theme.ink(Ink::ACCENT), theme.muted()),
            };
            let start = x + 1;
            x = canvas.text(start, 0, &format!("{gap}F{number} "), key);
            x = canvas.text(x, 0, &format!("{name}{gap}"), label);
            self.tabs.add(canvas.rect(start, 0, x - start, 1), page);
        }
        if self.autoplay.is_busy() && canvas.width() >= x + 13 {
            canvas.right(canvas.width() - 1, 0, "● bot seated", theme.ink(Ink::GOOD));
        }
    }
}

impl App for Panel {
    fn exit(&self) -> Option<Exit> {
        self.exit
    }

    fn is_busy(&self) -> bool {
        self.calculator.is_busy()
            || self.autoplay.is_busy()
            || self.replay.is_busy()
            || self.solver.is_busy()
            || self.review.is_busy()
            || self.stats.is_busy()
            || self.trainer.is_busy()
            || self.guide.is_busy()
    }

    fn poll(&mut self) -> bool {
        let changed = TABS.map(|(page, ..)| self.screen_of(page).poll() && page == self.page);
        let guided = self.guide.poll();
        let reply = self
            .review
            .late_reply()
            .filter(|_| self.page == Page::Review);
        reply.map(|reply| self.obey(reply)).is_some() || changed.contains(&true) || guided
    }

    fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Key(event) if event.kind != KeyEventKind::Release => {
                // Esc with a key close behind it reaches us as Alt and that key.
                if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT
                    && event.code.as_char().is_some()
                {
                    self.key(Key::Esc);
                }
                Key::from_event(event)
                    .into_iter()
                    .for_each(|key| self.key(key));
            }
            Event::Mouse(event) => {
                let at = Position::new(event.column, event.row);
                match event.kind {
                    MouseEventKind::Down(MouseButton::Left) => self.mouse(Mouse::Press(at)),
                    MouseEventKind::Drag(MouseButton::Left) => self.mouse(Mouse::Drag(at)),
                    MouseEventKind::ScrollUp => self.key(Key::Up),
                    MouseEventKind::ScrollDown => self.key(Key::Down),
                    _ => return false,
                }
            }
            Event::Paste(text) => {
                (self.said, self.helping) = (None, false);
                if self.page == Page::Menu {
                    self.open(Page::Calculator);
                }
                self.screen().paste(text.trim());
            }
            Event::Resize(..) => {}
            _ => return false,
        }
        true
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let canvas = &mut Canvas::new(buffer, self.theme);
        let (columns, rows) = (canvas.width(), canvas.height());
        if columns < LEAST.0 || rows < LEAST.1 {
            return canvas.notice("The window is too small. Ctrl-C quits.");
        }
        self.draw_tabs(canvas);

        let help_key = if self.screen().is_typing() { "F1" } else { "?" };
        let keys = match self.helping {
            true => vec![("any key", "close help")],
            false => [self.screen().keys(), &[(help_key, "help")]].concat(),
        };
        // The bars keep their height from key to key, so that the screen above does not jump.
        let key_rows = if columns >= 160 || rows < 20 { 1 } else { 2 };
        draw_keys(
            &mut canvas.part(1, rows - key_rows, columns - 1, key_rows),
            &keys,
        );

        let body = &mut canvas.part(0, 1, columns, rows - key_rows - 2);
        self.screen().draw(body);
        if self.helping {
            draw_help(body, &[self.screen().help(), EVERYWHERE].concat());
        }
        if let Some(message) = self.said.clone().or_else(|| self.screen().message()) {
            draw_message(&mut canvas.part(0, 0, columns, rows - key_rows), &message);
        }
    }
}

fn draw_help(canvas: &mut Canvas, keys: &[(&str, &str)]) {
    let key_width = keys.iter().map(|key| width(key.0)).max().unwrap_or(0) + 2;
    let label_width = keys.iter().map(|key| width(key.1)).max().unwrap_or(0);
    let mut inside = canvas.dialog("Help", key_width + label_width + 4, keys.len() as i32 + 2);
    for (y, (key, label)) in (0..).zip(keys) {
        inside.text(0, y, key, inside.theme.accent());
        inside.fit(key_width, y, label_width, label, PLAIN);
    }
}
