//! The calculator. It edits like a spreadsheet: typing a card replaces the field under the cursor,
//! and the letters that cannot begin a hand are commands.

mod advice;
mod figures;
mod form;
mod keys;
mod layout;
mod pane;
mod views;

use super::canvas::{Canvas, PLAIN};
use super::editor::Editor;
use super::saved::{Dialog, Outcome};
use super::screen::{Key, Keys, Message, Mouse, Page, Reply, Screen, Targets};
use super::undo::Undo;
use super::widgets::input::Input;
use crate::study::solution::heads_up;
use crate::study::{Field, Saved, Shelf, Spot};
use crate::text::quote;
use figures::Figures;
use pane::Pane;

/// What has the keyboard.
enum Mode {
    Moving,
    Typing(Input),
    Naming(Input),
    Editor(Box<Editor>),
    Shelf(Box<Dialog>),
}

#[derive(Clone, Copy)]
enum Target {
    Field(Field),
    Pane(Pane),
}

pub struct Calculator {
    spot: Spot,
    history: Undo<Spot>,
    focus: Field,
    /// The player last under the cursor, whom the panes explain.
    player: usize,
    mode: Mode,
    /// The first pane on show.
    pane: Pane,
    zoomed: bool,
    figures: Figures,
    shelf: Shelf,
    targets: Targets<Target>,
}

impl Calculator {
    pub fn new(shelf: Shelf) -> Calculator {
        let spot = Spot::default();
        Calculator {
            history: Undo::new(spot.clone()),
            spot,
            focus: Field::Player(0),
            player: 0,
            mode: Mode::Moving,
            pane: Pane::Table,
            zoomed: false,
            figures: Figures::default(),
            shelf,
            targets: Targets::default(),
        }
    }

    pub fn spot(&self) -> &Spot {
        &self.spot
    }

    /// Takes the spot at a node of a solution, and says so.
    pub fn replace(&mut self, spot: Spot) -> Message {
        (self.spot, self.mode, self.focus) = (spot, Mode::Moving, Field::Board);
        Message::Done("these are the ranges at that decision; u undoes it".to_owned())
    }

    /// Comes into view, as the calculator itself or with one of its tools open.
    pub fn show(&mut self, page: Page) {
        self.refresh();
        match (page, &self.mode) {
            (Page::Ranges, Mode::Moving) => self.edit_range(),
            (Page::Saved, Mode::Moving) => {
                self.mode = Mode::Shelf(Dialog::open(&self.shelf).into())
            }
            _ => {}
        }
    }

    /// Brings the cursor and the figures in line with the spot. Once typing is over, the change
    /// becomes one step to undo.
    fn refresh(&mut self) {
        if let Field::Player(player) = self.focus {
            self.player = player;
        }
        self.player = self.player.min(self.spot.players.len() - 1);
        if let Field::Player(_) = self.focus {
            self.focus = Field::Player(self.player);
        } else if self.spot.players[self.player].range.is_empty() {
            // A random hand on the cursor's way to the board is not what needs explaining.
            self.player = 0;
        }
        if !matches!(self.mode, Mode::Typing(_)) {
            self.history.record(&self.spot);
        }
        self.figures.update(&self.spot, self.player, self.pane);
    }

    fn stop_typing(&mut self) {
        if let Mode::Typing(_) = self.mode {
            self.mode = Mode::Moving;
            if self.spot.spread(self.focus) {
                self.focus = Field::Player(0);
            }
            self.history.record(&self.spot);
        }
    }

    fn start_typing(&mut self, text: &str) {
        let input = Input::new(text);
        self.spot.set_text(self.focus, input.text());
        (self.mode, self.zoomed) = (Mode::Typing(input), false);
    }

    fn edit_range(&mut self) {
        self.mode = Mode::Editor(Box::new(Editor::new(&self.spot, self.player, &self.shelf)));
    }

    fn typing_key(&mut self, key: Key) -> Reply {
        let Mode::Typing(input) = &mut self.mode else {
            return Reply::Stay;
        };
        let in_range = matches!(self.focus, Field::Player(_));
        match key {
            Key::Esc => self.stop_typing(),
            Key::Enter | Key::Tab | Key::BackTab | Key::Up | Key::Down => {
                let (field, whole_spot) = (self.focus, self.spot.clone().spread(self.focus));
                self.stop_typing();
                // Enter stays on a mistake, and on the board, which the next key may deal to. The budget
                // and the line are the last things typed.
                let stay = self.figures.mistake(field).is_some()
                    || [Field::Board, Field::Budget, Field::Line].contains(&field);
                if !(whole_spot || key == Key::Enter && stay) {
                    self.step(if key == Key::Enter { Key::Down } else { key });
                }
            }
            Key::Char('+') if !in_range && self.focus != Field::Line => {
                self.stop_typing();
                return self.command(key);
            }
            _ if input.key(key) => self.spot.set_text(self.focus, input.text()),
            Key::Ctrl(_) => {
                self.stop_typing();
                return self.command(key);
            }
            _ => {}
        }
        Reply::Stay
    }

