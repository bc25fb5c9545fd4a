//! The calculator. It edits like a spreadsheet: typing a card replaces the field under the cursor,
//! and the letters that cannot begin a hand are commands.

mod advice;
mod commands;
mod figures;
mod form;
mod hints;
mod layout;
mod next_card;
mod pane;
mod views;

use super::canvas::Canvas;
use super::commands::Input;
use super::editor::Editor;
use super::library::OpenDialog;
use super::screen::{Message, Page, Reply, Screen};
use super::undo::Undo;
use super::widgets::cursor::Targets;
use super::widgets::text_box::TextBox;
use crate::study::{Field, Library, Saved, TypedSpot};
use crate::text::quote;
use figures::Figures;
use pane::Pane;

/// What has the keyboard.
enum Mode {
    Moving,
    Typing(TextBox),
    Naming(TextBox),
    Editor(Box<Editor>),
    Dialog(Box<dyn Screen>),
}

#[derive(Clone, Copy)]
enum Target {
    Field(Field),
    Pane(Pane),
}

pub struct Calculator {
    spot: TypedSpot,
    history: Undo<TypedSpot>,
    focus: Field,
    /// The player last under the cursor, whom the panes explain.
    player: usize,
    mode: Mode,
    pane: Pane,
    zoomed: bool,
    figures: Figures,
    library: Library,
    targets: Targets<Target>,
}

impl Calculator {
    pub fn new(library: Library) -> Calculator {
        Calculator {
            history: Undo::new(TypedSpot::default()),
            spot: TypedSpot::default(),
            focus: Field::Player(0),
            player: 0,
            mode: Mode::Moving,
            pane: Pane::Table,
            zoomed: false,
            figures: Figures::default(),
            library,
            targets: Targets::default(),
        }
    }

    pub fn spot(&self) -> &TypedSpot {
        &self.spot
    }

    pub fn replace(&mut self, spot: TypedSpot) {
        (self.spot, self.mode, self.focus) = (spot, Mode::Moving, Field::Board);
    }

    /// Comes into view, as the calculator itself or with one of its tools open.
    pub fn show(&mut self, page: Page) {
        self.refresh();
        match (page, &self.mode) {
            (Page::Ranges, Mode::Moving) => self.edit_range(),
            (Page::Saved, Mode::Moving) => self.open_dialog(),
            _ => {}
        }
    }

    fn edit_range(&mut self) {
        let editor = Editor::new(&self.spot, self.player, &self.library);
        self.mode = Mode::Editor(Box::new(editor));
    }

    fn open_dialog(&mut self) {
        self.mode = Mode::Dialog(Box::new(OpenDialog::new(&self.library)));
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

    /// Acts on the reply of a dialog or of the range editor.
    fn follow(&mut self, reply: Reply) -> Reply {
        let reply = match (reply, &self.mode) {
            (Reply::Close(message), _) => message.map(Reply::Say).into(),
            (Reply::Load(name, saved), _) => {
                match *saved {
                    Saved::Spot(spot) => self.spot = spot,
                    Saved::Range(range) => self.spot.set_range(self.player, &range),
                }
                Reply::done(format!("opened {}; u undoes it", quote(&name)))
            }
            (Reply::Submit, Mode::Editor(editor)) => {
                if let Some(range) = editor.changed() {
                    self.spot.set_range(self.player, range);
                }
                Reply::Stay
            }
            (Reply::Submit, Mode::Naming(name)) => {
                if !name.text().trim().is_empty() {
                    self.spot.players[self.player].name = name.text().trim().to_owned();
                }
                Reply::Stay
            }
            (other, _) => return other,
        };
        self.mode = Mode::Moving;
        reply
    }
}

impl Screen for Calculator {
    fn draw(&mut self, canvas: Canvas) -> Message {
        if let Mode::Editor(editor) = &mut self.mode {
            return editor.draw(canvas);
        }
        self.targets = Targets::default();
        self.draw_layout(canvas);
        match &mut self.mode {
            Mode::Dialog(dialog) => return dialog.draw(canvas),
            Mode::Naming(name) => {
                let title = format!("New name for {}", self.spot.players[self.player].name);
                name.draw_dialog(canvas, &title);
            }
            _ => {}
        }
        self.message()
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let reply = match &mut self.mode {
            Mode::Moving => self.moving_commands(input),
            Mode::Typing(_) => self.typing_commands(input),
            Mode::Naming(name) => name.dialog_commands(input, "rename"),
            Mode::Editor(editor) => editor.commands(input),
            Mode::Dialog(dialog) => dialog.commands(input),
        };
        let reply = self.follow(reply);
        if input.is_taken() && !matches!(self.mode, Mode::Editor(_)) {
            self.refresh();
        }
        reply
    }

    fn poll(&mut self) -> Reply {
        let reply = match &mut self.mode {
            Mode::Editor(editor) => editor.poll(),
            _ => Reply::Stay,
        };
        reply.or(self.figures.poll())
    }

    fn is_busy(&self) -> bool {
        self.figures.is_busy() || matches!(&self.mode, Mode::Editor(editor) if editor.is_busy())
    }
}
