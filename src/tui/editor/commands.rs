//! The range editor's commands.

use ratatui::layout::Position;

use super::filter::TraitFilter;
use super::{Colouring, Drag, Editor};
use crate::cards::{Combo, Range};
use crate::study::{Field, Saved};
use crate::tui::commands::{ABOVE, CLICK, DRAG, Input, Key, PASTE, digit};
use crate::tui::library::{OpenDialog, SaveDialog};
use crate::tui::screen::Reply;
use crate::tui::widgets::cursor::step_among;
use crate::tui::widgets::grid;

impl Editor {
    pub(super) fn grid_commands(&mut self, input: &mut Input) -> Reply {
        commands! { input;
            "←↓↑→ hjkl" as key, "move", ""
                => (self.cursor, self.combo) = (grid::step(key, self.cursor), None),
            "Space", "paint", "paint the hand with the brush's weight, or erase it"
                => self.paint(self.toggled()),
            "Bksp Del", "", "" => self.paint(0.),
            CLICK as at, "", "paint hands or combos, or move the slider" => self.click(at),
            DRAG as at, "", ABOVE => self.drag_to(at),
            "0-9" as key, "weight", "paint with a weight of 10% to 90%; 0 is 100%"
                => self.paint_tenths(digit(key)),
            "w", "", "set the brush to 75%, 50%, 25% or 100%" => self.lighten_brush(),
            "+- | =" as key, "top %", "take the top x% of hands, in steps of 1 or 5"
                => self.slide(if key == Key::Char('-') { -1. } else { 1. }),
            "] | PgUp", "", ABOVE => self.slide(5.),
            "[ | PgDn", "", ABOVE => self.slide(-5.),
            "m", "heat map", "colour by weight, by the range's equity, by every hand's"
                => self.next_colouring(),
            "Tab | Shift-Tab" as key, "suits", "choose one combo of the hand, to paint it alone"
                => self.step_combo(key),
            "Esc", "", "", if self.combo.is_some() => self.combo = None,
            "Enter Esc | q", "done", "use the range; an empty one means a random hand"
                => Reply::Submit,
            "p", "and better", "paint the hand and those above it, as in TT+ or ATs+"
                => self.paint_upward(),
            "fs", "", "", if self.range.is_empty()
                => Reply::warn("the range is empty; paint some hands first"),
            "f", "filter", "keep only some made hands and draws on this board" => self.filter(),
            "a", "", "take all; clear; invert" => self.range = Range::from_fn(|_| self.brush),
            "c", "clear", ABOVE => self.range = Range::empty(),
            "i", "", ABOVE => self.invert(),
            "u | Ctrl-Z", "undo", "undo, redo" => _ = self.history.undo(&mut self.range),
            "y | Ctrl-Y Ctrl-R", "", ABOVE => _ = self.history.redo(&mut self.range),
            "s", "save", "save the range; open a saved one; take a pasted one" => self.save(),
            "o", "open", ABOVE => self.dialog = Some(Box::new(OpenDialog::new(&self.library))),
            PASTE as text, "", ABOVE => self.paste(text),
        }
    }

    fn chosen(&self) -> impl Iterator<Item = Combo> + use<> {
        let chosen = self.combo;
        (self.cursor.combos()).filter(move |&combo| chosen.is_none_or(|it| it == combo))
    }

    /// The brush's weight, or 0 if what is under the cursor has that weight already.
    fn toggled(&self) -> f64 {
        let painted = self.chosen().all(|it| self.range.weight(it) == self.brush);
        if painted { 0. } else { self.brush }
    }

    fn paint(&mut self, weight: f64) {
        self.chosen().for_each(|it| self.range.set(it, weight));
    }

    fn paint_tenths(&mut self, tenths: usize) {
        self.brush = if tenths == 0 { 1. } else { tenths as f64 / 10. };
        self.paint(self.brush);
    }

    /// Paints what the cursor's hand stands for with a `+` after it.
    fn paint_upward(&mut self) -> anyhow::Result<()> {
        let upward: Range = format!("{}+", self.cursor).parse()?;
        let weight = self.toggled();
        upward.iter().for_each(|it| self.range.set(it.0, weight));
        Ok(())
    }

    fn lighten_brush(&mut self) {
        let lighter = [0.75, 0.5, 0.25].into_iter().find(|&it| it < self.brush);
        self.brush = lighter.unwrap_or(1.);
    }

    fn invert(&mut self) {
        self.range = Range::from_fn(|combo| ((1. - self.range.weight(combo)) * 1e6).round() / 1e6);
    }

    /// Moves the top-x% slider by at least one hand.
    fn slide(&mut self, step: f64) {
        let (from, size) = (self.range.percent(), self.range.len());
        let mut stops = (1..=4).map(|n| Range::top((from + step * f64::from(n)).clamp(0., 100.)));
        if let Some(range) = stops.find(|range| range.len() != size) {
            self.range = range;
        }
    }

    fn step_combo(&mut self, key: Key) {
        let mut stops = vec![None];
        stops.extend(self.cursor.combos().map(Some));
        self.combo = step_among(key, &stops, self.combo);
    }

    fn next_colouring(&mut self) {
        self.colouring = match self.colouring {
            Colouring::Weights if self.range.len() > 1 => Colouring::HeatOfRange,
            Colouring::Weights | Colouring::HeatOfRange => Colouring::HeatOfAll,
            Colouring::HeatOfAll => Colouring::Weights,
        }
    }

    fn filter(&mut self) -> Reply {
        let Some((deal, makeup)) = self.on_the_board() else {
            return Reply::warn("filtering needs a flop, and hands that can be dealt on it");
        };
        self.dialog = Some(Box::new(TraitFilter::new(&deal, self.player, &makeup)));
        Reply::Stay
    }

    fn save(&mut self) {
        let dialog = SaveDialog::new(&self.library, Saved::Range(self.range.clone()));
        self.dialog = Some(Box::new(dialog));
    }

    fn click(&mut self, at: Position) {
        self.drag = self.slider.contains(at).then_some(Drag::Sliding);
        self.drag_to(at);
    }

    fn drag_to(&mut self, at: Position) {
        if let Some(Drag::Sliding) = self.drag {
            let along = f64::from(at.x.saturating_sub(self.slider.x));
            let share = along / f64::from(self.slider.width.max(2) - 1);
            self.range = Range::top(100. * share.min(1.));
        } else if let Some(hit) = self.targets.at(at) {
            (self.cursor, self.combo) = hit;
            let weight = match self.drag {
                Some(Drag::Painting(weight)) => weight,
                _ => self.toggled(),
            };
            self.drag = Some(Drag::Painting(weight));
            self.paint(weight);
        }
    }

    fn paste(&mut self, text: String) -> Reply {
        let mut spot = self.spot.clone();
        spot.players[self.player].range = text;
        if let Some(range) = spot.range(self.player) {
            self.range = range;
        }
        let mut mistakes = spot.check().mistakes.into_iter();
        let mistake = mistakes.find(|it| it.field == Field::Player(self.player));
        mistake.map_or(Ok(()), Err).into()
    }
}