    fn step(&mut self, key: Key) {
        let fields = self.spot.fields();
        let at = fields
            .iter()
            .position(|&field| field == self.focus)
            .unwrap_or(0);
        self.focus = fields[key.step(at, fields.len()).unwrap_or(at)];
    }

    fn command(&mut self, key: Key) -> Reply {
        match key {
            Key::Esc if self.zoomed => self.zoomed = false,
            Key::Esc => return Reply::Back,
            Key::Left => self.pane = self.pane.after(Pane::ALL.len() - 1),
            Key::Right => self.pane = self.pane.after(1),
            Key::Enter => {
                let text = self.spot.text(self.focus).to_owned();
                self.start_typing(&text);
            }
            Key::Backspace | Key::Delete => self.spot.set_text(self.focus, String::new()),
            Key::Char(' ') => return self.deal(),
            Key::Char('u') | Key::Ctrl('z') if !self.history.undo(&mut self.spot) => {
                return Reply::warn("nothing to undo");
            }
            Key::Char('y') | Key::Ctrl('y' | 'r') if !self.history.redo(&mut self.spot) => {
                return Reply::warn("nothing to redo");
            }
            Key::Char('u' | 'y') => {}
            Key::Char('+' | '=') if self.spot.add_player() => {
                self.focus = Field::Player(self.spot.players.len() - 1)
            }
            Key::Char('+' | '=') => return Reply::warn("the table is full at ten players"),
            Key::Char('-') if self.spot.players.len() == 2 => {
                return Reply::warn("equity needs two players; Delete clears a hand");
            }
            Key::Char('-') => match self.focus {
                Field::Player(player) => _ = self.spot.players.remove(player),
                _ => _ = self.spot.players.pop(),
            },
            Key::Char('b') => self.focus = Field::Board,
            Key::Char('d') => self.focus = Field::Dead,
            Key::Char('p') => (self.focus, self.pane) = (Field::Pot, Pane::Odds),
            Key::Char('i') => {
                (self.focus, self.pane) = (Field::Line, Pane::Odds);
                self.start_typing(&self.spot.line.clone());
            }
            Key::Char('e') if self.focus != Field::Budget => self.edit_range(),
            Key::Char('n') => self.mode = Mode::Naming(Input::default()),
            Key::Char('g') => {
                return heads_up(&self.spot).map_or_else(
                    |why| Reply::Say(Message::error(why)),
                    |_| Reply::Solve(Box::new(self.spot.clone())),
                );
            }
            Key::Char('z') => self.zoomed = !self.zoomed,
            Key::Char('c') => {
                self.spot = Spot {
                    spanish: self.spot.spanish,
                    ..Spot::default()
                };
                self.focus = Field::Player(0);
            }
            Key::Char('l') => {
                self.spot.switch_notation();
                return Reply::Say(Message::Done(keys::notation(self.spot.spanish).to_owned()));
            }
            Key::Char('s') | Key::Ctrl('s') => {
                self.mode =
                    Mode::Shelf(Dialog::save(&self.shelf, Saved::Spot(self.spot.clone())).into())
            }
            Key::Char('o') | Key::Ctrl('o') => {
                self.mode = Mode::Shelf(Dialog::open(&self.shelf).into())
            }
            Key::Char(c) => self.start_typing(&c.to_string()),
            _ => self.step(key),
        }
        Reply::Stay
    }

    fn deal(&mut self) -> Reply {
        let deal = self.spot.check().deal;
        match deal.and_then(|deal| deal.next_board(&mut fastrand::Rng::new())) {
            Some(board) => self.spot.set_cards(Field::Board, &board),
            None => {
                return Reply::warn("nothing can be dealt until the cards are put right");
            }
        }
        Reply::Stay
    }

    fn close_dialog(&mut self, outcome: Option<Outcome>) -> Reply {
        let Some(outcome) = outcome else {
            return Reply::Stay;
        };
        self.mode = Mode::Moving;
        match outcome {
            Outcome::Cancelled => Reply::Stay,
            Outcome::Stored(message) => Reply::Say(message),
            Outcome::Chosen(name, saved) => {
                match saved {
                    Saved::Spot(spot) => self.spot = spot,
                    Saved::Range(range) => self.spot.set_range(self.player, &range),
                }
                Reply::Say(Message::Done(format!(
                    "opened {}; u undoes it",
                    quote(&name)
                )))
            }
        }
    }
}

