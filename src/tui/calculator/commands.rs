//! The calculator's commands.

use strum::VariantArray;

use super::{Calculator, Mode, Pane, Target, hints};
use crate::study::solution::solvable;
use crate::study::{Field, Saved, TypedSpot};
use crate::tui::commands::{ABOVE, CLICK, Input, Key, PASTE, TYPE};
use crate::tui::library::SaveDialog;
use crate::tui::screen::Reply;
use crate::tui::widgets::cursor::step_among;
use crate::tui::widgets::text_box::TextBox;

impl Calculator {
    pub(super) fn moving_commands(&mut self, input: &mut Input) -> Reply {
        commands! { input;
            "↑↓ Tab | Shift-Tab Home End PgUp PgDn" as key, "field",
                "another field; the views explain the last player chosen" => self.step(key),
            "←→" as key, "view", "table, hands made, next card, distribution, odds, heat map"
                => self.pane = step_among(key, Pane::VARIANTS, self.pane),
            "+- | =" as key, "player", "add, remove, name a player" => match key {
                Key::Char('-') => self.remove_player(),
                _ => self.add_player(),
            },
            "n", "name", ABOVE => self.mode = Mode::Naming(TextBox::default()),
            "b", "board", "go to the board, the dead cards, the pot, the line"
                => self.focus = Field::Board,
            "d", "", ABOVE => self.focus = Field::Dead,
            "p", "pot", ABOVE => (self.focus, self.pane) = (Field::Pot, Pane::Odds),
            "i", "", ABOVE => self.edit_line(),
            "Space", "deal", "deal a random flop, turn or river; then a new flop" => self.deal(),
            "u | Ctrl-Z", "undo", "undo, redo"
                => (!self.history.undo(&mut self.spot)).then(|| Reply::warn("nothing to undo")),
            "y | Ctrl-Y Ctrl-R", "", ABOVE
                => (!self.history.redo(&mut self.spot)).then(|| Reply::warn("nothing to redo")),
            // In the budget, e begins `exact`.
            "e", "grid", "edit the player's range on the 13×13 grid", if self.focus != Field::Budget
                => self.edit_range(),
            "g", "solve", "send the spot to the solver"
                => solvable(&self.spot).map(|_| Reply::Solve(Box::new(self.spot.clone()))),
            "Enter", "edit", "edit the field's text, as for a name like btn-open; clear it"
                => self.edit_field(),
            "Del | Bksp", "", ABOVE => self.spot.set_text(self.focus, String::new()),
            "s | Ctrl-S", "save", "save the spot; open a saved spot or range" => self.save_dialog(),
            "o | Ctrl-O", "open", ABOVE => self.open_dialog(),
            "z", "zoom", "give the view the whole window" => self.zoomed = !self.zoomed,
            "l", "", "English or Spanish cards (Ah or 1C)" => self.switch_notation(),
            "c", "clear", "clear the spot" => self.clear(),
            "Esc", "unzoom", "show the fields again", if self.zoomed => self.zoomed = false,
            "Esc", "menu", "back to the menu, where q quits; here, q is a queen" => Reply::Back,
            TYPE as c, "", "replace the field: AhKh, QQ+,AKs:0.5, 15%; blank is random"
                => self.start_typing(&c.to_string()),
            PASTE as text, "", "a field, or a spot: AhKh vs QQ+ vs random on Qh7h2c"
                => self.paste(&text),
            CLICK as at, "", "" => self.targets.at(at).map(|target| self.click(target)),
        }
    }

    pub(super) fn typing_commands(&mut self, input: &mut Input) -> Reply {
        let takes_plus = matches!(self.focus, Field::Player(_) | Field::Line);
        let reply = commands! { input;
            "Enter" as key, "done", "" => self.leave_field(key),
            "Tab ↑↓ | Shift-Tab" as key, "another field", "" => self.leave_field(key),
            "Ctrl-Z Ctrl-Y | Ctrl-R Ctrl-S Ctrl-O", "undo", "undo, redo"
                => self.stop_for_command(input),
            "+", "", "add a player", if !takes_plus => self.stop_for_command(input),
            CLICK, "", "" => self.stop_for_command(input),
            "Esc", "stop typing", "" => self.stop_typing(),
        };
        if let Mode::Typing(text) = &mut self.mode
            && text.commands(input)
        {
            self.spot.set_text(self.focus, text.text().to_owned());
        }
        // No hand, card or amount has a question mark in it.
        input.is_typing = false;
        reply
    }

