//! The range editor: a 13×13 grid painted with keys or the mouse.

mod filter;
mod keys;
mod view;

use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::job::Job;
use super::saved::{Dialog, Outcome};
use super::screen::{Key, Keys, Message, Mouse, Reply, Screen, Targets};
use super::undo::Undo;
use super::widgets::grid::SIDE;
use crate::cancel::Cancel;
use crate::cards::{Combo, HandClass, Range};
use crate::study::{Deal, Field, Makeup, Saved, Shelf, Spot, Strengths, Study};
use filter::Filter;

/// What the grid's colours show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colouring {
    Weights,
    HeatOfRange,
    HeatOfAll,
}

/// What the mouse has been doing since its button went down.
#[derive(Clone, Copy)]
enum Stroke {
    Painting(f64),
    Sliding,
}

enum Overlay {
    Shelf(Box<Dialog>),
    Filter(Filter),
}

pub struct Editor {
    name: String,
    original: Range,
    range: Range,
    history: Undo<Range>,
    cursor: HandClass,
    /// The one combo of the cursor's hand that is being edited, if not all of them.
    combo: Option<Combo>,
    /// The weight that painting gives.
    brush: f64,
    colouring: Colouring,
    /// The spot with this player's range left open, if the rest of it is well written.
    deal: Option<Deal>,
    player: usize,
    /// These do not depend on the range, so its equity follows each stroke at no cost.
    strengths: Option<Strengths>,
    job: Job<Strengths>,
    spot: Spot,
    shelf: Shelf,
    overlay: Option<Overlay>,
    remark: Option<Message>,
    stroke: Option<Stroke>,
    cells: Targets<HandClass>,
    combos: Targets<Combo>,
    slider: Rect,
}

impl Editor {
    pub fn new(spot: &Spot, player: usize, shelf: &Shelf) -> Editor {
        let range = spot.range(player).unwrap_or_else(Range::empty);
        let mut spot = spot.clone();
        spot.players[player].range.clear();
        let deal = spot.check().deal;
        let job = deal.clone().map_or_else(Job::default, |deal| {
            Job::start(move |worker| {
                let cancel = worker.cancel();
                let study = Study::new(&deal, player, &cancel);
                if let Ok(Ok(strengths)) = deal.check().map(|()| study.strengths()) {
                    worker.send(strengths);
                }
            })
        });
        Editor {
            name: spot.players[player].name.clone(),
            original: range.clone(),
            history: Undo::new(range.clone()),
            range,
            cursor: HandClass::by_strength()[0],
            combo: None,
            brush: 1.,
            colouring: Colouring::Weights,
            deal,
            player,
            strengths: None,
            job,
            spot,
            shelf: shelf.clone(),
            overlay: None,
            remark: None,
            stroke: None,
            cells: Targets::default(),
            combos: Targets::default(),
            slider: Rect::ZERO,
        }
    }

    /// The range, unless it is as it was, so that an unedited field keeps its own spelling.
    pub fn changed(&self) -> Option<&Range> {
        Some(&self.range).filter(|&range| *range != self.original)
    }

    /// The deal with this range in it, and what the range makes, which from the flop on takes no time.
    fn on_the_board(&self) -> Option<(Deal, Makeup)> {
        let mut deal = self
            .deal
            .clone()
            .filter(|deal| (3..=5).contains(&deal.board.len()))?;
        deal.ranges[self.player] = self.range.clone();
        let makeup = Study::new(&deal, self.player, &Cancel::NEVER)
            .makeup()
            .ok()?;
        (makeup.combos > 0.).then_some((deal, makeup))
    }

    fn chosen(&self) -> Vec<Combo> {
        self.combo
            .map_or_else(|| self.cursor.combos().collect(), |combo| vec![combo])
    }

    /// The brush's weight, or 0 if what is under the cursor has that weight already.
    fn toggled(&self) -> f64 {
        let painted = self
            .chosen()
            .iter()
            .all(|&combo| self.range.weight(combo) == self.brush);
        if painted { 0. } else { self.brush }
    }

    fn paint(&mut self, weight: f64) {
        self.chosen()
            .into_iter()
            .for_each(|combo| self.range.set(combo, weight));
    }

    /// Paints the cursor's hand and those that a `+` after it stands for.
    fn paint_upward(&mut self) {
        let (from, weight) = (self.cursor, self.toggled());
        let above = |class: &HandClass| match from.is_pair() {
            true => class.is_pair(),
            false => {
                !class.is_pair()
                    && (class.high(), class.is_suited()) == (from.high(), from.is_suited())
            }
        };
        let classes = HandClass::all()
            .filter(above)
            .filter(|class| class.low() >= from.low());
        classes
            .flat_map(HandClass::combos)
            .for_each(|combo| self.range.set(combo, weight));
    }