impl Screen for Calculator {
    fn draw(&mut self, canvas: &mut Canvas) {
        if let Mode::Editor(editor) = &mut self.mode {
            return editor.draw(canvas);
        }
        self.targets.clear();
        self.draw_layout(canvas);
        match &mut self.mode {
            Mode::Shelf(dialog) => dialog.draw(canvas),
            Mode::Naming(name) => {
                let title = format!("New name for {}", self.spot.players[self.player].name);
                name.draw(&mut canvas.dialog(&title, 40, 3), PLAIN);
            }
            _ => {}
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        let reply = match &mut self.mode {
            Mode::Moving => self.command(key),
            Mode::Typing(_) => self.typing_key(key),
            Mode::Shelf(dialog) => {
                let outcome = dialog.key(key);
                self.close_dialog(outcome)
            }
            Mode::Naming(name) => {
                if key == Key::Enter && !name.text().trim().is_empty() {
                    self.spot.players[self.player].name = name.text().trim().to_owned();
                }
                if !name.key(key) && matches!(key, Key::Enter | Key::Esc) {
                    self.mode = Mode::Moving;
                }
                Reply::Stay
            }
            Mode::Editor(editor) => match editor.key(key) {
                Reply::Back => {
                    if let Some(range) = editor.changed() {
                        self.spot.set_range(self.player, range);
                    }
                    self.mode = Mode::Moving;
                    Reply::Stay
                }
                reply => return reply,
            },
        };
        self.refresh();
        reply
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        let reply = match (&mut self.mode, mouse) {
            (Mode::Editor(editor), _) => return editor.mouse(mouse),
            (Mode::Shelf(dialog), _) => {
                let outcome = dialog.mouse(mouse);
                self.close_dialog(outcome)
            }
            (Mode::Naming(_), _) | (_, Mouse::Drag(_)) => return Reply::Stay,
            (_, Mouse::Press(at)) => {
                self.stop_typing();
                match self.targets.at(at) {
                    Some(Target::Field(field)) if field == self.focus => {
                        _ = self.command(Key::Enter)
                    }
                    Some(Target::Field(field)) => self.focus = field,
                    Some(Target::Pane(pane)) => self.pane = pane,
                    None => {}
                }
                Reply::Stay
            }
        };
        self.refresh();
        reply
    }

    fn paste(&mut self, text: &str) {
        match &mut self.mode {
            Mode::Editor(editor) => return editor.paste(text),
            Mode::Shelf(dialog) => dialog.paste(text),
            Mode::Naming(name) => name.insert(text),
            Mode::Typing(input) => {
                input.insert(text);
                self.spot.set_text(self.focus, input.text());
            }
            Mode::Moving => {
                // A whole spot may be pasted anywhere.
                let mut whole = self.spot.clone();
                whole.set_text(Field::Player(self.player), text.to_owned());
                if whole.spread(Field::Player(self.player)) {
                    (self.spot, self.focus) = (whole, Field::Player(0));
                } else {
                    self.start_typing(text);
                    self.stop_typing();
                }
            }
        }
        self.refresh();
    }

    fn is_typing(&self) -> bool {
        match &self.mode {
            Mode::Editor(editor) => editor.is_typing(),
            Mode::Shelf(dialog) => dialog.is_typing(),
            Mode::Naming(_) => true,
            // No hand, card or amount has a question mark in it.
            Mode::Moving | Mode::Typing(_) => false,
        }
    }

    fn keys(&self) -> Keys {
        match &self.mode {
            Mode::Moving => keys::MOVING,
            Mode::Typing(_) => keys::TYPING,
            Mode::Naming(_) => &[("Enter", "rename"), ("Esc", "cancel")],
            Mode::Editor(editor) => editor.keys(),
            Mode::Shelf(dialog) => dialog.keys(),
        }
    }

    fn help(&self) -> Keys {
        match &self.mode {
            Mode::Editor(editor) => editor.help(),
            _ => keys::HELP,
        }
    }

    fn message(&self) -> Option<Message> {
        let typing = match &self.mode {
            Mode::Editor(editor) => return editor.message(),
            Mode::Shelf(dialog) => return dialog.message(),
            mode => matches!(mode, Mode::Typing(_)),
        };
        let in_keys = |text: &str| {
            let key = "the other notation (key l)";
            text.replace("--notation es", key)
                .replace("--notation en", key)
        };
        if typing && self.spot.clone().spread(self.focus) {
            return Some(Message::Hint(
                "Enter spreads this spot over the fields.".into(),
            ));
        }
        let figures = &self.figures;
        if let Some(mistake) = figures.mistake(self.focus).or(figures.mistakes().next()) {
            // What is half typed is not yet wrong.
            return Some(match typing && mistake.field == self.focus {
                true => Message::Warning(in_keys(&mistake.message)),
                false => Message::Error(in_keys(&mistake.message)),
            });
        }
        let warnings = figures.checked.warnings.iter();
        Some(
            match warnings.min_by_key(|warning| warning.field != self.focus) {
                Some(warning) => Message::Warning(in_keys(&warning.message)),
                None => Message::Hint(keys::hint(self.focus, self.spot.spanish).to_owned()),
            },
        )
    }

    fn poll(&mut self) -> bool {
        let editor = match &mut self.mode {
            Mode::Editor(editor) => editor.poll(),
            _ => false,
        };
        self.figures.poll() || editor
    }

    fn is_busy(&self) -> bool {
        self.figures.is_busy() || matches!(&self.mode, Mode::Editor(editor) if editor.is_busy())
    }
}