    fn stop_for_command(&mut self, input: &mut Input) -> Reply {
        self.stop_typing();
        self.moving_commands(input.again())
    }

    fn start_typing(&mut self, text: &str) {
        let text = TextBox::new(text);
        self.spot.set_text(self.focus, text.text().to_owned());
        (self.mode, self.zoomed) = (Mode::Typing(text), false);
    }

    fn stop_typing(&mut self) {
        self.mode = Mode::Moving;
        if self.spot.spread(self.focus) {
            self.focus = Field::Player(0);
        }
        self.history.record(&self.spot);
    }

    fn edit_field(&mut self) {
        let text = self.spot.text(self.focus).to_owned();
        self.start_typing(&text);
    }

    fn edit_line(&mut self) {
        (self.focus, self.pane) = (Field::Line, Pane::Odds);
        self.edit_field();
    }

    fn leave_field(&mut self, key: Key) {
        let (field, is_whole_spot) = (self.focus, self.spot.clone().spread(self.focus));
        self.stop_typing();
        // Enter stays on a mistake, and on the board, which the next key may deal to. The budget
        // and the line are the last things typed.
        let stays = self.figures.mistake(field).is_some()
            || [Field::Board, Field::Budget, Field::Line].contains(&field);
        if !(is_whole_spot || key == Key::Enter && stays) {
            self.step(key);
        }
    }

    fn step(&mut self, key: Key) {
        self.focus = step_among(key, &self.spot.fields(), self.focus);
    }

    fn click(&mut self, target: Target) {
        match target {
            Target::Field(field) if field == self.focus => self.edit_field(),
            Target::Field(field) => self.focus = field,
            Target::Pane(pane) => self.pane = pane,
        }
    }

    /// A whole spot may be pasted anywhere.
    fn paste(&mut self, text: &str) {
        let mut whole = self.spot.clone();
        whole.set_text(Field::Player(self.player), text.to_owned());
        if whole.spread(Field::Player(self.player)) {
            (self.spot, self.focus) = (whole, Field::Player(0));
        } else {
            self.start_typing(text);
            self.stop_typing();
        }
    }

    fn add_player(&mut self) -> Reply {
        if !self.spot.add_player() {
            return Reply::warn("the table is full at ten players");
        }
        self.focus = Field::Player(self.spot.players.len() - 1);
        Reply::Stay
    }

    fn remove_player(&mut self) -> Reply {
        match (self.spot.players.len(), self.focus) {
            (2, _) => return Reply::warn("equity needs two players; Delete clears a hand"),
            (_, Field::Player(player)) => self.spot.players.remove(player),
            (count, _) => self.spot.players.remove(count - 1),
        };
        Reply::Stay
    }

    fn deal(&mut self) -> Reply {
        let deal = self.spot.check().deal;
        let Some(board) = deal.and_then(|deal| deal.next_board(&mut fastrand::Rng::new())) else {
            return Reply::warn("nothing can be dealt until the cards are put right");
        };
        self.spot.set_cards(Field::Board, &board);
        Reply::Stay
    }

    fn clear(&mut self) {
        self.spot = TypedSpot {
            spanish: self.spot.spanish,
            ..TypedSpot::default()
        };
        self.focus = Field::Player(0);
    }

    fn switch_notation(&mut self) -> Reply {
        self.spot.switch_notation();
        Reply::done(hints::notation(self.spot.spanish))
    }

    fn save_dialog(&mut self) {
        let dialog = SaveDialog::new(&self.library, Saved::Spot(self.spot.clone()));
        self.mode = Mode::Dialog(Box::new(dialog));
    }
}