    /// Moves the top-x% slider by at least one hand.
    fn slide(&mut self, step: f64) {
        let (from, size) = (self.range.percent(), self.range.len());
        let mut stops = (1..=4).map(|n| Range::top((from + step * f64::from(n)).clamp(0., 100.)));
        if let Some(range) = stops.find(|range| range.len() != size) {
            self.range = range;
        }
    }

    fn move_by(&mut self, across: i32, down: i32) {
        let at = self.cursor.index() as i32;
        let to = (at / SIDE + down).rem_euclid(SIDE) * SIDE + (at + across).rem_euclid(SIDE);
        (self.cursor, self.combo) = (
            HandClass::all().nth(to as usize).unwrap_or(self.cursor),
            None,
        );
    }

    fn grid_key(&mut self, key: Key) -> Reply {
        match key.or_arrow() {
            Key::Esc if self.combo.is_some() => self.combo = None,
            Key::Enter | Key::Esc | Key::Char('q') => return Reply::Back,
            Key::Left => self.move_by(-1, 0),
            Key::Right => self.move_by(1, 0),
            Key::Up => self.move_by(0, -1),
            Key::Down => self.move_by(0, 1),
            Key::Tab | Key::BackTab => {
                let stops: Vec<_> = [None]
                    .into_iter()
                    .chain(self.cursor.combos().map(Some))
                    .collect();
                let at = stops
                    .iter()
                    .position(|&stop| stop == self.combo)
                    .unwrap_or(0);
                self.combo = stops[key.step(at, stops.len()).unwrap_or(0)];
            }
            Key::Char(' ') => self.paint(self.toggled()),
            Key::Char('p') => self.paint_upward(),
            Key::Backspace | Key::Delete => self.paint(0.),
            Key::Char(digit @ '0'..='9') => {
                let tenths = digit
                    .to_digit(10)
                    .filter(|&tenths| tenths > 0)
                    .unwrap_or(10);
                self.brush = f64::from(tenths) / 10.;
                self.paint(self.brush);
            }
            Key::Char('w') => {
                self.brush = [0.75, 0.5, 0.25]
                    .into_iter()
                    .find(|&w| w < self.brush)
                    .unwrap_or(1.)
            }
            Key::Char('+' | '=') => self.slide(1.),
            Key::Char('-') => self.slide(-1.),
            Key::Char(']') | Key::PageUp => self.slide(5.),
            Key::Char('[') | Key::PageDown => self.slide(-5.),
            Key::Char('a') => self.range = Range::from_fn(|_| self.brush),
            Key::Char('c') => self.range = Range::empty(),
            Key::Char('i') => {
                self.range =
                    Range::from_fn(|combo| ((1. - self.range.weight(combo)) * 1e6).round() / 1e6)
            }
            Key::Char('u') | Key::Ctrl('z') => _ = self.history.undo(&mut self.range),
            Key::Char('y') | Key::Ctrl('y' | 'r') => _ = self.history.redo(&mut self.range),
            Key::Char('m') => {
                self.colouring = match self.colouring {
                    Colouring::Weights if self.range.len() > 1 => Colouring::HeatOfRange,
                    Colouring::Weights | Colouring::HeatOfRange => Colouring::HeatOfAll,
                    Colouring::HeatOfAll => Colouring::Weights,
                }
            }
            Key::Char('f' | 's') if self.range.is_empty() => {
                return Reply::warn("the range is empty; paint some hands first");
            }
            Key::Char('f') => match self.on_the_board() {
                Some((deal, makeup)) => {
                    self.overlay = Some(Overlay::Filter(Filter::new(&deal, self.player, makeup)))
                }
                None => {
                    return Reply::warn(
                        "filtering needs a flop, and hands that can be dealt on it",
                    );
                }
            },
            Key::Char('s') => {
                let dialog = Dialog::save(&self.shelf, Saved::Range(self.range.clone()));
                self.overlay = Some(Overlay::Shelf(dialog.into()));
            }
            Key::Char('o') => self.overlay = Some(Overlay::Shelf(Dialog::open(&self.shelf).into())),
            _ => {}
        }
        Reply::Stay
    }

    fn close_dialog(&mut self, outcome: Option<Outcome>) -> Reply {
        match outcome {
            None => return Reply::Stay,
            Some(Outcome::Chosen(_, Saved::Spot(_))) => {
                return Reply::warn("that is a spot, which the calculator opens");
            }
            Some(Outcome::Chosen(_, Saved::Range(range))) => self.range = range,
            Some(Outcome::Stored(message)) => self.remark = Some(message),
            Some(Outcome::Cancelled) => {}
        }
        self.overlay = None;
        Reply::Stay
    }
}

impl Screen for Editor {
    fn draw(&mut self, canvas: &mut Canvas) {
        self.draw_editor(canvas);
        match &mut self.overlay {
            Some(Overlay::Shelf(dialog)) => dialog.draw(canvas),
            Some(Overlay::Filter(filter)) => filter.draw(canvas),
            None => {}
        }
    }

    fn key(&mut self, key: Key) -> Reply {
        self.history.record(&self.range);
        self.remark = None;
        match &mut self.overlay {
            None => return self.grid_key(key),
            Some(Overlay::Shelf(dialog)) => {
                let outcome = dialog.key(key);
                return self.close_dialog(outcome);
            }
            Some(Overlay::Filter(filter)) => match key {
                Key::Enter => (self.range, self.overlay) = (filter.kept(), None),
                Key::Esc | Key::Char('q') => self.overlay = None,
                _ => filter.key(key),
            },
        }
        Reply::Stay
    }

    fn mouse(&mut self, mouse: Mouse) -> Reply {
        let (Mouse::Press(at) | Mouse::Drag(at)) = mouse;
        match (&mut self.overlay, mouse) {
            (Some(Overlay::Shelf(dialog)), _) => {
                let outcome = dialog.mouse(mouse);
                return self.close_dialog(outcome);
            }
            (Some(Overlay::Filter(filter)), Mouse::Press(_)) => filter.click(at),
            (Some(_), _) | (None, Mouse::Drag(_)) => {}
            (None, Mouse::Press(_)) => {
                // A whole stroke is one step to undo.
                self.history.record(&self.range);
                self.stroke = self.slider.contains(at).then_some(Stroke::Sliding);
            }
        }
        let hit = self.cells.at(at).map(|class| (class, None));
        let hit = hit.or(self.combos.at(at).map(|combo| (combo.class(), Some(combo))));
        match (self.stroke, hit) {
            _ if self.overlay.is_some() => {}
            (Some(Stroke::Sliding), _) => {
                let along = f64::from(at.x.saturating_sub(self.slider.x));
                self.range =
                    Range::top((100. * along / f64::from(self.slider.width.max(2) - 1)).min(100.));
            }
            (stroke, Some(hit)) => {
                (self.cursor, self.combo) = hit;
                let weight = match stroke {
                    Some(Stroke::Painting(weight)) => weight,
                    _ => self.toggled(),
                };
                self.stroke = Some(Stroke::Painting(weight));
                self.paint(weight);
            }
            (_, None) => {}
        }
        Reply::Stay
    }

    fn paste(&mut self, text: &str) {
        if let Some(Overlay::Shelf(dialog)) = &mut self.overlay {
            return dialog.paste(text);
        }
        self.history.record(&self.range);
        let mut spot = self.spot.clone();
        spot.players[self.player].range = text.to_owned();
        let field = Field::Player(self.player);
        let mistake = spot
            .check()
            .mistakes
            .into_iter()
            .find(|mistake| mistake.field == field);
        self.remark = mistake.map(Message::error);
        if let Some(range) = spot.range(self.player) {
            self.range = range;
        }
    }

    fn is_typing(&self) -> bool {
        matches!(&self.overlay, Some(Overlay::Shelf(dialog)) if dialog.is_typing())
    }

    fn keys(&self) -> Keys {
        match &self.overlay {
            Some(Overlay::Shelf(dialog)) => dialog.keys(),
            Some(Overlay::Filter(_)) => keys::FILTER,
            None => keys::GRID,
        }
    }

    fn help(&self) -> Keys {
        keys::HELP
    }

    fn message(&self) -> Option<Message> {
        match &self.overlay {
            Some(Overlay::Shelf(dialog)) => dialog.message(),
            _ if self.remark.is_some() => self.remark.clone(),
            _ if self.strengths.is_none() && !self.job.is_running() => Some(Message::Warning(
                "no equities, as the calculator has a mistake elsewhere".into(),
            )),
            _ => Some(Message::Hint(format!(
                "{} has weight {:.0}%. Suited hands lie above the diagonal.",
                self.cursor,
                100. * self.range.share(self.cursor)
            ))),
        }
    }

    fn poll(&mut self) -> bool {
        let was_running = self.job.is_running();
        while let Some(strengths) = self.job.take() {
            self.strengths = Some(strengths);
        }
        was_running != self.job.is_running()
    }

    fn is_busy(&self) -> bool {
        self.job.is_running()
    }
}
